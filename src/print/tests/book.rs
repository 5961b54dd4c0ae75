use super::*;

#[test]
fn a_finished_campaign() {
    let war = War::in_1644("populous", TWO, &["last-year=1644"]).up_to_a_result();
    let war = war
        .make(&["result", "1", "royalist", "--name", "Marston Moor", "--note", "The horse never came back."])
        .play(
            "roll 2d6 --for Bravado; undo --reason Mistake; umpire control wales parliament --reason Revolt",
        )
        .play("auto --to-end");
    let book = war.print(Document::Book, Paper::A4);
    let receipt = war.campaign.receipt().to_string();
    assert!(
        book.0[1..]
            .iter()
            .all(|page| page.text().contains("Thursday Club") && page.text().contains(&receipt))
    );
    insta::assert_snapshot!(book.text());
}

#[test]
fn a_new_campaign_of_each_game_has_a_short_book() {
    for rules in all_rules() {
        let book = War::new(rules, FOUR, &[]).print(Document::Book, Paper::Letter);
        assert!(
            book.says("No die has been rolled.").count() <= 4,
            "{}",
            book.text()
        );
    }
}

#[test]
fn the_manoeuvres_are_told_as_a_story() {
    let war = War::new("pre-battle", TWO, &[]).play(sheets::AUTHORS_MANOEUVRES);
    war.print(Document::Book, Paper::A4)
        .says("As the armies drew near, Rupert resolved to Secure the Region, and Fairfax to Advance Aggressively.")
        .says("Next, both commanders resolved to Consolidate Forces.")
        .says("A lead of 7 points to 3 gave Parliament the choice of ground.");
}
