//! A pack that is being made: its files, read and changed as a form's fields are.
//!
//! A change rewrites only the cells and settings that it must, and is kept even if it leaves a fault.
//! The faults are those that reading the files finds, so nothing here checks a value.

mod effects;
mod fields;
mod grid;
mod map;
mod problems;
mod references;
mod rows;
mod settings;
mod storing;
mod tables;
mod tracing;

use std::cell::{OnceCell, RefCell};
use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::{Arc, Mutex, PoisonError};

pub use effects::{Deed, Step};
pub use fields::{Field, Gallery, Group, Kind, Options};
pub(super) use grid::Grid;
pub use map::{MapEdit, Tap};
pub use problems::Problem;
pub use rows::Item;
pub(super) use settings::Settings;
pub use storing::{Entered, Filled, Value, fingerprint};

use super::faults::Sight;
use super::read::place::File;
use super::read::settings::Values;
use super::read::sheet::word;
use super::read::values::Names;
use super::read::{Examined, examine, plain_text, settings_in};
use super::{Pack, PackSpec, SideName, write};
use crate::base::{Error, Result, Sides, keywords};

keywords! {
    List { Cards, LaterCards, Units, Regions, Terrain, Actions, Events, Chance, Roster, Tables }
}

keywords! {
    /// Settings that go together.
    Section { War, Sides, Table, HouseRules, Rules }
}

/// What a form is about.
#[derive(Clone, Debug, PartialEq)]
pub enum Subject {
    Section(Section),
    List(List),
    /// By a key that outlasts any sorting of its sheet.
    Item(List, String),
}

/// All that can be done but the filling in of fields.
pub enum Edit {
    Add(List, String),
    Copy(List, String),
    /// Whatever named a unit goes on with its `heir`, if it is given one.
    Remove {
        list: List,
        key: String,
        heir: Option<String>,
    },
    Clear(List),
    /// A card that has the number already takes this one's.
    Renumber {
        list: List,
        key: String,
        number: String,
    },
    /// Rows from a spreadsheet, with their headings.
    Paste(List, String),
    /// Of the club's own, in the table of units.
    AddColumn(String),
    RemoveColumn(String),
    /// A setting that no form has a field for.
    TakeOut(String),
    AddPreBattleGame,
    Map(MapEdit),
    /// Other files in place of all that there are.
    StartAgain(Files),
}

pub struct Edited {
    /// What was done, such as "removing Horse".
    pub label: String,
    /// Where to go on with it.
    pub next: Subject,
}

/// By their names.
pub type Files = BTreeMap<String, Arc<[u8]>>;

/// Whether the campaign that a war is for could play on with a pack.
pub type InPlay = Box<dyn Fn(&Pack) -> bool>;

/// What a draft needs to know of the rest of Muster.
pub struct Surroundings {
    /// Each with its title.
    pub games: Vec<(&'static PackSpec, &'static str)>,
    pub terrain_drawings: Vec<String>,
    /// With a campaign, ids are never changed, as its ledger holds them.
    pub in_play: Option<InPlay>,
}

#[derive(Clone)]
pub struct Draft {
    files: Files,
    surroundings: Rc<Surroundings>,
    read: ReadSoFar,
}

/// It is forgotten at every change.
#[derive(Clone, Default)]
struct ReadSoFar {
    examined: OnceCell<Arc<Examined>>,
    values: OnceCell<Option<Values>>,
    names: RefCell<BTreeMap<List, Rc<Names>>>,
    problems: OnceCell<Vec<Problem>>,
    grids: RefCell<BTreeMap<List, Option<Rc<Grid>>>>,
}

impl List {
    fn file(self) -> File {
        match self {
            List::Cards => File::Cards,
            List::LaterCards => File::LaterCards,
            List::Units => File::Units,
            List::Regions => File::Regions,
            List::Terrain => File::Terrain,
            List::Actions => File::Actions,
            List::Events => File::Events,
            List::Chance => File::Chance,
            List::Roster => File::Roster,
            List::Tables => File::Tables,
        }
    }

    pub fn is_of_cards(self) -> bool {
        matches!(self, List::Cards | List::LaterCards)
    }

    pub fn is_of_pre_battle(self) -> bool {
        matches!(self, List::Actions | List::Events | List::Chance)
    }

