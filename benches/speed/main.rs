//! Measures Muster against peers on the same machine, in the same run: `cargo bench --bench speed`.
//!
//! A word after `--` picks one part: ledger, printing, simulate, serve, growth, tallies or books.
//! Peers that are not installed (`sha256sum`, `typst`, GNU `time`) are named and left out.

mod clock;
mod ledgers;
mod serve;

use std::path::Path;

use clock::{Line, installed, median_seconds, peak_bytes, race};
use ledgers::Ledgers;

type Part = fn(&Ledgers);

const MIB: f64 = 1024.0 * 1024.0;

fn main() {
    let wanted: Vec<String> = std::env::args()
        .skip(1)
        .filter(|word| !word.starts_with('-'))
        .collect();
    let folder = tempfile::tempdir().expect("a scratch folder");
    std::env::set_current_dir(folder.path()).expect("a scratch folder");
    let ledgers = Ledgers::new();
    let parts: [(&str, Part); 8] = [
        ("ledger", ledger),
        ("printing", printing),
        ("news", news),
        ("simulate", simulate),
        ("serve", serve::measure),
        ("growth", growth),
        ("tallies", tallies),
        ("books", books),
    ];
    for (name, part) in parts {
        if wanted.is_empty() || wanted.iter().any(|word| word == name) {
            println!("\n## {name}\n");
            part(&ledgers);
        }
    }
}

fn heading() {
    println!("| Work | Peer | Muster, ms | Peer, ms | Ratio |\n|---|---|---|---|---|");
}

fn compare(work: &str, peer: &str, runs: usize, ours: Line, theirs: Vec<Line>) {
    let [ours, theirs, ratio] = race(runs, &ours, &theirs);
    println!(
        "| {work} | {peer} | {:.1} | {:.1} | {ratio:.2} |",
        1000.0 * ours,
        1000.0 * theirs
    );
}

fn ledger(ledgers: &Ledgers) {
    let long = ledgers.of_length(100_000);
    let size = std::fs::metadata(&long).expect("the long ledger").len() as f64;
    heading();
    let (status, version) = (
        Line::on(&ledgers.finished, "status"),
        Line::muster("--version"),
    );
    compare(
        "`status`, finished campaign",
        "`muster --version`",
        201,
        status,
        vec![version],
    );
    let commands = ["status", "verify"];
    if installed("sha256sum") {
        for command in commands {
            let (work, peer) = (
                format!("`{command}`, 100,000 entries"),
                Line::new("sha256sum", &long),
            );
            compare(
                &work,
                "`sha256sum`",
                11,
                Line::on(&long, command),
                vec![peer],
            );
        }
    }
    println!("\nThe long ledger is {:.1} MiB.", size / MIB);
    for command in commands {
        if let Some(peak) = peak_bytes(&Line::on(&long, command)) {
            println!(
                "`{command}` peaks at {:.0} MiB, {:.2} times the file.",
                peak / MIB,
                peak / size
            );
        }
    }
}

fn printing(ledgers: &Ledgers) {
    if !installed("typst") {
        return;
    }
    let print = |what: &str| Line::on(&ledgers.finished, &format!("print {what}"));
    // The stock program is spared its search of the system's fonts, which Muster makes only at need.
    let stock = |source: &Path| {
        let main = std::fs::read_to_string(source.join("main.typ")).expect("the source");
        // Muster tags only the book.
        let tags = if main.contains("book.typ") {
            ""
        } else {
            " --no-pdf-tags"
        };
        Line::new(
            "typst",
            &format!(
                "compile --ignore-system-fonts{tags} {}/main.typ stock.pdf",
                source.display()
            ),
        )
    };
    let sources = |what: &str, folder: &str| -> Vec<Line> {
        print(&format!("{what} --format typst --out {folder}")).run();
        let folder = Path::new(folder);
        match folder.join("main.typ").exists() {
            true => vec![stock(folder)],
            false => folder
                .read_dir()
                .expect("the sources")
                .flatten()
                .map(|each| stock(&each.path()))
                .collect(),
        }
    };
    heading();
    let documents = [
        "battle",
        "map",
        "roster",
        "reference",
        "cards",
        "cards --deck terrain",
        "book",
        "audit",
    ];
    for (number, what) in documents.into_iter().enumerate() {
        let peer = sources(what, &format!("source-{number}"));
        compare(
            &format!("`print {what}`"),
            "stock Typst",
            31,
            print(what),
            peer,
        );
    }
    let peers = sources("all", "source-all");
    compare(
        "`print all`",
        &format!("stock Typst, {} times", peers.len()),
        21,
        print("all"),
        peers,
    );
}

