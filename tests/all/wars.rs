//! Other wars, in which nothing of the Civil War may show.

use std::fs;

use crate::browser::Server;
use crate::support::{Club, says};

const CIVIL_WAR: [&str; 14] = [
    "royalist",
    "parliament",
    "cavalier",
    "roundhead",
    "1642",
    "1646",
    "rupert",
    "fairfax",
    "cromwell",
    "protector",
    "wales",
    "tilly",
    "pike+shot",
    "clubmen",
];

#[track_caller]
fn assert_no_leak(what: &str, text: &str) {
    // The digits of a receipt may spell any year.
    for word in text
        .to_lowercase()
        .split_whitespace()
        .filter(|word| word.len() < 32)
    {
        assert!(
            !CIVIL_WAR.iter().any(|leak| word.contains(leak)),
            "{what} shows {word}"
        );
    }
}

/// The words of a report, without the fields that hold ids and drawings.
fn words_of(report: &serde_json::Value) -> String {
    match report {
        serde_json::Value::String(text) if !["royalist", "parliament"].contains(&text.as_str()) => {
            format!("{text} ")
        }
        serde_json::Value::Array(items) => items.iter().map(words_of).collect(),
        serde_json::Value::Object(fields) => fields
            .iter()
            .filter(|(key, _)| *key != "atlas")
            .map(|(_, value)| words_of(value))
            .collect(),
        _ => String::new(),
    }
}

#[test]
#[cfg_attr(not(feature = "print"), ignore = "needs the print feature")]
fn nothing_of_the_civil_war_shows_in_another() {
    let club = Club::new(
        "--war southern-campaign --side British=Cornwallis,Tarleton --side Patriots=Greene --seed 3 \
         --set pre-battle=on",
    );
    let server = Server::start(&club);
    for step in ["order", "attack", "action", "result"] {
        club.play_until(step);
        assert_no_leak(step, &club.ok("status"));
        assert_no_leak(step, &server.table().text());
    }
    says(&club.ok("status"), "muster result 1 patriots");
    club.ok("result 1 patriots");
    club.ok("auto --to-end");
    for line in [
        "log",
        "audit",
        "audit --battle 1",
        "audit --stats",
        "verify",
        "status",
    ] {
        assert_no_leak(line, &club.ok(line));
    }
    let mut device = server.table();
    for place in "battles history more disputes print forecast right share room".split(' ') {
        let text = device.go(&format!("/c/club/{place}")).is(200).text();
        assert_no_leak(place, &text);
    }
    club.ok("print all --format typst --out sources");
    let folders: Vec<_> = fs::read_dir(club.path("sources"))
        .unwrap()
        .map(|folder| folder.unwrap().path())
        .collect();
    assert!(folders.len() > 8);
    for folder in folders {
        let report =
            serde_json::from_slice(&fs::read(folder.join("report.json")).unwrap()).unwrap();
        assert_no_leak(&folder.display().to_string(), &words_of(&report));
    }
}

#[test]
fn playing_cards_stand_for_the_deck_and_a_card_can_fall_on_the_enemy() {
    let club = Club::new(
        "--war southern-campaign --side British=Cornwallis --side Patriots=Greene --seed 1 --set \
         card-draw=playing-cards",
    );
    club.play_until("cards");
    let (first, second) = match club.status()["pending"][0]["side"].as_str().unwrap() {
        "royalist" => ("10H", "none"),
        _ => ("none", "10♥"),
    };
    club.refused("roll --cards KH", "ace to queen");
    for cards in [first, second] {
        club.ok(&format!("roll --cards {cards} --ruling test"));
    }
    while club.step() == "cards" {
        club.ok("roll --cards none --ruling test");
    }
    let armies = |log: String| {
        log.lines()
            .rfind(|line| line.contains("the Patriots had 2"))
            .unwrap()
            .to_owned()
    };
    says(&armies(club.ok("log --battle 1")), "3 Militia");
    says(&club.ok("log --battle 1"), "3 Light dragoons");
    club.ok("umpire --reason slip card take british 44");
    says(&armies(club.ok("log --battle 1")), "4 Militia");
    club.ok("verify");
}

#[test]
#[cfg_attr(not(feature = "print"), ignore = "needs the print feature")]
fn a_check_finds_the_card_that_will_not_fit() {
    let club = Club::empty();
    club.ok("pack export thirty-years pack");
    let cards = fs::read_to_string(club.path("pack/cards.csv")).unwrap();
    fs::write(
        club.path("pack/cards.csv"),
        format!(
            "{cards}91,swedes,Wordy,once,,,,{}\n",
            "On and on. ".repeat(200)
        ),
    )
    .unwrap();
    says(
        &club.ok("pack check pack"),
        "\"91 Wordy\" has more text than fits",
    );
}

#[test]
#[cfg_attr(not(feature = "print"), ignore = "needs the print feature")]
fn each_releases_templates_still_print_whole_or_in_part() {
    let club =
        Club::new("--war thirty-years --side Swedes=Horn --side Imperialists=Gallas --seed 1");
    club.ok("tally Gold +1 --for swedes; tally Gold +2 --for swedes; tally Gold +3 --for swedes");
    club.play_until("result");
    for release in ["templates-1.0", "templates-1.1"] {
        let frozen = std::path::Path::new(env!("CARGO_MANIFEST_DIR"))
            .join("tests/fixtures")
            .join(release);
        let listed = |folder: &'static str| {
            frozen
                .join(folder)
                .read_dir()
                .unwrap()
                .flatten()
                .map(move |file| format!("{folder}{}", file.file_name().display()))
        };
        let all: Vec<String> = listed("")
            .chain(listed("parts/"))
            .filter(|file| file.ends_with(".typ"))
            .collect();
        let (shared, documents): (Vec<_>, Vec<_>) = all
            .iter()
            .partition(|file| file.contains('/') || *file == "theme.typ");
        for (name, files) in [
            ("whole", all.iter().collect()),
            ("shared", shared),
            ("documents", documents),
        ] {
            let name = format!("{release}-{name}");
            fs::create_dir_all(club.path(&name).join("parts")).unwrap();
            for file in files {
                fs::copy(frozen.join(file), club.path(&name).join(file)).unwrap();
            }
            says(
                &club.ok(&format!("print all --templates {name} --out out-{name}")),
                "book.pdf",
            );
        }
    }
}
