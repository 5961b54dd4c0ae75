//! Checking a ledger against what someone else holds: a receipt, a phrase, or another copy.

use crate::campaign::{Campaign, Entry};
use crate::game::Event;
use crate::ledger::Receipt;

#[derive(Debug)]
pub struct ReceiptCheck {
    pub receipt: Receipt,
    pub matches: bool,
    /// False when the ledger stops before the receipt's entry.
    pub reached: bool,
    pub voided_by: Option<u32>,
    /// Entries after it, about which the receipt says nothing.
    pub uncovered: u32,
    /// If a phrase was given: whether the entry directly after carries it.
    pub phrase_matches: Option<bool>,
}

impl ReceiptCheck {
    pub fn passes(&self) -> bool {
        self.matches && self.phrase_matches != Some(false)
    }
}

pub fn check_receipt(campaign: &Campaign, receipt: Receipt, phrase: Option<&str>) -> ReceiptCheck {
    let entry = campaign.entry(receipt.entry);
    let matches = entry.is_some_and(|entry| entry.receipt() == receipt);
    let after = campaign.entry(receipt.entry.saturating_add(1)).map_or(&[][..], |entry| &entry.events);
    let carried =
        |wanted| after.iter().any(|e| matches!(e, Event::SecretRevealed { phrase, .. } if phrase == wanted));
    ReceiptCheck {
        matches,
        reached: entry.is_some(),
        voided_by: campaign.history().voided_by(receipt.entry).filter(|_| matches),
        uncovered: campaign.last().seq.saturating_sub(receipt.entry),
        phrase_matches: phrase.map(|phrase| matches && carried(phrase)),
        receipt,
    }
}

/// How this copy stands to another. Copies are never merged.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Comparison {
    Same,
    Ahead(usize),
    Behind(usize),
    /// They first differ at this entry.
    Forked(u32),
}

pub fn compare(ours: &[Entry], theirs: &[Entry]) -> Comparison {
    match ours.iter().zip(theirs).find(|(a, b)| a.hash != b.hash) {
        Some((entry, _)) => Comparison::Forked(entry.seq),
        None if ours.len() > theirs.len() => Comparison::Ahead(ours.len() - theirs.len()),
        None if ours.len() < theirs.len() => Comparison::Behind(theirs.len() - ours.len()),
        None => Comparison::Same,
    }
}
