//! A report and a template become PDF, PNG, SVG or Typst source. Nothing here touches the terminal.
//!
//! A [`Source`] makes a [`Job`] of each [`Document`], the [`Press`] sets it, and [`write`] files it.

mod attachments;
mod fonts;
pub mod framing;
mod job;
mod output;
mod photos;
mod proof;
mod sanitise;
mod templates;
#[cfg(test)]
mod tests;
mod typesetter;
mod world;

pub use job::{Backs, CardLayout, Document, Job, JobBuilder, Paper};
pub use output::{Destination, default_folder, write};
pub use templates::export_templates;
pub use typesetter::{Format, Printed, Typesetter};
