//! Towns and rivers. Those of the built-in maps are kept here and in no pack, so that older campaigns have them too.

use std::borrow::Cow;

use itertools::Itertools;
use serde::Serialize;

use super::labels::{self, Label};
use super::{Point, distance, tidy};
use crate::pack::{Landmarks, Pack};

/// Each map is known by the first point of its backdrop.
const BUILT_IN: [(Point, &str); 3] = [
    ([-1.86, 49.52], include_str!("england.json")),
    ([8.67, 54.91], include_str!("empire.json")),
    ([-75.68, 37.95], include_str!("south.json")),
];
/// As a share of the regions' lettering.
const TEXT_SIZE: f64 = 0.66;

#[derive(Serialize)]
pub struct AtlasTown {
    pub name: String,
    pub place: Point,
    pub label: Label,
}

pub(super) fn of(pack: &Pack) -> Cow<'_, Landmarks> {
    let corner = pack.backdrop.iter().flatten().flatten().next();
    let built_in = BUILT_IN
        .iter()
        .find(|(own, _)| Some(own) == corner && pack.landmarks == Landmarks::default());
    built_in.map_or(Cow::Borrowed(&pack.landmarks), |(_, json)| {
        Cow::Owned(serde_json::from_str(json).expect("the tests read each"))
    })
}

/// The room that a region's name takes, with its flag above and its battles below.
fn with_marks(name: &Label) -> Label {
    let em = name.text_size;
    Label {
        height: name.height + 1.6 * em,
        width: name.width + 0.6 * em,
        y: name.y + 0.15 * em,
        ..*name
    }
}

/// Where a region's name could stand and still cover `centre`, the nearest first.
fn shifts(name: &Label, centre: Point) -> impl Iterator<Item = Label> {
    let steps = itertools::iproduct!(-4..=4_i8, -3..=3_i8).sorted_by_key(|(x, y)| x * x + y * y);
    let step = 0.4 * name.text_size;
    let moved = steps.map(move |(x, y)| Label {
        x: tidy(name.x + f64::from(x) * step),
        y: tidy(name.y + f64::from(y) * step),
        ..*name
    });
    moved.filter(move |it| {
        (it.x - centre[0]).abs() < it.width / 2.0
            && (it.y - centre[1]).abs() < it.height / 2.0
            && distance(it.centre(), centre) < 1.65 * it.text_size
    })
}

/// Those that have room for their names. A region's name will move a little to make it.
pub(super) fn placed(
    towns: impl Iterator<Item = (String, Point)>,
    names: &mut [Label],
    centres: &[Point],
    title: Option<&Label>,
    size: Point,
) -> Vec<AtlasTown> {
    let text_size = TEXT_SIZE * names.first().map_or(0.0, |name| name.text_size);
    let mut taken = Vec::from_iter(title.cloned());
    let place = |(name, [x, y]): (String, Point)| {
        let dot = Label {
            x,
            y,
            width: 0.6 * text_size,
            height: 0.6 * text_size,
            text_size,
        };
        let line = Label {
            width: labels::width_of_line(&name, text_size),
            height: text_size,
            ..dot
        };
        let reach = line.width / 2.0 + 0.45 * text_size;
        let beside = [
            [1.0, 0.0],
            [-1.0, 0.0],
            [1.0, -0.5],
            [1.0, 0.5],
            [-1.0, -0.5],
            [-1.0, 0.5],
        ];
        let choices = beside.map(|[side, drop]| Label {
            x: tidy(x + side * reach),
            y: tidy(y + drop * text_size),
            ..line
        });
        let is_free = |label: &Label, but: Option<usize>| {
            let mut regions = names
                .iter()
                .enumerate()
                .filter(|(nth, _)| Some(*nth) != but);
            label.is_within(size[0], size[1])
                && !taken.iter().any(|other| other.overlaps(label, 0.0))
                && !regions.any(|(_, other)| with_marks(other).overlaps(label, 0.0))
        };
        let over = names
            .iter()
            .position(|name| with_marks(name).overlaps(&dot, 0.0));
        let moved = match over {
            Some(nth) => Some(shifts(&names[nth], centres[nth]).find(|it| {
                !with_marks(it).overlaps(&dot, 0.0) && is_free(&with_marks(it), over)
            })?),
            None => None,
        };
        let is_clear = |label: &Label| {
            is_free(label, over)
                && moved
                    .as_ref()
                    .is_none_or(|it| !with_marks(it).overlaps(label, 0.0))
        };
        let label = choices
            .into_iter()
            .find(is_clear)
            .filter(|_| is_clear(&dot))?;
        if let Some((nth, moved)) = over.zip(moved) {
            names[nth] = moved;
        }
        taken.extend([dot, label.clone()]);
        Some(AtlasTown {
            name,
            place: [x, y],
            label,
        })
    };
    towns.filter_map(place).collect()
}
