//! The findings of `verify`, each kept apart from the others: consistent is not the same as unchanged.

use std::collections::HashSet;

use indexmap::IndexSet;
use serde::Serialize;

use super::audit::{Flag, flags, needs_a_receipt};
use super::log;
use crate::audit::{self, Comparison, Fault, Finding, ReceiptCheck};
use crate::base::text::{count, excerpt, list};
use crate::base::{Id, Spelling};
use crate::campaign::{Campaign, Entry};
use crate::dice::{Roll, RollSource};
use crate::game::Event;

#[derive(Debug, Serialize)]
pub struct Verification {
    /// Everything that was asked for has passed.
    pub ok: bool,
    pub consistent: bool,
    pub entries: u32,
    pub rolls: u32,
    pub receipt: String,
    pub failures: Vec<Failure>,
    /// Entries from an older revision of the rules that today's would decide otherwise. They pass.
    pub differences: Vec<Failure>,
    pub rulings: Vec<RulingNote>,
    /// In a seeded or sealed campaign, the rolls that were typed in or reused.
    pub not_derived: Vec<u32>,
    /// Sealed rolls that came after a phrase which was checked, under phrases which were not.
    pub unchecked: Vec<u32>,
    pub flags: Vec<Flag>,
    pub receipts: Vec<ReceiptFinding>,
    pub against: Option<CopyFinding>,
    /// What no check of the file alone can show; none when a receipt was given.
    pub caution: Option<String>,
}

#[derive(Debug, Serialize)]
pub struct Failure {
    pub entry: u32,
    pub line: u32,
    pub says: String,
}

#[derive(Debug, Serialize)]
pub struct RulingNote {
    pub entry: u32,
    pub reason: Id,
    pub void: bool,
}

#[derive(Debug, Serialize)]
pub struct ReceiptFinding {
    pub receipt: String,
    pub matches: bool,
    pub void: bool,
    pub uncovered: u32,
    pub phrase_matches: Option<bool>,
    #[serde(skip)]
    pub passes: bool,
    pub says: String,
}

#[derive(Debug, Serialize)]
pub struct CopyFinding {
    /// `same`, `ahead`, `behind` or `forked`, said of this copy.
    pub standing: &'static str,
    /// The first entry at which they differ, and what each copy says there.
    pub fork: Option<u32>,
    pub ours: Vec<String>,
    pub theirs: Vec<String>,
    pub says: String,
}

pub fn verify(
    campaign: &Campaign,
    receipts: Vec<ReceiptCheck>,
    other: Option<&Campaign>,
    spell: Spelling,
) -> Verification {
    let judgement = audit::judge(campaign);
    let derived = campaign.state().founding.dice.source() != RollSource::Program;
    let (mut rulings, mut not_derived) = (Vec::new(), Vec::new());
    for entry in campaign.entries() {
        for event in &entry.events {
            match event {
                Event::Ruled { reason, .. } => {
                    rulings.push(RulingNote {
                        entry: entry.seq,
                        reason: reason.clone(),
                        void: campaign.is_void(entry.seq),
                    });
                }
                Event::Rolled(roll)
                    if derived && matches!(roll.source, RollSource::Table | RollSource::Reused) =>
                {
                    not_derived.push(roll.number);
                }
                _ => {}
            }
        }
    }
    let failures = |findings: &[Finding]| {
        findings.iter().filter_map(|finding| failure(campaign, finding, spell)).collect()
    };
    let against = other.map(|other| copies(campaign, other));
    let with_phrase = receipts.iter().filter(|check| check.phrase_matches == Some(true));
    let checked: HashSet<u32> = with_phrase.map(|check| check.receipt.entry + 1).collect();
    let consistent = judgement.failures.is_empty();
    Verification {
        ok: consistent
            && receipts.iter().all(ReceiptCheck::passes)
            && against.as_ref().is_none_or(|copy| copy.fork.is_none()),
        consistent,
        entries: campaign.last().seq,
        rolls: campaign.history().queue.rolls(),
        receipt: campaign.receipt().to_string(),
        failures: failures(&judgement.failures),
        differences: failures(&judgement.differences),
        rulings,
        not_derived,
        unchecked: unchecked(campaign, &checked),
        flags: flags(campaign, &checked),
        caution: receipts.is_empty().then(|| needs_a_receipt().spelled(spell)),
        receipts: receipts.into_iter().map(|check| receipt(campaign, check)).collect(),
        against,
    }
}

fn sealed_rolls(entry: &Entry) -> impl Iterator<Item = &Roll> {
    entry.events.iter().filter_map(Event::roll).filter(|roll| roll.source == RollSource::Sealed)
}

/// A keeper could spend the opponent's phrase on a trifle, and make the roll that matters with another.
fn unchecked(campaign: &Campaign, checked: &HashSet<u32>) -> Vec<u32> {
    let later =
        campaign.entries().iter().skip(checked.iter().min().map_or(usize::MAX, |&first| first as usize));
    later
        .filter(|entry| !checked.contains(&entry.seq))
        .flat_map(sealed_rolls)
        .map(|roll| roll.number)
        .collect()
}

