//! Who is here, tonight's tables, and how long the campaign will take.

use maud::{Markup, html};

use super::battle;
use crate::app::{self, Move};
use crate::base::Side;
use crate::base::text::count;
use crate::game::{self, Player};
use crate::report::tables;
use crate::web::drawing::flag;
use crate::web::forms::hidden;
use crate::web::roles::Role;
use crate::web::visit::Visit;

/// Until the first battle is declared.
pub fn outlook(visit: &Visit) -> Markup {
    let state = visit.state();
    let outlook = tables::outlook(state);
    html! {
        @if state.battles.is_empty() && state.order.seats.is_empty() {
            div .notice {
                p { (outlook.says) }
                @if let Some(offer) = outlook.offer {
                    p { (offer.says) }
                    @if let (Role::Keeper, Some((key, value))) = (&visit.role, offer.set.split_once('=')) {
                        (visit.forms.post("uneven", "set", |_| html! {
                            (hidden(&format!("rule.{key}"), value)) (hidden("reason", "So that everyone plays"))
                            button .second { "Play it that way" }
                        }))
                    }
                }
            }
        }
    }
}

pub fn sittings(visit: &Visit) -> Markup {
    let state = visit.state();
    let offers = app::second_commanders(state);
    html! {
        @for (sitting, told) in game::sittings(state).iter().zip(tables::tonight(state)) {
            h2 { (told.title) }
            div .choices {
                @for battle in sitting.battles.iter().filter_map(|&number| state.battle(number).ok()) { (battle::button(visit, battle)) }
            }
            @if let Some(spare) = told.spare { p .quiet { (spare) } }
            @for offer in offers.iter().filter(|offer| visit.role.may(&offer.request, state, None)) {
                @if let Move::Join { battle, name, side, .. } = &offer.request {
                    @if sitting.battles.iter().any(|number| number.to_string() == *battle) {
                        (visit.forms.post(&format!("second-{name}-{battle}"), "join", |_| html! {
                            (hidden("battle", battle)) (hidden("name", name)) (hidden("side", side))
                            p { button .second { (offer.label) } }
                        }))
                    }
                }
            }
        }
    }
}

pub fn teams(visit: &Visit) -> Markup {
    let (state, wins) = (visit.state(), visit.state().wins());
    let listed =
        |player: &&Player| !player.retired && visit.role.acts_for(state, Some(player.side));
    html! {
        section .pair {
            @for side in Side::BOTH {
                div {
                    h2 { (flag(&state.pack, side)) " " (state.pack.sides[side].name) }
                    ul .plain {
                        @if state.house.musters_side() == Some(side) { li .quiet { "Played by Muster" } }
                        @for player in state.team(side) {
                            li {
                                (player.name)
                                @if let Some(wins) = wins.get(&player.id) { span .quiet { ", " (count(wins, "win")) } }
                                @if player.away { b { ", away" } }
                            }
                        }
                        @for (card, _) in state.retained(side) { li .quiet { "Retains card " (state.pack.card_name(card)) } }
                    }
                }
            }
        }
        @if visit.role.plays(state) && state.ending.is_none() {
            (visit.forms.folded("turnout", "turnout", "Someone is away, or back", |_| html! {
                div .choices {
                    @for player in state.players.iter().filter(listed) {
                        @let change = if player.away { "back" } else { "away" };
                        button .second name=(change) value=(visit.state().handle(&player.id)) { (player.name) " is " (change) }
                    }
                }
            }))
        }
    }
}
