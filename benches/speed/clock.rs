//! Running and timing whole programs.

use std::process::{Command, Stdio};
use std::time::Instant;

/// A command line whose arguments have no spaces in them.
pub struct Line {
    program: String,
    pub arguments: Vec<String>,
    /// How many run at once when it is timed.
    pub copies: usize,
}

impl Line {
    pub fn new(program: &str, arguments: &str) -> Self {
        Line {
            program: program.to_owned(),
            arguments: arguments.split(' ').map(String::from).collect(),
            copies: 1,
        }
    }

    pub fn muster(arguments: &str) -> Self {
        let program = std::env::var("MUSTER_PROGRAM");
        Line::new(
            program.as_deref().unwrap_or(env!("CARGO_BIN_EXE_muster")),
            arguments,
        )
    }

    pub fn on(ledger: &str, arguments: &str) -> Self {
        Line::muster(&format!("-l {ledger} {arguments}"))
    }

    pub fn command(&self) -> Command {
        let mut command = Command::new(&self.program);
        command.args(&self.arguments).env_remove("MUSTER_LEDGER");
        command
    }

    /// Gives what it printed.
    pub fn run(&self) -> Vec<u8> {
        let output = self
            .command()
            .stderr(Stdio::inherit())
            .output()
            .expect("the program starts");
        assert!(output.status.success(), "{:?} failed", self.command());
        output.stdout
    }

    pub fn seconds(&self) -> f64 {
        let start = Instant::now();
        let spawn = |_| {
            self.command()
                .stdout(Stdio::null())
                .spawn()
                .expect("the program starts")
        };
        for mut child in (0..self.copies).map(spawn).collect::<Vec<_>>() {
            assert!(
                child.wait().is_ok_and(|status| status.success()),
                "{:?} failed",
                self.command()
            );
        }
        start.elapsed().as_secs_f64()
    }
}

pub fn installed(program: &str) -> bool {
    let version = Command::new(program).arg("--version").output();
    if version.is_err() {
        println!("`{program}` is not installed, so nothing is compared with it.");
    }
    version.is_ok()
}

pub fn median(mut values: Vec<f64>) -> f64 {
    let middle = values.len() / 2;
    *values.select_nth_unstable_by(middle, f64::total_cmp).1
}

pub fn median_seconds(runs: usize, line: &Line) -> f64 {
    median((0..runs).map(|_| line.seconds()).collect())
}

/// The median seconds of one line, of some others run one after another, and of their ratio. The two
/// take turns, and each round has its own ratio, so that a machine whose speed drifts is fair to both.
pub fn race(rounds: usize, ours: &Line, theirs: &[Line]) -> [f64; 3] {
    let round = |_| {
        let (ours, theirs) = (
            ours.seconds(),
            theirs.iter().map(Line::seconds).sum::<f64>(),
        );
        [ours, theirs, ours / theirs]
    };
    let rounds: Vec<[f64; 3]> = (0..rounds).map(round).collect();
    [0, 1, 2].map(|column| median(rounds.iter().map(|round| round[column]).collect()))
}

/// The most memory that it held at once, if GNU `time` is there to tell.
pub fn peak_bytes(line: &Line) -> Option<f64> {
    let mut time = Command::new("time");
    time.args(["-f", "%M", &line.program])
        .args(&line.arguments)
        .stdout(Stdio::null());
    let said = String::from_utf8(time.output().ok()?.stderr).ok()?;
    said.lines()
        .last()?
        .parse()
        .ok()
        .map(|kibibytes: f64| kibibytes * 1024.0)
}
