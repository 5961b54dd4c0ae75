//! Damaged input is read or refused; it never panics or hangs. `PROPTEST_CASES` runs more.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{Config, RngSeed};

use super::{Folder, advice};
use crate::base::text::plain;
use crate::pack::Pack;

/// What each of the parsers treats specially.
const MARKS: &[&str] = &[
    ",",
    ";",
    "\t",
    "\n",
    "\r",
    "\"",
    "\"\"",
    "'",
    " ",
    "-",
    "+",
    ".",
    "=",
    "#",
    "[",
    "]",
    "{",
    "}",
    "\\",
    "\0",
    "\x1b",
    "\u{feff}",
    "−",
    "İ",
    "é",
    "0",
    "255",
    "1e999",
    "99999999999999999999",
    "null",
    "#NAME?",
    "<<<<<<<",
];
const WORDS: &[&str] = &[
    "add 1 cavalry",
    "remove 2 infantry",
    "add",
    "remove",
    "delay",
    "negate",
    "reroll",
    "or",
    "all",
    "to turn",
    "1",
    "3",
    "dragoons",
];

#[derive(Clone, Debug)]
pub(super) enum Edit {
    Insert(&'static str),
    Overwrite(u8),
    Delete(usize),
    Truncate,
    CopyLine,
    DeleteLine,
}

impl Edit {
    pub(super) fn apply(&self, bytes: &mut Vec<u8>, at: Index) {
        if bytes.is_empty() {
            return;
        }
        let at = at.index(bytes.len());
        let start = memchr::memrchr(b'\n', &bytes[..at]).map_or(0, |end| end + 1);
        let end = memchr::memchr(b'\n', &bytes[at..]).map_or(bytes.len(), |end| at + end + 1);
        match *self {
            Edit::Insert(text) => drop(bytes.splice(at..at, text.bytes())),
            Edit::Overwrite(byte) => bytes[at] = byte,
            Edit::Delete(length) => drop(bytes.drain(at..bytes.len().min(at + length))),
            Edit::Truncate => bytes.truncate(at),
            Edit::CopyLine => drop(bytes.splice(start..start, bytes[start..end].to_vec())),
            Edit::DeleteLine => drop(bytes.drain(start..end)),
        }
    }
}

pub(super) fn edit() -> impl Strategy<Value = Edit> {
    prop_oneof![
        4 => select(MARKS).prop_map(Edit::Insert),
        2 => any::<u8>().prop_map(Edit::Overwrite),
        2 => (1..20_usize).prop_map(Edit::Delete),
        1 => Just(Edit::Truncate),
        1 => Just(Edit::CopyLine),
        1 => Just(Edit::DeleteLine),
    ]
}

/// A pack that is accepted must be fit for a ledger, and a refusal must be fit to show.
fn read_or_refused(folder: &Folder) -> Result<(), TestCaseError> {
    match folder.read() {
        Ok(pack) => {
            let stored: Pack = serde_json::from_str(&serde_json::to_string(&pack)?)?;
            prop_assert!(stored == pack);
            prop_assert_eq!(stored.validated(), Ok(()));
            let wordings = pack.cards.iter().map(|card| card.wording(&pack));
            prop_assert!(
                wordings
                    .chain(advice(&pack))
                    .all(|text| plain(&text) == text)
            );
        }
        Err(error) => {
            prop_assert!((1..=41).contains(&error.hints().len()));
            for fault in error.hints().iter().take(40) {
                prop_assert!(
                    folder.0.iter().any(|(name, _)| fault.starts_with(name)),
                    "{fault}"
                );
                prop_assert!(plain(fault) == *fault, "{fault}");
            }
        }
    }
    Ok(())
}

pub(super) fn seeded() -> Config {
    Config {
        rng_seed: RngSeed::Fixed(1642),
        failure_persistence: None,
        ..Config::default()
    }
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn mutated_files(
        rules in select(super::all_rules()),
        edits in vec((any::<Index>(), any::<Index>(), edit()), 1..5),
    ) {
        let mut folder = Folder::of(rules);
        for (file, at, edit) in edits {
            edit.apply(&mut file.get_mut(&mut folder.0).1, at);
        }
        read_or_refused(&folder)?;
    }

    #[test]
    fn jumbled_effects(
        timing in select(&["before", "negate"][..]),
        words in vec((prop_oneof![3 => select(WORDS), 1 => select(MARKS)], select(&[" ", " ", ""][..])), 0..6),
    ) {
        let effect: String = words.into_iter().flat_map(|(word, gap)| [word, gap]).collect();
        let effect = effect.replace('"', "\"\"");
        let row = format!("number,set,title,timing,effect\n1,royalist,T,{timing},\"{effect}\"");
        read_or_refused(&super::marching().without("map.geojson").with("cards.csv", row))?;
    }
}
