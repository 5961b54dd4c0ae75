//! The safety of what a pack may say beyond its lists: its table, its pictures and its places.

use super::{Checker, Ids, Part, setting};
use crate::base::text::excerpt;
use crate::base::{Side, limits};
use crate::pack::faults::Sight;
use crate::pack::tabletop::FACES;
use crate::pack::{Levy, Unit};

const SET_UP_LINES: usize = 12;
const COMMANDERS: usize = 12;
const MOST_TURNS: i32 = 40;

impl Checker<'_> {
    pub(super) fn options_of_the_war(&mut self, terrain: &Ids) {
        let pack = self.pack;
        self.tabletop();
        self.places(terrain);
        for (side, field) in Side::BOTH
            .into_iter()
            .zip(["royalist.commanders", "parliament.commanders"])
        {
            let names = &pack.sides[side].commanders;
            self.range(
                setting(field),
                "The number of commanders",
                names.len().min(999) as u16,
                0..=COMMANDERS as i32,
            );
            names
                .iter()
                .take(COMMANDERS)
                .for_each(|name| self.name(setting(field), name));
        }
        let stored: usize = pack
            .pictures
            .values()
            .map(|picture| picture.stored_bytes())
            .sum();
        if stored > limits::PACK_PICTURE_BYTES || pack.pictures.len() > limits::PACK_PICTURES {
            let (count, size) = (limits::PACK_PICTURES, limits::PACK_PICTURE_BYTES >> 20);
            let cause = format_args!(
                "A campaign holds at most {count} pictures, and {size} MiB of them. Use fewer."
            );
            return self.fault(Part::Cards.whole(), cause);
        }
        for (name, _) in pack
            .pictures
            .iter()
            .filter(|(_, picture)| !picture.is_sound())
        {
            self.fault(
                setting(""),
                format_args!("The picture {} is damaged.", excerpt(name)),
            );
        }
    }

    pub(super) fn levy(
        &mut self,
        item: usize,
        levy: Levy,
        [army, big_army, recruit]: [&'static str; 3],
    ) {
        let (at, most) = (
            |field| Part::Units.at(item, field),
            i32::from(limits::UNITS_OF_A_KIND),
        );
        self.range(at(army), "The number of units", levy.army, 0..=most);
        if levy.big_army != levy.army {
            self.range(at(big_army), "The number of units", levy.big_army, 0..=most);
        }
        self.range(
            at(recruit),
            "What is added to the D3",
            levy.recruit.unwrap_or(0),
            -2..=most - 3,
        );
    }

    /// Whether some side has no unit of which this holds.
    pub(super) fn a_side_lacks(&self, wanted: fn(Levy) -> bool) -> bool {
        let has = |side: Side| {
            self.pack
                .units
                .iter()
                .any(|unit: &Unit| wanted(unit.levy(side)))
        };
        !Side::BOTH.into_iter().all(has)
    }

    fn tabletop(&mut self) {
        let Some(tabletop) = &self.pack.tabletop else {
            return;
        };
        tabletop
            .rules
            .iter()
            .for_each(|rules| self.name(setting("tabletop.rules"), rules));
        let lines = tabletop.set_up.len().min(999) as u16;
        self.range(
            setting("tabletop.set-up"),
            "The number of lines",
            lines,
            0..=SET_UP_LINES as i32,
        );
        tabletop
            .set_up
            .iter()
            .take(SET_UP_LINES)
            .for_each(|line| self.name(setting("tabletop.set-up"), line));
        if !self.needs(|game| game.map) {
            return;
        }
        self.name(setting("tabletop.unit"), &tabletop.measure);
        for (heading, faces) in [("weather", &tabletop.weather), ("start", &tabletop.start)] {
            let may_be_none = faces.is_empty() && self.needs(|game| game.umpired);
            if faces.len() != FACES && !may_be_none {
                return self.fault(setting(heading), "This table does not have six faces.");
            }
            faces
                .iter()
                .for_each(|(name, _)| self.name(setting(heading), name));
        }
        let faces = tabletop
            .weather
            .iter()
            .chain(&tabletop.start)
            .map(|face| &face.1);
        for &turns in faces
            .chain(tabletop.daylight.values())
            .chain([&tabletop.turns])
        {
            self.range(
                setting("tabletop.turns"),
                "A number of turns",
                turns,
                -MOST_TURNS..=MOST_TURNS,
            );
        }
        for &side in tabletop.table.iter().chain(&tabletop.big_table) {
            self.range(
                setting("tabletop.table"),
                "A side of the table",
                side,
                1..=255,
            );
        }
    }

    fn places(&mut self, terrain: &Ids) {
        let pack = self.pack;
        let placed = pack.regions.iter().any(|region| region.place.is_some());
        let picture = pack
            .map_picture
            .as_ref()
            .and_then(|name| Some((name, pack.pictures.get(name)?.size)));
        for (item, region) in pack.regions.iter().enumerate() {
            let at = |field| Part::Regions.at(item, field);
            for kind in region.terrain.iter().take(limits::REGIONS) {
                self.refer(at("terrain"), kind, terrain);
            }
            if pack.all_held && region.start.is_none() {
                let cause = format_args!(
                    "With no land grab, someone must hold {} from the start. Add it to a side's starts.",
                    excerpt(&region.id)
                );
                let in_forms = format_args!(
                    "With no land grab, a side must hold {} from the start.",
                    excerpt(&region.name)
                );
                self.fault_either(setting("land-grab"), cause, in_forms);
            }
            let Some(place) = region.place else {
                if placed {
                    let cause = "Other regions have an x and a y, and this has none. Give every region both.";
                    self.fault_either(
                        at("x"),
                        cause,
                        "This region is not on the map yet. Tap where it lies.",
                    );
                }
                continue;
            };
            for (axis, field) in ["x", "y"].into_iter().enumerate() {
                match picture {
                    Some((name, size)) if place[axis] > size[axis] => {
                        let [width, height] = size;
                        let cause = format_args!(
                            "{} is off {name}, which is {width} by {height} pixels. Count from its top left corner.",
                            place[axis]
                        );
                        self.fault_either(
                            at(field),
                            cause,
                            "This region lies off the picture. Tap where it is.",
                        );
                        if self.faults.sight == Sight::Forms {
                            break;
                        }
                    }
                    _ => {}
                }
            }
        }
    }
}
