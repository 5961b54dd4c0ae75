//! Whose each step is, and what that means to whoever is looking.

use itertools::Itertools;

use super::business::Business;
use super::{NextStep, Role};
use crate::base::text::{count, list};
use crate::base::{Id, Side};
use crate::dice::StepName;
use crate::game::{self, Battle, State};
use crate::report::waiting::commanders;
use crate::report::wording;

/// More would not fit on a phone.
const MOST_NAMED: usize = 4;

/// The one player whose decision it is, if it is not the whole side's.
pub(super) fn owner(state: &State, business: Business) -> Option<Id> {
    let due = || {
        game::pending(state)
            .into_iter()
            .next()
            .filter(|step| !step.is_roll())
    };
    match business {
        Business::Turn => due().filter(|step| step.name != StepName::StandIn)?.player,
        Business::SecretPick(picks) => {
            let side = Side::BOTH.into_iter().find(|&side| picks[side])?;
            state.battle(due()?.battle?).ok()?.forces[side]
                .commander()
                .cloned()
        }
        _ => None,
    }
}

/// What is up to a reader now.
pub struct Prompt {
    pub says: String,
    pub is_yours: bool,
    /// The battle that they are to fight next.
    pub battle: Option<u32>,
}

/// `steps` are those that are due.
pub fn prompt(state: &State, steps: &[NextStep], role: &Role) -> Prompt {
    let reader = role.player(state).map(|player| &player.id);
    let told = |says| Prompt {
        says,
        is_yours: false,
        battle: None,
    };
    let Some(step) = steps.first() else {
        return told(
            state
                .ending
                .as_ref()
                .map_or("The campaign is over".to_owned(), |end| {
                    wording::ending(state, end)
                }),
        );
    };
    if step.step == StepName::Umpire {
        let is_keeper = *role == Role::Keeper;
        return told(
            if is_keeper {
                "Say what comes next"
            } else {
                "Waiting for the umpire to say what comes next"
            }
            .into(),
        );
    }
    if step.step == StepName::Result && step.battle.is_some() && !step.is_roll {
        let battles: Vec<&Battle> = steps
            .iter()
            .filter_map(|step| Some(&**state.battle(step.battle?).ok()?))
            .collect();
        let fighters = battles
            .iter()
            .flat_map(|battle| commanders(battle))
            .unique();
        return reader
            .and_then(|reader| own_battle(state, &battles, reader))
            .unwrap_or_else(|| {
                told(match (role, &battles[..]) {
                    (Role::Keeper, [only]) => format!(
                        "Fight {}, {}",
                        wording::battle(state, only),
                        wording::opponents(state, only)
                    ),
                    _ => format!("Waiting for {} to fight", names(state, fighters, "and")),
                })
            });
    }
    if reader.is_some_and(|reader| step.waits_for.contains(reader)) {
        return Prompt {
            is_yours: true,
            ..told(format!("Your turn: {}", step.task))
        };
    }
    let joined = if step.step == StepName::Action {
        "and"
    } else {
        "or"
    };
    let who = names(state, &step.waits_for, joined);
    told(match role {
        // The keeper can take any step, so is told whose it is and is not kept waiting.
        Role::Keeper if step.step != StepName::Wait => format!("{who} to {}", step.task),
        _ => format!("Waiting for {who} to {}", step.task),
    })
}

fn names<'a>(state: &State, players: impl IntoIterator<Item = &'a Id>, joined: &str) -> String {
    let mut names: Vec<String> = players
        .into_iter()
        .map(|id| state.name(id).to_owned())
        .collect();
    if names.len() > MOST_NAMED {
        let others = names.split_off(MOST_NAMED - 1).len();
        names.push(count(others, "other"));
    }
    list(names, joined)
}

fn own_battle(state: &State, battles: &[&Battle], reader: &Id) -> Option<Prompt> {
    let own = battles
        .iter()
        .filter(|battle| battle.fighters().contains(reader));
    let (place, battle) = own
        .map(|battle| (game::table_of(state, battle.number), battle))
        .min_by_key(|own| own.0)?;
    let side = Side::BOTH
        .into_iter()
        .find(|&side| battle.forces[side].people().contains(reader))?;
    let enemy = wording::commander(state, battle, side.enemy());
    let mut says = format!("You fight {enemy}");
    says.extend(wording::whereabouts(state, battle).map(|place| format!(" {place}")));
    let others = || {
        battles
            .iter()
            .filter_map(|other| game::table_of(state, other.number))
    };
    if let Some((sitting, table)) = place {
        says.extend(
            others()
                .any(|other| other.1 > 1)
                .then(|| format!(", on table {table}")),
        );
        says.extend(
            others()
                .any(|other| other.0 < sitting)
                .then(|| format!(", in sitting {sitting}")),
        );
    }
    Some(Prompt {
        says,
        is_yours: true,
        battle: Some(battle.number),
    })
}
