//! The seasons.

use crate::base::Result;
use crate::dice::{Ask, StepName};
use crate::game::flow::Due;
use crate::game::play::Play;
use crate::game::{ClockCause, Event, Round, Season, State};
use crate::pack::house::WINTER_ENDS_YEAR;

const BATTLES_A_SEASON: usize = 2;
const ADVANCES_ON: u32 = 5;

/// What the clock needs before the turn's attack, if anything.
pub fn due(state: &State) -> Option<Due> {
    let stopped = state.season == Some(Season::Winter) && !state.house.has(WINTER_ENDS_YEAR);
    if state.clock_read || stopped || state.round == Some(Round::Consolidation) {
        return None;
    }
    let this_season =
        state.battles_after(state.battles_before_year).filter(|battle| battle.season == state.season);
    Some(match this_season.count() {
        BATTLES_A_SEASON.. => advance(state, ClockCause::TwoBattles).into(),
        _ => Due::Roll(Ask::new(StepName::Clock)),
    })
}

pub fn roll(play: &mut Play) -> Result<()> {
    let face = play.die(Ask::new(StepName::Clock), 6)?;
    let from = play.state().season;
    play.record(match face {
        ADVANCES_ON.. => advance(play.state(), ClockCause::Roll),
        _ => Event::SeasonSet { from, season: from.unwrap_or(Season::Spring), cause: ClockCause::Roll },
    })
}

fn advance(state: &State, cause: ClockCause) -> Event {
    match Season::ALL.iter().find(|&&season| Some(season) > state.season) {
        Some(&season) => Event::SeasonSet { from: state.season, season, cause },
        None => Event::YearClosed { cause },
    }
}
