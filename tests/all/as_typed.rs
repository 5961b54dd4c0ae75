//! Dice, days, names and files as people really give them, and what is written for other programs.

use crate::support::{Club, says};

fn club() -> Club {
    Club::new("--royalist Rupert --parliament Fairfax,Christine --seed 1")
}

#[test]
fn dice_are_read_however_a_shell_has_split_them() {
    let club = club();
    says(&club.ok("roll --dice 3 5"), "initiative");
    for (line, said) in [
        ("roll 2D6 + 1 --for test --dice 3, 5", "making 9"),
        ("roll D66 --for test --dice 3 5", "making 35"),
        ("roll d8+d6 --for test --dice 8,6", "making 14"),
        ("roll d10 --for test --dice 0", ": 10."),
    ] {
        says(&club.ok(line), said);
    }
    club.ok("verify");
}

// Windows takes no time zone from `TZ`.
#[cfg(unix)]
#[test]
fn a_day_to_come_is_queried_and_every_day_shown_is_the_clubs_own() {
    let club = club();
    club.play_until("result");
    says(
        &club.ok("result 1 royalist --date 25/11/2962"),
        "still to come",
    );
    let run = |line: &str| {
        let output = club
            .command()
            .env("TZ", "EST5")
            .env("SOURCE_DATE_EPOCH", "1772762400")
            .args(crate::support::words(line))
            .output();
        String::from_utf8(output.unwrap().stdout).unwrap()
    };
    says(
        &run("result 2 royalist --date today"),
        "played on 5 March 2026",
    );
    says(&run("log"), "5 March 2026, 21:00 UTC-05:00");
    says(&run("log --json"), "2026-03-06T02:00:00Z");
}

#[test]
fn only_a_whole_name_means_a_player_and_one_given_up_is_free() {
    let club = club();
    club.play_until("result");
    says(
        &club.ok("join 1 Chris --side royalist"),
        "Chris came as a guest, and is not taken to be Christine.",
    );
    club.ok("umpire --reason new player rename Fairfax Essex");
    club.ok("umpire --reason new player add Fairfax --side parliament");
    says(&club.ok("away fairfax"), "Fairfax was away.");
    says(&club.ok("away essex"), "Essex was away.");
    club.ok("verify");
}

#[test]
fn a_byte_order_mark_before_a_later_line_changes_nothing() {
    let club = club();
    club.ok("note first");
    let receipt = club.receipt();
    club.write(club.text().replacen('\n', "\n\u{feff}", 1));
    club.ok("note second");
    club.ok(&format!("verify --receipt `{receipt}`."));
}

#[test]
fn a_sheet_for_excel_is_the_plain_one_with_a_mark_before_it() {
    let club = club();
    club.run_words(&["note".into(), "Côte;=1+1;b".into()]);
    let plain = club.ok("log --csv");
    assert!(
        plain.starts_with("entry,") && plain.contains("Côte;'=1+1;b"),
        "{plain}"
    );
    assert_eq!(club.ok("log --excel"), format!("\u{feff}{plain}"));
}
