//! The editor: the pages on which a club makes a war. What a field is, and what is wrong with it, is `pack`'s to say.

mod deck;
mod desk;
mod effect;
mod filling;
mod frame;
mod inputs;
mod lists;
mod map;
mod names;
mod places;
mod sections;
mod starting;

use http::StatusCode;
use http::header::CACHE_CONTROL;
use maud::{Markup, html};
pub use starting::{begin, of_campaign, start_page};

use crate::app::archive;
use crate::app::wars::{OpenWar, Start};
use crate::base::text::capitalised;
use crate::base::{self, Error, Result, limits};
use crate::pack::draft::{Edit, List, MapEdit, Section, Subject};
use crate::template_input::PrintedDeck;
use crate::web::address::{Link, Outside};
use crate::web::assets::STYLES;
use crate::web::controls::Forms;
use crate::web::fields::Fields;
use crate::web::forms::printing;
use crate::web::parts::{drawing, layout};
use crate::web::response::{
    self, HttpResponse, Problem, ZIP, content, download, redirect, status_of, with,
};
use crate::web::site::Site;
use crate::web::vocabulary::Field;
use desk::Desk;
use places::{EditVerb, WarFile, WarPlace};

/// What a form came to.
enum Outcome {
    GoTo(Link),
    /// A form that was filled in is answered with its page, which saves asking for that.
    Filled(Subject, Vec<(String, Error)>),
    /// The history moved, and the page's subject may have gone with it.
    Stepped,
}

#[cfg(not(target_family = "wasm"))]
pub fn is_slow(parts: &[String]) -> bool {
    matches!(
        WarPlace::read(parts),
        Some(WarPlace::Fairness | WarPlace::File(WarFile::Deck))
    )
}

pub fn answer(
    site: &Site,
    name: &str,
    parts: &[String],
    query: Fields,
    mut forms: Forms,
) -> Result<HttpResponse, Problem> {
    let (workshop, mut place) = (
        starting::workshop(site),
        WarPlace::read(parts).ok_or_else(Problem::not_found)?,
    );
    let (war, outcome) = match forms.sent.verb() {
        Some(EditVerb::Duplicate) => {
            let war = workshop.open(name)?;
            let title = format!("{:.90}, a copy", war.draft.pack().name);
            let copy = workshop.begin(Start::Pack(war.pack_files()), Some(&title))?;
            return Ok(redirect(&WarPlace::from(Section::War).within(&copy)));
        }
        Some(verb) => workshop.change(name, |war| act(war, verb, &place, &forms.sent).map(Some))?,
        None => (workshop.open(name)?, Ok(None)),
    };
    let is_there = |place: &WarPlace| match place.list() {
        Some((list, Some(key))) => war.draft.describe(list, key).is_ok(),
        _ => true,
    };
    let whole_list = place
        .list()
        .map_or(Section::War.into(), |(list, _)| WarPlace::from(list));
    let mut refused = Vec::new();
    match forms.unless_refused(outcome).flatten() {
        Some(Outcome::GoTo(link)) => return Ok(redirect(&link)),
        Some(Outcome::Stepped) if place == WarPlace::Fairness => {
            return Ok(redirect(&whole_list.within(name)));
        }
        Some(Outcome::Stepped) if is_there(&place) => {
            return Ok(redirect(&place.within(name).with_all(&query.texts)));
        }
        Some(Outcome::Filled(subject, fields)) => (place, refused) = (subject.into(), fields),
        _ if is_there(&place) => {}
        _ if forms.refusal.is_some() => place = whole_list,
        _ => return Ok(redirect(&whole_list.within(name))),
    }
    show(
        Desk {
            war,
            query,
            forms,
            refused,
        },
        &place,
    )
}

