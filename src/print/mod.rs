//! A report and a template become PDF, PNG, SVG or Typst source. Nothing here touches the terminal.
//!
//! A [`Source`] makes a [`Job`] of each [`Document`], the [`Press`] sets it, and [`write`] files it.

mod enclosures;
mod fonts;
mod job;
mod literal;
mod output;
pub mod parcel;
mod photos;
mod press;
mod proof;
mod templates;
#[cfg(test)]
mod tests;
mod world;

pub use job::{Backs, CardLayout, Document, Job, Paper, Source};
pub use output::{Destination, default_folder, write};
pub use press::{Format, Press, Printed};
pub use templates::export_templates;
