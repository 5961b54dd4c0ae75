//! Gathers what one document is printed from: its report, and any files that go with it.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::{attachments, photos, sanitise, viewer, volumes};
use crate::base::{Error, Hint, Result, Sides, Spelling, limits};
use crate::print::document::Files;
use crate::print::report::Report;
use crate::print::services::Imposition;
use crate::print::{Backs, CardLayout, Document, Format, Paper, Printed, Source};
use crate::template_input::Book;

#[derive(Clone, Serialize, Deserialize)]
pub struct Job {
    /// The name of the output, without its extension.
    pub name: String,
    pub template: String,
    /// Only the book is for reading, so only it is tagged for screen readers. The rest are forms.
    pub tagged: bool,
    /// The paper on which its pages are arranged for folding.
    pub booklet: Option<Paper>,
    pub sides: Option<viewer::Sides>,
    /// Its pictures are sharper, and have no clear parts.
    pub is_for_a_service: bool,
    #[serde(skip)]
    pub files: Files,
    pub warnings: Vec<String>,
}

#[cfg(not(target_family = "wasm"))]
impl Job {
    pub fn report_bytes(&self) -> usize {
        self.files.get(REPORT).map_or(0, Vec::len)
    }
}

pub const REPORT: &str = "report.json";

impl CardLayout {
    /// The edge has a field of its own, so that a template which knows only `duplex` still prints backs.
    fn report(self) -> Value {
        json!({
            "backs": if self.backs.are_overleaf() { Backs::Duplex } else { self.backs },
            "short_edge": self.backs == Backs::DuplexShort,
            "back_offset": self.back_offset,
        })
    }
}

impl Source<'_> {
    /// The first of its jobs.
    pub fn job(
        &self,
        document: &Document,
        paper: Paper,
        drawings: &[String],
        spelling: Spelling,
    ) -> Result<Job> {
        Ok(self
            .jobs(document, paper, drawings, spelling)?
            .swap_remove(0))
    }

    /// One for each volume. `drawings` are the terrain drawings that the templates have.
    pub fn jobs(
        &self,
        document: &Document,
        paper: Paper,
        drawings: &[String],
        spelling: Spelling,
    ) -> Result<Vec<Job>> {
        let (name, template) = (self.file_name(document), document.template().to_owned());
        let mut job = Job {
            name,
            template,
            tagged: matches!(document, Document::Book),
            booklet: matches!(document, Document::Booklet).then_some(paper),
            sides: viewer::Sides::of(document),
            is_for_a_service: matches!(document, Document::ForService(..)),
            files: Files::new(),
            warnings: Vec::new(),
        };
        let mut said = self.report(document, drawings, spelling)?;
        let more = match (document, &mut said) {
            (_, Report::Book(book)) => self.for_the_book(document, book, &mut job)?,
            (&Document::ForService(_, service), Report::Cards(deck)) => {
                json!(Imposition::new(deck, service))
            }
            (Document::Poster(sheets), _) => json!({"sheets": sheets}),
            (Document::Audit(_), _) => json!({"volume": null}),
            (
                Document::Cards(_, layout)
                | Document::ChanceDecks(.., layout)
                | Document::Offset(layout),
                _,
            ) => layout.report(),
            (Document::Figures(_), _) => json!({"figures": true}),
            (_, Report::Battle(report)) => {
                attachments::photographs(
                    self.annals()?.campaign,
                    report.pictures(),
                    photos::FOR_HOME,
                    &mut job.files,
                    &mut job.warnings,
                );
                json!({"figures": false})
            }
            (Document::Dispatch { for_wall, .. }, _) => json!({"for_wall": for_wall}),
            (Document::Card(_), _) => json!({"alone": true}),
            _ => json!({}),
        };
        let body = merged(json!(said), more);
        drop(said);
        attachments::look(self.ruleset.pack, document, &mut job);
        let is_large = check_size(document, &body);
        let bodies = match body.get("volume").is_some() && (is_large.is_err() || self.is_long()) {
            true => volumes::of(body),
            false => vec![is_large.map(|()| body)?],
        };
        let is_wanted =
            |index| !matches!(*document, Document::Cover { volume, .. } if volume != index);
        let bodies = bodies
            .into_iter()
            .enumerate()
            .filter(|(index, _)| is_wanted(*index));
        let files = std::mem::take(&mut job.files);
        let volume = |(index, body): (usize, Value)| {
            let (mut report, mut own) = (merged(self.imprint(paper), body), job.clone());
            if index > 0 {
                (own.name, own.warnings) =
                    (format!("{}-volume-{:02}", job.name, index + 1), Vec::new());
            }
            sanitise::tidy(&mut report);
            let report = report.to_string();
            own.files = attachments::of_volume(&files, index, &report);
            own.files.insert(REPORT.to_owned(), report.into_bytes());
            own
        };
        Ok(bodies.map(volume).collect())
    }

    fn is_long(&self) -> bool {
        self.annals.as_ref().is_some_and(|annals| {
            annals.campaign.entries().len() > limits::ENTRIES_IN_ONE_VOLUME
                || annals.campaign.history().queue.rolls() as usize > limits::ROLLS_IN_ONE_VOLUME
        })
    }

    fn for_the_book(&self, document: &Document, book: &mut Book, job: &mut Job) -> Result<Value> {
        let campaign = self.annals()?.campaign;
        let (sharpness, binder) = match *document {
            Document::Inside(binding) => (photos::FOR_A_BINDER, Some(binding.report(None))),
            Document::Cover { binding, pages, .. } => {
                (photos::FOR_A_BINDER, Some(binding.report(Some(pages))))
            }
            _ => (photos::FOR_HOME, None),
        };
        let mut pictures = book.pictures();
        if matches!(document, Document::Cover { .. }) {
            // The cover's own comes last.
            pictures = pictures.pop().into_iter().collect();
        }
        attachments::photographs(
            campaign,
            pictures,
            sharpness,
            &mut job.files,
            &mut job.warnings,
        );
        let own = match binder {
            Some(binder) => merged(binder, json!({"rolls": []})),
            None => attachments::ledger(campaign, job),
        };
        Ok(merged(
            json!({"booklet": job.booklet.is_some(), "volume": null}),
            own,
        ))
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

/// Sets one volume after another, and forgets each before the next.
pub fn in_turn(
    jobs: Vec<Job>,
    format: Format,
    set: impl Fn(&Job) -> Result<Printed>,
) -> Result<Printed> {
    let mut whole = Printed {
        name: jobs[0].name.clone(),
        ..Printed::default()
    };
    let is_long = jobs.len() > 1;
    for job in jobs {
        let Printed {
            name,
            files,
            warnings,
            pages,
            ..
        } = set(&job)?;
        let folder = if format == Format::Typst && name != whole.name {
            format!("{name}/")
        } else {
            String::new()
        };
        whole.files.extend(
            files
                .into_iter()
                .map(|(file, bytes)| (format!("{folder}{file}"), bytes)),
        );
        whole.warnings.extend(warnings);
        whole.pages.extend(pages);
        if is_long {
            comemo::evict(0);
        }
    }
    Ok(whole)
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
        .hint(Hint::PrintLessText));
    }
    Ok(())
}

fn merged(mut first: Value, second: Value) -> Value {
    if let (Value::Object(fields), Value::Object(more)) = (&mut first, second) {
        fields.extend(more);
    }
    first
}
