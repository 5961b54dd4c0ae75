//! The events that write a battle's record.

use std::sync::Arc;

use super::{discard, end_turn, seat_index};
use crate::base::{Error, Id, Result, Sides, limits};
use crate::game::{
    Battle, BattleResult, Event, EventDraw, Fate, Force, HeldCard, Manoeuvre, Manoeuvres, Pick, State,
};

pub fn evolve(state: &mut State, event: &Event) -> Result<()> {
    match event {
        &Event::BattleDeclared { battle, kind, ref region, attacker, ref player, big, refights } => {
            if state.battles.len() >= limits::BATTLES {
                return Err(Error::damaged(format!("A campaign has at most {} battles.", limits::BATTLES)));
            }
            if battle as usize != state.battles.len() + 1 {
                return Err(Error::damaged(format!("Battle {battle} is declared out of its turn.")));
            }
            let leader = |side| player.clone().filter(|_| attacker == Some(side));
            let forces = Sides::each(|side| Force { leader: leader(side), ..Force::default() });
            state.battles.push_back(Arc::new(Battle {
                number: battle,
                kind,
                year: state.calendar.year,
                round: state.calendar.round,
                season: state.calendar.season,
                month: state.calendar.month,
                holder: region.as_ref().and_then(|region| state.holder(region)),
                region: region.clone(),
                attacker,
                big,
                refights,
                forces,
                manoeuvres: None,
                tactical_attacker: None,
                weather: None,
                start: None,
                turn_limit: None,
                table: None,
                edge: None,
                outcome: None,
                void: false,
            }));
            if let Some(side) = attacker.filter(|_| player.is_some()) {
                state.order.battles_led[side] += 1;
                end_turn(state);
            }
            return Ok(());
        }
        &Event::LeaderNamed { battle, side, seat, .. } => {
            let seat = seat.map(|seat| seat_index(state, seat)).transpose()?;
            state.order.battles_led[side] +=
                usize::from(record(state, battle)?.forces[side].leader.is_none());
            for (index, each) in state.order.seats.make_mut().iter_mut().enumerate() {
                each.defends =
                    if seat == Some(index) { Some(battle) } else { each.defends.filter(|&b| b != battle) };
            }
        }
        Event::CardsDrawn { cards, .. } => discard(state, cards.iter().map(|drawn| &drawn.card)),
        Event::CardNegated { card, by, .. } => discard(state, [card, by]),
        // These name a battle but change nothing in it, and copying its record would cost time.
        Event::Rolled(_) | Event::DiceOpposed { .. } | Event::FreeRollMade { .. } | Event::Noted { .. } => {
            return Ok(());
        }
        _ => {}
    }
    event.battles().iter().try_for_each(|&number| apply(record(state, number)?, event))
}

fn record(state: &mut State, number: u32) -> Result<&mut Battle> {
    let battle = state.battles.get_mut((number as usize).wrapping_sub(1));
    battle.map(Arc::make_mut).ok_or_else(|| Error::damaged(format!("There is no battle {number}.")))
}

