//! Whom a step waits for.

use crate::base::{Id, Side};
use crate::dice::StepName;
use crate::game::{self, Battle, State, Step};

/// Nobody, if it is the umpire's. Others may be allowed to take the step too.
pub fn waits_for(state: &State, step: &Step) -> Vec<Id> {
    let battle = step.battle.and_then(|number| state.battle(number).ok());
    let ids = |players: &mut dyn Iterator<Item = &game::Player>| {
        players.map(|player| player.id.clone()).collect()
    };
    let named: Vec<Id> = match (step.name, step.side, battle) {
        (StepName::Umpire, ..) => return Vec::new(),
        (StepName::Wait, Some(side), _) => ids(&mut state.team(side)),
        (StepName::StandIn, Some(side), _) => ids(&mut state.present(side)),
        _ if step.player.is_some() => Vec::from_iter(step.player.clone()),
        (_, Some(side), _) => ids(&mut state.present(side)),
        (_, None, Some(battle)) => commanders(battle).cloned().collect(),
        (_, None, None) => state
            .order
            .turn
            .iter()
            .map(|turn| turn.mover().clone())
            .collect(),
    };
    let first_of = |side| state.present(side).chain(state.team(side)).next();
    if named.is_empty() {
        ids(&mut Side::BOTH.into_iter().filter_map(first_of))
    } else {
        named
    }
}

pub fn commanders(battle: &Battle) -> impl Iterator<Item = &Id> {
    battle
        .sides()
        .into_iter()
        .filter_map(|side| battle.forces[side].commander())
}
