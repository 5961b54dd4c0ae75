//! From bytes to text, whichever program saved them.

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

use super::place::{File, Place, Position};
use crate::base::limits;

/// A file's text with plain line ends, or why it has none.
pub fn text(file: File, bytes: &[u8]) -> Result<String, (Place, String)> {
    let refuse = |cause: &str| Err((file.whole(), cause.to_owned()));
    if bytes.len() as u64 > limits::PACK_FILE_BYTES {
        let most = limits::PACK_FILE_BYTES >> 20;
        return refuse(&format!("This is larger than {most} MiB. Check that it is the right file."));
    }
    if bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"\xd0\xcf\x11\xe0") {
        return refuse(
            "This is an office program's own format, renamed. Use Save As, and pick CSV or plain text.",
        );
    }
    let (encoding, bom) = Encoding::for_bom(bytes).unwrap_or_else(|| (guess(bytes), 0));
    let Some(text) = encoding.decode_without_bom_handling_and_without_replacement(&bytes[bom..]) else {
        return refuse("This is cut short, or mixes two encodings. Open it and save it again as UTF-8.");
    };
    if text.contains('\0') {
        return refuse("This is not a text file. Check that it is the right one.");
    }
    // A program that did not know the first BOM for one adds a second.
    let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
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

/// Every pack file is mostly ASCII, so UTF-16 shows as a zero in every other byte.
fn guess(bytes: &[u8]) -> &'static Encoding {
    let start = &bytes[..bytes.len().min(4096)];
    let zeros = |offset| start.iter().skip(offset).step_by(2).filter(|&&byte| byte == 0).count();
    match (zeros(0), zeros(1)) {
        (even, odd) if odd > even && 8 * odd > start.len() => UTF_16LE,
        (even, odd) if even > odd && 8 * even > start.len() => UTF_16BE,
        _ if str::from_utf8(bytes).is_ok() => UTF_8,
        _ => WINDOWS_1252,
    }
}
