//! Which of a folder's files make its pack, wherever that folder is kept. Every other file is named.
//!
//! What is gathered is flat, and in the forms that the reader and the editor know: a workbook has become CSV, and
//! KML has become GeoJSON.

use std::collections::{BTreeMap, BTreeSet};

use itertools::Itertools;
use unicode_normalization::UnicodeNormalization;

use super::spec::{FILE_NAMES, MAP_PICTURES, file_limit, is_picture};
use super::{foreign, read};
use crate::base::names::fold;
use crate::base::text::{excerpt, list, plain};
use crate::base::{Error, Refusal, Result, limits};

/// How far below a pack's folder its pictures are looked for.
pub const FOLDERS_DEEP: usize = 4;
/// For the slash, in the name of a picture that has a namesake in another folder.
pub const FOLDER_MARK: &str = "--";
const STRAYS_NAMED: usize = 40;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Gathering {
    /// What each file that Muster has given its usual name is really called.
    pub sources: BTreeMap<String, String>,
    pub remarks: Vec<String>,
}

type Files = Vec<(String, Vec<u8>)>;

/// A path in its one spelling. A Mac writes an accent apart from its letter, and Windows leans its slashes.
pub fn comparable(path: &str) -> String {
    path.to_lowercase().replace('\\', "/").nfc().collect()
}

pub fn last_part(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}

/// Whether it is one of the things that computers leave in folders.
fn is_litter(path: &str) -> bool {
    path.split('/')
        .any(|part| part.starts_with(['.', '~']) || part == "__MACOSX")
        || ["thumbs.db", "desktop.ini", ""].contains(&comparable(last_part(path)).as_str())
}

/// They are zip files, but are not to be unpacked.
pub fn is_packed(name: &str) -> bool {
    matches!(Form::of(name), Some(Form::Workbook)) || comparable(name).ends_with(".kmz")
}

#[derive(Clone, Copy, PartialEq)]
enum Form {
    Sheet,
    Workbook,
    Outlines,
    Kml,
    /// A spreadsheet of a kind that is not read.
    OtherWorkbook,
}

impl Form {
    fn of(name: &str) -> Option<Form> {
        match comparable(name).rsplit_once('.')?.1 {
            "csv" | "tsv" => Some(Form::Sheet),
            "xlsx" | "xlsm" | "ods" => Some(Form::Workbook),
            "geojson" => Some(Form::Outlines),
            "kml" | "kmz" => Some(Form::Kml),
            "xls" | "xlsb" | "numbers" => Some(Form::OtherWorkbook),
            _ => None,
        }
    }
}

/// How nearly a name is a pack file's. The nearest is read, if there is only one.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Likeness {
    Exact,
    /// "cards.xlsx".
    OtherForm,
    /// "Our war - cards (1).csv", as a download is called, or a workbook's tab.
    Loose,
}

fn likeness(stem: &str, extension: &str) -> Option<(&'static str, Likeness)> {
    let uncounted = stem
        .trim_end()
        .strip_suffix(')')
        .and_then(|stem| stem.rsplit_once('('));
    let uncounted = uncounted
        .filter(|(_, count)| count.parse::<u8>().is_ok())
        .map_or(stem, |(stem, _)| stem);
    let tab = uncounted.rsplit(" - ").next()?;
    let called = |words: &str| {
        FILE_NAMES.into_iter().find(|name| {
            name.strip_suffix(extension)
                .is_some_and(|own| fold(own) == fold(words))
        })
    };
    called(stem)
        .map(|name| (name, Likeness::OtherForm))
        .or(called(tab).map(|name| (name, Likeness::Loose)))
}

struct Candidate {
    name: &'static str,
    likeness: Likeness,
    /// As its owner would look for it.
    source: String,
    content: Content,
}

enum Content {
    Unread,
    Kml,
    Converted(Vec<u8>),
}

struct Gatherer<'a> {
    read: &'a mut dyn FnMut(&str, u64) -> Result<Vec<u8>>,
    room: u64,
    /// How many have been opened.
    workbooks: usize,
    candidates: Vec<Candidate>,
    remarks: Vec<String>,
    strays: BTreeSet<String>,
}

/// `paths` are from the pack's folder, with forward slashes. `read` must refuse a file of more than so many bytes.
pub fn gather(
    paths: Vec<String>,
    read: &mut dyn FnMut(&str, u64) -> Result<Vec<u8>>,
) -> Result<(Files, Gathering)> {
    let mut gatherer = Gatherer {
        read,
        room: limits::UPLOAD_BYTES,
        workbooks: 0,
        candidates: Vec::new(),
        remarks: Vec::new(),
        strays: BTreeSet::new(),
    };
    let paths = paths
        .into_iter()
        .filter(|path| !is_litter(path))
        .sorted()
        .sorted_by_key(|path| is_packed(path));
    let (pictures, others): (Vec<_>, Vec<_>) = paths.partition(|path| is_picture(path));
    others
        .into_iter()
        .try_for_each(|path| gatherer.consider(path))?;
    let (mut files, sources) = gatherer.choose()?;
    gatherer.add_pictures(pictures, &mut files)?;
    Ok((
        files,
        Gathering {
            sources,
            remarks: gatherer.remarks(),
        },
    ))
}

