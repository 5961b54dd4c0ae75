//! The record of one battle, which every game shares.

use std::sync::Arc;

use chrono::NaiveDate;
use ecow::{EcoString, EcoVec};
use serde::{Deserialize, Serialize};

use super::terms::{
    ArmyChangeCause, BattleKind, EdgeCause, Fate, Month, Round, Season, Sum, Winner,
};
use crate::base::{Id, Side, Sides, is_default};
use crate::pack::LeftToPlayers;

/// How many there are of each unit or chance card, in the pack's order.
pub type Counts = indexmap::IndexMap<Id, u16>;

#[derive(Clone, Debug, PartialEq)]
pub struct Battle {
    pub number: u32,
    pub kind: BattleKind,
    /// A one-off battle has no year, region or attacker.
    pub year: Option<u16>,
    pub round: Option<Round>,
    pub season: Option<Season>,
    pub month: Option<Month>,
    pub period: Option<super::Period>,
    /// Under a club's own rules. It is then ready once it has been `readied`.
    pub arranged: Option<Arc<super::Arrangement>>,
    pub readied: bool,
    pub region: Option<Id>,
    /// Who held the region when the battle was declared.
    pub holder: Option<Side>,
    /// The strategic attacker.
    pub attacker: Option<Side>,
    pub big: bool,
    /// The drawn battle that this one fights again.
    pub refights: Option<u32>,
    pub forces: Sides<Force>,
    pub manoeuvres: Option<Arc<Manoeuvres>>,
    pub tactical_attacker: Option<Side>,
    /// With the face that gave it.
    pub weather: Option<(u8, Id)>,
    pub start: Option<(u8, Id)>,
    pub turn_limit: Option<Sum>,
    pub table: Option<Table>,
    /// As the pack had it when the battle was made ready.
    pub left_to_players: LeftToPlayers,
    pub edge: Option<Edge>,
    pub outcome: Option<BattleResult>,
    /// The umpire struck it out.
    pub void: bool,
}

impl Battle {
    /// Declared, and still to be fought.
    pub fn is_open(&self) -> bool {
        self.outcome.is_none() && !self.void
    }

    /// Prepared in full, so that it has a setup sheet.
    pub fn is_ready(&self) -> bool {
        if self.arranged.is_some() {
            return self.readied && self.units().is_some();
        }
        let LeftToPlayers { turns, terrain } = self.left_to_players;
        let has_field = self.table.is_some() || terrain && (turns || self.start.is_some());
        self.edge.is_some() && (has_field || self.region.is_none())
    }

    /// Both sides, the attacker first.
    pub fn sides(&self) -> [Side; 2] {
        let first = self.attacker.unwrap_or(Side::Royalist);
        [first, first.enemy()]
    }

    /// Everyone at its table.
    pub fn fighters(&self) -> impl Iterator<Item = &Id> {
        let forces = Side::BOTH.map(|side| &self.forces[side]).into_iter();
        forces.flat_map(|force| force.commander().into_iter().chain(force.seconds()))
    }

    /// The side for which a card is at work here.
    pub fn served_by(&self, card: &Id) -> Option<Side> {
        Side::BOTH
            .into_iter()
            .find(|&side| self.forces[side].applied().any(|held| held.card == *card))
    }

    /// In the order that its sides are named.
    pub fn possible_winners(&self) -> [Winner; 3] {
        let [first, second] = self.sides();
        [Some(first), Some(second), None].map(Winner::from)
    }

    pub fn winner(&self) -> Option<Winner> {
        self.outcome.as_ref().map(|outcome| outcome.winner)
    }

    pub fn margin(&self) -> Option<super::Margin> {
        self.outcome.as_ref()?.details.margin
    }

    pub fn turns_played(&self) -> Option<u32> {
        self.outcome.as_ref()?.details.turns
    }

    /// None if nobody has said. They are never more than the army, though a ruling has shrunk it since.
    pub fn losses(&self, side: Side) -> Option<Counts> {
        let (told, army) = (
            self.outcome.as_ref()?.details.losses[side].as_ref()?,
            self.forces[side].army.as_ref()?,
        );
        let lost = army
            .units
            .iter()
            .filter_map(|(unit, &had)| Some((unit.clone(), had.min(*told.get(unit)?))));
        Some(lost.filter(|&(_, lost)| lost > 0).collect())
    }

    /// The size of each army, once both are settled.
    pub fn units(&self) -> Option<Sides<u16>> {
        Sides::try_each(|side| {
            self.forces[side]
                .army
                .as_ref()
                .map(|army| army.total)
                .ok_or(())
        })
        .ok()
    }
}

