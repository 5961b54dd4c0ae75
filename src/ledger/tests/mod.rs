//! The file under every fault that a crash or an editor can deal it.

mod changes;
mod crashes;

use std::path::PathBuf;

use chrono::DateTime;
use tempfile::TempDir;

use super::{Draft, Storage, Writer};
use crate::base::Result;
use crate::system::FileStorage;

/// The ledger knows no rule, so any text will do for commands and events.
type Chain = super::Chain<String, String>;

/// With characters of two, three and four bytes, escapes, and the look of a hash.
pub const COMMANDS: [&str; 3] = [
    "new",
    "attack Brünn",
    "note €5 on 🐎, \"hash\":\"00\"} \\ \n",
];

pub struct TestFile {
    pub path: PathBuf,
    _folder: TempDir,
}

pub fn draft(command: &String) -> Draft<'_, String, String> {
    let events = std::slice::from_ref(command);
    Draft {
        time: DateTime::UNIX_EPOCH,
        by: Some("Rupert"),
        revision: 1,
        command,
        events,
    }
}

pub fn commands(ledger: &Chain) -> Vec<&str> {
    ledger
        .entries
        .iter()
        .map(|entry| entry.command.as_str())
        .collect()
}

fn parse(bytes: &[u8]) -> Result<Chain> {
    Chain::parse("club.jsonl".to_owned(), bytes.to_vec(), None)
}

impl TestFile {
    pub fn holding(bytes: &[u8]) -> Self {
        let folder = TempDir::new().unwrap();
        let saved = TestFile {
            path: folder.path().join("club.jsonl"),
            _folder: folder,
        };
        saved.put(bytes);
        saved
    }

    pub fn storage(&self) -> FileStorage {
        FileStorage::new(&self.path)
    }

    pub fn new() -> Self {
        let saved = TestFile::holding(
            &Chain::empty(String::new())
                .ended_with(&draft(&COMMANDS[0].into()))
                .unwrap(),
        );
        COMMANDS[1..]
            .iter()
            .for_each(|command| saved.append(command));
        saved
    }

    pub fn append(&self, command: &str) {
        let (mut writer, mut ledger): (_, Chain) = Writer::open(&self.storage()).unwrap();
        writer
            .append(&mut ledger, &draft(&command.into()), &[])
            .unwrap();
    }

    pub fn bytes(&self) -> Vec<u8> {
        std::fs::read(&self.path).unwrap()
    }

    pub fn put(&self, bytes: &[u8]) {
        std::fs::write(&self.path, bytes).unwrap();
    }

    pub fn read(&self) -> Chain {
        parse(&self.storage().read().unwrap()).unwrap()
    }
}

fn utf16(text: &str, unit: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(unit).collect()
}
