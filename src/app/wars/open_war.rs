//! A war that is open in the editor, and the changes that are made to it.

use std::sync::{Mutex, PoisonError};

use super::history::{Change, History};
use super::{NOTES, Notes, Wars};
use crate::app::{App, PackFiles, Row, Shelf};
use crate::base::{Error, Result};
use crate::campaign::Campaign;
use crate::game::{self, GAMES};
use crate::pack::draft::{
    self, Draft, Edit, Entered, Files, Filled, InPlay, Section, Subject, Surroundings,
};
use crate::pack::{self, Pack};
use crate::print::built_in_drawings;

/// A club's wars, with the campaigns that may be played with them.
pub struct Workshop<'a> {
    pub app: App<'a>,
    pub wars: Wars<'a>,
    pub campaigns: &'a dyn Shelf,
}

pub struct OpenWar<'a> {
    pub workshop: &'a Workshop<'a>,
    pub name: String,
    pub draft: Draft,
    pub history: History,
    /// With its name.
    pub campaign: Option<(String, Campaign)>,
    pub is_put_away: bool,
    /// On how it was begun, until they are dismissed.
    pub first_remarks: Vec<String>,
    /// On the files in its folder.
    pub(super) remarks: Vec<String>,
}

pub(super) fn draft_of(files: Files, campaign: Option<&Campaign>) -> Draft {
    let in_play = campaign.map(|campaign| {
        let state = campaign.state().clone();
        Box::new(move |pack: &Pack| game::kept_by(&state, pack).is_ok()) as InPlay
    });
    let games = GAMES
        .iter()
        .map(|game| (game.spec(), game.profile().title))
        .collect();
    Draft::new(
        files,
        Surroundings {
            games,
            terrain_drawings: built_in_drawings(),
            in_play,
        },
    )
}

impl<'a> Workshop<'a> {
    pub fn open(&'a self, name: &str) -> Result<OpenWar<'a>> {
        let (
            PackFiles {
                files, gathering, ..
            },
            notes,
        ) = (
            self.wars.files(name)?,
            self.wars.hidden::<Notes>(name, NOTES),
        );
        let campaign = notes.campaign.and_then(|(name, id)| {
            let campaign = self
                .campaign(&name)
                .ok()
                .filter(|campaign| campaign.state().founding.id == id)?;
            Some((name, campaign))
        });
        Ok(OpenWar {
            workshop: self,
            name: name.to_owned(),
            draft: draft_of(
                draft::owned(files),
                campaign.as_ref().map(|(_, campaign)| campaign),
            ),
            history: History::of(self.wars, name),
            campaign,
            is_put_away: notes.put_away,
            first_remarks: notes.remarks,
            remarks: gathering.remarks,
        })
    }

    /// Two devices take turns, so each change is made to what the other left.
    pub fn change<T>(
        &'a self,
        name: &str,
        work: impl FnOnce(&mut OpenWar<'a>) -> T,
    ) -> Result<(OpenWar<'a>, T)> {
        self.alone(|| {
            let mut war = self.open(name)?;
            let done = work(&mut war);
            Ok((war, done))
        })
    }

    pub(super) fn alone<T>(&self, work: impl FnOnce() -> T) -> T {
        static TURN: Mutex<()> = Mutex::new(());
        let _turn = TURN.lock().unwrap_or_else(PoisonError::into_inner);
        work()
    }

    pub(super) fn campaign(&self, name: &str) -> Result<Campaign> {
        App {
            storage: self.campaigns.ledger(Row::InPlay, name),
            ..self.app
        }
        .open(None)
    }
}

impl OpenWar<'_> {
    /// Gives where to go on with it.
    pub fn edit(&mut self, edit: Edit) -> Result<Subject> {
        let mut changed = self.draft.clone();
        let edited = changed.apply(edit)?;
        self.keep(
            changed,
            Change {
                label: edited.label,
                topics: None,
            },
        )?;
        Ok(edited.next)
    }

    pub fn fill(&mut self, subject: Subject, entered: Vec<Entered>) -> Result<Filled> {
        let mut changed = self.draft.clone();
        let filled = changed.fill(subject.clone(), entered);
        let what = match &filled.subject {
            Subject::Item(list, key) => changed.describe(*list, key)?,
            Subject::List(_) => "a heading".to_owned(),
            Subject::Section(Section::War) => "the war".to_owned(),
            Subject::Section(section) => format!("the {}", section.id().replace('-', " ")),
        };
        let topics =
            [&subject, &filled.subject].map(|subject| format!("{subject:?} {:?}", filled.changed));
        self.keep(
            changed,
            Change {
                label: format!("a change to {what}"),
                topics: Some(topics),
            },
        )?;
        Ok(filled)
    }

    fn keep(&mut self, changed: Draft, change: Change) -> Result<()> {
        self.history.keep(
            self.workshop.wars,
            &self.name,
            [self.draft.files(), changed.files()],
            change,
        )?;
        self.draft = changed;
        Ok(())
    }

    /// `seen` is the history's mark, as the asker's page had it.
    pub fn step(&mut self, is_back: bool, seen: &str) -> Result<()> {
        if seen != self.history.mark() {
            return Err(
                Error::stale("The war has been changed meanwhile, so nothing was done.")
                    .hint("Look again."),
            );
        }
        self.history.step(self.workshop.wars, &self.name, is_back)?;
        *self = self.workshop.open(&self.name)?;
        Ok(())
    }

    pub fn put_away(&mut self, put_away: bool) -> Result<()> {
        let wars = self.workshop.wars;
        wars.keep_hidden(
            &self.name,
            NOTES,
            &Notes {
                put_away,
                ..wars.hidden(&self.name, NOTES)
            },
        )?;
        self.is_put_away = put_away;
        Ok(())
    }

    pub fn dismiss_remarks(&mut self) -> Result<()> {
        let wars = self.workshop.wars;
        self.first_remarks.clear();
        wars.keep_hidden(
            &self.name,
            NOTES,
            &Notes {
                remarks: Vec::new(),
                ..wars.hidden(&self.name, NOTES)
            },
        )
    }

    /// Which of its files are passed over, or may be misread.
    pub fn remarks_on_files(&self) -> impl Iterator<Item = &String> {
        self.remarks.iter().chain(self.draft.misread())
    }

    pub fn pack_files(&self) -> PackFiles {
        let files = self
            .draft
            .files()
            .iter()
            .map(|(name, bytes)| (name.clone(), bytes.to_vec()));
        PackFiles {
            origin: "the war".to_owned(),
            files: files.collect(),
            ..PackFiles::default()
        }
    }

    /// How it differs from what its campaign is played with, a sentence each.
    pub fn changes_not_in_play(&self) -> Vec<String> {
        let Some(old) = self
            .campaign
            .as_ref()
            .map(|(_, campaign)| &campaign.state().pack)
        else {
            return Vec::new();
        };
        let files: Vec<_> = self.draft.files().iter().collect();
        pack::changes(
            old,
            &self
                .draft
                .pack()
                .clone()
                .with_originals_of(old, &files)
                .without_pictures_of(old),
        )
    }

    /// Makes it again what its campaign is played with.
    pub fn drop_changes(&mut self) -> Result<Subject> {
        let (_, campaign) = self
            .campaign
            .as_ref()
            .ok_or_else(|| Error::stale("No campaign is played with it."))?;
        self.edit(Edit::StartAgain(super::starts::files_for(
            &campaign.state().pack,
        )))
    }
}
