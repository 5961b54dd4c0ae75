//! Faults of a whole file, and how many faults are listed together.

use super::faults::card;
use super::populous;
use crate::base::{ErrorKind, limits};

#[test]
fn bad_headings() {
    for (old, new, cause) in [
        ("timing", "hour", "There is no timing column"),
        ("retain", "retian", "Did you mean retain?"),
        ("source", "Title", "Two columns are headed title"),
    ] {
        populous()
            .change("cards.csv", old, new)
            .has_fault("cards.csv, row 1", cause);
    }
    let cards = populous().text("cards.csv");
    let (headings, rows) = cards.split_once('\n').unwrap();
    populous()
        .with("cards.csv", rows)
        .has_fault("cards.csv", "no row of headings");
    populous()
        .with("cards.csv", format!("{rows}{headings}"))
        .has_fault("cards.csv, row 49", "sorted in among");
}

#[test]
fn a_file_that_cannot_be_read_is_one_fault() {
    populous()
        .without("regions.csv")
        .has_fault("regions.csv", "missing");
    populous()
        .without("pack.toml")
        .has_fault("pack.toml", "missing");
    populous()
        .with("Units.csv", "")
        .has_fault("units.csv", "Two files");
    for (bytes, cause) in [
        (&b""[..], "no row of headings"),
        (b"PK\x03\x04\x14\0", "Save As"),
        (b"\x89PNG\r\n\x1a\n\0\0", "not a text file"),
        (b"\xff\xfei\0d", "cut short"),
        (b"\xef\xbb\xbfid,caf\xe9", "mixes two encodings"),
    ] {
        populous()
            .with("units.csv", bytes)
            .has_fault("units.csv", cause);
    }
}

#[test]
fn git_conflict_markers() {
    for file in ["pack.toml", "cards.csv", "regions.csv", "map.geojson"] {
        let merged = populous().change(
            file,
            "\n",
            "\n<<<<<<< HEAD\na\n=======\nb\n>>>>>>> theirs\n",
        );
        merged.has_fault(&format!("{file}, line 2"), "Git conflict markers");
    }
}

#[test]
fn all_faults_come_at_once_in_the_order_of_the_files() {
    let folder = card("11,royalist,T,soon,add 1 camel,narnia; mordor,,,")
        .change(
            "regions.csv",
            "Cornwall,south-west",
            "Cornwall,south-west; wales",
        )
        .change("pack.toml", "1646", "1600");
    folder.has_faults(&[
        ("pack.toml, line 12, last-year", "from 1642"),
        ("regions.csv, row 11, column neighbours", "One-way"),
        ("cards.csv, row 50, column effect", "camel"),
        ("cards.csv, row 50, column number", "Duplicate"),
        ("cards.csv, row 50, column regions", "narnia"),
        ("cards.csv, row 50, column regions", "mordor"),
        ("cards.csv, row 50, column timing", "soon"),
    ]);
    assert_eq!(folder.read().unwrap_err().kind(), ErrorKind::Refused);
}

#[test]
fn a_flood_of_faults_is_cut_short_and_counted() {
    let rows: String = (100..1000)
        .map(|number| format!("{number},a,T,b,c,,,,\n"))
        .collect();
    let error = card(&rows).read().unwrap_err();
    assert_eq!(
        (error.message(), error.hints().len()),
        ("This pack has 2700 faults.", 41)
    );
    assert!(error.hints()[40].starts_with("And 2660 more."));
}

#[test]
fn lists_may_reach_their_limits_and_no_further() {
    let cards = |total: usize| {
        card(
            &(52..total)
                .map(|n| format!("c{n},royalist,T,once,\n"))
                .collect::<String>(),
        )
    };
    assert_eq!(cards(limits::CARDS).pack().cards.len(), limits::CARDS);
    cards(limits::CARDS + 1).has_fault("cards.csv", "at most 1000 cards");

    let regions = |total: usize| {
        let isles: Vec<String> = (13..total).map(|n| format!("isle-{n}")).collect();
        let rows: String = isles
            .iter()
            .map(|isle| format!("{isle},{isle},cornwall\n"))
            .collect();
        let folder = populous()
            .without("map.geojson")
            .append("regions.csv", &rows);
        folder.change(
            "regions.csv",
            "Cornwall,south-west",
            &format!("Cornwall,south-west;{}", isles.join(";")),
        )
    };
    assert_eq!(
        regions(limits::REGIONS).pack().regions.len(),
        limits::REGIONS
    );
    regions(limits::REGIONS + 1).has_fault("regions.csv", "at most 200 regions");

    let units: String = (7..=limits::UNIT_KINDS)
        .map(|n| format!("u{n},U{n}\n"))
        .collect();
    populous()
        .append("units.csv", &units)
        .has_fault("units.csv", "at most 20 units");
    let terrain: String = (0..4).map(|n| format!("t{n},T{n},255\n")).collect();
    populous()
        .append("terrain.csv", &terrain)
        .has_fault("terrain.csv", "at most 1000");
    populous()
        .with("cards.csv", vec![b' '; 9 << 20])
        .has_fault("cards.csv", "larger than 8 MiB");
}
