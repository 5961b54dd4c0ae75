//! A change to the roster, from the names that a person gives to ids.

use super::{AsGiven, find};
use crate::base::Result;
use crate::game::{RosterChange, State};

pub fn resolve(state: &State, asked: RosterChange<AsGiven>) -> Result<RosterChange> {
    use RosterChange::*;
    let find = |who: String| state.find_named(&who);
    let any_player =
        |player: Option<String>| player.map(|player| state.find_player(&player)).transpose();

    Ok(match asked {
        Add {
            name,
            side,
            unit,
            player,
        } => Add {
            name,
            side: state.find_side(&side)?,
            unit: match state.game.spec().umpired {
                true => crate::game::known_unit(&state.pack, &unit)
                    .cloned()
                    .unwrap_or(unit.into()),
                false => state.pack.find_unit(&unit)?,
            },
            player: any_player(player)?,
        },
        Rename { who, name } => Rename {
            who: find(who)?,
            name,
        },
        Give { who, player } => Give {
            who: find(who)?,
            player: any_player(player)?,
        },
        Serve { battle, who, side } => Serve {
            battle: state.find_battle(&battle)?,
            who: who.into_iter().map(find).collect::<Result<_>>()?,
            side: side.map(|side| state.find_side(&side)).transpose()?,
        },
        Honour { who, text, battle } => Honour {
            who: find(who)?,
            text,
            battle: find::any_battle(state, battle)?,
        },
        Fate { who, fate, battle } => Fate {
            who: find(who)?,
            fate,
            battle: find::any_battle(state, battle)?,
        },
        Retract { who } => Retract { who: find(who)? },
    })
}
