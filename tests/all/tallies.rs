//! Tallies and tables, which every game has.

use serde_json::json;

use crate::support::{Club, MIDWAR, TWO, event, says};

const WEATHER: &str =
    "table,dice,roll,text\nWeather,2d6,4 or less,Fog\nWeather,2d6,5-9,Fair\nWeather,2d6,10+,Gale\n";

fn with_tables(rules: &str, dice: &str) -> Club {
    let club = Club::empty();
    club.ok(&format!("pack export {rules} ours"));
    club.write_pack(&[("tables.csv", WEATHER)]);
    club.ok(&format!("new club --pack ours {TWO} {dice}"));
    club
}

#[test]
fn a_side_a_player_a_region_or_a_name_has_a_tally_in_any_game() {
    let club = Club::new(&format!("{TWO} {MIDWAR}"));
    club.ok("roster add Whitecoats --side royalist --unit pike-shot");
    club.ok("tally Gold =10 --for royalists; tally gold -2 --for rupert; tally Gold +1,500 --for wales; \
             tally Gold +2d6 --for whitecoats --dice 3,4");
    let status = club.status();
    let tallies = status["tallies"].as_array().unwrap().iter();
    assert_eq!(
        json!(
            tallies
                .map(|it| json!([it["name"], it["owner"], it["value"]]))
                .collect::<Vec<_>>()
        ),
        json!([
            ["Gold", "Royalists", 10],
            ["Gold", "Rupert", -2],
            ["Gold", "Wales", 1500],
            ["Gold", "Whitecoats", 7]
        ])
    );
    says(
        &club.ok("status"),
        "Gold: Royalists 10, Rupert -2, Wales 1500, Whitecoats 7",
    );
    for rules in ["marching", "pre-battle", "open"] {
        let club = with_tables(rules, "--seed 1");
        club.ok("tally Gold +3 --for Fairfax; roll --table weather");
        assert_eq!(club.tally("Gold", "Fairfax"), 3);
    }
}

#[test]
fn a_slip_in_a_tally_is_refused_with_its_cause() {
    let club = Club::new(TWO);
    club.ok("tally 'Victory points' +9999999 --for Rupert");
    for (line, cause) in [
        (
            "'Victory pionts' +1 --for Rupert",
            "Did you mean Victory points?",
        ),
        (
            "Gold +1 --for Napoleon",
            "no side, player, region or name on the roster",
        ),
        ("Gold 3 --for Rupert", "whether to add, take away or set"),
        ("Gold +1.5 --for Rupert", "neither a whole number nor dice"),
        ("Gold +1,5 --for Rupert", "neither a whole number nor dice"),
        ("Gold +99999999999999999999 --for Rupert", "too much"),
        ("'Victory points' +1 --for Rupert", "too much"),
        ("Gold +9999d6 --for Rupert", "dice"),
        ("Gold +1 --for Rupert --dice 3", "dice"),
        ("Gold +2d6 --for Rupert --dice 3,7", "7"),
        ("' ' +1 --for Rupert", "name"),
    ] {
        club.refused(&format!("tally {line}"), cause);
    }
    club.ok("tally 'Victory pionts' +1 --for Rupert --new");
    assert_eq!(club.tally("Victory pionts", "Rupert"), 1);
}

#[test]
fn the_audit_says_why_they_have_twelve() {
    let club = Club::new(TWO);
    club.ok("tally Gold =10 --for Rupert --why 'the chest'; tally Gold +2d6 --for Rupert --dice 1,4 --why plunder; \
             tally Gold +50 --for Rupert; undo --reason slip; tally Gold -3 --for Rupert --why pay; \
             tally Gold +1 --for Fairfax");
    let audit = club.ok("audit --tally gold --for rupert");
    says(&audit, "Gold of Rupert stands at 12");
    says(&audit, "This was undone");
    let audit = club.json("audit --tally gold --for rupert");
    let terms = audit["sums"][0]["terms"].as_array().unwrap().iter();
    assert_eq!(
        json!(terms.map(|term| &term["value"]).collect::<Vec<_>>()),
        json!([10, 5, 0, -3])
    );
    assert_eq!(audit["rolls"].as_array().unwrap().len(), 2);
    assert_eq!(club.json("audit gold")["sums"].as_array().unwrap().len(), 2);
    club.refused("audit --tally silver", "no tally");
    club.refused("audit --tally gold --for wales", "No tally of Gold");
}

