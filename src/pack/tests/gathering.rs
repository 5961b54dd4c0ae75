//! Which of a folder's files are read, and what is said of the rest.

use super::{Folder, populous};
use crate::app::{PackFiles, Upload, archive};
use crate::base::Result;
use crate::game;
use crate::pack::Reading;

const HUSSARS: &str = "id,name,army\nhussars,Hussars,3\n";
const CARDS: &str = "number,set,title,timing,effect,art\n1,royalist,One,entire,,FIRST\n\
    2,parliament,Two,entire,,SECOND\n";

/// With no outlines, and cards that name no unit.
pub fn small() -> Folder {
    let cards = CARDS.replace("FIRST", "").replace("SECOND", "");
    let spare = [
        "map.geojson",
        "later-cards.csv",
        "actions.csv",
        "events.csv",
        "chance.csv",
    ];
    spare
        .into_iter()
        .fold(populous(), Folder::without)
        .with("cards.csv", cards)
}

impl Folder {
    /// As a zip file, in a folder of its own.
    pub fn brought(&self) -> Result<Reading> {
        let bytes = archive::zipped(
            self.0
                .iter()
                .map(|(name, bytes)| (format!("Our war/{name}"), bytes.clone())),
        )?;
        let PackFiles {
            files, gathering, ..
        } = archive::pack(vec![Upload {
            name: "war.zip".into(),
            bytes,
        }])?;
        game::read_gathered(&files, &gathering)
    }

    /// Asserts these remarks and no others, each by a part of it.
    #[track_caller]
    pub fn remarks(&self, expected: &[&str]) -> crate::pack::Pack {
        let Reading { pack, remarks } = self.brought().unwrap_or_else(|error| panic!("{error}"));
        assert_eq!(remarks.len(), expected.len(), "{remarks:#?}");
        for (remark, expected) in remarks.iter().zip(expected) {
            assert!(remark.contains(expected), "{expected}: {remark}");
        }
        pack
    }
}

#[test]
fn a_sheet_is_read_under_the_name_that_a_download_gave_it() {
    for name in [
        "The Deluge - Units.csv",
        "units (2).csv",
        "Deluge - units (1).tsv",
    ] {
        let pack = small()
            .without("units.csv")
            .with(name, HUSSARS)
            .remarks(&["is read as units.csv"]);
        assert_eq!(pack.units[0].name, "Hussars");
    }
    let faulty = small()
        .without("units.csv")
        .with("units (2).csv", HUSSARS.replace('3', "three"));
    let faults = faulty.brought().err().unwrap();
    assert!(
        faults
            .to_string()
            .contains("units (2).csv, row 2, column army"),
        "{faults}"
    );
}

#[test]
fn every_file_that_is_not_used_is_named() {
    small()
        .with(".DS_Store", "")
        .with("Thumbs.db", "")
        .with("~$cards.xlsx", "")
        .remarks(&[]);
    for (name, why) in [
        ("units (1).csv", "units.csv is read in its place"),
        ("armies.csv", "call it cards, later-cards, units"),
        ("terrain.xls", "Save it as .xlsx"),
        ("spain.geojson", "call it map"),
        ("old/units.csv", "no file that Muster reads"),
        ("notes.txt", "no file that Muster reads"),
        ("spare.png", "no sheet names it"),
        ("rules.txt", "This game has no use for it"),
    ] {
        let pack = small().with(name, HUSSARS).remarks(&[name]);
        small().with(name, HUSSARS).remarks(&[why]);
        assert_eq!(pack, small().pack());
    }
    let rivals = small()
        .without("units.csv")
        .with("units (1).csv", HUSSARS)
        .with("units (2).csv", HUSSARS);
    assert_eq!(
        rivals.remarks(&["could each be units.csv"; 2]),
        small().pack()
    );

    let misnamed = small()
        .without("cards.csv")
        .with("deck.csv", CARDS)
        .brought()
        .err()
        .unwrap();
    assert!(
        misnamed.hints()[1].starts_with("deck.csv is not used"),
        "{misnamed}"
    );
}

