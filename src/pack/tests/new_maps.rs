//! Packs that are started from maps as people draw and download them.

use itertools::Itertools;
use serde_json::{Value, json};

use crate::pack::{Pack, starter};

fn patch(properties: Value, [west, south, east, north]: [f64; 4]) -> Value {
    let ring = [
        [west, south],
        [east, south],
        [east, north],
        [west, north],
        [west, south],
    ];
    json!({"type": "Feature", "properties": properties, "geometry": {"type": "Polygon", "coordinates": [ring]}})
}

fn row(names: &[&str]) -> Vec<Value> {
    let named = |(name, at): (&&str, u8)| {
        patch(
            json!({"name": name}),
            [at.into(), 50.0, (at + 1).into(), 51.0],
        )
    };
    names.iter().zip(0..).map(named).collect()
}

/// With all that is said of it.
fn started(features: Vec<Value>) -> (Pack, String) {
    let map = json!({"type": "FeatureCollection", "features": features}).to_string();
    let made = starter::from_geojson(map.as_bytes(), &[], None).unwrap();
    (
        crate::game::read_pack(&made.files).unwrap().pack,
        made.remarks.join("\n"),
    )
}

#[test]
fn cells_become_one_outline_for_each_realm_with_its_name_in_the_middle() {
    let cell = |(x, y): (u8, u8)| {
        let soil = ["clay", "sand", "peat", "chalk", "loam"][usize::from(x + 2 * y) % 5];
        patch(
            json!({"soil": soil, "realm": if x < 5 { "Mercia" } else { "Anglia" }}),
            [x, y, x + 1, y + 1].map(f64::from),
        )
    };
    let (pack, said) = started((0..10).cartesian_product(0..6).map(cell).collect());
    assert!(
        said.contains("property \"realm\", which is a guess. It also has soil."),
        "{said}"
    );
    let shapes = pack
        .regions
        .iter()
        .map(|region| region.shape.as_ref().unwrap());
    assert_eq!(
        shapes
            .map(|shape| (shape.polygons.concat().len(), shape.label))
            .collect_vec(),
        [(1, [2.5, 3.0]), (1, [7.5, 3.0])]
    );
}

#[test]
fn outlines_that_run_close_are_neighbours_and_those_that_meet_at_a_corner_are_not() {
    for gap in [0.002, 0.01, 0.02] {
        let quarters = [
            ("A", 0.0, 0.0),
            ("B", 1.0, 0.0),
            ("C", 0.0, 1.0),
            ("D", 1.0, 1.0),
        ];
        let (pack, said) = started(
            quarters
                .map(|(name, x, y)| {
                    patch(json!({"name": name}), [x + gap, y + gap, x + 1.0, y + 1.0])
                })
                .into(),
        );
        let borders = pack
            .regions
            .iter()
            .map(|region| region.neighbours.concat())
            .collect_vec();
        assert_eq!(borders, ["bc", "ad", "ad", "bc"], "{gap}");
        assert!(
            said.contains("with a gap between them") && !said.contains("do not touch"),
            "{said}"
        );
    }
}

#[test]
fn namesakes_that_lie_far_apart_are_told_of_and_parts_that_touch_are_not() {
    let (_, said) = started(row(&["Newport", "Gwent", "Powys", "Dyfed", "Newport"]));
    assert!(
        said.contains("2 features are called Newport, and some lie far apart"),
        "{said}"
    );
    let (pack, said) = started(row(&["Newport", "Newport", "Gwent"]));
    assert_eq!((pack.regions.len(), said.lines().count()), (2, 1), "{said}");
}

#[test]
fn names_that_differ_by_a_mark_that_spells_are_different_regions() {
    let names = ["ガンダ", "カンタ", "पुणे", "पाणी", "चित्तौड़"];
    assert_eq!(
        started(row(&names))
            .0
            .regions
            .iter()
            .map(|region| region.id.as_str())
            .collect_vec(),
        names
    );
}

#[test]
fn a_map_brings_its_own_towns_and_rivers() {
    let landmark = |properties, kind, at| {
        json!({"type": "Feature", "properties": properties,
        "geometry": {"type": kind, "coordinates": at}})
    };
    let mut features = row(&["Fen", "Wold"]);
    let map = |features: &[Value]| {
        json!({"type": "FeatureCollection", "features": features})
            .to_string()
            .into_bytes()
    };
    let mut files = starter::from_geojson(&map(&features), &[], None)
        .unwrap()
        .files;
    features.extend([
        landmark(
            json!({"town": true, "name": "Ely"}),
            "Point",
            json!([0.2, 50.1]),
        ),
        landmark(
            json!({"river": true}),
            "LineString",
            json!([[0.1, 50.9], [1.9, 50.2]]),
        ),
        landmark(json!({"town": true}), "Point", json!([1.2, 50.1])),
    ]);
    files.last_mut().unwrap().1 = map(&features);
    let read = crate::game::read_pack(&files).unwrap();
    assert!(read.remarks[0].starts_with("map.geojson, feature 5: This is not drawn."));
    assert_eq!(
        json!(read.pack.landmarks),
        json!({"towns": [{"name": "Ely", "place": [0.2, 50.1]}], "rivers": [[[0.1, 50.9], [1.9, 50.2]]]})
    );
    #[cfg(feature = "print")]
    assert_eq!(
        crate::game::read_pack(&crate::pack::write::files(&read.pack))
            .unwrap()
            .pack,
        read.pack
    );
}
