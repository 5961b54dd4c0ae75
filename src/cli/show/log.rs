//! The log.

use chrono::SecondsFormat;

use crate::cli::out::{FAINT, Out, PLAIN, STRONG, WARNING};
use crate::report::log::{Log, LogEntry};
use crate::report::wording;

pub fn show(out: &Out, log: &Log) {
    log.entries.iter().for_each(|each| entry(out, each));
    if log.entries.is_empty() {
        out.line("Nothing in the ledger matches.");
    }
}

pub fn csv(out: &Out, log: &Log) {
    let header = [
        "entry", "time", "by", "void", "voided", "ruling", "what", "receipt",
    ];
    out.csv(&header, log.entries.iter().map(row));
}

pub fn entry(out: &Out, entry: &LogEntry) {
    let by = entry
        .by
        .as_ref()
        .map(|by| format!(", by {by}"))
        .unwrap_or_default();
    let void = entry
        .undone
        .as_ref()
        .map(|undone| format!("  VOID, undone {}", undone.phrase()))
        .unwrap_or_default();
    out.styled(&[
        (STRONG, &format!("Entry {}", entry.entry)),
        (FAINT, &format!(", {}{by}", wording::moment(entry.time))),
        (WARNING, &void),
    ]);
    for sentence in &entry.sentences {
        out.styled(&[
            (PLAIN, "  "),
            (if entry.void { FAINT } else { PLAIN }, sentence),
        ]);
    }
}

fn row(entry: &LogEntry) -> Vec<String> {
    vec![
        entry.entry.to_string(),
        entry.time.to_rfc3339_opts(SecondsFormat::Secs, true),
        entry.by.as_deref().unwrap_or_default().to_owned(),
        entry.void.to_string(),
        entry
            .undone
            .as_ref()
            .map(|undone| undone.phrase())
            .unwrap_or_default(),
        entry.ruling.to_string(),
        entry.sentences.join(" "),
        entry.receipt.clone(),
    ]
}
