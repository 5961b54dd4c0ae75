//! What tampering is caught, and with what help.

use serde_json::json;

use crate::support::{Club, TWO, event, says};

fn played(dice: &str) -> Club {
    let club = Club::new(&format!("{TWO} {dice}"));
    club.play_until("result");
    club.ok("result 1 royalist; note 'ünïcode'");
    club
}

#[test]
fn removed_swapped_and_repeated_lines_are_caught_and_named() {
    let club = played("");
    let text = club.text();
    let changes: [fn(&mut Vec<&str>); 3] =
        [|l| _ = l.remove(3), |l| l.swap(3, 4), |l| l.insert(3, l[2])];
    for change in changes {
        let mut lines: Vec<&str> = text.lines().collect();
        change(&mut lines);
        club.write(lines.join("\n") + "\n");
        for command in ["verify", "status", "note more"] {
            says(&club.fails(3, command), "line 4");
        }
        assert_eq!(club.json("status --at 3")["entries"], 3);
    }
    club.ok("recover --at 3 --out saved.jsonl; -l saved.jsonl auto; -l saved.jsonl verify");
}

#[test]
fn a_file_cut_short_or_rewritten_whole_passes_alone_and_fails_against_a_receipt() {
    let club = played("");
    let (text, check) = (club.text(), format!("verify --receipt {}", club.receipt()));
    club.forge(|entries| entries.truncate(4));
    says(&club.ok("verify"), "Not proved by the file alone");
    says(&club.fails(3, &check), "cut short");

    club.write(text);
    club.forge(|entries| entries[1]["by"] = json!("Cromwell"));
    club.ok("verify");
    let said = club.fails(3, &check);
    ["Consistent", "Does NOT match"]
        .iter()
        .for_each(|finding| says(&said, finding));
}

#[test]
fn a_rehashed_forgery_of_a_derived_face_fails_with_no_receipt() {
    let club = Club::new(&format!("{TWO} --seed 7"));
    club.ok("roll d6 --for duel");
    let honest = club.text();
    let reface = |entries: &mut Vec<serde_json::Value>| {
        let face = event(entries, "rolled")["face"].as_u64().unwrap() % 6 + 1;
        event(entries, "rolled")["face"] = face.into();
        event(entries, "free-roll-made")["total"] = face.into();
    };
    club.forge(reface);
    says(&club.fails(3, "verify"), "its derivation gives");
    club.write(&honest);
    club.forge(|entries| {
        reface(entries);
        event(entries, "rolled")["source"] = json!("program");
        entries
            .iter_mut()
            .for_each(|entry| entry["revision"] = json!(1));
    });
    says(
        &club.fails(3, "verify"),
        "a source of dice that it cannot have had",
    );
}

#[test]
fn a_rehashed_forgery_of_an_outcome_fails_with_no_receipt() {
    let club = played("");
    let honest = club.text();
    let forgeries = [
        ("start-set", "/turn_limit/total", json!(20)),
        ("army-settled", "/army/units/horse", json!(9)),
        ("control-changed", "/holder", json!("parliament")),
        ("cards-drawn", "/due/total", json!(9)),
    ];
    for (kind, field, value) in forgeries {
        club.write(&honest);
        club.forge(|entries| *event(entries, kind).pointer_mut(field).unwrap() = value);
        club.ok("status");
        says(
            &club.fails(3, "verify"),
            "does not follow from its dice and the rules",
        );
        says(&club.fails(3, "audit"), "FAILED");
    }
}

#[test]
fn claiming_an_older_revision_excuses_nothing() {
    let club = played("");
    let honest = club.text();
    for (revision, finding) in [
        (1, "does not follow from its dice and the rules"),
        (0, "never existed"),
    ] {
        club.write(&honest);
        club.forge(|entries| {
            let gift =
                json!({"type": "control-changed", "region": "cornwall", "from": null, "holder": "royalist"});
            entries.last_mut().unwrap()["events"].as_array_mut().unwrap().push(gift);
            entries.iter_mut().for_each(|entry| entry["revision"] = json!(revision));
        });
        says(&club.fails(3, "verify"), finding);
    }
    club.write(&honest);
    club.forge(|entries| entries[2]["revision"] = json!(1));
    says(&club.fails(3, "status"), "older revision");
}

#[test]
fn a_ruling_cannot_pass_for_a_random_pick() {
    let club = Club::new(TWO);
    club.ok("umpire control wales royalist --reason mine");
    club.forge(|entries| {
        entries[1]["command"] = json!({"type": "auto", "picked": entries[1]["command"].take()});
        entries[1]["events"]
            .as_array_mut()
            .unwrap()
            .insert(1, json!({"type": "picked-at-random"}));
    });
    says(&club.fails(3, "verify"), "never picks that at random");
}

#[test]
fn what_only_a_newer_muster_could_write_is_refused_and_is_not_damage() {
    let club = played("");
    let honest = club.text();
    let changes: [fn(&mut Vec<serde_json::Value>); 6] = [
        |entries| event(entries, "campaign-founded")["format"] = json!(2),
        |entries| event(entries, "campaign-founded")["house_rules"]["sieges"] = json!("on"),
        |entries| event(entries, "noted")["type"] = json!("besieged"),
        |entries| event(entries, "noted")["mood"] = json!("grim"),
        |entries| event(entries, "year-began")["season"] = json!("monsoon"),
        |entries| entries[2]["witness"] = json!("Waller"),
    ];
    for change in changes {
        club.write(&honest);
        club.forge(change);
        club.refused("status", "Upgrade Muster");
        club.refused("note more", "Upgrade Muster");
    }
}

#[test]
fn an_event_that_names_what_does_not_exist_is_damage_at_its_line() {
    let club = played("");
    let honest = club.text();
    let line = honest.lines().count() - 1;
    for (kind, field, value) in [
        ("result-recorded", "battle", json!(99)),
        ("control-changed", "region", json!("ireland")),
    ] {
        club.write(&honest);
        club.forge(|entries| event(entries, kind)[field] = value);
        says(
            &club.fails(3, "status"),
            &format!("line {line}: There is no"),
        );
    }
}

#[test]
fn conflict_markers_and_reformatting_are_named() {
    let club = played("");
    let text = club.text();
    club.write(text.replacen("{\"seq\":3", "<<<<<<< HEAD\n{\"seq\":3", 1));
    says(&club.fails(3, "status"), "git conflict marker");
    let first: serde_json::Value = serde_json::from_str(text.lines().next().unwrap()).unwrap();
    club.write(format!("{first:#}\n"));
    says(&club.fails(3, "status"), "reformatted");
}

#[test]
fn a_hand_or_a_host_of_allies_beyond_the_limit_is_damage() {
    let served = json!({"type": "card-served", "battle": 1, "side": "royalist", "card": "21"});
    let joined =
        json!({"type": "player-joined", "battle": 1, "side": "royalist", "player": "rupert"});
    for crowd in [served, joined] {
        let club = Club::new(TWO);
        club.ok("roll --dice 6,1; roll --dice 1; attack wales; note crowd");
        club.forge(|entries| entries[4]["events"] = vec![crowd; 1001].into());
        says(&club.fails(3, "status"), "line 5: A side has at most");
    }
}
