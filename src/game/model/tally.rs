//! Named numbers, such as gold or victory points, and the changes that are made to them.

use ecow::{EcoString, EcoVec};
use serde::{Deserialize, Serialize};
use unicode_normalization::UnicodeNormalization;

use super::{State, TableInput};
use crate::base::names::fold;
use crate::base::text::excerpt;
use crate::base::{Error, Id, Result, Side, is_default, keywords, limits};
use crate::dice::Expression;

/// Whose a tally is. A `Name` is one of the roster's.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub enum Owner {
    Side(Side),
    Player(Id),
    Region(Id),
    Name(Id),
}

impl Owner {
    pub fn kind(&self) -> &'static str {
        match self {
            Owner::Side(_) => "side",
            Owner::Player(_) => "player",
            Owner::Region(_) => "region",
            Owner::Name(_) => "name",
        }
    }

    pub fn id(&self) -> &str {
        match self {
            Owner::Side(side) => side.id(),
            Owner::Player(id) | Owner::Region(id) | Owner::Name(id) => id,
        }
    }

    /// A word that means it and no other.
    pub fn handle(&self) -> String {
        format!("{}:{}", self.kind(), self.id())
    }
}

keywords! { Operation { Add, Take, Set } }

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub enum Quantity {
    Number(i32),
    Dice(Expression),
}

/// `+3`, `-2`, `=10` or `+2d6`. The sign goes with the whole of a roll.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Amount {
    pub operation: Operation,
    pub quantity: Quantity,
}

impl Amount {
    pub fn parse(typed: &str) -> Result<Amount> {
        let text = typed
            .trim()
            .nfkc()
            .collect::<String>()
            .replace(['−', '–', '—'], "-");
        let refused = |why: &str| Error::refused(format!("\"{}\" {why}.", excerpt(typed.trim())));
        let examples = "Write +3 to add, -2 to take away, =10 to set it, or dice such as +2d6.";
        let (operation, rest) = match text.split_at_checked(1) {
            Some(("+", rest)) => (Operation::Add, rest.trim()),
            Some(("-", rest)) => (Operation::Take, rest.trim()),
            Some(("=", rest)) => (Operation::Set, rest.trim()),
            _ => {
                return Err(refused("does not say whether to add, take away or set").hint(examples));
            }
        };
        let digits = rest
            .strip_prefix('-')
            .filter(|_| operation == Operation::Set)
            .unwrap_or(rest);
        // "1,500" is fifteen hundred, but "1,5" is no whole number.
        let is_whole = digits.split([',', ' ']).enumerate().all(|(nth, group)| {
            !group.is_empty()
                && group.bytes().all(|byte| byte.is_ascii_digit())
                && (nth == 0 || group.len() == 3)
        });
        let quantity = match rest.replace([',', ' '], "").parse() {
            number if is_whole => Quantity::Number(number.unwrap_or(i32::MAX)),
            _ if rest.contains(['d', 'D', 'w', 'W']) => Quantity::Dice(Expression::parse(rest)?),
            _ => return Err(refused("is neither a whole number nor dice").hint(examples)),
        };
        Ok(Amount {
            operation,
            quantity,
        })
    }

