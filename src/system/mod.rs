//! An ordinary computer behind the seams: ledger files, the clock, key files, fonts and folders.

pub mod files;
mod fonts;
mod host;
mod ledger_file;
mod ledger_writer;
mod named_files;
mod shelf;
mod templates;
#[cfg(test)]
mod tests;

pub use host::SystemHost;
pub use ledger_file::FileStorage;
pub use named_files::{LocalFiles, export_pack};
pub use shelf::{FileShelf, Served, ledgers_in};
pub use templates::{TemplatesOnDisk, export_templates};
