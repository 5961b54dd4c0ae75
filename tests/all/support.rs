//! A club's computer: an empty folder with a fixed clock, in which to run `muster`.

use std::ffi::OsStr;
use std::path::PathBuf;
use std::process::{Command, Stdio};

use serde_json::Value;
use sha2::{Digest, Sha256};
use tempfile::TempDir;

pub const FOUR: &str = "--royalist Rupert,Hopton --parliament Fairfax,Cromwell";
pub const TWO: &str = "--royalist Rupert --parliament Fairfax";

pub struct Club {
    pub folder: TempDir,
}

pub struct Ran {
    pub status: i32,
    pub out: String,
    pub err: String,
}

/// Words are split at spaces, except between single quotes.
pub fn words(line: &str) -> Vec<String> {
    let part = |(place, part): (usize, &str)| match place % 2 {
        0 => part.split_whitespace().map(String::from).collect(),
        _ => vec![part.to_owned()],
    };
    line.split('\'').enumerate().flat_map(part).collect()
}

impl Club {
    pub fn empty() -> Self {
        Club {
            folder: TempDir::new().unwrap(),
        }
    }

    /// A campaign called `club`, made with these arguments to `new`. Its dice are seeded unless they are sealed.
    pub fn new(arguments: &str) -> Self {
        let has_dice = arguments.contains("--seed") || arguments.contains("--sealed");
        Club::with_own_dice(&format!(
            "{arguments} {}",
            if has_dice { "" } else { "--seed 1" }
        ))
    }

    /// With no seed added, for a test of the program's own dice that holds whatever they show.
    pub fn with_own_dice(arguments: &str) -> Self {
        let club = Club::empty();
        club.ok(&format!("new club {arguments}"));
        club
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn ledger(&self) -> PathBuf {
        self.path("ledgers/club.jsonl")
    }

    /// In the folder `ours`, as a pack for a club's own rules unless the files say otherwise.
    pub fn write_pack(&self, files: &[(&str, &str)]) {
        if !self.path("ours").exists() {
            self.ok("pack export open ours");
        }
        for (name, text) in files {
            std::fs::write(self.path("ours").join(name), text).unwrap();
        }
    }

    pub fn tally(&self, name: &str, owner: &str) -> i64 {
        let status = self.status();
        let mut tallies = status["tallies"].as_array().unwrap().iter();
        tallies
            .find(|it| it["name"] == name && it["owner"] == owner)
            .map_or(0, |it| it["value"].as_i64().unwrap())
    }

    pub fn entries(&self) -> Vec<Value> {
        self.text()
            .lines()
            .map(|line| serde_json::from_str(line).unwrap())
            .collect()
    }

    /// The event of this type in the latest entry.
    pub fn latest(&self, kind: &str) -> Value {
        event(&mut [self.entries().pop().unwrap()], kind).take()
    }

    pub fn text(&self) -> String {
        std::fs::read_to_string(self.ledger()).unwrap()
    }

    pub fn write(&self, bytes: impl AsRef<[u8]>) {
        std::fs::write(self.ledger(), bytes).unwrap();
    }

    pub fn command(&self) -> Command {
        let program = std::env::var_os("MUSTER_PROGRAM");
        self.running(program.unwrap_or(env!("CARGO_BIN_EXE_muster").into()))
    }

    /// Any program, on this club's computer.
    pub fn running(&self, program: impl AsRef<OsStr>) -> Command {
        let mut command = Command::new(program);
        command.current_dir(self.folder.path()).stdin(Stdio::null());
        command
            .env("TZ", "UTC")
            .env("SOURCE_DATE_EPOCH", "1772739730")
            .env("NO_COLOR", "1")
            .env_remove("MUSTER_LEDGER");
        command.env_remove("COLUMNS");
        command
            .env("HOME", self.path("home"))
            .env("XDG_CONFIG_HOME", self.path("home/.config"));
        command
    }

    pub fn run_words(&self, words: &[String]) -> Ran {
        let output = self.command().args(words).output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Ran {
            status: output.status.code().unwrap(),
            out: text(output.stdout),
            err: text(output.stderr),
        }
    }

    pub fn run(&self, line: &str) -> Ran {
        self.run_words(&words(line))
    }

    /// Runs commands, separated by `;`, that must all succeed, and gives the last one's output.
    #[track_caller]
    pub fn ok(&self, lines: &str) -> String {
        let mut out = String::new();
        for line in lines.split(';') {
            let ran = self.run(line);
            assert_eq!(ran.status, 0, "muster {line}\n{}{}", ran.out, ran.err);
            out = ran.out;
        }
        out
    }

    /// Runs a command that must fail with `status` and leave the ledger's bytes alone. Gives all it said.
    #[track_caller]
    pub fn fails(&self, status: i32, line: &str) -> String {
        let before = std::fs::read(self.ledger()).ok();
        let ran = self.run(line);
        assert_eq!(ran.status, status, "muster {line}\n{}{}", ran.out, ran.err);
        assert!(
            before == std::fs::read(self.ledger()).ok(),
            "muster {line} changed the ledger"
        );
        ran.out + &ran.err
    }

    #[track_caller]
    pub fn refused(&self, line: &str, saying: &str) {
        says(&self.fails(1, line), saying);
    }

    #[track_caller]
    pub fn json(&self, line: &str) -> Value {
        serde_json::from_str(&self.ok(&format!("{line} --json"))).unwrap()
    }

    pub fn status(&self) -> Value {
        self.json("status")
    }

    pub fn step(&self) -> String {
        self.status()["pending"][0]["step"]
            .as_str()
            .unwrap_or("over")
            .to_owned()
    }

    pub fn battle(&self, number: usize) -> Value {
        self.status()["battles"][number - 1].clone()
    }

    pub fn receipt(&self) -> String {
        self.ok("receipt").trim().to_owned()
    }

    /// Takes the first option of whatever is due until `step` is.
    #[track_caller]
    pub fn play_until(&self, step: &str) {
        let mut status = self.status();
        while status["pending"][0]["step"] != step {
            let option = status["pending"][0]["options"][0]
                .as_array()
                .expect("the step never came");
            status = self.json(
                &option
                    .iter()
                    .map(|word| word.as_str().unwrap())
                    .collect::<Vec<_>>()
                    .join(" "),
            );
        }
    }

    /// Changes the entries as a forger would, and makes every number and hash fit again.
    pub fn forge(&self, change: impl FnOnce(&mut Vec<Value>)) {
        let mut entries = self.entries();
        change(&mut entries);
        self.write(rehashed(entries));
    }
}

pub fn sha256(text: impl AsRef<[u8]>) -> String {
    Sha256::digest(text)
        .iter()
        .map(|byte| format!("{byte:02x}"))
        .collect()
}

/// The ledger format's chain, written again from the manual.
pub fn rehashed(entries: Vec<Value>) -> String {
    let (mut text, mut prev) = (String::new(), "0".repeat(64));
    for (mut entry, seq) in entries.into_iter().zip(1..) {
        entry["seq"] = seq.into();
        entry["prev"] = prev.into();
        entry.as_object_mut().unwrap().shift_remove("hash");
        let line = entry.to_string();
        let hashed = &line[..line.len() - 1];
        prev = sha256(hashed);
        text += &format!("{hashed},\"hash\":\"{prev}\"}}\n");
    }
    text
}

/// The first event of a type, anywhere in a ledger.
pub fn event<'a>(entries: &'a mut [Value], kind: &str) -> &'a mut Value {
    let mut events = entries
        .iter_mut()
        .flat_map(|entry| entry["events"].as_array_mut().unwrap());
    events.find(|event| event["type"] == kind).unwrap()
}

