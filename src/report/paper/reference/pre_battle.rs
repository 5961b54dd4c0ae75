//! The pre-battle game in brief, alone or inside a campaign.

use itertools::join;

use super::{Played, Rule, Section, rule, section};
use crate::base::text::capitalised;
use crate::dice::StepName;
use crate::report::paper::cards::action_effect;

pub const BYLINE: &str =
    "The pre-battle game of Peter of Grid based wargaming - but not always, in Muster's words";

pub fn alone(played: &Played) -> Vec<Section> {
    let armies = rule("Armies", "The players state their armies, and the battle's result ends the game.")
        .ruling("The armies in the table below are used if they do not.");
    let cards = &played.pack.pre_battle;
    let events = cards.events.iter().map(|card| {
        let event = rule(&card.name, format!("{}.", capitalised(&cards.event_effect(card))));
        if card.disadvantage { event.ruling("A disadvantage.") } else { event }
    });
    let chance = cards.chance.iter().map(|card| rule(format!("{} ({})", card.name, card.copies), &card.text));
    vec![
        section("The manoeuvres", [armies].into_iter().chain(rules(played))),
        section("Event cards", events),
        section("Chance cards", chance),
    ]
}

/// Shorter, since a campaign's own rules and cards come first.
pub fn in_campaign(played: &Played) -> Vec<Section> {
    let place = rule("When", "Peter of Grid based wargaming wrote this game for one-off battles.")
        .ruling("Here it follows the campaign cards, and its edge and deployment take precedence.");
    let cards = &played.pack.pre_battle;
    let deck = join(cards.chance.iter().map(|card| format!("{} {}", card.copies, card.name)), ", ");
    let deck =
        rule("A chance deck", format!("{deck}. Events change the deck or the points, as each card says."));
    vec![section("The pre-battle game", [place].into_iter().chain(rules(played)).chain([deck]))]
}

fn rules(played: &Played) -> impl Iterator<Item = Rule> {
    let pack = played.pack;
    let actions =
        pack.pre_battle.actions.iter().map(|action| rule(&action.name, action_effect(pack, action)));
    let first = pack.side(crate::base::Side::Royalist);
    let turn = rule("A turn", played.rule(StepName::Action))
        .ruling(format!("Events come from one deck, first for {first}, and none goes back."));
    [turn].into_iter().chain(actions).chain([
        rule("Solo", played.rule(StepName::SoloAction)).ruling("It is rolled after the other side has picked."),
        rule(
            "The outcome",
            "The side with more points picks its edge and deploys second. On equal points dice decide, and the \
             winner picks the edge but deploys first.",
        )
        .ruling("A d6 each, and ties again."),
        rule("In the battle", "Draw from your own chance deck at the start of each of your turns.")
            .ruling("An empty deck is made whole again."),
    ])
}
