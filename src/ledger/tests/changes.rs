//! What an editor may do to the file, and what nobody may.

use super::*;
use crate::base::ErrorKind;

#[test]
fn any_one_byte_changed_inside_a_line_is_damage_at_that_line() {
    let clean = TestFile::new().bytes();
    // The last line is tried without its newline too, where damage could pass for a crash.
    for clean in [&clean[..], &clean[..clean.len() - 1]] {
        let mut line = 1;
        for (place, &old) in clean.iter().enumerate() {
            if old == b'\n' {
                line += 1;
                continue;
            }
            let others = [
                old ^ 1,
                old ^ 0x20,
                old ^ 0x80,
                b' ',
                b'"',
                b'\\',
                b'\n',
                b'\r',
                b'}',
                0,
            ];
            for new in others.into_iter().filter(|&new| new != old) {
                let mut changed = clean.to_vec();
                changed[place] = new;
                // A NUL for the file's very last byte is just what a crash leaves.
                if (place + 1, new) == (clean.len(), 0) {
                    assert_eq!(parse(&changed).unwrap().torn.unwrap().line, line);
                    continue;
                }
                let fault = parse(&changed)
                    .err()
                    .unwrap_or_else(|| panic!("{new} at {place} passes"));
                assert_eq!(fault.kind(), ErrorKind::Damaged);
                // A newline for the first byte leaves a blank line, and the damage on the next.
                let pushed =
                    matches!(new, b'\n' | b'\r') && (place == 0 || clean[place - 1] == b'\n');
                let wanted = format!("club.jsonl, line {}", line + u32::from(pushed));
                assert_eq!(fault.place(), Some(wanted.as_str()), "{new} at {place}");
            }
        }
    }
}

#[test]
fn a_ledger_as_people_save_it_reads_the_same_and_takes_another_entry() {
    let saved = TestFile::new();
    let text = String::from_utf8(saved.bytes()).unwrap();
    let (receipt, crlf) = (
        saved.read().entries[2].receipt(),
        text.replace('\n', "\r\n"),
    );
    saved.append("pass");
    let with_one_more = saved.bytes();
    let variants = [
        format!("\u{feff}{text}").into_bytes(),
        crlf.clone().into_bytes(),
        text.replace('\n', "\r").into_bytes(),
        text.replace('\n', "\r\r\n").into_bytes(),
        format!("\n{}", text.replace('\n', " \t\n  \n\n")).into_bytes(),
        text.trim_end().into(),
        format!("{}  ", text.trim_end()).into_bytes(),
        utf16(&format!("\u{feff}{crlf}"), u16::to_le_bytes),
        utf16(&format!("\u{feff}{}", text.trim_end()), u16::to_be_bytes),
        utf16(&text, u16::to_le_bytes),
        utf16(&text, u16::to_be_bytes),
    ];
    for (number, bytes) in variants.iter().enumerate() {
        saved.put(bytes);
        let ledger = saved.read();
        assert_eq!(
            (ledger.entries[2].receipt(), ledger.torn),
            (receipt.clone(), None),
            "variant {number}"
        );
        saved.append("pass");
        assert!(
            saved.bytes().starts_with(bytes),
            "variant {number} was rewritten"
        );
        assert!(
            saved.read().clean_copy() == with_one_more,
            "variant {number}"
        );
    }
}

#[test]
fn a_merge_or_a_reformatting_is_named() {
    let text = String::from_utf8(TestFile::new().bytes()).unwrap();
    let lines: Vec<&str> = text.lines().collect();
    let says = |text: String| parse(text.as_bytes()).unwrap_err().to_string();
    let merged = says(format!(
        "{}\n<<<<<<< HEAD\n{}\n=======\n",
        lines[0], lines[1]
    ));
    assert!(
        merged.contains("line 2") && merged.contains("git conflict"),
        "{merged}"
    );
    let first: serde_json::Value = serde_json::from_str(lines[0]).unwrap();
    assert!(says(format!("{first:#}\n")).contains("reformatted"));
    assert!(says(text.replace("\":", "\": ")).contains("reformatted"));
    assert!(says(format!("[{}]", lines.join(","))).contains("reformatted"));
}

#[test]
fn what_comes_before_damage_can_still_be_read() {
    let saved = TestFile::new();
    saved.put(
        String::from_utf8(saved.bytes())
            .unwrap()
            .replace("€5", "€9")
            .as_bytes(),
    );
    assert!(
        parse(&saved.bytes())
            .unwrap_err()
            .spelled(crate::words::spell)
            .to_string()
            .contains("--at 2")
    );
    assert_eq!(
        commands(&Chain::parse(String::new(), saved.bytes(), Some(2)).unwrap()),
        COMMANDS[..2]
    );
}
