//! `save`, `open` and `put-away`: a campaign goes from one computer to another, and stays one campaign.

use std::fs;

use serde_json::{Value, json};

use crate::support::{Club, TWO, event, png, says, sha256};

fn open(from: &Club, to: &Club) -> Value {
    let file = from.path(from.json("save")["file"].as_str().unwrap());
    to.json(&format!("open '{}'", file.display()))
}

fn with_a_photograph(club: &Club, colour: u8) {
    fs::write(club.path("field.png"), png(colour)).unwrap();
    club.ok("note Rain --photo field.png");
}

fn photographs(club: &Club) -> usize {
    club.path("ledgers/club-photos")
        .read_dir()
        .map_or(0, Iterator::count)
}

#[test]
#[cfg_attr(not(feature = "print"), ignore = "needs the print feature")]
fn a_campaign_goes_to_and_fro_a_night_at_a_time_with_its_photographs() {
    let (laptop, tablet) = (Club::new(TWO), Club::empty());
    assert_eq!(open(&laptop, &tablet)["copy"], "new");
    for (night, [here, there]) in
        (1..).zip([[&tablet, &laptop], [&laptop, &tablet], [&tablet, &laptop]])
    {
        here.ok("auto");
        with_a_photograph(here, night);
        let opened = open(here, there);
        assert_eq!(
            json!([
                opened["copy"],
                opened["photos_added"],
                opened["photos_missing"]
            ]),
            json!(["ahead", 1, 0])
        );
        assert_eq!(
            (there.text(), photographs(there)),
            (here.text(), night.into())
        );
    }
    assert_eq!(open(&laptop, &tablet)["copy"], "same");
    let before = laptop.text();
    says(
        &laptop.ok("open output/club-entry-1.zip"),
        "This copy is older: the campaign here is 6 entries further on",
    );
    assert_eq!(laptop.text(), before);
}

#[test]
fn a_ledger_that_notepad_saved_or_a_crash_cut_short_moves_on_too() {
    let (ahead, here) = (Club::new(TWO), Club::empty());
    open(&ahead, &here);
    let first = here.text();
    ahead.ok("note Édgehill; roll");
    let as_notepad: Vec<u8> = format!("\u{feff}{}", first.replace('\n', "\r\n"))
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    for saved in [
        as_notepad,
        first.trim_end().into(),
        ahead.text()[..first.len() + 40].into(),
    ] {
        here.write(saved);
        assert_eq!(open(&ahead, &here)["copy"], "ahead");
        assert_eq!(here.receipt(), ahead.receipt());
    }
}

#[test]
fn forks_are_both_kept_and_told_apart_and_one_can_be_put_away_and_brought_back() {
    let (laptop, tablet) = (Club::new(TWO), Club::empty());
    open(&laptop, &tablet);
    laptop.ok("note Tea");
    tablet.ok("note Beer");
    let (before, opened) = (laptop.text(), open(&tablet, &laptop));
    assert_eq!(
        json!([opened["copy"], opened["fork"], opened["beside"]]),
        json!(["forked", 2, "club"])
    );
    says(&opened["says"].to_string(), "Tea");
    says(&opened["says"].to_string(), "Beer");
    let other = opened["ledger"].as_str().unwrap();
    says(other, "club (copy of 5 March 2026)");
    assert_eq!(
        (laptop.text(), open(&tablet, &laptop)["copy"].take()),
        (before, json!("same"))
    );

    let away = laptop.json(&format!("put-away -l '{other}'"))["file"].take();
    says(&laptop.ok("log"), "Tea");
    says(
        &laptop.ok(&format!("open '{}'", away.as_str().unwrap())),
        "It had been put away, and is back.",
    );
    assert_eq!(
        fs::read_to_string(laptop.path(other)).unwrap(),
        tablet.text()
    );
    assert_eq!(laptop.path("ledgers").read_dir().unwrap().count(), 2);
}

#[test]
fn a_campaign_never_moves_on_to_a_forgery() {
    let (laptop, forger) = (Club::new(TWO), Club::empty());
    open(&laptop, &forger);
    forger.ok("roll");
    forger.forge(|entries| {
        let face = &mut event(entries, "rolled")["face"];
        *face = json!(face.as_u64().unwrap() % 6 + 1);
    });
    let (before, opened) = (laptop.text(), open(&forger, &laptop));
    assert_eq!(opened["copy"], "unsound");
    says(opened["ledger"].as_str().unwrap(), "club (fails its check)");
    assert_eq!(laptop.text(), before);
}

