//! Splits CSV text into rows and cells.
//!
//! The `csv` crate will not do here. It skips empty lines, so its rows are not a spreadsheet's; it
//! misses a quote that has a space before it; and it lets an unclosed quote swallow the rows below.

use std::borrow::Cow;

/// As wide as a spreadsheet goes. What lies beyond is dropped, to bound memory.
const COLUMNS: usize = 16_384;

/// A quotation mark opens the cell with this index, and nothing closes it.
#[derive(Debug, PartialEq)]
pub struct Unclosed(pub usize);

pub struct Records<'a> {
    rest: &'a str,
    separator: char,
}

impl<'a> Records<'a> {
    pub fn new(text: &'a str, separator: char) -> Self {
        Records {
            rest: text,
            separator,
        }
    }

    /// Takes one cell, up to the separator or line end. None if its quote is never closed.
    fn cell(&mut self) -> Option<Cow<'a, str>> {
        let ends = [self.separator, '\n'];
        let padding = |c: char| c.is_whitespace() && !ends.contains(&c);
        if let Some(quoted) = self.rest.trim_start_matches(padding).strip_prefix('"') {
            let (inside, after) = quoted.split_at(closing_quote(quoted)?);
            let after = after[1..].trim_start_matches(padding);
            if after.is_empty() || after.starts_with(ends) {
                self.rest = after;
                return Some(inside.replace("\"\"", "\"").into());
            }
            // On one line this is a name such as "Boy" the dog. Further down, it opens another cell.
            if inside.contains('\n') {
                return None;
            }
        }
        let (cell, rest) = self
            .rest
            .split_at(self.rest.find(ends).unwrap_or(self.rest.len()));
        self.rest = rest;
        Some(cell.into())
    }
}

fn closing_quote(quoted: &str) -> Option<usize> {
    let mut from = 0;
    loop {
        let quote = from + quoted[from..].find('"')?;
        if !quoted[quote + 1..].starts_with('"') {
            return Some(quote);
        }
        from = quote + 2;
    }
}

impl<'a> Iterator for Records<'a> {
    type Item = Result<Vec<Cow<'a, str>>, Unclosed>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.rest.is_empty() {
            return None;
        }
        let mut cells = Vec::new();
        loop {
            let Some(cell) = self.cell() else {
                self.rest = "";
                return Some(Err(Unclosed(cells.len())));
            };
            if cells.len() < COLUMNS {
                cells.push(cell);
            }
            let mut rest = self.rest.chars();
            let end = rest.next();
            self.rest = rest.as_str();
            if end != Some(self.separator) {
                return Some(Ok(cells));
            }
        }
    }
}
