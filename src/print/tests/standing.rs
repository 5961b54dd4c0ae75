//! The map, roster, reference and audit.

use super::*;
use crate::report::audit::Subject;

fn mid_round() -> War {
    War::in_1644("populous", FOUR, &[])
        .play("umpire card give royalist 41 --reason Retained")
        .up_to_a_result()
}

#[test]
fn the_map_in_mid_round() {
    insta::assert_snapshot!(mid_round().print(Document::Map, Paper::A4).text());
}

#[test]
fn the_roster_in_mid_round() {
    let war = mid_round().play("result 1 royalist");
    insta::assert_snapshot!(war.print(Document::Roster, Paper::A4).text());
}

#[test]
fn the_audit_of_a_battle() {
    insta::assert_snapshot!(
        mid_round()
            .print(Document::Audit(Subject::Battle(1)), Paper::A4)
            .text()
    );
}

#[test]
fn a_map_is_one_page_that_names_every_region() {
    let wars = [
        War::new("marching", TWO, &[]),
        War::in_1644("populous", TWELVE_A_SIDE, &["seats=12"]).up_to_a_result(),
        War::in_1644("populous", FOUR, &["last-year=1644"]).play("auto --to-end"),
        War::founded(setup(example_pack(), FOUR, &[])).up_to_a_result(),
    ];
    for war in wars {
        let map = war.print(Document::Map, Paper::Letter);
        assert_eq!(map.count(), 1, "{}", map.text());
        for region in &war.campaign.state().pack.regions {
            map.says(&region.name);
        }
    }
}

#[test]
fn twelve_players_a_side_are_all_on_the_roster_and_the_map() {
    let war = War::in_1644("populous", TWELVE_A_SIDE, &[]).up_to_a_result();
    let roster = war.print(Document::Roster, Paper::Letter);
    let map = war.print(Document::Map, Paper::Letter);
    assert_eq!([roster.count(), map.count()], [2, 2]);
    assert!(
        roster.0[1].text().starts_with("Parliament"),
        "each side has a page"
    );
    assert!(map.0[1].text().starts_with("Attacks of the early round"));
    for player in war.campaign.state().players.iter() {
        roster.says(&player.name);
        map.says(&player.name);
    }
}

#[test]
fn a_reference_is_two_pages_at_most_and_credits_the_author() {
    let games: [(_, &[&str], _, _); 3] = [
        (
            "populous",
            &["pre-battle=on", "later-cards=on"],
            Paper::Letter,
            "Steven Thomas",
        ),
        (
            "marching",
            &["pre-battle=on"],
            Paper::Letter,
            "Peter of Grid based wargaming",
        ),
        (
            "pre-battle",
            &[],
            Paper::A4,
            "Peter of Grid based wargaming",
        ),
    ];
    for (rules, settings, paper, author) in games {
        let reference = War::new(rules, TWO, settings).print(Document::Reference, paper);
        assert!(reference.says(author).count() <= 2, "{rules} {settings:?}");
        for setting in settings {
            reference.says(setting);
        }
    }
}
