//! Other programs' files, turned into those that a pack is read from. They need the `print` feature.

#[cfg(feature = "print")]
mod kml;
#[cfg(feature = "print")]
mod workbook;

use std::borrow::Cow;

use crate::base::Result;

/// Each by its name.
type Parts = Vec<(String, Vec<u8>)>;

const ZIP: &[u8] = b"PK\x03\x04";

/// Each tab of an `.xlsx` or `.ods` file that has anything in it, by its name and as CSV.
#[cfg_attr(
    not(feature = "print"),
    expect(unused_variables, reason = "it only refuses")
)]
pub fn tabs(bytes: &[u8]) -> Result<Parts> {
    cfg_select! {
        feature = "print" => workbook::tabs(bytes),
        _ => Err(crate::base::Error::left_out("Reading a workbook")),
    }
}

/// Whatever is neither KML nor KMZ stays as it is.
pub fn as_geojson(bytes: &[u8]) -> Result<Cow<'_, [u8]>> {
    let start = bytes.iter().find(|byte| byte.is_ascii_graphic());
    if !bytes.starts_with(ZIP) && start != Some(&b'<') {
        return Ok(bytes.into());
    }
    cfg_select! {
        feature = "print" => kml::as_geojson(bytes).map(Cow::from),
        _ => Err(crate::base::Error::left_out("Reading KML")),
    }
}

/// What is wanted of a zip file. None if it is no zip file, or a damaged one. It is counted as it is unpacked, since
/// the sizes that a zip file states may be false.
#[cfg(feature = "print")]
fn unpacked(bytes: &[u8], is_wanted: fn(&str) -> bool, most: u64) -> Result<Option<Parts>> {
    use std::io::{Cursor, Read};

    let mut room = most + 1;
    let mut unpack = || {
        let (mut zip, mut parts) = (zip::ZipArchive::new(Cursor::new(bytes)).ok()?, Vec::new());
        for index in 0..zip.len() {
            let (part, mut content) = (zip.by_index(index).ok()?, Vec::new());
            let name = part.name().ok()?.to_lowercase();
            if is_wanted(&name) {
                room -= part.take(room).read_to_end(&mut content).ok()? as u64;
                parts.push((name, content));
            }
        }
        Some(parts)
    };
    let parts = unpack();
    match room {
        0 => Err(crate::base::Error::refused(format!(
            "This unpacks to more than {} MiB.",
            most >> 20
        ))
        .hint("Save only what the war needs, in a new file.")),
        _ => Ok(parts),
    }
}
