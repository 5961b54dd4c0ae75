//! One outline from the several features that make a region.

use geo::orient::Direction;
use geo::{Area, BoundingRect, MultiPolygon, Orient, Rect, unary_union};
use itertools::Itertools;

use super::Polygon;
use super::features::{leaps, rounded};

/// A hole that is a smaller share of its land than this is a crack between two parts.
const CRACK: f64 = 1e-3;

pub fn area(polygons: &[Polygon]) -> MultiPolygon {
    let polygon = |rings: &Polygon| {
        let mut rings = rings.iter().map(|ring| ring.clone().into());
        Some(geo::Polygon::new(rings.next()?, rings.collect()))
    };
    polygons.iter().filter_map(polygon).collect()
}

/// Parts that touch lose the lines between them. If none do, all stay exactly as they are.
pub fn merged(features: Vec<Vec<Polygon>>) -> Vec<Polygon> {
    let (is_one, parts) = (features.len() == 1, features.concat());
    let is_on_the_globe =
        |ring: &Vec<[f64; 2]>| !leaps(ring) && ring.iter().flatten().all(|at| at.abs() <= 360.0);
    if is_one || !parts.iter().flatten().all(is_on_the_globe) {
        return parts;
    }
    let whole = unary_union(&area(&parts).orient(Direction::Default));
    let rings = |land: &geo::Polygon| {
        let size = land.unsigned_area();
        let holes = land.interiors().iter().filter(|hole| {
            geo::Polygon::new((*hole).clone(), Vec::new()).unsigned_area() > CRACK * size
        });
        [land.exterior()]
            .into_iter()
            .chain(holes)
            .map(|ring| ring.coords().map(|&at| rounded(at.into())).collect())
            .collect()
    };
    if (1..parts.len()).contains(&whole.0.len()) {
        whole.iter().map(rings).collect()
    } else {
        parts
    }
}

/// Whether some of a region's features lie farther from the rest than either is wide, as namesakes would.
pub fn lie_apart(polygons: &[Polygon]) -> bool {
    let area = area(polygons);
    let by_size = area
        .iter()
        .sorted_by(|a, b| b.unsigned_area().total_cmp(&a.unsigned_area()));
    let mut pieces = by_size.filter_map(BoundingRect::bounding_rect);
    let Some(main) = pieces.next() else {
        return false;
    };
    let gap = |other: Rect| {
        let apart = main.center() - other.center();
        (apart.x.abs() - main.width().midpoint(other.width()))
            .max(apart.y.abs() - main.height().midpoint(other.height()))
    };
    pieces.any(|other| gap(other) > main.width().max(main.height()))
}
