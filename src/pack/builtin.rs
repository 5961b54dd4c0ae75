//! The three packs that come with Muster. They are ordinary pack files, compiled in.
//!
//! The CSV files are ASCII, which every spreadsheet opens alike, and they quote any cell with a
//! semicolon, which LibreOffice would otherwise split.

use std::fs;
use std::path::{Path, PathBuf};

use super::{Pack, Rules, read_files};
use crate::base::Result;
use crate::base::files::{self, Permissions};

/// A file's name in a pack folder, and its bytes.
pub(super) type File = (&'static str, &'static [u8]);

macro_rules! files {
    ($($folder:literal / $name:literal),+ $(,)?) => {
        &[$(($name, include_bytes!(concat!("builtin/", $folder, "/", $name)))),+]
    };
}

// Statics, so that the binary holds the shared files once.
static CAMPAIGN: &[File] =
    files!["common" / "regions.csv", "common" / "map.geojson", "common" / "terrain.csv"];
static EVERY_GAME: &[File] = files!["common" / "events.csv", "common" / "chance.csv"];
static ACTIONS: &[File] = files!["common" / "actions.csv"];
static POPULOUS: &[File] = files![
    "populous" / "pack.toml",
    "populous" / "cards.csv",
    "populous" / "later-cards.csv",
    "populous" / "units.csv",
    "populous" / "actions.csv",
];
static MARCHING: &[File] =
    files!["marching" / "pack.toml", "marching" / "cards.csv", "marching" / "units.csv"];
static PRE_BATTLE: &[File] = files!["pre-battle" / "pack.toml", "pre-battle" / "units.csv"];

pub(super) fn files_of(rules: Rules) -> Vec<File> {
    match rules {
        Rules::Populous => [POPULOUS, CAMPAIGN, EVERY_GAME].concat(),
        Rules::Marching => [MARCHING, CAMPAIGN, ACTIONS, EVERY_GAME].concat(),
        Rules::PreBattle => [PRE_BATTLE, ACTIONS, EVERY_GAME].concat(),
    }
}

/// The pack that a game is played with unless the club brings its own.
pub fn builtin(rules: Rules) -> Pack {
    read_files(&files_of(rules)).expect("the tests read every built-in pack")
}

/// Writes a built-in pack into a folder, for a club to change. Writes all of its files or none.
pub fn export(rules: Rules, dir: &Path) -> Result<Vec<PathBuf>> {
    // Any pack file counts: one left from another game would be read as part of this pack.
    if dir.is_dir()
        && let Some((_, path)) = super::read::pack_files_in(dir)?.first()
    {
        return Err(files::already_there(path));
    }
    let mut written = Vec::new();
    for (name, bytes) in files_of(rules) {
        let path = dir.join(name);
        if let Err(error) = files::create(&path, bytes, Permissions::Anyone) {
            // Half a pack would block the next try.
            written.iter().for_each(|path| drop(fs::remove_file(path)));
            return Err(error);
        }
        written.push(path);
    }
    Ok(written)
}
