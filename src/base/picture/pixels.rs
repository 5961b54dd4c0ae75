//! Pictures as cameras and scanners save them, made upright and true in colour.

use std::io::Cursor;

use exif::{Context, Exif, In, Tag};
use image::codecs::jpeg::JpegEncoder;
use image::metadata::Orientation;
use image::{DynamicImage, GenericImageView, ImageDecoder, ImageReader, Pixel, RgbImage};
use memchr::memmem;
use moxcms::{ColorProfile, Layout, TransformOptions};

use super::{DECODED_BYTES, Decoder, Flaw, Remade, Setting, extension};
use crate::base::limits;

const JPEG_END: &[u8] = b"\xff\xd9";
/// The ground for a picture that is drawn in white.
const DARK: [u8; 3] = [0x3a, 0x33, 0x2e];

pub struct Codecs;

impl Decoder for Codecs {
    fn remake(&self, bytes: &[u8], setting: Setting, quality: u8) -> Result<Remade, Flaw> {
        let Decoded { pixels, full_size } = decode_whole(bytes, setting)?;
        Ok(Remade {
            jpeg: jpeg(&pixels, quality)?,
            full_size,
        })
    }

    fn fit_to_share(
        &self,
        bytes: Vec<u8>,
        longest_side: u32,
        quality: u8,
    ) -> Result<Vec<u8>, Flaw> {
        let decoded = decode_whole(&bytes, Setting::on_paper(longest_side))?;
        match may_tell_place(&bytes) {
            true => jpeg(&decoded.pixels, quality),
            false if lacks_its_end(&bytes) => Ok([&bytes, JPEG_END].concat()),
            false => Ok(bytes),
        }
    }
}

pub struct Decoded {
    /// Upright, in sRGB and on its ground.
    pub pixels: RgbImage,
    /// Upright, before any scaling.
    pub full_size: [u32; 2],
}

/// As [`decode`], but it refuses a JPEG that stops early, whose rest the decoder would paint grey.
fn decode_whole(bytes: &[u8], setting: Setting) -> Result<Decoded, Flaw> {
    if !lacks_its_end(bytes) {
        return decode_for(bytes, setting);
    }
    // Some phones leave out only the mark. Every pixel is there if it makes no odds what comes next.
    let [one, other] =
        [0x12, 0xa5].map(|filler| decode_for(&[bytes, &[filler; 256], JPEG_END].concat(), setting));
    let (one, other) = (one?, other?);
    if one.pixels == other.pixels {
        Ok(one)
    } else {
        Err(Flaw::Damaged)
    }
}

fn lacks_its_end(bytes: &[u8]) -> bool {
    extension(bytes) == Ok("jpg") && jpeg_end(bytes).is_none()
}

pub fn decode(bytes: &[u8], longest_side: u32) -> Result<Decoded, Flaw> {
    decode_for(bytes, Setting::on_paper(longest_side))
}

fn decode_for(
    bytes: &[u8],
    Setting {
        longest_side,
        ground,
        is_cropped,
    }: Setting,
) -> Result<Decoded, Flaw> {
    extension(bytes)?;
    let mut reader = ImageReader::new(Cursor::new(bytes))
        .with_guessed_format()
        .map_err(|_| Flaw::Damaged)?;
    reader.no_limits();
    let mut decoder = reader.into_decoder().map_err(|_| Flaw::Damaged)?;
    let (width, height) = decoder.dimensions();
    if u64::from(width) * u64::from(height) > limits::PHOTO_PIXELS {
        return Err(Flaw::TooManyPixels);
    }
    if decoder.total_bytes() > DECODED_BYTES {
        return Err(Flaw::TooDeep);
    }
    let profile = decoder.icc_profile().ok().flatten();
    let orientation = orientation(bytes).or(decoder.orientation().ok());
    let mut picture = DynamicImage::from_decoder(decoder).map_err(|_| Flaw::Damaged)?;
    if width.max(height) > longest_side {
        picture = picture.thumbnail(longest_side, longest_side);
    }
    let was_wide = picture.width() > picture.height();
    picture.apply_orientation(orientation.unwrap_or(Orientation::NoTransforms));
    let turned = was_wide != (picture.width() > picture.height());
    let mut full_size = if turned {
        [height, width]
    } else {
        [width, height]
    };
    if is_cropped && picture.color().has_alpha() && picture.get_pixel(0, 0)[3] == 0 {
        picture = with_margins(&picture);
        full_size = picture.dimensions().into();
    }
    let pixels = laid_on(ground, picture);
    Ok(Decoded {
        pixels: profile
            .and_then(|profile| in_srgb(&pixels, &profile))
            .unwrap_or(pixels),
        full_size,
    })
}

/// It holds the pixels and nothing else.
pub fn jpeg(pixels: &RgbImage, quality: u8) -> Result<Vec<u8>, Flaw> {
    let mut bytes = Vec::new();
    let written = JpegEncoder::new_with_quality(&mut bytes, quality).encode_image(pixels);
    written.map(|()| bytes).map_err(|_| Flaw::TooManyPixels)
}

