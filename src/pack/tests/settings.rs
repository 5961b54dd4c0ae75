//! `pack.toml`.

use super::{Folder, populous};

const PLAIN: &str = r#"name = "Ours"
rules = "populous"
first-year = 1642
last-year = 1646
[royalist]
name = "Court"
starts = ["wales"]
[parliament]
name = "Country"
starts = ["cornwall"]
"#;

fn plain() -> Folder {
    populous().with("pack.toml", PLAIN)
}

#[test]
fn little_is_needed() {
    let pack = plain().pack();
    assert_eq!(
        (
            pack.title,
            pack.credits.len(),
            pack.sides.royalist.in_sentence.as_str()
        ),
        (None, 0, "Court")
    );
}

#[test]
fn loose_spellings_mean_the_same() {
    for (old, new) in [
        ("first-year = 1642", "First_Year = \"1642\""),
        ("\"populous\"", "\" Populous \""),
        ("[\"wales\"]", "\"WALES\""),
        ("[royalist]", "[Royalist]"),
    ] {
        assert!(
            plain().change("pack.toml", old, new).pack() == plain().pack(),
            "{new}"
        );
    }
}

#[test]
fn each_fault_has_its_line() {
    for (old, new, place, cause) in [
        ("\"Ours\"", "Ours", "line 1, name", "name = \"Some words\""),
        ("\"Ours\"", "“Ours”", "line 1", "not curly ones"),
        ("\"Ours\"", "true", "line 1, name", "not text"),
        ("\"Ours\"", "[\"a\", \"b\"]", "line 1, name", "just one"),
        (
            "\"Ours\"",
            "\"\\u001b\"",
            "line 1, name",
            "control character",
        ),
        ("name = \"Ours\"", "", "name", "missing"),
        (
            "rules",
            "NAME = \"Again\"\nrules",
            "line 2, name",
            "set twice",
        ),
        (
            "rules",
            "titel = \"King\"\nrules",
            "line 2",
            "Did you mean title?",
        ),
        (
            "populous",
            "chess",
            "line 2, rules",
            "populous, marching, pre-battle or open",
        ),
        ("first-year = 1642", "", "first-year", "missing"),
        ("1642", "-44", "line 3, first-year", "a year"),
        ("1646", "1641", "line 4, last-year", "from 1642 to 9999"),
        ("1646", "10000", "line 4, last-year", "from 1642 to 9999"),
        (
            "\"Court\"",
            "\"Draw\"",
            "line 6, royalist.name",
            "means something else",
        ),
        (
            "\"Court\"",
            "\"Parliament\"",
            "line 6, royalist.name",
            "means something else",
        ),
        (
            "\"Country\"",
            "\"COURT\"",
            "line 9, parliament.name",
            "cannot be told from",
        ),
        ("name = \"Court\"", "", "royalist.name", "missing"),
        (
            "starts = [\"wales\"]",
            "",
            "royalist.starts",
            "no starting region",
        ),
        (
            "[\"wales\"]",
            "[]",
            "line 7, royalist.starts",
            "no starting region",
        ),
        (
            "wales",
            "whales",
            "line 7, royalist.starts",
            "Did you mean wales?",
        ),
        (
            "cornwall",
            "wales",
            "line 10, parliament.starts",
            "Both sides name wales",
        ),
        (
            "[parliament]",
            "capital = \"york\"\n[parliament]",
            "line 8, royalist.capital",
            "no region \"york\"",
        ),
        (
            "[parliament]",
            "title = \"King\"\n[parliament]",
            "line 8, royalist.title",
            "Move it above",
        ),
        (
            "[parliament]",
            "[scots]\n[parliament]",
            "line 8, scots",
            "The only headings",
        ),
    ] {
        plain()
            .change("pack.toml", old, new)
            .has_fault(&format!("pack.toml, {place}"), cause);
    }
}

#[test]
fn the_sheets_are_checked_even_when_the_settings_are_unreadable() {
    let folder = populous()
        .with("pack.toml", "=")
        .change("cards.csv", "1 horse", "1 camel");
    folder.has_faults(&[
        ("pack.toml, line 1", ""),
        ("cards.csv, row 2, column effect", "camel"),
    ]);
}

#[test]
fn depth_and_size_are_bounded() {
    for nest in ["[", "{a="] {
        populous()
            .with("pack.toml", format!("name = {}", nest.repeat(50_000)))
            .has_fault("pack.toml, line 1", "");
    }
    assert!(
        populous()
            .with("pack.toml", format!("{}a = 1", "a.".repeat(50_000)))
            .read()
            .is_err()
    );
    plain()
        .append("pack.toml", &"#\n".repeat(200_000))
        .has_fault("pack.toml", "larger than 256 KiB");
}
