//! Any list of a war, and one item of it.

use maud::{Markup, html};

use super::desk::{Desk, title_of};
use super::filling;
use super::places::{EditVerb, WarFile, WarPlace};
use crate::base::text::{capitalised, count, excerpt, plain};
use crate::base::{Result, Side};
use crate::pack::draft::{Edit, Item, List, Subject};
use crate::pack::{self, Card, Unit};
use crate::print::built_in_drawings;
use crate::template_input::{PrintedDeck, art};
use crate::web::assets::Drawings;
use crate::web::controls::{Form, or_none};
use crate::web::fields::Fields;
use crate::web::vocabulary::Field;

/// Of the things that use an item that is to be removed.
const LOSSES_SHOWN: usize = 30;

/// The faults of its own that an item has.
pub fn mark(desk: &Desk, list: List, key: &str) -> Markup {
    let is_own = |subject: &Subject| matches!(subject, Subject::Item(other, own) if *other == list && own == key);
    let faults = desk.faults().filter(|fault| is_own(&fault.subject)).count();
    html! { @if faults > 0 { " " b.count { (count(faults, "fault")) } } }
}

pub fn page(desk: &Desk, list: List) -> Markup {
    html! {
        ul.plain.items {
            @for item in desk.draft().items(list) {
                li { a.row href=(desk.item(list, &item.key)) { (glance(desk, list, &item)) } }
            }
        }
        (add(desk, list))
        (filling::form(desk, &Subject::List(list)))
        (print(desk, list))
        (wholesale(desk, list))
    }
}

fn glance(desk: &Desk, list: List, item: &Item) -> Markup {
    let (pack, id) = (desk.draft().pack(), item.id.as_str());
    let game = &pack.pre_battle;
    let detail = match list {
        List::Terrain => pack.terrain_kind(id).map(|kind| count(kind.copies, "card")),
        List::Tables => pack
            .find_table(&item.name)
            .ok()
            .map(|it| format!("{}, with {}", it.dice, count(it.rows.len(), "row"))),
        List::Actions => game
            .actions
            .iter()
            .find(|it| it.id == id)
            .map(|action| action.effect(pack)),
        List::Chance => game
            .chance
            .iter()
            .find(|it| it.id == id)
            .map(|card| excerpt(&card.text)),
        _ => None,
    };
    html! {
        @if list == List::Terrain {
            (desk.drawing(Drawings::Terrain, &art::of_terrain(pack, &id.into(), &built_in_drawings())))
        }
        b { (item.name) (mark(desk, list, &item.key)) }
        span.quiet { (detail.unwrap_or_default()) }
    }
}

pub fn armies(desk: &Desk) -> Markup {
    let (draft, list) = (desk.draft(), List::Units);
    let has = |unit: &Unit, side| match (draft.game_has(|game| game.recruits), unit.levy(side)) {
        (true, levy) => levy.recruit.map_or("–".to_owned(), pack::die),
        (false, levy) => levy.army.to_string(),
    };
    let columns = html! {
        p.quiet { "Move, Save, Morale: whatever your rules give a unit. The setup sheet prints them." }
        (filling::form(desk, &Subject::List(list)))
        @if draft.has_room_for_a_column() {
            (desk.staying(EditVerb::AddColumn, |form| html! {
                div.inline { (form.required(Field::Name, "A new column's heading")) button.second { "Add the column" } }
            }))
        }
        @if !draft.spare_columns().is_empty() {
            (desk.staying(EditVerb::RemoveColumn, |form| html! {
                div.inline {
                    (form.select(Field::Key, "A column to do without", draft.spare_columns()))
                    button.second { "Remove the column" }
                }
            }))
        }
    };
    html! {
        div.wide tabindex="0" role="group" aria-label="The kinds of unit" {
            table.units {
                thead {
                    tr {
                        th { "Kind of unit" }
                        @for side in Side::BOTH { th { (draft.side_name(side)) } }
                        @for heading in &draft.pack().stats { th { (heading) } }
                    }
                }
                tbody {
                    @for item in draft.items(list) {
                        tr {
                            th scope="row" {
                                a href=(desk.item(list, &item.key)) {
                                    (desk.drawing(Drawings::Art, &art::of_unit(draft.pack(), &item.id)))
                                    span { (item.name) (mark(desk, list, &item.key)) }
                                }
                            }
                            @if let Some(unit) = draft.pack().unit(&item.id) {
                                @for side in Side::BOTH { td { (has(unit, side)) } }
                                @for heading in &draft.pack().stats {
                                    td { (unit.stats.get(heading).map_or("", |it| it)) }
                                }
                            }
                        }
                    }
                }
            }
        }
        (add(desk, list))
        a.row href=(desk.at(List::Roster)) {
            b { (title_of(List::Roster)) }
            span { "Names that a new campaign's muster roll begins with." }
        }
        h2 { "Your own columns" }
        (columns)
        (wholesale(desk, list))
    }
}

pub fn add(desk: &Desk, list: List) -> Markup {
    let label = format!(
        "A new {}'s {}",
        list.noun(),
        if list.is_of_cards() { "title" } else { "name" }
    );
    desk.forms.post(EditVerb::Add, |form| {
        html! {
            div.inline { (form.required(Field::Name, &label)) button { "Add the " (list.noun()) } }
        }
    })
}

