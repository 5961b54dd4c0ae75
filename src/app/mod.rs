//! All that can be asked of Muster, as methods of [`App`].
//!
//! A front reads what a person gave it, says who they are and what they saw, and shows what comes back.
//! It resolves no name, makes no key, picks no document and judges nobody's right to a move. The outside
//! comes in only through [`Storage`] and [`Host`].

pub mod archive;
mod auto;
mod brought;
mod business;
mod card_fit;
mod card_lists;
mod checks;
mod consequences;
mod create;
mod day;
mod directions;
mod documents;
mod example;
mod example_of_own_rules;
mod find;
mod forecast;
mod in_hand;
mod look_up;
mod moves;
mod next;
mod opening;
mod outdated_papers;
mod permission;
#[cfg(not(target_family = "wasm"))]
pub mod prompts;
mod request;
mod resolve;
mod roster_changes;
mod rulings;
mod saved_copy;
mod sealed_action;
mod shelf;
mod staleness;
mod tallies;
#[cfg(test)]
pub mod tests;
mod turns;
pub mod wars;

use std::sync::Arc;

pub use brought::{Brought, Source};
pub use card_lists::{by_title, cards_to_draw};
pub use checks::Audited;
pub use consequences::Preview;
pub use create::{CheckedPack, new_pack};
pub use find::read_faces;
pub use forecast::Forecasted;
pub use in_hand::PaperInHand;
pub use look_up::{Found, Lead};
pub use next::*;
pub use opening::{Arrival, Opened, kinship, lacks_photos};
pub use outdated_papers::StalePapers;
pub use permission::{Leave, Role};
pub use request::*;
pub use saved_copy::{OpenedCopy, SavedCopy};
pub use sealed_action::kept_action_key;
pub use shelf::{Row, Shelf};
pub use turns::{Prompt, prompt};
#[cfg(not(target_family = "wasm"))]
pub use {
    checks::Verified, consequences::TouchedBattle, create::Created, documents::Printout,
    moves::MoveOutcome,
};

use crate::base::host::Host;
use crate::base::{Error, Hint, Result, Spelling};
use crate::campaign::{Campaign, WriteOptions};
use crate::ledger::{Receipt, Storage};
use crate::print::Press;

pub struct App<'a> {
    pub host: &'a dyn Host,
    /// None where a request needs no ledger.
    pub storage: Option<Arc<dyn Storage>>,
    /// For the reports and documents that mention other requests.
    pub spelling: Spelling,
    /// What this front calls an entry.
    pub noun: &'static str,
    /// Sets documents with a club's templates. They can loop for ever, so only a front that can stop them has this.
    pub own_templates: Option<&'a dyn Press>,
    pub notify: &'a (dyn Fn(Notice) + Sync),
}

/// What is worth saying while a request is under way, however it ends.
#[cfg_attr(
    target_family = "wasm",
    expect(dead_code, reason = "only the terminal shows them")
)]
pub enum Notice {
    /// The ledger's last line is unfinished, and was left out.
    TornLine { ledger: String, line: u32 },

    /// A pack's files hold something that the pack does not.
    Unused(String),
    /// Long work has this many more of its `total` parts done.
    Progress { done: u64, total: u64 },
}

impl App<'_> {
    /// The bytes of a new ledger, for the front to keep: the entries up to `at`, and one that says so.
    pub fn recover(&self, at: u32, options: &RequestOptions) -> Result<Vec<u8>> {
        options.role.must_be_keeper()?;
        let options = RequestOptions {
            at: None,
            ..options.clone()
        };
        self.open(Some(at))?.recover(&self.write_options(&options)?)
    }

    /// The campaign as it stands, or as it stood after entry `at`.
    pub fn open(&self, at: Option<u32>) -> Result<Campaign> {
        let campaign = self.for_reader(Campaign::open(self.storage()?, at)?);
        self.note_torn_line(&campaign);
        Ok(campaign)
    }

    fn for_reader(&self, campaign: Campaign) -> Campaign {
        campaign.in_zone(self.host.zone()).with_noun(self.noun)
    }

    fn storage(&self) -> Result<Arc<dyn Storage>> {
        self.storage
            .clone()
            .ok_or_else(|| Error::refused("That needs a campaign."))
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
        if options.at.is_some() {
            return Err(Error::usage(Hint::ThePastIsOnlyRead).hint(Hint::GoBackByUndoing));
        }
        Ok(WriteOptions {
            host: self.host,
            by: options.by.as_deref(),
            expect: options.expect.as_deref().map(Receipt::parse).transpose()?,
            phrase: options.phrase.as_deref(),
        })
    }
}
