//! The file: lines, hashes and locks. It knows no rule, so commands and events are type parameters.

mod encoding;
mod line;
mod read;
mod receipt;
#[cfg(test)]
mod tests;
mod write;

pub use line::{Draft, Entry, Hash};
pub use read::{Chain, Torn};
pub use receipt::Receipt;
pub use write::Writer;
