//! Something that may be done now, as commands that will succeed.

use super::{Command, State};
use crate::base::{Id, Side};
use crate::dice::StepName;

#[derive(Clone, Debug, PartialEq)]
pub struct Step {
    pub name: StepName,
    pub side: Option<Side>,
    pub player: Option<Id>,
    pub battle: Option<u32>,
    /// The card whose options are on offer.
    pub card: Option<Id>,
    pub options: Vec<Command>,
}

impl Step {
    pub fn is_roll(&self) -> bool {
        matches!(self.options[..], [Command::Roll(_)])
    }

    /// Its option lacks the key of a sealed action.
    pub fn needs_key(&self) -> bool {
        matches!(self.options[..], [Command::OpenAction { .. }])
    }

    pub fn new(
        state: &State,
        name: StepName,
        battle: Option<u32>,
        side: Option<Side>,
        options: impl IntoIterator<Item = Command>,
    ) -> Self {
        let force = battle.and_then(|number| Some(&state.battle(number).ok()?.forces[side?]));
        let player = force.and_then(|force| force.commander().cloned());
        Step {
            name,
            side,
            player,
            battle,
            card: None,
            options: options.into_iter().collect(),
        }
    }
}
