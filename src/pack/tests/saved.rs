//! Files as people save them give the same pack as clean ones.

use csv::{QuoteStyle, ReaderBuilder, WriterBuilder};

use super::{Folder, all_rules, built_in, populous};

type Rows = Vec<Vec<String>>;

/// Asserts that every built-in pack is the same after `save` has been through its files.
#[track_caller]
fn same_after(ending: &str, save: impl Fn(&str) -> Vec<u8>) {
    for rules in all_rules() {
        let mut folder = Folder::of(rules);
        for (_, bytes) in folder
            .0
            .iter_mut()
            .filter(|(name, _)| name.ends_with(ending))
        {
            *bytes = save(str::from_utf8(bytes).unwrap());
        }
        assert!(folder.pack() == built_in(rules), "the {rules} pack changed");
    }
}

fn rows(text: &str) -> Rows {
    let records = ReaderBuilder::new()
        .has_headers(false)
        .from_reader(text.as_bytes())
        .into_records();
    records
        .map(|row| row.unwrap().iter().map(str::to_owned).collect())
        .collect()
}

fn written(rows: &Rows, separator: u8, quotes: QuoteStyle) -> String {
    let mut writer = WriterBuilder::new()
        .delimiter(separator)
        .quote_style(quotes)
        .flexible(true)
        .from_writer(vec![]);
    rows.iter()
        .for_each(|row| writer.write_record(row).unwrap());
    String::from_utf8(writer.into_inner().unwrap()).unwrap()
}

#[track_caller]
fn same_after_editing(edit: impl Fn(&mut Rows)) {
    same_after(".csv", |text| {
        let mut rows = rows(text);
        edit(&mut rows);
        written(&rows, b',', QuoteStyle::Necessary).into()
    });
}

/// Edits every cell but those that are printed as they are typed.
fn keywords(rows: &mut Rows, edit: impl Fn(&str) -> String) {
    let header = rows[0].clone();
    for (cell, column) in rows
        .iter_mut()
        .skip(1)
        .flat_map(|row| row.iter_mut().zip(&header))
    {
        if !["name", "title", "text", "aliases", "singular", "plural"].contains(&column.as_str()) {
            *cell = edit(cell);
        }
    }
}

fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(bytes).collect()
}

#[test]
fn any_separator_and_quoting() {
    for separator in *b",;\t" {
        for quotes in [QuoteStyle::Necessary, QuoteStyle::Always] {
            same_after(".csv", |text| {
                written(&rows(text), separator, quotes).into()
            });
        }
    }
}

#[test]
fn a_bom_or_utf16() {
    same_after("", |text| format!("\u{feff}{text}").into());
    same_after("", |text| format!("\u{feff}\u{feff}{text}").into());
    for order in [u16::to_le_bytes, u16::to_be_bytes] {
        same_after("", |text| utf16(&format!("\u{feff}{text}"), order));
        same_after("", |text| utf16(text, order));
    }
}

#[test]
fn windows_1252() {
    let folder = populous().change("cards.csv", "Dashing Horse", "Rupert’s élite – £5");
    let folder = folder.change("pack.toml", "Cavaliers", "Cavalière");
    let mut saved = folder.clone();
    for file in ["cards.csv", "pack.toml"] {
        saved = saved.with(file, encoding_rs::WINDOWS_1252.encode(&folder.text(file)).0);
    }
    assert!(saved.pack() == folder.pack());
    assert_eq!(
        saved.pack().card("31").unwrap().title,
        "Rupert’s élite – £5"
    );
}

#[test]
fn any_line_ends_blank_lines_and_trailing_spaces() {
    for end in ["\r\n", "\r", "\n\n", " \t \r\n", "\r\r\n"] {
        same_after("", |text| text.replace('\n', end).into());
    }
    same_after("", |text| text.trim_end().into());
    same_after("", |text| text.replace(' ', "\u{a0}").into());
}

#[test]
fn any_case() {
    same_after_editing(|rows| {
        keywords(rows, str::to_uppercase);
        rows[0]
            .iter_mut()
            .for_each(|heading| *heading = heading.to_uppercase().replace('-', " "));
    });
}

#[test]
fn padding_inside_or_outside_quotes() {
    same_after_editing(|rows| {
        rows.iter_mut()
            .flatten()
            .for_each(|cell| *cell = format!("  {cell}\u{a0} "))
    });
    same_after(".csv", |text| {
        written(&rows(text), b',', QuoteStyle::Always)
            .replace("\",\"", "\" , \"")
            .into()
    });
}

#[test]
fn columns_reordered_or_extra() {
    same_after_editing(|rows| {
        for (index, row) in rows.iter_mut().enumerate() {
            row.reverse();
            row.insert(1, if index == 0 { "Painted?" } else { "#REF!" }.into());
            row.push(
                if index == 0 {
                    ""
                } else {
                    "a note; with \"marks\",\non two lines"
                }
                .into(),
            );
        }
    });
}

