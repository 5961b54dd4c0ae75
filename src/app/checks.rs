//! Looking back over the record: the log, the audit, and verifying it.

use std::sync::Arc;

use super::{App, AuditSubject, Brought, HeldReceipt, LogFilter, OpenedCopy};
use crate::audit::{PhraseCheck, check_receipt, judge};
use crate::base::{Error, Hint, Result};
use crate::campaign::Campaign;
use crate::game::State;
use crate::ledger::Receipt;
use crate::pack::Pack;
use crate::report::audit::{self, Audit, Subject};
use crate::report::log::{self, Log};
use crate::report::receipts;
use crate::report::stats::{self, Stats};
use crate::report::verify::{self, Verification};

/// A check that finds a fault has both something to show and a failure.
pub struct Audited {
    pub audit: Audit,
    pub pack: Arc<Pack>,
    #[cfg_attr(
        target_family = "wasm",
        expect(dead_code, reason = "a page has no exit status")
    )]
    pub failure: Option<Error>,
}

pub struct Verified {
    pub found: Verification,
    #[cfg_attr(
        target_family = "wasm",
        expect(dead_code, reason = "a page has no exit status")
    )]
    pub failure: Option<Error>,
}

impl AuditSubject {
    pub(super) fn resolve(&self, state: &State) -> Result<Subject> {
        Ok(match self {
            AuditSubject::Campaign => Subject::Campaign,
            AuditSubject::Roll(number) => Subject::Roll(*number),
            AuditSubject::Battle(battle) => Subject::Battle(state.find_battle(battle)?),
            AuditSubject::Player(player) => Subject::Player(state.find_player(player)?),
            AuditSubject::Tally(name, owner) => {
                let owner = owner
                    .as_ref()
                    .map(|owner| super::tallies::owner(state, owner));
                Subject::Tally(super::tallies::existing(state, name)?, owner.transpose()?)
            }
        })
    }
}

impl App<'_> {
    pub fn log(&self, filter: LogFilter, at: Option<u32>) -> Result<Log> {
        let campaign = self.open(at)?;
        let state = campaign.state();
        let filter = log::Filter {
            is_retold: filter.is_retold,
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
        Ok(log::log(&campaign, &filter))
    }

    pub fn audit(&self, subject: &AuditSubject, at: Option<u32>) -> Result<Audited> {
        self.audit_of(&self.open(at)?, subject)
    }

    /// An audit, with how its dice and cards have fallen.
    pub fn statistics(&self, subject: &AuditSubject, at: Option<u32>) -> Result<(Audited, Stats)> {
        let campaign = self.open(at)?;
        let audited = self.audit_of(&campaign, subject)?;
        let stats = stats::stats(campaign.state(), &audited.audit.rolls);
        Ok((audited, stats))
    }

    fn audit_of(&self, campaign: &Campaign, subject: &AuditSubject) -> Result<Audited> {
        let state = campaign.state();
        let audit = audit::audit(campaign, &subject.resolve(state)?, self.spelling)?;
        let failure = (!audit.consistent).then(|| {
            Error::damaged("The ledger does not follow from its dice and the rules.")
                .hint(Hint::VerifySaysWhere)
        });
        Ok(Audited {
            audit,
            pack: state.pack.clone(),
            failure,
        })
    }

    /// `against` is the files of another copy, if there is one.
    pub fn verify(
        &self,
        held: &[HeldReceipt],
        against: Vec<Brought>,
        at: Option<u32>,
    ) -> Result<Verified> {
        let receipts: Vec<Receipt> = held
            .iter()
            .map(|held| Receipt::parse(&held.receipt))
            .collect::<Result<_>>()?;
        let campaign = self.open(at)?;
        let checks = receipts
            .into_iter()
            .zip(held)
            .map(|(receipt, held)| check_receipt(&campaign, receipt, held.phrase.as_deref()));
        let other = (!against.is_empty())
            .then(|| OpenedCopy::of(against)?.campaign())
            .transpose()?;
        let other = other
            .map(|copy| self.for_reader(copy))
            .inspect(|other| self.note_torn_line(other));
        let found = verify::verify(&campaign, checks.collect(), other.as_ref(), self.spelling);
        Ok(Verified {
            failure: (!found.ok).then(|| failure(&campaign, &found)),
            found,
        })
    }
}

/// What a device finds, with nobody asking it to.
pub struct OwnCheck {
    /// What is wrong, if anything.
    pub alarm: Option<String>,
    /// The sealed rolls that its own phrases gave.
    pub rolls: Vec<u32>,
    /// What became of each phrase.
    pub findings: Vec<String>,
}

impl App<'_> {
    /// Checks a campaign that has been opened, and the phrases that one device has given in it.
    pub fn own_check(&self, campaign: &Campaign, held: &[HeldReceipt]) -> Result<OwnCheck> {
        let failure = judge(campaign)
            .failures
            .first()
            .map(|failure| Hint::CheckFailed {
                entry: failure.entry,
            });
        let mut own = OwnCheck {
            alarm: failure.as_ref().map(self.spelling),
            rolls: Vec::new(),
            findings: Vec::new(),
        };
        for HeldReceipt { receipt, phrase } in held {
            let check = check_receipt(campaign, Receipt::parse(receipt)?, phrase.as_deref());
            let next = campaign.entry(check.receipt.entry.saturating_add(1));
            // Many forms have room for a phrase that their move turns out not to need.
            if check.matches && next.is_some_and(|next| next.rolls().all(|roll| roll.is_typed())) {
                continue;
            }
            let finding = receipts::finding(campaign, &check, self.spelling);
            if let Some(PhraseCheck::Carried { entry }) = check.phrase {
                own.rolls.extend(
                    campaign
                        .entry(entry)
                        .into_iter()
                        .flat_map(receipts::sealed_rolls)
                        .map(|roll| roll.number),
                );
            }
            let said = format!(
                "\"{}\": {}",
                phrase.as_deref().unwrap_or_default(),
                finding.says
            );
            if !finding.passes {
                own.alarm.get_or_insert_with(|| {
                    format!("The sealed dice fail this device's check of its phrase {said}")
                });
            }
            own.findings.push(said);
        }
        Ok(own)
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
            .hint(Hint::GoBackToAgreement { entry: at - 1 }),
        (_, Some(_)) => Error::damaged("The copies have nothing in common."),
        (None, None) if found.receipts.iter().all(|receipt| receipt.passes) => {
            Error::damaged("The other copy fails the check.")
        }
        (None, None) => Error::damaged("The ledger fails the check against a receipt."),
    }
}
