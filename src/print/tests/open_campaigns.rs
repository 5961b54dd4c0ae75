//! Three clubs' real campaigns, in outline, each played from start to book with no ruling.
//!
//! The outlines are the Solitary Wargamer's, Peter's, and those of Mud, Blood and Steel. The places, the rows of
//! the tables and the players are ours.

use serde_json::{Value, json};

use super::{Document, Paper, Source, War, set, setup};
use crate::base::Sides;
use crate::dice::DiceSource;
use crate::game::{self, CampaignSetup, Event};

/// None belongs in another war's papers.
const CIVIL_WAR: [&str; 9] = [
    "royalist",
    "parliament",
    "civil war",
    "1642",
    "cavalier",
    "roundhead",
    "the king",
    "musket",
    "england",
];

fn sides(name: &str, [first, second]: [&str; 2], [firsts, seconds]: [&str; 2]) -> String {
    let side = |name| format!("name = \"{name}\"\nin-sentence = \"the {name}\"");
    format!(
        "name = \"{name}\"\nrules = \"open\"\n[royalist]\n{}\n{firsts}\n[parliament]\n{}\n{seconds}\n",
        side(first),
        side(second)
    )
}

struct Club(War);

impl Club {
    fn new(files: &[(&str, &str)], [royalist, parliament]: [&str; 2], seed: u64) -> Self {
        let pack = game::read_pack(files).unwrap().pack;
        let (name, dice) = (
            pack.name.clone(),
            DiceSource::Seeded {
                seed: seed.to_string(),
            },
        );
        Club(War::founded(CampaignSetup {
            name,
            dice,
            ..setup(
                pack,
                Sides {
                    royalist,
                    parliament,
                },
                &[],
            )
        }))
    }

    /// Commands are separated by `;`, and an underscore is a space within a word.
    #[track_caller]
    fn ok(&self, lines: &str) {
        for line in lines.split(';') {
            let words: Vec<String> = line
                .split_whitespace()
                .map(|word| word.replace('_', " "))
                .collect();
            self.0
                .club
                .run_words(&words.iter().map(String::as_str).collect::<Vec<_>>())
                .expect(line);
        }
    }

    fn status(&self) -> Value {
        self.0.club.ok("status")
    }

    /// The tallies' values, by side.
    fn tallies(&self) -> Vec<i32> {
        self.0
            .club
            .campaign()
            .state()
            .tallies
            .iter()
            .map(|(.., value)| value)
            .collect()
    }

    fn last_event(&self) -> Event {
        self.0.club.campaign().last().events.last().unwrap().clone()
    }

    fn d6(&self, flags: &str) -> i32 {
        self.ok(&format!("roll d6 {flags}"));
        let Event::FreeRollMade { total, .. } = self.last_event() else {
            panic!("no roll")
        };
        total
    }

    #[track_caller]
    fn print(&self, document: Document) -> super::Pages {
        set(
            &Source::campaign(&self.0.club.campaign()),
            document,
            Paper::A4,
        )
        .unwrap()
    }

    /// Gives the book.
    fn is_over(&self) -> super::Pages {
        let campaign = self.0.club.campaign();
        assert_eq!(
            json!([self.status()["over"], self.0.club.ok("verify")["ok"]]),
            json!([true, true])
        );
        assert!(
            campaign
                .entries()
                .iter()
                .all(|entry| entry.command.ruling().is_none())
        );
        let map = (!campaign.state().pack.regions.is_empty()).then_some(Document::Map);
        for paper in [
            Document::Battle(1),
            Document::Roster,
            Document::Reference,
            Document::Book,
        ]
        .into_iter()
        .chain(map)
        {
            let words = self.print(paper).text().to_lowercase();
            let strays: Vec<_> = CIVIL_WAR
                .iter()
                .filter(|word| words.contains(*word))
                .collect();
            assert!(strays.is_empty(), "{strays:?}: {words}");
        }
        self.print(Document::Book)
    }
}

#[test]
fn a_ladder_of_five_regions_is_climbed_by_survivors_who_become_veterans() {
    let rungs = [
        "Northkeep",
        "Fell Pass",
        "Midfield",
        "Long Ford",
        "Southport",
    ];
    let (pack, regions) = (
        sides(
            "The Ladder",
            ["Northmen", "Southrons"],
            [
                "starts = [\"Northkeep\", \"Fell Pass\"]",
                "starts = [\"Long Ford\", \"Southport\"]",
            ],
        ),
        "id,name,neighbours,x,y\nkeep,Northkeep,pass,0,0\npass,Fell Pass,keep; field,1,0\n\
         field,Midfield,pass; ford,2,0\nford,Long Ford,field; port,3,0\nport,Southport,ford,4,0\n",
    );
    let club = Club::new(
        &[
            ("pack.toml", &pack),
            ("regions.csv", regions),
            ("units.csv", "id,name,army\nfoot,Foot,9\nhorse,Horse,2\n"),
        ],
        ["Leven", "Hopton"],
        3,
    );
    let (mut rung, mut armies, mut players) = (2, String::new(), ["Leven", "Hopton"]);
    for (number, winner) in (1..).zip(["Leven", "Hopton", "Leven", "Leven", "Leven"]) {
        club.ok(&format!(
            "battle {} --attacker {} --defender {} {armies}",
            rungs[rung], players[0], players[1]
        ));
        players = if winner == "Leven" {
            ["Leven", "Hopton"]
        } else {
            ["Hopton", "Leven"]
        };
        let [won, lost] = if winner == "Leven" {
            ["northmen", "southrons"]
        } else {
            ["southrons", "northmen"]
        };
        club.ok(&format!(
            "result {number} {won} --losses {won}:foot=1 --losses {lost}:foot=1"
        ));
        armies = "--survivors".to_owned();
        for (side, needs) in [(won, 3), (lost, 4)] {
            let returns = club.d6(&format!(
                "--for the_lost_foot_of_the_{side} --battle {number}"
            )) >= needs;
            armies += &format!(
                " --army {side}:Foot={:+},Veterans=+1",
                i8::from(returns) - 1
            );
        }
        rung = if winner == "Leven" {
            rung + 1
        } else {
            rung - 1
        };
    }
    club.ok("end northmen");
    club.print(Document::Battle(5)).says("Veterans");
    assert_eq!(
        club.status()["battles"][4]["royalist"]["army"]["veterans"],
        4
    );
    assert!(
        club.status()["control"]
            .as_object()
            .unwrap()
            .values()
            .all(|holder| holder == "royalist")
    );
    club.is_over().says("The Northmen won the war");
}

