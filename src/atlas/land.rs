//! Making real outlines fit to draw: across the date line, with far islands, and where they overlap.

use geo::orient::Direction;
use geo::{Area, BooleanOps, BoundingRect, Intersects, MultiPolygon, Orient, Rect, unary_union};
use itertools::Itertools;

use super::{Point, bounds};
use crate::pack::{Polygon, Shape};
use geo::MapCoords;

/// How far beyond the main land an island is still drawn, as a share of that land's length.
const REACH: f64 = 0.25;

pub fn area(polygons: &[Polygon], project: impl Fn(Point) -> Point + Copy) -> MultiPolygon {
    crate::pack::merge::area(polygons).map_coords(|point| project(point.into()).into())
}

/// The longitude where the globe is best cut: whatever lies west of it is drawn to the east.
pub(super) fn cut(shapes: &[&Shape]) -> f64 {
    let rings = || shapes.iter().flat_map(|shape| &shape.polygons).flatten();
    let (_, [across, _]) = bounds(rings().flatten().copied());
    let longitudes = rings()
        .flatten()
        .map(|point| point[0])
        .filter(|_| across > 180.0)
        .sorted_by(f64::total_cmp);
    let widest = longitudes
        .tuple_windows()
        .max_by(|a: &(f64, f64), b| (a.1 - a.0).total_cmp(&(b.1 - b.0)));
    let cut = widest
        .filter(|(west, east)| east - west > 360.0 - across)
        .map(|(west, east)| west.midpoint(east));
    let is_spanned = |cut: f64| {
        let mut edges = rings().flat_map(|ring| ring.iter().tuple_windows());
        edges.any(|(a, b): (&Point, &Point)| {
            (a[0] < cut) != (b[0] < cut) && (a[0] - b[0]).abs() <= 180.0
        })
    };
    cut.filter(|&cut| !is_spanned(cut)).unwrap_or(f64::MIN)
}

/// Leaves out the scraps that would set the scale for all the rest.
pub(super) fn drop_far_scraps(regions: &mut [MultiPolygon], labels: &[Point]) {
    let main_land = regions.iter().flat_map(|region| {
        let largest = region.iter().map(Area::unsigned_area).fold(0.0, f64::max);
        region
            .iter()
            .filter(move |part| part.unsigned_area() >= largest / 3.0)
    });
    let corners = main_land
        .flat_map(|part| part.exterior().coords())
        .map(|&corner| corner.into());
    let ([x, y], [width, height]) = bounds(corners.chain(labels.iter().copied()));
    let reach = REACH * width.max(height);
    let near = Rect::new(
        [x - reach, y - reach],
        [x + width + reach, y + height + reach],
    );
    for region in regions {
        region.0.retain(|part| {
            part.bounding_rect()
                .is_some_and(|part| part.intersects(&near))
        });
    }
}

/// Where outlines overlap, the smaller region keeps the ground.
pub(super) fn part_overlaps(regions: &mut [MultiPolygon]) {
    let oriented = regions
        .iter()
        .map(|region| region.orient(Direction::Default))
        .collect_vec();
    let whole: f64 = oriented.iter().map(Area::unsigned_area).sum();
    if whole <= 1.0005 * unary_union(&oriented).unsigned_area() {
        return;
    }
    let by_size = (0..regions.len()).sorted_by(|&a, &b| {
        oriented[a]
            .unsigned_area()
            .total_cmp(&oriented[b].unsigned_area())
    });
    let mut taken = MultiPolygon::empty();
    for region in by_size {
        let own = unary_union(&oriented[region].0);
        regions[region] = own.difference(&taken);
        taken = taken.union(&own);
    }
}
