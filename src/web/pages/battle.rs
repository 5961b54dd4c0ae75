//! A battle's setup sheet, fit for a phone, and the list of all battles.

use maud::{Markup, html};

use super::{battle_forms, history};
use crate::base::Result;
use crate::base::text::{capitalised, sha256_hex};
use crate::campaign::Entry;
use crate::game::{Battle, Command, Event};
use crate::pack::Pack;
use crate::report::paper::{Annals, BattleSheet, ForceSheet, SetupSheet};
use crate::report::wording;
use crate::web::drawing::{self, flag};
use crate::web::layout::View;
use crate::web::visit::Visit;
use crate::web::{HttpResponse, problem, spelling};

/// No table has room for an army with more.
const MOST_RESOLVE_ROWS: u16 = 30;

pub fn list(visit: &Visit) -> View {
    let battles = &visit.state().battles;
    let body = html! {
        @if battles.is_empty() { p { "There has been none yet." } }
        ul .plain { @for battle in battles.iter().rev() { li { (line(visit, battle)) } } }
    };
    View::titled("Battles", body)
}

pub fn line(visit: &Visit, battle: &Battle) -> Markup {
    let state = visit.state();
    html! {
        a .row href=(visit.at(&format!("battles/{}", battle.number))) {
            b { (capitalised(&wording::battle(state, battle))) }
            span { @if let Some(year) = battle.year { (year) ": " } (wording::opponents(state, battle)) ". " (standing(visit, battle)) }
        }
    }
}

pub fn button(visit: &Visit, battle: &Battle) -> Markup {
    html! {
        a .button href=(visit.at(&format!("battles/{}", battle.number))) {
            (capitalised(&wording::battle(visit.state(), battle)))
            small { (wording::everyone_in(visit.state(), battle)) }
        }
    }
}

fn standing(visit: &Visit, battle: &Battle) -> Markup {
    html! {
        @match battle.winner().map(|winner| winner.side()) {
            _ if battle.void => "Struck out by the umpire.",
            Some(Some(side)) => { (flag(&visit.state().pack, side)) " Won by " (visit.state().pack.side(side)) "." },
            Some(None) => "Drawn.",
            None if battle.is_ready() => "Ready to fight.",
            None => "Being prepared.",
        }
    }
}

pub fn page(visit: &Visit, named: &str) -> Result<View> {
    let state = visit.state();
    let battle = state.battle(state.find_battle(named)?)?;
    let (number, annals) = (battle.number, Annals::new(&visit.campaign));
    let sheet = SetupSheet::new(
        &annals,
        number,
        &drawing::terrain_drawings(),
        spelling::spell,
    )
    .ok()
    .map(|sheet| sheet.battle);
    let title = sheet.as_ref().map_or_else(
        || capitalised(&wording::battle(state, battle)),
        |sheet| sheet.title.clone(),
    );
    let entries: Vec<&Entry> = visit
        .campaign
        .live()
        .rev()
        .filter(|entry| {
            entry
                .events
                .iter()
                .any(|event| event.battles().contains(&number))
        })
        .collect();
    // What was drawn or rolled at the table must be seen without scrolling.
    let at_the_table = entries.first().filter(|entry| {
        let command = entry.command.inner();
        matches!(
            command,
            Command::Chance { .. }
                | Command::FreeRoll { .. }
                | Command::Use { .. }
                | Command::SwapTerrain { .. }
                | Command::TurnTerrain { .. }
        )
    });

    let body = html! {
        p .when { "Battle " (number) @for words in sheet.iter().flat_map(|sheet| &sheet.circumstances) { " · " (words) } }
        h1 { (title) }
        p .lead { (wording::everyone_in(state, battle)) ". " (standing(visit, battle)) }
        p .buttons {
            @if sheet.is_some() && battle.is_open() && visit.role.fights_in(state, battle) { a .button href="#result" { "Record the result" } }
            @if !battle.is_open() || sheet.is_none() { a .button href=(visit.at("")) { "Back to the table" } }
            @if sheet.is_some() { a .button .second href=(visit.at(&format!("print/sheet?battle={number}"))) { "Print its sheet" } }
            a .button .second href=(visit.at(&format!("disputes?battle={number}"))) { "Why these cards and dice?" }
        }
        @if let Some(entry) = at_the_table { div .panel role="status" { ol .log { (history::entry(visit, entry, None)) } } }
        (stories(visit, number))
        @if let Some(sheet) = &sheet { (setup(visit, battle, sheet, entries.last().copied())) }
        (battle_forms::all(visit, battle, sheet.as_ref()))
        details #rolls open[sheet.is_none()] {
            summary { "Every die and card of this battle" }
            ol .log { @for entry in &entries { (history::entry(visit, entry, None)) } }
        }
    };
    Ok(View::new(title, body))
}

