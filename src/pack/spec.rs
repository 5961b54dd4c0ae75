//! What a game says about packs: its own, and what it needs of a club's.

use std::sync::OnceLock;

use include_dir::Dir;
use itertools::Itertools;

use super::house::HouseRule;
use super::{Card, Pack, Tabletop, read_files};
use crate::base::{Error, Result};
use crate::base::{Side, limits};

pub struct PackSpec {
    /// The game's name in `pack.toml`, in a ledger and in commands.
    pub id: &'static str,
    pub house_rules: &'static [HouseRule],
    /// The folders of the built-in pack.
    ///
    /// Their CSV files are ASCII, which every spreadsheet opens alike, and they quote any cell with a
    /// semicolon, which LibreOffice would otherwise split.
    pub files: &'static [&'static Dir<'static>],
    /// It has years, regions, campaign cards and terrain.
    pub map: bool,
    /// The club has its own rules, and its umpire runs them. It then has no years, and may lack any file.
    pub umpired: bool,
    /// Its armies are recruited with dice, and are not of a fixed size.
    pub recruits: bool,
    pub big_games: bool,
    /// Each side draws only its own cards.
    pub decks_by_side: bool,
    /// Remarks on a pack that is legal, but goes against this game's grain.
    pub advice: fn(&Pack) -> Vec<String>,
    /// Its seasons or its months.
    pub times_of_year: &'static [&'static str],
    /// The built-in pack, once it has been read.
    pub read: OnceLock<Pack>,
}

/// Every file that a pack may have, those that a club is likeliest to change first.
pub const FILE_NAMES: [&str; 13] = [
    "pack.toml",
    "cards.csv",
    "later-cards.csv",
    "units.csv",
    "regions.csv",
    "map.geojson",
    "terrain.csv",
    "actions.csv",
    "events.csv",
    "chance.csv",
    "roster.csv",
    "tables.csv",
    "rules.txt",
];

pub const MAP_PICTURES: [&str; 4] = ["map.png", "map.jpg", "map.jpeg", "map.webp"];

/// Each by its name, with its bytes.
pub type Files = Vec<(&'static str, &'static [u8])>;

pub const SETTINGS: &str = FILE_NAMES[0];

pub fn is_picture(name: &str) -> bool {
    let extension = name
        .rsplit_once('.')
        .map(|(_, extension)| extension.to_lowercase());
    matches!(extension.as_deref(), Some("png" | "jpg" | "jpeg" | "webp"))
}

pub fn file_limit(name: &str) -> u64 {
    if is_picture(name) || name.eq_ignore_ascii_case("map.geojson") {
        limits::MAP_FILE_BYTES
    } else {
        limits::PACK_FILE_BYTES
    }
}

/// The pack that these folders make. A file in an earlier one hides its namesake in a later.
pub fn files_of(folders: &[&'static Dir]) -> Files {
    let in_order = |folder: &&'static Dir| {
        let files = folder
            .files()
            .filter_map(|file| Some((file.path().file_name()?.to_str()?, file.contents())));
        let files = files.filter(|(name, _)| FILE_NAMES.contains(name));
        files.sorted_by_key(|(name, _)| FILE_NAMES.iter().position(|known| known == name))
    };
    folders
        .iter()
        .flat_map(in_order)
        .unique_by(|(name, _)| *name)
        .collect()
}

impl PackSpec {
    pub fn built_in_files(&self) -> Files {
        files_of(self.files)
    }

    /// The pack that the game is played with unless the club brings its own.
    pub fn built_in(&'static self) -> Pack {
        self.usual().clone()
    }

    pub fn usual(&'static self) -> &'static Pack {
        let read = || {
            read_files(&[self], &self.built_in_files()).expect("the tests read every built-in pack")
        };
        self.read.get_or_init(read)
    }

    pub fn tabletop<'a>(&'static self, pack: &'a Pack) -> &'a Tabletop {
        let usual = || {
            self.usual()
                .tabletop
                .as_ref()
                .expect("every built-in pack describes its table")
        };
        pack.tabletop.as_ref().unwrap_or_else(usual)
    }

    /// Refuses to play in a club's place by rules that only the club knows. `what` is such as "forecast".
    pub fn must_know_the_rules(&self, what: &str) -> Result<()> {
        let cause = || {
            format!(
                "There is no {what} in this game, because Muster does not know the club's rules."
            )
        };
        match self.umpired {
            true => Err(Error::refused(cause())
                .hint("It keeps the record, and the umpire keeps the rules.")),
            false => Ok(()),
        }
    }

    pub fn has_years(&self) -> bool {
        self.map && !self.umpired
    }

    pub fn draws_from(&self, side: Side, card: &Card) -> bool {
        !self.decks_by_side || card.set.side() == Some(side)
    }
}
