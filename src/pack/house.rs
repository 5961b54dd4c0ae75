//! What a house rule is, and the values that a campaign plays by.

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use super::{Pack, PackSpec};
use crate::base::names::{self, Candidate};
use crate::base::text::excerpt;
use crate::base::{Error, Hint, Id, Result, Side, limits};

pub struct HouseRule {
    pub key: &'static str,
    /// What the rule is about, for a heading.
    pub topic: &'static str,
    values: Values,
    /// A ledger holds it only once it is changed, as the first ledgers do not hold it at all.
    added_later: bool,
}

enum Values {
    Words(&'static [(&'static str, &'static str)]),
    Year,
    Seats,
}

/// A house rule with one of its values, for the rules to ask about.
#[derive(Clone, Copy)]
pub struct Setting(&'static str, &'static str);

// These bear on code that the games share. Each game's own are in its folder.
pub const CARDS_BY_DICE: Setting = Setting("card-draw", "dice");
pub const PLAYING_CARDS: Setting = Setting("card-draw", "playing-cards");
pub const PRE_BATTLE: Setting = Setting("pre-battle", "on");
pub const RETAINED_BY_PLAYER: Setting = Setting("retained-by", "player");
pub const LATER_CARDS: Setting = Setting("later-cards", "on");

impl Setting {
    pub const fn new(key: &'static str, value: &'static str) -> Self {
        Setting(key, value)
    }

    pub const fn key(self) -> &'static str {
        self.0
    }
}

impl std::fmt::Display for Setting {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}={}", self.0, self.1)
    }
}

/// The default number of seats, which follows the number of players.
const BY_PLAYERS: &str = "auto";
const OLD_DRAW_KEY: &str = "draw-in-1642";
const NEUTRAL_DRAW_KEY: &str = "draw-in-first-year";
const YEARS_OFFERED: usize = 40;

impl HouseRule {
    pub const LAST_YEAR: HouseRule = HouseRule {
        key: "last-year",
        topic: "Length of the war",
        values: Values::Year,
        added_later: false,
    };
    pub const SEATS: HouseRule = HouseRule {
        key: "seats",
        topic: "Attacks in a year",
        values: Values::Seats,
        added_later: false,
    };
    pub const OPPONENT: HouseRule = HouseRule::choice(
        "muster-plays",
        "Playing alone",
        &[
            ("neither", "Both sides are played by people."),
            ("royalist", "Muster plays {royalist}, as a veteran."),
            ("parliament", "Muster plays {parliament}, as a veteran."),
        ],
    )
    .added_later();

    /// A rule that takes one of these words, each with its meaning. The first is the default.
    pub const fn choice(
        key: &'static str,
        topic: &'static str,
        words: &'static [(&str, &str)],
    ) -> Self {
        HouseRule {
            key,
            topic,
            values: Values::Words(words),
            added_later: false,
        }
    }

    pub const fn added_later(self) -> Self {
        HouseRule {
            added_later: true,
            ..self
        }
    }

    /// The key for people, which names no year but the war's own. The ledger keeps `key`.
    pub fn key_for(&self, pack: &Pack) -> &'static str {
        match self.key {
            OLD_DRAW_KEY if pack.first_year != 1642 => NEUTRAL_DRAW_KEY,
            key => key,
        }
    }

    /// `KEY=VALUE` for people.
    pub fn shown(&self, value: &str, pack: &Pack) -> String {
        let side = Side::BOTH.into_iter().find(|side| side.id() == value);
        format!(
            "{}={}",
            self.key_for(pack),
            side.map_or(value.into(), |side| pack.side_word(side))
        )
    }

    pub fn default_value(&self, pack: &Pack) -> Id {
        let own = pack.house_rules.get(self.key).cloned();
        own.unwrap_or_else(|| self.usual_value(pack))
    }

    fn usual_value(&self, pack: &Pack) -> Id {
        match self.values {
            Values::Words(words) => words[0].0.into(),
            Values::Year => pack.last_year.to_string().into(),
            Values::Seats => BY_PLAYERS.into(),
        }
    }

    /// The words that this rule takes, if it does not take a number.
    pub fn words(&self) -> impl Iterator<Item = &'static str> {
        let words = if let Values::Words(words) = self.values {
            words
        } else {
            &[]
        };
        words.iter().map(|(word, _)| *word)
    }

    /// The values for a menu. Any later year can be typed.
    pub fn offers(&self, pack: &Pack) -> Vec<String> {
        match self.values {
            Values::Words(_) => self
                .words()
                .filter(|word| unplayable(self.key, word, pack).is_none())
                .map(String::from)
                .collect(),
            Values::Year => (pack.first_year..=limits::LAST_YEAR)
                .take(YEARS_OFFERED)
                .map(|year| year.to_string())
                .collect(),
            Values::Seats => {
                let numbers = (2..=limits::SEATS)
                    .step_by(2)
                    .map(|seats| seats.to_string());
                [BY_PLAYERS.to_owned()].into_iter().chain(numbers).collect()
            }
        }
    }

    /// What a value means, in a sentence.
    pub fn meaning(&self, value: &str, pack: &Pack) -> String {
        match self.values {
            Values::Words(words) => {
                let meaning = words
                    .iter()
                    .find(|(word, _)| *word == value)
                    .map_or(value, |known| known.1);
                pack.with_sides(meaning)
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
                let words: Vec<(&str, Id)> = self
                    .words()
                    .map(|word| {
                        let side = Side::BOTH.into_iter().find(|side| side.id() == word);
                        (word, side.map_or(word.into(), |side| pack.side_word(side)))
                    })
                    .collect();
                let known = words
                    .iter()
                    .map(|(word, shown)| Candidate::new(Id::from(*word), word, shown));
                return names::find(&format!("value of {}", self.key), typed, known);
            }
            Values::Seats if names::fold(typed) == BY_PLAYERS => return Ok(BY_PLAYERS.into()),
            Values::Seats => (
                number.filter(|n| n % 2 == 0 && (2..=limits::SEATS).contains(n)),
                format!(
                    "an even number from 2 to {}, or {BY_PLAYERS}",
                    limits::SEATS
                ),
            ),
            Values::Year => (
                number.filter(|n| (pack.first_year..=limits::LAST_YEAR).contains(n)),
                format!("a year from {} to {}", pack.first_year, limits::LAST_YEAR),
            ),
        };
        allowed
            .map(|number| number.to_string().into())
            .ok_or_else(|| {
                Error::refused(format!("{} cannot be \"{}\".", self.key, excerpt(typed)))
                    .hint(format!("Give {wanted}."))
            })
    }
}

