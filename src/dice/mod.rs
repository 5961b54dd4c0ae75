//! Where faces come from: chance, a derivation, the table, or a roll that was undone.

mod cup;
pub mod derive;
mod expression;
mod queue;
mod roll;

pub use cup::{Cup, Faces, Objection, Random};
pub use expression::Expression;
pub use queue::Queue;
pub use roll::{Ask, Deck, DiceSource, Roll, Source, StepName};
