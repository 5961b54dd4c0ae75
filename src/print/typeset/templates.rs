//! The Typst templates: those compiled in, and a club's own in front of them.

use std::borrow::Cow;
use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError};

use itertools::Itertools;
use typst::diag::{FileError, FileResult};
use typst::foundations::Bytes;
use typst::syntax::{FileId, Source, VirtualRoot};
use typst_as_lib::file_resolver::FileResolver;

use crate::print::built_in::{BUILT_IN, built_in_drawings};

/// A club's own templates. Names are from their folder, with `/` between the parts.
pub trait TemplateFolder: Send + Sync {
    /// None if the club has no such file. The error says why one that it has may not be read.
    fn read(&self, name: &str) -> Option<Result<Vec<u8>, String>>;

    /// The names of the files in its `terrain` folder.
    fn terrain_files(&self) -> Vec<String>;

    /// What a message calls a file, if the club has it.
    fn place(&self, name: &str) -> Option<String>;
}

/// Every file that a template may read, besides its report. Clones share what has been parsed.
#[derive(Clone)]
pub(super) struct Templates {
    own: Option<Arc<dyn TemplateFolder>>,
    parsed: Arc<Mutex<HashMap<FileId, Source>>>,
}

impl Templates {
    pub fn new(own: Option<Arc<dyn TemplateFolder>>) -> Self {
        Templates {
            own,
            parsed: Arc::default(),
        }
    }

    /// The names of the terrain drawings, without folder or extension.
    pub fn drawings(&self) -> Vec<String> {
        let own = self.own.iter().flat_map(|own| own.terrain_files());
        let own = own.filter_map(|name| Some(name.strip_suffix(".svg")?.to_owned()));
        own.chain(built_in_drawings()).sorted().dedup().collect()
    }

    pub fn are_built_in(&self) -> bool {
        self.own.is_none()
    }

    pub fn own_place(&self, name: &str) -> Option<String> {
        self.own.as_ref()?.place(name)
    }

    pub fn read(&self, id: FileId) -> FileResult<Bytes> {
        let refuse = |why: &str| FileError::Other(Some(why.into()));
        if *id.root() != VirtualRoot::Project {
            return Err(refuse(
                "templates cannot use packages; copy the files into the templates' folder",
            ));
        }
        let name = id.vpath().get_without_slash();
        if let Some(own) = self.own.as_ref().and_then(|own| own.read(name)) {
            return own.map(Bytes::new).map_err(|why| refuse(&why));
        }
        let found = BUILT_IN
            .get_file(name)
            .map(|file| Bytes::new(file.contents()));
        found.ok_or_else(|| FileError::NotFound(name.into()))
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
