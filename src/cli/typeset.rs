//! Sets a club's own templates in a child process. A Typst loop has no limit of time or memory, and
//! nothing short of ending its process can stop one.

use std::io::{self, BufReader};
use std::path::{Path, PathBuf};
use std::process::{self, Command, Stdio};
use std::sync::Arc;
use std::time::Duration;
use std::{env, thread};

use super::metered::{OUT_OF_MEMORY, start_budget};
use crate::base::host::Host;
use crate::base::text::count;
use crate::base::{Error, Result, limits};
use crate::print::typeset::{Job, Typesetter, framing, in_turn};
use crate::print::{Document, Format, Paper, Press, Printed, Source};
use crate::system::{SystemHost, TemplatesOnDisk};
use crate::words::{self, TypesetArgs};

const OUT_OF_TIME: i32 = 71;
const SECONDS_VARIABLE: &str = "MUSTER_TEMPLATE_SECONDS";

/// An error's message, place and hints, on its way back from the child.
type Fault = (String, Option<String>, Vec<String>);

/// The child keeps its own limits, so that it ends even if its parent has been killed.
pub fn run(args: TypesetArgs) -> Result<()> {
    thread::spawn(move || {
        thread::sleep(Duration::from_secs(args.seconds));
        process::exit(OUT_OF_TIME);
    });
    let lost = |cause: io::Error| Error::refused(format!("The job did not arrive whole: {cause}."));
    let ((job, format), files): ((Job, Format), _) =
        framing::receive(&mut io::stdin().lock()).map_err(lost)?;
    start_budget(args.mebibytes);
    let printed = typesetter(&args.templates).and_then(|typesetter| {
        typesetter.set(
            &Job { files, ..job },
            format,
            &SystemHost::new(None, args.fonts.as_deref())?,
        )
    });
    let printed = printed.map_err(|error| error.spelled(words::spell));
    let fault = |error: &Error| {
        (
            error.message().to_owned(),
            error.place().map(str::to_owned),
            error.hints().to_vec(),
        )
    };
    let label: Result<&Printed, Fault> = printed.as_ref().map_err(fault);
    let none = Default::default();
    framing::send(
        &mut io::stdout().lock(),
        &label,
        printed.as_ref().map_or(&none, |p| &p.files),
    )
    .map_err(lost)
}

fn typesetter(templates: &Path) -> Result<Typesetter> {
    Ok(Typesetter::new(
        Some(Arc::new(TemplatesOnDisk::open(templates)?)),
        words::spell,
    ))
}

/// Has each job set by a child.
struct Sandbox {
    templates: PathBuf,
    fonts: Option<PathBuf>,
    drawings: Vec<String>,
}

pub fn sandbox(templates: &Path, fonts: Option<&Path>) -> Result<Box<dyn Press>> {
    Ok(Box::new(Sandbox {
        drawings: typesetter(templates)?.drawings(),
        templates: templates.to_owned(),
        fonts: fonts.map(Path::to_owned),
    }))
}

impl Press for Sandbox {
    fn print(
        &self,
        source: &Source,
        document: &Document,
        paper: Paper,
        format: Format,
        _: &dyn Host,
    ) -> Result<Printed> {
        let jobs = source.jobs(document, paper, &self.drawings, words::spell)?;
        in_turn(jobs, format, |job| {
            in_child(job, format, &self.templates, self.fonts.as_deref())
        })
    }
}

fn in_child(job: &Job, format: Format, templates: &Path, fonts: Option<&Path>) -> Result<Printed> {
    // An honest template needs more of both for a longer campaign.
    let size = job.report_bytes() as u64;
    let seconds = env::var(SECONDS_VARIABLE)
        .ok()
        .and_then(|seconds| seconds.trim().parse().ok());
    let seconds: u64 = seconds
        .unwrap_or(limits::TEMPLATE_SECONDS + size / if job.is_for_a_service { 300 } else { 5000 });
    let mebibytes = limits::TEMPLATE_MEBIBYTES + size / 1000;

    let failed =
        |cause: io::Error| Error::refused(format!("Could not run the templates: {cause}."));
    let mut command = Command::new(env::current_exe().map_err(failed)?);
    command.arg("typeset").args([
        format!("--seconds={seconds}"),
        format!("--mebibytes={mebibytes}"),
    ]);
    for (flag, folder) in [("--templates=", Some(templates)), ("--fonts=", fonts)] {
        command.args(folder.map(|folder| [flag.as_ref(), folder.as_os_str()].join("".as_ref())));
    }
    let mut child = command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()
        .map_err(failed)?;
    // If the child has died, its exit status says more than a broken pipe does.
    let _ = child
        .stdin
        .take()
        .map(|mut input| framing::send(&mut input, &(job, format), &job.files));
    let answer = child
        .stdout
        .take()
        .and_then(|output| framing::receive(&mut BufReader::new(output)).ok());
    let status = child.wait().map_err(failed)?;

    let stopped = |why: String| {
        let place = templates.join(format!("{}.typ", job.template));
        Error::refused(format!("The template was stopped: {why}."))
            .at(place.display().to_string())
            .hint("Look in it, and in the files that it imports, for a loop that does not end.")
    };
    match (answer, status.code()) {
        (Some((Ok::<Printed, Fault>(printed), files)), _) => Ok(Printed { files, ..printed }),
        (Some((Err((message, place, hints)), _)), _) => Err(place.into_iter().fold(
            hints.into_iter().fold(Error::refused(message), Error::hint),
            Error::at,
        )),
        (None, Some(OUT_OF_TIME)) => {
            Err(
                stopped(format!("it ran for more than {}", count(seconds, "second"))).hint(
                    format!("On a slow computer, set {SECONDS_VARIABLE} to allow it longer."),
                ),
            )
        }
        (None, Some(OUT_OF_MEMORY)) => Err(stopped(format!(
            "it needed more than {mebibytes} MiB of memory"
        ))),
        (None, _) => Err(stopped("it crashed the typesetter".to_owned())),
    }
}
