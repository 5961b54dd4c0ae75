//! Which outlines touch, and what that makes of the map.

use std::collections::{BTreeSet, HashMap};

use geo::{Coord, Densify, Distance, Euclidean, Length, LineString, Point};
use itertools::Itertools;

use crate::pack::Shape;

/// Cells along all the outlines together. Two maps' lines seldom agree to better than a cell.
const CELLS: f64 = 20_000.0;
/// Regions that meet only at a corner share fewer.
const CELLS_IN_A_BORDER: usize = 5;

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
