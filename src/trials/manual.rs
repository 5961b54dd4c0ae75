//! The manual says what the program does: the games' rules, and the words on the app's pages.

use std::fs;
use std::path::{Path, PathBuf};

use itertools::Itertools;

use crate::dice::StepName;
use crate::game::{GAMES, Game, Ruleset};
use crate::pack::HouseRules;

const GAMES_PAGE: &str = "docs/reference/games.md";
const OPENING: &str = "# The games\n\n\
    These are the rules as the quick reference prints them, in Muster's words. What is in italics is Muster's\n\
    ruling, and not the author's. `INSTA_UPDATE=always cargo test reference` writes this page again.\n";

fn in_project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

fn rules_of(game: &'static dyn Game) -> String {
    let (pack, house) = (&game.spec().built_in(), &HouseRules::default());
    let summary = game.summary(&Ruleset { game, pack, house });
    let mut page = format!(
        "\n## {}\n\n`--rules {}`. {}\n",
        game.profile().title,
        game.id(),
        summary.byline
    );
    for section in summary.sections {
        page += &format!("\n### {}\n\n", section.title);
        for rule in section.rules {
            let ruling = rule
                .ruling
                .map(|ruling| format!(" *{ruling}*"))
                .unwrap_or_default();
            page += &format!("- **{}.** {}{ruling}\n", rule.topic, rule.text);
        }
    }
    page += "\n### House rules\n\nThe first of each is the usual one.\n\n| Setting | Means |\n|---|---|\n";
    for rule in game.spec().house_rules {
        let values = match rule.words().next() {
            Some(_) => rule.offers(pack),
            None => vec![rule.default_value(pack).to_string()],
        };
        for value in values {
            page += &format!(
                "| `{}` | {} |\n",
                rule.shown(&value, pack),
                rule.meaning(&value, pack)
            );
        }
    }
    page
}

#[test]
fn the_reference_of_the_games_is_what_they_print() {
    let published = GAMES.iter().filter(|game| !game.spec().umpired);
    let games: String = published.map(|&game| rules_of(game)).collect();
    let steps = StepName::ALL
        .iter()
        .map(|step| format!("`{step}`"))
        .join(", ");
    let page = format!(
        "{OPENING}{games}\n## Steps\n\nA roll, or a step that is due, is named by one of these:\n{steps}.\n"
    );
    if std::env::var("INSTA_UPDATE").is_ok_and(|update| update == "always") {
        fs::write(in_project(GAMES_PAGE), &page).unwrap();
    }
    assert!(
        fs::read_to_string(in_project(GAMES_PAGE)).unwrap() == page,
        "{GAMES_PAGE} is out of date; its top says how to renew it"
    );
}

/// Every file's text, without the tests'.
fn text_in(folder: &Path) -> String {
    let paths = folder.read_dir().unwrap().map(|file| file.unwrap().path());
    let own = paths.filter(|path| !path.ends_with("tests") && !path.ends_with("trials"));
    own.map(|path| {
        if path.is_dir() {
            text_in(&path)
        } else {
            fs::read_to_string(path).unwrap_or_default()
        }
    })
    .collect()
}

#[test]
fn what_the_guide_has_in_bold_is_in_the_apps_own_words() {
    let (guide, source) = (
        text_in(&in_project("docs/guide")),
        text_in(&in_project("src")),
    );
    let bold = guide
        .split("**")
        .skip(1)
        .step_by(2)
        .map(|words| words.replace('\n', " "))
        .collect_vec();
    assert!(bold.len() > 50);
    let strange = bold
        .iter()
        .filter(|words| !source.contains(*words))
        .collect_vec();
    assert!(strange.is_empty(), "the app does not say {strange:#?}");
}