#[test]
fn nothing_is_written_over_a_file_that_is_named() {
    let (club, other) = (
        Club::new(TWO),
        Club::new("--royalist Goring --parliament Waller"),
    );
    club.refused("save --out ledgers/club.jsonl", "already exists");
    let theirs = other.ledger().display().to_string();
    club.refused(
        &format!("open '{theirs}' -l ledgers/club.jsonl"),
        "no room for another campaign",
    );
    assert_eq!(
        club.json(&format!("open '{theirs}' -l elsewhere/theirs.jsonl"))["copy"],
        "new"
    );
    assert_ne!(club.json("save")["file"], club.json("save")["file"]);
}

#[test]
#[cfg_attr(not(feature = "print"), ignore = "needs the print feature")]
fn a_book_says_that_it_has_no_photographs_and_they_can_follow_under_any_name() {
    let (club, reader) = (Club::new(TWO), Club::empty());
    with_a_photograph(&club, 1);
    with_a_photograph(&club, 2);
    club.ok("print book --out book.pdf");
    says(
        &reader.ok(&format!("open '{}'", club.path("book.pdf").display())),
        "It lacks 2 photographs.",
    );
    fs::write(reader.path("other.png"), png(3)).unwrap();
    reader.refused(
        "open other.png",
        "No campaign here lacks any of those pictures.",
    );
    fs::write(reader.path("IMG_1.PNG"), png(2)).unwrap();
    assert_eq!(reader.json("open IMG_1.PNG")["photos_missing"], 1);
    assert_eq!(
        reader.json(&format!("open '{}'", club.ledger().display()))["photos_missing"],
        0
    );
}

#[test]
fn a_photograph_is_never_put_where_muster_would_not() {
    let (forger, club) = (Club::new(TWO), Club::empty());
    forger.ok("note Rain");
    fs::write(forger.path("x.png"), png(1)).unwrap();
    forger.forge(|entries| {
        let photos = json!([{"path": "../escaped.png", "sha256": sha256(png(1))}]);
        (
            entries[1]["command"]["photos"],
            entries[1]["events"][0]["photos"],
        ) = (photos.clone(), photos);
    });
    let opened = club.json(&format!(
        "open '{}' '{}'",
        forger.ledger().display(),
        forger.path("x.png").display()
    ));
    assert_eq!(opened["photos_missing"], 1);
    assert!(!club.path("escaped.png").exists());
}

#[test]
#[cfg_attr(
    windows,
    ignore = "both clubs would share the account's folder of keys"
)]
fn a_solo_game_goes_on_where_musters_key_is_not() {
    let (laptop, tablet) = (
        Club::new("--royalist Rupert --parliament Fairfax --rules pre-battle"),
        Club::empty(),
    );
    laptop.ok("auto --side parliament --skill veteran");
    assert!(laptop.text().contains("action-sealed"));
    open(&laptop, &tablet);
    says(
        &tablet.ok("action --royalist secure"),
        "the key stayed there",
    );
    tablet.ok("auto --to-end; verify");
}

#[test]
#[cfg_attr(not(feature = "print"), ignore = "needs the print feature")]
fn what_a_killed_writer_left_is_cleared_away_and_nothing_else() {
    let club = Club::new(TWO);
    with_a_photograph(&club, 1);
    let folder = club.path("ledgers/club-photos");
    let recorded = folder
        .read_dir()
        .unwrap()
        .next()
        .unwrap()
        .unwrap()
        .file_name()
        .into_string()
        .unwrap();
    for name in [
        "0123456789abcdef.png",
        ".muster-half",
        "fedcba9876543210.png",
    ] {
        fs::write(folder.join(name), png(2)).unwrap();
    }
    let list = format!(
        "club-photos/{recorded}\nclub-photos/0123456789abcdef.png\nclub-photos/../club.jsonl"
    );
    fs::write(club.path("ledgers/.club.jsonl.adding"), list).unwrap();
    club.ok("note Tea");
    assert!(
        photographs(&club) == 2
            && folder.join(recorded).exists()
            && folder.join("fedcba9876543210.png").exists()
    );
    assert_eq!(club.path("ledgers").read_dir().unwrap().count(), 2);
}
