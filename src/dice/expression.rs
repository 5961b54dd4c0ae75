//! Dice as players write them: `d6`, `3D8-1`, `d8+d6`, `D66`, `d%`, `2W6`.

use std::fmt;

use itertools::Itertools;
use serde::{Deserialize, Serialize};
use unicode_normalization::UnicodeNormalization;

use crate::base::text::excerpt;
use crate::base::{Error, Hint, Result, is_default, limits};

/// The first dice stand in it by themselves, as the first ledgers have no others.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Expression {
    count: u32,
    sides: u32,
    #[serde(default, skip_serializing_if = "is_default")]
    modifier: i16,
    #[serde(default, skip_serializing_if = "is_default")]
    digits: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    more: Vec<Dice>,
}

/// Several dice of one kind.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Dice {
    count: u32,
    sides: u32,
    /// Each digit of `sides` is a die of its own, read as that digit of the result.
    #[serde(default, skip_serializing_if = "is_default")]
    digits: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    subtracted: bool,
}

impl Dice {
    fn parse(term: &str, subtracted: bool) -> Option<Dice> {
        // W is for Würfel.
        let (count, sides) = term.split_once(['d', 'w'])?;
        let sides = if matches!(sides, "%" | "00") {
            100
        } else {
            number(sides)?
        };
        let count = if count.is_empty() { 1 } else { number(count)? };
        Some(Dice {
            count,
            sides,
            digits: matches!(sides, 66 | 666),
            subtracted,
        })
    }

    /// The sides of each die that makes up one of these, and what its face is worth.
    fn parts(self) -> Vec<(u32, i32)> {
        let sign = if self.subtracted { -1 } else { 1 };
        match (self.digits, self.sides) {
            (false, sides) => vec![(sides, sign)],
            (true, 66) => vec![(6, 10 * sign), (6, sign)],
            (true, _) => vec![(6, 100 * sign), (6, 10 * sign), (6, sign)],
        }
    }
}

/// Too many digits is too many dice, not bad spelling.
fn number(digits: &str) -> Option<u32> {
    let plain = !digits.is_empty() && digits.bytes().all(|b| b.is_ascii_digit());
    plain.then(|| digits.parse().unwrap_or(u32::MAX))
}

impl Expression {
    pub fn parse(typed: &str) -> Result<Self> {
        let expression = Expression::read(typed).ok_or_else(|| {
            Error::refused(format!("\"{}\" is not a roll of dice.", excerpt(typed)))
                .hint(Hint::WriteARoll)
        })?;
        expression.check().map(|()| expression)
    }

    fn read(typed: &str) -> Option<Self> {
        let typed = typed.nfkc().collect::<String>().to_lowercase();
        let digit = |c: char| c.is_ascii_digit();
        let mut pairs = typed.split_whitespace().tuple_windows();
        // "2d6 1" is not 2d61.
        if pairs.any(|(a, b): (&str, &str)| a.ends_with(digit) && b.starts_with(digit)) {
            return None;
        }
        let sum = typed
            .replace(char::is_whitespace, "")
            .replace(['-', '−', '–'], "+-");
        let (mut dice, mut modifier) = (Vec::new(), 0_i16);
        for term in sum.split('+') {
            match term.parse() {
                Ok(number) => modifier = modifier.checked_add(number)?,
                Err(_) => dice.push(Dice::parse(
                    term.trim_start_matches('-'),
                    term.starts_with('-'),
                )?),
            }
        }
        let (
            &Dice {
                count,
                sides,
                digits,
                subtracted,
            },
            more,
        ) = dice.split_first()?;
        (!subtracted).then(|| Expression {
            count,
            sides,
            modifier,
            digits,
            more: more.to_vec(),
        })
    }

    fn kinds(&self) -> impl Iterator<Item = Dice> {
        let &Expression {
            count,
            sides,
            digits,
            ..
        } = self;
        [Dice {
            count,
            sides,
            digits,
            subtracted: false,
        }]
        .into_iter()
        .chain(self.more.iter().copied())
    }

    fn each(&self) -> impl Iterator<Item = Dice> {
        self.kinds()
            .flat_map(|dice| std::iter::repeat_n(dice, dice.count as usize))
    }

    pub fn check(&self) -> Result<()> {
        let too_many = self
            .each()
            .flat_map(Dice::parts)
            .nth(limits::DICE_IN_A_ROLL as usize);
        if too_many.is_some() || self.kinds().any(|dice| dice.count == 0) {
            return Err(Error::refused(format!(
                "A roll has 1 to {} dice.",
                limits::DICE_IN_A_ROLL
            ))
            .hint("For more, roll again."));
        }
        if self
            .kinds()
            .any(|dice| !(2..=limits::DIE_SIDES).contains(&dice.sides))
        {
            return Err(Error::refused(format!(
                "A die has 2 to {} sides.",
                limits::DIE_SIDES
            )));
        }
        Ok(())
    }

    /// Whether its one face is its total.
    pub fn is_one_die(&self) -> bool {
        self.modifier == 0 && self.each().flat_map(Dice::parts).nth(1).is_none()
    }

