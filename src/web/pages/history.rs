//! The log, and the map as it stood after any entry.

use maud::{Markup, html};

use super::{battle, table};
use crate::app::{LogFilter, Outcome, Request, RequestOptions};
use crate::base::Result;
use crate::campaign::{Campaign, Entry};
use crate::game::Event;
use crate::report::log::{self, Undone};
use crate::report::paper::{Annals, MapStatus};

use crate::web::address::escaped;
use crate::web::drawing;
use crate::web::forms::{Form, option};
use crate::web::layout::View;
use crate::web::roles::Role;
use crate::web::visit::{Visit, or_none};

const ENTRIES_SHOWN: usize = 25;
/// How long each conquest is shown for.
const REPLAY_MILLISECONDS: u32 = 1500;
const FILTERS: [&str; 3] = ["battle", "player", "year"];

pub fn page(visit: &Visit) -> Result<View> {
    let (query, last) = (&visit.query, visit.campaign.last().seq);
    let at = query.number("at")?.unwrap_or(last).clamp(1, last);
    let then = visit.app().open(Some(at))?;
    let filter = LogFilter {
        battle: query.get("battle").map(String::from),
        player: query.get("player").map(String::from),
        year: query.number("year")?,
    };
    let Outcome::Log(mut log) = visit.app().handle(
        Request::Log(filter),
        &RequestOptions {
            at: Some(last),
            ..RequestOptions::default()
        },
    )?
    else {
        unreachable!("a log was asked for")
    };
    let later = log
        .entries
        .split_off(log.entries.partition_point(|entry| entry.entry <= at));
    let earlier = &log.entries[..log.entries.len().saturating_sub(ENTRIES_SHOWN)];
    let kept: String = FILTERS
        .iter()
        .filter_map(|name| Some(format!("&{name}={}", escaped(query.get(name)?))))
        .collect();
    let to = |seq: u32| visit.at(&format!("history?at={seq}{kept}"));
    let changes_map = |entry: &&Entry| {
        entry
            .events
            .iter()
            .any(|event| matches!(event, Event::ControlChanged { .. }))
    };
    let conquests = || {
        visit
            .campaign
            .live()
            .filter(changes_map)
            .map(|entry| entry.seq)
    };
    let steps = [
        ("Previous conquest", conquests().rfind(|&seq| seq < at)),
        (
            "Back",
            log.entries
                .iter()
                .map(|entry| entry.entry)
                .rfind(|&seq| seq < at),
        ),
        ("Forward", later.first().map(|entry| entry.entry)),
        ("Next conquest", conquests().find(|&seq| seq > at)),
    ];
    let years = years(&visit.campaign);
    let annals = Annals::new(&then);
    let status = MapStatus::new(&annals).ok();
    let form = Form::showing(query);
    let body = html! {
        div .table .mapless[status.is_none()] {
            section .due {
                @if let Some(status) = &status { p .when { (status.when) } }
                h1 { @if at == last { "History" } @else { "After entry " (at) " of " (last) } }
                div .choices .short {
                    @for (words, seq) in steps {
                        @match seq {
                            Some(seq) => a .button .second href=(to(seq)) id={ "step-" (words.replace(' ', "-")) } data-stay { (words) },
                            None => span .button .second aria-disabled="true" { (words) },
                        }
                    }
                }
                p .buttons {
                    @for (year, seq) in &years { a .button .second href=(to(*seq)) data-stay { (year) } }
                    a .button .second href=(to(last)) data-stay { "Now" }
                    @match (query.get("replay"), conquests().find(|&seq| seq > at)) {
                        (Some(_), Some(next)) => {
                            a .button href=(to(at)) data-stay { "Pause" }
                            a hidden href={ (to(next)) "&replay=yes" } data-follow=(REPLAY_MILLISECONDS) { "Go on" }
                        },
                        (_, next) => @if conquests().next().is_some() {
                            a .button href={ (to(if next.is_some() { at } else { 1 })) "&replay=yes" } data-stay { "Replay the war" }
                        },
                    }
                }
            }
            @if let Some(status) = &status {
                section .board aria-label="The map and the score" { (table::score(then.state())) (drawing::map(&then.state().pack, status.atlas, &status.map, &[])) }
            }
            div .beside {
                details #filter open[!kept.is_empty()] {
                    summary { "Show only part" }
                    form method="get" data-form="filter" {
                        (form.select("battle", "Battle", or_none("Any", visit.battles())))
                        (form.select("player", "Player", or_none("Anyone", visit.players())))
                        (form.select("year", "Year", or_none("Any", years.iter().map(|(year, _)| option(year, year)).collect())))
                        button { "Show" }
                    }
                }
                @if log.entries.is_empty() { p { "Nothing of that had happened yet." } }
                ol .log {
                    @for told in log.entries[earlier.len()..].iter().rev() {
                        @if let Some(whole) = visit.campaign.entry(told.entry) { (entry(visit, whole, Some(&told.sentences))) }
                    }
                }
                @if let Some(before) = earlier.last() { a .button .second href=(to(before.entry)) { "Earlier entries" } }
                @if visit.campaign.history().last_undoable() > Some(at) && visit.role == Role::Keeper { p { a .button .second href=(visit.at(&format!("undo?to={at}"))) { "Undo all that came after this" } } }
            }
        }
    };
    Ok(View::new("History", body))
}

/// Each year, with the entry that began it.
fn years(campaign: &Campaign) -> Vec<(u16, u32)> {
    let began = |entry: &Entry| {
        entry.events.iter().rev().find_map(|event| {
            if let Event::YearBegan { year, .. } = event {
                Some((*year, entry.seq))
            } else {
                None
            }
        })
    };
    campaign.live().filter_map(began).collect()
}

/// `sentences` are those to show, if not all of them.
pub fn entry(visit: &Visit, entry: &Entry, sentences: Option<&[String]>) -> Markup {
    let campaign = &visit.campaign;
    let all = if sentences.is_none() {
        log::sentences(campaign, entry)
    } else {
        Vec::new()
    };
    let undone = Undone::of(campaign, entry.seq);
    html! {
        li .void[undone.is_some()] {
            p .quiet {
                a href=(visit.at(&format!("history?at={}", entry.seq))) { "Entry " (entry.seq) }
                " · " (visit.campaign.when(entry)) @if let Some(by) = &entry.by { " · " (by) }
                @if let Some(undone) = &undone { " · " b { "Undone " (undone.phrase()) } }
            }
            (drawing::rolls(visit, entry.rolls()))
            @for sentence in sentences.unwrap_or(&all) { p .story { (sentence) } }
            @for event in &entry.events { (battle::photos(visit, event)) }
        }
    }
}
