//! `log`.

use chrono::SecondsFormat;
use clap::Args;

use super::context::Context;
use super::out::{FAINT, Out, PLAIN, STRONG, WARNING};
use crate::base::{Error, Result};
use crate::report::log::{self, Filter, LogEntry};
use crate::report::wording;

/// The history in plain sentences, with voided entries marked
#[derive(Args)]
#[command(
    after_help = "Examples:\n  muster log\n  muster log --battle wales\n  muster log --year 1643 --csv > 1643.csv"
)]
pub struct Log {
    /// Only this battle: its number, or a region for its latest
    #[arg(long)]
    battle: Option<String>,
    /// Only this player's turns and battles, and what they typed
    #[arg(long)]
    player: Option<String>,
    /// Only this year of the war
    #[arg(long)]
    year: Option<u16>,
    /// One row an entry, for a spreadsheet
    #[arg(long, conflicts_with = "json")]
    csv: bool,
}

impl Log {
    pub fn run(self, context: &Context) -> Result<()> {
        let (campaign, out) = (context.open()?, &context.out);
        let state = campaign.state();
        let filter = Filter {
            battle: self.battle.map(|battle| state.find_battle(&battle)).transpose()?,
            player: self.player.map(|player| state.find_player(&player)).transpose()?,
            year: self.year,
        };
        let log = log::log(&campaign, &filter);
        if csv_wanted(self.csv, out)? {
            let header = ["entry", "time", "by", "void", "voided", "ruling", "what", "receipt"];
            out.csv(&header, log.entries.iter().map(row));
            return Ok(());
        }
        out.json(&log);
        log.entries.iter().for_each(|entry| show(out, entry));
        if log.entries.is_empty() {
            out.line("Nothing in the ledger matches.");
        }
        Ok(())
    }
}

pub fn csv_wanted(csv: bool, out: &Out) -> Result<bool> {
    if csv && out.json { Err(Error::usage("--csv and --json cannot be used together.")) } else { Ok(csv) }
}

pub fn show(out: &Out, entry: &LogEntry) {
    let by = entry.by.as_ref().map(|by| format!(", by {by}")).unwrap_or_default();
    let void =
        entry.undone.as_ref().map(|undone| format!("  VOID, undone {}", undone.phrase())).unwrap_or_default();
    out.styled(&[
        (STRONG, &format!("Entry {}", entry.entry)),
        (FAINT, &format!(", {}{by}", wording::moment(entry.time))),
        (WARNING, &void),
    ]);
    for sentence in &entry.sentences {
        out.styled(&[(PLAIN, "  "), (if entry.void { FAINT } else { PLAIN }, sentence)]);
    }
}

fn row(entry: &LogEntry) -> Vec<String> {
    vec![
        entry.entry.to_string(),
        entry.time.to_rfc3339_opts(SecondsFormat::Secs, true),
        entry.by.as_deref().unwrap_or_default().to_owned(),
        entry.void.to_string(),
        entry.undone.as_ref().map(|undone| undone.phrase()).unwrap_or_default(),
        entry.ruling.to_string(),
        entry.sentences.join(" "),
        entry.receipt.clone(),
    ]
}
