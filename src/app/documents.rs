//! Which documents a request means, and the order in which they are set.

use rayon::prelude::*;

use super::{App, Documents, Notice, PrintRequest, day};
use crate::base::text::excerpt;
use crate::base::{Error, Result, limits};
use crate::campaign::{Campaign, ENTRY};
use crate::game::{Ruleset, State};
use crate::print::{
    Document, Format, Press, Printed, Source, as_one, built_in_press, first_page, post, services,
};
use crate::report::next;
use crate::template_input::news::{Dispatch, nights};
use crate::template_input::sheets_due;

pub struct Printout {
    /// The campaign's, or the pack's.
    #[cfg_attr(
        target_family = "wasm",
        expect(dead_code, reason = "a browser makes no folder")
    )]
    pub name: String,
    pub documents: Vec<Printed>,
}

impl App<'_> {
    pub fn print(&self, request: &PrintRequest, at: Option<u32>) -> Result<Printout> {
        let Some(choice) = &request.game else {
            // A paper is the same from any front.
            let campaign = self.open(at)?.with_noun(ENTRY);
            return self.print_from(&Source::campaign(&campaign), request);
        };
        let (game, reading, house) = choice.resolve()?;
        reading
            .remarks
            .into_iter()
            .for_each(|remark| (self.notify)(Notice::Unused(remark)));
        self.print_from(
            &Source::game(Ruleset {
                game,
                pack: &reading.pack,
                house: &house,
            }),
            request,
        )
    }

    /// For a device that can print only one file at a time, or show no PDF.
    pub fn print_as_one(&self, request: &PrintRequest, at: Option<u32>) -> Result<Vec<u8>> {
        let campaign = self.open(at)?.with_noun(ENTRY);
        let source = Source::campaign(&campaign);
        let documents = self.resolve_documents(&request.documents, &source, request.format)?;
        if documents.len() > 1 && request.documents != Documents::SheetsDue {
            return Err(Error::refused(
                "Only setup sheets can be put together in one file.",
            ));
        }
        as_one(
            &source,
            &documents,
            request.paper,
            request.format,
            self.spelling,
            self.host,
        )
    }

    fn print_from(&self, source: &Source, request: &PrintRequest) -> Result<Printout> {
        let documents = self.resolve_documents(&request.documents, source, request.format)?;
        let documents = match (request.format, &documents[..]) {
            (Format::Text, [dispatch @ Document::Dispatch { since, .. }]) => {
                let (name, text) = (
                    source.file_name(dispatch),
                    Dispatch::new(source.annals()?, *since).text,
                );
                let files = [(
                    format!("{name}.{}", request.format.extension()),
                    text.into_bytes(),
                )]
                .into();
                vec![Printed {
                    name,
                    files,
                    ..Printed::default()
                }]
            }
            (Format::Html | Format::Markdown, &[Document::Report(number)]) => {
                self.at_the_press(|press| post(press, source, number, request.format, self.host))?
            }
            (Format::Pdf | Format::Png, &[Document::ForService(deck, service)]) => {
                self.at_the_press(|press| services::cards(press, source, deck, service, self.host))?
            }
            (Format::Pdf, &[Document::Inside(binding)]) => self.at_the_press(|press| {
                services::book(press, source, binding, request.paper, self.host)
            })?,
            (Format::Text | Format::Html | Format::Markdown, _) => {
                return Err(Error::usage(format!("That cannot be printed as {}.", request.format))
                    .hint("Only the dispatch comes as text, and only a battle's report as html or markdown."));
            }
            _ => self.set_in_type(source, &documents, request)?,
        };
        Ok(Printout {
            name: source.name().to_owned(),
            documents,
        })
    }

    fn at_the_press(
        &self,
        work: impl FnOnce(&dyn Press) -> Result<Printed>,
    ) -> Result<Vec<Printed>> {
        let built_in = built_in_press(self.spelling)?;
        Ok(vec![work(self.own_templates.unwrap_or(&*built_in))?])
    }

    /// As a drawing.
    pub fn first_page(&self, request: &PrintRequest, at: Option<u32>) -> Result<Vec<u8>> {
        let campaign = self.open(at)?.with_noun(ENTRY);
        let source = Source::campaign(&campaign);
        let documents = self.resolve_documents(&request.documents, &source, request.format)?;
        first_page(
            &source,
            &documents[0],
            request.paper,
            self.spelling,
            self.host,
        )
    }

    fn set_in_type(
        &self,
        source: &Source,
        documents: &[Document],
        request: &PrintRequest,
    ) -> Result<Vec<Printed>> {
        let progress = |done| {
            (self.notify)(Notice::Progress {
                done,
                total: documents.len() as u64,
            })
        };
        progress(0);
        let built_in = built_in_press(self.spelling)?;
        let press = self.own_templates.unwrap_or(&*built_in);
        let set = |document| {
            let printed = press.print(source, document, request.paper, request.format, self.host);
            printed.inspect(|_| progress(1))
        };
        // One at a time, a template that runs away is stopped once, and has only one allowance of memory.
        if self.own_templates.is_some() || documents.len() == 1 || source.is_bulky() {
            documents.iter().map(set).collect()
        } else {
            // The long documents come last in a list, and must start first if the cores are to end together.
            let queue = documents.iter().enumerate().rev().par_bridge();
            let mut printed: Vec<_> = queue
                .map(|(place, document)| (place, set(document)))
                .collect();
            printed.sort_by_key(|(place, _)| *place);
            printed.into_iter().map(|(_, printed)| printed).collect()
        }
    }

    /// The names, without extensions, that these documents would be given.
    pub fn document_names(&self, documents: &Documents, at: Option<u32>) -> Result<Vec<String>> {
        let campaign = self.open(at)?;
        let source = Source::campaign(&campaign);
        Ok(self
            .resolve_documents(documents, &source, Format::Pdf)?
            .iter()
            .map(|document| source.file_name(document))
            .collect())
    }

    /// The entry after which a dispatch's news begins.
    fn before_the_news(&self, campaign: &Campaign, since: Option<&str>) -> Result<u32> {
        let Some(since) = since else {
            return Ok(nights::before_the_last(campaign));
        };
        if !since.trim().bytes().all(|letter| letter.is_ascii_digit()) {
            return Ok(nights::before_day(
                campaign,
                day::read(since, self.host.now().date_naive())?,
            ));
        }
        let last = campaign.last().seq;
        since
            .trim()
            .parse()
            .ok()
            .filter(|&entry| entry <= last)
            .ok_or_else(|| {
                Error::refused(format!(
                    "The record ends at {last}, so there is no news after \"{}\".",
                    excerpt(since)
                ))
                .hint("Give a smaller number, or a day.")
            })
    }

    fn resolve_documents(
        &self,
        documents: &Documents,
        source: &Source,
        format: Format,
    ) -> Result<Vec<Document>> {
        let state = || source.annals().map(|annals| annals.state());
        Ok(vec![match documents {
            Documents::All(layout) => return Ok(source.everything(*layout)),
            #[cfg(not(target_family = "wasm"))]
            Documents::Archive => return Ok(archive(source, state()?)),
            Documents::SheetsDue => return due_sheets(state()?),
            Documents::Sheet(battle) => Document::Battle(state()?.find_battle(battle)?),
            Documents::Dispatch { since } => Document::Dispatch {
                since: self.before_the_news(source.annals()?.campaign, since.as_deref())?,
                for_wall: matches!(format, Format::Pdf | Format::Typst),
            },
            Documents::Report(battle) => Document::Report(state()?.find_battle(battle)?),
            Documents::Map => Document::Map,
            Documents::Roster => Document::Roster,
            Documents::Reference => Document::Reference,
            Documents::Book => Document::Book,
            Documents::Booklet => Document::Booklet,
            Documents::ForBinder(binding) => Document::Inside(*binding),
            Documents::ForService(deck, service) => Document::ForService(*deck, *service),
            Documents::Poster(sheets) if limits::POSTER_SHEETS.contains(sheets) => {
                Document::Poster(*sheets)
            }
            Documents::Poster(_) => {
                let (least, most) = limits::POSTER_SHEETS.into_inner();
                return Err(Error::refused(format!(
                    "A poster is {least} to {most} sheets each way."
                )));
            }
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

#[cfg(not(target_family = "wasm"))]
fn archive(source: &Source, state: &State) -> Vec<Document> {
    let ready = state.battles_after(0).filter(|battle| battle.is_ready());
    let mut others = source.everything(Default::default());
    others.retain(|document| !matches!(document, Document::Battle(_)));
    ready
        .map(|battle| Document::Battle(battle.number))
        .chain(others)
        .collect()
}
