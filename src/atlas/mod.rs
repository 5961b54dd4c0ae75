//! A pack's regions laid out for drawing: outlines, a place for every name, and arrows between them.
//!
//! Lengths are in the atlas's own units, from its top left corner. It is about [`WIDTH`] by
//! [`HEIGHT`] at most, so a template scales everything, lettering included, by one factor.

mod diagram;
mod labels;
mod land;
mod landmarks;
mod outlines;

use std::sync::{Arc, Mutex, PoisonError};

use serde::Serialize;

use crate::base::Id;
use crate::pack::Pack;
use labels::Label;

const WIDTH: f64 = 1000.0;
const HEIGHT: f64 = 1300.0;

type Point = [f64; 2];

#[derive(Serialize)]
pub struct Atlas {
    pub width: f64,
    pub height: f64,
    /// The pack has no geometry, so regions are boxes joined by their `borders`.
    pub diagram: bool,
    /// In the pack's order.
    pub regions: Vec<AtlasRegion>,
    pub borders: Vec<[Point; 2]>,
    /// Land that is not fought over, as SVG path data.
    pub backdrop: String,
    /// SVG path data.
    pub rivers: String,
    pub towns: Vec<landmarks::AtlasTown>,
    /// The club's own drawn map, which lies under the boxes.
    pub picture: Option<Id>,
    /// A corner that no region reaches, for the title.
    pub cartouche: Option<Label>,
}

#[derive(Serialize)]
pub struct AtlasRegion {
    pub id: Id,
    pub name: String,
    pub capital: bool,
    /// What it counts towards victory, if not 1.
    pub value: Option<u8>,
    /// SVG path data.
    pub outline: String,
    /// The same with fewer points, for a small map.
    pub rough_outline: String,
    /// The outline follows the club's picture, which must show through it.
    pub traced: bool,
    /// A point inside the region. A crowded label may stand away from it.
    pub centre: Point,
    pub label: Label,
}

#[derive(Serialize)]
pub struct Arrow {
    pub from: Point,
    pub to: Point,
}

impl Atlas {
    /// The same as `new`. A server draws one map on page after page, so the last is kept.
    pub fn of(pack: &Arc<Pack>) -> Option<Arc<Atlas>> {
        static LAST: Mutex<Option<(Arc<Pack>, Arc<Atlas>)>> = Mutex::new(None);
        let last = || LAST.lock().unwrap_or_else(PoisonError::into_inner);
        let kept = last().clone().filter(|(drawn, _)| drawn == pack);
        if let Some((_, atlas)) = kept {
            return Some(atlas);
        }
        let atlas = Arc::new(Atlas::new(pack)?);
        *last() = Some((pack.clone(), atlas.clone()));
        Some(atlas)
    }

    /// None for a game without a map.
    pub fn new(pack: &Pack) -> Option<Atlas> {
        if pack.regions.is_empty() {
            return None;
        }
        let shapes: Option<Vec<_>> = pack
            .regions
            .iter()
            .map(|region| region.shape.as_ref())
            .collect();
        Some(match shapes.filter(|_| pack.map_picture.is_none()) {
            Some(shapes) => outlines::draw(pack, &shapes),
            None => diagram::draw(pack),
        })
    }

    /// An attack on `target` from whichever of `bases` gives the clearest arrow.
    pub fn arrow<'a>(&self, bases: impl Iterator<Item = &'a Id>, target: &str) -> Option<Arrow> {
        let label = |id: &str| {
            self.regions
                .iter()
                .find(|region| region.id == id)
                .map(|region| &region.label)
        };
        let target = label(target)?;
        let clutter = |arrow: &Arrow| {
            let crossed = self
                .regions
                .iter()
                .filter(|region| region.label.crosses(arrow.from, arrow.to));
            let ideal = 6.0 * target.text_size;
            crossed.count() as f64 * WIDTH + (distance(arrow.from, arrow.to) - ideal).abs()
        };
        let mut arrows: Vec<Arrow> = bases
            .filter_map(|base| Some(between(label(base)?, target)))
            .collect();
        if arrows.is_empty() {
            // A ruling or a house rule allowed an attack from nowhere near.
            let reach = target.width / 2.0 + 4.0 * target.text_size;
            arrows.extend(
                [[-1.0, 0.0], [1.0, 0.0], [0.0, -0.7], [0.0, 0.7]].map(|[x, y]| {
                    let from = [target.x + x * reach, target.y + y * reach];
                    let from = [
                        from[0].clamp(0.0, self.width),
                        from[1].clamp(0.0, self.height),
                    ];
                    Arrow {
                        from: from.map(tidy),
                        to: target.edge_towards(from).map(tidy),
                    }
                }),
            );
        }
        arrows
            .into_iter()
            .min_by(|a, b| clutter(a).total_cmp(&clutter(b)))
    }
}

