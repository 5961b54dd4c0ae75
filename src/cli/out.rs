//! Terminal output. All text passes through here, so none of it can become a control sequence, and a
//! closed pipe is never a panic.

use std::cell::{Cell, RefCell};
use std::io::{BufWriter, IsTerminal, Stdout, Write};
use std::process::ExitCode;

use anstream::ColorChoice;
use anstyle::{AnsiColor, Style};
use indicatif::{ProgressBar, ProgressStyle};
use serde::Serialize;
use serde_json::json;

use super::wrap::{keep_commands_whole, wrap};
use crate::base::text::{capitalised, cell, is_terminal_control, plain};
use crate::base::{Error, Side};

pub const PLAIN: Style = Style::new();
pub const STRONG: Style = Style::new().bold();
pub const FAINT: Style = Style::new().dimmed();
pub const COMMAND: Style = AnsiColor::Cyan.on_default();
pub const GOOD: Style = AnsiColor::Green.on_default().bold();
pub const WARNING: Style = AnsiColor::Yellow.on_default().bold();
pub const BAD: Style = AnsiColor::Red.on_default().bold();

pub fn colours(side: Side) -> Style {
    match side {
        Side::Royalist => AnsiColor::Red.on_default().bold(),
        Side::Parliament => AnsiColor::BrightBlue.on_default().bold(),
    }
}

pub struct Out {
    pub json: bool,
    /// What starts a line to paste: `muster`, and the ledger if it had to be named.
    program: RefCell<String>,
    stdout: RefCell<BufWriter<Stdout>>,
    colour: bool,
    /// Of the terminal; lines for a file or a pipe are left whole.
    width: Option<usize>,
    /// `--json` promises one value, so an error after a report goes only to stderr.
    gave_json: Cell<bool>,
}

impl Out {
    pub fn new(json: bool) -> Self {
        // This honours NO_COLOR, and asking also turns colour on in a Windows console.
        let colour = anstream::stdout().current_choice() == ColorChoice::AlwaysAnsi;
        let stdout = RefCell::new(BufWriter::new(std::io::stdout()));
        let size = terminal_size::terminal_size_of(std::io::stdout());
        let width = size.map(|(width, _)| width.0.into());
        let program = RefCell::new("muster".to_owned());
        Out { json, program, stdout, colour, width, gave_json: Cell::new(false) }
    }

    /// From now on, lines to paste name this ledger.
    pub fn name_ledger(&self, path: &std::path::Path) {
        *self.program.borrow_mut() = format!("muster -l {}", quoted(&path.to_string_lossy()));
    }

    /// A line to paste, from the arguments that follow `muster`.
    pub fn command(&self, arguments: &str) -> String {
        format!("{} {arguments}", self.program.borrow())
    }

    pub fn line(&self, text: impl AsRef<str>) {
        self.styled(&[(PLAIN, text.as_ref())]);
    }

    /// One line in several styles. With `--json`, nothing.
    pub fn styled(&self, parts: &[(Style, &str)]) {
        self.hanging(indent(parts), parts);
    }

    fn hanging(&self, indent: usize, parts: &[(Style, &str)]) {
        if !self.json {
            self.raw(format!("{}\n", self.paint(parts, indent, self.colour)).as_bytes());
        }
    }

    /// A label in a column of its own, and text after it.
    pub fn field(&self, label: &str, width: usize, text: &str) {
        self.hanging(width + 4, &[(FAINT, &format!("  {label:width$}  ")), (PLAIN, text)]);
    }

    /// A question, with the cursor left after it.
    pub fn ask(&self, question: &str) {
        self.raw(format!("{} ", self.paint(&[(STRONG, question)], 0, self.colour)).as_bytes());
        self.flush();
    }

    pub fn raw(&self, bytes: &[u8]) {
        let _ = self.stdout.borrow_mut().write_all(bytes);
    }

    pub fn flush(&self) {
        let _ = self.stdout.borrow_mut().flush();
    }

    pub fn json(&self, value: &impl Serialize) {
        if self.json && !self.gave_json.replace(true) {
            let _ = serde_json::to_writer_pretty(Escaped(&mut *self.stdout.borrow_mut()), value);
            self.raw(b"\n");
        }
    }

    /// Rows for a spreadsheet, in which no cell can be a formula.
    pub fn csv(&self, header: &[&str], rows: impl Iterator<Item = Vec<String>>) {
        let mut stdout = self.stdout.borrow_mut();
        let mut sheet = csv::Writer::from_writer(&mut *stdout);
        let _ = sheet.write_record(header);
        for row in rows {
            let _ = sheet.write_record(row.iter().map(|text| cell(text)));
        }
    }

