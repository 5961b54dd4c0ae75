//! What can be asked for, in the canonical form that the ledger keeps: ids, and no secrets.

use ecow::EcoString;
use serde::{Deserialize, Serialize};

use super::naming::{Ids, Naming, Photo, Stored};
use super::terms::Winner;
use super::{BattleReport, Chapter, Retelling, RosterChange};
use super::{Direction, TableRoll, TallyChange};
use crate::base::tagged::tagged;
use crate::base::{Id, Side, Sides, is_default};
use crate::dice::Expression;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(remote = "Self", rename_all = "kebab-case", deny_unknown_fields)]
pub enum Command {
    /// The rest of what was asked is in the founding event.
    New {
        name: String,
        rules: Id,
    },
    /// The one roll that is due.
    Roll(Box<TableInput>),
    /// Every roll that is due.
    Next,
    FreeRoll {
        roll: Expression,
        purpose: EcoString,
        #[serde(default, skip_serializing_if = "is_default")]
        battle: Option<u32>,
        #[serde(default, skip_serializing_if = "is_default")]
        typed: Box<TableInput>,
    },
    RollOnTable(Box<TableRoll>),
    Tally(Box<TallyChange>),
    Direct {
        direction: Box<Direction>,
    },
    Order {
        players: Vec<Id>,
    },
    Attack {
        region: Id,
        #[serde(default, skip_serializing_if = "is_default")]
        big: bool,
        #[serde(default, skip_serializing_if = "is_default")]
        ruling: Option<EcoString>,
    },
    Pass {
        #[serde(default, skip_serializing_if = "is_default")]
        ruling: Option<EcoString>,
    },
    Defend {
        player: Id,
        #[serde(default, skip_serializing_if = "is_default")]
        ruling: Option<EcoString>,
    },
    Choose {
        unit: Id,
    },
    /// No unit means that the side stops.
    Reroll {
        unit: Option<Id>,
    },
    /// An action, or `dice`, for each side that picks now.
    Action {
        #[serde(default, skip_serializing_if = "is_default")]
        royalist: Option<Id>,
        #[serde(default, skip_serializing_if = "is_default")]
        parliament: Option<Id>,
        #[serde(default, skip_serializing_if = "is_default")]
        ruling: Option<Box<EcoString>>,
    },
    SealAction {
        side: Side,
        commitment: String,
    },
    OpenAction {
        key: String,
    },
    Result {
        battle: u32,
        winner: Winner,
        #[serde(default, skip_serializing_if = "is_default")]
        report: Box<BattleReport>,
    },
    ResultByDice {
        battle: u32,
        #[serde(default, skip_serializing_if = "is_default")]
        typed: Box<TableInput>,
        #[serde(default, skip_serializing_if = "is_default")]
        report: Box<BattleReport>,
    },
    Join {
        battle: u32,
        side: Side,
        name: String,
        #[serde(default, skip_serializing_if = "is_default")]
        instead: bool,
    },
    Use {
        battle: u32,
        card: Id,
        #[serde(default, skip_serializing_if = "is_default")]
        on: Option<EcoString>,
    },
    /// Sectors count from 1.
    SwapTerrain {
        battle: u32,
        sectors: [u8; 2],
    },
    TurnTerrain {
        battle: u32,
        sector: u8,
        quarters: u8,
    },
    Chance {
        battle: u32,
        side: Side,
        #[serde(default, skip_serializing_if = "is_default")]
        typed: Box<TableInput>,
    },
    Note {
        text: EcoString,
        #[serde(default, skip_serializing_if = "is_default")]
        battle: Option<u32>,
        #[serde(default, skip_serializing_if = "is_default")]
        photos: Vec<Photo>,
        #[serde(default, skip_serializing_if = "is_default")]
        captions: Vec<EcoString>,
        #[serde(default, skip_serializing_if = "is_default")]
        chapter: Option<Chapter>,
    },
    Describe {
        battle: u32,
        report: Box<BattleReport>,
    },
    Edit(Box<Retelling>),
    Roster {
        change: Box<RosterChange>,
    },
    Away {
        players: Vec<Id>,
    },
    Back {
        players: Vec<Id>,
    },
    StandIn {
        player: Id,
    },
    /// A command that Muster picked: at random, unless it says why.
    Auto {
        picked: Box<Command>,
        #[serde(default, skip_serializing_if = "is_default")]
        why: Option<EcoString>,
    },
    Umpire {
        reason: EcoString,
        ruling: Box<Ruling>,
        #[serde(default, skip_serializing_if = "is_default")]
        touched: Box<Touched>,
    },
    Undo {
        #[serde(default, skip_serializing_if = "is_default")]
        to: Option<u32>,
        #[serde(default, skip_serializing_if = "is_default")]
        reason: Option<EcoString>,
    },
    Reseal {
        reason: EcoString,
    },
    Recover {
        at: u32,
    },
}
tagged!(Command);

