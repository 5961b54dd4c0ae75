//! A campaign under the club's own rules.

use serde_json::json;

use crate::support::{Club, TWO, says};

const SIDES: &str = "--rules open --side Reds=Rupert --side Blues=Fairfax";
const BATTLE: &str = "--attacker Rupert --defender Fairfax";

fn in_the_civil_war() -> Club {
    let club = Club::empty();
    club.ok(&format!(
        "pack export populous ours; new club --rules open --pack ours {TWO} --seed 1"
    ));
    club
}

#[test]
fn the_sides_take_the_names_that_they_are_given() {
    let club = Club::new("--rules open --side 'the Romans=Essex' --side Carthage=Goring,Byron");
    says(
        &club.ok("battle Cannae --attacker Byron --defender Essex; result cannae carthage"),
        "Carthage won",
    );
    says(&club.ok("end romans"), "The Romans won the war");
    for (sides, cause) in [
        ("--side Reds=Rupert", "two sides"),
        (
            "--side Reds=Rupert --side Blues=Essex --side Greens=Leven",
            "two sides",
        ),
        ("--side Reds=Rupert --side Draw=Essex", "cannot be called"),
    ] {
        Club::empty().refused(&format!("new club --rules open {sides}"), cause);
    }
}

#[test]
fn an_army_is_as_given_or_the_survivors_and_signs_change_it() {
    let club = Club::new(SIDES);
    club.refused(&format!("battle {BATTLE} --survivors"), "no survivors");
    club.ok(&format!(
        "battle {BATTLE} --army 'reds:4 Foot, 2 x Horse, Elephant' --army Fairfax:foot=5; \
         result 1 reds --losses reds:foot=1,elephant=1"
    ));
    club.ok(&format!(
        "battle {BATTLE} --survivors --army reds:Horses=-2,Veterans=+2"
    ));
    let units = |side: &str| club.battle(2)[side]["army"].take();
    assert_eq!(
        [units("royalist"), units("parliament")],
        [json!({"foot": 3, "veterans": 2}), json!({"foot": 5})]
    );
    for (army, cause) in [
        ("--survivors --army reds:foot=-4", "4 cannot be taken"),
        ("--army reds:foot=1,horse=+1", "have a sign"),
        ("--army reds:foot=1,Foot=2", "counted twice"),
        ("--army reds:foot=99999", "count of up to"),
        ("--army foot=1", "whose army"),
        ("--army greens:foot=1", "no side"),
    ] {
        club.refused(&format!("battle {BATTLE} {army}"), cause);
    }
    club.refused(
        "battle --attacker Rupert --defender Rupert",
        "both play for",
    );
}

#[test]
fn an_army_may_be_listed_as_it_is_said() {
    let club = Club::new(SIDES);
    club.ok(&format!("battle {BATTLE} --army 'reds:4 Pike and Shot, 2 Horse and 1 Elephant' --army 'blues:Guns=1 & \
        Horse=2, and 3 Gauls'"));
    assert_eq!(
        ["royalist", "parliament"].map(|side| club.battle(1)[side]["army"].take()),
        [
            json!({"pike-and-shot": 4, "horse": 2, "elephant": 1}),
            json!({"guns": 1, "horse": 2, "gauls": 3})
        ]
    );
}

#[test]
fn the_winner_takes_the_region_unless_the_umpire_moves_them() {
    let club = in_the_civil_war();
    club.ok(&format!(
        "hold wales parliament; battle wales {BATTLE}; next; result wales royalist"
    ));
    assert_eq!(club.status()["control"]["wales"], "royalist");
    club.ok(&format!(
        "umpire set winner-takes=off --reason agreed; battle wales {BATTLE}; next; result wales parliament"
    ));
    assert_eq!(club.status()["control"]["wales"], "royalist");
    club.refused("hold wales royalist", "already");
    club.ok("hold wales none");
    assert_eq!(club.status()["control"]["wales"], json!(null));
    club.refused(&format!("battle Atlantis {BATTLE}"), "no region");
}

#[test]
fn a_pack_s_terrain_weather_and_cards_are_dealt() {
    let club = in_the_civil_war();
    club.ok(&format!("battle wales {BATTLE}"));
    assert_eq!(club.step(), "weather");
    club.ok("next; deal wales royalist 2; next; deal 1 royalist 1; next");
    says(&club.ok("audit --battle 1"), "dealt");
    let battle = club.battle(1);
    assert_eq!(
        battle["royalist"]["hand"].as_array().unwrap().len(),
        3,
        "{battle}"
    );
    club.refused("deal 1 royalist 0", "1 to 20");
    club.ok("result 1 draw");
    club.refused("deal 1 royalist 1", "is over");
    assert_eq!(club.json("verify")["ok"], true);

    let bare = Club::new(SIDES);
    bare.ok(&format!("battle {BATTLE}"));
    bare.refused("deal 1 reds 1", "no campaign cards");
}

#[test]
fn status_says_what_may_come_next_and_each_direction_can_be_undone() {
    let club = Club::new(SIDES);
    says(&club.ok("status"), "muster advance");
    for line in [
        "advance Turn 4",
        &format!("battle {BATTLE}"),
        "result 1 reds",
        "end reds",
    ] {
        let state =
            || ["pending", "battles", "period", "over"].map(|field| club.status()[field].take());
        let before = state();
        club.ok(&format!("{line}; undo --reason slip"));
        assert_eq!(state(), before);
        club.ok(line);
        if line.starts_with("battle") {
            club.refused("end reds", "no result yet");
            says(&club.ok("status"), "Turn 5");
        }
    }
    club.refused("advance Turn 5", "is over");
}

#[test]
fn each_game_says_why_it_has_no_use_for_the_other_s_commands() {
    let club = Club::new(SIDES);
    for line in [
        "auto",
        "simulate -l ledgers/club.jsonl",
        "simulate --rules open",
        "umpire set muster-plays=blues --reason alone",
    ] {
        club.refused(line, "does not know the club's rules");
    }
    club.refused(
        "umpire end-year --reason late",
        "no turns, attacks or calendar",
    );
    Club::new(TWO).refused("advance Spring", "under a club's own rules");
}
