//! Sharing the unfought battles out into sittings, with nobody at two tables at once.

use crate::base::{Id, Side};
use crate::game::model::{Battle, State};
use crate::game::shared::turnout;

/// Far more than a club's round needs. Past it, one more sitting is allowed.
const MOST_TRIES: usize = 20_000;

#[derive(Debug)]
pub struct Sitting {
    pub battles: Vec<u32>,
    /// Those who are here and at none of its tables, each with the battle that could best use them.
    pub spare: Vec<(Id, u32)>,
}

/// As few as there can be.
pub fn sittings(state: &State) -> Vec<Sitting> {
    let battles: Vec<&Battle> = turnout::unfought(state)
        .take(crate::base::limits::SEATS.into())
        .collect();
    let tables: Vec<Vec<&Id>> = battles
        .iter()
        .map(|battle| battle.fighters().collect())
        .collect();
    let places = (1..=tables.len()).find_map(|sittings| {
        let mut places = Vec::new();
        share_out(&tables, sittings, &mut places, &mut MOST_TRIES.clone()).then_some(places)
    });
    let places = places.unwrap_or_default();
    let sitting = |nth: usize| {
        let own = || {
            battles
                .iter()
                .zip(&places)
                .filter(move |(_, place)| **place == nth)
                .map(|(battle, _)| *battle)
        };
        let present = Side::BOTH.into_iter().flat_map(|side| state.present(side));
        let idle = present.filter(|player| {
            !own().any(|battle| battle.fighters().any(|fighter| *fighter == player.id))
        });
        Sitting {
            battles: own().map(|battle| battle.number).collect(),
            spare: idle
                .filter_map(|player| {
                    Some((
                        player.id.clone(),
                        turnout::least_helped(state, own(), player.side)?,
                    ))
                })
                .collect(),
        }
    };
    (0..places.iter().max().map_or(0, |last| last + 1))
        .map(sitting)
        .collect()
}

/// Gives each table after those in `places` one of so many sittings, if that can be done.
fn share_out(
    tables: &[Vec<&Id>],
    sittings: usize,
    places: &mut Vec<usize>,
    tries: &mut usize,
) -> bool {
    let Some(table) = tables.get(places.len()) else {
        return true;
    };
    // Sittings are alike, so only the first empty one is worth trying.
    let first_empty = places.iter().max().map_or(0, |last| last + 1);
    for sitting in 0..sittings.min(first_empty + 1) {
        let mut others = tables
            .iter()
            .zip(&*places)
            .filter(|(_, place)| **place == sitting);
        if *tries == 0 || others.any(|(other, _)| other.iter().any(|player| table.contains(player)))
        {
            continue;
        }
        *tries -= 1;
        places.push(sitting);
        if share_out(tables, sittings, places, tries) {
            return true;
        }
        places.pop();
    }
    false
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_chain_of_battles_takes_two_sittings_where_taking_them_in_order_would_need_three() {
        let ids = ["a", "b", "c", "d", "e"].map(Id::from);
        let tables =
            [[0, 1], [3, 4], [1, 2], [2, 3]].map(|table| table.map(|player| &ids[player]).to_vec());
        let mut places = Vec::new();
        assert!(share_out(&tables, 2, &mut places, &mut 100));
        assert_eq!(places, [0, 1, 1, 0]);
    }
}
