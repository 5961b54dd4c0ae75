//! The dispatch and the battle report, as they are set.

use super::*;

#[test]
fn the_dispatch_is_one_page_and_the_report_is_clean_in_every_game_for_any_club() {
    for (rules, players) in all_rules().flat_map(|rules| [(rules, TWO), (rules, TWELVE_A_SIDE)]) {
        let ready = War::new(rules, players, &[]).up_to_a_result();
        let wall = Document::Dispatch {
            since: 0,
            for_wall: true,
        };
        assert_eq!(
            ready
                .print(wall.clone(), Paper::Letter)
                .says(if rules == "open" {
                    "Rupert"
                } else {
                    "will need"
                })
                .count(),
            1
        );
        let fought = ready.make(&[
            "result",
            "1",
            "royalist",
            "--note",
            "A #rout.",
            "--photo",
            "table.png",
        ]);
        assert_eq!(fought.print(wall.clone(), Paper::A4).count(), 1);
        fought
            .print(Document::Report(1), Paper::A4)
            .says("A #rout.")
            .says("The result");
        let over = fought.play(if rules == "open" {
            "end draw"
        } else {
            "auto --to-end"
        });
        assert_eq!(over.print(wall, Paper::A4).count(), 1);
    }
}
