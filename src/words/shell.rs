//! Words that a shell will pass on as they are.

use std::path::Path;

pub fn quoted(word: &str) -> String {
    quoted_for(word, cfg!(windows))
}

/// Quotes do not stop a name that starts with a hyphen from being taken for a flag.
pub fn quoted_path(path: &Path) -> String {
    let path = path.to_string_lossy();
    let here = if path.starts_with('-') { "./" } else { "" };
    quoted(&format!("{here}{path}"))
}

/// On Windows, double quotes suit both shells. PowerShell is served where they cannot.
fn quoted_for(word: &str, windows: bool) -> String {
    let bare = |c: char| c.is_alphanumeric() || "-_./:".contains(c) || windows && c == '\\';
    let live = if windows { "\"$`" } else { "\"$`\\!" };
    match word {
        _ if !word.is_empty() && word.chars().all(bare) => word.to_owned(),
        _ if !word.contains(|c| live.contains(c)) => format!("\"{word}\""),
        _ if windows => format!("'{}'", word.replace('\'', "''").replace('’', "’’")),
        _ => format!("'{}'", word.replace('\'', r"'\''")),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_path_survives_pasting() {
        assert_eq!(
            quoted_for(r"C:\Our club\a.jsonl", true),
            r#""C:\Our club\a.jsonl""#
        );
        assert_eq!(
            quoted_for(r"\\nas\club$\Byron's", true),
            r"'\\nas\club$\Byron''s'"
        );
        assert_eq!(quoted_for("$Byron's", false), r"'$Byron'\''s'");
        assert_eq!(quoted_path(Path::new("-war.jsonl")), "./-war.jsonl");
    }
}
