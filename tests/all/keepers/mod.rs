//! Two keepers, played at random through the program alone: one who cheats and one who only slips.
//!
//! A failure names its seed. `MUSTER_TRIALS=100` runs more, and `MUSTER_PROGRAM` tries another build.

mod cheating;
mod honest;

use std::collections::{BTreeSet, HashMap};
use std::panic::{AssertUnwindSafe, catch_unwind};

use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use serde_json::Value;

use crate::support::{Club, FOUR, MIDWAR};

const GAMES: [&str; 3] = ["populous", "marching", "pre-battle"];
const DICE: [Dice; 4] = [Dice::Sealed, Dice::Program, Dice::Table, Dice::Seeded];

#[derive(Clone, Copy, PartialEq)]
enum Dice {
    Program,
    Table,
    Seeded,
    Sealed,
}

/// Twelve seeds cover every game with every source of dice.
fn for_seeds(trial: impl Fn(&mut Keeper)) {
    let seeds = std::env::var("MUSTER_TRIALS").map_or(12, |seeds| seeds.parse().unwrap_or(12));
    let fails =
        |&seed: &u64| catch_unwind(AssertUnwindSafe(|| trial(&mut Keeper::new(seed)))).is_err();
    let failed: Vec<u64> = (0..seeds).filter(fails).collect();
    assert!(failed.is_empty(), "these seeds failed: {failed:?}");
}

struct Keeper {
    club: Club,
    dice: Dice,
    chance: Xoshiro256PlusPlus,
    status: Value,
    /// The opponent's: each receipt that was sent, and the phrase that answered it.
    checks: Vec<(String, String)>,
    /// By commitment.
    action_keys: HashMap<String, String>,
    phrases: u32,
}

impl Keeper {
    fn new(seed: u64) -> Self {
        let (game, dice) = (GAMES[seed as usize % 3], DICE[seed as usize % 4]);
        let mut chance = Xoshiro256PlusPlus::seed_from_u64(seed);
        let start = match game {
            "pre-battle" => String::new(),
            _ => format!(
                "{MIDWAR} --set pre-battle={}",
                ["off", "off", "on"].choose(&mut chance).unwrap()
            ),
        };
        let source = match dice {
            Dice::Seeded => format!("--seed {seed}"),
            Dice::Sealed => "--sealed".to_owned(),
            Dice::Program | Dice::Table => String::new(),
        };
        let club = Club::new(&format!("{FOUR} --rules {game} {start} {source}"));
        Keeper {
            status: club.status(),
            club,
            dice,
            chance,
            checks: Vec::new(),
            action_keys: HashMap::new(),
            phrases: 0,
        }
    }

    fn live_entries(&self) -> Vec<Value> {
        let mut entries = self.club.entries();
        let undos = entries
            .iter()
            .flat_map(|entry| events(entry, "entries-voided"));
        let voided: BTreeSet<u64> = undos.flat_map(|undo| numbers(&undo["entries"])).collect();
        entries.retain(|entry| !voided.contains(&entry["seq"].as_u64().unwrap()));
        entries
    }

    fn last(&self) -> u64 {
        self.status["entries"].as_u64().unwrap()
    }

    fn is_over(&self) -> bool {
        self.status["over"] == true
    }

    fn step(&self) -> &Value {
        &self.status["pending"][0]
    }

    fn options(&self) -> Vec<String> {
        let line = |option: &Value| {
            option
                .as_array()
                .unwrap()
                .iter()
                .map(|word| word.as_str().unwrap())
                .collect::<Vec<_>>()
                .join(" ")
        };
        self.step()["options"]
            .as_array()
            .unwrap()
            .iter()
            .map(line)
            .collect()
    }

    fn any_option(&mut self) -> String {
        self.options().choose(&mut self.chance).unwrap().clone()
    }

    fn needs(&self, what: &str) -> bool {
        self.step()["needs"]
            .as_array()
            .unwrap()
            .contains(&what.into())
    }

    fn roll_is_due(&self) -> bool {
        self.options() == ["roll"]
    }

    /// Both sides have yet to pick their secret actions.
    fn both_actions_are_due(&self) -> bool {
        self.step()["step"] == "action" && self.step()["side"].is_null()
    }

    #[track_caller]
    fn run(&mut self, line: &str) {
        self.status = self.club.json(line);
        if let Some(key) = self.status["key"].as_str() {
            let commitment = self.club.entries().pop().unwrap()["command"]["commitment"].take();
            self.action_keys
                .insert(commitment.as_str().unwrap().to_owned(), key.to_owned());
        }
    }

