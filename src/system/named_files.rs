//! The photographs, ledgers and pack folders that a command names.

use std::collections::VecDeque;
use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use itertools::Itertools;

use super::files;
use crate::app::{Brought, PackFiles, Source, Upload};
use crate::base::{Error, Result, limits};
use crate::game::GAMES;
use crate::pack::gather::FOLDERS_DEEP;
use crate::pack::{FILE_NAMES, SETTINGS};
use crate::words::NamedFiles;

pub struct LocalFiles;

/// It is opened for each read, since a folder may have more photographs than can be open at once.
impl Source for PathBuf {
    fn fill(&self, offset: u64, bytes: &mut [u8]) -> io::Result<()> {
        let mut file = File::open(self)?;
        file.seek(SeekFrom::Start(offset))?;
        file.read_exact(bytes)
    }
}

impl NamedFiles for LocalFiles {
    fn photo(&self, path: &Path) -> Result<Upload> {
        Ok(Upload {
            name: path.display().to_string(),
            bytes: files::read(path, limits::PHOTO_BYTES)?,
        })
    }

    fn copy(&self, path: &Path) -> Result<Brought> {
        let file = files::open(path, File::options().read(true))?;
        let size = file
            .metadata()
            .map_err(|cause| files::failed("read", path, &cause))?
            .len();
        Ok(Brought {
            name: path.display().to_string(),
            source: Arc::new(path.to_owned()),
            start: 0,
            size,
        })
    }

    fn pack(&self, folder: &Path) -> Result<PackFiles> {
        let origin = folder.display().to_string();
        if folder.is_file() {
            return Err(
                Error::refused(format!("{origin} is a file, and a pack is a folder."))
                    .hint("Name the folder that holds pack.toml."),
            );
        }
        let paths = paths_in(folder).map_err(|cause| files::failed("open", folder, &cause))?;
        if !paths.iter().any(|path| path.eq_ignore_ascii_case(SETTINGS)) {
            let start = format!(
                "Name the folder that holds pack.toml, or start one with: muster pack export {} DIR",
                GAMES[0].id()
            );
            return Err(
                Error::refused(format!("{origin} is not a pack: it has no pack.toml.")).hint(start),
            );
        }
        PackFiles::among(&origin, paths, |path, most| {
            files::read(&folder.join(path), most)
        })
    }
}

/// The files in a folder and in those below it, the nearest first. Hidden folders, and links to folders, are left.
pub(super) fn paths_in(folder: &Path) -> io::Result<Vec<String>> {
    let (mut paths, mut folders, mut seen) = (Vec::new(), VecDeque::from([String::new()]), 0);
    while let Some(within) = folders.pop_front().filter(|_| seen < limits::ARCHIVE_FILES) {
        let entries = match fs::read_dir(folder.join(&within)) {
            Err(_) if !within.is_empty() => continue,
            entries => entries?,
        };
        for entry in entries.flatten().sorted_by_key(fs::DirEntry::file_name) {
            let name = entry.file_name().to_string_lossy().into_owned();
            let is_a_folder =
                entry.file_type().is_ok_and(|kind| kind.is_dir()) && !is_a_pack_file(&name);
            seen += 1;
            match (name.starts_with('.'), is_a_folder) {
                (false, false) => paths.push(format!("{within}{name}")),
                (false, true) if within.matches('/').count() < FOLDERS_DEEP => {
                    folders.push_back(format!("{within}{name}/"))
                }
                _ => {}
            }
        }
    }
    Ok(paths)
}

fn is_a_pack_file(name: &str) -> bool {
    FILE_NAMES
        .iter()
        .any(|known| known.eq_ignore_ascii_case(name))
}

/// Writes a pack into a folder, for a club to change.
pub fn export_pack(pack: &[(&str, &[u8])], folder: &Path) -> Result<Vec<PathBuf>> {
    // Any pack file counts: one left from another game would be read as part of this pack.
    if let Some(name) = paths_in(folder)
        .unwrap_or_default()
        .iter()
        .find(|path| is_a_pack_file(path))
    {
        return Err(Error::already_there(folder.join(name).display()));
    }
    files::create_all(folder, pack)
}
