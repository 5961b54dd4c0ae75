//! The effect column.

use super::{Folder, marching};
use crate::pack::{Change, Effect};

fn with_effect(effect: &str) -> Folder {
    marching().with(
        "cards.csv",
        format!("number,set,title,timing,effect\n1,royalist,Test,before,\"{effect}\""),
    )
}

#[test]
fn every_form_is_understood() {
    let add = |count, unit: &str| Change::Add {
        count,
        unit: unit.into(),
    };
    let remove = |count, unit: &str| Change::Remove {
        count,
        unit: unit.into(),
    };
    let delay = |count, turn| Change::Delay {
        count,
        unit: "artillery".into(),
        turn,
    };
    let army = |options: &[Change]| Some(Effect::Army(options.to_vec()));
    for (typed, effect) in [
        ("add 2 cavalry", army(&[add(2, "cavalry")])),
        ("Add  2.0  Cavalries.", army(&[add(2, "cavalry")])),
        ("=+ 1commanded shot", army(&[add(1, "dragoons")])),
        (
            "−1 infantry OR +3 dragoon",
            army(&[remove(1, "infantry"), add(3, "dragoons")]),
        ),
        ("delay 2 artillery to turn 3", army(&[delay(Some(2), 3)])),
        ("delay all artillery until turn 4", army(&[delay(None, 4)])),
        ("Re‑roll", Some(Effect::Reroll)),
        ("–", None),
    ] {
        assert_eq!(with_effect(typed).pack().cards[0].effect, effect, "{typed}");
    }
}

#[test]
fn what_is_wrong_or_ambiguous_is_refused() {
    for (typed, cause) in [
        ("add cavalry", "is not an effect"),
        ("add 1", "is not an effect"),
        ("add 1.5 cavalry", "is not an effect"),
        ("remove -1 cavalry", "is not an effect"),
        ("add 99999999999999999999 cavalry", "is not an effect"),
        ("add 1 cavalry or infantry", "is not an effect"),
        ("add 1 cavalry or", "is not an effect"),
        ("add 1 cavalry or reroll", "is not an effect"),
        ("delay 1 cavalry", "is not an effect"),
        ("Your horse may charge twice", "belongs in the text column"),
        ("add 0 cavalry", "from 1 to 99"),
        ("add 100 cavalry", "from 1 to 99"),
        ("delay 1 cavalry to turn 0", "The turn cannot be 0"),
        (
            "add 1 cavalery",
            "There is no unit \"cavalery\". Did you mean cavalry?",
        ),
        ("add 1 cav", "There is no unit \"cav\""),
        (
            "add 1 elephant",
            "Choose from: artillery, cavalry, dragoons or infantry.",
        ),
        (
            "add 1 dragoons or remove 1 Dragoon",
            "Two options are for dragoons",
        ),
    ] {
        with_effect(typed).has_fault("cards.csv, row 2, column effect", cause);
    }
}
