//! Where faces come from: chance, a derivation, the table, or a roll that was undone.

pub mod derive;
mod expression;
mod queue;
mod roll;
mod roller;

pub use expression::Expression;
pub use queue::RollQueue;
pub use roll::{Deck, DiceSource, Roll, RollPurpose, RollSource, StepName};
pub use roller::{FaceSource, NoFaces, Objection, RandomFaces, Roller};
