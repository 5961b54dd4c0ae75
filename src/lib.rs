//! Muster is a campaign ledger for tabletop wargamers. Most people use the `muster` program; this
//! library opens the same ledgers and runs the same commands.
//!
//! ```no_run
//! let ledger = muster::Ledger::at("ledgers/thursday.jsonl");
//! for sentence in ledger.run(["attack", "wales"])? {
//!     println!("{sentence}");
//! }
//! println!("{}", ledger.status()?["score"]);
//! # Ok::<(), muster::Error>(())
//! ```

mod api;
mod audit;
mod base;
mod campaign;
mod cli;
mod dice;
mod game;
mod ledger;
mod pack;
mod print;
mod report;
#[cfg(test)]
mod trials;

pub use api::{Ledger, Rendered};
pub use base::{Error, ErrorKind};
// Only for the `muster` binary, and no part of the API.
#[doc(hidden)]
pub use cli::{Metered, main};