#[test]
fn a_total_takes_its_row_and_one_past_an_end_takes_the_end_row() {
    let club = with_tables("populous", "--seed 1");
    for (asked, total, text) in [
        ("--dice 2,2", 4, "Fog"),
        ("--dice 2,2 --modifier 1", 5, "Fair"),
        ("--dice 1,1 --modifier -9", -7, "Fog"),
        ("--dice 6,6 --modifier +40", 52, "Gale"),
    ] {
        club.ok(&format!("roll --table weath {asked}"));
        let rolled = club.latest("table-rolled");
        assert_eq!(
            json!([rolled["total"], rolled["text"]]),
            json!([total, text])
        );
    }
    club.refused("roll --table events", "Weather");
    club.refused(
        "roll --table weather --modifier 5000",
        "A modifier runs from",
    );
    club.refused("roll --table weather --battle 9", "battle");
    Club::new(TWO).refused("roll --table weather", "no tables");

    club.write_pack(&[("tables.csv", &WEATHER.replace("Gale", "Snow"))]);
    club.ok("umpire pack ours --reason winter");
    says(&club.ok("log"), "making 52. Gale.");
}

#[test]
fn their_dice_are_audited_whatever_their_source_and_come_back_after_an_undo() {
    for (dice, flags, source) in [
        ("--seed 5", "", "seeded"),
        ("", "", "program"),
        ("", "--dice 2,5", "table"),
        (
            "--sealed --key secret.key",
            "--key secret.key --phrase owl",
            "sealed",
        ),
    ] {
        for (line, kind) in [
            ("roll --table weather", "table-rolled"),
            ("tally Gold +2d6 --for Rupert", "tally-changed"),
        ] {
            let club = with_tables("open", dice);
            if source == "sealed" {
                club.refused(&format!("{line} --key secret.key"), "phrase");
                club.refused(&format!("{line} --dice 2,5"), "ruling");
            }
            club.ok(&format!("{line} {flags}"));
            let (first, rolls) = (club.latest(kind), club.json("audit")["rolls"].take());
            assert_eq!(
                json!([rolls[0]["source"], rolls[1]["source"], rolls[2]]),
                json!([source, source, null])
            );
            says(
                &club.ok("audit --roll 1"),
                if kind == "table-rolled" {
                    "Weather"
                } else {
                    "Gold"
                },
            );

            club.ok(&format!("undo --reason slip; {line} {flags}"));
            assert_eq!(club.latest(kind), first, "{source}");
            assert_eq!(club.json("verify")["ok"], true);
        }
    }
}

#[test]
fn a_forged_value_or_row_fails_verify() {
    for (kind, field, forged) in [
        ("tally-changed", "value", json!(40)),
        ("table-rolled", "text", json!("Gale")),
    ] {
        let club = with_tables("populous", "--seed 1");
        club.ok("tally Gold +4 --for Rupert; roll --table weather --dice 1,1");
        club.forge(|entries| event(entries, kind)[field] = forged);
        assert_ne!(club.run("verify").status, 0, "{kind}");
    }
}

#[test]
fn a_faulty_table_is_told_by_its_row() {
    let club = Club::empty();
    for (rows, cause) in [
        ("W,d6,1-2,a\nW,d6,4-6,b", "no row is for 3"),
        ("W,d6,1-3,a\nW,d6,3-6,b", "overlap"),
        ("W,d6,3-6,a\nW,d6,02-Jan,b", "into the date"),
        ("W,d6,3-6,a\nW,d6,1/2/2026,b", "into the date"),
        ("W,d6,3-6,a\nW,d6,46024,b", "into the date"),
        ("W,d6,1-3,a\nW,d6,6-4,b", "from low to high"),
        ("W,d6,1-3,a\nW,2d6,4-6,b", "Give it one roll"),
        ("W,d6,1-3,a\nW,d6,4-6,", "This is empty"),
        ("V,d6,1+,a\nW,six,1+,b", "the dice"),
    ] {
        club.write_pack(&[("tables.csv", &format!("table,dice,roll,text\n{rows}\n"))]);
        let said = club.fails(1, "pack check ours");
        says(&said, cause);
        says(&said, "row 3");
        says(&said, "1 fault");
        club.refused(&format!("new club --pack ours {TWO}"), cause);
    }
    club.write_pack(&[(
        "tables.csv",
        "table,dice,roll,text\nW,d66,11–16,a\nW,d66,21 to 56,b\n",
    )]);
    says(
        &club.ok("pack check ours"),
        "no row for 66, so its last row serves",
    );
}
