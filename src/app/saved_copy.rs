//! A saved copy: a zip file of the ledger, as `NAME.jsonl`, and of each photograph at the path that it records.

use std::collections::HashMap;
use std::sync::Arc;

use itertools::Itertools;

use super::archive::{Bundle, Member, Pieces, zipping};
use super::{App, Brought, Upload};
use crate::base::text::sha256_hex;
use crate::base::{Error, Hint, Result, limits, names};
use crate::campaign::Campaign;
use crate::campaign::photos::has_a_usual_path;
use crate::game::Photo;
use crate::ledger::MemoryStorage;
use crate::pack::gather::last_part;
use crate::print::ledger_in_book;

pub struct SavedCopy {
    pub file_name: String,
    pub pieces: Pieces,
}

impl App<'_> {
    /// `name` is what the campaign's files are called.
    pub fn saved_copy(&self, campaign: &Campaign, name: &str) -> Result<SavedCopy> {
        let (name, storage) = (names::file_name(name), self.storage()?);
        let mut paths = campaign
            .photos()
            .map(|photo| photo.path.clone())
            .unique()
            .collect_vec()
            .into_iter();
        let mut missing = String::new();
        let photos = std::iter::from_fn(move || {
            for path in paths.by_ref() {
                match storage.photo(&path) {
                    Ok(bytes) => return Some((path, bytes)),
                    Err(why) => missing += &format!("The photograph {path} {why}.\n"),
                }
            }
            let missing = std::mem::take(&mut missing).into_bytes();
            (!missing.is_empty()).then(|| ("missing-photographs.txt".to_owned(), missing))
        });
        let ledger = (format!("{name}.jsonl"), campaign.clean_copy());
        Ok(SavedCopy {
            file_name: format!("{name}-entry-{}.zip", campaign.last().seq),
            pieces: zipping([ledger].into_iter().chain(photos)),
        })
    }
}

/// What was brought: a saved copy, a ledger or a book, and any photographs.
pub struct OpenedCopy {
    others: Bundle,
    ledger: Option<Member>,
}

impl OpenedCopy {
    pub fn of(files: Vec<Brought>) -> Result<Self> {
        let open = |files: Vec<Brought>| {
            let files = files.into_iter().map(out_of_book).collect::<Result<_>>()?;
            Bundle::of(files, limits::COPY_FILES, limits::COPY_BYTES)
        };
        let mut others = open(files)?;
        let mut inside = others.wrapped(|name| name.ends_with(".jsonl"))?;
        // A setup sheet may have been sent along with it.
        if inside
            .iter()
            .any(|file| file.first(2).is_ok_and(|start| start == b"PK"))
        {
            inside.retain(|file| file.first(2).is_ok_and(|start| start == b"PK"));
        }
        if !inside.is_empty() {
            others = open(inside)?;
        }
        // A ledger that comes alone, or with nothing but pictures, may be called anything.
        let unlike = others
            .files
            .iter()
            .positions(|file| !is_a_picture(file))
            .collect_vec();
        let is_named = |place: &usize| others.files[*place].name.to_lowercase().ends_with(".jsonl");
        let ledgers = unlike
            .iter()
            .filter(|place| unlike.len() == 1 || is_named(place))
            .at_most_one();
        let place = ledgers
            .map_err(|_| {
                Error::refused(Hint::SeveralLedgers)
                    .hint("Open one at a time, in any order. An older one does no harm.")
            })?
            .copied();
        let ledger = place.map(|place| others.files.swap_remove(place));
        Ok(OpenedCopy { others, ledger })
    }

    pub fn is_only_pictures(&self) -> bool {
        self.ledger.is_none() && self.others.files.iter().any(is_a_picture)
    }

    /// In memory, and exactly as it came.
    pub fn campaign(&mut self) -> Result<Campaign> {
        let ledger = self
            .ledger
            .as_ref()
            .ok_or_else(|| Error::refused(Hint::NoLedgerInThat).hint(Hint::ChooseASavedCopy))?;
        if ledger.size > limits::LEDGER_BYTES {
            return Err(Error::refused(format!(
                "A campaign is at most {} MiB.",
                limits::LEDGER_BYTES >> 20
            )));
        }
        let bytes = self.others.read(ledger)?;
        if bytes.starts_with(b"PK") {
            return Err(
                Error::refused("This is one zip file inside another, and another.")
                    .hint("Unzip it, and choose what was inside."),
            );
        }
        Campaign::open(Arc::new(MemoryStorage::new(&ledger.name, bytes)), None)
    }

    /// Gives a campaign those that it lacks, whatever they are now called, and says how many.
    pub fn give_photos(&mut self, campaign: &Campaign) -> Result<usize> {
        let missing = campaign
            .missing_photos()
            .into_iter()
            .filter(|photo| has_a_usual_path(photo));
        let mut wanted: HashMap<&str, Vec<&Photo>> =
            missing.into_group_map_by(|photo| photo.sha256.as_str());
        let is_here = |photo: &&Photo| !wanted.contains_key(photo.sha256.as_str());
        let here = campaign
            .photos()
            .filter(is_here)
            .map(|photo| last_part(&photo.path))
            .counts();
        let mut files = self.others.files.clone();
        files.retain(|file| {
            is_a_picture(file)
                && file.size <= limits::PHOTO_BYTES
                && !here.contains_key(last_part(&file.name))
        });
        let mut given = 0;
        for file in files {
            if wanted.is_empty() {
                break;
            }
            let bytes = self.others.read(&file)?;
            for photo in wanted
                .remove(sha256_hex(&bytes).as_str())
                .unwrap_or_default()
            {
                campaign.storage().keep_photo(&photo.path, &bytes)?;
                given += 1;
            }
        }
        Ok(given)
    }
}

fn is_a_picture(file: &Member) -> bool {
    crate::pack::is_picture(&file.name)
}

/// A book gives up its ledger, and any other file stays as it is.
fn out_of_book(file: Brought) -> Result<Brought> {
    if file.first(4)? != b"%PDF" {
        return Ok(file);
    }
    let Upload { name, bytes } = file.whole(limits::UPLOAD_BYTES)?;
    let bytes = ledger_in_book(bytes)?.ok_or_else(|| {
        Error::refused(Hint::NoLedgerInPdf {
            name: name.to_string(),
        })
        .hint(Hint::OnlyTheBookHasOne)
    })?;
    Ok(Upload {
        name: format!("{name}.jsonl"),
        bytes,
    }
    .into())
}
