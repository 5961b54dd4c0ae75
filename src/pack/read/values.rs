//! Words, numbers and names, as people and spreadsheets write them.

use std::collections::HashMap;

use itertools::{Itertools, join};
use unicode_normalization::UnicodeNormalization;

use crate::base::names::{fold, loosely};
use crate::base::text::{excerpt, plain};
use crate::base::{Id, limits};

/// Text on one line, with single spaces and without the marks that pasting leaves behind.
pub fn tidy(typed: &str) -> String {
    let unseen = |c: &char| matches!(c, '\u{feff}' | '\u{200b}' | '\u{ad}');
    let text: String = typed.chars().filter(|c| !unseen(c)).nfc().collect();
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

pub const BETWEEN_ALIASES: &[char] = &[';', '\n'];
pub const BETWEEN_NAMES: &[char] = &[';', ',', '\n'];

/// An apostrophe is how people, and Muster, stop a spreadsheet from seeing a formula.
pub fn without_guards(text: &str) -> String {
    let part = |part: &'_ str| {
        let is_sum = |rest: &&str| {
            simple(rest)
                .trim_start_matches([' ', '"'])
                .starts_with(['+', '-', '=', '@'])
        };
        part.strip_prefix('\'')
            .filter(is_sum)
            .unwrap_or(part)
            .to_owned()
    };
    text.split_inclusive(';').map(part).collect()
}

/// Text with its line breaks, however other card programs write them.
pub fn lines(cell: &str) -> String {
    let breaks = ["\\n", "<br>", "<br/>", "<br />", "<BR>"];
    let marked = breaks
        .iter()
        .fold(cell.to_owned(), |text, mark| text.replace(mark, "\n"));
    let lines = marked
        .trim()
        .lines()
        .map(|line| without_guards(&tidy(line)));
    lines
        .dedup_by(|a, b| a.is_empty() && b.is_empty())
        .join("\n")
}

pub fn items(cell: &str, separators: &[char]) -> Vec<String> {
    let items = cell
        .split(separators)
        .map(|item| tidy(&without_guards(item.trim())));
    // No list may be longer than a map's regions, and one too many is enough for the checks to refuse.
    items
        .filter(|item| !item.is_empty())
        .take(limits::REGIONS + 1)
        .collect()
}

/// Why tidy text cannot be printed.
pub fn unprintable(text: &str) -> Option<&'static str> {
    (plain(text) != text)
        .then_some("This holds a control character, which cannot be printed. Type it again.")
}

/// Lower case, with ordinary digits for wide ones and every kind of dash as a hyphen.
pub fn simple(text: &str) -> String {
    let dash = |c| matches!(c, '\u{2010}'..='\u{2015}' | '\u{2212}');
    text.nfkc()
        .collect::<String>()
        .to_lowercase()
        .replace(dash, "-")
}

/// A whole number, which a spreadsheet may have written as `11.0`, `11,00` or `1.1E+01`.
pub fn whole(text: &str) -> Option<i64> {
    let mut text = simple(text);
    if text.contains("e+") {
        text = text.replace(',', ".").parse::<f64>().ok()?.to_string();
    }
    let (number, fraction) = text.split_once(['.', ',']).unwrap_or((&text, ""));
    fraction
        .bytes()
        .all(|digit| digit == b'0')
        .then(|| number.parse().ok())?
}

/// An id in its one spelling. The checks refuse it if it is still not a plain word.
pub fn id(text: &str) -> Id {
    match whole(text) {
        Some(number) => number.to_string().into(),
        None => join(
            simple(text)
                .split([' ', '+'])
                .filter(|word| !word.is_empty()),
            "-",
        )
        .into(),
    }
}

/// A tick or its absence. Spreadsheets write TRUE and FALSE in their own language.
pub fn yes_or_no(text: &str) -> Option<bool> {
    match simple(text).as_str() {
        "yes" | "y" | "true" | "x" | "✓" | "✔" | "wahr" | "vrai" | "verdadero" | "vero"
        | "waar" => Some(true),
        "" | "-" | "no" | "n" | "false" | "falsch" | "faux" | "falso" | "onwaar" => Some(false),
        other => whole(other)
            .filter(|number| matches!(number, 0 | 1))
            .map(|number| number == 1),
    }
}

/// Whether a cell holds a spreadsheet's complaint, in any language, in place of what was typed.
pub fn is_formula_error(text: &str) -> bool {
    let marked = text.starts_with('#') && text.ends_with(['?', '!']) && !text.contains(' ');
    let numbered = text
        .strip_prefix("Err:")
        .is_some_and(|code| code.parse::<u16>().is_ok());
    marked || numbered || text == "#N/A"
}

/// The ids of one list, by every name that another file may use for them.
///
/// A prefix does not count, as it does in a command: a slip in a file would last the whole campaign.
#[derive(Default)]
pub struct Names(HashMap<String, Id>);

impl Names {
    pub fn new<'a>(
        items: impl Iterator<Item = (&'a Id, &'a String, &'a [String])> + Clone,
    ) -> Self {
        let ids = items.clone().map(|(id, ..)| (id.as_str(), id));
        let names = items.flat_map(|(id, name, aliases)| {
            [name]
                .into_iter()
                .chain(aliases)
                .map(move |name| (name.as_str(), id))
        });
        let (mut known, mut loose) = (HashMap::new(), HashMap::<_, Vec<&Id>>::new());
        for (spelling, id) in ids.chain(names) {
            known.entry(fold(spelling)).or_insert_with(|| id.clone());
            loose.entry(loosely(spelling)).or_default().push(id);
        }
        for (spelling, ids) in loose.into_iter().filter(|(_, ids)| ids.iter().all_equal()) {
            known.entry(spelling).or_insert_with(|| ids[0].clone());
        }
        Names(known)
    }

    pub fn knows(&self, typed: &str) -> bool {
        self.0.contains_key(&fold(typed))
    }

    /// The id that is meant, or else what was typed, for the checks to report.
    pub fn id(&self, typed: &str) -> Id {
        self.0
            .get(&fold(typed))
            .cloned()
            .unwrap_or_else(|| excerpt(typed).into())
    }

    /// The same for something that is counted, such as "Horses" or "1 dragoon".
    pub fn counted(&self, typed: &str) -> Id {
        let word = fold(typed);
        let endings = [
            ("", ""),
            ("s", ""),
            ("es", ""),
            ("ies", "y"),
            ("men", "man"),
            ("", "s"),
            ("man", "men"),
        ];
        let mut forms = endings
            .iter()
            .filter_map(|(old, new)| Some(format!("{}{new}", word.strip_suffix(old)?)));
        forms
            .find_map(|form| self.0.get(&form))
            .cloned()
            .unwrap_or_else(|| excerpt(typed).into())
    }
}

#[cfg(test)]
mod tests {
    use super::{id, whole};

    #[test]
    fn a_number_is_the_same_however_a_spreadsheet_writes_it() {
        for written in [
            "11", "11.0", "11,00", "+11", "１１", "＋11", "1.1E+01", "1,10E+01",
        ] {
            assert_eq!(
                (whole(written), id(written).as_str()),
                (Some(11), "11"),
                "{written}"
            );
        }
        assert_eq!(["1.15E+01", "1e+999", "1e5"].map(whole), [None; 3]);
        assert_eq!(id("Pike+Shot"), "pike-shot");
    }
}
