//! What each battle meant in the war, worked out from the battles before it.

use std::collections::{BTreeMap, HashMap, HashSet};

use crate::base::text::{count, ordinal};
use crate::base::{Id, Side, Sides};
use crate::game::{ArmyChangeCause, Battle, BattleKind, Event, State};
use crate::report::annals::{Annals, hand_over};

/// Fewer wins in a row than this, or fewer changes of hands, are no news.
const NOTEWORTHY: usize = 3;

#[derive(Default)]
pub struct Significance {
    /// The attacks on this region that the side has made in a row, this one included.
    pub attempt: usize,
    /// The attacker had lost the region in an earlier battle.
    pub lost_before: bool,
    /// Sentences to follow the battle's own.
    pub remarks: Vec<String>,
}

#[derive(Default)]
pub struct TurningPoints<'a> {
    pub battles: HashMap<u32, Significance>,
    /// Each player's longest run of wins.
    pub longest_runs: BTreeMap<&'a Id, usize>,
}

#[derive(Default)]
struct RegionHistory {
    /// The side whose attacks have been failing, and how many have.
    beaten_off: Option<(Side, usize)>,
    lost_by: Sides<bool>,
    captures: usize,
}

impl<'a> TurningPoints<'a> {
    pub fn new(annals: &Annals<'a>) -> Self {
        let state = annals.state();
        let mut points = TurningPoints::default();
        let mut regions: HashMap<&Id, RegionHistory> = HashMap::new();
        let mut runs = HashMap::new();
        // One card a year is a story, and more are bookkeeping.
        let mut years_with_a_card = HashSet::new();
        let settled = state
            .battles_after(0)
            .filter(|battle| battle.outcome.is_some());
        let mut fortunes = super::fortunes::of_battles(state);
        for battle in settled {
            let mut significance = match battle
                .region
                .as_ref()
                .filter(|_| crate::game::moves_region(state, battle))
            {
                Some(region) => regions.entry(region).or_default().add(state, battle),
                None => Significance::default(),
            };
            if battle.kind == BattleKind::Table {
                significance
                    .remarks
                    .splice(..0, fortunes.remove(&battle.number).unwrap_or_default());
                let card = tipping_card(state, battle);
                let card = card.filter(|_| {
                    years_with_a_card
                        .insert((battle.year, battle.period.as_ref().map(|it| it.number)))
                });
                significance.remarks.extend(card);
                let runs = points.follow_runs(state, battle, &mut runs);
                significance.remarks.extend(runs);
            }
            points.battles.insert(battle.number, significance);
        }
        // Regions may not be what an umpire counts.
        let leads = if state.game.spec().umpired {
            Vec::new()
        } else {
            changes_of_lead(annals)
        };
        for (after, remark) in leads {
            let significance = points.battles.entry(after).or_default();
            significance.remarks.push(remark);
        }
        points
    }

    fn follow_runs(
        &mut self,
        state: &State,
        battle: &'a Battle,
        runs: &mut HashMap<&'a Id, usize>,
    ) -> Vec<String> {
        let mut remarks = Vec::new();
        for side in Side::BOTH {
            let Some(player) = battle.forces[side].commander() else {
                continue;
            };
            let (name, run) = (state.name(player), runs.entry(player).or_default());
            if victor(battle) == Some(side) {
                *run += 1;
                let longest = self.longest_runs.entry(player).or_default();
                *longest = (*run).max(*longest);
                if *run == NOTEWORTHY {
                    remarks.push(format!("That made {run} wins in a row for {name}."));
                }
            } else if let ended @ NOTEWORTHY.. = std::mem::take(run) {
                remarks.push(format!("So ended a run of {ended} wins for {name}."));
            }
        }
        remarks
    }
}

