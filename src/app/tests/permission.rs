//! Every command, tried in every role.

use std::collections::BTreeSet;

use serde_json::json;

use super::{TestClub, moved};
use crate::app::{Leave, NewCampaign, RequestOptions, Role};
use crate::dice::StepName;
use crate::game::{Command, Ruling};
use crate::trials::types;

const TEAMS: &str = "--royalist Rupert,Hopton,Goring --parliament Fairfax,Cromwell,Waller,Essex";
const MIDWAR: &str = "--year 1644 --royalist-holds yorkshire,lancashire,north-midlands,wales,west-midlands \
    --parliament-holds lincolnshire,east-midlands,east-anglia,thames-valley,cornwall,south-west,south-coast,south-east";

const KEEPER_ALONE: &str = "";
const ROYALISTS: &str = "rupert hopton goring";
const PARLIAMENT: &str = "fairfax cromwell waller";
const ANY_PLAYER: &str = "rupert hopton goring fairfax cromwell waller";

/// A campaign in which Essex has retired.
fn club(settings: &str) -> TestClub {
    let club = TestClub::new(&format!("{TEAMS} {settings}"));
    club.ok("umpire player retire Essex --reason moved");
    club
}

fn others() -> impl Iterator<Item = Role> {
    let players = ANY_PLAYER.split(' ').chain(["essex", "stranger"]);
    players
        .map(|id| Role::Player(id.into()))
        .chain([Role::Onlooker])
}

fn by(role: &Role) -> RequestOptions {
    RequestOptions {
        role: role.clone(),
        takes_over: true,
        phrase: Some("oak".into()),
        ..RequestOptions::default()
    }
}

/// The types of command and ruling that have been tried.
#[derive(Default)]
struct Trial(BTreeSet<String>);

impl Trial {
    /// The move must be recorded for the keeper and for these players, and forbidden to everyone else.
    #[track_caller]
    fn only(&mut self, players: &str, club: &TestClub, line: &str) {
        let before = club.campaign();
        for role in others().chain([Role::Keeper]) {
            let is_listed =
                matches!(&role, Role::Player(id) if players.split(' ').any(|player| player == id));
            let is_allowed = is_listed || role == Role::Keeper;
            assert_eq!(
                club.app().leave(&role, &before, moved(line)) != Leave::Denied,
                is_allowed,
                "offering {line} to {role:?}"
            );
            let twin = club.twin();
            match twin.app().make_move(moved(line), &by(&role)) {
                Ok(made) if is_allowed && made.failure.is_none() => {
                    let entry = &made.campaign.entries()[before.entries().len()];
                    assert_eq!(
                        entry.maker(),
                        role.player(before.state()).map(|player| &*player.name)
                    );
                    let command = json!(entry.command);
                    self.0.insert(format!("command {}", command["type"]));
                    self.0
                        .insert(format!("ruling {}", command["ruling"]["type"]));
                }
                Err(error) if !is_allowed && error.is_forbidden() => {
                    assert_eq!(twin.campaign().receipt(), before.receipt())
                }
                other => panic!("{line}, by {role:?}: {:?}", other.map(|made| made.failure)),
            }
        }
    }

    /// The same, and then the keeper makes it.
    #[track_caller]
    fn play(&mut self, players: &str, club: &TestClub, line: &str) {
        self.only(players, club, line);
        club.ok(line);
    }

    fn a_round_on_the_map(&mut self) {
        let club = &club(&format!("{MIDWAR} --seed 1"));
        self.only(
            KEEPER_ALONE,
            club,
            "umpire initiative parliament --reason agreed",
        );
        self.only(ANY_PLAYER, club, "roll");
        self.only(KEEPER_ALONE, club, "next");
        self.play(ANY_PLAYER, club, "roll --dice 6,1");
        self.only(ROYALISTS, club, "order Rupert");
        self.only(KEEPER_ALONE, club, "auto");
        self.play(
            KEEPER_ALONE,
            club,
            "order Rupert Fairfax Hopton Cromwell Goring Waller",
        );
        club.ok("next");
        self.play(ROYALISTS, club, "away Rupert");
        self.only(ROYALISTS, club, "stand-in Goring");
        self.play(ROYALISTS, club, "back Rupert");
        self.only(KEEPER_ALONE, club, "away Rupert Fairfax");
        self.only(KEEPER_ALONE, club, "attack cornwall --ruling sea");
        self.only(KEEPER_ALONE, club, "pass --ruling agreed");
        for ruling in [
            "turn Hopton",
            "clock autumn",
            "end-year",
            "card give royalist 21",
        ] {
            self.only(
                KEEPER_ALONE,
                club,
                &format!("umpire {ruling} --reason agreed"),
            );
        }
        self.play(ROYALISTS, club, "attack lincolnshire");
        self.play(PARLIAMENT, club, "defend Cromwell");
        club.play_until(StepName::Cards);
        self.play(ROYALISTS, club, "roll --cards 44,63,56");
        club.play_until(StepName::Choose);
        self.only(ROYALISTS, club, "choose shot");
        club.play_until(StepName::Result);
        self.at_the_table(club);
        self.putting_things_right(club);
    }