#[track_caller]
pub fn says(text: &str, wanted: &str) {
    assert!(text.contains(wanted), "expected \"{wanted}\" in:\n{text}");
}

/// The Royalists hold five regions and Parliament eight, with Yorkshire as in the author's example.
pub const MIDWAR: &str = "--year 1644 --royalist-holds yorkshire,lancashire,north-midlands,wales,west-midlands \
    --parliament-holds lincolnshire,east-midlands,east-anglia,thames-valley,cornwall,south-west,south-coast,south-east";

/// The Royalists won Lancashire in battle 1, and so have three cards against one in battle 3, in Yorkshire.
pub fn before_yorkshire() -> Club {
    let club = Club::new(&format!(
        "{TWO} --set rounds=one-by-one --set seats=6 --royalist-holds north-midlands,wales,west-midlands \
         --parliament-holds thames-valley,south-east"
    ));
    club.ok("roll --dice 6,1");
    for (region, result) in [
        ("lancashire", "result 1 royalist"),
        ("south-coast", "result 2 parliament"),
        ("yorkshire", "status"),
    ] {
        club.play_until("attack");
        club.ok(&format!("attack {region}"));
        club.play_until("result");
        club.ok(result);
    }
    club
}

pub fn png(colour: u8) -> Vec<u8> {
    let mut png = std::io::Cursor::new(Vec::new());
    let picture = image::RgbImage::from_pixel(40, 30, [colour, 90, 40].into());
    picture.write_to(&mut png, image::ImageFormat::Png).unwrap();
    png.into_inner()
}
