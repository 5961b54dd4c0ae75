//! The opponent who chooses with sense.

use std::collections::BTreeSet;

use serde_json::json;

use crate::support::{Club, MIDWAR, TWO, says};

const VETERAN: &str = "auto --skill veteran";

fn with_dice(dice: &str) -> Club {
    let club = Club::new(&format!("{TWO} --rules marching --seed 1"));
    club.ok(&format!(
        "attack wales; roll --dice {dice}; roll --dice 2,2,2,2"
    ));
    club
}

#[test]
fn it_rerolls_its_lowest_die_or_none_and_says_why() {
    let club = with_dice("3,3,1,2");
    says(
        &club.ok(VETERAN),
        "Muster chose, as a veteran. That die shows 1",
    );
    says(club.text().lines().last().unwrap(), r#""unit":"dragoons""#);
    says(
        &with_dice("3,2,3,3").ok(VETERAN),
        "No die is likely to do better",
    );
}

#[test]
fn its_choice_of_target_owes_nothing_to_the_coming_dice() {
    let targets: BTreeSet<String> = (1..6)
        .map(|seed| {
            let club = Club::new(&format!("{TWO} --rules marching --seed {seed}"));
            club.json(VETERAN)["battles"][0]["region"].to_string()
        })
        .collect();
    assert_eq!(targets.len(), 1);
}

#[test]
fn its_secret_action_is_sealed_varies_and_is_shown_once_the_player_has_picked() {
    let mut actions = BTreeSet::new();
    // The odds against one action coming up every time are millions to one.
    for _ in 0..30 {
        let club = Club::new(&format!("{TWO} --rules pre-battle --seed 1"));
        club.ok(&format!("{VETERAN} --side parliament"));
        let sealed = club.text().lines().last().unwrap().to_lowercase();
        assert!(
            ["advance", "consolidate", "secure"]
                .iter()
                .all(|action| !sealed.contains(action)),
            "{sealed}"
        );
        actions.insert(
            club.json("action --royalist secure")["battles"][0]["parliament"]["actions"][0]
                .as_str()
                .unwrap()
                .to_owned(),
        );
        if actions.len() > 1 {
            return assert_eq!(club.json("verify")["ok"], true);
        }
    }
    panic!("it always picks {actions:?}");
}

#[test]
fn undo_buys_no_new_action() {
    let club = Club::new(&format!("{TWO} --rules pre-battle"));
    let play = || {
        club.json(&format!(
            "{VETERAN} --side parliament; action --royalist secure"
        ))["battles"][0]["parliament"]["actions"]
            .clone()
    };
    let first = play();
    for _ in 0..5 {
        club.ok("undo --to 1 --reason again");
        assert_eq!(play(), first);
    }
    assert_eq!(
        club.json("verify")["flags"]
            .as_array()
            .unwrap()
            .iter()
            .filter(|flag| flag["kind"] != "undo")
            .count(),
        0
    );
}

#[test]
fn it_takes_more_of_the_free_regions_than_random_play_on_either_side() {
    for side in ["royalist", "parliament"] {
        let held = |skill: &str| {
            let line = format!(
                "simulate --set last-year=1642 --campaigns 300 --seed 1 --{side}-skill {skill}"
            );
            Club::empty().json(&line)["regions"][0][side]
                .as_f64()
                .unwrap()
        };
        assert!(held("veteran") > held("random") + 0.3, "{side}");
    }
}

#[test]
fn a_side_that_is_musters_answers_in_the_terminal_too_but_not_to_an_undo() {
    let club = Club::new(&format!(
        "{TWO} --rules marching --seed 1 --set muster-plays=parliament"
    ));
    club.ok("attack wales");
    club.play_until("result");
    says(&club.ok("result 1 royalist"), "Fairfax attacked");
    let entries = club.status()["entries"].as_u64().unwrap();
    assert_eq!(club.json("undo --reason look")["entries"], entries + 1);
}

#[test]
fn a_house_rule_lets_the_armies_count_in_a_battle_left_to_dice() {
    let club = Club::new(&format!("{TWO} {MIDWAR} --seed 1"));
    club.play_until("result");
    club.ok("umpire army 1 royalist horse=30 --reason test");
    let before = club.text();
    assert_eq!(
        club.json("result 1 --by-dice --dice 1,6")["battles"][0]["winner"],
        "parliament"
    );
    club.write(before);
    let status =
        club.json("umpire set by-dice=armies --reason solo; result 1 --by-dice --dice 1,6");
    assert_eq!(status["battles"][0]["winner"], json!("royalist"));
    says(&club.ok("audit --battle 1"), "for the larger army: it was");
}

#[test]
fn a_forecast_takes_its_veteran_by_the_sides_own_name() {
    let (club, line) = (
        Club::empty(),
        "simulate --war southern-campaign --campaigns 40 --seed 1",
    );
    let by_name = club.json(&format!("{line} --veteran patriots"));
    assert_eq!(
        by_name,
        club.json(&format!("{line} --parliament-skill veteran"))
    );
    assert_ne!(by_name, club.json(line));
    says(&club.run(&format!("{line} --veteran swedes")).err, "swedes");
}
