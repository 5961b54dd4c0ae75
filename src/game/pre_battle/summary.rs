//! The one-off battle in brief.

use crate::base::text::capitalised;
use crate::game::model::Ruleset;
use crate::game::model::summary::{Section, rule, section};
use crate::game::shared::manoeuvres::summary::rules;

pub fn sections(ruleset: &Ruleset) -> Vec<Section> {
    let armies = rule(
        "Armies",
        "The players state their armies, and the battle's result ends the game.",
    )
    .ruling("The armies in the table below are used if they do not.");
    let cards = &ruleset.pack.pre_battle;
    let events = cards.events.iter().map(|card| {
        let event = rule(
            &card.name,
            format!("{}.", capitalised(&cards.event_effect(card))),
        );
        if card.disadvantage {
            event.ruling("A disadvantage.")
        } else {
            event
        }
    });
    let chance = cards
        .chance
        .iter()
        .map(|card| rule(format!("{} ({})", card.name, card.copies), &card.text));
    vec![
        section("The manoeuvres", [armies].into_iter().chain(rules(ruleset))),
        section("Event cards", events),
        section("Chance cards", chance),
    ]
}
