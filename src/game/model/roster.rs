//! Named commanders and regiments: who they are, where they serve, and what has become of them.

use std::collections::HashMap;

use ecow::{EcoString, EcoVec};
use serde::{Deserialize, Serialize};

use super::naming::{Ids, Naming, Stored};
use super::{Battle, BattleKind, State};
use crate::base::names::{self, Candidate, fold, slug};
use crate::base::tagged::tagged;
use crate::base::{Id, Result, Side, is_default, keywords};
use crate::pack::StartingName;

keywords! {
    /// What can become of a name.
    Lot { Wounded, Captured, Killed, Disbanded, Returned }
}

/// A commander or a regiment.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Named {
    pub id: Id,
    pub name: EcoString,
    pub side: Side,
    pub unit: Id,
    /// In whose battles it serves, unless someone says otherwise.
    #[serde(default, skip_serializing_if = "is_default")]
    pub player: Option<Id>,
    #[serde(skip)]
    pub deeds: EcoVec<Deed>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Deed {
    pub kind: DeedKind,
    pub battle: Option<u32>,
    /// The year or the period, and how many results there had been, when it was recorded.
    pub year: Option<u16>,
    pub period: Option<super::Period>,
    pub results: u32,
}

#[derive(Clone, Debug, PartialEq)]
pub enum DeedKind {
    Honour(EcoString),
    Fate(Lot),
}

/// What can be asked of the roster. Each `who` is one of its names.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(
    remote = "RosterChange",
    rename_all = "kebab-case",
    deny_unknown_fields,
    bound = "N: Stored"
)]
pub enum RosterChange<N: Naming = Ids> {
    Add {
        name: EcoString,
        side: N::Side,
        unit: N::Id,
        player: Option<N::Id>,
    },
    Rename {
        who: N::Id,
        name: EcoString,
    },
    Give {
        who: N::Id,
        player: Option<N::Id>,
    },
    /// These and no others serve for their sides, and for `side` even if none is named.
    Serve {
        battle: N::Battle,
        who: Vec<N::Id>,
        side: Option<N::Side>,
    },
    Honour {
        who: N::Id,
        text: EcoString,
        battle: Option<N::Battle>,
    },
    Fate {
        who: N::Id,
        fate: Lot,
        battle: Option<N::Battle>,
    },
    /// Takes back its latest honour or fate.
    Retract {
        who: N::Id,
    },
}
tagged!(RosterChange);

impl State {
    pub fn named(&self, id: &str) -> Option<&Named> {
        self.roster.iter().find(|named| named.id == id)
    }

    /// Falls back to the id, which a voided entry may be left with.
    pub fn name_on_roster<'a>(&'a self, id: &'a str) -> &'a str {
        self.named(id).map_or(id, |named| &named.name)
    }

    /// Another may have taken the name that an id was made from, so a whole name comes first.
    pub fn find_named(&self, typed: &str) -> Result<Id> {
        let known = self
            .roster
            .iter()
            .map(|named| Candidate::id(&named.id, &named.name));
        self.on_roster_as(typed).map_or_else(
            || names::find("commander or regiment", typed, known),
            |it| Ok(it.id.clone()),
        )
    }

    pub fn on_roster_as(&self, name: &str) -> Option<&Named> {
        let folded = fold(name);
        self.roster.iter().find(|named| fold(&named.name) == folded)
    }

    /// With an id that no other has.
    pub fn new_name(
        &self,
        StartingName { name, side, unit }: StartingName,
        player: Option<Id>,
    ) -> Named {
        let stem = Some(slug(&name))
            .filter(|stem| !stem.is_empty())
            .unwrap_or("name".to_owned());
        let mut ids = [stem.clone()]
            .into_iter()
            .chain((2..).map(|nth| format!("{stem}-{nth}")));
        let id = ids
            .find(|id| self.named(id).is_none())
            .unwrap_or_default()
            .into();
        Named {
            id,
            name,
            side,
            unit,
            player,
            deeds: EcoVec::new(),
        }
    }

