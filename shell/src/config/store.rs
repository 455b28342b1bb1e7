//! Changing the user's settings file, with its comments and layout kept.

use super::{Config, FILE, Overrides, VERSION, proper};
use anyhow::{Context, Result, bail};
use std::path::{Path, PathBuf};
use toml::Value;
use toml_edit::{Array, DocumentMut, Item, RawString, TableLike};
use wayfarer_core::{saves, typed};

const GAME_FOLDERS: &str = "game_folders";

/// A part of a settings file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Section {
    /// The settings of all games, at its top.
    All,
    /// Those of the game with this save name.
    Game(String),
    Keys,
    Buttons,
}

impl Section {
    fn path(&self) -> Vec<&str> {
        match self {
            Self::All => Vec::new(),
            Self::Game(name) => vec!["games", name],
            Self::Keys => vec!["keys"],
            Self::Buttons => vec!["buttons"],
        }
    }
}

impl Overrides {
    /// Stores a setting in the user's file, or takes it out, and keeps all else that the file says.
    pub fn store(&self, section: &Section, key: &str, value: Option<&Value>) -> Result<()> {
        self.edit(|document| match value {
            Some(value) => put(table(document, section)?, key, value),
            None => remove(document, section, key),
        })
    }

    /// Takes out all that a section sets.
    pub fn clear(&self, section: &Section) -> Result<()> {
        self.edit(|document| {
            let keys = Vec::from_iter(table(document, section)?.iter().map(|it| proper(it.0)));
            keys.iter().try_for_each(|key| remove(document, section, key))
        })
    }

    /// Lists a game folder in the user's file.
    pub fn add_game_folder(&self, folder: &Path) -> Result<()> {
        if self.own_game_folders()?.iter().any(|listed| listed == folder) {
            return Ok(());
        }
        let text = folder.to_str().context("its name is not Unicode, which a TOML file needs")?;
        self.edit(|document| folder_list(document).map(|list| push_folder(list, text)))
    }

    pub fn remove_game_folder(&self, folder: &Path) -> Result<()> {
        let listed = self.own_game_folders()?;
        if !listed.iter().any(|listed| listed == folder) {
            let file = self.file.as_deref().unwrap_or(FILE.as_ref()).display();
            bail!("{file} lists {}; take it out of `{GAME_FOLDERS}` there", folder.display());
        }
        self.edit(|document| {
            let list = folder_list(document)?;
            let indices =
                (0..list.len().min(listed.len())).rev().filter(|at| listed[*at] == folder);
            indices.for_each(|index| remove_folder(list, index));
            Ok(())
        })
    }

    /// What the game folders in the user's own file mean, in its order.
    fn own_game_folders(&self) -> Result<Vec<PathBuf>> {
        let (path, mut config) = (self.user_file()?, Config::default());
        if path.exists() {
            config.read(&path)?;
        }
        Ok(config.host.game_folders)
    }

    fn edit(&self, change: impl FnOnce(&mut DocumentMut) -> Result<()>) -> Result<()> {
        let path = self.user_file()?;
        let fresh = format!(
            "# Wayfarer keeps your game folders, options and keys here.\nversion = {VERSION}\n"
        );
        let old = if path.exists() { saves::read(&path)? } else { fresh.into() };
        let before = typed::decode(&old).with_context(|| path.display().to_string())?;
        let mut document = before.parse().with_context(|| path.display().to_string())?;
        change(&mut document)?;
        let text = document.to_string();
        Config::default().parse(&text, &path)?;
        if text != before {
            saves::write(&path, &typed::encode_like(&old, &text))?;
        }
        Ok(())
    }
}

/// A section that is new shows in the file only once it holds something.
fn table<'a>(document: &'a mut DocumentMut, section: &Section) -> Result<&'a mut dyn TableLike> {
    let mut table: &mut dyn TableLike = document.as_table_mut();
    for name in section.path() {
        let mut new = toml_edit::Table::new();
        new.set_implicit(true);
        let item = table.entry(&spelling(table, name)).or_insert(Item::Table(new));
        table = item.as_table_like_mut().with_context(|| format!("`{name}` is not a section"))?;
    }
    Ok(table)
}

/// A name as the file spells it.
fn spelling(table: &dyn TableLike, key: &str) -> String {
    let mut names = table.iter().map(|(written, _)| written);
    names.find(|written| proper(written) == key).unwrap_or(key).into()
}

fn put(table: &mut dyn TableLike, key: &str, value: &Value) -> Result<()> {
    let key = spelling(table, key);
    let (item, mut new) =
        (table.entry(&key).or_insert(Item::None), value.to_string().parse::<toml_edit::Value>()?);
    if let Some(old) = item.as_value() {
        *new.decor_mut() = old.decor().clone();
    }
    *item = new.into();
    Ok(())
}

/// Takes out an entry, and leaves the comments that stood above and beside it.
fn remove(document: &mut DocumentMut, section: &Section, key: &str) -> Result<()> {
    let table = table(document, section)?;
    let key = spelling(table, key);
    let Some((written, item)) = table.get_key_value(&key) else { return Ok(()) };
    let beside = spacing(item.as_value().and_then(|value| value.decor().suffix()));
    if !beside.contains('#') && !spacing(written.leaf_decor().prefix()).contains('#') {
        table.remove(&key);
        return Ok(());
    }
    // Comments belong to their entry, so the entry becomes one more comment.
    let mut keys = Vec::from_iter(section.path().into_iter().map(String::from));
    keys.push(proper(&key));
    let mut text = document.to_string();
    let parsed = toml_edit::Document::parse(text.clone())?;
    let item = keys
        .iter()
        .try_fold(parsed.as_item(), |item, key| item.get(spelling(item.as_table_like()?, key)));
    let span = item.and_then(Item::span).context("the setting has no place in the file")?;
    let line = text[..span.start].rfind('\n').map_or(0, |at| at + 1);
    let commented = format!("#{}", text[line..span.end].replace('\n', "\n#"));
    text.replace_range(line..span.end, &commented);
    *document = text.parse()?;
    Ok(())
}

/// The file's list of game folders; a single folder becomes a list.
fn folder_list(document: &mut DocumentMut) -> Result<&mut Array> {
    let key = spelling(document.as_table(), GAME_FOLDERS);
    let item = &mut document[&key];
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
            put(document.as_table_mut(), "subtitles", &false.into()).unwrap();
            put(document.as_table_mut(), "sfx_volume", &7.into()).unwrap();
        });
        assert_eq!(changed, text.replace("=  true", "=  false") + "\nsfx_volume = 7\n");
    }

    #[test]
    fn an_entry_that_is_taken_out_leaves_its_comments() {
        let text = "[Keys]\n# mine\nMenu = 'F1'\nhint = 'F2' # why\nfast = 'F3'\n";
        let changed = edited(text, |document| {
            for key in ["fast", "menu", "hint", "absent"] {
                remove(document, &Section::Keys, key).unwrap();
            }
        });
        assert_eq!(changed, "[Keys]\n# mine\n#Menu = 'F1'\n#hint = 'F2' # why\n");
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
