//! A table to roll on is several rows of its sheet, and one item of the editor's.

use itertools::Itertools;

use super::{Draft, Grid, List};
use crate::base::names::fold;
use crate::base::text::excerpt;
use crate::base::{Error, Result, limits};
use crate::pack::read::values;

/// Where a line of a table's text ends its roll.
const AFTER_THE_ROLL: [char; 2] = [':', '\t'];

impl Grid {
    /// Each table's rows. One with no name belongs to the table above it.
    pub(super) fn tables(&self) -> Vec<Vec<usize>> {
        let mut above = String::new();
        let named = self.items().map(|row| {
            above = Some(fold(&self.text(row, "table")))
                .filter(|name| !name.is_empty())
                .unwrap_or(above.clone());
            (above.clone(), row)
        });
        named.into_group_map().into_values().sorted().collect()
    }

    pub(super) fn table_of(&self, row: usize) -> Vec<usize> {
        self.tables()
            .into_iter()
            .find(|rows| rows.contains(&row))
            .unwrap_or_default()
    }

    /// A line for each row: "1 to 2: Rain".
    pub(super) fn table_as_text(&self, row: usize) -> String {
        let line = |row| {
            format!(
                "{}: {}",
                self.text(row, "roll"),
                values::lines(self.raw(row, "text")).replace('\n', "\\n")
            )
        };
        self.table_of(row).into_iter().map(line).join("\n")
    }

    /// Rows keep whatever else they hold, by their order.
    fn set_table(&mut self, first: usize, lines: &[(String, String)]) {
        let mut rows = self.table_of(first);
        rows.drain(lines.len().min(rows.len())..)
            .rev()
            .for_each(|row| self.remove(row));
        while let Some(&last) = rows.last().filter(|_| rows.len() < lines.len()) {
            let row = self.insert_after(last);
            ["table", "dice"]
                .into_iter()
                .for_each(|column| self.set(row, column, &self.text(first, column)));
            rows.push(row);
        }
        for (row, (roll, text)) in rows.into_iter().zip(lines) {
            self.set(row, "roll", roll);
            self.set(row, "text", text);
        }
    }
}

impl Draft {
    pub(super) fn store_table(&mut self, first: usize, text: &str) -> Result<()> {
        let lines: Vec<_> = text
            .lines()
            .filter(|line| !line.trim().is_empty())
            .map(split)
            .collect();
        let grid = self.grid(List::Tables)?;
        if lines.is_empty()
            || grid.items().count() - grid.table_of(first).len() + lines.len() > limits::TABLE_ROWS
        {
            let most = limits::TABLE_ROWS;
            return Err(Error::refused(format!(
                "A table has at least one row, and all of them together at most {most}."
            )));
        }
        self.change_grid(List::Tables, |grid| grid.set_table(first, &lines))
    }

    /// Each takes the place of any that has its name.
    pub(super) fn paste_tables(&mut self, pasted: &Grid) -> Result<()> {
        for rows in pasted.tables() {
            let name = pasted.text(rows[0], "table");
            let find = |grid: &Grid| {
                grid.items()
                    .find(|&row| fold(&grid.text(row, "table")) == fold(&name))
            };
            if find(&*self.grid(List::Tables)?).is_none() {
                self.add(List::Tables, &name)?;
            }
            let first = find(&*self.grid(List::Tables)?).unwrap_or_default();
            self.store_table(first, &pasted.table_as_text(rows[0]))?;
            if pasted.has("dice") {
                self.store_in_every_row(first, "dice", &pasted.text(rows[0], "dice"))?;
            }
        }
        Ok(())
    }

    pub(super) fn store_in_every_row(
        &mut self,
        first: usize,
        column: &str,
        text: &str,
    ) -> Result<()> {
        if column == "table" {
            self.must_be_no_table(text, Some(first))?;
        }
        self.change_grid(List::Tables, |grid| {
            grid.table_of(first)
                .into_iter()
                .for_each(|row| grid.set(row, column, text))
        })
    }

    /// Two tables of one name would become one.
    pub(super) fn must_be_no_table(&self, name: &str, besides: Option<usize>) -> Result<()> {
        let grid = self.grid(List::Tables)?;
        let mut others = grid
            .tables()
            .into_iter()
            .map(|rows| rows[0])
            .filter(|&first| Some(first) != besides);
        match name.trim().is_empty()
            || others.any(|first| fold(&grid.text(first, "table")) == fold(name))
        {
            true => Err(Error::refused(format!(
                "A table needs a name of its own, and \"{}\" is not one.",
                excerpt(name)
            ))),
            false => Ok(()),
        }
    }
}

/// With no colon, the roll is the first word. It is kept in words, which no spreadsheet takes for a date.
fn split(line: &str) -> (String, String) {
    let line = line.trim();
    let by_colon = line
        .split_once(AFTER_THE_ROLL)
        .filter(|(roll, _)| crate::pack::read::tables::is_a_roll(roll));
    let by_words = (1..=3).rev().find_map(|words| {
        let (roll, text) = line.split_at(line.match_indices(' ').nth(words - 1)?.0);
        crate::pack::read::tables::is_a_roll(roll.trim_end_matches(['.', ')']))
            .then_some((roll.trim_end_matches(['.', ')']), text))
    });
    let (roll, text) = by_colon
        .or(by_words)
        .or(line.split_once(AFTER_THE_ROLL))
        .unwrap_or(("", line));
    let roll = values::simple(roll.trim());
    let range = roll.split_once('-').filter(|(least, most)| {
        [least, most]
            .iter()
            .all(|it| it.trim().parse::<u16>().is_ok())
    });
    (
        range.map_or(roll.clone(), |(least, most)| {
            format!("{} to {}", least.trim(), most.trim())
        }),
        values::lines(text),
    )
}
