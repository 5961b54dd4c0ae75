//! The games' vocabulary, and sums that keep every term.

use serde::{Deserialize, Serialize};

use crate::base::{Id, Side, is_default, keywords};

keywords! {
    Round { Early, Late, Consolidation }
}

keywords! {
    Season { Spring, Summer, Autumn, Winter }
}

keywords! {
    Month {
        February,
        March,
        April,
        May,
        June,
        July,
        August,
        September,
        October,
        November,
    }
}

keywords! {
    /// What moved the clock, or left it.
    ClockCause { Roll, TwoBattles, Umpire }
}

keywords! {
    BattleKind { Table, Dice }
}

keywords! {
    Winner { Royalist, Parliament, Draw }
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

keywords! {
    /// What became of a card in a battle.
    Fate {
        Applied,
        /// It is the other side's card.
        Blank,
        /// It works only in other regions, and is not kept.
        Elsewhere,
        Retained,
        Negated,
        /// The umpire took it away.
        Taken,
    }
}

keywords! {
    /// What changed an army.
    ArmyChangeCause { Card, Action, Umpire }
}

keywords! {
    /// Why a side picks the table edge.
    EdgeCause {
        TacticalDefender,
        SmallerArmy,
        MorePoints,
        Dice,
    }
}

keywords! {
    /// Where a term of a sum comes from.
    TermKind {
        /// What every side or battle gets.
        Base,
        Die,
        RegionsHeld,
        /// The side holds the region that is fought over.
        Contested,
        /// The side holds a region beside it.
        Border,
        Capital,
        BigGame,
        Season,
        Month,
        Weather,
        Start,
        Card,
        Refight,
        /// The side has more units than its enemy.
        LargerArmy,
        /// The umpire dealt that many cards.
        Dealt,
        /// A change to a tally.
        Tally,
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Term {
    pub why: TermKind,
    /// The region, card, season or the like that gave it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub of: Option<Id>,
    pub value: i16,
}

impl Term {
    pub fn new(why: TermKind, value: i16) -> Self {
        Term {
            why,
            of: None,
            value,
        }
    }

    pub fn of(why: TermKind, of: impl Into<Id>, value: i16) -> Self {
        Term {
            why,
            of: Some(of.into()),
            value,
        }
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
        Sum {
            total: terms
                .iter()
                .fold(0, |total: i16, term| total.saturating_add(term.value)),
            terms,
        }
    }
}

keywords! {
    /// A rule that a ruling can set aside.
    Breach {
        OwnRegion,
        NotFree,
        TooFewBorders,
        AttackedThisRound,
        PassWithTarget,
        Defender,
        CardCount,
        NotInDeck,
        TooMuchTerrain,
        SealedAction,
        TypedInSealed,
        TypedOverUndone,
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
            Breach::TooMuchTerrain => {
                "Terrain beyond a table's limit is set aside and drawn again."
            }
            Breach::SealedAction => "A sealed action is opened with its key.",
            Breach::TypedInSealed => "Sealed dice are derived, not typed in.",
            Breach::TypedOverUndone => "Undo never buys new dice: a voided roll comes back.",
        }
    }
}
