//! Pictures: what kind a file is, and the seam to the code that reads its pixels.

#[cfg(feature = "print")]
pub mod pixels;

use image::ImageFormat;

use super::{Result, limits};

/// Enough for the most pixels allowed, at four bytes each.
const DECODED_BYTES: u64 = 4 * limits::PHOTO_PIXELS;

#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(
    not(feature = "print"),
    expect(dead_code, reason = "only a decoder finds most of them")
)]
pub enum Flaw {
    OtherFormat,
    Damaged,
    TooManyPixels,
    /// Few enough pixels, but sixteen bits to each colour.
    TooDeep,
}

impl Flaw {
    /// The end of a sentence about the picture.
    pub fn cause(self) -> String {
        match self {
            Flaw::OtherFormat => "is not a JPEG, PNG or WebP picture".to_owned(),
            Flaw::Damaged => {
                "is damaged or cut short, so part of the picture is missing".to_owned()
            }
            Flaw::TooManyPixels => format!(
                "is over the limit of {} megapixels",
                limits::PHOTO_PIXELS / 1_000_000
            ),
            Flaw::TooDeep => format!(
                "has 16 bits to each colour, and would take over {} MiB to open",
                DECODED_BYTES >> 20
            ),
        }
    }

    pub fn fix(self) -> &'static str {
        match self {
            Flaw::OtherFormat => {
                "Export it as a JPEG first. An iPhone saves HEIC unless it is told otherwise."
            }
            Flaw::Damaged => "Copy it again from where it was taken.",
            Flaw::TooManyPixels => "Scale it down first.",
            Flaw::TooDeep => "Scale it down, or export it as a JPEG.",
        }
    }
}

pub fn extension(bytes: &[u8]) -> Result<&'static str, Flaw> {
    match image::guess_format(bytes) {
        Ok(ImageFormat::Jpeg) => Ok("jpg"),
        Ok(ImageFormat::Png) => Ok("png"),
        Ok(ImageFormat::WebP) => Ok("webp"),
        _ => Err(Flaw::OtherFormat),
    }
}

/// Where a picture will be printed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Setting {
    pub longest_side: u32,
    /// What shows through where it is clear.
    pub ground: [u8; 3],
    /// It will be cropped to fill a panel, so a drawing on a clear ground needs margins.
    pub is_cropped: bool,
}

impl Setting {
    pub const fn on_paper(longest_side: u32) -> Self {
        Setting {
            longest_side,
            ground: [255; 3],
            is_cropped: false,
        }
    }
}

pub trait Decoder {
    /// A JPEG of its pixels alone: upright, in sRGB and on its ground.
    fn remake(&self, bytes: &[u8], setting: Setting, quality: u8) -> Result<Remade, Flaw>;

    /// The file itself if it is whole, or one remade from it if it may say where it was taken.
    fn fit_to_share(&self, bytes: Vec<u8>, longest_side: u32, quality: u8)
    -> Result<Vec<u8>, Flaw>;
}

pub struct Remade {
    pub jpeg: Vec<u8>,
    /// Upright, before any scaling.
    pub full_size: [u32; 2],
}

pub fn decoder() -> Result<&'static dyn Decoder> {
    cfg_select! {
        feature = "print" => Ok(&pixels::Codecs),
        _ => Err(super::Error::left_out("Reading pictures")),
    }
}
