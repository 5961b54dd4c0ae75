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
    /// Each ruling, a battle that it touched, and whether dice that had been seen went back.
    touched: Vec<(u64, u64, bool)>,
    /// From copies that were left behind.
    public_secrets: Vec<Value>,
}

#[test]
fn every_live_roll_is_covered_or_named_and_every_changed_decision_is_flagged() {
    let tried = std::sync::Mutex::new(BTreeSet::new());
    for_seeds(|keeper| {
        let mut tricks = Tricks::default();
        for _ in 0..20 {
            if keeper.is_over() {
                break;
            }
            if keeper.chance.random_ratio(1, 3) {
                rule_for_another_try(keeper, &mut tricks);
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
        tried
            .lock()
            .unwrap()
            .extend(tricks.touched.iter().map(|&(.., had_dice)| had_dice));
    });
    assert_eq!(
        tried.into_inner().unwrap().len(),
        2,
        "too few battles were touched"
    );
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
        events(&keeper.club.entries().pop().unwrap(), "secret-revealed")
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

/// Dislikes the latest battle, hands over a region that it went by, and may have it set up again.
fn rule_for_another_try(keeper: &mut Keeper, tricks: &mut Tricks) {
    let battle = keeper.status["battles"]
        .as_array()
        .unwrap()
        .last()
        .cloned()
        .unwrap_or_default();
    let (Some(region), Some(number)) = (battle["region"].as_str(), battle["number"].as_u64())
    else {
        return;
    };
    // Its own region changes who defends it, and one beside it changes the cards.
    let region = [region, "north-midlands", "east-midlands"]
        .choose(&mut keeper.chance)
        .unwrap()
        .to_owned();
    let side = if keeper.status["control"][region] == "royalist" {
        "parliament"
    } else {
        "royalist"
    };
    let ruling = format!("umpire control {region} {side} --reason slip");
    if keeper.club.json(&format!("{ruling} --preview"))["affects"]
        .as_array()
        .unwrap()
        .iter()
        .all(|each| *each != number)
    {
        assert_eq!(
            keeper
                .club
                .run(&format!("{ruling} --again {number}"))
                .status,
            1
        );
        return;
    }
    let is_again = keeper.chance.random_ratio(2, 3);
    let seen = live_rolls(keeper, number);
    keeper.run(&if is_again {
        format!("{ruling} --again {number}")
    } else {
        ruling
    });
    let ruled = keeper.last();
    tricks
        .touched
        .push((ruled, number, is_again && !seen.is_empty()));
    if !is_again {
        return;
    }
    while keeper.roll_is_due() {
        keeper.make("next");
    }
    let entries = keeper.club.entries().split_off(ruled as usize);
    let mut again: Vec<&Value> = entries
        .iter()
        .flat_map(|entry| events(entry, "rolled"))
        .collect();
    // A typed roll does not come back in a sealed campaign, and a card may have gone to the other side.
    for old in seen.iter().filter(|old| {
        old["card"].is_null() && (keeper.dice != Dice::Sealed || old["source"] != "table")
    }) {
        let is_alike = |new: &&Value| {
            ["step", "side", "sides", "battle"]
                .iter()
                .all(|field| new[field] == old[field])
        };
        if let Some(place) = again.iter().position(is_alike) {
            assert_eq!(
                again.remove(place)["face"],
                old["face"],
                "{old} did not come back"
            );
        }
    }
}

/// Those of the battle's present setting up.
fn live_rolls(keeper: &Keeper, battle: u64) -> Vec<Value> {
    let entries = keeper.live_entries();
    let is_cleared =
        |entry: &Value| events(entry, "battle-cleared").any(|event| event["battle"] == battle);
    let since = entries
        .iter()
        .rposition(is_cleared)
        .map_or(0, |place| place + 1);
    let rolls = entries[since..]
        .iter()
        .flat_map(|entry| events(entry, "rolled"));
    rolls
        .filter(|roll| roll["battle"] == battle)
        .cloned()
        .collect()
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
    let tried = keeper.club.entries().split_off(before as usize);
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
    let now = keeper.club.entries().pop().unwrap();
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

    for &(ruling, battle, had_dice) in &tricks.touched {
        let audit = keeper.club.json(&format!("audit --battle {battle}"));
        for report in [&found, &audit] {
            assert!(
                flagged(report, "set-up-otherwise").contains(&ruling),
                "entry {ruling} is not flagged\n{log}"
            );
            assert!(
                !had_dice || flagged(report, "set-up-again").contains(&ruling),
                "entry {ruling} is not flagged\n{log}"
            );
        }
    }

    let entries = keeper.club.entries();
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
