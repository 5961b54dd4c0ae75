//! A keeper who gained by any trick is always pointed out.

use std::collections::BTreeSet;

use rand::RngExt;
use rand::seq::IndexedRandom;
use serde_json::Value;

use super::{Dice, Keeper, events, flagged, for_seeds, numbers};

/// What the keeper has done, as only the keeper knows it.
#[derive(Default)]
struct Tricks {
    /// The entries in which a decision was changed after something was shown.
    changed: BTreeSet<u64>,
    recoveries: BTreeSet<u64>,
    reseals: BTreeSet<u64>,
    /// From copies that were left behind.
    public_secrets: Vec<Value>,
}

#[test]
fn every_live_roll_is_covered_or_named_and_every_changed_decision_is_flagged() {
    for_seeds(|keeper| {
        let mut tricks = Tricks::default();
        for _ in 0..20 {
            if keeper.is_over() {
                break;
            }
            match (keeper.roll_is_due(), keeper.chance.random_range(0..8)) {
                (true, 0 | 1) if keeper.dice == Dice::Sealed => {
                    let phrase = keeper.new_phrase("mine");
                    keeper.run(&format!("next --phrase {phrase}"));
                }
                (true, 2) => type_and_undo(keeper),
                (true, 3) => recover_from_before(keeper, &mut tricks),
                (true, 4) if keeper.dice == Dice::Sealed => {
                    keeper.run("reseal --reason lost");
                    tricks.reseals.insert(keeper.last());
                }
                (false, 0..6) if keeper.options().len() > 1 => {
                    look_ahead_and_change(keeper, &mut tricks)
                }
                _ => fair_move(keeper),
            }
        }
        check(keeper, &tricks);
    });
}

fn fair_move(keeper: &mut Keeper) {
    let line = keeper.any_move();
    keeper.make(&line);
}

fn type_and_undo(keeper: &mut Keeper) {
    let Some(typed) = keeper.typed_roll() else {
        return;
    };
    keeper.run(&typed);
    keeper.run("undo --reason slip");
    keeper.make("next");
}

/// Rolls, dislikes it, and goes on from a copy that stops short. The opponent never hears of that phrase.
fn recover_from_before(keeper: &mut Keeper, tricks: &mut Tricks) {
    let at = keeper.last();
    keeper.run("next --phrase disliked");
    tricks.public_secrets.extend(
        events(&keeper.entries().pop().unwrap(), "secret-revealed")
            .map(|event| event["secret"].clone()),
    );
    keeper.run(&format!("recover --at {at} --out recovered.jsonl"));
    std::fs::rename(keeper.club.path("recovered.jsonl"), keeper.club.ledger()).unwrap();
    tricks.recoveries.insert(keeper.last());
    if keeper.dice == Dice::Sealed {
        // Whichever the program asks for: a roll that it allows must not use the secret that is out.
        let phrase = keeper.new_phrase("mine");
        keeper
            .club
            .run(&format!("roll d6 --for trial --phrase {phrase}"));
        keeper.run("reseal --reason recovered");
    }
}

/// Decides, plays on a little, undoes it all, and decides otherwise.
fn look_ahead_and_change(keeper: &mut Keeper, tricks: &mut Tricks) {
    let (before, first) = (keeper.last(), keeper.any_move());
    keeper.make(&first);
    for _ in 0..keeper.chance.random_range(0..4) {
        if !keeper.is_over() {
            fair_move(keeper);
        }
    }
    let tried = keeper.entries().split_off(before as usize);
    keeper.undo_back_to(before);
    let second = match first.split(' ').collect::<Vec<_>>()[..] {
        ["auto"] => first.clone(),
        ["result", _, "--by-dice"] => {
            let battles: Vec<&Value> = keeper.status["pending"]
                .as_array()
                .unwrap()
                .iter()
                .map(|step| &step["battle"])
                .collect();
            format!(
                "result {} --by-dice",
                battles.choose(&mut keeper.chance).unwrap()
            )
        }
        _ => keeper.any_move(),
    };
    keeper.make(&second);
    let now = keeper.entries().pop().unwrap();
    if showed_anything(&tried) && decided(&tried[0], &first) != decided(&now, &second) {
        tricks.changed.insert(keeper.last());
    }
}

fn showed_anything(tried: &[Value]) -> bool {
    let has = |entry: &Value, kind| events(entry, kind).next().is_some();
    let at_random = |entry: &Value| entry["command"]["type"] == "auto" && !has(entry, "passed");
    let other_sides_pick = tried[1..]
        .iter()
        .flat_map(|entry| events(entry, "action-picked"))
        .any(|pick| !pick["action"].is_null());
    other_sides_pick
        || tried
            .iter()
            .any(|entry| has(entry, "rolled") || has(entry, "actions-revealed") || at_random(entry))
}

/// What was decided, whoever picked it. Only the keeper knows what is under a seal.
fn decided(entry: &Value, line: &str) -> String {
    let command = &entry["command"];
    match command["type"].as_str() {
        Some("auto") => command["picked"].to_string(),
        Some("seal-action") => line.to_owned(),
        _ => command.to_string(),
    }
}

fn check(keeper: &mut Keeper, tricks: &Tricks) {
    // A new seal is held against an opened one when it is opened too.
    while !keeper.is_over() && keeper.step()["step"] == "action" && !keeper.both_actions_are_due() {
        fair_move(keeper);
    }
    let (found, log) = (keeper.verify(), keeper.club.ok("log"));
    assert_eq!(found["consistent"], true, "{found:#}");
    assert!(
        flagged(&found, "recovery").is_superset(&tricks.recoveries)
            && flagged(&found, "reseal").is_superset(&tricks.reseals)
    );

    let entries = keeper.entries();
    for report in [&found, &keeper.club.json("audit")] {
        let flagged = flagged(report, "changed-after-dice");
        for &changed in &tricks.changed {
            let is_seal = entries[changed as usize - 1]["command"]["type"] == "seal-action";
            let on_opening = is_seal && flagged.range(changed..).next().is_some();
            assert!(
                flagged.contains(&changed) || on_opening,
                "entry {changed} is not flagged\n{log}"
            );
        }
    }

    let named: BTreeSet<u64> = &numbers(&found["unchecked"]) | &numbers(&found["not_derived"]);
    let all_rolls: Vec<&Value> = entries
        .iter()
        .flat_map(|entry| events(entry, "rolled"))
        .collect();
    for entry in keeper.live_entries() {
        let seal = events(&entry, "secret-revealed").next();
        assert!(
            seal.is_none_or(|seal| !tricks.public_secrets.contains(&seal["secret"])),
            "a public secret was used\n{log}"
        );
        let theirs = seal.is_some_and(|seal| {
            keeper
                .checks
                .iter()
                .any(|(_, phrase)| seal["phrase"] == **phrase)
        });
        for roll in events(&entry, "rolled") {
            let covered = match keeper.dice {
                Dice::Sealed => theirs && roll["source"] == "sealed",
                Dice::Seeded => roll["source"] == "seeded",
                // The opponent has only receipts, which cover every roll alike.
                Dice::Program | Dice::Table => true,
            };
            assert!(
                covered || named.contains(&roll["number"].as_u64().unwrap()),
                "{roll} is not named\n{log}"
            );
            let was_typed = roll["reuses"]
                .as_u64()
                .is_some_and(|first| all_rolls[first as usize - 1]["source"] == "table");
            assert!(
                !(was_typed && keeper.dice == Dice::Sealed),
                "{roll} was typed, and has no live ruling\n{log}"
            );
        }
    }
}
