//! Small pieces of English, and the checks that keep users' text harmless.

use std::borrow::Cow;
use std::fmt::Display;

use sha2::{Digest, Sha256};

use super::{Advice, Error, Result};

/// "a, b and c", with any word in place of "and".
pub fn list<T: Display>(items: impl IntoIterator<Item = T>, last_word: &str) -> String {
    let items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    match items.split_last() {
        None => String::new(),
        Some((only, [])) => only.clone(),
        Some((last, rest)) => format!("{} {last_word} {last}", rest.join(", ")),
    }
}

/// Items separated by commas, however they are spaced.
pub fn items(written: &[String]) -> impl Iterator<Item = &str> {
    written
        .iter()
        .flat_map(|list| list.split([',', ';']))
        .map(str::trim)
        .filter(|item| !item.is_empty())
}

/// Names as they are said: "Astley, Byron and Goring".
pub fn people(written: &[String]) -> Vec<String> {
    let joins = |word: &&str| word.eq_ignore_ascii_case("and") || *word == "&";
    let names = |item: &str| -> Vec<String> {
        let words: Vec<&str> = item.split(' ').collect();
        words
            .split(joins)
            .map(|name| name.join(" ").trim().to_owned())
            .filter(|name| !name.is_empty())
            .collect()
    };
    items(written).flat_map(names).collect()
}

/// "1 card", "2 cards", "2 entries", "3 dice".
pub fn count(number: impl Display, noun: &str) -> String {
    match number.to_string() {
        one if one == "1" || one == "-1" => format!("{one} {noun}"),
        many => format!("{many} {}", plural(noun)),
    }
}

pub fn plural(noun: &str) -> String {
    match noun {
        "die" => "dice".to_owned(),
        "entry" => "entries".to_owned(),
        "loss" => "losses".to_owned(),
        _ => format!("{noun}s"),
    }
}

/// "third", "21st".
pub fn ordinal(number: usize) -> String {
    let words = [
        "first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth",
    ];
    let ending = match (number % 100, number % 10) {
        (11..=13, _) => "th",
        (_, 1) => "st",
        (_, 2) => "nd",
        (_, 3) => "rd",
        _ => "th",
    };
    let word = words.get(number.wrapping_sub(1));
    word.map_or_else(|| format!("{number}{ending}"), |&word| word.to_owned())
}

/// "Parliament's", "the Royalists'".
pub fn possessive(name: &str) -> String {
    if name.ends_with('s') {
        format!("{name}'")
    } else {
        format!("{name}'s")
    }
}

pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters
        .next()
        .map(|first| first.to_uppercase().chain(letters).collect())
        .unwrap_or_default()
}

/// Whether a terminal would obey this character and not just show it.
pub fn is_terminal_control(c: char) -> bool {
    c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// Text for one line of a terminal: nothing in it can move the cursor, recolour or reorder.
pub fn plain(text: &str) -> Cow<'_, str> {
    if !text.contains(is_terminal_control) {
        return Cow::Borrowed(text);
    }
    let shown = |c| match c {
        '\n' | '\r' | '\t' => ' ',
        c if is_terminal_control(c) => char::REPLACEMENT_CHARACTER,
        c => c,
    };
    Cow::Owned(text.chars().map(shown).collect())
}

/// The same, but that it keeps its lines.
pub fn plain_lines(text: String) -> String {
    let is_unfit = |c: char| is_terminal_control(c) && !matches!(c, '\n' | '\r' | '\t');
    if text.contains(is_unfit) {
        text.replace(is_unfit, "\u{fffd}")
    } else {
        text
    }
}

/// Text for a CSV cell. A spreadsheet runs a cell that starts like a sum, unless `'` comes first.
/// In much of Europe it divides cells at semicolons, quoted or not, so each part counts as a cell.
pub fn cell(text: &str) -> String {
    let part = |part: &str| {
        let start = part.trim_start_matches(|c: char| c.is_whitespace() || c == '"');
        let runs = start.starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
        format!("{}{part}", if runs { "'" } else { "" })
    };
    plain(text).split_inclusive(';').map(part).collect()
}

/// Refuses text that is blank or longer than `most` characters. `what` starts a sentence.
pub fn check(what: &str, text: &str, most: usize) -> Result<()> {
    let long = format!("{what} is longer than {most} characters.");
    check_saying(text, most, format!("{what} is empty."), long)
}

/// The same, with the message for each fault given whole.
pub fn check_saying(
    text: &str,
    most: usize,
    blank: impl Into<Advice>,
    long: impl Into<Advice>,
) -> Result<()> {
    if text.trim().is_empty() {
        return Err(Error::refused(blank).hint("Give it a word or two."));
    }
    if text.len() > most && text.chars().count() > most {
        return Err(Error::refused(long).hint("Shorten it."));
    }
    Ok(())
}

/// The start of something long, for quoting in a message.
pub fn excerpt(text: &str) -> String {
    match text.char_indices().nth(120) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}

pub fn sha256_hex(bytes: impl AsRef<[u8]>) -> String {
    hex::encode(Sha256::digest(bytes))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn control_sequences_are_disarmed() {
        assert_eq!(
            plain("a\x1b[2J\u{9b}b\nc\u{202e}"),
            "a\u{fffd}[2J\u{fffd}b c\u{fffd}"
        );
    }

    #[test]
    fn names_are_parted_by_commas_and_by_and() {
        for typed in [
            "Astley, Lord Byron and Goring",
            "Astley, Lord Byron, and Goring",
            "Astley & Lord Byron AND Goring",
        ] {
            assert_eq!(
                people(&[typed.to_owned()]),
                ["Astley", "Lord Byron", "Goring"]
            );
        }
    }

    #[test]
    fn a_cell_never_starts_a_formula() {
        assert_eq!(cell("=1+1"), "'=1+1");
        assert_eq!(cell("\t@SUM(A1)"), "' @SUM(A1)");
        assert_eq!(cell("a;=1+1;b; \"-2"), "a;'=1+1;b;' \"-2");
        assert_eq!(cell("Naseby; Edgehill"), "Naseby; Edgehill");
    }
}
