//! Every document, with its options, a preview and a download; and a copy of the whole campaign.

use itertools::Itertools;
use maud::{Markup, html};

use super::disputes;
use crate::app::{
    AuditSubject, Documents, LogFilter, Outcome, PrintRequest, Request, RequestOptions,
};
use crate::base::text::capitalised;
use crate::base::{Error, Result, names};
use crate::game::Event;
use crate::print::{Backs, CardLayout, Format, Paper, Printed};
use crate::report::paper::PrintedDeck;
use crate::report::spreadsheet::MARK_FOR_EXCEL;
use crate::web::address::escaped;
use crate::web::fields::Fields;
use crate::web::forms::{Form, hidden, option};
use crate::web::layout::View;
use crate::web::visit::Visit;
use crate::web::{HttpResponse, archive, problem};

/// Each by its address, with its title and what it is for.
const DOCUMENTS: [(&str, &str, &str); 11] = [
    (
        "sheets",
        "Setup sheets",
        "One for each battle that is ready to fight.",
    ),
    ("map", "The map", "Who holds what, for the club's wall."),
    ("cards", "Cards", "The decks, to cut out and play with."),
    (
        "book",
        "The campaign book",
        "The whole war so far, with its stories and photographs.",
    ),
    (
        "roster",
        "The roster",
        "The players, and how each has fared.",
    ),
    (
        "reference",
        "Quick reference",
        "The rules in brief, with your house rules.",
    ),
    (
        "audit",
        "The audit",
        "Every roll, and what is proved of it.",
    ),
    (
        "sheet",
        "One battle's sheet",
        "Any battle that has been prepared.",
    ),
    (
        "chance",
        "A battle's chance decks",
        "As its pre-battle game left them.",
    ),
    (
        "offset",
        "Line up card backs",
        "A sheet for measuring how far your printer moves the other side.",
    ),
    ("all", "Everything", "All of these at once."),
];

pub fn list(visit: &Visit) -> View {
    let state = visit.state();
    let applies = |id: &str| match id {
        "map" => state.game.on_map().is_some(),
        "sheets" | "sheet" => state.battles.iter().any(|battle| battle.is_ready()),
        "chance" => state
            .battles
            .iter()
            .any(|battle| battle.manoeuvres.is_some()),
        _ => true,
    };
    let body = html! {
        (out_of_date(visit, false))
        div .tiles {
            @for (id, title, purpose) in DOCUMENTS.into_iter().filter(|document| applies(document.0)) {
                a .panel .row href=(visit.at(&format!("print/{id}"))) { b { (title) } span { (purpose) } }
            }
        }
        h2 { "Keep a copy" }
        p { "The whole campaign with its photographs, in one file that any Muster can open again. It holds no key and no link." }
        a .button href=(visit.at("copy")) download { "Save a copy" }
        h2 { "For a spreadsheet" }
        p .buttons { @for (id, words) in [("log", "The log"), ("rolls", "Every roll")] { a .button .second href=(visit.at(&format!("sheets/{id}"))) download { (words) } } }
    };
    View::titled("Print", body)
}

pub fn spreadsheet(visit: &Visit, name: &str) -> Result<HttpResponse> {
    let (name, request) = match name {
        "log" => ("log", Request::Log(LogFilter::default())),
        _ => (
            "rolls",
            Request::Audit {
                subject: AuditSubject::Campaign,
                stats: false,
            },
        ),
    };
    let rows = visit
        .app()
        .handle(request, &RequestOptions::default())?
        .csv()
        .unwrap_or_default();
    let file = format!("{}-{name}.csv", names::file_name(visit.name));
    Ok(problem::download(
        "text/csv; charset=utf-8",
        &file,
        [MARK_FOR_EXCEL, &rows].concat(),
    ))
}

