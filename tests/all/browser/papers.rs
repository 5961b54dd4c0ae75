//! A battle's page, printing, copies, packs and forecasts.

use std::io::{Cursor, Read};

use super::{Server, png};
use crate::support::{Club, FOUR, MIDWAR, TWO};

fn unzipped(zip: &[u8]) -> Vec<(String, Vec<u8>)> {
    let mut zip = zip::ZipArchive::new(Cursor::new(zip)).unwrap();
    let file = |index| {
        let (mut file, mut bytes) = (zip.by_index(index).ok()?, Vec::new());
        file.read_to_end(&mut bytes).unwrap();
        Some((file.name().unwrap().into_owned(), bytes))
    };
    (0..).map_while(file).collect()
}

#[test]
#[cfg_attr(not(feature = "print"), ignore = "needs the print feature")]
fn all_that_happens_at_a_table_is_recorded_from_its_page() {
    let club = Club::new(&format!("{TWO} {MIDWAR} --seed 1 --set pre-battle=on"));
    club.play_until("result");
    let server = Server::start(&club);
    let (mut rupert, terrain) = (
        server.device_of("Rupert"),
        club.battle(1)["terrain"].clone(),
    );
    rupert.follow("Battle 1").says("Resolve boxes");
    rupert
        .fill("swap", &[("sector", "1"), ("other", "4")])
        .is(200);
    assert_eq!(club.battle(1)["terrain"][0], terrain[3]);
    rupert.fill("turn-terrain", &[("quarters", "2")]).is(200);
    rupert.fill("chance", &[]).is(200);
    rupert
        .fill(
            "free-roll",
            &[("purpose", "Morale"), ("roll", "2d6"), ("dice", "6 5")],
        )
        .is(200)
        .says("making 11");
    let result = rupert
        .form("result")
        .with("winner", "royalist")
        .with("name", "Adwalton Moor")
        .with("story", "A near thing.");
    rupert
        .send(
            &result
                .with("date", "2026-03-04")
                .attach("photos", "a.png", png(1)),
        )
        .is(200)
        .says("Adwalton Moor")
        .says("A near thing.");
    assert_eq!(club.battle(1)["date"], "2026-03-04");
    let photo = rupert
        .page
        .pictures
        .iter()
        .find(|address| address.contains("photos"))
        .unwrap()
        .clone();
    assert_eq!(
        rupert.go(&photo).header("content-type").unwrap(),
        "image/png"
    );
}

#[test]
#[cfg_attr(not(feature = "print"), ignore = "needs the print feature")]
fn every_document_has_a_preview_and_is_the_one_that_the_terminal_prints() {
    let club = Club::new(&format!("{FOUR} {MIDWAR} --seed 1"));
    club.play_until("result");
    let server = Server::start(&club);
    let mut onlooker = server.device_of("Onlookers");
    for document in [
        "The map",
        "Cards",
        "The campaign book",
        "The roster",
        "Quick reference",
        "The audit",
        "One battle",
    ] {
        let preview = onlooker.go("/c/club/print").follow(document).page.pictures[0].clone();
        assert!(
            onlooker.clone().go(&preview).body.starts_with(b"<svg"),
            "{document}"
        );
    }
    onlooker
        .go("/c/club/print/map")
        .fill("options", &[("paper", "letter")])
        .follow("Download the PDF");
    club.ok("print map --paper letter --out map.pdf");
    assert!(onlooker.body == std::fs::read(club.path("map.pdf")).unwrap());
    onlooker
        .go("/c/club/print")
        .follow("Setup sheets")
        .says("Read every page here");
    let whole = onlooker
        .clone()
        .follow("Read every page here")
        .page
        .pictures[0]
        .clone();
    let pdf = onlooker.follow("Download the PDF of all 2").body.clone();
    assert!(String::from_utf8_lossy(&pdf).contains("/Count 2"));
    assert!(onlooker.go(&whole).body.starts_with(b"<svg"));
    assert_eq!(
        unzipped(&onlooker.go("/c/club/print/sheets/pdf").body).len(),
        2
    );
    assert!(!club.path("output").exists());
}

