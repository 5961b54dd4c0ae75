//! Looking back over the record: the log, the audit, and verifying it.

use std::sync::Arc;

use super::{App, AuditSubject, Audited, HeldReceipt, LogFilter, Outcome, Upload};
use crate::audit::check_receipt;
use crate::base::{Error, Remedy, Result, advice};
use crate::campaign::Campaign;
use crate::game::State;
use crate::ledger::{MemoryStorage, Receipt};
use crate::report::audit::{self, Subject};
use crate::report::verify::{self, Verification};
use crate::report::{log, stats};

pub fn log(campaign: &Campaign, filter: LogFilter) -> Result<Outcome> {
    let state = campaign.state();
    let filter = log::Filter {
        battle: filter
            .battle
            .map(|battle| state.find_battle(&battle))
            .transpose()?,
        player: filter
            .player
            .map(|player| state.find_player(&player))
            .transpose()?,
        year: filter.year,
    };
    Ok(Outcome::Log(log::log(campaign, &filter)))
}

impl AuditSubject {
    pub(super) fn resolve(&self, state: &State) -> Result<Subject> {
        Ok(match self {
            AuditSubject::Campaign => Subject::Campaign,
            AuditSubject::Roll(number) => Subject::Roll(*number),
            AuditSubject::Battle(battle) => Subject::Battle(state.find_battle(battle)?),
            AuditSubject::Player(player) => Subject::Player(state.find_player(player)?),
        })
    }
}

impl App<'_> {
    pub(super) fn audit(
        &self,
        campaign: &Campaign,
        subject: &AuditSubject,
        with_stats: bool,
    ) -> Result<Outcome> {
        let state = campaign.state();
        let audit = audit::audit(campaign, &subject.resolve(state)?, self.spelling)?;
        let failure =
            (!audit.consistent).then(|| {
                Error::damaged("The ledger does not follow from its dice and the rules.")
                    .hint(advice!["`", Remedy::Verify, "` says where."])
            });
        let stats = with_stats.then(|| stats::stats(state, &audit.rolls));
        let whole = *subject == AuditSubject::Campaign;
        Ok(Outcome::Audited(Audited {
            audit,
            stats,
            whole,
            pack: state.pack.clone(),
            failure,
        }))
    }

    pub(super) fn verify(
        &self,
        held: &[HeldReceipt],
        against: Option<Upload>,
        at: Option<u32>,
    ) -> Result<Outcome> {
        let receipts: Vec<Receipt> = held
            .iter()
            .map(|held| Receipt::parse(&held.receipt))
            .collect::<Result<_>>()?;
        let campaign = self.open(at)?;
        let checks = receipts
            .into_iter()
            .zip(held)
            .map(|(receipt, held)| check_receipt(&campaign, receipt, held.phrase.as_deref()));
        let open = |Upload { name, bytes }| {
            Campaign::open(Arc::new(MemoryStorage::new(&name, bytes)), None)
        };
        let other = against
            .map(open)
            .transpose()?
            .inspect(|other| self.note_torn_line(other));
        let found = verify::verify(&campaign, checks.collect(), other.as_ref(), self.spelling);
        Ok(Outcome::Verified {
            failure: (!found.ok).then(|| failure(&campaign, &found)),
            found,
        })
    }
}

fn failure(campaign: &Campaign, found: &Verification) -> Error {
    let fork = found.against.as_ref().and_then(|copy| copy.fork);
    match (found.failures.first(), fork) {
        (Some(first), _) => campaign.fault(
            first.entry,
            Error::damaged(format!("Entry {} fails the check.", first.entry)),
        ),
        (_, Some(at @ 2..)) => Error::damaged(format!("The copies fork at entry {at}."))
            .hint("Play on from one of them, and type again what the other has.")
            .hint(advice![
                "Or go back to where they agree: ",
                Remedy::Recover { at: at - 1 }
            ]),
        (_, Some(_)) => Error::damaged("The copies have nothing in common."),
        (None, None) => Error::damaged("The ledger fails the check against a receipt."),
    }
}
