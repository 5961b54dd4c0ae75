//! For a television or a projector: the map, tonight's tables and the latest news, with nothing to press.

use maud::html;

use crate::app::{self, Role};
use crate::report::annals::Annals;
use crate::template_input::MapStatus;
use crate::template_input::now;
use crate::web::address::Page;
use crate::web::parts::entry::entry;
use crate::web::parts::layout::View;
use crate::web::parts::tallies;
use crate::web::parts::{due, map, turnout};
use crate::web::visit::Visit;

const ENTRIES_SHOWN: usize = 4;

pub fn page(visit: &Visit) -> View {
    let (state, annals) = (visit.state(), Annals::new(&visit.campaign));
    let status = MapStatus::new(&annals).ok();
    let is_fighting = visit.steps().first().is_some_and(due::is_fighting);
    let body = html! {
        div.table.mapless[status.is_none()] {
            section.due {
                p.when {
                    a href=(visit.at(Page::Table)) { (state.founding.name) }
                    @if state.game.spec().map { " · " (now(state)) }
                }
                h1 { (app::prompt(state, visit.steps(), &Role::Onlooker).says) }
                @if is_fighting { (turnout::sittings(visit, &[])) }
            }
            @if let Some(status) = &status { (map::board(state, status, &[])) }
            section.beside {
                (tallies::standing(visit, false))
                h2 { "The latest news" }
                ol.log { @for each in visit.campaign.live().rev().take(ENTRIES_SHOWN) { (entry(visit, each)) } }
            }
        }
    };
    View::new("On the big screen", body)
}
