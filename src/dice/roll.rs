//! The record of one die or one card drawn.

use serde::{Deserialize, Serialize};

use crate::base::tagged::tagged;
use crate::base::{Error, Id, Result, Side, is_default, keywords};

keywords! {
    /// A step of a game: something to roll or to decide.
    StepName {
        Initiative,
        Order,
        Clock,
        Month,
        Attack,
        Defend,
        Consolidation,
        Cards,
        Recruit,
        Reroll,
        RerollDie,
        Choose,
        Action,
        SoloAction,
        Event,
        Edge,
        Weather,
        Start,
        Terrain,
        Chance,
        Result,
        StandIn,
        Wait,
        /// Whatever the umpire of a club's own rules does next.
        Umpire,
        Table,
        Tally,
        /// A roll that the players wanted on record and no rule asked for.
        Free,
    }
}

impl StepName {
    /// Whether its roll is made because the players ask, and so is no part of setting a battle up.
    pub fn is_asked_for(self) -> bool {
        matches!(self, StepName::Free | StepName::Table | StepName::Tally)
    }

    /// What a step's roll is for, to follow "for".
    pub fn purpose(self) -> &'static str {
        match self {
            StepName::Initiative => "the initiative",
            StepName::Clock => "the clock",
            StepName::Month => "the months",
            StepName::Consolidation => "consolidation",
            StepName::Cards => "campaign cards",
            StepName::Recruit => "the recruits",
            StepName::RerollDie => "the re-roll",
            StepName::SoloAction => "the solo action",
            StepName::Event => "the event card",
            StepName::Edge => "the table edge",
            StepName::Weather => "the weather",
            StepName::Start => "the start time",
            StepName::Terrain => "the terrain",
            StepName::Chance => "the chance card",
            StepName::Result => "the result",
            StepName::Free => "the players' own purpose",
            StepName::Table => "a table",
            StepName::Tally => "a tally",
            other => other.id(),
        }
    }
}

keywords! {
    Deck { Campaign, Terrain, Events, Chance }
}

keywords! {
    RollSource {
        Program,
        Table,
        Seeded,
        Sealed,
        Reused,
    }
}

/// Where a campaign's fresh faces come from.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(remote = "Self", rename_all = "kebab-case", deny_unknown_fields)]
pub enum DiceSource {
    Program,
    /// The seed is a string because many JSON readers round large numbers.
    Seeded {
        seed: String,
    },
    /// With the commitment to the first secret.
    Sealed {
        commitment: String,
    },
}
tagged!(DiceSource);

impl DiceSource {
    pub fn source(&self) -> RollSource {
        match self {
            DiceSource::Program => RollSource::Program,
            DiceSource::Seeded { .. } => RollSource::Seeded,
            DiceSource::Sealed { .. } => RollSource::Sealed,
        }
    }
}

/// What a roll is for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RollPurpose {
    pub step: StepName,
    pub battle: Option<u32>,
    pub side: Option<Side>,
}

impl RollPurpose {
    pub fn new(step: StepName) -> Self {
        RollPurpose {
            step,
            battle: None,
            side: None,
        }
    }

    pub fn battle(self, battle: u32) -> Self {
        RollPurpose {
            battle: Some(battle),
            ..self
        }
    }

    /// The battle, for a step that always has one.
    pub fn in_battle(self) -> Result<u32> {
        self.battle
            .ok_or_else(|| Error::refused(format!("The {} step needs a battle.", self.step)))
    }

    /// The side, for a step that always has one.
    pub fn of_side(self) -> Result<Side> {
        self.side
            .ok_or_else(|| Error::refused(format!("The {} step needs a side.", self.step)))
    }

    pub fn side(self, side: Side) -> Self {
        RollPurpose {
            side: Some(side),
            ..self
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Roll {
    /// Counted from 1 over the whole file, voided entries included.
    pub number: u32,
    pub step: StepName,
    #[serde(default, skip_serializing_if = "is_default")]
    pub battle: Option<u32>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub side: Option<Side>,
    /// For a draw, how many cards it was made from.
    pub sides: u32,
    pub face: u32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub deck: Option<Deck>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub card: Option<Id>,
    pub source: RollSource,
    /// The voided roll that this one brings back.
    #[serde(default, skip_serializing_if = "is_default")]
    pub reuses: Option<u32>,
    /// The voided roll that was due back, but was typed over or whose card had left the deck.
    #[serde(default, skip_serializing_if = "is_default")]
    pub replaces: Option<u32>,
}

impl Roll {
    pub fn is_typed(&self) -> bool {
        self.source == RollSource::Table
    }
}
