//! Adding, copying, renumbering, pasting and removing the items of a list, and the club's own columns.

use std::collections::HashSet;

use itertools::Itertools;

use super::references::Renames;
use super::{Draft, Edited, Grid, List, Subject};
use crate::base::names::{fold, slug};
use crate::base::text::{count, excerpt, list as listed};
use crate::base::{Error, Result, Side, limits, text};
use crate::pack::read::headings::stat_heading;
use crate::pack::read::values::{self, tidy};
use crate::pack::read::{cards, lists};
use crate::pack::{Card, Timing};

/// Words that mean something else in an effect or a command.
const NO_IDS: [&str; 6] = ["none", "dice", "or", "and", "all", "enemy"];
const ID_CHARS: usize = 60;

pub struct Item {
    pub key: String,
    /// Only a card's, which is its number, is ever shown.
    pub id: String,
    /// With its number, if it is a card.
    pub name: String,
}

pub(super) fn called(list: List, grid: &Grid, row: usize) -> String {
    let name = Some(excerpt(&grid.text(row, list.name_column()))).filter(|name| !name.is_empty());
    let name = name.unwrap_or("(no name)".to_owned());
    if list.is_of_cards() {
        format!("{} {name}", excerpt(&grid.id(row)))
    } else {
        name
    }
}

/// Inside a sentence.
pub(super) fn described(list: List, name: &str) -> String {
    match list {
        List::Units | List::Regions | List::Terrain | List::Roster => name.to_owned(),
        List::Cards | List::LaterCards => format!("card {name}"),
        List::Actions | List::Events | List::Chance | List::Tables => {
            format!("the {} {name}", list.noun())
        }
    }
}

/// A card is a negation if it negates, and only then.
pub(super) fn match_timing(grid: &mut Grid, row: usize) {
    let negates = values::simple(&grid.text(row, "effect")).starts_with("negate");
    if negates != (cards::timing(&grid.text(row, "timing")) == Some(Timing::Negate)) {
        grid.set(
            row,
            "timing",
            if negates {
                Timing::Negate
            } else {
                Timing::Before
            }
            .id(),
        );
    }
}

/// Once its words are changed, a card is no longer the author's or Muster's, until its owner says so.
pub(super) fn after_changing_card(grid: &mut Grid, row: usize, column: &str) {
    if column == "effect" {
        match_timing(grid, row);
    }
    if ["title", "effect", "text"].contains(&column) {
        grid.set(row, "source", "");
    }
}

fn edited(label: String, list: List, key: Option<String>) -> Edited {
    Edited {
        label,
        next: key.map_or(Subject::List(list), |key| Subject::Item(list, key)),
    }
}

impl Draft {
    pub fn items(&self, list: List) -> Vec<Item> {
        let Ok(grid) = self.grid(list) else {
            return Vec::new();
        };
        grid.keys()
            .into_iter()
            .map(|(row, key)| Item {
                key,
                id: grid.id(row),
                name: called(list, &grid, row),
            })
            .collect()
    }

    pub fn is_readable(&self, list: List) -> bool {
        self.grid(list).is_ok()
    }

    /// What an item has in columns that Muster does not use.
    pub fn notes(&self, list: List, key: &str) -> Vec<(String, String)> {
        self.row(list, key)
            .map(|(grid, row)| grid.notes(row))
            .unwrap_or_default()
    }

    /// Inside a sentence.
    pub fn describe(&self, list: List, key: &str) -> Result<String> {
        self.row(list, key)
            .map(|(grid, row)| described(list, &called(list, &grid, row)))
    }

    pub fn has_pre_battle_game(&self) -> bool {
        let is_own = |list: &List| list.is_of_pre_battle() && self.file(list.file().id()).is_some();
        List::ALL.iter().any(is_own) || !self.pack().pre_battle.actions.is_empty()
    }

    fn must_have_room(&self, list: List, more: usize) -> Result<()> {
        let most = if list == List::Actions {
            3
        } else {
            list.file().part().limit()
        };
        match self.grid(list)?.items().count() + more > most {
            true => Err(
                Error::refused(format!("That list can hold {most} at most."))
                    .hint("Remove some first."),
            ),
            false => Ok(()),
        }
    }

