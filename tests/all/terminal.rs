//! What every command shares: finding the ledger, forgiving names, JSON, and text that stays text.

use crate::support::{Club, FOUR, MIDWAR, TWO, says};

#[test]
fn the_one_ledger_is_found_and_examples_do_not_count() {
    let club = Club::empty();
    club.refused("status", "There is no ledger in ./ledgers");
    club.ok(&format!(
        "new example {TWO} -l ledgers/examples/populous.jsonl; new club {TWO}"
    ));
    assert_eq!(club.status()["name"], "club");

    club.ok(&format!("new other {TWO}"));
    let said = club.fails(1, "status");
    assert!(
        said.contains("club.jsonl") && said.contains("other.jsonl"),
        "{said}"
    );
    let named = club
        .command()
        .args(["status", "--json"])
        .env("MUSTER_LEDGER", "ledgers/other.jsonl")
        .output();
    says(
        &String::from_utf8(named.unwrap().stdout).unwrap(),
        r#""name": "other""#,
    );
    assert_eq!(club.json("-l ledgers/club.jsonl status")["name"], "club");
}

#[test]
fn a_campaign_is_never_overwritten_and_its_name_is_never_a_path() {
    let club = Club::new(TWO);
    club.refused(&format!("new club {FOUR}"), "never overwrites");
    let made = club.json(&format!("new ../../outside {TWO}"));
    assert_eq!(
        club.path(made["ledger"].as_str().unwrap()),
        club.path("ledgers/outside.jsonl")
    );
}

#[test]
fn names_are_forgiven_and_a_near_miss_gets_a_suggestion() {
    for typed in ["yorkshire", "YORKSHIRE", "York", "' york-shire '"] {
        let club = Club::new(&format!("{TWO} {MIDWAR}"));
        club.ok("roll --dice 1,6");
        club.play_until("attack");
        club.refused("attack Yorkshrie", "Yorkshire");
        assert_eq!(
            club.json(&format!("attack {typed}"))["battles"][0]["region"],
            "yorkshire"
        );
    }
}

#[test]
fn json_is_one_value_even_for_a_refusal_or_wrong_usage() {
    let club = Club::new(TWO);
    for (line, status) in [
        ("attack wales --json", 1),
        ("atack wales --json", 2),
        ("roll --at 1 --json", 2),
    ] {
        let ran = club.run(line);
        let value: serde_json::Value = serde_json::from_str(&ran.out).unwrap();
        assert_eq!(
            (ran.status, &value["error"]["status"]),
            (status, &status.into()),
            "{line}"
        );
    }
}

#[test]
fn every_option_that_status_offers_succeeds_as_typed() {
    for game in [
        "--set last-year=1642 --set pre-battle=on",
        "--rules marching --year 1646",
        "--rules pre-battle",
    ] {
        let holds = if game.contains("--year") {
            MIDWAR.trim_start_matches("--year 1644")
        } else {
            ""
        };
        let club = Club::new(&format!("{FOUR} --seed 3 {game} {holds}"));
        let (ledger, mut tried) = (
            muster::Ledger::at(club.ledger()),
            std::collections::HashSet::new(),
        );
        while let Some(step) = ledger.status().unwrap()["pending"].get(0) {
            let options: Vec<Vec<String>> =
                serde_json::from_value(step["options"].clone()).unwrap();
            let before = club.text();
            // The seeded trials try every option of every step; here each kind of step goes through its words.
            let first_of_its_kind = tried.insert(step["step"].to_string());
            for option in options
                .iter()
                .take(if first_of_its_kind { usize::MAX } else { 1 })
                .rev()
            {
                club.write(&before);
                assert!(!ledger.run(option).unwrap().is_empty(), "{option:?}");
            }
        }
        assert_eq!(club.json("verify")["ok"], true);
    }
}