/// What the latest correction has outdated. With `just_now`, only if that is the last entry.
pub fn out_of_date(visit: &Visit, just_now: bool) -> Markup {
    // Before the first battle, a change of rules is part of founding the campaign.
    if just_now && visit.state().battles.is_empty() {
        return html! {};
    }
    let since = if just_now {
        visit.campaign.last().seq
    } else {
        1
    };
    let Some((seq, stale)) = visit.app().latest_correction(&visit.campaign, since) else {
        return html! {};
    };
    let place = |documents: &Documents| match documents {
        Documents::Sheet(battle) => (
            format!("sheet?battle={}", escaped(battle)),
            format!("The sheet of battle {battle}"),
        ),
        Documents::Cards(deck, _) => (format!("cards?deck={deck}"), format!("The {deck} cards")),
        Documents::Map => ("map".into(), "The map".into()),
        Documents::Roster => ("roster".into(), "The roster".into()),
        Documents::Reference => ("reference".into(), "The quick reference".into()),
        _ => ("all".into(), "The other papers".into()),
    };
    html! {
        @if !(stale.reprint.is_empty() && stale.withdrawn.is_empty()) {
            div .notice {
                p { "Out of date, if printed before the correction in entry " (seq) ":" }
                @for battle in &stale.withdrawn { p { "The sheet of battle " (battle) " no longer stands." } }
                p .buttons { @for (place, words) in stale.reprint.iter().map(place) { a .button .second href=(visit.at(&format!("print/{place}"))) { (words) } } }
            }
        }
    }
}

pub fn page(visit: &Visit, document: &str) -> Result<View> {
    let (query, form) = (&visit.query, Form::showing(&visit.query));
    let documents = documents(visit, document, query)?;
    let names = visit.app().document_names(&documents, None)?;
    let title = DOCUMENTS
        .iter()
        .find(|known| known.0 == document)
        .map_or("", |known| known.1);
    let asked = query
        .texts
        .iter()
        .map(|(name, text)| format!("{}={}", escaped(name), escaped(text)))
        .join("&");
    let file = |kind: &str| {
        visit.at(&format!(
            "print/{document}/{kind}?{asked}&seen={}",
            visit.forms.receipt
        ))
    };
    let decks = PrintedDeck::in_use(visit.state().ruleset())
        .into_iter()
        .map(|deck| option(deck, capitalised(deck.id())));
    let backs = vec![
        option(Backs::None, "None"),
        option(Backs::Duplex, "Overleaf, flipped on the long edge"),
        option(Backs::DuplexShort, "Overleaf, flipped on the short edge"),
        option(Backs::Fold, "Beside the fronts, to fold"),
    ];
    let body = html! {
        div .pair {
            section {
                p .buttons {
                    a .button href=(file("pdf")) download { @if names.len() == 1 { "Download the PDF" } @else { "Download all " (names.len()) " PDFs" } }
                    @if document == "map" { a .button .second href=(file("png")) download { "A picture, for the club's chat" } }
                }
                form method="get" data-form="options" data-at-once {
                    @if matches!(document, "sheet" | "chance") { (form.select("battle", "The battle", visit.battles())) }
                    @if document == "audit" { @for name in ["roll", "battle", "player"] { @if let Some(value) = query.get(name) { (hidden(name, value)) } } }
                    @if document == "cards" { (form.select("deck", "The deck", decks.collect())) }
                    (form.select("paper", "Paper", vec![option(Paper::A4, "A4"), option(Paper::Letter, "US Letter")]))
                    @if document == "book" { (form.select("booklet", "Pages", vec![option("", "One to a side"), option("yes", "Two to a side, to fold into a booklet")])) }
                    @if document == "offset" { (form.select("backs", "Card backs", backs[1..3].to_vec())) }
                    @if matches!(document, "cards" | "chance" | "all") {
                        (form.select("backs", "Card backs", backs))
                        (form.input("number", "right", "Move the backs right, in millimetres", 0))
                        (form.input("number", "down", "Move the backs down, in millimetres", 0))
                    }
                    button .second { "Use these options" }
                }
            }
            @if document != "all" { img .preview src=(file("preview")) alt="The first page"; }
        }
    };
    Ok(View::titled(title, body))
}

