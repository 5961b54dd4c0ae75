//! A write that stopped part of the way.

use super::*;

/// Cuts the file at every byte of its last entry, with and without the NULs that a crash may leave.
/// `newline` is how many bytes end a line.
fn cut_everywhere(saved: &TestFile, whole: &[u8], last_entry: usize, newline: usize) {
    for (cut, padding) in (last_entry..=whole.len()).flat_map(|cut| [(cut, 0), (cut, 37)]) {
        let left = [&whole[..cut], &vec![0; padding]].concat();
        saved.put(&left);
        let ledger =
            parse(&saved.bytes()).unwrap_or_else(|fault| panic!("{cut}+{padding}: {fault}"));
        // In UTF-16, a NUL is the other half of the closing brace.
        let mended = usize::from(newline == 2 && padding > 0 && whole[whole.len() - 1] == 0);
        let kept = if cut + mended + newline >= whole.len() {
            3
        } else {
            2
        };
        assert_eq!(commands(&ledger), COMMANDS[..kept], "{cut}+{padding}");
        assert!(
            ledger.torn.is_some() || kept == 3 || cut == last_entry,
            "{cut}+{padding} gives no warning"
        );

        saved.append("pass");
        let after = saved.read();
        assert_eq!(
            commands(&after),
            [&COMMANDS[..kept], &["pass"]].concat(),
            "{cut}+{padding}"
        );
        assert_eq!(after.torn, None);
        if let Some(torn) = ledger.torn {
            let side =
                std::fs::read(saved.path.with_file_name(torn.side_file("club.jsonl"))).unwrap();
            let rest = left
                .strip_suffix(&side[..])
                .expect("the side file is the end of the old ledger");
            assert!(
                saved.bytes().starts_with(rest),
                "{cut}+{padding} lost something"
            );
        }
    }
}

#[test]
fn a_last_entry_cut_at_any_byte_is_wholly_there_or_not_at_all() {
    let saved = TestFile::new();
    cut_everywhere(
        &saved,
        &saved.bytes(),
        saved.read().entries[2].span.start,
        1,
    );
}

#[test]
fn the_same_holds_in_utf16() {
    let saved = TestFile::new();
    let text = format!("\u{feff}{}", String::from_utf8(saved.bytes()).unwrap());
    let before = &text[..text.find("{\"seq\":3").unwrap()];
    for unit in [u16::to_le_bytes, u16::to_be_bytes] {
        cut_everywhere(&saved, &utf16(&text, unit), utf16(before, unit).len(), 2);
    }
}

#[test]
fn a_cut_line_that_has_a_newline_is_damage_and_no_crash() {
    let whole = TestFile::new().bytes();
    let fault = parse(&[&whole[..whole.len() - 30], b"\n"].concat()).unwrap_err();
    assert_eq!(fault.place(), Some("club.jsonl, line 3"));
}
