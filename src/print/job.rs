//! Gathers what one document is printed from: its report, and any files that go with it.

use std::collections::{BTreeMap, HashMap};

use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::{literal, photos};
use crate::base::text::excerpt;
use crate::base::{Error, Result, Side, Sides, files, names, words};
use crate::campaign::Campaign;
use crate::pack::{HouseRules, Pack};
use crate::report::audit::{Subject, audit};
use crate::report::paper::{
    Annals, AuditPaper, Book, Cards, Deck, MapStatus, Reference, Roster, SetupSheet, sheets_due,
};

words! {
    Paper { A4 = "a4", Letter = "letter" }
}

words! {
    Backs { None = "none", Duplex = "duplex", Fold = "fold" }
}

#[derive(Clone, Copy, Debug, Serialize)]
pub struct CardLayout {
    pub backs: Backs,
    /// Millimetres right and down.
    pub back_offset: [f64; 2],
}

impl Default for CardLayout {
    fn default() -> Self {
        CardLayout { backs: Backs::None, back_offset: [0.0; 2] }
    }
}

#[derive(Clone, Debug)]
pub enum Document {
    Battle(u32),
    Map,
    Roster,
    Reference,
    Cards(Deck, CardLayout),
    /// The chance decks of a battle, for one side or both.
    ChanceDecks(u32, Option<Side>, CardLayout),
    Book,
    Audit(Subject),
}

/// Contents by name, with `/` between the parts of a path.
pub type Files = BTreeMap<String, Vec<u8>>;

#[derive(Serialize, Deserialize)]
pub struct Job {
    /// The name of the output, without its extension.
    pub name: String,
    pub template: String,
    #[serde(skip)]
    pub files: Files,
    pub warnings: Vec<String>,
}

impl Job {
    pub fn report_bytes(&self) -> usize {
        self.files.get(REPORT).map_or(0, Vec::len)
    }
}

pub(super) const REPORT: &str = "report.json";

/// What documents are printed from: a campaign, or only a pack.
pub struct Source<'a> {
    pack: &'a Pack,
    house: &'a HouseRules,
    ledger: Option<(&'a Campaign, Annals<'a>)>,
}

/// A photograph takes much memory while it is being decoded, however many cores there are.
const PHOTOS_AT_ONCE: usize = 2;

impl<'a> Source<'a> {
    pub fn campaign(campaign: &'a Campaign) -> Self {
        let state = campaign.state();
        Source { pack: &state.pack, house: &state.house, ledger: Some((campaign, Annals::new(campaign))) }
    }

    pub fn pack(pack: &'a Pack, house: &'a HouseRules) -> Self {
        Source { pack, house, ledger: None }
    }

    pub fn name(&self) -> &str {
        self.ledger.as_ref().map_or(&self.pack.name, |(campaign, _)| &campaign.state().founding.name)
    }

    pub fn ledger_path(&self) -> Option<&std::path::Path> {
        self.ledger.as_ref().map(|(campaign, _)| campaign.path())
    }

    /// The decks that the game is played with.
    pub fn decks(&self) -> Vec<Deck> {
        Deck::in_use(self.pack, self.house)
    }

    /// Every document that there is to print, with the setup sheets that are due.
    pub fn everything(&self, layout: CardLayout) -> Vec<Document> {
        let sheets = self.ledger.iter().flat_map(|(campaign, _)| sheets_due(campaign.state()));
        let map = (!self.pack.regions.is_empty()).then_some(Document::Map);
        let decks = self.decks().into_iter().map(|deck| Document::Cards(deck, layout));
        (sheets.map(Document::Battle).chain(map))
            .chain([Document::Roster, Document::Reference])
            .chain(decks)
            .chain([Document::Book, Document::Audit(Subject::Campaign)])
            .collect()
    }

