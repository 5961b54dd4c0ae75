//! `map.geojson`: an outline for each region.

use serde::Deserialize;
use serde_json::value::RawValue;

use super::Reader;
use super::place::{File, Position};
use super::values::Names;
use crate::base::limits;
use crate::base::text::{capitalised, excerpt};
use crate::pack::check::Part;
use crate::pack::{Region, Shape};

type Point = [f64; 2];
type Polygon = Vec<Vec<Point>>;

// Raw values, so that one bad feature is one fault and not the end of the file.
#[derive(Deserialize)]
#[serde(expecting = "a FeatureCollection")]
struct Collection<'a> {
    #[serde(borrow)]
    features: Vec<&'a RawValue>,
}

#[derive(Deserialize)]
struct Feature<'a> {
    #[serde(borrow)]
    id: Option<&'a RawValue>,
    #[serde(borrow)]
    properties: Option<Properties<'a>>,
    #[serde(borrow)]
    geometry: Option<Geometry<'a>>,
}

#[derive(Default, Deserialize)]
struct Properties<'a> {
    #[serde(borrow, alias = "ID")]
    id: Option<&'a RawValue>,
    #[serde(borrow, alias = "Name", alias = "NAME")]
    name: Option<&'a RawValue>,
    #[serde(borrow)]
    label: Option<&'a RawValue>,
}

#[derive(Deserialize)]
struct Geometry<'a> {
    #[serde(rename = "type")]
    kind: String,
    #[serde(borrow)]
    coordinates: Option<&'a RawValue>,
}

/// Longitude, latitude, and the height that some programs add.
#[derive(Deserialize)]
struct Coordinates(f64, f64, #[serde(default)] serde::de::IgnoredAny);

impl Reader<'_> {
    pub(super) fn outlines(&mut self, regions: &mut [Region], names: &Names) -> Option<()> {
        const WAY_OUT: &str = "delete this file to have the map drawn as a diagram";
        let text = self.text(File::Map)?;
        let features = match serde_json::from_str::<Collection>(&text) {
            Ok(collection) => collection.features,
            Err(error) => {
                let place = File::Map.at(Position::Line(error.line()));
                let cause = capitalised(&excerpt(&error.to_string()));
                return self.give_up(
                    place,
                    format_args!("This is not GeoJSON. {cause}. Save it again, or {WAY_OUT}."),
                );
            }
        };
        if features.len() > limits::REGIONS {
            let cause = format_args!(
                "There are over {} features. Keep one for each region.",
                limits::REGIONS
            );
            return self.give_up(File::Map.whole(), cause);
        }
        if self.unread.contains(&Part::Regions) {
            return None;
        }
        let mut strangers = Vec::new();
        for (feature, number) in features.iter().zip(1..) {
            let place = File::Map.at(Position::Feature(number));
            let (called, shape) = match outline(feature) {
                Ok(outline) => outline,
                Err(cause) => {
                    self.give_up::<()>(place, cause);
                    continue;
                }
            };
            let item = |name: &String| {
                let id = names.id(name);
                regions.iter().position(|region| region.id == id)
            };
            match called.iter().find_map(item) {
                None => strangers.push((place, called[0].clone())),
                Some(item) if regions[item].shape.is_some() => {
                    let id = excerpt(&regions[item].id);
                    self.faults.add(
                        place,
                        format_args!("{id} has an outline already. Merge the two features."),
                    );
                }
                Some(item) => {
                    regions[item].shape = Some(shape);
                    self.places.insert((Part::Shapes, item), place);
                }
            }
        }
        // A club that plays on part of the map should not have to edit the outlines.
        if regions.iter().all(|region| region.shape.is_some()) {
            return Some(());
        }
        // Most likely the regions are new and the map was left behind: one fault, not a dozen.
        if 2 * strangers.len() > features.len() {
            let cause = format_args!(
                "This map is not of the regions in regions.csv. Replace it, or {WAY_OUT}."
            );
            return self.give_up(File::Map.whole(), cause);
        }
        for (place, name) in strangers {
            let fix = "Give the feature a region's id, or take it out";
            self.faults
                .add(place, format_args!("There is no region \"{name}\". {fix}."));
        }
        Some(())
    }
}