    /// The least and the most that it can come to.
    pub fn span(&self) -> [i32; 2] {
        let parts = self.each().flat_map(Dice::parts);
        parts.fold(
            [self.modifier.into(); 2],
            |[least, most], (sides, worth)| {
                let highest = worth * sides as i32;
                [least + worth.min(highest), most + worth.max(highest)]
            },
        )
    }

    /// Whether it is a D66 or the like, which steps over this total.
    pub fn skips(&self, total: i32) -> bool {
        let digits = (i64::from(total) - i64::from(self.modifier)).to_string();
        self.digits
            && self.count == 1
            && self.more.is_empty()
            && digits.contains(['0', '7', '8', '9'])
    }

    /// `roll` is asked for each die in turn, by its sides.
    pub fn total(&self, mut roll: impl FnMut(u32) -> Result<u32>) -> Result<i32> {
        let mut dice = self.each().flat_map(Dice::parts);
        dice.try_fold(self.modifier.into(), |total: i32, (sides, worth)| {
            Ok(total + worth * roll(sides)? as i32)
        })
    }

    /// Faces as real dice show them: a d10 has 0 for 10, and a D66 may be called out as "35".
    pub fn faces_meant(&self, typed: &[u32]) -> Vec<u32> {
        let (mut typed, mut faces) = (typed.iter().copied().peekable(), Vec::new());
        for dice in self.each() {
            let parts = dice.parts();
            match typed.next_if(|face| dice.digits && face.to_string().len() == parts.len()) {
                Some(whole) => {
                    faces.extend(parts.iter().map(|part| whole / part.1.unsigned_abs() % 10))
                }
                None => {
                    faces.extend(parts.iter().zip(&mut typed).map(|(&(sides, _), face)| {
                        match (face, sides) {
                            (0, 10 | 100) => sides,
                            _ => face,
                        }
                    }))
                }
            }
        }
        faces.extend(typed);
        faces
    }
}

impl fmt::Display for Expression {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (place, dice) in self.kinds().enumerate() {
            if place > 0 {
                f.write_str(if dice.subtracted { "-" } else { "+" })?;
            }
            match (dice.digits, dice.count) {
                (true, 1) => write!(f, "D{}", dice.sides)?,
                (true, count) => write!(f, "{count}D{}", dice.sides)?,
                (false, count) => write!(f, "{count}d{}", dice.sides)?,
            }
        }
        match self.modifier {
            0 => Ok(()),
            modifier => write!(f, "{modifier:+}"),
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::Expression;

    #[test]
    fn dice_are_read_as_players_write_them() {
        for (typed, read) in [
            ("d6", "1d6"),
            ("d%", "1d100"),
            ("D00", "1d100"),
            ("2W6", "2d6"),
            ("1d66", "D66"),
            ("d8 + 1 + d6 - d4", "1d8+1d6-1d4+1"),
            (" 3 D8 − 1", "3d8-1"),
            ("100d1000+5", "100d1000+5"),
        ] {
            assert_eq!(Expression::parse(typed).unwrap().to_string(), read);
        }
        for typed in [
            "",
            "6",
            "d",
            "0d6",
            "101d6",
            "d1",
            "d1001",
            "2d6+",
            "-1d6",
            "99999999999d6",
            "2d6d6",
            "2d6 1",
            "51d66",
            "60d6+60d8",
        ] {
            assert!(Expression::parse(typed).is_err(), "{typed}");
        }
    }

    #[test]
    fn faces_add_up_as_they_are_read_at_the_table() {
        for (dice, typed, total) in [
            ("D66", &[3, 5][..], 35),
            ("D66", &[35], 35),
            ("d666", &[142], 142),
            ("2d66+1", &[11, 6, 6], 78),
            ("2d10", &[0, 3], 13),
            ("d%", &[0], 100),
            ("d8-d6", &[2, 5], -3),
        ] {
            let roll = Expression::parse(dice).unwrap();
            let mut faces = roll.faces_meant(typed).into_iter();
            assert_eq!(
                roll.total(|_| Ok(faces.next().unwrap())),
                Ok(total),
                "{dice}"
            );
        }
    }

    #[test]
    fn a_d66_of_the_first_ledgers_is_still_one_die() {
        let old: Expression = serde_json::from_str(r#"{"count":1,"sides":66}"#).unwrap();
        assert_eq!(
            (old.total(Ok), old.to_string()),
            (Ok(66), "1d66".to_owned())
        );
        assert!(old.is_one_die());
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            rng_seed: RngSeed::Fixed(1642),
            failure_persistence: None,
            ..ProptestConfig::with_cases(2000)
        })]

        #[test]
        fn any_text_is_refused_or_read_as_a_roll_within_the_limits(
            typed in "[0-9]{0,3}[dD][0-9]{0,4}([-+−][0-9]{0,6})?|[-+−0-9dDİ ]{0,24}|\\PC{0,12}"
        ) {
            if let Ok(roll) = Expression::parse(&typed) {
                prop_assert!(roll.check().is_ok());
                prop_assert_eq!(Expression::parse(&roll.to_string()).ok(), Some(roll));
            }
        }
    }
}
