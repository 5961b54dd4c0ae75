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

fn frozen_entries() -> Vec<Value> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/format-1");
    let files = folder.read_dir().unwrap().map(|file| file.unwrap().path());
    let ledgers = files.filter(|file| file.extension().is_some_and(|kind| kind == "jsonl"));
    let text: String = ledgers
        .map(|file| fs::read_to_string(file).unwrap())
        .collect();
    text.lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect()
}

fn with_types_last(value: &Value) -> Value {
    match value {
        Value::Array(items) => items.iter().map(with_types_last).collect(),
        Value::Object(fields) => {
            let (tag, rest): (Vec<_>, Vec<_>) = fields.iter().partition(|(key, _)| *key == "type");
            let fields = rest.into_iter().chain(tag);
            fields
                .map(|(key, value)| (key, with_types_last(value)))
                .collect()
        }
        plain => plain.clone(),
    }
}

#[test]
fn a_type_is_found_wherever_it_stands_in_its_object() {
    let read = |entry: &Value| -> (Command, Vec<Event>) {
        let parts = json!([entry["command"], entry["events"]]);
        serde_json::from_str(&parts.to_string()).unwrap()
    };
    for entry in frozen_entries() {
        assert_eq!(read(&with_types_last(&entry)), read(&entry));
    }
    let refusal =
        serde_json::from_str::<Event>("\n{\"side\": 1,\n\"type\": \"passed\"}").unwrap_err();
    assert_eq!(refusal.line(), 3, "{refusal}");
}

#[test]
fn every_type_of_event_command_and_ruling_is_frozen_and_documented() {
    let project = Path::new(env!("CARGO_MANIFEST_DIR"));
    let mut frozen = BTreeSet::new();
    for entry in frozen_entries() {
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