fn apply(battle: &mut Battle, event: &Event) -> Result<()> {
    let forces = &mut battle.forces;
    match event {
        Event::LeaderNamed { side, player, .. } => forces[*side].leader = Some(player.clone()),
        Event::PlayerJoined { side, player, instead: false, .. } => forces[*side].allies.push(player.clone()),
        Event::PlayerJoined { side, player, instead: true, .. } => {
            forces[*side].allies.retain(|ally| ally != player);
            forces[*side].stand_in =
                Some(player.clone()).filter(|_| forces[*side].leader.as_ref() != Some(player));
        }

        Event::CardsDrawn { side, due, cards, .. } => {
            forces[*side].cards_due = Some(due.clone());
            forces[*side].hand.extend(cards.iter().map(|drawn| held(&drawn.card, true, drawn.fate)));
        }
        Event::CardServed { side, card, .. } => forces[*side].hand.push(held(card, false, Fate::Applied)),
        Event::CardNegated { card, by, .. } => {
            for side in crate::base::Side::BOTH {
                let pair =
                    forces[side].hand.make_mut().iter_mut().filter(|held| [card, by].contains(&&held.card));
                pair.filter(|held| held.fate != Fate::Blank).for_each(|held| held.fate = Fate::Negated);
            }
        }
        Event::CardTaken { side, card, .. } => in_hand(&mut forces[*side], card)?.fate = Fate::Taken,
        Event::CardUsed { side, card, on, .. } => {
            let held = in_hand(&mut forces[*side], card)?;
            (held.used, held.used_on) = (true, on.clone());
        }
        Event::OptionChosen { side, card, unit, .. } => {
            in_hand(&mut forces[*side], card)?.option = Some(unit.clone())
        }

        Event::RerollsGranted { side, due, .. } => forces[*side].rerolls_due = Some(due.clone()),
        Event::Recruited { side, dice, units, .. } => {
            (forces[*side].recruit_dice, forces[*side].recruits) = (Some(dice.clone()), Some(units.clone()));
        }
        Event::RerollPicked { side, unit, .. } => {
            (forces[*side].reroll_pick, forces[*side].rerolls_declined) = (unit.clone(), unit.is_none());
        }
        Event::Rerolled { side, unit, face, count, .. } => {
            let force = &mut forces[*side];
            let (Some(dice), Some(units)) = (&mut force.recruit_dice, &mut force.recruits) else {
                return Err(Error::damaged("A die is re-rolled before the side has recruited."));
            };
            let old = Arc::make_mut(dice).insert(unit.clone(), *face).unwrap_or(0);
            Arc::make_mut(units).insert(unit.clone(), *count);
            force.rerolls.push((unit.clone(), old, *face));
            force.reroll_pick = None;
        }
        Event::ArmySettled { side, army, .. } => forces[*side].army = Some(army.clone()),
        Event::TacticalAttackerSettled { side, .. } => battle.tactical_attacker = Some(*side),

        Event::WeatherSet { die, weather, .. } => battle.weather = Some((*die, *weather)),
        Event::StartSet { die, start, turn_limit, .. } => {
            (battle.start, battle.turn_limit) = (Some((*die, *start)), Some(turn_limit.clone()));
        }
        Event::TerrainDealt { table, .. } | Event::TerrainAdjusted { table, .. } => {
            battle.table = Some(table.clone())
        }
        Event::EdgeSettled { edge, .. } => battle.edge = Some(*edge),

        Event::ResultRecorded { winner, kind, name, date, refight, .. } => {
            (battle.kind, battle.void) = (*kind, false);
            battle.outcome =
                Some(BattleResult { winner: *winner, name: name.clone(), date: *date, refight: *refight });
        }
        Event::BattleVoided { .. } => (battle.void, battle.outcome) = (true, None),

        Event::ManoeuvresBegan { chance_deck, .. } => {
            let chance_decks = Sides::each(|_| (**chance_deck).clone());
            battle.manoeuvres = Some(Arc::new(Manoeuvres { chance_decks, ..Manoeuvres::default() }));
        }
        _ => match &mut battle.manoeuvres {
            Some(game) => manoeuvre(Arc::make_mut(game), event)?,
            None => return Err(Error::damaged("The pre-battle game has not begun.")),
        },
    }
    // Later events search these lists, so one with no bound could make replay take for ever.
    let crowded = |force: &Force| force.hand.len() > limits::CARDS || force.allies.len() > limits::PEOPLE;
    if crowded(&battle.forces.royalist) || crowded(&battle.forces.parliament) {
        let (cards, people) = (limits::CARDS, limits::PEOPLE);
        return Err(Error::damaged(format!(
            "A side has at most {cards} cards and {people} allies in a battle."
        )));
    }
    Ok(())
}

fn manoeuvre(game: &mut Manoeuvres, event: &Event) -> Result<()> {
    match event {
        Event::ActionSealed { side, commitment, .. } => {
            game.picks[*side] = Some(Pick::Sealed(commitment.clone()))
        }
        Event::ActionPicked { side, action, .. } => {
            game.picks[*side] = Some(action.clone().map_or(Pick::LeftToDice, Pick::Action));
        }
        Event::ActionsRevealed { actions, points, .. } => {
            game.turns.push(Manoeuvre { actions: actions.clone(), events: Sides::default() });
            (game.picks, game.points) = (Sides::default(), *points);
        }
        Event::EventCardDrawn { side, card, discarded, points, chance_deck, .. } => {
            let turn =
                game.turns.last_mut().ok_or_else(|| Error::damaged("An event comes before any action."))?;
            turn.events[*side].push(EventDraw { card: card.clone(), discarded: *discarded });
            game.points[*side] = *points;
            if let Some(deck) = chance_deck {
                game.chance_decks[*side] = (**deck).clone();
            }
        }
        Event::ManoeuvresEnded { .. } => game.ended = true,
        Event::ChanceDrawn { side, card, reshuffled, .. } => {
            if *reshuffled {
                game.chance_drawn[*side].clear();
            }
            game.chance_drawn[*side].push(card.clone());
        }
        _ => {}
    }
    Ok(())
}

fn held(card: &Id, drawn: bool, fate: Fate) -> HeldCard {
    HeldCard { card: card.clone(), drawn, fate, option: None, used: false, used_on: None }
}

/// The latest copy: a card that was a blank can come back to the same hand as the umpire's gift.
fn in_hand<'a>(force: &'a mut Force, card: &Id) -> Result<&'a mut HeldCard> {
    let held = force.hand.make_mut().iter_mut().rev().find(|held| held.card == *card);
    held.ok_or_else(|| Error::damaged(format!("Card {card} is not in that hand.")))
}
