//! One battle, and the list of them all.

use maud::{Markup, html};

use crate::base::Result;
use crate::base::text::capitalised;
use crate::campaign::Entry;
use crate::game::{Battle, Command};
use crate::print::built_in_drawings;
use crate::report::annals::Annals;
use crate::report::wording;
use crate::template_input::{BattleSheet, SetupSheet};
use crate::web::address::{Page, Printable};
use crate::web::parts::entry::{entry, just_now, photo, story};
use crate::web::parts::layout::View;
use crate::web::parts::{battles, due, names, sharing, sheet};
use crate::web::visit::Visit;
use crate::web::vocabulary::{BattleView, Field};
use crate::web::{forms, spelling};

pub fn list(visit: &Visit) -> View {
    let all = &visit.state().battles;
    let body = html! {
        @if all.is_empty() {
            p { "There has been none yet. The first is declared under Tonight." }
        }
        ul.plain {
            @for battle in all.iter().rev() {
                li { (battles::line(visit, battle)) }
            }
        }
    };
    View::titled("Battles", body)
}

pub fn page(visit: &Visit, named: &str) -> Result<View> {
    let state = visit.state();
    let battle = state.battle(state.find_battle(named)?)?;
    let (number, annals) = (battle.number, Annals::new(&visit.campaign));
    let sheet = SetupSheet::new(&annals, number, &built_in_drawings(), spelling::spell)
        .ok()
        .map(|sheet| sheet.battle);
    let title = sheet.as_ref().map_or_else(
        || capitalised(&wording::battle(state, battle)),
        |sheet| sheet.title.clone(),
    );
    let is_about_it = |entry: &&Entry| {
        entry
            .events
            .iter()
            .any(|event| event.battles().contains(&number))
    };
    let entries: Vec<&Entry> = visit.campaign.live().rev().filter(is_about_it).collect();
    // An undo can give the number to another battle, but not the entry that declared it.
    let kept_as = entries
        .last()
        .filter(|_| battle.is_open())
        .map(|declared| format!("{}-{number}", declared.receipt()));
    let first = if battle.is_open() {
        BattleView::Setup
    } else {
        BattleView::Result
    };
    let views = [
        (
            BattleView::Setup,
            "Set up",
            set_up(visit, battle, sheet.as_ref()),
        ),
        (
            BattleView::Fight,
            "Fight",
            fight(visit, number, sheet.as_ref().zip(kept_as), &entries),
        ),
        (
            BattleView::Result,
            "Result",
            result(visit, battle, sheet.as_ref()),
        ),
    ];
    let body = html! {
        p.when {
            "Battle "
            (number)
            @for words in sheet.iter().flat_map(|sheet| &sheet.circumstances) { " · " (words) }
        }
        h1 { (title) }
        p { (wording::everyone_in(state, battle)) ". " (battles::standing(visit, battle)) }
        nav.views aria-label="Parts of the battle" {
            @for (view, words, _) in &views {
                a href={ "#" (view) } { (words) }
            }
        }
        @for (view, words, shown) in &views {
            section id=(view.id()) data-view=(if *view == first { "first" } else { "" }) aria-label=(words) {
                (shown)
            }
        }
    };
    Ok(View::new(title, body))
}

fn set_up(visit: &Visit, battle: &Battle, sheet: Option<&BattleSheet>) -> Markup {
    let [print, audit] = [visit.at(Printable::Sheet), visit.at(Page::Disputes)]
        .map(|link| link.with(Field::Battle, battle.number));
    html! {
        @match sheet {
            Some(sheet) => (sheet::setup(visit, sheet)),
            None if battle.is_open() => p {
                "Its armies and its field will be here once their dice are rolled."
            },
            None => p { "It was not fought on a table, so it has no armies." },
        }
        (forms::directing::deal(visit, battle.number).unwrap_or_default())
        @for side in battles::sides(visit, battle) { (forms::roster::serve(visit, battle, side)) }
        p.buttons {
            @if sheet.is_some() {
                a.button.second href=(print) { "Print its sheet" }
            }
            a.button.second href=(audit) { "Why these cards and dice?" }
        }
    }
}