fn act(war: &mut OpenWar, verb: EditVerb, place: &WarPlace, sent: &Fields) -> Result<Outcome> {
    let (name, unknown) = (war.name.clone(), || {
        Error::usage("That form is not this page's.")
    });
    let link = |subject: Subject| WarPlace::from(subject).within(&name);
    let edit = match (verb, place) {
        (EditVerb::Fill, WarPlace::Subject(subject)) => {
            let filled = war.fill(subject.clone(), filling::read(&war.draft, subject, sent)?)?;
            return Ok(Outcome::Filled(filled.subject, filled.refused));
        }
        (EditVerb::TakeBack | EditVerb::MakeAgain, _) => {
            return war
                .step(verb == EditVerb::TakeBack, &sent.text(Field::Seen))
                .map(|()| Outcome::Stepped);
        }
        (EditVerb::PutAway | EditVerb::BringBack, _) => {
            return war
                .put_away(verb == EditVerb::PutAway)
                .map(|()| Outcome::GoTo(Link::outside(Outside::Packs)));
        }
        (EditVerb::Dismiss, _) => {
            return war
                .dismiss_remarks()
                .map(|()| Outcome::GoTo(place.clone().within(&name)));
        }
        (EditVerb::DropChanges, _) => return war.drop_changes().map(link).map(Outcome::GoTo),
        (EditVerb::Tap, _) => {
            let (edit, tool) = map::read_tap(sent)?;
            let next = link(war.edit(Edit::Map(edit))?);
            return Ok(Outcome::GoTo(
                tool.into_iter()
                    .fold(next, |next, tool| next.with(Field::Tool, tool)),
            ));
        }
        (EditVerb::TakeOut, _) => Edit::TakeOut(sent.text(Field::Key)),
        (EditVerb::AddPreBattleGame, _) => Edit::AddPreBattleGame,
        (EditVerb::MapPicture, _) => Edit::Map(map::read_picture(sent)?),
        (EditVerb::Whiten, _) => Edit::Map(MapEdit::Whiten),
        (EditVerb::AsDiagram, _) => Edit::Map(MapEdit::AsDiagram),
        _ => place
            .list()
            .and_then(|(list, key)| lists::read(verb, list, key, sent))
            .ok_or_else(unknown)?,
    };
    war.edit(edit).map(link).map(Outcome::GoTo)
}

fn show(mut desk: Desk, place: &WarPlace) -> Result<HttpResponse, Problem> {
    let first_page = Subject::Section(Section::War);
    let (here, (title, body)) = match place {
        WarPlace::File(file) => return Ok(give(&desk, *file)?),
        WarPlace::Picture(name) => {
            let picture = desk
                .draft()
                .picture(name, limits::MAP_PICTURE_SIDE)
                .ok_or_else(Problem::not_found)?;
            return Ok(with(
                content("image/jpeg", picture.jpeg()),
                CACHE_CONTROL,
                "private, max-age=86400",
            ));
        }
        WarPlace::Fairness => {
            let body = sections::fairness(&desk);
            (
                first_page,
                (
                    "Is it fair?".to_owned(),
                    desk.forms.unless_refused(body).unwrap_or_default(),
                ),
            )
        }
        WarPlace::Removal(list, key) => (Subject::List(*list), lists::removal(&desk, *list, key)?),
        WarPlace::Subject(subject) => (subject.clone(), page_of(&desk, subject)?),
    };
    let refusal = desk
        .forms
        .refusal
        .as_ref()
        .or(desk.refused.first().map(|(_, refusal)| refusal));
    let view = frame::around(&desk, &here, &title, body);
    Ok(response::page(
        refusal.map_or(StatusCode::OK, status_of),
        layout::outside(view),
    ))
}

/// With its title.
fn page_of(desk: &Desk, subject: &Subject) -> Result<(String, Markup)> {
    Ok(match *subject {
        Subject::Section(section) => (
            frame::section_title(section).to_owned(),
            sections::page(desk, section),
        ),
        Subject::List(list) => {
            let body = match list {
                List::Cards | List::LaterCards => deck::page(desk, list),
                List::Units => lists::armies(desk),
                List::Regions => map::page(desk, None),
                _ => lists::page(desk, list),
            };
            (desk::title_of(list).to_owned(), body)
        }
        Subject::Item(list, ref key) => {
            let body = match list {
                List::Cards | List::LaterCards => deck::card(desk, list, key),
                List::Regions => map::page(desk, Some(key)),
                _ => html! { (lists::neighbours(desk, list, key)) (lists::item(desk, list, key)) },
            };
            (capitalised(&desk.draft().describe(list, key)?), body)
        }
    })
}

fn give(desk: &Desk, file: WarFile) -> Result<HttpResponse> {
    let stem = base::names::file_name(&base::names::slug(&desk.draft().pack().name));
    Ok(match file {
        WarFile::Colours => with(
            content(STYLES, drawing::colours(desk.draft().pack())),
            CACHE_CONTROL,
            "private, max-age=604800",
        ),
        WarFile::Pack => download(
            ZIP,
            &format!("{stem}-pack.zip"),
            archive::zipped(desk.war.pack_files().files)?,
        ),
        WarFile::Deck => {
            let deck = base::names::word(
                "deck",
                &desk.query.text(Field::Deck),
                PrintedDeck::ALL,
                PrintedDeck::id,
            )?;
            let pdf = desk
                .war
                .deck_as_pdf(deck, printing::read_paper(&desk.query)?)?;
            download("application/pdf", &format!("{stem}-cards-{deck}.pdf"), pdf)
        }
    })
}
