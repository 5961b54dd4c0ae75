//! The rules. No files, no clock, no terminal.
//!
//! [`pending`] says what may be done, [`decide`] turns a command into events, and [`evolve`] applies
//! an event. The folders run one way: `model`, then `shared`, then `engine` and each game, then `list`.

mod engine;
mod list;
mod marching;
mod model;
mod open;
mod populous;
mod pre_battle;
mod shared;
mod wars;

pub use engine::{
    Difference, decide, differences, forbids, open_campaign, pending, sittings, table_of,
};
pub use list::{GAMES, built_in_files, by_id, find, first_state, read_gathered, read_pack};
pub use model::*;
#[cfg(not(target_family = "wasm"))]
pub use open::example_files;
pub use populous::SECOND_COMMANDERS;
pub use shared::attack::targets;
pub use shared::cards::{fate, round, spoils};
pub use shared::draw::{cards_due, deck_of};
pub use shared::field::TERRAIN_AUTHOR;
pub use shared::improvise::known as known_unit;
pub use shared::manoeuvres::actions::{
    LEFT_TO_DICE, allowed_after as allowed_actions, commitment as action_commitment, seal_action,
};
pub use shared::manoeuvres::{AUTHOR as MANOEUVRES_AUTHOR, PRE_BATTLE, brings_on_battle};
pub use shared::result::{control_after, moves_region};
pub use shared::turnout::commands_of;
pub use wars::War;
