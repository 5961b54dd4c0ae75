//! The pictures that a pack's files name.

use std::collections::BTreeMap;
use std::sync::{Mutex, PoisonError};

use itertools::Itertools;

use super::Reader;
use super::place::{File, Place};
use crate::base::picture::{self, Decoder, Flaw, Remade, Setting};
use crate::base::text::{excerpt, list, sha256_hex};
use crate::base::{Id, limits};
use crate::pack::gather::{FOLDER_MARK, FOLDERS_DEEP, comparable, last_part};
use crate::pack::spec::{MAP_PICTURES, is_picture};
use crate::pack::{Picture, Region};

const JPEG_QUALITY: u8 = 82;
// Each has enough pixels for 300 dots to the inch at the size that it is printed.
pub const FLAG: Setting = Setting::on_paper(200);
pub const SIGN: Setting = Setting::on_paper(600);
/// On the theme's `wash`.
pub const CARD: Setting = Setting {
    ground: [0xf3, 0xee, 0xe3],
    is_cropped: true,
    ..SIGN
};
pub const MAP: Setting = Setting::on_paper(limits::MAP_PICTURE_SIDE);

/// The file that is meant by a path. A sheet from another program may give more of one than the pack has.
pub fn file_name(typed: &str, has: impl Fn(&str) -> bool) -> Option<Id> {
    let path = comparable(typed);
    let parts = path.split('/').collect_vec();
    let mut names = (0..parts.len())
        .rev()
        .take(FOLDERS_DEEP + 1)
        .rev()
        .map(|from| parts[from..].join(FOLDER_MARK));
    is_picture(&path).then(|| {
        names
            .find(|name| has(name))
            .unwrap_or(last_part(&path).to_owned())
            .into()
    })
}

/// The editor reads a pack again at every change, so pictures are remembered until there are too many.
pub fn remade(decoder: &dyn Decoder, bytes: &[u8], setting: Setting) -> Result<Picture, Flaw> {
    type Remembered = BTreeMap<(String, Setting), Result<Picture, Flaw>>;
    static REMEMBERED: Mutex<Remembered> = Mutex::new(BTreeMap::new());
    // It stays locked, so that only one picture at a time is in memory as pixels.
    let mut remembered = REMEMBERED.lock().unwrap_or_else(PoisonError::into_inner);
    let held: usize = remembered
        .values()
        .flatten()
        .map(Picture::stored_bytes)
        .sum();
    if held > 2 * limits::PACK_PICTURE_BYTES || remembered.len() > 4 * limits::PACK_PICTURES {
        remembered.clear();
    }
    let remake = || {
        let Remade { jpeg, full_size } = decoder.remake(bytes, setting, JPEG_QUALITY)?;
        Ok(Picture::new(full_size, &jpeg))
    };
    remembered
        .entry((sha256_hex(bytes), setting))
        .or_insert_with(remake)
        .clone()
}

impl Reader<'_> {
    pub(super) fn picture_bytes(&self, name: &str) -> Option<&[u8]> {
        self.files
            .iter()
            .find(|(file, _)| comparable(file) == name)
            .map(|file| file.1)
    }

    /// None if it is not a picture's name.
    pub(super) fn picture_named(&mut self, place: &Place, typed: &str) -> Option<Id> {
        let name = file_name(typed, |name| self.picture_bytes(name).is_some())?;
        let path = comparable(typed);
        if path.contains('/') && self.picture_bytes(&name).is_some() {
            let first = self
                .paths
                .entry(name.clone())
                .or_insert(path.clone())
                .clone();
            if first != path {
                let [first, path] = [first, path].map(|path| excerpt(&path));
                self.remark(
                    place.clone(),
                    format_args!(
                        "{path} and {first} are both taken to be {name}. Bring each in its folder."
                    ),
                );
            }
        }
        Some(name)
    }

    /// Takes a picture into the pack, or reports why it cannot.
    pub(super) fn picture(&mut self, place: Place, name: &Id, setting: Setting) -> Option<Id> {
        self.used.insert(name.to_string());
        if self.pictures.contains_key(name) {
            return Some(name.clone());
        }
        let decoder = picture::decoder()
            .map_err(|refusal| self.left_out = Some(refusal))
            .ok()?;
        let cause = match self.picture_bytes(name) {
            None => "is not among the pack's files. Put it beside pack.toml.".to_owned(),
            Some(_) if self.pictures.len() >= limits::PACK_PICTURES => {
                format!(
                    "is one too many: a pack may have {} pictures. Use fewer.",
                    limits::PACK_PICTURES
                )
            }
            Some(bytes) if bytes.len() as u64 > limits::PHOTO_BYTES => {
                format!(
                    "is over the limit of {} MiB. Scale it down first.",
                    limits::PHOTO_BYTES >> 20
                )
            }
            Some(bytes) => match remade(decoder, bytes, setting) {
                Ok(picture) => {
                    self.pictures.insert(name.clone(), picture);
                    return Some(name.clone());
                }
                Err(flaw) => format!("{}. {}", flaw.cause(), flaw.fix()),
            },
        };
        self.faults
            .add(place, format_args!("{} {cause}", excerpt(name)));
        None
    }

    /// The club's own drawn map, if its regions have places on it.
    pub(super) fn map_picture(&mut self, regions: &[Region]) -> Option<Id> {
        let found = MAP_PICTURES
            .into_iter()
            .filter(|name| self.picture_bytes(name).is_some())
            .collect_vec();
        let (name, place) = (*found.first()?, File::Regions.whole());
        self.used.insert(name.to_owned());
        if regions.iter().all(|region| region.place.is_none()) {
            self.remark(
                place,
                format_args!("{name} is not used, as no region has an x and a y on it."),
            );
            return None;
        }
        if found.len() > 1 {
            self.faults.add(
                place.clone(),
                format_args!("There is both {}. Keep one map.", list(&found, "and")),
            );
        }
        self.picture(place, &name.into(), MAP)
    }
}
