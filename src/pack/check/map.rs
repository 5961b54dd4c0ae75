//! The map's share of the safety checks. The first year ends only when no region is free, so
//! armies must be able to reach them all.

use super::{Checker, Ids, Part, setting};
use crate::base::text::plain;
use crate::base::text::{excerpt, list};
use crate::base::{Side, limits};
use crate::pack::PackSpec;
use crate::pack::Shape;
use crate::pack::{Landmarks, Town};

impl Checker<'_> {
    pub(super) fn map(&mut self, ids: &Ids) {
        let regions = &self.pack.regions;
        let mut borders = Vec::with_capacity(regions.len());
        for (item, region) in regions.iter().enumerate() {
            let at = |field| Part::Regions.at(item, field);
            self.name(at("name"), &region.name);
            self.aliases(at("aliases"), &region.aliases);
            borders.push(self.region_list(at("neighbours"), &region.neighbours, ids));
        }
        self.both_ways(&mut borders, ids);
        // An umpire's armies go wherever the umpire says.
        if !self.needs(|game| game.umpired) {
            self.one_piece(&borders, ids);
        }
        self.starts();
        self.outlines();
    }

    /// Reports each one-way border, and completes it so that it is not also taken for a gap.
    fn both_ways(&mut self, borders: &mut [Vec<usize>], ids: &Ids) {
        let regions = &self.pack.regions;
        for here in 0..borders.len() {
            let spot = Part::Regions.at(here, "neighbours");
            // A duplicate has been reported, and its neighbours mean the original.
            let original = ids.item(&regions[here].id).unwrap_or(here);
            for index in 0..borders[here].len() {
                let there = borders[here][index];
                if there == original {
                    self.fault(
                        spot,
                        format_args!("{} cannot border itself. Take it out.", self.region(here)),
                    );
                } else if !borders[there].contains(&original) {
                    let (a, b) = (self.region(here), self.region(there));
                    let cause = format_args!(
                        "One-way border: {a} lists {b}, but {b} does not list {a}. \
                         Put the border in both rows, or in neither."
                    );
                    let in_forms = format_args!(
                        "{a} borders {b}, but {b} does not border {a}. Tick it there, or untick it here."
                    );
                    self.fault_either(spot.and(there), cause, in_forms);
                    borders[there].push(original);
                }
            }
        }
    }

    fn one_piece(&mut self, borders: &[Vec<usize>], ids: &Ids) {
        let regions = &self.pack.regions;
        let mut reached = vec![false; regions.len()];
        let mut pieces: Vec<Vec<usize>> = Vec::new();
        for start in 0..regions.len() {
            if reached[start] || ids.item(&regions[start].id) != Some(start) {
                continue;
            }
            reached[start] = true;
            let mut piece = vec![start];
            let mut next = 0;
            while let Some(&here) = piece.get(next) {
                piece.extend(
                    borders[here]
                        .iter()
                        .filter(|&&there| !std::mem::replace(&mut reached[there], true)),
                );
                next += 1;
            }
            pieces.push(piece);
        }
        pieces.sort_by_key(|piece| std::cmp::Reverse(piece.len()));
        for piece in pieces.iter().skip(1) {
            let names = excerpt(&list(piece.iter().map(|&item| self.region(item)), "and"));
            let cause = format_args!(
                "The map is in {} pieces: {names} cannot be reached from the rest. \
                 Add a border that joins them.",
                pieces.len()
            );
            self.fault(Part::Regions.at(piece[0], "neighbours"), cause);
        }
    }

    fn starts(&mut self) {
        let regions = &self.pack.regions;
        if !self.needs(PackSpec::has_years) || self.unread.contains(&Part::Regions) {
            return;
        }
        if regions.len() < 2 {
            return self.fault_either(
                Part::Regions.whole(),
                "A campaign needs at least two regions. Add a row for each.",
                "A campaign needs at least two regions. Add them to the map.",
            );
        }
        for (side, field) in [
            (Side::Royalist, "royalist.starts"),
            (Side::Parliament, "parliament.starts"),
        ] {
            if regions.iter().all(|region| region.start != Some(side)) {
                let fix = "Name at least one, as in starts = [\"its-id\"]";
                self.fault_either(
                    setting(field),
                    format_args!("This side has no starting region. {fix}."),
                    format!(
                        "No region is held by {} at the start. Give them one.",
                        self.pack.side(side)
                    ),
                );
            }
        }
    }

    fn outlines(&mut self) {
        let Landmarks { towns, rivers } = &self.pack.landmarks;
        let is_named = |town: &Town| {
            town.name.chars().count() <= limits::NAME_CHARS && plain(&town.name) == town.name
        };
        if towns.len() > limits::TOWNS || !towns.iter().all(is_named) {
            let (most, letters) = (limits::TOWNS, limits::NAME_CHARS);
            self.fault(
                Part::Shapes.whole(),
                format_args!(
                    "A map has at most {most} towns, each with a plain name \
                of up to {letters} characters."
                ),
            );
        }
        let backdrop = self.pack.backdrop.iter().flatten().chain(rivers);
        let mut points: usize = backdrop.clone().map(Vec::len).sum();
        if !backdrop
            .flatten()
            .chain(towns.iter().map(|town| &town.place))
            .all(on_earth)
        {
            self.fault(Part::Shapes.whole(), OFF_EARTH);
        }
        for (item, region) in self.pack.regions.iter().enumerate() {
            points += region.outline.len();
            let Some(shape) = &region.shape else { continue };
            points += shape.polygons.iter().flatten().map(Vec::len).sum::<usize>();
            if let Some(cause) = flaw(shape) {
                self.fault(Part::Shapes.at(item, ""), cause);
            }
        }
        if points > limits::MAP_POINTS {
            let most = limits::MAP_POINTS;
            let cause = format_args!(
                "The map has {points} points, and may have at most {most}. Simplify it."
            );
            self.fault(Part::Shapes.whole(), cause);
        }
    }
}

const OFF_EARTH: &str =
    "A point is not a longitude (-180 to 180) and a latitude (-90 to 90). Save the map as WGS 84.";

/// NaN and infinity fail these comparisons too.
fn on_earth(&[x, y]: &[f64; 2]) -> bool {
    x.abs() <= 180.0 && y.abs() <= 90.0
}

/// Why an outline cannot be drawn.
fn flaw(shape: &Shape) -> Option<&'static str> {
    let rings = || shape.polygons.iter().flatten();
    let points = || rings().flatten();

    if shape.polygons.is_empty()
        || shape.polygons.iter().any(Vec::is_empty)
        || rings().any(|ring| ring.len() < 3)
    {
        return Some("Part of this outline has fewer than three points. Draw it again.");
    }
    if !on_earth(&shape.label) || !points().all(on_earth) {
        return Some(OFF_EARTH);
    }
    // A drawing is scaled by its width and height.
    let first = shape.polygons[0][0][0];
    let spreads = |axis: usize| points().any(|point| (point[axis] - first[axis]).abs() > 1e-7);
    (!spreads(0) || !spreads(1)).then_some("This outline encloses nothing. Draw it again.")
}