impl Gatherer<'_> {
    fn bytes(&mut self, path: &str, most: u64) -> Result<Vec<u8>> {
        let bytes = (self.read)(path, most)?;
        self.take_room(bytes.len())?;
        Ok(bytes)
    }

    fn take_room(&mut self, bytes: usize) -> Result<()> {
        let too_much = || {
            Error::refused(format!(
                "The pack's files come to over {} MiB.",
                limits::UPLOAD_BYTES >> 20
            ))
            .hint("Scale its pictures down, and take out what it does not need.")
        };
        self.room = self.room.checked_sub(bytes as u64).ok_or_else(too_much)?;
        Ok(())
    }

    fn offer(
        &mut self,
        (name, likeness): (&'static str, Likeness),
        source: String,
        content: Content,
    ) {
        self.candidates.push(Candidate {
            name,
            likeness,
            source,
            content,
        });
    }

    fn pass_over(&mut self, source: &str, why: &str) {
        self.remarks
            .push(format!("{} is not used. {why}", excerpt(source)));
    }

    fn consider(&mut self, path: String) -> Result<()> {
        if let Some(name) = FILE_NAMES
            .into_iter()
            .find(|name| name.eq_ignore_ascii_case(&path))
        {
            self.offer((name, Likeness::Exact), path, Content::Unread);
            return Ok(());
        }
        let Some(form) = Form::of(&path).filter(|_| !path.contains('/')) else {
            self.strays.insert(path);
            return Ok(());
        };
        let (stem, _) = path.rsplit_once('.').unwrap_or_default();
        let is_a_map = matches!(form, Form::Outlines | Form::Kml);
        match (
            form,
            likeness(stem, if is_a_map { ".geojson" } else { ".csv" }),
        ) {
            (Form::Workbook, None | Some((_, Likeness::Loose)))
                if self.workbooks >= limits::WORKBOOKS =>
            {
                self.pass_over(&path, "There are too many workbooks to look in.")
            }
            (Form::Workbook, like) => return self.consider_workbook(&path, like),
            (Form::OtherWorkbook, _) => self.pass_over(&path, "Save it as .xlsx, .ods or CSV."),
            (Form::Kml, Some(like)) => self.offer(like, path, Content::Kml),
            (_, Some(like)) => self.offer(like, path, Content::Unread),
            (_, None) if is_a_map => self.pass_over(
                &path,
                "If it is the war's map, call it map, with the same ending.",
            ),
            (_, None) => self.pass_over(&path, &name_it()),
        }
        Ok(())
    }

    fn consider_workbook(
        &mut self,
        path: &str,
        like: Option<(&'static str, Likeness)>,
    ) -> Result<()> {
        self.workbooks += 1;
        let is_needed = like.is_some_and(|(name, _)| !self.has_exactly(name));
        let tabs = match self
            .bytes(path, limits::PACK_FILE_BYTES)
            .and_then(|bytes| foreign::tabs(&bytes))
        {
            Ok(tabs) => tabs,
            // The page with no server then asks the part of itself that reads workbooks.
            Err(error)
                if is_needed
                    || cfg!(target_family = "wasm")
                        && error.refusal() == Some(Refusal::LeftOut) =>
            {
                return Err(error.at(path));
            }
            Err(error) => {
                self.pass_over(path, error.message());
                return Ok(());
            }
        };
        let by_tab = |tab: &str| likeness(tab, ".csv").map(|(name, _)| name);
        // A workbook that is named for a sheet has it in the tab of that name, or else in the first with its headings.
        let own = like.and_then(|(name, _)| {
            let free = tabs
                .iter()
                .enumerate()
                .filter(|(_, (tab, _))| by_tab(tab).is_none_or(|other| other == name));
            free.min_by_key(|(_, (tab, csv))| {
                (by_tab(tab).is_none(), !read::is_headed_as(name, csv))
            })
            .map(|(nth, _)| nth)
        });
        if tabs.is_empty() {
            self.pass_over(path, "It is empty.");
        }
        let is_alone = tabs.len() == 1;
        for (nth, (tab, csv)) in tabs.into_iter().enumerate() {
            self.take_room(csv.len())?;
            let source = if is_alone {
                path.to_owned()
            } else {
                format!("{path}, tab {}", excerpt(&tab))
            };
            match like
                .filter(|_| own == Some(nth))
                .or(by_tab(&tab).map(|name| (name, Likeness::Loose)))
            {
                Some(like) => self.offer(like, source, Content::Converted(csv)),
                None => self.pass_over(&source, &name_it()),
            }
        }
        Ok(())
    }

    /// Workbooks come last, so any CSV file that was saved from one has been met.
    fn has_exactly(&self, name: &str) -> bool {
        self.candidates
            .iter()
            .any(|other| other.name == name && other.likeness == Likeness::Exact)
    }

    fn choose(&mut self) -> Result<(Files, BTreeMap<String, String>)> {
        let (mut files, mut sources) = (Files::new(), BTreeMap::new());
        let mut rivals = std::mem::take(&mut self.candidates)
            .into_iter()
            .into_group_map_by(|it| it.name);
        for name in FILE_NAMES {
            let rivals = rivals.remove(name).unwrap_or_default();
            let nearest = rivals.iter().map(|it| it.likeness).min();
            let (best, rest): (Vec<_>, Vec<_>) = rivals
                .into_iter()
                .partition(|it| Some(it.likeness) == nearest);
            let all = excerpt(&list(best.iter().map(|it| &it.source), "and"));
            // Two that differ only in their capitals are a fault, which the reader reports.
            if best.len() > 1 && nearest != Some(Likeness::Exact) {
                for it in best.iter().chain(&rest) {
                    self.pass_over(
                        &it.source,
                        &format!("{all} could each be {name}. Keep only one."),
                    );
                }
                continue;
            }
            for it in rest {
                self.pass_over(
                    &it.source,
                    &format!(
                        "{all} is read in its place. If this one is newer, take that one out."
                    ),
                );
            }
            for Candidate {
                likeness,
                source,
                content,
                ..
            } in best
            {
                let bytes = match content {
                    Content::Unread => self.bytes(&source, file_limit(name))?,
                    Content::Kml => foreign::as_geojson(&self.bytes(&source, file_limit(name))?)
                        .map_err(|error| error.at(&source))?
                        .into_owned(),
                    Content::Converted(bytes) => bytes,
                };
                if likeness == Likeness::Exact {
                    files.push((source, bytes));
                    continue;
                }
                self.remarks.extend(
                    (likeness == Likeness::Loose).then(|| format!("{source} is read as {name}.")),
                );
                files.push((name.to_owned(), bytes));
                sources.insert(name.to_owned(), plain(&source).into_owned());
            }
        }
        Ok((files, sources))
    }

    /// Only those that the other files mention, as a folder may hold many more.
    fn add_pictures(&mut self, paths: Vec<String>, files: &mut Files) -> Result<()> {
        let sheets = files
            .iter()
            .filter(|(name, _)| Form::of(name) != Some(Form::Outlines));
        let text = comparable(
            &sheets
                .filter_map(|(_, bytes)| read::plain_text(bytes).ok())
                .join("\n"),
        );
        let namesakes = paths.iter().counts_by(|path| comparable(last_part(path)));
        for path in paths {
            let (whole, last) = (comparable(&path), comparable(last_part(&path)));
            let is_the_map = MAP_PICTURES.contains(&whole.as_str());
            let has_own_name = namesakes[&last] == 1 && !MAP_PICTURES.contains(&last.as_str());
            let name = if has_own_name {
                last_part(&path).to_owned()
            } else {
                path.replace('/', FOLDER_MARK)
            };
            let mentions = if has_own_name { last } else { whole };
            if is_the_map
                || [
                    mentions.replace(FOLDER_MARK, "/"),
                    comparable(&name),
                    mentions,
                ]
                .iter()
                .any(|it| text.contains(it))
            {
                files.push((name, self.bytes(&path, file_limit(&path))?));
            } else {
                self.strays.insert(path);
            }
        }
        Ok(())
    }

    fn remarks(mut self) -> Vec<String> {
        let more = self
            .strays
            .len()
            .checked_sub(STRAYS_NAMED)
            .filter(|&more| more > 0);
        let names = self
            .strays
            .iter()
            .take(STRAYS_NAMED)
            .map(|path| excerpt(path));
        let names = list(names.chain(more.map(|more| format!("{more} more"))), "and");
        match self.strays.len() {
            0 => {}
            1 => self.remarks.push(format!(
                "{names} is not used. It is no file that Muster reads, and no sheet \
                names it."
            )),
            _ => self.remarks.push(format!(
                "These are not used, as they are no files that Muster reads, and no \
                sheet names them: {names}."
            )),
        }
        self.remarks
            .iter()
            .map(|remark| plain(remark).into_owned())
            .collect()
    }
}

fn name_it() -> String {
    let sheets = FILE_NAMES
        .iter()
        .filter_map(|name| name.strip_suffix(".csv"));
    format!("To have it read, call it {}.", list(sheets, "or"))
}
