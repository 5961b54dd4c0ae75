//! The features of a GeoJSON file, and the outlines that they make.

use geo::{LineString, Simplify};
use geojson::{Geometry, GeometryValue, Position};
use serde::Deserialize;
use serde_json::value::RawValue;
use serde_json::{Map, Value};

use super::{Polygon, Shape, Town};
use crate::base::limits;
use crate::base::text::{capitalised, excerpt};

type Point = [f64; 2];

const EXPORT: &str = "Open it in mapshaper.org or QGIS, and export it as GeoJSON with each region's name as a property";

// Raw values, so that one bad feature is not the end of the file, and spare outlines are never parsed.
#[derive(Deserialize)]
#[serde(expecting = "a FeatureCollection")]
struct Collection<'a> {
    #[serde(rename = "type")]
    kind: Option<String>,
    #[serde(borrow)]
    features: Option<Vec<&'a RawValue>>,
}

#[derive(Default, Deserialize)]
pub struct Feature<'a> {
    id: Option<Value>,
    properties: Option<Map<String, Value>>,
    #[serde(borrow)]
    geometry: Option<&'a RawValue>,
}

/// The error is why there are none, and on which line if one is at fault.
pub fn read(text: &str) -> Result<Vec<Feature<'_>>, (Option<usize>, String)> {
    let collection: Collection = serde_json::from_str(text).map_err(|error| {
        let cause = capitalised(&excerpt(&error.to_string()));
        (
            Some(error.line()),
            format!("This is not GeoJSON. {cause}. Save it again"),
        )
    })?;
    let cause = match (collection.features, collection.kind.as_deref()) {
        (Some(features), _) if features.len() <= limits::MAP_FEATURES => {
            return Ok(features
                .into_iter()
                .map(|raw| serde_json::from_str(raw.get()).unwrap_or_default())
                .collect());
        }
        (Some(_), _) => format!(
            "There are over {} features. Export only the country that you need",
            limits::MAP_FEATURES
        ),
        (None, Some("Topology")) => format!("This is TopoJSON, not GeoJSON. {EXPORT}"),
        (None, Some("Feature")) => {
            format!("This is a single feature, and each region needs its own. {EXPORT}")
        }
        (None, Some(kind @ ("GeometryCollection" | "Polygon" | "MultiPolygon"))) => {
            format!("This is a bare {kind}, with no names, and not a FeatureCollection. {EXPORT}")
        }
        (None, _) => format!("This is not GeoJSON: it has no list of features. {EXPORT}"),
    };
    Err((None, cause))
}

fn as_name(value: &Value) -> Option<String> {
    match value {
        Value::String(text) => Some(excerpt(text.trim())).filter(|name| !name.is_empty()),
        Value::Number(number) => Some(number.to_string()),
        _ => None,
    }
}

impl Feature<'_> {
    fn property(&self, key: &str) -> Option<&Value> {
        self.properties.as_ref()?.get(key)
    }

    /// What it is called in the usual places, the likeliest first.
    pub fn usual_names(&self) -> impl Iterator<Item = String> {
        let properties = ["id", "ID", "name", "Name", "NAME"].map(|key| self.property(key));
        let values = [self.id.as_ref()].into_iter().chain(properties).flatten();
        values.filter(|value| value.is_string()).filter_map(as_name)
    }

    /// Each property that could be a name, by its key.
    pub fn names(&self) -> impl Iterator<Item = (&str, String)> {
        let properties = self.properties.iter().flatten();
        properties.filter_map(|(key, value)| Some((key.as_str(), as_name(value)?)))
    }

    /// Land that is drawn, but not fought over.
    pub fn is_backdrop(&self) -> bool {
        self.is("backdrop")
    }

    pub fn is(&self, kind: &str) -> bool {
        self.property(kind) == Some(&Value::Bool(true))
    }

    /// It is drawn, but is no region.
    pub fn is_scenery(&self) -> bool {
        ["backdrop", "town", "river"]
            .into_iter()
            .any(|kind| self.is(kind))
    }

    fn shape(&self) -> Option<GeometryValue> {
        Some(
            serde_json::from_str::<Geometry>(self.geometry?.get())
                .ok()?
                .value,
        )
    }

    pub fn town(&self) -> Option<Town> {
        let GeometryValue::Point { coordinates } = self.shape()? else {
            return None;
        };
        let name = ["name", "Name", "NAME"]
            .into_iter()
            .find_map(|key| as_name(self.property(key)?))?;
        Some(Town {
            name,
            place: point(&coordinates)?,
        })
    }

    pub fn river(&self) -> Option<Vec<Vec<Point>>> {
        let lines = match self.shape()? {
            GeometryValue::LineString { coordinates } => vec![coordinates],
            GeometryValue::MultiLineString { coordinates } => coordinates,
            _ => return None,
        };
        lines
            .iter()
            .map(|line| line.iter().map(point).collect())
            .collect()
    }

    /// Most maps' `label` is a name. Only a pair of numbers says where the name goes.
    pub fn label(&self) -> Option<Point> {
        Point::deserialize(self.property("label")?)
            .ok()
            .map(rounded)
    }

    /// There is at least one.
    pub fn polygons(&self) -> Result<Vec<Polygon>, &'static str> {
        const NO_AREA: &str =
            "This feature is not a Polygon or a MultiPolygon. Draw the region as an area.";
        const NO_RINGS: &str =
            "The coordinates are not rings of [longitude, latitude]. Draw it again.";
        let geometry: Geometry =
            serde_json::from_str(self.geometry.ok_or(NO_AREA)?.get()).map_err(|_| NO_RINGS)?;

        let ring = |ring: &Vec<Position>| ring.iter().map(point).collect();
        let polygons = areas(&geometry)
            .into_iter()
            .map(|rings| rings.iter().map(ring).collect());
        let polygons: Vec<Polygon> = polygons.collect::<Option<_>>().ok_or(NO_RINGS)?;
        if polygons.is_empty() {
            Err(NO_AREA)
        } else {
            Ok(polygons)
        }
    }
}

