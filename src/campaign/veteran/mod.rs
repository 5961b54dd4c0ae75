//! An opponent who chooses with sense. It sees only the state, which holds no coming die and no secret.

mod actions;
mod armies;
mod targets;

use crate::base::{Id, Side, keywords};
use crate::dice::StepName;
use crate::game::{Command, State, Step};

pub use actions::action;

keywords! {
    Skill { Random, Veteran }
}

pub struct Verdict {
    pub command: Command,
    pub reason: Reason,
}

/// Worded only when it goes on the record, since a forecast has no use for it.
pub enum Reason {
    OnlyChoice,
    LeastBusy,
    Target(targets::Prospect),
    LargestArmy,
    LowDie(u16),
    DiceAreGood,
}

/// Its choice for a decision that is not secret. None for a result, which is not its to give.
pub fn choose(state: &State, step: &Step) -> Option<Verdict> {
    let side = step.side?;
    let (option, reason) = match (step.name, &step.options[..]) {
        (_, [only]) => (only, Reason::OnlyChoice),
        (StepName::Attack, options) => targets::best(state, side, options)?,
        (StepName::Choose, options) => (
            armies::best_option(state, side, step.battle?, options)?,
            Reason::LargestArmy,
        ),
        (StepName::Reroll, options) => armies::reroll(
            state,
            side,
            &state.battle(step.battle?).ok()?.forces[side],
            options,
        )?,
        (_, options) => (
            options
                .iter()
                .min_by_key(|option| workload(state, side, option))?,
            Reason::LeastBusy,
        ),
    };
    Some(Verdict {
        command: option.clone(),
        reason,
    })
}

/// The battles that a player has had in this round, and then in this year.
fn workload(state: &State, side: Side, option: &Command) -> [usize; 2] {
    let player: Option<&Id> = match option {
        Command::Order { players } => players.first(),
        Command::Defend { player, .. } | Command::StandIn { player } => Some(player),
        _ => None,
    };
    let since = |before| {
        state
            .battles_after(before)
            .filter(|battle| battle.forces[side].commander() == player)
            .count()
    };
    [
        state.calendar.battles_before_round,
        state.calendar.battles_before_year,
    ]
    .map(since)
}

impl Reason {
    pub fn sentence(&self, state: &State) -> String {
        match self {
            Reason::OnlyChoice => "There was nothing else to choose.".to_owned(),
            Reason::LeastBusy => "Nobody who could be named has had less to do.".to_owned(),
            Reason::Target(prospect) => prospect.sentence(state),
            Reason::LargestArmy => "That leaves the strongest army.".to_owned(),
            Reason::LowDie(face) => format!("That die shows {face}, and has the most to gain."),
            Reason::DiceAreGood => "No die is likely to do better.".to_owned(),
        }
    }
}
