//! The game that `wayfarer new` starts from.

use super::{MANIFEST, Sources, stark};
use std::fs;
use std::io::Write;
use std::path::Path;
use wayfarer_core::text::CodePage;
use wayfarer_core::{Error, Result};

macro_rules! files {
    ($($name:literal)*) => { &[$(($name, include_str!(concat!("../../template/", $name)))),*] };
}

const FILES: &[(&str, &str)] = files!(
    "game.toml" "art/garden.svg" "art/key.svg" "art/shed.svg"
    "places/garden.toml" "places/garden.script" "places/garden/dialogs/gardener.toml"
    "places/shed.toml" "places/shed.script"
);

/// The sources of a new game, which takes its id and title from `name`.
pub fn files(name: &str) -> Vec<(&'static str, String)> {
    let words: Vec<_> =
        name.split(|c: char| !c.is_alphanumeric()).filter(|it| !it.is_empty()).collect();
    let ascii =
        |word: &&str| word.chars().filter(char::is_ascii).collect::<String>().to_lowercase();
    let mut id = words.iter().map(ascii).filter(|it| !it.is_empty()).collect::<Vec<_>>().join("-");
    id.truncate(64);
    let capitalised = |word: &&str| {
        let (first, rest) = word.split_at(word.ceil_char_boundary(1));
        first.to_uppercase() + rest
    };
    let title = words.iter().map(capitalised).collect::<Vec<_>>().join(" ");
    let personal = |&(path, text): &(&'static str, &str)| {
        let mut text = text.replace("\r\n", "\n");
        if path == MANIFEST && !id.is_empty() {
            text = text.replace("new-game", &id);
        }
        if path == MANIFEST && !title.is_empty() && CodePage::default().encode(&title).is_ok() {
            text = text.replace("New Game", &title);
        }
        (path, text)
    };
    FILES.iter().map(personal).collect()
}

/// Writes a new game into a folder that has nothing but hidden files in it.
pub fn create(folder: &Path) -> Result<()> {
    let fault = |cause| Error::io(folder, &cause);
    fs::create_dir_all(folder).map_err(fault)?;
    if super::folder::has_visible_files(folder).map_err(fault)? {
        let message = "this folder is not empty; choose a new one";
        return Err(Error::invalid(message).within(folder.display()));
    }
    let real = folder.canonicalize().map_err(fault)?;
    let name = real.file_name().unwrap_or_default().to_string_lossy();
    files(&name).iter().try_for_each(|(path, text)| write_new(&folder.join(path), text))
}

/// Copies the built-in menus and cursors into a game, and gives how many it did not have yet.
pub fn add_stock(folder: &Path) -> Result<usize> {
    let sources = Sources::from_folder(folder)?;
    let missing: Vec<_> =
        stark::stock::FILES.iter().filter(|(path, _)| sources.find(path).is_none()).collect();
    missing.iter().try_for_each(|(path, text)| write_new(&folder.join(path), text))?;
    Ok(missing.len())
}

fn write_new(path: &Path, text: &str) -> Result<()> {
    fs::create_dir_all(path.parent().unwrap_or(path))
        .and_then(|()| fs::File::create_new(path)?.write_all(text.as_bytes()))
        .map_err(|cause| Error::io(path, &cause))
}
