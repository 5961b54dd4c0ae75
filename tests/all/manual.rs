//! The manual is true: its commands run, and its reference is what the program says.

use std::path::{Path, PathBuf};

use crate::support::{Club, says};

fn in_project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

fn page(path: &str) -> String {
    std::fs::read_to_string(in_project(path)).unwrap()
}

/// Runs each `$ muster` line of a console block. What it shows below that must be printed.
fn follow(block: &str) -> Club {
    let (club, mut printed) = (Club::empty(), String::new());
    let mut lines = block
        .lines()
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
                printed = (ran.out + &ran.err).replace('\\', "/");
            }
            None => says(&printed, line.trim_end_matches('…')),
        }
    }

    club
}

#[test]
#[cfg_attr(not(feature = "print"), ignore = "needs the print feature")]
fn each_campaign_in_the_terminal_goes_as_told() {
    let text = page("docs/reference/terminal.md");
    let blocks = text.split("```console\n").skip(1);
    let clubs = blocks.map(|block| follow(block.split("```").next().unwrap()));
    let are_over: Vec<_> = clubs.map(|club| club.status()["over"].clone()).collect();
    assert_eq!(are_over, [false, true, true]);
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
        [JSON and exit statuses](../developers/json.md) have their own page.\n"
        .to_owned();
    let mut seen = Vec::new();
    for (command, help) in helps(&Club::empty(), "") {
        reference += &format!(
            "\n## {command}\n\n```text\n{}\n```\n",
            without_repeats(&help, &mut seen)
        );
    }
    if std::env::var("INSTA_UPDATE").is_ok_and(|update| update == "always") {
        std::fs::write(in_project("docs/reference/commands.md"), &reference).unwrap();
    }
    assert!(
        page("docs/reference/commands.md") == reference,
        "docs/reference/commands.md is out of date; its top says how to renew it"
    );
}

/// Help is wrapped to the terminal's width, and half an example is another command once it is pasted.
#[test]
fn no_example_is_broken_in_two_at_80_columns() {
    for (command, help) in helps(&Club::empty(), "").into_iter().skip(1) {
        let (_, examples) = help.split_once("\nExample").expect(&command);
        for line in examples.lines().filter(|line| line.starts_with(' ')) {
            assert!(
                line.starts_with("  muster ") && line.len() <= 80,
                "{command}: {line}"
            );
        }
    }
}

#[test]
fn the_help_suits_any_war() {
    let helps = helps(&Club::empty(), "");
    assert!(helps.len() > 60);
    for (command, help) in helps {
        // The one example that starts the built-in war has to name its sides.
        let lines = help.lines().filter(|line| !line.contains("new thursday"));
        let help = lines.collect::<String>().to_lowercase();
        for word in [
            "royalist",
            "parliament",
            "civil war",
            "wales",
            "yorkshire",
            "london",
            "pike",
        ] {
            assert!(!help.contains(word), "{command} speaks of {word}");
        }
    }
}

fn pages_in(folder: &Path) -> Vec<PathBuf> {
    let paths = folder.read_dir().unwrap().map(|file| file.unwrap().path());
    let within = paths.flat_map(|path| {
        if path.is_dir() {
            pages_in(&path)
        } else {
            vec![path]
        }
    });
    within
        .filter(|page| page.extension().is_some_and(|kind| kind == "md"))
        .collect()
}

/// As GitHub makes one of each heading.
fn anchors(page: &Path) -> Vec<String> {
    let text = std::fs::read_to_string(page).unwrap();
    let headings = text.lines().filter(|line| line.starts_with('#'));
    let anchor = |heading: &str| {
        let words = heading
            .trim_start_matches(['#', ' '])
            .to_lowercase()
            .replace(' ', "-");
        words
            .chars()
            .filter(|&c| c.is_alphanumeric() || c == '-')
            .collect()
    };
    headings.map(anchor).collect()
}

#[test]
fn every_link_leads_somewhere_and_every_page_has_one_to_it() {
    let mut unlinked = pages_in(&in_project("docs"));
    for page in [unlinked.clone(), vec![in_project("README.md")]].concat() {
        let text = std::fs::read_to_string(&page).unwrap();
        let prose: String = text.split("```").step_by(2).collect();
        let links = prose
            .split("](")
            .skip(1)
            .filter_map(|rest| rest.split(')').next());
        for link in links.filter(|link| !link.contains("://")) {
            let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() {
                page.clone()
            } else {
                page.with_file_name("").join(file)
            };
            let is_there = target.exists()
                && (anchor.is_empty() || anchors(&target).contains(&anchor.to_owned()));
            assert!(is_there, "{}: {link}", page.display());
            unlinked
                .retain(|other| other.canonicalize().unwrap() != target.canonicalize().unwrap());
        }
    }
    assert_eq!(unlinked, [] as [PathBuf; 0]);
}
