//! What comes of a request.

use super::stale::StalePapers;
use crate::audit::{self, Comparison};
use crate::base::Error;
use crate::campaign::Campaign;
use crate::game::State;
use crate::pack::Pack;
use crate::pack::starter::Starter;
use crate::print::Printed;
use crate::report::audit::Audit;
use crate::report::forecast::Forecast;
use crate::report::log::{self, Log};
use crate::report::spreadsheet;
use crate::report::stats::Stats;
use crate::report::verify::Verification;

pub enum Outcome {
    /// With where the key of its sealed dice went.
    Created {
        campaign: Campaign,
        key_place: Option<String>,
        /// What its pack's files hold that the pack does not.
        remarks: Vec<String>,
    },
    Moved(MoveOutcome),
    /// The new ledger, for the front to keep.
    Recovered {
        ledger: Vec<u8>,
    },
    Status(Campaign),
    Receipt(Campaign),
    Log(Log),
    Audited(Audited),
    Verified {
        found: Verification,
        failure: Option<Error>,
    },
    /// `name` is the campaign's, or the pack's.
    Printed {
        name: String,
        documents: Vec<Printed>,
    },
    Forecast {
        start: State,
        forecast: Forecast,
    },
    PackChecked {
        pack: Pack,
        advice: Vec<String>,
    },
    PackMade(Starter),
}

impl Outcome {
    /// For an outcome that is a list of rows.
    pub fn csv(&self) -> Option<Vec<u8>> {
        match self {
            Outcome::Log(log) => Some(spreadsheet::of_log(log)),
            Outcome::Audited(Audited {
                stats: Some(stats), ..
            }) => Some(spreadsheet::of_stats(stats)),
            Outcome::Audited(audited) => Some(spreadsheet::of_rolls(&audited.audit)),
            _ => None,
        }
    }

    /// A request can have something to show and still fail: a check that finds a fault, or several
    /// moves that stop part of the way.
    pub fn failure(&self) -> Option<&Error> {
        match self {
            Outcome::Moved(MoveOutcome { failure, .. })
            | Outcome::Audited(Audited { failure, .. })
            | Outcome::Verified { failure, .. } => failure.as_ref(),
            _ => None,
        }
    }
}

pub struct MoveOutcome {
    pub campaign: Campaign,
    /// False when there was nothing to do.
    pub recorded: bool,
    /// A sentence for all that every new entry holds.
    pub happened: Vec<String>,
    /// The key of an action that has just been sealed.
    pub action_key: Option<String>,
    /// Where the new key of resealed dice went.
    pub key_place: Option<String>,
    /// The first few entries that an undo took back, each in a sentence.
    pub voided: Vec<(u32, String)>,
    pub map_changed: bool,
    /// Only after a correction, since ordinary play is expected to outdate the papers.
    pub stale: Option<StalePapers>,
    /// What stopped it after some entries were recorded.
    pub failure: Option<Error>,
}

impl MoveOutcome {
    /// What must reach the person besides what happened.
    pub fn key_notice(&self) -> Option<(&'static str, String)> {
        let action = self.action_key.clone().map(|key| {
            (
                "Keep this key from the other side until they have picked: ",
                key,
            )
        });
        let dice = || {
            self.key_place.as_ref().map(|place| {
                (
                    "The new key is in ",
                    format!("{place}. Keep it to yourself."),
                )
            })
        };
        action.or_else(dice)
    }
}

pub struct Audited {
    pub audit: Audit,
    pub stats: Option<Stats>,
    /// It is of the whole campaign.
    pub whole: bool,
    pub pack: std::sync::Arc<Pack>,
    pub failure: Option<Error>,
}

/// How a ledger differs from what a front last showed of it.
pub struct Changes {
    /// Entries that were shown and are no longer there, each in a sentence.
    pub vanished: Vec<(u32, String)>,
    /// What the entries that are new hold.
    pub added: Vec<String>,
}

pub fn changes(shown: &Campaign, now: &Campaign) -> Option<Changes> {
    let shared = match audit::compare(shown.entries(), now.entries()) {
        Comparison::Same => return None,
        Comparison::Forked(at) => at as usize - 1,
        Comparison::Ahead(_) | Comparison::Behind(_) => {
            shown.entries().len().min(now.entries().len())
        }
    };
    Some(Changes {
        vanished: shown.entries()[shared..]
            .iter()
            .map(|entry| (entry.seq, log::gist(shown, entry)))
            .collect(),
        added: now.entries()[shared..]
            .iter()
            .flat_map(|entry| log::sentences(now, entry))
            .collect(),
    })
}
