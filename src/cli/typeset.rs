//! Sets a club's own templates in a child process. A Typst loop has no limit of time or memory, and
//! nothing short of ending its process can stop one.

use std::alloc::{GlobalAlloc, Layout};
use std::io::{self, BufReader};
use std::path::{Path, PathBuf};
use std::process::{self, Command, Stdio};
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicI64};
use std::time::Duration;
use std::{env, thread};

use mimalloc::MiMalloc;

use crate::app::OwnTemplates;
use crate::base::text::count;
use crate::base::{Error, Result, limits};
use crate::print::{Format, Job, Printed, Typesetter, framing};
use crate::system::{SystemHost, TemplatesOnDisk};
use crate::words::{self, TypesetArgs};

const OUT_OF_TIME: i32 = 71;
const OUT_OF_MEMORY: i32 = 72;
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
    BYTES_LEFT.store(i64::from(args.mebibytes) << 20, Relaxed);
    METERING.store(true, Relaxed);
    let printed = typesetter(&args.templates).and_then(|typesetter| {
        typesetter.print(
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
pub struct Sandbox {
    templates: PathBuf,
    fonts: Option<PathBuf>,
    drawings: Vec<String>,
}

impl Sandbox {
    pub fn new(templates: &Path, fonts: Option<&Path>) -> Result<Self> {
        Ok(Sandbox {
            drawings: typesetter(templates)?.drawings(),
            templates: templates.to_owned(),
            fonts: fonts.map(Path::to_owned),
        })
    }
}

impl OwnTemplates for Sandbox {
    fn drawings(&self) -> Vec<String> {
        self.drawings.clone()
    }

    fn print(&self, job: &Job, format: Format) -> Result<Printed> {
        in_child(job, format, &self.templates, self.fonts.as_deref())
    }
}

fn in_child(job: &Job, format: Format, templates: &Path, fonts: Option<&Path>) -> Result<Printed> {
    // An honest template needs more of both for a longer campaign.
    let size = job.report_bytes() as u64;
    let seconds = env::var(SECONDS_VARIABLE)
        .ok()
        .and_then(|seconds| seconds.trim().parse().ok());
    let seconds: u64 = seconds.unwrap_or(limits::TEMPLATE_SECONDS + size / 5000);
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

static METERING: AtomicBool = AtomicBool::new(false);
static BYTES_LEFT: AtomicI64 = AtomicI64::new(0);

/// An allocator that suits Typst's many small blocks, with a budget in the child process.
/// Windows, macOS and Linux have no limit on memory in common, but they all go through this.
pub struct Metered;

#[inline]
fn spend(bytes: i64) {
    if METERING.load(Relaxed) && BYTES_LEFT.fetch_sub(bytes, Relaxed) < bytes {
        // Exiting may allocate.
        METERING.store(false, Relaxed);
        process::exit(OUT_OF_MEMORY);
    }
}

// SAFETY: every call goes to `MiMalloc` with its arguments unchanged, and `spend` never unwinds.
unsafe impl GlobalAlloc for Metered {
    #[inline]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        spend(layout.size() as i64);
        unsafe { MiMalloc.alloc(layout) }
    }

    #[inline]
    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        spend(layout.size() as i64);
        unsafe { MiMalloc.alloc_zeroed(layout) }
    }

    #[inline]
    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        spend(size as i64 - layout.size() as i64);
        unsafe { MiMalloc.realloc(block, layout, size) }
    }

    #[inline]
    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        spend(-(layout.size() as i64));
        unsafe { MiMalloc.dealloc(block, layout) }
    }
}
