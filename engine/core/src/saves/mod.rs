//! Save files and slots.

mod file;
mod folder;
mod written;

pub use file::{Kind, Save, load_into};
pub(crate) use file::{deflate, inflate};
pub use folder::{Entry, Folder, make_folder, read, write};
pub(crate) use written::WrittenFolder;
pub use written::check as check_written;

use std::path::{Path, PathBuf};

/// The extension of Wayfarer's own saves.
pub const EXTENSION: &str = "wsav";
/// Slots are numbered from 0 up to this, less one.
pub const SLOTS: u32 = 1000;

/// Year, month, day, hour, minute and second of the player's local time; all 0 if unknown.
pub type Date = [u16; 6];

/// Writes a date as `2026-01-31 23:59:00`.
pub fn date_text([year, month, day, hour, minute, second]: Date) -> String {
    format!("{year:04}-{month:02}-{day:02} {hour:02}:{minute:02}:{second:02}")
}

/// A game's id as part of a file's name. The id may come from the game, so it cannot hold a path.
pub fn file_stem(gameid: &str) -> String {
    let plain = |c: char| if c.is_alphanumeric() || c == '-' { c } else { '_' };
    gameid.chars().take(64).map(plain).collect()
}

/// The lowest slot that none of these entries, which are in order, has.
pub fn free_slot(entries: &[Entry]) -> Option<u32> {
    (0..SLOTS).find(|number| entries.binary_search_by_key(number, |it| it.slot.number).is_err())
}

/// One line for each slot, under a heading.
pub fn table(entries: &[Entry]) -> String {
    let mut text = format!("Slot  {:<19}  {:>9}  Name\n", "Saved", "Played");
    for Entry { slot, path, problem, .. } in entries {
        let date = if slot.saved_at[0] == 0 { "-".into() } else { date_text(slot.saved_at) };
        let seconds = slot.play_ms / 1000;
        let played = format!("{}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60);
        let file = path.file_name().unwrap_or_default().display();
        let imported = path.extension().is_some_and(|it| !it.eq_ignore_ascii_case(EXTENSION));
        let name = match problem {
            Some(problem) => format!("{file}: {problem}"),
            None if imported => format!("{} (ScummVM's {file})", slot.name),
            None => slot.name.clone(),
        };
        let name = name.replace(['\n', '\t'], " ");
        text += &format!("{:>4}  {date:<19}  {played:>9}  {name}\n", slot.number);
    }
    text
}

/// A file name without its extension, such as `tlj-2026-01-31-23-59-00`.
pub fn dated_stem(gameid: &str, date: Date) -> String {
    format!("{}-{}", file_stem(gameid), date_text(date).replace([' ', ':'], "-"))
}

/// A path in the folder that nothing has yet: with a number after the stem if need be.
pub fn unused_path(folder: &Path, stem: &str, extension: &str) -> PathBuf {
    let suffixes = std::iter::once(String::new()).chain((2..).map(|number| format!("-{number}")));
    let mut paths = suffixes.map(|suffix| folder.join(format!("{stem}{suffix}.{extension}")));
    paths.find(|path| !path.exists()).unwrap_or_default()
}
