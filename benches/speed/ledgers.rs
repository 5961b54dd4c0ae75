//! The ledgers that are measured, all played by the program itself.

use std::cell::OnceCell;
use std::fs;

use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use crate::clock::Line;

pub const NEW: &str =
    "new Bench --royalist Rupert,Hopton --parliament Fairfax,Cromwell --seed 1642";
const ENDLESS: &str = "endless.jsonl";

pub struct Ledgers {
    /// Five years, played to the end.
    pub finished: String,
    endless: OnceCell<()>,
}

impl Ledgers {
    pub fn new() -> Self {
        let finished = "finished.jsonl".to_owned();
        Line::on(&finished, NEW).run();
        Line::on(&finished, "auto --to-end").run();
        Ledgers {
            finished,
            endless: OnceCell::new(),
        }
    }

    /// The start of a war with no last year.
    pub fn of_length(&self, entries: usize) -> String {
        self.endless
            .get_or_init(|| drop(Line::on(ENDLESS, &format!("{NEW} --set last-year=9999")).run()));
        loop {
            let status = Line::on(ENDLESS, "auto --to-end --json").run();
            let status: Value = serde_json::from_slice(&status).expect("a status");
            if status["entries"].as_u64() >= Some(entries as u64) {
                break;
            }
            // Sooner or later a side is wiped out, and the umpire has to set it on its feet again.
            let loser = if status["winner"] == "royalist" {
                "parliament"
            } else {
                "royalist"
            };
            for region in ["wales", "yorkshire", "thames-valley"] {
                Line::on(
                    ENDLESS,
                    &format!("umpire control {region} {loser} --reason onward"),
                )
                .run();
            }
        }
        let (text, name) = (
            fs::read_to_string(ENDLESS).expect("the ledger"),
            format!("first-{entries}.jsonl"),
        );
        fs::write(
            &name,
            text.split_inclusive('\n').take(entries).collect::<String>(),
        )
        .expect("room on disk");
        name
    }
}

/// The same war with each decision made, undone and made again. The lines are written here because
/// running `muster undo` so many times would take far longer than all that is measured.
pub fn full_of_undos(ledger: &str) -> String {
    let (mut text, mut prev, mut seq) = (String::new(), "0".repeat(64), 0);
    let mut append = |mut entry: Value| {
        seq += 1;
        (entry["seq"], entry["prev"]) = (seq.into(), prev.as_str().into());
        entry
            .as_object_mut()
            .expect("an entry")
            .shift_remove("hash");
        let mut line = entry.to_string();
        line.pop();
        prev = Sha256::digest(&line)
            .iter()
            .map(|byte| format!("{byte:02x}"))
            .collect();
        text += &format!("{line},\"hash\":\"{prev}\"}}\n");
        seq
    };
    for line in fs::read_to_string(ledger).expect("the ledger").lines() {
        let entry: Value = serde_json::from_str(line).expect("an entry");
        if entry["command"]["type"] == "auto" && !line.contains(r#""type":"rolled""#) {
            let (mut undo, voided) = (entry.clone(), append(entry.clone()));
            undo["command"] = json!({"type": "undo"});
            undo["events"] = json!([{"type": "entries-voided", "entries": [voided]}]);
            append(undo);
        }
        append(entry);
    }
    let name = format!("undone-{ledger}");
    fs::write(&name, text).expect("room on disk");
    name
}

/// A campaign under a club's own rules, with a new period for each hundred changes. One in ten is by dice.
pub fn of_tallies(changes: usize) -> String {
    let name = format!("tallies-{changes}.jsonl");
    let owners = ["reds", "blues", "Rupert"].into_iter().cycle();
    let run = |line: &str| drop(Line::on(&name, line).run());
    run("new Bench --rules open --side Reds=Rupert --side Blues=Fairfax --seed 1");
    for (change, owner) in (0..changes).zip(owners) {
        if change % 100 == 0 {
            run(&format!("advance Turn {}", change / 100 + 1));
        }
        let amount = if change % 10 == 0 {
            "+2d6"
        } else {
            ["+3", "-2"][change % 2]
        };
        run(&format!(
            "tally {} {amount} --for {owner}",
            ["Gold", "Glory"][change / 7 % 2]
        ));
    }
    name
}
