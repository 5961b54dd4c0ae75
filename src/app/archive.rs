//! Zip files, written and read a file at a time, and the pack among some files that were brought.

use std::collections::HashMap;
use std::io::{self, BufReader, Read, Write};
use std::sync::mpsc::{self, Sender};

use itertools::Itertools;
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use super::brought::Reader;
use super::{Brought, PackFiles, Upload};
use crate::base::text::excerpt;
use crate::base::{Error, Result, limits};
use crate::pack::gather::{is_packed, last_part};
use crate::pack::{FILE_NAMES, SETTINGS};

/// A file that is made as it is taken.
pub type Pieces = Box<dyn Iterator<Item = Result<Vec<u8>>> + Send>;

struct Outlet(Sender<Vec<u8>>);

impl Write for Outlet {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0
            .send(bytes.to_vec())
            .map(|()| bytes.len())
            .map_err(io::Error::other)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// A piece for each file, and one to end with.
pub fn zipping(mut files: impl Iterator<Item = (String, Vec<u8>)> + Send + 'static) -> Pieces {
    let (outlet, written) = mpsc::channel();
    let mut zip = Some(ZipWriter::new_stream(Outlet(outlet)));
    // Pictures and PDFs are packed already, so the least effort does about as well as the most.
    let options = SimpleFileOptions::DEFAULT.compression_level(Some(1));
    Box::new(std::iter::from_fn(move || {
        let writer = zip.as_mut()?;
        let done = match files.next() {
            Some((name, bytes)) => writer
                .start_file(name, options)
                .and_then(|()| Ok(writer.write_all(&bytes)?)),
            None => zip.take()?.finish().map(drop),
        };
        let failed = |cause| Error::storage(format!("The zip file could not be made: {cause}."));
        Some(
            done.map(|()| written.try_iter().collect::<Vec<_>>().concat())
                .map_err(failed),
        )
    }))
}

pub fn zipped(
    files: impl IntoIterator<Item = (impl ToString, impl Into<Vec<u8>>)>,
) -> Result<Vec<u8>> {
    let files: Vec<_> = files
        .into_iter()
        .map(|(name, bytes)| (name.to_string(), bytes.into()))
        .collect();
    Ok(zipping(files.into_iter())
        .collect::<Result<Vec<_>>>()?
        .concat())
}

/// The files that were brought, with those in any zip file. Their paths are only ever compared.
pub(super) struct Bundle {
    pub files: Vec<Member>,
    zips: Vec<(String, ZipArchive<BufReader<Reader>>)>,
}

#[derive(Clone)]
pub(super) struct Member {
    pub name: String,
    pub size: u64,
    place: Place,
}

#[derive(Clone)]
enum Place {
    Alone(Brought),
    Zipped { zip: usize, index: usize },
}

fn broken(name: &str, cause: &dyn std::fmt::Display) -> Error {
    Error::refused(format!("{name} cannot be opened as a zip file: {cause}."))
        .hint("Save or copy it again.")
}

impl Bundle {
    pub fn of(brought: Vec<Brought>, most_files: usize, most_bytes: u64) -> Result<Self> {
        let (mut files, mut zips, mut room) = (Vec::new(), Vec::new(), most_bytes);
        for file in brought {
            let name = file.name.clone();
            // A browser or a chat may have given it any name.
            if file.first(4)? != b"PK\x03\x04" || is_packed(&name) {
                files.push(Member {
                    name,
                    size: file.size,
                    place: Place::Alone(file),
                });
                continue;
            }
            let mut zip = ZipArchive::new(file.reader()).map_err(|cause| broken(&name, &cause))?;
            let too_much = || {
                Error::refused(format!(
                    "{name} holds more than {most_files} files or {} MiB.",
                    most_bytes >> 20
                ))
            };
            if zip.len() > most_files {
                return Err(too_much());
            }
            for index in 0..zip.len() {
                let inner = zip
                    .by_index_raw(index)
                    .map_err(|cause| broken(&name, &cause))?;
                room = room.checked_sub(inner.size()).ok_or_else(too_much)?;
                let place = Place::Zipped {
                    zip: zips.len(),
                    index,
                };
                files.push(Member {
                    name: inner
                        .name()
                        .map_err(|cause| broken(&name, &cause))?
                        .replace('\\', "/"),
                    size: inner.size(),
                    place,
                });
            }
            zips.push((name, zip));
        }
        // A Mac adds a hidden twin of each file.
        if files.len() > 1 {
            files.retain(|file| !last_part(&file.name).starts_with('.'));
        }
        Ok(Bundle { files, zips })
    }

