//! The games' vocabulary, and sums that keep every term.

use serde::{Deserialize, Serialize};

use crate::base::{Id, Side, is_default, words};

words! {
    Round { Early = "early", Late = "late", Consolidation = "consolidation" }
}

words! {
    Season { Spring = "spring", Summer = "summer", Autumn = "autumn", Winter = "winter" }
}

words! {
    Month {
        February = "february",
        March = "march",
        April = "april",
        May = "may",
        June = "june",
        July = "july",
        August = "august",
        September = "september",
        October = "october",
        November = "november",
    }
}

words! {
    /// What moved the clock, or left it.
    ClockCause { Roll = "roll", TwoBattles = "two-battles", Umpire = "umpire" }
}

words! {
    BattleKind { Table = "table", Dice = "dice" }
}

words! {
    Winner { Royalist = "royalist", Parliament = "parliament", Draw = "draw" }
}

impl Winner {
    pub fn side(self) -> Option<Side> {
        match self {
            Winner::Royalist => Some(Side::Royalist),
            Winner::Parliament => Some(Side::Parliament),
            Winner::Draw => None,
        }
    }
}

impl From<Option<Side>> for Winner {
    fn from(side: Option<Side>) -> Self {
        match side {
            Some(Side::Royalist) => Winner::Royalist,
            Some(Side::Parliament) => Winner::Parliament,
            None => Winner::Draw,
        }
    }
}

words! {
    Weather { Overcast = "overcast", Fair = "fair", Sunny = "sunny" }
}

words! {
    StartTime {
        EarlyMorning = "early-morning",
        Morning = "morning",
        MidMorning = "mid-morning",
        Noon = "noon",
        EarlyAfternoon = "early-afternoon",
        Afternoon = "afternoon",
        LateAfternoon = "late-afternoon",
        EarlyEvening = "early-evening",
    }
}

words! {
    /// What became of a card in a battle.
    Fate {
        Applied = "applied",
        /// It is the other side's card.
        Blank = "blank",
        /// It works only in other regions, and is not kept.
        Elsewhere = "elsewhere",
        Retained = "retained",
        Negated = "negated",
        /// The umpire took it away.
        Taken = "taken",
    }
}

words! {
    /// What changed an army.
    Cause { Card = "card", Action = "action", Umpire = "umpire" }
}

words! {
    /// Why a side picks the table edge.
    EdgeCause {
        TacticalDefender = "tactical-defender",
        SmallerArmy = "smaller-army",
        MorePoints = "more-points",
        Dice = "dice",
    }
}

words! {
    /// Where a term of a sum comes from.
    Why {
        /// What every side or battle gets.
        Base = "base",
        Die = "die",
        RegionsHeld = "regions-held",
        /// The side holds the region that is fought over.
        Contested = "contested",
        /// The side holds a region beside it.
        Border = "border",
        Capital = "capital",
        BigGame = "big-game",
        Season = "season",
        Month = "month",
        Weather = "weather",
        Start = "start",
        Card = "card",
        Refight = "refight",
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Term {
    pub why: Why,
    /// The region, card, season or the like that gave it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub of: Option<Id>,
    pub value: i16,
}

impl Term {
    pub fn new(why: Why, value: i16) -> Self {
        Term { why, of: None, value }
    }

    pub fn of(why: Why, of: impl Into<Id>, value: i16) -> Self {
        Term { why, of: Some(of.into()), value }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Sum {
    pub terms: ecow::EcoVec<Term>,
    pub total: i16,
}

impl FromIterator<Term> for Sum {
    fn from_iter<I: IntoIterator<Item = Term>>(terms: I) -> Self {
        let terms: ecow::EcoVec<Term> = terms.into_iter().collect();
        Sum { total: terms.iter().fold(0, |total: i16, term| total.saturating_add(term.value)), terms }
    }
}

words! {
    /// A rule that a ruling can set aside.
    Breach {
        OwnRegion = "own-region",
        NotFree = "not-free",
        TooFewBorders = "too-few-borders",
        AttackedThisRound = "attacked-this-round",
        PassWithTarget = "pass-with-target",
        Defender = "defender",
        CardCount = "card-count",
        NotInDeck = "not-in-deck",
        TooMuchTerrain = "too-much-terrain",
        SealedAction = "sealed-action",
        TypedInSealed = "typed-in-sealed",
        TypedOverUndone = "typed-over-undone",
    }
}

impl Breach {
    pub fn rule(self) -> &'static str {
        match self {
            Breach::OwnRegion => "A side does not attack a region that it holds.",
            Breach::NotFree => "In the first year only a free region may be attacked.",
            Breach::TooFewBorders => "A target must border enough of the attacker's regions.",
            Breach::AttackedThisRound => "A region is attacked at most once a round.",
            Breach::PassWithTarget => "A side that has a target must attack.",
            Breach::Defender => "The order of play settles who may defend.",
            Breach::CardCount => "A side draws exactly the cards that are due.",
            Breach::NotInDeck => "A card can be drawn only from the deck.",
            Breach::TooMuchTerrain => "Terrain beyond a table's limit is set aside and drawn again.",
            Breach::SealedAction => "A sealed action is opened with its key.",
            Breach::TypedInSealed => "Sealed dice are derived, not typed in.",
            Breach::TypedOverUndone => "Undo never buys new dice: a voided roll comes back.",
        }
    }
}
