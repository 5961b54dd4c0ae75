//! Cards' options and re-rolls: whatever makes the army largest.

use super::Reason;
use crate::base::Side;
use crate::dice::NoFaces;

use crate::dice::{RollQueue, Roller, StepName};
use crate::game::{self, Command, Force, State};
use crate::pack::{Levy, Unit};

/// Plays each option through the real rules, with the first option of any choice that follows it.
pub fn best_option<'a>(
    state: &State,
    side: Side,
    battle: u32,
    options: &'a [Command],
) -> Option<&'a Command> {
    let strength = |option: &&Command| {
        let (mut state, mut option) = (state.clone(), Command::clone(option));
        loop {
            state = game::decide(
                state,
                &option,
                &mut Roller::new(&mut NoFaces::default(), &RollQueue::default()),
            )
            .ok()?
            .state;
            let forces = &state.battle(battle).ok()?.forces;
            if let (Some(army), Some(enemy)) = (&forces[side].army, &forces[side.enemy()].army) {
                let late: u32 = army
                    .late
                    .iter()
                    .map(|late| u32::from(late.count) * u32::from(late.turn))
                    .sum();
                let resolve = |unit: &Unit| {
                    u32::from(unit.resolve.unwrap_or(0)) * u32::from(army.count(&unit.id))
                };
                return Some((
                    i32::from(army.total) - i32::from(enemy.total),
                    std::cmp::Reverse(late),
                    army.coins,
                    state.pack.units.iter().map(resolve).sum::<u32>(),
                ));
            }
            option = game::pending(&state)
                .into_iter()
                .find(|step| step.name == StepName::Choose)?
                .options
                .into_iter()
                .next()?;
        }
    };
    options.iter().rev().max_by_key(strength)
}

pub fn reroll<'a>(
    state: &State,
    side: Side,
    force: &Force,
    options: &'a [Command],
) -> Option<(&'a Command, Reason)> {
    let left = usize::try_from(force.rerolls_due.as_ref()?.total)
        .ok()?
        .saturating_sub(force.rerolls.len());
    let gains = options.iter().filter_map(|option| {
        let Command::Reroll { unit: Some(unit) } = option else {
            return None;
        };
        let (face, unit) = (
            *force.recruit_dice.as_ref()?.get(unit)?,
            state.pack.unit(unit)?.levy(side),
        );
        Some((
            option,
            face,
            worth_of_rolling(unit, left) - f64::from(unit.recruits(face)),
        ))
    });
    let best = gains
        .rev()
        .max_by(|a, b| a.2.total_cmp(&b.2))
        .filter(|&(.., gain)| gain > 1e-9);
    match best {
        Some((option, face, _)) => Some((option, Reason::LowDie(face))),
        None => Some((
            options
                .iter()
                .find(|option| **option == Command::Reroll { unit: None })?,
            Reason::DiceAreGood,
        )),
    }
}

/// The units that a die gives on average, if it may be rolled so many times and the last roll stands.
fn worth_of_rolling(unit: Levy, rolls: usize) -> f64 {
    let average = |at_least: f64| {
        (1..=3)
            .map(|face| f64::from(unit.recruits(face)).max(at_least))
            .sum::<f64>()
            / 3.0
    };
    (0..rolls).fold(0.0, |later, _| average(later))
}
