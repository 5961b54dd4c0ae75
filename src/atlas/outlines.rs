//! A real map, from a pack's longitudes and latitudes.

use std::fmt::Write;

use geo::{CoordsIter, Intersects, MapCoords, MultiPolygon, Rect};

use super::labels::Label;
use super::{Atlas, AtlasRegion, HEIGHT, Point, WIDTH, bounds, distance, labels, tidy};
use super::{land, landmarks};
use crate::pack::{Pack, Shape};

const MARGIN: f64 = 26.0;
/// How far a point may stray from the true line, on the map page and on a map the size of a stamp.
const FINE: f64 = 0.5;
const ROUGH: f64 = 7.0;

pub(super) fn draw(pack: &Pack, shapes: &[&Shape]) -> Atlas {
    let cut = land::cut(shapes);
    let unwrapped = |[x, y]: Point| [if x < cut { x + 360.0 } else { x }, y];
    let centres: Vec<Point> = shapes.iter().map(|shape| unwrapped(shape.label)).collect();
    let mut areas: Vec<_> = shapes
        .iter()
        .map(|shape| land::area(&shape.polygons, unwrapped))
        .collect();
    land::drop_far_scraps(&mut areas, &centres);
    land::part_overlaps(&mut areas);
    let points = areas
        .iter()
        .flat_map(CoordsIter::coords_iter)
        .map(Point::from);
    let ([west, south], [across, up]) = bounds(points.chain(centres.iter().copied()));
    // Meridians draw together away from the equator.
    let squeeze = (south + up / 2.0).to_radians().cos().max(0.1);
    let scale = ((WIDTH - 2.0 * MARGIN) / (across * squeeze)).min((HEIGHT - 2.0 * MARGIN) / up);
    // Even a long thin country needs room for its names.
    let drawn = [across * squeeze * scale, up * scale];
    let size = drawn.map(|side| (side + 2.0 * MARGIN).max(WIDTH / 3.0).round());
    let [left, top] = [(size[0] - drawn[0]) / 2.0, (size[1] - drawn[1]) / 2.0];
    let project = |[x, y]: Point| {
        [
            left + (x - west) * squeeze * scale,
            top + (south + up - y) * scale,
        ]
        .map(tidy)
    };

    let rings = |area: &MultiPolygon| -> Vec<Vec<Point>> {
        let area = area.map_coords(|point| project(point.into()).into());
        let rings = area
            .iter()
            .flat_map(|part| [part.exterior()].into_iter().chain(part.interiors()));
        rings
            .map(|ring| ring.coords().map(|&point| point.into()).collect())
            .collect()
    };

    let names = pack.regions.iter().map(|region| &*region.name);
    let names: Vec<(&str, Point)> = names.zip(centres.into_iter().map(project)).collect();
    let mut labels = labels::place(&names, size, labels::TEXT_SIZE, 0.5);
    let land = areas
        .iter()
        .map(|area| area.map_coords(|point| project(point.into()).into()));
    let cartouche = free_corner(size, &land.collect::<Vec<_>>(), &labels);
    let landmarks = landmarks::of(pack);
    let towns = landmarks
        .towns
        .iter()
        .map(|town| (town.name.clone(), project(unwrapped(town.place))));
    let centres: Vec<Point> = names.iter().map(|name| name.1).collect();
    let towns = landmarks::placed(towns, &mut labels, &centres, cartouche.as_ref(), size);
    let rivers: Vec<Vec<Point>> = landmarks
        .rivers
        .iter()
        .map(|river| river.iter().map(|&at| project(unwrapped(at))).collect())
        .collect();
    let regions = itertools::izip!(&pack.regions, &areas, &names, labels).map(
        |(region, area, &(_, centre), label)| {
            let rings = rings(area);
            AtlasRegion {
                id: region.id.clone(),
                name: region.name.clone(),
                capital: region.capital.is_some(),
                value: region.value,
                outline: path(&rings, FINE),
                rough_outline: path(&rings, ROUGH),
                traced: false,
                centre,
                label,
            }
        },
    );
    Atlas {
        backdrop: path(&rings(&land::area(&pack.backdrop, unwrapped)), FINE),
        rivers: path(&rivers, FINE).replace('Z', ""),
        towns,
        picture: None,
        cartouche,
        width: size[0],
        height: size[1],
        diagram: false,
        regions: regions.collect(),
        borders: Vec::new(),
    }
}

/// The largest of a few boxes that fits in a corner.
fn free_corner([across, down]: Point, land: &[MultiPolygon], names: &[Label]) -> Option<Label> {
    let reach = |label: &Label, margin: f64| {
        let (x, y) = (label.width / 2.0 + margin, label.height / 2.0 + margin);
        Rect::new((label.x - x, label.y - y), (label.x + x, label.y + y))
    };
    let corners = [[1.0, -1.0], [-1.0, -1.0], [-1.0, 1.0], [1.0, 1.0]];
    let boxes =
        itertools::iproduct!([320.0, 270.0, 220.0, 180.0], corners).map(|(width, [x, y])| {
            let height: f64 = 0.6 * width;
            Label {
                x: (across + x * (across - width - MARGIN)) / 2.0,
                y: (down + y * (down - height - MARGIN)) / 2.0,
                width,
                height,
                text_size: width / 10.0,
            }
        });
    boxes.into_iter().find(|corner| {
        let corner = reach(corner, 0.0);
        // A name has its flag above it, and its battles below.
        let covers_name = |name: &Label| reach(name, name.text_size).intersects(&corner);
        !names.iter().any(covers_name) && !land.iter().any(|area| area.intersects(&corner))
    })
}

/// SVG path data that keeps only the points that show at this tolerance.
pub(super) fn path(rings: &[Vec<Point>], tolerance: f64) -> String {
    let mut data = String::new();
    for ring in rings {
        let kept = simplified(ring, tolerance);
        for (index, point) in kept.iter().enumerate() {
            // Formatting them as fractions took a seventh of the time of a page.
            let [x, y] = point.map(|length| length.round_ties_even() as i32);
            let _ = write!(data, "{}{x} {y}", if index == 0 { 'M' } else { ' ' });
        }
        data.extend((!kept.is_empty()).then_some('Z'));
    }
    data
}

/// One pass that drops a point when it adds only a sliver to the line so far.
fn simplified(ring: &[Point], tolerance: f64) -> Vec<Point> {
    let mut kept: Vec<Point> = ring.first().copied().into_iter().collect();
    for pair in ring.windows(2).skip(1) {
        let (&[point, next], Some(&last)) = (pair, kept.last()) else {
            continue;
        };
        let area =
            (point[0] - last[0]) * (next[1] - last[1]) - (point[1] - last[1]) * (next[0] - last[0]);
        let span = distance(last, next);
        if area.abs() > tolerance * span || span > 8.0 * tolerance {
            kept.push(point);
        }
    }
    kept.extend(ring.last().filter(|&last| Some(last) != ring.first()));
    kept
}