    /// Every way to spell the items of a list but one.
    fn taken(&self, list: List, except: Option<usize>) -> HashSet<String> {
        let others = self
            .spellings(list)
            .into_iter()
            .enumerate()
            .filter(|(nth, _)| Some(*nth) != except);
        let spellings =
            others.flat_map(|(_, (id, name, others))| [id.into(), name].into_iter().chain(others));
        spellings
            .map(|spelling| fold(&spelling))
            .chain(NO_IDS.map(String::from))
            .collect()
    }

    /// Numbers that no card has. Those that a d8 and a d6 can give come first, if the deck goes by them.
    fn free_numbers(&self) -> impl Iterator<Item = String> + use<> {
        let items = [List::Cards, List::LaterCards].map(|list| self.items(list));
        let is_diced =
            items[0].len() > 1 && items[0].iter().all(|item| Card::is_on_the_dice(&item.id));
        let taken: HashSet<String> = items.into_iter().flatten().map(|item| item.id).collect();
        let diced =
            (11..=86).filter(move |number| is_diced && Card::is_on_the_dice(&number.to_string()));
        let last = taken
            .iter()
            .filter_map(|number| number.parse::<u32>().ok())
            .max()
            .unwrap_or(0);
        diced
            .chain(u64::from(last) + 1..)
            .map(|number| number.to_string())
            .unique()
            .filter(move |number| !taken.contains(number))
    }

    fn new_id(&self, list: List, name: &str, except: Option<usize>) -> String {
        if list.is_of_cards() {
            return self.free_numbers().next().unwrap_or_default();
        }
        let stem: String = slug(name).chars().take(ID_CHARS).collect();
        let stem = if stem.contains(char::is_alphabetic) {
            values::id(&stem).into()
        } else {
            slug(list.noun())
        };
        let (taken, numbered) = (
            self.taken(list, except),
            (2..).map(|nth| format!("{stem}-{nth}")),
        );
        [stem.clone()]
            .into_iter()
            .chain(numbered)
            .find(|id| !taken.contains(&fold(id)))
            .unwrap_or_default()
    }

    /// Keeps all mentions of an item whose names have changed. With `takes_new_id`, that is made from its name too,
    /// since players at a terminal type it. Gives its key.
    pub(super) fn follow_name(
        &mut self,
        before: &Draft,
        list: List,
        key: &str,
        takes_new_id: bool,
    ) -> Result<String> {
        let (grid, row) = self.row(list, key)?;
        let (old, nth) = (grid.id(row), grid.items().position(|other| other == row));
        let new = if takes_new_id {
            self.new_id(list, &grid.text(row, "name"), nth)
        } else {
            old.clone()
        };
        let has_drawing = list == List::Terrain
            && new != old
            && self.surroundings.terrain_drawings.contains(&old);
        let key_now = self.change_grid(list, |grid| {
            // A kind of terrain is drawn by its id, unless it says otherwise.
            if has_drawing && grid.raw(row, "symbol").is_empty() {
                grid.set(row, "symbol", &old);
            }
            if new != old {
                grid.set_id(row, &new);
            }
            grid.key(row)
        })?;
        // Mentions of an id that two rows had are the first's.
        if grid
            .keys()
            .iter()
            .find(|(other, _)| grid.id(*other) == old)
            .is_some_and(|first| first.0 == row)
        {
            self.follow(before, list, &Renames::from([(old, Some(new))]))?;
        }
        Ok(key_now)
    }

    /// What a new row needs in order to be sound.
    fn starting_cells(&self, list: List) -> Vec<(&'static str, String)> {
        let one = "1".to_owned();
        match list {
            List::Cards | List::LaterCards => vec![
                ("set", Side::Royalist.to_string()),
                ("timing", Timing::Before.to_string()),
            ],
            List::Units if self.game_has(|game| game.recruits) => {
                vec![("recruit", "D3".to_owned())]
            }
            List::Units => vec![("army", one)],
            List::Terrain | List::Chance => vec![("copies", one)],
            List::Actions => vec![
                ("scale", "halved".to_owned()),
                (
                    "unit",
                    self.choices(List::Units).pop().unwrap_or_default().0,
                ),
            ],
            List::Roster => {
                let unit = self
                    .choices(List::Units)
                    .into_iter()
                    .next()
                    .unwrap_or_default()
                    .0;
                vec![("side", Side::Royalist.to_string()), ("unit", unit)]
            }
            List::Tables => [
                ("dice", "d6"),
                ("roll", "1 to 6"),
                ("text", "Nothing happens."),
            ]
            .map(|(column, text)| (column, text.to_owned()))
            .into(),
            List::Regions | List::Events => Vec::new(),
        }
    }

