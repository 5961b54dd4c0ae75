//! Going on by the rules alone, up to the next roll or decision.

use super::{cards, turnout};
use crate::base::{Error, Result};
use crate::game::model::{Decision, Due, State};

pub fn due(state: &State) -> Due {
    if state.ending.is_some() {
        return Due::Nothing;
    }
    turnout::due(
        state,
        cards::negation(state).map_or_else(|| state.game.due(state), Due::from),
    )
}

/// Far more than any command sets off. A forged ledger could otherwise make the rules go round forever.
const MOST_CONSEQUENCES: usize = 10_000;

/// Records all that follows without a roll or a decision, and says what is due after it.
pub fn settle(decision: &mut Decision) -> Result<Due> {
    for _ in 0..MOST_CONSEQUENCES {
        match due(&decision.state) {
            Due::Record(events) => decision.record_all(events)?,
            due => return Ok(due),
        }
    }
    Err(Error::damaged(
        "The rules cannot find the next step from where this ledger stands.",
    ))
}
