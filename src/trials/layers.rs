//! The code runs one way: each part uses only those below it in the manual's tables.

use std::fs;
use std::path::{Path, PathBuf};

use itertools::Itertools;

use crate::game::GAMES;

const MANUAL: &str = include_str!("../../docs/developers/architecture.md");

fn source(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("src").join(path)
}

/// Each file of a module, without its tests, which may set their scene with any layer.
fn files(path: &Path) -> Vec<(String, String)> {
    if path.file_stem() == Some("tests".as_ref()) {
        return Vec::new();
    }
    // `web` has both `assets.rs` and a folder of assets.
    if path.is_dir() && !path.with_extension("rs").exists() {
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

fn layers() -> Vec<Vec<&'static str>> {
    table("src")
}

/// Each row of the manual's table for a folder names one or more modules that stand side by side.
fn table(folder: &str) -> Vec<Vec<&'static str>> {
    let (_, table) = MANUAL.split_once(&format!("| In `{folder}` |")).unwrap();
    let rows = table
        .lines()
        .skip(2)
        .take_while(|row| row.starts_with("| `"));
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
fn the_browser_app_runs_one_way() {
    let layers = table("src/web");
    let web = fs::read_to_string(source("web/mod.rs")).unwrap();
    let modules = web
        .lines()
        .filter_map(|line| line.strip_prefix("mod ")?.strip_suffix(';'));
    assert_eq!(
        modules.sorted().collect_vec(),
        layers.concat().into_iter().sorted().collect_vec()
    );
    check_one_way(&layers, "web", "crate::web::");
    for folder in ["web", "web/pages", "web/parts", "web/forms", "web/editor"] {
        check_no_circle(folder);
    }
}

/// Takes away each file of a folder that uses none of those that are left, until none is.
fn check_no_circle(folder: &str) {
    let whole_path = format!("crate::{}::", folder.replace('/', "::"));
    let stem = |file: &str| {
        Path::new(file)
            .file_stem()
            .unwrap()
            .to_str()
            .unwrap()
            .to_owned()
    };
    let mut left = files(&source(folder));
    left.retain(|(file, _)| Path::new(file).parent() == Some(&source(folder)));
    while !left.is_empty() {
        let names = left.iter().map(|(file, _)| stem(file)).collect_vec();
        let is_free = |(_, text): &(String, String)| {
            let mut used = named(text, "super::").chain(named(text, &whole_path));
            !used.any(|used| names.iter().any(|name| name == used))
        };
        let free = left.iter().position(is_free);
        left.swap_remove(
            free.unwrap_or_else(|| panic!("in {folder}, there is a circle among {names:?}")),
        );
    }
}

#[test]
fn only_typeset_knows_typst() {
    for (file, text) in files(&source("")) {
        let file = file.replace('\\', "/");
        // Fonts on the computer are matched by Typst's own reading of them.
        let may = ["/print/typeset/", "/system/fonts.rs", "/trials/"]
            .iter()
            .any(|place| file.contains(place));
        assert!(
            may || !["typst::", "typst_", "comemo::"]
                .iter()
                .any(|name| text.contains(name)),
            "{file}"
        );
    }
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
