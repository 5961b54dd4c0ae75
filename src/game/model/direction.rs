//! What the umpire of a club's own rules can direct, and the record that it leaves.

use ecow::EcoString;
use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use super::naming::{Ids, Naming, Stored};
use super::{Counts, TableInput};
use crate::base::tagged::tagged;
use crate::base::{Id, Sides, is_default};

/// None of these is a ruling, since Muster knows no rule that it could break.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(
    remote = "Direction",
    rename_all = "kebab-case",
    deny_unknown_fields,
    bound = "N: Stored"
)]
pub enum Direction<N: Naming = Ids> {
    Advance {
        label: EcoString,
    },
    Battle {
        /// A region, or any name where there is no map.
        #[serde(default, skip_serializing_if = "is_default")]
        place: Option<N::Id>,
        attacker: N::Id,
        defender: N::Id,
        #[serde(default, skip_serializing_if = "is_default")]
        armies: N::Armies,
        #[serde(default, skip_serializing_if = "is_default")]
        survivors: bool,
    },
    Deal {
        battle: N::Battle,
        side: N::Side,
        cards: u32,
        #[serde(default, skip_serializing_if = "is_default")]
        typed: TableInput,
    },
    /// No holder leaves the region free.
    Hold {
        region: N::Id,
        holder: Option<N::Side>,
    },
    End {
        winner: N::Winner,
    },
}
tagged!(Direction);

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct StatedArmy {
    /// By id, or by name for a kind that is new.
    pub units: IndexMap<Id, i16>,
    /// They are added to the army that the side would have had.
    #[serde(default, skip_serializing_if = "is_default")]
    pub adjusts: bool,
}

/// A stretch of the campaign, by the umpire's name for it.
#[derive(Clone, Debug, PartialEq)]
pub struct Period {
    /// From 1.
    pub number: u32,
    pub label: EcoString,
}

/// A battle as the umpire set it up.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Arrangement {
    pub battle: u32,
    /// Where it has no region.
    #[serde(default, skip_serializing_if = "is_default")]
    pub place: Option<EcoString>,
    /// Before any card changes them.
    pub armies: Sides<Counts>,
    /// The battle that each army is left over from.
    #[serde(default, skip_serializing_if = "is_default")]
    pub survivors_of: Sides<Option<u32>>,
}

impl Direction {
    pub fn battle(attacker: &Id, defender: &Id) -> Self {
        Direction::Battle {
            place: None,
            attacker: attacker.clone(),
            defender: defender.clone(),
            armies: Sides::default(),
            survivors: false,
        }
    }
}