#[test]
fn a_war_with_no_map_goes_by_half_months_and_is_won_by_most_victories() {
    let tables = "table,dice,roll,text\nSpring weather,d6,1-2,Rain: no volleys at long range\n,,3-6,Fair\n\
                  Summer weather,2d6,4 or less,A thunderstorm\n,,5-9,Fair\n,,10+,Great heat: no unit charges twice\n";
    let club = Club::new(
        &[
            (
                "pack.toml",
                &sides("Independence", ["British", "Patriots"], ["", ""]),
            ),
            ("tables.csv", tables),
        ],
        ["Howe", "Washington"],
        1776,
    );
    let (mut fought, mut quiet) = (0, 0);
    let mut results = [
        ("patriots", "crushing"),
        ("patriots", "clear"),
        ("british", "narrow"),
    ]
    .into_iter()
    .cycle();
    let mut places = [
        "Long Island",
        "Harlem Heights",
        "White Plains",
        "Fort Washington",
    ]
    .into_iter()
    .cycle();
    for month in ["May", "June", "July", "August"] {
        for half in ["Early", "Late"] {
            club.ok(&format!("advance {half} {month} 1776"));
            if club.d6("--for whether_there_is_a_battle") < 4 {
                quiet += 1;
                continue;
            }
            fought += 1;
            let (place, (winner, margin)) = (places.next().unwrap(), results.next().unwrap());
            let season = if month == "May" { "spring" } else { "summer" };
            club.ok(&format!(
                "battle {place} --attacker Howe --defender Washington --army British:4_Regulars,_1_Guns \
                 --army Patriots:Continentals=3,Militia=3; roll --table {season} --battle {fought}"
            ));
            let weather = club.last_event().table_roll().unwrap().text.clone();
            club.print(Document::Battle(fought)).says(&weather);
            club.ok(&format!(
                "result {fought} {winner} --margin {margin}; tally Victories +1 --for {winner}"
            ));
        }
    }
    assert!(fought >= 3 && quiet > 0, "{fought} battles");
    assert!(club.tallies() == [fought / 3, fought - fought / 3].map(|wins| wins as i32));
    club.ok("end patriots");
    let book = club.is_over();
    for words in [
        "Late August 1776",
        "No battle was fought",
        "The victory was crushing",
        "Long Island",
    ] {
        book.says(words);
    }
}

#[test]
fn seasons_bring_an_event_and_points_to_spend_and_places_have_values() {
    let regions = "id,name,value,neighbours\nmarket,Market Town,3,bridge; manor\n\
                   bridge,Old Bridge,1,market; harbour; manor\nmanor,Manor,1,market; bridge\n\
                   harbour,Harbour,4,bridge\n";
    let events = "table,dice,roll,text\nEvents,d20,1-5,Plague in the camps\n,,6-15,Nothing stirs\n,,16-20,A loan\n";
    let pack = sides(
        "The County",
        ["Court", "Country"],
        ["starts = [\"Manor\"]", "starts = [\"Harbour\"]"],
    );
    let rules = "# Each season\nSpend: Eight points a side. Foot cost 1, and horse 2.\n";
    let club = Club::new(
        &[
            ("pack.toml", &pack),
            ("regions.csv", regions),
            ("tables.csv", events),
            ("rules.txt", rules),
        ],
        ["Goring", "Waller"],
        8,
    );
    let seasons = [
        ("Spring", "market", "court"),
        ("Summer", "old", "country"),
        ("Autumn", "old", "court"),
    ];
    for (number, (season, place, winner)) in (1..).zip(seasons) {
        club.ok(&format!(
            "advance {season}; roll --table events; tally Points +8 --for court; tally Points +8 --for country; \
             tally Points -8 --for court --why 4_foot_and_2_horse; tally Points -7 --for country --why levies; \
             battle {place} --attacker Goring --defender Waller --army court:Foot=4,Horse=2 \
             --army country:Foot=5,Horse=1; result {number} {winner}"
        ));
    }
    assert_eq!(club.tallies(), [0, 3]);
    assert_eq!(
        club.status()["points"],
        json!({"royalist": 5, "parliament": 4})
    );
    club.ok("end court");
    club.print(Document::Reference)
        .says("Foot cost 1, and horse 2.");
    club.print(Document::Reference).says("Plague in the camps");
    club.is_over().says("Autumn");
}