#[test]
fn empty_rows_and_a_title() {
    same_after_editing(|rows| {
        let empty = vec![String::new(); rows[0].len()];
        rows.insert(2, empty.clone());
        rows.push(vec![" ".into(); 30]);
        rows.splice(
            0..0,
            [
                vec!["Our cards; second go, 2026".into()],
                vec!["Title".into(), "Name".into()],
                empty,
            ],
        );
    });
    same_after(".csv", |text| {
        format!(
            "sep=;\n{}",
            written(&rows(text), b';', QuoteStyle::Necessary)
        )
        .into()
    });
}

#[test]
fn whole_numbers_with_decimals() {
    for zeros in [".0", ",00"] {
        same_after_editing(|rows| {
            keywords(rows, |cell| {
                cell.parse::<i32>()
                    .map_or(cell.into(), |number| format!("{number}{zeros}"))
            });
        });
    }
}

#[test]
fn signs_for_words_and_typographic_dashes() {
    for dash in ["-", "‑", "–", "—", "−"] {
        same_after_editing(|rows| {
            keywords(rows, |cell| {
                cell.replace("add ", "+")
                    .replace("remove ", "-")
                    .replace('-', dash)
            });
        });
    }
    same_after_editing(|rows| {
        keywords(rows, |cell| {
            cell.replacen("add ", "'+", cell.starts_with("add ").into())
        })
    });
}

#[test]
fn names_and_plurals_for_ids() {
    same_after_editing(|rows| {
        keywords(rows, |cell| {
            let cell = cell
                .replace("pike-shot", "Pike+Shot")
                .replace("1 horse", "1 Horses");
            let cell = cell
                .replace("1 dragoons", "1 Dragoon")
                .replace("; thames-valley", "; London");
            cell.replace("north-midlands", "North Midlands")
                .replace("; ", ", ")
        });
    });
}

#[test]
fn any_way_of_saying_yes_or_no() {
    for yes in ["Yes", "TRUE", "x", "X", "1", "WAHR"] {
        same_after_editing(|rows| {
            keywords(rows, |cell| if cell == "yes" { yes } else { cell }.into())
        });
    }
    for no in ["No", "FALSE", "0"] {
        let folder = populous().change(
            "cards.csv",
            "add 1 horse,,,",
            &format!("add 1 horse,,{no},"),
        );
        assert_eq!(folder.pack().cards[0].retain, None);
    }
}

#[test]
fn all_of_it_at_once() {
    same_after(".csv", |text| {
        let mut rows = rows(text);
        keywords(&mut rows, |cell| {
            format!(" {} ", cell.to_uppercase().replace('-', "–"))
        });
        rows.iter_mut().for_each(|row| row.rotate_left(2));
        let sheet = written(&rows, b'\t', QuoteStyle::Necessary);
        utf16(
            &format!("\u{feff}Club pack\t\t\n\n{sheet}").replace('\n', "\r\n"),
            u16::to_le_bytes,
        )
    });
}

#[test]
fn quotes_and_line_breaks_in_text() {
    let folder = populous().change("cards.csv", "Dashing Horse", "\"Boy\" the dog");
    let folder = folder.change(
        "cards.csv",
        "The Contribution",
        "\"The \"\"Old\"\"\r\nFoot\"",
    );
    assert_eq!(folder.pack().card("31").unwrap().title, "\"Boy\" the dog");
    assert_eq!(folder.pack().card("33").unwrap().title, "The \"Old\" Foot");
}

#[test]
fn optional_columns_may_be_absent() {
    let pack = populous()
        .with(
            "cards.csv",
            "number,set,title,timing,effect\nA1,King,Guns,before,add 1 cannon",
        )
        .pack();
    let card = pack.card("a1").unwrap();
    assert_eq!(
        (
            card.retain,
            card.source,
            card.text.as_str(),
            card.regions.len()
        ),
        (None, None, "", 0)
    );
    same_after("regions.csv", |text| {
        text.replace("neighbours", "Neighbors").into()
    });
    let units = populous()
        .change("units.csv", "big-army", "old numbers")
        .pack()
        .units;
    assert!(units.iter().all(|unit| unit.big_army == unit.army));
}

#[test]
fn files_that_are_left_out_are_the_built_in_ones() {
    for rules in all_rules() {
        let optional = [
            "units.csv",
            "terrain.csv",
            "actions.csv",
            "events.csv",
            "chance.csv",
        ];
        assert!(
            optional
                .into_iter()
                .fold(Folder::of(rules), Folder::without)
                .pack()
                == built_in(rules)
        );
    }
    assert_eq!(populous().without("later-cards.csv").pack().cards.len(), 48);
}
