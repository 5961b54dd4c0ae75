//! What can be recorded at a battle's table.

use maud::{Markup, html};

use super::due::phrase;
use crate::app;
use crate::base::Side;
use crate::game::Battle;
use crate::report::paper::BattleSheet;
use crate::web::forms::{Options, hidden, option};
use crate::web::visit::Visit;

pub fn all(visit: &Visit, battle: &Battle, sheet: Option<&BattleSheet>) -> Markup {
    html! {
        @if visit.role.fights_in(visit.state(), battle) {
            section {
                h2 { "At the table" }
                @if let Some(sheet) = sheet.filter(|_| battle.is_open()) { (terrain(visit, sheet)) (cards(visit, battle, sheet)) }
                (remarks(visit, Some(battle.number)))
            }
            (result(visit, battle))
        }
    }
}

/// A note and a free roll, of a battle or of the campaign.
pub fn remarks(visit: &Visit, battle: Option<u32>) -> Markup {
    let about = html! { @if let Some(number) = battle { (hidden("battle", number)) } };
    html! {
        (visit.forms.folded("note", "note", "Add a note or photographs", |form| html! {
            (about) (form.story("text", "The note")) (form.photos()) button { "Add it" }
        }))
        (visit.forms.folded("free-roll", "free-roll", "Roll for something else", |form| html! {
            (about)
            (form.required("purpose", "What it is for"))
            (form.input("text", "roll", "Which dice, such as 2d6", "d6"))
            (form.text("dice", "If you rolled real ones, what they show"))
            (phrase(visit, form))
            button { "Roll" }
        }))
    }
}

fn terrain(visit: &Visit, sheet: &BattleSheet) -> Markup {
    let Some(plan) = &sheet.table else {
        return html! {};
    };
    let sectors = || -> Options {
        plan.sectors
            .iter()
            .map(|sector| option(&sector.label, format!("{}: {}", sector.label, sector.name)))
            .collect()
    };
    let turns = vec![
        option(1, "A quarter, clockwise"),
        option(2, "Half way round"),
        option(3, "A quarter, anticlockwise"),
    ];
    html! {
        (visit.forms.folded("swap", "swap", "Swap two terrain cards", |form| html! {
            (hidden("battle", sheet.number))
            (form.select("sector", "This one", sectors())) (form.select_from("other", "With this one", sectors(), "2"))
            button { "Swap them" }
        }))
        (visit.forms.folded("turn-terrain", "turn-terrain", "Turn a terrain card", |form| html! {
            (hidden("battle", sheet.number))
            (form.select("sector", "Which", sectors())) (form.select("quarters", "How far", turns))
            button { "Turn it" }
        }))
    }
}

fn cards(visit: &Visit, battle: &Battle, sheet: &BattleSheet) -> Markup {
    let own = |side: Side| visit.role.fights_as(visit.state(), battle, side);
    let hands = sheet
        .forces
        .iter()
        .filter(|force| own(force.side))
        .flat_map(|force| &force.cards);
    let usable: Options = hands
        .filter(|card| card.asks.is_some() && !card.used)
        .map(|card| option(&card.number, format!("{} {}", card.number, card.title)))
        .collect();
    let sides = sheet
        .forces
        .iter()
        .filter(|force| own(force.side))
        .map(|force| option(force.side, &force.name));
    html! {
        @if !usable.is_empty() {
            (visit.forms.folded("use", "use", "Use a card", |form| html! {
                (hidden("battle", sheet.number))
                (form.select("card", "Which", usable)) (form.text("on", "On which unit, if it names one"))
                button { "Use it" }
            }))
        }
        @if !sheet.chance_cards.is_empty() {
            (visit.forms.folded("chance", "chance", "Draw a chance card", |form| html! {
                (hidden("battle", sheet.number))
                (form.select("side", "For", sides.collect()))
                (form.text("cards", "If you drew a real one, its name"))
                (phrase(visit, form))
                button { "Draw" }
            }))
        }
    }
}

fn result(visit: &Visit, battle: &Battle) -> Markup {
    let steps = app::next_steps(&visit.campaign);
    let choices = steps
        .iter()
        .filter(|step| step.battle == Some(battle.number))
        .flat_map(|step| step.choices_as_asked(visit.state()));
    let winners = choices.filter(|choice| matches!(choice.request, app::Move::Result { .. }));
    let mut winners: Options = winners
        .map(|choice| option(&choice.label.id, &choice.label))
        .collect();
    if winners.is_empty() {
        return html! {};
    }
    winners.push(option("dice", "We did not fight it: let dice decide"));
    html! {
        section #result .panel {
            h2 { "The result" }
            (visit.forms.post("result", "result", |form| html! {
                (hidden("battle", battle.number))
                (form.radios("winner", "Who won?", winners, None))
                (form.text("name", "A name for the battle, if it has earned one"))
                (form.story("story", "The story, for the book"))
                (form.photos())
                (form.input("date", "date", "The day that it was played, if not today", ""))
                details #by-dice {
                    summary { "If dice decide" }
                    (form.text("dice", "If you rolled real ones, what they show")) (phrase(visit, form))
                }
                button { "Record the result" }
            }))
        }
    }
}