    /// Without any of a battle that has been struck out.
    pub fn deeds<'a>(&'a self, named: &'a Named) -> impl DoubleEndedIterator<Item = &'a Deed> {
        let is_void = |number| self.battle(number).is_ok_and(|battle| battle.void);
        named
            .deeds
            .iter()
            .filter(move |deed| !deed.battle.is_some_and(is_void))
    }

    fn fates<'a>(&'a self, named: &'a Named) -> impl DoubleEndedIterator<Item = (Lot, &'a Deed)> {
        self.deeds(named).filter_map(|deed| match deed.kind {
            DeedKind::Fate(lot) => Some((lot, deed)),
            DeedKind::Honour(_) => None,
        })
    }

    /// None while it is serving.
    pub fn lot_of(&self, named: &Named) -> Option<Lot> {
        self.fates(named)
            .next_back()
            .map(|(lot, _)| lot)
            .filter(|&lot| lot != Lot::Returned)
    }

    /// Battles follow one another in the order of their results.
    pub fn came_before(&self, deed: &Deed, battle: &Battle) -> bool {
        let place = |battle: &Battle| {
            battle
                .outcome
                .as_ref()
                .map_or(u32::MAX, |outcome| outcome.place)
        };
        match deed.battle.and_then(|number| self.battle(number).ok()) {
            Some(own) => own.number != battle.number && place(own) <= place(battle),
            None => deed.results < place(battle),
        }
    }

    /// What had become of it as a battle began.
    pub fn lot_before(&self, named: &Named, battle: &Battle) -> Option<Lot> {
        let last = self
            .fates(named)
            .rfind(|(_, deed)| self.came_before(deed, battle));
        last.map(|(lot, _)| lot).filter(|&lot| lot != Lot::Returned)
    }

    /// The battle, other than this, that is still to be fought and that it has been sent to.
    pub fn posted_elsewhere(&self, named: &Named, besides: u32) -> Option<u32> {
        let has_it = |battle: &&Battle| {
            battle.forces[named.side]
                .names
                .iter()
                .flatten()
                .any(|id| *id == named.id)
        };
        let others = self
            .battles_after(self.calendar.battles_before_year)
            .filter(|battle| battle.number != besides);
        others
            .filter(|battle| battle.is_open())
            .find(has_it)
            .map(|battle| battle.number)
    }

    /// Those that were sent, or else its players' own, as far as the army has such units.
    pub fn serving<'a>(&'a self, battle: &Battle, side: Side) -> Vec<&'a Named> {
        let force = &battle.forces[side];
        let Some(army) = force
            .army
            .as_ref()
            .filter(|_| battle.kind == BattleKind::Table && !battle.void)
        else {
            return Vec::new();
        };
        let is_own = |named: &Named| {
            let mut players = force.commander().into_iter().chain(force.seconds());
            battle.is_open()
                && players.any(|player| named.player.as_ref() == Some(player))
                && self.posted_elsewhere(named, battle.number).is_none()
        };
        let mut placed: HashMap<&Id, u16> = HashMap::new();
        let mut has_room = |named: &'a Named| {
            let placed = placed.entry(&named.unit).or_default();
            *placed += 1;
            *placed <= army.count(&named.unit)
        };
        (self.roster.iter().filter(|named| named.side == side))
            .filter(|named| {
                force
                    .names
                    .as_ref()
                    .map_or_else(|| is_own(named), |sent| sent.contains(&named.id))
            })
            .filter(|named| !battle.is_open() || self.lot_before(named, battle).is_none())
            .filter(|named| has_room(named))
            .collect()
    }

    /// Whether the club keeps names, or notes more of a battle than who won.
    pub fn remembers_more(&self) -> bool {
        let mut results = self
            .battles
            .iter()
            .filter_map(|battle| battle.outcome.as_ref());
        self.game.spec().umpired
            || !self.roster.is_empty()
            || results.any(|outcome| outcome.details != Default::default())
    }
}
