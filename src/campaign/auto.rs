//! Picking at random from what is due: the solo opponent, and the players of `demo` and `simulate`.

use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};

use super::Campaign;
use crate::base::Side;
use crate::base::host::Host;
use crate::dice::{DiceSource, StepName, derive};
use crate::game::{Command, LEFT_TO_DICE, Step, pending};

/// One of a step's options; `pick(n)` gives a number below `n`. A side passes only when it must.
pub fn any_option(mut step: Step, pick: impl FnOnce(usize) -> usize) -> Option<Command> {
    if step.options.len() > 1 {
        step.options
            .retain(|option| !matches!(option, Command::Pass { .. }));
    }
    match step.options.len() {
        0 | 1 => step.options.pop(),
        options => Some(step.options.swap_remove(pick(options))),
    }
}

impl Campaign {
    /// What `auto` would do next: any roll, and the decisions of `side`, or of both sides. A pick that
    /// was `undone` here is made again, so that undo buys no new one.
    pub fn auto_move(
        &self,
        side: Option<Side>,
        results: bool,
        undone: &[&Command],
        host: &dyn Host,
    ) -> Option<Command> {
        let step = pending(self.state()).into_iter().next()?;
        if step.is_roll() {
            return Some(Command::roll());
        }
        let left_to_players = step.needs_key() || (step.name == StepName::Result && !results);
        let picked = match (side, step.side) {
            _ if left_to_players => None,
            (Some(side), Some(whose)) if side != whose => None,
            // Picking now would show the action to the side that has yet to pick, so dice will, afterwards.
            (Some(side), None) if step.name == StepName::Action => {
                let dice = |whose| (side == whose).then(|| LEFT_TO_DICE.into());
                Some(Command::Action {
                    royalist: dice(Side::Royalist),
                    parliament: dice(Side::Parliament),
                    ruling: None,
                })
            }
            _ => {
                let again = undone
                    .iter()
                    .find(|pick| step.options.contains(pick))
                    .map(|&pick| pick.clone());
                again.or_else(|| any_option(step, |options| self.pick(options, host)))
            }
        };
        picked.map(|picked| Command::Auto {
            picked: Box::new(picked),
        })
    }

    /// A seeded campaign picks the same way every time, and not by the faces of its coming rolls.
    fn pick(&self, options: usize, host: &dyn Host) -> usize {
        match &self.state().founding.dice {
            DiceSource::Seeded { seed } => {
                derive::face(&format!("pick-{seed}"), self.last().seq, options as u32) as usize - 1
            }
            _ => StdRng::from_seed(host.random_bytes()).random_range(..options),
        }
    }
}
