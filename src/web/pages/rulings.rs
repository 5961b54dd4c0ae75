//! Putting things right: every ruling, as a form.

use maud::{Markup, html};

use super::{campaigns, founding};
use crate::base::text::capitalised;
use crate::report::next;
use crate::web::forms::{Form, Options, option};
use crate::web::layout::View;
use crate::web::visit::{Visit, or_none};

pub fn page(visit: &Visit) -> View {
    let state = visit.state();
    let body = html! {
        p .lead { "Nothing is ever rubbed out. A correction goes on the record, with its reason." }
        p { a .button href=(visit.at("undo")) { "Undo the last entry…" } }
        div .tiles {
            @if !state.battles.is_empty() { section { h2 { "Battles" } (battles(visit)) } }
            @if state.game.on_map().is_some() { section { h2 { "The map and the year" } (war(visit)) } }
            section { h2 { "Against the rules" } (exceptions(visit)) }
            section { h2 { "People" } (people(visit)) }
            section #house-rules { h2 { "House rules" } (house_rules(visit)) }
            section {
                h2 { "The ledger" }
                (ruling(visit, "pack", "Replace the pack", |form| form.pack("The new pack's files, or a zip file of them")))
                @if visit.campaign.history().seal.is_some() { (ruling(visit, "reseal", "Change the key of the sealed dice", |_| html! {})) }
                (campaigns::recover_form(&visit.forms, visit.campaign.last().seq))
            }
        }
    };
    View::titled("Put things right", body)
}

fn ruling(visit: &Visit, verb: &str, title: &str, fields: impl FnOnce(Form) -> Markup) -> Markup {
    with_reason(visit, [verb, verb, "reason"], title, fields)
}

fn with_reason(
    visit: &Visit,
    [id, verb, reason]: [&str; 3],
    title: &str,
    fields: impl FnOnce(Form) -> Markup,
) -> Markup {
    visit.forms.folded(id, verb, title, |form| html! { (fields(form)) (form.required(reason, "Why, for the record")) button { "Make the ruling" } })
}

fn battles(visit: &Visit) -> Markup {
    let battle = |form: Form| form.select("battle", "The battle", visit.battles());
    let side = |form: Form| form.select("side", "The side", visit.sides());
    let winners: Options = visit
        .sides()
        .into_iter()
        .chain([option("draw", "A draw")])
        .collect();
    html! {
        (ruling(visit, "amend", "A result is wrong", |form| html! { (battle(form)) (form.select("winner", "The true winner", winners)) }))
        (ruling(visit, "void", "Strike a battle out", battle))
        (ruling(visit, "army", "Change an army", |form| html! {
            (battle(form)) (side(form))
            p .quiet { "Fill in only the units that change, with how many there should be." }
            div .figures { @for unit in &visit.state().pack.units { (form.input("number", &format!("unit.{}", unit.id), &unit.name, "")) } }
        }))
        (visit.forms.folded("join", "join", "A guest, second commander or stand-in", |form| html! {
            (battle(form)) (side(form)) (form.required("name", "Their name"))
            (form.tick("instead", "They fight in the commander's place")) button { "Add them" }
        }))
    }
}

fn war(visit: &Visit) -> Markup {
    let state = visit.state();
    let side = |form: Form| form.select("side", "The side", visit.sides());
    let cards = || {
        state
            .pack
            .cards_in_play(&state.house)
            .map(|card| option(&card.number, state.pack.card_name(&card.number)))
            .collect()
    };
    let times = state
        .game
        .on_map()
        .map(|game| game.clock_words())
        .unwrap_or_default();
    html! {
        (ruling(visit, "control", "Give a region to a side", |form| html! {
            (form.select("region", "The region", visit.regions())) (form.select("side", "Its holder", or_none("Neither side", visit.sides())))
        }))
        (ruling(visit, "turn", "Give a player the turn", |form| form.select("player", "The player", visit.players())))
        (ruling(visit, "initiative", "Give a side the initiative", side))
        (ruling(visit, "clock", "Set the time of year", |form| form.select("to", "To", times.iter().map(|time| option(time, capitalised(time))).collect())))
        (ruling(visit, "end-year", "End the year now", |_| html! {}))
        (ruling(visit, "give-card", "Give a side a card to retain", |form| html! { (side(form)) (form.select("card", "The card", cards())) }))
        (ruling(visit, "take-card", "Take a retained card back", |form| html! { (side(form)) (form.select("card", "The card", cards())) }))
    }
}

fn exceptions(visit: &Visit) -> Markup {
    let state = visit.state();
    let actions = state
        .pack
        .pre_battle
        .actions
        .iter()
        .map(|action| option(&action.id, next::action_name(state, &action.id)));
    html! {
        @if state.game.on_map().is_some() {
            (with_reason(visit, ["attack", "attack", "ruling"], "Allow an attack anywhere", |form| form.select("region", "The region", visit.regions())))
            (with_reason(visit, ["pass", "pass", "ruling"], "Allow a pass", |_| html! {}))
            (with_reason(visit, ["defend", "defend", "ruling"], "Name another defender", |form| form.select("player", "The player", visit.players())))
        }
        (with_reason(visit, ["action", "state-action", "ruling"], "State a sealed action whose key is lost", |form| html! {
            (form.select("side", "The side", visit.sides())) (form.select("choice", "Its action", actions.collect()))
        }))
    }
}

fn people(visit: &Visit) -> Markup {
    let player = |form: Form| form.select("player", "The player", visit.players());
    html! {
        (ruling(visit, "add-player", "Add a player", |form| html! { (form.required("name", "Their name")) (form.select("side", "Their side", visit.sides())) }))
        (ruling(visit, "rename-player", "Rename a player", |form| html! { (player(form)) (form.required("name", "Their new name")) }))
        (ruling(visit, "retire-player", "Retire a player", player))
    }
}

fn house_rules(visit: &Visit) -> Markup {
    let state = visit.state();
    html! {
        @for rule in state.game.spec().house_rules {
            @let now = state.house.value(rule, &state.pack);
            (with_reason(visit, [&format!("set-{}", rule.key), "set", "reason"], rule.topic, |form| founding::house_rule(form, rule, &state.pack, &now)))
        }
    }
}