    /// What one of its items is called.
    pub fn noun(self) -> &'static str {
        match self {
            List::Cards | List::LaterCards => "card",
            List::Units => "kind of unit",
            List::Regions => "region",
            List::Terrain => "kind of terrain",
            List::Actions => "action",
            List::Events => "event",
            List::Chance => "chance card",
            List::Roster => "commander or regiment",
            List::Tables => "table",
        }
    }

    /// The column that names an item.
    pub fn name_column(self) -> &'static str {
        match self {
            List::Cards | List::LaterCards => "title",
            List::Tables => "table",
            _ => "name",
        }
    }
}

pub fn owned(files: impl IntoIterator<Item = (impl ToString, impl AsRef<[u8]>)>) -> Files {
    files
        .into_iter()
        .map(|(name, bytes)| (name.to_string(), bytes.as_ref().into()))
        .collect()
}

/// For a pack that is only in a ledger.
pub fn files_of(pack: &Pack) -> Files {
    owned(write::files(pack))
}

impl Draft {
    pub fn new(files: Files, surroundings: Surroundings) -> Self {
        Draft {
            files,
            surroundings: Rc::new(surroundings),
            read: ReadSoFar::default(),
        }
    }

    pub fn files(&self) -> &Files {
        &self.files
    }

    /// With stand-ins for whatever is at fault.
    pub fn pack(&self) -> &Pack {
        &self.examined().pack
    }

