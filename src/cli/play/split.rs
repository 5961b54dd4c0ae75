//! Splitting a typed line into words, as a shell would.

use crate::base::{Error, Result};

/// Quotes keep words together. An apostrophe inside a word, as in "Rupert's", is only an apostrophe.
pub fn words(line: &str) -> Result<Vec<String>> {
    let (mut words, mut word, mut closing) = (Vec::new(), None::<String>, None);
    for c in line.chars() {
        match (c, closing) {
            (c, Some(quote)) if c == quote => closing = None,
            (c, None) if c.is_whitespace() => words.extend(word.take()),
            ('"' | '“', None) | ('\'', None) if c != '\'' || word.is_none() => {
                closing = Some(if c == '“' { '”' } else { c });
                word.get_or_insert_default();
            }
            (c, _) => word.get_or_insert_default().push(c),
        }
    }
    match closing {
        Some(quote) => Err(Error::usage(format!("A closing {quote} is missing."))),
        None => Ok(words.into_iter().chain(word).collect()),
    }
}

#[cfg(test)]
mod tests {
    use super::words as split;

    #[test]
    fn quotes_group_and_apostrophes_do_not() {
        let words = split(r#"note "Rupert's  horse" it's 'a b' “c d” C:\a"#).unwrap();
        assert_eq!(
            words,
            ["note", "Rupert's  horse", "it's", "a b", "c d", r"C:\a"]
        );
        assert!(split("note \"open").is_err());
    }
}
