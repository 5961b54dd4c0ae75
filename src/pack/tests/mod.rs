//! Most tests change one thing in the files of a built-in pack, and read them again.

mod advice;
mod brought;
mod builtin;
mod effects;
mod faults;
mod files;
#[cfg(feature = "print")]
mod foreign;
mod gathering;
mod geometry;
mod mutation;
mod new_maps;
mod own_rules;
mod saved;
mod settings;
mod validate;
mod wars;

use super::{Pack, PackSpec};
use crate::app::tests::built_in;
use crate::base::Result;
use crate::game::{self, GAMES};

fn all_rules() -> Vec<&'static str> {
    GAMES.iter().map(|game| game.id()).collect()
}

fn spec(rules: &str) -> &'static PackSpec {
    game::by_id(rules).unwrap().spec()
}

fn advice(pack: &Pack) -> Vec<String> {
    super::advice(spec(&pack.rules), pack, crate::words::spell)
}

impl Pack {
    fn validated(&self) -> Result<()> {
        self.validate(spec(&self.rules))
    }
}

/// The files of a pack, in memory.
#[derive(Clone, Debug)]
struct Folder(Vec<(&'static str, Vec<u8>)>);

fn populous() -> Folder {
    Folder::of("populous")
}

fn marching() -> Folder {
    Folder::of("marching")
}

impl Folder {
    fn of(rules: &str) -> Self {
        Folder(
            spec(rules)
                .built_in_files()
                .into_iter()
                .map(|(name, bytes)| (name, bytes.to_vec()))
                .collect(),
        )
    }

    fn text(&self, file: &str) -> String {
        String::from_utf8(
            self.0
                .iter()
                .find(|(name, _)| *name == file)
                .unwrap()
                .1
                .clone(),
        )
        .unwrap()
    }

    fn without(mut self, file: &str) -> Self {
        self.0.retain(|(name, _)| *name != file);
        self
    }

    fn with(self, file: &'static str, bytes: impl Into<Vec<u8>>) -> Self {
        let mut folder = self.without(file);
        folder.0.push((file, bytes.into()));
        folder
    }

    /// Replaces the first `old`, which must be there.
    #[track_caller]
    fn change(self, file: &'static str, old: &str, new: &str) -> Self {
        let text = self.text(file);
        assert!(text.contains(old), "{file} has no {old:?}");
        self.with(file, text.replacen(old, new, 1))
    }

    fn append(self, file: &'static str, rows: &str) -> Self {
        let text = self.text(file);
        self.with(file, text + rows)
    }

    fn read(&self) -> Result<Pack> {
        game::read_pack(&self.0).map(|reading| reading.pack)
    }

    #[track_caller]
    fn pack(&self) -> Pack {
        self.read().unwrap_or_else(|error| panic!("{error}"))
    }

    /// Asserts these faults and no others, each as its place and part of its cause.
    #[track_caller]
    fn has_faults(&self, expected: &[(&str, &str)]) {
        let Err(error) = self.read() else {
            panic!("no fault was found; expected {expected:?}")
        };
        assert_eq!(error.hints().len(), expected.len(), "{error}");
        for (fault, (place, cause)) in error.hints().iter().zip(expected) {
            let found = fault.strip_prefix(&format!("{place}: "));
            assert!(
                found.is_some_and(|found| found.contains(cause)),
                "expected {place}: {cause}\n{error}"
            );
        }
    }

    #[track_caller]
    fn has_fault(&self, place: &str, cause: &str) {
        self.has_faults(&[(place, cause)]);
    }
}