impl RegionHistory {
    fn add(&mut self, state: &State, battle: &Battle) -> Significance {
        let Some((side, region)) = battle.attacker.zip(battle.region.as_ref()) else {
            return Significance::default();
        };
        let earlier = self.beaten_off.take().filter(|&(by, _)| by == side);
        let mut significance = Significance {
            attempt: 1 + earlier.map_or(0, |(_, attacks)| attacks),
            lost_before: self.lost_by[side],
            remarks: Vec::new(),
        };
        if battle.holder != Some(side.enemy()) {
            return significance;
        }
        if victor(battle) != Some(side) {
            self.beaten_off = Some((side, significance.attempt));
            return significance;
        }
        self.lost_by[side.enemy()] = true;
        self.captures += 1;
        if self.captures >= NOTEWORTHY && battle.arranged.is_none() {
            significance.remarks.push(format!(
                "It was the {} time that {} had changed hands in battle.",
                ordinal(self.captures),
                state.pack.region_name(region)
            ));
        }
        significance
    }
}

pub fn victor(battle: &Battle) -> Option<Side> {
    battle.winner()?.side()
}

/// A card without which the victor would not have had the larger army.
fn tipping_card(state: &State, battle: &Battle) -> Option<String> {
    let (won, units) = victor(battle).zip(battle.units())?;
    let (more, fewer) = (units[won], units[won.enemy()]);
    let lead = i32::from(more) - i32::from(fewer);
    let mut worth: BTreeMap<&Id, i32> = BTreeMap::new();
    for (side, sign) in [(won, 1), (won.enemy(), -1)] {
        for change in &battle.forces[side].army.as_ref()?.changes {
            match (change.cause, &change.of) {
                (ArmyChangeCause::Umpire, _) => return None,
                (ArmyChangeCause::Card, Some(card)) => {
                    *worth.entry(card).or_default() += sign * i32::from(change.by)
                }
                _ => {}
            }
        }
    }
    let (card, _) = worth
        .into_iter()
        .find(|&(_, worth)| (1..=worth).contains(&lead))?;
    Some(format!(
        "The card “{}” had tipped the numbers the victor's way, at {} to {fewer}.",
        state.pack.card(card)?.title,
        count(more, "unit")
    ))
}

/// Each by the battle that it follows. The lead is judged only while no battle is open, since a
/// round's results come in any order.
fn changes_of_lead(annals: &Annals) -> Vec<(u32, String)> {
    let state = annals.state();
    let mut control = (*state.founding.control).clone();
    let (mut open, mut latest) = (HashSet::new(), 0);
    let mut standings = vec![(0, state.pack.points(&control))];
    for year in &annals.years {
        for (_, event) in &year.events {
            match event {
                Event::BattleDeclared { battle, .. } => {
                    standings.extend(
                        open.is_empty()
                            .then(|| (latest, state.pack.points(&control))),
                    );
                    open.insert(*battle);
                    latest = *battle;
                }
                Event::ResultRecorded { battle, .. } | Event::BattleVoided { battle } => {
                    open.remove(battle);
                }
                Event::ControlChanged { region, holder, .. } => {
                    hand_over(&mut control, region, *holder);
                }
                _ => {}
            }
        }
        standings.extend(
            open.is_empty()
                .then(|| (latest, state.pack.points(&control))),
        );
    }
    let mut leads: Vec<_> = standings
        .into_iter()
        .filter_map(|(after, score)| Some((score.leader()?, after, score)))
        .collect();
    leads.dedup_by_key(|&mut (side, ..)| side);
    let won_war = state.ending.as_ref().and_then(|end| end.winner.side());
    let unit = if state.pack.has_values() {
        "point"
    } else {
        "region"
    };
    let told = leads
        .iter()
        .zip(1..)
        .skip(1)
        .map(|(&(side, after, score), nth)| {
            let decisive = nth == leads.len() && won_war == Some(side);
            let sentence = format!(
                "The lead now passed to {}, by {} to {}{}.",
                state.pack.side(side),
                count(score[side], unit),
                score[side.enemy()],
                if decisive {
                    ", and this proved the turning point of the war"
                } else {
                    ""
                }
            );
            (after, sentence)
        });
    told.collect()
}
