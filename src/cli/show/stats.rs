//! The dice against chance.

use itertools::join;

use crate::base::Side;
use crate::base::text::count;
use crate::cli::out::{FAINT, Out, PLAIN, STRONG, colours};
use crate::pack::Pack;
use crate::report::stats::Stats;

pub fn show(out: &Out, pack: &Pack, subject: &str, stats: &Stats) {
    out.styled(&[(STRONG, &format!("The dice of {subject}, against chance"))]);
    for dice in stats.dice.chunk_by(|a, b| a.sides == b.sides) {
        out.line("");
        out.styled(&[
            (STRONG, &format!("d{}", dice[0].sides)),
            (
                FAINT,
                &format!("  a fair one averages {}", dice[0].expected_mean),
            ),
        ]);
        for row in dice {
            let whose = row
                .side
                .map(|side| pack.sides[side].name.clone())
                .or(row.source.map(|s| format!("{s} dice")));
            let faces = if row.sides <= 20 {
                format!(
                    "faces {} (chance allows {} of each); ",
                    join(&row.faces, " "),
                    range(row.range)
                )
            } else {
                String::new()
            };
            let text = format!(
                "{}; {faces}average {:.2}. {}",
                count(row.rolls, "roll"),
                row.mean,
                row.verdict
            );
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
            ": {}; {} helpful ({:.1} expected; chance allows {}), {} harmful ({}), {} blank ({}). {}",
            count(luck.drawn, "card"),
            luck.helpful,
            luck.expected_helpful,
            range(luck.helpful_range),
            luck.harmful,
            range(luck.harmful_range),
            luck.blank,
            range(luck.blank_range),
            luck.verdict
        );
        out.styled(&[
            (PLAIN, "  "),
            (colours(side), &pack.sides[side].name),
            (PLAIN, &text),
        ]);
    }
    out.line("");
    stats
        .notes
        .iter()
        .for_each(|note| out.styled(&[(FAINT, note)]));
}

fn range([least, most]: [u64; 2]) -> String {
    format!("{least} to {most}")
}
