//! What a pack must be, and should be, in three grades.
//!
//! - `safety`: play or printing would fail. Every pack is held to this, an old ledger's too, so
//!   nothing may be added that an earlier release let through.
//! - `sense`: surely a mistake. Only a pack folder is held to this, so it is free to grow.
//! - `advice`: legal, but worth saying.

mod advice;
mod map;
mod options;
mod safety;
mod sense;
mod tables;

use std::fmt::Display;

pub use advice::{advice, remark_on_cards};

use super::faults::{Faults, Sight};
use super::{Pack, PackSpec};
use crate::base::text::excerpt;
use crate::base::{Error, Id, Result, keywords, limits};

keywords! {
    /// A list in a pack, by what one of its items is called.
    Part {
        #[strum(serialize = "setting")]
        Settings,
        #[strum(serialize = "region")]
        Regions,
        #[strum(serialize = "outline")]
        Shapes,
        #[strum(serialize = "unit")]
        Units,
        #[strum(serialize = "card")]
        Cards,
        #[strum(serialize = "terrain card")]
        Terrain,
        #[strum(serialize = "action")]
        Actions,
        #[strum(serialize = "event card")]
        Events,
        #[strum(serialize = "chance card")]
        Chance,
        #[strum(serialize = "name")]
        Roster,
        #[strum(serialize = "table row")] Tables,
        #[strum(serialize = "rule")] Rules,
    }
}

/// Where in a pack a fault is. The reader turns this into a file and a row.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Spot {
    pub part: Part,
    /// None for the list as a whole.
    pub item: Option<usize>,
    /// As the pack's files spell it. Empty for the item as a whole.
    pub field: &'static str,
    /// Another item of the list that has a share in the fault.
    pub other: Option<usize>,
}

impl Spot {
    fn and(self, other: usize) -> Spot {
        Spot {
            other: Some(other),
            ..self
        }
    }
}

impl Part {
    pub fn limit(self) -> usize {
        match self {
            Part::Regions | Part::Shapes => limits::REGIONS,
            Part::Units => limits::UNIT_KINDS,
            Part::Roster => limits::ROSTER_NAMES,
            Part::Tables => limits::TABLE_ROWS,
            _ => limits::CARDS,
        }
    }

    fn at(self, item: usize, field: &'static str) -> Spot {
        Spot {
            part: self,
            item: Some(item),
            field,
            other: None,
        }
    }

    fn whole(self) -> Spot {
        Spot {
            part: self,
            item: None,
            field: "",
            other: None,
        }
    }

    fn ids(self, pack: &Pack) -> Vec<&str> {
        fn of<T>(items: &[T], id: fn(&T) -> &Id) -> Vec<&str> {
            items.iter().map(|item| id(item).as_str()).collect()
        }
        match self {
            Part::Settings | Part::Rules => Vec::new(),
            Part::Roster => of(&pack.roster, |named| &named.name),
            Part::Tables => of(&pack.tables, |row| &row.table),
            Part::Regions | Part::Shapes => of(&pack.regions, |region| &region.id),
            Part::Units => of(&pack.units, |unit| &unit.id),
            Part::Cards => of(&pack.cards, |card| &card.number),
            Part::Terrain => of(&pack.terrain, |kind| &kind.id),
            Part::Actions => of(&pack.pre_battle.actions, |action| &action.id),
            Part::Events => of(&pack.pre_battle.events, |card| &card.id),
            Part::Chance => of(&pack.pre_battle.chance, |card| &card.id),
        }
    }
}

fn setting(field: &'static str) -> Spot {
    Spot {
        field,
        ..Part::Settings.whole()
    }
}

/// The ids of one list, sorted: at these sizes that is quicker than hashing.
struct Ids<'a> {
    part: Part,
    ids: Vec<&'a str>,
    items: Vec<usize>,
}

impl<'a> Ids<'a> {
    fn new(part: Part, pack: &'a Pack) -> Self {
        let mut sorted: Vec<(&str, usize)> = part.ids(pack).into_iter().zip(0..).collect();
        sorted.sort_unstable();
        let (ids, items) = sorted.into_iter().unzip();
        Ids { part, ids, items }
    }

    /// The first item with this id.
    fn item(&self, id: &str) -> Option<usize> {
        let at = self.ids.partition_point(|known| *known < id);
        (self.ids.get(at) == Some(&id)).then(|| self.items[at])
    }
}

struct Checker<'a> {
    pack: &'a Pack,
    /// None if the pack does not say which game it is for.
    spec: Option<&'a PackSpec>,
    /// Lists whose file could not be read. All that follows from that is the same fault again.
    unread: &'a [Part],
    faults: Faults<Spot>,
}

impl Checker<'_> {
    fn fault(&mut self, spot: Spot, cause: impl Display) {
        if !self.unread.contains(&spot.part) {
            self.faults.add(spot, cause);
        }
    }

    /// For a fault whose fix in a file is not its fix in a form.
    fn fault_either(&mut self, spot: Spot, in_files: impl Display, in_forms: impl Display) {
        self.fault(
            spot,
            self.faults.sight.pick::<&dyn Display>(&in_files, &in_forms),
        );
    }

    /// A region as whoever must put a fault right knows it.
    fn region(&self, item: usize) -> String {
        let region = &self.pack.regions[item];
        excerpt(
            self.faults
                .sight
                .pick(region.id.as_str(), region.name.as_str()),
        )
    }

    /// The item that an id refers to. It is a fault if there is none.
    fn refer(&mut self, spot: Spot, id: &str, list: &Ids) -> Option<usize> {
        let item = list.item(id);
        if item.is_none() && !self.unread.contains(&spot.part) && !self.unread.contains(&list.part)
        {
            self.faults.unknown(spot, list.part.id(), id, &list.ids);
        }
        item
    }

    /// Whether the pack's game is known, and asks this of it.
    fn needs(&self, need: fn(&PackSpec) -> bool) -> bool {
        self.spec.is_some_and(need) && !self.unread.contains(&Part::Settings)
    }
}

/// Every fault of a pack that has just been read from its files.
pub fn all(spec: Option<&PackSpec>, pack: &Pack, unread: &[Part], sight: Sight) -> Faults<Spot> {
    let mut checker = Checker {
        pack,
        spec,
        unread,
        faults: Faults::new(sight),
    };
    if checker.within_limits() {
        checker.safety();
        checker.sense();
    }
    checker.faults
}

impl Pack {
    /// Refuses a pack, from someone's ledger, that could not be played or printed safely.
    pub fn validate(&self, spec: &PackSpec) -> Result<()> {
        let mut checker = Checker {
            pack: self,
            spec: Some(spec),
            unread: &[],
            faults: Faults::new(Sight::Files),
        };
        if checker.within_limits() {
            checker.safety();
        }
        if checker.faults.is_empty() {
            return Ok(());
        }
        let error = Error::damaged(format!(
            "The campaign's pack has {}.",
            checker.faults.tally()
        ));
        Err(checker.faults.explain(
            error,
            |&Spot {
                 part, item, field, ..
             }| {
                let place = match item {
                    Some(item) => format!("{part} {}", excerpt(part.ids(self)[item])),
                    None => format!("{part}s"),
                };
                if field.is_empty() {
                    place
                } else {
                    format!("{place}, {field}")
                }
            },
        ))
    }
}
