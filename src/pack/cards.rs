//! Campaign cards and what they do.

use serde::{Deserialize, Serialize};

use super::Pack;
use crate::base::text::{capitalised, list};
use crate::base::{Id, Side, is_default, keywords};

keywords! {
    CardSet {
        Parliament,
        Royalist,
        Beneficial,
        Detrimental,
    }
}

keywords! {
    Timing {
        Before,
        Entire,
        Once,
        Year,
        Negate,
    }
}

keywords! {
    Retain {
        /// Kept until it is used.
        Yes,
        /// Kept, and passed to the enemy when its side loses a battle that it served in.
        UntilBeaten,
    }
}

keywords! {
    /// How much of a card is the work of the game's author.
    Origin {
        Author,
        AuthorTitle,
        AuthorEffect,
        Ours,
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Card {
    /// The card's id.
    pub number: Id,
    pub set: CardSet,
    pub title: String,
    pub timing: Timing,
    #[serde(default, skip_serializing_if = "is_default")]
    pub effect: Option<Effect>,
    /// Where it works; anywhere, if empty.
    #[serde(default, skip_serializing_if = "is_default")]
    pub regions: Vec<Id>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub retain: Option<Retain>,
    /// What the players apply on the table.
    #[serde(default, skip_serializing_if = "is_default")]
    pub text: String,
    /// A club's own cards need not say.
    #[serde(default, skip_serializing_if = "is_default")]
    pub source: Option<Origin>,
    /// In the deck only with `later-cards=on`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub later: bool,
}

/// What the program applies.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub enum Effect {
    /// One change to the army, or a choice between changes to different units.
    Army(Vec<Change>),
    Negate(Id),
    Reroll,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub enum Change {
    Add {
        count: u8,
        unit: Id,
    },
    Remove {
        count: u8,
        unit: Id,
    },
    /// No `count` means all of them.
    Delay {
        count: Option<u8>,
        unit: Id,
        turn: u8,
    },
}

impl CardSet {
    pub fn side(self) -> Option<Side> {
        match self {
            CardSet::Parliament => Some(Side::Parliament),
            CardSet::Royalist => Some(Side::Royalist),
            CardSet::Beneficial | CardSet::Detrimental => None,
        }
    }
}

impl Change {
    pub fn unit(&self) -> &Id {
        match self {
            Change::Add { unit, .. } | Change::Remove { unit, .. } | Change::Delay { unit, .. } => {
                unit
            }
        }
    }

    /// "add 2 Pike+Shot".
    pub fn phrase(&self, pack: &Pack) -> String {
        let unit = pack.unit_name(self.unit());
        match self {
            Change::Add { count, .. } => format!("add {count} {unit}"),
            Change::Remove { count, .. } => format!("remove {count} {unit}"),
            Change::Delay {
                count: Some(count),
                turn,
                ..
            } => {
                format!("hold {count} {unit} back until turn {turn}")
            }
            Change::Delay {
                count: None, turn, ..
            } => format!("hold all {unit} back until turn {turn}"),
        }
    }
}

impl Card {
    /// The changes to an army that its owner picks from.
    pub fn options(&self) -> &[Change] {
        match &self.effect {
            Some(Effect::Army(options)) => options,
            _ => &[],
        }
    }

    /// Whether a d8 and a d6 can give this number.
    pub fn is_on_the_dice(number: &str) -> bool {
        matches!(number.as_bytes(), [b'1'..=b'8', b'1'..=b'6'])
    }

    pub fn works_in(&self, region: Option<&Id>) -> bool {
        self.regions.is_empty() || region.is_some_and(|region| self.regions.contains(region))
    }

    /// All that the card does, as it is printed: the effect in a sentence, then the card's own text.
    pub fn wording(&self, pack: &Pack) -> String {
        let effect = match &self.effect {
            None => return self.text.clone(),
            Some(Effect::Army(options)) => {
                capitalised(&list(options.iter().map(|o| o.phrase(pack)), "or"))
            }
            Some(Effect::Negate(card)) => {
                format!(
                    "When the enemy holds card {}, both cards are discarded",
                    pack.card_name(card)
                )
            }
            Some(Effect::Reroll) => "Re-roll one recruiting die".to_owned(),
        };
        format!("{effect}. {}", self.text).trim_end().to_owned()
    }
}
