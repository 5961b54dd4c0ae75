//! `populous`: the worked examples of its rules, its house rules, and what it refuses.

use serde_json::json;

use crate::support::{Club, FOUR, MIDWAR, TWO, says};

/// Parliament is about to draw for an attack on Yorkshire in the spring of 1644.
fn at_yorkshire(settings: &str) -> Club {
    let club = Club::new(&format!("{TWO} {MIDWAR} --seed 1 {settings}"));
    club.ok("roll --dice 2,1; roll --dice 1; attack yorkshire");
    club
}

#[test]
fn example_1_initiative_adds_regions_to_the_die() {
    let club = Club::new(&format!("{FOUR} {MIDWAR}"));
    says(
        &club.ok("roll --dice 2,1"),
        "the Royalists 7 (2 on the die + 5 for regions held); Parliament 9",
    );
    assert_eq!(club.status()["pending"][0]["side"], "parliament");
}

#[test]
fn a_tie_leaves_the_same_step_due() {
    let club = Club::new(&format!("{FOUR} {MIDWAR}"));
    club.ok("roll --dice 4,1");
    assert_eq!(club.step(), "initiative");
}

#[test]
fn example_2_each_seat_attacks_once_and_defends_once() {
    let club = Club::new(&format!("{FOUR} {MIDWAR} --seed 1"));
    club.ok("roll --dice 2,1; order Fairfax Rupert Cromwell Hopton; next; attack yorkshire; next; attack lincolnshire");
    club.play_until("result");
    club.ok("result 2 draw; result yorkshire Fairfax; next; attack west-midlands; next; attack yorkshire");
    let pairs: Vec<_> = (1..=4)
        .map(|number| club.battle(number))
        .map(|b| {
            json!([
                b["round"],
                b["attacker"],
                b["parliament"]["player"],
                b["royalist"]["player"]
            ])
        })
        .collect();
    let expected = json!([
        ["early", "parliament", "Fairfax", "Hopton"],
        ["early", "royalist", "Cromwell", "Rupert"],
        ["late", "parliament", "Cromwell", "Rupert"],
        ["late", "royalist", "Fairfax", "Hopton"],
    ]);
    assert_eq!(json!(pairs), expected);
}

#[test]
fn examples_3_and_4_an_autumn_afternoon_with_small_armies() {
    let club = Club::new(TWO);
    club.ok("roll --dice 6,1; roll --dice 4; attack wales; roll --cards 11,12; roll --cards 31");
    club.ok("roll --dice 1; roll --dice 6");
    let battle = club.battle(1);
    assert_eq!(
        (&battle["season"], &battle["turn_limit"]),
        (&json!("autumn"), &json!(7))
    );
    let army = &battle["royalist"];
    assert_eq!(
        json!([army["units"], army["coins"], army["break_point"]]),
        json!([14, 54, 5])
    );
    assert_eq!(
        battle["tactical_attacker"], "royalist",
        "with equal armies, the strategic attacker"
    );
}

#[test]
fn example_5_the_attack_on_yorkshire() {
    let club = at_yorkshire("");
    club.ok(
        "umpire card give parliament 21 --reason kept; roll --cards 33,22; roll --cards 31,71,51",
    );
    let battle = club.battle(1);
    let summary = |side: &str| {
        ["cards_due", "units", "coins", "break_point"].map(|field| battle[side][field].clone())
    };
    assert_eq!(
        json!([summary("parliament"), summary("royalist")]),
        json!([[2, 16, 62, 6], [3, 15, 56, 5]])
    );
    assert_eq!(battle["parliament"]["army"]["pike-shot"], 6);
    let royalist = &battle["royalist"]["army"];
    assert_eq!(
        json!([royalist["horse"], royalist["dragoon"], royalist["cannon"]]),
        json!([5, 0, 2])
    );
    assert_eq!(
        json!([battle["tactical_attacker"], battle["chooses_edge"]]),
        json!(["parliament", "royalist"])
    );
    assert_eq!(club.status()["retained"]["parliament"], json!([]));
}

#[test]
fn example_6_montrose_keeps_the_scots_at_home() {
    let club = at_yorkshire("");
    club.ok(
        "umpire card give parliament 21 --reason kept; roll --cards 33,22; roll --cards 42,11,12",
    );
    assert_eq!(club.battle(1)["parliament"]["army"]["pike-shot"], 4);
    assert_eq!(
        club.status()["retained"],
        json!({"royalist": [], "parliament": []})
    );
}

#[test]
fn example_7_dice_give_a_cards_number() {
    let club = at_yorkshire("--set card-draw=dice");
    says(&club.ok("roll --dice 6,4,6,4,1,1"), "64 Armed Peasants");
    assert_eq!(
        club.battle(1)["parliament"]["drawn"],
        json!(["64", "11"]),
        "a card in play is rolled again"
    );
}

