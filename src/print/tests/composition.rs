//! How the book's pages are filled, and how a long one is divided.

use itertools::Itertools;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::pages::Page;
use super::*;
use crate::app::{Move, RequestOptions, Upload};
use crate::print::typeset::job::REPORT;

/// Of the text on A4, in millimetres.
const TOP: f64 = 20.0;
const FOOT: f64 = 275.0;

fn fullness(page: &Page) -> f64 {
    let ink = page
        .runs
        .iter()
        .map(|run| run.area)
        .chain(page.shapes.iter().copied());
    (ink.map(|area| area.bottom)
        .filter(|&bottom| bottom < FOOT + 1.0)
        .fold(TOP, f64::max)
        - TOP)
        / (FOOT - TOP)
}

/// A chapter's title is the only type of its size that is centred.
fn opens_a_chapter(page: &Page) -> bool {
    page.runs
        .iter()
        .any(|run| run.points > 19.0 && run.area.top < TOP + 3.0 && run.area.left > 45.0)
        && !page
            .runs
            .iter()
            .any(|run| run.points > 15.0 && run.area.top < TOP + 3.0 && run.area.left < 27.0)
}

/// Each page's fullness and headings.
fn outline(book: &Pages) -> Vec<String> {
    let headings = |page: &Page| {
        page.runs
            .iter()
            .filter(|run| run.points > 15.0)
            .map(|run| &run.text)
            .join("")
    };
    (1..)
        .zip(&book.0)
        .map(|(number, page)| format!("{number}: {:.2} {}", fullness(page), headings(page)))
        .collect()
}

#[track_caller]
fn assert_composed(book: &Pages) {
    for (number, page) in book.0.iter().enumerate().skip(1) {
        let ends_a_chapter = book.0.get(number + 1).is_none_or(opens_a_chapter);
        let least = if ends_a_chapter { 1.0 / 3.0 } else { 2.0 / 3.0 };
        assert!(
            fullness(page) >= least,
            "page {} is {:.2} full:\n{}",
            number + 1,
            fullness(page),
            page.text()
        );
        let first = page.text().lines().next().unwrap().to_owned();
        let is_headed =
            opens_a_chapter(page) || first.ends_with(", continued") || page.runs[0].points > 15.0;
        assert!(
            is_headed || !page.text().contains("barley"),
            "page {} has a story under no name",
            number + 1
        );
    }
}

fn photograph(width: u32, height: u32) -> Upload {
    let mut png = std::io::Cursor::new(Vec::new());
    image::RgbImage::new(width, height)
        .write_to(&mut png, image::ImageFormat::Png)
        .unwrap();
    Upload {
        name: "table.png".into(),
        bytes: png.into_inner(),
    }
}

impl War {
    fn telling(self, battle: u32, words: usize, photos: Vec<Upload>) -> War {
        let story = "The horse broke upon the hedges, in wet barley. ".repeat(words / 9);
        let mut note = crate::app::tests::moved(&format!("note Story --battle {battle}"));
        let Move::Note {
            text, photos: own, ..
        } = &mut note
        else {
            panic!("no note")
        };
        (*text, *own) = (story.trim().into(), photos);
        self.club
            .app()
            .make_move(note, &RequestOptions::default())
            .unwrap();
        War {
            campaign: self.club.campaign(),
            ..self
        }
    }
}

fn two_years() -> War {
    War::in_1644("populous", FOUR, &["last-year=1645"]).play("auto --to-end")
}

#[test]
fn a_war_with_no_stories_fills_its_pages_and_its_contents_are_true() {
    let book = two_years().print(Document::Book, Paper::A4);
    assert_composed(&book);
    assert!(!book.has("continued"));
    for title in ["The year 1645", "Every roll", "Credits"] {
        let page = book
            .0
            .iter()
            .rposition(|page| page.text().lines().any(|line| line == title))
            .unwrap()
            + 1;
        assert!(
            book.0[1].text().contains(&format!("{title} {page}")),
            "{title} {page}: {}",
            book.0[1].text()
        );
    }
}

#[test]
fn stories_and_photographs_of_any_size_fill_their_pages_and_run_on_under_their_names() {
    for seed in 0..3 {
        let (mut war, mut chance, mut short) = (
            two_years(),
            Xoshiro256PlusPlus::seed_from_u64(seed),
            Vec::new(),
        );
        for battle in 1..=8 {
            let (words, photos) = (
                [9, 60, 200, 1500][chance.random_range(0..4)],
                [0, 1, 1, 2, 7][chance.random_range(0..5)],
            );
            let shape = |_| photograph(chance.random_range(20..90), chance.random_range(20..60));
            war = war.telling(battle, words, (0..photos).map(shape).collect());
            short.extend((words <= 200 && photos <= 2).then_some(battle));
        }
        let book = war.print(Document::Book, Paper::A4);
        assert_composed(&book);
        for (page, battle) in book.0.iter().skip(1).step_by(2).cartesian_product(short) {
            let first = page.text().lines().next().unwrap().to_owned();
            assert!(
                !(first.starts_with(&format!("{battle}. ")) && first.ends_with("continued")),
                "seed {seed}: {first} is overleaf in {:#?}",
                outline(&book)
            );
        }
    }
}

#[test]
fn short_periods_with_no_map_share_their_pages() {
    let mut war = War::new("open", TWO, &[]);
    for turn in 1..=9 {
        war = war.play(&format!("advance Turn {turn}"));
        if turn % 3 != 0 {
            let battle = turn - turn / 3;
            war = war.play(&format!(
                "battle --attacker Rupert --defender Fairfax --army reds:Foot=4; result \
                {battle} reds"
            ));
        }
    }
    let book = war.play("end reds").print(Document::Book, Paper::A4);
    assert_composed(&book);
    assert!(book.count() <= 7, "{}", book.count());
}

#[test]
fn a_long_war_comes_in_volumes_and_only_the_first_has_the_ledger() {
    let war = (0..170).fold(two_years(), |war, note| {
        war.telling(note % 8 + 1, 1800, Vec::new())
    });
    let jobs = Source::campaign(&war.campaign)
        .jobs(&Document::Book, Paper::A4, &[], spell)
        .unwrap();
    assert_eq!(
        jobs.iter().map(|job| job.name.as_str()).collect_vec(),
        ["book", "book-volume-02"]
    );
    assert_eq!(
        jobs.iter()
            .map(|job| job.files["ledger.txt"].starts_with(b"{"))
            .collect_vec(),
        [true, false]
    );
    let [first, second] = [0, 1].map(|nth| {
        // Without its stories, which would take minutes to set.
        let (mut job, story) = (
            jobs[nth].clone(),
            "The horse broke upon the hedges, in wet barley. ",
        );
        let report = String::from_utf8(job.files[REPORT].clone())
            .unwrap()
            .replace(story, "");
        job.files.insert(REPORT.to_owned(), report.into_bytes());
        Pages::read(&TYPESETTER.pages(&job).unwrap())
    });
    first
        .says("Volume 1 of 2")
        .says("The players")
        .says("The year 1644");
    second
        .says("Volume 2 of 2")
        .says("Who beat whom")
        .says("Every roll");
    assert!(!first.has("Who beat whom") && !second.has("The rules of the house"));
}