fn failure(campaign: &Campaign, finding: &Finding, spell: Spelling) -> Option<Failure> {
    let entry = campaign.entry(finding.entry)?;
    let says = match &finding.fault {
        Fault::WrongFace { roll, recorded, derived } => {
            format!("Roll {roll} is recorded as {recorded}, but its derivation gives {derived}.")
        }
        Fault::WrongSource { roll } => {
            format!("Roll {roll} claims a source of dice that it cannot have had.")
        }
        Fault::WrongSecret => {
            "The secret is not the one that the keeper was bound to, or was spent on no roll.".to_owned()
        }
        Fault::Refused(refusal) => {
            format!("The rules do not allow it. {}", refusal.advice()[0].spelled(spell))
        }
        Fault::Differs { place, expected } => {
            let recorded = place.and_then(|place| entry.events.get(place));
            let told = |event: &Event| {
                log::narrator(campaign, entry).sentence(event, &[]).filter(|_| event.roll().is_none())
            };
            let alike = recorded.and_then(told) == expected.as_deref().and_then(told);
            let [recorded, expected] = [recorded, expected.as_deref()].map(|event| match event {
                Some(event) => told(event).filter(|_| !alike).unwrap_or_else(|| spelled(event)),
                None => "Nothing more.".to_owned(),
            });
            format!(
                "It does not follow from its dice and the rules. The ledger says: {recorded} The rules give: {expected}"
            )
        }
    };
    Some(Failure { entry: entry.seq, line: entry.line, says })
}

/// An event as the ledger spells it, for a difference that its sentence does not show.
fn spelled(event: &Event) -> String {
    let json = serde_json::to_string(event).unwrap_or_default();
    if json.len() > 1000 { excerpt(&json) } else { json }
}

fn receipt(campaign: &Campaign, check: ReceiptCheck) -> ReceiptFinding {
    let (receipt, entry) = (check.receipt.to_string(), check.receipt.entry);
    let mut says = match (check.reached, check.matches) {
        (false, _) => format!(
            "Does NOT match the receipt {receipt}: the ledger stops at entry {}. It has been cut short, or is an older copy.",
            campaign.last().seq
        ),
        (_, false) => format!(
            "Does NOT match the receipt {receipt}. If that was copied rightly, entry {entry} or one before it has been \
             rewritten, or this is another ledger."
        ),
        (_, true) => format!(
            "Matches the receipt {receipt}: nothing up to entry {entry} has changed. It leaves {} after it uncovered.",
            count(check.uncovered, "entry")
        ),
    };
    if let Some(undo) = check.voided_by {
        says += &format!(" Entry {entry} has since been voided, by entry {undo}.");
    }
    match check.phrase_matches.filter(|_| check.matches) {
        Some(true) => {
            let rolls: Vec<&Roll> = campaign.entry(entry + 1).into_iter().flat_map(sealed_rolls).collect();
            let purposes: IndexSet<&str> = rolls.iter().map(|roll| roll.step.purpose()).collect();
            says += &format!(
                " The entry directly after it carries the phrase, which gave {} ({}), for {}.",
                count(rolls.len(), "roll"),
                super::wording::numbers(rolls.iter().map(|roll| roll.number)),
                list(purposes, "and")
            );
        }
        Some(false) => says += " But the entry directly after it does NOT carry the phrase.",
        None => {}
    }
    let ReceiptCheck { matches, uncovered, phrase_matches, .. } = check;
    ReceiptFinding {
        receipt,
        matches,
        void: check.voided_by.is_some(),
        uncovered,
        phrase_matches,
        passes: check.passes(),
        says,
    }
}

fn copies(ours: &Campaign, theirs: &Campaign) -> CopyFinding {
    let other = theirs.storage().name();
    let comparison = audit::compare(ours.entries(), theirs.entries());
    let (standing, says) = match comparison {
        Comparison::Same => ("same", format!("This copy and {other} are the same.")),
        Comparison::Ahead(by) => (
            "ahead",
            format!("This copy is ahead of {other} by {}. Play on from this one.", count(by, "entry")),
        ),
        Comparison::Behind(by) => (
            "behind",
            format!("{other} is ahead of this copy by {}. Play on from that one.", count(by, "entry")),
        ),
        Comparison::Forked(1) => (
            "forked",
            format!(
                "This copy and {other} fork at entry 1: they are different campaigns, or one was rewritten whole."
            ),
        ),
        Comparison::Forked(at) => (
            "forked",
            format!(
                "This copy and {other} agree up to entry {}, and fork at entry {at}. Muster never merges: agree on one to keep.",
                at - 1
            ),
        ),
    };
    let fork = if let Comparison::Forked(at) = comparison { Some(at) } else { None };
    let there = |copy: &Campaign| {
        let Some(entry) = fork.and_then(|at| copy.entry(at)) else { return Vec::new() };
        let by = entry.by.as_ref().map(|by| format!(" by {by}")).unwrap_or_default();
        let written = format!("Written on {}{by}.", super::wording::moment(entry.time));
        [written].into_iter().chain(log::sentences(copy, entry)).collect()
    };
    CopyFinding { standing, fork, ours: there(ours), theirs: there(theirs), says }
}
