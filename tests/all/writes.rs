//! What Muster acknowledged is in the ledger, and what it refused left nothing behind.

use std::path::{Path, PathBuf};
#[cfg(unix)]
use std::{fs, fs::File, io::BufRead, io::BufReader, process::Stdio};

use serde_json::{Value, json};

#[cfg(unix)]
use crate::support::words;
use crate::support::{Club, TWO, says};

fn all_in(folder: &Path) -> Vec<PathBuf> {
    let paths = folder
        .read_dir()
        .unwrap()
        .map(|entry| entry.unwrap().path());
    let mut all: Vec<_> = paths
        .flat_map(|path| {
            if path.is_dir() {
                [all_in(&path), vec![path]].concat()
            } else {
                vec![path]
            }
        })
        .collect();
    all.sort();
    all
}

#[cfg(unix)]
#[test]
fn a_writer_says_that_it_waits_and_then_records_in_the_copy_that_took_the_files_place() {
    let club = Club::new(TWO);
    let held = File::open(club.ledger()).unwrap();
    held.lock().unwrap();
    let mut writer = club
        .command()
        .args(["note", "kept"])
        .stdout(Stdio::null())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let said = BufReader::new(writer.stderr.take().unwrap())
        .lines()
        .next()
        .unwrap()
        .unwrap();
    says(&said, "Another program has ledgers/club.jsonl locked");
    fs::write(club.path("synced"), club.text()).unwrap();
    fs::rename(club.path("synced"), club.ledger()).unwrap();
    drop(held);
    assert!(writer.wait().unwrap().success());
    says(&club.ok("log"), "kept");
}

#[test]
fn auto_stops_for_a_phrase_or_a_key_and_that_is_success() {
    let club = Club::new(&format!("{TWO} --sealed"));
    club.ok("next --phrase x");
    club.play_until("attack");
    let stopped = club.json("auto --to-end");
    assert_eq!(
        json!([stopped["recorded"], stopped["pending"][0]["needs"]]),
        json!([true, ["phrase"]])
    );
    assert_eq!(club.json("auto --to-end")["recorded"], false);

    let club = Club::new(&format!("{TWO} --rules pre-battle"));
    let stopped = club.json("action --seal royalist secure; auto --to-end");
    assert_eq!(
        json!([stopped["recorded"], stopped["pending"][0]["needs"]]),
        json!([true, ["key"]])
    );
}

#[test]
fn a_failure_part_of_the_way_says_what_was_recorded() {
    for json in ["", "--json"] {
        let club = Club::new(&format!("{TWO} --sealed --key secret.key --rules marching"));
        let ran = club.run(&format!(
            "auto --to-end --phrase x --key missing.key {json}"
        ));
        assert_eq!((ran.status, club.text().lines().count()), (1, 2));
        says(&ran.err, "Before that, entry 2 went on the record");
        says(&ran.out, "attacked");
        if !json.is_empty() {
            let told: Value = serde_json::from_str(&ran.out).unwrap();
            assert_eq!(
                json!([told["error"]["status"], told["recorded"], told["receipt"]]),
                json!([1, true, club.receipt()])
            );
        }
    }
}

#[cfg(unix)]
#[test]
fn a_disk_that_fills_part_of_the_way_is_never_said_to_have_recorded_nothing() {
    let club = Club::new(&format!("{TWO} --seed 1"));
    let script = format!(
        "trap '' XFSZ; ulimit -f {}; exec \"$0\" auto --to-end",
        club.text().len() / 512 + 20
    );
    let mut shell = std::process::Command::new("sh");
    let ran = shell
        .args(["-c", &script])
        .arg(club.command().get_program())
        .current_dir(club.path(""))
        .output()
        .unwrap();
    let said = String::from_utf8(ran.stderr).unwrap();
    assert!(
        ran.status.code() == Some(1) && !said.contains("Nothing was recorded"),
        "{said}"
    );
    says(
        &said,
        &format!(
            "entries 2 to {} went on the record",
            club.json("verify")["entries"]
        ),
    );
}

#[test]
fn a_refusal_leaves_no_key_photograph_or_folder() {
    let club = Club::new(&format!(
        "{TWO} --sealed --key secret.key --rules pre-battle"
    ));
    image::RgbImage::new(2, 2).save(club.path("a.png")).unwrap();
    let before = all_in(club.folder.path());
    for line in [
        "reseal --reason x --key keys/new.key --by ''",
        "reseal --reason x --by ''",
        "note x --photo a.png --by ''",
        "action --seal royalist secure --by ''",
        &format!("new club {TWO} --sealed"),
        &format!("-l new/other.jsonl new other {TWO} --sealed --by ''"),
    ] {
        club.fails(1, line);
        assert_eq!(all_in(club.folder.path()), before, "{line}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn output_that_cannot_be_written_is_a_failure() {
    let club = Club::new(&format!("{TWO} --rules pre-battle"));
    for line in [
        "log --csv",
        "status --json",
        "audit",
        "--help",
        "completions bash",
        "action --seal royalist secure",
    ] {
        let full = File::options().write(true).open("/dev/full").unwrap();
        let ran = club
            .command()
            .args(words(line))
            .stdout(full)
            .output()
            .unwrap();
        let said = String::from_utf8(ran.stderr).unwrap();
        assert_eq!(ran.status.code(), Some(1), "{line}");
        says(&said, "Could not write the output");
        if line.starts_with("action") {
            says(&said, "The move itself is on the record");
            club.ok(&format!(
                "action --parliament advance; action --open {}",
                said.trim().rsplit(' ').next().unwrap()
            ));
        }
    }
}

#[cfg(unix)]
#[test]
fn a_sealed_actions_key_outlives_a_closed_pipe_and_is_kept_until_it_is_opened() {
    let club = Club::new(&format!("{TWO} --rules pre-battle"));
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let ran = club
        .command()
        .args(words("action --seal royalist secure"))
        .stdout(writer)
        .output()
        .unwrap();
    let files = || {
        all_in(&club.path("home"))
            .into_iter()
            .filter(|path| path.is_file())
            .collect::<Vec<_>>()
    };
    let key = fs::read_to_string(&files()[0]).unwrap();
    assert!(ran.status.success());
    says(&String::from_utf8(ran.stderr).unwrap(), key.trim());
    club.ok(&format!("action --parliament advance; action --open {key}"));
    assert_eq!(files().len(), 0);
}
