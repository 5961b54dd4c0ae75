//! Each fault of a CSV file is reported once, at its place.

use super::{marching, populous};

/// The built-in cards with one more, in row 50.
pub fn card(row: &str) -> super::Folder {
    populous().append("cards.csv", row)
}

#[test]
fn bad_cards() {
    let long_title = format!("99,royalist,{},once,,,,,", "x".repeat(101));
    let long_text = format!("99,royalist,T,once,,,,{},", "x".repeat(10_001));
    let huge_text = format!("99,royalist,T,once,,,,{},", "x".repeat(100_000));
    for (row, column, cause) in [
        (
            "11.0,royalist,T,once,,,,,",
            "number",
            "is 11 too. Change one. See also cards.csv, row 2.",
        ),
        (",royalist,T,once,,,,,", "number", "empty"),
        (
            "--all,royalist,T,once,,,,,",
            "number",
            "cannot be typed in a command",
        ),
        (
            "$(x),royalist,T,once,,,,,",
            "number",
            "cannot be typed in a command",
        ),
        (
            "99,scots,T,once,,,,,",
            "set",
            "Write parliament, royalist, beneficial or detrimental.",
        ),
        ("99,,T,once,,,,,", "set", "empty"),
        ("99,royalist,,once,,,,,", "title", "empty"),
        (
            "99,royalist,\x1b[2J,once,,,,,",
            "title",
            "control character",
        ),
        (&long_title, "title", "longer than 100"),
        (&long_text, "text", "longer than 10000"),
        (&huge_text, "text", "too long"),
        (
            "99,royalist,T,soon,negate 21,,,,",
            "timing",
            "\"soon\" will not do",
        ),
        (
            "99,royalist,T,before,negate 21,,,,",
            "timing",
            "write negate",
        ),
        ("99,royalist,T,negate,,,,,", "effect", "name the other card"),
        (
            "99,royalist,T,negate,negate 98,,,,",
            "effect",
            "There is no card \"98\"",
        ),
        (
            "99,royalist,T,negate,negate 99,,,,",
            "effect",
            "cannot negate itself",
        ),
        (
            "99,royalist,T,negate,#NAME?,,,,",
            "effect",
            "write add 1 horse for +1 horse",
        ),
        ("99,royalist,T,before,Err:509,,,,", "effect", "formula"),
        ("99,royalist,#¿NOMBRE?,before,,,,,", "title", "formula"),
        (
            "99,royalist,T,once,,Yorkshir,,,",
            "regions",
            "no region \"Yorkshir\". Did you mean yorkshire?",
        ),
        (
            "99,royalist,T,once,,london; thames-valley,,,",
            "regions",
            "listed twice",
        ),
        (
            "99,royalist,T,once,,,maybe,,",
            "retain",
            "yes or until-beaten",
        ),
        ("99,royalist,T,once,,,,,Bob", "source", "leave it empty"),
        (
            "99,royalist,\"T,once,,,,,\n98,royalist,T,once,,,,,",
            "title",
            "none closes it",
        ),
        (
            "99,royalist,\"T,once,,,,,\n98,royalist,\"T\",once,,,,,",
            "title",
            "none closes it",
        ),
    ] {
        card(row).has_fault(&format!("cards.csv, row 50, column {column}"), cause);
    }
    card("99,royalist,T,once,,,,One,ours,pike,two")
        .has_fault("cards.csv, row 50", "more cells than there are headings");
    card("93,royalist,T,once,,,,,").has_fault(
        "later-cards.csv, row 4, column number",
        "See also cards.csv, row 50",
    );
}

#[test]
fn rows_are_numbered_as_in_a_spreadsheet() {
    let cards = "My cards\n\nnumber,set,title,timing,effect\n\
                 1,royalist,\"Two\nlines\",once,\n\n,,,,\n2,royalist,T,x,";
    populous()
        .with("cards.csv", cards)
        .has_fault("cards.csv, row 7, column timing", "\"x\"");
}

#[test]
fn marching_cards_need_a_side() {
    let beneficial = marching().change("cards.csv", "2,parliament", "2,beneficial");
    beneficial.has_fault(
        "cards.csv, row 3, column set",
        "each side has its own cards",
    );
    let later = marching().with("later-cards.csv", populous().text("later-cards.csv"));
    later.has_fault("later-cards.csv", "no later cards");
}

#[test]
fn bad_borders() {
    let cornwall = |neighbours: &str| {
        populous().change(
            "regions.csv",
            "Cornwall,south-west",
            &format!("Cornwall,south-west; {neighbours}"),
        )
    };
    let place = "regions.csv, row 11, column neighbours";
    cornwall("wales").has_fault(
        place,
        "One-way border: cornwall lists wales, but wales does not list cornwall.",
    );
    cornwall("wales").has_fault(place, "See also regions.csv, row 4.");
    cornwall("cornwall").has_fault(place, "cannot border itself");
    cornwall("South West").has_fault(place, "listed twice");
    cornwall("brittany").has_fault(place, "There is no region \"brittany\"");
    let one_way = populous().change("regions.csv", "Cornwall,south-west", "Cornwall,");
    one_way.has_fault("regions.csv, row 12, column neighbours", "One-way border");
}

