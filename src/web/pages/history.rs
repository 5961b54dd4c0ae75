//! The log, and the map as it stood after any entry.

use maud::{Markup, html};

use crate::app::LogFilter;
use crate::base::Result;
use crate::campaign::{Campaign, Entry};
use crate::game::Event;
use crate::report::annals::Annals;
use crate::report::log::LogEntry;
use crate::template_input::MapStatus;
use crate::template_input::now;
use crate::web::address::{Link, Page};
use crate::web::controls::{Form, option, or_none};
use crate::web::fields::Fields;
use crate::web::parts::entry::dated;
use crate::web::parts::layout::View;
use crate::web::parts::map;
use crate::web::visit::Visit;
use crate::web::vocabulary::{Field, THE_STEP, YES};

const ENTRIES_SHOWN: usize = 25;
/// How long each conquest is shown for.
const REPLAY_MILLISECONDS: u32 = 1500;
const FILTERS: [Field; 3] = [Field::Battle, Field::Player, Field::Year];

pub fn page(visit: &Visit) -> Result<View> {
    let last = visit.campaign.last().seq;
    let at = visit
        .query
        .number(Field::At)?
        .unwrap_or(last)
        .clamp(1, last);
    let then = visit.app().open(Some(at))?;
    let log = visit
        .app()
        .log(read_filter(&visit.query)?, visit.shown())?
        .entries;
    let so_far = &log[..log.partition_point(|entry| entry.entry <= at)];
    let (earlier, shown) = so_far.split_at(so_far.len().saturating_sub(ENTRIES_SHOWN));
    let annals = Annals::new(&then);
    let status = MapStatus::new(&annals).ok();
    let may_undo = visit.campaign.history().last_undoable() > Some(at) && visit.may_undo();
    let body = html! {
        div.table.mapless[status.is_none()] {
            section.due {
                @if then.state().game.spec().map { p.when { (now(then.state())) } }
                h1 {
                    @if at == last { "The story so far" } @else { "After step " (at) " of " (last) }
                }
                (steps(visit, at, &log))
                (leaps(visit, at))
            }
            @if let Some(status) = &status { (map::board(then.state(), status, &[])) }
            div.beside {
                (filter(visit))
                @if shown.is_empty() {
                    p { "Nothing of that had happened yet." }
                }
                ol.log id=(THE_STEP) {
                    @for told in shown.iter().rev() {
                        @if let Some(whole) = visit.campaign.entry(told.entry) {
                            (dated(visit, whole, Some(&told.sentences)))
                        }
                    }
                }
                @if let Some(before) = earlier.last() {
                    a.button.second href=(after(visit, before.entry)) { "Earlier" }
                }
                @if may_undo {
                    @let undo = visit.at(Page::Undo).with(Field::To, at);
                    p {
                        a.button.second href=(undo) { "Take back all that came after this" }
                    }
                }
            }
        }
    };
    Ok(View::new("The story", body))
}

/// This page after another entry, with the same filter.
fn after(visit: &Visit, seq: u32) -> Link {
    let kept = FILTERS
        .into_iter()
        .filter_map(|name| Some((name, visit.query.get(name)?)));
    kept.fold(
        visit.at(Page::History).with(Field::At, seq),
        |link, (name, value)| link.with(name, value),
    )
}

fn steps(visit: &Visit, at: u32, log: &[LogEntry]) -> Markup {
    let entries = || log.iter().map(|entry| entry.entry);
    let has_map = !visit.state().pack.regions.is_empty();
    let steps = [
        (
            "Previous conquest",
            conquests(&visit.campaign).rfind(|&seq| seq < at),
        ),
        ("Back", entries().rfind(|&seq| seq < at)),
        ("Forward", entries().find(|&seq| seq > at)),
        (
            "Next conquest",
            conquests(&visit.campaign).find(|&seq| seq > at),
        ),
    ];
    html! {
        div.choices.short {
            @for (words, seq) in steps.into_iter().filter(|(words, _)| has_map || !words.ends_with("conquest")) {
                @let id = format!("step-{}", words.replace(' ', "-"));
                @match seq {
                    Some(seq) => a.button.second href=(after(visit, seq)) id=(id) data-stay { (words) },
                    None => span.button.second aria-disabled="true" { (words) },
                }
            }
        }
    }
}

/// To each year, to the present, and through the whole war.
fn leaps(visit: &Visit, at: u32) -> Markup {
    let replay = |seq| after(visit, seq).with(Field::Replay, YES);
    let next = conquests(&visit.campaign).find(|&seq| seq > at);
    html! {
        p.buttons {
            @for (year, seq) in years(&visit.campaign) {
                a.button.second href=(after(visit, seq)) data-stay { (year) }
            }
            a.button.second href=(after(visit, visit.campaign.last().seq)) data-stay { "Now" }
            @if let Some(next) = next.filter(|_| visit.query.has(Field::Replay)) {
                a.button href=(after(visit, at)) data-stay { "Pause" }
                a hidden href=(replay(next)) data-follow=(REPLAY_MILLISECONDS) { "Go on" }
            } @else if conquests(&visit.campaign).next().is_some() {
                a.button href=(replay(if next.is_some() { at } else { 1 })) data-stay { "Replay the war" }
            }
        }
    }
}

fn filter(visit: &Visit) -> Markup {
    let form = Form::showing(&visit.query);
    let years = years(&visit.campaign)
        .into_iter()
        .map(|(year, _)| option(year, year));
    html! {
        details #filter open[FILTERS.into_iter().any(|name| visit.query.has(name))] {
            summary { "Show only part" }
            form method="get" data-form="filter" {
                (form.select(Field::Battle, "Battle", or_none("Any", visit.battles())))
                ({
                    form.select(
                        Field::Player,
                        "Player",
                        or_none("Anyone", visit.players()),
                    )
                })
                @if years.len() > 0 { (form.select(Field::Year, "Year", or_none("Any", years.collect()))) }
                button { "Show" }
            }
        }
    }
}

fn read_filter(query: &Fields) -> Result<LogFilter> {
    Ok(LogFilter {
        is_retold: true,
        battle: query.optional(Field::Battle),
        player: query.optional(Field::Player),
        year: query.number(Field::Year)?,
    })
}

/// The entries that changed the map.
fn conquests(campaign: &Campaign) -> impl DoubleEndedIterator<Item = u32> {
    let changes_map = |event: &Event| matches!(event, Event::ControlChanged { .. });
    campaign
        .live()
        .filter(move |entry| entry.events.iter().any(changes_map))
        .map(|entry| entry.seq)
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