/// One side's part in a battle.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Force {
    /// The player whose battle it is.
    pub leader: Option<Id>,
    /// Who fought it in the leader's place.
    pub stand_in: Option<Id>,
    /// The stand-in has it only while the leader is away.
    pub covers_absence: bool,
    /// Who had the command when the battle was made ready. The sittings are drawn up by this.
    pub first_commander: Option<Id>,
    /// Second commanders and guests, as the rules count them. Reports go by [`Force::seconds`].
    pub allies: EcoVec<Id>,
    /// Those of them who are away or retired, or were when the battle ended.
    pub absent: EcoVec<Id>,
    /// Each who joined it after finishing another battle, with that battle.
    pub came_from: EcoVec<(Id, u32)>,
    /// Set once the side has drawn.
    pub cards_due: Option<Sum>,
    pub hand: EcoVec<HeldCard>,
    /// The face of each unit's recruiting die as it now stands, and the units that those give.
    pub recruit_dice: Option<Arc<Counts>>,
    pub recruits: Option<Arc<Counts>>,
    pub rerolls_due: Option<Sum>,
    /// Each re-roll made: its unit, the old face and the new.
    pub rerolls: EcoVec<(Id, u16, u16)>,
    /// The unit whose die has been picked up and not yet rolled.
    pub reroll_pick: Option<Id>,
    pub rerolls_declined: bool,
    pub army: Option<Arc<Army>>,
    /// The roster's names that were sent to it. Reports go by [`State::serving`](super::State::serving).
    pub names: Option<EcoVec<Id>>,
}

impl Force {
    /// Who leads the army on the day, and gets any win.
    pub fn commander(&self) -> Option<&Id> {
        self.stand_in.as_ref().or(self.leader.as_ref())
    }

    /// As its commander or an ally, even one who is absent.
    pub fn has_place_for(&self, player: &Id) -> bool {
        self.commander() == Some(player) || self.allies.contains(player)
    }

    /// The second commanders and guests who are at its table.
    pub fn seconds(&self) -> impl Iterator<Item = &Id> {
        self.allies
            .iter()
            .filter(|ally| !self.absent.contains(ally))
    }

    /// Its leader, any stand-in, and its second commanders. One who has been stood in for counts too.
    pub fn people(&self) -> impl Iterator<Item = &Id> {
        self.leader.iter().chain(&self.stand_in).chain(&self.allies)
    }

    /// The cards that are at work in this battle.
    pub fn applied(&self) -> impl Iterator<Item = &HeldCard> {
        self.hand.iter().filter(|held| held.fate == Fate::Applied)
    }
}

/// A card in a side's hand.
#[derive(Clone, Debug, PartialEq)]
pub struct HeldCard {
    pub card: Id,
    /// Drawn for this battle, not retained from before.
    pub drawn: bool,
    pub fate: Fate,
    /// The unit of the option that its owner took.
    pub option: Option<Id>,
    /// The players have recorded using it, or naming its unit.
    pub used: bool,
    pub used_on: Option<EcoString>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Army {
    pub base: Counts,
    /// In the order that they were applied.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub changes: Vec<ArmyChange>,
    pub units: Counts,
    pub total: u16,
    #[serde(default, skip_serializing_if = "is_default")]
    pub coins: Option<u32>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub break_point: Option<u16>,
    /// Units that count as part of the army but are not there at the start.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub late: Vec<Late>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ArmyChange {
    pub unit: Id,
    /// What it came to, which is 0 when there was nothing to remove.
    pub by: i16,
    pub cause: ArmyChangeCause,
    /// The card or action.
    #[serde(default, skip_serializing_if = "is_default")]
    pub of: Option<Id>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Late {
    pub unit: Id,
    pub count: u16,
    pub turn: u8,
    pub card: Id,
}

/// The table, with its sectors row by row from the top left.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Table {
    pub width: u8,
    pub depth: u8,
    /// What those are measured in: "TUM" or "feet".
    pub measure: Id,
    pub columns: u8,
    pub sectors: EcoVec<Sector>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Sector {
    pub terrain: Id,
    /// Where the top of the card points: 1 up the sheet, then clockwise to 4.
    pub facing: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Edge {
    pub chooser: Side,
    pub cause: EdgeCause,
    /// None where the tabletop rules settle it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub deploys_first: Option<Side>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct BattleResult {
    pub winner: Winner,
    pub name: Option<EcoString>,
    /// The real day on which it was played.
    pub date: Option<NaiveDate>,
    /// A draw that is to be fought again.
    pub refight: bool,
    /// Among all the results, from 1. An amendment leaves it as it is.
    pub place: u32,
    pub details: super::Details,
    /// It was given while a winner took the region.
    pub moves_region: bool,
}

/// A battle's pre-battle game.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Manoeuvres {
    /// What each side has picked for the turn to come.
    pub picks: Sides<Option<Pick>>,
    pub turns: Vec<Manoeuvre>,
    pub points: Sides<i16>,
    pub chance_decks: Sides<Counts>,
    pub ended: bool,
    /// What each side has drawn in the battle since its chance deck was last whole.
    pub chance_drawn: Sides<Vec<Id>>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Pick {
    /// Only this commitment is known.
    Sealed(String),
    LeftToDice,
    Action(Id),
}

/// One turn of the pre-battle game.
#[derive(Clone, Debug, PartialEq)]
pub struct Manoeuvre {
    pub actions: Sides<Id>,
    pub events: Sides<Vec<EventDraw>>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct EventDraw {
    pub card: Id,
    pub discarded: bool,
}