#[test]
fn example_8_the_first_year_has_eleven_battles() {
    for (players, on_the_table) in [(FOUR, 4), (TWO, 2), ("--royalist A,B,C --parliament D", 6)] {
        let club = Club::new(&format!("{players} --seed 8 --set last-year=1643"));
        let status = club.json("auto --to-end");
        let battles = |year: u16, kind: Option<&str>| {
            let battles = status["battles"].as_array().unwrap().iter();
            battles
                .filter(|b| b["year"] == year && kind.is_none_or(|kind| b["kind"] == kind))
                .count()
        };
        assert_eq!(
            (battles(1642, None), battles(1642, Some("table"))),
            (11, on_the_table)
        );
        assert_eq!(battles(1643, Some("table")), on_the_table);
    }
}

#[test]
fn negation_works_across_a_rounds_battles() {
    let club = Club::new(&format!("{FOUR} {MIDWAR}"));
    club.ok(
        "roll --dice 2,1; order Fairfax Rupert; roll --dice 1; attack yorkshire; roll --dice 1; \
        attack east-midlands",
    );
    club.ok(
        "roll --cards 21,33; roll --cards 11,12,13; roll --cards 42,14,15,16; roll --cards 31,32,34,35,36",
    );
    assert_eq!(club.battle(1)["parliament"]["units"], 14);
}

#[test]
fn a_card_for_elsewhere_is_retained_and_the_enemys_is_not() {
    let club = at_yorkshire("");
    club.ok("roll --cards 25,41; roll --cards 46,11,12");
    assert_eq!(
        club.status()["retained"],
        json!({"royalist": [], "parliament": ["25"]})
    );
    assert_eq!(club.battle(1)["royalist"]["army"]["pike-shot"], 6);
}

#[test]
fn an_option_that_would_do_nothing_is_not_offered() {
    let club = at_yorkshire("");
    club.ok("roll --cards 86,71; roll --cards 85,11,12");
    assert_eq!(club.battle(1)["parliament"]["army"]["horse"], 3);
    assert_eq!(
        club.status()["pending"][0]["options"],
        json!([["choose", "pike-shot"], ["choose", "shot"]])
    );
    club.refused("choose horse", "Choose pike-shot or shot");
}

#[test]
fn a_second_stream_is_set_aside() {
    let club = at_yorkshire("");
    club.play_until("terrain");
    club.refused("roll --cards stream,stream,wood,town", "Draw another");
    club.ok("roll --cards stream,stream,wood,town,open --dice 1,2,3,4");
    club.ok("terrain 1 swap 1 town; terrain yorkshire turn d");
    let battle = club.battle(1);
    assert_eq!(
        json!([battle["terrain"], battle["facings"]]),
        json!([["town", "wood", "stream", "open"], [3, 2, 1, 1]])
    );
}

#[test]
fn a_big_game_has_larger_armies_a_wider_table_and_a_card_more() {
    let club = Club::new(&format!("{TWO} {MIDWAR}"));
    club.ok(
        "roll --dice 2,1; roll --dice 1; attack yorkshire --big; roll --cards 31,32,33; \
        roll --cards 11,12,13,14; next",
    );
    let battle = club.battle(1);
    assert_eq!(
        json!([
            battle["parliament"]["units"],
            battle["parliament"]["cards_due"]
        ]),
        json!([19, 3])
    );
    assert_eq!(battle["terrain"].as_array().unwrap().len(), 6);
}

#[test]
fn status_shows_the_cards_at_each_target() {
    let club = Club::new(&format!("{TWO} {MIDWAR}"));
    club.ok("roll --dice 2,1; roll --dice 1");
    says(
        &club.ok("status"),
        "Yorkshire (cards: Parliament 2, Royalists 3)",
    );
    says(
        &club.ok("status"),
        "West Midlands (cards: Parliament 6, Royalists 4)",
    );
    says(
        &club.ok("umpire set card-count=later --reason trial"),
        "West Midlands (cards: Parliament 6, Royalists 5)",
    );
}

#[test]
fn two_battles_move_the_season_on_and_winter_stops_the_clock() {
    let club = Club::new(&format!("{TWO} --set seats=12"));
    club.ok("roll --dice 6,1; roll --dice 1; attack wales; roll --dice 4; attack south-east");
    assert_eq!(
        json!([club.status()["season"], club.step()]),
        json!(["winter", "attack"])
    );
    assert_eq!(
        club.json("attack yorkshire")["pending"][0]["step"],
        "attack"
    );
}

#[test]
fn past_winter_the_remaining_turns_can_be_lost() {
    let club = Club::new(&format!("{FOUR} {MIDWAR} --set after-winter=end-year"));
    club.ok(
        "roll --dice 2,1; order Fairfax Rupert; umpire clock winter --reason late; \
        attack yorkshire; roll --dice 5",
    );
    club.play_until("result");
    assert_eq!(club.json("result 1 draw")["year"], 1645);
}

#[test]
fn a_draw_in_the_first_year_follows_its_house_rule() {
    for (rule, holder) in [
        ("defender", json!("parliament")),
        ("stays-free", json!(null)),
    ] {
        let club = Club::new(&format!("{TWO} --set draw-in-1642={rule}"));
        club.ok("roll --dice 6,1; roll --dice 1; attack wales");
        club.play_until("result");
        assert_eq!(club.json("result wales draw")["control"]["wales"], holder);
    }
}

