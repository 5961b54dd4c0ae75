//! Ledgers changed at random and then rehashed, so that the change reaches the replay and the reports.

use std::sync::{Arc, LazyLock};

use rand::seq::{IndexedRandom, IteratorRandom};
use rand::{RngExt, SeedableRng};
use serde_json::{Value, json};

use super::club::seeded_campaign;
use super::random_play::meddle;
use super::reading::read_everything;
use super::{Chance, for_seeds};
use crate::base::text::sha256_hex;
use crate::campaign::Campaign;
use crate::ledger::MemoryStorage;

/// The first part of a campaign of each game. Outlines are left out, as most changes would fall on them.
static LEDGERS: LazyLock<Vec<Vec<Value>>> = LazyLock::new(|| {
    let played = |seed| {
        let chance = &mut Chance::seed_from_u64(seed);
        let mut campaign = seeded_campaign(seed, chance);
        meddle(&mut campaign, 90, chance);
        let text = String::from_utf8(campaign.clean_copy()).unwrap();
        let mut entries: Vec<Value> = text
            .lines()
            .map(|line| serde_json::from_str(line).unwrap())
            .collect();
        let regions = entries[0]["events"][0]["pack"]["regions"]
            .as_array_mut()
            .unwrap();
        regions
            .iter_mut()
            .for_each(|region| drop(region.as_object_mut().unwrap().shift_remove("shape")));
        entries
    };
    (0..10).map(played).collect()
});

#[test]
fn a_tampered_ledger_is_read_or_refused_at_a_line() {
    LazyLock::force(&LEDGERS);
    for_seeds(400, |_, chance| {
        let mut entries = LEDGERS.choose(chance).unwrap().clone();
        let changed = (0..chance.random_range(1..=3))
            .map(|_| tamper(&mut entries, chance))
            .max()
            .unwrap();
        // Often the change is left as the last word, where nothing after it can trip over it first.
        if chance.random() {
            entries.truncate(changed + 1);
        }
        match Campaign::open(
            Arc::new(MemoryStorage::new("forged.jsonl", rehashed(entries))),
            None,
        ) {
            Ok(campaign) => drop(read_everything(&campaign)),
            Err(fault) => assert!(
                fault.place().is_some_and(|place| place.contains("line")),
                "{fault}"
            ),
        }
    });
}

/// Makes one change, and gives the place of the entry that it was made in.
fn tamper(entries: &mut [Value], chance: &mut Chance) -> usize {
    let place = if chance.random_ratio(1, 6) {
        0
    } else {
        chance.random_range(..entries.len())
    };
    let donor = entries.choose(chance).unwrap().clone();
    let part = if chance.random_ratio(1, 8) {
        "command"
    } else {
        "events"
    };
    let pointer = any_pointer(&entries[place][part], chance);
    let target = entries[place][part].pointer_mut(&pointer).unwrap();
    let from_donor = donor[part]
        .pointer(&any_pointer(&donor[part], chance))
        .unwrap()
        .clone();
    match (target, chance.random_range(0..10)) {
        (target, 0) => *target = from_donor,
        (Value::Number(number), _) => {
            let old = number.as_i64().unwrap_or(0);
            let near = [
                old - 1,
                old + 1,
                -old,
                0,
                1,
                100,
                255,
                32767,
                -32768,
                65535,
                u32::MAX.into(),
            ];
            *number = (*near.choose(chance).unwrap()).into();
        }
        (Value::Bool(flag), _) => *flag = !*flag,
        (Value::String(word), _) => *word = other_word(word, &donor, chance),
        (Value::Array(items), 1..4) if !items.is_empty() => {
            drop(items.remove(chance.random_range(..items.len())))
        }
        (Value::Array(items), 4) => items.clear(),
        (Value::Array(items), 5) => items.reverse(),
        (Value::Array(items), 6) => items.extend(items.clone()),
        (Value::Array(items), _) => {
            let events = donor["events"].as_array().into_iter().flatten();
            items.insert(
                chance.random_range(..=items.len()),
                events.choose(chance).cloned().unwrap_or_default(),
            );
        }
        (Value::Object(fields), _) => {
            let key = fields.keys().choose(chance).cloned().unwrap_or_default();
            fields.shift_remove(&key);
        }
        (target @ Value::Null, _) => *target = json!("royalist"),
    }
    place
}

fn other_word(word: &str, donor: &Value, chance: &mut Chance) -> String {
    let borrowed = donor["events"]
        .pointer(&any_pointer(&donor["events"], chance))
        .and_then(Value::as_str);
    match word {
        "royalist" => "parliament",
        "parliament" => "royalist",
        _ => borrowed.unwrap_or(*["", "é", "\u{1b}[2J", "../x"].choose(chance).unwrap()),
    }
    .to_owned()
}

/// A JSON pointer to some part of a value, mostly a small one.
fn any_pointer(value: &Value, chance: &mut Chance) -> String {
    let step = match value {
        _ if chance.random_ratio(1, 8) => None,
        Value::Array(items) => items
            .iter()
            .enumerate()
            .choose(chance)
            .map(|(at, item)| (at.to_string(), item)),
        Value::Object(fields) => fields
            .iter()
            .filter(|(key, _)| *key != "type")
            .choose(chance)
            .map(|(key, item)| (key.clone(), item)),
        _ => None,
    };
    step.map(|(key, item)| format!("/{}{}", key.replace('/', "~1"), any_pointer(item, chance)))
        .unwrap_or_default()
}

fn rehashed(entries: Vec<Value>) -> Vec<u8> {
    let (mut text, mut prev) = (String::new(), "0".repeat(64));
    for mut entry in entries {
        entry["prev"] = prev.into();
        entry.as_object_mut().unwrap().shift_remove("hash");
        let mut line = entry.to_string();
        line.pop();
        prev = sha256_hex(&line);
        text += &format!("{line},\"hash\":\"{prev}\"}}\n");
    }
    text.into_bytes()
}
