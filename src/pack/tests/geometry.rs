//! `map.geojson`.

use serde_json::{Value, json};

use super::{Folder, built_in, populous};
use crate::base::limits;
use crate::pack::Pack;

/// The built-in pack, with its list of features changed. The first is Lancashire's.
fn redrawn(change: impl FnOnce(&mut Vec<Value>)) -> Folder {
    let mut map: Value = serde_json::from_str(&populous().text("map.geojson")).unwrap();
    change(map["features"].as_array_mut().unwrap());
    populous().with("map.geojson", map.to_string())
}

fn polygon(ring: Value) -> Value {
    json!({ "type": "Polygon", "coordinates": [ring] })
}

#[test]
fn a_map_from_another_program_is_read() {
    let horseshoe = json!([
        [0, 0, 12],
        [9, 0, 12],
        [9, 9],
        [6.123456789012345, 9],
        [6, 1],
        [1, 1],
        [1, 9],
        [0, 9]
    ]);
    let feature =
        json!({ "id": 7, "properties": { "NAME": "Lancashire" }, "geometry": polygon(horseshoe) });
    let pack = redrawn(|features| features[0] = feature).pack();
    let shape = pack.regions[0].shape.as_ref().unwrap();
    assert_eq!(shape.polygons[0][0][3], [6.12346, 9.0]);
    let [x, y] = shape.label;
    assert!(
        (7.0..8.0).contains(&x) && y == 4.5,
        "{x}, {y} is not in the thicker arm"
    );
    assert!(serde_json::from_str::<Pack>(&serde_json::to_string(&pack).unwrap()).unwrap() == pack);
}

#[test]
fn the_map_may_be_absent_or_show_more_than_is_played() {
    assert!(
        populous()
            .without("map.geojson")
            .pack()
            .regions
            .iter()
            .all(|region| region.shape.is_none())
    );
    let spare = json!({ "id": "scotland", "geometry": polygon(json!([[0, 0], [1, 0], [1, 1]])) });
    assert!(redrawn(|features| features.push(spare)).pack() == built_in("populous"));
}

#[test]
fn bad_features() {
    for (key, value, cause) in [
        ("id", Value::Null, "does not say which region"),
        ("properties", json!(3), "does not say which region"),
        ("properties", json!({ "label": [0, 91] }), "latitude"),
        ("geometry", Value::Null, "not a Polygon"),
        (
            "geometry",
            json!({ "type": "Point", "coordinates": [0, 0] }),
            "not a Polygon",
        ),
        (
            "geometry",
            json!({ "type": "MultiPolygon", "coordinates": [[]] }),
            "not rings",
        ),
        ("geometry", polygon(json!([[0, 0], [1]])), "not rings"),
        (
            "geometry",
            polygon(json!([[0, 0], [1, 1]])),
            "fewer than three",
        ),
        (
            "geometry",
            polygon(json!([[0, 0], [1, 0], [2, 0]])),
            "encloses nothing",
        ),
        (
            "geometry",
            polygon(json!([[0, 0], [1e308, 0], [2, 2]])),
            "WGS 84",
        ),
    ] {
        redrawn(|features| features[0][key] = value).has_fault("map.geojson, feature 1", cause);
    }
}

#[test]
fn outlines_and_regions_must_match() {
    let twice = redrawn(|features| features.push(features[0].clone()));
    assert!(super::brought::remarks(&twice).contains("Features 1 and 15 all name Lancashire"));
    redrawn(|features| features[0]["id"] = json!("lancs")).has_faults(&[
        ("map.geojson", "lancashire has no outline"),
        ("map.geojson, feature 1", "no region \"lancs\""),
    ]);
    let elsewhere = redrawn(|features| {
        features
            .iter_mut()
            .for_each(|feature| feature["id"] = json!("gaul"))
    });
    elsewhere.has_fault("map.geojson", "not of the regions in regions.csv");
}

#[test]
fn what_is_not_a_map_or_is_too_large() {
    populous()
        .with("map.geojson", "\n<svg>")
        .has_fault("map.geojson, line 2", "not GeoJSON");
    let deep = format!("{{\"features\":{}", "[".repeat(100_000));
    populous()
        .with("map.geojson", deep)
        .has_fault("map.geojson, line 1", "not GeoJSON");
    redrawn(|features| features.resize(50_001, Value::Null))
        .has_fault("map.geojson", "over 50000 features");
    let ring = (0..limits::MAP_POINTS)
        .map(|n| {
            let turn = n as f64 / 16_000.0;
            json!([turn.cos(), 50.0 + turn.sin()])
        })
        .collect();
    let fine = redrawn(|features| features[0]["geometry"] = polygon(ring));
    assert!(super::brought::remarks(&fine).contains("keeps simpler ones"));
}
