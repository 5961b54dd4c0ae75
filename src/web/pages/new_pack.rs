//! Starting a pack from a map: a downloaded one, or a picture with its regions tapped in.

use maud::html;

use crate::app::{NewPack, Outcome, Request, RequestOptions};
use crate::base::text::items;
use crate::base::{Error, Result, limits};
use crate::pack::starter::Spot;
use crate::web::fields::Fields;
use crate::web::forms::Forms;
use crate::web::layout::View;
use crate::web::{HttpResponse, Site, archive, problem};

pub fn page(forms: &Forms) -> View {
    let body = html! {
        p .lead { "Bring a map, and take away a pack that plays at once, with plain armies and cards for you to change." }
        section .panel {
            h2 { "From a picture of a map" }
            (forms.post("drawn", "draw-map", |form| html! {
                (form.files("map", "The picture", "image/jpeg,image/png,image/webp"))
                div #map-maker hidden {
                    p { "Tap where a region lies, to name it. Tap one region and then another to join them, or to part them again. Tap a region twice to take it away." }
                    (form.text("next-name", "The next region's name"))
                    svg .map-maker role="img" aria-label="Your map, with its regions and borders" {}
                }
                (form.story("places", "Regions, one to a line, as: Name, pixels across, pixels down"))
                (form.story("borders", "Borders, one to a line, as: Name, Name"))
                button data-downloads { "Download the pack" }
            }))
        }
        section .panel {
            h2 { "From a downloaded map" }
            (forms.post("outlines", "outline-map", |form| html! {
                (form.files("map", "A GeoJSON file", ".geojson,.json"))
                (form.story("regions", "The regions to play on, with commas between them; leave it empty for all"))
                button data-downloads { "Download the pack" }
            }))
        }
        p { "Then " a href="/packs" { "bring the pack back" } " to see it, or " a href="/new?game=populous&own=yes" { "start a campaign with it" } "." }
    };
    View::titled("A war of your own", body)
}

pub fn download(site: &Site, form: &Fields) -> Result<HttpResponse> {
    let map = form.files("map").pop().ok_or_else(|| {
        Error::refused("No map came with that.").hint("Choose its file, and try again.")
    })?;
    let new = match form.get("do") {
        Some("draw-map") => {
            let spots: Vec<Spot> = lines(form, "places").map(spot).collect::<Result<_>>()?;
            let borders = lines(form, "borders")
                .map(|line| border(line, &spots))
                .collect::<Result<_>>()?;
            NewPack::Drawn {
                map,
                spots,
                borders,
            }
        }
        _ => {
            let regions = items(&[form.text("regions").replace('\n', ",")])
                .map(String::from)
                .collect();
            NewPack::Outlines {
                map,
                regions,
                property: None,
            }
        }
    };
    let Outcome::PackMade(made) = site
        .app(None)
        .handle(Request::NewPack(new), &RequestOptions::default())?
    else {
        unreachable!("a pack was asked for")
    };
    let notes = made.remarks.join("\r\n");
    let files = made
        .files
        .iter()
        .map(|(name, bytes)| (name.as_str(), &bytes[..]));
    let zip = archive::zipped(files.chain([("read-me.txt", notes.as_bytes())]))?;
    Ok(problem::download("application/zip", "our-war.zip", zip))
}

fn lines<'a>(form: &'a Fields, name: &str) -> impl Iterator<Item = &'a str> {
    let lines = form.get(name).unwrap_or_default().lines().map(str::trim);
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
