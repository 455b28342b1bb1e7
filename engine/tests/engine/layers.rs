//! Inside a crate, imports and calls point one way only, as `docs/architecture.md` says.

use regex_lite::Regex;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

/// A module may use those of its own row and of the rows before.
const CORE: &[&str] = &[
    "bytes causes error hash limits typed",
    "vfs pathfinding gfx audio video text",
    "game detection export translation",
    "steps console replay explore saves",
];
const STARK: &[&str] = &[
    "format edition",
    "floor visual",
    "tree state",
    "install assets library texts source_map outline",
    "world",
    "scene",
    "ui",
    "main_loop update",
    "game controls console check import moves detection catalogue mods",
];

/// A source file without its comments and tests.
struct Module {
    /// Its path from the crate's root, such as `["world", "walk"]`.
    path: Vec<String>,
    code: String,
}

impl Module {
    fn new(name: &str, text: &str) -> Self {
        let mut path = Vec::from_iter(name.split(['/', '\\']).map(String::from));
        path.pop_if(|last| last == "mod" || last == "lib");
        let lines = text.split("#[cfg(test)]\nmod tests {").next().unwrap().lines();
        let code = Vec::from_iter(lines.filter(|line| !line.trim().starts_with("//")));
        // A call on `view()` is then found like one on a variable of that name.
        Self { path, code: code.join("\n").replace(".view()", " view") }
    }

    fn row(&self, rows: &[&str]) -> usize {
        row(rows, &self.path[0]).unwrap_or_else(|| panic!("`{}` is in no row", self.path[0]))
    }
}

fn row(rows: &[&str], module: &str) -> Option<usize> {
    rows.iter().position(|row| row.split(' ').any(|it| it == module))
}

fn sources(path: &Path) -> Vec<PathBuf> {
    match path.read_dir() {
        Ok(entries) => entries.flat_map(|entry| sources(&entry.unwrap().path())).collect(),
        Err(_) => Vec::from_iter(path.extension().filter(|it| *it == "rs").map(|_| path.into())),
    }
}

fn modules(folder: &str) -> Vec<Module> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join(folder).join("src");
    let read = |path: PathBuf| {
        let name = path.strip_prefix(&root).unwrap().with_extension("");
        Module::new(name.to_str().unwrap(), &std::fs::read_to_string(&path).unwrap())
    };
    let is_test = |part: &String| part.starts_with("test") || part.ends_with("tests");
    let all = sources(&root).into_iter().map(read);
    all.filter(|module| !module.path.is_empty() && !module.path.iter().any(is_test)).collect()
}

/// Each import that points to a later row.
fn upward_imports(modules: &[Module], rows: &[&str]) -> Vec<String> {
    let mut found = Vec::new();
    for module in modules {
        let own = module.row(rows);
        let relative = "super::".repeat(module.path.len());
        let import = Regex::new(&format!(r"[^:](?:crate::|{relative})(\w+|\{{[^;]*)")).unwrap();
        for paths in import.captures_iter(&module.code) {
            let heads =
                paths[1].split([',', '{', '}']).filter_map(|it| it.trim().split(':').next());
            let later = heads.filter(|head| row(rows, head) > Some(own));
            found.extend(later.map(|head| format!("{} uses {head}", module.path.join("/"))));
        }
    }
    found
}

/// Each call of a method that a later row adds to `World` or `View`, which needs no import.
///
/// Where a type of an earlier row has a method of the same name, only calls on `self`, `view` and
/// `world` count.
fn upward_calls(modules: &[Module], rows: &[&str]) -> Vec<String> {
    let block = Regex::new(r"(?ms)^impl[^\n]* (?:World|View)<[^\n]*\{$.*?^\}").unwrap();
    let function = Regex::new(r"\bfn (\w+)").unwrap();
    let call = Regex::new(r"(\w*)(?:\(\))?\s*\.(\w+)\(|\b(?:World|View)::(\w+)").unwrap();

    // The first row that has a method of `World` or `View`, or any function, of each name.
    let mut methods = BTreeMap::new();
    let mut functions = BTreeMap::new();
    let note = |first_rows: &mut BTreeMap<String, usize>, code: &str, own: usize| {
        for name in function.captures_iter(code) {
            let first = first_rows.entry(name[1].into()).or_insert(own);
            *first = own.min(*first);
        }
    };
    for module in modules {
        note(&mut functions, &module.code, module.row(rows));
        for block in block.find_iter(&module.code) {
            note(&mut methods, block.as_str(), module.row(rows));
        }
    }

    let mut found = Vec::new();
    for module in modules.iter().filter(|it| Some(it.row(rows)) >= row(rows, "world")) {
        let own = module.row(rows);
        let blocks = Vec::from_iter(block.find_iter(&module.code).map(|it| it.range()));
        for call in call.captures_iter(&module.code) {
            let name = call.get(2).or(call.get(3)).unwrap();
            let is_on_world = match call.get(1).map(|receiver| receiver.as_str()) {
                None | Some("view" | "world") => true,
                Some("self") => blocks.iter().any(|block| block.contains(&name.start())),
                Some(_) => false,
            };
            let name = name.as_str();
            let is_later = |first_rows: &BTreeMap<String, usize>| first_rows.get(name) > Some(&own);
            if is_later(&methods) && (is_on_world || is_later(&functions)) {
                found.push(format!("{} calls {name}", module.path.join("/")));
            }
        }
    }
    found
}

#[test]
fn no_import_points_upwards() {
    assert_eq!(upward_imports(&modules("core"), CORE), [""; 0]);
    assert_eq!(upward_imports(&modules("stark"), STARK), [""; 0]);
}

#[test]
fn stark_s_rules_do_not_call_its_screens() {
    assert_eq!(upward_calls(&modules("stark"), STARK), [""; 0]);
}

#[test]
fn planted_uses_of_the_screens_are_noticed() {
    let planted = "
use crate::ui::Intent;
impl World<'_> {
    fn planted(&mut self) {
        self.click_scene();
        self.view()
            .draw(canvas, trail, 0.0);
        other.hotspot_at(point, None);
        figure.draw(canvas);
    }
}";
    let mut modules = modules("stark");
    modules.push(Module::new("world/planted", planted));
    assert_eq!(upward_imports(&modules, STARK), ["world/planted uses ui"]);
    let calls = ["click_scene", "draw", "hotspot_at"].map(|it| format!("world/planted calls {it}"));
    assert_eq!(upward_calls(&modules, STARK), calls);
}
