//! Playing many campaigns through the real rules, in memory, to see how they tend to go.

use std::collections::BTreeMap;
use std::sync::Arc;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use rayon::prelude::*;

use super::auto::any_option;
use super::veteran::{self, Skill};
use crate::base::{Error, Id, Result, Side, Sides};
use crate::dice::{RandomFaces, RollQueue, Roller, StepName};
use crate::game::{self, BattleKind, Command, Event, Fate, LEFT_TO_DICE, State, Step, Winner};
use crate::pack::Pack;

/// What is assumed about the battles, which the rules leave to the tabletop.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Odds {
    /// The Royalists' chance of winning a battle between equal armies that is not drawn.
    pub royalist: f64,
    pub draw: f64,
    /// What each unit more than the enemy multiplies a side's odds by.
    pub unit: f64,
    /// How each side makes its choices.
    pub skills: Sides<Skill>,
}

impl Default for Odds {
    fn default() -> Self {
        Odds {
            royalist: 0.5,
            draw: 0.0,
            unit: 1.2,
            skills: Sides::each(|_| Skill::Random),
        }
    }
}

impl Odds {
    /// From how many of 100 battles the Royalists win, and how many of the same 100 are drawn.
    pub fn from_shares(wins: f64, draws: f64) -> Result<Odds> {
        let is_share = |share| (0.0..=100.0).contains(&share);
        if !is_share(wins) || !is_share(draws) {
            return Err(Error::refused(
                "The wins and the draws must each be from 0 to 100.",
            ));
        }
        // A sum of decimals can come out a hair over.
        if wins + draws > 100.0 + 1e-9 {
            let message = format!(
                "The wins and the draws cannot come to more than 100, as {wins} and {draws} do."
            );
            return Err(Error::refused(message)
                .hint("Lower one of them. The other side wins whatever is left."));
        }
        let royalist = if wins == 0.0 {
            0.0
        } else {
            (wins / (100.0 - draws)).min(1.0)
        };
        Ok(Odds {
            royalist,
            draw: draws / 100.0,
            ..Odds::default()
        })
    }
}

/// Whole numbers only, so the sum is the same however the work is shared out.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Totals {
    pub winners: BTreeMap<Winner, u64>,
    /// How often each side lost every region.
    pub wiped_out: Sides<u64>,
    pub table_battles: u64,
    pub dice_battles: u64,
    /// Regions held at each year's end. A campaign that ended sooner counts as it ended.
    pub regions: BTreeMap<u16, Sides<u64>>,
    pub cards: BTreeMap<Id, CardTotals>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct CardTotals {
    pub drawn: u64,
    /// Battles in which it was at work, and the times that it negated another card.
    pub mattered: u64,
}

/// Each batch has its own copy of the pack, so that cores do not fight over reference counts.
const BATCH: u64 = 25;

pub fn simulate(
    start: &State,
    campaigns: u64,
    seed: u64,
    odds: Odds,
    done: impl Fn(u64) + Sync,
) -> Result<Totals> {
    let mut start = start.clone();
    // Whoever is away tonight will be back for the rest of the war.
    start
        .players
        .make_mut()
        .iter_mut()
        .for_each(|player| player.away = false);
    let batch = |batch: u64| {
        let start = State {
            pack: Arc::new(Pack::clone(&start.pack)),
            ..start.clone()
        };
        let mut totals = Totals::default();
        let numbers = batch * BATCH..campaigns.min((batch + 1) * BATCH);
        for number in numbers.clone() {
            // Multiplied, so that neighbouring seeds do not share their campaigns.
            let rng = Xoshiro256PlusPlus::seed_from_u64(
                seed.wrapping_mul(0x9e37_79b9_7f4a_7c15) ^ number,
            );
            play(start.clone(), RandomFaces(rng), odds, &mut totals)?;
        }
        done(numbers.end - numbers.start);
        Ok(totals)
    };
    (0..campaigns.div_ceil(BATCH))
        .into_par_iter()
        .map(batch)
        .try_reduce(Totals::default, |a, b| Ok(a.add(b)))
}

fn play(
    mut state: State,
    mut dice: RandomFaces<Xoshiro256PlusPlus>,
    odds: Odds,
    totals: &mut Totals,
) -> Result<()> {
    let (queue, before) = (
        RollQueue::default(),
        state
            .battles
            .iter()
            .take_while(|battle| !battle.is_open())
            .count(),
    );
    let mut score = state.score();
    while let Some(step) = game::pending(&state).into_iter().next() {
        let Some(command) = pick(&state, step, odds, &mut dice.0) else {
            break;
        };
        let mut year = state.calendar.year;
        let decision = game::decide(state, &command, &mut Roller::new(&mut dice, &queue))?;
        state = decision.state;
        for event in &decision.events {
            match event {
                Event::ControlChanged { .. } => score = state.score(),
                Event::YearBegan { year: next, .. } => totals.year_ends(year.replace(*next), score),
                Event::CardNegated { by, .. } => {
                    totals.cards.entry(by.clone()).or_default().mattered += 1
                }
                _ => {}
            }
        }
    }
    totals.campaign_ends(&state, before);
    Ok(())
}

