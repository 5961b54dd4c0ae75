//! The manual is true: its commands run, and its reference is what the program says.

use std::path::{Path, PathBuf};

use crate::support::{Club, says};

fn in_project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

fn page(path: &str) -> String {
    std::fs::read_to_string(in_project(path)).unwrap()
}

/// Runs each `$ muster` line of a page's console blocks. What the page shows below it must be printed.
fn follow(path: &str) -> Club {
    let (club, text) = (Club::empty(), page(path));
    let blocks = text
        .split("```console\n")
        .skip(1)
        .map(|block| block.split("```").next().unwrap());
    let (mut printed, mut commands) = (String::new(), 0);
    let mut lines = blocks
        .flat_map(str::lines)
        .map(str::trim)
        .filter(|line| !matches!(*line, "" | "…"))
        .peekable();
    while let Some(line) = lines.next() {
        match line.strip_prefix("$ muster ") {
            Some(command) => {
                let ran = club.run(&command.replace('"', "'"));
                let refused = lines.peek().is_some_and(|next| next.starts_with("error: "));
                assert_eq!(
                    ran.status,
                    i32::from(refused),
                    "{line}\n{}{}",
                    ran.out,
                    ran.err
                );
                (printed, commands) = ((ran.out + &ran.err).replace('\\', "/"), commands + 1);
            }
            None => says(&printed, line.trim_end_matches('…')),
        }
    }
    assert!(commands > 0, "{path} has no commands");
    club
}

#[test]
#[cfg_attr(not(feature = "print"), ignore = "needs the print feature")]
fn the_first_club_night_goes_as_told() {
    let club = follow("docs/terminal.md");
    assert_eq!(club.json("verify")["ok"], true);
}

#[test]
#[cfg_attr(not(feature = "print"), ignore = "needs the print feature")]
fn the_solo_campaign_goes_as_told() {
    assert_eq!(follow("docs/solo.md").status()["over"], true);
}

#[test]
#[cfg_attr(not(feature = "print"), ignore = "needs the print feature")]
fn a_campaign_under_the_clubs_own_rules_goes_as_told() {
    assert_eq!(follow("docs/open.md").status()["over"], true);
}

#[test]
fn absence_goes_as_told() {
    assert_eq!(follow("docs/turnout.md").json("verify")["ok"], true);
}

/// A command's help, then that of each command below it.
fn helps(club: &Club, command: &str) -> Vec<(String, String)> {
    let help = club.ok(&format!("{command} --help"));
    let listed = help
        .lines()
        .skip_while(|line| *line != "Commands:")
        .skip(1)
        .take_while(|line| !line.is_empty());
    let names = listed
        .filter(|line| !line.starts_with("   "))
        .filter_map(|line| line.split_whitespace().next());
    let below: Vec<_> = names
        .filter(|name| *name != "help")
        .flat_map(|name| helps(club, &format!("{command} {name}")))
        .collect();
    [(format!("muster{command}"), help.clone())]
        .into_iter()
        .chain(below)
        .collect()
}

/// Flags that are shared are given once, under the first command that has them.
fn without_repeats(help: &str, seen: &mut Vec<&'static str>) -> String {
    let mut kept = String::new();
    let mut skipping = false;
    for line in help.lines().map(str::trim_end) {
        if line.ends_with(':') && !line.starts_with(' ') {
            let shared = ["Everywhere:", "Printing:"]
                .into_iter()
                .find(|heading| *heading == line);
            skipping = shared.is_some_and(|heading| seen.contains(&heading));
            seen.extend(shared);
        }
        let about_help = line.trim_start().starts_with("-h, --help")
            || line.trim_start().starts_with("Print help");
        let second_blank = line.is_empty() && kept.ends_with("\n\n");
        if !(skipping || about_help || second_blank) {
            kept += &format!("{line}\n");
        }
    }
    kept.replace("Options:\n\n", "")
        .replace("\n\n      -", "\n      -")
        .trim_end()
        .to_owned()
}

#[test]
fn the_command_reference_is_the_programs_help() {
    let mut reference = "# Command reference\n\nThis page is the program's own help. After changing that, \
        `INSTA_UPDATE=always cargo test reference`\nwrites it again. The flags under \"Everywhere\" go with any \
        command, and those under \"Printing\" with any\n`print`. \
        [JSON and exit statuses](json.md) have their own page.\n"
        .to_owned();
    let mut seen = Vec::new();
    for (command, help) in helps(&Club::empty(), "") {
        reference += &format!(
            "\n## {command}\n\n```text\n{}\n```\n",
            without_repeats(&help, &mut seen)
        );
    }
    if std::env::var("INSTA_UPDATE").is_ok_and(|update| update == "always") {
        std::fs::write(in_project("docs/commands.md"), &reference).unwrap();
    }
    assert!(
        page("docs/commands.md") == reference,
        "docs/commands.md is out of date; its top says how to renew it"
    );
}

#[test]
fn every_link_in_the_manual_leads_somewhere() {
    let pages = in_project("docs")
        .read_dir()
        .unwrap()
        .map(|file| file.unwrap().path());
    let pages = pages.filter(|page| page.extension().is_some_and(|kind| kind == "md"));
    for page in pages.chain([in_project("README.md")]) {
        let text = std::fs::read_to_string(&page).unwrap();
        let prose: String = text.split("```").step_by(2).collect();
        for link in prose
            .split("](")
            .skip(1)
            .filter_map(|rest| rest.split([')', '#']).next())
        {
            assert!(
                link.contains("://") || page.with_file_name("").join(link).exists(),
                "{}: {link}",
                page.display()
            );
        }
    }
}
