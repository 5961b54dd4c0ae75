//! The Typst templates: those compiled in, and a club's own in front of them.

use std::borrow::Cow;
use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use typst::diag::{FileError, FileResult};
use typst::foundations::Bytes;
use typst::syntax::{FileId, Source, VirtualRoot};
use typst_as_lib::file_resolver::FileResolver;

use crate::base::files::{self, Permissions};
use crate::base::{Error, Result, limits};

macro_rules! built_in {
    ($($name:literal),+ $(,)?) => { &[$(($name, include_str!(concat!("../../templates/", $name)))),+] };
}

static BUILT_IN: &[(&str, &str)] = built_in![
    "theme.typ",
    "audit.typ",
    "battle.typ",
    "book.typ",
    "cards.typ",
    "map.typ",
    "reference.typ",
    "roster.typ",
    "parts/atlas.typ",
    "parts/card.typ",
    "parts/chart.typ",
    "parts/field.typ",
    "parts/force.typ",
    "terrain/difficult-hill.svg",
    "terrain/enclosed-field.svg",
    "terrain/field.svg",
    "terrain/gentle-hill.svg",
    "terrain/open.svg",
    "terrain/other.svg",
    "terrain/rough-ground.svg",
    "terrain/stream.svg",
    "terrain/town.svg",
    "terrain/village.svg",
    "terrain/wood.svg",
];

/// Writes the built-in templates into a folder, for a club to change. Overwrites nothing.
pub fn export_templates(dir: &Path) -> Result<Vec<PathBuf>> {
    let paths: Vec<PathBuf> = BUILT_IN.iter().map(|(name, _)| dir.join(name)).collect();
    if let Some(taken) = paths.iter().find(|path| path.symlink_metadata().is_ok()) {
        return Err(files::already_there(taken));
    }
    for (path, (_, text)) in paths.iter().zip(BUILT_IN) {
        files::create(path, text.as_bytes(), Permissions::Anyone)?;
    }
    Ok(paths)
}

/// Every file that a template may read, besides its report. Clones share what has been parsed.
#[derive(Clone, Default)]
pub(super) struct Templates {
    /// The club's folder as they named it, and with its links followed.
    folder: Option<(PathBuf, PathBuf)>,
    parsed: Arc<Mutex<HashMap<FileId, Source>>>,
}

impl Templates {
    pub fn open(folder: Option<&Path>) -> Result<Self> {
        let Some(folder) = folder else { return Ok(Templates::default()) };
        let real = fs::canonicalize(folder).map_err(|cause| Error::io("open", folder, &cause))?;
        if !real.join("terrain").is_dir() && !BUILT_IN.iter().any(|(name, _)| real.join(name).exists()) {
            return Err(Error::refused(format!("There are no templates in {}.", folder.display()))
                .hint("Make a set to start from with `muster templates export FOLDER`."));
        }
        Ok(Templates { folder: Some((folder.to_owned(), real)), ..Templates::default() })
    }

    /// The names of the terrain drawings, without folder or extension.
    pub fn drawings(&self) -> Vec<String> {
        let own = self.folder.iter().flat_map(|(_, real)| fs::read_dir(real.join("terrain"))).flatten();
        let own = own.filter_map(|entry| entry.ok()?.file_name().into_string().ok());
        let built_in =
            BUILT_IN.iter().filter_map(|(name, _)| Some(name.strip_prefix("terrain/")?.to_owned()));
        let mut names: Vec<String> =
            own.chain(built_in).filter_map(|name| Some(name.strip_suffix(".svg")?.to_owned())).collect();
        names.sort();
        names.dedup();
        names
    }

    /// The club's own copy of a file, if it has one, for naming in a message.
    pub fn own_path(&self, name: &str) -> Option<PathBuf> {
        self.folder.as_ref().map(|(folder, _)| folder.join(name)).filter(|path| path.exists())
    }

    pub fn read(&self, id: FileId) -> FileResult<Bytes> {
        let refuse = |why: &str| FileError::Other(Some(why.into()));
        if *id.root() != VirtualRoot::Project {
            return Err(refuse("templates cannot use packages; copy the files into the templates' folder"));
        }
        let name = id.vpath().get_without_slash();
        if let Some((_, folder)) = &self.folder
            && let Ok(path) = fs::canonicalize(id.vpath().realize(folder).map_err(FileError::Realize)?)
        {
            if !path.starts_with(folder) {
                return Err(refuse("it is a link that leads out of the templates' folder"));
            }
            let bytes = files::read(&path, limits::TEMPLATE_FILE_BYTES);
            return bytes.map(Bytes::new).map_err(|error| refuse(error.message()));
        }
        let found = BUILT_IN.iter().find(|(known, _)| *known == name);
        found.map(|(_, text)| Bytes::from_string(*text)).ok_or_else(|| FileError::NotFound(name.into()))
    }
}

impl FileResolver for Templates {
    fn resolve_binary(&self, id: FileId) -> FileResult<Cow<'_, Bytes>> {
        self.read(id).map(Cow::Owned)
    }

    fn resolve_source(&self, id: FileId) -> FileResult<Cow<'_, Source>> {
        let mut parsed = self.parsed.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(source) = parsed.get(&id) {
            return Ok(Cow::Owned(source.clone()));
        }
        let bytes = self.read(id)?;
        let text = std::str::from_utf8(&bytes).map_err(|_| FileError::InvalidUtf8)?;
        // Notepad puts a byte-order mark first.
        let source = Source::new(id, text.trim_start_matches('\u{feff}').to_owned());
        parsed.insert(id, source.clone());
        Ok(Cow::Owned(source))
    }
}
