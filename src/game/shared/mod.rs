//! The rules that the games have in common.

pub mod army;
pub mod attack;
pub mod cards;
pub mod contest;
pub mod draw;
pub mod field;
pub mod flow;
pub mod improvise;
pub mod manoeuvres;
pub mod people;
pub mod remarks;
pub mod result;
pub mod roster;
pub mod tallies;
pub mod turnout;
pub mod year;

use include_dir::{Dir, include_dir};

use crate::dice::StepName;
use crate::game::model::RuleText::{Fixed, InForce};
use crate::game::model::StepRule;

/// The map and terrain cards of the built-in campaigns.
pub static MAP_FILES: Dir = include_dir!("$CARGO_MANIFEST_DIR/src/game/shared/pack");

/// The steps that go the same way in every game which has them.
pub const STEPS: &[StepRule] = &[
    StepRule::dice(
        StepName::Initiative,
        |tx, _| contest::initiative(tx),
        Fixed(
            "Each side rolls a d6, {royalist} first, and adds the regions that it holds. \
             The higher goes first; a tie is rolled again.",
        ),
    ),
    StepRule::decision(
        StepName::Choose,
        Fixed(
            "A card with options is its owner's choice, the attacker first. \
             An option that would do nothing is not offered while another would do something.",
        ),
    ),
    StepRule::dice(
        StepName::Weather,
        |tx, roll| field::weather(tx, roll.in_battle()?),
        InForce(|rules| rules.tabletop().weather_rule()),
    ),
    StepRule::dice(
        StepName::Start,
        |tx, roll| field::start(tx, roll.in_battle()?),
        InForce(|rules| rules.tabletop().start_rule()),
    ),
    StepRule::cards(
        StepName::Terrain,
        |tx, roll| field::terrain(tx, roll.in_battle()?),
        InForce(field::terrain_rule),
    ),
    StepRule::decision(
        StepName::Result,
        InForce(|rules| {
            format!(
                "{} The winner holds the region.",
                rules.house_rule(result::BY_ARMIES.key())
            )
        }),
    ),
    StepRule::dice(
        StepName::Edge,
        |tx, roll| contest::edge(tx, roll.in_battle()?),
        Fixed(
            "When the sides are level, each rolls a d6, {royalist} first, and ties are rolled again. \
             The higher picks the table edge and deploys first.",
        ),
    ),
    StepRule::decision(
        StepName::StandIn,
        Fixed(
            "The turns and unfought battles of a player who is away fall to a team-mate who is here. \
             The side chooses if there are several.",
        ),
    ),
    StepRule::decision(
        StepName::Wait,
        Fixed("A side with nobody here waits. A guest can take command of one of its battles."),
    ),
    StepRule::decision(
        StepName::Table,
        Fixed(
            "The table's dice and any modifier give its row. A total past either end takes the end row.",
        ),
    ),
    StepRule::decision(
        StepName::Tally,
        Fixed(
            "The dice are added to the tally, taken from it or made its value, as the players asked.",
        ),
    ),
    StepRule::decision(
        StepName::Free,
        Fixed("No campaign rule asks for this roll: the players wanted it on record."),
    ),
];
