//! Tonight: what is up to the reader, what has just happened, and the map.

use maud::{Markup, html};

use crate::app::lacks_photos;
use crate::base::text::capitalised;
use crate::dice::StepName;
use crate::game::{self, Battle};
use crate::report::annals::Annals;
use crate::report::{tables, wording};
use crate::template_input::MapStatus;
use crate::template_input::now;
use crate::web::address::{Page, Place};
use crate::web::forms;
use crate::web::parts::drawing::flag;
use crate::web::parts::entry::{self, entry};
use crate::web::parts::layout::View;
use crate::web::parts::map::{self, Lit};
use crate::web::parts::tallies;
use crate::web::parts::{battles, due, outdated, sharing, turnout};
use crate::web::visit::Visit;
use crate::web::vocabulary::Field;

const ENTRIES_SHOWN: usize = 4;

pub fn page(visit: &Visit) -> View {
    let (state, step) = (visit.state(), visit.steps().first());
    let annals = Annals::new(&visit.campaign);
    let status = MapStatus::new(&annals).ok();
    let targets = due::targets(visit);
    let picking = step.filter(|_| !targets.is_empty());
    let mut latest = visit.campaign.entries().iter().rev().take(ENTRIES_SHOWN);
    // The last dice stand under the button that rolled them, unless the map or the tables need the room.
    let just_now = step
        .filter(|step| picking.is_none() && !due::is_fighting(step))
        .and_then(|_| latest.next());
    let lit: Vec<Lit> = fought_for(visit)
        .chain(targets.iter().map(|target| due::lit(visit, target)))
        .collect();
    let body = html! {
        div.table.mapless[status.is_none()].picking[picking.is_some()] {
            section.due {
                @if let Some(lack) = {
                    visit
                        .query
                        .get(Field::Opened)
                        .and_then(|_| lacks_photos(&visit.campaign))
                } {
                    p.notice { "The campaign is open. " (lack) }
                }
                @if state.game.spec().map { p.when { (now(state)) } }
                (due::section(visit))
                @if let Some(last) = just_now { (entry::just_now(visit, last)) }
                // The script fills this in.
                @if visit.campaign.history().seal.is_some() {
                    div data-own-check {}
                }
                (due::tables(visit))
                (due::directions(visit))
                (sharing::offer(visit))
                // Before the first battle, a change of rules is part of founding the campaign.
                @if !state.battles.is_empty() && visit.may_rule() {
                    (outdated::papers(visit, visit.campaign.last().seq))
                }
            }
            @if let Some(status) = &status { (map::board(state, status, &lit)) }
            @if let Some(step) = picking { (due::dock(visit, step, &targets)) }
            div.beside {
                @if let Some(step) = picking { (due::list_of_targets(visit, step, &targets)) }
                (tallies::standing(visit, true))
                @if state.game.spec().umpired || !state.tallies.names.is_empty() || visit.query.has(Field::Tally) {
                    (forms::tallies::change(visit).unwrap_or_default())
                }
                (first_night(visit))
                @if latest.len() > 0 {
                    section #lately {
                        h2 { "Lately" }
                        ol.log {
                            @for each in latest { (entry(visit, each)) }
                        }
                    }
                }
                (forms::battle::remarks(visit, None).unwrap_or_default())
                (forms::people::turnout(visit).unwrap_or_default())
                @if let Some(step) = step.filter(|step| !due::is_fighting(step) && step.step != StepName::Umpire) {
                    details #rule {
                        summary { "The rule for this step" }
                        p { (state.ruleset().rule(step.step)) }
                    }
                }
                details #teams {
                    summary { "The teams" @if !state.game.spec().umpired { ", and the order of play" } }
                    (turnout::teams(visit))
                    @if let Some(status) = &status { (order(visit, status)) }
                }
                ({
                    step.and_then(|step| forms::due::auto(visit, step))
                        .unwrap_or_default()
                })
                @if {
                    visit.may_undo()
                        && visit.campaign.history().last_undoable().is_some()
                } {
                    p {
                        a.button.second href=(visit.at(Page::Undo)) { "That was a mistake…" }
                    }
                }
            }
        }
    };
    View::new("Tonight", body)
}

/// What a keeper wants to know before the first battle.
fn first_night(visit: &Visit) -> Markup {
    let is_unshared = visit
        .site
        .network
        .is_some_and(|network| network.sharing().at.is_none() && network.public_url().is_none());
    html! {
        @if visit.may_rule() && visit.state().battles.is_empty() {
            @if !visit.state().game.spec().umpired { (turnout::outlook(visit)) }
            @if is_unshared {
                a.panel.row href=(visit.at(Page::Share)) {
                    b { "Invite phones" }
                    span { "Let each player take their own turns." }
                }
            }
        }
    }
}

fn fought_for(visit: &Visit) -> impl Iterator<Item = Lit> {
    let state = visit.state();
    let open = state
        .battles_after(state.calendar.battles_before_year)
        .filter(|battle| battle.is_open());
    open.filter_map(|battle| {
        Some(Lit {
            region: battle.region.as_ref()?.to_string(),
            address: visit.at(Place::battle(battle.number)),
            label: capitalised(&wording::battle(state, battle)),
            is_target: false,
            is_picked: false,
        })
    })
}

fn order(visit: &Visit, status: &MapStatus) -> Markup {
    let state = visit.state();
    let round: Vec<&Battle> = game::round(state).collect();
    html! {
        @if !status.order.is_empty() && !status.over {
            section {
                h2 { "Order of play" }
                p.quiet { "Each place in it attacks in one round of the year, and defends in the other." }
                ol.order {
                    @for (index, seat) in status.order.iter().enumerate() {
                        li class=(seat.state) {
                            (flag(&state.pack, seat.side))
                            " "
                            (seat.player)
                            span.quiet {
                                @match (tables::meeting(state, index), seat.state) {
                                    (Some(meeting), _) => { " " (meeting) }
                                    (_, "now") => " attacks now",
                                    _ => " has moved",
                                }
                            }
                        }
                    }
                }
            }
        }
        @if !round.is_empty() {
            section {
                h2 { (status.attacks_title) }
                ul.plain {
                    @for battle in round {
                        li { (battles::line(visit, battle)) }
                    }
                }
            }
        }
    }
}
