//! Applying an event. Nothing is judged here, but a ledger comes from other people, so an event that
//! names something which does not exist is damage.

mod battle;
mod names;

use std::sync::Arc;

use super::founding::{check_house_rule, check_pack};
use super::shared::people;
use super::{CardOwner, Event, Player, Seat, State, Turn};
use crate::base::{Error, Result, limits};

pub fn evolve(state: &mut State, event: &Event) -> Result<()> {
    names::check(state, event)?;
    match event {
        Event::CampaignFounded(_) => return Err(Error::damaged("The campaign is founded a second time.")),
        Event::CampaignEnded(ending) => state.ending = Some(ending.clone()),
        Event::CampaignResumed => state.ending = None,

        Event::YearBegan { year, season, month } => {
            (state.calendar.year, state.calendar.season, state.calendar.month) =
                (Some(*year), *season, *month);
            clear_order(state);
            state.order.initiative = None;
            state.order.last_mover = None;
            state.calendar.clock_read = false;
            state.calendar.year_closed = false;
            state.order.turns_this_year = 0;
            state.calendar.battles_before_year = state.battles.len();
        }
        Event::InitiativeWon { side } => {
            clear_order(state);
            state.order.initiative = Some(*side);
        }
        Event::SeatTaken { side, player, forced } => {
            if state.order.seats.len() >= limits::SEATS.into() {
                return Err(Error::damaged(format!("A year has at most {} seats.", limits::SEATS)));
            }
            state.order.seats.push(Seat {
                side: *side,
                player: player.clone(),
                forced: *forced,
                defends: None,
            });
        }
        Event::SeatMoved { from, to, .. } => {
            let (from, to) = (seat_index(state, *from)?, seat_index(state, *to)?);
            let seat = state.order.seats.remove(from);
            state.order.seats.insert(to, seat);
        }
        Event::SeatTakenOver { seat, side, player } => {
            let index = seat_index(state, *seat)?;
            let seat = &mut state.order.seats.make_mut()[index];
            (seat.side, seat.player) = (*side, player.clone());
        }
        Event::RoundBegan { round } => {
            begin_round(state);
            state.calendar.round = Some(*round);
            state.calendar.year_closed = false;
            state.order.seats.make_mut().iter_mut().for_each(|seat| seat.defends = None);
        }
        Event::TurnBegan { side, player } => {
            state.order.turn = Some(Turn { side: *side, player: player.clone() })
        }
        Event::SeasonSet { season, .. } => {
            state.calendar.season = Some(*season);
            state.calendar.clock_read |= state.order.turn.is_some();
        }
        Event::MonthSet { month, .. } => {
            state.calendar.month = Some(*month);
            state.calendar.clock_read |= state.order.turn.is_some();
        }
        Event::YearClosed { .. } => {
            state.calendar.year_closed = true;
            state.order.turn = None;
        }
        Event::Passed { .. } => end_turn(state),

        Event::CardRetained { card, side, player } => {
            let owner = CardOwner { side: *side, player: player.clone() };
            Arc::make_mut(&mut state.cards_out).insert(card.clone(), Some(owner));
        }
        Event::CardDiscarded { card } => discard(state, [card]),
        Event::CardsReturned { cards } => {
            let out = Arc::make_mut(&mut state.cards_out);
            for card in cards {
                out.remove(card);
            }
        }
        Event::ControlChanged { region, holder, .. } => {
            let control = Arc::make_mut(&mut state.control);
            match holder {
                Some(side) => control.insert(region.clone(), *side),
                None => control.remove(region),
            };
        }

        Event::PlayerAdded(player) => {
            state.players.push(player.clone());
            people::check_teams(state)?;
        }
        Event::PlayerRenamed { player, name, .. } => {
            amend(state, player, |known| known.name = name.to_string())
        }
        Event::PlayerRetired { player } => {
            amend(state, player, |known| known.retired = true);
            people::check_teams(state)?;
        }
        Event::PlayerEnlisted { player, side } => {
            amend(state, player, |known| (known.side, known.guest, known.retired) = (*side, false, false));
            people::check_teams(state)?;
        }
        Event::HouseRuleSet { key, value } => {
            check_house_rule(&state.pack, key, value)?;
            Arc::make_mut(&mut state.house).set(key.clone(), value.clone());
        }
        Event::PackReplaced { pack } => {
            check_pack(pack)?;
            names::kept_by(state, pack)?;
            state.pack = pack.clone();
        }
        _ => battle::evolve(state, event)?,
    }
    Ok(())
}

fn clear_order(state: &mut State) {
    begin_round(state);
    state.order.seats.clear();
    state.calendar.round = None;
}

fn begin_round(state: &mut State) {
    state.order.turn = None;
    state.order.turns_this_round = 0;
    state.calendar.battles_before_round = state.battles.len();
}

fn end_turn(state: &mut State) {
    state.order.last_mover = state.order.turn.take().map(|turn| turn.side);
    state.calendar.clock_read = false;
    state.order.turns_this_year += 1;
    state.order.turns_this_round += 1;
}

fn discard<'a>(state: &mut State, cards: impl IntoIterator<Item = &'a crate::base::Id>) {
    Arc::make_mut(&mut state.cards_out).extend(cards.into_iter().map(|card| (card.clone(), None)));
}

fn seat_index(state: &State, seat: u8) -> Result<usize> {
    let index = usize::from(seat).checked_sub(1).filter(|&index| index < state.order.seats.len());
    index.ok_or_else(|| Error::damaged(format!("There is no seat {seat}.")))
}

fn amend(state: &mut State, player: &str, change: impl FnMut(&mut Player)) {
    state.players.make_mut().iter_mut().filter(|known| known.id == player).for_each(change);
}