    pub fn game(&self) -> Option<&'static PackSpec> {
        let games = || self.surroundings.games.iter().map(|game| game.0);
        let id = word(
            self.values().get("rules")?.first()?,
            &games().map(|game| game.id).collect::<Vec<_>>(),
        )?;
        games().find(|game| game.id == id)
    }

    pub fn misread(&self) -> &[String] {
        &self.examined().misread
    }

    pub fn has_setting(&self, key: &str) -> bool {
        self.values().contains_key(key)
    }

    pub fn is_in_play(&self) -> bool {
        self.surroundings.in_play.is_some()
    }

    /// Nothing changes if it is refused.
    pub fn apply(&mut self, edit: Edit) -> Result<Edited> {
        self.whole_or_not(|draft| match edit {
            Edit::Add(list, name) => draft.add(list, &name),
            Edit::Copy(list, key) => draft.copy(list, &key),
            Edit::Remove { list, key, heir } => {
                draft.remove(list, &key, heir).map(|(edited, _)| edited)
            }
            Edit::Clear(list) => draft.clear(list),
            Edit::Renumber { list, key, number } => draft.renumber(list, &key, &number),
            Edit::Paste(list, text) => draft.paste(list, &text),
            Edit::AddColumn(heading) => draft.add_column(&heading),
            Edit::RemoveColumn(column) => draft.remove_column(&column),
            Edit::TakeOut(key) => {
                draft.change_settings(|settings| settings.remove(&key))?;
                Ok(Edited {
                    label: format!("taking out {key}"),
                    next: Subject::Section(Section::War),
                })
            }
            Edit::AddPreBattleGame => draft.add_pre_battle_game(),
            Edit::Map(edit) => draft.edit_map(edit),
            Edit::StartAgain(files) => {
                (draft.files, draft.read) = (files, ReadSoFar::default());
                Ok(Edited {
                    label: "dropping the changes".to_owned(),
                    next: Subject::Section(Section::War),
                })
            }
        })
    }

    pub fn rename(&mut self, name: &str) -> Result<()> {
        self.change_settings(|settings| settings.set("name", name))
    }

    fn whole_or_not<T>(&mut self, change: impl FnOnce(&mut Draft) -> Result<T>) -> Result<T> {
        let mut changed = self.clone();
        let done = change(&mut changed)?;
        if let Some((name, _)) = changed.files.iter().find(|(name, bytes)| {
            bytes.len() as u64 > super::spec::file_limit(name)
                && self.files.get(*name) != Some(bytes)
        }) {
            let most = super::spec::file_limit(name) >> 20;
            return Err(
                Error::refused(format!("That would make a list larger than {most} MiB."))
                    .hint("Add less."),
            );
        }
        self.must_suit_campaign(changed.pack())?;
        *self = changed;
        Ok(done)
    }

    fn must_suit_campaign(&self, changed: &Pack) -> Result<()> {
        match &self.surroundings.in_play {
            Some(suits) if !suits(changed) && suits(self.pack()) => Err(Error::refused(
                "The campaign's record rests on that, so it has to stay.",
            )
            .hint("What it is called and what it does can still be changed.")),
            _ => Ok(()),
        }
    }

    /// A change is followed by its page, so the last reading is kept.
    fn examined(&self) -> &Examined {
        static LAST: Mutex<Option<(Files, Arc<Examined>)>> = Mutex::new(None);
        let last = || LAST.lock().unwrap_or_else(PoisonError::into_inner);
        self.read.examined.get_or_init(|| {
            let kept = last()
                .as_ref()
                .filter(|(files, _)| *files == self.files)
                .map(|kept| kept.1.clone());
            kept.unwrap_or_else(|| {
                let games: Vec<_> = self.surroundings.games.iter().map(|game| game.0).collect();
                let files: Vec<_> = self.files.iter().collect();
                let examined = Arc::new(
                    examine(&games, &files, Sight::Forms).expect("this build reads pictures"),
                );
                *last() = Some((self.files.clone(), examined.clone()));
                examined
            })
        })
    }

    /// Whatever the capitals of its name.
    pub fn file(&self, name: &str) -> Option<&[u8]> {
        self.files
            .iter()
            .find(|(other, _)| super::gather::comparable(other) == name)
            .map(|(_, bytes)| &**bytes)
    }

    fn write(&mut self, name: &str, bytes: Option<Vec<u8>>) {
        let written = self
            .files
            .keys()
            .find(|other| super::gather::comparable(other) == name)
            .cloned();
        let name = written.unwrap_or(name.to_owned());
        match bytes {
            Some(bytes) => self.files.insert(name, bytes.into()),
            None => self.files.remove(&name),
        };
        self.read = ReadSoFar::default();
    }

    /// None if `pack.toml` cannot be read.
    fn own_values(&self) -> Option<&Values> {
        let read = || {
            self.file(File::Settings.id())
                .map_or(Some(Values::new()), settings_in)
        };
        self.read.values.get_or_init(read).as_ref()
    }

    fn values(&self) -> &Values {
        static NONE: Values = Values::new();
        self.own_values().unwrap_or(&NONE)
    }

    fn change_settings(&mut self, change: impl FnOnce(&mut Settings)) -> Result<()> {
        let text = plain_text(self.file(File::Settings.id()).unwrap_or_default()).ok();
        let document = text
            .filter(|_| self.own_values().is_some())
            .and_then(|text| text.parse().ok());
        let mut settings = Settings(document.ok_or_else(|| unreadable(File::Settings))?);
        let before = settings.bytes();
        change(&mut settings);
        if settings.bytes() != before {
            self.write(File::Settings.id(), Some(settings.bytes()));
        }
        Ok(())
    }

    /// Only their names and aliases.
    fn sides(&self) -> Sides<SideName> {
        Sides::each(|side| {
            let all = |key: &str| {
                self.values()
                    .get(&format!("{side}.{key}"))
                    .cloned()
                    .unwrap_or_default()
            };
            SideName {
                name: all("name").concat(),
                aliases: all("aliases"),
                ..SideName::default()
            }
        })
    }

    /// A sheet that the pack leaves out is the built-in one, if reading would take that.
    fn grid(&self, list: List) -> Result<Rc<Grid>> {
        let (file, sides) = (list.file(), self.sides());
        let read = || {
            let is_borrowed = !list.is_of_cards() && list != List::Regions;
            let usual = self
                .game()
                .filter(|_| is_borrowed)
                .map(PackSpec::built_in_files)
                .unwrap_or_default();
            let usual = usual
                .into_iter()
                .find(|(name, _)| *name == file.id())
                .map(|(_, bytes)| bytes);
            match self.file(file.id()).or(usual) {
                Some(bytes) => Grid::read(file, &sides, &plain_text(bytes).ok()?).map(Rc::new),
                None => Some(Rc::new(Grid::empty(file))),
            }
        };
        self.read
            .grids
            .borrow_mut()
            .entry(list)
            .or_insert_with(read)
            .clone()
            .ok_or_else(|| unreadable(file))
    }

    fn change_grid<T>(&mut self, list: List, change: impl FnOnce(&mut Grid) -> T) -> Result<T> {
        let before = self.grid(list)?;
        let mut grid = Grid::clone(&before);
        let done = change(&mut grid);
        if grid.bytes() != before.bytes() {
            self.write(list.file().id(), Some(grid.bytes()));
        }
        Ok(done)
    }

    fn row(&self, list: List, key: &str) -> Result<(Rc<Grid>, usize)> {
        let grid = self.grid(list)?;
        let gone = || {
            Error::stale(format!(
                "That {} has been renamed or removed meanwhile.",
                list.noun()
            ))
        };
        let row = grid.find(key).ok_or_else(gone)?;
        Ok((grid, row))
    }
}

fn unreadable(file: File) -> Error {
    Error::refused(format!(
        "The war's file {file} cannot be read, so Muster has left it as it is."
    ))
    .hint("The war's first page says what is wrong with it.")
}
