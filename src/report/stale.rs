//! Which printed papers a correction has put out of date.

use std::collections::BTreeSet;

use crate::base::Side;
use crate::game::{Battle, Event, State};
use crate::pack::house::LATER_CARDS;

/// The arguments of `muster print` for each paper that differs between two states.
pub fn papers(before: &State, after: &State, events: &[Event]) -> Vec<String> {
    let names = before.players.iter().any(|player| after.name(&player.id) != player.name);
    let pack = before.pack != after.pack;
    let rules = pack || before.house != after.house;
    let touched: BTreeSet<u32> = events.iter().flat_map(Event::battles).copied().collect();
    let sheet_changed = |old: &Battle| match after.battle(old.number) {
        Ok(new) => {
            new.is_ready()
                && !new.void
                && (**new != *old || touched.contains(&old.number) || old.is_open() && (names || rules))
        }
        Err(_) => false,
    };
    let sheets = before.battles.iter().filter(|old| old.is_ready() && sheet_changed(old));
    let kept = |state: &State| {
        Side::BOTH.map(|side| state.retained(side).map(|(card, _)| card.clone()).collect::<Vec<_>>())
    };
    let standing = names
        || pack
        || before.control != after.control
        || kept(before) != kept(after)
        || before.order.seats != after.order.seats;
    let moment = |state: &State| {
        (
            state.calendar.year,
            state.calendar.season,
            state.calendar.month,
            state.order.turn.clone(),
            state.ending.clone(),
        )
    };
    let battles = before.battles != after.battles;
    let others = [
        (
            "map",
            !after.pack.regions.is_empty()
                && (standing
                    || moment(before) != moment(after)
                    || before.battles.len() != after.battles.len()),
        ),
        ("roster", standing || battles || before.players != after.players),
        ("reference", rules),
        ("cards", pack || before.house.has(LATER_CARDS) != after.house.has(LATER_CARDS)),
    ];
    let others = others.into_iter().filter(|(_, stale)| *stale).map(|(paper, _)| paper.to_owned());
    sheets.map(|battle| format!("battle {}", battle.number)).chain(others).collect()
}

/// The battles whose sheets may be in someone's hands, and which are no longer to be fought as printed.
pub fn withdrawn(before: &State, after: &State) -> Vec<u32> {
    let stands = |number| after.battle(number).is_ok_and(|battle| battle.is_ready() && !battle.void);
    before
        .battles_after(0)
        .filter(|battle| battle.is_ready() && !stands(battle.number))
        .map(|b| b.number)
        .collect()
}
