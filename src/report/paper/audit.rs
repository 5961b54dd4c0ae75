//! The audit, arranged for paper: rolls that were made together are told together.

use itertools::join;
use serde::Serialize;

use crate::base::text::{capitalised, count};
use crate::report::audit::{Audit, RollAudit, RulingAudit};
use crate::report::wording;

#[derive(Serialize)]
pub struct AuditPaper {
    subject: String,
    summary: String,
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
struct Throw {
    title: String,
    entry: String,
    void: bool,
    faces: Vec<String>,
    outcome: String,
    seal: Vec<Item>,
}

impl AuditPaper {
    pub fn new(audit: &Audit) -> Self {
        let mut rules: Vec<Item> = Vec::new();
        for roll in &audit.rolls {
            if rules.iter().all(|rule| rule.text != roll.rule) {
                rules.push(Item { title: capitalised(roll.step.purpose()), text: roll.rule.to_owned() });
            }
        }
        let void = audit.rolls.iter().filter(|roll| roll.void).count();
        let void = if void > 0 { format!(", {void} of them voided,") } else { String::new() };
        let flags = audit
            .flags
            .iter()
            .map(|flag| Item { title: format!("Entry {}", flag.entry), text: flag.says.clone() });
        let throws = audit.rolls.chunk_by(|a, b| a.group == b.group);
        AuditPaper {
            subject: capitalised(&audit.subject),
            summary: format!(
                "{}{void} and {}",
                count(audit.rolls.len(), "roll"),
                count(audit.rulings.len(), "ruling")
            ),
            consistent: audit.consistent,
            proof: audit.proof.iter().map(|proof| proof.replace('`', "")).collect(),
            flags: flags.collect(),
            rulings: audit.rulings.iter().map(ruling).collect(),
            throws: throws.filter_map(|rolls| throw(rolls, audit.rolls.len() == 1)).collect(),
            rules,
        }
    }
}

fn written(entry: u32, time: chrono::DateTime<chrono::Utc>, by: Option<&str>) -> String {
    format!(
        "Entry {entry}, {}{}",
        wording::moment(time),
        by.map(|by| format!(", by {by}")).unwrap_or_default()
    )
}

fn ruling(ruling: &RulingAudit) -> Item {
    let waived = ruling.waives.iter().map(|rule| format!("Set aside: {rule}"));
    let undone = ruling.void.then(|| "This was later undone.".to_owned());
    let parts = [format!("“{}”.", ruling.reason)]
        .into_iter()
        .chain(waived)
        .chain(ruling.outcome.clone())
        .chain(undone);
    Item { title: written(ruling.entry, ruling.time, ruling.by.as_deref()), text: join(parts, " ") }
}

fn throw(rolls: &[RollAudit], only_roll: bool) -> Option<Throw> {
    let first = rolls.first()?;
    let alike = rolls.chunk_by(|a, b| (&a.purpose, &a.origin) == (&b.purpose, &b.origin));
    let faces = alike.filter_map(|run| {
        let (first, shown) = (run.first()?, join(run.iter().map(|roll| &roll.shows), "; "));
        // With one roll on the page there is room to spell out the sum, which the outcome also tells.
        let sum = first.modifiers.as_ref().filter(|_| only_roll).map(|sum| format!(" The sum: {sum}."));
        Some(format!("For {}: {shown}. {}{}", first.purpose, first.origin, sum.unwrap_or_default()))
    });
    let seal = rolls.iter().find_map(|roll| roll.seal.as_ref()).into_iter().flat_map(|seal| {
        [("Phrase", seal.phrase.as_str()), ("Secret", &seal.secret), ("Commitment", &seal.commitment)]
    });
    let numbers = wording::numbers(rolls.iter().map(|roll| roll.number));
    Some(Throw {
        title: format!("{} {numbers}", if rolls.len() == 1 { "Roll" } else { "Rolls" }),
        entry: written(first.entry, first.time, first.by.as_deref()),
        void: first.void,
        faces: faces.collect(),
        outcome: first.outcome.join(" "),
        seal: seal.map(|(title, text)| Item { title: title.to_owned(), text: text.to_owned() }).collect(),
    })
}