/// Why a pack cannot be played by a setting.
pub fn unplayable(key: &str, value: &str, pack: &Pack) -> Option<Error> {
    let is = |Setting(wanted, word)| (key, value) == (wanted, word);
    if is(PLAYING_CARDS) && !pack.fits_playing_cards() {
        let error = Error::refused(
            "Playing cards need a deck of four sets of twelve, and this pack's is not.",
        );
        return Some(
            error.hint(
                "Give each side twelve cards, with twelve beneficial and twelve detrimental.",
            ),
        );
    }
    (is(PRE_BATTLE) && pack.pre_battle.actions.is_empty()).then(|| {
        Error::refused("This pack has no pre-battle game.")
            .hint("Give it an actions.csv that names its own units.")
    })
}

/// The house rules of a campaign with their values.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct HouseRules(IndexMap<Id, Id>);

impl HouseRules {
    /// The defaults for a pack, changed by any number of `KEY=VALUE` as a person types them.
    pub fn new(spec: &PackSpec, pack: &Pack, settings: &[String]) -> Result<Self> {
        let defaults = spec
            .house_rules
            .iter()
            .filter(|rule| !rule.added_later || pack.house_rules.contains_key(rule.key))
            .map(|rule| (rule.key.into(), rule.default_value(pack)));
        let mut house = HouseRules(defaults.collect());
        for setting in settings {
            let (key, value) = spec.read_setting(pack, setting)?;
            house.set(key, value);
        }
        Ok(house)
    }

    pub fn set(&mut self, key: Id, value: Id) {
        self.0.insert(key, value);
    }

    pub fn adopt(&mut self, Setting(key, value): Setting) {
        self.set(key.into(), value.into());
    }

    pub fn value(&self, rule: &HouseRule, pack: &Pack) -> Id {
        self.get(rule.key)
            .map_or_else(|| rule.usual_value(pack), Id::from)
    }

    /// The side that Muster plays.
    pub fn musters_side(&self) -> Option<Side> {
        let value = self.get(HouseRule::OPPONENT.key)?;
        Side::BOTH.into_iter().find(|side| side.id() == value)
    }

    pub fn get(&self, key: &str) -> Option<&str> {
        // A dozen short keys are quicker to scan than to hash.
        self.iter()
            .find(|(known, _)| *known == key)
            .map(|(_, value)| value.as_str())
    }

    pub fn iter(&self) -> impl Iterator<Item = (&Id, &Id)> {
        self.0.iter()
    }

    pub fn has(&self, Setting(key, value): Setting) -> bool {
        self.get(key) == Some(value)
    }

    pub fn last_year(&self) -> Option<u16> {
        self.get(HouseRule::LAST_YEAR.key)?.parse().ok()
    }

    /// None when the number of players decides.
    pub fn seats(&self) -> Option<usize> {
        self.get(HouseRule::SEATS.key)?.parse().ok()
    }
}

impl PackSpec {
    pub fn house_rule(&self, key: &str) -> Option<&'static HouseRule> {
        self.house_rules.iter().find(|rule| rule.key == key)
    }

    /// One `KEY=VALUE` as a person types it.
    pub fn read_setting(&self, pack: &Pack, typed: &str) -> Result<(Id, Id)> {
        let (key, value) = typed.split_once('=').ok_or_else(|| {
            Error::refused(format!(
                "\"{}\" is not a house rule with a value.",
                excerpt(typed)
            ))
            .hint(Hint::WriteASetting {
                year: pack.last_year,
            })
        })?;
        if names::slug(key) == HouseRule::OPPONENT.key {
            self.must_know_the_rules("opponent")?;
        }
        let known = self
            .house_rules
            .iter()
            .map(|rule| Candidate::new(rule, rule.key, rule.key_for(pack)));
        let key = if names::slug(key) == NEUTRAL_DRAW_KEY {
            OLD_DRAW_KEY
        } else {
            key
        };
        let rule = names::find(&format!("{} house rule", pack.rules), key, known)?;
        let value = rule.read(value, pack)?;
        unplayable(rule.key, &value, pack).map_or(Ok((rule.key.into(), value)), Err)
    }

    /// Whether this release knows a key and value exactly as a ledger spells them.
    pub fn knows_setting(&self, pack: &Pack, key: &str, value: &str) -> bool {
        self.house_rule(key)
            .is_some_and(|rule| rule.read(value, pack).is_ok_and(|read| read == value))
    }
}
