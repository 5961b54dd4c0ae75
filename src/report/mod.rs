//! State and history as plain structs: the one source for terminal text, `--json` and templates.

pub mod audit;
pub mod forecast;
pub mod heraldry;
pub mod log;
mod narrate;
pub mod next;
pub mod paper;
mod receipts;
pub mod spreadsheet;
pub mod stats;
pub mod status;
pub mod tables;
pub mod verify;
pub mod wording;
