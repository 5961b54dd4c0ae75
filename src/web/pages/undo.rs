//! Undo, which shows what it would void and asks first.

use maud::html;

use super::history;
use crate::base::Result;
use crate::base::text::count;
use crate::campaign::Entry;
use crate::web::forms::hidden;
use crate::web::layout::View;
use crate::web::visit::Visit;

const ENTRIES_SHOWN: usize = 25;

pub fn page(visit: &Visit) -> Result<View> {
    let campaign = &visit.campaign;
    let undo = campaign.history().undo(
        campaign.entries(),
        visit.query.number("to")?,
        &Some("only a look".into()),
    )?;
    let voided: Vec<&Entry> = undo
        .voided()
        .iter()
        .filter_map(|&seq| campaign.entry(seq))
        .collect();
    let to = voided.first().map_or(1, |first| first.seq - 1);
    let further = campaign
        .live()
        .rev()
        .map(|entry| entry.seq)
        .find(|&seq| seq <= to)
        .filter(|&seq| seq > 1);
    let has_dice = voided.iter().any(|entry| entry.rolls().next().is_some());
    let body = html! {
        p .lead { "This would void " (count(voided.len(), "entry")) ". What is undone stays in the history, marked so." }
        @if has_dice { p .notice { "Undo buys no new dice: the same faces and cards come back when they are next due." } }
        (visit.forms.post("undo", "undo", |form| html! {
            (hidden("to", to))
            @if has_dice { (form.required("reason", "Why, for the record")) } @else { (form.text("reason", "Why, if you care to say")) }
            p .buttons {
                button { "Undo " (count(voided.len(), "entry")) }
                @if let Some(seq) = further { a .button .second href=(visit.at(&format!("undo?to={}", seq - 1))) { "Go further back" } }
                a .button .second href=(visit.at("")) { "Leave it as it is" }
            }
        }))
        ol .log { @for entry in voided.iter().take(ENTRIES_SHOWN) { (history::entry(visit, entry, None)) } }
        @if voided.len() > ENTRIES_SHOWN { p { "And the " (voided.len() - ENTRIES_SHOWN) " after those." } }
    };
    Ok(View::titled("Undo", body))
}
