//! The rules. No files, no clock, no terminal.
//!
//! [`pending`] says what may be done, [`decide`] turns a command into events, and [`evolve`] applies
//! an event. Each game is a folder that implements `flow::Game`; `shared` has what they have in common.

mod battle;
mod command;
mod decide;
mod event;
mod evolve;
mod flow;
mod founding;
mod marching;
mod pending;
mod populous;
mod pre_battle;
mod shared;
mod state;
mod terms;
mod transaction;
mod umpire;

pub use battle::{
    Army, ArmyChange, Battle, BattleResult, Counts, Edge, EventDraw, Force, HeldCard, Late, Manoeuvre,
    Manoeuvres, Pick, Sector, Table,
};
pub use command::{BattleReport, Command, Photo, Ruling, TableInput};
pub use decide::{Decision, decide};
pub use event::{Drawn, Event};
pub use evolve::evolve;
pub use flow::game;
pub use founding::{CampaignSetup, Founding, found};
pub use pending::{Step, pending};
pub use pre_battle::{LEFT_TO_DICE, seal_action};
pub use shared::cards::round;
pub use shared::people::next_in_rotation;
pub use state::{CardOwner, Ending, Player, Seat, State, Turn};
pub use terms::{
    ArmyChangeCause, BattleKind, Breach, ClockCause, EdgeCause, Fate, Month, Round, Season, StartTime, Sum,
    Term, TermKind, Weather, Winner,
};

/// Rises with any fix to a rule that changes an outcome, so that `verify` judges old entries fairly.
pub const REVISION: u32 = 1;
