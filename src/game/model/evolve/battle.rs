//! Writing a battle's record.

use std::sync::Arc;

use chrono::NaiveDate;

use super::{end_turn, seat_index};
use crate::base::{Error, Id, Result, Side, Sides, limits};
use crate::game::model::{Battle, BattleKind, BattleResult, Details, Fate, Force, HeldCard, State};

pub fn record(state: &mut State, number: u32) -> Result<&mut Battle> {
    let battle = state.battles.get_mut((number as usize).wrapping_sub(1));
    battle
        .map(Arc::make_mut)
        .ok_or_else(|| Error::damaged(format!("There is no battle {number}.")))
}

pub fn force(state: &mut State, battle: u32, side: Side) -> Result<&mut Force> {
    Ok(&mut record(state, battle)?.forces[side])
}

/// The latest copy: a card that was a blank can come back to the same hand as the umpire's gift.
pub fn in_hand<'a>(
    state: &'a mut State,
    battle: u32,
    side: Side,
    card: &Id,
) -> Result<&'a mut HeldCard> {
    let hand = force(state, battle, side)?.hand.make_mut();
    let held = hand.iter_mut().rev().find(|held| held.card == *card);
    held.ok_or_else(|| Error::damaged(format!("Card {card} is not in that hand.")))
}

/// The next battle's record, with only its time and place filled in.
pub fn declared(
    state: &State,
    number: u32,
    kind: BattleKind,
    region: Option<Id>,
) -> Result<Battle> {
    if state.battles.len() >= limits::BATTLES {
        return Err(Error::damaged(format!(
            "A campaign has at most {} battles.",
            limits::BATTLES
        )));
    }
    if number as usize != state.battles.len() + 1 {
        return Err(Error::damaged(format!(
            "Battle {number} is declared out of its turn."
        )));
    }
    Ok(Battle {
        number,
        kind,
        year: state.calendar.year,
        round: state.calendar.round,
        season: state.calendar.season,
        month: state.calendar.month,
        period: state.calendar.period.clone(),
        arranged: None,
        readied: false,
        holder: region.as_ref().and_then(|region| state.holder(region)),
        region,
        attacker: None,
        big: false,
        refights: None,
        forces: Sides::default(),
        manoeuvres: None,
        tactical_attacker: None,
        weather: None,
        start: None,
        turn_limit: None,
        table: None,
        left_to_players: state.pack.left_to_players(),
        edge: None,
        outcome: None,
        void: false,
    })
}

/// A `player` who declared it leads the attack, or stands in for whoever's turn it was.
pub fn open(state: &mut State, mut battle: Battle, player: Option<&Id>) {
    if let Some((side, player)) = battle.attacker.zip(player) {
        let force = &mut battle.forces[side];
        let lent = state
            .order
            .turn
            .as_ref()
            .filter(|turn| turn.stand_in.as_ref() == Some(player));
        force.leader = Some(lent.map_or(player, |turn| &turn.player).clone());
        force.stand_in = lent.map(|_| player.clone());
        force.covers_absence = lent.is_some();
        state.order.battles_led[side] += 1;
        end_turn(state);
    }
    state.battles.push_back(Arc::new(battle));
}

pub fn name_leader(
    state: &mut State,
    battle: u32,
    side: Side,
    player: &Id,
    seat: Option<u8>,
) -> Result<()> {
    let seat = seat.map(|seat| seat_index(state, seat)).transpose()?;
    let replaced = force(state, battle, side)?.leader.replace(player.clone());
    state.order.battles_led[side] += usize::from(replaced.is_none());
    for (index, each) in state.order.seats.make_mut().iter_mut().enumerate() {
        if seat == Some(index) {
            each.defends = Some(battle);
        } else if each.defends == Some(battle) {
            each.defends = None;
        }
    }
    Ok(())
}