    /// Rupert and Cromwell fight battle 1.
    fn at_the_table(&mut self, club: &TestClub) {
        self.only(ANY_PLAYER, club, "note Rain");
        self.only(ANY_PLAYER, club, "roll 2d6 --for luck");
        for line in [
            "note Rain --battle 1",
            "roll d6 --for luck --battle 1",
            "terrain 1 swap 1 2",
            "terrain 1 turn 1",
            "result 1 draw",
            "result 1 --by-dice",
        ] {
            self.only("rupert cromwell", club, line);
        }
        self.only("rupert", club, "use 1 56 --on cannon");
        self.only("rupert", club, "join 1 Hopton --side royalist");
        self.only(
            KEEPER_ALONE,
            club,
            "join 1 Hopton --side royalist --instead",
        );
        self.only(KEEPER_ALONE, club, "join 1 Skippon --side parliament");

        let club = &club.twin();
        club.ok("join 1 Hopton --side royalist");
        self.play("rupert hopton cromwell", club, "result 1 royalist");
        self.only(KEEPER_ALONE, club, "join 1 Goring --side royalist");
        self.remembering(club);
    }

    /// Hopton has fought battle 1 too.
    fn remembering(&mut self, club: &TestClub) {
        self.only("rupert hopton cromwell", club, "describe 1 --margin narrow");
        self.only(ANY_PLAYER, club, "note Welcome --foreword");
        let note = club
            .app()
            .make_move(moved("note Rain"), &by(&Role::Player("waller".into())))
            .unwrap();
        let edit = format!("edit {} --text Snow", note.campaign.last().seq);
        self.only("waller", club, &edit);
        club.ok("umpire player rename Waller William --reason a; umpire player rename Goring Waller --reason b");
        self.only("waller", club, &edit);
        self.play(
            ROYALISTS,
            club,
            "roster add Bluecoats --side royalist --unit pike-shot",
        );
        for change in [
            "rename Bluecoats Blues",
            "give Bluecoats Hopton",
            "serve 1 Bluecoats",
            "honour Bluecoats Stood",
        ] {
            self.only(ROYALISTS, club, &format!("roster {change}"));
        }
        self.play(ROYALISTS, club, "roster fate Bluecoats captured");
        self.only(ROYALISTS, club, "roster retract Bluecoats");
        club.ok("roster retract Bluecoats; roster add Ironsides --side parliament --unit horse");
        self.only(KEEPER_ALONE, club, "roster serve 1 Bluecoats Ironsides");
    }

    fn putting_things_right(&mut self, club: &TestClub) {
        self.only(KEEPER_ALONE, club, "undo --reason slip");
        let rulings = "control wales none; result 1 draw; void 1; card take royalist 44; army 1 royalist horse=1; \
            player add Skippon parliament; player rename Rupert Prince; player retire Hopton; set last-year=1648; \
            pack populous";
        for ruling in rulings.split("; ") {
            self.only(
                KEEPER_ALONE,
                club,
                &format!("umpire {ruling} --reason agreed"),
            );
        }
    }

    fn recruiting(&mut self) {
        let club = &club("--rules marching --seed 1");
        club.ok("attack east-anglia; next");
        self.only(PARLIAMENT, club, "reroll cavalry");
    }

    fn secret_actions(&mut self) {
        let club = &club("--rules pre-battle --seed 1");
        self.only(
            KEEPER_ALONE,
            club,
            "action --royalist advance --parliament secure",
        );
        self.only(ROYALISTS, club, "action --seal royalist advance");
        let key = club.ok("action --seal royalist advance")["key"]
            .as_str()
            .unwrap()
            .to_owned();
        self.play(PARLIAMENT, club, "action --parliament secure");
        self.play(ANY_PLAYER, club, &format!("action --open {key}"));
        club.play_until(StepName::Result);
        self.only("fairfax", club, "chance 1 parliament");
    }

    fn own_rules(&mut self) {
        let club = &club("--pack salt-road --seed 1");
        for line in ["advance Spring", "hold saltpans none", "end draw"] {
            self.only(KEEPER_ALONE, club, line);
        }
        self.only(ANY_PLAYER, club, "roll --table weather");
        for owner in ["uplanders", "Hopton", "high-tarn"] {
            self.only(ROYALISTS, club, &format!("tally Gold +1 --for {owner}"));
        }
        club.ok("hold saltpans none");
        self.only(KEEPER_ALONE, club, "tally Gold +1 --for saltpans");
        self.play(
            "rupert waller",
            club,
            "battle saltpans --attacker Rupert --defender Waller",
        );
        self.only("rupert waller", club, "roll --table weather --battle 1");

        let club = &self::club("--rules open --pack populous --seed 1");
        club.ok("battle wales --attacker Rupert --defender Waller; next");
        self.only("waller", club, "deal 1 parliament 2");
    }

