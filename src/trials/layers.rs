//! The code runs one way: each part uses only those below it in the manual's tables.

use std::fs;
use std::path::{Path, PathBuf};

use crate::game::GAMES;

const MANUAL: &str = include_str!("../../docs/architecture.md");

fn source(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("src").join(path)
}

/// Each file of a module, without its tests, which may set their scene with any layer.
fn files(path: &Path) -> Vec<(String, String)> {
    if path.is_dir() && !path.ends_with("tests") {
        return path
            .read_dir()
            .unwrap()
            .flat_map(|entry| files(&entry.unwrap().path()))
            .collect();
    }
    let text = fs::read_to_string(path.with_extension("rs"))
        .ok()
        .filter(|_| path.extension().is_none_or(|kind| kind == "rs"));
    let code = text.map(|text| {
        text.split("#[cfg(test)]\nmod tests {")
            .next()
            .unwrap()
            .to_owned()
    });
    code.map(|code| (path.display().to_string(), code))
        .into_iter()
        .collect()
}

/// The modules that a text names after `prefix`.
fn named<'a>(text: &'a str, prefix: &'a str) -> impl Iterator<Item = &'a str> {
    let first_word = |path: &'a str| {
        path.trim_start()
            .split(|c: char| !c.is_alphanumeric() && c != '_')
            .next()
            .unwrap()
    };
    text.split(prefix)
        .skip(1)
        .flat_map(move |rest| match rest.strip_prefix('{') {
            Some(group) => group
                .split(';')
                .next()
                .unwrap()
                .split(',')
                .map(first_word)
                .collect(),
            None => vec![first_word(rest)],
        })
}

/// Each row of the manual's first table names one or more modules that stand side by side.
fn layers() -> Vec<Vec<&'static str>> {
    let rows = MANUAL
        .split("\n## ")
        .next()
        .unwrap()
        .lines()
        .filter(|row| row.starts_with("| `"));
    let names = |row: &'static str| row.split('|').nth(1).unwrap().split('`').skip(1).step_by(2);
    rows.map(|row| {
        names(row)
            .map(|name| name.trim_end_matches(".rs"))
            .collect()
    })
    .collect()
}

fn check_one_way(layers: &[Vec<&str>], folder: &str, prefix: &str) {
    for (place, layer) in layers.iter().enumerate() {
        let below: Vec<&str> = layers[place + 1..].concat();
        for module in layer {
            let files = files(&source(folder).join(module));
            assert!(!files.is_empty(), "there is no {module}");
            for (file, text) in files {
                assert!(
                    !text.contains("super::super"),
                    "{file} reaches out by a relative path"
                );
                for used in named(&text, prefix) {
                    assert!(
                        used == *module || below.contains(&used),
                        "{file} uses {used}, which is not below it"
                    );
                }
            }
        }
    }
}

#[test]
fn no_module_reaches_upward_or_sideways() {
    let layers = layers();
    let lib = fs::read_to_string(source("lib.rs")).unwrap();
    for module in lib
        .lines()
        .filter_map(|line| line.strip_prefix("mod ")?.strip_suffix(';'))
    {
        assert!(
            module == "trials" || layers.concat().contains(&module),
            "the manual's table lacks {module}"
        );
    }
    check_one_way(&layers, "", "crate::");
}

#[test]
fn the_rules_run_one_way_and_no_game_uses_another() {
    let folders: Vec<String> = GAMES
        .iter()
        .map(|game| game.id().replace('-', "_"))
        .collect();
    let games_and_engine = folders
        .iter()
        .map(String::as_str)
        .chain(["engine", "wars"])
        .collect();
    check_one_way(
        &[games_and_engine, vec!["shared"], vec!["model"]],
        "game",
        "crate::game::",
    );
}

#[test]
fn from_the_grammar_down_the_outside_comes_in_only_through_the_seams() {
    let outside = [
        "std::fs",
        "std::env",
        "std::process",
        "std::thread",
        "std::time",
        "Utc::now",
        "Local::",
        "rand::rng",
        "rand::random",
        "println!",
    ];
    let inner = layers()
        .concat()
        .into_iter()
        .skip_while(|module| *module != "words");
    for (module, (file, text)) in inner.flat_map(|module| {
        files(&source(module))
            .into_iter()
            .map(move |file| (module, file))
    }) {
        let text = text.replace("rand::rngs", "");
        let forbidden = outside
            .into_iter()
            .chain((module != "words").then_some("std::path"));
        assert_eq!(
            forbidden
                .filter(|name| text.contains(name))
                .collect::<Vec<_>>(),
            [""; 0],
            "{file}"
        );
    }
}

#[test]
fn below_the_grammar_nothing_spells_a_command_or_a_flag() {
    let below = layers()
        .concat()
        .into_iter()
        .skip_while(|module| *module != "app");
    for (file, text) in below.flat_map(|module| files(&source(module))) {
        for line in text
            .lines()
            .filter(|line| !line.trim_start().starts_with("//"))
        {
            let flag = line
                .split("--")
                .skip(1)
                .any(|rest| rest.starts_with(|c: char| c.is_ascii_lowercase() || c == '{'));
            assert!(!flag && !line.contains("muster "), "{file}: {line}");
        }
    }
}