/// Whether the file may say where it was taken: in Exif, in XMP or IPTC, or in a film after the picture.
fn may_tell_place(bytes: &[u8]) -> bool {
    const MARKS: [&str; 6] = [
        "GPSLat",
        "photoshop:City",
        "Iptc4xmp",
        "Photoshop 3.0",
        "Raw profile type",
        "XML:com.adobe.xmp",
    ];
    let in_exif = match exif(bytes) {
        Some(exif) => exif
            .fields()
            .any(|field| field.tag.context() == Context::Gps),
        None => memmem::find(bytes, b"Exif\0\0").is_some(),
    };
    in_exif
        || MARKS
            .iter()
            .any(|mark| memmem::find(bytes, mark.as_bytes()).is_some())
        || jpeg_end(bytes).is_some_and(|end| end < bytes.len())
}

fn exif(bytes: &[u8]) -> Option<Exif> {
    exif::Reader::new()
        .read_from_container(&mut Cursor::new(bytes))
        .ok()
}

/// A phone stores the picture as its sensor saw it, and notes which way was up. The decoder misses
/// that note in a PNG that has it after the pixels.
fn orientation(bytes: &[u8]) -> Option<Orientation> {
    let turn = exif(bytes)?
        .get_field(Tag::Orientation, In::PRIMARY)?
        .value
        .get_uint(0)?;
    Orientation::from_exif(turn.try_into().ok()?)
}

/// Where the picture ends. The segments before it are stepped over, as one may hold a whole thumbnail.
fn jpeg_end(bytes: &[u8]) -> Option<usize> {
    const START_OF_SCAN: u8 = 0xda;
    let mut rest = bytes.strip_prefix(b"\xff\xd8")?;
    while let &[0xff, marker, high, low, ..] = rest {
        rest = match marker {
            START_OF_SCAN => break,
            0xff => &rest[1..],
            _ => rest.get(2 + usize::from(u16::from_be_bytes([high, low]))..)?,
        };
    }
    Some(bytes.len() - rest.len() + memmem::find(rest, JPEG_END)? + 2)
}

/// None for a profile that is not of red, green and blue.
fn in_srgb(pixels: &RgbImage, profile: &[u8]) -> Option<RgbImage> {
    let profile = ColorProfile::new_from_slice(profile).ok()?;
    let transform = profile
        .create_transform_8bit(
            Layout::Rgb,
            &ColorProfile::new_srgb(),
            Layout::Rgb,
            TransformOptions::default(),
        )
        .ok()
        .filter(|_| profile.color_space == moxcms::DataColorSpace::Rgb)?;
    let mut converted = RgbImage::new(pixels.width(), pixels.height());
    transform.transform(pixels, &mut converted).ok()?;
    Some(converted)
}

/// All of it then shows in a panel of any shape from four by three to two by one.
fn with_margins(picture: &DynamicImage) -> DynamicImage {
    let (width, height) = picture.dimensions();
    let tall = height.max(width * 4 / 5) * 11 / 10;
    let mut canvas = DynamicImage::new_rgba8(2 * tall, tall);
    image::imageops::replace(
        &mut canvas,
        picture,
        ((2 * tall - width) / 2).into(),
        ((tall - height) / 2).into(),
    );
    canvas
}

fn laid_on(ground: [u8; 3], picture: DynamicImage) -> RgbImage {
    if !picture.color().has_alpha() {
        return picture.into_rgb8();
    }
    let picture = picture.into_rgba8();
    let mut drawn = picture.pixels().filter(|pixel| pixel[3] > 127).peekable();
    let would_vanish = drawn.peek().is_some() && drawn.all(|pixel| pixel.to_luma()[0] > 215);
    let ground = if would_vanish { DARK } else { ground };
    RgbImage::from_fn(picture.width(), picture.height(), |x, y| {
        let pixel = picture.get_pixel(x, y).0.map(u16::from);
        let mixed = |ink: usize| {
            (pixel[ink] * pixel[3] + u16::from(ground[ink]) * (255 - pixel[3])).div_ceil(255) as u8
        };
        [0, 1, 2].map(mixed).into()
    })
}

#[cfg(test)]
mod tests {
    use image::ImageEncoder;
    use image::codecs::png::PngEncoder;

    use super::*;

    fn red() -> RgbImage {
        RgbImage::from_pixel(60, 40, [171, 35, 35].into())
    }

    fn exif_of(tag: Tag, value: exif::Value) -> Vec<u8> {
        let field = exif::Field {
            tag,
            ifd_num: In::PRIMARY,
            value,
        };
        let (mut writer, mut bytes) = (exif::experimental::Writer::new(), Cursor::new(Vec::new()));
        writer.push_field(&field);
        writer.write(&mut bytes, false).unwrap();
        bytes.into_inner()
    }