    /// Mail puts its attachments in a zip file, so what is sought may be in a zip file or a book within that.
    pub fn wrapped(&mut self, is_sought: impl Fn(&str) -> bool) -> Result<Vec<Brought>> {
        let names = || {
            self.files
                .iter()
                .map(|file| (file, file.name.to_lowercase()))
        };
        let is_a_parcel = |name: &str| {
            name.ends_with(".zip") || name.ends_with(".pdf") || !last_part(name).contains('.')
        };
        let parcels = names().filter(|(file, name)| {
            matches!(file.place, Place::Zipped { .. }) && file.size > 0 && is_a_parcel(name)
        });
        let parcels: Vec<Member> = parcels.map(|(file, _)| file.clone()).collect();
        if names().any(|(_, name)| is_sought(&name)) {
            return Ok(Vec::new());
        }
        if parcels.iter().map(|file| file.size).sum::<u64>() > limits::UPLOAD_BYTES {
            let error = Error::refused(format!(
                "This zip file holds another, of over {} MiB.",
                limits::UPLOAD_BYTES >> 20
            ));
            return Err(error.hint("Unzip it, and choose what was inside."));
        }
        parcels
            .into_iter()
            .map(|file| {
                Ok(Upload {
                    bytes: self.read(&file)?,
                    name: file.name,
                }
                .into())
            })
            .collect()
    }

    /// It takes as much memory as the file's `size`, and no more whatever a zip file holds.
    pub fn read(&mut self, file: &Member) -> Result<Vec<u8>> {
        match file.place {
            Place::Alone(ref alone) => alone.first(file.size),
            Place::Zipped { zip, index } => {
                let ((name, zip), mut bytes) = (&mut self.zips[zip], Vec::new());
                let inner = zip.by_index(index).map_err(|cause| broken(name, &cause))?;
                match inner.take(file.size + 1).read_to_end(&mut bytes) {
                    Ok(size) if size as u64 == file.size => Ok(bytes),
                    Ok(_) => Err(broken(name, &"a file in it is not the size that it says")),
                    Err(cause) => Err(broken(name, &cause)),
                }
            }
        }
    }
}

pub fn pack(uploads: Vec<Upload>) -> Result<PackFiles> {
    let open = |brought| Bundle::of(brought, limits::ARCHIVE_FILES, limits::UPLOAD_BYTES);
    let is_known = |path: &str| {
        FILE_NAMES
            .iter()
            .any(|known| known.eq_ignore_ascii_case(last_part(path)))
    };
    let mut bundle = open(uploads.into_iter().map(Brought::from).collect())?;
    let inside = bundle.wrapped(is_known)?;
    if !inside.is_empty() {
        bundle = open(inside)?;
    }
    let settings = bundle
        .files
        .iter()
        .filter(|file| last_part(&file.name).eq_ignore_ascii_case(SETTINGS));
    let root = settings
        .at_most_one()
        .map_err(|_| twice(SETTINGS))?
        .map(|file| file.name[..file.name.len() - SETTINGS.len()].to_owned());
    let namesakes = bundle
        .files
        .iter()
        .counts_by(|file| last_part(&file.name).to_lowercase());
    let mut members = HashMap::new();
    for file in &bundle.files {
        // A sheet counts wherever it lies, unless it has a rival.
        let is_the_sheet =
            is_known(&file.name) && namesakes[&last_part(&file.name).to_lowercase()] == 1;
        let within = root
            .as_ref()
            .and_then(|root| file.name.strip_prefix(root))
            .unwrap_or(&file.name);
        let path = if is_the_sheet {
            last_part(within)
        } else {
            within
        };
        if members.insert(path.to_owned(), file.clone()).is_some() && !path.is_empty() {
            return Err(twice(path));
        }
    }
    let pack = PackFiles::among(
        "the pack",
        members.keys().cloned().collect(),
        |path, most| match &members[path] {
            file if file.size > most => Err(Error::refused(format!(
                "{} is over the limit of {} MiB.",
                excerpt(path),
                most >> 20
            ))),
            file => bundle.read(file),
        },
    )?;
    if !pack.files.iter().any(|(name, _)| is_known(name)) {
        return Err(Error::refused("None of a pack's files were chosen.")
            .hint("Choose all the files of its folder, or a zip file of them."));
    }
    Ok(pack)
}

fn twice(name: &str) -> Error {
    Error::refused(format!("There are two files called {}.", excerpt(name)))
        .hint("Bring one pack at a time, as a zip file of its folder.")
}
