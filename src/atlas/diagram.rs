//! A diagram for a pack with no geometry: a box for each region and a line for each border.
//!
//! Boxes stand where the pack places them. If it does not, they are pulled towards distances that
//! match the number of borders between them (stress majorisation). A few starts are tried, and the one
//! with the fewest tangles wins.

use std::collections::VecDeque;

use super::{Atlas, AtlasRegion, HEIGHT, Point, WIDTH, bounds, distance, labels, tidy};
use crate::pack::Pack;

/// The band around a name that shows its holder, in ems.
pub(super) const FRAME: f64 = 0.7;
/// Room for the band of a name that stands at the very edge.
const RIM: f64 = labels::TEXT_SIZE;
const ROUNDS: usize = 60;

pub(super) fn draw(pack: &Pack) -> Atlas {
    let index = |id: &str| pack.regions.iter().position(|region| region.id == id);
    let beside: Vec<Vec<usize>> = pack
        .regions
        .iter()
        .map(|region| {
            region
                .neighbours
                .iter()
                .filter_map(|id| index(id))
                .collect()
        })
        .collect();
    let pairs = beside
        .iter()
        .enumerate()
        .flat_map(|(a, others)| others.iter().map(move |&b| (a, b)));
    let borders: Vec<(usize, usize)> = pairs.filter(|(a, b)| a < b).collect();
    let places: Option<Vec<Point>> = pack
        .regions
        .iter()
        .map(|region| Some(region.place?.map(f64::from)))
        .collect();
    let picture = pack
        .own_pictures()
        .find(|(_, file, _)| Some(*file) == pack.map_picture.as_ref());
    let picture = picture.filter(|_| places.is_some());
    let (points, size) = match (places, &picture) {
        (Some(places), Some((.., picture))) => on_picture(places, picture.size.map(f64::from)),
        (Some(places), None) => spread(as_placed(places)),
        (None, _) => spread(untangled(&beside, &borders)),
    };
    // A drawn map has its own borders and names, which the boxes should hide little of.
    let (rim, text_size, gap) = match picture {
        Some(_) => (0.0, 0.65 * labels::TEXT_SIZE, 0.3),
        None => (RIM, labels::TEXT_SIZE, 1.5),
    };

    let names: Vec<(&str, Point)> = pack
        .regions
        .iter()
        .map(|region| &*region.name)
        .zip(points)
        .collect();
    let mut labels = labels::place(&names, size, text_size, 2.0 * FRAME + gap);
    for label in &mut labels {
        (label.x, label.y) = (tidy(label.x + rim), tidy(label.y + rim));
    }
    let size = size.map(|side| side + 2.0 * rim);
    let borders = borders
        .iter()
        .map(|&(a, b)| [labels[a].centre(), labels[b].centre()])
        .collect();
    let regions = pack.regions.iter().zip(labels).map(|(region, label)| {
        let [width, height] =
            [label.width, label.height].map(|side| tidy(side + 2.0 * FRAME * label.text_size));
        let (left, top) = (tidy(label.x - width / 2.0), tidy(label.y - height / 2.0));
        let corners = region
            .outline
            .iter()
            .map(|corner| corner.map(f64::from))
            .collect();
        let traced = picture.as_ref().filter(|_| !region.outline.is_empty());
        let traced = traced.map(|(.., picture)| on_picture(corners, picture.size.map(f64::from)).0);
        let outline = match &traced {
            Some(corners) => super::outlines::path(std::slice::from_ref(corners), 0.0),
            None => format!("M{left} {top}h{width}v{height}h-{width}Z"),
        };
        AtlasRegion {
            id: region.id.clone(),
            name: region.name.clone(),
            capital: region.capital.is_some(),
            value: region.value,
            rough_outline: outline.clone(),
            outline,
            traced: traced.is_some(),
            centre: label.centre(),
            label,
        }
    });
    Atlas {
        cartouche: None,
        rivers: String::new(),
        towns: Vec::new(),
        width: size[0],
        height: size[1],
        diagram: true,
        regions: regions.collect(),
        borders,
        backdrop: String::new(),
        picture: picture.as_ref().map(|(name, ..)| name.clone()),
    }
}

fn on_picture(places: Vec<Point>, pixels: Point) -> (Vec<Point>, Point) {
    let scale = (WIDTH / pixels[0]).min(HEIGHT / pixels[1]);
    let scaled = |point: Point| point.map(|length| tidy(length * scale));
    (
        places.into_iter().map(scaled).collect(),
        scaled(pixels).map(|side| side.max(1.0)),
    )
}

/// In about the length of a border, whatever they were measured in.
fn as_placed(places: Vec<Point>) -> Vec<Point> {
    let (_, [across, down]) = bounds(places.iter().copied());
    let scale = (places.len() as f64).sqrt() / across.max(down).max(1.0);
    places
        .iter()
        .map(|point| point.map(|length| length * scale))
        .collect()
}

