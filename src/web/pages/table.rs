//! The table: who must do what, the map, and what has just happened.

use maud::{Markup, html};

use super::{battle_forms, due, history, print, turnout};
use crate::app::{self, NextStep};
use crate::base::Side;
use crate::base::text::capitalised;
use crate::base::text::count;
use crate::game::{Battle, State};
use crate::report::paper::{Annals, MapStatus};
use crate::report::{tables, wording};
use crate::web::address::escaped;
use crate::web::drawing::{self, Lit, flag};
use crate::web::layout::View;
use crate::web::roles::Role;
use crate::web::visit::Visit;

const ENTRIES_SHOWN: usize = 4;

pub fn page(visit: &Visit) -> View {
    let (state, steps) = (visit.state(), app::next_steps(&visit.campaign));
    let annals = Annals::new(&visit.campaign);
    let status = MapStatus::new(&annals).ok();
    let latest = visit.campaign.entries().iter().rev().take(ENTRIES_SHOWN);
    let body = html! {
        div .table .mapless[status.is_none()] {
            section .due {
                @if let Some(status) = &status { p .when { (status.when) } }
                (due::section(visit, &steps))
                (print::out_of_date(visit, true))
                (turnout::outlook(visit))
            }
            @if let Some(status) = &status {
                section .board aria-label="The map and the score" {
                    (score(state))
                    (drawing::map(&state.pack, status.atlas, &status.map, &lit(visit, steps.first())))
                }
            }
            div .beside {
                section {
                    h2 { "What just happened" }
                    ol .log { @for entry in latest { (history::entry(visit, entry, None)) } }
                    @if visit.role == Role::Keeper && visit.campaign.history().last_undoable().is_some() {
                        p { a .button .second href=(visit.at("undo")) { "That was a mistake…" } }
                    }
                }
                @if let Some(status) = &status { (order(visit, status)) }
                (turnout::teams(visit))
                @if visit.role.plays(state) { section { h2 { "For the record" } (battle_forms::remarks(visit, None)) } }
            }
        }
    };
    View::new("The table", body)
}

pub fn score(state: &State) -> Markup {
    html! {
        p .score {
            @for side in Side::BOTH { span { (flag(&state.pack, side)) " " (state.pack.sides[side].name) " " b { (state.score()[side]) } @if let Some(points) = state.points() { span .quiet { " (" (count(points[side], "point")) ")" } } } }
        }
    }
}

/// The targets that may be attacked, and the regions that are being fought for.
fn lit(visit: &Visit, due: Option<&NextStep>) -> Vec<Lit> {
    let state = visit.state();
    let targets = due.into_iter().flat_map(|step| {
        let attacker = step.side.unwrap_or(Side::Royalist);
        step.targets.iter().map(move |target| Lit {
            region: target.region.to_string(),
            address: visit.at(&format!("?target={}", escaped(&target.region))),
            label: format!("Attack {}", state.pack.region_name(&target.region)),
            badge: target
                .cards_due
                .as_ref()
                .map(|cards| format!("{} v {}", cards[attacker], cards[attacker.enemy()])),
            is_target: true,
        })
    });
    let open = state
        .battles_after(state.calendar.battles_before_year)
        .filter(|battle| battle.is_open());
    let battles = open.filter_map(|battle| {
        Some(Lit {
            region: battle.region.as_ref()?.to_string(),
            address: visit.at(&format!("battles/{}", battle.number)),
            label: capitalised(&wording::battle(state, battle)),
            badge: None,
            is_target: false,
        })
    });
    battles.chain(targets).collect()
}

fn order(visit: &Visit, status: &MapStatus) -> Markup {
    let state = visit.state();
    let battles: Vec<&Battle> = crate::game::round(state).collect();
    html! {
        @if !status.order.is_empty() && !status.over {
            section {
                h2 { "Order of play" }
                p .quiet { "Each place in it attacks in one round of the year, and defends in the other." }
                ol .order {
                    @for (index, seat) in status.order.iter().enumerate() {
                        li class=(seat.state) {
                            (flag(&state.pack, seat.side)) " " (seat.player)
                            span .quiet {
                                @match (tables::meeting(state, index), seat.state) {
                                    (Some(meeting), _) => { " " (meeting) },
                                    (_, "now") => " attacks now",
                                    _ => " has moved",
                                }
                            }
                        }
                    }
                }
            }
        }
        @if !battles.is_empty() {
            section {
                h2 { (status.attacks_title) }
                ul .plain { @for battle in battles { li { (super::battle::line(visit, battle)) } } }
            }
        }
    }
}
