//! How the tallies went, for the book.

use std::collections::BTreeMap;

use itertools::Itertools;
use serde::Serialize;

use super::{ChartYear, Heading};
use crate::base::{Id, Side};
use crate::game::{Owner, State};
use crate::report::annals::{Annals, YearAnnals};
use crate::report::tallies::{self, TallyLine};

/// More lines cannot be told apart in grey.
const MOST_LINES: usize = 6;
/// One that was set and then changed once has no story.
const FEWEST_CHANGES: usize = 3;

#[derive(Serialize)]
pub(super) struct TallyChart<'a> {
    name: &'a Id,
    /// How many changes there were to all of its owners.
    steps: usize,
    least: i32,
    most: i32,
    lines: Vec<Line<'a>>,
    /// How many owners are left off.
    others: usize,
    years: Vec<ChartYear<'a>>,
}

#[derive(Serialize)]
struct Line<'a> {
    owner: &'a str,
    side: Option<Side>,
    /// Each a step, and the value from then on.
    points: Vec<(usize, i32)>,
}

#[derive(Default)]
struct History<'a> {
    steps: usize,
    points: BTreeMap<&'a Owner, Vec<(usize, i32)>>,
    /// The chapters in which it changed, each with its first step.
    chapters: Vec<(usize, usize)>,
}

pub(super) fn charts<'a>(annals: &'a Annals) -> Vec<TallyChart<'a>> {
    let (state, mut histories) = (annals.state(), BTreeMap::<&Id, History>::new());
    for (chapter, year) in annals.years.iter().enumerate() {
        for changed in year.events.iter().filter_map(|(_, event)| event.tally()) {
            let history = histories.entry(&changed.name).or_default();
            if history.chapters.last().is_none_or(|last| last.0 != chapter) {
                history.chapters.push((chapter, history.steps));
            }
            history
                .points
                .entry(&changed.owner)
                .or_default()
                .push((history.steps, changed.value));
            history.steps += 1;
        }
    }
    let chart = |name: &'a Id| {
        let History {
            steps,
            points,
            chapters,
        } = histories.remove(name)?;
        let others = points.len().saturating_sub(MOST_LINES);
        points
            .values()
            .find(|points| points.len() >= FEWEST_CHANGES)?;
        let busiest = points
            .into_iter()
            .sorted_by_key(|(_, points)| std::cmp::Reverse(points.len()))
            .take(MOST_LINES);
        let lines = busiest.sorted().map(|(owner, points)| Line {
            owner: state.owner_name(owner),
            side: state.side_of(owner),
            points,
        });
        let lines = lines.collect_vec();
        let values = lines
            .iter()
            .flat_map(|line| &line.points)
            .map(|point| point.1);
        let (least, most) = values.fold((0, 1), |(least, most), value| {
            (value.min(least), value.max(most))
        });
        let year = |(chapter, starts): (usize, _)| {
            Some(ChartYear {
                year: Heading::of(&annals.years[chapter])?,
                starts,
            })
        };
        Some(TallyChart {
            name,
            steps,
            least,
            most,
            lines,
            others,
            years: chapters.into_iter().filter_map(year).collect(),
        })
    };
    state.tallies.names.iter().filter_map(chart).collect()
}

pub(super) fn changed_in<'a>(state: &'a State, year: &'a YearAnnals) -> Vec<TallyLine<'a>> {
    let place = |name| state.tallies.names.iter().position(|known| known == name);
    let changes = year.events.iter().filter_map(|(_, event)| event.tally());
    let last: BTreeMap<_, _> = changes
        .map(|it| ((place(&it.name), &it.owner), it))
        .collect();
    tallies::lines_of(
        state,
        last.into_values().map(|it| (&it.name, &it.owner, it.value)),
    )
}
