//! The file under every fault that a disk, a crash or an editor can deal it.

mod changes;
mod crashes;
mod failures;

use std::path::{Path, PathBuf};

use chrono::DateTime;
use tempfile::TempDir;

use super::{Draft, Writer};
use crate::base::Result;

/// The ledger knows no rule, so any text will do for commands and events.
type Ledger = super::Ledger<String, String>;

/// With characters of two, three and four bytes, escapes, and the look of a hash.
const COMMANDS: [&str; 3] = ["new", "attack Brünn", "note €5 on 🐎, \"hash\":\"00\"} \\ \n"];

struct Shelf {
    path: PathBuf,
    _folder: TempDir,
}

fn draft(command: &String) -> Draft<'_, String, String> {
    let events = std::slice::from_ref(command);
    Draft { time: DateTime::UNIX_EPOCH, by: Some("Rupert"), revision: 1, command, events }
}

fn commands(ledger: &Ledger) -> Vec<&str> {
    ledger.entries.iter().map(|entry| entry.command.as_str()).collect()
}

fn parse(bytes: &[u8]) -> Result<Ledger> {
    let (ledger, fault) = Ledger::parse(Path::new("club.jsonl"), bytes.to_vec(), None);
    fault.map_or(Ok(ledger), Err)
}

impl Shelf {
    fn new() -> Self {
        let folder = TempDir::new().unwrap();
        let shelf = Shelf { path: folder.path().join("club.jsonl"), _folder: folder };
        Ledger::create(&shelf.path, None, &draft(&COMMANDS[0].into())).unwrap();
        COMMANDS[1..].iter().for_each(|command| shelf.append(command));
        shelf
    }

    fn append(&self, command: &str) {
        let (mut writer, mut ledger): (_, Ledger) = Writer::lock(&self.path).unwrap();
        writer.append(&mut ledger, &draft(&command.into())).unwrap();
    }

    fn bytes(&self) -> Vec<u8> {
        std::fs::read(&self.path).unwrap()
    }

    fn put(&self, bytes: &[u8]) {
        std::fs::write(&self.path, bytes).unwrap();
    }

    fn read(&self) -> Ledger {
        Ledger::read(&self.path, None).unwrap()
    }
}

fn utf16(text: &str, unit: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(unit).collect()
}
