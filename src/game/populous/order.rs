//! The order of play: who gets which seat, and which seat may defend.

use std::ops::Range;

use itertools::Itertools;

use super::house::{ONE_BY_ONE, SECOND_COMMANDERS};
use crate::base::text::list;
use crate::base::{Error, Id, Result, Side};
use crate::dice::StepName;
use crate::game::model::{Battle, ComingTurn, Due, Event, Round, State, Transaction, not_due};
use crate::game::shared::flow;

/// The seats that attack in a round.
pub fn half(state: &State, round: Round) -> Range<usize> {
    // While the order is being named, it is not yet at its full length.
    let seats = if state.calendar.round.is_some() {
        state.order.seats.len()
    } else {
        2 * seats_a_side(state)
    };
    let middle = seats.div_ceil(2);
    if round == Round::Early {
        0..middle
    } else {
        middle..seats
    }
}

/// The round in which a seat attacks, by its index.
pub fn round_of_seat(state: &State, seat: usize) -> Round {
    if half(state, Round::Early).contains(&seat) {
        Round::Early
    } else {
        Round::Late
    }
}

/// A seat attacks in one round, and defends in the other.
fn other_round(round: Round) -> Round {
    if round == Round::Early {
        Round::Late
    } else {
        Round::Early
    }
}

pub fn coming_turn(state: &State, player: &Id) -> Option<ComingTurn> {
    let seats = || {
        state
            .order
            .seats
            .iter()
            .positions(|seat| seat.player == *player)
    };
    let unused = seats().find(|&seat| seat >= state.order.turns_this_year);
    if let Some(seat) = unused.filter(|_| !state.calendar.year_closed) {
        return Some(ComingTurn::AttacksIn(round_of_seat(state, seat)));
    }
    let round_to_come = state
        .calendar
        .round
        .filter(|&round| round == Round::Early)
        .map(other_round);
    seats().next().and(round_to_come).map(ComingTurn::DefendsIn)
}

fn seats_a_side(state: &State) -> usize {
    let teams = Side::BOTH.map(|side| state.team(side).count()).into_iter();
    let by_players = if state.house.has(SECOND_COMMANDERS) {
        teams.min()
    } else {
        teams.max()
    };
    state
        .house
        .seats()
        .map(|seats| seats / 2)
        .or(by_players)
        .unwrap_or(1)
}

/// In one year.
pub fn battles_and_nights(state: &State) -> [usize; 2] {
    let in_a_round = seats_a_side(state);
    let smaller_team = Side::BOTH
        .map(|side| state.team(side).count())
        .into_iter()
        .min();
    let at_once = if state.house.has(ONE_BY_ONE) {
        1
    } else {
        smaller_team.unwrap_or(1).max(1)
    };
    [2 * in_a_round, 2 * in_a_round.div_ceil(at_once)]
}

pub fn defenders_against(state: &State, seat: usize) -> Vec<Id> {
    let seats = &state.order.seats;
    // A seat that is being named is for the other side than the last.
    let side = seats
        .get(seat)
        .map(|seat| seat.side)
        .or(seats.last().map(|last| last.side.enemy()));
    let round = round_of_seat(state, seat);
    let is_now = state.calendar.round == Some(round);
    let others = half(state, other_round(round)).filter_map(|index| seats.get(index));
    let free =
        others.filter(|other| Some(other.side) != side && !(is_now && other.defends.is_some()));
    free.map(|other| other.player.clone()).unique().collect()
}

/// The players of a side who have a seat still to take.
fn unseated(state: &State, side: Side) -> Vec<Id> {
    let (seats, players) = (seats_a_side(state), state.team(side).count().max(1));
    let years = state
        .calendar
        .year
        .unwrap_or(0)
        .saturating_sub(state.founding.year.unwrap_or(0));
    // The odd seats go on each year from where the last year's left off.
    let first_spare = usize::from(years) * (seats % players) % players;
    let share = |place: usize| {
        seats / players + usize::from((place + players - first_spare) % players < seats % players)
    };
    let taken = |player: &Id| state.seats_of(player);
    let team = state.team(side).map(|player| player.id.clone());
    let waiting: Vec<Id> = team
        .clone()
        .enumerate()
        .filter(|(place, id)| taken(id) < share(*place))
        .map(|(_, id)| id)
        .collect();
    // The teams can change while the order is being named.
    if waiting.is_empty() {
        team.collect()
    } else {
        waiting
    }
}

