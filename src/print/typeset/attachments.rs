//! The files that go with a report: flags and pictures, and for the book its photographs and the ledger.

use std::collections::{BTreeMap, HashMap};

use rayon::prelude::*;
use serde_json::{Value, json};

use super::{Job, photos};
use crate::base::text::excerpt;
use crate::base::{Sides, names};
use crate::campaign::{Campaign, ShownPhoto};
use crate::pack::Pack;
use crate::print::Document;
use crate::print::document::Files;
use crate::report::heraldry::Heraldry;
use crate::template_input::{Picture, art};

/// A photograph takes much memory while it is being decoded, however many cores there are.
const PHOTOS_AT_ONCE: usize = 2;

/// Not `.jsonl`, or a Typst folder would seem to hold a second ledger.
const LEDGER: &str = "ledger.txt";

/// Those of a document's files that a volume has a use for. Only the first has the ledger.
pub(super) fn of_volume(files: &Files, index: usize, report: &str) -> Files {
    let is_used = |name: &str| !name.starts_with("photos/") || report.contains(name);
    let own = |(name, bytes): (&String, &Vec<u8>)| match name == LEDGER && index > 0 {
        true => (
            name.clone(),
            b"The ledger is attached to the first volume.\n".to_vec(),
        ),
        false => (name.clone(), bytes.clone()),
    };
    files
        .iter()
        .filter(|(name, _)| is_used(name))
        .map(own)
        .collect()
}

/// Adds each photograph to the files, and tells its picture which it is, or why there is none.
pub(super) fn photographs(
    campaign: &Campaign,
    pictures: Vec<&mut Picture>,
    sharpness: photos::Sharpness,
    files: &mut Files,
    warnings: &mut Vec<String>,
) {
    fn key(shown: ShownPhoto<'_>) -> (&String, &String, u8) {
        (&shown.photo.path, &shown.photo.sha256, shown.quarters)
    }
    let distinct: BTreeMap<_, _> = pictures
        .iter()
        .map(|picture| (key(picture.shown), picture.shown))
        .collect();
    let distinct: Vec<_> = distinct.into_iter().collect();
    let mut prepared = HashMap::new();
    for batch in distinct.chunks(PHOTOS_AT_ONCE) {
        let batch: Vec<_> = batch
            .par_iter()
            .map(|&(key, photo)| {
                (
                    key,
                    photos::prepare(campaign.storage(), photo, sharpness.among(distinct.len())),
                )
            })
            .collect();
        for (key @ (path, ..), outcome) in batch {
            let outcome = outcome.map(|photo| {
                let file = format!("photos/{}.jpg", prepared.len() + 1);
                files.insert(file.clone(), photo.jpeg);
                (file, photo.width, photo.height)
            });
            let outcome = outcome.map_err(|why| format!("The photograph {} {why}.", excerpt(path)));
            warnings.extend(
                outcome
                    .as_ref()
                    .err()
                    .map(|why| format!("{why} There is a gap in its place.")),
            );
            prepared.insert(key, outcome);
        }
    }
    for picture in pictures {
        match prepared.get(&key(picture.shown)).cloned() {
            Some(Ok((file, width, height))) => {
                (picture.file, picture.width, picture.height) = (Some(file), width, height)
            }
            gap => picture.gap = gap.and_then(Result::err),
        }
    }
}

/// Adds the ledger to the job, and gives what the template needs to attach it.
pub(super) fn ledger(campaign: &Campaign, job: &mut Job) -> Value {
    let file = LEDGER;
    job.files.insert(file.to_owned(), campaign.clean_copy());
    let name = format!(
        "{}.jsonl",
        names::file_name(&campaign.state().founding.name)
    );
    json!({ "ledger": { "file": file, "file_name": name } })
}

/// Adds the sides' colours and flags, and the pack's own pictures as drawings.
pub(super) fn look(pack: &Pack, document: &Document, job: &mut Job) {
    let heraldry = Sides::each(|side| Heraldry::of(pack, side));
    job.files.insert(
        "look.json".to_owned(),
        json!(heraldry).to_string().into_bytes(),
    );
    let only = match document {
        Document::Card(number) => pack.card(number).map(|card| art::of_card(pack, card)),
        _ => None,
    };
    for (name, file, picture) in pack
        .own_pictures()
        .filter(|(name, ..)| only.as_ref().is_none_or(|only| only == name))
    {
        let is_map = Some(file) == pack.map_picture.as_ref();
        if is_map && !matches!(document, Document::Cards(..) | Document::ForService(..)) {
            job.files.insert(
                format!("maps/{name}.svg"),
                picture.svg(picture.size, true).into_bytes(),
            );
        }
        if pack
            .terrain
            .iter()
            .any(|kind| kind.picture.as_ref() == Some(file))
        {
            job.files.insert(
                format!("terrain/{name}.svg"),
                picture.svg([100, 100], true).into_bytes(),
            );
        }
        let mut art = pack
            .cards
            .iter()
            .map(|card| &card.art)
            .chain(pack.units.iter().map(|unit| &unit.art));
        if art.any(|art| art.as_ref() == Some(file)) {
            job.files.insert(
                format!("art/{name}.svg"),
                picture.svg([120, 80], false).into_bytes(),
            );
            job.files.insert(
                format!("panels/{name}.svg"),
                picture.svg(picture.size, true).into_bytes(),
            );
        }
    }
}
