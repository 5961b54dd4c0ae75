//! A new pack, from nothing but a map: its regions and borders, with plain armies and cards to change.

mod borders;

use std::cmp::Reverse;

use geo::{BoundingRect, Centroid, MultiPoint};
use itertools::Itertools;
use serde_json::json;

use super::features::{self, Feature};
use super::{Polygon, Shape, foreign, merge, read};
use crate::base::names::{fold, slug};
use crate::base::text::{cell, excerpt, list};
use crate::base::{Error, Result, limits, picture};

const SETTINGS: &str = include_str!("pack.toml");

pub struct Starter {
    pub files: Vec<(String, Vec<u8>)>,
    /// What was guessed.
    pub remarks: Vec<String>,
}

/// A region of a drawn map.
#[derive(Clone, Debug, PartialEq)]
pub struct Spot {
    pub name: String,
    pub place: [u32; 2],
}

/// With no names wanted, it takes every feature that has an area. `property` holds their names.
pub fn from_geojson(bytes: &[u8], wanted: &[String], property: Option<&str>) -> Result<Starter> {
    let bytes = foreign::as_geojson(bytes)?;
    let text = read::plain_text(&bytes).map_err(Error::refused)?;
    let mut remarks = Vec::new();
    let features =
        features::read(&text).map_err(|(_, cause)| Error::refused(format!("{cause}.")))?;
    let (key, others) = naming_property(&features, wanted, property)?;
    if !others.is_empty() {
        let others = excerpt(&list(others, "and"));
        remarks.push(format!(
            "The regions go by the map's property \"{}\", which is a guess. It also has {others}.",
            excerpt(key)
        ));
    }
    let name_of = |feature: &Feature| {
        feature
            .names()
            .find(|(other, _)| *other == key)
            .map(|(_, name)| name)
    };
    let named = features
        .iter()
        .filter(|feature| !feature.is_scenery())
        .filter_map(|feature| Some((name_of(feature)?, feature)))
        .collect_vec();
    let all = || named.iter().map(|(name, _)| name).unique();
    let on_offer = || {
        format!(
            "Its {key} property has: {}.",
            list(all().take(limits::REGIONS), "and")
        )
    };
    let picked = match wanted {
        [] => all().map(|name| fold(name)).unique().collect_vec(),
        wanted => wanted.iter().map(|name| fold(name)).unique().collect(),
    };
    if picked.len() > limits::REGIONS {
        let error = Error::refused(format!(
            "That is {} regions, and a pack may have {}.",
            picked.len(),
            limits::REGIONS
        ));
        return Err(error.hint("Name the ones that you want.").hint(on_offer()));
    }
    let mut regions: Vec<(&String, Vec<Polygon>)> = Vec::new();
    for folded in &picked {
        let parts = named
            .iter()
            .filter(|(name, _)| fold(name) == *folded)
            .collect_vec();
        let areas = parts
            .iter()
            .flat_map(|(_, feature)| feature.polygons())
            .collect_vec();
        let (count, polygons) = (areas.len(), merge::merged(areas));
        if count > 1 && merge::lie_apart(&polygons) {
            remarks.push(format!(
                "{count} features are called {}, and some lie far apart. They are joined as one \
                region. If they are different places, rename them in the map and start again.",
                parts[0].0
            ));
        }
        regions.extend(
            parts
                .first()
                .filter(|_| !polygons.is_empty())
                .map(|(name, _)| (name, polygons)),
        );
    }
    let missing = wanted
        .iter()
        .filter(|name| regions.iter().all(|region| fold(region.0) != fold(name)));
    match excerpt(&list(missing, "or")) {
        none if none.is_empty() => {}
        missing => {
            return Err(
                Error::refused(format!("The map has no area called {missing}.")).hint(on_offer()),
            );
        }
    }
    let shapes = regions
        .iter()
        .map(|(_, polygons)| Shape::new(polygons.clone(), None))
        .collect_vec();
    let mut borders = borders::shared(&shapes);
    features::simplify(regions.iter_mut().map(|region| &mut region.1).collect());
    let gaps = borders::across_gaps(
        &regions
            .iter()
            .map(|region| merge::area(&region.1))
            .collect_vec(),
        &borders,
    );
    borders.extend(&gaps);
    let crossings = borders::join_pieces(
        &mut borders,
        &shapes.iter().map(|shape| shape.label).collect_vec(),
    );

    let outlines = regions.iter().map(|(name, polygons)| {
        let geometry = json!({"type": "MultiPolygon", "coordinates": polygons});
        json!({"type": "Feature", "properties": {"name": name}, "geometry": geometry})
    });
    let map = json!({"type": "FeatureCollection", "features": outlines.collect_vec()}).to_string();
    let names = regions.iter().map(|region| region.0.as_str()).collect_vec();
    let mut starter = assemble(
        &names,
        &borders,
        None,
        ("map.geojson".to_owned(), map.into_bytes()),
    )?;
    if !gaps.is_empty() {
        let pairs = gaps
            .iter()
            .map(|&[a, b]| format!("{} and {}", names[a], names[b]))
            .join("; ");
        remarks.push(format!(
            "These run side by side with a gap between them, and are made neighbours. Check them: \
            {pairs}."
        ));
    }
    starter.remarks.splice(..0, remarks);
    starter.remarks.extend(crossings.iter().map(|&[a, b]| {
        format!(
            "{} and {} do not touch. They are made neighbours so that every region can be reached.",
            names[a], names[b]
        )
    }));
    Ok(starter)
}

