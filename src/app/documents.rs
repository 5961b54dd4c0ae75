//! Which documents a request means, and the order in which they are set.

use rayon::prelude::*;

use super::{App, Documents, Notice, Outcome, PrintRequest};
use crate::base::{Error, Result, rules_only};
use crate::game::{Ruleset, State};
use crate::print::{CardLayout, Document, Format, Job, JobBuilder, Printed, Typesetter};
use crate::report::next;
use crate::report::paper::sheets_due;

/// A club's templates. They can loop for ever, so only a front that can stop them offers them.
pub trait OwnTemplates: Sync {
    /// The names of their terrain drawings, the built-in ones included.
    fn drawings(&self) -> Vec<String>;
    fn print(&self, job: &Job, format: Format) -> Result<Printed>;
}

impl App<'_> {
    pub(super) fn print(&self, request: &PrintRequest, at: Option<u32>) -> Result<Outcome> {
        if rules_only::leaves_this_out() {
            return Err(Error::refused("Typst is not loaded."));
        }
        let Some(choice) = &request.game else {
            let campaign = self.open(at)?;
            return self.print_from(&JobBuilder::campaign(&campaign, self.spelling), request);
        };
        let (game, reading, house) = choice.resolve()?;
        reading
            .remarks
            .into_iter()
            .for_each(|remark| (self.notify)(Notice::Unused(remark)));
        self.print_from(
            &JobBuilder::game(
                Ruleset {
                    game,
                    pack: &reading.pack,
                    house: &house,
                },
                self.spelling,
            ),
            request,
        )
    }

    fn print_from(&self, jobs: &JobBuilder, request: &PrintRequest) -> Result<Outcome> {
        let documents = request.documents.resolve(jobs)?;
        let progress = |done| {
            (self.notify)(Notice::Progress {
                done,
                total: documents.len() as u64,
            })
        };
        progress(0);
        let built_in = Typesetter::new(None, self.spelling);
        let drawings = self
            .own_templates
            .map_or_else(|| built_in.drawings(), |own| own.drawings());
        let set = |document| {
            let job = jobs.job(document, request.paper, &drawings)?;
            let printed = match self.own_templates {
                Some(own) => own.print(&job, request.format),
                None => built_in.print(&job, request.format, self.host),
            };
            printed.inspect(|_| progress(1))
        };
        // One at a time, a template that runs away is stopped once, and has only one allowance of memory.
        let printed: Result<_> =
            if self.own_templates.is_some() || documents.len() == 1 || jobs.is_bulky() {
                documents.iter().map(set).collect()
            } else {
                // The long documents come last in a list, and must start first if the cores are to end together.
                let queue = documents.iter().enumerate().rev().par_bridge();
                let mut printed: Vec<_> = queue
                    .map(|(place, document)| (place, set(document)))
                    .collect();
                printed.sort_by_key(|(place, _)| *place);
                printed.into_iter().map(|(_, printed)| printed).collect()
            };
        Ok(Outcome::Printed {
            name: jobs.name().to_owned(),
            documents: printed?,
        })
    }

    /// The names, without extensions, that these documents would be given.
    pub fn document_names(&self, documents: &Documents, at: Option<u32>) -> Result<Vec<String>> {
        let campaign = self.open(at)?;
        let jobs = JobBuilder::campaign(&campaign, self.spelling);
        Ok(documents
            .resolve(&jobs)?
            .iter()
            .map(|document| jobs.file_name(document))
            .collect())
    }
}

impl Documents {
    fn resolve(&self, jobs: &JobBuilder) -> Result<Vec<Document>> {
        let state = || jobs.annals().map(|annals| annals.state());
        Ok(vec![match self {
            Documents::All(layout) => return Ok(jobs.everything(*layout)),
            Documents::Archive => return Ok(archive(jobs, state()?)),
            Documents::SheetsDue => return due_sheets(state()?),
            Documents::Sheet(battle) => Document::Battle(state()?.find_battle(battle)?),
            Documents::Map => Document::Map,
            Documents::Roster => Document::Roster,
            Documents::Reference => Document::Reference,
            Documents::Book => Document::Book,
            Documents::Booklet => Document::Booklet,
            Documents::Offset(layout) => Document::Offset(*layout),
            Documents::Cards(deck, layout) => Document::Cards(*deck, *layout),
            Documents::ChanceDecks {
                battle,
                side,
                layout,
            } => {
                let state = state()?;
                let side = side
                    .as_deref()
                    .map(|side| state.pack.find_side(side))
                    .transpose()?;
                Document::ChanceDecks(state.find_battle(battle)?, side, *layout)
            }
            Documents::Audit(subject) => Document::Audit(subject.resolve(state()?)?),
        }])
    }
}

fn due_sheets(state: &State) -> Result<Vec<Document>> {
    let due = sheets_due(state);
    if due.is_empty() {
        return Err(next::with_next_step(
            state,
            Error::refused("No battle is ready for the table yet."),
        ));
    }
    Ok(due.into_iter().map(Document::Battle).collect())
}

fn archive(jobs: &JobBuilder, state: &State) -> Vec<Document> {
    let ready = state.battles_after(0).filter(|battle| battle.is_ready());
    let mut others = jobs.everything(CardLayout::default());
    others.retain(|document| !matches!(document, Document::Battle(_)));
    ready
        .map(|battle| Document::Battle(battle.number))
        .chain(others)
        .collect()
}
