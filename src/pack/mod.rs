//! The map, decks, armies and house rules of a game, as data.
//!
//! A ledger holds its whole [`Pack`] as JSON, so these shapes are part of the ledger format.

mod cards;
mod check;
mod faults;
pub mod house;
mod model;
mod pre_battle;
mod read;
mod spec;
#[cfg(test)]
mod tests;

pub use cards::{Card, CardSet, Change, Effect, Origin, Retain, Timing};
pub use check::{advice, remark_on_cards};
pub use house::HouseRules;
pub use model::{Pack, Region, Shape, SideName, Terrain, Unit};
pub use pre_battle::{Action, ChanceCard, EventCard, PreBattle, Scale, Swap};
pub use read::read_files;
pub use spec::{FILE_NAMES, PackSpec};
