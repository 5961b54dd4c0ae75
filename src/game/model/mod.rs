//! What every game is made of: the state, the commands and events, and the traits that a game implements.

mod battle;
mod command;
mod direction;
mod due;
mod event;
mod event_facts;
mod evolve;
mod founding;
mod naming;
mod roster;
mod rules;
mod state;
mod step;
pub mod summary;
mod tally;
mod telling;
mod terms;
mod transaction;

pub use battle::*;
pub use command::*;
pub use direction::*;
pub use due::*;
pub use event::*;
pub use evolve::evolve;
#[cfg(feature = "print")]
pub use evolve::kept_by;
pub use founding::*;
pub use naming::{Naming, Photo, Replacement, Setting};
pub use roster::*;
pub use rules::*;
pub use state::*;
pub use step::Step;
pub use summary::{Section, Summary};
pub use tally::*;
pub use telling::*;
pub use terms::*;
pub use transaction::*;
