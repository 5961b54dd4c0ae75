//! Changing the map: its picture, where each region lies on it, and the borders that follow from that.

use geo::{Area, Densify, Distance, Euclidean, LineString, Point, Polygon};
use itertools::Itertools;

use super::storing::{JPEG_QUALITY, remade};
use super::{Draft, Edited, List, Subject, tracing};
use crate::base::picture::pixels;
use crate::base::{Error, Result, limits};
use crate::pack::read::lists::{corners, middle};
use crate::pack::read::place::File;
use crate::pack::replacement::rescaled;
use crate::pack::spec::MAP_PICTURES;
use crate::pack::{Picture, write};

/// Across and down the picture, each from 0 to 1.
pub type Tap = [f64; 2];

type Outline = Vec<[u32; 2]>;

/// Each region is by its key. With none, one is added.
pub enum MapEdit {
    /// By its file's name.
    Picture(String, Vec<u8>),
    /// Evens out the light on a photograph of a drawing.
    Whiten,
    /// Drops the picture or the downloaded outlines.
    AsDiagram,
    Find(Option<String>, Tap),
    /// Adds the ground beyond a river or a road.
    Extend(String, Tap),
    Corners(Option<String>, Vec<Tap>),
    /// Where its name goes.
    Place(Option<String>, Tap),
    /// Joins two regions, or parts them.
    Border(String, String),
}

const MOST_CORNERS: usize = 500;

fn no_picture() -> Error {
    Error::stale("This war has no picture of a map that can be read.").hint("Bring one.")
}

impl Draft {
    /// The name of its file, and its size.
    pub fn map_picture(&self) -> Option<(&'static str, [u32; 2])> {
        let name = MAP_PICTURES
            .into_iter()
            .find(|name| self.file(name).is_some())?;
        Some((name, self.picture(name, limits::MAP_PICTURE_SIDE)?.size))
    }

    /// As a campaign would keep it.
    pub fn picture(&self, name: &str, longest_side: u32) -> Option<Picture> {
        crate::pack::read::pictures::remade(
            &pixels::Codecs,
            self.file(name)?,
            crate::base::picture::Setting::on_paper(longest_side),
        )
        .ok()
    }

    pub fn has_downloaded_map(&self) -> bool {
        self.file(File::Map.id()).is_some()
    }

    pub(super) fn edit_map(&mut self, edit: MapEdit) -> Result<Edited> {
        let whole = |label: &str| Edited {
            label: label.to_owned(),
            next: Subject::List(List::Regions),
        };
        match edit {
            MapEdit::Picture(name, bytes) => {
                self.replace_picture(remade(&name, &bytes, crate::pack::read::pictures::MAP)?)?;
                Ok(whole("bringing a picture of the map"))
            }
            MapEdit::Whiten => {
                let jpeg = pixels::jpeg(
                    &tracing::whitened(self.pixels(limits::MAP_PICTURE_SIDE)?),
                    JPEG_QUALITY,
                );
                self.replace_picture(jpeg.map_err(|_| no_picture())?)?;
                Ok(whole("whitening the paper"))
            }
            MapEdit::AsDiagram => {
                MAP_PICTURES
                    .into_iter()
                    .chain([File::Map.id()])
                    .for_each(|name| self.write(name, None));
                self.change_grid(List::Regions, |grid| grid.remove_column("outline"))?;
                Ok(whole("drawing the map as a diagram"))
            }
            MapEdit::Find(key, tap) => {
                let outline = self.traced(key.as_deref(), tap, false)?;
                self.set_outline(key, outline)
            }
            MapEdit::Extend(key, tap) => {
                let outline = self.traced(Some(&key), tap, true)?;
                self.set_outline(Some(key), outline)
            }
            MapEdit::Corners(key, taps) => {
                let outline: Outline = taps
                    .iter()
                    .map(|&tap| self.pixel(tap))
                    .dedup()
                    .try_collect()?;
                if !(3..=MOST_CORNERS).contains(&outline.len())
                    || shape(&outline).unsigned_area() < 1.0
                {
                    return Err(
                        Error::refused("Those corners enclose nothing.").hint(format!(
                            "Tap from 3 to {MOST_CORNERS}, in order round the region."
                        )),
                    );
                }
                self.set_outline(key, outline)
            }
            MapEdit::Place(key, tap) => {
                let (place, key) = (self.pixel(tap)?, self.or_new_region(key)?);
                self.set_place(&key, place)?;
                Ok(Edited {
                    label: format!("placing {}", self.describe(List::Regions, &key)?),
                    next: Subject::Item(List::Regions, key),
                })
            }
            MapEdit::Border(key, other) => {
                let [id, other] = [&key, &other]
                    .map(|key| self.row(List::Regions, key).map(|(grid, row)| grid.id(row)));
                let (id, other) = (id?, other?);
                let mut beside = self.neighbours(&id);
                match beside.contains(&other) {
                    true => beside.retain(|id| *id != other),
                    false => beside.push(other),
                }
                self.set_borders(&id, &beside)?;
                Ok(Edited {
                    label: format!("a border of {}", self.describe(List::Regions, &key)?),
                    next: Subject::Item(List::Regions, key),
                })
            }
        }
    }

