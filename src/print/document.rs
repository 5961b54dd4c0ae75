//! What can be printed, how, and what comes of it.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::base::{Side, keywords};
use crate::report::audit::Subject;
use crate::template_input::PrintedDeck;

keywords! {
    Format { Pdf, Png, Svg, Typst, Text, Html, Markdown }
}

impl Format {
    pub fn extension(self) -> &'static str {
        match self {
            Format::Text => "txt",
            Format::Markdown => "md",
            other => other.id(),
        }
    }

    /// Each document is a folder of its own.
    #[cfg(not(target_family = "wasm"))]
    pub fn is_folder(self) -> bool {
        matches!(self, Format::Typst | Format::Html | Format::Markdown)
    }
}

keywords! {
    Paper { A4, Letter }
}

keywords! {
    Backs { None, Duplex, DuplexShort, Fold }
}

keywords! {
    /// MakePlayingCards, The Game Crafter and Tabletop Simulator.
    CardService { Mpc, Gamecrafter, Tts }
}

keywords! {
    Binding { Stapled, Paperback }
}

impl Backs {
    pub fn are_overleaf(self) -> bool {
        matches!(self, Backs::Duplex | Backs::DuplexShort)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CardLayout {
    pub backs: Backs,
    /// Millimetres right and down.
    pub back_offset: [f64; 2],
}

impl CardLayout {
    /// In millimetres. Any more, and the backs would run off the paper.
    pub const MOST_OFFSET: f64 = 5.0;
}

impl Default for CardLayout {
    fn default() -> Self {
        CardLayout {
            backs: Backs::None,
            back_offset: [0.0; 2],
        }
    }
}

#[derive(Clone, Debug)]
#[cfg_attr(
    not(feature = "print"),
    expect(dead_code, reason = "only a press reads the layouts")
)]
pub enum Document {
    Battle(u32),
    Map,
    Roster,
    Reference,
    Cards(PrintedDeck, CardLayout),
    /// One campaign card, on a page of its own size.
    #[cfg(feature = "print")]
    Card(crate::base::Id),
    /// The chance decks of a battle, for one side or both.
    ChanceDecks(u32, Option<Side>, CardLayout),
    Book,
    /// The book, two pages to a side for folding.
    Booklet,
    /// The book for a print service.
    Inside(Binding),
    /// For a volume of that, counted from 0.
    Cover {
        binding: Binding,
        volume: usize,
        pages: usize,
    },
    /// A deck as pictures.
    ForService(PrintedDeck, CardService),
    /// The map, on this many sheets each way.
    Poster(u8),
    /// For measuring how far a printer moves the backs of cards.
    Offset(CardLayout),
    Audit(Subject),
    /// The news after an entry, on a page for a wall or as a picture for a phone.
    Dispatch {
        since: u32,
        for_wall: bool,
    },
    Report(u32),
    /// A report's maps and its field, each on a page of its own size.
    #[cfg(feature = "print")]
    Figures(u32),
}

impl Document {
    pub(super) fn template(&self) -> &'static str {
        match self {
            Document::Battle(_) => "battle",
            Document::Map => "map",
            Document::Roster => "roster",
            Document::Reference => "reference",
            Document::Cards(..) | Document::ChanceDecks(..) => "cards",
            #[cfg(feature = "print")]
            Document::Card(_) => "cards",
            Document::Book | Document::Booklet => "book",
            Document::Inside(_) | Document::Cover { .. } => "binder",
            Document::ForService(..) => "service",
            Document::Poster(_) => "poster",
            Document::Offset(_) => "offset",
            Document::Audit(_) => "audit",
            Document::Dispatch { .. } => "dispatch",
            Document::Report(_) => "report",
            #[cfg(feature = "print")]
            Document::Figures(_) => "report",
        }
    }
}

/// Contents by name, with `/` between the parts of a path.
pub type Files = BTreeMap<String, Vec<u8>>;

/// A document as files.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Printed {
    pub name: String,
    /// One PDF, a picture of each page, or the contents of a Typst folder.
    #[serde(skip)]
    pub files: Files,
    pub warnings: Vec<String>,
    /// How many each volume has.
    pub pages: Vec<usize>,
    /// Its files belong in a folder of their own, whatever their format.
    pub is_folder: bool,
}
