//! Photographs for the book: checked against the ledger, turned upright and scaled for print.

use std::io::Cursor;

use image::codecs::jpeg::JpegEncoder;
use image::{DynamicImage, ImageDecoder, ImageError, ImageReader, RgbImage};

use crate::base::limits;
use crate::base::text::sha256_hex;
use crate::game::Photo;
use crate::ledger::Storage;

/// 240 dots to the inch across the whole width of the book's text.
const LONGEST_SIDE: u32 = 1600;
const JPEG_QUALITY: u8 = 85;
/// Enough for the most pixels allowed, at four bytes each.
const DECODED_BYTES: u64 = 4 * limits::PHOTO_PIXELS;

pub(super) struct PrintablePhoto {
    pub jpeg: Vec<u8>,
    pub width: u32,
    pub height: u32,
}

/// The error is the end of a sentence about the photograph.
pub(super) fn prepare(storage: &dyn Storage, photo: &Photo) -> Result<PrintablePhoto, String> {
    let bytes = storage.photo(&photo.path)?;
    if sha256_hex(&bytes) != photo.sha256 {
        return Err("has changed since it was recorded".to_owned());
    }
    for_print(&bytes).map_err(|cause| match cause {
        ImageError::Limits(_) => format!(
            "is larger than {} megapixels",
            limits::PHOTO_PIXELS / 1_000_000
        ),
        _ => "is not a JPEG, PNG or WebP picture that can be read".to_owned(),
    })
}

fn for_print(bytes: &[u8]) -> Result<PrintablePhoto, ImageError> {
    let mut decoder = ImageReader::new(Cursor::new(bytes))
        .with_guessed_format()?
        .into_decoder()?;
    let (width, height) = decoder.dimensions();
    if u64::from(width) * u64::from(height) > limits::PHOTO_PIXELS
        || decoder.total_bytes() > DECODED_BYTES
    {
        let kind = image::error::LimitErrorKind::DimensionError;
        return Err(ImageError::Limits(image::error::LimitError::from_kind(
            kind,
        )));
    }
    // A phone stores the picture as its sensor saw it, and notes which way was up.
    let orientation = decoder.orientation()?;
    let mut picture = DynamicImage::from_decoder(decoder)?;
    if width.max(height) > LONGEST_SIDE {
        picture = picture.thumbnail(LONGEST_SIDE, LONGEST_SIDE);
    }
    picture.apply_orientation(orientation);
    let picture = DynamicImage::from(on_white(picture));
    // Encoding afresh also drops the phone's record of where the picture was taken.
    let mut jpeg = Vec::new();
    picture.write_with_encoder(JpegEncoder::new_with_quality(&mut jpeg, JPEG_QUALITY))?;
    Ok(PrintablePhoto {
        jpeg,
        width: picture.width(),
        height: picture.height(),
    })
}

fn on_white(picture: DynamicImage) -> RgbImage {
    if !picture.color().has_alpha() {
        return picture.into_rgb8();
    }
    let picture = picture.into_rgba8();
    RgbImage::from_fn(picture.width(), picture.height(), |x, y| {
        let [red, green, blue, alpha] = picture.get_pixel(x, y).0;
        [red, green, blue]
            .map(|ink| 255 - (u16::from(255 - ink) * u16::from(alpha) / 255) as u8)
            .into()
    })
}
