//! The steps that `marching` has, or words, for itself.

use super::{moves, recruit};
use crate::dice::StepName;
use crate::game::model::StepRule;
use crate::game::shared::{draw, field};

const REROLL: &str = "Once both sides have recruited, each re-roll that a side has lets it roll one of its \
                 recruiting D3s again, the attacker first. The new face stands.";

pub const ALL: &[StepRule] = &[
    StepRule::dice(
        StepName::Month,
        |tx, _| moves::roll_month(tx),
        "Each move adds a D3 of months, starting from February. Reaching December ends the year.",
    ),
    StepRule::decision(
        StepName::Attack,
        "In the first year a side attacks any free region. Later it attacks an enemy region that \
                 borders two of its own (one, with borders-needed=1), or passes.",
    ),
    StepRule::decision(StepName::Defend, "A side's players take its battles in rotation."),
    draw::step(
        "Each side draws from its own pack: two cards from May to September and otherwise one, \
                 unless the cards house rule says differently.",
    ),
    StepRule::dice(
        StepName::Recruit,
        |tx, roll| recruit::roll(tx, roll.in_battle()?, roll.of_side()?),
        "Each side rolls one D3 for each kind of unit, in the pack's order. In the standard pack that \
                 is cavalry 2+D3, infantry 2+D3, dragoons D3 and artillery D3-1.",
    ),
    StepRule::decision(StepName::Reroll, REROLL),
    StepRule::dice(
        StepName::RerollDie,
        |tx, roll| recruit::reroll(tx, roll.in_battle()?, roll.of_side()?),
        REROLL,
    ),
    StepRule::dice(
        StepName::Weather,
        |tx, roll| field::weather(tx, roll.in_battle()?),
        "One d6: 1-2 is overcast and 10 turns, 3-4 fair and 12, 5-6 sunny and 14.",
    ),
    StepRule::dice(
        StepName::Start,
        |tx, roll| field::start(tx, roll.in_battle()?),
        "One d6: the face less one comes off the turns that the weather gives. May to August add 2.",
    ),
];
