//! Files that hold others: a whole campaign to keep, its book, or a pack to edit.

use std::io::{Cursor, Read, Write};

use flate2::read::ZlibDecoder;
use hayro_syntax::Pdf;
use hayro_syntax::object::Name;
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use crate::app::{PackFiles, Upload};
use crate::base::{Error, Result, limits, rules_only};
use crate::pack::{FILE_NAMES, file_limit, pictures_named};

pub fn zipped<'a>(files: impl IntoIterator<Item = (&'a str, &'a [u8])>) -> Result<Vec<u8>> {
    let write = || -> zip::result::ZipResult<_> {
        let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
        for (name, bytes) in files {
            zip.start_file(name, SimpleFileOptions::DEFAULT)?;
            zip.write_all(bytes)?;
        }
        Ok(zip.finish()?.into_inner())
    };
    write().map_err(|cause| Error::storage(format!("The zip file could not be made: {cause}.")))
}

/// The files that were brought, with any zip file opened. Its paths are only ever compared.
fn unpacked(uploads: Vec<Upload>) -> Result<Vec<Upload>> {
    let (mut files, mut room) = (Vec::new(), limits::UPLOAD_BYTES);
    for upload in uploads {
        if !upload.name.to_lowercase().ends_with(".zip") {
            files.push(upload);
            continue;
        }
        let broken = |cause: &dyn std::fmt::Display| {
            Error::refused(format!(
                "{} cannot be opened as a zip file: {cause}.",
                upload.name
            ))
            .hint("Save or copy it again.")
        };
        let mut zip =
            ZipArchive::new(Cursor::new(&upload.bytes)).map_err(|cause| broken(&cause))?;
        let too_much = || {
            let (files, size) = (limits::ARCHIVE_FILES, limits::UPLOAD_BYTES >> 20);
            Error::refused(format!(
                "{} holds more than {files} files or {size} MiB.",
                upload.name
            ))
        };
        if zip.len() > limits::ARCHIVE_FILES {
            return Err(too_much());
        }
        for index in 0..zip.len() {
            let file = zip.by_index(index).map_err(|cause| broken(&cause))?;
            let (name, mut bytes) = (file.name().replace('\\', "/"), Vec::new());
            file.take(room + 1)
                .read_to_end(&mut bytes)
                .map_err(|cause| broken(&cause))?;
            room = room.checked_sub(bytes.len() as u64).ok_or_else(too_much)?;
            files.push(Upload { name, bytes });
        }
    }
    // A Mac adds a hidden twin of each file.
    files.retain(|file| !last_part(&file.name).starts_with('.'));
    Ok(files)
}

/// The files of a campaign that was brought as a saved copy, a ledger or a book.
pub fn campaign(uploads: Vec<Upload>) -> Result<Vec<Upload>> {
    let opened = |file: Upload| match file.bytes.starts_with(b"%PDF") {
        true => attached_ledger(file),
        false => Ok(file),
    };
    unpacked(uploads.into_iter().map(opened).collect::<Result<_>>()?)
}

fn attached_ledger(Upload { name, bytes }: Upload) -> Result<Upload> {
    let read = || {
        if rules_only::leaves_this_out() {
            return None;
        }
        let pdf = Pdf::new(bytes).ok()?;
        let mut streams = pdf
            .objects()
            .into_iter()
            .filter_map(|object| object.into_stream());
        let stream = streams.find(|stream| {
            stream
                .dict()
                .get::<Name>("Type")
                .is_some_and(|kind| kind.as_str() == "EmbeddedFile")
        })?;
        let (stored, mut ledger) = (stream.raw_data(), Vec::new());
        if stream.filters().is_empty() {
            return Some(stored.into_owned());
        }
        // The reader's own decoding has no limit.
        let mut unpacked = ZlibDecoder::new(&stored[..]).take(limits::LEDGER_BYTES + 1);
        unpacked.read_to_end(&mut ledger).ok().map(|_| ledger)
    };
    let bytes = read().ok_or_else(|| {
        Error::refused(format!("{name} has no ledger in it that can be read."))
            .hint("Only the campaign book has one, and only as Muster made it: printing it to a new PDF drops the ledger.")
    })?;
    Ok(Upload {
        name: format!("{name}.jsonl"),
        bytes,
    })
}

pub fn last_part(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}

/// The one ledger among some files.
pub fn ledger(files: &[Upload]) -> Result<&Upload> {
    let mut ledgers = files
        .iter()
        .filter(|file| files.len() == 1 || file.name.to_lowercase().ends_with(".jsonl"));
    match (ledgers.next(), ledgers.next()) {
        (Some(only), None) if only.bytes.len() as u64 <= limits::LEDGER_BYTES => Ok(only),
        (Some(_), None) => Err(Error::refused(format!(
            "A ledger is at most {} MiB.",
            limits::LEDGER_BYTES >> 20
        ))),
        (None, _) => Err(Error::refused("There is no ledger in that.")
            .hint("Choose a copy that Muster saved, or a ledger's own file.")),
        _ => Err(Error::refused("There are several ledgers in that.").hint("Bring one at a time.")),
    }
}

pub fn pack(uploads: Vec<Upload>) -> Result<PackFiles> {
    let mut files: Vec<(String, Vec<u8>)> = Vec::new();
    let mut others = Vec::new();
    for Upload { name, bytes } in unpacked(uploads)? {
        let Some(known) = FILE_NAMES
            .into_iter()
            .find(|known| known.eq_ignore_ascii_case(last_part(&name)))
        else {
            others.push((last_part(&name).to_owned(), bytes));
            continue;
        };
        if files.iter().any(|(name, _)| name == known) {
            return Err(
                Error::refused(format!("There are two files called {known}."))
                    .hint("Bring one pack at a time."),
            );
        }
        if bytes.len() as u64 > file_limit(known) {
            return Err(Error::refused(format!(
                "{known} is over the limit of {} MiB.",
                file_limit(known) >> 20
            )));
        }
        files.push((known.to_owned(), bytes));
    }
    if files.is_empty() {
        return Err(Error::refused("None of a pack's files were chosen.")
            .hint("Choose all the files of its folder, or a zip file of them."));
    }
    let is_wanted = pictures_named(&files);
    files.extend(others.into_iter().filter(|(name, _)| is_wanted(name)));
    Ok(PackFiles {
        origin: "the pack".to_owned(),
        files,
    })
}
