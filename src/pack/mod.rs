//! The map, decks, armies and house rules of a game, as data.
//!
//! A ledger holds its whole [`Pack`] as JSON, so these shapes are part of the ledger format.

mod cards;
mod changes;
mod check;
#[cfg(feature = "print")]
pub mod draft;
mod faults;
mod features;
mod foreign;
pub mod gather;
pub mod house;
mod look;
pub mod merge;
mod model;
mod own_rules;
pub mod playing;
mod pre_battle;
mod read;
mod replacement;
mod spec;
pub mod starter;
mod tables;
mod tabletop;
#[cfg(test)]
mod tests;
#[cfg(feature = "print")]
mod write;

pub use cards::{Card, CardSet, Change, Clause, Effect, Origin, Retain, Timing};
pub use changes::changes;
pub use check::{advice, remark_on_cards};
pub use house::HouseRules;
pub use look::{ART, Colour, Colours, Pattern, Picture};
pub use model::{
    Landmarks, Levy, Pack, Polygon, Region, Shape, SideName, StartingName, Terrain, Town, Unit,
};
pub use pre_battle::{Action, ChanceCard, EventCard, PreBattle, Scale, Swap};
pub use read::{Reading, name_in, read_files, read_with_remarks};
pub use spec::{FILE_NAMES, Files, PackSpec, SETTINGS, files_of, is_picture};
pub use tables::{RollTable, Span, TableRow};
pub use tabletop::{LeftToPlayers, Tabletop};
#[cfg(feature = "print")]
pub use write::die;
