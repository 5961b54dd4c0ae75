//! A club's tables to roll on.

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::Pack;
use crate::base::names::{self, Candidate};
use crate::base::{Error, Hint, Id, Result, is_default};
use crate::dice::Expression;

/// One row of one table, as the pack's sheet has it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TableRow {
    /// The table's name, spelled alike in all its rows.
    pub table: Id,
    pub dice: Expression,
    pub roll: Span,
    pub text: String,
}

/// The totals that give a row. None is no bound.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Span {
    #[serde(skip_serializing_if = "is_default")]
    pub least: Option<i32>,
    #[serde(skip_serializing_if = "is_default")]
    pub most: Option<i32>,
}

/// In words that no spreadsheet takes for a date.
impl std::fmt::Display for Span {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match (self.least, self.most) {
            (Some(least), Some(most)) if least == most => write!(f, "{least}"),
            (Some(least), Some(most)) => write!(f, "{least} to {most}"),
            (Some(least), None) => write!(f, "{least} or more"),
            (None, Some(most)) => write!(f, "{most} or less"),
            (None, None) => f.write_str("any"),
        }
    }
}

pub struct RollTable<'a> {
    pub name: &'a Id,
    pub dice: &'a Expression,
    /// From the lowest, each with its place among the pack's. There is at least one.
    pub rows: Vec<(usize, &'a TableRow)>,
}

impl<'a> RollTable<'a> {
    /// A total that no row has takes the row below it, or else the first.
    pub fn row_for(&self, total: i32) -> &'a TableRow {
        let reached = self
            .rows
            .iter()
            .rfind(|(_, row)| row.roll.least <= Some(total));
        reached.unwrap_or(&self.rows[0]).1
    }
}

impl Pack {
    /// In the order of their first rows.
    pub fn roll_tables(&self) -> Vec<RollTable<'_>> {
        let tables = self
            .tables
            .iter()
            .enumerate()
            .into_group_map_by(|(_, row)| &row.table);
        let tables = tables.into_values().sorted_by_key(|rows| rows[0].0);
        let table = |mut rows: Vec<(usize, &'_ TableRow)>| {
            let first = &self.tables[rows[0].0];
            rows.sort_by_key(|(_, row)| row.roll);
            RollTable {
                name: &first.table,
                dice: &first.dice,
                rows: rows
                    .into_iter()
                    .map(|(at, _)| (at, &self.tables[at]))
                    .collect(),
            }
        };
        tables.map(table).collect()
    }

    pub fn find_table(&self, typed: &str) -> Result<RollTable<'_>> {
        if self.tables.is_empty() {
            return Err(
                Error::refused("This war has no tables to roll on.").hint(Hint::WriteTables)
            );
        }
        let tables = self
            .roll_tables()
            .into_iter()
            .map(|table| (table.name, table));
        names::find(
            "table",
            typed,
            tables.map(|(name, table)| Candidate::new(table, name, name)),
        )
    }
}
