//! What surrounds every page of a war: its name, its parts, and taking a change back.

use maud::{Markup, html};

use super::desk::{Desk, title_of};
use super::places::{EditVerb, WarFile, WarPlace};
use crate::base::text::{count, excerpt, sha256_hex};
use crate::pack::draft::{List, Section, Subject};
use crate::web::address::{Link, Outside};
use crate::web::controls::hidden;
use crate::web::parts::drawing;
use crate::web::parts::layout::View;
use crate::web::parts::refusal;
use crate::web::vocabulary::Field;

pub fn section_title(section: Section) -> &'static str {
    match section {
        Section::War => "The war",
        Section::Sides => "Sides",
        Section::Table => "The table",
        Section::HouseRules => "The rest",
        Section::Rules => "Your rules",
    }
}

/// The tab that a subject is found under.
fn tab_of(desk: &Desk, subject: &Subject) -> Subject {
    match *subject {
        Subject::Section(section) => Subject::Section(section),
        Subject::List(list) | Subject::Item(list, _) => match list {
            List::LaterCards => Subject::List(List::Cards),
            List::Roster => Subject::List(List::Units),
            List::Terrain => Subject::Section(Section::Table),
            List::Tables if desk.draft().game_has(|game| game.umpired) => {
                Subject::Section(Section::Rules)
            }
            List::Actions | List::Events | List::Chance | List::Tables => {
                Subject::Section(Section::HouseRules)
            }
            List::Cards | List::Units | List::Regions => Subject::List(list),
        },
    }
}

fn tabs(desk: &Desk, here: &Subject) -> Markup {
    let section = |section| (Subject::Section(section), section_title(section), true);
    let list = |list, is_wanted| (Subject::List(list), title_of(list), is_wanted);
    let has_map = desk.draft().game_has(|game| game.map);
    let tabs = [
        section(Section::War),
        (
            Subject::Section(Section::Rules),
            "Rules and tables",
            desk.draft().game_has(|game| game.umpired),
        ),
        list(List::Cards, has_map),
        list(List::Units, true),
        section(Section::Sides),
        list(List::Regions, has_map),
        section(Section::Table),
        section(Section::HouseRules),
    ];
    html! {
        nav.parts aria-label="The parts of the war" {
            @for (tab, words, is_wanted) in tabs {
                @let faults = desk.faults().filter(|fault| tab_of(desk, &fault.subject) == tab).count();
                @if is_wanted || faults > 0 {
                    a href=(desk.at(tab.clone())) aria-current=[(tab == tab_of(desk, here)).then_some("page")] {
                        (words)
                        @if faults > 0 { " " b.count role="img" aria-label=(count(faults, "fault")) { (faults) } }
                    }
                }
            }
        }
    }
}

fn history(desk: &Desk) -> Markup {
    let history = &desk.war.history;
    let step = |verb, words: &str, label: &str| {
        desk.staying(verb, |_| {
            html! {
                (hidden(Field::Seen, history.mark()))
                button.second { span { (words) " " (label) } }
            }
        })
    };
    html! {
        div.kept {
            @match &desk.war.campaign {
                Some(_) if !desk.war.changes_not_in_play().is_empty() => {
                    a.button href=(desk.at(Section::War)) { span { "Put in play…" } }
                    span {}
                }
                _ => span #kept.quiet role="status" { "Every change is kept at once." },
            }
            @if let Some(label) = history.last() { (step(EditVerb::TakeBack, "Take back", label)) }
            @if let Some(label) = history.next() { (step(EditVerb::MakeAgain, "Make again:", label)) }
        }
    }
}

pub fn around(desk: &Desk, here: &Subject, title: &str, body: Markup) -> View {
    let pack = desk.draft().pack();
    let name = Some(excerpt(&pack.name))
        .filter(|name| !name.is_empty())
        .unwrap_or(desk.war.name.clone());
    let colours = desk
        .at(WarPlace::File(WarFile::Colours))
        .of_edition(&sha256_hex(drawing::colours(pack)));
    let body = html! {
        link rel="stylesheet" href=(colours);
        div.editor {
            p.when { a href=(Link::outside(Outside::Packs)) { "Our wars" } " › " (name) }
            (tabs(desk, here))
            (refusal::of_form(&desk.forms, None, false))
            h1 { (title) }
            @if !desk.war.first_remarks.is_empty() {
                section.panel {
                    h2 { "What Muster made of it" }
                    ul { @for remark in &desk.war.first_remarks { li { (remark) } } }
                    (desk.button(EditVerb::Dismiss, "I have read that"))
                }
            }
            div.work { (body) }
            (history(desk))
        }
    };
    View::new(format!("{title} · {name}"), body)
}
