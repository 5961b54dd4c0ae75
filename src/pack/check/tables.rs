//! The checks on a club's tables.

use itertools::Itertools;

use super::{Checker, Part};
use crate::base::limits;
use crate::base::text::excerpt;
use crate::pack::{Pack, RollTable, Span};

impl Checker<'_> {
    pub(super) fn table_rows(&mut self) {
        for (item, row) in self.pack.tables.iter().enumerate() {
            let at = |field| Part::Tables.at(item, field);
            self.name(at("table"), &row.table);
            self.text(at("text"), &row.text, limits::TEXT_CHARS);
            if let Err(error) = row.dice.check() {
                self.fault(at("dice"), error.message());
            }
        }
    }

    pub(super) fn gaps_and_overlaps(&mut self) {
        for RollTable { name, dice, rows } in self.pack.roll_tables() {
            let name = excerpt(name);
            if let Some(&(item, row)) = rows.iter().find(|(_, row)| row.dice != *dice) {
                let cause = format_args!(
                    "{name} is rolled with {dice}, and this row has {}. Give it one roll.",
                    row.dice
                );
                self.fault(Part::Tables.at(item, "dice"), cause);
            }
            // A roll that could not be read has been reported, and leaves a gap.
            if rows.iter().any(|(_, row)| row.roll == Span::default()) {
                continue;
            }
            for (&(lower, below), &(item, row)) in rows.iter().tuple_windows() {
                let spot = Part::Tables.at(item, "roll").and(lower);
                let Some((most, least)) = below
                    .roll
                    .most
                    .zip(row.roll.least)
                    .filter(|(most, least)| most < least)
                else {
                    let (below, own) = (below.roll, row.roll);
                    let cause = format_args!(
                        "In {name}, the rows for {below} and for {own} overlap. Give each total one row."
                    );
                    self.fault(spot, cause);
                    continue;
                };
                if let Some(first) = (most + 1..least).find(|&total| !dice.skips(total)) {
                    let last = (first..least).rfind(|&total| !dice.skips(total));
                    let gap = Span {
                        least: Some(first),
                        most: last,
                    };
                    self.fault(
                        spot,
                        format_args!(
                            "{name} has a gap: no row is for {gap}. Add one, or widen another."
                        ),
                    );
                }
            }
        }
    }
}

/// The end row serves for what lies past it, but a row may have been left out.
pub fn short_ends(pack: &Pack) -> Vec<String> {
    let remarks = pack.roll_tables().into_iter().flat_map(|table| {
        let ends = table.dice.span().into_iter().zip(["first", "last"]);
        ends.filter_map(move |(total, end)| {
            let Span { least, most } = table.row_for(total).roll;
            let is_past = least > Some(total) || most.is_some_and(|most| most < total);
            is_past.then(|| {
                format!(
                    "The table {} has no row for {total}, so its {end} row serves.",
                    table.name
                )
            })
        })
    });
    remarks.collect()
}
