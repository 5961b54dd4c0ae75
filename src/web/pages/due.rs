//! The step that is due, with a way to take it for whoever may.

use maud::{Markup, html};

use super::turnout;
use crate::app::{self, Choice, Move, Need, NextStep, Skill};
use crate::base::Side;
use crate::base::text::capitalised;
use crate::dice::StepName;
use crate::game::Command;
use crate::report::{next, wording};
use crate::web::drawing::flag;
use crate::web::forms::{Form, hidden, option};
use crate::web::roles::Role;
use crate::web::visit::{Visit, or_none};

pub fn section(visit: &Visit, steps: &[NextStep]) -> Markup {
    let state = visit.state();
    let Some(step) = steps.first() else {
        return html! {
            h1 { (state.ending.as_ref().map_or("The campaign is over.".to_owned(), |end| wording::ending(state, end))) }
            p .buttons {
                a .button href=(visit.at("print/book")) { "Print the campaign book" }
                a .button .second href=(visit.at("history?at=1&replay=yes")) { "Replay the war" }
            }
        };
    };
    html! {
        @if step.step == StepName::Result && !step.is_roll { (to_fight(visit, steps)) } @else {
            h1 { @if let Some(side) = step.side { (flag(&visit.state().pack, side)) " " } (step.says) }
            @if let Some(explains) = &step.explains { p .quiet { (explains) } }
            @if step.side.is_some() && step.side == state.house.musters_side() && step.needs.is_none() && visit.role == Role::Keeper {
                (visit.forms.post("reply", "auto", |_| html! { @if let Some(side) = step.side { (hidden("side", side)) } p { button { "Let Muster move" } } }))
            }
            @if step.is_roll { (roll(visit, step)) }
            @else if step.needs == Some(Need::Key) { (reveal(visit)) }
            @else if step.step == StepName::Action { (secret_actions(visit)) }
            @else { (choices(visit, step)) }
            @if step.step != StepName::Result { details #rule { summary { "The rule" } p { (state.ruleset().rule(step.step)) } } }
        }
        @if visit.role == Role::Keeper { (leave_to_muster(visit)) }
    }
}

fn to_fight(visit: &Visit, steps: &[NextStep]) -> Markup {
    html! {
        h1 { @if let [only] = steps { (only.says) } @else { "Fight these battles, and record who won." } }
        (turnout::sittings(visit))
        p { a .button .second href=(visit.at("print/sheets")) { "Print the setup sheets" } }
    }
}

fn waiting() -> Markup {
    html! { p .quiet { "This page changes as soon as they have." } }
}

/// The field for a phrase, wherever the dice are sealed.
pub fn phrase(visit: &Visit, form: Form) -> Markup {
    html! { @if visit.campaign.history().seal.is_some() { (form.text("phrase", "A new phrase from an opponent, for the sealed dice")) } }
}

fn roll(visit: &Visit, step: &NextStep) -> Markup {
    let may = |asked| visit.role.may(&asked, visit.state(), Some(step));
    if !may(Move::Roll(Default::default())) {
        return waiting();
    }
    let verb = if step.is_draw { "Draw" } else { "Roll" };
    let wants_phrase =
        step.needs == Some(Need::Phrase) || visit.campaign.needs_phrase(&Command::Next);
    html! {
        (visit.forms.post("roll", "roll", |form| html! {
            @if wants_phrase {
                (phrase(visit, form))
                p .quiet { "It should come from the side that does not keep the ledger, best of all on their own phone." }
            }
            p .buttons {
                button { (verb) }
                @if may(Move::Next) { button .second name="all" value="yes" { "Roll all that is due" } }
            }
        }))
        @if visit.role.acts_for(visit.state(), step.side) {
            (visit.forms.folded("typed-roll", "typed-roll", if step.is_draw { "We drew real cards" } else { "We rolled real dice" }, |form| html! {
                @if step.is_draw { (form.text("cards", "The cards, by number or name, with commas between")) }
                @if !step.is_draw || step.step == StepName::Terrain { (form.text("dice", "What the dice show, in order, such as 3 5")) }
                button { "Record them" }
            }))
        }
    }
}

fn choices(visit: &Visit, step: &NextStep) -> Markup {
    let allowed = |choice: &&Choice| visit.role.may(&choice.request, visit.state(), Some(step));
    let mut offered: Vec<&Choice> = step.choices.iter().filter(allowed).collect();
    if offered.is_empty() {
        return waiting();
    }
    // A tap on the map only picks a target out, since a finger can slip.
    let picked = offered
        .iter()
        .copied()
        .find(|choice| visit.query.get("target") == Some(&choice.label.id));
    offered.retain(|choice| picked.is_none_or(|picked| picked.label.id == choice.label.id));
    visit.forms.post("choose", "choose", |form| {
        html! {
            @if !step.targets.is_empty() && visit.state().may_be_big() { (form.tick("big", "Make it a big game")) }
            div .choices {
                @for Choice { label, .. } in offered {
                    button name="choice" value=(label.id) {
                        @if picked.is_some() { "Attack " } (label.name)
                        @if let Some(detail) = &label.detail { small { (capitalised(detail)) } }
                    }
                }
                @if picked.is_some() { a .button .second href=(visit.at("")) { "Choose another" } }
            }
        }
    })
}

fn secret_actions(visit: &Visit) -> Markup {
    let state = visit.state();
    let open = Side::BOTH.map(|side| (side, app::open_actions(state, side)));
    let own: Vec<_> = open
        .iter()
        .filter(|(side, picks)| !picks.is_empty() && visit.role.acts_for(state, Some(*side)))
        .collect();
    html! {
        @if own.is_empty() { (waiting()) } @else { p .quiet { "No one sees a pick until both sides have made theirs." } }
        @for (side, picks) in own {
            h2 { (flag(&visit.state().pack, *side)) " " (state.pack.sides[*side].name) }
            (visit.forms.post(&format!("secret-{side}"), "secret", |_| html! {
                (hidden("side", side))
                div .choices { @for pick in picks { button name="choice" value=(pick) { (next::action_name(state, pick)) } } }
            }))
        }
    }
}

fn reveal(visit: &Visit) -> Markup {
    if !visit.role.plays(visit.state()) {
        return waiting();
    }
    // Both sides have picked, so a key that is kept here is no secret any more.
    let kept = visit.app().kept_action_key(&visit.campaign);
    visit.forms.post("open", "open", |form| {
        html! {
            @match kept { Some(key) => (hidden("key", key)), None => (form.required("key", "The key that was given when it was sealed")) }
            button { "Reveal the action" }
        }
    })
}

fn leave_to_muster(visit: &Visit) -> Markup {
    visit.forms.folded("auto", "auto", "Let Muster play", |form| {
        html! {
            p .quiet { "The record says that it chose. To give it a side for good, look under Put right." }
            (form.select("skill", "How", vec![option(Skill::Veteran, "As a veteran"), option(Skill::Random, "At random")]))
            (form.select("side", "For", or_none("Both sides", visit.sides())))
            (form.tick("on", "Go on until a player is needed. For both sides, that is to the end of the war"))
            (phrase(visit, form))
            button { "Let Muster play" }
        }
    })
}
