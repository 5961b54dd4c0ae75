//! Each game's house rules, and the values that a campaign plays by.

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use super::{Pack, Rules};
use crate::base::names::{self, Candidate};
use crate::base::text::excerpt;
use crate::base::{Error, Id, Result, limits};

pub struct HouseRule {
    pub key: &'static str,
    /// What the rule is about, for a heading.
    pub topic: &'static str,
    values: Values,
}

enum Values {
    /// Each word with its meaning. The first is the default.
    Words(&'static [(&'static str, &'static str)]),
    Year,
    Seats,
}

/// A house rule with one of its values, for the rules to ask about.
#[derive(Clone, Copy)]
pub struct Setting(&'static str, &'static str);

pub const ONE_BY_ONE: Setting = Setting("rounds", "one-by-one");
pub const WINTER_ENDS_YEAR: Setting = Setting("after-winter", "end-year");
pub const DRAW_STAYS_FREE: Setting = Setting("draw-in-1642", "stays-free");
pub const CONSOLIDATE_ANYWHERE: Setting = Setting("consolidate", "anywhere");
pub const CARDS_BY_DICE: Setting = Setting("card-draw", "dice");
pub const RESHUFFLE_EACH_ROUND: Setting = Setting("reshuffle", "each-round");
pub const RETAINED_BY_PLAYER: Setting = Setting("retained-by", "player");
pub const LATER_CARD_COUNT: Setting = Setting("card-count", "later");
pub const LATER_CARDS: Setting = Setting("later-cards", "on");
pub const PRE_BATTLE: Setting = Setting("pre-battle", "on");
pub const ALWAYS_ONE_CARD: Setting = Setting("cards", "one");
pub const ALWAYS_TWO_CARDS: Setting = Setting("cards", "two");
pub const ONE_BORDER: Setting = Setting("borders-needed", "1");
pub const REFIGHT: Setting = Setting("draw", "refight");

const fn rule(key: &'static str, topic: &'static str, words: &'static [(&str, &str)]) -> HouseRule {
    HouseRule { key, topic, values: Values::Words(words) }
}

const LAST_YEAR: HouseRule = HouseRule { key: "last-year", topic: "Length of the war", values: Values::Year };
const SEATS: HouseRule = HouseRule { key: "seats", topic: "Attacks in a year", values: Values::Seats };
const MANOEUVRES: HouseRule = rule(
    "pre-battle",
    "Pre-battle game",
    &[
        ("off", "Armies go straight to the table."),
        ("on", "The pre-battle game is played before each tabletop battle."),
    ],
);

const POPULOUS: &[HouseRule] = &[
    LAST_YEAR,
    SEATS,
    rule(
        "rounds",
        "Rounds",
        &[
            ("together", "All of a round's battles are declared before any is fought."),
            ("one-by-one", "Each battle is fought before the next is declared."),
        ],
    ),
    rule(
        "after-winter",
        "Winter",
        &[
            ("stay", "The clock stops in winter, so nobody loses a turn."),
            ("end-year", "The clock runs in winter, and past it the year's other turns are lost."),
        ],
    ),
    rule(
        "draw-in-1642",
        "A draw in the first year",
        &[
            ("defender", "The defender takes a free region after a draw."),
            ("stays-free", "A free region stays free after a draw."),
        ],
    ),
    rule(
        "consolidate",
        "Consolidation",
        &[
            ("adjacent", "A side consolidates only beside a region that it holds."),
            ("anywhere", "A side may consolidate in any free region."),
        ],
    ),
    rule(
        "card-draw",
        "Drawing cards",
        &[("deck", "Cards are drawn from the deck."), ("dice", "A d8 and a d6 give each card's number.")],
    ),
    rule(
        "reshuffle",
        "Reshuffling",
        &[
            ("when-empty", "The discards go back when the deck runs out."),
            ("each-round", "The discards go back at the start of each round."),
        ],
    ),
    rule(
        "retained-by",
        "Retained cards",
        &[
            ("side", "A retained card serves any player of its side."),
            ("player", "A retained card serves only the player who drew it."),
        ],
    ),
    rule(
        "card-count",
        "Cards due",
        &[
            (
                "original",
                "One card, one for each own region beside the battle, and one for each capital held in or beside it.",
            ),
            (
                "later",
                "One card, one for each own region in or beside the battle, and one if the side's own capital is among those.",
            ),
        ],
    ),
    rule(
        "later-cards",
        "Later cards",
        &[
            ("off", "The later cards are left out."),
            ("on", "The later cards are in the deck. Dice cannot draw them."),
        ],
    ),
    MANOEUVRES,
];

const MARCHING: &[HouseRule] = &[
    LAST_YEAR,
    rule(
        "cards",
        "Cards due",
        &[
            ("summer-two", "Each side draws two cards from May to September, otherwise one."),
            ("one", "Each side draws one card."),
            ("two", "Each side draws two cards."),
        ],
    ),
    rule(
        "borders-needed",
        "Borders",
        &[
            ("2", "A target must border two friendly regions."),
            ("1", "A target must border one friendly region."),
        ],
    ),
    rule(
        "draw",
        "A drawn battle",
        &[
            ("defender", "The defender holds the region after a draw."),
            (
                "refight",
                "A draw is fought again at once, with the same recruiting dice and one re-roll each.",
            ),
        ],
    ),
    MANOEUVRES,
];

/// The default number of seats, which follows the number of players.
const BY_PLAYERS: &str = "auto";

impl Rules {
    pub fn house_rules(self) -> &'static [HouseRule] {
        match self {
            Rules::Populous => POPULOUS,
            Rules::Marching => MARCHING,
            Rules::PreBattle => &[],
        }
    }
}

