//! An honest keeper always passes.

use rand::RngExt;

use super::{Keeper, flagged, for_seeds, numbers};

#[test]
fn a_keeper_who_slips_and_makes_undone_moves_again_is_never_failed_or_accused() {
    for_seeds(|keeper| {
        // Each live move, with the entry that came before it.
        let mut made: Vec<(u64, String)> = Vec::new();
        for _ in 0..24 {
            if !keeper.is_over() {
                let line = keeper.any_move();
                make(keeper, &mut made, line);
            }
            match keeper.chance.random_range(0..12) {
                0..3 => {
                    let again = made
                        .split_off(made.len().saturating_sub(keeper.chance.random_range(1..=5)));
                    keeper.undo_back_to(again[0].0);
                    again
                        .into_iter()
                        .for_each(|(_, line)| make(keeper, &mut made, line));
                }
                3 => make(keeper, &mut made, "roll 2d6 --for duel".to_owned()),
                4 => keeper.run("note tea"),
                _ => {}
            }
        }
        let found = keeper.verify();
        assert_eq!(found["ok"], true, "{found:#}");
        assert_eq!(numbers(&found["unchecked"]), [].into());
        for report in [found, keeper.club.json("audit")] {
            for accusation in ["changed-after-dice", "roll-replaced", "phrase-passed-over"] {
                assert_eq!(
                    flagged(&report, accusation),
                    [].into(),
                    "{accusation}\n{}",
                    keeper.club.ok("log")
                );
            }
        }
    });
}

/// Now and then the keeper first picks the wrong option, and takes it back at once.
fn make(keeper: &mut Keeper, made: &mut Vec<(u64, String)>, line: String) {
    let shows_nothing =
        !keeper.is_over() && !keeper.roll_is_due() && keeper.step()["step"] != "action";
    if shows_nothing && keeper.chance.random_ratio(1, 4) {
        let slip = keeper.any_option();
        keeper.run(&slip);
        keeper.run("undo");
    }
    made.push((keeper.last(), line.clone()));
    keeper.make(&line);
}
