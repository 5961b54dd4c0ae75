//! The wars that a club is making. Each is an ordinary pack, with Muster's notes in hidden files beside it.

#[cfg(feature = "print")]
mod history;
#[cfg(feature = "print")]
mod open_war;
#[cfg(feature = "print")]
mod proofs;
#[cfg(feature = "print")]
mod starts;
#[cfg(all(test, feature = "print"))]
pub mod tests;

use itertools::Itertools;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
#[cfg(feature = "print")]
pub use {open_war::OpenWar, open_war::Workshop, starts::Start};

use super::PackFiles;
use crate::base::text::{excerpt, plain, sha256_hex};
use crate::base::{Error, Result};
use crate::campaign::Campaign;
use crate::pack::{SETTINGS, name_in};

/// The folder, within a war's, for all that is not part of its pack.
pub const HIDDEN: &str = ".muster/";
const NOTES: &str = "notes.json";

/// The seam to a club's wars. Each goes by the name that its folder and its address have.
pub trait WarShelf: Sync {
    /// Where its folder is. None if there is none to see.
    #[cfg(feature = "print")]
    fn war_place(&self, war: &str) -> Option<String>;

    fn war_names(&self) -> Vec<String>;

    /// With those in its folders, and without the hidden ones.
    fn war_files(&self, war: &str) -> Vec<String>;

    fn read_file(&self, war: &str, file: &str) -> Result<Option<Vec<u8>>>;

    /// Whole or not at all. With no bytes, it is removed.
    fn write_file(&self, war: &str, file: &str, bytes: Option<&[u8]>) -> Result<()>;
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct Notes {
    /// The name and the id of the campaign that is played with it.
    campaign: Option<(String, String)>,
    put_away: bool,
    /// What was guessed or left behind when it was begun, until someone has read it.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    remarks: Vec<String>,
}

pub struct ListedWar {
    pub name: String,
    pub title: String,
    pub campaign: Option<String>,
    pub is_put_away: bool,
}

#[derive(Clone, Copy)]
pub struct Wars<'a>(pub &'a dyn WarShelf);

impl Wars<'_> {
    pub fn listed(self) -> Vec<ListedWar> {
        let listed = |name: String| {
            let settings = self
                .0
                .war_files(&name)
                .into_iter()
                .find(|file| file.eq_ignore_ascii_case(SETTINGS));
            let title = settings.and_then(|file| name_in(&self.0.read_file(&name, &file).ok()??));
            let title = title.filter(|title| !title.is_empty());
            let notes: Notes = self.hidden(&name, NOTES);
            ListedWar {
                title: plain(&excerpt(title.as_ref().unwrap_or(&name))).into_owned(),
                campaign: notes.campaign.map(|(name, _)| name),
                is_put_away: notes.put_away,
                name,
            }
        };
        self.0.war_names().into_iter().map(listed).collect()
    }

    /// A name in a request is only ever looked up here, so it cannot lead to another folder.
    pub fn files(self, war: &str) -> Result<PackFiles> {
        if !self.0.war_names().iter().any(|name| name == war) {
            return Err(Error::refused("There is no such war here.")
                .hint("Its folder may have been moved or renamed."));
        }
        // A file that is too large is a fault of the war's, which its page can show.
        PackFiles::among("the war", self.0.war_files(war), |path, _| {
            Ok(self.0.read_file(war, path)?.unwrap_or_default())
        })
    }

    /// The same, if they are still those of which [`edition`] was taken.
    pub fn files_as_seen(self, war: &str, seen: Option<&str>) -> Result<PackFiles> {
        let files = self.files(war)?;
        match seen.is_none_or(|seen| seen == edition(&files)) {
            true => Ok(files),
            false => Err(
                Error::stale("The war has been changed again since this page was made.")
                    .hint("Look at it as it is now, and try again."),
            ),
        }
    }

    /// From now on, nothing that the campaign's record rests on can be taken out of the war.
    pub fn tie(self, war: &str, name: &str, campaign: &Campaign) -> Result<()> {
        let campaign = Some((name.to_owned(), campaign.state().founding.id.clone()));
        self.keep_hidden(
            war,
            NOTES,
            &Notes {
                campaign,
                ..Notes::default()
            },
        )
    }

    /// A war plays without these, so one that cannot be read is begun afresh.
    fn hidden<T: DeserializeOwned + Default>(self, war: &str, file: &str) -> T {
        let bytes = self
            .0
            .read_file(war, &format!("{HIDDEN}{file}"))
            .ok()
            .flatten();
        bytes
            .and_then(|bytes| serde_json::from_slice(&bytes).ok())
            .unwrap_or_default()
    }

    fn keep_hidden(self, war: &str, file: &str, value: &impl Serialize) -> Result<()> {
        let bytes = serde_json::to_vec(value).expect("it has only texts and lists");
        self.0
            .write_file(war, &format!("{HIDDEN}{file}"), Some(&bytes))
    }
}

/// It changes whenever the files do.
pub fn edition(pack: &PackFiles) -> String {
    let hashes = pack
        .files
        .iter()
        .map(|(name, bytes)| format!("{name} {}", sha256_hex(bytes)));
    sha256_hex({ hashes }.join("\n"))[..16].to_owned()
}
