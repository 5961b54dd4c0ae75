//! The record of one die or one card drawn.

use serde::{Deserialize, Serialize};

use crate::base::tagged::tagged;
use crate::base::{Id, Side, is_default, words};

words! {
    /// A step of a game: something to roll or to decide.
    StepName {
        Initiative = "initiative",
        Order = "order",
        Clock = "clock",
        Month = "month",
        Attack = "attack",
        Defend = "defend",
        Consolidation = "consolidation",
        Cards = "cards",
        Recruit = "recruit",
        Reroll = "reroll",
        RerollDie = "reroll-die",
        Choose = "choose",
        Action = "action",
        SoloAction = "solo-action",
        Event = "event",
        Edge = "edge",
        Weather = "weather",
        Start = "start",
        Terrain = "terrain",
        Chance = "chance",
        Result = "result",
        /// A roll that the players wanted on record and no rule asked for.
        Free = "free",
    }
}

impl StepName {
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
            other => other.id(),
        }
    }
}

words! {
    Deck { Campaign = "campaign", Terrain = "terrain", Events = "events", Chance = "chance" }
}

words! {
    Source {
        Program = "program",
        Table = "table",
        Seeded = "seeded",
        Sealed = "sealed",
        Reused = "reused",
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
    pub fn source(&self) -> Source {
        match self {
            DiceSource::Program => Source::Program,
            DiceSource::Seeded { .. } => Source::Seeded,
            DiceSource::Sealed { .. } => Source::Sealed,
        }
    }
}

/// What a roll is for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ask {
    pub step: StepName,
    pub battle: Option<u32>,
    pub side: Option<Side>,
}

impl Ask {
    pub fn new(step: StepName) -> Self {
        Ask { step, battle: None, side: None }
    }

    pub fn battle(self, battle: u32) -> Self {
        Ask { battle: Some(battle), ..self }
    }

    pub fn side(self, side: Side) -> Self {
        Ask { side: Some(side), ..self }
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
    pub source: Source,
    /// The voided roll that this one brings back.
    #[serde(default, skip_serializing_if = "is_default")]
    pub reuses: Option<u32>,
    /// The voided roll that was due back, but was typed over or whose card had left the deck.
    #[serde(default, skip_serializing_if = "is_default")]
    pub replaces: Option<u32>,
}
