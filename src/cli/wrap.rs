//! Breaking long lines between words, where a terminal would break them in the middle of one.

use unicode_width::UnicodeWidthStr;

/// One line on its way to a terminal, a part at a time.
pub struct Wrap {
    width: usize,
    /// Where the line goes on after a break.
    indent: usize,
    column: usize,
    /// A command is never broken, so that it can be pasted.
    in_backticks: bool,
    in_command: bool,
}

impl Wrap {
    pub fn new(width: usize, indent: usize) -> Self {
        Wrap { width, indent: indent.min(width / 3), column: 0, in_backticks: false, in_command: false }
    }

    pub fn part(&mut self, text: &str) -> String {
        let mut wrapped = String::with_capacity(text.len());
        for word in text.split_inclusive(' ') {
            let needs = word.trim_end().width();
            let may_break = !self.in_backticks && !self.in_command && self.column > self.indent;
            if may_break && needs > 0 && self.column + needs >= self.width {
                wrapped.truncate(wrapped.trim_end().len());
                wrapped += &format!("\n{:1$}", "", self.indent);
                self.column = self.indent;
            }
            wrapped += word;
            self.column += word.width();
            self.in_backticks ^= word.matches('`').count() % 2 == 1;
            self.in_command |= word == "muster ";
        }
        wrapped
    }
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
            "Say why: muster undo --to 9 --reason why"
        );
        assert_eq!(
            wrapped("See `muster log --battle wales` for more."),
            "See `muster log --battle wales`\n  for more."
        );
    }
}
