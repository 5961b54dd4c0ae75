//! Files for print services, and what a PDF tells its reader.

use std::fs;

use regex::bytes::Regex;
use serde_json::{Value, json};

use crate::printing::{holds, read, ready};
use crate::support::{Club, TWO};

/// With so many cards, of which the first is the other side's.
fn with_a_deck(rules: &str, cards: usize) -> Club {
    let club = Club::empty();
    club.ok(&format!("pack export {rules} ours"));
    let _ = fs::remove_file(club.path("ours/later-cards.csv"));
    let rows = (1..=cards).map(|nth| {
        format!(
            "{nth},{},Card {nth},entire,\n",
            if nth == 1 { "parliament" } else { "royalist" }
        )
    });
    club.write_pack(&[(
        "cards.csv",
        &format!(
            "number,set,title,timing,effect\n{}",
            rows.collect::<String>()
        ),
    )]);
    club
}

fn names(club: &Club, folder: &str) -> Vec<String> {
    let mut names: Vec<_> = club
        .path(folder)
        .read_dir()
        .unwrap()
        .map(|it| it.unwrap().file_name().into_string().unwrap())
        .collect();
    names.sort();
    names
}

/// Its size, once it is known to be RGB.
fn picture(club: &Club, name: &str) -> (u32, u32) {
    let picture = image::open(club.path(name)).unwrap();
    assert_eq!(picture.color(), image::ColorType::Rgb8);
    (picture.width(), picture.height())
}

#[test]
fn each_card_and_its_back_is_a_picture_of_the_services_size() {
    let club = with_a_deck("marching", 3);
    club.ok("print cards --pack ours --for gamecrafter --out deck");
    assert_eq!(
        names(&club, "deck").join(" "),
        "back-1.png back-2.png back-3.png front-1.png front-2.png front-3.png read-me.txt"
    );
    assert_eq!(
        ["deck/front-3.png", "deck/back-1.png"].map(|name| picture(&club, name)),
        [(825, 1125); 2]
    );
    let [first, second, third] = [1, 2, 3].map(|nth| read(&club, &format!("deck/back-{nth}.png")));
    assert!(first != second && second == third);

    let other = with_a_deck("populous", 2);
    let out = club.path("deck");
    other.ok(&format!(
        "print cards --pack ours --for mpc --out '{}'",
        out.display()
    ));
    assert_eq!(
        names(&club, "deck").join(" "),
        "back.png front-1.png front-2.png read-me.txt"
    );
    assert_eq!(picture(&club, "deck/back.png"), (822, 1122));
    club.fails(2, "print cards --pack ours --for mpc --backs duplex");
}

#[test]
fn a_saved_object_finds_each_card_on_its_sheet() {
    let club = with_a_deck("marching", 4);
    club.ok("print cards --pack ours --for tts --out deck");
    let saved: Value = serde_json::from_slice(&read(&club, "deck/deck.json")).unwrap();
    let [card, deck] = [0, 1].map(|nth| &saved["ObjectStates"][nth]);
    assert_eq!(
        json!([card["Name"], card["CardID"], deck["Name"], deck["DeckIDs"]]),
        json!(["Card", 100, "DeckCustom", [200, 201, 202]])
    );
    assert_eq!(deck["ContainedObjects"][2]["Nickname"], "Card 4");
    assert_eq!(
        deck["CustomDeck"],
        json!({"2": {"FaceURL": "sheet-2.png", "BackURL": "back-2.png", "NumWidth": 3, "NumHeight": 2,
            "BackIsHidden": true, "UniqueBack": false}})
    );
    assert_eq!(
        ["deck/sheet-2.png", "deck/back-2.png"].map(|name| picture(&club, name)),
        [(3 * 585, 2 * 817), (585, 817)]
    );
}

fn found(pdf: &[u8], pattern: &str) -> Vec<String> {
    Regex::new(&format!("(?-u){pattern}"))
        .unwrap()
        .find_iter(pdf)
        .map(|it| String::from_utf8_lossy(it.as_bytes()).into_owned())
        .collect()
}

#[test]
fn a_binder_gets_bleed_and_fonts_and_nothing_that_is_attached_or_clear() {
    let club = Club::new(&format!("{TWO} --seed 1"));
    club.ok("print book --for binder --paper letter --out ours.pdf");
    for (name, width, pages) in [("ours-inside.pdf", 612, 4), ("ours-cover.pdf", 1224, 1)] {
        let pdf = read(&club, name);
        assert_eq!(
            found(&pdf, r"/MediaBox\[[^]]*]"),
            vec![format!("/MediaBox[0 0 {} 810]", width + 18); pages]
        );
        assert_eq!(
            found(&pdf, r"/TrimBox\[[^]]*]"),
            vec![format!("/TrimBox[9 9 {} 801]", width + 9); pages]
        );
        let fonts = found(&pdf, "/Type/FontDescriptor").len();
        assert!(fonts > 0 && fonts == found(&pdf, "/FontFile").len());
        assert_eq!(found(&pdf, r"/EmbeddedFile|/SMask|/(ca|CA) 0"), [""; 0]);
    }
    assert!(holds(
        &read(&club, "ours-read-me.txt"),
        "It has 4 pages. Choose US Letter, and Saddle Stitch"
    ));
    club.refused(
        "print book --for binder --binding paperback",
        "--binding stapled",
    );
}

#[test]
fn the_book_is_pdf_ua_unless_a_letter_is_missing() {
    let club = ready();
    club.ok("result 1 Rupert --note Rain; print book --out whole.pdf; note \u{10fffd}");
    assert!(holds(&read(&club, "whole.pdf"), "<pdfuaid:part>1"));
    assert_eq!(
        club.json("print book --out lacking.pdf")["warnings"]
            .as_array()
            .unwrap()
            .len(),
        1
    );
    let lacking = read(&club, "lacking.pdf");
    assert!(!holds(&lacking, "<pdfuaid:part>") && holds(&lacking, "/StructTreeRoot"));
}

#[test]
fn cards_and_booklets_ask_for_actual_size_and_the_right_edge() {
    let club = ready();
    for (document, duplex) in [
        ("cards --deck actions", "Simplex"),
        ("cards --deck actions --backs duplex", "DuplexFlipLongEdge"),
        (
            "cards --deck actions --backs duplex-short",
            "DuplexFlipShortEdge",
        ),
        ("book --booklet", "DuplexFlipShortEdge"),
    ] {
        club.ok(&format!("print {document} --out it.pdf"));
        let pdf = read(&club, "it.pdf");
        assert!(
            holds(
                &pdf,
                &format!("/ViewerPreferences<</PrintScaling/None/Duplex/{duplex}/")
            ),
            "{document}"
        );
        let table: usize = found(&pdf, r"startxref\n\d+")[0]["startxref\n".len()..]
            .parse()
            .unwrap();
        assert!(pdf[table..].starts_with(b"xref"));
    }
}