#[test]
fn spare_seats_rotate_from_year_to_year() {
    let club = Club::new(&format!(
        "--royalist A,B,C --parliament D {MIDWAR} --set seats=2"
    ));
    for seated in ["A", "B", "C"] {
        assert_eq!(
            club.json("umpire initiative royalist --reason test")["order"],
            json!([seated, "D"])
        );
        club.ok("order D; umpire end-year --reason test");
    }
}

#[test]
fn john_hurry_changes_sides_and_the_dog_is_kept_until_used() {
    let club = at_yorkshire("--set later-cards=on");
    club.ok("roll --cards 93,33; roll --cards 92,11,12; next; result 1 royalist");
    assert_eq!(
        club.status()["retained"],
        json!({"royalist": ["92", "93"], "parliament": []})
    );
    assert_eq!(
        club.json("use 1 92 --on 'the cannon'")["retained"]["royalist"],
        json!(["93"])
    );
    assert_eq!(
        club.json("umpire result 1 parliament --reason misheard")["retained"]["parliament"],
        json!(["93"])
    );
}

#[test]
fn a_side_with_no_region_has_lost() {
    let others = "lancashire,yorkshire,wales,north-m,lincoln,west-m,east-m,east-a,london,south-w,south-c,south-e";
    let club = Club::new(&format!(
        "{TWO} --year 1643 --royalist-holds cornwall --parliament-holds {others}"
    ));
    club.ok("next; attack cornwall");
    club.play_until("result");
    let end = club.json("result 1 parliament");
    assert_eq!(
        json!([
            end["over"],
            end["winner"],
            end["lord_protector"],
            end["pending"]
        ]),
        json!([true, "parliament", ["Fairfax"], []])
    );
}

#[test]
fn what_is_illegal_is_refused_with_the_rule_and_the_choices() {
    let club = Club::new(&format!("{FOUR} {MIDWAR}"));
    club.refused("roll --dice 7,1", "A d6 cannot show 7");
    club.refused("roll --dice 3", "needs more than the 1 die");
    club.refused("roll --dice 3,1,2", "takes 2 dice");
    club.refused("roll --cards 11", "takes no --cards");
    club.refused(
        "attack yorkshire",
        "the roll for the initiative comes first",
    );
    club.ok("roll --dice 2,1");
    club.refused("order Rupert", "Fairfax or Cromwell");
    club.refused(
        "order Fairfax Rupert Hopton Cromwell",
        "Fairfax, Rupert, Cromwell and Hopton",
    );
    club.refused("order Fairfix", "Did you mean Fairfax?");
    club.ok("order Fairfax Rupert; roll --dice 1");
    club.refused(
        "attack wales",
        "Legal targets: Yorkshire, North Midlands or West Midlands",
    );
    club.refused("attack yorkshier", "Did you mean Yorkshire?");
    club.refused("pass", "must attack");
    club.ok("attack yorkshire; roll --dice 1; attack lincolnshire");
    club.refused("roll --cards 99,11", "There is no card 99");
    club.refused("roll --cards 91,11", "not in the deck");
    club.refused("roll --cards 11", "is 2 cards, but you gave 1");
    club.refused("roll --cards 11,11 --ruling 'we did'", "twice");
    club.refused("result 1 royalist", "No result is due");
    club.play_until("result");
    club.refused("result 1 Rupert", "did not fight");
    club.ok("result 1 royalist");
    club.refused("result 1 parliament", "is not fought twice");
}

#[test]
fn a_new_campaign_must_make_sense() {
    let club = Club::new(TWO);
    club.refused(&format!("new club {TWO}"), "never overwrites");
    club.refused(
        &format!("new other {TWO} --year 1643"),
        "No region is free after 1642",
    );
    club.refused(&format!("new other {TWO} --set seats=3"), "an even number");
    club.refused(
        &format!("new other {TWO} --set borders-needed=1"),
        "no populous house rule",
    );
    club.refused(
        "new other --royalist Rupert --parliament rupert",
        "a name of their own",
    );
    club.refused(
        "new other --royalist Draw --parliament Fairfax",
        "cannot be called",
    );
    club.refused(
        "new other --royalist A,B,C,D,E,F,G,H,I,J,K,L,M --parliament Z",
        "at most 12",
    );
    assert!(!club.path("ledgers/other.jsonl").exists());
}

#[test]
fn the_regions_that_a_side_holds_are_given_by_its_name_in_any_war() {
    let war = "--war southern-campaign --side British=Cornwallis --side Patriots=Greene";
    let club = Club::new(&format!(
        "{war} --holds british=tidewater,piedmont --holds patriots=overmountain"
    ));
    let control = club.status()["control"].clone();
    let held =
        ["tidewater", "piedmont", "overmountain", "guilford"].map(|region| control[region].clone());
    assert_eq!(
        json!(held),
        json!(["royalist", "royalist", "parliament", null])
    );
    let refused = Club::empty().run(&format!("new ours {war} --holds british=tidewater"));
    says(&refused.err, "give --holds patriots=REGIONS too");
}
