//! A club's own templates.

use std::fs;

use crate::printing::{holds, read, ready};
use crate::support::{Club, says};

fn with_roster(template: &str) -> Club {
    let club = ready();
    fs::create_dir(club.path("style")).unwrap();
    fs::write(club.path("style/roster.typ"), template).unwrap();
    club
}

const PRINT: &str = "print roster --templates style";

#[test]
fn exported_templates_print_the_same_until_they_are_changed() {
    let club = ready();
    club.ok(
        "templates export style; print roster --out usual.pdf; print roster --templates style --out own.pdf",
    );
    assert!(read(&club, "usual.pdf") == read(&club, "own.pdf"));

    let theme = String::from_utf8(read(&club, "style/theme.typ"))
        .unwrap()
        .replace("look.royalist.colour", "\"#12ab34\"");
    fs::write(
        club.path("style/theme.typ"),
        format!("\u{feff}{}", theme.replace('\n', "\r\n")),
    )
    .unwrap();
    club.refused("templates export style", "never overwrites");
    club.ok("print roster --templates style --format svg --out own.svg");
    assert!(holds(&read(&club, "own.svg"), "#12ab34"));
}

#[test]
fn the_manuals_template_prints() {
    let template = include_str!("../../docs/reference/templates.md")
        .split("```typ")
        .nth(1)
        .unwrap();
    let club = with_roster(template.split("```").next().unwrap());
    assert_eq!(club.json(PRINT)["warnings"], serde_json::json!([]));
}

#[test]
fn a_fault_is_given_with_its_file_and_line() {
    let club = with_roster("// The club's roster\n#let render(report) = {\n  report.colonels\n}");
    club.refused(PRINT, "roster.typ:3");
    club.refused(PRINT, "colonels");
    club.refused("print roster --templates ledgers", "There are no templates");
}

#[test]
fn a_template_reads_only_its_own_folder() {
    let club = with_roster("#let render(report) = read(\"motto.txt\")");
    fs::write(club.path("style/motto.txt"), "For God and the Cause").unwrap();
    club.ok(PRINT);
    fs::rename(club.path("style/motto.txt"), club.path("motto.txt")).unwrap();
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink(club.path("motto.txt"), club.path("style/motto.txt")).unwrap();
        club.refused(PRINT, "leads out of the templates' folder");
    }
    for body in [
        "read(\"../motto.txt\")",
        "read(\"/../motto.txt\")",
        "{ import \"@local/club:1.0.0\" }",
    ] {
        fs::write(
            club.path("style/roster.typ"),
            format!("#let render(report) = {body}"),
        )
        .unwrap();
        club.refused(PRINT, "roster.typ:1");
    }
}

#[test]
fn a_template_that_never_ends_is_stopped() {
    let club = with_roster(
        "#let many = range(9999)\n#let render(report) = for a in many { for b in many { for c in many {} } }",
    );
    let ran = club
        .command()
        .env("MUSTER_TEMPLATE_SECONDS", "1")
        .args(PRINT.split(' '))
        .output()
        .unwrap();
    assert_eq!(ran.status.code(), Some(1));
    says(
        &String::from_utf8_lossy(&ran.stderr),
        "The template was stopped: it ran for more than 1 second.",
    );
}

#[test]
fn a_template_that_wants_too_much_memory_is_stopped() {
    with_roster("#let render(report) = \"x\" * 1000000000").refused(PRINT, "MiB of memory");
}

#[test]
fn text_that_runs_off_the_paper_is_pointed_out() {
    let club = with_roster("#let render(report) = move(dx: 50cm)[Astray]");
    says(
        &club.json(PRINT)["warnings"].to_string(),
        "runs off the paper",
    );
}
