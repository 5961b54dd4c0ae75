//! Makes any text safe to set. Typst never runs a string, so only its shape is at stake.

use serde_json::Value;
use unicode_normalization::char::is_combining_mark;

use crate::base::text::plain;

/// A longer word may not fit a column, and Typst would let it run over its neighbours.
const LONGEST_WORD: usize = 22;
/// Typst weighs every place where a line could end, so a long word has about as many as prose does.
const LETTERS_BETWEEN_BREAKS: usize = 10;
const MAY_BREAK: char = '\u{200b}';

/// Fields that hold no words: ids, which templates use as keys, and drawing instructions.
const VERBATIM: [&str; 9] = [
    "rivers",
    "backdrop",
    "id",
    "contested",
    "file_name",
    "drawing",
    "outline",
    "rough_outline",
    "receipt",
];

pub(super) fn tidy(report: &mut Value) {
    match report {
        Value::String(text) => *text = tidy_text(text),
        Value::Array(items) => items.iter_mut().for_each(tidy),
        Value::Object(fields) => {
            fields
                .iter_mut()
                .filter(|(key, _)| !VERBATIM.contains(&key.as_str()))
                .for_each(|(_, v)| tidy(v));
        }
        _ => {}
    }
}

fn tidy_text(text: &str) -> String {
    let mut tidy = String::with_capacity(text.len());
    for (index, line) in text.lines().enumerate() {
        if index > 0 {
            tidy.push('\n');
        }
        for word in plain(line).split_inclusive(' ') {
            let whole = word.len() <= LONGEST_WORD || word.split('-').all(stays_whole);
            let mut unbroken = 0;
            for letter in word.chars() {
                if !whole && starts_a_letter(letter) {
                    if unbroken == LETTERS_BETWEEN_BREAKS {
                        tidy.push(MAY_BREAK);
                        unbroken = 0;
                    }
                    unbroken += 1;
                }
                tidy.push(letter);
            }
        }
    }
    tidy
}

/// Receipts and secrets are left whole, since people copy them.
fn stays_whole(word: &str) -> bool {
    let bare = word.trim_matches(|c: char| c == ' ' || c.is_ascii_punctuation());
    let hash = matches!(bare.len(), 32 | 64)
        && bare.bytes().all(|b| matches!(b, b'0'..=b'9' | b'a'..=b'f'));
    word.chars().count() <= LONGEST_WORD || hash && word.len() <= bare.len() + 3
}

/// Chinese, Japanese and emoji break by themselves, and a break would part an accent from its letter.
fn starts_a_letter(c: char) -> bool {
    c != ' ' && c < '\u{2e80}' && !is_combining_mark(c) && !matches!(c, '\u{200b}'..='\u{200f}')
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_words_too_long_for_a_column_may_break() {
        let usual = format!(
            "Featherstonehaugh-Cholmondeley holds 31-{}.",
            "9f2c".repeat(8)
        );
        assert_eq!(tidy_text(&usual), usual);
        assert_eq!(tidy_text(&"W".repeat(30)).matches(MAY_BREAK).count(), 2);
    }

    #[test]
    fn line_ends_are_kept_and_other_controls_are_shown() {
        assert_eq!(tidy_text("a\r\nb\x07\u{202e}"), "a\nb\u{fffd}\u{fffd}");
    }
}
