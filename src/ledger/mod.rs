//! The ledger's lines and hashes, and the seam to where they are kept. It knows no rule, so commands
//! and events are type parameters.

mod encoding;
mod line;
mod memory;
mod read;
mod receipt;
mod storage;
#[cfg(test)]
pub mod tests;
mod write;

pub use line::{Draft, Entry, Hash};
pub use memory::MemoryStorage;
pub use read::{Chain, TornLine};
pub use receipt::Receipt;
pub use storage::{Addition, Appender, Attachment, Storage, changed_meanwhile};
pub use write::Writer;
