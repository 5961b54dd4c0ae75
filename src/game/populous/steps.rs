//! The steps that `populous` has, or words, for itself.

use crate::dice::StepName;
use crate::game::model::RuleText::{Fixed, InForce};
use crate::game::model::StepRule;
use crate::game::shared::{draw, result};

pub const CLOCK: &str = "Before each attack a d6 is rolled, and the season advances on 5 or 6. After two battles \
                 in one season it advances with no roll.";

pub const ALL: &[StepRule] = &[
    StepRule::decision(
        StepName::Order,
        Fixed(
            "The side with the initiative names a player, and then the sides take turns until every \
                 seat is filled. Each player has their share of the side's seats.",
        ),
    ),
    StepRule::dice(
        StepName::Clock,
        |tx, _| super::clock::roll(tx),
        InForce(|rules| format!("{CLOCK} {}", rules.house_rule("after-winter"))),
    ),
    StepRule::decision(
        StepName::Attack,
        Fixed(
            "A side attacks a region beside one that it holds: a free one in the first year, an enemy \
                 one later, and none twice in a round. With no target, it passes.",
        ),
    ),
    StepRule::decision(
        StepName::Defend,
        Fixed(
            "The defender comes from the other half of the order, and a seat defends once a round. \
                 If no seat is left, any player of the side may.",
        ),
    ),
    StepRule::dice(
        StepName::Consolidation,
        |tx, roll| result::consolidate(tx, roll.in_battle()?),
        Fixed(
            "Each side rolls a d6, {royalist} first, and adds its regions beside the target. \
                 The higher takes it; a tie is rolled again.",
        ),
    ),
    draw::step(InForce(|rules| {
        format!(
            "{} A big game gives one more. {}",
            rules.house_rule("card-count"),
            rules.house_rule("card-draw")
        )
    })),
];
