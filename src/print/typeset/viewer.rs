//! Tells a PDF reader how a document is to be printed, which Typst cannot.

use memchr::memmem;
use serde::{Deserialize, Serialize};

use crate::print::{Backs, Document};

/// Each is at actual size.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub enum Sides {
    One,
    LongEdge,
    ShortEdge,
}

impl Sides {
    /// None where the size does not matter.
    pub(super) fn of(document: &Document) -> Option<Sides> {
        match document {
            Document::Cards(_, layout)
            | Document::ChanceDecks(.., layout)
            | Document::Offset(layout) => Some(match layout.backs {
                Backs::None | Backs::Fold => Sides::One,
                Backs::Duplex => Sides::LongEdge,
                Backs::DuplexShort => Sides::ShortEdge,
            }),
            Document::Booklet => Some(Sides::ShortEdge),
            Document::Poster(_) => Some(Sides::One),
            _ => None,
        }
    }

    /// Typst writes the catalogue last of all the objects, so only the table that follows it has to move.
    pub(super) fn noted_in(self, pdf: &[u8]) -> Option<Vec<u8>> {
        const PREFERENCES: &[u8] = b"/ViewerPreferences<<";
        let duplex = match self {
            Sides::One => "Simplex",
            Sides::LongEdge => "DuplexFlipLongEdge",
            Sides::ShortEdge => "DuplexFlipShortEdge",
        };
        let added = format!("/PrintScaling/None/Duplex/{duplex}");
        let (before, after) = pdf.split_at(memmem::rfind(pdf, PREFERENCES)? + PREFERENCES.len());
        let (between, table) = str::from_utf8(after)
            .ok()
            .filter(|it| !it.contains(" obj"))?
            .rsplit_once("startxref")?;
        let table = table.split_whitespace().next()?.parse::<usize>().ok()? + added.len();
        Some(
            [
                before,
                format!("{added}{between}startxref\n{table}\n%%EOF").as_bytes(),
            ]
            .concat(),
        )
    }
}
