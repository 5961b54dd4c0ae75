//! From files, as people save them, to a [`Pack`].
//!
//! Reading carries on past a fault with a stand-in value, and remembers the row that each item came
//! from. The checks then look at the whole pack, and what they find is traced back to those rows.

pub(super) mod cards;
mod decode;
pub(super) mod effect;
mod geometry;
pub(super) mod headings;
pub(super) mod lists;
pub(super) mod pictures;
pub(super) mod place;
pub(super) mod records;
pub(super) mod settings;
pub(super) mod sheet;
pub(super) mod tables;
pub(super) mod tabletop;
mod toml_file;
pub(super) mod units;
pub(super) mod values;

use std::collections::{BTreeMap, BTreeSet};

use self::place::{File, Place};
pub use self::units::OWN as OWN_LEVY_COLUMNS;
use super::check::{self, Part, Spot};
use super::faults::{Faults, Sight};
use super::gather::{Gathering, comparable};
use super::spec::is_picture;
use super::{Pack, PackSpec, Picture};
use crate::base::text::plain;
use crate::base::{Error, Id, Result};

/// Reads a pack for one of `games` from its files, each a name such as `cards.csv` and its bytes.
/// The error's hints are its faults, each with its place.
pub fn read_files(
    games: &[&'static PackSpec],
    files: &[(impl AsRef<str>, impl AsRef<[u8]>)],
) -> Result<Pack> {
    read_with_remarks(games, files, &Gathering::default()).map(|reading| reading.pack)
}

pub struct Reading {
    pub pack: Pack,
    /// Whatever the files hold that the pack does not, each with its place.
    pub remarks: Vec<String>,
}

pub fn read_with_remarks(
    games: &[&'static PackSpec],
    files: &[(impl AsRef<str>, impl AsRef<[u8]>)],
    gathering: &Gathering,
) -> Result<Reading> {
    let Examined {
        pack,
        faults,
        remarks,
        borrowed,
        misread,
        unused,
    } = examine(games, files, Sight::Files)?;
    let describe = |place: &Place| {
        let described = place.describe(borrowed.contains(&place.file));
        let source = gathering.sources.get(place.file.id());
        source.map_or(described.clone(), |source| {
            described.replacen(place.file.id(), source, 1)
        })
    };
    if !faults.is_empty() {
        let error = Error::refused(format!("This pack has {}.", faults.tally()));
        let error = faults.explain(error, describe);
        // A file that was passed over, or misread, may be why.
        return Err(gathering
            .remarks
            .iter()
            .chain(&misread)
            .fold(error, |error, remark| error.hint(remark.clone())));
    }
    let told = remarks
        .iter()
        .map(|(place, remark)| plain(&format!("{}: {remark}", describe(place))).into_owned());
    let remarks: Vec<String> = gathering
        .remarks
        .iter()
        .cloned()
        .chain(misread)
        .chain(unused)
        .chain(told)
        .collect();
    let rest = remarks
        .len()
        .checked_sub(REMARKS_SHOWN)
        .filter(|&rest| rest > 0);
    let rest = rest.map(|rest| format!("There are {rest} more remarks on the files."));
    Ok(Reading {
        pack,
        remarks: remarks
            .into_iter()
            .take(REMARKS_SHOWN)
            .chain(rest)
            .collect(),
    })
}

/// All that can be made of some files, sound or not.
pub(super) struct Examined {
    /// With stand-ins for whatever could not be read.
    pub pack: Pack,
    pub faults: Faults<Place>,
    pub remarks: Vec<(Place, String)>,
    /// Sentences on the files whose letters may have been taken wrongly, and on those that it had no use for.
    pub misread: Vec<String>,
    pub unused: Vec<String>,
    borrowed: Vec<File>,
}

/// It fails only in a build that cannot read the pack's pictures.
pub(super) fn examine(
    games: &[&'static PackSpec],
    files: &[(impl AsRef<str>, impl AsRef<[u8]>)],
    sight: Sight,
) -> Result<Examined> {
    let files = files
        .iter()
        .map(|(name, bytes)| (name.as_ref(), bytes.as_ref()));
    let mut reader = Reader::new(games, files.collect(), sight);
    let pack = reader.pack();
    reader.left_out.take().map_or(Ok(()), Err)?;
    reader.judge(&pack);
    reader.quote_the_rest();
    Ok(Examined {
        pack,
        unused: reader.unused(),
        misread: reader.misread,
        faults: reader.faults,
        remarks: reader.remarks,
        borrowed: reader.borrowed,
    })
}

/// As much as can be read of a `pack.toml`.
pub(super) fn settings_in(bytes: &[u8]) -> Option<settings::Values> {
    Reader::new(&[], vec![(File::Settings.id(), bytes)], Sight::Files).values()
}

/// The name that a `pack.toml` gives its pack.
pub fn name_in(settings: &[u8]) -> Option<String> {
    settings_in(settings)?.remove("name")?.pop()
}

/// A sheet's or a map's text, or why it has none.
pub fn plain_text(bytes: &[u8]) -> Result<String, String> {
    decode::text(File::Map, bytes).map_err(|(_, cause)| cause)
}

/// Whether some CSV has the headings of the sheet that is called `name`.
pub(super) fn is_headed_as(name: &str, csv: &[u8]) -> bool {
    let (Ok(file), Ok(text)) = (name.parse::<File>(), str::from_utf8(csv)) else {
        return false;
    };
    let columns = lists::columns(file, &Default::default());
    columns
        .header(text)
        .is_some_and(|header| columns.flaws(&header).is_empty())
}

const REMARKS_SHOWN: usize = 30;

struct Reader<'a> {
    files: Vec<(&'a str, &'a [u8])>,
    games: &'a [&'static PackSpec],
    /// None until pack.toml has said.
    game: Option<&'static PackSpec>,
    /// Files that the pack leaves out, for which the built-in ones serve.
    borrowed: Vec<File>,
    unread: Vec<Part>,
    /// Where each item of each list came from.
    places: BTreeMap<(Part, usize), Place>,
    /// Where each key of pack.toml is.
    settings: BTreeMap<String, Place>,
    faults: Faults<Place>,
    remarks: Vec<(Place, String)>,
    pictures: BTreeMap<Id, Picture>,
    /// The path by which each picture was first named.
    paths: BTreeMap<Id, String>,
    /// The files that have been looked at.
    used: BTreeSet<String>,
    misread: Vec<String>,
    /// The lines of pack.toml that were read as if they had quotation marks.
    unquoted: Vec<usize>,
    /// Why this build cannot read the pack at all.
    left_out: Option<Error>,
}

impl<'a> Reader<'a> {
    fn new(games: &'a [&'static PackSpec], files: Vec<(&'a str, &'a [u8])>, sight: Sight) -> Self {
        Reader {
            files,
            games,
            game: None,
            borrowed: Vec::new(),
            unread: Vec::new(),
            places: BTreeMap::new(),
            settings: BTreeMap::new(),
            faults: Faults::new(sight),
            remarks: Vec::new(),
            pictures: BTreeMap::new(),
            paths: BTreeMap::new(),
            used: BTreeSet::new(),
            misread: Vec::new(),
            unquoted: Vec::new(),
            left_out: None,
        }
    }

    fn pack(&mut self) -> Pack {
        let values = self.values().unwrap_or_default();
        let mut pack = self.settings(&values);
        let unit_names;
        (pack.units, pack.stats, unit_names) = self.units(&pack.sides);
        if self.game.is_none_or(|game| game.map) {
            let (region_names, terrain_names);
            (pack.terrain, terrain_names) = self.terrain();
            (pack.regions, region_names) = self.regions(&terrain_names);
            self.place_sides(&values, &mut pack.regions, &region_names);
            pack.map_picture = self.map_picture(&pack.regions);
            if pack.map_picture.is_none() {
                (pack.backdrop, pack.landmarks) = self
                    .outlines(&mut pack.regions, &region_names)
                    .unwrap_or_default();
            }
            pack.cards = self.cards(&cards::Known {
                sides: &pack.sides,
                regions: &region_names,
                units: &unit_names,
            });
        }
        pack.pre_battle = self.pre_battle(&unit_names);
        pack.roster = self.roster(&pack.sides, &unit_names);
        pack.tables = self.tables();
        if self.game.is_some_and(|game| game.umpired) {
            pack.own_rules = self.own_rules();
            pack.tabletop
                .iter_mut()
                .for_each(|own| own.left_to_players.terrain |= pack.terrain.is_empty());
        }
        pack.pictures = std::mem::take(&mut self.pictures);
        self.house_rules(&values, &mut pack);
        pack
    }

    fn own_rules(&mut self) -> String {
        let text = self.text(File::Rules).unwrap_or_default();
        let lines = text.trim().lines().map(values::tidy).collect::<Vec<_>>();
        if let Some((cause, line)) = lines
            .iter()
            .zip(1..)
            .find_map(|(text, line)| Some((values::unprintable(text)?, line)))
        {
            self.faults
                .add(File::Rules.at(place::Position::Line(line)), cause);
        }
        lines.join("\n")
    }

    /// Notes something that is not used, or not used as it stands.
    fn remark(&mut self, place: Place, remark: impl std::fmt::Display) {
        self.remarks.push((place, remark.to_string()));
    }

    /// A file's text. None if it is absent or cannot be read, which is reported where it matters.
    fn text(&mut self, file: File) -> Option<String> {
        let mut copies = self
            .files
            .iter()
            .filter(|(name, _)| name.eq_ignore_ascii_case(file.id()));
        let (own, twin) = (copies.next().map(|&(_, bytes)| bytes), copies.next());
        if twin.is_some() {
            return self.give_up(
                file.whole(),
                "Two files have this name, but for capitals. Delete one.",
            );
        }
        self.used.insert(file.id().to_owned());
        let bytes = match (own, file, self.game) {
            (Some(bytes), ..) => bytes,
            (None, File::LaterCards | File::Roster | File::Tables | File::Map, _) => return None,
            (None, File::Settings, _) => {
                return self.give_up(
                    file.whole(),
                    "This file is missing. Copy one from an exported pack.",
                );
            }
            (None, _, Some(game)) if game.umpired => return None,
            (None, File::Regions | File::Cards, Some(_)) => {
                return self.give_up(
                    file.whole(),
                    self.faults.sight.pick(
                        "This file is missing. Save the sheet as CSV, under this name.",
                        "There are none yet. Add the first.",
                    ),
                );
            }
            (None, _, Some(game)) => {
                self.borrowed.push(file);
                game.built_in_files()
                    .into_iter()
                    .find(|(name, _)| *name == file.id())?
                    .1
            }
            (None, _, None) => {
                self.unread.push(file.part());
                return None;
            }
        };
        let text = decode::text(file, bytes)
            .map_or_else(|(place, cause)| self.give_up(place, cause), Some)?;
        self.misread
            .extend(decode::doubt(bytes, &text).map(|doubt| format!("{file}: {doubt}")));
        Some(text)
    }

    fn unused(&self) -> Vec<String> {
        let unused = self
            .files
            .iter()
            .filter(|(name, _)| !self.used.contains(&comparable(name)));
        let why = |name: &str| match (is_picture(name), name.eq_ignore_ascii_case(File::Map.id())) {
            (true, _) => "No card, unit, flag or terrain has it for its picture.",
            (_, true) if self.game.is_some_and(|game| game.map) => {
                "The picture of the map is used in its place."
            }
            _ => "This game has no use for it.",
        };
        unused
            .map(|(name, _)| format!("{} is not used. {}", plain(name), why(name)))
            .collect()
    }

    /// Reports a fault that leaves nothing more to be learned from a file.
    fn give_up<T>(&mut self, place: Place, cause: impl std::fmt::Display) -> Option<T> {
        self.unread.push(place.file.part());
        self.faults.add(place, cause);
        None
    }

    fn judge(&mut self, pack: &Pack) {
        let found = check::all(self.game, pack, &self.unread, self.faults.sight);
        // A cell that could not be read holds a stand-in, so what is said of that is noise.
        let reported: BTreeSet<Place> = self
            .faults
            .kept
            .iter()
            .map(|(place, _)| place.clone())
            .collect();
        // The copies of a card are one row, and so have one fault between them.
        let mut first_at = BTreeMap::new();
        for (spot, mut cause) in found.kept {
            let place = self.trace(spot);
            if spot.part == Part::Cards
                && *first_at.entry(place.clone()).or_insert(spot.item) != spot.item
            {
                continue;
            }
            if spot.other.is_some() && self.faults.sight == Sight::Files {
                let other = self.trace(Spot {
                    item: spot.other,
                    field: "",
                    ..spot
                });
                cause = format!("{cause} See also {}.", other.describe(false));
            }
            if place == place.file.whole() || !reported.contains(&place) {
                self.faults.add(place, cause);
            }
        }
        self.faults.more += found.more;
    }

    fn trace(
        &self,
        Spot {
            part, item, field, ..
        }: Spot,
    ) -> Place {
        if part == Part::Settings {
            return self.setting(field);
        }
        let row = item.and_then(|item| self.places.get(&(part, item)));
        row.map_or_else(|| File::of(part).whole(), |row| row.column(field))
    }

    /// Where a key is in pack.toml, or would be.
    fn setting(&self, key: &str) -> Place {
        self.settings
            .get(key)
            .cloned()
            .unwrap_or_else(|| File::Settings.whole().column(key))
    }
}
