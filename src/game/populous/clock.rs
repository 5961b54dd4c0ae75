//! The seasons.

use super::house::WINTER_ENDS_YEAR;
use crate::base::Result;
use crate::dice::{RollPurpose, StepName};
use crate::game::model::{ClockCause, Due, Event, Round, Season, State, Transaction};

const BATTLES_A_SEASON: usize = 2;
const ADVANCES_ON: u32 = 5;

/// What the clock needs before the turn's attack, if anything.
pub fn due(state: &State) -> Option<Due> {
    let stopped =
        state.calendar.season == Some(Season::Winter) && !state.house.has(WINTER_ENDS_YEAR);
    if state.calendar.clock_read || stopped || state.calendar.round == Some(Round::Consolidation) {
        return None;
    }
    let this_season = state
        .battles_after(state.calendar.battles_before_year)
        .filter(|battle| battle.season == state.calendar.season);
    Some(match this_season.count() {
        BATTLES_A_SEASON.. => advance(state, ClockCause::TwoBattles).into(),
        _ => Due::Roll(RollPurpose::new(StepName::Clock)),
    })
}

pub fn roll(tx: &mut Transaction) -> Result<()> {
    let face = tx.die(RollPurpose::new(StepName::Clock), 6)?;
    let from = tx.state().calendar.season;
    tx.record(match face {
        ADVANCES_ON.. => advance(tx.state(), ClockCause::Roll),
        _ => Event::SeasonSet {
            from,
            season: from.unwrap_or(Season::Spring),
            cause: ClockCause::Roll,
        },
    })
}

fn advance(state: &State, cause: ClockCause) -> Event {
    match Season::ALL
        .iter()
        .find(|&&season| Some(season) > state.calendar.season)
    {
        Some(&season) => Event::SeasonSet {
            from: state.calendar.season,
            season,
            cause,
        },
        None => Event::YearClosed { cause },
    }
}
