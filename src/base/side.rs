//! The two sides, and a pair of anything that each side has one of.

use std::ops::{Index, IndexMut};

use serde::{Deserialize, Serialize};

use super::keywords;

keywords! {
    /// These ids never change; a pack changes only the names that are shown.
    Side { Royalist, Parliament }
}

impl Side {
    /// In the order that they roll.
    pub const BOTH: [Side; 2] = [Side::Royalist, Side::Parliament];

    pub fn enemy(self) -> Side {
        match self {
            Side::Royalist => Side::Parliament,
            Side::Parliament => Side::Royalist,
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Sides<T> {
    pub royalist: T,
    pub parliament: T,
}

impl<T> Sides<T> {
    pub fn each(mut make: impl FnMut(Side) -> T) -> Self {
        Sides {
            royalist: make(Side::Royalist),
            parliament: make(Side::Parliament),
        }
    }

    pub fn try_each<E>(mut make: impl FnMut(Side) -> Result<T, E>) -> Result<Self, E> {
        Ok(Sides {
            royalist: make(Side::Royalist)?,
            parliament: make(Side::Parliament)?,
        })
    }
}

impl<T: Ord> Sides<T> {
    /// The side with more, or none when they are level.
    pub fn leader(&self) -> Option<Side> {
        Side::BOTH
            .into_iter()
            .find(|&side| self[side] > self[side.enemy()])
    }
}

impl<T> Index<Side> for Sides<T> {
    type Output = T;

    fn index(&self, side: Side) -> &T {
        match side {
            Side::Royalist => &self.royalist,
            Side::Parliament => &self.parliament,
        }
    }
}

impl<T> IndexMut<Side> for Sides<T> {
    fn index_mut(&mut self, side: Side) -> &mut T {
        match side {
            Side::Royalist => &mut self.royalist,
            Side::Parliament => &mut self.parliament,
        }
    }
}
