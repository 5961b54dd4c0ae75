//! Secret actions: the better one is likelier, but never certain.

use crate::base::{Id, Side, Sides};
use crate::game::{self, Battle, State};

/// What a point towards the choice of edge is worth, in units.
const POINT: f64 = 0.25;
/// The shares of the best action, the next and the last.
const SHARES: [usize; 3] = [4, 2, 1];

/// `pick(n)` gives a number below `n`. It looks at the turns that have been shown, and never at a pick.
pub fn action(
    state: &State,
    battle: &Battle,
    side: Side,
    pick: impl FnOnce(usize) -> usize,
) -> Option<Id> {
    let turns: Vec<Sides<Id>> = battle
        .manoeuvres
        .as_ref()?
        .turns
        .iter()
        .map(|turn| turn.actions.clone())
        .collect();
    let mut ranked = weigh(state, battle, side, &turns);
    ranked.sort_by(|a, b| b.1.total_cmp(&a.1));
    let mut lots: Vec<&Id> = ranked
        .iter()
        .zip(SHARES)
        .flat_map(|((action, _), share)| vec![action; share])
        .collect();
    let drawn = pick(lots.len());
    Some(lots.swap_remove(drawn).clone())
}

/// Each action that is allowed, with the units that it gains over an enemy who might do anything.
fn weigh(state: &State, battle: &Battle, side: Side, turns: &[Sides<Id>]) -> Vec<(Id, f64)> {
    let allowed =
        |side: Side| game::allowed_actions(&state.pack, turns.last().map(|turn| &turn[side]));
    let against = |own: &Id, theirs: &Id| {
        let turn = Sides::each(|each| {
            if each == side {
                own.clone()
            } else {
                theirs.clone()
            }
        });
        let turns = [turns, std::slice::from_ref(&turn)].concat();
        let is_last = game::brings_on_battle(&state.pack, turns.iter());
        let gain = |side: Side| {
            let Some(action) = state.pack.pre_battle.action(&turn[side]) else {
                return 0.0;
            };
            let units = battle.forces[side]
                .army
                .as_ref()
                .map_or(0, |army| i32::from(army.count(&action.unit)));
            POINT * f64::from(action.points)
                + if is_last {
                    f64::from(action.scale.apply(units) - units)
                } else {
                    0.0
                }
        };
        let later = (!is_last)
            .then(|| weigh(state, battle, side, &turns))
            .into_iter()
            .flatten();
        gain(side) - gain(side.enemy())
            + later
                .map(|(_, worth)| worth)
                .reduce(f64::max)
                .unwrap_or(0.0)
    };
    let theirs = allowed(side.enemy());
    let weighed = allowed(side).into_iter().map(|own| {
        let worth = theirs
            .iter()
            .map(|theirs| against(&own, theirs))
            .sum::<f64>()
            / theirs.len() as f64;
        (own, worth)
    });
    weighed.collect()
}
