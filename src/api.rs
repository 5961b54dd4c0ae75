//! The public Rust API. It speaks the command line's words and JSON, which are already a contract.

use std::path::PathBuf;

use crate::base::{Error, Result};
use crate::campaign::{Campaign, WriteOptions};
use crate::cli::Move;
use crate::print::Format;
use crate::report::{log, status};

/// A campaign's ledger file. Each call reads it afresh, and no lock is held between calls.
#[derive(Clone, Debug)]
pub struct Ledger {
    path: PathBuf,
}

/// What [`Ledger::render`] printed.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Rendered {
    /// Each file's name and contents.
    pub files: Vec<(String, Vec<u8>)>,
    /// What did not come out as it should, such as a missing photograph.
    pub warnings: Vec<String>,
}

impl Ledger {
    /// The ledger at this path, which `muster new` made.
    pub fn at(path: impl Into<PathBuf>) -> Self {
        Ledger { path: path.into() }
    }

    /// Where the campaign stands, as `muster status --json` gives it.
    pub fn status(&self) -> Result<serde_json::Value> {
        serde_json::to_value(status::status(&self.open()?)).map_err(|cause| Error::refused(cause.to_string()))
    }

    /// Makes one move, given as the arguments that would follow `muster`, such as an option from the
    /// status's `pending`. Gives what happened, in sentences.
    ///
    /// A move is any command that appends one entry to a ledger that exists.
    pub fn run(&self, words: impl IntoIterator<Item = impl Into<String>>) -> Result<Vec<String>> {
        let asked = Move::from_words(words.into_iter().map(Into::into))?;
        let mut campaign = Campaign::lock(&self.path)?;
        let made = asked.make(&mut campaign, WriteOptions::default())?;
        Ok(if made.recorded { log::sentences(&campaign, campaign.last()) } else { Vec::new() })
    }

    /// Prints to memory, given the arguments that would follow `muster print`, such as
    /// `["battle", "3", "--format", "png"]`. Nothing is written to disk.
    pub fn render(&self, words: impl IntoIterator<Item = impl Into<String>>) -> Result<Rendered> {
        let words: Vec<String> = words.into_iter().map(Into::into).collect();
        let words: Vec<&str> = words.iter().map(String::as_str).collect();
        let (printed, format) = crate::cli::render(&self.open()?, &words)?;
        let mut rendered = Rendered { files: Vec::new(), warnings: Vec::new() };
        for document in printed {
            let folder = if format == Format::Typst { format!("{}/", document.name) } else { String::new() };
            rendered
                .files
                .extend(document.files.into_iter().map(|(name, bytes)| (format!("{folder}{name}"), bytes)));
            rendered.warnings.extend(document.warnings);
        }
        Ok(rendered)
    }

    fn open(&self) -> Result<Campaign> {
        Campaign::open(&self.path, None)
    }
}
