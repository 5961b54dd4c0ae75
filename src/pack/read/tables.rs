//! `tables.csv`.

use super::headings::Columns;
use super::place::File;
use super::sheet::Row;
use super::{Reader, values};
use crate::base::names::fold;
use crate::base::text::excerpt;
use crate::dice::Expression;
use crate::pack::{Span, TableRow};

/// No dice give more, and a spreadsheet's number for any day of this century is larger.
const MOST_TOTAL: i32 = 20_000;

pub fn columns() -> Columns {
    Columns::new(&["table", "dice", "roll", "text"], &[], &[])
        .or("table", "name,table name")
        .or("dice", "die")
        .or("roll", "range,total,score,rolls")
        .or("text", "result,effect,outcome,description")
}

impl Reader<'_> {
    /// A row may leave its table's name and dice to the row above, as merged cells do.
    pub(super) fn tables(&mut self) -> Vec<TableRow> {
        let mut known: std::collections::HashMap<String, TableRow> = Default::default();
        let mut above = String::new();
        self.rows(File::Tables, |row| {
            let name = row.text("table");
            if !name.is_empty() {
                above = fold(&name);
            }
            let first = known.get(&above);
            let dice = match first.filter(|_| row.is_blank("dice")) {
                Some(first) => Some(first.dice.clone()),
                None => row.needed("dice", "the dice, such as d6, 2d6 or D66", |text| Expression::parse(text).ok()),
            };
            let dice = dice.or(first.map(|first| first.dice.clone()));
            let dice = dice.unwrap_or_else(|| Expression::parse("d6").unwrap_or_default());
            let read = TableRow {
                table: first.map_or(name.into(), |first| first.table.clone()),
                roll: roll(row, &dice).unwrap_or_default(),
                text: row.lines("text"),
                dice,
            };
            if row.is_blank("text") {
                row.fault("text", "This is empty. Write what the roll gives, even if that is \"Nothing happens\".");
            }
            known.entry(above.clone()).or_insert_with(|| read.clone());
            read
        })
    }
}

fn roll(row: &mut Row, dice: &Expression) -> Option<Span> {
    let typed = row.text("roll");
    if span(&typed, dice).is_none() && is_a_date(&typed) {
        let cause = format!(
            "The spreadsheet has turned this range into the date \"{}\". Write it in words, as in 1 to 2.",
            excerpt(&typed)
        );
        row.fault("roll", cause);
        return None;
    }
    let wanted = "a total or a range from low to high, such as 3, 1-2, 7+ or -2 or less";
    row.needed("roll", wanted, |text| span(text, dice))
}

/// Whether it reads as a roll of some dice or other.
#[cfg(feature = "print")]
pub fn is_a_roll(typed: &str) -> bool {
    Expression::parse("d100").is_ok_and(|dice| span(typed.trim(), &dice).is_some())
}

fn span(typed: &str, dice: &Expression) -> Option<Span> {
    let text = values::simple(typed).replace('≤', "<=").replace('≥', ">=");
    let total = |text: &str| {
        // Percentile dice show 00 for 100.
        let total = if text.trim() == "00" && dice.span()[1] == 100 {
            100
        } else {
            values::whole(text.trim())?
        };
        i32::try_from(total)
            .ok()
            .filter(|total| (-MOST_TOTAL..=MOST_TOTAL).contains(total))
    };
    let marked = |before: [&str; 2], after: [&str; 5]| {
        let first = before.into_iter().find_map(|mark| text.strip_prefix(mark));
        total(first.or_else(|| after.into_iter().find_map(|mark| text.strip_suffix(mark)))?)
    };
    let least = marked(
        [">=", "at least"],
        ["+", "or more", "or higher", "or over", "and over"],
    );
    let most = marked(
        ["<=", "up to"],
        ["-", "or less", "or lower", "or under", "and under"],
    );
    let mut ranges = text.match_indices('-').chain(text.match_indices("to"));
    let range =
        ranges.find_map(|(at, mark)| total(&text[..at]).zip(total(&text[at + mark.len()..])));
    match total(&text).map(|only| (only, only)).or(range) {
        Some((least, most)) => (least <= most).then_some(Span {
            least: Some(least),
            most: Some(most),
        }),
        None => least.or(most).map(|_| Span { least, most }),
    }
}

/// "2-Jan", "Jan-02", "02.01.2026" or the day's number, 46024, in whichever language.
fn is_a_date(typed: &str) -> bool {
    let parts: Vec<&str> = typed
        .split(|c: char| !c.is_alphanumeric())
        .filter(|part| !part.is_empty())
        .collect();
    let is_number = |part: &&&str| part.bytes().all(|byte| byte.is_ascii_digit());
    match (parts.iter().filter(is_number).count(), parts.len()) {
        (1, 1) => parts[0].len() == 5,
        (1, 2) => !typed.contains(' ') || typed.contains('.'),
        (2, 2) => typed.contains('/'),
        (2, 3) => !typed.contains(' ') || parts[2].len() == 4,
        (numbers, _) => numbers >= 3 && parts.iter().any(|part| part.len() > 1),
    }
}