fn pick(state: &State, step: Step, odds: Odds, rng: &mut Xoshiro256PlusPlus) -> Option<Command> {
    if step.is_roll() {
        return Some(Command::Next);
    }
    if step.needs_key() {
        // What is under the seal is not known, and is not to be found out here.
        let dice = |side| (step.side == Some(side)).then(|| LEFT_TO_DICE.into());
        let ruling = Some(Box::new("simulated".into()));
        return Some(Command::Action {
            royalist: dice(Side::Royalist),
            parliament: dice(Side::Parliament),
            ruling,
        });
    }
    let (StepName::Result, Some(battle)) = (step.name, step.battle) else {
        return decide(state, step, odds.skills, rng);
    };
    let units = state.battle(battle).ok()?.units().unwrap_or_default();
    let lead = (i32::from(units.royalist) - i32::from(units.parliament)).clamp(-50, 50);
    let weight = odds.royalist * odds.unit.powi(lead);
    let winner = match rng.random::<f64>() < odds.draw {
        true => Winner::Draw,
        false if rng.random::<f64>() * (weight + 1.0 - odds.royalist) < weight => Winner::Royalist,
        false => Winner::Parliament,
    };
    Some(Command::Result {
        battle,
        winner,
        report: Box::default(),
    })
}

fn decide(
    state: &State,
    step: Step,
    skills: Sides<Skill>,
    rng: &mut Xoshiro256PlusPlus,
) -> Option<Command> {
    if step.name != StepName::Action && step.side.is_some_and(|side| skills[side] == Skill::Veteran)
    {
        return veteran::choose(state, &step).map(|verdict| verdict.command);
    }
    let battle = step.battle;
    let mut command = any_option(step, |options| rng.random_range(..options))?;
    if let Command::Action {
        royalist,
        parliament,
        ..
    } = &mut command
    {
        for (side, pick) in Side::BOTH.into_iter().zip([royalist, parliament]) {
            if pick.is_some() && skills[side] == Skill::Veteran {
                *pick = veteran::action(state, state.battle(battle?).ok()?, side, |lots| {
                    rng.random_range(..lots)
                });
            }
        }
    }
    Some(command)
}

impl Totals {
    fn year_ends(&mut self, year: Option<u16>, score: Sides<u16>) {
        if let Some(year) = year {
            let regions = self.regions.entry(year).or_default();
            Side::BOTH
                .into_iter()
                .for_each(|side| regions[side] += u64::from(score[side]));
        }
    }

    fn campaign_ends(&mut self, state: &State, battles_before: usize) {
        let score = state.score();
        *self
            .winners
            .entry(
                state
                    .ending
                    .as_ref()
                    .map_or(Winner::Draw, |ending| ending.winner),
            )
            .or_default() += 1;
        if let Some(year) = state.calendar.year {
            (year..=state.last_year().max(year)).for_each(|year| self.year_ends(Some(year), score));
            Side::BOTH
                .into_iter()
                .for_each(|side| self.wiped_out[side] += u64::from(score[side] == 0));
        }
        for battle in state.battles_after(battles_before) {
            match battle.kind {
                BattleKind::Table => self.table_battles += 1,
                BattleKind::Dice => self.dice_battles += 1,
            }
            for held in Side::BOTH
                .iter()
                .flat_map(|&side| &battle.forces[side].hand)
            {
                let card = self.cards.entry(held.card.clone()).or_default();
                card.drawn += u64::from(held.drawn);
                card.mattered += u64::from(held.fate == Fate::Applied);
            }
        }
    }

    fn add(mut self, other: Totals) -> Totals {
        other
            .winners
            .into_iter()
            .for_each(|(winner, times)| *self.winners.entry(winner).or_default() += times);
        self.table_battles += other.table_battles;
        self.dice_battles += other.dice_battles;
        for side in Side::BOTH {
            self.wiped_out[side] += other.wiped_out[side];
            other.regions.iter().for_each(|(&year, held)| {
                self.regions.entry(year).or_default()[side] += held[side]
            });
        }
        for (id, theirs) in other.cards {
            let card = self.cards.entry(id).or_default();
            (card.drawn, card.mattered) =
                (card.drawn + theirs.drawn, card.mattered + theirs.mattered);
        }
        self
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn wins_and_draws_are_shares_of_the_same_hundred_battles() {
        let odds =
            |wins, draws| Odds::from_shares(wins, draws).map(|odds| (odds.royalist, odds.draw));
        assert_eq!(odds(60.0, 20.0), Ok((0.75, 0.2)));
        assert_eq!(odds(60.0, 40.0), Ok((1.0, 0.4)));
        assert_eq!(odds(0.0, 100.0), Ok((0.0, 1.0)));
        assert!(
            odds(80.0, 40.0)
                .unwrap_err()
                .message()
                .contains("as 80 and 40 do")
        );
        assert!(odds(-1.0, 0.0).is_err() && odds(50.0, f64::NAN).is_err());
    }
}
