//! Breaking long lines between words, where a terminal would break them in the middle of one.

use unicode_width::UnicodeWidthStr;

/// One line on its way to a terminal, a part at a time.
pub struct Wrap {
    width: usize,
    /// Where the line goes on after a break.
    indent: usize,
    column: usize,
}

impl Wrap {
    pub fn new(width: usize, indent: usize) -> Self {
        Wrap { width, indent: indent.min(width / 3), column: 0 }
    }

    pub fn part(&mut self, mut text: &str) -> String {
        let mut wrapped = String::with_capacity(text.len());
        while !text.is_empty() {
            let word = first_word(text);
            text = &text[word.len()..];
            let needs = word.trim_end().width();
            if self.column > self.indent && needs > 0 && self.column + needs >= self.width {
                wrapped.truncate(wrapped.trim_end().len());
                wrapped += &format!("\n{:1$}", "", self.indent);
                self.column = self.indent;
            }
            wrapped += word;
            self.column += word.width();
        }
        wrapped
    }
}

/// The first word, with the space after it. A command counts as one word, so that it can be pasted.
fn first_word(text: &str) -> &str {
    let command_ends = match text {
        _ if text.starts_with("muster ") => text.len(),
        _ if text.starts_with("`muster ") => text[1..].find('`').map_or(0, |close| close + 1),
        _ => 0,
    };
    &text[..text[command_ends..].find(' ').map_or(text.len(), |space| command_ends + space + 1)]
}

#[cfg(test)]
mod tests {
    use super::Wrap;

    #[test]
    fn lines_break_between_words_and_never_inside_a_command() {
        let wrapped = |text| Wrap::new(24, 2).part(text);
        assert_eq!(
            wrapped("Fairfax attacked Yorkshire from Lincolnshire."),
            "Fairfax attacked\n  Yorkshire from\n  Lincolnshire."
        );
        assert_eq!(
            wrapped("Say why: muster undo --to 9 --reason why"),
            "Say why:\n  muster undo --to 9 --reason why"
        );
        assert_eq!(
            wrapped("See `muster log --battle wales` for more."),
            "See\n  `muster log --battle wales`\n  for more."
        );
    }
}
