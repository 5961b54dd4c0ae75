//! All that can be asked of Muster: a [`Request`] goes in, and an [`Outcome`] comes out.
//!
//! A front reads what a person gave it, and shows what comes back. It resolves no name, makes no key
//! and picks no document. The outside comes in only through [`Storage`] and [`Host`].

mod auto;
mod card_fit;
mod checks;
mod create;
mod day;
mod documents;
mod example;
mod find;
mod forecast;
mod moves;
mod next;
mod outcome;
mod remedy;
mod request;
mod resolve;
mod sealed_action;
mod side_words;
mod stale;
#[cfg(test)]
pub mod tests;

use std::sync::Arc;

pub use documents::OwnTemplates;
pub use find::read_faces;
pub use next::{
    Choice, Need, NextStep, choose, next_steps, open_actions, pick_action, second_commanders,
};
pub use outcome::{Audited, MoveOutcome, Outcome, changes};
pub use request::*;
pub use sealed_action::secret_pick;

use crate::base::host::Host;
use crate::base::{Error, Input, Remedy, Result, Spelling, advice};
use crate::campaign::{Campaign, WriteOptions};
use crate::ledger::{Receipt, Storage};

pub struct App<'a> {
    pub host: &'a dyn Host,
    /// None where a request needs no ledger.
    pub storage: Option<Arc<dyn Storage>>,
    /// For the reports and documents that mention other requests.
    pub spelling: Spelling,
    /// Sets documents with a club's templates, in place of the built-in ones.
    pub own_templates: Option<&'a dyn OwnTemplates>,
    pub notify: &'a (dyn Fn(Notice) + Sync),
}

/// What is worth saying while a request is under way, however it ends.
pub enum Notice {
    /// The ledger's last line is unfinished, and was left out.
    TornLine { ledger: String, line: u32 },

    /// A pack's files hold something that the pack does not.
    Unused(String),
    /// Long work has this many more of its `total` parts done.
    Progress { done: u64, total: u64 },
}

impl App<'_> {
    pub fn handle(&self, request: Request, options: &RequestOptions) -> Result<Outcome> {
        if request.writes() && options.at.is_some() {
            return Err(
                Error::usage(advice![Input::At, " is only for commands that read."])
                    .hint(advice!["To go back to an entry: ", Remedy::UndoBackTo]),
            );
        }
        match request {
            Request::New(new) => self.create(&new, options),
            Request::Move(asked) => self.make_move(asked, options),
            Request::Recover { at } => {
                let ledger = self
                    .open(Some(at))?
                    .recover(&self.write_options(options)?)?;
                Ok(Outcome::Recovered { ledger })
            }
            Request::Status => self.open(options.at).map(Outcome::Status),
            Request::Receipt => self.open(options.at).map(Outcome::Receipt),
            Request::Log(filter) => checks::log(&self.open(options.at)?, filter),
            Request::Audit { subject, stats } => {
                self.audit(&self.open(options.at)?, &subject, stats)
            }
            Request::Verify { receipts, against } => self.verify(&receipts, against, options.at),
            Request::Print(print) => self.print(&print, options.at),
            Request::Simulate(simulation) => self.simulate(&simulation, options.at),
            Request::CheckPack(files) => self.check_pack(&files),
            Request::NewPack(new) => create::new_pack(new).map(Outcome::PackMade),
        }
    }

    /// The campaign as it stands, or as it stood after entry `at`.
    pub fn open(&self, at: Option<u32>) -> Result<Campaign> {
        let campaign = Campaign::open(self.storage()?, at)?.in_zone(self.host.zone());
        self.note_torn_line(&campaign);
        Ok(campaign)
    }

    fn storage(&self) -> Result<Arc<dyn Storage>> {
        self.storage
            .clone()
            .ok_or_else(|| Error::refused("That needs a ledger."))
    }

    fn note_torn_line(&self, campaign: &Campaign) {
        if let Some(torn) = campaign.torn() {
            (self.notify)(Notice::TornLine {
                ledger: campaign.storage().name(),
                line: torn.line,
            });
        }
    }

    fn write_options<'o>(&'o self, options: &'o RequestOptions) -> Result<WriteOptions<'o>> {
        Ok(WriteOptions {
            host: self.host,
            by: options.by.as_deref(),
            expect: options.expect.as_deref().map(Receipt::parse).transpose()?,
            phrase: options.phrase.as_deref(),
        })
    }
}
