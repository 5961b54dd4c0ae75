//! Files that appear whole or not at all, and reads that have a bound.

use std::fs::{self, File};
use std::io::{Read, Write};
use std::path::Path;

use tempfile::{Builder, NamedTempFile};

use super::{Error, Result};

/// Who may read a new file.
#[derive(Clone, Copy, PartialEq)]
pub enum Permissions {
    Anyone,
    OwnerOnly,
}

/// Opens an ordinary file. A pipe or a device would block or never end.
pub fn open(path: &Path, options: &fs::OpenOptions) -> Result<File> {
    let fail = |cause| Error::io("open", path, &cause);
    if !fs::metadata(path).map_err(fail)?.is_file() {
        return Err(Error::refused(format!("{} is not a file.", path.display())).hint("Name a file."));
    }
    options.open(path).map_err(fail)
}

/// Reads a file of at most `most` bytes.
pub fn read(path: &Path, most: u64) -> Result<Vec<u8>> {
    read_from(&open(path, File::options().read(true))?, path, most)
}

pub fn read_from(file: &File, path: &Path, most: u64) -> Result<Vec<u8>> {
    let fail = |cause| Error::io("read", path, &cause);
    let size = file.metadata().map_err(fail)?.len();
    if size > most {
        let limit = if most < 1 << 20 { format!("{most} bytes") } else { format!("{} MiB", most >> 20) };
        return Err(Error::refused(format!("{} is larger than the limit of {limit}.", path.display()))
            .hint("Check that it is the right file."));
    }
    let mut bytes = Vec::with_capacity(size as usize + 1);
    file.take(most).read_to_end(&mut bytes).map_err(fail)?;
    Ok(bytes)
}

/// Writes a file that must not exist yet, and makes sure that it has reached the disk.
pub fn create(path: &Path, bytes: &[u8], readers: Permissions) -> Result<()> {
    let draft = draft(path, bytes, readers)?;
    draft.as_file().sync_all().map_err(|cause| Error::io("write", path, &cause))?;
    draft.persist_noclobber(path).map_err(|failed| match failed.error.kind() {
        std::io::ErrorKind::AlreadyExists => already_there(path),
        _ => Error::io("write", path, &failed.error),
    })?;
    // Windows cannot open a folder, and some file systems cannot sync one.
    let _ = File::open(folder_of(path)).and_then(|folder| folder.sync_all());
    Ok(())
}

/// Writes a file that can be made again, such as a PDF, over any older one.
pub fn replace(path: &Path, bytes: &[u8]) -> Result<()> {
    let draft = draft(path, bytes, Permissions::Anyone)?;
    draft.persist(path).map(drop).map_err(|failed| Error::io("write", path, &failed.error))
}

/// A user's name for something as one part of a path, legal on Windows, macOS and Linux alike.
pub fn safe_name(name: &str) -> String {
    let fits = |c: char| c.is_alphanumeric() || " -_.,'()&+".contains(c);
    let kept: String = name.chars().map(|c| if fits(c) { c } else { '-' }).collect();
    let kept = kept[..kept.floor_char_boundary(120)].trim_matches(['.', ' ', '-']);
    let stem = kept.split('.').next().unwrap_or(kept).trim_end().to_ascii_lowercase();
    let device = matches!(
        stem.trim_end_matches(|c: char| c.is_ascii_digit()),
        "con" | "prn" | "aux" | "nul" | "com" | "lpt"
    );
    match (kept, device) {
        ("", _) => "campaign".to_owned(),
        (_, true) => format!("campaign-{kept}"),
        _ => kept.to_owned(),
    }
}

pub fn already_there(path: &Path) -> Error {
    Error::refused(format!("{} already exists, and Muster never overwrites it.", path.display()))
        .hint("Choose another name.")
}

pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

fn draft(path: &Path, bytes: &[u8], readers: Permissions) -> Result<NamedTempFile> {
    let fail = |cause| Error::io("write", path, &cause);
    let folder = folder_of(path);
    fs::create_dir_all(folder).map_err(fail)?;
    let mut builder = Builder::new();
    builder.prefix(".muster-");
    #[cfg(unix)]
    builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(match readers {
        Permissions::Anyone => 0o666,
        Permissions::OwnerOnly => 0o600,
    }));
    // Elsewhere the user's own folders are private already.
    #[cfg(not(unix))]
    let _ = readers;
    let mut file = builder.tempfile_in(folder).map_err(fail)?;
    file.write_all(bytes).map_err(fail)?;
    Ok(file)
}
