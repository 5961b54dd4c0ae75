//! What a document says, before any type is set. Two papers that say the same are the same.

use serde::Serialize;

use super::{Document, Source, built_in_drawings};
use crate::base::{Error, Result, Side, Spelling};
use crate::campaign::Campaign;
use crate::pack::Pack;
use crate::report::audit::audit;
use crate::report::heraldry::Heraldry;
use crate::template_input::news::{BattleWriteUp, Dispatch};
use crate::template_input::{AuditPaper, Book, Cards, MapStatus, Reference, Roster, SetupSheet};

#[derive(Serialize)]
#[serde(untagged)]
pub enum Report<'a> {
    Sheet(Box<SetupSheet<'a>>),
    Map(Box<MapStatus<'a>>),
    Roster(Box<Roster<'a>>),
    Reference(Box<Reference>),
    Cards(Box<Cards>),
    Book(Box<Book<'a>>),
    Audit(Box<AuditPaper>),
    Dispatch(Box<Dispatch<'a>>),
    Battle(Box<BattleWriteUp<'a>>),
    Nothing {},
}

impl Source<'_> {
    /// `drawings` are the terrain drawings that the templates have.
    pub(super) fn report(
        &self,
        document: &Document,
        drawings: &[String],
        spelling: Spelling,
    ) -> Result<Report<'_>> {
        Ok(match document {
            Document::Battle(number) => {
                Report::Sheet(SetupSheet::new(self.annals()?, *number, drawings, spelling)?.into())
            }
            Document::Map | Document::Poster(_) => {
                Report::Map(MapStatus::new(self.annals()?)?.into())
            }
            Document::Roster => Report::Roster(Roster::new(self.annals()?).into()),
            Document::Reference => Report::Reference(Reference::new(self.ruleset).into()),
            Document::Cards(deck, _) | Document::ForService(deck, _) => {
                Report::Cards(Cards::deck(self.ruleset, *deck, drawings)?.into())
            }
            #[cfg(feature = "print")]
            Document::Card(number) => Report::Cards(Cards::alone(self.ruleset, number)?.into()),
            Document::ChanceDecks(number, side, _) => {
                let battle = self.annals()?.state().battle(*number)?;
                let sides = side.map_or(battle.sides().to_vec(), |side| vec![side]);
                Report::Cards(Cards::chance_decks(self.ruleset.pack, battle, &sides)?.into())
            }
            Document::Offset(_) => Report::Nothing {},
            Document::Dispatch { since, .. } => {
                Report::Dispatch(Dispatch::new(self.annals()?, *since).into())
            }
            Document::Report(number) => {
                Error::unless_left_out("Printing")?;
                Report::Battle(BattleWriteUp::new(self.annals()?, *number, drawings)?.into())
            }
            #[cfg(feature = "print")]
            Document::Figures(number) => {
                self.report(&Document::Report(*number), drawings, spelling)?
            }
            Document::Book | Document::Booklet | Document::Inside(_) | Document::Cover { .. } => {
                Report::Book(Book::new(self.annals()?, drawings).into())
            }
            Document::Audit(subject) => Report::Audit(
                AuditPaper::new(&audit(self.annals()?.campaign, subject, spelling)?).into(),
            ),
        })
    }
}

/// What has become of a paper.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Standing {
    /// It says the same, or there never was such a paper.
    Current,
    Changed,
    /// It can no longer be printed.
    Gone,
}

/// One campaign at two moments.
pub struct Comparison<'a> {
    sources: [Source<'a>; 2],
    drawings: Vec<String>,
    has_one_pack: bool,
    looks_alike: bool,
}

impl<'a> Comparison<'a> {
    pub fn new(then: &'a Campaign, now: &'a Campaign) -> Self {
        let [old, new] = [then, now].map(|campaign| &campaign.state().pack);
        Comparison {
            sources: [then, now].map(Source::campaign),
            drawings: built_in_drawings(),
            has_one_pack: old == new,
            looks_alike: old == new || look(old) == look(new),
        }
    }

    pub fn standing(&self, document: &Document) -> Standing {
        let said = |source: &Source| {
            let mut report = source
                .report(document, &self.drawings, |hint| {
                    <&str>::from(hint).to_owned()
                })
                .ok()?;
            // It is most of a sheet's bytes, and follows from the pack alone.
            if let Report::Sheet(sheet) = &mut report
                && self.has_one_pack
            {
                sheet.atlas = None;
            }
            serde_json::to_vec(&report).ok()
        };
        let Some(then) = said(&self.sources[0]) else {
            return Standing::Current;
        };
        match said(&self.sources[1]) {
            None => Standing::Gone,
            Some(now) if now == then && self.looks_alike => Standing::Current,
            Some(_) => Standing::Changed,
        }
    }
}

/// What every paper takes from its pack, besides its report.
fn look(pack: &Pack) -> impl PartialEq {
    let sides = Side::BOTH.map(|side| {
        (
            &pack.sides[side].name,
            serde_json::to_vec(&Heraldry::of(pack, side)).ok(),
        )
    });
    (&pack.name, sides, &pack.pictures)
}
