//! The tallies as they stand.

use itertools::Itertools;
use maud::{Markup, html};

use super::drawing::flag;
use crate::web::address::Page;
use crate::web::visit::Visit;
use crate::web::vocabulary::Field;

/// Each figure leads to its audit, but on a page that has nothing to press.
pub fn standing(visit: &Visit, has_links: bool) -> Markup {
    let state = visit.state();
    html! {
        @for (name, own) in &state.tallies.iter().chunk_by(|(name, ..)| *name) {
            section.tally aria-label=(name) {
                h2 { (name) }
                ul {
                    @for (_, owner, value) in own {
                        @let figure = html! {
                            @if let Some(side) = state.side_of(owner) { (flag(&state.pack, side)) " " }
                            (state.owner_name(owner)) " " b { (value) }
                        };
                        @let audit = visit.at(Page::Disputes).with(Field::Tally, name).with(Field::Owner,
                            owner.handle());
                        li { @if has_links { a href=(audit) { (figure) } } @else { (figure) } }
                    }
                }
            }
        }
    }
}