/// There is a sheet, with a name for this device's ticks, only while the battle is being fought.
fn fight(
    visit: &Visit,
    number: u32,
    in_play: Option<(&BattleSheet, String)>,
    entries: &[&Entry],
) -> Markup {
    use forms::battle::{chance, remarks, swap, turn, use_card};
    let forms = [chance, use_card, swap, turn]
        .into_iter()
        .filter_map(|form| form(visit, in_play.as_ref()?.0));
    html! {
        @if let Some((sheet, kept_as)) = &in_play { (sheet::tallies(visit, sheet, kept_as)) }
        @for form in forms.chain(remarks(visit, Some(number))) { (form) }
        @if let Some(latest) = entries.first().filter(|latest| was_at_the_table(latest)) {
            (just_now(visit, latest))
        }
        details #rolls open[in_play.is_none()] {
            summary { "Every die and card of this battle" }
            ol.log {
                @for each in entries { (entry(visit, each)) }
            }
        }
    }
}

fn result(visit: &Visit, battle: &Battle, sheet: Option<&BattleSheet>) -> Markup {
    let is_due = visit
        .steps()
        .iter()
        .any(|step| due::is_fighting(step) && step.battle == Some(battle.number));
    let outcomes = sheet.iter().flat_map(|sheet| &sheet.outcomes);
    html! {
        @match forms::battle::result(visit, battle) {
            Some(form) => (form),
            None => {
                @if !battle.is_open() {
                    h2 { (battles::standing(visit, battle)) }
                } @else if is_due {
                    p { "Its players will give the result here, or the keeper." }
                } @else {
                    p { "The result can be given once the other dice of this round have been rolled." }
                }
                @if !battle.is_open() && visit.may_note(Some(battle.number)) {
                    p {
                        a href=(visit.at(Page::Tell).with(Field::Battle, battle.number)) {
                            "Add to its story, or correct it"
                        }
                    }
                }
                @if !battle.is_open() { (sharing::offer(visit)) }
                p {
                    a.button href=(visit.at(Page::Table)) { "Back to tonight" }
                }
            }
        }
        (stories(visit, battle))
        @if sheet.is_some() && !battle.is_open() && !battle.void {
            p {
                a href=(visit.at(Printable::Report).with(Field::Battle, battle.number)) { "Its report, for a blog" }
            }
        }
        @if battle.is_open() && outcomes.clone().any(|outcome| !outcome.effect.is_empty()) { details #stakes {
                summary { "What each result would mean" }
                dl {
                    @for outcome in outcomes {
                        dt { (outcome.name) }
                        dd { (outcome.effect) }
                    }
                }
            }
        }
    }
}

fn was_at_the_table(entry: &Entry) -> bool {
    matches!(
        entry.command.inner(),
        Command::Chance { .. }
            | Command::FreeRoll { .. }
            | Command::RollOnTable(_)
            | Command::Use { .. }
            | Command::SwapTerrain { .. }
            | Command::TurnTerrain { .. }
    )
}

fn stories(visit: &Visit, battle: &Battle) -> Markup {
    let stories = visit
        .campaign
        .stories()
        .filter(|story| story.battle == Some(battle.number) && story.is_shown());
    let (stories, went): (Vec<_>, _) = (
        stories.collect(),
        wording::how_it_went(visit.state(), battle),
    );
    html! {
        @if !stories.is_empty() || went.is_some() { h2 { "How it went" } }
        @if let Some(went) = went { p { (went) } }
        @for each in &stories {
            (story(each))
            @for shown in each.shown_photos() { (photo(visit, shown)) }
        }
        @for side in battle.sides().into_iter().filter(|_| !battle.is_open()) {
            (names::serving(visit, battle, side))
        }
    }
}