fn news(ledgers: &Ledgers) {
    let print = |what: &str| Line::on(&ledgers.finished, &format!("print {what}"));
    heading();
    let dispatches = ["png", "text", "pdf"].map(|format| format!("dispatch --format {format}"));
    let reports = ["pdf", "html", "markdown"].map(|format| format!("report 1 --format {format}"));
    for what in dispatches.iter().chain(&reports) {
        compare(
            &format!("`print {what}`"),
            "`print battle`",
            31,
            print(what),
            vec![print("battle")],
        );
    }
}

fn simulate(_: &Ledgers) {
    let on = |cores: u32| {
        Line::muster(&format!(
            "simulate --campaigns 2000 --seed 1 --json --threads {cores}"
        ))
    };
    assert_eq!(
        on(1).run(),
        on(2).run(),
        "one core and two give different answers"
    );
    let [one, two, ratio] = race(21, &on(1), &[on(2)]);
    println!(
        "2,000 campaigns: {one:.2} s on one core, {two:.2} s on two, {ratio:.2} times as fast."
    );
    println!("The answers are the same.");
    // Two programs share nothing, so this is as much as the machine's second core has to give.
    let mut halves = Line::muster("simulate --campaigns 1000 --seed 1 --json --threads 1");
    halves.copies = 2;
    let [.., ratio] = race(21, &on(1), &[halves]);
    println!("Two separate programs, each playing half, are {ratio:.2} times as fast as one.");
}

fn growth(ledgers: &Ledgers) {
    let full = std::fs::read_to_string(&ledgers.finished)
        .expect("the finished ledger")
        .lines()
        .count();
    let plain = [1, 10, 100].map(|times| ledgers.of_length(times * full));
    let undone = plain
        .each_ref()
        .map(|ledger| ledgers::full_of_undos(ledger));
    println!(
        "A full campaign is {full} entries.\n\n| Work | 1 campaign | 10 | 100 |\n|---|---|---|---|"
    );
    for (command, of, kind, runs) in [
        ("status", &plain, "", 11),
        ("verify", &plain, "", 11),
        ("audit", &plain, "", 5),
        ("status", &undone, ", full of undos", 11),
        ("verify", &undone, ", full of undos", 11),
        ("audit", &undone, ", full of undos", 5),
    ] {
        let cell = |ledger: &String| {
            let line = Line::on(ledger, command);
            let memory = peak_bytes(&line)
                .map(|peak| format!(", {:.0} MiB", peak / MIB))
                .unwrap_or_default();
            format!("{:.1} ms{memory}", 1000.0 * median_seconds(runs, &line))
        };
        println!(
            "| `{command}`{kind} | {} |",
            of.each_ref().map(cell).join(" | ")
        );
    }
}

fn tallies(_: &Ledgers) {
    let [short, long] = [500, 5000].map(ledgers::of_tallies);
    heading();
    for (command, runs) in [
        ("status", 21),
        ("verify", 21),
        ("audit --tally gold", 21),
        ("print roster", 11),
        ("print book", 5),
    ] {
        let (work, peer) = (
            format!("`{command}`, 5,000 changes"),
            Line::on(&short, command),
        );
        compare(
            &work,
            "500 changes",
            runs,
            Line::on(&long, command),
            vec![peer],
        );
    }
}

fn books(ledgers: &Ledgers) {
    let [one, ten, long] = [200, 2000, 25_000].map(|entries| ledgers.of_length(entries));
    let part = ledgers.of_length(2500);
    heading();
    for what in ["book", "audit"] {
        let print = |ledger| Line::on(ledger, &format!("print {what}"));
        compare(
            &format!("`print {what}`, 2,000 entries"),
            "200 entries",
            7,
            print(&ten),
            vec![print(&one)],
        );
        compare(
            &format!("`print {what}`, 25,000 entries"),
            "2,500 entries",
            1,
            print(&long),
            vec![print(&part)],
        );
    }
    let [word, prose] = [("word", "abcdefghi"), ("prose", "abcdefgh ")].map(|(name, letters)| {
        let name = format!("{name}.jsonl");
        std::fs::copy(&ledgers.finished, &name).expect("room on disk");
        let mut note = Line::on(&name, "note");
        note.arguments.push(letters.repeat(1000));
        note.run();
        Line::on(&name, "print book")
    });
    compare(
        "`print book`, with a word of 9,000 letters",
        "As prose",
        11,
        word,
        vec![prose],
    );
    println!();
    for (what, ledger) in ["book", "audit"]
        .into_iter()
        .flat_map(|what| [(what, &part), (what, &long)])
    {
        if let Some(peak) = peak_bytes(&Line::on(ledger, &format!("print {what}"))) {
            println!("`print {what}` of {ledger} peaks at {:.0} MiB.", peak / MIB);
        }
    }
}