    pub(super) fn add(&mut self, list: List, name: &str) -> Result<Edited> {
        text::check("The name", name, limits::NAME_CHARS)?;
        self.must_have_room(list, 1)?;
        if list == List::Tables {
            self.must_be_no_table(name, None)?;
        }
        let (id, cells) = (self.new_id(list, name, None), self.starting_cells(list));
        let id = self.change_grid(list, |grid| {
            let row = grid.push();
            grid.set_id(row, &id);
            grid.set(row, list.name_column(), &tidy(name));
            cells
                .iter()
                .for_each(|(column, text)| grid.set(row, column, text));
            grid.key(row)
        })?;
        Ok(edited(
            format!("adding {}", self.describe(list, &id)?),
            list,
            Some(id),
        ))
    }

    /// "Horse 2", "Region 3".
    pub(super) fn unused_name(&self, list: List, stem: &str, from: usize) -> String {
        let taken = self.taken(list, None);
        (from..)
            .map(|nth| format!("{stem} {nth}"))
            .find(|name| !taken.contains(&fold(name)))
            .unwrap_or_default()
    }

    pub(super) fn copy(&mut self, list: List, key: &str) -> Result<Edited> {
        self.must_have_room(list, 1)?;
        let (label, (grid, row)) = (
            format!("copying {}", self.describe(list, key)?),
            self.row(list, key)?,
        );
        let name = self.unused_name(list, &grid.text(row, list.name_column()), 2);
        if list == List::Tables {
            let Edited { next, .. } = self.add(list, &name)?;
            let first = self.grid(list)?.items().last().unwrap_or_default();
            self.change_grid(list, |copy| {
                copy.set(first, "dice", &grid.text(row, "dice"))
            })?;
            return self
                .store_table(first, &grid.table_as_text(row))
                .map(|()| Edited { label, next });
        }
        let id = self.new_id(list, &name, None);
        let id = self.change_grid(list, |grid| {
            let copy = grid.copy(row);
            grid.set_id(copy, &id);
            if !list.is_of_cards() {
                grid.set(copy, "name", &name);
                // No two items may have these in common.
                for column in [
                    "aliases",
                    "singular",
                    "plural",
                    "neighbours",
                    "x",
                    "y",
                    "outline",
                ] {
                    grid.set(copy, column, "");
                }
            }
            grid.key(copy)
        })?;
        Ok(edited(label, list, Some(id)))
    }

    /// What would lose something if an item were removed, a sentence each.
    pub fn losses(&self, list: List, key: &str) -> Result<Vec<String>> {
        self.clone()
            .whole_or_not(|draft| draft.remove(list, key, None))
            .map(|(_, losses)| losses)
    }

    pub(super) fn remove(
        &mut self,
        list: List,
        key: &str,
        heir: Option<String>,
    ) -> Result<(Edited, Vec<String>)> {
        let (before, (grid, row)) = (self.clone(), self.row(list, key)?);
        let label = format!("removing {}", self.describe(list, key)?);
        let rows = if list == List::Tables {
            grid.table_of(row)
        } else {
            vec![row]
        };
        self.change_grid(list, |grid| {
            rows.into_iter().rev().for_each(|row| grid.remove(row))
        })?;
        let is_gone = self.items(list).iter().all(|item| item.id != grid.id(row));
        let heir = heir
            .filter(|_| list == List::Units)
            .map(|heir| self.row(list, &heir).map(|(grid, row)| grid.id(row)));
        let gone = Renames::from_iter(is_gone.then_some((grid.id(row), heir.transpose()?)));
        Ok((
            edited(label, list, None),
            self.follow(&before, list, &gone)?,
        ))
    }

    /// A sheet that cannot be read is begun afresh.
    pub(super) fn clear(&mut self, list: List) -> Result<Edited> {
        let (before, gone) = (
            self.clone(),
            self.items(list)
                .into_iter()
                .map(|item| (item.id, None))
                .collect(),
        );
        match self.is_readable(list) {
            true => self.change_grid(list, |grid| {
                grid.items()
                    .collect_vec()
                    .into_iter()
                    .rev()
                    .for_each(|row| grid.remove(row))
            })?,
            false => self.write(list.file().id(), Some(Grid::empty(list.file()).bytes())),
        }
        self.follow(&before, list, &gone)?;
        Ok(edited(
            format!("removing every {}", list.noun()),
            list,
            None,
        ))
    }