    fn sealed_dice(&mut self) {
        let club = &club("--rules marching --sealed");
        club.ok("attack east-anglia");
        // The roll is the Royalists', but anyone may give its phrase.
        self.only(ANY_PLAYER, club, "roll");
        self.only(ANY_PLAYER, club, "next");
        self.only(KEEPER_ALONE, club, "roll --dice 1,2,3,1 --ruling agreed");
        self.only(KEEPER_ALONE, club, "reseal --reason lost");
    }

    fn new_ledgers(&mut self) {
        let (club, new) = (
            club("--seed 1"),
            NewCampaign::example("club", Default::default(), 1),
        );
        for role in others().chain([Role::Keeper]) {
            let founded = TestClub::empty(0).app().create(&new, &by(&role)).map(drop);
            for made in [founded, club.app().recover(1, &by(&role)).map(drop)] {
                assert_eq!(
                    made.map_err(|error| error.is_forbidden()),
                    if role == Role::Keeper {
                        Ok(())
                    } else {
                        Err(true)
                    }
                );
            }
        }
        self.0
            .extend(["new", "recover"].map(|name| format!("command {name:?}")));
    }
}

#[test]
fn every_command_is_for_those_whom_it_concerns_and_nobody_else() {
    let mut trial = Trial::default();
    trial.a_round_on_the_map();
    trial.recruiting();
    trial.secret_actions();
    trial.own_rules();
    trial.sealed_dice();
    trial.new_ledgers();
    let commands = types::<Command>()
        .into_iter()
        .map(|name| format!("command {name:?}"));
    let all = commands.chain(
        types::<Ruling>()
            .into_iter()
            .map(|name| format!("ruling {name:?}")),
    );
    assert_eq!(
        all.filter(|name| !trial.0.contains(name))
            .collect::<Vec<_>>(),
        [""; 0],
        "these were not tried"
    );
}

#[test]
fn a_name_is_judged_as_the_player_that_it_means() {
    let club = &club(&format!("{MIDWAR} --seed 1"));
    // The word "hopton" is now one Royalist's id, and the name of an enemy.
    club.ok("umpire player rename Hopton Ralph --reason a; umpire player rename Waller Hopton --reason b");
    let mut trial = Trial::default();
    trial.only(PARLIAMENT, club, "away hopton");
    trial.only(ROYALISTS, club, "away Ralph");
    club.ok("away hopton");
    trial.only(PARLIAMENT, club, "back hopton");
}

#[test]
fn a_team_mate_must_say_that_they_take_a_move_over_and_the_record_tells() {
    for (rules, line) in [
        ("marching", "attack east-anglia"),
        ("pre-battle", "action --seal royalist advance"),
    ] {
        let (club, hopton) = (
            club(&format!("--rules {rules} --seed 1")),
            Role::Player("hopton".into()),
        );
        let leave = |role: &Role| club.app().leave(role, &club.campaign(), moved(line));
        assert_eq!(leave(&Role::Player("rupert".into())), Leave::Given);
        assert_eq!(leave(&hopton), Leave::InPlaceOf("rupert".into()));
        let unasked = RequestOptions {
            takes_over: false,
            ..by(&hopton)
        };
        assert!(
            club.app()
                .make_move(moved(line), &unasked)
                .is_err_and(|error| error.is_forbidden())
        );
        let made = club.app().make_move(moved(line), &by(&hopton)).unwrap();
        assert_eq!(
            made.campaign.last().by.as_deref(),
            Some("Hopton, in place of Rupert")
        );
        assert_eq!(
            club.ok("log --player Hopton")["entries"]
                .as_array()
                .unwrap()
                .last()
                .unwrap()["entry"],
            3
        );
    }
}

#[test]
fn every_step_names_someone_and_is_somebodys_turn() {
    for settings in [
        "--set last-year=1643 --set pre-battle=on",
        "--rules marching --set last-year=1642",
    ] {
        let club = club(&format!("{settings} --seed 2"));
        club.ok("away Goring");
        loop {
            let campaign = club.campaign();
            let (state, steps) = (campaign.state(), crate::app::next_steps(&campaign));
            let Some(step) = steps.first() else { break };
            let mut own = Vec::new();
            for role in others().chain([Role::Keeper]) {
                let prompt = crate::app::prompt(state, &steps, &role);
                let names_someone = state
                    .players
                    .iter()
                    .any(|player| prompt.says.contains(&player.name));
                assert!(prompt.is_yours || names_someone, "{}", prompt.says);
                own.extend(prompt.is_yours.then_some(role));
            }
            assert!(
                !own.is_empty() && !own.contains(&Role::Player("goring".into())),
                "{}",
                step.says
            );
            club.app()
                .make_move(step.choices[0].request.clone(), &RequestOptions::default())
                .unwrap();
        }
    }
}
