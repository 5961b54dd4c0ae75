//! From bytes to text, whichever program saved them.

use std::borrow::Cow;

use yore::code_pages::CP1252;

use super::place::{File, Place, Position};
use crate::base::text::{excerpt, plain};
use crate::pack::spec::file_limit;

/// A file's text with plain line ends, or why it has none.
pub fn text(file: File, bytes: &[u8]) -> Result<String, (Place, String)> {
    let refuse = |cause: &str| Err((file.whole(), cause.to_owned()));
    if bytes.len() as u64 > file_limit(file.id()) {
        let most = file_limit(file.id()) >> 20;
        return refuse(&format!(
            "This is larger than {most} MiB. Check that it is the right file."
        ));
    }
    if bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"\xd0\xcf\x11\xe0") {
        return refuse(
            "This is an office program's own format, renamed. Use Save As, and pick CSV or plain text.",
        );
    }
    let Some(text) = decoded(bytes) else {
        return refuse(
            "This is cut short, or mixes two encodings. Open it and save it again as UTF-8.",
        );
    };
    if text.contains('\0') {
        return refuse("This is not a text file. Check that it is the right one.");
    }
    // A program that did not know the first BOM for one adds a second.
    let text = text
        .trim_start_matches('\u{feff}')
        .replace("\r\n", "\n")
        .replace('\r', "\n");
    // Mail and web pages put unbreakable spaces in place of ordinary ones.
    let text = text.replace('\u{a0}', " ");
    match text.lines().position(|line| line.starts_with("<<<<<<<") || line.starts_with(">>>>>>>")) {
        None => Ok(text),
        Some(index) => Err((
            file.at(Position::Line(index + 1)),
            "Git conflict markers: two versions of this file were merged. Keep one, and delete the markers."
                .into(),
        )),
    }
}

/// A file does not say which code page it is in, and detectors take Liège for Polish. So its reader is shown a word.
pub fn doubt(bytes: &[u8], text: &str) -> Option<String> {
    if str::from_utf8(bytes).is_ok() || bytes.contains(&0) {
        return None;
    }
    let words = text.split(|c: char| c.is_whitespace() || ",;\"".contains(c));
    let foreign = |word: &&str| word.chars().filter(|c| !c.is_ascii()).count();
    let word = words.filter(|word| foreign(word) > 0).max_by_key(foreign)?;
    Some(format!(
        "This is not UTF-8, so it is read as Western European, which gives \"{}\". If that is wrong, save it as \
            \"CSV UTF-8\" or as .xlsx.",
        plain(&excerpt(word))
    ))
}

/// No library tells unmarked UTF-16, and packs saved in it must go on reading.
fn decoded(bytes: &[u8]) -> Option<Cow<'_, str>> {
    if bytes.starts_with("\u{feff}".as_bytes()) {
        return str::from_utf8(bytes).ok().map(Cow::from);
    }
    let (pairs, odd) = bytes.as_chunks();
    // Every pack file has a line end or, being JSON, a brace.
    let unit = pairs.iter().enumerate().find_map(|pair| match pair {
        (0, [0xff, 0xfe]) | (_, [b'\n' | b'\r' | b'{', 0]) => {
            Some(u16::from_le_bytes as fn(_) -> _)
        }
        (0, [0xfe, 0xff]) | (_, [0, b'\n' | b'\r' | b'{']) => Some(u16::from_be_bytes),
        _ => None,
    });
    let Some(unit) = unit else {
        return Some(str::from_utf8(bytes).map_or_else(|_| CP1252.decode(bytes), Cow::from));
    };
    let units: Vec<u16> = pairs.iter().copied().map(unit).collect();
    String::from_utf16(&units)
        .ok()
        .filter(|_| odd.is_empty())
        .map(Cow::from)
}
