//! Dice that a shell has split at their spaces: `2D6 + 1`, `--dice 3 5`, `--cards 21, 33`.

use std::ffi::OsString;

use crate::pack::playing;

/// The same arguments with such pieces joined. It is for a line that cannot be read as it stands.
pub fn rejoined(arguments: &[OsString]) -> Option<Vec<String>> {
    let made_of = |word: &str, others: &str| {
        word.chars()
            .all(|c| c.is_ascii_digit() || others.contains(c))
    };
    let is_list = |word: &str| {
        made_of(word, ",; ")
            || word
                .split(',')
                .all(|card| card.is_empty() || playing::read(card).is_some())
    };
    let is_dice = |word: &str| !word.starts_with("--") && made_of(word, "dDwW%+-− ");
    let mut joined: Vec<String> = Vec::new();
    for word in arguments {
        let word = word.to_str()?;
        let glue = match &joined[..] {
            [.., flag, last] if flag == "--dice" || flag == "--cards" => {
                (is_list(last) && is_list(word)).then_some(',')
            }
            [.., last] if last.starts_with("--dice=") => is_list(word).then_some(','),
            [.., before, last]
                if !before.starts_with('-') && joined.iter().any(|word| word == "roll") =>
            {
                (is_dice(last) && is_dice(word)).then_some(' ')
            }
            _ => None,
        };
        match glue.zip(joined.last_mut()) {
            Some((glue, last)) => *last = format!("{last}{glue}{word}"),
            None => joined.push(word.to_owned()),
        }
    }
    (joined.len() < arguments.len()).then_some(joined)
}
