//! The list of documents, and each with its options and a preview.

use maud::{Markup, html};

use crate::app::{Documents, lacks_photos};
use crate::base::Result;
use crate::template_input::PrintedDeck;
use crate::web::address::{FileKind, Printable, Resource, Spreadsheet};
use crate::web::forms::printing;
use crate::web::parts::layout::View;
use crate::web::parts::{outdated, sharing};
use crate::web::visit::Visit;
use crate::web::vocabulary::{Field, YES};

/// Its title, and what it is for.
fn described(document: Printable) -> (&'static str, &'static str) {
    match document {
        Printable::Sheets => (
            "Setup sheets",
            "One for each battle that is ready to fight.",
        ),
        Printable::Dispatch => (
            "The dispatch",
            "The latest results, and what comes next, for the club's chat.",
        ),
        Printable::Report => (
            "A battle report",
            "One battle's maps, armies, stories and photographs, for a blog.",
        ),
        Printable::Map => ("The map", "Who holds what, for the club's wall."),
        Printable::Cards => ("Cards", "The decks, to cut out and play with."),
        Printable::Book => (
            "The campaign book",
            "The whole war so far, with its stories and photographs.",
        ),
        Printable::Roster => (
            "The roster",
            "The players and any named regiments, and how each has fared.",
        ),
        Printable::Reference => (
            "Quick reference",
            "The rules in brief, with your house rules.",
        ),
        Printable::Audit => ("The audit", "Every roll, and what is proved of it."),
        Printable::Sheet => ("One battle's sheet", "Any battle that has been prepared."),
        Printable::Chance => (
            "A battle's chance decks",
            "As its pre-battle game left them.",
        ),
        Printable::Offset => (
            "Line up card backs",
            "A sheet for measuring how far your printer moves the other side.",
        ),
        Printable::All => ("Everything", "All of these at once."),
    }
}

fn applies(document: Printable, visit: &Visit) -> bool {
    match document {
        Printable::Map => !visit.state().pack.regions.is_empty(),
        Printable::Cards | Printable::Offset => {
            !PrintedDeck::in_use(visit.state().ruleset()).is_empty()
        }
        Printable::Sheets | Printable::Sheet | Printable::Chance | Printable::Report => {
            !printing::battles(visit, document).is_empty()
        }
        _ => true,
    }
}

pub fn list(visit: &Visit) -> View {
    let documents = Printable::ALL
        .iter()
        .copied()
        .filter(|&document| applies(document, visit));
    let body = html! {
        (outdated::papers(visit, 1))
        div.tiles {
            @for document in documents {
                @let (title, purpose) = described(document);
                a.panel.row href=(visit.at(document)) {
                    b { (title) }
                    span { (purpose) }
                }
            }
        }
        h2 { "Keep a copy" }
        p {
            "The whole campaign with its photographs, in one file that any Muster can open again. "
            "It holds no key and no link."
        }
        @if let Some(lack) = lacks_photos(&visit.campaign) {
            p.notice { (lack) }
        }
        a.button href=(visit.at(Resource::Copy)) download { "Save a copy" }
        h2 { "For a spreadsheet" }
        p.buttons {
            @for (sheet, words) in {
                [
                    (Spreadsheet::Log, "The whole record"),
                    (Spreadsheet::Rolls, "Every roll"),
                ]
            } {
                a.button.second href=(visit.at(Resource::Spreadsheet(sheet))) download { (words) }
            }
        }
    };
    View::titled("Print", body)
}

/// Options that cannot be printed are refused beside their form.
pub fn page(visit: &mut Visit, document: Printable) -> View {
    let offer = offer(visit, document);
    let (downloads, preview) = visit.forms.unless_refused(offer).unwrap_or_default();
    let body = html! {
        p.quiet { (described(document).1) }
        div.pair {
            section { (downloads) (printing::options(visit, document)) }
            (preview)
        }
    };
    View::titled(described(document).0, body)
}

/// Its downloads, and its preview.
fn offer(visit: &Visit, document: Printable) -> Result<(Markup, Markup)> {
    printing::read_paper(&visit.query)?;
    let documents = printing::read_documents(visit, document)?;
    let (download, kind) = match visit.app().document_names(&documents, None)?.len() {
        _ if matches!(
            documents,
            Documents::ForBinder(_) | Documents::ForService(..)
        ) =>
        {
            (
                "Download its files, with what to order".to_owned(),
                FileKind::Pdf,
            )
        }
        1 => ("Download the PDF".to_owned(), FileKind::Pdf),
        // A tablet cannot print a zip file.
        several if document == Printable::Sheets => (
            format!("Download the PDF of all {several}"),
            FileKind::Together,
        ),
        several => (format!("Download all {several} PDFs"), FileKind::Pdf),
    };
    // With the receipt in its address, a preview is asked for again whenever the campaign moves on.
    let file = |kind| {
        visit
            .at(Resource::File(document, kind))
            .with_all(&visit.query.texts)
            .with(Field::Seen, &visit.forms.receipt)
    };
    if document == Printable::Dispatch {
        return sharing::dispatch(visit, documents, &file);
    }
    let downloads = html! {
        @if document == Printable::Report { (sharing::report(&file)) }
        p.buttons {
            a.button href=(file(kind)) download { (download) }
            @if documents == Documents::Map {
                a.button.second href=(file(FileKind::Png)) download { "A picture, for the club's chat" }
            }
        }
    };
    // A phone's browser may refuse a download that does not come by HTTPS.
    let is_whole = visit.query.has(Field::All);
    let preview = html! {
        @if document != Printable::All {
            section {
                div.proof {
                    // The picture covers this when it comes.
                    label {
                        span { "Setting it in type…" }
                        progress {}
                    }
                    @if is_whole {
                        img.preview src=(file(FileKind::Pages)) alt="Every page";
                    } @else {
                        img.preview src=(file(FileKind::Preview)) alt="The first page";
                    }
                }
                @if !is_whole && !matches!(documents, Documents::Map | Documents::ForService(..)) {
                    @let whole = visit
                        .at(document)
                        .with_all(&visit.query.texts)
                        .with(Field::All, YES);
                    a.button.second href=(whole) data-stay { "Read every page here" }
                }
            }
        }
    };
    Ok((downloads, preview))
}
