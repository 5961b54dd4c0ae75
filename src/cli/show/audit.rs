//! An audit.

use std::collections::HashSet;

use crate::base::text::{capitalised, count};
use crate::base::time::Moment;
use crate::cli::out::{BAD, Out, PLAIN, STRONG, WARNING};
use crate::dice::StepName;
use crate::report::audit::{self, RollAudit, SumAudit};
use crate::report::wording;

pub fn show(out: &Out, audit: &audit::Audit, with_rules: bool) {
    for (place, sentence) in audit.answer.iter().enumerate() {
        let first = if audit.consistent { STRONG } else { BAD };
        out.styled(&[(if place == 0 { first } else { PLAIN }, sentence)]);
    }
    let (leading, mut later) = audit.sums_to_lead_and_follow();
    for sum in leading {
        out.line("");
        show_sum(out, sum);
    }
    if !audit.flags.is_empty() {
        out.line("");
        out.styled(&[(WARNING, "Worth a second look")]);
        audit
            .flags
            .iter()
            .for_each(|flag| out.field(&format!("Entry {}", flag.entry), 9, &flag.says));
    }
    for ruling in &audit.rulings {
        out.line("");
        let void = if ruling.void { "  VOID" } else { "" };
        out.styled(&[
            (STRONG, &format!("Ruling in entry {}: ", ruling.entry)),
            (PLAIN, &ruling.reason),
            (WARNING, void),
        ]);
        out.field("When", 9, &written(ruling.time, ruling.by.as_deref()));
        ruling
            .waives
            .iter()
            .for_each(|rule| out.field("Set aside", 9, rule));
        ruling
            .outcome
            .iter()
            .for_each(|sentence| out.field("Changed", 9, sentence));
    }
    out.line("");
    let totals = format!(
        ": {}, {}",
        count(audit.rolls.len(), "roll"),
        count(audit.rulings.len(), "ruling")
    );
    out.styled(&[
        (STRONG, &format!("Audit of {}", audit.subject)),
        (PLAIN, &totals),
    ]);
    let mut rules_given = HashSet::new();
    for group in audit.groups() {
        out.line("");
        let rule = Some(&*group[0].rule).filter(|&rule| with_rules && rules_given.insert(rule));
        show_group(out, group, rule, audit.rolls.len() == 1);
        later.take_for(group).for_each(|sum| show_sum(out, sum));
    }
    later.rest().for_each(|sum| show_sum(out, sum));
    out.line("");
    out.styled(&[(
        if audit.consistent { STRONG } else { BAD },
        "What is and is not proved",
    )]);
    audit
        .proof
        .iter()
        .for_each(|line| out.line(format!("  {line}")));
}

fn show_sum(out: &Out, sum: &SumAudit) {
    out.styled(&[
        (STRONG, &format!("{}:", sum.says)),
        (WARNING, if sum.void { "  VOID" } else { "" }),
    ]);
    sum.terms
        .iter()
        .for_each(|term| out.line(format!("  {}", term.says)));
}

fn written(time: Moment, by: Option<&str>) -> String {
    format!(
        "{}, {}",
        time,
        by.map_or("with no name given".to_owned(), |by| format!("by {by}"))
    )
}

/// Rolls that were made together, and share an outcome.
fn show_group(out: &Out, rolls: &[RollAudit], rule: Option<&str>, alone: bool) {
    let first = &rolls[0];
    let void = if first.void { "  VOID" } else { "" };
    if first.step == StepName::Terrain && !alone {
        // Nobody argues over which way a wood faces, and the outcome has it all.
        let numbers = capitalised(&wording::rolls(rolls.iter().map(|roll| roll.number)));
        out.styled(&[
            (STRONG, &numbers),
            (PLAIN, &format!(", for {}", first.purpose)),
            (WARNING, void),
        ]);
    } else {
        for roll in rolls {
            out.styled(&[
                (STRONG, &format!("Roll {}: {}", roll.number, roll.shows)),
                (PLAIN, &format!(", for {}", roll.purpose)),
                (WARNING, void),
            ]);
        }
    }
    out.field(
        "When",
        9,
        &format!(
            "Entry {}, {}",
            first.entry,
            written(first.time, first.by.as_deref())
        ),
    );
    let each = |label: &str, text: &dyn Fn(&RollAudit) -> Option<String>| {
        let runs: Vec<_> = rolls.chunk_by(|a, b| text(a) == text(b)).collect();
        for run in &runs {
            let which = if runs.len() > 1 {
                format!("Roll {}: ", wording::numbers(run.iter().map(|r| r.number)))
            } else {
                String::new()
            };
            text(&run[0]).inspect(|text| out.field(label, 9, &format!("{which}{text}")));
        }
    };
    each("Source", &|roll| Some(roll.origin.clone()));
    each("Seal", &|roll| {
        roll.first_seal().map(|seal| {
            format!(
                "The phrase was \"{}\", and the secret {}",
                seal.phrase, seal.secret
            )
        })
    });
    rule.inspect(|rule| out.field("Rule", 9, rule));
    first
        .outcome_in_brief
        .iter()
        .enumerate()
        .for_each(|(n, sentence)| out.field(if n == 0 { "Changed" } else { "" }, 9, sentence));
}
