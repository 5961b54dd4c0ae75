//! The course of a year: initiative, the order of play, the two rounds, and consolidation.

use super::house::{ONE_BY_ONE, RESHUFFLE_EACH_ROUND, SECOND_COMMANDERS};
use super::{Populous, clock, order, prepare};
use crate::dice::{RollPurpose, StepName};
use crate::game::model::{BattleKind, Due, Event, Round, Seat, State};
use crate::game::shared::{attack, cards, turnout, year};

pub fn due(state: &State) -> Due {
    if let Some(opening) = year::opening(&Populous, state) {
        return opening.into();
    }
    let Some(round) = state.calendar.round else {
        return before_the_rounds(state);
    };
    let open = cards::round(state).filter(|battle| battle.is_open());
    let declaring = open.clone().find_map(|battle| match battle.kind {
        BattleKind::Dice => Some(Due::Roll(
            RollPurpose::new(StepName::Consolidation).battle(battle.number),
        )),
        BattleKind::Table => order::defender_due(state, battle),
    });
    if let Some(due) = declaring {
        return due;
    }
    let seat = next_attacker(state, round);
    let fight_now = seat.is_none() || state.house.has(ONE_BY_ONE);
    let second = || {
        state
            .house
            .has(SECOND_COMMANDERS)
            .then(|| turnout::second_commander(state))
            .flatten()
            .map(Due::from)
    };
    if let Some(due) = fight_now
        .then(|| second().or_else(|| prepare::due(state, open)))
        .flatten()
    {
        return due;
    }
    match (seat, &state.order.turn) {
        (None, _) => after(state, round),
        (Some(seat), None) => Event::TurnBegan {
            side: seat.side,
            player: seat.player.clone(),
        }
        .into(),
        (Some(_), Some(turn)) => {
            let attack = || Due::Attack {
                side: turn.side,
                player: turn.mover().clone(),
            };
            clock::due(state).unwrap_or_else(attack)
        }
    }
}

fn before_the_rounds(state: &State) -> Due {
    // Consolidation goes round the order, so even a first year that is cut short needs one.
    if state.calendar.year_closed && !needs_consolidation(state) {
        return year::wipe_out(state)
            .unwrap_or_else(|| year::next(&Populous, state))
            .into();
    }
    match state.order.initiative {
        None => Due::Roll(RollPurpose::new(StepName::Initiative)),
        Some(first) => order::seat_due(state, first).unwrap_or_else(|| {
            begin(
                state,
                if state.calendar.year_closed {
                    Round::Consolidation
                } else {
                    Round::Early
                },
            )
        }),
    }
}

fn next_attacker(state: &State, round: Round) -> Option<&Seat> {
    match round {
        _ if state.calendar.year_closed => None,
        Round::Early | Round::Late => {
            let next = state.order.turns_this_year;
            state
                .order
                .seats
                .get(next)
                .filter(|_| next < order::half(state, round).end)
        }
        // Rulings can leave regions that no seat can reach, and passing for ever would not help.
        Round::Consolidation => {
            let reachable = state
                .order
                .seats
                .iter()
                .any(|seat| attack::targets(state, seat.side).next().is_some());
            state
                .order
                .seats
                .get(state.order.turns_this_round % state.order.seats.len().max(1))
                .filter(|_| reachable)
        }
    }
}

fn needs_consolidation(state: &State) -> bool {
    state.in_land_grab() && state.has_free_region()
}

fn after(state: &State, round: Round) -> Due {
    match (year::wipe_out(state), round) {
        (Some(end), _) => end.into(),
        (None, Round::Early) if !state.calendar.year_closed => begin(state, Round::Late),
        (None, Round::Early | Round::Late) if needs_consolidation(state) => {
            begin(state, Round::Consolidation)
        }
        (None, _) => year::next(&Populous, state).into(),
    }
}

fn begin(state: &State, round: Round) -> Due {
    let reshuffle = state
        .house
        .has(RESHUFFLE_EACH_ROUND)
        .then(|| cards::gather(state))
        .flatten();
    Due::Record(
        [Event::RoundBegan { round }]
            .into_iter()
            .chain(reshuffle)
            .collect(),
    )
}
