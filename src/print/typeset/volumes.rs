//! Divides a long book or audit, since Typst holds all of a document's pages at once.

use serde_json::{Map, Value, json};

/// Of the report's text, with something for each item.
const VOLUME_WEIGHT: usize = 900_000;
/// A line of the list of rolls takes far more memory than its letters would say.
const ITEM_WEIGHT: usize = 60;
const CHAPTERS: &str = "years";

/// In the order that they are printed. Whatever else the report has is in every volume.
const LISTS: [&str; 6] = [CHAPTERS, "sums", "flags", "rulings", "throws", "rolls"];

fn weight(item: &Value) -> usize {
    item.to_string().len() + ITEM_WEIGHT
}

fn taken(fields: &mut Value, list: &str) -> Vec<Value> {
    fields
        .get_mut(list)
        .and_then(Value::as_array_mut)
        .map(std::mem::take)
        .unwrap_or_default()
}

/// Copies of `whole` that have its `lists` between them, none much heavier than `most`.
fn shared_out(
    mut whole: Value,
    lists: &[&str],
    most: usize,
    parts: fn(&str, Value) -> Vec<Value>,
) -> Vec<Value> {
    let items: Vec<_> = lists
        .iter()
        .flat_map(|&list| {
            taken(&mut whole, list)
                .into_iter()
                .flat_map(move |item| parts(list, item))
                .map(move |item| (list, weight(&item), item))
        })
        .collect();
    let total: usize = items.iter().map(|item| item.1).sum();
    let count = total.div_ceil(most).max(1);
    let (mut shares, mut so_far) = (vec![whole.clone()], 0);
    for (list, weight, item) in items {
        if so_far >= total.div_ceil(count) * shares.len() {
            shares.push(whole.clone());
        }
        so_far += weight;
        shares
            .last_mut()
            .and_then(|share| share[list].as_array_mut())
            .into_iter()
            .zip([item])
            .for_each(|(own, item)| own.push(item));
    }
    shares
}

/// A chapter or a sum may be too much by itself.
fn in_parts(list: &str, item: Value) -> Vec<Value> {
    let own = match list {
        CHAPTERS => &["chronicle", "notes", "battles", "rolled_for"][..],
        "sums" => &["terms"],
        _ => return vec![item],
    };
    let mut parts = shared_out(item, own, VOLUME_WEIGHT / 4, |_, item| vec![item]);
    for part in parts.iter_mut().skip(1) {
        part["title"] = format!("{}, continued", part["title"].as_str().unwrap_or_default()).into();
        without(part, &["map", "tallies"]);
    }
    parts
}

fn without(report: &mut Value, fields: &[&str]) {
    for (_, value) in report
        .as_object_mut()
        .into_iter()
        .flat_map(Map::iter_mut)
        .filter(|(name, _)| fields.contains(&name.as_str()))
    {
        *value = if value.is_array() {
            json!([])
        } else {
            Value::Null
        };
    }
}

pub(super) fn of(report: Value) -> Vec<Value> {
    let mut volumes = shared_out(report, &LISTS, VOLUME_WEIGHT, in_parts);
    let has_chapters = |volume: &Value| {
        volume[CHAPTERS]
            .as_array()
            .is_some_and(|all| !all.is_empty())
    };
    let (count, last_of_story) = (
        volumes.len(),
        volumes.iter().rposition(has_chapters).unwrap_or(0),
    );
    for (index, volume) in volumes.iter_mut().enumerate().filter(|_| count > 1) {
        volume["volume"] =
            json!({"number": index + 1, "of": count, "ends_the_story": index == last_of_story});
        if index != last_of_story {
            without(volume, &["chart", "tally_charts"]);
        }
        if index > 0 {
            without(volume, &["foreword"]);
        }
    }
    volumes
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_item_is_in_one_volume_in_its_order_and_none_is_heavy() {
        let items = |count: usize| {
            (0..count)
                .map(|nth| json!([nth, "word ".repeat(200)]))
                .collect::<Vec<_>>()
        };
        let year = |battles| json!({"title": "A year", "map": {}, "notes": items(3), "battles": items(battles)});
        let volumes = of(
            json!({"years": [year(10), year(2000)], "rolls": items(1500), "chart": {}, "volume": null}),
        );
        assert_eq!(volumes.len(), 5);
        assert!(
            volumes
                .iter()
                .all(|volume| weight(volume) < VOLUME_WEIGHT * 5 / 4)
        );
        let all = |within: &[Value], list: &str| {
            within
                .iter()
                .flat_map(|it| it[list].as_array().unwrap().clone())
                .collect::<Vec<_>>()
        };
        assert_eq!(all(&volumes, "rolls"), items(1500));
        assert_eq!(
            all(&all(&volumes, "years"), "battles"),
            [items(10), items(2000)].concat()
        );
        let endings: Vec<_> = volumes
            .iter()
            .map(|it| it["volume"]["ends_the_story"] == true && it["chart"].is_object())
            .collect();
        assert_eq!(endings, [false, false, true, false, false]);
    }
}
