//! Packs on disk.

use std::fs;
use std::path::Path;

use tempfile::tempdir;

use crate::app::tests::built_in;
use crate::base::{Result, Side};
use crate::game::{self, GAMES};
use crate::pack::{self, CardSet, Pack};
use crate::system::LocalFiles;
use crate::words::NamedFiles;

fn export(rules: &str, folder: &Path) -> Result<Vec<std::path::PathBuf>> {
    crate::system::export_pack(&game::by_id(rules)?.spec().built_in_files(), folder)
}

fn read(folder: &Path) -> Result<Pack> {
    game::read_pack(&LocalFiles.pack(folder)?.files).map(|reading| reading.pack)
}

#[test]
fn an_export_reads_back_as_the_built_in_pack() {
    for rules in GAMES.iter().map(|game| game.id()) {
        let home = tempdir().unwrap();
        let dir = home.path().join("new/pack");
        let written = export(rules, &dir).unwrap();
        assert_eq!(written.len(), fs::read_dir(&dir).unwrap().count());
        assert_eq!(read(&dir), Ok(built_in(rules)));
    }
}

#[test]
fn an_export_writes_nothing_beside_another_packs_file() {
    for name in ["chance.csv", "Cards.CSV", "later-cards.csv"] {
        let dir = tempdir().unwrap();
        fs::write(dir.path().join(name), "mine").unwrap();
        let error = export("marching", dir.path()).unwrap_err();
        assert!(
            error.message().contains(&format!("{name} already exists")),
            "{error}"
        );
        assert_eq!(fs::read_dir(dir.path()).unwrap().count(), 1);
        assert_eq!(fs::read(dir.path().join(name)).unwrap(), b"mine");
    }
}

#[test]
fn a_spreadsheet_finds_no_formula_in_an_export_and_splits_no_cell() {
    for (name, bytes) in GAMES.iter().flat_map(|game| game.spec().built_in_files()) {
        if !name.ends_with(".csv") {
            continue;
        }
        assert!(bytes.is_ascii(), "{name}");
        let mut unquoted = bytes.split(|&byte| byte == b'"').step_by(2);
        assert!(unquoted.all(|text| !text.contains(&b';')), "{name}");
        for row in csv::Reader::from_reader(bytes).records() {
            for cell in &row.unwrap() {
                assert!(
                    !cell.starts_with(['=', '+', '-', '@']) || cell.parse::<i8>().is_ok(),
                    "{name}: {cell}"
                );
            }
        }
    }
}

#[test]
fn file_names_may_have_capitals_and_other_files_are_ignored() {
    let dir = tempdir().unwrap();
    export("populous", dir.path()).unwrap();
    fs::rename(dir.path().join("cards.csv"), dir.path().join("Cards.CSV")).unwrap();
    fs::write(dir.path().join("cards.xlsx"), b"PK\x03\x04").unwrap();
    assert_eq!(read(dir.path()), Ok(built_in("populous")));
}

#[test]
fn what_is_not_a_pack_is_named_as_such() {
    let dir = tempdir().unwrap();
    let refusal = |path: &Path| read(path).unwrap_err().to_string();
    assert!(refusal(dir.path()).contains("has no pack.toml"));
    assert!(refusal(&dir.path().join("nowhere")).contains("Check the name"));
    export("populous", dir.path()).unwrap();
    assert!(refusal(&dir.path().join("pack.toml")).contains("a pack is a folder"));

    let cards = dir.path().join("cards.csv");
    fs::File::create(&cards).unwrap().set_len(9 << 20).unwrap();
    assert!(refusal(dir.path()).contains("larger than the limit of 8 MiB"));
    fs::remove_file(&cards).unwrap();
    let error = read(dir.path()).unwrap_err();
    assert_eq!(error.message(), "This pack has 1 fault.");
    fs::create_dir(&cards).unwrap();
    assert!(refusal(dir.path()).contains("cards.csv is not a file"));
}

#[test]
fn the_example_pack_is_another_war() {
    let pack = read(&Path::new(env!("CARGO_MANIFEST_DIR")).join("docs/example-pack")).unwrap();
    assert_eq!(
        pack::advice(GAMES[0].spec(), &pack, crate::words::spell),
        [""; 0]
    );
    assert_eq!(
        (pack.first_year, pack.regions.len(), pack.cards.len()),
        (1459, 8, 16)
    );
    assert_eq!(pack.find_side("york"), Ok(Side::Parliament));
    assert_eq!(pack.card("21").unwrap().set, CardSet::Royalist);
    assert!(pack.regions.iter().all(|region| region.shape.is_none()));
    assert_eq!(pack.terrain, built_in("populous").terrain);
}
