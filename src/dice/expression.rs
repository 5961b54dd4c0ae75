//! Dice as players write them: `d6`, `2d6`, `3D8-1`.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::base::text::excerpt;
use crate::base::{Error, Input, Result, advice, is_default, limits};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Expression {
    pub count: u32,
    pub sides: u32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub modifier: i16,
}

impl Expression {
    pub fn parse(typed: &str) -> Result<Self> {
        let tidy = typed
            .to_lowercase()
            .replace(char::is_whitespace, "")
            .replace('−', "-");
        // Too many digits is too many dice, not bad spelling.
        let number = |digits: &str| {
            let plain = !digits.is_empty() && digits.bytes().all(|b| b.is_ascii_digit());
            plain.then(|| digits.parse().unwrap_or(u32::MAX))
        };
        let read = || {
            let (count, rest) = tidy.split_once('d')?;
            let (sides, modifier) = rest.split_at(rest.find(['+', '-']).unwrap_or(rest.len()));
            Some(Expression {
                count: if count.is_empty() { 1 } else { number(count)? },
                sides: number(sides)?,
                modifier: if modifier.is_empty() {
                    0
                } else {
                    modifier.parse().ok()?
                },
            })
        };
        let expression = read().ok_or_else(|| {
            Error::refused(format!("\"{}\" is not a roll of dice.", excerpt(typed))).hint(advice![
                "Write it like d6, 2d6 or 3d8+1. To enter dice that you rolled yourself: ",
                Input::Dice,
                " 3,5"
            ])
        })?;
        expression.check().map(|()| expression)
    }

    pub fn check(&self) -> Result<()> {
        if !(1..=limits::DICE_IN_A_ROLL).contains(&self.count) {
            return Err(Error::refused(format!(
                "A roll has 1 to {} dice.",
                limits::DICE_IN_A_ROLL
            ))
            .hint("For more, roll again."));
        }
        if !(2..=limits::DIE_SIDES).contains(&self.sides) {
            return Err(Error::refused(format!(
                "A die has 2 to {} sides.",
                limits::DIE_SIDES
            )));
        }
        Ok(())
    }
}

impl fmt::Display for Expression {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}d{}", self.count, self.sides)?;
        if self.modifier == 0 {
            Ok(())
        } else {
            write!(f, "{:+}", self.modifier)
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
        ] {
            assert!(Expression::parse(typed).is_err(), "{typed}");
        }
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
