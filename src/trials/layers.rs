//! Each folder uses only those below it in the manual's table.

use std::fs;
use std::path::Path;

fn sources(folder: &Path) -> Vec<(String, String)> {
    let each = |path: std::path::PathBuf| match path.extension() {
        // Tests set their scene in the words of the command line.
        None if path.is_dir() && !path.ends_with("tests") => sources(&path),
        Some(kind) if kind == "rs" => vec![(path.display().to_string(), fs::read_to_string(path).unwrap())],
        _ => Vec::new(),
    };
    folder.read_dir().unwrap().map(|file| file.unwrap().path()).flat_map(each).collect()
}

#[test]
fn no_folder_reaches_upward() {
    let table = include_str!("../../docs/architecture.md").split("\n## ").next().unwrap();
    let layers: Vec<&str> =
        table.lines().filter_map(|row| row.strip_prefix("| `")?.split('`').next()).collect();
    assert_eq!(layers.len(), 10);
    for (place, layer) in layers.iter().enumerate() {
        for (file, text) in sources(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src").join(layer)) {
            let named = text.split("crate::").skip(1).map(|rest| match rest.strip_prefix('{') {
                Some(group) => group.split('}').next().unwrap(),
                None => rest.split(|c: char| !c.is_alphanumeric()).next().unwrap(),
            });
            for used in named.flat_map(|group| group.split(", ")) {
                assert!(!layers[..place].contains(&used), "{file} uses {used}, which is above it");
            }
        }
    }
}
