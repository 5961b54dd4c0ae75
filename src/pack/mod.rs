//! The map, decks, armies and house rules of a game, as data.
//!
//! A ledger holds its whole [`Pack`] as JSON, so these shapes are part of the ledger format.

mod cards;
pub mod house;
mod model;
mod pre_battle;

pub use cards::{Card, CardSet, Change, Effect, Origin, Retain, Timing};
pub use house::HouseRules;
pub use model::{Pack, Region, Rules, Shape, SideName, Terrain, Unit};
pub use pre_battle::{Action, ChanceCard, EventCard, PreBattle, Scale, Swap};
