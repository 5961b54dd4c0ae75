//! What comes next. Each game answers that in one place, and everything else follows from the answer.

use super::{Event, State};
use crate::base::{Error, Id, Side};
use crate::dice::{RollPurpose, StepName};

/// The next thing that the rules call for.
#[derive(Clone, Debug, PartialEq)]
pub enum Due {
    /// It follows from the rules alone, so nobody is asked.
    Record(Vec<Event>),
    Roll(RollPurpose),
    Order {
        side: Side,
        players: Vec<Id>,
    },
    Attack {
        side: Side,
        player: Id,
    },
    /// Each player who may defend, with the seat that would do it.
    Defend {
        battle: u32,
        side: Side,
        players: Vec<(Id, Option<u8>)>,
    },
    Choose {
        battle: u32,
        side: Side,
        card: Id,
        units: Vec<Id>,
    },
    Reroll {
        battle: u32,
        side: Side,
        units: Vec<Id>,
    },
    Action {
        battle: u32,
    },
    /// For a battle, or with none for the turn.
    StandIn {
        battle: Option<u32>,
        side: Side,
        absent: Id,
        players: Vec<Id>,
    },
    /// Nobody is here for the side.
    Wait {
        side: Side,
    },
    Results(Vec<u32>),
    /// The club has its own rules, and Muster has nothing to ask.
    Umpire,
    Nothing,
}

impl Due {
    /// The battle that it is for, and the side whose business alone it is.
    pub fn subject(&self) -> (Option<u32>, Option<Side>) {
        match *self {
            Due::Roll(purpose) => (purpose.battle, purpose.side),
            Due::Order { side, .. } | Due::Attack { side, .. } | Due::Wait { side } => {
                (None, Some(side))
            }
            Due::Defend { battle, side, .. }
            | Due::Choose { battle, side, .. }
            | Due::Reroll { battle, side, .. } => (Some(battle), Some(side)),
            Due::StandIn { battle, side, .. } => (battle, Some(side)),
            Due::Action { battle } => (Some(battle), None),
            Due::Record(_) | Due::Results(_) | Due::Umpire | Due::Nothing => (None, None),
        }
    }
}

impl From<Event> for Due {
    fn from(event: Event) -> Self {
        Due::Record(vec![event])
    }
}

/// `what` is the start of the refusal, such as "No attack".
pub fn not_due(state: &State, due: &Due, what: &str, step: Option<StepName>) -> Error {
    let instead = match due {
        Due::Nothing | Due::Record(_) => "the campaign is over".to_owned(),
        Due::Roll(purpose) => format!("the roll for {} comes first", purpose.step.purpose()),
        Due::Order { side, .. } => format!("{} must name a seat first", state.pack.side(*side)),
        Due::Attack { player, .. } => format!("it is for {} to attack", state.name(player)),
        Due::Defend { battle, .. } => format!("battle {battle} needs a defender first"),
        Due::Choose { card, .. } => format!("card {card} needs a choice first"),
        Due::Reroll { side, .. } => format!("{} may re-roll first", state.pack.side(*side)),
        Due::Action { .. } => "both sides must pick their actions first".to_owned(),
        Due::StandIn { absent, .. } => {
            format!("{} is away, and needs a stand-in first", state.name(absent))
        }
        Due::Wait { side } => format!("nobody is here for {}", state.pack.side(*side)),
        Due::Results(_) => "there is a battle to fight".to_owned(),
        Due::Umpire => "it is for the umpire to say what comes next".to_owned(),
    };
    let error = Error::refused(format!("{what} is due now: {instead}."));
    match step {
        Some(step) if !matches!(due, Due::Nothing | Due::Umpire) => {
            error.hint(format!("The rule: {}", state.ruleset().rule(step)))
        }
        _ => error,
    }
}