/// `borders` are pairs of places in `spots`.
pub fn from_picture(bytes: Vec<u8>, spots: &[Spot], borders: &[[usize; 2]]) -> Result<Starter> {
    let extension = picture::extension(&bytes)
        .map_err(|flaw| Error::refused(format!("The map {}.", flaw.cause())).hint(flaw.fix()))?;
    let names = spots.iter().map(|spot| spot.name.as_str()).collect_vec();
    assemble(
        &names,
        borders,
        Some(spots),
        (format!("map.{extension}"), bytes),
    )
}

/// Its regions are still to be added, and so are the sides' starts.
#[cfg(feature = "print")]
pub fn without_a_map() -> Vec<(String, Vec<u8>)> {
    let settings = SETTINGS
        .split_inclusive('\n')
        .filter(|line| !line.contains('{'));
    plain_files(settings.collect(), b"id,name,neighbours\n".into())
}

fn plain_files(settings: String, regions: Vec<u8>) -> Vec<(String, Vec<u8>)> {
    let files = [
        ("pack.toml", settings.into_bytes()),
        ("regions.csv", regions),
        ("units.csv", include_bytes!("units.csv").into()),
        ("cards.csv", include_bytes!("cards.csv").into()),
    ];
    files.map(|(name, bytes)| (name.to_owned(), bytes)).into()
}

