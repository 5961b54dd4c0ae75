//! The small landscape in which a card's drawing stands.

use serde::Serialize;

use super::art;
use crate::base::Id;
use crate::pack::ART;

// No two of these counts have much in common, so the first sixty scenes all differ in their land or sky.
const SKIES: usize = 6;
const HORIZONS: usize = 5;
const GROUNDS: usize = 4;
const IN_THE_DISTANCE: [&str; 7] = ["tent", "pike", "wagon", "horse", "fort", "gun", "musket"];

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Scene {
    sky: usize,
    horizon: usize,
    ground: usize,
    is_at_sea: bool,
    is_mirrored: bool,
    /// The farthest first.
    figures: Vec<Figure>,
}

/// Its middle, its feet and its height, as shares of the panel.
#[derive(Clone, Debug, PartialEq, Serialize)]
struct Figure {
    art: Id,
    across: f64,
    down: f64,
    size: f64,
}

/// For the `nth` different card of a deck. None if its picture is the club's own.
pub fn of(drawing: &Id, title: &str, nth: usize) -> Option<Scene> {
    ART.contains(&drawing.as_str()).then_some(())?;
    let figure = |art: &str, across, down, size| Figure {
        art: art.into(),
        across,
        down,
        size,
    };
    let second = art::by_words(title).filter(|other| other != drawing);
    let is_at_sea = drawing == "ship" && second.is_none();
    let far = if is_at_sea {
        "ship"
    } else {
        IN_THE_DISTANCE[nth % IN_THE_DISTANCE.len()]
    };
    let figures = match (second, nth % 3) {
        (Some(second), _) => vec![
            figure(&second, 0.23, 0.84, 0.42),
            figure(drawing, 0.62, 0.96, 0.66),
        ],
        (None, 0) => vec![
            figure(far, 0.15, 0.72, 0.26),
            figure(drawing, 0.58, 0.96, 0.72),
        ],
        (None, 1) => vec![
            figure(far, 0.86, 0.68, 0.22),
            figure(drawing, 0.42, 0.96, 0.74),
        ],
        (None, _) => vec![
            figure(far, 0.12, 0.68, 0.2),
            figure(far, 0.89, 0.7, 0.2),
            figure(drawing, 0.5, 0.96, 0.68),
        ],
    };
    Some(Scene {
        sky: nth % SKIES,
        horizon: nth % HORIZONS,
        ground: nth % GROUNDS,
        is_at_sea,
        is_mirrored: nth / 3 % 2 == 1,
        figures,
    })
}