    /// `drawings` are the terrain drawings that the templates have.
    pub fn job(&self, document: &Document, paper: Paper, drawings: &[String]) -> Result<Job> {
        let ledger = || self.ledger.as_ref().ok_or_else(|| Error::refused("That document needs a ledger."));
        let mut job =
            Job { name: String::new(), template: String::new(), files: Files::new(), warnings: Vec::new() };
        let (template, detail, body) = match document {
            Document::Battle(number) => {
                let (campaign, annals) = ledger()?;
                let region = campaign.state().battle(*number)?.region.as_deref().unwrap_or_default();
                (
                    "battle",
                    format!("{number:02} {region}"),
                    json!(SetupSheet::new(annals, *number, drawings)?),
                )
            }
            Document::Map => ("map", String::new(), json!(MapStatus::new(&ledger()?.1)?)),
            Document::Roster => ("roster", String::new(), json!(Roster::new(ledger()?.0.state()))),
            Document::Reference => ("reference", String::new(), json!(Reference::new(self.pack, self.house))),
            Document::Cards(deck, layout) => (
                "cards",
                deck.to_string(),
                merged(json!(Cards::deck(self.pack, self.house, *deck, drawings)?), json!(layout)),
            ),
            Document::ChanceDecks(number, side, layout) => {
                let battle = ledger()?.0.state().battle(*number)?;
                let sides = side.map_or(battle.sides().to_vec(), |side| vec![side]);
                let detail = format!("chance battle {number:02} {}", side.map_or("", Side::id));
                (
                    "cards",
                    detail,
                    merged(json!(Cards::chance_decks(self.pack, battle, &sides)?), json!(layout)),
                )
            }
            Document::Book => {
                let (campaign, annals) = ledger()?;
                ("book", String::new(), book(campaign, Book::new(annals, drawings), &mut job))
            }
            Document::Audit(subject) => {
                let detail = match subject {
                    Subject::Campaign => String::new(),
                    Subject::Roll(number) => format!("roll {number}"),
                    Subject::Battle(number) => format!("battle {number:02}"),
                    Subject::Player(id) => id.to_string(),
                };
                ("audit", detail, json!(AuditPaper::new(&audit(ledger()?.0, subject)?)))
            }
        };
        let mut report = merged(self.imprint(paper), body);
        literal::tidy(&mut report);
        job.files.insert(REPORT.to_owned(), report.to_string().into_bytes());
        let name = files::safe_name(&names::slug(&format!("{template} {detail}")));
        Ok(Job { name, template: template.to_owned(), ..job })
    }

    /// What every template is given.
    fn imprint(&self, paper: Paper) -> Value {
        let campaign = self.ledger.as_ref().map(|(campaign, _)| campaign);
        json!({
            "paper": paper,
            "game": self.pack.name,
            "sides": Sides::each(|side| &self.pack.sides[side].name),
            "campaign": campaign.map(|_| self.name()),
            "receipt": campaign.map(|campaign| campaign.receipt().to_string()),
        })
    }
}

fn merged(mut first: Value, second: Value) -> Value {
    if let (Value::Object(fields), Value::Object(more)) = (&mut first, second) {
        fields.extend(more);
    }
    first
}

/// Adds the photographs and the ledger to the job.
fn book(campaign: &Campaign, mut book: Book, job: &mut Job) -> Value {
    let folder = files::folder_of(campaign.path());
    let pictures = book.pictures();
    let distinct: BTreeMap<_, _> =
        pictures.iter().map(|p| ((&p.photo.path, &p.photo.sha256), p.photo)).collect();
    let distinct: Vec<_> = distinct.into_iter().collect();
    let mut developed = HashMap::new();
    for batch in distinct.chunks(PHOTOS_AT_ONCE) {
        let batch: Vec<_> =
            batch.par_iter().map(|&(key, photo)| (key, photos::develop(folder, photo))).collect();
        for (key @ (path, _), outcome) in batch {
            let outcome = outcome.map(|photo| {
                let file = format!("photos/{}.jpg", developed.len() + 1);
                job.files.insert(file.clone(), photo.jpeg);
                (file, photo.width, photo.height)
            });
            let outcome = outcome.map_err(|why| format!("The photograph {} {why}.", excerpt(path)));
            job.warnings
                .extend(outcome.as_ref().err().map(|why| format!("{why} The book has a gap in its place.")));
            developed.insert(key, outcome);
        }
    }
    for picture in pictures {
        match developed.get(&(&picture.photo.path, &picture.photo.sha256)).cloned() {
            Some(Ok((file, width, height))) => {
                (picture.file, picture.width, picture.height) = (Some(file), width, height)
            }
            gap => picture.caption = gap.and_then(Result::err).unwrap_or_default(),
        }
    }
    // Not `.jsonl`, or a Typst folder would seem to hold a second ledger.
    let file = "ledger.txt";
    job.files.insert(file.to_owned(), campaign.clean_copy());
    let name = format!("{}.jsonl", files::safe_name(&campaign.state().founding.name));
    merged(json!(book), json!({ "ledger": { "file": file, "file_name": name } }))
}