impl HouseRule {
    pub fn default_value(&self, pack: &Pack) -> Id {
        match self.values {
            Values::Words(words) => words[0].0.into(),
            Values::Year => pack.last_year.to_string().into(),
            Values::Seats => BY_PLAYERS.into(),
        }
    }

    /// The words that this rule takes, if it does not take a number.
    pub fn words(&self) -> impl Iterator<Item = &'static str> {
        let words = if let Values::Words(words) = self.values { words } else { &[] };
        words.iter().map(|(word, _)| *word)
    }

    /// What a value means, in a sentence.
    pub fn meaning(&self, value: &str) -> String {
        match self.values {
            Values::Words(words) => {
                words.iter().find(|(word, _)| *word == value).map_or(value, |w| w.1).into()
            }
            Values::Year => format!("The campaign ends after {value}."),
            Values::Seats if value == BY_PLAYERS => {
                "A year has two seats for each player of the larger side.".into()
            }
            Values::Seats => format!("A year has {value} seats."),
        }
    }

    fn read(&self, typed: &str, pack: &Pack) -> Result<Id> {
        let number = typed.trim().parse::<u16>().ok();
        let (allowed, wanted) = match self.values {
            Values::Words(_) => {
                let known = self.words().map(|word| Candidate::new(word.into(), word, word));
                return names::find(&format!("value of {}", self.key), typed, known);
            }
            Values::Seats if names::fold(typed) == BY_PLAYERS => return Ok(BY_PLAYERS.into()),
            Values::Seats => (
                number.filter(|n| n % 2 == 0 && (2..=limits::SEATS).contains(n)),
                format!("an even number from 2 to {}, or {BY_PLAYERS}", limits::SEATS),
            ),
            Values::Year => (
                number.filter(|n| (pack.first_year..=limits::LAST_YEAR).contains(n)),
                format!("a year from {} to {}", pack.first_year, limits::LAST_YEAR),
            ),
        };
        allowed.map(|number| number.to_string().into()).ok_or_else(|| {
            Error::refused(format!("{} cannot be \"{}\".", self.key, excerpt(typed)))
                .hint(format!("Give {wanted}."))
        })
    }
}

/// Every house rule of a campaign with its value, defaults included.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct HouseRules(IndexMap<Id, Id>);

impl HouseRules {
    /// The defaults for a pack, changed by any number of `KEY=VALUE` as a person types them.
    pub fn new(pack: &Pack, settings: &[String]) -> Result<Self> {
        let defaults =
            pack.rules.house_rules().iter().map(|rule| (rule.key.into(), rule.default_value(pack)));
        let mut house = HouseRules(defaults.collect());
        for setting in settings {
            let (key, value) = read_setting(pack, setting)?;
            house.set(key, value);
        }
        Ok(house)
    }

    pub fn set(&mut self, key: Id, value: Id) {
        self.0.insert(key, value);
    }

    pub fn get(&self, key: &str) -> Option<&str> {
        // A dozen short keys are quicker to scan than to hash.
        self.iter().find(|(known, _)| *known == key).map(|(_, value)| value.as_str())
    }

    pub fn iter(&self) -> impl Iterator<Item = (&Id, &Id)> {
        self.0.iter()
    }

    pub fn has(&self, Setting(key, value): Setting) -> bool {
        self.get(key) == Some(value)
    }

    pub fn last_year(&self) -> Option<u16> {
        self.get(LAST_YEAR.key)?.parse().ok()
    }

    /// None when the number of players decides.
    pub fn seats(&self) -> Option<usize> {
        self.get(SEATS.key)?.parse().ok()
    }
}

/// One `KEY=VALUE` as a person types it.
pub fn read_setting(pack: &Pack, typed: &str) -> Result<(Id, Id)> {
    let (key, value) = typed.split_once('=').ok_or_else(|| {
        Error::refused(format!("\"{}\" is not a house rule with a value.", excerpt(typed)))
            .hint("Write KEY=VALUE, such as last-year=1644.")
    })?;
    let known = pack.rules.house_rules().iter().map(|rule| Candidate::new(rule, rule.key, rule.key));
    let rule = names::find(&format!("{} house rule", pack.rules), key, known)?;
    Ok((rule.key.into(), rule.read(value, pack)?))
}

/// Whether this release knows a key and value exactly as a ledger spells them.
pub fn is_known(pack: &Pack, key: &str, value: &str) -> bool {
    let rule = pack.rules.house_rules().iter().find(|rule| rule.key == key);
    rule.is_some_and(|rule| rule.read(value, pack).is_ok_and(|read| read == value))
}
