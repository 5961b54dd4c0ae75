//! Taking back the setting up of one battle, while the rest of the campaign stays as it is.

use super::battle::record;
use crate::base::{Error, Id, Result, Side, limits};
use crate::game::model::{Force, State, Turn};

/// Whoever was at its table stays there.
pub fn clear(state: &mut State, number: u32, kept: &[Id], retimed: bool) -> Result<()> {
    let (control, calendar) = (state.control.clone(), state.calendar.clone());
    let left_to_players = state.pack.left_to_players();
    let battle = record(state, number)?;
    (battle.left_to_players, battle.readied) = (left_to_players, false);
    battle.holder = battle
        .region
        .as_ref()
        .and_then(|region| control.get(region).copied());
    if retimed {
        (battle.season, battle.month) = (calendar.season, calendar.month);
    }
    for side in Side::BOTH {
        let mut old = std::mem::take(&mut battle.forces[side]);
        old.hand.retain(|held| kept.contains(&held.card));
        battle.forces[side] = Force {
            cards_due: None,
            recruit_dice: None,
            recruits: None,
            rerolls_due: None,
            rerolls: Default::default(),
            reroll_pick: None,
            rerolls_declined: false,
            army: None,
            ..old
        };
    }
    (battle.manoeuvres, battle.tactical_attacker, battle.edge) = (None, None, None);
    (
        battle.weather,
        battle.start,
        battle.turn_limit,
        battle.table,
    ) = (None, None, None, None);
    Ok(())
}

pub fn give_turn_back(state: &mut State, number: u32) -> Result<()> {
    let battle = state.battle(number)?.clone();
    let turn = battle.attacker.and_then(|side| {
        Some(Turn {
            side,
            player: battle.forces[side].leader.clone()?,
            stand_in: None,
        })
    });
    let order = &mut state.order;
    if turn.is_none() || order.interrupted.len() >= limits::SEATS.into() {
        return Err(Error::damaged(format!(
            "Battle {number} has no turn to give back."
        )));
    }
    let waiting = std::mem::replace(&mut order.turn, turn);
    order.interrupted.push((waiting, state.calendar.clock_read));
    state.calendar.clock_read = true;
    for side in Side::BOTH
        .into_iter()
        .filter(|&side| battle.forces[side].leader.is_some())
    {
        order.battles_led[side] = order.battles_led[side].saturating_sub(1);
    }
    for seat in order.seats.make_mut() {
        seat.defends.take_if(|defended| *defended == number);
    }
    Ok(())
}
