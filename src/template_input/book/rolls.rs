//! The book's appendix of every roll.

use itertools::join;
use serde::Serialize;

use crate::base::text::capitalised;
use crate::campaign::Campaign;
use crate::dice::{Deck, Roll};
use crate::game::{Event, State};
use crate::report::wording;

#[derive(Serialize)]
pub(super) struct RollLine {
    numbers: String,
    text: String,
    void: bool,
}

/// Rolls made one after another for one purpose share a line.
pub(super) fn roll_lines(campaign: &Campaign) -> Vec<RollLine> {
    let (state, mut lines) = (campaign.state(), Vec::new());
    let first_source = |roll: &Roll| Some(campaign.roll(roll.reuses?)?.1.source);
    let kind = |roll: &Roll| {
        (
            roll.step,
            roll.battle,
            roll.side,
            roll.source,
            first_source(roll),
        )
    };
    for entry in campaign.entries() {
        let rolls: Vec<&Roll> = entry.rolls().collect();
        let stated = entry.events.iter().find_map(Event::stated_purpose);
        for run in rolls.chunk_by(|a, b| kind(a) == kind(b)) {
            let (Some(first), Some(last)) = (run.first(), run.last()) else {
                continue;
            };
            let usual = || capitalised(first.step.purpose().trim_start_matches("the "));
            let purpose = stated
                .as_ref()
                .map_or_else(usual, |purpose| format!("“{purpose}”"));
            let battle = first.battle.map(|number| format!("battle {number}"));
            let side = first.side.map(|side| state.pack.sides[side].name.clone());
            let source = match first_source(first) {
                Some(first) => format!(" (reused, first {})", wording::source_in_brief(first)),
                None if first.is_typed() => " (typed in)".to_owned(),
                None => String::new(),
            };
            let what = join([purpose].into_iter().chain(battle).chain(side), ", ");
            lines.push(RollLine {
                numbers: if run.len() == 1 {
                    first.number.to_string()
                } else {
                    format!("{}–{}", first.number, last.number)
                },
                text: format!("{what}: {}{source}", faces(state, run)),
                void: campaign.is_void(entry.seq),
            });
        }
    }
    lines
}

/// "Wood, Field; d4 2, 3". A campaign card goes by its number.
fn faces(state: &State, rolls: &[&Roll]) -> String {
    let kind = |roll: &Roll| roll.card.is_none().then_some(roll.sides);
    let face = |roll: &&Roll| match roll.deck.zip(roll.card.as_ref()) {
        Some((Deck::Campaign, card)) => card.to_string(),
        Some((deck, card)) => wording::card(&state.pack, deck, card),
        None => roll.face.to_string(),
    };
    let runs = rolls.chunk_by(|a, b| kind(a) == kind(b)).map(|run| {
        let die = run
            .first()
            .and_then(|roll| kind(roll))
            .map(|sides| format!(" on d{sides}"));
        join(run.iter().map(face), ", ") + &die.unwrap_or_default()
    });
    join(runs, "; ")
}