/// Each arrow keeps to its own right, so that two regions can attack each other.
fn between(base: &Label, target: &Label) -> Arrow {
    let (from, to) = (
        base.edge_towards(target.centre()),
        target.edge_towards(base.centre()),
    );
    let step = 0.55 * target.text_size / distance(from, to).max(1.0);
    let aside =
        |[x, y]: Point| [x - (to[1] - from[1]) * step, y + (to[0] - from[0]) * step].map(tidy);
    Arrow {
        from: aside(from),
        to: aside(to),
    }
}

fn distance(a: Point, b: Point) -> f64 {
    ((a[0] - b[0]).powi(2) + (a[1] - b[1]).powi(2)).sqrt()
}

/// A tenth of a unit is finer than a printer, and rounding hides any difference between computers.
fn tidy(length: f64) -> f64 {
    if length.is_finite() {
        (length * 10.0).round() / 10.0
    } else {
        0.0
    }
}

/// The top left corner of the box around some points, and its size.
fn bounds(points: impl Iterator<Item = Point>) -> (Point, Point) {
    let (low, high) = points.fold(([f64::MAX; 2], [f64::MIN; 2]), |(low, high), [x, y]| {
        (
            [low[0].min(x), low[1].min(y)],
            [high[0].max(x), high[1].max(y)],
        )
    });
    (
        low,
        [high[0] - low[0], high[1] - low[1]].map(|side| side.max(1e-9)),
    )
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::app::tests::built_in;
    use crate::pack::Region;

    fn assert_clear(atlas: &Atlas) {
        for (index, a) in atlas.regions.iter().enumerate() {
            let band = if atlas.diagram {
                2.0 * diagram::FRAME * a.label.text_size
            } else {
                0.0
            };
            let whole = Label {
                width: a.label.width + band,
                height: a.label.height + band,
                ..a.label
            };
            assert!(
                whole.is_within(atlas.width, atlas.height),
                "{} is off the map",
                a.name
            );
            for b in &atlas.regions[..index] {
                assert!(
                    !a.label.overlaps(&b.label, 0.0),
                    "{} overlaps {}",
                    a.name,
                    b.name
                );
            }
        }
    }

    #[test]
    fn every_name_of_the_built_in_map_stands_on_its_region() {
        let atlas = Atlas::new(&built_in("populous")).unwrap();
        assert_clear(&atlas);
        assert!(
            atlas
                .regions
                .iter()
                .all(|region| distance(region.centre, region.label.centre()) < 40.0)
        );
    }

    #[test]
    fn each_built_in_map_has_rivers_and_towns_that_cover_no_name() {
        let england = Atlas::new(&built_in("populous")).unwrap().towns;
        assert_eq!(
            [0, 1, 2].map(|nth| england[nth].name.as_str()),
            ["London", "Oxford", "York"]
        );
        for pack in crate::game::War::all()
            .map(|war| war.pack())
            .chain([built_in("populous")])
        {
            let atlas = Atlas::new(&pack).unwrap();
            assert!(
                atlas.towns.len() >= 10 && atlas.rivers.len() > 100,
                "{}: {}",
                pack.name,
                atlas.towns.len()
            );
            let names = atlas
                .regions
                .iter()
                .map(|it| &it.label)
                .chain(atlas.towns.iter().map(|it| &it.label));
            assert!(
                itertools::Itertools::array_combinations(names).all(|[a, b]| !a.overlaps(b, 0.0))
            );
        }
    }

    #[test]
    fn names_that_share_one_point_are_moved_apart() {
        let mut pack = built_in("populous");
        for region in &mut pack.regions {
            region.name = "Marches of the Long-Winded Lords ".repeat(3);
            region.shape.as_mut().unwrap().label = [-1.5, 52.5];
        }
        assert_clear(&Atlas::new(&pack).unwrap());
    }

    #[test]
    fn no_border_of_a_diagram_passes_behind_a_third_region() {
        let mut pack = built_in("populous");
        pack.regions
            .iter_mut()
            .for_each(|region| region.shape = None);
        let atlas = Atlas::new(&pack).unwrap();
        assert_clear(&atlas);
        assert_eq!(atlas.borders.len(), 23);
        for &[from, to] in &atlas.borders {
            assert_eq!(
                atlas
                    .regions
                    .iter()
                    .filter(|region| region.label.crosses(from, to))
                    .count(),
                2
            );
        }
    }

    #[test]
    fn a_diagram_has_room_for_one_region_or_a_hundred_around_a_hub() {
        for count in [1, 2, 100] {
            let mut pack = built_in("populous");
            let id = |n: usize| Id::from(format!("shire-{n}"));
            let region = |n| Region {
                id: id(n),
                name: format!("Shire {n} of the Long-Winded Lords of the Marches"),
                neighbours: if n == 0 {
                    (1..count).map(id).collect()
                } else {
                    vec![id(0)]
                },
                shape: None,
                ..pack.regions[0].clone()
            };
            pack.regions = (0..count).map(region).collect();
            assert_clear(&Atlas::new(&pack).unwrap());
        }
    }
}
