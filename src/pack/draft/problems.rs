//! The faults and remarks of a pack's files, each brought to the field that it is about.

use std::collections::{BTreeMap, HashMap};

use super::{Draft, Field, Kind, List, Section, Subject, Value};
use crate::base::Side;
use crate::base::text::{excerpt, plain};
use crate::pack::read::place::{File, Place, Position};
use crate::pack::read::tabletop::HEADINGS;
use crate::pack::read::units::{OWN, SHARED};

#[derive(Clone, Debug, PartialEq)]
pub struct Problem {
    pub subject: Subject,
    /// A column or a setting, or empty.
    pub field: String,
    pub text: String,
    /// The war cannot be played until it is put right.
    pub is_fault: bool,
}

impl Problem {
    pub fn is_about(&self, field: &Field) -> bool {
        let shared = SHARED.iter().position(|&column| column == self.field);
        match (self.field.strip_prefix(&field.key), shared) {
            (Some(rest), _) => {
                rest.is_empty() || rest.starts_with('.') && matches!(field.kind, Kind::Faces(_))
            }
            (None, Some(nth)) => field.key == OWN.royalist[nth],
            (None, None) => false,
        }
    }

    /// Beside its field. A reader names the words that a file may have, which a form does not show.
    pub fn beside(&self, field: &Field, value: &Value) -> String {
        match (&field.kind, value.first()) {
            (Kind::Choice(options) | Kind::Picture(_, options), typed)
                if options
                    .iter()
                    .all(|(known, _)| known != typed.map_or("", String::as_str)) =>
            {
                typed.map_or("Pick one.".to_owned(), |typed| {
                    format!("“{}” is none of these. Pick one.", plain(&excerpt(typed)))
                })
            }
            _ => self.text.clone(),
        }
    }
}

fn section_of(key: &str) -> Section {
    let heading = key.split('.').next().unwrap_or(key);
    match heading {
        "house-rules" => Section::HouseRules,
        _ if HEADINGS.contains(&heading) => Section::Table,
        _ if Side::BOTH.iter().any(|side| side.id() == heading) => Section::Sides,
        _ => Section::War,
    }
}

impl Draft {
    pub fn is_sound(&self) -> bool {
        self.examined().faults.is_empty()
    }

    /// The faults first. Remarks that are of no one field are left to `pack check`.
    pub fn problems(&self) -> &[Problem] {
        self.read.problems.get_or_init(|| {
            let (examined, mut keys) = (self.examined(), BTreeMap::new());
            let faults = examined.faults.kept.iter().map(|fault| (fault, true));
            let remarks = examined
                .remarks
                .iter()
                .filter(|(place, _)| !place.column.is_empty() && place.file != File::Settings);
            let problems = faults.chain(remarks.map(|remark| (remark, false))).map(
                |((place, text), is_fault)| {
                    let (subject, field, is_readable) = self.locate(place, &mut keys);
                    let text = if is_readable {
                        text.clone()
                    } else {
                        format!("In {}: {text}", place.describe(false))
                    };
                    Problem {
                        subject,
                        field,
                        text: plain(&text).into_owned(),
                        is_fault,
                    }
                },
            );
            problems.collect()
        })
    }

    /// With whether a form can put it right.
    fn locate(
        &self,
        place: &Place,
        keys: &mut BTreeMap<List, HashMap<usize, String>>,
    ) -> (Subject, String, bool) {
        let Some(&list) = List::ALL.iter().find(|list| list.file() == place.file) else {
            return match place.file {
                File::Rules => (
                    Subject::Section(Section::Rules),
                    "rules-text".to_owned(),
                    true,
                ),
                File::Map => (
                    Subject::List(List::Regions),
                    String::new(),
                    place.position == Position::Whole,
                ),
                _ => (
                    Subject::Section(section_of(&place.column)),
                    place.column.to_string(),
                    self.own_values().is_some(),
                ),
            };
        };
        let (Ok(grid), Position::Row(number)) = (self.grid(list), place.position) else {
            return (Subject::List(list), String::new(), self.is_readable(list));
        };
        let keys = keys
            .entry(list)
            .or_insert_with(|| grid.keys().into_iter().collect());
        if list == List::Tables
            && let Some(key) = grid
                .row_numbered(number)
                .and_then(|row| keys.get(grid.table_of(row).first()?))
        {
            let column = Some(grid.column(&place.column))
                .filter(|column| ["table", "dice"].contains(column));
            return (
                Subject::Item(list, key.clone()),
                column.unwrap_or("rows").to_owned(),
                true,
            );
        }
        match grid.row_numbered(number).and_then(|row| keys.get(&row)) {
            Some(key) => (
                Subject::Item(list, key.clone()),
                grid.column(&place.column).to_owned(),
                true,
            ),
            None => (Subject::List(list), String::new(), false),
        }
    }
}
