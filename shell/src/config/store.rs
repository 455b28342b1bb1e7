//! Changing the user's settings file, with its comments and layout kept.

use super::{Config, FILE, VERSION, proper, user_file};
use anyhow::{Context, Result, bail};
use std::path::{Path, PathBuf};
use toml::{Table, Value};
use toml_edit::{Array, DocumentMut, Item, RawString};
use wayfarer_core::{saves, typed};

const GAME_FOLDERS: &str = "game_folders";

/// Stores settings in the user's file, and keeps all else that it says.
pub fn store(changes: &Table) -> Result<()> {
    edit(|document| changes.iter().try_for_each(|(key, value)| put(document, key, value)))
}

fn edit(change: impl FnOnce(&mut DocumentMut) -> Result<()>) -> Result<()> {
    let path = user_file()?;
    let fresh = format!(
        "# Wayfarer keeps your game folders and the settings that you change in a game here.\nversion = {VERSION}\n"
    );
    let old = if path.exists() { saves::read(&path)? } else { fresh.into() };
    let text = typed::decode(&old).with_context(|| path.display().to_string())?;
    let mut document = text.parse().with_context(|| path.display().to_string())?;
    change(&mut document)?;
    let text = document.to_string();
    Config::default().parse(&text, &path)?;
    Ok(saves::write(&path, &typed::encode_like(&old, &text))?)
}

/// The item for a setting, however its name is spelt in the file.
fn item<'a>(document: &'a mut DocumentMut, key: &str) -> &'a mut Item {
    let written = document.iter().map(|(written, _)| written).find(|it| proper(it) == key);
    let written = written.unwrap_or(key).to_owned();
    &mut document[&written]
}

fn put(document: &mut DocumentMut, key: &str, value: &Value) -> Result<()> {
    let (item, mut new) = (item(document, key), value.to_string().parse::<toml_edit::Value>()?);
    if let Some(old) = item.as_value() {
        *new.decor_mut() = old.decor().clone();
    }
    *item = new.into();
    Ok(())
}

/// The file's list of game folders; a single folder becomes a list.
fn folder_list(document: &mut DocumentMut) -> Result<&mut Array> {
    let item = item(document, GAME_FOLDERS);
    if !item.is_array() {
        let mut list = Array::from_iter(item.as_str());
        *list.decor_mut() = item.as_value().map(|old| old.decor().clone()).unwrap_or_default();
        *item = toml_edit::Value::Array(list).into();
    }
    item.as_array_mut().context("`game_folders` is not a list")
}

/// The comments and spaces after a comma are kept with the next item, or at the end of the list.
fn push_folder(list: &mut Array, folder: &str) {
    let last = list.len().checked_sub(1).filter(|_| !list.trailing_comma());
    let mut before = last.and_then(|at| list.get_mut(at)).map_or_else(String::new, |last| {
        let after = spacing(last.decor().suffix()).to_owned();
        last.decor_mut().set_suffix("");
        after
    });
    before += spacing(Some(list.trailing()));
    if before.contains('\n') {
        list.push_formatted(toml_edit::Value::from(folder).decorated(before + "    ", ""));
        list.set_trailing_comma(true);
        list.set_trailing("\n");
    } else {
        list.push(folder);
    }
}

fn remove_folder(list: &mut Array, index: usize) {
    let removed = list.remove(index);
    let comments = [removed.decor().prefix(), removed.decor().suffix()].map(spacing).concat();
    let kept = if comments.contains('#') { comments.trim_end_matches(' ') } else { "" };
    // The rest of the removed item's line goes with it.
    let rest = |after: &str| match after.split_once('\n') {
        Some((_, rest)) if !kept.is_empty() => format!("{kept}{rest}"),
        Some((_, rest)) if comments.contains('\n') => format!("\n{rest}"),
        _ => format!("{kept}{after}"),
    };
    if let Some(next) = list.get_mut(index) {
        let prefix = rest(spacing(next.decor().prefix()));
        next.decor_mut().set_prefix(prefix);
    } else {
        let trailing = rest(spacing(Some(list.trailing())));
        list.set_trailing(trailing);
    }
}

fn spacing(text: Option<&RawString>) -> &str {
    text.and_then(RawString::as_str).unwrap_or_default()
}

/// What the game folders in the user's own file mean, in its order.
fn own_game_folders() -> Result<Vec<PathBuf>> {
    let (path, mut config) = (user_file()?, Config::default());
    if path.exists() {
        config.read(&path)?;
    }
    Ok(config.host.game_folders)
}

/// Lists a game folder in the user's file.
pub fn add_game_folder(folder: &Path) -> Result<()> {
    if own_game_folders()?.iter().any(|listed| listed == folder) {
        return Ok(());
    }
    let text = folder.to_str().context("its name is not Unicode, which a TOML file needs")?;
    edit(|document| folder_list(document).map(|list| push_folder(list, text)))
}

pub fn remove_game_folder(folder: &Path) -> Result<()> {
    let listed = own_game_folders()?;
    if !listed.iter().any(|listed| listed == folder) {
        bail!("./{FILE} lists {}; take it out of `{GAME_FOLDERS}` there", folder.display());
    }
    edit(|document| {
        let list = folder_list(document)?;
        let indices = (0..list.len().min(listed.len())).rev().filter(|at| listed[*at] == folder);
        indices.for_each(|index| remove_folder(list, index));
        Ok(())
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn edited(text: &str, change: impl FnOnce(&mut DocumentMut)) -> String {
        let mut document = text.parse().unwrap();
        change(&mut document);
        document.to_string()
    }

    #[test]
    fn storing_keeps_the_users_text() {
        let text =
            "# mine\n#subtitles = true\nSubtitles  =  true # why\ngame_folders = [\n 'a',\n]";
        let changed = edited(text, |document| {
            put(document, "subtitles", &false.into()).unwrap();
            put(document, "sfx_volume", &7.into()).unwrap();
        });
        assert_eq!(changed, text.replace("=  true", "=  false") + "\nsfx_volume = 7\n");
    }

    #[test]
    fn a_list_of_folders_keeps_its_comments() {
        let add = |text| edited(text, |it| push_folder(folder_list(it).unwrap(), "n"));
        let remove = |text, at| edited(text, |it| remove_folder(folder_list(it).unwrap(), at));
        let listed = "game_folders = [\n    'a', # USB\n    # 'b',\n    'c', # old\n]\n";
        assert_eq!(add(listed), listed.replace("\n]", "\n    \"n\",\n]"));
        assert_eq!(
            add("game_folders = ['a' # USB\n]"),
            "game_folders = ['a', # USB\n    \"n\",\n]\n"
        );
        assert_eq!(add("Game-Folders = 'a' # one"), "Game-Folders = [\"a\", \"n\"] # one\n");
        assert_eq!(add(""), "game_folders = [\"n\"]\n");
        assert_eq!(remove(listed, 0), listed.replace("    'a', # USB\n", ""));
        assert_eq!(remove(listed, 1), listed.replace("    'c', # old\n", ""));
    }
}
