//! Breaking long lines between words, where a terminal would break them in the middle of one.

use textwrap::{Options, WordSeparator, WordSplitter};

/// Stands for a space that must not break. It is among what `text::plain` takes out of all text.
const KEPT_SPACE: &str = "\u{2028}";

/// Marks the commands in one part of a line, which stay whole so that they can be pasted. One runs to
/// its closing backtick, or else to the end of the part.
pub fn keep_commands_whole(part: &str) -> String {
    let starts_a_word = |&(at, _): &(usize, &str)| at == 0 || part[..at].ends_with([' ', '`']);
    let Some((start, _)) = part.match_indices("muster ").find(starts_a_word) else {
        return part.to_owned();
    };
    let (before, rest) = part.split_at(start);
    let closing = rest.find('`').filter(|_| before.ends_with('`'));
    let (command, after) = rest.split_at(closing.unwrap_or(rest.len()));
    format!(
        "{before}{}{}",
        command.replace(' ', KEPT_SPACE),
        keep_commands_whole(after)
    )
}

/// `indent` is where the line goes on after a break.
pub fn wrap(line: &str, width: usize, indent: usize) -> String {
    let indent = " ".repeat(indent.min(width / 3));
    let options = Options::new(width.saturating_sub(1))
        .subsequent_indent(&indent)
        .break_words(false)
        .word_separator(WordSeparator::AsciiSpace)
        .word_splitter(WordSplitter::NoHyphenation);
    textwrap::fill(line, options).replace(KEPT_SPACE, " ")
}

#[cfg(test)]
mod tests {
    use super::{keep_commands_whole, wrap};

    #[test]
    fn lines_break_between_words_and_never_inside_a_command() {
        let wrapped = |text| wrap(&keep_commands_whole(text), 24, 2);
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
