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
mod play;
mod populous;
mod pre_battle;
mod shared;
mod state;
mod terms;
mod umpire;

pub use battle::{
    Army, ArmyChange, Battle, Counts, Edge, EventDraw, Force, Held, Late, Manoeuvre, Manoeuvres, Outcome,
    Pick, Sector, Table,
};
pub use command::{Command, Photo, Report, Ruling, Typed};
pub use decide::{Decision, decide};
pub use event::{Drawn, Event};
pub use evolve::evolve;
pub use flow::game;
pub use founding::{Founding, Muster, found};
pub use pending::{Step, pending};
pub use pre_battle::{LEFT_TO_DICE, seal_action};
pub use shared::cards::round;
pub use shared::people::next_in_rotation;
pub use state::{Ending, Keeper, Player, Seat, State, Turn};
pub use terms::{
    BattleKind, Breach, Cause, ClockCause, EdgeCause, Fate, Month, Round, Season, StartTime, Sum, Term,
    Weather, Why, Winner,
};

/// Rises with any fix to a rule that changes an outcome, so that `verify` judges old entries fairly.
pub const REVISION: u32 = 1;
