//! What `simulate` found.

use crate::base::Side;
use crate::base::text::count;
use crate::cli::out::{FAINT, Out, PLAIN, STRONG, colours};
use crate::game::State;
use crate::report::forecast::{Chance, Forecast};

pub fn show(out: &Out, start: &State, forecast: &Forecast) {
    let pack = &start.pack;
    let percent =
        |Chance { chance, margin }| format!("{:5.1}% ± {:.1}", 100.0 * chance, 100.0 * margin);
    let from = start
        .calendar
        .year
        .map(|year| format!(" from {year}"))
        .unwrap_or_default();
    out.styled(&[
        (
            STRONG,
            &format!(
                "{} of {}{from}",
                count(forecast.campaigns, "campaign"),
                forecast.rules
            ),
        ),
        (FAINT, &format!(", seed {}", forecast.seed)),
    ]);
    let width = Side::BOTH
        .map(|side| pack.sides[side].name.chars().count())
        .into_iter()
        .fold(4, usize::max);
    out.line("");
    out.styled(&[
        (STRONG, "Chance of winning"),
        (FAINT, " (the margin holds 95 times in 100)"),
    ]);
    for side in Side::BOTH {
        let wiped = if pack.regions.is_empty() {
            String::new()
        } else {
            format!("   wiped out {}", percent(forecast.wiped_out[side]))
        };
        out.styled(&[
            (
                colours(side),
                &format!("  {:width$} ", pack.sides[side].name),
            ),
            (PLAIN, &percent(forecast.wins[side])),
            (PLAIN, &wiped),
        ]);
    }
    out.line(format!("  {:width$} {}", "Draw", percent(forecast.draw)));
    out.line(format!(
        "Battles to come, on average: {:.1} on the table and {:.1} by dice",
        forecast.table_battles, forecast.dice_battles
    ));
    if !forecast.regions.is_empty() {
        out.line("");
        out.styled(&[(STRONG, "Regions at the end of each year, on average")]);
    }
    for year in &forecast.regions {
        let [royalist, parliament] =
            Side::BOTH.map(|side| format!("{} {:4.1}", pack.sides[side].name, year.held[side]));
        out.line(format!("  {}  {royalist}   {parliament}", year.year));
    }
    if !forecast.cards.is_empty() {
        out.line("");
        out.styled(&[
            (STRONG, "Cards, in an average campaign"),
            (
                FAINT,
                " (a card matters when it is applied, or negates another)",
            ),
        ]);
        out.styled(&[(FAINT, "  drawn  matters")]);
    }
    for card in &forecast.cards {
        out.line(format!(
            "  {:5.2}  {:7.2}  {} {}",
            card.drawn, card.mattered, card.number, card.title
        ));
    }
    out.line("");
    out.styled(&[(STRONG, "This assumes")]);
    forecast
        .assumptions
        .iter()
        .for_each(|assumption| out.line(format!("  {assumption}")));
}