    fn pixels(&self, longest_side: u32) -> Result<image::RgbImage> {
        let bytes = self
            .map_picture()
            .and_then(|(name, _)| self.file(name))
            .ok_or_else(no_picture)?;
        Ok(pixels::decode(bytes, longest_side)
            .map_err(|_| no_picture())?
            .pixels)
    }

    fn pixel(&self, tap: Tap) -> Result<[u32; 2]> {
        let (_, size) = self.map_picture().ok_or_else(no_picture)?;
        Ok([0, 1].map(|axis| (tap[axis].clamp(0.0, 1.0) * f64::from(size[axis])).round() as u32))
    }

    /// Regions keep their places on it. Those of a diagram mean nothing on a picture.
    fn replace_picture(&mut self, jpeg: Vec<u8>) -> Result<()> {
        let old = self.map_picture().map(|(_, size)| size);
        MAP_PICTURES
            .into_iter()
            .for_each(|name| self.write(name, None));
        self.write("map.jpg", Some(jpeg));
        let (_, new) = self.map_picture().ok_or_else(no_picture)?;
        self.change_grid(List::Regions, |grid| {
            for row in grid
                .items()
                .collect_vec()
                .into_iter()
                .filter(|_| old != Some(new))
            {
                let moved = |points: Option<Outline>| {
                    points
                        .into_iter()
                        .flatten()
                        .filter_map(|point| Some(rescaled(point, old?, new)))
                        .collect_vec()
                };
                let place = ["x", "y"]
                    .map(|axis| grid.text(row, axis).replace(',', ".").parse::<f64>().ok());
                let place = moved(
                    place[0]
                        .zip(place[1])
                        .map(|(x, y)| vec![[x as u32, y as u32]]),
                )
                .pop();
                for (axis, column) in ["x", "y"].into_iter().enumerate() {
                    grid.set(
                        row,
                        column,
                        &place
                            .map(|place| place[axis].to_string())
                            .unwrap_or_default(),
                    );
                }
                if let Some(outline) = corners(grid.raw(row, "outline")) {
                    grid.set(row, "outline", &write::corners(&moved(Some(outline))));
                }
            }
        })
    }

    /// Each by its region's key and id.
    fn outlines(&self) -> Vec<(String, String, Outline)> {
        let Ok(grid) = self.grid(List::Regions) else {
            return Vec::new();
        };
        let outline = |(row, key)| {
            Some((
                key,
                grid.id(row),
                corners(grid.raw(row, "outline")).filter(|corners| !corners.is_empty())?,
            ))
        };
        grid.keys().into_iter().filter_map(outline).collect()
    }

    fn traced(&self, key: Option<&str>, tap: Tap, is_added: bool) -> Result<Outline> {
        let (_, size) = self.map_picture().ok_or_else(no_picture)?;
        let as_taps = |outline: &Outline| {
            outline
                .iter()
                .map(|corner| [0, 1].map(|axis| f64::from(corner[axis]) / f64::from(size[axis])))
                .collect_vec()
        };
        let (own, others): (Vec<_>, Vec<_>) = self
            .outlines()
            .into_iter()
            .partition(|(other, ..)| Some(other.as_str()) == key);
        let own = own.first().filter(|_| is_added).map(|own| as_taps(&own.2));
        let others = others.iter().map(|other| as_taps(&other.2)).collect_vec();
        let found = tracing::outline(&self.pixels(tracing::SIDE)?, tap, &others, own.as_deref())
            .ok_or_else(|| {
                let cause = if is_added {
                    "No free ground that touches the region was found there."
                } else {
                    "No line was found round that spot."
                };
                Error::refused(cause).hint("Tap well inside it, or tap its corners instead.")
            })?;
        found
            .into_iter()
            .map(|corner| self.pixel(corner))
            .dedup()
            .collect()
    }

