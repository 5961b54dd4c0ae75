//! All that needs Typst. A [`Job`] is made of each document, and the [`Typesetter`] sets it.

mod attachments;
mod book_ledger;
mod booklet;
mod fonts;
#[cfg(not(target_family = "wasm"))]
pub mod framing;
pub(super) mod job;
mod one_pass;
mod photos;
mod post;
pub(super) mod proof;
mod sanitise;
mod templates;
mod typesetter;
mod viewer;
mod volumes;
mod world;

pub use job::Job;
#[cfg(not(target_family = "wasm"))]
pub use job::in_turn;
pub use post::post;
#[cfg(not(target_family = "wasm"))]
pub use templates::TemplateFolder;
pub use typesetter::Typesetter;

use super::{Document, Format, Paper, Press, Source};
use crate::base::host::Host;
use crate::base::{Result, Spelling};

/// The press with Muster's own templates.
pub fn built_in_press(spelling: Spelling) -> Result<Box<dyn Press>> {
    Ok(Box::new(Typesetter::new(None, spelling)))
}

/// Every page of some documents in one file: a PDF, or else one long drawing.
pub fn as_one(
    source: &Source,
    documents: &[Document],
    paper: Paper,
    format: Format,
    spelling: Spelling,
    host: &dyn Host,
) -> Result<Vec<u8>> {
    let typesetter = Typesetter::new(None, spelling);
    let jobs = documents
        .iter()
        .map(|document| source.job(document, paper, &typesetter.drawings(), spelling));
    typesetter.set_as_one(&jobs.collect::<Result<Vec<_>>>()?, format, host)
}

/// As a drawing.
pub fn first_page(
    source: &Source,
    document: &Document,
    paper: Paper,
    spelling: Spelling,
    host: &dyn Host,
) -> Result<Vec<u8>> {
    let typesetter = Typesetter::new(None, spelling);
    typesetter.first_page(
        &source.job(document, paper, &typesetter.drawings(), spelling)?,
        host,
    )
}

/// None if the file is no book that Muster made.
pub fn ledger_in_book(book: Vec<u8>) -> Result<Option<Vec<u8>>> {
    Ok(book_ledger::read(book))
}

/// The face that the printed pages are set in.
pub fn text_font() -> Option<&'static [u8]> {
    typst_assets::fonts().next()
}

/// Frees what Typst remembers of all but the latest documents, for a program that goes on running.
pub fn forget_all_but(latest: usize) {
    comemo::evict(latest);
}