    fn undo_back_to(&mut self, entry: u64) {
        self.run(&format!("undo --to {entry} --reason slip"));
    }

    fn new_phrase(&mut self, whose: &str) -> String {
        self.phrases += 1;
        format!("{whose}-{}", self.phrases)
    }

    /// Makes a move as the manual says, with the opponent's phrase for any roll that needs one.
    #[track_caller]
    fn make(&mut self, line: &str) {
        let rolls = matches!(line, "roll" | "next" | "auto") && self.roll_is_due();
        // Muster says whether the rolls that are due need a phrase. For any other, the keeper just asks.
        if rolls && !self.needs("phrase") && self.club.run(line).status == 0 {
            self.status = self.club.status();
            return;
        }
        let rolls = rolls || line == "next" || line.contains("--by-dice") || line.contains("--for");
        if line == "action --open" {
            let seals = self
                .live_entries()
                .into_iter()
                .rev()
                .map(|mut entry| entry["command"].take());
            let seal = seals
                .into_iter()
                .find(|command| command["type"] == "seal-action")
                .unwrap();
            return self.run(&format!(
                "{line} {}",
                self.action_keys[seal["commitment"].as_str().unwrap()]
            ));
        }
        if self.dice != Dice::Sealed || !rolls {
            return self.run(line);
        }
        let (receipt, phrase) = (
            self.status["receipt"].as_str().unwrap().to_owned(),
            self.new_phrase("theirs"),
        );
        self.run(&format!("{line} --phrase {phrase}"));
        self.checks.push((receipt, phrase));
    }

    /// The roll that is due as it might fall at a table, which a copy of the ledger stands in for.
    fn typed_roll(&mut self) -> Option<String> {
        std::fs::copy(self.club.ledger(), self.club.path("table.jsonl")).unwrap();
        self.club.ok("-l table.jsonl roll --phrase table");
        let text = std::fs::read_to_string(self.club.path("table.jsonl")).unwrap();
        let entry: Value = serde_json::from_str(text.lines().last().unwrap()).unwrap();
        let values = |flag: &str, value: &dyn Fn(&Value) -> Option<String>| {
            let values: Vec<String> = events(&entry, "rolled").filter_map(value).collect();
            if values.is_empty() {
                String::new()
            } else {
                format!(" {flag} {}", values.join(","))
            }
        };
        let dice = values("--dice", &|roll| {
            roll["card"].is_null().then(|| roll["face"].to_string())
        });
        let typed = dice + &values("--cards", &|roll| roll["card"].as_str().map(String::from));
        (!typed.is_empty()).then(|| format!("roll{typed} --ruling table"))
    }

    /// Something that a fair player might do next.
    fn any_move(&mut self) -> String {
        if self.roll_is_due() {
            let typed = (self.dice == Dice::Table)
                .then(|| self.typed_roll())
                .flatten();
            return typed.unwrap_or_else(|| {
                ["roll", "next", "next", "auto"]
                    .choose(&mut self.chance)
                    .unwrap()
                    .to_string()
            });
        }
        let (option, way) = (self.any_option(), self.chance.random_range(0..4));
        let words: Vec<&str> = option.split(' ').collect();
        match words[0] {
            "result" if way == 0 => format!("result {} --by-dice", words[1]),
            "action" if way < 2 && self.both_actions_are_due() => {
                format!("action --seal royalist {}", words[2])
            }
            "result" | "reseal" => option,
            _ if way == 3 && !self.needs("key") => "auto".to_owned(),
            _ => option,
        }
    }

    /// Runs `verify` as the opponent would, with every check that they hold.
    fn verify(&self) -> Value {
        let checks: String = self
            .checks
            .iter()
            .map(|(receipt, phrase)| format!(" --receipt {receipt} --phrase {phrase}"))
            .collect();
        serde_json::from_str(&self.club.run(&format!("verify --json{checks}")).out).unwrap()
    }
}

fn events<'a>(entry: &'a Value, kind: &'a str) -> impl Iterator<Item = &'a Value> {
    entry["events"]
        .as_array()
        .unwrap()
        .iter()
        .filter(move |event| event["type"] == kind)
}

fn numbers(list: &Value) -> BTreeSet<u64> {
    list.as_array()
        .unwrap()
        .iter()
        .map(|number| number.as_u64().unwrap())
        .collect()
}

/// The entries that a report flags in this way.
fn flagged(report: &Value, kind: &str) -> BTreeSet<u64> {
    let flags = report["flags"]
        .as_array()
        .unwrap()
        .iter()
        .filter(|flag| flag["kind"] == kind);
    flags.map(|flag| flag["entry"].as_u64().unwrap()).collect()
}
