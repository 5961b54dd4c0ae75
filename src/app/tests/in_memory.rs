//! All that a front can ask, with nothing of the computer behind it.

use super::TestClub;
use crate::app::{
    Documents, Move, Need, Outcome, Request, RequestOptions, UmpireRuling, next_steps,
};
use crate::base::{Error, Mention, Piece, Refusal};
use crate::campaign::Campaign;
use crate::dice::StepName;
use crate::game::{Command, GAMES};
use crate::print::CardLayout;

const TWO: &str = "--royalist Rupert --parliament Fairfax";

#[test]
fn each_game_is_founded_played_audited_and_printed_in_memory() {
    for game in GAMES {
        let short = if game.spec().map {
            "--set last-year=1643"
        } else {
            ""
        };
        let club = TestClub::new(&format!("{TWO} --rules {} --sealed {short}", game.id()));
        for turn in 0.. {
            let Some(step) = next_steps(&club.campaign()).into_iter().next() else {
                break;
            };
            let phrase = (step.needs == Some(Need::Phrase)).then(|| format!("phrase {turn}"));
            let choice = step.choices[turn % step.choices.len()].request.clone();
            club.handle(
                Request::Move(choice),
                &RequestOptions {
                    phrase,
                    ..Default::default()
                },
            )
            .unwrap();
        }
        assert_eq!(club.ok("note Rain --photo rain.png")["over"], true);
        assert_eq!(club.ok("verify")["ok"], true);
        assert_eq!(club.ok("audit")["rolls"][0]["source"], "sealed");

        let all = Request::Print(Documents::All(CardLayout::default()).into());
        let Ok(Outcome::Printed { documents, .. }) = club.handle(all, &Default::default()) else {
            panic!()
        };
        assert!(documents.iter().any(|document| document.name == "book"));
        for document in documents {
            assert!(document.files[&format!("{}.pdf", document.name)].starts_with(b"%PDF"));
            assert_eq!(document.warnings, [""; 0]);
        }
    }
}

fn offered(error: &Error) -> Vec<Request> {
    let pieces = error.advice().iter().flat_map(|advice| &advice.0);
    let offers = pieces.filter_map(|piece| match piece {
        Piece::Mention(Mention::Try(remedy)) => Some(remedy.into()),
        _ => None,
    });
    offers.collect()
}

#[test]
fn a_refusal_offers_a_request_that_works_once_its_blanks_are_filled() {
    let club = TestClub::new(TWO);
    club.play_until(StepName::Result);
    let refusal = club
        .run("result 1 royalist")
        .and_then(|_| club.run("result 1 parliament"))
        .err()
        .unwrap();
    assert_eq!(refusal.refusal(), Some(Refusal::Rule));
    let [
        Request::Move(Move::Umpire {
            ruling: UmpireRuling::Result { battle, .. },
            ..
        }),
    ] = &offered(&refusal)[..]
    else {
        panic!("{refusal}")
    };
    let ruling = UmpireRuling::Result {
        battle: battle.clone(),
        winner: "Fairfax".into(),
    };
    club.handle(
        Request::Move(Move::Umpire {
            ruling,
            reason: Some("typo".into()),
        }),
        &Default::default(),
    )
    .unwrap();
    assert_eq!(club.ok("status")["battles"][0]["winner"], "parliament");
}

#[test]
fn of_two_writers_in_memory_the_second_is_refused_as_stale_and_leaves_no_key() {
    let club = TestClub::new(&format!("{TWO} --sealed"));
    let mut slow = Campaign::lock(club.storage.clone()).unwrap();
    let receipt = slow.receipt();
    club.ok("note first");
    let note = Command::Note {
        text: "second".into(),
        battle: None,
        photos: Vec::new(),
    };
    let refusals = [
        slow.run(&note, &[], &club.host.writing()).err(),
        slow.reseal("lost".into(), &club.host.writing()).err(),
        club.run(&format!("note third --expect {receipt}")).err(),
    ];
    assert_eq!(
        refusals.map(|refusal| refusal.unwrap().refusal()),
        [Some(Refusal::Stale); 3]
    );
    assert_eq!(
        (
            club.campaign().last().seq,
            club.host.keys.lock().unwrap().len()
        ),
        (2, 1)
    );
}
