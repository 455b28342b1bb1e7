//! What the compiler tells the console of a game's sources: their ids, and the line of each command.
//!
//! The file is a mark, a version, a checksum of the rest, and a [`SourceMap`] field by field.
//! Play never depends on it.

use crate::format::xrc::{self, Argument};
use crate::tree::{Command, Id, Node, Script};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::fmt::{self, Display};
use wayfarer_core::{Error, Result, hash};

const MAGIC: &[u8] = b"WFSOURCE";
const VERSION: u8 = 1;

#[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct SourceMap {
    pub files: Vec<SourceFile>,
    pub names: BTreeMap<Id, Name>,
    pub scripts: BTreeMap<Id, ScriptLines>,
}

#[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct SourceFile {
    /// From the top of the source folder, with `/` between folders.
    pub path: String,
    /// The text of each line that has become a script's heading or command, by its number.
    pub texts: BTreeMap<u32, String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Line {
    /// A position among the files.
    pub file: u32,
    /// Counts from 1.
    pub number: u32,
}

/// What the sources call a resource.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct Name {
    /// The id of the place or level that holds it; empty in the game's own scope.
    pub scope: String,
    /// Of a block that has no id, its heading.
    pub id: String,
    pub declared: Option<Line>,
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct ScriptLines {
    /// The [`digest`] of the commands that were compiled, by which to tell that a mod has others.
    pub digest: u64,
    pub heading: Option<Line>,
    /// By the index of the command. What the compiler adds by itself has none.
    pub commands: Vec<Option<Line>>,
}

impl Name {
    pub fn matches(&self, text: &str) -> bool {
        let text = text.to_lowercase();
        let scope = if self.scope.is_empty() { "game" } else { &self.scope };
        [self.id.clone(), format!("{scope}.{}", self.id)].iter().any(|it| it.to_lowercase() == text)
    }
}

/// As a script of any other scope would write it.
impl Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.scope.as_str() {
            "" => f.write_str(&self.id),
            scope => write!(f, "{scope}.{}", self.id),
        }
    }
}

impl SourceMap {
    /// Its name in a built game.
    pub const FILE: &str = "sources.bin";

    pub fn write(&self) -> Vec<u8> {
        let body = postcard::to_stdvec(self).expect("plain data always serialises");
        [MAGIC, &[VERSION], &hash::of_bytes(&body).to_le_bytes(), &body].concat()
    }

    pub fn read(bytes: &[u8]) -> Result<Self> {
        let damaged = || Error::invalid("the source map is damaged; build the game again");
        let (&version, rest) =
            bytes.strip_prefix(MAGIC).and_then(<[u8]>::split_first).ok_or_else(damaged)?;
        if version > VERSION {
            let cause = format!("version {version} is newer than {VERSION}; update Wayfarer");
            return Err(Error::unsupported(cause));
        }
        let (checksum, body) = rest.split_first_chunk().ok_or_else(damaged)?;
        if version != VERSION || u64::from_le_bytes(*checksum) != hash::of_bytes(body) {
            return Err(damaged());
        }
        postcard::from_bytes(body).map_err(|_| damaged())
    }

    /// A script's lines, unless it is no longer what they were compiled to.
    pub fn lines_of(&self, script: Script) -> Option<&ScriptLines> {
        let commands = script.children::<xrc::Command>().map(|it| (it.subtype, it.data));
        self.scripts.get(&script.id()).filter(|lines| lines.digest == digest(commands))
    }

    /// The line of a command, or else the heading of its script.
    pub fn line_of(&self, command: Command) -> Option<Line> {
        let lines = self.lines_of(command.ancestor()?)?;
        lines.commands.get(usize::from(command.index))?.or(lines.heading)
    }

    /// Whether a command only goes on with a line, or was added by the compiler.
    pub fn is_inside_line(&self, command: Command) -> bool {
        let lines = command.ancestor().and_then(|script| self.lines_of(script));
        lines.is_some_and(|lines| lines.starts().all(|(index, _)| index != command.index))
    }

    /// Where the sources have a resource, or the nearest around it that they name.
    pub fn origin(&self, node: Node) -> Option<String> {
        if let Some(command) = node.typed() {
            return self.line_of(command).map(|line| self.quote(line));
        }
        let mut lineage = std::iter::successors(Some(node), |node| node.parent());
        let (name, line) = lineage.find_map(|node| {
            let name = self.names.get(&node.id())?;
            Some((name, name.declared?))
        })?;
        Some(format!("{}: {}", self.place(line), name.id))
    }

    /// As in `places/quay.script:12`.
    pub fn place(&self, line: Line) -> String {
        let path = self.files.get(line.file as usize).map_or("?", |file| &file.path);
        format!("{path}:{}", line.number)
    }

    pub fn text(&self, line: Line) -> &str {
        let file = self.files.get(line.file as usize);
        file.and_then(|file| file.texts.get(&line.number)).map_or("", String::as_str)
    }

    /// As in `places/quay.script:12: gain key`.
    pub fn quote(&self, line: Line) -> String {
        format!("{}: {}", self.place(line), self.text(line))
    }
}

impl ScriptLines {
    /// The index of each command with which a line begins, and that line.
    pub fn starts(&self) -> impl Iterator<Item = (u16, Line)> {
        let before = std::iter::once(&None).chain(&self.commands);
        (0..=u16::MAX)
            .zip(self.commands.iter().zip(before))
            .filter_map(|(index, (own, before))| Some((index, own.filter(|_| own != before)?)))
    }
}

/// Of a script's commands, each with its opcode. Stored in the file, so the formula never changes.
pub fn digest<'c>(commands: impl Iterator<Item = (u8, &'c xrc::Command)>) -> u64 {
    let of_argument = |argument: &Argument| match argument {
        Argument::Zero => 0,
        Argument::Integer(number) | Argument::OtherInteger(number) => *number as u64,
        Argument::Reference(address) => Id::of(address).map_or(0, |id| id.key),
        Argument::Text(text) => hash::of_bytes(text),
    };
    commands.fold(0, |sum, (opcode, command)| {
        command.arguments.iter().map(of_argument).fold(hash::mix(sum, opcode.into()), hash::mix)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Of `tests/same-words/game`. Never make this file again: every later Wayfarer must read it.
    fn first_version() -> Vec<u8> {
        let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/same-words/sources-v1.bin");
        std::fs::read(path).unwrap()
    }

    #[test]
    fn the_first_version_is_read() {
        let map = SourceMap::read(&first_version()).unwrap();
        let starts = map.scripts.values().flat_map(ScriptLines::starts);
        assert_eq!(
            Vec::from_iter(starts.map(|(_, line)| map.quote(line))),
            ["places/cellar.script:2: candle += 1", "places/cellar.script:3: candle += 1"]
        );
        assert!(map.names.values().any(|name| name.matches("Cellar.Candle")));
        assert_eq!(SourceMap::read(&map.write()).unwrap(), map);
    }

    #[test]
    fn every_cut_and_every_changed_byte_is_refused() {
        let whole = first_version();
        for at in 0..whole.len() {
            let mut changed = whole.clone();
            changed[at] ^= 0x40;
            assert!(SourceMap::read(&changed).is_err() && SourceMap::read(&whole[..at]).is_err());
        }
    }
}