fn untangled(beside: &[Vec<usize>], borders: &[(usize, usize)]) -> Vec<Point> {
    let steps: Vec<Vec<f64>> = (0..beside.len())
        .map(|from| steps_from(from, beside))
        .collect();
    // Judging a start takes time as the square of the borders, so a crowded map gets only one.
    let starts = if borders.len() > 120 {
        1
    } else {
        beside.len().min(12)
    };
    let tries = (0..starts).map(|start| upright(relaxed(start, &steps)));
    tries
        .min_by_key(|points| {
            if starts > 1 {
                tangles(points, borders)
            } else {
                0
            }
        })
        .unwrap_or_default()
}

/// How many borders lie between one region and each of the others.
fn steps_from(from: usize, beside: &[Vec<usize>]) -> Vec<f64> {
    let mut steps = vec![None; beside.len()];
    let mut queue = VecDeque::from([(from, 0.0)]);
    while let Some((region, far)) = queue.pop_front() {
        if steps[region].is_none() {
            steps[region] = Some(far);
            queue.extend(beside[region].iter().map(|&next| (next, far + 1.0)));
        }
    }
    steps.into_iter().map(|far| far.unwrap_or(3.0)).collect()
}

fn relaxed(start: usize, steps: &[Vec<f64>]) -> Vec<Point> {
    let count = steps.len();
    let other = (start + count / 2) % count;
    // Regions with the same neighbours would otherwise start, and stay, on one spot.
    let nudge = |n: usize, by: usize| ((n + start) * by % 101) as f64 / 101.0;
    let mut points: Vec<Point> = (0..count)
        .map(|n| {
            [
                steps[other][n] + nudge(n, 37),
                steps[start][n] + nudge(n * n, 59),
            ]
        })
        .collect();
    for _ in 0..ROUNDS {
        for a in 0..count {
            let (mut sum, mut weights) = ([0.0; 2], 0.0);
            for b in (0..count).filter(|&b| b != a) {
                let weight = steps[a][b].powi(-2);
                let stretch = steps[a][b] / distance(points[a], points[b]).max(1e-6);
                sum = [0, 1].map(|k| {
                    sum[k] + weight * (points[b][k] + (points[a][k] - points[b][k]) * stretch)
                });
                weights += weight;
            }
            if weights > 0.0 {
                points[a] = sum.map(|sum| sum / weights);
            }
        }
    }
    points
}

/// Turns the longest span down the page, with the earlier of its two regions at the top.
fn upright(points: Vec<Point>) -> Vec<Point> {
    let pairs = points
        .iter()
        .enumerate()
        .flat_map(|(n, &a)| points[n + 1..].iter().map(move |&b| (a, b)));
    let Some((top, foot)) = pairs.max_by(|p, q| distance(p.0, p.1).total_cmp(&distance(q.0, q.1)))
    else {
        return points;
    };
    let [x, y] = [0, 1].map(|k| (foot[k] - top[k]) / distance(top, foot).max(1e-6));
    points
        .iter()
        .map(|point| [point[0] * y - point[1] * x, point[0] * x + point[1] * y])
        .collect()
}

/// Borders that cross, and (which misleads more) borders that brush a third region.
fn tangles(points: &[Point], borders: &[(usize, usize)]) -> usize {
    let turn = |a: usize, b: usize, c: usize| {
        let (a, b, c) = (points[a], points[b], points[c]);
        (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])
    };
    let apart = |a: usize, b: usize| distance(points[a], points[b]);
    let tangles = borders.iter().map(|&(a, b)| {
        let crosses = |&&(c, d): &&(usize, usize)| {
            turn(a, b, c) * turn(a, b, d) < -1e-9 && turn(c, d, a) * turn(c, d, b) < -1e-9
        };
        let brushed =
            |&c: &usize| c != a && c != b && apart(a, c) + apart(c, b) < apart(a, b) + 0.15;
        borders.iter().filter(crosses).count() + 6 * (0..points.len()).filter(brushed).count()
    });
    tangles.sum()
}

/// Stretches the points over the page, but not so far that a small map looks lost on it.
fn spread(points: Vec<Point>) -> (Vec<Point>, Point) {
    const MARGIN: Point = [125.0, 70.0];
    const LONGEST_BORDER: f64 = 380.0;
    let (low, span) = bounds(points.iter().copied());
    let scale =
        [0, 1].map(|k| (([WIDTH, HEIGHT][k] - 2.0 * MARGIN[k]) / span[k]).min(LONGEST_BORDER));
    let size = [
        WIDTH,
        (span[1] * scale[1] + 2.0 * MARGIN[1])
            .max(WIDTH / 3.0)
            .round(),
    ];
    let place = |point: Point| {
        [0, 1].map(|k| tidy(size[k] / 2.0 + (point[k] - low[k] - span[k] / 2.0) * scale[k]))
    };
    (points.into_iter().map(place).collect(), size)
}
