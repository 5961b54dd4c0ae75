//! `audit`.

use chrono::SecondsFormat;
use clap::Args;
use itertools::join;
use serde::Serialize;

use super::context::Context;
use super::log::csv_wanted;
use super::out::{BAD, FAINT, Out, PLAIN, STRONG, WARNING, colours};
use crate::base::text::count;
use crate::base::{Error, Result, Side};
use crate::game::State;
use crate::report::audit::{self, RollAudit, Subject};
use crate::report::stats::{self, DiceStats, Stats};
use crate::report::wording;

/// Settle a dispute: each roll, where it came from, what it changed, and what is proved
#[derive(Args)]
#[command(
    after_help = "Examples:\n  muster audit --roll 12\n  muster audit --battle wales\n  muster audit --stats"
)]
pub struct Audit {
    /// One roll, by the number on the setup sheet
    #[arg(long, value_name = "N", conflicts_with_all = ["battle", "player"])]
    roll: Option<u32>,
    /// One battle: its number, or a region for its latest
    #[arg(long, conflicts_with = "player")]
    battle: Option<String>,
    /// One player's battles, and the rolls that they typed
    #[arg(long)]
    player: Option<String>,
    /// Compare the faces with what chance allows, and each side's luck with cards
    #[arg(long)]
    stats: bool,
    /// Rows for a spreadsheet
    #[arg(long)]
    csv: bool,
}

impl Audit {
    pub fn run(self, context: &Context) -> Result<()> {
        #[derive(Serialize)]
        struct Both<'a> {
            #[serde(flatten)]
            audit: &'a audit::Audit,
            #[serde(skip_serializing_if = "Option::is_none")]
            stats: &'a Option<Stats>,
        }
        let (campaign, out) = (context.open()?, &context.out);
        let state = campaign.state();
        let subject = match (self.roll, &self.battle, &self.player) {
            (Some(roll), ..) => Subject::Roll(roll),
            (_, Some(battle), _) => Subject::Battle(state.find_battle(battle)?),
            (.., Some(player)) => Subject::Player(state.find_player(player)?),
            _ => Subject::Campaign,
        };
        let audit = audit::audit(&campaign, &subject)?;
        let stats = self.stats.then(|| stats::stats(state, &audit.rolls));
        match (csv_wanted(self.csv, out)?, &stats) {
            _ if out.json => out.json(&Both { audit: &audit, stats: &stats }),
            (true, None) => out.csv(&ROLL_COLUMNS, audit.rolls.iter().map(roll_row)),
            (true, Some(stats)) => out.csv(&STATS_COLUMNS, stats.dice.iter().map(stats_row)),
            (false, None) => show(out, &audit, !matches!(subject, Subject::Campaign)),
            (false, Some(stats)) => show_stats(out, state, &audit.subject, stats),
        }
        match audit.consistent {
            true => Ok(()),
            false => Err(Error::damaged("The ledger does not follow from its dice and the rules.")
                .hint("`muster verify` says where.")),
        }
    }
}

fn show(out: &Out, audit: &audit::Audit, with_rules: bool) {
    let totals = format!(": {}, {}", count(audit.rolls.len(), "roll"), count(audit.rulings.len(), "ruling"));
    out.styled(&[(STRONG, &format!("Audit of {}", audit.subject)), (PLAIN, &totals)]);
    for group in audit.rolls.chunk_by(|a, b| a.group == b.group) {
        out.line("");
        show_group(out, group, with_rules);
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
        ruling.waives.iter().for_each(|rule| out.field("Set aside", 9, rule));
        ruling.outcome.iter().for_each(|sentence| out.field("Changed", 9, sentence));
    }
    if !audit.flags.is_empty() {
        out.line("");
        out.styled(&[(WARNING, "Worth a second look")]);
        audit.flags.iter().for_each(|flag| out.field(&format!("Entry {}", flag.entry), 9, &flag.says));
    }
    out.line("");
    out.styled(&[(if audit.consistent { STRONG } else { BAD }, "What is and is not proved")]);
    audit.proof.iter().for_each(|line| out.line(format!("  {line}")));
}

fn written(time: chrono::DateTime<chrono::Utc>, by: Option<&str>) -> String {
    format!(
        "{}, {}",
        wording::moment(time),
        by.map_or("with no name given".to_owned(), |by| format!("by {by}"))
    )
}

