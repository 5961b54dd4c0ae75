//! A move from an old page is refused only if what came between bears on it.

use super::{TestClub, moved};
use crate::app::{Move, RequestOptions};
use crate::base::Refusal;
use crate::dice::StepName;

fn at(step: StepName, settings: &str) -> TestClub {
    let club = TestClub::new(&format!(
        "--royalist Rupert,Hopton --parliament Fairfax,Cromwell --seed 1 {settings}"
    ));
    club.play_until(step);
    club
}

/// Given what a page showed, when others move first, says whether its move is refused as stale.
#[track_caller]
fn is_stale(given: &TestClub, between: &str, asked: Move, phrase: Option<&str>) -> bool {
    let (club, seen) = (given.twin(), Some(given.campaign().receipt()));
    club.ok(between);
    let options = RequestOptions {
        seen,
        phrase: phrase.map(String::from),
        ..RequestOptions::default()
    };
    match club.app().make_move(asked, &options) {
        Ok(made) => !made.recorded,
        Err(error) if error.refusal() == Some(Refusal::Stale) => true,
        Err(error) => panic!("after {between}: {error}"),
    }
}

#[track_caller]
fn check(given: &TestClub, asked: &str, outlives: &[&str], yields_to: &[&str]) {
    for between in outlives.iter().chain(yields_to) {
        assert_eq!(
            is_stale(given, between, moved(asked), None),
            yields_to.contains(between),
            "{asked}, after {between}"
        );
    }
}

const REMARKS: &str = "note Tea; roll d6 --for luck";
const UNDO: &str = "undo --reason slip";

#[test]
fn a_turn_or_a_roll_outlives_remarks_but_not_play() {
    let club = at(StepName::Initiative, "");
    check(
        &club,
        "roll",
        &[REMARKS, "away Hopton"],
        &["roll", "roll --dice 6,1; undo --reason slip"],
    );
    let club = at(StepName::Attack, "");
    let attack =
        crate::words::line(&crate::app::next_steps(&club.campaign())[0].choices[0].request);
    check(
        &club,
        &attack,
        &[REMARKS],
        &[&attack, "auto", "away Rupert Fairfax", UNDO],
    );
}

#[test]
fn a_remark_outlives_all_but_itself_and_the_loss_of_its_battle() {
    let club = at(StepName::Result, "");
    check(
        &club,
        "note Rain",
        &[REMARKS, "result 1 draw", UNDO, "note Rain --by Rupert"],
        &["note Rain"],
    );
    check(
        &club,
        "roll d6 --for rain --battle 1",
        &[REMARKS, "result 1 draw"],
        &["roll d6 --for rain --battle 1", UNDO],
    );
}

#[test]
fn a_table_minds_only_its_own_battle() {
    let club = at(StepName::Result, "");
    let elsewhere = [
        REMARKS,
        "result 2 draw",
        "terrain 2 swap 1 2",
        "away Hopton",
        "umpire void 2 --reason rain",
    ];
    let its_own = ["result 1 draw", "umpire void 1 --reason rain", UNDO];
    check(&club, "result 1 royalist", &elsewhere, &its_own);
    check(&club, "terrain 1 turn 1", &elsewhere, &its_own);
    check(
        &club,
        "result 1 royalist",
        &["terrain 1 swap 1 2", "note Close --battle 1"],
        &[],
    );
    check(&club, "terrain 1 turn 1", &[], &["terrain 1 swap 1 2"]);
}

#[test]
fn the_keeper_takes_back_nothing_unseen_and_a_name_may_have_changed_hands() {
    let club = at(StepName::Result, "");
    check(&club, UNDO, &[], &[REMARKS]);
    check(
        &club,
        "umpire control wales none --reason agreed",
        &[REMARKS],
        &["result 1 draw"],
    );
    check(
        &club,
        "away Hopton",
        &["result 1 draw", "away Cromwell"],
        &[
            "away Hopton",
            "umpire player rename Hopton Ralph --reason a",
        ],
    );
}

#[test]
fn a_secret_pick_outlives_the_enemys_and_a_phrase_nothing() {
    let club = at(StepName::Action, "--rules pre-battle");
    let pick = || Move::SecretAction {
        side: "royalist".into(),
        action: "advance".into(),
    };
    assert!(!is_stale(
        &club,
        "action --seal parliament secure",
        pick(),
        None
    ));
    assert!(is_stale(
        &club,
        "action --seal royalist secure",
        pick(),
        None
    ));
    assert!(is_stale(
        &club,
        "action --royalist secure --parliament secure",
        pick(),
        None
    ));

    let club = TestClub::new("--royalist Rupert --parliament Fairfax --sealed");
    assert!(is_stale(&club, "note Tea", moved("roll"), Some("oak")));
}

#[test]
fn two_people_cannot_both_enter_one_income_or_one_battle() {
    let club = at(StepName::Umpire, "--rules open");
    let (income, battle) = (
        "tally Gold +3 --for Rupert",
        "battle --attacker Rupert --defender Fairfax",
    );
    check(
        &club,
        income,
        &[REMARKS, "tally Gold +3 --for Hopton", battle],
        &["tally Gold +2 --for Rupert"],
    );
    let (others, theirs) = (
        "battle --attacker Hopton --defender Cromwell",
        "battle --attacker Fairfax --defender Rupert",
    );
    check(
        &club,
        battle,
        &[REMARKS, income, others],
        &[theirs, "advance Spring"],
    );
}

#[test]
fn a_page_of_another_copy_is_always_stale() {
    let club = at(StepName::Initiative, "");
    let other = club.twin();
    club.ok("note Ours");
    other.ok("note Theirs");
    let options = RequestOptions {
        seen: Some(other.campaign().receipt()),
        ..RequestOptions::default()
    };
    let refusal = club
        .app()
        .make_move(moved("note More"), &options)
        .err()
        .unwrap();
    assert_eq!(refusal.refusal(), Some(Refusal::Stale));
}
