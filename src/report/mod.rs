//! State and history as plain structs: the one source for terminal text, `--json` and pages.

pub mod annals;
pub mod audit;
pub mod forecast;
pub mod heraldry;
pub mod log;
mod narrate;
pub mod next;
pub mod receipts;
pub mod service;
pub mod spreadsheet;
pub mod stats;
#[cfg(not(target_family = "wasm"))]
pub mod status;
pub mod tables;
pub mod tallies;
pub mod touches;
pub mod verify;
pub mod waiting;
pub mod wording;
