//! Which outlines touch, and what that makes of the map.

use std::collections::{BTreeSet, HashMap};

use geo::{
    Area, BoundingRect, Coord, Densify, Distance, Euclidean, Intersects, Length, LineString,
    LinesIter, MultiPolygon, Point, Rect,
};
use itertools::Itertools;

use crate::pack::Shape;

/// Cells along all the outlines together. Two maps' lines seldom agree to better than a cell.
const CELLS: f64 = 20_000.0;
/// Regions that meet only at a corner share fewer.
const CELLS_IN_A_BORDER: usize = 5;

/// The widest gap in a border, as a share of the smaller region's width.
const GAP: f64 = 0.03;
const SAMPLES: usize = 128;
/// A corner comes near to three at most.
const SAMPLES_IN_A_BORDER: usize = 6;

pub fn shared(shapes: &[Shape]) -> Vec<[usize; 2]> {
    let rings = |shape: &Shape| {
        shape
            .polygons
            .iter()
            .flatten()
            .map(|ring| LineString::from(ring.clone()))
            .collect_vec()
    };
    let rings = shapes.iter().map(rings).collect_vec();
    let cell = rings
        .iter()
        .flatten()
        .map(|ring| Euclidean.length(ring))
        .sum::<f64>()
        / CELLS;
    if !cell.is_normal() {
        return Vec::new();
    }
    let mut visitors: HashMap<[i64; 2], BTreeSet<usize>> = HashMap::new();
    for (region, rings) in rings.iter().enumerate() {
        for Coord { x, y } in rings
            .iter()
            .flat_map(|ring| Euclidean.densify(ring, cell / 2.0))
        {
            // Off the round numbers, which a border is apt to follow.
            visitors
                .entry([x, y].map(|at| (at / cell + 0.37).floor() as i64))
                .or_default()
                .insert(region);
        }
    }
    let pairs = visitors
        .values()
        .flat_map(|regions| regions.iter().copied().array_combinations::<2>());
    let long_enough = pairs
        .counts()
        .into_iter()
        .filter(|&(_, cells)| cells >= CELLS_IN_A_BORDER);
    long_enough.map(|(pair, _)| pair).sorted().collect()
}

/// The pairs, other than those `known`, whose outlines run close together, as they do when drawn by hand.
pub fn across_gaps(areas: &[MultiPolygon], known: &[[usize; 2]]) -> Vec<[usize; 2]> {
    let sizes = areas.iter().map(Area::unsigned_area).collect_vec();
    let bounds = areas.iter().map(BoundingRect::bounding_rect).collect_vec();
    let samples = areas.iter().map(samples).collect_vec();
    let run_together = |pair: &[usize; 2]| {
        let [small, large] = if sizes[pair[0]] < sizes[pair[1]] {
            *pair
        } else {
            [pair[1], pair[0]]
        };
        let gap = GAP * sizes[small].sqrt();
        let reach = bounds[small].map(|it| {
            Rect::new(
                it.min() - Coord::from([gap; 2]),
                it.max() + Coord::from([gap; 2]),
            )
        })?;
        bounds[large].filter(|it| it.intersects(&reach))?;
        let edges = areas[large]
            .lines_iter()
            .filter(|edge| edge.bounding_rect().intersects(&reach))
            .collect_vec();
        let near = samples[small].iter().filter(|point| {
            edges
                .iter()
                .any(|edge| Euclidean.distance(*point, edge) < gap)
        });
        { near }.nth(SAMPLES_IN_A_BORDER - 1)
    };
    let pairs = (0..areas.len())
        .array_combinations::<2>()
        .filter(|pair| known.binary_search(pair).is_err());
    pairs.filter(|pair| run_together(pair).is_some()).collect()
}

/// Evenly along its outline.
fn samples(area: &MultiPolygon) -> Vec<Point> {
    let step = area
        .lines_iter()
        .map(|edge| Euclidean.length(&edge))
        .sum::<f64>()
        / SAMPLES as f64;
    let (mut points, mut next) = (Vec::new(), 0.0);
    for edge in area.lines_iter() {
        let length = Euclidean.length(&edge);
        while next < length && points.len() < SAMPLES {
            points.push((edge.start + edge.delta() * (next / length)).into());
            next += step;
        }
        next -= length;
    }
    points
}

pub fn beside(borders: &[[usize; 2]], region: usize) -> impl Iterator<Item = usize> {
    let touching = borders.iter().filter(move |pair| pair.contains(&region));
    touching
        .flatten()
        .copied()
        .filter(move |&other| other != region)
}

/// All that can be reached from a region, the nearest first.
fn reached(borders: &[[usize; 2]], from: usize) -> Vec<usize> {
    let (mut found, mut next) = (vec![from], 0);
    while let Some(&here) = found.get(next) {
        let new = beside(borders, here)
            .filter(|there| !found.contains(there))
            .unique()
            .collect_vec();
        found.extend(new);
        next += 1;
    }
    found
}

/// Adds the shortest crossings that bring every island in, and returns them.
pub fn join_pieces(borders: &mut Vec<[usize; 2]>, centres: &[[f64; 2]]) -> Vec<[usize; 2]> {
    let (before, gap) = (borders.len(), |&[a, b]: &[usize; 2]| {
        Euclidean.distance(Point::from(centres[a]), Point::from(centres[b]))
    });
    loop {
        let mainland = reached(borders, 0);
        let islands = (0..centres.len()).filter(|region| !mainland.contains(region));
        let crossings =
            islands.flat_map(|island| mainland.iter().map(move |&shore| [shore, island]));
        match crossings.min_by(|a, b| gap(a).total_cmp(&gap(b))) {
            Some(crossing) => borders.push(crossing),
            None => return borders[before..].to_vec(),
        }
    }
}

pub fn farthest_apart(borders: &[[usize; 2]], regions: usize) -> [usize; 2] {
    let farthest = |from| {
        reached(borders, from)
            .pop()
            .filter(|&far| far != from)
            .unwrap_or((from + 1) % regions)
    };
    let second = farthest(0);
    [farthest(second), second]
}
