//! `verify` and `receipt`.

use std::path::PathBuf;

use clap::{ArgMatches, Args};
use serde_json::json;

use super::context::Context;
use super::out::{BAD, FAINT, GOOD, Out, PLAIN, STRONG, WARNING};
use crate::audit::check_receipt;
use crate::base::text::count;
use crate::base::{Error, Result};
use crate::campaign::Campaign;
use crate::ledger;
use crate::report::verify::{self, Verification};
use crate::report::wording;

/// Print the receipt of the last entry, for someone else to keep
///
/// A receipt proves later that nothing up to its entry has been changed or cut off.
#[derive(Args)]
#[command(after_help = "Example:\n  muster receipt")]
pub struct Receipt;

impl Receipt {
    pub fn run(self, context: &Context) -> Result<()> {
        let campaign = context.open()?;
        let (last, receipt) = (campaign.last(), campaign.receipt().to_string());
        context.out.json(&json!({"receipt": receipt, "entry": last.seq, "hash": last.hash.to_string()}));
        context.out.line(receipt);
        Ok(())
    }
}

/// Check the chain, every derived face, and every entry against the rules
#[derive(Args)]
#[command(after_help = "Examples:\n  muster verify\n  \
                        muster verify --receipt 31-9f2c07d1e6b84a53c0de1642aa017b35 --phrase \"lobsters at dawn\"\n  \
                        muster verify --against from-hopton.jsonl")]
pub struct Verify {
    /// Also check a receipt from paper or chat. May be repeated
    #[arg(long, value_name = "RECEIPT")]
    receipt: Vec<String>,
    /// With sealed dice: check that the entry directly after that receipt carries this phrase
    #[arg(long, value_name = "TEXT", requires = "receipt", allow_hyphen_values = true)]
    phrase: Vec<String>,
    /// Compare with another copy. They are never merged
    #[arg(long, value_name = "FILE")]
    against: Option<PathBuf>,
}

impl Verify {
    pub fn run(self, context: &Context, matches: &ArgMatches) -> Result<()> {
        let receipts = self.receipts(matches)?;
        let (campaign, out) = (context.open()?, &context.out);
        let checks =
            receipts.into_iter().map(|(receipt, phrase)| check_receipt(&campaign, receipt, phrase)).collect();
        let other = self.against.as_deref().map(|other| Campaign::open(other, None)).transpose()?;
        other.iter().for_each(|other| context.warn_if_torn(other));
        let found = verify::verify(&campaign, checks, other.as_ref());
        out.json(&found);
        show(out, &found);
        let fork = found.against.as_ref().and_then(|copy| copy.fork);
        match (found.failures.first(), fork) {
            _ if found.ok => Ok(()),
            (Some(first), _) => {
                let fault = Error::damaged(format!("Entry {} fails the check.", first.entry));
                Err(campaign.fault(first.entry, fault))
            }
            (_, Some(at @ 2..)) => Err(Error::damaged(format!("The copies fork at entry {at}."))
                .hint("Play on from one of them, and type again what the other has.")
                .hint(format!(
                    "Or go back to where they agree: muster recover --at {} --out agreed.jsonl",
                    at - 1
                ))),
            (_, Some(_)) => Err(Error::damaged("The copies have nothing in common.")),
            (None, None) => Err(Error::damaged("The ledger fails the check against a receipt.")),
        }
    }

    /// Each phrase goes with the receipt before it.
    fn receipts(&self, matches: &ArgMatches) -> Result<Vec<(ledger::Receipt, Option<&str>)>> {
        let places = |flag| matches.indices_of(flag).into_iter().flatten();
        let mut receipts = self
            .receipt
            .iter()
            .map(|r| Ok((ledger::Receipt::parse(r)?, None)))
            .collect::<Result<Vec<_>>>()?;
        for (phrase, place) in self.phrase.iter().zip(places("phrase")) {
            let index = places("receipt").filter(|&receipt| receipt < place).count().saturating_sub(1);
            if receipts.get_mut(index).is_none_or(|(_, slot)| slot.replace(phrase.as_str()).is_some()) {
                return Err(Error::usage("A receipt has one phrase.")
                    .hint("Put each --phrase after its own --receipt."));
            }
        }
        Ok(receipts)
    }
}

fn show(out: &Out, found: &Verification) {
    let size = format!("{} and {}", count(found.entries, "entry"), count(found.rolls, "roll"));
    match (found.consistent, found.differences.is_empty()) {
        (true, true) => out.styled(&[
            (GOOD, "Consistent: "),
            (
                PLAIN,
                &format!(
                    "{size}. The chain is unbroken, and every entry follows from its dice and the rules."
                ),
            ),
        ]),
        (true, false) => out.styled(&[
            (WARNING, "Consistent, with differences: "),
            (PLAIN, &format!("{size}. The chain is unbroken.")),
        ]),
        (false, _) => out.styled(&[
            (BAD, "NOT consistent: "),
            (PLAIN, "the chain is unbroken, but what it holds is wrong."),
        ]),
    }
    for failure in &found.failures {
        out.styled(&[
            (BAD, &format!("  Entry {}, line {}: ", failure.entry, failure.line)),
            (PLAIN, &failure.says),
        ]);
    }
    for older in &found.differences {
        out.line(format!(
            "  Entry {} is from an older revision, and differs from today's rules. {}",
            older.entry, older.says
        ));
    }
    for receipt in &found.receipts {
        out.styled(&[(if receipt.passes { GOOD } else { BAD }, "Receipt: "), (PLAIN, &receipt.says)]);
    }
    if !found.unchecked.is_empty() {
        let rolls = wording::numbers(found.unchecked.iter().copied());
        let says = format!(
            "these later rolls came from other phrases: {rolls}. Make sure that those were yours too."
        );
        out.styled(&[(WARNING, "Not checked: "), (PLAIN, &says)]);
    }
    if let Some(copy) = &found.against {
        out.styled(&[(if copy.fork.is_none() { GOOD } else { BAD }, "Copies: "), (PLAIN, &copy.says)]);
        copy.ours.iter().for_each(|sentence| out.field("This copy", 9, sentence));
        copy.theirs.iter().for_each(|sentence| out.field("The other", 9, sentence));
    }
    for ruling in &found.rulings {
        let void = if ruling.void { " (void)" } else { "" };
        out.styled(&[
            (STRONG, &format!("Ruling in entry {}{void}: ", ruling.entry)),
            (PLAIN, &ruling.reason),
        ]);
    }
    if !found.not_derived.is_empty() {
        let rolls = wording::numbers(found.not_derived.iter().copied());
        out.styled(&[
            (WARNING, "Not derived: "),
            (PLAIN, &format!("these rolls were typed in or reused: {rolls}.")),
        ]);
    }
    found
        .flags
        .iter()
        .for_each(|flag| out.styled(&[(WARNING, &format!("Entry {}: ", flag.entry)), (PLAIN, &flag.says)]));
    found.caution.inspect(|caution| out.styled(&[(FAINT, caution)]));
    out.styled(&[(FAINT, &format!("This ledger's receipt is now {}", found.receipt))]);
}
