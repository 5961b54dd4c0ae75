//! The audit, arranged for paper: rolls that were made together are told together.

use itertools::{Itertools, join};
use serde::Serialize;

use crate::base::text::{capitalised, count};
use crate::base::time::Moment;
use crate::dice::StepName;
use crate::report::audit::{Audit, RollAudit, RulingAudit, SumAudit};
use crate::report::wording;

#[derive(Serialize)]
pub struct AuditPaper {
    subject: String,
    summary: String,
    answer: Vec<String>,
    /// The sums that are the heart of the answer. Others are with their rolls.
    sums: Vec<SumLines>,
    consistent: bool,
    proof: Vec<String>,
    flags: Vec<Item>,
    rulings: Vec<Item>,
    throws: Vec<Throw>,
    /// Each rule that the rolls were made under, once.
    rules: Vec<Item>,
}

#[derive(Serialize)]
struct Item {
    title: String,
    text: String,
}

#[derive(Serialize)]
struct SumLines {
    title: String,
    terms: Vec<String>,
}

#[derive(Serialize)]
struct Throw {
    title: String,
    entry: String,
    void: bool,
    faces: Vec<String>,
    outcome: String,
    /// The outcome without its arithmetic, which `sums` has.
    outcome_in_brief: String,
    sums: Vec<SumLines>,
    seal: Vec<Item>,
}

impl AuditPaper {
    pub fn new(audit: &Audit) -> Self {
        let mut rules: Vec<Item> = Vec::new();
        for roll in &audit.rolls {
            if rules.iter().all(|rule| *rule.text != *roll.rule) {
                rules.push(Item {
                    title: capitalised(roll.step.purpose()),
                    text: roll.rule.to_string(),
                });
            }
        }
        let void = audit.rolls.iter().filter(|roll| roll.void).count();
        let void = if void > 0 {
            format!(", {void} of them voided,")
        } else {
            String::new()
        };
        let flags = audit.flags.iter().map(|flag| Item {
            title: format!("Entry {}", flag.entry),
            text: flag.says.clone(),
        });
        let (leading, mut later) = audit.sums_to_lead_and_follow();
        let throws = audit.groups().into_iter().map(|rolls| {
            throw(
                rolls,
                later.take_for(rolls).map(sum).collect(),
                audit.rolls.len() == 1,
            )
        });
        let mut throws: Vec<Throw> = throws.collect();
        throws
            .last_mut()
            .into_iter()
            .zip([later])
            .for_each(|(last, later)| last.sums.extend(later.rest().map(sum)));
        AuditPaper {
            subject: capitalised(&audit.subject),
            summary: format!(
                "{}{void} and {}",
                count(audit.rolls.len(), "roll"),
                count(audit.rulings.len(), "ruling")
            ),
            answer: audit
                .answer
                .iter()
                .map(|sentence| sentence.replace('`', ""))
                .collect(),
            sums: leading.into_iter().map(sum).collect(),
            consistent: audit.consistent,
            proof: audit
                .proof
                .iter()
                .map(|proof| proof.replace('`', ""))
                .collect(),
            flags: flags.collect(),
            rulings: audit.rulings.iter().map(ruling).collect(),
            throws,
            rules,
        }
    }
}

fn written(entry: u32, time: Moment, by: Option<&str>) -> String {
    format!(
        "Entry {entry}, {}{}",
        time,
        by.map(|by| format!(", by {by}")).unwrap_or_default()
    )
}

fn ruling(ruling: &RulingAudit) -> Item {
    Item {
        title: written(ruling.entry, ruling.time, ruling.by.as_deref()),
        text: ruling.in_words("", usize::MAX),
    }
}

fn sum(sum: &SumAudit) -> SumLines {
    SumLines {
        title: sum.says.clone(),
        terms: sum.terms.iter().map(|term| term.says.clone()).collect(),
    }
}

/// `rolls` is not empty.
fn throw(rolls: &[RollAudit], sums: Vec<SumLines>, alone: bool) -> Throw {
    let first = &rolls[0];
    let alike = rolls.chunk_by(|a, b| (&a.purpose, &a.origin) == (&b.purpose, &b.origin));
    let faces = alike.map(|run| {
        // The outcome tells the terrain better than its rolls do.
        let shown = match first.step == StepName::Terrain && !alone {
            true => String::new(),
            false => format!(": {}", join(run.iter().map(|roll| &roll.shows), "; ")),
        };
        format!("For {}{shown}. {}", run[0].purpose, run[0].origin)
    });
    let seal = rolls
        .iter()
        .filter_map(RollAudit::first_seal)
        .dedup_by(|a, b| a.secret == b.secret)
        .flat_map(|seal| {
            [
                ("Phrase", seal.phrase.as_str()),
                ("Secret", &seal.secret),
                ("Commitment", &seal.commitment),
            ]
        });
    let numbers = wording::numbers(rolls.iter().map(|roll| roll.number));
    Throw {
        title: format!(
            "{} {numbers}",
            if rolls.len() == 1 { "Roll" } else { "Rolls" }
        ),
        entry: written(first.entry, first.time, first.by.as_deref()),
        void: first.void,
        faces: faces.collect(),
        outcome: first.outcome.join(" "),
        outcome_in_brief: first.outcome_in_brief.join(" "),
        sums,
        seal: seal
            .map(|(title, text)| Item {
                title: title.to_owned(),
                text: text.to_owned(),
            })
            .collect(),
    }
}
