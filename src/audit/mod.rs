//! Checks history again: its dice, its rules, and the receipts and copies that others hold.

mod dice;
pub mod fairness;
mod judge;
mod receipts;
mod second_thoughts;

pub use judge::{Fault, Finding, Judgement, judge};
pub use receipts::{Comparison, ReceiptCheck, check_receipt, compare};
pub use second_thoughts::second_thoughts;
