//! Playing on with another pack.

use std::sync::Arc;

use super::references;
use crate::base::Result;
use crate::game::model::State;
use crate::game::model::founding::check_pack;
use crate::pack::Pack;

pub fn replace(state: &mut State, stored: &Arc<Pack>) -> Result<()> {
    let mut pack = match stored.kept_pictures.is_empty() {
        true => stored.clone(),
        false => Arc::new(Pack::clone(stored).with_pictures_of(&state.pack)?),
    };
    references::kept_by(state, &pack)?;
    check_pack(state.game, &pack)?;
    for unit in state.pack.units.iter().filter(|unit| unit.is_improvised) {
        if pack.unit(&unit.id).is_none() {
            Arc::make_mut(&mut pack).units.push(unit.clone());
        }
    }
    let left_to_players = pack.left_to_players();
    for battle in state.battles.iter_mut() {
        if battle.is_open() && !battle.is_ready() {
            Arc::make_mut(battle).left_to_players = left_to_players;
        }
    }
    let old = std::mem::replace(&mut state.pack, pack.clone());
    super::roster::take_in_names(state, &pack.roster, &old.roster)
}
