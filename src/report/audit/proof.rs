//! What is and is not proved, in words.

use crate::audit::Judgement;
use crate::base::text::count;
use crate::base::{Advice, Remedy, advice};
use crate::dice::RollSource;

pub fn checked(judgement: &Judgement) -> Advice {
    match (judgement.failures.first(), judgement.differences.len()) {
        (Some(finding), _) => advice![
            format!(
                "FAILED: entry {} does not follow from its dice and the rules, so nothing below can be relied on. `",
                finding.entry
            ),
            Remedy::Verify,
            "` says more."
        ],
        (None, 0) => {
            "Proved: the ledger's chain is unbroken, and every outcome follows from its dice and the rules, \
                      or from a ruling that is on the record."
                .into()
        }
        (None, older) => format!(
            "Proved: the ledger's chain is unbroken. Today's rules would decide {} otherwise, \
             written under an older revision.",
            count(older, "entry")
        )
        .into(),
    }
}

pub fn proof(source: RollSource) -> Advice {
    let plain = match source {
        RollSource::Program => {
            "Program dice: not proved that the keeper did not try the roll on a copy first. Roll where others can see."
        }
        RollSource::Table => {
            "Typed dice and cards: not proved that they fell as typed. That rests on those who were there."
        }
        RollSource::Seeded => {
            "Seeded dice: proved that every face is the one that the seed gives. Anyone with the ledger could foresee them."
        }
        RollSource::Sealed => {
            return advice![
                "Sealed dice: proved that every face follows from the secret that the keeper was bound to and the \
             phrase on record. That neither side picked them is proved only once the opponent has checked the \
             phrase, with `",
                Remedy::CheckPhrase,
                "`. The keeper sees the faces first, and can stall."
            ];
        }
        RollSource::Reused => {
            "Reused rolls: proved that they are the voided ones again. The players may have known them when they decided."
        }
    };
    plain.into()
}

pub fn needs_a_receipt() -> Advice {
    advice![
        "Not proved by the file alone: that it was not cut short or rewritten whole. \
    A receipt that someone else holds proves that nothing up to its entry has changed: \
    `",
        Remedy::CheckReceipt,
        "`. Names and times are only what the writer gave."
    ]
}
