//! What a game says about packs: its own, and what it needs of a club's.

use include_dir::Dir;
use itertools::Itertools;

use super::house::HouseRule;
use super::{Card, Pack, read_files};
use crate::base::Side;

pub struct PackSpec {
    /// The game's name in `pack.toml`, in a ledger and in commands.
    pub id: &'static str,
    pub house_rules: &'static [HouseRule],
    /// The folders of the built-in pack. A file in an earlier one hides its namesake in a later.
    ///
    /// Their CSV files are ASCII, which every spreadsheet opens alike, and they quote any cell with a
    /// semicolon, which LibreOffice would otherwise split.
    pub files: &'static [&'static Dir<'static>],
    /// It has years, regions, campaign cards and terrain.
    pub map: bool,
    /// Its armies are recruited with dice, and are not of a fixed size.
    pub recruits: bool,
    pub big_games: bool,
    /// Each side draws only its own cards.
    pub decks_by_side: bool,
    /// Remarks on a pack that is legal, but goes against this game's grain.
    pub advice: fn(&Pack) -> Vec<String>,
}

/// Every file that a pack may have, those that a club is likeliest to change first.
pub const FILE_NAMES: [&str; 10] = [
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
];

impl PackSpec {
    /// The name and bytes of each file of the built-in pack.
    pub fn built_in_files(&self) -> Vec<(&'static str, &'static [u8])> {
        let in_order = |folder: &&'static Dir| {
            let files = folder
                .files()
                .filter_map(|file| Some((file.path().to_str()?, file.contents())));
            let files = files.filter(|(name, _)| FILE_NAMES.contains(name));
            files.sorted_by_key(|(name, _)| FILE_NAMES.iter().position(|known| known == name))
        };
        self.files
            .iter()
            .flat_map(in_order)
            .unique_by(|(name, _)| *name)
            .collect()
    }

    /// The pack that the game is played with unless the club brings its own.
    pub fn built_in(&'static self) -> Pack {
        read_files(&[self], &self.built_in_files()).expect("the tests read every built-in pack")
    }

    pub fn draws_from(&self, side: Side, card: &Card) -> bool {
        !self.decks_by_side || card.set.side() == Some(side)
    }
}
