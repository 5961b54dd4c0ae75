//! Forecasts.

use crate::support::{Club, FOUR, MIDWAR, says};

#[test]
fn a_seed_gives_one_answer_on_any_number_of_cores() {
    let club = Club::empty();
    let run = |flags: &str| {
        club.json(&format!(
            "simulate --campaigns 60 --set last-year=1643 {flags}"
        ))
    };
    let forecast = run("--seed 9 --threads 1");
    assert_eq!(forecast, run("--seed 9 --threads 3"));
    assert_ne!(forecast["cards"], run("--seed 10")["cards"]);

    let number = |pointer: &str| forecast.pointer(pointer).unwrap().as_f64().unwrap();
    let near = |a: f64, b: f64| assert!((a - b).abs() < 1e-9, "{a} is not {b}");
    near(
        number("/wins/royalist/chance")
            + number("/wins/parliament/chance")
            + number("/draw/chance"),
        1.0,
    );
    // 1642 always shares out all 13 regions, seven of them by dice when four play.
    near(
        number("/regions/0/royalist") + number("/regions/0/parliament"),
        13.0,
    );
    near(number("/dice_battles"), 7.0);
    assert!((0.08..0.14).contains(&number("/wins/royalist/margin")));
    assert_eq!(std::fs::read_dir(club.folder.path()).unwrap().count(), 0);
}

#[test]
fn from_a_ledger_it_gives_the_odds_from_here_and_writes_nothing() {
    let club = Club::new(&format!("{FOUR} {MIDWAR} --seed 1"));
    let before = club.text();
    let royalists = |chance: u32| {
        let forecast = club.json(&format!(
            "simulate -l ledgers/club.jsonl --campaigns 20 --win-chance {chance}"
        ));
        assert_eq!(forecast["regions"][0]["year"], 1644);
        forecast["wins"]["royalist"]["chance"].as_f64()
    };
    assert_eq!((royalists(0), royalists(100)), (Some(0.0), Some(1.0)));
    assert_eq!(club.text(), before);
}

#[test]
fn a_forecast_owes_nothing_to_the_ledgers_coming_dice() {
    let forecast = |seed: u32| {
        let club = Club::new(&format!("{FOUR} {MIDWAR} --seed {seed}"));
        club.json("simulate -l ledgers/club.jsonl --campaigns 5 --seed 1")
    };
    assert_eq!(forecast(1), forecast(2));
}

#[test]
fn it_says_what_it_assumes_and_refuses_what_cannot_be() {
    let club = Club::empty();
    says(
        &club.ok("simulate --rules marching --campaigns 2 --win-chance 60"),
        "60% go to the Royalists",
    );
    club.refused("simulate --win-chance 101", "from 0 to 100");
    club.refused("simulate --campaigns 0", "--campaigns is from 1");
}
