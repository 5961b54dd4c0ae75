//! Both sides roll a d6, and the higher wins.

use crate::base::{Result, Side, Sides};
use crate::dice::{RollPurpose, StepName};
use crate::game::model::{Edge, EdgeCause, Event, State, Sum, Term, TermKind, Transaction};

/// One roll each, the Royalist die first. None is a tie.
pub fn oppose(
    tx: &mut Transaction,
    purpose: RollPurpose,
    bonus: impl Fn(&State, Side) -> Vec<Term>,
) -> Result<Option<Side>> {
    let sums: Sides<Sum> = Sides::try_each(|side| {
        let die = Term::new(TermKind::Die, tx.die(purpose.side(side), 6)? as i16);
        Ok([die].into_iter().chain(bonus(tx.state(), side)).collect())
    })?;
    let winner = Sides::each(|side| sums[side].total).leader();
    tx.record(Event::DiceOpposed {
        step: purpose.step,
        battle: purpose.battle,
        sums: Box::new(sums),
        winner,
    })?;
    Ok(winner)
}

pub fn initiative(tx: &mut Transaction) -> Result<()> {
    let regions =
        |state: &State, side| vec![Term::new(TermKind::RegionsHeld, state.score()[side] as i16)];
    let winner = oppose(tx, RollPurpose::new(StepName::Initiative), regions)?;
    tx.record_all(winner.map(|side| Event::InitiativeWon { side }))
}

pub fn edge(tx: &mut Transaction, battle: u32) -> Result<()> {
    let winner = oppose(
        tx,
        RollPurpose::new(StepName::Edge).battle(battle),
        |_, _| Vec::new(),
    )?;
    let edge = winner.map(|side| Edge {
        chooser: side,
        cause: EdgeCause::Dice,
        deploys_first: Some(side),
    });
    tx.record_all(edge.map(|edge| Event::EdgeSettled { battle, edge }))
}
