//! A CSV file as rows whose cells are found by their heading, and read with their place to hand.

use std::borrow::Cow;
use std::fmt::Display;

use super::Reader;
use super::place::{File, Place, Position};
use super::records::{Records, Unclosed};
use super::values::{self, Names, tidy};
use crate::base::names::fold;
use crate::base::text::{excerpt, list};
use crate::base::{Id, limits};
use crate::pack::faults::Faults;

/// How far down the headings may be, below a title and notes.
const TITLE_ROWS: usize = 100;
/// No cell of a pack needs more, and tidying it would be slow.
const CELL_BYTES: usize = 8 * limits::TEXT_CHARS;

/// The headings that a file must have, and those that it may have. Any others are ignored.
pub struct Columns {
    pub needed: &'static [&'static str],
    pub optional: &'static [&'static str],
}

struct Header {
    separator: char,
    row: usize,
    /// Each cell of the row, with the column that it names if it names one.
    cells: Vec<(String, Option<&'static str>)>,
}

pub struct Row<'a> {
    header: &'a Header,
    cells: &'a [Cow<'a, str>],
    place: Place,
    faults: &'a mut Faults<Place>,
}

impl Columns {
    fn all(&self) -> impl Iterator<Item = &'static str> {
        self.needed.iter().chain(self.optional).copied()
    }

    /// The row that names most columns, under whichever separator shows most of them.
    fn header(&self, text: &str) -> Option<Header> {
        let folded: Vec<(String, &'static str)> =
            self.all().map(|name| (fold(name), name)).collect();
        let column = |cell: &str| {
            let cell = fold(&excerpt(cell.trim())).replace("neighbors", "neighbours");
            folded
                .iter()
                .find(|(folded, _)| *folded == cell)
                .map(|&(_, name)| name)
        };
        let (mut best, mut most) = (None, 1);
        for separator in [',', ';', '\t'] {
            for (cells, row) in Records::new(text, separator)
                .map_while(Result::ok)
                .zip(1..=TITLE_ROWS)
            {
                let cells = cells
                    .iter()
                    .map(|cell| (excerpt(cell.trim()), column(cell)))
                    .collect();
                let header = Header {
                    separator,
                    row,
                    cells,
                };
                if self.needed.iter().all(|name| header.index(name).is_some()) {
                    return Some(header);
                }
                let named = self
                    .all()
                    .filter(|name| header.index(name).is_some())
                    .count();
                if named > most {
                    (best, most) = (Some(header), named);
                }
            }
        }
        best
    }
}

impl Header {
    fn index(&self, column: &str) -> Option<usize> {
        self.cells
            .iter()
            .position(|(_, name)| *name == Some(column))
    }

    /// Whether what lies above is too full to be a title, and would be lost if it were taken for one.
    fn is_among_rows(&self, text: &str) -> bool {
        let above = Records::new(text, self.separator)
            .map_while(Result::ok)
            .take(self.row - 1);
        let filled = |cells: &[Cow<str>]| {
            let known = cells
                .iter()
                .zip(&self.cells)
                .filter(|(_, (_, name))| name.is_some());
            known.filter(|(cell, _)| !cell.trim().is_empty()).count()
        };
        above.filter(|cells| filled(cells) >= 3).count() >= 2
    }

    /// What is wrong with one of the headings.
    fn flaw(&self, column: &str, needed: bool) -> Option<String> {
        // Ignored as an extra column, a misspelt heading would silently lose all that is under it.
        let misspelt = |(cell, name): &&(String, Option<&str>)| {
            name.is_none()
                && column.len() > 3
                && strsim::osa_distance(&fold(cell), &fold(column)) == 1
        };
        match self
            .cells
            .iter()
            .filter(|(_, name)| *name == Some(column))
            .count()
        {
            0 => match self.cells.iter().find(misspelt) {
                Some((cell, _)) => Some(format!(
                    "The heading \"{cell}\" is not known. Did you mean {column}?"
                )),
                None => needed
                    .then(|| format!("There is no {column} column. Add one with that heading.")),
            },
            1 => None,
            _ => Some(format!(
                "Two columns are headed {column}. Delete or rename one."
            )),
        }
    }
}

impl Reader<'_> {
    /// Adds an item to `items` for each row of a file.
    pub(super) fn sheet<T>(
        &mut self,
        file: File,
        columns: &Columns,
        items: &mut Vec<T>,
        mut read: impl FnMut(&mut Row) -> T,
    ) -> Option<()> {
        let text = self.text(file)?;
        let header = self.header(file, columns, &text)?;
        for (cells, row) in Records::new(&text, header.separator)
            .zip(1..)
            .skip(header.row)
        {
            let place = file.at(Position::Row(row));
            let cells = match cells {
                Ok(cells) => cells,
                Err(Unclosed(index)) => {
                    let column = header
                        .cells
                        .get(index)
                        .and_then(|(_, name)| *name)
                        .unwrap_or("");
                    let cause = "A quotation mark opens this cell and none closes it. Add one, or take it out.";
                    return self.give_up(place.column(column), cause);
                }
            };
            let blank = |cell: &Cow<str>| cell.trim().is_empty();
            if cells
                .iter()
                .zip(&header.cells)
                .all(|(cell, (_, name))| name.is_none() || blank(cell))
            {
                continue;
            }
            if !cells.iter().skip(header.cells.len()).all(blank) {
                let separator = if header.separator == '\t' {
                    "tab".into()
                } else {
                    format!("\"{}\"", header.separator)
                };
                let fix =
                    format_args!("Put quotation marks round any cell that holds a {separator}");
                self.faults.add(
                    place.clone(),
                    format_args!("This row has more cells than there are headings. {fix}."),
                );
            }
            self.places
                .insert((file.part(), items.len()), place.clone());
            items.push(read(&mut Row {
                header: &header,
                cells: &cells,
                place,
                faults: &mut self.faults,
            }));
            // One too many is enough for the checks to refuse.
            if items.len() > file.part().limit() {
                break;
            }
        }
        Some(())
    }

    fn header(&mut self, file: File, columns: &Columns, text: &str) -> Option<Header> {
        let Some(header) = columns.header(text) else {
            let headings = list(columns.needed, "and");
            return self.give_up(
                file.whole(),
                format_args!("There is no row of headings. Add one with {headings}."),
            );
        };
        if header.is_among_rows(text) {
            let cause =
                "The headings have been sorted in among the rows. Move them back to the top.";
            return self.give_up(file.at(Position::Row(header.row)), cause);
        }
        let mut sound = true;
        for column in columns.all() {
            if let Some(cause) = header.flaw(column, columns.needed.contains(&column)) {
                self.give_up::<()>(file.at(Position::Row(header.row)), cause);
                sound = false;
            }
        }
        sound.then_some(header)
    }
}