/// A pattern for the commands that are never among a step's options, so that a match on options needs no catch-all.
macro_rules! unoffered {
    () => {
        Command::New { .. }
            | Command::FreeRoll { .. }
            | Command::RollOnTable(_)
            | Command::Tally(_)
            | Command::ResultByDice { .. }
            | Command::Join { .. }
            | Command::Use { .. }
            | Command::SwapTerrain { .. }
            | Command::TurnTerrain { .. }
            | Command::Chance { .. }
            | Command::Note { .. }
            | Command::Describe { .. }
            | Command::Edit(_)
            | Command::Roster { .. }
            | Command::Away { .. }
            | Command::Auto { .. }
            | Command::Umpire { .. }
            | Command::Undo { .. }
            | Command::Reseal { .. }
            | Command::Recover { .. }
    };
}
pub(crate) use unoffered;

/// What becomes of the unfought battles that a ruling would have had set up otherwise.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Touched {
    #[serde(skip_serializing_if = "is_default")]
    pub stand: Vec<u32>,
    #[serde(skip_serializing_if = "is_default")]
    pub again: Vec<u32>,
}

/// Dice and cards from the table, and the ruling that accepts them if the rules would not.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct TableInput {
    #[serde(skip_serializing_if = "is_default")]
    pub dice: Option<Vec<u32>>,
    #[serde(skip_serializing_if = "is_default")]
    pub cards: Option<Vec<Id>>,
    #[serde(skip_serializing_if = "is_default")]
    pub ruling: Option<EcoString>,
}

/// What the umpire can do.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(
    remote = "Ruling",
    rename_all = "kebab-case",
    deny_unknown_fields,
    bound = "N: Stored"
)]
pub enum Ruling<N: Naming = Ids> {
    /// No holder leaves the region free.
    Control {
        region: N::Id,
        holder: Option<N::Side>,
    },
    Result {
        battle: N::Battle,
        winner: N::Winner,
    },
    Void {
        battle: N::Battle,
    },
    Initiative {
        side: N::Side,
    },
    /// A season or a month, whichever the game keeps.
    Clock {
        to: N::Id,
    },
    Turn {
        player: N::Id,
    },
    EndYear,
    GiveCard {
        side: N::Side,
        card: N::Id,
    },
    TakeCard {
        side: N::Side,
        card: N::Id,
    },
    Army {
        battle: N::Battle,
        side: N::Side,
        units: N::Counts,
    },
    AddPlayer {
        side: N::Side,
        name: String,
    },
    RenamePlayer {
        player: N::Id,
        name: String,
    },
    RetirePlayer {
        player: N::Id,
    },
    Set(N::Setting),
    Pack(N::Pack),
}
tagged!(Ruling);

impl Command {
    pub fn roll() -> Self {
        Command::Roll(Box::default())
    }

    /// A ruling that says nothing of the battles that it may touch.
    pub fn umpire(reason: impl Into<EcoString>, ruling: Ruling) -> Self {
        Command::Umpire {
            reason: reason.into(),
            ruling: Box::new(ruling),
            touched: Box::default(),
        }
    }

    pub fn actions(
        Sides {
            royalist,
            parliament,
        }: Sides<Option<Id>>,
    ) -> Self {
        Command::Action {
            royalist,
            parliament,
            ruling: None,
        }
    }

    pub fn direct(direction: Direction) -> Self {
        Command::Direct {
            direction: Box::new(direction),
        }
    }

    /// The command itself, or the one that `auto` picked.
    pub fn inner(&self) -> &Command {
        if let Command::Auto { picked, .. } = self {
            picked
        } else {
            self
        }
    }

    /// The reason given for a ruling, if this command is one.
    pub fn ruling(&self) -> Option<&EcoString> {
        match self {
            Command::Attack { ruling, .. }
            | Command::Pass { ruling }
            | Command::Defend { ruling, .. } => ruling.as_ref(),
            Command::Action { ruling, .. } => ruling.as_deref(),
            Command::Umpire { reason, .. } => Some(reason),
            _ => self.typed()?.ruling.as_ref(),
        }
    }

    pub fn typed(&self) -> Option<&TableInput> {
        match self {
            Command::Roll(typed)
            | Command::FreeRoll { typed, .. }
            | Command::ResultByDice { typed, .. }
            | Command::Chance { typed, .. } => Some(typed),
            Command::RollOnTable(roll) => Some(&roll.typed),
            Command::Tally(change) => Some(&change.typed),
            Command::Direct { direction } => match &**direction {
                Direction::Deal { typed, .. } => Some(typed),
                _ => None,
            },
            _ => None,
        }
    }
}
