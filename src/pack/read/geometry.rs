//! `map.geojson`: which features are which region's outline.

use std::cmp::Reverse;

use indexmap::IndexMap;
use itertools::Itertools;

use super::Reader;
use super::place::{File, Place, Position};
use super::values::Names;
use crate::base::text::{excerpt, list};
use crate::pack::check::Part;
use crate::pack::faults::Sight;
use crate::pack::features::{self, Feature};
use crate::pack::{Landmarks, Polygon, Region, Shape, merge};

const WAY_OUT: &str = "delete this file to have the map drawn as a diagram";
/// More strangers than this are spare outlines, and not misspelt regions.
const STRANGERS_NAMED: usize = 10;

/// Each a region and a feature that has its name, by their places in their lists.
type Pairs = Vec<(usize, usize)>;

fn place(feature: usize) -> Place {
    File::Map.at(Position::Feature(feature + 1))
}

/// The usual names first, and then each property, by how many regions it names.
fn namings(features: &[Feature], regions: &[Region], names: &Names) -> Vec<Pairs> {
    let region = |name: String| {
        let id = names.id(&name);
        regions.iter().position(|region| region.id == id)
    };
    let (mut usual, mut by_property) = (Pairs::new(), IndexMap::<&str, Pairs>::new());
    for (index, feature) in features
        .iter()
        .enumerate()
        .filter(|(_, feature)| !feature.is_scenery())
    {
        usual.extend(
            feature
                .usual_names()
                .find_map(region)
                .map(|region| (region, index)),
        );
        for (key, name) in feature.names().filter(|(_, name)| names.knows(name)) {
            by_property
                .entry(key)
                .or_default()
                .extend(region(name).map(|region| (region, index)));
        }
    }
    let named = |pairs: &Pairs| pairs.iter().unique_by(|pair| pair.0).count();
    let others = by_property.into_values().sorted_by_key(Vec::len);
    [usual]
        .into_iter()
        .chain(others)
        .sorted_by_cached_key(|pairs| Reverse(named(pairs)))
        .collect()
}

impl Reader<'_> {
    /// Gives the regions their outlines, and returns the land that is only a backdrop, and the landmarks.
    pub(super) fn outlines(
        &mut self,
        regions: &mut [Region],
        names: &Names,
    ) -> Option<(Vec<Polygon>, Landmarks)> {
        let text = self.text(File::Map)?;
        let features = match features::read(&text) {
            Ok(features) => features,
            Err((line, cause)) => {
                let place = File::Map.at(line.map_or(Position::Whole, Position::Line));
                return self.give_up(place, format_args!("{cause}, or {WAY_OUT}."));
            }
        };
        if self.unread.contains(&Part::Regions) {
            return None;
        }
        let mut used = vec![false; features.len()];
        let mut flaws = IndexMap::new();
        for pairs in namings(&features, regions, names) {
            for (item, parts) in pairs.into_iter().into_group_map().into_iter().sorted() {
                if regions[item].shape.is_none() {
                    let parts = parts
                        .into_iter()
                        .filter(|&part| !std::mem::replace(&mut used[part], true));
                    let parts = parts.map(|part| (part, &features[part])).collect();
                    flaws.extend(
                        self.outline(item, &mut regions[item], parts)
                            .map(|flaw| (item, flaw)),
                    );
                }
            }
        }
        for (_, (part, cause)) in flaws
            .into_iter()
            .filter(|(item, _)| regions[*item].shape.is_none())
        {
            self.give_up::<()>(place(part), cause);
        }
        // A club that plays on part of the map should not have to edit the outlines.
        if regions.iter().any(|region| region.shape.is_none()) && self.faults.sight == Sight::Files
        {
            self.strangers(&features, &used, regions);
        }
        let scenery = features.iter().filter(|feature| feature.is_backdrop());
        let mut backdrop: Vec<Polygon> = scenery.flat_map(Feature::polygons).flatten().collect();
        let outlines = regions
            .iter_mut()
            .filter_map(|region| Some(&mut region.shape.as_mut()?.polygons));
        if features::simplify(outlines.chain([&mut backdrop]).collect()) {
            self.remark(
                File::Map.whole(),
                "The outlines are finer than a page can show, so the campaign keeps simpler ones.",
            );
        }
        Some((backdrop, self.landmarks(&features)))
    }

    fn landmarks(&mut self, features: &[Feature]) -> Landmarks {
        let mut found = Landmarks::default();
        for (index, feature) in features.iter().enumerate() {
            let (is_town, is_river) = (feature.is("town"), feature.is("river"));
            let drawn = match (is_town, is_river) {
                (true, _) => feature.town().map(|town| found.towns.push(town)),
                (_, true) => feature.river().map(|lines| found.rivers.extend(lines)),
                _ => Some(()),
            };
            if drawn.is_none() {
                self.remark(
                    place(index),
                    "This is not drawn. A town is a Point with a name, and a river a LineString.",
                );
            }
        }
        found
    }

    /// Joins a region's parts. It returns the first that is no area, with the reason.
    fn outline(
        &mut self,
        item: usize,
        region: &mut Region,
        parts: Vec<(usize, &Feature)>,
    ) -> Option<(usize, &'static str)> {
        let (areas, flaws): (Vec<_>, Vec<_>) = (parts.into_iter())
            .map(|(part, feature)| {
                feature
                    .polygons()
                    .map(|polygons| (part, feature, polygons))
                    .map_err(|cause| (part, cause))
            })
            .partition_result();
        if let Some(&(first, feature, _)) = areas.first() {
            if areas.len() > 1 {
                let parts = excerpt(&list(areas.iter().map(|area| area.0 + 1), "and"));
                self.remark(
                    File::Map.whole(),
                    format_args!(
                        "Features {parts} all name {}, and are drawn together.",
                        region.name
                    ),
                );
            }
            self.places.insert((Part::Shapes, item), place(first));
            region.shape = Some(Shape::new(
                merge::merged(areas.into_iter().map(|area| area.2).collect()),
                feature.label(),
            ));
        }
        flaws.into_iter().next()
    }

    fn strangers(&mut self, features: &[Feature], used: &[bool], regions: &[Region]) {
        let spare = features
            .iter()
            .enumerate()
            .filter(|(index, feature)| !used[*index] && !feature.is_scenery());
        let spare = spare.collect_vec();
        let found = used.iter().filter(|&&used| used).count();
        // Most likely the regions are new and the map was left behind: one fault, not a dozen.
        if spare.len() > found && 2 * found < regions.len() {
            let called = spare[0]
                .1
                .names()
                .take(4)
                .map(|(key, name)| format!("{key} \"{name}\""));
            let called = match excerpt(&list(called, "and")) {
                none if none.is_empty() => none,
                called => format!(" Feature {} has {called}.", spare[0].0 + 1),
            };
            let cause = format_args!(
                "This map is not of the regions in regions.csv.{called} Replace it, or {WAY_OUT}."
            );
            self.give_up::<()>(File::Map.whole(), cause);
        } else if spare.len() <= STRANGERS_NAMED {
            for (index, feature) in spare {
                match feature
                    .usual_names()
                    .chain(feature.names().map(|name| name.1))
                    .next()
                {
                    Some(name) => self.faults.add(
                        place(index),
                        format_args!(
                            "There is no region \
                        \"{name}\". Give the feature a region's id, or take it out."
                        ),
                    ),
                    None => drop(self.give_up::<()>(
                        place(index),
                        "This feature does not say which \
                        region it is. Give it the region's id as its id or name.",
                    )),
                }
            }
        }
    }
}
