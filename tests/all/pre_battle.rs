//! The pre-battle game, alone and inside the campaigns.

use serde_json::{Value, json};

use crate::support::{Club, MIDWAR, TWO, says};

fn alone() -> Club {
    Club::new(&format!("{TWO} --rules pre-battle --seed 1"))
}

fn counts(of: &Value) -> Vec<u64> {
    of.as_object()
        .unwrap()
        .values()
        .map(|count| count.as_u64().unwrap())
        .collect()
}

#[test]
fn the_authors_game() {
    let club = alone();
    club.ok(
        "action --royalist secure --parliament advance; roll --cards clubmen; \
        roll --cards troops-get-paid; roll --cards spy",
    );
    club.refused(
        "action --royalist secure --parliament consolidate",
        "never the same one twice running",
    );
    club.ok("action --royalist consolidate --parliament consolidate");
    club.refused("roll --cards spy", "not in the deck");
    club.ok("roll --cards captured-supplies; roll --cards inspiring-general");
    club.ok(
        "action --royalist advance --parliament advance; roll --cards powder-spoiled; \
        roll --cards poorly-trained-recruits",
    );
    club.refused(
        "action --royalist secure --parliament secure",
        "ends after turn 3",
    );
    let battle = club.battle(1);
    let (royalist, parliament) = (&battle["royalist"], &battle["parliament"]);
    assert_eq!(
        json!([royalist["points"], parliament["points"]]),
        json!([3, 7])
    );
    assert_eq!(
        json!([battle["chooses_edge"], battle["deploys_first"]]),
        json!(["parliament", "royalist"])
    );
    assert_eq!(
        [counts(&royalist["army"]), counts(&parliament["army"])],
        [[4, 4, 2, 1]; 2]
    );
    assert_eq!(counts(&royalist["chance_deck"]), [2, 3, 2, 2, 2, 4]);
    assert_eq!(counts(&parliament["chance_deck"]), [2, 2, 1, 2, 3, 5]);
    let end = club.json("result 1 Fairfax");
    assert_eq!(
        json!([end["over"], end["winner"]]),
        json!([true, "parliament"])
    );
}

#[test]
fn two_advances_end_it_and_level_points_go_to_dice() {
    let club = Club::new(&format!(
        "{TWO} --rules pre-battle --royalist-army artillery=5,cavalry=1"
    ));
    club.ok(
        "action --royalist advance --parliament advance; roll --cards officer-rivalry; \
        roll --cards powder-spoiled; roll --dice 1,2",
    );
    let battle = club.battle(1);
    assert_eq!(
        json!([battle["chooses_edge"], battle["deploys_first"]]),
        json!(["parliament", "parliament"])
    );
    assert_eq!(counts(&battle["royalist"]["army"]), [1, 4, 2, 2]);
}

#[test]
fn securing_keeps_the_second_card_whatever_it_is() {
    let club = alone();
    club.ok(
        "action --royalist secure --parliament secure; roll --cards powder-spoiled; roll --cards clubmen",
    );
    assert_eq!(
        json!([
            club.battle(1)["royalist"]["points"],
            club.status()["pending"][0]["side"]
        ]),
        json!([-1, "parliament"])
    );
}

#[test]
fn the_solo_opponent_rolls_after_the_player_has_picked() {
    let club = alone();
    club.ok(
        "action --royalist secure --parliament dice; roll --dice 4; next; \
        action --royalist consolidate --parliament dice; roll --dice 4",
    );
    assert_eq!(
        club.battle(1)["parliament"]["actions"],
        json!(["consolidate", "secure"])
    );
}

#[test]
fn a_sealed_action_cannot_be_read_until_the_other_side_has_picked() {
    let club = alone();
    club.refused(
        "action --royalist advance",
        "until the other side has picked",
    );
    let key = club.json("action --seal royalist consolidate")["key"]
        .as_str()
        .unwrap()
        .to_owned();
    let entry = club.text().lines().last().unwrap().to_owned();
    assert!(!entry.contains("consolidate") && !entry.contains(&key));
    assert!(!club.ok("log").to_lowercase().contains("consolidate"));
    club.refused(&format!("action --open {key}"), "Nothing is opened before");
    let status = club.json("action --parliament secure");
    assert_eq!(
        json!([
            status["pending"][0]["options"],
            status["pending"][0]["needs"]
        ]),
        json!([[["action", "--open"]], ["key"]])
    );
    club.refused(
        "action --open 0123456789abcdef0123456789abcdef",
        "opens no sealed action",
    );
    club.refused("action --royalist advance", "picked already");
    assert_eq!(
        club.json(&format!("action --open {key}"))["battles"][0]["royalist"]["actions"],
        json!(["consolidate"])
    );
    club.ok("next; verify");
    club.refused("action --seal royalist consolidate", "not open to");
}

#[test]
fn an_empty_chance_deck_is_made_whole_again() {
    let club = alone();
    club.refused("chance 1 royalist", "not being fought");
    club.play_until("result");
    (0..16).for_each(|_| drop(club.ok("chance 1 royalist")));
    let audit = club.json("audit");
    let draws = audit["rolls"]
        .as_array()
        .unwrap()
        .iter()
        .filter(|roll| roll["step"] == "chance");
    let left: Vec<u64> = draws.map(|roll| roll["sides"].as_u64().unwrap()).collect();
    assert_eq!(left, (1..=15).rev().chain([15]).collect::<Vec<_>>());
}

#[test]
fn in_populous_it_comes_between_the_cards_and_the_tactical_attacker() {
    let club = Club::new(&format!("{TWO} {MIDWAR} --set pre-battle=on"));
    club.ok("roll --dice 2,1; roll --dice 1; attack yorkshire; roll --cards 51,33; roll --cards 31,11,12");
    club.ok("action --royalist advance --parliament advance; roll --cards spy; roll --cards clubmen; next");
    let battle = club.battle(1);
    assert_eq!(
        json!([
            battle["parliament"]["army"]["cannon"],
            battle["royalist"]["army"]["cannon"]
        ]),
        json!([1, 0])
    );
    let settled = json!([
        battle["tactical_attacker"],
        battle["chooses_edge"],
        battle["deploys_first"]
    ]);
    assert_eq!(settled, json!(["parliament", "royalist", "parliament"]));
}

#[test]
fn a_side_that_has_sealed_is_told_so() {
    let club = Club::new(&format!("{TWO} --rules pre-battle"));
    club.ok("action --seal royalist secure");
    club.refused("action --royalist advance", "picked already");
}

#[test]
fn an_army_is_given_by_its_sides_name() {
    let army = |flag: &str| {
        let club = Club::new(&format!("{TWO} --rules pre-battle {flag}"));
        club.ok(
            "action --side royalists=advance --side parliament=advance; \
            roll --cards officer-rivalry; roll --cards powder-spoiled; roll --dice 1,2",
        );
        counts(&club.battle(1)["royalist"]["army"])
    };
    assert_eq!(
        army("--army cavaliers:artillery=5 --army royalists:cavalry=1"),
        [1, 4, 2, 2]
    );
    let refused = Club::empty().run(&format!(
        "new ours {TWO} --rules pre-battle --army cavalry=1"
    ));
    says(&refused.err, "does not say whose army it is");
}