fn setup(visit: &Visit, battle: &Battle, sheet: &BattleSheet, declared: Option<&Entry>) -> Markup {
    let audit = visit.at(&format!("disputes?battle={}", sheet.number));
    // An undo can give the number to another battle, but not the entry that declared it.

    let kept_as = format!(
        "{}-{}",
        declared
            .map(|entry| entry.receipt().to_string())
            .unwrap_or_default(),
        sheet.number
    );
    html! {
        @for line in sheet.flags.iter().chain(&sheet.rulings) { p .notice { "Entry " (line.entry) ": " (line.text) } }
        div .pair { @for force in &sheet.forces { (army(&visit.state().pack, force, &audit, battle.is_open().then_some(&kept_as))) } }
        div .pair {
            @if let Some(plan) = &sheet.table { section { h2 { "The field" } (drawing::battlefield(&visit.state().pack, plan)) } }
            section {
                h2 { "Orders of the day" }
                dl { @for order in &sheet.orders { dt { (order.topic) } dd { (order.text) } } }
                @if let Some(limit) = &sheet.turn_limit {
                    h3 { (limit.turns) " turns" }
                    p { a href=(audit) { (limit.sum) } }
                    @if battle.is_open() {
                        div .boxes role="group" aria-label="Turns played" {
                            @for turn in 1..=limit.turns { label { input type="checkbox" data-keep={ (kept_as) "-turn-" (turn) }; span { (turn) } } }
                        }
                        p .quiet { "Ticks are kept on this device only." }
                    }
                }
            }
        }
        @if !sheet.chance_cards.is_empty() {
            section {
                h2 { "Chance decks" }
                table {
                    thead { tr { th { "Card" } @for force in &sheet.forces { th { (force.name) } } } }
                    tbody { @for row in &sheet.chance_cards { tr { td { b { (row.name) } ". " (row.text) } @for copies in row.copies { td { (copies) } } } } }
                }
            }
        }
    }
}

/// `kept_as` names this device's ticks, while the battle is still to be fought.
fn army(pack: &Pack, force: &ForceSheet, audit: &str, kept_as: Option<&String>) -> Markup {
    let units = &force.army.units;
    html! {
        section class={ "force " (force.side) } {
            h2 { (flag(pack, force.side)) " " (force.name) }
            p { (force.players) @if let Some(role) = force.role { span .quiet { ", " (role) } } }
            table {
                thead { tr { th { "Unit" } th { "Base" } th { "Change" } th { "Final" } } }
                tbody { @for unit in units { tr {
                    th scope="row" { (drawing::art(pack, &unit.art)) (unit.name) } td { (unit.base) }
                    td { @if unit.change != 0 { (format!("{:+}", unit.change).replace('-', "−")) } } td { b { (unit.count) } }
                } } }
            }
            p { b { (force.army.totals.join(" · ")) } }
            @for note in &force.army.notes { p .quiet { (note) } }
            @if let Some(due) = &force.cards_due { p { a href=(audit) { (due) } } }
            ul .hand {
                @for card in &force.cards {
                    li .card .idle[!card.at_work] {
                        b { (drawing::art(pack, &card.art)) span .number .dark[card.detrimental] { (card.playing.as_deref().unwrap_or(&card.number)) } " " (card.title) }
                        span { (card.effect) }
                        i { (card.standing) @if let Some(remark) = &card.remark { ": " (remark) } "."
                            @if card.used { " Used" @if let Some(on) = &card.used_on { ": " (on) } "." } }
                    }
                }
            }
            @if let Some(played) = &force.manoeuvres {
                ol { @for turn in &played.turns { li {
                    b { (turn.action) } " (" (turn.points) "). "
                    @for event in &turn.events { (event.name) @if event.discarded { " (discarded). " } @else { ": " (event.effect) ". " } }
                } } }
                p { b { (played.points) } }
            }
            @if let Some(kept_as) = kept_as.filter(|_| units.iter().any(|unit| unit.resolve.is_some())) {
                details id={ "resolve-" (force.side) } {
                    summary { "Resolve boxes" }
                    @for unit in units { @if let Some(resolve) = unit.resolve { @for nth in 1..=unit.count.min(MOST_RESOLVE_ROWS) {
                        div .boxes role="group" aria-label={ (unit.name) " " (nth) } {
                            span .what { (unit.name) " " (nth) }
                            @for lost in 1..=resolve {
                                label { input type="checkbox" data-keep={ (kept_as) "-" (force.side) "-" (unit.name) "-" (nth) "-" (lost) }; span { (lost) } }
                            }
                        }
                    } } }
                }
            }
        }
    }
}

fn stories(visit: &Visit, number: u32) -> Markup {
    let events = visit
        .campaign
        .live()
        .flat_map(|entry| entry.events.iter().map(move |event| (entry, event)));
    let notes: Vec<_> = events
        .filter(
            |(_, event)| matches!(event, Event::Noted { battle, .. } if *battle == Some(number)),
        )
        .collect();
    html! {
        @if !notes.is_empty() { h2 { "How it went" } }
        @for (entry, event) in notes {
            @if let Event::Noted { text, .. } = event { p .story { (text) @if let Some(by) = &entry.by { span .quiet { " (" (by) ")" } } } }
            (photos(visit, event))
        }
    }
}

pub fn photos(visit: &Visit, event: &Event) -> Markup {
    html! { @for photo in event.photos() { img .photo src=(visit.at(&format!("photos/{}", photo.sha256))) alt="A photograph from the table" loading="lazy"; } }
}

/// A photograph goes by its hash, and is given only if it is still the one on the record.
pub fn photo(visit: &Visit, hash: &str) -> Option<HttpResponse> {
    let mut photos = visit
        .campaign
        .entries()
        .iter()
        .flat_map(|entry| &entry.events)
        .flat_map(Event::photos);
    let bytes = visit
        .storage
        .photo(&photos.find(|photo| photo.sha256 == hash)?.path)
        .ok()?;
    let kind = image::guess_format(&bytes)
        .ok()
        .filter(|_| sha256_hex(&bytes) == hash)?;
    let response = problem::content(kind.to_mime_type(), bytes);
    Some(problem::with(
        response,
        http::header::CACHE_CONTROL,
        "private, max-age=86400",
    ))
}
