//! The scripts, styles and drawings that are compiled in.

use std::sync::LazyLock;

use http::header::CACHE_CONTROL;

use crate::base::keywords;
use crate::base::text::sha256_hex;
use crate::print::{ART_DRAWINGS, TERRAIN_DRAWINGS, text_font};
use crate::web::address::{Address, Link};
use crate::web::response::{HttpResponse, content, with};

#[derive(Clone, Copy)]
pub struct Asset {
    name: &'static str,
    kind: &'static str,
    text: &'static str,
}

macro_rules! asset {
    ($name:literal, $kind:expr) => {
        Asset {
            name: $name,
            kind: $kind,
            text: include_str!(concat!("assets/", $name)),
        }
    };
}

pub const STYLES: &str = "text/css; charset=utf-8";
pub const DRAWING: &str = "image/svg+xml";

pub const ICON: Asset = asset!("icon.svg", DRAWING);
pub const STYLE_SHEET: Asset = asset!("muster.css", STYLES);
/// Each after those that it imports.
const MODULES: &str = concat!(
    include_str!("assets/site.js"),
    include_str!("assets/device.js"),
    include_str!("assets/notices.js"),
    include_str!("assets/renew.js"),
    include_str!("assets/drafts.js"),
    include_str!("assets/unsent.js"),
    include_str!("assets/comforts.js"),
    include_str!("assets/map.js"),
    include_str!("assets/own-check.js"),
    include_str!("assets/navigation.js"),
    include_str!("assets/saving.js"),
    include_str!("assets/map-taps.js"),
    include_str!("assets/real-cards.js"),
    include_str!("assets/sharing.js"),
    include_str!("assets/watching.js"),
    include_str!("assets/muster.js"),
);
pub const SCRIPT: Asset = Asset {
    name: "muster.js",
    kind: "text/javascript; charset=utf-8",
    text: MODULES,
};
/// The style sheet asks for it by this name.
const FONT: &str = "text.otf";

keywords! {
    /// A folder of the drawings that the templates have too.
    Drawings { Terrain, Art }
}

fn all() -> impl Iterator<Item = Asset> {
    [ICON, STYLE_SHEET, SCRIPT].into_iter()
}

impl Asset {
    /// The page with no server cannot import, so modules stand one after another.
    fn as_one_file(self) -> String {
        self.text
            .split_inclusive('\n')
            .filter(|line| !line.starts_with("import "))
            .collect()
    }

    pub fn link(self) -> Link {
        static EDITION: LazyLock<String> =
            LazyLock::new(|| sha256_hex(all().map(|asset| asset.text).collect::<String>()));
        Link::to(Address::Asset(vec![self.name.to_owned()])).of_edition(&EDITION)
    }
}

impl Drawings {
    pub fn link(self, drawing: &str) -> Link {
        Link::to(Address::Asset(vec![
            self.to_string(),
            format!("{drawing}.svg"),
        ]))
    }
}

pub fn find(path: &[String]) -> Option<HttpResponse> {
    let response = match path {
        [name] if name == FONT => content("font/otf", text_font()?),
        [name] => all()
            .find(|asset| asset.name == name)
            .map(|asset| content(asset.kind, asset.as_one_file()))?,
        [folder, name] => {
            let drawings = match folder.parse().ok()? {
                Drawings::Terrain => &TERRAIN_DRAWINGS,
                Drawings::Art => &ART_DRAWINGS,
            };
            content(DRAWING, drawings.get_file(name)?.contents())
        }
        _ => return None,
    };
    Some(with(response, CACHE_CONTROL, "max-age=604800"))
}