fn documents(visit: &Visit, document: &str, query: &Fields) -> Result<Documents> {
    let layout = layout(query)?;
    let latest = visit
        .state()
        .battles_after(0)
        .rfind(|battle| battle.is_ready())
        .map_or(1, |battle| battle.number);
    let battle = query.get("battle").map_or(latest.to_string(), String::from);
    let first_deck = PrintedDeck::in_use(visit.state().ruleset())
        .first()
        .map_or("campaign", |deck| deck.id());
    Ok(match document {
        "sheets" => Documents::SheetsDue,
        "sheet" => Documents::Sheet(battle),
        "map" => Documents::Map,
        "roster" => Documents::Roster,
        "reference" => Documents::Reference,
        "book" if query.get("booklet").is_some() => Documents::Booklet,
        "book" => Documents::Book,
        "offset" => Documents::Offset(layout),
        "cards" => Documents::Cards(
            names::word(
                "deck",
                query.get("deck").unwrap_or(first_deck),
                PrintedDeck::ALL,
                PrintedDeck::id,
            )?,
            layout,
        ),
        "chance" => Documents::ChanceDecks {
            battle,
            side: None,
            layout,
        },
        "audit" => Documents::Audit(disputes::subject(query)?.unwrap_or(AuditSubject::Campaign)),
        "all" => Documents::All(layout),
        _ => return Err(Error::refused("There is no such document.")),
    })
}

fn layout(query: &Fields) -> Result<CardLayout> {
    let backs = names::word(
        "kind of back",
        query.get("backs").unwrap_or("none"),
        Backs::ALL,
        Backs::id,
    )?;
    let back_offset: [f64; 2] = [
        query.number("right")?.unwrap_or(0.0),
        query.number("down")?.unwrap_or(0.0),
    ];
    let most = if backs.are_overleaf() {
        CardLayout::MOST_OFFSET
    } else {
        0.0
    };
    match back_offset.iter().all(|length| length.abs() <= most) {
        true => Ok(CardLayout { backs, back_offset }),
        false => Err(Error::refused(format!(
            "Only backs on the other side of the paper can be moved, and by {} millimetres at most.",
            CardLayout::MOST_OFFSET
        ))),
    }
}

/// `kind` is `pdf`, `png` or `preview`.
pub fn file(visit: &Visit, document: &str, kind: &str) -> Result<HttpResponse> {
    let (format, media) = match kind {
        "preview" => (Format::Svg, "image/svg+xml"),
        "png" => (Format::Png, "image/png"),
        _ => (Format::Pdf, "application/pdf"),
    };
    let paper = names::word(
        "paper",
        visit.query.get("paper").unwrap_or("a4"),
        Paper::ALL,
        Paper::id,
    )?;
    let request = PrintRequest {
        paper,
        format,
        ..documents(visit, document, &visit.query)?.into()
    };
    let Outcome::Printed { documents, .. } = visit.read(Request::Print(request))? else {
        unreachable!("a document was asked for")
    };
    let mut files: Vec<(String, Vec<u8>)> = documents
        .into_iter()
        .flat_map(|Printed { files, .. }| files)
        .collect();
    if files.len() > 1 && format != Format::Svg {
        let zip = archive::zipped(
            files
                .iter()
                .map(|(name, bytes)| (name.as_str(), &bytes[..])),
        )?;
        return Ok(problem::download(
            "application/zip",
            &format!("{}-{document}.zip", visit.name),
            zip,
        ));
    }
    files.truncate(1);
    let (name, bytes) = files.pop().unwrap_or_default();
    Ok(problem::download(media, &name, bytes))
}

pub fn copy(visit: &Visit) -> Result<HttpResponse> {
    let events = visit
        .campaign
        .entries()
        .iter()
        .flat_map(|entry| &entry.events);
    let paths = events
        .flat_map(Event::photos)
        .map(|photo| &photo.path)
        .unique();
    let name = names::file_name(visit.name);
    let mut files = vec![(format!("{name}.jsonl"), visit.campaign.clean_copy())];
    let mut missing = Vec::new();
    for path in paths {
        match visit.storage.photo(path) {
            Ok(bytes) => files.push((path.clone(), bytes)),
            Err(why) => missing.push(format!("The photograph {path} {why}.\n")),
        }
    }
    files.extend((!missing.is_empty()).then(|| {
        (
            "missing-photographs.txt".to_owned(),
            missing.concat().into_bytes(),
        )
    }));
    let zip = archive::zipped(
        files
            .iter()
            .map(|(name, bytes)| (name.as_str(), &bytes[..])),
    )?;
    visit
        .site
        .shelf
        .note_copy(visit.name, visit.campaign.last().seq);
    Ok(problem::download(
        "application/zip",
        &format!("{name}-entry-{}.zip", visit.campaign.last().seq),
        zip,
    ))
}