pub fn print(desk: &Desk, list: List) -> Markup {
    let deck = match list {
        List::Cards | List::LaterCards => Some(PrintedDeck::Campaign),
        List::Terrain => Some(PrintedDeck::Terrain),
        List::Actions => Some(PrintedDeck::Actions),
        List::Events => Some(PrintedDeck::Events),
        List::Chance => Some(PrintedDeck::Chance),
        List::Units | List::Regions | List::Roster | List::Tables => None,
    };
    html! {
        @if let Some(deck) = deck.filter(|deck| desk.draft().is_sound() && desk.war.decks().contains(deck)) {
            @let file = desk.at(WarPlace::File(WarFile::Deck)).with(Field::Deck, deck);
            p.buttons {
                a.button.second href=(file) download { "Print these cards" }
                a.button.second href=(file.with(Field::Paper, crate::print::Paper::Letter)) download { "On US Letter" }
            }
        }
    }
}

/// What is done to a whole list at once.
pub fn wholesale(desk: &Desk, list: List) -> Markup {
    let known_by = if list.is_of_cards() { "number" } else { "name" };
    let paste = |form: Form| {
        html! {
            p.quiet { "Copy them with their headings. A row takes the place of any that has its " (known_by) "." }
            (form.story(Field::Text, "The rows"))
            button { "Paste them in" }
        }
    };
    let clear = |_: Form| {
        html! {
            p.quiet { "Whatever names one will lose it. You can take this back." }
            button { "Remove them all" }
        }
    };
    html! {
        (desk.forms.folded(EditVerb::Paste, "Paste rows from a spreadsheet", paste))
        (desk.forms.folded(EditVerb::Clear, &format!("Remove every {}", list.noun()), clear))
    }
}

/// The way to the items beside this one.
pub fn neighbours(desk: &Desk, list: List, key: &str) -> Markup {
    let items = desk.draft().items(list);
    let place = items.iter().position(|item| item.key == key).unwrap_or(0);
    let is_guess = |item: &Item| {
        list.is_of_cards()
            && desk
                .draft()
                .pack()
                .card(&item.id)
                .is_some_and(Card::is_guess)
    };
    let link = |item: Option<&Item>, words: &str| {
        html! {
            @if let Some(item) = item { a.button.second href=(desk.item(list, &item.key)) { (words) } }
        }
    };
    html! {
        p.buttons.beside-it {
            a.button.second href=(desk.at(list)) { "Back to " (title_of(list).to_lowercase()) }
            (link(place.checked_sub(1).and_then(|before| items.get(before)), "‹ Previous"))
            (link(items.get(place + 1), "Next ›"))
            (link(items.iter().skip(place + 1).find(|item| is_guess(item)), "Next guess ›"))
        }
    }
}

/// An item's form, and what else can be done with it.
pub fn item(desk: &Desk, list: List, key: &str) -> Markup {
    let notes = desk.draft().notes(list, key);
    html! {
        (filling::form(desk, &Subject::Item(list, key.to_owned())))
        @if !notes.is_empty() {
            details #notes {
                summary { "What else its row holds, which Muster keeps and does not use" }
                dl { @for (heading, text) in notes { dt { (plain(&heading)) } dd { (plain(&text)) } } }
            }
        }
        div.buttons.deeds {
            @if list != List::Regions { (desk.button(EditVerb::Copy, "Make a copy")) }
            a.button.second href=(desk.at(WarPlace::Removal(list, key.to_owned()))) { "Remove this " (list.noun()) "…" }
        }
    }
}

/// With its title.
pub fn removal(desk: &Desk, list: List, key: &str) -> Result<(String, Markup)> {
    let (what, losses) = (
        desk.draft().describe(list, key)?,
        desk.draft().losses(list, key),
    );
    let mut heirs = desk.draft().choices(list);
    heirs.retain(|(id, _)| {
        list == List::Units && id != key && losses.as_ref().is_ok_and(|it| !it.is_empty())
    });
    let confirm = |form: Form| {
        html! {
            @if !heirs.is_empty() {
                (form.select(Field::Instead, "Or let another unit take its place", or_none("None", heirs)))
            }
            button { "Remove it" }
        }
    };
    let body = html! {
        @match &losses {
            Ok(losses) if losses.is_empty() => p.lead { "Nothing else uses it." },
            Ok(losses) => {
                ul { @for loss in losses.iter().take(LOSSES_SHOWN) { li { (capitalised(loss)) } } }
                @if losses.len() > LOSSES_SHOWN { p { "And " (losses.len() - LOSSES_SHOWN) " more." } }
            }
            Err(refusal) => div.notice { (crate::web::spelling::explained(refusal, None)) },
        }
        @if losses.is_ok() { (desk.forms.post(EditVerb::Remove, confirm)) }
        p { a.button.second href=(desk.item(list, key)) { "Keep it" } }
    };
    Ok((format!("Remove {what}?"), body))
}

/// None if the verb is not one for this list or item.
pub fn read(verb: EditVerb, list: List, key: Option<&str>, sent: &Fields) -> Option<Edit> {
    let key = key.map(String::from);
    Some(match verb {
        EditVerb::Add => Edit::Add(list, sent.text(Field::Name)),
        EditVerb::Copy => Edit::Copy(list, key?),
        EditVerb::Remove => Edit::Remove {
            list,
            key: key?,
            heir: sent.optional(Field::Instead),
        },
        EditVerb::Clear => Edit::Clear(list),
        EditVerb::Renumber => Edit::Renumber {
            list,
            key: key?,
            number: sent.text(Field::Card),
        },
        // A blank first heading is a tab at the very start.
        EditVerb::Paste => Edit::Paste(list, sent.untrimmed(Field::Text).to_owned()),
        EditVerb::AddColumn => Edit::AddColumn(sent.text(Field::Name)),
        EditVerb::RemoveColumn => Edit::RemoveColumn(sent.text(Field::Key)),
        _ => return None,
    })
}
