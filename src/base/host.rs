//! All that Muster needs of the computer that it runs on, apart from the ledger's storage.

use std::collections::BTreeSet;
use std::sync::Arc;
use std::sync::mpsc::Sender;

use chrono::{DateTime, FixedOffset};

use super::Result;
use super::time::{self, Zone};

pub trait Host: Sync {
    /// In the club's own time zone.
    fn now(&self) -> DateTime<FixedOffset>;

    fn zone(&self) -> Zone {
        time::UTC
    }

    /// Bytes that nobody can foresee.
    fn random_bytes(&self) -> [u8; 32];

    /// Keeps a new key away from the ledger, and says where. It never replaces one.
    fn store_key(&self, name: KeyName, key: &str) -> Result<String>;

    fn load_key(&self, name: KeyName) -> Result<StoredKey>;

    /// Forgets a key that nothing needs.
    fn discard_key(&self, name: KeyName);

    /// Fonts for what the built-in ones lack.
    fn spare_fonts(&self, wanted: WantedFonts) -> Vec<FontFile>;

    /// If the answer is held for long, does a chore again and again until it is dropped. It needs a spare thread.
    fn during_long_work(&self, _chore: fn()) -> Option<Sender<()>> {
        None
    }
}

/// A key goes by the commitment that the ledger holds to it.
#[derive(Clone, Copy, Debug)]
pub enum KeyName<'a> {
    /// The master key of sealed dice, by the commitment to its first secret.
    Dice(&'a str),
    SealedAction(&'a str),
}

pub struct StoredKey {
    pub place: String,
    pub text: String,
}

/// What a document asked for and did not get.
#[derive(Default)]
pub struct WantedFonts {
    pub characters: BTreeSet<char>,
    /// In lower case.
    pub families: BTreeSet<String>,
}

impl WantedFonts {
    pub fn is_empty(&self) -> bool {
        self.characters.is_empty() && self.families.is_empty()
    }
}

#[derive(Clone)]
pub struct FontFile {
    pub bytes: Arc<[u8]>,
    /// Which of the file's faces.
    pub index: u32,
}

/// 128 random bits, for an id or a sealed action's key.
pub fn random_hex(host: &dyn Host) -> String {
    hex::encode(&host.random_bytes()[..16])
}
