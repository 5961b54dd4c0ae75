//! Writing what the umpire of a club's own rules has directed.

use std::sync::Arc;

use ecow::EcoString;

use super::battle::record;
use crate::base::{Error, Id, Result, Side, limits};
use crate::game::model::{Arrangement, Period, State, Sum};
use crate::pack::Unit;

pub fn begin_period(state: &mut State, label: &EcoString) -> Result<()> {
    let number = state
        .calendar
        .period
        .as_ref()
        .map_or(0, |period| period.number)
        + 1;
    if number > limits::PERIODS {
        return Err(Error::damaged(format!(
            "A campaign has at most {} periods.",
            limits::PERIODS
        )));
    }
    state.calendar.period = Some(Period {
        number,
        label: label.clone(),
    });
    Ok(())
}

pub fn improvise(state: &mut State, id: &Id, name: &str) -> Result<()> {
    let (pack, most) = (&state.pack, limits::IMPROVISED_UNITS);
    if pack.unit(id).is_some() || pack.units.len() - pack.listed_units().count() >= most {
        return Err(Error::damaged(format!(
            "A campaign has room for {most} kinds of unit besides its pack's."
        )));
    }
    let unit = Unit {
        id: id.clone(),
        name: name.to_owned(),
        is_improvised: true,
        ..Unit::default()
    };
    Arc::make_mut(&mut state.pack).units.push(unit);
    Ok(())
}

/// Battles that are on the tables together make a round, so one that finds them empty begins the next.
pub fn arrange(state: &mut State, arranged: &Arc<Arrangement>) -> Result<()> {
    record(state, arranged.battle)?.arranged = Some(arranged.clone());
    let mut round = state.battles_after(state.calendar.battles_before_round);
    if round.all(|other| other.number == arranged.battle || !other.is_open()) {
        drop(round);
        state.calendar.battles_before_round = arranged.battle as usize - 1;
        state.calendar.battles_before_year = state.calendar.battles_before_round;
    }
    Ok(())
}

pub fn make_ready(state: &mut State, number: u32, turn_limit: &Option<Sum>) -> Result<()> {
    let battle = record(state, number)?;
    battle.readied = true;
    battle.turn_limit = turn_limit.clone().or(battle.turn_limit.take());
    super::turnout::note_commanders(battle);
    Ok(())
}

/// A side may be dealt cards more than once, and each time both armies are settled again.
pub fn cards_due(state: &mut State, number: u32, side: Side, due: &Sum) -> Result<()> {
    let battle = record(state, number)?;
    let is_dealt = battle.arranged.is_some();
    let earlier = battle.forces[side].cards_due.take().filter(|_| is_dealt);
    battle.forces[side].cards_due = Some(match earlier {
        Some(earlier) => earlier
            .terms
            .iter()
            .chain(&due.terms)
            .take(limits::CARDS)
            .cloned()
            .collect(),
        None => due.clone(),
    });
    if is_dealt {
        (battle.forces.royalist.army, battle.forces.parliament.army) = (None, None);
    }
    Ok(())
}