/// The property that names most of what is wanted, or else the likeliest name. With it come any that did as well.
fn naming_property<'f>(
    features: &'f [Feature],
    wanted: &[String],
    asked: Option<&str>,
) -> Result<(&'f str, Vec<&'f str>)> {
    let by_key = features.iter().flat_map(Feature::names).into_group_map();
    let keys = features
        .iter()
        .flat_map(Feature::names)
        .map(|(key, _)| key)
        .unique()
        .collect_vec();
    let wanted: Vec<String> = wanted.iter().map(|name| fold(name)).collect();
    let fitness = |key: &&str| {
        let words = by_key[key]
            .iter()
            .filter(|name| name.contains(char::is_alphabetic))
            .map(|name| fold(name))
            .unique()
            .collect_vec();
        let (found, lower) = (
            wanted.iter().filter(|name| words.contains(name)).count(),
            key.to_lowercase(),
        );
        (
            found,
            !words.is_empty(),
            lower == "name",
            lower.contains("nam"),
        )
    };
    let names = |key: &str| {
        by_key[key]
            .iter()
            .filter(|name| name.contains(char::is_alphabetic))
            .unique()
            .count()
    };
    let key = match asked {
        Some(asked) => keys
            .iter()
            .find(|key| **key == asked)
            .map(|&key| (key, Vec::new())),
        None => {
            let mut best = keys.iter().copied().max_set_by_key(fitness);
            let centres = if best.len() > 1 {
                centres(features)
            } else {
                Vec::new()
            };
            best.sort_by_cached_key(|key| {
                Reverse((names(key) > 1 && lie_together(&centres, key), names(key)))
            });
            best.split_first()
                .map(|(&key, others)| (key, others.to_vec()))
        }
    };
    key.ok_or_else(|| match asked {
        Some(asked) if !keys.is_empty() => Error::refused(format!(
            "The map has no property called \"{}\".",
            excerpt(asked)
        ))
        .hint(format!(
            "Choose from: {}.",
            list(keys.iter().take(200), "or")
        )),
        _ => Error::refused("The map's features have no names.")
            .hint("Give each a name property, in geojson.io or QGIS."),
    })
}

fn centres<'a, 'f>(features: &'a [Feature<'f>]) -> Vec<(&'a Feature<'f>, geo::Point)> {
    let centre = |feature: &Feature| merge::area(&feature.polygons().ok()?).centroid();
    features
        .iter()
        .filter_map(|feature| Some((feature, centre(feature)?)))
        .collect()
}

/// The parts of a country lie together, and the patches of a kind of land all over the map.
fn lie_together(centres: &[(&Feature, geo::Point)], key: &str) -> bool {
    let spread = |points: Vec<geo::Point>| {
        MultiPoint(points)
            .bounding_rect()
            .map_or(0.0, |it| it.width() * it.height())
    };
    let named = centres.iter().filter_map(|(feature, centre)| {
        Some((feature.names().find(|(other, _)| *other == key)?.1, *centre))
    });
    let each: f64 = named.into_group_map().into_values().map(spread).sum();
    each <= 1.5 * spread(centres.iter().map(|it| it.1).collect())
}

fn assemble(
    names: &[&str],
    borders: &[[usize; 2]],
    spots: Option<&[Spot]>,
    map: (String, Vec<u8>),
) -> Result<Starter> {
    if !(2..=limits::REGIONS).contains(&names.len()) {
        return Err(Error::refused(format!(
            "A campaign has 2 to {} regions, and this has {}.",
            limits::REGIONS,
            names.len()
        )));
    }
    // In a command, a number means a battle.
    let id = |region: usize| match slug(names[region]) {
        word if word.contains(char::is_alphabetic) => word,
        _ => format!("region-{}", region + 1),
    };
    let mut sheet = csv::Writer::from_writer("\u{feff}".as_bytes().to_vec());
    let _ = sheet.write_record(["id", "name", "neighbours", "value", "terrain", "x", "y"]);
    for (region, name) in names.iter().enumerate() {
        let beside = borders::beside(borders, region)
            .sorted()
            .dedup()
            .map(id)
            .join(", ");
        let [x, y] = spots.map_or_else(Default::default, |spots| {
            spots[region].place.map(|at| at.to_string())
        });
        let _ = sheet.write_record([
            id(region),
            cell(name),
            beside,
            String::new(),
            String::new(),
            x,
            y,
        ]);
    }
    let [first, second] = borders::farthest_apart(borders, names.len());
    let settings = SETTINGS
        .replace("{first}", &id(first))
        .replace("{second}", &id(second));
    Ok(Starter {
        files: [
            plain_files(settings, sheet.into_inner().unwrap_or_default()),
            vec![map],
        ]
        .concat(),
        remarks: vec![format!(
            "The sides start in {} and {}, as far apart as may be.",
            names[first], names[second]
        )],
    })
}
