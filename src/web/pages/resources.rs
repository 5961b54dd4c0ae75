//! What a campaign gives that is no page: downloads, pictures, and what an open page asks for.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use http::header::CACHE_CONTROL;
use itertools::{Either, Itertools};

use crate::app::{AuditSubject, HeldReceipt, LogFilter, PrintRequest, SavedCopy, archive};
use crate::base::text::sha256_hex;
use crate::base::{Result, names};
use crate::ledger::Receipt;
use crate::print::Format;
use crate::report::spreadsheet::{self, MARK_FOR_EXCEL};
use crate::report::wording;
use crate::web::address::{FileKind, Printable, Resource, Spreadsheet};
use crate::web::assets::{DRAWING, STYLES};
use crate::web::forms::printing;
use crate::web::parts::drawing;
use crate::web::response::{
    Body, HttpResponse, Problem, ZIP, content, download, download_of, with,
};
use crate::web::visit::Visit;
use crate::web::vocabulary::Field;

pub fn give(visit: &Visit, resource: &Resource) -> Result<HttpResponse, Problem> {
    Ok(match *resource {
        Resource::Latest => latest(visit),
        Resource::Checked => checked(visit)?,
        Resource::Colours => with(
            content(STYLES, drawing::colours(&visit.state().pack)),
            CACHE_CONTROL,
            "private, max-age=604800",
        ),
        Resource::Copy => copy(visit)?,
        Resource::Spreadsheet(sheet) => rows(visit, sheet)?,
        Resource::Photo(ref hash) => photo(visit, hash).ok_or_else(Problem::not_found)?,
        Resource::File(document, kind) => printed(visit, document, kind)?,
    })
}

/// What an open page asks every second: the last receipt, and whether the one that it holds still stands.
fn latest(visit: &Visit) -> HttpResponse {
    let held = visit
        .query
        .get(Field::Held)
        .and_then(|held| Receipt::parse(held).ok());
    let stands = held.is_none_or(|held| visit.campaign.holds(&held));
    content(
        "application/json",
        serde_json::json!({"receipt": visit.forms.receipt, "stands": stands, "besides": visit.besides()}).to_string(),
    )
}

/// Each `held` receipt goes with the `phrase` in the same place.
fn checked(visit: &Visit) -> Result<HttpResponse> {
    let pairs = visit
        .query
        .each(Field::Held)
        .zip(visit.query.each(Field::Phrase));
    let held = pairs.map(|(receipt, phrase)| HeldReceipt {
        receipt: receipt.to_owned(),
        phrase: Some(phrase.to_owned()),
    });
    let own = visit
        .app()
        .own_check(&visit.campaign, &held.collect::<Vec<_>>())?;
    let says = (own.alarm.is_none() && !own.rolls.is_empty()).then(|| {
        format!(
            "This device has checked its own phrases by itself: they gave {}, as recorded.",
            wording::rolls(own.rolls)
        )
    });
    let found = serde_json::json!({"alarm": own.alarm, "says": says, "findings": own.findings});
    Ok(content("application/json", found.to_string()))
}

fn copy(visit: &Visit) -> Result<HttpResponse> {
    let SavedCopy { file_name, pieces } = visit.app().saved_copy(&visit.campaign, visit.name)?;
    visit
        .site
        .shelf
        .note_copy(visit.name, visit.campaign.last().seq);
    Ok(download_of(ZIP, &file_name, Body::Pieces(pieces)))
}

fn rows(visit: &Visit, sheet: Spreadsheet) -> Result<HttpResponse> {
    let rows = match sheet {
        Spreadsheet::Log => spreadsheet::of_log(&visit.app().log(LogFilter::default(), None)?),
        Spreadsheet::Rolls => {
            let audited = visit.app().audit(&AuditSubject::Campaign, None)?;
            spreadsheet::of_rolls_for_people(&audited.audit, &audited.pack)
        }
    };
    let name = format!("{}-{sheet}.csv", names::file_name(visit.name));
    Ok(download(
        "text/csv; charset=utf-8",
        &name,
        [MARK_FOR_EXCEL, &rows].concat(),
    ))
}

/// A photograph goes by its hash, and is given only if it is still the one on the record, and not hidden.
fn photo(visit: &Visit, hash: &str) -> Option<HttpResponse> {
    let stories = visit
        .campaign
        .entries()
        .iter()
        .filter_map(|entry| visit.campaign.story(entry));
    let recorded = { stories }
        .find_map(|story| {
            story
                .shown_photos()
                .find(|shown| shown.photo.sha256 == hash)
        })?
        .photo;
    let bytes = visit.storage.photo(&recorded.path).ok()?;
    let kind = image::guess_format(&bytes)
        .ok()
        .filter(|_| sha256_hex(&bytes) == hash)?;
    Some(with(
        content(kind.to_mime_type(), bytes),
        CACHE_CONTROL,
        "private, max-age=86400",
    ))
}

fn printed(visit: &Visit, document: Printable, kind: FileKind) -> Result<HttpResponse> {
    let (format, media) = match kind {
        FileKind::Pdf | FileKind::Together => (Format::Pdf, "application/pdf"),
        FileKind::Png => (Format::Png, "image/png"),
        FileKind::Preview | FileKind::Pages => (Format::Svg, DRAWING),
        FileKind::Text => (Format::Text, "text/plain; charset=utf-8"),
        FileKind::Html | FileKind::Post => (Format::Html, "text/html; charset=utf-8"),
        FileKind::Markdown => (Format::Markdown, "text/markdown; charset=utf-8"),
    };
    let request = PrintRequest {
        paper: printing::read_paper(&visit.query)?,
        format,
        ..printing::read_documents(visit, document)?.into()
    };
    let name = format!("{}-{document}.{format}", names::file_name(visit.name));
    if kind == FileKind::Preview {
        return Ok(download(
            media,
            &name,
            visit.app().first_page(&request, visit.shown())?,
        ));
    }
    if matches!(kind, FileKind::Together | FileKind::Pages) {
        return Ok(download(
            media,
            &name,
            visit.app().print_as_one(&request, visit.shown())?,
        ));
    }
    let documents = visit.app().print(&request, visit.shown())?.documents;
    let files: Vec<(String, Vec<u8>)> = documents
        .into_iter()
        .flat_map(|printed| printed.files)
        .collect();
    if kind == FileKind::Post {
        return Ok(download(media, "report.html", with_pictures_inside(files)));
    }
    if files.len() > 1 {
        return Ok(download(
            ZIP,
            &format!("{}-{document}.zip", visit.name),
            archive::zipped(files)?,
        ));
    }
    let (name, bytes) = files.into_iter().next().unwrap_or_default();
    Ok(download(media, &name, bytes))
}

fn with_pictures_inside(files: Vec<(String, Vec<u8>)>) -> Vec<u8> {
    let (pictures, pages): (Vec<_>, Vec<_>) =
        files
            .iter()
            .partition_map(|(name, bytes)| match image::guess_format(bytes) {
                Ok(kind) => Either::Left((
                    name,
                    format!(
                        "data:{};base64,{}",
                        kind.to_mime_type(),
                        STANDARD.encode(bytes)
                    ),
                )),
                Err(_) => Either::Right(String::from_utf8_lossy(bytes)),
            });
    let source = |address: &str| format!("src=\"{address}\"");
    pictures
        .iter()
        .fold(pages.concat(), |page, (name, data)| {
            page.replace(&source(name), &source(data))
        })
        .into_bytes()
}
