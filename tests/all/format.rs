//! The second promise: a ledger written by a release opens, whole, in every later one.

use std::path::{Path, PathBuf};

use serde_json::Value;

use crate::support::Club;

fn ledgers_in(folder: &str) -> Vec<PathBuf> {
    let files = Path::new(env!("CARGO_MANIFEST_DIR"))
        .join(folder)
        .read_dir()
        .unwrap();
    let files = files.map(|file| file.unwrap().path());
    let ledgers: Vec<_> = files
        .filter(|file| file.extension().is_some_and(|kind| kind == "jsonl"))
        .collect();
    assert!(ledgers.len() >= 3, "{folder}");
    ledgers
}

fn club_with(ledger: &Path) -> Club {
    let club = Club::empty();
    std::fs::create_dir(club.path("ledgers")).unwrap();
    club.write(std::fs::read(ledger).unwrap());
    club
}

pub fn club_with_fixture(name: &str) -> Club {
    club_with(
        &Path::new(env!("CARGO_MANIFEST_DIR"))
            .join(format!("tests/fixtures/format-1/{name}.jsonl")),
    )
}

/// Fields may be added to a status, but none that was frozen may go or change.
fn still_holds(frozen: &Value, now: &Value, place: &str) {
    match (frozen, now) {
        (Value::Object(fields), Value::Object(_)) => fields
            .iter()
            .for_each(|(key, field)| still_holds(field, &now[key], &format!("{place}.{key}"))),
        (Value::Array(items), Value::Array(others)) if items.len() == others.len() => items
            .iter()
            .zip(others)
            .zip(0..)
            .for_each(|((a, b), at)| still_holds(a, b, &format!("{place}[{at}]"))),
        _ => assert_eq!(frozen, now, "{place}"),
    }
}

#[test]
fn each_frozen_ledger_replays_to_its_frozen_status_and_can_be_played_on() {
    for ledger in ledgers_in("tests/fixtures/format-1") {
        let frozen = std::fs::read(ledger.with_extension("status.json")).unwrap();
        let (club, frozen): (_, Value) =
            (club_with(&ledger), serde_json::from_slice(&frozen).unwrap());
        still_holds(&frozen, &club.status(), &ledger.display().to_string());
        club.ok(&format!(
            "log; audit; note onward; verify --receipt {}",
            frozen["receipt"].as_str().unwrap()
        ));
    }
}

#[test]
fn there_is_an_example_of_each_game_and_it_verifies() {
    for ledger in ledgers_in("ledgers/examples") {
        let club = club_with(&ledger);
        assert_eq!(club.json("verify")["ok"], true);
        assert_eq!(
            club.status()["rules"].as_str(),
            ledger.file_stem().unwrap().to_str()
        );
    }
}
