//! A document's options, which go in its address.

use maud::{Markup, html};

use crate::app::{AuditSubject, Documents};
use crate::base::text::capitalised;
use crate::base::{Error, Result, limits, names};
use crate::print::{Backs, Binding, CardLayout, CardService, Paper};
use crate::template_input::PrintedDeck;
use crate::web::address::Printable;
use crate::web::controls::{Form, Options, hidden, option, or_none};
use crate::web::fields::Fields;
use crate::web::visit::Visit;
use crate::web::vocabulary::{Field, YES};

pub fn options(visit: &Visit, document: Printable) -> Markup {
    let form = Form::showing(&visit.query);
    let papers = vec![option(Paper::A4, "A4"), option(Paper::Letter, "US Letter")];
    let pages = vec![
        option("", "One to a side"),
        option(YES, "Two to a side, to fold into a booklet"),
        option(
            Binding::Stapled,
            "For a print service, stapled: up to 48 pages",
        ),
        option(
            Binding::Paperback,
            "For a print service, paperback: 32 pages or more",
        ),
    ];
    html! {
        form method="get" data-form="options" data-at-once {
            @match document {
                Printable::Sheet | Printable::Chance | Printable::Report => {
                    (form.select(Field::Battle, "The battle", battles(visit, document)))
                }
                Printable::Cards => (form.select(Field::Deck, "The deck", decks(visit))),
                Printable::Dispatch => {
                    (form.input("date", Field::Since, "To tell of earlier nights too, the first day", ""))
                }
                Printable::Audit => (subject(&visit.query)),
                _ => {}
            }
            (form.select(Field::Paper, "Paper", papers))
            @match document {
                Printable::Book => (form.select(Field::Booklet, "Pages", pages)),
                Printable::Offset => (backs(form, Backs::are_overleaf)),
                Printable::Map => (poster(form)),
                Printable::Cards => {
                    (services(form))
                    @if !visit.query.has(Field::For) { (layout(form, &visit.query)) }
                }
                Printable::Chance | Printable::All => (layout(form, &visit.query)),
                _ => {}
            }
            button.second { "Use these options" }
        }
    }
}

fn poster(form: Form) -> Markup {
    let posters = limits::POSTER_SHEETS
        .map(|sheets| option(sheets, format!("A poster, {sheets} sheets each way")));
    form.select(
        Field::Poster,
        "Size",
        or_none("One page, with the score", posters.collect()),
    )
}

fn services(form: Form) -> Markup {
    let services = vec![
        option(CardService::Mpc, "MakePlayingCards"),
        option(CardService::Gamecrafter, "The Game Crafter"),
        option(CardService::Tts, "Tabletop Simulator"),
    ];
    form.select(
        Field::For,
        "To be printed by",
        or_none("Our own printer", services),
    )
}

pub fn read_paper(query: &Fields) -> Result<Paper> {
    word(query, Field::Paper, "paper", Paper::A4, Paper::ALL)
}

pub fn read_documents(visit: &Visit, document: Printable) -> Result<Documents> {
    let query = &visit.query;
    let layout = read_layout(query)?;
    Ok(match document {
        Printable::Sheets => Documents::SheetsDue,
        Printable::Sheet => Documents::Sheet(read_battle(visit, document)?),
        Printable::Dispatch => Documents::Dispatch {
            since: query.optional(Field::Since),
        },
        Printable::Report => Documents::Report(read_battle(visit, document)?),
        Printable::Map => query
            .number(Field::Poster)?
            .map_or(Documents::Map, Documents::Poster),
        Printable::Roster => Documents::Roster,
        Printable::Reference => Documents::Reference,
        Printable::Book => match query.get(Field::Booklet).map(str::parse) {
            Some(Ok(binding)) => Documents::ForBinder(binding),
            Some(Err(_)) => Documents::Booklet,
            None => Documents::Book,
        },
        Printable::Cards if query.has(Field::For) => Documents::ForService(
            read_deck(visit)?,
            word(
                query,
                Field::For,
                "service",
                CardService::Mpc,
                CardService::ALL,
            )?,
        ),
        Printable::Offset => Documents::Offset(layout),
        Printable::Cards => Documents::Cards(read_deck(visit)?, layout),
        Printable::Chance => Documents::ChanceDecks {
            battle: read_battle(visit, document)?,
            side: None,
            layout,
        },
        Printable::Audit => {
            Documents::Audit(read_subject(query)?.unwrap_or(AuditSubject::Campaign))
        }
        Printable::All => Documents::All(layout),
    })
}

/// Those that have this document, the latest first.
pub fn battles(visit: &Visit, document: Printable) -> Options {
    visit.battles_where(|battle| match document {
        Printable::Chance => battle.manoeuvres.is_some(),
        Printable::Report => battle.is_ready() && !battle.void && !battle.is_open(),
        _ => battle.is_ready() && !battle.void,
    })
}