    fn or_new_region(&mut self, key: Option<String>) -> Result<String> {
        if let Some(key) = key {
            return Ok(key);
        }
        let name = self.unused_name(List::Regions, "Region", self.items(List::Regions).len() + 1);
        self.add(List::Regions, &name)?;
        Ok(self
            .items(List::Regions)
            .pop()
            .map(|item| item.key)
            .unwrap_or_default())
    }

    fn set_place(&mut self, key: &str, place: [u32; 2]) -> Result<()> {
        let (_, row) = self.row(List::Regions, key)?;
        self.change_grid(List::Regions, |grid| {
            ["x", "y"]
                .into_iter()
                .zip(place)
                .for_each(|(axis, at)| grid.set(row, axis, &at.to_string()))
        })
    }

    /// Borders that were set by hand stay as they are.
    fn set_outline(&mut self, key: Option<String>, outline: Outline) -> Result<Edited> {
        let (key, (_, size)) = (
            self.or_new_region(key)?,
            self.map_picture().ok_or_else(no_picture)?,
        );
        let ((grid, row), all) = (self.row(List::Regions, &key)?, self.outlines());
        let touched = |outline: &Outline| {
            let others = all.iter().filter(|(other, _, theirs)| {
                *other != key && share_a_border(outline, theirs, size)
            });
            others.map(|(_, id, _)| id.clone()).collect_vec()
        };
        let (was, is) = (
            all.iter()
                .find(|own| own.0 == key)
                .map(|own| touched(&own.2))
                .unwrap_or_default(),
            touched(&outline),
        );
        let mut beside = self.neighbours(&grid.id(row));
        beside.retain(|id| is.contains(id) || !was.contains(id));
        beside.extend(is.into_iter().filter(|id| !was.contains(id)));
        self.change_grid(List::Regions, |grid| {
            grid.set(row, "outline", &write::corners(&outline))
        })?;
        self.set_place(&key, middle(&outline).unwrap_or_default())?;
        self.set_borders(&grid.id(row), &beside)?;
        Ok(Edited {
            label: format!("outlining {}", self.describe(List::Regions, &key)?),
            next: Subject::Item(List::Regions, key),
        })
    }

    fn neighbours(&self, id: &str) -> Vec<String> {
        let own = self.row(List::Regions, id).map(|(grid, row)| {
            self.named(List::Regions, "neighbours", grid.raw(row, "neighbours"))
        });
        own.unwrap_or_default()
    }

    /// In the rows at both ends of each.
    pub(super) fn set_borders(&mut self, id: &str, beside: &[String]) -> Result<()> {
        let grid = self.grid(List::Regions)?;
        let wanted = |row| {
            let (other, held) = (
                grid.id(row),
                self.named(List::Regions, "neighbours", grid.raw(row, "neighbours")),
            );
            let wanted = match other == id {
                true => beside
                    .iter()
                    .filter(|other| *other != id)
                    .unique()
                    .cloned()
                    .collect_vec(),
                false if beside.contains(&other) => held
                    .iter()
                    .cloned()
                    .chain([id.to_owned()])
                    .unique()
                    .collect(),
                false => held.iter().filter(|other| *other != id).cloned().collect(),
            };
            (wanted != held).then_some((row, wanted))
        };
        let changes = grid.items().filter_map(wanted).collect_vec();
        self.change_grid(List::Regions, |grid| {
            changes
                .iter()
                .for_each(|(row, ids)| grid.set(*row, "neighbours", &ids.join("; ")))
        })
    }
}

fn shape(outline: &Outline) -> Polygon {
    Polygon::new(
        outline
            .iter()
            .map(|corner| corner.map(f64::from))
            .collect::<LineString>(),
        Vec::new(),
    )
}

/// A finger is out by about a hundredth of the picture. Regions that meet at a corner are that near only briefly.
fn share_a_border(one: &Outline, other: &Outline, size: [u32; 2]) -> bool {
    let [one, other] = [one, other].map(shape);
    let smaller = one.unsigned_area().min(other.unsigned_area()).sqrt();
    let near = (0.012 * f64::from(size[0].max(size[1])))
        .min(0.06 * smaller)
        .max(1.0);
    if Euclidean.distance(&one, &other) > near {
        return false;
    }
    let steps = Euclidean.densify(one.exterior(), near);
    let beside = steps.lines().filter(|step| {
        [step.start, step.end]
            .iter()
            .all(|&end| Euclidean.distance(&Point::from(end), &other) <= near)
    });
    beside
        .map(|step| Euclidean.distance(step.start_point(), step.end_point()))
        .sum::<f64>()
        > 4.0 * near
}
