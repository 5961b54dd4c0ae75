//! Both sides roll a d6, and the higher wins.

use crate::base::{Result, Side, Sides};
use crate::dice::{Ask, StepName};
use crate::game::play::Play;
use crate::game::{Edge, EdgeCause, Event, State, Sum, Term, Why};

/// One roll each, the Royalist die first. None is a tie.
pub fn oppose(play: &mut Play, ask: Ask, bonus: impl Fn(&State, Side) -> Vec<Term>) -> Result<Option<Side>> {
    let sums: Sides<Sum> = Sides::try_each(|side| {
        let die = Term::new(Why::Die, play.die(ask.side(side), 6)? as i16);
        Ok([die].into_iter().chain(bonus(play.state(), side)).collect())
    })?;
    let winner = Sides::each(|side| sums[side].total).leader();
    play.record(Event::DiceOpposed { step: ask.step, battle: ask.battle, sums: Box::new(sums), winner })?;
    Ok(winner)
}

pub fn initiative(play: &mut Play) -> Result<()> {
    let regions = |state: &State, side| vec![Term::new(Why::RegionsHeld, state.score()[side] as i16)];
    let winner = oppose(play, Ask::new(StepName::Initiative), regions)?;
    play.record_all(winner.map(|side| Event::InitiativeWon { side }))
}

pub fn edge(play: &mut Play, battle: u32) -> Result<()> {
    let winner = oppose(play, Ask::new(StepName::Edge).battle(battle), |_, _| Vec::new())?;
    let edge = winner.map(|side| Edge { chooser: side, cause: EdgeCause::Dice, deploys_first: Some(side) });
    play.record_all(edge.map(|edge| Event::EdgeSettled { battle, edge }))
}
