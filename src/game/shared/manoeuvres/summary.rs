//! The pre-battle game in brief.

use itertools::join;

use crate::dice::StepName;
use crate::game::model::Ruleset;
use crate::game::model::summary::{Rule, Section, rule, section};

/// Shorter, since a campaign's own rules and cards come first.
pub fn in_campaign(ruleset: &Ruleset) -> Option<Section> {
    if !ruleset.house.has(super::PRE_BATTLE) {
        return None;
    }
    let place = rule(
        "When",
        "Peter of Grid based wargaming wrote this game for one-off battles.",
    )
    .ruling("Here it follows the campaign cards, and its edge and deployment take precedence.");
    let cards = &ruleset.pack.pre_battle;
    let deck = join(
        cards
            .chance
            .iter()
            .map(|card| format!("{} {}", card.copies, card.name)),
        ", ",
    );
    let deck = rule(
        "A chance deck",
        format!("{deck}. Events change the deck or the points, as each card says."),
    );
    Some(section(
        "The pre-battle game",
        [place].into_iter().chain(rules(ruleset)).chain([deck]),
    ))
}

pub fn rules(ruleset: &Ruleset) -> impl Iterator<Item = Rule> {
    let pack = ruleset.pack;
    let actions = pack
        .pre_battle
        .actions
        .iter()
        .map(|action| rule(&action.name, action.effect(pack)));
    let first = pack.side(crate::base::Side::Royalist);
    let turn = rule("A turn", ruleset.rule(StepName::Action)).ruling(format!(
        "Events come from one deck, first for {first}, and none goes back."
    ));
    [turn].into_iter().chain(actions).chain([
        rule("Solo", ruleset.rule(StepName::SoloAction)).ruling("It is rolled after the other side has picked."),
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
