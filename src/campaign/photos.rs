//! Bringing a photograph in: it is copied beside the ledger, which records its path and hash.

use std::io::Cursor;
use std::path::{Path, PathBuf};

use image::{ImageFormat, ImageReader};

use crate::base::files::{self, Permissions};
use crate::base::text::sha256_hex;
use crate::base::{Error, Result, limits};
use crate::game::Photo;

/// A photograph that has been looked at, and is copied only if its command is accepted.
pub struct Import {
    pub photo: Photo,
    source: PathBuf,
}

impl Import {
    pub fn new(source: &Path, ledger: &Path) -> Result<Self> {
        let bytes = files::read(source, limits::PHOTO_BYTES)?;
        let unreadable = || {
            Error::refused(format!("{} is not a JPEG, PNG or WebP picture.", source.display()))
                .hint("Export it as a JPEG first. An iPhone saves HEIC unless it is told otherwise.")
        };
        let format = image::guess_format(&bytes).map_err(|_| unreadable())?;
        let extension = match format {
            ImageFormat::Jpeg => "jpg",
            ImageFormat::Png => "png",
            ImageFormat::WebP => "webp",
            _ => return Err(unreadable()),
        };
        let size = ImageReader::with_format(Cursor::new(&bytes), format).into_dimensions();
        let (width, height) = size.map_err(|_| unreadable())?;
        if u64::from(width) * u64::from(height) > limits::PHOTO_PIXELS {
            let most = limits::PHOTO_PIXELS / 1_000_000;
            return Err(Error::refused(format!(
                "{} is over the limit of {most} megapixels.",
                source.display()
            ))
            .hint("Scale it down first."));
        }
        let sha256 = sha256_hex(&bytes);
        let folder = files::safe_name(&ledger.file_stem().unwrap_or_default().to_string_lossy());
        let path = format!("{folder}-photos/{}.{extension}", &sha256[..16]);
        Ok(Import { photo: Photo { path, sha256 }, source: source.to_owned() })
    }

    pub(super) fn copy_beside(&self, ledger: &Path) -> Result<()> {
        let is_it = |bytes: &Vec<u8>| sha256_hex(bytes) == self.photo.sha256;
        let copy = files::folder_of(ledger).join(&self.photo.path);
        if files::read(&copy, limits::PHOTO_BYTES).is_ok_and(|bytes| is_it(&bytes)) {
            return Ok(());
        }
        let bytes = Some(files::read(&self.source, limits::PHOTO_BYTES)?).filter(is_it).ok_or_else(|| {
            Error::refused(format!("{} changed while it was being read.", self.source.display()))
                .hint("Try again.")
        })?;
        files::create(&copy, &bytes, Permissions::Anyone)
    }
}
