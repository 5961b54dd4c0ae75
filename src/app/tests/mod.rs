//! A club with no file, clock or environment, for tests of any layer.

mod after_the_battle;
mod in_memory;
mod permission;
mod staleness;

use std::collections::HashMap;
use std::path::Path;
use std::sync::{Arc, Mutex};

use chrono::{DateTime, FixedOffset};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use serde_json::Value;

use super::{App, Move, PackFiles, RequestOptions, Upload, next_steps};
use crate::base::host::{Host, KeyName, StoredKey};
use crate::base::{Error, Result};
use crate::campaign::{Campaign, WriteOptions};
use crate::dice::StepName;
use crate::ledger::{MemoryStorage, Storage};
use crate::pack::Pack;
use crate::words::json::Json;
use crate::words::{self, CommandLine, NamedFiles, Outcome, Request};

/// A fixed clock, seeded randomness and keys in memory.
pub struct TestHost {
    random: Mutex<Xoshiro256PlusPlus>,
    pub keys: Mutex<HashMap<String, String>>,
}

impl TestHost {
    pub fn new(seed: u64) -> Self {
        TestHost {
            random: Mutex::new(Xoshiro256PlusPlus::seed_from_u64(seed)),
            keys: Mutex::default(),
        }
    }

    pub fn writing(&self) -> WriteOptions<'_> {
        WriteOptions {
            host: self,
            by: None,
            expect: None,
            phrase: None,
        }
    }
}

impl Host for TestHost {
    fn now(&self) -> DateTime<FixedOffset> {
        DateTime::from_timestamp(1_772_739_730, 0)
            .unwrap()
            .fixed_offset()
    }

    fn random_bytes(&self) -> [u8; 32] {
        self.random.lock().unwrap().random()
    }

    fn store_key(&self, name: KeyName, key: &str) -> Result<String> {
        self.keys
            .lock()
            .unwrap()
            .insert(format!("{name:?}"), key.to_owned());
        Ok("memory".to_owned())
    }

    fn load_key(&self, name: KeyName) -> Result<StoredKey> {
        let text = self.keys.lock().unwrap().get(&format!("{name:?}")).cloned();
        Ok(StoredKey {
            place: "memory".to_owned(),
            text: text.ok_or_else(|| Error::storage("No key."))?,
        })
    }

    fn discard_key(&self, name: KeyName) {
        self.keys.lock().unwrap().remove(&format!("{name:?}"));
    }
}

/// Any photograph that is named is a small black one, and any pack the built-in one of that name, or the
/// demonstration's `salt-road`.
struct NoFiles;

impl NamedFiles for NoFiles {
    fn photo(&self, path: &Path) -> Result<Upload> {
        let mut png = std::io::Cursor::new(Vec::new());
        image::RgbImage::new(3, 2)
            .write_to(&mut png, image::ImageFormat::Png)
            .unwrap();
        Ok(Upload {
            name: path.display().to_string(),
            bytes: png.into_inner(),
        })
    }

    fn copy(&self, _: &Path) -> Result<super::Brought> {
        Err(Error::storage("There are no files here."))
    }

    fn pack(&self, folder: &Path) -> Result<PackFiles> {
        let origin = folder.display().to_string();
        let files = match origin.as_str() {
            "salt-road" => crate::game::example_files(),
            _ => crate::game::built_in_files(&origin)?.1,
        };
        let files = files.into_iter();
        Ok(PackFiles {
            files: files
                .map(|(name, bytes)| (name.to_owned(), bytes.to_vec()))
                .collect(),
            origin,
            ..PackFiles::default()
        })
    }
}

#[track_caller]
pub fn request(words: &[&str]) -> (Request, RequestOptions) {
    let CommandLine { command, globals } = CommandLine::read(words).unwrap();
    command.unwrap().into_request(&globals, &NoFiles).unwrap()
}

#[track_caller]
pub fn moved(line: &str) -> Move {
    match request(&line.split_whitespace().collect::<Vec<_>>()).0 {
        Request::Move(asked) => asked,
        _ => panic!("{line} is no move"),
    }
}

pub fn built_in(rules: &str) -> Pack {
    crate::game::by_id(rules).unwrap().spec().built_in()
}

pub struct TestClub {
    pub host: TestHost,
    pub storage: Arc<dyn Storage>,
}

impl TestClub {
    pub fn empty(seed: u64) -> Self {
        TestClub {
            host: TestHost::new(seed),
            storage: Arc::new(MemoryStorage::new("club.jsonl", Vec::new())),
        }
    }

    /// Founded with these arguments to `new`.
    pub fn new(arguments: &str) -> Self {
        let club = TestClub::empty(0);
        club.ok(&format!("new club {arguments}"));
        club
    }

    /// Another club, with this one's ledger and keys as they are now.
    pub fn twin(&self) -> Self {
        let storage = Arc::new(MemoryStorage::new(
            "club.jsonl",
            self.storage.read().unwrap(),
        ));
        let host = TestHost {
            keys: self.host.keys.lock().unwrap().clone().into(),
            ..TestHost::new(1)
        };
        TestClub { host, storage }
    }

    pub fn app(&self) -> App<'_> {
        App {
            host: &self.host,
            storage: Some(self.storage.clone()),
            spelling: words::spell,
            noun: crate::campaign::ENTRY,
            own_templates: None,
            notify: &|_| (),
        }
    }

    #[track_caller]
    pub fn run_words(&self, words: &[&str]) -> Result<Outcome> {
        let (request, options) = request(words);
        request.ask(&self.app(), &options)
    }

    #[track_caller]
    pub fn run(&self, line: &str) -> Result<Outcome> {
        self.run_words(&line.split_whitespace().collect::<Vec<_>>())
    }

    /// Runs commands, separated by `;`, and gives the JSON of the last.
    #[track_caller]
    pub fn ok(&self, lines: &str) -> Value {
        let outcomes = lines.split(';').map(|line| {
            self.run(line)
                .unwrap_or_else(|error| panic!("{line}: {error}"))
        });
        serde_json::to_value(Json(
            &outcomes.fold(None, |_, outcome| Some(outcome)).unwrap(),
        ))
        .unwrap()
    }

    pub fn campaign(&self) -> Campaign {
        Campaign::open(self.storage.clone(), None).unwrap()
    }

    pub fn play_until(&self, step: StepName) {
        while next_steps(&self.campaign())[0].step != step {
            let is_umpired = self.campaign().state().game.spec().umpired;
            let first = || words::line(&next_steps(&self.campaign())[0].choices[0].request);
            self.ok(&if is_umpired {
                first()
            } else {
                "auto".to_owned()
            });
        }
    }
}
