//! The templates and drawings that are compiled in. The pages show the same drawings.

use include_dir::{Dir, include_dir};
#[cfg(not(target_family = "wasm"))]
use itertools::Itertools;

#[cfg(any(feature = "print", not(target_family = "wasm")))]
pub(super) static BUILT_IN: Dir = include_dir!("$CARGO_MANIFEST_DIR/templates");
// Apart, so that a page with no server loads no template before it prints.
pub static ART_DRAWINGS: Dir = include_dir!("$CARGO_MANIFEST_DIR/templates/art");
pub static TERRAIN_DRAWINGS: Dir = include_dir!("$CARGO_MANIFEST_DIR/templates/terrain");

/// Each built-in template and drawing by its name. The theme is first, as what a club changes first.
#[cfg(not(target_family = "wasm"))]
pub fn built_in_templates() -> Vec<(&'static str, &'static [u8])> {
    let files = [&BUILT_IN]
        .into_iter()
        .chain(BUILT_IN.dirs())
        .flat_map(Dir::files);
    let files = files.filter_map(|file| Some((file.path().to_str()?, file.contents())));
    let files = files.filter(|(name, _)| name.ends_with(".typ") || name.ends_with(".svg"));
    files
        .sorted_by_key(|&(name, _)| (name != "theme.typ", name.contains('/'), name))
        .collect()
}

/// The names of the terrain drawings, without folder or extension.
pub fn built_in_drawings() -> Vec<String> {
    TERRAIN_DRAWINGS
        .files()
        .filter_map(|file| file.path().to_str()?.strip_suffix(".svg"))
        .map(String::from)
        .collect()
}