#[test]
fn the_log_downloads_as_a_sheet_that_excel_reads() {
    let club = Club::new("--royalist Rupert --parliament Fairfax");
    let server = Server::start(&club);
    let mut keeper = server.table();
    keeper.more("Print").follow("The whole record").is(200);
    assert_eq!(
        String::from_utf8_lossy(&keeper.body),
        club.ok("log --excel")
    );
}

#[test]
#[cfg_attr(not(feature = "print"), ignore = "needs the print feature")]
fn a_saved_copy_opens_elsewhere_with_its_photographs() {
    let (club, elsewhere) = (Club::new(TWO), Club::empty());
    let (server, other) = (Server::start(&club), Server::start(&elsewhere));
    let mut keeper = server.table();
    let note = keeper
        .form("note")
        .attach("photos", "a.png", png(1))
        .attach("photos", "b.png", png(2));
    let copy = keeper
        .send(&note)
        .is(200)
        .more("Print")
        .follow("Save a copy")
        .body
        .clone();
    assert_eq!(unzipped(&copy).len(), 3);
    for _ in 0..2 {
        let mut there = other.keeper();
        there
            .send(&there.form("bring").attach("copy", "copy.zip", copy.clone()))
            .is(200);
        for photo in there
            .page
            .pictures
            .clone()
            .into_iter()
            .filter(|address| address.starts_with('/'))
        {
            there.go(&photo).is(200);
        }
    }
    assert_eq!(elsewhere.text(), club.text());
    assert_eq!(
        elsewhere
            .path("ledgers/club-photos")
            .read_dir()
            .unwrap()
            .count(),
        2
    );
    assert_eq!(elsewhere.path("ledgers").read_dir().unwrap().count(), 2);
}

#[test]
fn a_pack_goes_out_and_comes_back_with_its_faults_by_row() {
    let club = Club::empty();
    let server = Server::start(&club);
    let mut keeper = server.keeper();
    let zip = keeper
        .clone()
        .follow("Your own cards")
        .follow("Populous")
        .body
        .clone();
    let form = keeper.follow("Your own cards").form("pack");
    keeper
        .send(&form.clone().attach("pack", "pack.zip", zip.clone()))
        .is(200)
        .says("13 regions")
        .says("Scots send aid");
    let spoil = |bytes: Vec<u8>| {
        String::from_utf8(bytes)
            .unwrap()
            .replacen("add 1 horse", "add 1 elephant", 1)
            .into_bytes()
    };
    let spoiled = unzipped(&zip)
        .into_iter()
        .fold(form, |form, (name, bytes)| {
            form.attach("pack", &name, spoil(bytes))
        });
    keeper
        .send(&spoiled)
        .is(422)
        .says("cards.csv, row 2")
        .says("elephant");
    let found = keeper
        .go("/new?game=populous")
        .form("found")
        .with("name", "club")
        .with("royalist.1", "Rupert")
        .with("parliament.1", "Fairfax");
    keeper
        .send(&found.attach("pack", "pack.zip", zip))
        .is(200)
        .says("roll for who starts");
}

#[test]
fn a_forecast_comes_in_stages_and_records_nothing() {
    let club = Club::new(&format!("{TWO} --set last-year=1642"));
    let server = Server::start(&club);
    let mut onlooker = server.device_of("Onlookers");
    onlooker
        .more("Forecast")
        .fill("forecast", &[("wins", "100")])
        .says("25 of 2000")
        .says("Who wins");
    onlooker
        .follow("Play more")
        .says("100 of 2000")
        .follow("Stop here");
    assert!(onlooker.link("Stop here").is_none());
    onlooker
        .fill("forecast", &[("wins", "250")])
        .is(422)
        .says("from 0 to 100")
        .fill("forecast", &[("wins", "80"), ("draws", "40")])
        .is(422)
        .says("more than 100");
    assert_eq!(club.status()["entries"], 1);
}
