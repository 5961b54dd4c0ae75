//! The wars that a club is making, each a folder in `packs`.

use std::fs;
use std::path::{Path, PathBuf};

use itertools::Itertools;

use super::{FileShelf, files};
use crate::app::wars::{HIDDEN, WarShelf};
use crate::base::text::excerpt;
use crate::base::{Error, Result, limits};
use crate::pack::SETTINGS;

impl FileShelf {
    /// Beside `ledgers`. Any other folder was named as the one place to write in.
    fn packs(&self) -> PathBuf {
        match self.folder() {
            folder if folder.ends_with("ledgers") => folder.with_file_name("packs"),
            folder => folder.join("packs"),
        }
    }

    /// A picture's name may have come from a stranger's zip file or ledger.
    fn war_file(&self, war: &str, file: &str) -> Result<PathBuf> {
        let name = file.strip_prefix(HIDDEN).unwrap_or(file);
        match [war, name]
            .iter()
            .all(|part| !part.starts_with('.') && !part.contains(['/', '\\', ':']))
        {
            true => Ok(self.packs().join(war).join(file)),
            false => Err(
                Error::refused(format!("No file can be called \"{}\".", excerpt(file)))
                    .hint("Rename it."),
            ),
        }
    }
}

fn shown_in(folder: &Path) -> impl Iterator<Item = String> + use<> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    entries
        .filter_map(|entry| entry.file_name().into_string().ok())
        .filter(|name| !name.starts_with('.'))
        .sorted()
}

impl WarShelf for FileShelf {
    #[cfg(feature = "print")]
    fn war_place(&self, war: &str) -> Option<String> {
        Some(
            std::path::absolute(self.packs().join(war))
                .ok()?
                .display()
                .to_string(),
        )
    }

    fn war_names(&self) -> Vec<String> {
        let is_pack = |war: &String| {
            self.war_files(war)
                .iter()
                .any(|file| file.eq_ignore_ascii_case(SETTINGS))
        };
        shown_in(&self.packs()).filter(is_pack).collect()
    }

    fn war_files(&self, war: &str) -> Vec<String> {
        super::named_files::paths_in(&self.packs().join(war)).unwrap_or_default()
    }

    fn read_file(&self, war: &str, file: &str) -> Result<Option<Vec<u8>>> {
        // Only a picture is kept in a folder of its own, and nothing is ever written there.
        let (folders, name) = file
            .rsplit_once('/')
            .filter(|_| !file.starts_with(HIDDEN))
            .unwrap_or(("", file));
        let mut path = self.war_file(war, name)?;
        if !folders.is_empty() {
            folders
                .split('/')
                .try_for_each(|folder| self.war_file(war, folder).map(drop))?;
            path = self.packs().join(war).join(file.trim_start_matches('/'));
        }
        path.exists()
            .then(|| files::read(&path, limits::MAP_FILE_BYTES))
            .transpose()
    }

    fn write_file(&self, war: &str, file: &str, bytes: Option<&[u8]>) -> Result<()> {
        let path = self.war_file(war, file)?;
        match bytes {
            Some(bytes) => files::rewrite(&path, bytes),
            None if path.exists() => {
                fs::remove_file(&path).map_err(|cause| files::failed("remove", &path, &cause))
            }
            None => Ok(()),
        }
    }
}
