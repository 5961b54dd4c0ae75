//! Asking a person at a terminal.

use std::io::{BufRead, IsTerminal, Read};

use super::out::Out;
use crate::base::{Error, Result};

pub fn at_a_terminal() -> bool {
    std::io::stdin().is_terminal() && std::io::stdout().is_terminal()
}

/// The answer, trimmed; none at the end of input.
pub fn ask(out: &Out, question: &str) -> Option<String> {
    out.ask(question);
    let mut answer = Vec::new();
    let read = std::io::stdin().lock().take(1 << 20).read_until(b'\n', &mut answer);
    read.ok().filter(|&bytes| bytes > 0).map(|_| String::from_utf8_lossy(&answer).trim().to_owned())
}

/// An answer that never shows on the screen.
pub fn ask_unseen(out: &Out, question: &str) -> Result<String> {
    out.flush();
    let answer = rpassword::prompt_password(format!("{} ", crate::base::text::plain(question)));
    answer
        .map(|answer| answer.trim().to_owned())
        .map_err(|_| Error::refused("No answer was given, so nothing was recorded."))
}
