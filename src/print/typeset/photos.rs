//! Photographs for the book: checked against the ledger, and scaled for print.

use crate::base::picture::{Flaw, pixels};
use crate::base::text::sha256_hex;
use crate::campaign::ShownPhoto;
use crate::ledger::Storage;

#[derive(Clone, Copy)]
pub(super) struct Sharpness {
    longest_side: f64,
    /// Typst holds every picture unpacked, so more than this many share their memory by being smaller.
    at_full_size: f64,
}

/// 245 dots to the inch across the whole width of the book's text.
pub(super) const FOR_HOME: Sharpness = Sharpness {
    longest_side: 1600.0,
    at_full_size: 30.0,
};
/// 300, with some to spare.
pub(super) const FOR_A_BINDER: Sharpness = Sharpness {
    longest_side: 2100.0,
    at_full_size: 45.0,
};

impl Sharpness {
    /// The longest side of each of so many.
    pub(super) fn among(self, total: usize) -> u32 {
        (self.longest_side * (self.at_full_size / total as f64).sqrt().min(1.0)) as u32
    }
}

const JPEG_QUALITY: u8 = 85;

pub(super) struct PrintablePhoto {
    pub jpeg: Vec<u8>,
    pub width: u32,
    pub height: u32,
}

/// The error is the end of a sentence about the photograph.
pub(super) fn prepare(
    storage: &dyn Storage,
    ShownPhoto {
        photo, quarters, ..
    }: ShownPhoto,
    longest_side: u32,
) -> Result<PrintablePhoto, String> {
    let bytes = storage.photo(&photo.path)?;
    if sha256_hex(&bytes) != photo.sha256 {
        return Err("has changed since it was recorded".to_owned());
    }

    let pixels = pixels::decode(&bytes, longest_side)
        .map_err(Flaw::cause)?
        .pixels;
    let pixels = (0..quarters).fold(pixels, |pixels, _| image::imageops::rotate90(&pixels));
    Ok(PrintablePhoto {
        jpeg: pixels::jpeg(&pixels, JPEG_QUALITY).map_err(Flaw::cause)?,
        width: pixels.width(),
        height: pixels.height(),
    })
}