pub fn join(force: &mut Force, player: &Id, instead: bool) -> Result<()> {
    if instead {
        force.covers_absence = false;
        force.allies.retain(|ally| ally != player);
        force.stand_in = Some(player.clone()).filter(|_| force.leader.as_ref() != Some(player));
    } else {
        force.allies.push(player.clone());
    }
    check_size(force)
}

pub fn stand_in(
    state: &mut State,
    battle: Option<u32>,
    side: Side,
    player: &Id,
    leaves: &[u32],
) -> Result<()> {
    for &other in leaves {
        force(state, other, side)?
            .allies
            .retain(|ally| ally != player);
    }
    let Some(battle) = battle else {
        let turn = state
            .order
            .turn
            .as_mut()
            .ok_or_else(|| Error::damaged("There is no turn to stand in for."))?;
        turn.stand_in = Some(player.clone()).filter(|player| *player != turn.player);
        return Ok(());
    };
    let force = force(state, battle, side)?;
    join(force, player, true)?;
    force.covers_absence = force.stand_in.is_some();
    Ok(())
}

pub fn add_to_hand(force: &mut Force, card: &Id, drawn: bool, fate: Fate) -> Result<()> {
    force.hand.push(HeldCard {
        card: card.clone(),
        drawn,
        fate,
        option: None,
        used: false,
        used_on: None,
    });
    check_size(force)
}

/// Later events search these lists, so one with no bound could make replay take for ever.
fn check_size(force: &Force) -> Result<()> {
    let (cards, people) = (limits::CARDS, limits::PEOPLE);
    if force.hand.len() > cards || force.allies.len() > people {
        return Err(Error::damaged(format!(
            "A side has at most {cards} cards and {people} allies in a battle."
        )));
    }
    Ok(())
}

pub fn negate(battle: &mut Battle, pair: [&Id; 2]) {
    for side in Side::BOTH {
        for held in battle.forces[side].hand.make_mut() {
            if pair.contains(&&held.card) && held.fate != Fate::Blank {
                held.fate = Fate::Negated;
            }
        }
    }
}

pub fn reroll(force: &mut Force, unit: &Id, face: u16, count: u16) -> Result<()> {
    let (Some(dice), Some(units)) = (&mut force.recruit_dice, &mut force.recruits) else {
        return Err(Error::damaged(
            "A die is re-rolled before the side has recruited.",
        ));
    };
    let old = Arc::make_mut(dice).insert(unit.clone(), face).unwrap_or(0);
    Arc::make_mut(units).insert(unit.clone(), count);
    force.rerolls.push((unit.clone(), old, face));
    force.reroll_pick = None;
    Ok(())
}

/// What was told of a battle outlasts an amendment, but for the margin of a victory that has been overturned.
pub fn conclude(
    state: &mut State,
    number: u32,
    kind: BattleKind,
    mut result: BattleResult,
) -> Result<()> {
    match record(state, number)?.outcome.take() {
        Some(old) => {
            let margin = old.details.margin.filter(|_| old.winner == result.winner);
            result.moves_region = old.moves_region;
            (result.place, result.details) = (
                old.place,
                Details {
                    margin,
                    ..old.details
                },
            );
        }
        None => {
            state.results += 1;
            result.place = state.results;
        }
    }
    let battle = record(state, number)?;
    (battle.kind, battle.void, battle.outcome) = (kind, false, Some(result));
    Ok(())
}

pub fn describe(
    battle: &mut Battle,
    name: &Option<Id>,
    date: Option<NaiveDate>,
    told: &Details,
) -> Result<()> {
    let outcome = battle
        .outcome
        .as_mut()
        .ok_or_else(|| Error::damaged("A battle is described before its result."))?;
    (outcome.name, outcome.date) = (name.clone().or(outcome.name.take()), date.or(outcome.date));
    let details = &mut outcome.details;
    (details.margin, details.turns) =
        (told.margin.or(details.margin), told.turns.or(details.turns));
    for side in Side::BOTH {
        if let Some(lost) = &told.losses[side] {
            details.losses[side]
                .get_or_insert_default()
                .extend(lost.clone());
        }
    }
    Ok(())
}
