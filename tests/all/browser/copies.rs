//! Opening copies, and putting campaigns away, from the pages.

use std::io::{Cursor, Write};

use serde_json::json;
use zip::write::SimpleFileOptions;

use super::Server;
use super::device::Device;
use crate::support::{Club, TWO, png, sha256};

fn bring(keeper: &mut Device, bytes: impl Into<Vec<u8>>) -> &mut Device {
    let form = keeper
        .go("/")
        .form("bring")
        .attach("copy", "copy", bytes.into());
    keeper.send(&form).is(200)
}

#[test]
fn a_copy_is_held_against_the_campaign_that_is_there() {
    let club = Club::new(TWO);
    let first = club.text();
    let [tea, beer] = ["Tea", "Beer"].map(|note| {
        club.ok(&format!("note {note}"));
        let text = club.text();
        club.write(&first);
        text
    });
    let server = Server::start(&club);
    let mut keeper = server.keeper();
    bring(&mut keeper, first.clone()).says("the same as the campaign that is here");
    bring(&mut keeper, tea)
        .says("moved on by 1 step")
        .follow("Go to the campaign")
        .says("Tea");
    bring(&mut keeper, first).says("This copy is older");
    bring(&mut keeper, beer)
        .says("played on apart, from step 2")
        .follow("See both")
        .says("club (copy of 5 March 2026)");
    keeper.says(&club.folder.path().file_name().unwrap().to_string_lossy());

    let rupert = server.device_of("Rupert");
    keeper
        .fill("put-away", &[("name", "club")])
        .says("Put away: club");
    assert!(!club.ledger().exists());
    keeper.fill("bring-back", &[]).says("Tea");
    rupert.clone().reload().is(200).says("Tea");
}

/// A ledger whose note has these pictures, and their paths.
fn naming(pictures: &[Vec<u8>]) -> (String, Vec<String>) {
    let club = Club::new(TWO);
    club.ok("note Rain");
    let hashes: Vec<String> = pictures.iter().map(sha256).collect();
    let paths: Vec<String> = hashes
        .iter()
        .map(|hash| format!("club-photos/{}.png", &hash[..16]))
        .collect();
    let photos: Vec<_> = paths
        .iter()
        .zip(hashes)
        .map(|(path, hash)| json!({"path": path, "sha256": hash}))
        .collect();
    club.forge(|entries| {
        (
            entries[1]["command"]["photos"],
            entries[1]["events"][0]["photos"],
        ) = (json!(photos), json!(photos))
    });
    (club.text(), paths)
}

#[test]
fn a_photograph_that_did_not_come_is_explained() {
    let club = Club::empty();
    let server = Server::start(&club);
    let mut keeper = server.keeper();
    bring(&mut keeper, naming(&[png(1)]).0)
        .says("It lacks 1 photograph.")
        .says("did not come with this copy");
    assert!(
        keeper
            .page
            .pictures
            .iter()
            .all(|picture| !picture.contains("photos"))
    );
}

#[test]
fn a_copy_may_be_larger_than_any_other_upload() {
    let pictures: Vec<Vec<u8>> = (0..5)
        .map(|nth| [png(nth), vec![0; 41 << 20]].concat())
        .collect();
    let ((ledger, paths), mut zip) = (
        naming(&pictures),
        zip::ZipWriter::new(Cursor::new(Vec::new())),
    );
    for (path, bytes) in paths
        .into_iter()
        .zip(pictures)
        .chain([("club.jsonl".to_owned(), ledger.into())])
    {
        zip.start_file(
            path,
            SimpleFileOptions::DEFAULT.compression_method(zip::CompressionMethod::Stored),
        )
        .unwrap();
        zip.write_all(&bytes).unwrap();
    }
    let club = Club::empty();
    bring(
        &mut Server::start(&club).keeper(),
        zip.finish().unwrap().into_inner(),
    );
    assert_eq!(
        club.path("ledgers/club-photos").read_dir().unwrap().count(),
        5
    );
}

#[test]
fn a_form_may_have_as_many_fields_as_the_limit_and_is_told_of_more() {
    let club = Club::new(TWO);
    let server = Server::start(&club);
    let mut keeper = server.table();
    let mut note = keeper.form("note").with("text", "Tea");
    note.values
        .resize(1000, ("spare".to_owned(), String::new()));
    keeper.send(&note).is(200).says("Tea");
    keeper
        .send(&note.forged("one-more", ""))
        .is(413)
        .says("1000 fields");
}

#[test]
fn every_muster_plays_the_same_example() {
    let receipts = [Club::empty(), Club::empty()].map(|club| {
        Server::start(&club)
            .keeper()
            .go("/c/~example/latest")
            .body
            .clone()
    });
    assert_eq!(receipts[0], receipts[1]);
}

fn zipped(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        zip.start_file(*name, SimpleFileOptions::DEFAULT).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

#[test]
fn a_saved_copy_opens_from_among_a_letters_attachments() {
    let saved = zipped(&[("club.jsonl", Club::new(TWO).text().as_bytes())]);
    let club = Club::empty();
    let server = Server::start(&club);
    for name in ["Thursday.zip", "attachments/Thursday"] {
        let mut keeper = server.keeper();
        bring(
            &mut keeper,
            zipped(&[
                (name, &saved),
                ("sheet.pdf", b"%PDF"),
                ("note.txt", b"Enjoy"),
            ]),
        );
        assert_eq!(club.status()["name"], "club");
        std::fs::remove_file(club.ledger()).unwrap();
    }
    let deep = zipped(&[("a.zip", &zipped(&[("b.zip", &saved)]))]);
    let mut keeper = server.keeper();
    let form = keeper.go("/").form("bring").attach("copy", "copy", deep);
    keeper.send(&form).is(422).says("Unzip it");
}

#[test]
fn two_files_of_one_campaign_are_told_apart_with_where_they_part() {
    let club = Club::new(TWO);
    let twin = "ledgers/Copy of club.jsonl";
    std::fs::copy(club.ledger(), club.path(twin)).unwrap();
    club.ok(&format!("-l '{twin}' note Hills"));
    let server = Server::start(&club);
    server
        .keeper()
        .says("This and \"club\" are copies of one campaign. This one is 1 step further on.");
    club.ok("-l ledgers/club.jsonl note Trees");
    server
        .keeper()
        .says("This and \"Copy of club\" are copies of one campaign. They part at step 2.");
}

#[test]
fn nothing_in_a_note_can_turn_a_page_round() {
    let club = Club::new(TWO);
    club.ok("note 'Rain\u{202e}Snow\u{7}Hail'");
    Server::start(&club)
        .table()
        .says("Rain\u{fffd}Snow\u{fffd}Hail");
}