    fn jpeg_with(prepare: impl FnOnce(&mut JpegEncoder<&mut Vec<u8>>)) -> Vec<u8> {
        let mut bytes = Vec::new();
        let mut encoder = JpegEncoder::new_with_quality(&mut bytes, 100);
        prepare(&mut encoder);
        encoder.encode_image(&red()).unwrap();
        bytes
    }

    #[test]
    fn a_picture_that_is_cut_short_is_damaged() {
        let noisy = RgbImage::from_fn(200, 200, |x, y| [(x * y) as u8, (x ^ y) as u8, 0].into());
        let mut png = Vec::new();
        noisy.write_with_encoder(PngEncoder::new(&mut png)).unwrap();
        for whole in [jpeg(&noisy, 90).unwrap(), png] {
            assert_eq!(
                decode_whole(&whole, Setting::on_paper(50))
                    .unwrap()
                    .full_size,
                [200, 200]
            );
            assert_eq!(
                decode_whole(&whole[..whole.len() / 2], Setting::on_paper(50)).err(),
                Some(Flaw::Damaged)
            );
        }
    }

    #[test]
    fn a_jpeg_that_lacks_only_its_end_mark_is_whole_and_one_that_lacks_more_is_not() {
        let noisy = RgbImage::from_fn(200, 120, |x, y| [(x * y) as u8, (x ^ y) as u8, 0].into());
        for whole in [noisy, RgbImage::new(200, 120)].map(|pixels| jpeg(&pixels, 90).unwrap()) {
            let without =
                |lost: usize| Codecs.fit_to_share(whole[..whole.len() - lost].to_vec(), 200, 90);
            assert_eq!(without(2).as_ref(), Ok(&whole));
            assert_eq!(
                [20, 200, 1000].map(without),
                [const { Err(Flaw::Damaged) }; 3]
            );
        }
    }

    #[test]
    fn the_ground_shows_through_what_is_clear_unless_the_drawing_would_be_lost_on_it() {
        const CREAM: [u8; 3] = [240, 230, 220];
        for (ink, ground) in [([0; 3], CREAM), ([255; 3], DARK)] {
            let [red, green, blue] = ink;
            let icon =
                image::RgbaImage::from_fn(2, 1, |x, _| [red, green, blue, 255 * x as u8].into());
            assert_eq!(
                laid_on(CREAM, icon.into()).into_raw(),
                [ground, ink].concat()
            );
        }
    }

    #[test]
    fn a_png_is_turned_by_a_note_that_follows_its_pixels() {
        let mut png = Vec::new();
        let mut encoder = PngEncoder::new(&mut png);
        encoder
            .set_exif_metadata(exif_of(Tag::Orientation, exif::Value::Short(vec![6])))
            .unwrap();
        red().write_with_encoder(encoder).unwrap();
        let [note, pixels, end] =
            [b"eXIf", b"IDAT", b"IEND"].map(|name| memmem::find(&png, name).unwrap() - 4);
        png[note..end].rotate_left(pixels - note);
        assert_eq!(decode(&png, 100).unwrap().pixels.dimensions(), (40, 60));
    }

    #[test]
    fn wide_colour_is_converted() {
        let profile = ColorProfile::new_adobe_rgb().encode().unwrap();
        let wide = jpeg_with(|encoder| encoder.set_icc_profile(profile).unwrap());
        let [red, green, _] = decode(&wide, 100).unwrap().pixels.get_pixel(5, 5).0;
        assert!(
            red.abs_diff(200) <= 2 && green.abs_diff(30) <= 3,
            "{red} {green}"
        );
    }

    #[test]
    fn a_place_is_noticed_and_a_fresh_copy_has_none() {
        let place = exif_of(Tag::GPSLatitudeRef, exif::Value::Ascii(vec![b"N".to_vec()]));
        let taken = jpeg_with(|encoder| encoder.set_exif_metadata(place).unwrap());
        let with_a_film = [jpeg_with(|_| ()), b"ftypmp42".to_vec()].concat();
        for bytes in [taken, with_a_film] {
            assert!(may_tell_place(&bytes));
            assert!(!may_tell_place(
                &jpeg(&decode(&bytes, 100).unwrap().pixels, 90).unwrap()
            ));
        }
    }

    #[test]
    fn too_large_a_picture_is_refused_for_the_true_reason() {
        let mut png = Vec::new();
        DynamicImage::from(red())
            .into_rgb16()
            .write_with_encoder(PngEncoder::new(&mut png))
            .unwrap();
        for (side, flaw) in [(9_500_u32, Flaw::TooDeep), (12_000, Flaw::TooManyPixels)] {
            png[16..24].copy_from_slice([side.to_be_bytes(); 2].as_flattened());
            let shift = |crc: u32, _| (crc >> 1) ^ ((crc & 1) * 0xedb8_8320);
            let crc = png[12..29]
                .iter()
                .fold(!0, |crc, &byte| (0..8).fold(crc ^ u32::from(byte), shift));
            png[29..33].copy_from_slice(&(!crc).to_be_bytes());
            assert_eq!(decode(&png, 100).err(), Some(flaw));
        }
    }
}
