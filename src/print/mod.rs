//! A report and a template become PDF, PNG, SVG or Typst source.
//!
//! A [`JobBuilder`] makes a [`Job`] of each [`Document`], and the [`Typesetter`] sets it.

mod attachments;
mod booklet;
mod fonts;
pub mod framing;
mod job;
mod photos;
mod proof;
mod sanitise;
mod templates;
#[cfg(test)]
mod tests;
mod typesetter;
mod world;

pub use job::{Backs, CardLayout, Document, Job, JobBuilder, Paper};
pub use templates::{TemplateFolder, built_in_templates};
pub use typesetter::{Format, Printed, Typesetter};
pub use world::MAIN;