/// Rolls that were made together, and share an outcome.
fn show_group(out: &Out, rolls: &[RollAudit], with_rule: bool) {
    for roll in rolls {
        let void = if roll.void { "  VOID" } else { "" };
        out.styled(&[
            (STRONG, &format!("Roll {}: {}", roll.number, roll.shows)),
            (PLAIN, &format!(", for {}", roll.purpose)),
            (WARNING, void),
        ]);
    }
    let first = &rolls[0];
    out.field("When", 9, &format!("Entry {}, {}", first.entry, written(first.time, first.by.as_deref())));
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
        roll.seal
            .as_ref()
            .map(|seal| format!("The phrase was \"{}\", and the secret {}", seal.phrase, seal.secret))
    });
    each("Sum", &|roll| roll.modifiers.clone());
    if with_rule {
        out.field("Rule", 9, first.rule);
    }
    first
        .outcome
        .iter()
        .enumerate()
        .for_each(|(n, sentence)| out.field(if n == 0 { "Changed" } else { "" }, 9, sentence));
}

fn show_stats(out: &Out, state: &State, subject: &str, stats: &Stats) {
    out.styled(&[(STRONG, &format!("The dice of {subject}, against chance"))]);
    for dice in stats.dice.chunk_by(|a, b| a.sides == b.sides) {
        out.line("");
        out.styled(&[
            (STRONG, &format!("d{}", dice[0].sides)),
            (FAINT, &format!("  a fair one averages {}", dice[0].expected_mean)),
        ]);
        for row in dice {
            let whose = row
                .side
                .map(|side| state.pack.sides[side].name.clone())
                .or(row.source.map(|s| format!("{s} dice")));
            let faces =
                if row.sides <= 20 { format!("faces {}; ", join(&row.faces, " ")) } else { String::new() };
            let text =
                format!("{}; {faces}average {:.2}. {}", count(row.rolls, "roll"), row.mean, row.verdict);
            out.field(whose.as_deref().unwrap_or("all"), 12, &text);
        }
    }
    if stats.dice.is_empty() {
        out.line("No dice have been rolled, so there are too few rolls to tell.");
    }
    out.line("");
    out.styled(&[(STRONG, "Luck with cards")]);
    for side in Side::BOTH {
        let luck = &stats.cards[side];
        let text = format!(
            ": {}; {} helpful ({:.1} expected), {} harmful, {} blank. {}",
            count(luck.drawn, "card"),
            luck.helpful,
            luck.expected_helpful,
            luck.harmful,
            luck.blank,
            luck.verdict
        );
        out.styled(&[(PLAIN, "  "), (colours(side), &state.pack.sides[side].name), (PLAIN, &text)]);
    }
    out.line("");
    stats.notes.iter().for_each(|note| out.styled(&[(FAINT, note)]));
}

const ROLL_COLUMNS: [&str; 17] = [
    "number", "entry", "time", "by", "step", "battle", "side", "sides", "face", "card", "source", "void",
    "reuses", "phrase", "purpose", "sum", "outcome",
];

fn or_blank(value: Option<impl ToString>) -> String {
    value.map(|value| value.to_string()).unwrap_or_default()
}

fn roll_row(roll: &RollAudit) -> Vec<String> {
    vec![
        roll.number.to_string(),
        roll.entry.to_string(),
        roll.time.to_rfc3339_opts(SecondsFormat::Secs, true),
        or_blank(roll.by.as_ref()),
        roll.step.to_string(),
        or_blank(roll.battle),
        or_blank(roll.side),
        roll.sides.to_string(),
        roll.face.to_string(),
        or_blank(roll.card.as_ref()),
        roll.source.to_string(),
        roll.void.to_string(),
        or_blank(roll.reuses),
        or_blank(roll.seal.as_ref().map(|seal| &seal.phrase)),
        roll.purpose.clone(),
        or_blank(roll.modifiers.as_ref()),
        roll.outcome.join(" "),
    ]
}

const STATS_COLUMNS: [&str; 8] = ["sides", "side", "source", "rolls", "faces", "mean", "chance", "verdict"];

fn stats_row(row: &DiceStats) -> Vec<String> {
    vec![
        row.sides.to_string(),
        or_blank(row.side),
        or_blank(row.source),
        row.rolls.to_string(),
        join(&row.faces, " "),
        format!("{:.3}", row.mean),
        or_blank(row.chance.map(|chance| format!("{chance:.4}"))),
        row.verdict.clone(),
    ]
}
