//! Applying an event. Nothing is judged here, but a ledger comes from other people, so an event that
//! names something which does not exist is damage.

mod battle;
mod clearing;
mod direction;
mod manoeuvres;
mod references;
mod replacement;
mod roster;
mod turnout;

#[cfg(feature = "print")]
pub use references::kept_by;
pub(super) use roster::take_in_names;

use std::sync::Arc;

use super::founding::{check_house_rule, check_teams};
use super::{
    Battle, BattleResult, CardOwner, DeedKind, Event, EventDraw, Fate, Pick, Player, Seat, State,
    Turn,
};
use crate::base::{Error, Result, limits};
use battle::{force, in_hand, record};

#[deny(clippy::wildcard_enum_match_arm)]
pub fn evolve(state: &mut State, event: &Event) -> Result<()> {
    references::check(state, event)?;
    match event {
        Event::CampaignFounded(_) => {
            return Err(Error::damaged("The campaign is founded a second time."));
        }
        Event::CampaignEnded(ending) => state.ending = Some(ending.clone()),
        Event::CampaignResumed => state.ending = None,
        Event::TallyChanged(changed) => {
            state
                .tallies
                .set(&changed.name, &changed.owner, changed.value)?
        }
        Event::PeriodBegan { label } => direction::begin_period(state, label)?,
        Event::UnitImprovised { unit, name } => direction::improvise(state, unit, name)?,
        Event::BattleArranged(arranged) => direction::arrange(state, arranged)?,
        Event::BattleReadied { battle, turn_limit } => {
            direction::make_ready(state, *battle, turn_limit)?
        }

        Event::YearBegan {
            year,
            season,
            month,
        } => {
            (
                state.calendar.year,
                state.calendar.season,
                state.calendar.month,
            ) = (Some(*year), *season, *month);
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
        Event::SeatTaken {
            side,
            player,
            forced,
        } => {
            if state.order.seats.len() >= limits::SEATS.into() {
                return Err(Error::damaged(format!(
                    "A year has at most {} seats.",
                    limits::SEATS
                )));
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
            state
                .order
                .seats
                .make_mut()
                .iter_mut()
                .for_each(|seat| seat.defends = None);
        }
        Event::TurnBegan { side, player } => {
            state.order.turn = Some(Turn {
                side: *side,
                player: player.clone(),
                stand_in: None,
            })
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
            state.order.interrupted.clear();
        }
        Event::Passed { .. } => end_turn(state),

        Event::CardRetained { card, side, player } => {
            let owner = CardOwner {
                side: *side,
                player: player.clone(),
            };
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
            check_teams(state)?;
        }
        Event::PlayerRenamed { player, name, .. } => {
            amend(state, player, |known| known.name = name.to_string())
        }
        Event::PlayerRetired { player } => {
            amend(state, player, |known| known.retired = true);
            turnout::note_absences(state);
            check_teams(state)?;
        }
        Event::PlayerEnlisted { player, side } => {
            amend(state, player, |known| {
                (known.side, known.guest, known.retired) = (*side, false, false)
            });
            turnout::note_absences(state);
            check_teams(state)?;
        }
        Event::PlayerLeft { player } | Event::PlayerReturned { player } => {
            let away = matches!(event, Event::PlayerLeft { .. });
            amend(state, player, |known| known.away = away);
            turnout::note_absences(state);
        }
        Event::StandInNamed {
            battle,
            side,
            player,
            leaves,
            ..
        } => {
            battle::stand_in(state, *battle, *side, player, leaves)?;
            if let Some(battle) = *battle {
                turnout::note_arrival(state, battle, *side, player)?;
            }
        }
        Event::HouseRuleSet { key, value } => {
            check_house_rule(state.game, &state.pack, key, value)?;
            Arc::make_mut(&mut state.house).set(key.clone(), value.clone());
        }
        Event::PackReplaced { pack } => {
            replacement::replace(state, pack)?;
        }

        &Event::BattleDeclared {
            battle,
            kind,
            ref region,
            attacker,
            ref player,
            big,
            refights,
        } => {
            let new = battle::declared(state, battle, kind, region.clone())?;
            battle::open(
                state,
                Battle {
                    attacker,
                    big,
                    refights,
                    ..new
                },
                player.as_ref(),
            );
        }
        &Event::LeaderNamed {
            battle,
            side,
            ref player,
            seat,
            ..
        } => battle::name_leader(state, battle, side, player, seat)?,
        &Event::PlayerJoined {
            battle,
            side,
            ref player,
            instead,
        } => {
            battle::join(force(state, battle, side)?, player, instead)?;
            turnout::note_arrival(state, battle, side, player)?;
        }

        &Event::CardsDrawn {
            battle,
            side,
            ref due,
            ref cards,
        } => {
            discard(state, cards.iter().map(|drawn| &drawn.card));
            direction::cards_due(state, battle, side, due)?;
            let force = force(state, battle, side)?;
            for drawn in cards {
                battle::add_to_hand(force, &drawn.card, true, drawn.fate)?;
            }
        }
        &Event::CardServed {
            battle,
            side,
            ref card,
        } => {
            battle::add_to_hand(force(state, battle, side)?, card, false, Fate::Applied)?;
            // The other army may have been settled while this side was choosing.
            if state
                .pack
                .card(card)
                .is_some_and(|card| card.clauses().any(|(_, enemy)| enemy))
            {
                force(state, battle, side.enemy())?.army = None;
            }
        }
        Event::CardNegated { card, by, battles } => {
            discard(state, [card, by]);
            for &number in battles {
                battle::negate(record(state, number)?, [card, by]);
            }
        }
        &Event::CardTaken {
            battle,
            side,
            ref card,
        } => in_hand(state, battle, side, card)?.fate = Fate::Taken,
        &Event::CardUsed {
            battle,
            side,
            ref card,
            ref on,
        } => {
            let held = in_hand(state, battle, side, card)?;
            (held.used, held.used_on) = (true, on.clone());
        }
        &Event::OptionChosen {
            battle,
            side,
            ref card,
            ref unit,
            ..
        } => in_hand(state, battle, side, card)?.option = Some(unit.clone()),

        Event::RerollsGranted { battle, side, due } => {
            force(state, *battle, *side)?.rerolls_due = Some(due.clone())
        }
        Event::Recruited {
            battle,
            side,
            dice,
            units,
        } => {
            let force = force(state, *battle, *side)?;
            (force.recruit_dice, force.recruits) = (Some(dice.clone()), Some(units.clone()));
        }
        Event::RerollPicked { battle, side, unit } => {
            let force = force(state, *battle, *side)?;
            (force.reroll_pick, force.rerolls_declined) = (unit.clone(), unit.is_none());
        }
        &Event::Rerolled {
            battle,
            side,
            ref unit,
            face,
            count,
        } => battle::reroll(force(state, battle, side)?, unit, face, count)?,
        Event::ArmySettled { battle, side, army } => {
            force(state, *battle, *side)?.army = Some(army.clone())
        }
        Event::TacticalAttackerSettled { battle, side } => {
            record(state, *battle)?.tactical_attacker = Some(*side)
        }

        Event::ManoeuvresBegan {
            battle,
            chance_deck,
        } => manoeuvres::begin(record(state, *battle)?, chance_deck),
        Event::ActionSealed {
            battle,
            side,
            commitment,
        } => manoeuvres::of(state, *battle)?.picks[*side] = Some(Pick::Sealed(commitment.clone())),
        Event::ActionPicked {
            battle,
            side,
            action,
        } => {
            let pick = action.clone().map_or(Pick::LeftToDice, Pick::Action);
            manoeuvres::of(state, *battle)?.picks[*side] = Some(pick);
        }
        Event::ActionsRevealed {
            battle,
            actions,
            points,
        } => manoeuvres::of(state, *battle)?.reveal(actions, *points),
        &Event::EventCardDrawn {
            battle,
            side,
            ref card,
            discarded,
            points,
            ref chance_deck,
        } => {
            let draw = EventDraw {
                card: card.clone(),
                discarded,
            };
            manoeuvres::of(state, battle)?.draw_event(
                side,
                draw,
                points,
                chance_deck.as_deref(),
            )?;
        }
        Event::ManoeuvresEnded { battle } => manoeuvres::of(state, *battle)?.ended = true,
        &Event::ChanceDrawn {
            battle,
            side,
            ref card,
            reshuffled,
        } => manoeuvres::of(state, battle)?.draw_chance(side, card, reshuffled),

        &Event::WeatherSet {
            battle,
            die,
            ref weather,
        } => record(state, battle)?.weather = Some((die, weather.clone())),
        &Event::StartSet {
            battle,
            die,
            ref start,
            ref turn_limit,
        } => {
            let battle = record(state, battle)?;
            (battle.start, battle.turn_limit) =
                (Some((die, start.clone())), Some(turn_limit.clone()));
        }
        Event::TerrainDealt { battle, table } | Event::TerrainAdjusted { battle, table } => {
            record(state, *battle)?.table = Some(table.clone())
        }
        Event::EdgeSettled { battle, edge } => {
            let battle = record(state, *battle)?;
            battle.edge = Some(*edge);
            turnout::note_commanders(battle);
        }

        &Event::ResultRecorded {
            battle,
            winner,
            kind,
            ref name,
            date,
            refight,
        } => {
            let (name, details) = (name.clone(), Default::default());
            battle::conclude(
                state,
                battle,
                kind,
                BattleResult {
                    winner,
                    name,
                    date,
                    refight,
                    place: 0,
                    details,
                    moves_region: state.game.winner_takes(state),
                },
            )?;
        }
        Event::BattleDescribed {
            battle,
            name,
            date,
            details,
        } => battle::describe(record(state, *battle)?, name, *date, details)?,
        Event::BattleVoided { battle } => {
            let battle = record(state, *battle)?;
            (battle.void, battle.outcome) = (true, None);
        }

        Event::BattleCleared {
            battle,
            kept,
            retimed,
        } => clearing::clear(state, *battle, kept, *retimed)?,
        Event::TurnGivenBack { battle } => clearing::give_turn_back(state, *battle)?,

        Event::NameAdded(named) => roster::add(state, (**named).clone())?,
        Event::NameChanged { who, name, .. } => roster::named(state, who)?.name = name.clone(),
        Event::NameGiven { who, player } => roster::named(state, who)?.player = player.clone(),
        Event::NamesServed { battle, side, who } => {
            force(state, *battle, *side)?.names = Some(who[..].into())
        }
        Event::NameHonoured { who, text, battle } => {
            roster::add_deed(state, who, DeedKind::Honour(text.clone()), *battle)?
        }
        Event::FateMet { who, fate, battle } => {
            roster::add_deed(state, who, DeedKind::Fate(*fate), *battle)?
        }
        Event::DeedRetracted { who, place, .. } => roster::retract(state, who, *place)?,

        // What rolls came to is in the events after them, and the rest is no part of the game.
        Event::Rolled(_)
        | Event::DiceOpposed { .. }
        | Event::FreeRollMade { .. }
        | Event::TableRolled(_)
        | Event::Noted { .. }
        | Event::NoteEdited(_)
        | Event::BattleLetStand { .. }
        | Event::Ruled { .. }
        | Event::PickedAtRandom
        | Event::PickedWithSkill { .. }
        | Event::EntriesVoided { .. }
        | Event::SecretRevealed { .. }
        | Event::Resealed { .. }
        | Event::TornLineSaved { .. }
        | Event::Recovered { .. } => {}
    }
    Ok(())
}

fn clear_order(state: &mut State) {
    begin_round(state);
    state.order.seats.clear();
    state.calendar.round = None;
}

fn begin_round(state: &mut State) {
    state.order.interrupted.clear();
    state.order.turn = None;
    state.order.turns_this_round = 0;
    state.calendar.battles_before_round = state.battles.len();
}

fn end_turn(state: &mut State) {
    // A turn that was given back has been counted once already.
    if let Some(waiting) = state.order.interrupted.pop() {
        (state.order.turn, state.calendar.clock_read) = waiting;
        return;
    }
    state.order.last_mover = state.order.turn.take().map(|turn| turn.side);
    state.calendar.clock_read = false;
    state.order.turns_this_year += 1;
    state.order.turns_this_round += 1;
}

fn discard<'a>(state: &mut State, cards: impl IntoIterator<Item = &'a crate::base::Id>) {
    Arc::make_mut(&mut state.cards_out).extend(cards.into_iter().map(|card| (card.clone(), None)));
}

fn seat_index(state: &State, seat: u8) -> Result<usize> {
    let index = usize::from(seat)
        .checked_sub(1)
        .filter(|&index| index < state.order.seats.len());
    index.ok_or_else(|| Error::damaged(format!("There is no seat {seat}.")))
}

fn amend(state: &mut State, player: &str, change: impl FnMut(&mut Player)) {
    state
        .players
        .make_mut()
        .iter_mut()
        .filter(|known| known.id == player)
        .for_each(change);
}