    pub fn warn(&self, text: impl AsRef<str>) {
        self.complain(&[(WARNING, "warning: "), (PLAIN, text.as_ref())]);
    }

    pub fn error(&self, error: &Error) {
        let place = error.place().map(|place| format!("{place}: ")).unwrap_or_default();
        let program = self.program.borrow();
        let to_paste = |hint: &String| {
            hint.replace("`muster ", &format!("`{program} ")).replace(": muster ", &format!(": {program} "))
        };
        let hints: Vec<String> = error.hints().iter().map(to_paste).collect();
        self.complain(&[(BAD, "error: "), (PLAIN, &place), (STRONG, error.message())]);
        for hint in &hints {
            self.complain(&[(PLAIN, "  "), (PLAIN, hint)]);
        }
        let status = super::exit_status(error);
        self.json(&json!({"error": {"status": status, "message": error.message(), "place": error.place(), "hints": hints}}));
    }

    fn complain(&self, parts: &[(Style, &str)]) {
        self.flush();
        let _ = writeln!(anstream::stderr(), "{}", self.paint(parts, indent(parts), true));
    }

    fn paint(&self, parts: &[(Style, &str)], indent: usize, colour: bool) -> String {
        let painted = |&(style, text): &(Style, &str)| {
            let style = if colour { style } else { PLAIN };
            let text = plain(text);
            let text = if self.width.is_some() { keep_commands_whole(&text).into() } else { text };
            format!("{style}{text}{style:#}")
        };
        let line: String = parts.iter().map(painted).collect();
        match self.width {
            Some(width) => wrap(&line, width, indent),
            None => line,
        }
    }

    /// A bar for long work, seen only on a terminal.
    pub fn progress(&self, what: &'static str, steps: u64) -> ProgressBar {
        self.flush();
        if !std::io::stderr().is_terminal() {
            return ProgressBar::hidden();
        }
        let style =
            ProgressStyle::with_template("{msg} [{bar:30}] {pos}/{len}").map(|s| s.progress_chars("=> "));
        ProgressBar::new(steps)
            .with_message(what)
            .with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
    }
}

/// A broken line goes on two places further in than it began.
fn indent(parts: &[(Style, &str)]) -> usize {
    2 + parts.first().map_or(0, |(_, text)| text.len() - text.trim_start().len())
}

/// JSON may hold the controls above ASCII as they are, but a terminal would obey them.
struct Escaped<W>(W);

impl<W: Write> Write for Escaped<W> {
    fn write(&mut self, bytes: &[u8]) -> std::io::Result<usize> {
        match str::from_utf8(bytes) {
            Ok(text) if text.contains(|c| c >= '\x7f') => {
                text.chars().try_for_each(|c| match is_terminal_control(c) {
                    true if c >= '\x7f' => write!(self.0, "\\u{:04x}", u32::from(c)),
                    _ => write!(self.0, "{c}"),
                })?
            }
            _ => self.0.write_all(bytes)?,
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> std::io::Result<()> {
        self.0.flush()
    }
}

/// A word that a shell will pass on as it is.
pub fn quoted(word: &str) -> String {
    let bare = |c: char| c.is_alphanumeric() || "-_./:".contains(c) || cfg!(windows) && c == '\\';
    match word {
        _ if !word.is_empty() && word.chars().all(bare) => word.to_owned(),
        _ if cfg!(windows) || !word.contains(['"', '$', '`', '\\', '!']) => format!("\"{word}\""),
        _ => format!("'{}'", word.replace('\'', r"'\''")),
    }
}

/// Shows help, the version, or what was wrong with the arguments.
pub fn usage(wrong: &clap::Error) -> ExitCode {
    if !wrong.use_stderr() {
        let _ = wrong.print();
        return ExitCode::SUCCESS;
    }
    let out = Out::new(std::env::args_os().any(|argument| argument == "--json"));
    let error = usage_error(wrong);
    out.error(&error);
    ExitCode::from(super::exit_status(&error))
}

pub fn usage_error(wrong: &clap::Error) -> Error {
    let text = wrong.to_string();
    let mut lines = text.lines().filter(|line| !line.trim().is_empty());
    let first = lines.next().unwrap_or_default().trim_start_matches("error: ");
    lines.fold(Error::usage(capitalised(first)), |error, line| error.hint(line.trim()))
}
