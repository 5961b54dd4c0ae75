//! The flags that every command takes, and finding the ledger.

use std::path::{Path, PathBuf};

use chrono::DateTime;
use clap::Args;

use super::out::{Out, quoted};
use crate::base::{Error, Result};
use crate::campaign::{Campaign, WriteOptions};
use crate::ledger::Receipt;

pub const LEDGERS: &str = "ledgers";

#[derive(Args, Clone, Default)]
pub struct Globals {
    /// The ledger. Else MUSTER_LEDGER, else the one .jsonl file in ./ledgers
    #[arg(short, long, global = true, value_name = "FILE")]
    pub ledger: Option<PathBuf>,
    /// Print one JSON value and nothing else
    #[arg(long, global = true)]
    pub json: bool,
    /// Read the campaign as it stood after this entry
    #[arg(long, global = true, value_name = "N")]
    pub at: Option<u32>,
    /// Who is typing, for the record
    #[arg(long, global = true, value_name = "NAME")]
    pub by: Option<String>,
    /// Write only if this is still the last entry
    #[arg(long, global = true, value_name = "RECEIPT")]
    pub expect: Option<String>,
    /// The key of a sealed campaign, if it is not in your configuration folder
    #[arg(long, global = true, value_name = "FILE")]
    pub key: Option<PathBuf>,
}

pub struct Context {
    pub globals: Globals,
    pub out: Out,
}

impl Context {
    pub fn new(globals: Globals) -> Self {
        let out = Out::new(globals.json);
        if let Some(path) = &globals.ledger {
            out.name_ledger(path);
        }
        Context { globals, out }
    }

    /// The ledger that was named, by flag or by variable.
    pub fn named_ledger(&self) -> Option<PathBuf> {
        let variable =
            || std::env::var_os("MUSTER_LEDGER").filter(|path| !path.is_empty()).map(PathBuf::from);
        self.globals.ledger.clone().or_else(variable)
    }

    pub fn ledger(&self) -> Result<PathBuf> {
        if let Some(path) = self.named_ledger() {
            return Ok(path);
        }
        match &ledgers_here()[..] {
            [only] => Ok(only.clone()),
            [] => Err(Error::refused("There is no ledger in ./ledgers.")
                .hint("Start one by menus: muster play")
                .hint("Or in one line: muster new NAME --royalist Rupert --parliament Fairfax")
                .hint("Or name one that is elsewhere, with -l FILE.")),
            several => Err(several.iter().fold(
                Error::refused("There are several ledgers in ./ledgers. Name one, or set MUSTER_LEDGER."),
                |error, path| error.hint(format!("-l {}", quoted(&path.to_string_lossy()))),
            )),
        }
    }

    /// The campaign, for a command that only reads.
    pub fn open(&self) -> Result<Campaign> {
        let campaign = Campaign::open(&self.ledger()?, self.globals.at)?;
        self.warn_if_torn(&campaign);
        Ok(campaign)
    }

    pub fn warn_if_torn(&self, campaign: &Campaign) {
        if let Some(torn) = campaign.torn() {
            self.out.warn(format!(
                "{}, line {}: the last line is unfinished, as after a crash or a cut copy, and is left out. \
                 The next command that writes moves it to a side file.",
                campaign.path().display(),
                torn.line
            ));
        }
    }

    /// What goes with a command that writes.
    pub fn signature(&self) -> Result<WriteOptions> {
        if self.globals.at.is_some() {
            return Err(Error::usage("--at is only for commands that read.")
                .hint("To go back to an entry: muster undo --to N"));
        }
        self.signature_at_any_entry()
    }

    pub fn signature_at_any_entry(&self) -> Result<WriteOptions> {
        let fixed = std::env::var("SOURCE_DATE_EPOCH").ok().filter(|seconds| !seconds.is_empty());
        let time = fixed.map(|seconds| {
            let seconds =
                seconds.trim().parse().ok().filter(|seconds| (0..253_402_300_800).contains(seconds));
            seconds.and_then(|seconds| DateTime::from_timestamp(seconds, 0)).ok_or_else(|| {
                Error::usage("SOURCE_DATE_EPOCH is not a time.")
                    .hint("Give the seconds since 1970, or unset it.")
            })
        });
        Ok(WriteOptions {
            by: self.globals.by.clone(),
            time: time.transpose()?,
            expect: self.globals.expect.as_deref().map(Receipt::parse).transpose()?,
            phrase: None,
            key: self.globals.key.clone(),
        })
    }
}

/// The ledgers directly in `./ledgers`. Those in folders below it, such as the examples, do not count.
pub fn ledgers_here() -> Vec<PathBuf> {
    let files = std::fs::read_dir(Path::new(LEDGERS)).into_iter().flatten().flatten().map(|file| file.path());
    // macOS leaves a hidden twin beside each file on a memory stick.
    let hidden = |path: &Path| path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."));
    let is_ledger = |path: &PathBuf| {
        path.extension().is_some_and(|kind| kind.eq_ignore_ascii_case("jsonl"))
            && path.is_file()
            && !hidden(path)
    };
    let mut ledgers: Vec<PathBuf> = files.filter(is_ledger).collect();
    ledgers.sort();
    ledgers
}
