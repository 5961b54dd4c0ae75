//! How a command names things. One shape serves for what a person gives and for what the ledger keeps.

use std::fmt::Debug;
use std::sync::Arc;

use chrono::NaiveDate;
use serde::{Deserialize, Serialize};

use super::{Counts, Winner};
use crate::base::{Id, Side, Sides};
use crate::pack::Pack;

pub trait Value: Clone + Debug + PartialEq {}
impl<T: Clone + Debug + PartialEq> Value for T {}

pub trait Naming: Value {
    /// A region, a player, a card or a time of year.
    type Id: Value;
    type Side: Value;
    type Battle: Value;
    type Winner: Value;
    type Counts: Value;
    type Setting: Value;
    type Pack: Value;
    type Day: Value;
    type Photo: Value;
    type Losses: Value + Default;
    type Armies: Value + Default;
}

/// As the ledger keeps them.
#[derive(Clone, Debug, PartialEq)]
pub struct Ids;

impl Naming for Ids {
    type Id = Id;
    type Side = Side;
    type Battle = u32;
    type Winner = Winner;
    type Counts = Counts;
    type Setting = Setting;
    type Pack = Replacement;
    type Day = NaiveDate;
    type Photo = Photo;
    type Losses = Sides<Option<Counts>>;
    type Armies = Sides<Option<super::StatedArmy>>;
}

/// Only [`Ids`] can be written to a ledger or read from one.
pub trait Stored:
    Naming<
        Id = Id,
        Side = Side,
        Battle = u32,
        Winner = Winner,
        Counts = Counts,
        Setting = Setting,
        Pack = Replacement,
        Day = NaiveDate,
        Photo = Photo,
        Losses = Sides<Option<Counts>>,
        Armies = Sides<Option<super::StatedArmy>>,
    >
{
}
impl Stored for Ids {}

/// A house rule, and its new value.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Setting {
    pub key: Id,
    pub value: Id,
}

/// A pack to play on with.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Replacement {
    pub name: String,
    /// The ledger keeps it once, in the event.
    #[serde(skip)]
    pub pack: Option<Arc<Pack>>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Photo {
    /// From the ledger's folder, with `/` between its parts.
    pub path: String,
    pub sha256: String,
}
