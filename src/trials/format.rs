//! Whatever a ledger can hold has a frozen example, and a line in the manual.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use crate::game::{Command, Event, Ruling};

/// Serde lists the types that it knows when it meets one that it does not.
pub fn types<T: DeserializeOwned + std::fmt::Debug>() -> Vec<String> {
    let complaint = serde_json::from_value::<T>(json!({"type": "?"}))
        .unwrap_err()
        .to_string();
    let types: Vec<String> = complaint
        .split('`')
        .skip(3)
        .step_by(2)
        .map(String::from)
        .collect();
    assert!(types.len() > 10, "{complaint}");
    types
}

#[test]
fn every_type_of_event_command_and_ruling_is_frozen_and_documented() {
    let project = Path::new(env!("CARGO_MANIFEST_DIR"));
    let files = project
        .join("tests/fixtures/format-1")
        .read_dir()
        .unwrap()
        .map(|file| file.unwrap().path());
    let mut frozen = BTreeSet::new();
    for ledger in files.filter(|file| file.extension().is_some_and(|kind| kind == "jsonl")) {
        for line in fs::read_to_string(ledger).unwrap().lines() {
            let entry: Value = serde_json::from_str(line).unwrap();
            let events = entry["events"]
                .as_array()
                .unwrap()
                .iter()
                .map(|event| ("event", event));
            let commands = [
                ("command", &entry["command"]),
                ("ruling", &entry["command"]["ruling"]),
            ];
            frozen.extend(
                events
                    .chain(commands)
                    .filter_map(|(kind, it)| Some((kind, it["type"].as_str()?.to_owned()))),
            );
        }
    }
    let manual = fs::read_to_string(project.join("docs/developers/ledger-format.md")).unwrap();
    let mut wanting = Vec::new();
    for (kind, types) in [
        ("event", types::<Event>()),
        ("command", types::<Command>()),
        ("ruling", types::<Ruling>()),
    ] {
        for name in types {
            if !manual.contains(&format!("`{name}`")) {
                wanting.push(format!(
                    "the {kind} {name} is not in docs/developers/ledger-format.md"
                ));
            }
            if !frozen.contains(&(kind, name.clone())) {
                wanting.push(format!("the {kind} {name} has no fixture"));
            }
        }
    }
    assert!(wanting.is_empty(), "{}", wanting.join("\n"));
}
