//! Muster's own wars. Each is a pack, and no code.

use include_dir::{Dir, include_dir};

use crate::base::Result;
use crate::base::names::{self, Candidate};
use crate::pack::{Files, files_of};

static PACKS: Dir = include_dir!("$CARGO_MANIFEST_DIR/src/game/wars/packs");

#[derive(Clone, Copy)]
pub struct War(&'static Dir<'static>);

impl War {
    pub fn all() -> impl Iterator<Item = War> {
        PACKS.dirs().map(War)
    }

    pub fn find(typed: &str) -> Result<War> {
        names::find(
            "war",
            typed,
            War::all().map(|war| Candidate::new(war, war.id(), war.id())),
        )
    }

    pub fn id(self) -> &'static str {
        self.0.path().to_str().unwrap_or_default()
    }

    pub fn files(self) -> Files {
        files_of(&[self.0])
    }
}
