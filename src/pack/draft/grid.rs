//! A sheet as its cells, so that one can be changed and all the rest written back.

use itertools::Itertools;

use crate::base::Sides;
use crate::base::names::fold;
use crate::base::text::cell;
use crate::pack::SideName;
use crate::pack::read::headings::{Columns, stat_heading};
use crate::pack::read::lists;
use crate::pack::read::place::File;
use crate::pack::read::records::Records;
use crate::pack::read::values::{self, tidy};

#[derive(Clone)]
pub struct Grid {
    separator: char,
    /// Any title and notes.
    above: Vec<Vec<String>>,
    /// Each as it is written, with the column that it names if Muster knows it.
    headings: Vec<(String, Option<&'static str>)>,
    rows: Vec<Vec<String>>,
    /// The column that tells one row from another.
    id: &'static str,
    columns: Columns,
}

impl Grid {
    /// With only the columns that are needed.
    pub fn empty(file: File) -> Grid {
        let columns = lists::columns(file, &Sides::default());
        Grid {
            separator: ',',
            above: Vec::new(),
            headings: columns
                .needed
                .iter()
                .map(|&name| (name.to_owned(), Some(name)))
                .collect(),
            rows: Vec::new(),
            id: columns.needed[0],
            columns,
        }
    }

    pub fn of(file: File, rows: Vec<Vec<(String, String)>>) -> Grid {
        let mut grid = Grid::empty(file);
        for cells in rows {
            let row = grid.push();
            for (column, text) in cells {
                // A column of the club's own is wanted even while it is blank.
                if stat_heading(&column).is_some() {
                    grid.add_column(&column);
                }
                grid.set(row, &column, &text);
            }
        }
        grid
    }

    /// None if its rows or headings cannot be made out. It need not have every column.
    pub fn read(file: File, sides: &Sides<SideName>, text: &str) -> Option<Grid> {
        let columns = lists::columns(file, sides);
        let header = columns
            .header(text)
            .filter(|header| !header.is_among_rows(text))?;
        let records = Records::new(text, header.separator)
            .map_ok(|cells| cells.into_iter().map(String::from).collect_vec());
        let mut above: Vec<Vec<String>> = records.try_collect().ok()?;
        let rows = above.split_off(header.row);
        let headings = above
            .pop()?
            .into_iter()
            .zip(header.cells)
            .map(|(heading, (_, name))| (heading, name));
        Some(Grid {
            separator: header.separator,
            above,
            headings: headings.collect(),
            rows,
            id: columns.needed[0],
            columns,
        })
    }

    pub fn bytes(&self) -> Vec<u8> {
        // LibreOffice splits at any semicolon that is not quoted.
        let quoted = |cell: &String| match cell.contains([',', ';', '\t', '"', '\n']) {
            true => format!("\"{}\"", cell.replace('"', "\"\"")),
            false => cell.clone(),
        };
        let headings = self
            .headings
            .iter()
            .map(|heading| heading.0.clone())
            .collect_vec();
        let lines = self.above.iter().chain([&headings]).chain(&self.rows);
        let text: String = lines
            .map(|cells| cells.iter().map(quoted).join(&self.separator.to_string()) + "\n")
            .collect();
        // Excel takes a file for UTF-8 only if it is marked so.
        let mark = if text.is_ascii() { "" } else { "\u{feff}" };
        (mark.to_owned() + &text).into_bytes()
    }

    /// By Muster's name for the column, or by its heading.
    fn index(&self, column: &str) -> Option<usize> {
        let named = self
            .headings
            .iter()
            .position(|(_, name)| *name == Some(column));
        named.or_else(|| {
            self.headings
                .iter()
                .position(|(heading, _)| !column.is_empty() && fold(heading) == fold(column))
        })
    }

    /// Muster's name for the column that has this heading, or else the heading.
    pub fn column<'a>(&'a self, heading: &'a str) -> &'a str {
        let found = self.index(heading).map(|index| &self.headings[index]);
        found.map_or(heading, |(written, name)| {
            name.filter(|_| stat_heading(written).is_none())
                .unwrap_or(heading)
        })
    }

    pub fn has(&self, column: &str) -> bool {
        self.index(column).is_some()
    }

    pub fn headings(&self) -> impl Iterator<Item = &str> {
        self.headings.iter().map(|heading| heading.0.trim())
    }

    /// The headings of the club's own columns, without their mark.
    pub fn stats(&self) -> Vec<String> {
        let used = self.headings.iter().filter(|(_, name)| name.is_some());
        used.filter_map(|(heading, _)| stat_heading(heading))
            .map(tidy)
            .collect()
    }

    /// What a row has under the headings that Muster does not read.
    pub fn notes(&self, row: usize) -> Vec<(String, String)> {
        let unread = self
            .headings
            .iter()
            .zip(&self.rows[row])
            .filter(|((_, name), cell)| name.is_none() && !cell.trim().is_empty());
        unread
            .map(|((heading, _), cell)| (tidy(heading), tidy(cell)))
            .collect()
    }

