//! Bringing a photograph in: it is kept beside the ledger, which records its path and hash.

use std::io::Cursor;

use image::{ImageFormat, ImageReader};

use crate::base::text::sha256_hex;
use crate::base::{Error, Result, limits, names};
use crate::game::Photo;
use crate::ledger::Storage;

/// A photograph that has been looked at, and is stored only if its command is accepted.
pub struct NewPhoto {
    pub photo: Photo,
    pub bytes: Vec<u8>,
}

impl NewPhoto {
    /// `name` is what a message calls it.
    pub fn new(name: &str, bytes: Vec<u8>, storage: &dyn Storage) -> Result<Self> {
        let unreadable = || {
            Error::refused(format!("{name} is not a JPEG, PNG or WebP picture.")).hint(
                "Export it as a JPEG first. An iPhone saves HEIC unless it is told otherwise.",
            )
        };
        if bytes.len() as u64 > limits::PHOTO_BYTES {
            let most = limits::PHOTO_BYTES >> 20;
            return Err(
                Error::refused(format!("{name} is over the limit of {most} MiB."))
                    .hint("Scale it down first."),
            );
        }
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
            return Err(
                Error::refused(format!("{name} is over the limit of {most} megapixels."))
                    .hint("Scale it down first."),
            );
        }
        let (sha256, ledger) = (sha256_hex(&bytes), storage.file_name());
        let folder = names::file_name(ledger.rsplit_once('.').map_or(&ledger, |(stem, _)| stem));
        let path = format!("{folder}-photos/{}.{extension}", &sha256[..16]);
        Ok(NewPhoto {
            photo: Photo { path, sha256 },
            bytes,
        })
    }
}
