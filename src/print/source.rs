//! What documents are printed from: a campaign, or only a game and its pack.

use super::{CardLayout, Document};
use crate::base::{Error, Result, limits, names};
use crate::campaign::Campaign;
use crate::game::Ruleset;
use crate::report::annals::Annals;
use crate::report::audit::Subject;
use crate::template_input::{PrintedDeck, sheets_due};

pub struct Source<'a> {
    pub(super) ruleset: Ruleset<'a>,
    pub(super) annals: Option<Annals<'a>>,
}

impl<'a> Source<'a> {
    pub fn campaign(campaign: &'a Campaign) -> Self {
        Source {
            ruleset: campaign.state().ruleset(),
            annals: Some(Annals::new(campaign)),
        }
    }

    pub fn game(ruleset: Ruleset<'a>) -> Self {
        Source {
            ruleset,
            annals: None,
        }
    }

    pub fn name(&self) -> &str {
        self.annals
            .as_ref()
            .map_or(&self.ruleset.pack.name, |annals| {
                &annals.state().founding.name
            })
    }

    pub fn annals(&self) -> Result<&Annals<'a>> {
        self.annals
            .as_ref()
            .ok_or_else(|| Error::refused("That document needs a campaign."))
    }

    /// Whether its documents would take too much memory if they were set side by side.
    pub fn is_bulky(&self) -> bool {
        let entries = self
            .annals
            .as_ref()
            .map_or(0, |annals| annals.campaign.entries().len());
        let pack = self.ruleset.pack;
        entries > limits::ENTRIES_IN_ONE_VOLUME / 5
            || pack.cards.len() > limits::CARDS / 5
            || pack.regions.len() > limits::REGIONS / 4
    }

    /// Every document that there is to print, with the setup sheets that are due.
    pub fn everything(&self, layout: CardLayout) -> Vec<Document> {
        let sheets = self
            .annals
            .iter()
            .flat_map(|annals| sheets_due(annals.state()));
        let map = (!self.ruleset.pack.regions.is_empty()).then_some(Document::Map);
        let decks = PrintedDeck::in_use(self.ruleset)
            .into_iter()
            .map(|deck| Document::Cards(deck, layout));
        (sheets.map(Document::Battle).chain(map))
            .chain([Document::Roster, Document::Reference])
            .chain(decks)
            .chain([Document::Book, Document::Audit(Subject::Campaign)])
            .collect()
    }

    /// The name of a document's output, without its extension.
    pub fn file_name(&self, document: &Document) -> String {
        let region = |number| {
            let state = self.annals.as_ref()?.state();
            let battle = state.battle(number).ok()?;
            battle.region.as_deref().or(state.place(battle))
        };
        let detail = match document {
            Document::Inside(_) => return "book-inside".to_owned(),
            Document::Cover { .. } => return "book-cover".to_owned(),
            Document::ForService(deck, service) => return format!("cards-{deck}-{service}"),
            Document::Poster(_) => return "map-poster".to_owned(),
            Document::Battle(number) | Document::Report(number) => {
                format!("{number:02} {}", region(*number).unwrap_or_default())
            }
            Document::Cards(deck, _) => deck.to_string(),
            Document::Booklet => "to fold".to_owned(),
            Document::ChanceDecks(number, side, _) => {
                format!(
                    "chance battle {number:02} {}",
                    side.map(|side| self.ruleset.pack.side_word(side))
                        .unwrap_or_default()
                )
            }
            Document::Audit(Subject::Roll(number)) => format!("roll {number}"),
            Document::Audit(Subject::Battle(number)) => format!("battle {number:02}"),
            Document::Audit(Subject::Player(id) | Subject::Tally(id, _)) => id.to_string(),
            _ => String::new(),
        };
        names::file_name(&names::slug(&format!("{} {detail}", document.template())))
    }
}