#[test]
fn a_file_that_is_not_utf_8_is_read_as_western_and_a_word_of_it_is_shown() {
    for (encoding, title, read) in [
        (encoding_rs::WINDOWS_1252, "Liège", "Liège"),
        (encoding_rs::WINDOWS_1250, "Łomża", "£om¿a"),
    ] {
        let cards = small().text("cards.csv").replace("One", title);
        let folder = small().with("cards.csv", encoding.encode(&cards).0);
        assert_eq!(
            folder
                .remarks(&[&format!(
                    "gives \"{read}\". If that is wrong, save it as \"CSV UTF-8\""
                )])
                .cards[0]
                .title,
            read
        );
    }
}

#[test]
fn a_setting_is_told_what_it_takes_and_not_what_toml_would_like() {
    let with = |line: &str| {
        small().with(
            "pack.toml",
            format!(
                "name = \"Ours\"\nrules = \"open\"\n[royalist]\nname = \"A\"\n\
            [parliament]\nname = \"B\"\n[tabletop]\n{line}\n"
            ),
        )
    };
    for (line, key, cause) in [
        (
            "turns = ten",
            "turns",
            "\"ten\" will not do here. Give a number of turns",
        ),
        ("turns = true", "turns", "Give a number of turns"),
        (
            "turns = 10 or so # a guess",
            "turns",
            "\"10 or so\" will not do here",
        ),
        ("table = large", "table", "Give a width and a depth"),
        ("table = 6 x 4", "table", "Put this in quotation marks"),
        (
            "rules = Pike and Shotte",
            "rules",
            "Put this in quotation marks",
        ),
    ] {
        with(line).has_fault(&format!("pack.toml, line 8, tabletop.{key}"), cause);
    }
}

#[test]
fn a_region_may_be_referred_to_in_plain_letters() {
    let regions = small()
        .text("regions.csv")
        .replace("wales,Wales,", "wales,Łużyce,");
    let cards = "number,set,title,timing,effect,regions\n1,royalist,One,entire,,Luzyce\n2,parliament,Two,entire,,\n";
    assert_eq!(
        small()
            .with("regions.csv", regions)
            .with("cards.csv", cards)
            .pack()
            .cards[0]
            .regions,
        ["wales"]
    );
}

#[cfg(feature = "print")]
mod pictures {
    use super::*;

    fn png(shade: u8) -> Vec<u8> {
        let mut png = std::io::Cursor::new(Vec::new());
        image::RgbImage::from_pixel(6, 4, [shade; 3].into())
            .write_to(&mut png, image::ImageFormat::Png)
            .unwrap();
        png.into_inner()
    }

    fn naming(first: &str, second: &str) -> Folder {
        small().with(
            "cards.csv",
            CARDS.replace("FIRST", first).replace("SECOND", second),
        )
    }

    fn shades(pack: &crate::pack::Pack) -> Vec<u8> {
        let shade = |card: &crate::pack::Card| {
            image::load_from_memory(&pack.pictures[card.art.as_ref().unwrap()].jpeg())
                .unwrap()
                .into_luma8()[(0, 0)][0]
        };
        pack.cards.iter().map(shade).collect()
    }

    #[test]
    fn each_card_has_the_picture_at_its_own_path() {
        let both = |first, second| {
            naming(first, second)
                .with("kings/flag.png", png(0))
                .with("Rebels/Flag.png", png(255))
        };
        assert_eq!(
            shades(&both("kings/flag.png", r"C:\War\rebels\flag.png").remarks(&[])),
            [0, 255]
        );
        let with_a_third = both("kings/flag.png", "rebels/flag.png").with("flag.png", png(128));
        assert_eq!(
            shades(&with_a_third.remarks(&["flag.png is not used"])),
            [0, 255]
        );
        assert_eq!(
            shades(
                &naming("flag.png", "flag.png")
                    .with("art/flag.png", png(0))
                    .remarks(&[])
            ),
            [0, 0]
        );
        naming("kings/flag.png", "rebels/flag.png")
            .with("flag.png", png(0))
            .remarks(&["are both taken to be flag.png"]);
        both("flag.png", "")
            .remarks(&["Rebels/Flag.png and kings/flag.png", "a drawing is picked"]);
    }

    #[test]
    fn a_picture_is_found_however_its_accents_are_written() {
        let folder = naming("épée.png", "me\u{302}le\u{301}e.png")
            .with("E\u{301}pe\u{301}e.png", png(0))
            .with("mêlée.png", png(255));
        assert_eq!(shades(&folder.remarks(&[])), [0, 255]);
    }
}
