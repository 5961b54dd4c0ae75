//! The commands that only read a ledger: `status`, `log`, `audit`, `receipt` and `verify`.

use std::path::PathBuf;

use clap::{ArgMatches, Args};

use super::{NamedFiles, Request};
use crate::app::{AuditSubject, HeldReceipt, LogFilter};
use crate::base::{Error, Result};

#[derive(Args)]
pub struct SheetFlags {
    /// Rows of CSV, for a script or LibreOffice
    #[arg(long)]
    csv: bool,
    /// The same, marked so that Excel shows accents rightly
    #[arg(long)]
    excel: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Csv {
    Plain,
    ForExcel,
}

impl SheetFlags {
    pub fn csv(&self) -> Option<Csv> {
        self.excel
            .then_some(Csv::ForExcel)
            .or(self.csv.then_some(Csv::Plain))
    }
}

/// Where we were, the score, retained cards, and what is due
#[derive(Args)]
#[command(after_help = "Examples:\n  muster status\n  muster status --at 40")]
pub struct StatusArgs;

/// The history in plain sentences, with voided entries marked
#[derive(Args)]
#[command(
    after_help = "Examples:\n  muster log\n  muster log --battle 3\n  muster log --excel > log.csv"
)]
pub struct LogArgs {
    /// Only this battle: its number, or a region for its latest
    #[arg(long)]
    battle: Option<String>,
    /// Only this player's turns and battles, and what they typed
    #[arg(long)]
    player: Option<String>,
    /// Only this year of the war
    #[arg(long)]
    year: Option<u16>,
    #[command(flatten)]
    pub sheet: SheetFlags,
}

impl From<LogArgs> for Request {
    fn from(
        LogArgs {
            battle,
            player,
            year,
            ..
        }: LogArgs,
    ) -> Request {
        Request::Log(LogFilter {
            is_retold: false,
            battle,
            player,
            year,
        })
    }
}

/// Settle a dispute: each roll, where it came from, what it changed, and what is proved
#[derive(Args)]
#[command(
    after_help = "Examples:\n  muster audit --roll 12\n  muster audit --battle 3\n  muster audit Rupert\n  \
                  muster audit --receipt 31-9f2c07d1e6b84a53c0de1642aa017b35\n  muster audit --stats"
)]
pub struct AuditArgs {
    /// A receipt or a message that has one, a battle's number, name or place, a player, a card, a tally, or "roll 12"
    #[arg(value_name = "ANYTHING", conflicts_with_all = ["roll", "battle", "player", "tally", "receipt"])]
    words: Vec<String>,
    /// The receipt on a paper: whether that is true and still current, and what has changed on it
    #[arg(long, value_name = "RECEIPT")]
    #[arg(conflicts_with_all = ["roll", "battle", "player", "tally", "stats", "csv", "excel"])]
    receipt: Option<String>,
    /// One roll, by the number on the setup sheet
    #[arg(long, value_name = "N", conflicts_with_all = ["battle", "player"])]
    roll: Option<u32>,
    /// One battle: its number, or a region for its latest
    #[arg(long, conflicts_with = "player")]
    battle: Option<String>,
    /// One player's battles, and the rolls that they typed
    #[arg(long)]
    player: Option<String>,
    /// Every change to one tally
    #[arg(long, value_name = "NAME", conflicts_with_all = ["roll", "battle", "player"])]
    tally: Option<String>,
    /// Only this owner's
    #[arg(long = "for", value_name = "OWNER", requires = "tally")]
    owner: Option<String>,
    /// Compare the faces with what chance allows, and each side's luck with cards
    #[arg(long)]
    stats: bool,
    #[command(flatten)]
    pub sheet: SheetFlags,
}

impl From<AuditArgs> for Request {
    fn from(args: AuditArgs) -> Request {
        if let Some(receipt) = args.receipt {
            return Request::Paper(receipt);
        }
        if !args.words.is_empty() {
            let wants_rolls = args.stats || args.sheet.csv().is_some();
            return Request::LookUp {
                words: args.words.join(" "),
                stats: args.stats,
                wants_rolls,
            };
        }
        let subject = (args.roll.map(AuditSubject::Roll))
            .or(args.battle.map(AuditSubject::Battle))
            .or(args.player.map(AuditSubject::Player))
            .or(args.tally.map(|name| AuditSubject::Tally(name, args.owner)));
        Request::Audit {
            subject: subject.unwrap_or(AuditSubject::Campaign),
            stats: args.stats,
        }
    }
}

/// Print the receipt of the last entry, for someone else to keep
///
/// A receipt proves later that nothing up to its entry has been changed or cut off.
#[derive(Args)]
#[command(after_help = "Example:\n  muster receipt")]
pub struct ReceiptArgs;

/// Check the chain, every derived face, and every entry against the rules
#[derive(Args)]
#[command(after_help = "Examples:\n  muster verify\n  \
                        muster verify --receipt 31-9f2c07d1e6b84a53c0de1642aa017b35 --phrase \"red sky\"\n  \
                        muster verify --against from-hopton.jsonl")]
pub struct VerifyArgs {
    /// Also check a receipt from paper or chat. May be repeated
    #[arg(long, value_name = "RECEIPT")]
    receipt: Vec<String>,
    /// With sealed dice: check that the entry directly after that receipt carries this phrase
    #[arg(
        long,
        value_name = "TEXT",
        requires = "receipt",
        allow_hyphen_values = true
    )]
    phrase: Vec<String>,
    /// Compare with another ledger, a saved copy or a campaign book. They are never merged
    #[arg(long, value_name = "FILE")]
    against: Option<PathBuf>,
    /// For each phrase, the place of the receipt that stands before it.
    #[arg(skip)]
    answered: Vec<usize>,
}

impl VerifyArgs {
    pub(super) fn pair_phrases(&mut self, matches: &ArgMatches) {
        let places = |flag| matches.indices_of(flag).into_iter().flatten();
        let receipts_before = |phrase| {
            places("receipt")
                .filter(|&receipt| receipt < phrase)
                .count()
        };
        self.answered = places("phrase")
            .map(|phrase| receipts_before(phrase).saturating_sub(1))
            .collect();
    }

    pub fn into_request(self, files: &dyn NamedFiles) -> Result<Request> {
        let mut receipts: Vec<_> = self
            .receipt
            .into_iter()
            .map(|receipt| HeldReceipt {
                receipt,
                phrase: None,
            })
            .collect();
        for (phrase, place) in self.phrase.into_iter().zip(self.answered) {
            match receipts.get_mut(place) {
                Some(held) if held.phrase.is_none() => held.phrase = Some(phrase),
                _ => {
                    return Err(Error::usage("A receipt has one phrase.")
                        .hint("Put each --phrase after its own --receipt."));
                }
            }
        }
        let against = self.against.map(|path| files.copy(&path)).transpose()?;
        Ok(Request::Verify { receipts, against })
    }
}
