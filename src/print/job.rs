//! Gathers what one document is printed from: its report, and any files that go with it.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::{attachments, sanitise};
use crate::base::{
    Error, Input, Remedy, Result, Side, Sides, Spelling, advice, keywords, limits, names,
};
use crate::campaign::Campaign;
use crate::game::Ruleset;
use crate::report::audit::{Subject, audit};
use crate::report::paper::{
    Annals, AuditPaper, Book, Cards, MapStatus, PrintedDeck, Reference, Roster, SetupSheet,
    sheets_due,
};

keywords! {
    Paper { A4, Letter }
}

keywords! {
    Backs { None, Duplex, DuplexShort, Fold }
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

    /// The edge has a field of its own, so that a template which knows only `duplex` still prints backs.
    fn report(self) -> Value {
        json!({
            "backs": if self.backs.are_overleaf() { Backs::Duplex } else { self.backs },
            "short_edge": self.backs == Backs::DuplexShort,
            "back_offset": self.back_offset,
        })
    }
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
pub enum Document {
    Battle(u32),
    Map,
    Roster,
    Reference,
    Cards(PrintedDeck, CardLayout),
    /// The chance decks of a battle, for one side or both.
    ChanceDecks(u32, Option<Side>, CardLayout),
    Book,
    /// The book, two pages to a side for folding.
    Booklet,
    /// For measuring how far a printer moves the backs of cards.
    Offset(CardLayout),
    Audit(Subject),
}

impl Document {
    fn template(&self) -> &'static str {
        match self {
            Document::Battle(_) => "battle",
            Document::Map => "map",
            Document::Roster => "roster",
            Document::Reference => "reference",
            Document::Cards(..) | Document::ChanceDecks(..) => "cards",
            Document::Book | Document::Booklet => "book",
            Document::Offset(_) => "offset",
            Document::Audit(_) => "audit",
        }
    }
}

/// Contents by name, with `/` between the parts of a path.
pub type Files = BTreeMap<String, Vec<u8>>;

#[derive(Serialize, Deserialize)]
pub struct Job {
    /// The name of the output, without its extension.
    pub name: String,
    pub template: String,
    /// Only the book is for reading, so only it is tagged for screen readers. The rest are forms.
    pub tagged: bool,
    /// The paper on which its pages are arranged for folding.
    pub booklet: Option<Paper>,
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

/// Makes jobs from a campaign, or from only a game and its pack.
pub struct JobBuilder<'a> {
    ruleset: Ruleset<'a>,
    annals: Option<Annals<'a>>,
    spelling: Spelling,
}

impl<'a> JobBuilder<'a> {
    pub fn campaign(campaign: &'a Campaign, spelling: Spelling) -> Self {
        JobBuilder {
            ruleset: campaign.state().ruleset(),
            annals: Some(Annals::new(campaign)),
            spelling,
        }
    }