    pub(super) fn renumber(&mut self, list: List, key: &str, typed: &str) -> Result<Edited> {
        text::check("The number", typed, limits::NAME_CHARS)?;
        let (before, (grid, row)) = (self.clone(), self.row(list, key)?);
        let (old, new) = (grid.id(row), String::from(values::id(&tidy(typed))));
        if !list.is_of_cards() || !new.starts_with(char::is_alphanumeric) || slug(&new) != new {
            return Err(Error::refused(format!(
                "\"{}\" cannot be a card's number.",
                excerpt(typed)
            ))
            .hint("Use figures or letters, such as 34."));
        }
        // The record knows a card by its number alone.
        let mut without_them = self.pack().clone();
        without_them.cards.retain(|card| {
            ![&old, &new].contains(&&card.copy_of.as_ref().unwrap_or(&card.number).to_string())
        });
        self.must_suit_campaign(&without_them)?;
        let mut renames = Renames::from([(old.clone(), Some(new.clone()))]);
        // A card that has a twin has no number of its own to hand over.
        let spare = if key == old {
            old
        } else {
            renames.clear();
            self.new_id(list, "", None)
        };
        for other in [List::Cards, List::LaterCards] {
            if let Ok((_, holder)) = before.row(other, &new)
                && (other, holder) != (list, row)
            {
                self.change_grid(other, |grid| grid.set_id(holder, &spare))?;
                renames.insert(new.clone(), Some(spare.clone()));
            }
        }
        self.change_grid(list, |grid| grid.set_id(row, &new))?;
        self.follow(&before, list, &renames)?;
        Ok(edited(
            format!("renumbering {}", before.describe(list, key)?),
            list,
            Some(self.grid(list)?.key(row)),
        ))
    }

    /// A row with a card's number, or any other item's name, takes its place. What it has no column for stays.
    pub(super) fn paste(&mut self, list: List, text: &str) -> Result<Edited> {
        let file = list.file();
        let pasted = Grid::read(file, &self.sides(), text).filter(|it| it.items().next().is_some());
        let pasted = pasted.ok_or_else(|| {
            let columns = lists::columns(file, &self.sides());
            let known = listed(columns.all().filter(|&column| column != "id").take(8), "or");
            Error::refused("Muster cannot tell which column is which.").hint(format!(
                "Copy the rows together with their headings, of which it must know at least two, such as {known}."
            ))
        })?;
        if pasted.has_strays() {
            return Err(
                Error::refused("Some of those cells have no heading above them.")
                    .hint("Give every column a heading, and copy them again."),
            );
        }
        if list == List::Tables {
            return self
                .paste_tables(&pasted)
                .map(|()| edited("pasting tables".to_owned(), list, None));
        }
        let (before, items, names) = (self.clone(), self.items(list), self.names(list));
        let existing = |row: usize| {
            let named = (!list.is_of_cards() && pasted.id(row).is_empty())
                .then(|| String::from(names.id(&pasted.text(row, "name"))));
            let id = named.unwrap_or(pasted.id(row));
            items
                .iter()
                .find(|item| item.id == id)
                .map(|item| &item.key)
        };
        let rows = pasted
            .items()
            .take(limits::CARDS + 1)
            .map(|row| (row, existing(row)))
            .collect_vec();
        self.must_have_room(list, rows.iter().filter(|row| row.1.is_none()).count())?;
        let own: HashSet<String> = rows.iter().map(|&(row, _)| pasted.id(row)).collect();
        let (mut numbers, starting) = (
            self.free_numbers().filter(|number| !own.contains(number)),
            self.starting_cells(list),
        );
        let keys = self.grid(list)?.keys();
        let new_id = |row| Some(pasted.id(row)).filter(|id| !id.is_empty());
        let headings = pasted
            .headings()
            .filter(|heading| !heading.is_empty())
            .map(|heading| pasted.column(heading))
            .collect_vec();
        self.change_grid(list, |grid| {
            for &(row, key) in &rows {
                let place = keys
                    .iter()
                    .find(|(_, other)| Some(other) == key)
                    .map(|&(place, _)| place);
                let (place, is_new) = (place.unwrap_or_else(|| grid.push()), place.is_none());
                let id = new_id(row).or((!is_new).then(|| grid.id(place)));
                for &column in headings.iter().sorted_by_key(|&&column| column == "source") {
                    let text = values::lines(pasted.raw(row, column));
                    if text != values::lines(grid.raw(place, column)) || column == "source" {
                        grid.set(place, column, &text);
                        if list.is_of_cards() && !(column == "effect" && pasted.has("timing")) {
                            after_changing_card(grid, place, column);
                        }
                    }
                }
                let made = || {
                    if list.is_of_cards() {
                        numbers.next()
                    } else {
                        Some(before.new_id(list, &pasted.text(row, "name"), None))
                    }
                };
                grid.set_id(place, &id.or_else(made).unwrap_or_default());
                for (column, text) in starting.iter().filter(|_| is_new) {
                    if grid.raw(place, column).is_empty()
                        && !(list == List::Units && pasted.has(column))
                    {
                        grid.set(place, column, text);
                    }
                }
            }
        })?;
        self.follow(
            &before,
            list,
            &items
                .iter()
                .filter(|_| !list.is_of_cards())
                .map(|item| (item.id.clone(), Some(item.id.clone())))
                .collect(),
        )?;
        Ok(edited(
            format!("pasting {}", count(rows.len(), "row")),
            list,
            None,
        ))
    }