pub fn seat_due(state: &State, first: Side) -> Option<Due> {
    let taken = state.order.seats.len();
    let side = if taken.is_multiple_of(2) {
        first
    } else {
        first.enemy()
    };
    (taken < 2 * seats_a_side(state)).then(|| match &unseated(state, side)[..] {
        [only] => Event::SeatTaken {
            side,
            player: only.clone(),
            forced: true,
        }
        .into(),
        players => Due::Order {
            side,
            players: players.to_vec(),
        },
    })
}

/// Fills the next seats. A name may also stand for a seat that was taken without asking.
pub fn name_seats(tx: &mut Transaction, players: &[Id], mut due: Due) -> Result<()> {
    let mut named = tx
        .state()
        .order
        .seats
        .iter()
        .rposition(|seat| !seat.forced)
        .map_or(0, |last| last + 1);
    for player in players {
        let state = tx.state();
        let unnamed = state.order.seats.get(named..).unwrap_or_default();
        if let Some(place) = unnamed.iter().position(|seat| seat.player == *player) {
            named += place + 1;
            continue;
        }
        let side = match &due {
            Due::Order { side, players } if players.contains(player) => *side,
            Due::Order { side, players } => {
                let (seat, name) = (state.order.seats.len() + 1, state.name(player));
                let players = list(players.iter().map(|player| state.name(player)), "or");
                return Err(Error::refused(format!("{name} cannot take seat {seat}."))
                    .hint(format!(
                        "The rule: {}",
                        state.ruleset().rule(StepName::Order)
                    ))
                    .hint(format!(
                        "That seat is for {}: {players}.",
                        state.pack.side(*side)
                    )));
            }
            _ if state.order.seats.is_empty() => {
                return Err(not_due(state, &due, "No seat", Some(StepName::Order)));
            }
            _ => {
                let order = list(
                    state
                        .order
                        .seats
                        .iter()
                        .map(|seat| state.name(&seat.player)),
                    "and",
                );
                return Err(Error::refused(format!(
                    "There is no seat there for {}.",
                    state.name(player)
                ))
                .hint(format!("The seats fall to {order}, in that order.")));
            }
        };
        tx.record(Event::SeatTaken {
            side,
            player: player.clone(),
            forced: false,
        })?;
        named = tx.state().order.seats.len();
        due = flow::settle(&mut tx.decision)?;
    }
    Ok(())
}

pub fn defender_due(state: &State, battle: &Battle) -> Option<Due> {
    let side = battle.attacker?.enemy();
    if battle.forces[side].leader.is_some() {
        return None;
    }
    let others = half(state, other_round(state.calendar.round?));
    let mut players: Vec<(Id, Option<u8>)> = Vec::new();
    for index in others {
        let seat = &state.order.seats[index];
        if seat.side == side
            && seat.defends.is_none()
            && players.iter().all(|(id, _)| *id != seat.player)
        {
            players.push((seat.player.clone(), Some(index as u8 + 1)));
        }
    }
    if players.is_empty() {
        players.extend(state.team(side).map(|player| (player.id.clone(), None)));
    }
    let battle = battle.number;
    Some(match &players[..] {
        [(player, seat)] => Event::LeaderNamed {
            battle,
            side,
            player: player.clone(),
            seat: *seat,
            forced: true,
        }
        .into(),
        _ => Due::Defend {
            battle,
            side,
            players,
        },
    })
}

/// The umpire brings a player's next seat to the front, or gives them the seat that is due.
pub fn give_turn(state: &State, side: Side, player: &Id) -> Result<Vec<Event>> {
    let (next, player) = (state.order.turns_this_year, player.clone());
    let begins = Event::TurnBegan {
        side,
        player: player.clone(),
    };
    let unused = state.order.seats.get(next..).unwrap_or_default();
    let to = (next as u8).saturating_add(1);
    let seating = match (
        state.calendar.round,
        unused.iter().position(|seat| seat.player == player),
    ) {
        (None, _) => {
            return Err(
                Error::refused("The order of play is not settled yet.").hint("Name it first.")
            );
        }
        (Some(Round::Consolidation), _) => return Ok(vec![begins]),
        _ if unused.is_empty() || state.calendar.year_closed => {
            return Err(Error::refused("This year has no turn left to give.")
                .hint("Record the open results first."));
        }
        (_, Some(place)) => Event::SeatMoved {
            player,
            from: to + place as u8,
            to,
        },
        (_, None) => Event::SeatTakenOver {
            seat: to,
            side,
            player,
        },
    };
    Ok([seating]
        .into_iter()
        .chain(state.order.turn.as_ref().map(|_| begins))
        .collect())
}