fn point(position: &Position) -> Option<Point> {
    position.as_slice().first_chunk().copied().map(rounded)
}

fn areas(geometry: &Geometry) -> Vec<&geojson::PolygonType> {
    match &geometry.value {
        GeometryValue::Polygon { coordinates } => vec![coordinates],
        GeometryValue::MultiPolygon { coordinates } => coordinates.iter().collect(),
        GeometryValue::GeometryCollection { geometries } => {
            geometries.iter().flat_map(areas).collect()
        }
        _ => Vec::new(),
    }
}

/// To about a metre. Longer fractions would bloat the ledger, and might not read back the same.
pub fn rounded(point: Point) -> Point {
    // Some maps carry on past the date line, to keep a region in one piece.
    let [x, y] = point;
    let x = if x.abs() > 180.000_005 && x.abs() <= 360.0 {
        x - 360.0 * x.signum()
    } else {
        x
    };
    [x, y].map(|degrees| (degrees * 1e5).round() / 1e5)
}

/// Whether it crosses the date line.
pub fn leaps(ring: &[Point]) -> bool {
    ring.windows(2)
        .any(|edge| (edge[0][0] - edge[1][0]).abs() > 180.0)
}

impl Shape {
    pub(super) fn new(polygons: Vec<Polygon>, label: Option<Point>) -> Shape {
        let label = label.unwrap_or_else(|| {
            let mut whole = polygons.clone();
            for point in whole
                .iter_mut()
                .flatten()
                .filter(|ring| leaps(ring))
                .flatten()
            {
                point[0] = point[0].rem_euclid(360.0);
            }
            rounded(inside(&whole))
        });
        Shape { label, polygons }
    }
}

/// Thins out outlines that have more points than a ledger may hold. It says whether it had to.
pub fn simplify(mut outlines: Vec<&mut Vec<Polygon>>) -> bool {
    let points = |outlines: &[&mut Vec<Polygon>]| {
        outlines
            .iter()
            .flat_map(|polygons| polygons.iter())
            .flatten()
            .map(Vec::len)
            .sum::<usize>()
    };
    if points(&outlines) <= limits::MAP_POINTS {
        return false;
    }
    // From ten metres up, until the ledger is quick to read again.
    for tolerance in (0..9).map(|step| 1e-4 * 3_f64.powi(step)) {
        for polygons in &mut outlines {
            let thinned: Vec<Polygon> = polygons
                .iter()
                .filter_map(|rings| thinned(rings, tolerance))
                .collect();
            if !thinned.is_empty() {
                **polygons = thinned;
            }
        }
        if points(&outlines) <= limits::MAP_POINTS / 5 {
            break;
        }
    }
    true
}

/// None for an island too small to show.
fn thinned(rings: &Polygon, tolerance: f64) -> Option<Polygon> {
    // In stretches, as a long jagged line takes time as the square of its points.
    let ring = |ring: &Vec<Point>| {
        let stretches = ring
            .chunks(500)
            .map(|stretch| LineString::from(stretch.to_vec()).simplify(tolerance));
        Some(stretches.flatten().map(Point::from).collect::<Vec<_>>()).filter(|ring| ring.len() > 3)
    };
    let (outer, holes) = rings.split_first()?;
    Some(
        [ring(outer)?]
            .into_iter()
            .chain(holes.iter().filter_map(ring))
            .collect(),
    )
}

/// A place for the name: the middle of a wide stretch of land, far from the north and south ends.
///
/// The centre of gravity will not do, since for a crescent it lies outside.
pub fn inside(polygons: &[Polygon]) -> Point {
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
