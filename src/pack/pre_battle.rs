//! The actions, event cards and chance cards of the pre-battle game.

use serde::{Deserialize, Serialize};

use crate::base::names::{self, Candidate};
use crate::base::{Id, Result, is_default, keywords};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PreBattle {
    /// Three, in the order that the solo opponent's die counts them; none, in a pack that has no such game.
    pub actions: Vec<Action>,
    pub events: Vec<EventCard>,
    pub chance: Vec<ChanceCard>,
}

keywords! {
    Scale { Halved, Doubled }
}

impl Scale {
    pub fn apply(self, units: i32) -> i32 {
        match self {
            Scale::Halved => units / 2,
            Scale::Doubled => units * 2,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Action {
    pub id: Id,
    pub name: String,
    pub points: i8,
    /// The unit that is halved or doubled if this is the side's last action.
    pub unit: Id,
    pub scale: Scale,
    /// Two such actions, by either side, bring on the battle.
    #[serde(default, skip_serializing_if = "is_default")]
    pub advances: bool,
    /// A first event card that is a disadvantage is discarded for the next.
    #[serde(default, skip_serializing_if = "is_default")]
    pub redraws: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct EventCard {
    pub id: Id,
    pub name: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub points: i8,
    #[serde(default, skip_serializing_if = "is_default")]
    pub swap: Option<Swap>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub disadvantage: bool,
}

/// One chance card in the drawer's deck becomes another.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Swap {
    pub from: Id,
    pub to: Id,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ChanceCard {
    pub id: Id,
    pub name: String,
    pub copies: u8,
    pub text: String,
}

impl PreBattle {
    pub fn action(&self, id: &str) -> Option<&Action> {
        self.actions.iter().find(|action| action.id == id)
    }

    pub fn event(&self, id: &str) -> Option<&EventCard> {
        self.events.iter().find(|card| card.id == id)
    }

    pub fn chance_card(&self, id: &str) -> Option<&ChanceCard> {
        self.chance.iter().find(|card| card.id == id)
    }

    pub fn action_name<'a>(&'a self, id: &'a str) -> &'a str {
        self.action(id).map_or(id, |action| &action.name)
    }

    pub fn event_name<'a>(&'a self, id: &'a str) -> &'a str {
        self.event(id).map_or(id, |card| &card.name)
    }

    pub fn chance_name<'a>(&'a self, id: &'a str) -> &'a str {
        self.chance_card(id).map_or(id, |card| &card.name)
    }

    pub fn find_event(&self, typed: &str) -> Result<Id> {
        names::find(
            "event card",
            typed,
            self.events
                .iter()
                .map(|card| Candidate::id(&card.id, &card.name)),
        )
    }

    pub fn find_chance(&self, typed: &str) -> Result<Id> {
        names::find(
            "chance card",
            typed,
            self.chance
                .iter()
                .map(|card| Candidate::id(&card.id, &card.name)),
        )
    }

    /// What an event card does, to follow a colon: "+2 points", "a Panic becomes No Effect".
    pub fn event_effect(&self, card: &EventCard) -> String {
        let swap = card.swap.as_ref().map(|Swap { from, to }| {
            format!(
                "one {} card becomes {}",
                self.chance_name(from),
                self.chance_name(to)
            )
        });
        let plural = if card.points.unsigned_abs() == 1 {
            ""
        } else {
            "s"
        };
        let points = (card.points != 0).then(|| format!("{:+} point{plural}", card.points));
        let parts: Vec<String> = points.into_iter().chain(swap).collect();
        if parts.is_empty() {
            "no effect".to_owned()
        } else {
            parts.join(", and ")
        }
    }
}

impl Action {
    /// All that an action does.
    pub fn effect(&self, pack: &super::Pack) -> String {
        let redraw = if self.redraws {
            " If it is a disadvantage, discard it and keep the next."
        } else {
            ""
        };
        let unit = pack
            .unit(&self.unit)
            .map_or(self.unit.as_str(), |unit| unit.called(2));
        let scaled = match self.scale {
            Scale::Halved => format!("halve your {unit}, rounding down"),
            Scale::Doubled => format!("double your {unit}"),
        };
        let points = crate::base::text::count(self.points, "point");
        format!(
            "Score {points}. Draw an event card.{redraw} If this is your last action, {scaled}."
        )
    }
}
