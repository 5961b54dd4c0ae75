//! A battle in a line or two.

use maud::{Markup, html};

use super::drawing::flag;
use crate::base::Side;
use crate::base::text::{capitalised, count};
use crate::game::{self, Battle};
use crate::report::wording;
use crate::web::address::Place;
use crate::web::visit::Visit;

pub fn line(visit: &Visit, battle: &Battle) -> Markup {
    let state = visit.state();
    html! {
        a.row href=(visit.at(Place::battle(battle.number))) {
            b { (capitalised(&wording::battle(state, battle))) }
            span {
                @if let Some(year) = battle.year { (year) ": " }
                @if let Some(period) = &battle.period { (period.label) ": " }
                (wording::opponents(state, battle))
                ". "
                (standing(visit, battle))
            }
        }
    }
}

/// With the number of its table, if it has one.
pub fn tile(visit: &Visit, battle: &Battle) -> Markup {
    let state = visit.state();
    let place = state.place(battle).unwrap_or("The battle");
    html! {
        a.panel.row href=(visit.at(Place::battle(battle.number))) {
            b { @if let Some((_, table)) = game::table_of(state, battle.number) { "Table " (table) ": " } (place) }
            span { (wording::everyone_in(state, battle)) }
        }
    }
}

/// Each side, the reader's own first.
pub fn sides(visit: &Visit, battle: &Battle) -> [Side; 2] {
    visit
        .role
        .player(visit.state())
        .map_or(battle.sides(), |reader| [reader.side, reader.side.enemy()])
}

/// Who leads how many units.
pub fn forces(visit: &Visit, battle: &Battle) -> Markup {
    let state = visit.state();
    html! {
        @for side in sides(visit, battle) {
            @let force = &battle.forces[side];
            p {
                (flag(&state.pack, side)) " "
                b { (wording::commander(state, battle, side)) }
                @if let Some(army) = force.army.as_ref().filter(|army| !army.units.is_empty()) {
                    " has " (count(army.total, "unit"))
                }
                @if !force.hand.is_empty() { " and " (count(force.hand.len(), "card")) }
            }
        }
    }
}

pub fn standing(visit: &Visit, battle: &Battle) -> Markup {
    html! {
        @match battle.winner().map(|winner| winner.side()) {
            _ if battle.void => "Struck out by the umpire.",
            Some(Some(side)) => {
                (flag(&visit.state().pack, side))
                " Won by "
                (visit.state().pack.side(side))
                @if let Some(margin) = battle.margin() { ": a " (margin) " victory" }
                "."
            }
            Some(None) => "Drawn.",
            None if battle.is_ready() => "Ready to fight.",
            None => "Being prepared.",
        }
    }
}