    /// The rows that hold something, which the reader takes for items.
    pub fn items(&self) -> impl Iterator<Item = usize> {
        let is_filled = |cells: &Vec<String>| {
            cells
                .iter()
                .zip(&self.headings)
                .any(|(cell, (_, name))| name.is_some() && !cell.trim().is_empty())
        };
        self.rows.iter().positions(is_filled)
    }

    /// From a row's number in a spreadsheet.
    pub fn row_numbered(&self, number: usize) -> Option<usize> {
        number
            .checked_sub(self.above.len() + 2)
            .filter(|&row| row < self.rows.len())
    }

    pub fn raw(&self, row: usize, column: &str) -> &str {
        self.index(column)
            .and_then(|index| self.rows[row].get(index))
            .map_or("", |cell| cell.trim())
    }

    pub fn text(&self, row: usize, column: &str) -> String {
        values::without_guards(&tidy(self.raw(row, column)))
    }

    pub fn id(&self, row: usize) -> String {
        values::id(&self.text(row, self.id)).into()
    }

    pub fn set_id(&mut self, row: usize, id: &str) {
        // A sheet with no ids goes by its names.
        if !["name", "table"].contains(&self.id) {
            self.set(row, self.id, id);
        }
    }

    /// Each item with its id, which is made unlike any other where the sheet is at fault.
    pub fn keys(&self) -> Vec<(usize, String)> {
        let mut seen = std::collections::HashMap::new();
        let key = |row| {
            let id = self.id(row);
            let nth: &mut usize = seen.entry(id.clone()).or_default();
            *nth += 1;
            // A browser would take a key of dots for a part of the path.
            (
                row,
                if *nth == 1 && id.contains(char::is_alphanumeric) {
                    id
                } else {
                    format!("{id}~{nth}")
                },
            )
        };
        match self.id {
            "table" => self
                .tables()
                .into_iter()
                .map(|rows| rows[0])
                .map(key)
                .collect(),
            _ => self.items().map(key).collect(),
        }
    }

    pub fn find(&self, key: &str) -> Option<usize> {
        self.keys()
            .into_iter()
            .find(|(_, other)| other == key)
            .map(|(row, _)| row)
    }

    pub fn key(&self, row: usize) -> String {
        self.keys()
            .into_iter()
            .find(|(other, _)| *other == row)
            .map(|(_, key)| key)
            .unwrap_or_default()
    }

    pub fn add_column(&mut self, heading: &str) -> usize {
        if let Some(index) = self.index(heading) {
            return index;
        }
        // Cells that have no heading must not come under this one.
        let width = self
            .rows
            .iter()
            .map(Vec::len)
            .fold(self.headings.len(), usize::max);
        self.headings.resize(width, Default::default());
        self.headings.push((
            cell(heading),
            self.columns.all().find(|name| *name == heading),
        ));
        self.rows
            .iter_mut()
            .for_each(|cells| cells.resize(width + 1, String::new()));
        width
    }

    pub fn rename_column(&mut self, column: &str, heading: &str) {
        if let Some(index) = self.index(column) {
            self.headings[index].0 = cell(heading);
        }
    }

    pub fn remove_column(&mut self, column: &str) {
        let Some(index) = self.index(column) else {
            return;
        };
        self.headings.remove(index);
        for cells in self.rows.iter_mut().filter(|cells| cells.len() > index) {
            cells.remove(index);
        }
    }

    /// A spreadsheet will show it as text, whatever it starts with.
    pub fn set(&mut self, row: usize, column: &str, text: &str) {
        if text.is_empty() && !self.has(column) {
            return;
        }
        let index = self.add_column(column);
        let cells = &mut self.rows[row];
        cells.resize(cells.len().max(self.headings.len()), String::new());
        cells[index] = if text.parse::<i32>().is_ok() {
            text.to_owned()
        } else {
            text.lines().map(cell).join("\n")
        };
    }

    /// A blank row at the end.
    pub fn push(&mut self) -> usize {
        self.rows.push(vec![String::new(); self.headings.len()]);
        self.rows.len() - 1
    }

    /// Gives the new row, which follows its original.
    pub fn copy(&mut self, row: usize) -> usize {
        self.rows.insert(row + 1, self.rows[row].clone());
        row + 1
    }

    /// Gives the new row, which is blank.
    pub fn insert_after(&mut self, row: usize) -> usize {
        self.rows
            .insert(row + 1, vec![String::new(); self.headings.len()]);
        row + 1
    }

    pub fn remove(&mut self, row: usize) {
        self.rows.remove(row);
    }

    /// Whether any row has a cell that no heading accounts for.
    pub fn has_strays(&self) -> bool {
        let is_stray = |(index, cell): (usize, &String)| {
            !cell.trim().is_empty()
                && self
                    .headings
                    .get(index)
                    .is_none_or(|heading| heading.0.trim().is_empty())
        };
        self.rows
            .iter()
            .any(|cells| cells.iter().enumerate().any(is_stray))
    }
}
