//! Where to attack: the chance of winning there, and how the map would stand either way.

use std::sync::Arc;

use super::Reason;
use crate::base::text::count;
use crate::base::{Id, Side, Sides};
use crate::campaign::simulate::Odds;
use crate::game::{self, Command, Fate, Round, State};
use crate::pack::{Card, Change, Effect};

/// What a recruiting re-roll is worth, in units, when it is well used.
const REROLL: f64 = 0.8;
/// A pip on the die of a battle that is left to dice shifts the odds as much as this many units.
const PIP: f64 = 4.2;
/// What having any target at all is worth, against a region in hand.
const TARGETS: f64 = 2.0;

pub struct Prospect {
    region: Id,
    side: Side,
    /// The units more than the enemy that it expects.
    lead: f64,
    /// The targets that each side would have, with the region won and then with it lost.
    targets: [Sides<usize>; 2],
}

struct Planner {
    /// What each side's next card adds to its army, on average.
    card: Sides<f64>,
}

pub fn best<'a>(
    state: &State,
    side: Side,
    options: &'a [Command],
) -> Option<(&'a Command, Reason)> {
    let planner = Planner {
        card: Sides::each(|side| average_card(state, side)),
    };
    let weighed = options.iter().filter_map(|option| {
        let Command::Attack { region, .. } = option else {
            return None;
        };
        let lead = planner.lead(state, side, region);
        let [(won, with), (lost, without)] =
            [side, side.enemy()].map(|holder| standing(&afterwards(state, region, holder), side));
        let worth = chance(lead) * won + (1.0 - chance(lead)) * lost;
        Some((
            worth,
            option,
            Prospect {
                region: region.clone(),
                side,
                lead,
                targets: [with, without],
            },
        ))
    });
    let (_, option, prospect) = weighed.rev().max_by(|a, b| a.0.total_cmp(&b.0))?;
    Some((option, Reason::Target(prospect)))
}

/// What a side's regions beside a free one are worth there, in units: a re-roll each, or a pip on the die.
fn by_borders(state: &State, side: Side, region: &Id) -> f64 {
    let each = if state.game.spec().recruits {
        REROLL
    } else {
        PIP
    };
    each * state.borders(side, region).count() as f64
}

fn chance(lead: f64) -> f64 {
    1.0 / (1.0 + Odds::default().unit.powf(-lead))
}

/// The map at the start of a later round, with a region in these hands.
fn afterwards(state: &State, region: &Id, holder: Side) -> State {
    let mut later = state.clone();
    Arc::make_mut(&mut later.control).insert(region.clone(), holder);
    later.calendar.year = state.calendar.year.map(|year| year.saturating_add(1));
    later.calendar.round = state.calendar.round.map(|_| Round::Early);
    later.calendar.battles_before_round = state.battles.len();
    later
}

impl Planner {
    fn lead(&self, state: &State, side: Side, region: &Id) -> f64 {
        let units = |side: Side| {
            let Some(due) = state
                .game
                .on_map()
                .and_then(|game| game.cards_due(state, side, region, false))
            else {
                return by_borders(state, side, region);
            };
            let kept = state
                .retained(side)
                .filter_map(|(card, _)| state.pack.card(card));
            f64::from(due.total) * self.card[side]
                + kept
                    .filter(|card| card.works_in(Some(region)))
                    .map(worth)
                    .sum::<f64>()
        };
        units(side) - units(side.enemy())
    }
}

/// How good a map is for a side, and how many targets each has on it.
fn standing(state: &State, side: Side) -> (f64, Sides<usize>) {
    let targets = Sides::each(|side| {
        game::targets(state, side)
            .filter(|region| state.holder(region).is_some())
            .count()
    });
    let free = state
        .pack
        .regions
        .iter()
        .map(|region| &region.id)
        .filter(|region| state.holder(region).is_none());
    let total = |side: Side| {
        let to_come = free.clone().map(|region| {
            chance(by_borders(state, side, region) - by_borders(state, side.enemy(), region))
        });
        // A second target is worth less than a first.
        let choice = 1.0 - 0.5f64.powi(targets[side] as i32);
        f64::from(state.points().unwrap_or(state.score())[side])
            + to_come.sum::<f64>()
            + TARGETS * choice
    };
    (total(side) - total(side.enemy()), targets)
}

fn average_card(state: &State, side: Side) -> f64 {
    let (sum, cards) = game::deck_of(state, side).fold((0.0, 0.0), |(sum, cards), card| {
        let counts = game::fate(card, side, None) == Fate::Applied;
        (sum + if counts { worth(card) } else { 0.0 }, cards + 1.0)
    });
    sum / f64::max(cards, 1.0)
}

/// In units.
fn worth(card: &Card) -> f64 {
    let clause = |(options, enemy): (&[Change], bool)| {
        let gains = options
            .iter()
            .map(|change| if enemy { -change.gain() } else { change.gain() });
        f64::from(gains.max().unwrap_or(0))
    };
    match card.effect {
        Some(Effect::Reroll) => REROLL,
        _ => card.clauses().map(clause).sum(),
    }
}

impl Prospect {
    pub fn sentence(&self, state: &State) -> String {
        let (region, [won, lost]) = (state.pack.region_name(&self.region), &self.targets);
        let odds = match self.lead {
            0.2.. => "the odds there are in its favour",
            ..-0.2 => "the odds there are against it",
            _ => "the odds there are even",
        };
        let (own, enemy) = (self.side, self.side.enemy());
        let gain = match (
            won[own].saturating_sub(lost[own]),
            lost[enemy].saturating_sub(won[enemy]),
        ) {
            (_, denied @ 1..) => format!("holding it denies the enemy {}", count(denied, "target")),
            (opened @ 1.., _) => format!("holding it opens {}", count(opened, "more target")),
            _ => "no other leaves a sounder frontier".to_owned(),
        };
        format!("{region} is its best target: {odds}, and {gain}.")
    }
}
