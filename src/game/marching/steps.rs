//! The steps that `marching` has, or words, for itself.

use super::house::ONE_BORDER;
use super::{moves, recruit};
use crate::dice::StepName;
use crate::game::model::RuleText::{Fixed, InForce};
use crate::game::model::StepRule;
use crate::game::shared::draw;

const REROLL: &str = "Once both sides have recruited, each re-roll that a side has lets it roll one of its \
                 recruiting D3s again, the attacker first. The new face stands.";

pub const ALL: &[StepRule] = &[
    StepRule::dice(
        StepName::Month,
        |tx, _| moves::roll_month(tx),
        Fixed(
            "Each move adds a D3 of months, starting from February. Reaching December ends the year.",
        ),
    ),
    StepRule::decision(
        StepName::Attack,
        InForce(|rules| {
            let borders = if rules.house.has(ONE_BORDER) {
                "one"
            } else {
                "two"
            };
            format!(
                "In the first year a side attacks any free region. Later it attacks an enemy region that \
                 borders {borders} of its own, or passes."
            )
        }),
    ),
    StepRule::decision(
        StepName::Defend,
        Fixed("A side's players take its battles in rotation."),
    ),
    draw::step(InForce(|rules| {
        format!("{} Each has its own pack.", rules.house_rule("cards"))
    })),
    StepRule::dice(
        StepName::Recruit,
        |tx, roll| recruit::roll(tx, roll.in_battle()?, roll.of_side()?),
        InForce(recruit::rule),
    ),
    StepRule::decision(StepName::Reroll, Fixed(REROLL)),
    StepRule::dice(
        StepName::RerollDie,
        |tx, roll| recruit::reroll(tx, roll.in_battle()?, roll.of_side()?),
        Fixed(REROLL),
    ),
];
