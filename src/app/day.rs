//! A day as a person writes it.

use chrono::{Datelike, Month, NaiveDate, Weekday};
use itertools::Itertools;
use unicode_normalization::UnicodeNormalization;

use crate::base::text::excerpt;
use crate::base::{Error, Result};
use crate::report::wording;

const EXAMPLES: &str = "Write it like 2026-03-05 or \"5 March 2026\", or say today or yesterday.";
/// What is said around a date, and adds nothing to it.
const PADDING: [&str; 7] = ["st", "nd", "rd", "th", "of", "the", "on"];

/// Year, month and day, which need not exist.
type Reading = (i32, u32, u32);

pub fn read(written: &str, today: NaiveDate) -> Result<NaiveDate> {
    let refused = |why: &str| Error::refused(format!("\"{}\" {why}.", excerpt(written.trim())));
    let readings = readings(written, today)
        .ok_or_else(|| refused("is not a day that can be read only one way").hint(EXAMPLES))?;
    let days = (readings.into_iter())
        .filter_map(|(year, month, day)| NaiveDate::from_ymd_opt(year, month, day));
    match days.dedup().collect_vec()[..] {
        [only] => Ok(only),
        [one, other] => Err(
            refused("is not a day that can be read only one way").hint(format!(
                "Write \"{}\" or \"{}\".",
                wording::day(one),
                wording::day(other)
            )),
        ),
        _ => Err(refused("is not in the calendar: there is no such day").hint(EXAMPLES)),
    }
}

fn readings(written: &str, today: NaiveDate) -> Option<Vec<Reading>> {
    let written = written.nfkc().collect::<String>().to_lowercase();
    let runs = written
        .chars()
        .chunk_by(|c| (c.is_ascii_digit(), c.is_alphabetic()));
    let runs = runs.into_iter().filter(|(kind, _)| *kind != (false, false));
    let (numbers, mut words): (Vec<String>, Vec<String>) = runs
        .map(|(_, run)| run.collect::<String>())
        .partition(|run| run.starts_with(|c: char| c.is_ascii_digit()));
    words.retain(|word| !PADDING.contains(&word.as_str()) && word.parse::<Weekday>().is_err());
    let month = |word: &str| {
        let month = word
            .parse()
            .ok()
            .or((word == "sept").then_some(Month::September));
        month.map(|month| month.number_from_month())
    };
    let small = |text: &str| text.parse::<u32>().ok().filter(|_| text.len() <= 2);
    let year = |text: &str| {
        text.parse::<i32>()
            .ok()
            .filter(|year| (1000..=9999).contains(year))
    };
    let of = |day: NaiveDate| vec![(day.year(), day.month(), day.day())];
    let [words, numbers] =
        [&words, &numbers].map(|all| all.iter().map(String::as_str).collect_vec());
    Some(match (&words[..], &numbers[..]) {
        (["today" | "tonight"], []) => of(today),
        (["yesterday"] | ["last", "night"], []) => of(today.pred_opt()?),
        // With no year, it is the last such day that there has been.
        ([name], [day]) => {
            let (month, day) = (month(name)?, small(day)?);
            let to_come = (month, day) > (today.month(), today.day());
            vec![(today.year() - i32::from(to_come), month, day)]
        }
        ([name], [a, b]) => {
            let (year, day) = year(b).zip(small(a)).or(year(a).zip(small(b)))?;
            vec![(year, month(name)?, day)]
        }
        ([], [a, b, c]) if a.len() == 4 => vec![(year(a)?, small(b)?, small(c)?)],
        ([], [a, b, c]) => {
            let (year, a, b) = (year(c)?, small(a)?, small(b)?);
            vec![(year, b, a), (year, a, b)]
        }
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn day(written: &str) -> Result<String> {
        let today = NaiveDate::from_ymd_opt(2026, 12, 1).unwrap();
        read(written, today).map(|day| day.to_string())
    }

    #[test]
    fn a_day_with_one_reading_is_taken() {
        for written in [
            "5th March 2026",
            "Thursday the 5th of March, 2026",
            "Mar. 5, 2026",
            "5-Mar-2026",
            "2026/3/5",
            "2026.03.05",
            "2026 March 5",
            "5 march",
            "２０２６－０３－０５",
        ] {
            assert_eq!(day(written).unwrap(), "2026-03-05", "{written}");
        }
        for (written, meant) in [
            ("25/11/2026", "2026-11-25"),
            ("11/25/2026", "2026-11-25"),
            ("4.4.2026", "2026-04-04"),
            ("1 Sept 2026", "2026-09-01"),
            ("24 December", "2025-12-24"),
            ("Last night", "2026-11-30"),
        ] {
            assert_eq!(day(written).unwrap(), meant, "{written}");
        }
    }

    #[test]
    fn any_other_is_refused_for_its_own_cause() {
        assert_eq!(
            day("3/4/2026").unwrap_err().hints()[0],
            "Write \"3 April 2026\" or \"4 March 2026\"."
        );
        for written in ["2026-02-30", "31 April 2026", "13/13/2026"] {
            assert!(
                day(written).unwrap_err().message().contains("no such day"),
                "{written}"
            );
        }
        for written in ["25/11/26", "5 March 26", "March 2026", "soon", ""] {
            assert!(
                day(written).unwrap_err().message().contains("only one way"),
                "{written}"
            );
        }
    }
}