    /// As the sheet has it.
    fn new_heading(&self, typed: &str, except: &str) -> Result<String> {
        text::check("The heading", typed, limits::NAME_CHARS)?;
        let heading = format!("stat:{}", tidy(typed));
        if stat_heading(&heading).is_none()
            || self.grid(List::Units)?.has(&heading) && fold(&heading) != fold(except)
        {
            return Err(Error::refused(format!(
                "\"{}\" cannot be told from another heading.",
                text::plain(typed)
            ))
            .hint("Choose another."));
        }
        Ok(heading)
    }

    pub(super) fn add_column(&mut self, typed: &str) -> Result<Edited> {
        if !self.has_room_for_a_column() {
            return Err(Error::refused(format!(
                "A sheet has room for {} columns of your own.",
                limits::UNIT_STATS
            ))
            .hint("Remove one first."));
        }
        let heading = self.new_heading(typed, "")?;
        self.change_grid(List::Units, |grid| grid.add_column(&heading))?;
        Ok(edited(
            format!("adding the column {}", tidy(typed)),
            List::Units,
            None,
        ))
    }

    pub(super) fn rename_column(&mut self, column: &str, typed: &str) -> Result<()> {
        let heading = self.new_heading(typed, column)?;
        self.change_grid(List::Units, |grid| grid.rename_column(column, &heading))
    }

    /// The columns of the table of units that a club can do without, each with what it is called.
    pub fn spare_columns(&self) -> super::Options {
        let Ok(grid) = self.grid(List::Units) else {
            return Vec::new();
        };
        let usual = [
            ("resolve", "Resolve, with its boxes"),
            ("coins", "Cost in coins"),
        ];
        let usual = usual
            .into_iter()
            .filter(|(column, _)| grid.items().any(|row| !grid.raw(row, column).is_empty()));
        let own = grid
            .stats()
            .into_iter()
            .map(|stat| (format!("stat:{stat}"), stat));
        usual
            .map(|(column, name)| (column.to_owned(), name.to_owned()))
            .chain(own)
            .collect()
    }

    pub(super) fn remove_column(&mut self, column: &str) -> Result<Edited> {
        let spare = self
            .spare_columns()
            .into_iter()
            .find(|(other, _)| other == column);
        let (_, name) = spare
            .ok_or_else(|| Error::stale("That column has been renamed or removed meanwhile."))?;
        self.change_grid(List::Units, |grid| grid.remove_column(column))?;
        Ok(edited(
            format!("removing the column {name}"),
            List::Units,
            None,
        ))
    }

    /// The built-in one, with this war's units in place of any that it lacks.
    pub(super) fn add_pre_battle_game(&mut self) -> Result<Edited> {
        let (names, units) = (self.names(List::Units), self.choices(List::Units));
        let mut spare = units.iter().rev().map(|(id, _)| id).cycle();
        self.change_grid(List::Actions, |grid| {
            for row in grid.items().collect_vec() {
                if let Some(unit) = spare
                    .next()
                    .filter(|_| !names.knows(&grid.text(row, "unit")))
                {
                    grid.set(row, "unit", unit);
                }
            }
        })?;
        Ok(edited(
            "adding the pre-battle game".to_owned(),
            List::Actions,
            None,
        ))
    }
}
