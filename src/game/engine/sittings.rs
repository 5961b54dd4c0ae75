//! Sharing a round's battles out into sittings, with nobody at two tables at once.
//!
//! The plan is of the whole round, finished battles too, and goes by who had each command at first. So a
//! battle moves only if someone who has since come to it is needed at another table of its sitting.

use std::collections::BTreeMap;

use itertools::Itertools;

use crate::base::{Id, Side, limits};
use crate::game::model::{Battle, Round, State};
use crate::game::shared::turnout;

/// Far more than a club's round needs. Past it, one more sitting is allowed.
const MOST_TRIES: usize = 20_000;

#[derive(Debug)]
pub struct Sitting {
    /// From 1. It stays the same when those before it are over.
    pub number: usize,
    /// Those that are still to be fought, by table.
    pub battles: Vec<u32>,
    /// Those who are here and at none of its tables, each with the battle that could best use them.
    pub spare: Vec<(Id, u32)>,
}

/// The sittings that have a battle still to be fought.
pub fn sittings(state: &State) -> Vec<Sitting> {
    let seating = seating(state);
    let open = seating
        .iter()
        .filter(|(_, fixture)| fixture.latest.is_open());
    let sitting = |(number, own): (usize, Vec<&Battle>)| {
        let present = Side::BOTH.into_iter().flat_map(|side| state.present(side));
        let idle = present.filter(|player| {
            !own.iter()
                .flat_map(|battle| battle.fighters())
                .contains(&player.id)
        });
        let spare = idle.filter_map(|player| {
            let battle = turnout::least_helped(state, own.iter().copied(), player.side)?;
            Some((player.id.clone(), battle))
        });
        Sitting {
            number,
            battles: own.iter().map(|battle| battle.number).collect(),
            spare: spare.collect(),
        }
    };
    let by_sitting = open
        .map(|(&(sitting, _), fixture)| (sitting, fixture.latest))
        .into_group_map();
    by_sitting
        .into_iter()
        .sorted_by_key(|(number, _)| *number)
        .map(sitting)
        .collect()
}

/// A battle's sitting and its table in that, both from 1. Only the tabletop battles of this round have them.
pub fn table_of(state: &State, battle: u32) -> Option<(usize, usize)> {
    let mut seating = seating(state).into_iter();
    seating
        .find(|(_, fixture)| fixture.numbers.contains(&battle))
        .map(|(place, _)| place)
}

/// A battle and its refights, which have one table.
struct Fixture<'a> {
    first: &'a Battle,
    latest: &'a Battle,
    numbers: Vec<u32>,
}

impl<'a> Fixture<'a> {
    fn planned(&self) -> Vec<&'a Id> {
        let forces = Side::BOTH.map(|side| &self.first.forces[side]).into_iter();
        forces
            .filter_map(|force| force.first_commander.as_ref().or(force.commander()))
            .collect()
    }

    /// Of two that clash, the one whose commanders or company have changed gives way.
    fn changes(&self) -> (bool, bool) {
        let planned = self.planned();
        let mut commanders = Side::BOTH
            .into_iter()
            .filter_map(|side| self.latest.forces[side].commander());
        let is_new = |player| !planned.contains(&player);
        (commanders.any(is_new), self.latest.fighters().any(is_new))
    }

    fn clashes_with(&self, other: &Fixture) -> bool {
        let (one, other) = (self.latest, other.latest);
        let moved_on = |player: &Id, from: &Battle, to: &Battle| {
            let passage = (player.clone(), from.number);
            Side::BOTH
                .iter()
                .any(|&side| to.forces[side].came_from.contains(&passage))
        };
        let mut shared = one
            .fighters()
            .filter(|player| other.fighters().contains(player));
        shared.any(|player| !moved_on(player, one, other) && !moved_on(player, other, one))
    }
}

fn fixtures(state: &State) -> Vec<Fixture<'_>> {
    let before = state.battles_before_round();
    let round = (before..state.battles.len()).map(|index| &*state.battles[index]);
    let mut by_latest: BTreeMap<u32, Fixture> = BTreeMap::new();
    // A battle that was struck out or settled by dice still holds its place.
    for battle in round.filter(|battle| battle.round != Some(Round::Consolidation)) {
        let drawn = battle.refights.and_then(|drawn| {
            by_latest
                .get(&drawn)
                .filter(|fixture| !fixture.latest.is_open())?;
            by_latest.remove(&drawn)
        });
        let (first, mut numbers) =
            drawn.map_or((battle, Vec::new()), |drawn| (drawn.first, drawn.numbers));
        numbers.push(battle.number);
        by_latest.insert(
            battle.number,
            Fixture {
                first,
                latest: battle,
                numbers,
            },
        );
    }
    let mut fixtures = by_latest.into_values().collect_vec();
    fixtures.sort_by_key(|fixture| fixture.first.number);
    // Only rulings can make a round this long.
    if fixtures.len() > limits::SEATS.into() {
        fixtures.retain(|fixture| fixture.latest.is_open());
        fixtures.truncate(limits::SEATS.into());
    }
    fixtures
}

/// Each fixture, by its sitting and table.
type Seating<'a> = BTreeMap<(usize, usize), Fixture<'a>>;

fn seating(state: &State) -> Seating<'_> {
    let fixtures = fixtures(state);
    let tables = fixtures.iter().map(Fixture::planned).collect_vec();
    let fewest = (1..=tables.len()).find_map(|sittings| {
        let mut places = Vec::new();
        share_out(&tables, sittings, &mut places, &mut MOST_TRIES.clone()).then_some(places)
    });
    let mut tables_in: BTreeMap<usize, usize> = BTreeMap::new();
    let mut next_table = |sitting| {
        (
            sitting,
            *tables_in
                .entry(sitting)
                .and_modify(|last| *last += 1)
                .or_insert(1),
        )
    };
    let places = fewest
        .into_iter()
        .flatten()
        .map(|index| next_table(index + 1))
        .collect_vec();
    let fits = |seating: &Seating, sitting: usize, fixture: &Fixture| {
        let mut others = seating.range((sitting, 0)..(sitting + 1, 0));
        others.all(|(_, other)| !fixture.clashes_with(other))
    };
    let (mut seating, mut displaced) = (Seating::new(), Vec::new());
    for (place, fixture) in places
        .into_iter()
        .zip(fixtures)
        .sorted_by_key(|(_, fixture)| fixture.changes())
    {
        if fits(&seating, place.0, &fixture) {
            seating.insert(place, fixture);
        } else {
            displaced.push((place.0, fixture));
        }
    }
    // Only ever later, since an earlier sitting may be over.
    for (mut sitting, fixture) in displaced {
        while !fits(&seating, sitting, &fixture) {
            sitting += 1;
        }
        seating.insert(next_table(sitting), fixture);
    }
    seating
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
