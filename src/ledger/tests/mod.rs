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
type Chain = super::Chain<String, String>;

/// With characters of two, three and four bytes, escapes, and the look of a hash.
const COMMANDS: [&str; 3] = ["new", "attack Brünn", "note €5 on 🐎, \"hash\":\"00\"} \\ \n"];

struct TestFile {
    path: PathBuf,
    _folder: TempDir,
}

fn draft(command: &String) -> Draft<'_, String, String> {
    let events = std::slice::from_ref(command);
    Draft { time: DateTime::UNIX_EPOCH, by: Some("Rupert"), revision: 1, command, events }
}

fn commands(ledger: &Chain) -> Vec<&str> {
    ledger.entries.iter().map(|entry| entry.command.as_str()).collect()
}

fn parse(bytes: &[u8]) -> Result<Chain> {
    let (ledger, fault) = Chain::parse(Path::new("club.jsonl"), bytes.to_vec(), None);
    fault.map_or(Ok(ledger), Err)
}

impl TestFile {
    fn new() -> Self {
        let folder = TempDir::new().unwrap();
        let saved = TestFile { path: folder.path().join("club.jsonl"), _folder: folder };
        Chain::create(&saved.path, None, &draft(&COMMANDS[0].into())).unwrap();
        COMMANDS[1..].iter().for_each(|command| saved.append(command));
        saved
    }

    fn append(&self, command: &str) {
        let (mut writer, mut ledger): (_, Chain) = Writer::lock(&self.path).unwrap();
        writer.append(&mut ledger, &draft(&command.into())).unwrap();
    }

    fn bytes(&self) -> Vec<u8> {
        std::fs::read(&self.path).unwrap()
    }

    fn put(&self, bytes: &[u8]) {
        std::fs::write(&self.path, bytes).unwrap();
    }

    fn read(&self) -> Chain {
        Chain::read(&self.path, None).unwrap()
    }
}

fn utf16(text: &str, unit: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(unit).collect()
}
