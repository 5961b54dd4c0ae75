//! What a form says of a map to start a pack from.

use crate::app::{NewPack, Upload};
use crate::base::text::items;
use crate::base::{Error, Result, limits};
use crate::pack::starter::Spot;
use crate::web::fields::Fields;
use crate::web::vocabulary::Field;

/// No page has this form, but a program may send it.
pub fn read_drawn(sent: &Fields) -> Result<NewPack> {
    let map = map(sent)?;
    let spots: Vec<Spot> = lines(sent, Field::Places)
        .map(spot)
        .collect::<Result<_>>()?;
    let borders = lines(sent, Field::Borders)
        .map(|line| border(line, &spots))
        .collect::<Result<_>>()?;
    Ok(NewPack::Drawn {
        map,
        spots,
        borders,
    })
}

pub fn read_outlines(sent: &Fields) -> Result<NewPack> {
    let regions = items(&[sent.text(Field::Regions).replace('\n', ",")])
        .map(String::from)
        .collect();
    Ok(NewPack::Outlines {
        map: map(sent)?,
        regions,
        property: sent.optional(Field::Property),
    })
}

pub fn map(sent: &Fields) -> Result<Upload> {
    sent.files(Field::Map)?.pop().ok_or_else(|| {
        Error::refused("No map came with that.").hint("Choose its file, and try again.")
    })
}

fn lines(sent: &Fields, name: Field) -> impl Iterator<Item = &str> {
    let lines = sent.get(name).unwrap_or_default().lines().map(str::trim);
    lines
        .filter(|line| !line.is_empty())
        .take(limits::REGIONS * 20)
}

fn spot(line: &str) -> Result<Spot> {
    let mut parts = line.rsplitn(3, ',').map(str::trim);
    let mut read = || {
        let (y, x) = (parts.next()?.parse().ok()?, parts.next()?.parse().ok()?);
        Some(Spot {
            name: parts.next()?.to_owned(),
            place: [x, y],
        })
    };
    read().ok_or_else(|| {
        Error::refused(format!("\"{line:.100}\" is not a region with its place."))
            .hint("Write it like: Castile, 240, 310")
    })
}

fn border(line: &str, spots: &[Spot]) -> Result<[usize; 2]> {
    let find = |name: &str| {
        spots
            .iter()
            .position(|spot| spot.name.eq_ignore_ascii_case(name.trim()))
    };
    let mut splits = line.match_indices(',').take(5);
    splits
        .find_map(|(at, _)| Some([find(&line[..at])?, find(&line[at + 1..])?]))
        .ok_or_else(|| {
            Error::refused(format!("\"{line:.100}\" is not two of the regions."))
                .hint("Write their names with a comma between them.")
        })
}