#[test]
fn the_library_refuses_as_the_program_does() {
    let club = Club::new(TWO);
    let ledger = muster::Ledger::at(club.ledger());
    assert_eq!(
        ledger.run(["roll", "--dice", "7,1"]).unwrap_err().kind(),
        muster::ErrorKind::Refused
    );
    assert_eq!(
        ledger.run(["dance"]).unwrap_err().kind(),
        muster::ErrorKind::Usage
    );
    assert_eq!(ledger.status().unwrap(), club.status());
    club.write("nonsense\n");
    assert_eq!(
        ledger.status().unwrap_err().kind(),
        muster::ErrorKind::Damaged
    );
}

#[test]
fn users_text_never_becomes_a_formula() {
    let club = Club::new("--royalist =Rupert --parliament @Fairfax");
    club.ok("note =1+1 --by +Essex; roll d6 --for -2+3 --by =Waller; next --by @Skippon");
    for line in ["log --csv", "audit --csv", "audit --stats --csv"] {
        let sheet = club.ok(line);
        let rows = csv::Reader::from_reader(sheet.as_bytes())
            .into_records()
            .map(Result::unwrap);
        let cells: Vec<String> = rows
            .flat_map(|row| row.iter().map(String::from).collect::<Vec<_>>())
            .collect();
        assert!(!cells.is_empty(), "{line}");
        for cell in cells.iter().filter(|cell| cell.parse::<f64>().is_err()) {
            assert!(
                !cell.starts_with(['=', '+', '-', '@', '\t', '\r']),
                "{line}: {cell}"
            );
        }
    }
    says(&club.ok("log --csv"), "'+Essex");
}

#[test]
fn users_text_never_becomes_a_control_sequence() {
    let club = Club::new(TWO);
    club.ok(
        "note HERE --by HERE; roll d6 --for HERE; umpire player rename Rupert HERE --reason HERE",
    );
    let sly = "a\u{1b}[2Jb\u{9b}c\u{7}d\u{202e}e";
    let forged = club.text().replace(
        "HERE",
        serde_json::to_string(sly).unwrap().trim_matches('"'),
    );
    club.write(forged);
    club.forge(|_| {});
    for line in [
        "status",
        "log",
        "audit",
        "verify",
        "log --csv",
        "log --json",
        &format!("attack {sly}"),
        sly,
    ] {
        let ran = club.run(line);
        let said = ran.out + &ran.err;
        assert!(
            !said.is_empty() && !said.contains(['\u{1b}', '\u{9b}', '\u{7}', '\u{202e}']),
            "{line}: {said:?}"
        );
    }
}

#[test]
fn colour_honours_no_color() {
    let club = Club::new(TWO);
    let coloured = |no_color: &str| {
        let ran = club
            .command()
            .arg("status")
            .env("CLICOLOR_FORCE", "1")
            .env("NO_COLOR", no_color)
            .output();
        ran.unwrap().stdout.contains(&0x1b)
    };
    assert_eq!((coloured(""), coloured("1")), (true, false));
}

#[test]
fn guided_play_without_a_terminal_says_so() {
    let club = Club::empty();
    for line in ["", "play"] {
        says(&club.fails(2, line), "needs a terminal");
    }
}

#[test]
fn completions_know_the_commands() {
    for shell in ["bash", "zsh", "fish", "powershell"] {
        says(&Club::empty().ok(&format!("completions {shell}")), "reseal");
    }
}

#[test]
fn a_ledger_that_went_through_notepad_can_be_played_on() {
    let club = Club::new(&format!("{TWO} --seed 2"));
    club.ok("next; note Édgehill");
    let clean = club.text();
    let after = club.json("note more");
    let notepad = format!("\u{feff}{}", clean.trim_end().replace('\n', " \r\n\r\n"));
    let utf16: Vec<u8> = notepad.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for saved in [notepad.into_bytes(), utf16] {
        club.write(saved);
        assert_eq!(club.json("note more"), after);
        assert_eq!(club.json("verify")["receipt"], after["receipt"]);
    }
}