#[test]
fn a_map_in_two_pieces() {
    let folder = populous().without("map.geojson").append(
        "regions.csv",
        "ulster,Ulster,leinster\nleinster,Leinster,ulster",
    );
    folder.has_fault(
        "regions.csv, row 15, column neighbours",
        "2 pieces: ulster and leinster cannot be reached",
    );
}

#[test]
fn names_that_players_could_not_type() {
    let region = |id: &str, names: &str| {
        let folder = populous()
            .without("map.geojson")
            .append("regions.csv", &format!("{id},{names}"));
        folder.change(
            "regions.csv",
            "Cornwall,south-west",
            &format!("Cornwall,south-west; {id}"),
        )
    };
    let at = |column| format!("regions.csv, row 15, column {column}");
    region("scilly", "WALÉS,cornwall").has_fault(
        &at("name"),
        "\"WALÉS\" cannot be told from another region's",
    );
    region("scilly", "Scilly,cornwall,london").has_fault(&at("aliases"), "\"London\"");
    region("7", "Scilly,cornwall").has_fault(&at("id"), "a number means a battle");
    region("../scilly", "Scilly,cornwall").has_fault(&at("id"), "cannot be typed");
    let copied = populous()
        .without("map.geojson")
        .append("regions.csv", "cornwall,Cornwall,south-west");
    copied.has_fault(&at("id"), "Duplicate id");
    populous()
        .append("units.csv", "none,Nobody")
        .has_fault("units.csv, row 9, column id", "means something else");
    let dice = populous().change("actions.csv", "secure,", "dice,");
    dice.has_fault("actions.csv, row 4, column id", "means something else");
}

#[test]
fn bad_cells_in_the_other_sheets() {
    for (file, old, new, place, cause) in [
        (
            "units.csv",
            "Horse,4",
            "Horse,four",
            "row 3, column army",
            "whole number",
        ),
        (
            "units.csv",
            "Horse,4",
            "Horse,100",
            "row 3, column army",
            "from 0 to 99",
        ),
        (
            "units.csv",
            "Horse,4,6,4,3",
            "Horse,4,6,4,200",
            "row 3, column resolve",
            "from 0 to 20",
        ),
        (
            "terrain.csv",
            "Wood,5",
            "Wood,",
            "row 5, column copies",
            "empty",
        ),
        (
            "terrain.csv",
            "Wood,5",
            "Wood,-5",
            "row 5, column copies",
            "whole number",
        ),
        (
            "actions.csv",
            "cannon",
            "mortar",
            "row 2, column unit",
            "no unit \"mortar\"",
        ),
        (
            "actions.csv",
            "cannon",
            "",
            "row 2, column unit",
            "No unit is named",
        ),
        (
            "actions.csv",
            "doubled",
            "tripled",
            "row 3, column scale",
            "halved or doubled",
        ),
        (
            "events.csv",
            "Camp,2",
            "Camp,120",
            "row 7, column points",
            "from -20 to 20",
        ),
        (
            "events.csv",
            "no-effect,rally",
            "no-effect,rout",
            "row 5, column to",
            "no chance card \"rout\"",
        ),
        (
            "events.csv",
            "no-effect,rally",
            ",rally",
            "row 5, column from",
            "both from and to",
        ),
        (
            "events.csv",
            "confusion,yes",
            "confusion,very",
            "row 2, column disadvantage",
            "Write yes",
        ),
    ] {
        populous()
            .change(file, old, new)
            .has_fault(&format!("{file}, {place}"), cause);
    }
    let recruit = |die| marching().change("units.csv", "D3-1", die);
    recruit("D6").has_fault("units.csv, row 5, column recruit", "a die such as D3");
    recruit("D3-9").has_fault("units.csv, row 5, column recruit", "cannot be -9");
    assert_eq!(recruit("2 + d3").pack().units[3].recruit, Some(2));
}

#[test]
fn lists_that_cannot_be_played_with() {
    let few = populous().with(
        "terrain.csv",
        "id,name,copies,most\nopen,Open,4,\nstream,Stream,9,1",
    );
    few.has_fault("terrain.csv", "cannot fill a table");
    populous()
        .append("actions.csv", "wait,Wait,0,horse,halved")
        .has_fault("actions.csv", "exactly three");
    let short = populous().change("events.csv", "spy,Spy in the Enemy Camp,2,,,\n", "");
    short.has_fault("events.csv", "can draw 10 event cards, and the deck has 9");
    let chance = populous()
        .text("chance.csv")
        .replace(",2,", ",0,")
        .replace(",5,", ",0,");
    populous()
        .with("chance.csv", chance)
        .has_fault("chance.csv", "empty");
    populous()
        .change("units.csv", "army,big-army", "a,b")
        .has_fault("units.csv", "An army has no units");
    marching()
        .change("units.csv", "recruit", "dice")
        .has_fault("units.csv", "No unit has a recruiting die");
}

#[test]
fn a_borrowed_file_that_does_not_fit_is_named() {
    let folder = populous()
        .without("actions.csv")
        .with("cards.csv", "number,set,title,timing,effect");
    let place = "actions.csv (the built-in one, as the pack has none), row 2, column unit";
    folder
        .change("units.csv", "cannon,Cannon", "guns,Guns")
        .has_fault(place, "no unit \"cannon\"");
}