/// What a feature is called, in at least one way, and its shape.
fn outline(feature: &RawValue) -> Result<(Vec<String>, Shape), &'static str> {
    let feature: Feature = parse(feature).ok_or("This is not a GeoJSON feature. Draw it again.")?;
    let properties = feature.properties.unwrap_or_default();
    let called = [feature.id, properties.id, properties.name]
        .into_iter()
        .flatten();
    let called: Vec<String> = called
        .filter_map(parse::<String>)
        .map(|name| excerpt(&name))
        .collect();
    if called.is_empty() {
        return Err(
            "This feature does not say which region it is. Give it the region's id as its id or name.",
        );
    }
    let polygons: Option<Vec<Vec<Vec<Coordinates>>>> = match feature.geometry {
        Some(Geometry {
            kind,
            coordinates: Some(raw),
        }) if kind == "MultiPolygon" => parse(raw),
        Some(Geometry {
            kind,
            coordinates: Some(raw),
        }) if kind == "Polygon" => parse(raw).map(|only| vec![only]),
        _ => {
            return Err(
                "This feature is not a Polygon or a MultiPolygon. Draw the region as an area.",
            );
        }
    };
    let polygons =
        polygons.ok_or("The coordinates are not rings of [longitude, latitude]. Draw it again.")?;
    let ring = |ring: &Vec<Coordinates>| {
        ring.iter()
            .map(|point| rounded([point.0, point.1]))
            .collect()
    };
    let polygons: Vec<Polygon> = polygons
        .iter()
        .map(|rings| rings.iter().map(ring).collect())
        .collect();
    let label = match properties.label {
        Some(raw) => parse(raw)
            .ok_or("The label is not a [longitude, latitude]. Correct it, or take it out.")?,
        None => inside(&polygons),
    };
    Ok((
        called,
        Shape {
            label: rounded(label),
            polygons,
        },
    ))
}

fn parse<'a, T: Deserialize<'a>>(raw: &'a RawValue) -> Option<T> {
    serde_json::from_str(raw.get()).ok()
}

/// To about a metre. Longer fractions would bloat the ledger, and might not read back the same.
fn rounded(point: Point) -> Point {
    point.map(|degrees| (degrees * 1e5).round() / 1e5)
}

/// A place for the name: the middle of a wide stretch of land, far from the north and south ends.
///
/// The centre of gravity will not do, since for a crescent it lies outside.
fn inside(polygons: &[Polygon]) -> Point {
    const LINES: u8 = 16;
    let mut best = (0.0, [0.0, 0.0]);
    for rings in polygons {
        let latitudes = || rings.iter().flatten().map(|point| point[1]);
        let (south, north) = (
            latitudes().fold(f64::MAX, f64::min),
            latitudes().fold(f64::MIN, f64::max),
        );
        for line in 1..LINES {
            let y = south + (north - south) * f64::from(line) / f64::from(LINES);
            let edges = rings
                .iter()
                .flat_map(|ring| ring.iter().zip(ring.iter().cycle().skip(1)));
            let mut crossings: Vec<f64> = edges
                .filter(|(a, b)| (a[1] > y) != (b[1] > y))
                .map(|(a, b)| a[0] + (b[0] - a[0]) * (y - a[1]) / (b[1] - a[1]))
                .collect();
            crossings.sort_by(f64::total_cmp);
            for &[west, east] in crossings.as_chunks().0 {
                let room = (east - west) * (y - south).min(north - y);
                if room > best.0 {
                    best = (room, [west.midpoint(east), y]);
                }
            }
        }
    }
    best.1
}
