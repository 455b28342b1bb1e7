//! A name for a game that no table knows.

use super::Folder;
use crate::vfs::{Role, State};
use std::path::Path;

/// In lower case and without spaces: what the fans' tools call every new game and its object, and
/// what players call any folder. The SCI1.1 template was made from Space Quest V.
const NO_NAMES: [&str; 17] = [
    "newgame",
    "template",
    "templategame",
    "sq5",
    "game",
    "games",
    "thegame",
    "sci",
    "scumm",
    "dos",
    "data",
    "files",
    "bin",
    "build",
    "dist",
    "release",
    "resources",
];
const MOST_CHARACTERS: usize = 80;

/// The name that its author gave the project, else that of its folder, else one from its code.
pub fn of(folder: &Folder, project: Option<String>, object: Option<&str>) -> Option<String> {
    let is_name = |name: &String| {
        let key = name.to_lowercase().replace(' ', "");
        !key.is_empty() && !NO_NAMES.contains(&key.as_str())
    };
    let names = [project, place(folder).map(|it| spaced(&it)), object.map(spaced)];
    let name = names.into_iter().flatten().find(is_name)?;
    Some(name.chars().filter(|it| !it.is_control()).take(MOST_CHARACTERS).collect())
}

/// The name of the folder or archive.
fn place(folder: &Folder) -> Option<String> {
    let mut steps = folder.vfs().plan().iter();
    let label = &steps.find(|it| it.role == Role::Game && it.state == State::Mounted)?.label;
    // A path such as `.` has no last part of its own.
    let last = Path::new(label).file_name().map(Into::into);
    let last =
        last.or_else(|| Some(Path::new(label).canonicalize().ok()?.file_name()?.to_owned()))?;
    let last = last.to_string_lossy();
    let inner = last.rsplit(':').next()?;
    let stem = [".zip", ".pak", ".vpk"].iter().find_map(|ending| inner.strip_suffix(ending));
    Some(stem.unwrap_or(inner).into())
}

/// `lost-isle_2` and `LostIsle 2` both become `Lost Isle 2`. A name with spaces keeps its case.
fn spaced(name: &str) -> String {
    let mut words = String::new();
    let mut before = ' ';
    for letter in name.chars().map(|it| if matches!(it, '-' | '_') { ' ' } else { it }) {
        if before.is_lowercase() && letter.is_uppercase() {
            words.push(' ');
        }
        match (before, letter) {
            (' ', ' ') => {}
            (' ', _) if words.is_empty() || !name.contains(' ') => {
                words.extend(letter.to_uppercase())
            }
            _ => words.push(letter),
        }
        before = letter;
    }
    words.trim_end().into()
}
