//! All that a front can ask, with nothing of the computer behind it.

use super::TestClub;
use crate::app::{Documents, Need, RequestOptions, next_steps};
use crate::base::Refusal;
use crate::campaign::Campaign;
use crate::dice::StepName;
use crate::game::{Command, GAMES};
use crate::print::CardLayout;

const TWO: &str = "--royalist Rupert --parliament Fairfax";

#[test]
fn each_game_is_founded_played_audited_and_printed_in_memory() {
    for game in GAMES {
        let short = if game.spec().has_years() {
            "--set last-year=1643"
        } else {
            ""
        };
        let club = TestClub::new(&format!("{TWO} --rules {} --sealed {short}", game.id()));
        if game.spec().umpired {
            let options = RequestOptions {
                phrase: Some("oak".into()),
                ..Default::default()
            };
            club.app()
                .make_move(super::moved("tally Gold +d6 --for Rupert"), &options)
                .unwrap();
        }
        for turn in 0.. {
            let Some(step) = next_steps(&club.campaign()).into_iter().next() else {
                break;
            };
            let phrase = (step.needs == Some(Need::Phrase)).then(|| format!("phrase {turn}"));
            let choice = step.choices[turn % step.choices.len()].request.clone();
            club.app()
                .make_move(
                    choice,
                    &RequestOptions {
                        phrase,
                        ..Default::default()
                    },
                )
                .unwrap();
        }
        assert_eq!(club.ok("verify")["ok"], true);
        assert_eq!(club.ok("audit")["rolls"][0]["source"], "sealed");

        let noted = club.run("note Rain --photo rain.png");
        let printed = club
            .app()
            .print(&Documents::All(CardLayout::default()).into(), None);
        if !cfg!(feature = "print") {
            let refusals = [noted.err(), printed.err()].map(|error| error.unwrap().refusal());
            assert_eq!(refusals, [Some(Refusal::LeftOut); 2]);
            continue;
        }
        noted.unwrap();
        let documents = printed.unwrap().documents;
        assert!(documents.iter().any(|document| document.name == "book"));
        for document in documents {
            assert!(document.files[&format!("{}.pdf", document.name)].starts_with(b"%PDF"));
            assert_eq!(document.warnings, [""; 0]);
        }
    }
}

#[test]
fn a_refusal_offers_a_line_that_works_once_its_blanks_are_filled() {
    let club = TestClub::new(TWO);
    club.play_until(StepName::Result);
    club.ok("result 1 royalist");
    let refusal = club
        .run("result 1 parliament")
        .err()
        .unwrap()
        .spelled(crate::words::spell);
    assert_eq!(refusal.refusal(), Some(Refusal::Rule));
    let (_, offered) = refusal
        .hints()
        .iter()
        .find_map(|hint| hint.split_once("muster "))
        .unwrap();
    assert_eq!(
        club.ok(&offered.replace("WINNER", "Fairfax"))["battles"][0]["winner"],
        "parliament"
    );
}

#[test]
fn a_phrase_serves_one_entry_however_far_auto_goes() {
    let club = TestClub::new(&format!("{TWO} --sealed --set last-year=1642"));
    let phrases = (0..).map(|turn| club.ok(&format!("auto --to-end --phrase oak-{turn}")));
    let runs = 1 + phrases.take_while(|status| status["over"] == false).count();
    let campaign = club.campaign();
    let events = campaign.entries().iter().flat_map(|entry| &entry.events);
    let spent: Vec<_> = events
        .filter_map(|event| Some(event.disclosure()?.1.to_string()))
        .collect();
    assert!(runs > 3);
    assert_eq!(
        spent,
        (0..runs)
            .map(|turn| format!("oak-{turn}"))
            .collect::<Vec<_>>()
    );
    assert_eq!(club.ok("verify")["flags"], serde_json::json!([]));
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
        captions: Vec::new(),
        chapter: None,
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
