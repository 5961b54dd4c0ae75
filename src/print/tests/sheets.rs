use super::*;
use crate::base::Side;

/// The worked example of the pre-battle game.
pub const AUTHORS_MANOEUVRES: &str = "action --royalist secure --parliament advance; \
    roll --cards clubmen; roll --cards troops-get-paid; roll --cards spy; \
    action --royalist consolidate --parliament consolidate; \
    roll --cards captured-supplies; roll --cards inspiring-general; \
    action --royalist advance --parliament advance; \
    roll --cards powder-spoiled; roll --cards poorly-trained-recruits";

fn at_yorkshire(how: &str) -> War {
    War::in_1644("populous", TWO, &[]).play(&format!(
        "roll --dice 2,1; roll --dice 1; attack yorkshire {how}"
    ))
}

/// Sets the first battle's sheet on both papers, within so many pages, and gives the A4 one.
#[track_caller]
fn sheet(war: &War, most_pages: usize) -> Pages {
    let [letter, a4] =
        [Paper::Letter, Paper::A4].map(|paper| war.print(Document::Battle(1), paper));
    assert!(
        letter.count().max(a4.count()) <= most_pages,
        "{}",
        letter.text()
    );
    a4
}

#[test]
fn example_5_the_attack_on_yorkshire() {
    let war = at_yorkshire("").play(
        "umpire card give parliament 21 --reason Retained; roll --cards 33,22; roll --cards 31,71,51; next",
    );
    let sheet = sheet(&war, 1);
    sheet
        .says("16 units · 62 coins · break point 6")
        .says("15 units · 56 coins · break point 5");
    insta::assert_snapshot!(sheet.text());
}

#[test]
fn a_big_game_with_a_ruling_fits_one_page() {
    let war = at_yorkshire("--big")
        .play("roll --cards 33,22,55,11 --ruling Agreed; roll --cards 31,71,51,44; next");
    sheet(&war, 1)
        .says("A big game")
        .says("45 × 30 TUM")
        .says("“Agreed”")
        .says("4 drawn, by a ruling.");
}

#[test]
fn the_largest_hands_run_to_a_second_page_at_most() {
    let war = at_yorkshire("--big")
        .play("roll --cards 22,23,24,55,56,61,62,81,82,21 --ruling Agreed")
        .play("roll --cards 44,46,41,31,32,33,34,35,36,43 --ruling Agreed; next");
    let sheet = sheet(&war, 2);
    for held in Side::BOTH
        .iter()
        .flat_map(|&side| &war.campaign.state().battle(1).unwrap().forces[side].hand)
    {
        sheet.says(&war.campaign.state().pack.card(&held.card).unwrap().title);
    }
}

#[test]
fn a_marching_sheet_shows_recruiting_dice_and_rerolls() {
    let war = War::new("marching", TWO, &[])
        .play("attack wales; roll --dice 1,1,1,1; roll --dice 3,3,3,3");
    insta::assert_snapshot!(
        sheet(
            &war.play("reroll cavalry; roll --dice 3").up_to_a_result(),
            1
        )
        .text()
    );
}

#[test]
fn a_pre_battle_sheet_shows_the_turns_points_and_chance_decks() {
    insta::assert_snapshot!(
        sheet(
            &War::new("pre-battle", TWO, &[]).play(AUTHORS_MANOEUVRES),
            1
        )
        .text()
    );
}

#[test]
fn both_campaigns_carry_the_pre_battle_game_on_their_sheets() {
    for rules in ["populous", "marching"] {
        let war = War::in_1644(rules, TWELVE_A_SIDE, &["pre-battle=on"]).up_to_a_result();
        sheet(&war, 2)
            .says("Before the battle")
            .says("Chance decks");
    }
}

#[test]
fn another_wars_sheet_has_its_own_sides_and_units() {
    let sheet = sheet(
        &War::founded(setup(example_pack(), TWO, &[])).up_to_a_result(),
        1,
    );
    sheet
        .says("Won by the Lancastrians")
        .says("Won by the Yorkists");
    assert!(!sheet.has("Royalists") && !sheet.has("Pike+Shot"));
}