/// The first on offer, unless one is named.
fn read_battle(visit: &Visit, document: Printable) -> Result<String> {
    let named = visit
        .query
        .get(Field::Battle)
        .map(|named| visit.state().find_battle(named))
        .transpose()?;
    let mut offered = battles(visit, document)
        .into_iter()
        .map(|(number, _)| number);
    let is_void = |number| {
        visit
            .state()
            .battle(number)
            .is_ok_and(|battle| battle.void && battle.is_ready())
    };
    let found = offered.find(|number| named.is_none_or(|named| named.to_string() == *number));
    found
        .or(named
            .filter(|&number| is_void(number))
            .map(|number| number.to_string()))
        .ok_or_else(|| {
            Error::refused("That battle has nothing of this kind to print.")
                .hint("It was settled by dice, or is still being prepared.")
        })
}

fn decks(visit: &Visit) -> Options {
    let decks = PrintedDeck::in_use(visit.state().ruleset()).into_iter();
    decks
        .map(|deck| option(deck, capitalised(deck.id())))
        .collect()
}

fn read_deck(visit: &Visit) -> Result<PrintedDeck> {
    let first = PrintedDeck::in_use(visit.state().ruleset())
        .first()
        .copied();
    word(
        &visit.query,
        Field::Deck,
        "deck",
        first.unwrap_or(PrintedDeck::Campaign),
        PrintedDeck::ALL,
    )
}

fn subject(query: &Fields) -> Markup {
    html! {
        @for name in [Field::Roll, Field::Battle, Field::Player, Field::Tally, Field::Owner] {
            @if let Some(value) = query.get(name) { (hidden(name, value)) }
        }
    }
}

/// None if an address names no part of the campaign to audit.
pub fn read_subject(query: &Fields) -> Result<Option<AuditSubject>> {
    let battle = query.optional(Field::Battle).map(AuditSubject::Battle);
    let player = query.optional(Field::Player).map(AuditSubject::Player);
    Ok(query
        .number(Field::Roll)?
        .map(AuditSubject::Roll)
        .or(battle)
        .or(player)
        .or(query
            .optional(Field::Tally)
            .map(|name| AuditSubject::Tally(name, query.optional(Field::Owner)))))
}

fn backs(form: Form, is_offered: fn(Backs) -> bool) -> Markup {
    let words = |backs| match backs {
        Backs::None => "None",
        Backs::Duplex => "Overleaf, flipped on the long edge",
        Backs::DuplexShort => "Overleaf, flipped on the short edge",
        Backs::Fold => "Beside the fronts, to fold",
    };
    let offered = Backs::ALL
        .iter()
        .copied()
        .filter(|&backs| is_offered(backs));
    form.select(
        Field::Backs,
        "Card backs",
        offered.map(|backs| option(backs, words(backs))).collect(),
    )
}

fn layout(form: Form, query: &Fields) -> Markup {
    html! {
        (backs(form, |_| true))
        @if read_backs(query).is_ok_and(Backs::are_overleaf) {
            ({
                form.input(
                    "number",
                    Field::Right,
                    "Move the backs right, in millimetres",
                    0,
                )
            })
            ({
                form.input(
                    "number",
                    Field::Down,
                    "Move the backs down, in millimetres",
                    0,
                )
            })
        }
    }
}

fn read_backs(query: &Fields) -> Result<Backs> {
    word(query, Field::Backs, "kind of back", Backs::None, Backs::ALL)
}

/// Only backs that are overleaf are asked about, so an offset that is left in the address means nothing to others.
fn read_layout(query: &Fields) -> Result<CardLayout> {
    let backs = read_backs(query)?;
    if !backs.are_overleaf() {
        return Ok(CardLayout {
            backs,
            ..CardLayout::default()
        });
    }
    let back_offset: [f64; 2] = [
        query.number(Field::Right)?.unwrap_or(0.0),
        query.number(Field::Down)?.unwrap_or(0.0),
    ];
    match back_offset
        .iter()
        .all(|length| length.abs() <= CardLayout::MOST_OFFSET)
    {
        true => Ok(CardLayout { backs, back_offset }),
        false => Err(Error::refused(format!(
            "The backs can be moved by {} millimetres at most.",
            CardLayout::MOST_OFFSET
        ))),
    }
}

/// One of `all`, or `usual` if none is given. `what` is for a refusal.
fn word<T: Copy + Into<&'static str>>(
    query: &Fields,
    name: Field,
    what: &str,
    usual: T,
    all: &[T],
) -> Result<T> {
    query
        .get(name)
        .map_or(Ok(usual), |given| names::word(what, given, all, T::into))
}
