//! A [`Document`] of some [`Source`] goes through a [`Press`], and becomes PDF, PNG, SVG or Typst source.
//!
//! Only `typeset` knows Typst, and a build without the `print` feature has `left_out` in its place.

mod built_in;
mod document;
mod report;
pub mod services;
mod source;
#[cfg(all(test, feature = "print"))]
mod tests;

#[cfg(not(feature = "print"))]
mod left_out;
#[cfg(feature = "print")]
pub mod typeset;

#[cfg(not(target_family = "wasm"))]
pub use built_in::built_in_templates;
pub use built_in::{ART_DRAWINGS, TERRAIN_DRAWINGS, built_in_drawings};
pub use document::{Backs, Binding, CardLayout, CardService, Document, Format, Paper, Printed};
#[cfg(not(feature = "print"))]
pub use left_out::{
    as_one, built_in_press, first_page, forget_all_but, ledger_in_book, post, text_font,
};
pub use report::{Comparison, Standing};
pub use source::Source;
#[cfg(feature = "print")]
pub use typeset::{
    as_one, built_in_press, first_page, forget_all_but, ledger_in_book, post, text_font,
};

use crate::base::Result;
use crate::base::host::Host;

/// The file that stock Typst starts from, in a document's source.
#[cfg(any(feature = "print", not(target_family = "wasm")))]
pub const MAIN: &str = "main.typ";

pub trait Press: Sync {
    fn print(
        &self,
        source: &Source,
        document: &Document,
        paper: Paper,
        format: Format,
        host: &dyn Host,
    ) -> Result<Printed>;
}