    pub fn dice(&self) -> Option<&Expression> {
        if let Quantity::Dice(dice) = &self.quantity {
            Some(dice)
        } else {
            None
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TallyChange {
    pub name: EcoString,
    pub owner: Owner,
    pub amount: Amount,
    #[serde(default, skip_serializing_if = "is_default")]
    pub why: Option<EcoString>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub typed: TableInput,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TallyChanged {
    pub name: EcoString,
    pub owner: Owner,
    pub operation: Operation,
    /// As it was given, or as `roll` came out.
    pub number: i32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub roll: Option<Expression>,
    pub value: i32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub why: Option<EcoString>,
}

/// What a roll on one of the pack's tables is to be.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TableRoll {
    pub table: Id,
    #[serde(default, skip_serializing_if = "is_default")]
    pub modifier: i32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub purpose: Option<EcoString>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub battle: Option<u32>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub typed: TableInput,
}

/// It keeps the row's text, which a later pack may change.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TableRolled {
    pub table: Id,
    pub roll: Expression,
    #[serde(default, skip_serializing_if = "is_default")]
    pub modifier: i32,
    /// With the modifier.
    pub total: i32,
    pub text: EcoString,
    #[serde(default, skip_serializing_if = "is_default")]
    pub purpose: Option<EcoString>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub battle: Option<u32>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Tallies {
    /// As each was first spelled, and in that order.
    pub names: EcoVec<EcoString>,
    values: imbl::OrdMap<(usize, Owner), i32>,
}

impl Tallies {
    /// The name that this is, but for its case and punctuation.
    pub fn called(&self, name: &str) -> Option<&EcoString> {
        let exact = self.names.iter().find(|known| *known == name);
        exact.or_else(|| self.names.iter().find(|known| fold(known) == fold(name)))
    }

    pub fn value(&self, name: &str, owner: &Owner) -> Option<i32> {
        let place = self.names.iter().position(|known| known == name)?;
        self.values.get(&(place, owner.clone())).copied()
    }

    /// By name, and then by owner.
    pub fn iter(&self) -> impl Iterator<Item = (&EcoString, &Owner, i32)> {
        self.values
            .iter()
            .map(|((place, owner), &value)| (&self.names[*place], owner, value))
    }

    pub fn set(&mut self, name: &EcoString, owner: &Owner, value: i32) -> Result<()> {
        let place = self
            .names
            .iter()
            .position(|known| known == name)
            .unwrap_or_else(|| {
                self.names.push(name.clone());
                self.names.len() - 1
            });
        self.values.insert((place, owner.clone()), value);
        let (all, names, most) = (limits::TALLIES, limits::TALLY_NAMES, limits::TALLY_VALUE);
        if self.values.len() > all || self.names.len() > names {
            return Err(Error::damaged(format!(
                "A campaign has room for {all} tallies, under {names} names."
            )));
        }
        match (-most..=most).contains(&value) {
            true => Ok(()),
            false => Err(Error::damaged(format!(
                "A tally runs from -{most} to {most}."
            ))),
        }
    }
}

impl State {
    /// Whoever can have a tally.
    pub fn owners(&self) -> impl Iterator<Item = Owner> {
        (Side::BOTH.into_iter().map(Owner::Side))
            .chain(
                self.players
                    .iter()
                    .map(|player| Owner::Player(player.id.clone())),
            )
            .chain(
                self.pack
                    .regions
                    .iter()
                    .map(|region| Owner::Region(region.id.clone())),
            )
            .chain(
                self.roster
                    .iter()
                    .map(|named| Owner::Name(named.id.clone())),
            )
    }

    pub fn has_owner(&self, owner: &Owner) -> bool {
        match owner {
            Owner::Side(_) => true,
            Owner::Player(id) => self.player(id).is_ok(),
            Owner::Region(id) => self.pack.region(id).is_some(),
            Owner::Name(id) => self.named(id).is_some(),
        }
    }

    /// As a heading.
    pub fn owner_name<'a>(&'a self, owner: &'a Owner) -> &'a str {
        match owner {
            Owner::Side(side) => &self.pack.sides[*side].name,
            Owner::Player(id) => self.name(id),
            Owner::Region(id) => self.pack.region_name(id),
            Owner::Name(id) => self.name_on_roster(id),
        }
    }

    /// None for a region that is free.
    pub fn side_of(&self, owner: &Owner) -> Option<Side> {
        match owner {
            Owner::Side(side) => Some(*side),
            Owner::Player(id) => self.player(id).ok().map(|player| player.side),
            Owner::Region(id) => self.holder(id),
            Owner::Name(id) => self.named(id).map(|named| named.side),
        }
    }
}
