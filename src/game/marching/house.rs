//! The house rules of `marching`.

use crate::game::shared::{manoeuvres, result};
use crate::pack::house::{HouseRule, Setting};

pub const ALWAYS_ONE_CARD: Setting = Setting::new("cards", "one");
pub const ALWAYS_TWO_CARDS: Setting = Setting::new("cards", "two");
pub const ONE_BORDER: Setting = Setting::new("borders-needed", "1");
pub const REFIGHT: Setting = Setting::new("draw", "refight");

pub const ALL: &[HouseRule] = &[
    HouseRule::LAST_YEAR,
    HouseRule::choice(
        "cards",
        "Cards due",
        &[
            (
                "summer-two",
                "Each side draws two cards from May to September, otherwise one.",
            ),
            ("one", "Each side draws one card."),
            ("two", "Each side draws two cards."),
        ],
    ),
    HouseRule::choice(
        "borders-needed",
        "Borders",
        &[
            ("2", "A target must border two friendly regions."),
            ("1", "A target must border one friendly region."),
        ],
    ),
    HouseRule::choice(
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
    manoeuvres::HOUSE_RULE,
    result::HOUSE_RULE,
    HouseRule::OPPONENT,
];
