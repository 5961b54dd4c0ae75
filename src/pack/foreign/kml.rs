//! KML and KMZ, as Google My Maps and Google Earth export them.

use quick_xml::events::Event;
use quick_xml::{Reader, XmlVersion, escape};
use serde::Serialize;
use serde_json::{Map, Value, json};

use crate::base::text::excerpt;
use crate::base::{Error, Result, limits};
use crate::pack::Polygon;
use crate::pack::read::plain_text;

const PROPERTIES: usize = 200;
/// More would not fit in a GeoJSON file of the largest size.
const POINTS: usize = 3_000_000;

#[derive(Default)]
struct Placemark {
    properties: Map<String, Value>,
    polygons: Vec<Polygon>,
    /// The property that the next value is for.
    key: String,
}

#[derive(Serialize)]
#[serde(tag = "type")]
struct MultiPolygon {
    coordinates: Vec<Polygon>,
}

#[derive(Serialize)]
#[serde(tag = "type")]
struct Feature {
    properties: Map<String, Value>,
    geometry: MultiPolygon,
}

fn refused(cause: impl std::fmt::Display) -> Error {
    Error::refused(cause.to_string()).hint("Export the map again, as KML or GeoJSON.")
}

pub fn as_geojson(bytes: &[u8]) -> Result<Vec<u8>> {
    let documents = match bytes.starts_with(super::ZIP) {
        true => super::unpacked(
            bytes,
            |name| name.ends_with(".kml") && !name.contains("/."),
            limits::MAP_FILE_BYTES,
        )?
        .unwrap_or_default(),
        false => vec![(String::new(), bytes.to_vec())],
    };
    if documents.is_empty() {
        return Err(refused(
            "This is a zip file, and no KML can be read from it.",
        ));
    }
    let (mut json, mut count) = (br#"{"type":"FeatureCollection","features":["#.to_vec(), 0);
    for (_, document) in documents {
        areas(
            &plain_text(&document).map_err(Error::refused)?,
            &mut |feature| {
                count += 1;
                if count > limits::MAP_FEATURES {
                    return Err(refused(format_args!(
                        "There are over {} areas.",
                        limits::MAP_FEATURES
                    )));
                }
                json.extend((count > 1).then_some(b','));
                serde_json::to_writer(&mut json, &feature).map_err(refused)
            },
        )?;
    }
    if count == 0 {
        let error = Error::refused(
            "This has no areas: it is not KML, or has only pins, lines or a link to a map.",
        );
        return Err(
            error.hint("Draw each region as a closed shape, and export the map itself as KML.")
        );
    }
    Ok([json, b"]}".into()].concat())
}

/// Pins and lines are no regions, and are passed over.
fn areas(text: &str, found: &mut dyn FnMut(Feature) -> Result<()>) -> Result<()> {
    let (mut reader, mut words, mut points) = (Reader::from_str(text), String::new(), 0);
    let (mut mark, mut is_in_polygon, mut is_outer, mut depth) =
        (None::<Placemark>, false, false, 0);
    loop {
        let event = reader.read_event().map_err(|cause| {
            refused(format_args!(
                "This KML is damaged: {}.",
                excerpt(&cause.to_string())
            ))
        })?;
        match (event, &mut mark) {
            (Event::Eof, _) if depth > 0 => return Err(refused("This KML is cut short.")),
            (Event::Eof, _) => return Ok(()),
            (Event::Start(tag), open) => {
                depth += 1;
                words.clear();
                match (tag.local_name().into_inner(), open) {
                    ("Placemark", open) => *open = Some(Placemark::default()),
                    ("Polygon", Some(mark)) => {
                        mark.polygons.push(Polygon::new());
                        is_in_polygon = true;
                    }
                    (ring @ ("outerBoundaryIs" | "innerBoundaryIs"), _) => {
                        is_outer = ring == "outerBoundaryIs"
                    }
                    ("Data" | "SimpleData", Some(mark)) => {
                        let name = tag.try_get_attribute("name").ok().flatten();
                        mark.key = name
                            .and_then(|it| it.normalized_value(XmlVersion::Implicit1_0).ok())
                            .map(|it| excerpt(&it))
                            .unwrap_or_default();
                    }
                    _ => {}
                }
            }
            (Event::Text(text), _) => words.push_str(&text),
            (Event::CData(text), _) => words.push_str(&text),
            (Event::GeneralRef(name), _) => {
                words.push_str(&escape::unescape(&format!("&{};", &*name)).unwrap_or_default())
            }
            (Event::End(tag), open) => {
                depth -= 1;
                match (tag.local_name().into_inner(), open.as_mut()) {
                    ("Placemark", Some(_)) => {
                        let Placemark {
                            properties,
                            mut polygons,
                            ..
                        } = open.take().unwrap_or_default();
                        polygons.retain(|rings| !rings.is_empty());
                        if !polygons.is_empty() {
                            found(Feature {
                                properties,
                                geometry: MultiPolygon {
                                    coordinates: polygons,
                                },
                            })?;
                        }
                    }
                    ("Polygon", _) => is_in_polygon = false,
                    ("name", Some(mark)) => mark.note("name".to_owned(), &words),
                    ("value" | "SimpleData", Some(mark)) => mark.note(mark.key.clone(), &words),
                    ("coordinates", Some(mark)) if is_in_polygon => {
                        points += words.split_ascii_whitespace().take(POINTS + 1).count();
                        if points > POINTS {
                            return Err(refused(format_args!("There are over {POINTS} points.")));
                        }
                        if let Some(rings) = mark.polygons.last_mut() {
                            rings.insert(if is_outer { 0 } else { rings.len() }, ring(&words)?);
                        }
                    }
                    _ => {}
                }
            }
            _ => {}
        }
    }
}

impl Placemark {
    fn note(&mut self, key: String, value: &str) {
        if self.properties.len() < PROPERTIES && !value.trim().is_empty() {
            self.properties
                .entry(key)
                .or_insert(json!(excerpt(value.trim())));
        }
    }
}

/// "longitude,latitude,height longitude,latitude,height …"
fn ring(written: &str) -> Result<Vec<[f64; 2]>> {
    let point = |point: &str| {
        let mut figures = point
            .split(',')
            .map(|figure| figure.parse::<f64>().ok().filter(|it| it.abs() <= 360.0));
        let read = figures.next().flatten().zip(figures.next().flatten());
        read.map(<[f64; 2]>::from).ok_or_else(|| {
            refused(format_args!(
                "\"{}\" is not a longitude and a latitude.",
                excerpt(point)
            ))
        })
    };
    written
        .replace(", ", ",")
        .split_whitespace()
        .map(point)
        .collect()
}
