//! The places that are not wanted every minute.

use maud::html;

use crate::base::Result;
use crate::web::address::{Link, Outside, Page};
use crate::web::links::Holder;
use crate::web::parts::layout::View;
use crate::web::parts::way_in;
use crate::web::visit::{EXAMPLE, Visit};
use crate::web::vocabulary::{CampaignVerb, Field, PlayVerb, YES};

pub fn page(visit: &Visit) -> Result<View> {
    let is_keeper = visit.role.must_be_keeper().is_ok();
    let is_umpired = visit.state().game.spec().umpired;
    let has_names = !visit.state().roster.is_empty();
    let places = [
        (
            Page::Print,
            "Print",
            "Setup sheets, cards, the map and the book. Save a copy of the campaign.",
            true,
        ),
        (
            Page::Roster,
            "The muster roll",
            "Commanders and regiments, with their battles and honours.",
            has_names,
        ),
        (
            Page::Right,
            "Put things right",
            "Take a move back, or correct a result, an army or the map.",
            visit.may_rule(),
        ),
        (
            Page::Share,
            "Invite phones",
            "A code for each player to scan.",
            is_keeper && visit.site.network.is_some(),
        ),
        (
            Page::Help,
            "How to play",
            "The players' guide, and the rules of the campaign.",
            true,
        ),
        (
            Page::Disputes,
            "Settle a dispute",
            "Whether a sheet is true, and where any die or card came from.",
            true,
        ),
        (
            Page::Room,
            "On the big screen",
            "The map, the tables and the news, for a television or a projector.",
            true,
        ),
        (
            Page::Forecast,
            "Forecast",
            "How the war may end.",
            !visit.steps().is_empty() && !is_umpired,
        ),
    ];
    let body = html! {
        div.tiles {
            @for (place, title, purpose, _) in places.into_iter().filter(|place| place.3) {
                a.panel.row href=(visit.at(place)) {
                    b { (title) }
                    span { (purpose) }
                }
            }
            @if is_umpired && visit.may_rule() {
                section.panel {
                    p { b { "Rules, tables and map" } }
                    (visit.forms.post(CampaignVerb::EditWar,
                        |_| html! { button.second { "Edit this campaign's war" } }))
                }
            }
            @if is_keeper {
                a.panel.row href=(Link::outside(Outside::Campaigns)) {
                    b { "All campaigns" }
                    span { "Open another, or start one." }
                }
            }
        }
        @if !has_names && visit.may_note(None) {
            p { a.quiet href=(visit.at(Page::Roster)) { "Name your regiments, write a foreword, or correct a note" } }
        }
        @if !is_umpired && visit.state().tallies.names.is_empty() && visit.may_note(None) {
            @let tally = visit.at(Page::Table).with(Field::Tally, YES).at(PlayVerb::Tally);
            p { a.quiet href=(tally) { "Keep a tally, such as gold or victory points" } }
        }
        @if let Some(network) = visit.site.network.filter(|_| !is_keeper && visit.name != EXAMPLE) {
            details #own-link {
                summary { "Your own link" }
                p {
                    "If you came by a code scanner, it may forget you when it closes. Open this in your usual browser, "
                    "and it will remember. Whoever has it can act as you."
                }
                @let holder = Holder::member(visit.role.clone(), visit.name, &visit.campaign);
                p {
                    code.link { (way_in::address(network, &holder, false)?) }
                }
            }
        }
    };
    Ok(View::titled("More", body))
}