/// Each reading reports a cell that it cannot use, and treats it as empty.
impl<'a> Row<'a> {
    pub fn fault(&mut self, column: &str, cause: impl Display) {
        self.faults.add(self.place.column(column), cause);
    }

    fn raw(&self, column: &str) -> &'a str {
        self.header
            .index(column)
            .and_then(|index| self.cells.get(index))
            .map_or("", |cell| cell.trim())
    }

    pub fn is_blank(&self, column: &str) -> bool {
        self.raw(column).is_empty()
    }

    pub fn text(&mut self, column: &str) -> String {
        let raw = self.raw(column);
        if raw.len() > CELL_BYTES {
            self.fault(column, "This cell is far too long. Shorten it.");
            return String::new();
        }
        let text = tidy(raw);
        if values::is_formula_error(&text) {
            let fix = "Type it again without +, - or = in front: write add 1 horse for +1 horse";
            let text = excerpt(&text);
            self.fault(
                column,
                format_args!("The spreadsheet took this for a formula, and saved {text}. {fix}."),
            );
            return String::new();
        }
        if let Some(cause) = values::unprintable(&text) {
            self.fault(column, cause);
            return String::new();
        }
        // An apostrophe is how people stop a spreadsheet from seeing a formula.
        match text.strip_prefix('\'') {
            Some(rest) if values::simple(rest).starts_with(['+', '-', '=', '@']) => rest.to_owned(),
            _ => text,
        }
    }

    pub fn id(&mut self, column: &str) -> Id {
        values::id(&self.text(column))
    }

    fn list(&mut self, column: &str, separators: &[char]) -> Vec<String> {
        if self.text(column).is_empty() {
            return Vec::new();
        }
        let items = self
            .raw(column)
            .split(separators)
            .map(tidy)
            .filter(|item| !item.is_empty());
        // No list may be longer than a map's regions, and one too many is enough for the checks to refuse.
        items.take(limits::REGIONS + 1).collect()
    }

    pub fn aliases(&mut self) -> Vec<String> {
        self.list("aliases", &[';', '\n'])
    }

    /// Regions as they were typed.
    pub fn regions(&mut self, column: &str) -> Vec<String> {
        self.list(column, &[';', ',', '\n'])
    }

    /// The id of something in another list.
    pub fn reference(&mut self, column: &str, names: &Names) -> Id {
        names.counted(&self.text(column))
    }

    /// None if the cell is empty. `wanted` ends the sentence "Write ...".
    pub fn optional<T>(
        &mut self,
        column: &str,
        wanted: impl Display,
        read: impl Fn(&str) -> Option<T>,
    ) -> Option<T> {
        let text = Some(self.text(column)).filter(|text| !text.is_empty())?;
        let value = read(&text);
        if value.is_none() {
            self.fault(
                column,
                format_args!("\"{}\" will not do here. Write {wanted}.", excerpt(&text)),
            );
        }
        value
    }

    pub fn needed<T>(
        &mut self,
        column: &str,
        wanted: impl Display,
        read: impl Fn(&str) -> Option<T>,
    ) -> Option<T> {
        if tidy(&excerpt(self.raw(column))).is_empty() {
            self.fault(column, format_args!("This is empty. Write {wanted}."));
        }
        self.optional(column, wanted, read)
    }

    pub fn flag(&mut self, column: &str) -> bool {
        self.optional(column, "yes, or leave it empty", values::yes_or_no)
            .unwrap_or(false)
    }

    pub fn count(&mut self, column: &str) -> Option<u8> {
        self.optional(column, COUNT, number)
    }

    pub fn copies(&mut self) -> u8 {
        self.needed("copies", COUNT, number).unwrap_or(1)
    }

    pub fn points(&mut self) -> i8 {
        let points = |text: &str| number(text).filter(|points| (-20..=20).contains(points));
        self.optional("points", "a whole number from -20 to 20", points)
            .unwrap_or(0)
    }
}

const COUNT: &str = "a whole number from 0 to 255";

pub fn number<T: TryFrom<i64>>(text: &str) -> Option<T> {
    values::whole(text)?.try_into().ok()
}

/// One of a fixed list of words, in any case.
pub fn word<T: Copy + Display>(text: &str, all: &[T]) -> Option<T> {
    let text = fold(text);
    all.iter()
        .copied()
        .find(|word| fold(&word.to_string()) == text)
}