    pub fn game(ruleset: Ruleset<'a>, spelling: Spelling) -> Self {
        JobBuilder {
            ruleset,
            annals: None,
            spelling,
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
            .ok_or_else(|| Error::refused("That document needs a ledger."))
    }

    /// Whether its documents would take too much memory if they were set side by side.
    pub fn is_bulky(&self) -> bool {
        let entries = self
            .annals
            .as_ref()
            .map_or(0, |annals| annals.campaign.entries().len());
        let pack = self.ruleset.pack;
        entries > limits::PRINTED_ENTRIES / 5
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

    /// `drawings` are the terrain drawings that the templates have.
    pub fn job(&self, document: &Document, paper: Paper, drawings: &[String]) -> Result<Job> {
        let (name, template) = (self.file_name(document), document.template().to_owned());
        let mut job = Job {
            name,
            template,
            tagged: matches!(document, Document::Book),
            booklet: matches!(document, Document::Booklet).then_some(paper),
            files: Files::new(),
            warnings: Vec::new(),
        };
        if matches!(
            document,
            Document::Book | Document::Booklet | Document::Audit(Subject::Campaign)
        ) {
            check_length(self.annals()?.campaign)?;
        }
        let body = match document {
            Document::Battle(number) => {
                json!(SetupSheet::new(
                    self.annals()?,
                    *number,
                    drawings,
                    self.spelling
                )?)
            }
            Document::Map => json!(MapStatus::new(self.annals()?)?),
            Document::Roster => json!(Roster::new(self.annals()?)),
            Document::Reference => json!(Reference::new(self.ruleset)),
            Document::Cards(deck, layout) => merged(
                json!(Cards::deck(self.ruleset, *deck, drawings)?),
                layout.report(),
            ),
            Document::ChanceDecks(number, side, layout) => {
                let battle = self.annals()?.campaign.state().battle(*number)?;
                let sides = side.map_or(battle.sides().to_vec(), |side| vec![side]);
                merged(
                    json!(Cards::chance_decks(self.ruleset.pack, battle, &sides)?),
                    layout.report(),
                )
            }
            Document::Offset(layout) => layout.report(),
            Document::Book | Document::Booklet => {
                let annals = self.annals()?;
                let campaign = annals.campaign;
                let mut book = Book::new(annals, drawings);
                attachments::photographs(campaign, &mut book, &mut job);
                let book = merged(json!(book), json!({"booklet": job.booklet.is_some()}));
                merged(book, attachments::ledger(campaign, &mut job))
            }
            Document::Audit(subject) => {
                json!(AuditPaper::new(&audit(
                    self.annals()?.campaign,
                    subject,
                    self.spelling
                )?))
            }
        };
        check_size(document, &body)?;
        attachments::look(self.ruleset.pack, document, &mut job);
        let mut report = merged(self.imprint(paper), body);
        sanitise::tidy(&mut report);
        job.files
            .insert(REPORT.to_owned(), report.to_string().into_bytes());
        Ok(job)
    }

    /// The name of a document's output, without its extension.
    pub fn file_name(&self, document: &Document) -> String {
        let region = |number| {
            self.annals
                .as_ref()?
                .state()
                .battle(number)
                .ok()?
                .region
                .as_deref()
        };
        let detail = match document {
            Document::Battle(number) => {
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
            Document::Audit(Subject::Player(id)) => id.to_string(),
            _ => String::new(),
        };
        names::file_name(&names::slug(&format!("{} {detail}", document.template())))
    }

    /// What every template is given.
    fn imprint(&self, paper: Paper) -> Value {
        let campaign = self.annals.as_ref().map(|annals| annals.campaign);
        json!({
            "paper": paper,
            "game": self.ruleset.pack.name,
            "sides": Sides::each(|side| &self.ruleset.pack.sides[side].name),
            "campaign": campaign.map(|_| self.name()),
            "receipt": campaign.map(|campaign| campaign.receipt().to_string()),
        })
    }
}

fn check_length(campaign: &Campaign) -> Result<()> {
    let (entries, rolls) = (limits::PRINTED_ENTRIES, limits::PRINTED_ROLLS);
    if campaign.entries().len() > entries || campaign.history().queue.rolls() as usize > rolls {
        return Err(Error::refused(format!(
            "A book or a whole audit can hold {entries} entries and {rolls} rolls, and this ledger has more."
        ))
        .hint(advice![
            "Print its first part with ",
            Input::At,
            " N, or one battle with `",
            Remedy::PrintBattleAudit,
            "`."
        ]));
    }
    Ok(())
}

fn check_size(document: &Document, report: &Value) -> Result<()> {
    let most = limits::PRINTED_BYTES
        * if matches!(document, Document::Audit(_)) {
            2
        } else {
            1
        };
    let fields = report.as_object().into_iter().flatten();
    let said = fields.filter(|(name, _)| *name != "atlas");
    if said
        .map(|(_, value)| value.to_string().len())
        .sum::<usize>()
        > most
    {
        return Err(Error::refused(format!(
            "That would be more than the {} KiB of text that one document can hold.",
            most >> 10
        ))
        .hint(advice![
            "Print the campaign's first part with ",
            Input::At,
            " N, or shorten the pack's texts."
        ]));
    }
    Ok(())
}

fn merged(mut first: Value, second: Value) -> Value {
    if let (Value::Object(fields), Value::Object(more)) = (&mut first, second) {
        fields.extend(more);
    }
    first
}
