//! The addresses within a war, and the words that its forms ask in.

use crate::base::keywords;
use crate::pack::draft::{List, Section, Subject};
use crate::web::address::{Address, Link};
use crate::web::vocabulary::Verb;

#[derive(Clone, Debug, PartialEq)]
pub enum WarPlace {
    Subject(Subject),
    /// What would be lost with an item.
    Removal(List, String),
    Fairness,
    File(WarFile),
    /// By its file's name.
    Picture(String),
}

keywords! {
    WarFile { Colours, Deck, Pack }
}

keywords! {
    EditVerb {
        Fill, Add, Copy, Remove, Clear, Renumber, Paste, AddColumn, RemoveColumn, TakeOut, AddPreBattleGame,
        MapPicture, Whiten, AsDiagram, Tap, TakeBack, MakeAgain, DropChanges, Dismiss, Duplicate, PutAway, BringBack,
    }
}
impl Verb for EditVerb {}

const FILES: &str = "files";
const PICTURES: &str = "pictures";
const FAIRNESS: &str = "fairness";
const REMOVAL: &str = "remove";

impl WarPlace {
    pub fn read(parts: &[String]) -> Option<Self> {
        Some(
            match parts.iter().map(String::as_str).collect::<Vec<_>>()[..] {
                [] => Section::War.into(),
                [FAIRNESS] => WarPlace::Fairness,
                [FILES, file] => WarPlace::File(file.parse().ok()?),
                [PICTURES, name] => WarPlace::Picture(name.to_owned()),
                [part] => part
                    .parse::<List>()
                    .map(Into::into)
                    .or(part.parse::<Section>().map(Into::into))
                    .ok()?,
                [list, key] => Subject::Item(list.parse().ok()?, key.to_owned()).into(),
                [list, key, REMOVAL] => WarPlace::Removal(list.parse().ok()?, key.to_owned()),
                _ => return None,
            },
        )
    }

    pub fn within(&self, war: &str) -> Link {
        let parts = match self {
            WarPlace::Subject(Subject::Section(Section::War)) => vec![""],
            WarPlace::Subject(Subject::Section(section)) => vec![section.id()],
            WarPlace::Subject(Subject::List(list)) => vec![list.id()],
            WarPlace::Subject(Subject::Item(list, key)) => vec![list.id(), key],
            WarPlace::Removal(list, key) => vec![list.id(), key, REMOVAL],
            WarPlace::Fairness => vec![FAIRNESS],
            WarPlace::File(file) => vec![FILES, file.id()],
            WarPlace::Picture(name) => vec![PICTURES, name],
        };
        Link::to(Address::War(
            war.to_owned(),
            parts.into_iter().map(String::from).collect(),
        ))
    }

    /// The list that it is in, and any item's key.
    pub fn list(&self) -> Option<(List, Option<&str>)> {
        match self {
            WarPlace::Subject(Subject::List(list)) => Some((*list, None)),
            WarPlace::Subject(Subject::Item(list, key)) | WarPlace::Removal(list, key) => {
                Some((*list, Some(key)))
            }
            _ => None,
        }
    }
}

impl From<Subject> for WarPlace {
    fn from(subject: Subject) -> Self {
        WarPlace::Subject(subject)
    }
}

impl From<Section> for WarPlace {
    fn from(section: Section) -> Self {
        Subject::Section(section).into()
    }
}

impl From<List> for WarPlace {
    fn from(list: List) -> Self {
        Subject::List(list).into()
    }
}
