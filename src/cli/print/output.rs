//! Where printed files go.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use crate::base::{Error, Result, names};
use crate::print::{Format, MAIN, Printed};
use crate::system::files;

/// `output/NAME`. The name comes from a ledger, so it is made safe first.
pub fn default_folder(name: &str) -> PathBuf {
    Path::new("output").join(names::file_name(name))
}

pub enum Destination {
    Folder(PathBuf),
    /// What `--out` gave: the file when one file results, otherwise a folder.
    Out(PathBuf),
}

/// Writes each file whole, and returns the paths to show: for Typst source, only each `main.typ`.
pub fn write(
    printed: &[Printed],
    format: Format,
    to: &Destination,
    ledger: Option<&Path>,
) -> Result<Vec<PathBuf>> {
    let (Destination::Folder(base) | Destination::Out(base)) = to;
    let alone = matches!(to, Destination::Out(_)) && printed.len() == 1;
    let folder_meant = base.is_dir() || base.to_string_lossy().ends_with(std::path::is_separator);
    let (mut planned, mut series) = (Vec::new(), BTreeSet::new());
    for document in printed {
        for (name, bytes) in &document.files {
            let is_folder = format.is_folder() || document.is_folder;
            let is_named = alone && !folder_meant;
            let path = match format {
                _ if is_folder && alone => base.join(name),
                _ if is_folder => base.join(&document.name).join(name),
                _ if is_named && document.files.len() == 1 => base.clone(),
                // Volumes and covers go beside it.
                Format::Pdf
                    if is_named
                        && base
                            .extension()
                            .is_some_and(|it| it.eq_ignore_ascii_case("pdf")) =>
                {
                    let stem = base.file_stem().unwrap_or_default().to_string_lossy();
                    base.with_file_name(name.replacen(&document.name, &stem, 1))
                }
                _ => base.join(name),
            };
            spare_ledgers(&path, ledger)?;
            if path != *base && path.starts_with(base) && base.is_file() {
                let message = format!(
                    "{} is a file, and this makes several files.",
                    base.display()
                );
                return Err(Error::refused(message).hint("Give --out a folder."));
            }
            if path != *base && !format.is_folder() {
                series.extend(series_of(&path));
            }
            planned.push((path, bytes, format != Format::Typst || name.ends_with(MAIN)));
        }
    }
    planned
        .iter()
        .try_for_each(|(path, bytes, _)| files::replace(path, bytes))?;
    // What is left over from a longer printing would pass for part of this one.
    let fresh: BTreeSet<&PathBuf> = planned.iter().map(|(path, ..)| path).collect();
    let folders: BTreeSet<&Path> = series.iter().filter_map(|path| path.parent()).collect();
    let there = folders
        .into_iter()
        .flat_map(fs::read_dir)
        .flatten()
        .flatten()
        .map(|entry| entry.path());
    for path in there.filter(|path| {
        !fresh.contains(path) && series_of(path).is_some_and(|it| series.contains(&it))
    }) {
        fs::remove_file(&path).map_err(|cause| files::failed("replace", &path, &cause))?;
    }
    Ok(planned
        .into_iter()
        .filter_map(|(path, _, shown)| shown.then_some(path))
        .collect())
}

/// A file's name without the numbers that Muster gives: `book.png` for `book-volume-02-page-07.png`.
fn series_of(path: &Path) -> Option<PathBuf> {
    let (mut stem, ending) = path.file_name()?.to_str()?.rsplit_once('.')?;
    while let Some((rest, _)) = stem
        .rsplit_once('-')
        .filter(|(_, number)| number.parse::<u32>().is_ok())
    {
        let whole = rest.strip_suffix("-page").or(rest.strip_suffix("-volume"));
        let Some(whole) = whole.or(Some(rest).filter(|it| ["front", "back", "sheet"].contains(it)))
        else {
            break;
        };
        stem = whole;
    }
    Some(path.with_file_name(format!("{stem}.{ending}")))
}

/// A slip in `--out` must not cost a club its campaign.
fn spare_ledgers(path: &Path, ledger: Option<&Path>) -> Result<()> {
    let same = |ledger| {
        fs::canonicalize(path).is_ok_and(|path| fs::canonicalize(ledger).is_ok_and(|l| l == path))
    };
    if path
        .extension()
        .is_some_and(|ending| ending.eq_ignore_ascii_case("jsonl"))
        || ledger.is_some_and(same)
    {
        return Err(Error::refused(format!(
            "{} is a ledger's name, and Muster never prints over one.",
            path.display()
        ))
        .hint("Give --out another name."));
    }
    // Replacing works by renaming, which would put a plain file in the place of a device or a pipe.
    if fs::metadata(path).is_ok_and(|found| !found.is_file()) {
        return Err(
            Error::refused(format!("{} is not an ordinary file.", path.display()))
                .hint("Give --out another name."),
        );
    }
    Ok(())
}
