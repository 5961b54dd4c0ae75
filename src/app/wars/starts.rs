//! What a new war can be begun from.

use super::open_war::draft_of;
use super::{NOTES, Notes, Workshop};
use crate::app::{self, Name, NewPack, PackFiles, Upload};
use crate::base::names::{self, slug};
use crate::base::{Result, limits, text};
use crate::game::{self, GAMES, War};
use crate::pack::draft::{self, Edit, Files, MapEdit};
use crate::pack::{Pack, starter};

pub enum Start {
    /// By its game or war.
    BuiltIn(Name),
    Picture(Upload),
    Map(NewPack),
    Pack(PackFiles),
    Nothing,
}

/// A built-in pack's own files have notes that the ledger does not keep.
pub(super) fn files_for(pack: &Pack) -> Files {
    let games = GAMES
        .iter()
        .map(|game| (game.spec().built_in(), game.spec().built_in_files()));
    let mut built_in = games.chain(War::all().map(|war| (war.pack(), war.files())));
    built_in
        .find(|(other, _)| other == pack)
        .map_or_else(|| draft::files_of(pack), |(_, files)| draft::owned(files))
}

impl Workshop<'_> {
    /// Gives the name that it is kept under. With no `title`, it keeps the one that it has.
    pub fn begin(&self, start: Start, title: Option<&str>) -> Result<String> {
        title.map_or(Ok(()), |title| {
            text::check("The war's name", title, limits::NAME_CHARS)
        })?;
        let mut remarks = Vec::new();
        let (files, picture) = match start {
            Start::BuiltIn(name) => (draft::owned(game::built_in_files(&name)?.1), None),
            Start::Picture(picture) => (draft::owned(starter::without_a_map()), Some(picture)),
            Start::Map(map) => {
                let made = app::new_pack(map)?;
                remarks = made.remarks;
                remarks.push(format!(
                    "Until you change them, the sides are Reds and Blues, and the rules are those \
                    of {}. The war's first page offers others, and your own.",
                    GAMES[0].profile().title
                ));
                (draft::owned(made.files), None)
            }
            Start::Pack(pack) => {
                remarks = pack.gathering.remarks;
                (draft::owned(pack.files), None)
            }
            Start::Nothing => (draft::owned(starter::without_a_map()), None),
        };
        let mut draft = draft_of(files, None);
        if let Some(Upload { name, bytes }) = picture {
            draft.apply(Edit::Map(MapEdit::Picture(name, bytes)))?;
        }
        title.map_or(Ok(()), |title| draft.rename(title))?;
        let name = self.alone(|| self.shelve(&draft.pack().name, draft.files()))?;
        if !remarks.is_empty() {
            self.wars.keep_hidden(
                &name,
                NOTES,
                &Notes {
                    remarks,
                    ..Notes::default()
                },
            )?;
        }
        Ok(name)
    }

    /// The war that a campaign is played with. It is made from the ledger if it is not on the shelf.
    pub fn war_of(&self, name: &str) -> Result<String> {
        let campaign = self.campaign(name)?;
        let pack = &campaign.state().pack;
        self.alone(|| {
            let listed = self
                .wars
                .listed()
                .into_iter()
                .filter(|war| war.campaign.as_deref() == Some(name));
            let mut tied = listed
                .filter_map(|war| self.open(&war.name).ok())
                .filter(|war| war.campaign.is_some());
            let war = tied.next().map_or_else(
                || self.shelve(&pack.name, &files_for(pack)),
                |war| Ok(war.name),
            )?;
            self.wars.tie(&war, name, &campaign)?;
            Ok(war)
        })
    }

    fn shelve(&self, title: &str, files: &Files) -> Result<String> {
        let (taken, shelf) = (self.wars.0.war_names(), self.wars.0);
        let is_taken = |name: &str| {
            taken.iter().any(|other| other.to_lowercase() == name)
                || !shelf.war_files(name).is_empty()
        };
        let name = names::unused_file_name(
            &Some(slug(title))
                .filter(|name| !name.is_empty())
                .unwrap_or("war".into()),
            is_taken,
        );
        let written = files
            .iter()
            .try_for_each(|(file, bytes)| shelf.write_file(&name, file, Some(bytes)));
        written.inspect_err(|_| {
            files
                .keys()
                .for_each(|file| drop(shelf.write_file(&name, file, None)))
        })?;
        Ok(name)
    }
}
