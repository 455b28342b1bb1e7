//! Inside a crate imports point one way only, as `docs/architecture.md` says.

use regex_lite::Regex;
use std::path::{Path, PathBuf};

/// A module may use those of its own row and of the rows before.
const CORE: &[&str] = &[
    "bytes causes error hash limits typed",
    "vfs pathfinding gfx audio video text",
    "game detection",
    "steps console replay explore saves",
];
const STARK: &[&str] = &[
    "format edition",
    "floor visual",
    "tree state",
    "install assets library texts",
    "world",
    "scene ui",
    "game console check import moves detection",
];

fn sources(path: &Path) -> Vec<PathBuf> {
    match path.read_dir() {
        Ok(entries) => entries.flat_map(|entry| sources(&entry.unwrap().path())).collect(),
        Err(_) => Vec::from_iter(path.extension().filter(|it| *it == "rs").map(|_| path.into())),
    }
}

/// Each import of the crate in a folder that points to a later row.
fn wrong_way(folder: &str, rows: &[&str]) -> Vec<String> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join(folder).join("src");
    let row = |module: &str| rows.iter().position(|row| row.split(' ').any(|it| it == module));
    let mut found = Vec::new();
    for path in sources(&root) {
        let name = path.strip_prefix(&root).unwrap().with_extension("");
        let mut parts = Vec::from_iter(name.iter().map(|part| part.to_str().unwrap()));
        parts.pop_if(|last| ["mod", "lib"].contains(last));
        if parts.is_empty() || parts.iter().any(|part| part.starts_with("test")) {
            continue;
        }
        let own = row(parts[0]).unwrap_or_else(|| panic!("`{}` is in no row", parts[0]));
        let relative = "super::".repeat(parts.len());
        let import = Regex::new(&format!(r"[^:](?:crate::|{relative})(\w+|\{{[^;]*)")).unwrap();
        let text = std::fs::read_to_string(&path).unwrap();
        let code = text.split("#[cfg(test)]\nmod tests {").next().unwrap().lines();
        let code: String = code.filter(|line| !line.trim().starts_with("//")).collect();
        for paths in import.captures_iter(&code) {
            let heads =
                paths[1].split([',', '{', '}']).filter_map(|it| it.trim().split(':').next());
            let later = heads.filter(|module| row(module) > Some(own));
            found.extend(later.map(|module| format!("{} uses {module}", name.display())));
        }
    }
    found
}

#[test]
fn no_import_points_upwards() {
    assert_eq!([wrong_way("core", CORE), wrong_way("stark", STARK)].concat(), [""; 0]);
}

#[test]
fn rows_in_another_order_are_noticed() {
    let reversed = Vec::from_iter(STARK.iter().copied().rev());
    assert!(wrong_way("stark", &reversed).contains(&"library uses tree".into()));
}
