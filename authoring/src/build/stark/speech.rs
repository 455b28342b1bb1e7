//! Spoken lines: their speakers, recordings and mouth shapes.

use super::assets::Assets;
use super::compiler::Compiler;
use super::forest::{Id, Node};
use super::names::{Scope, Sort, Word};
use super::sound::{self, Format};
use crate::build::document::Field;
use crate::build::{Recording, Sources, Span, Watcher, progress};
use std::collections::BTreeSet;
use wayfarer_core::{Result, hash, typed};
use wayfarer_stark::format::xrc::{Kind, Knowledge, LipSync, Payload, Sound, Speech, subtype};

/// The letters that name a face's textures, from shut to wide open. The engine falls back on `i`.
pub const MOUTHS: [u8; 4] = *b"ieoa";

/// The endings of sound files that a build does not read.
const OTHER_SOUNDS: [&str; 7] = [".mp3", ".flac", ".m4a", ".opus", ".oga", ".aif", ".aiff"];

/// A line that a game speaks.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Line {
    /// Its recording, or the path at which one would be found.
    pub file: String,
    pub speaker: String,
    pub text: String,
}

/// A line as a script or dialog gives it.
#[derive(Default)]
pub struct Utterance {
    /// The player, if nobody is named.
    pub speaker: Option<Word>,
    pub text: Word,
    pub voice: Option<Word>,
    /// Only ever shown as a choice.
    pub is_unspoken: bool,
}

impl Compiler<'_> {
    /// The number of a character, which is given out on first use.
    pub fn person(&mut self, id: &Id) -> i32 {
        if let Some(&number) = self.notes.persons.1.get(&id.key) {
            return number;
        }
        let unset = Payload::Knowledge(Knowledge::Boolean(false));
        let node =
            self.add(self.notes.persons.0, id, Kind::KNOWLEDGE, subtype::KNOWLEDGE_BOOLEAN, unset);
        self.entitle(node, &id.title());
        *self.notes.persons.1.entry(id.key.clone()).or_insert(self.forest[node].index.into())
    }

    /// The id and number of the character that a word names.
    pub fn speaker(&self, word: Option<&Word>) -> Option<(String, i32)> {
        let id = word.map(|it| &it.text).filter(|it| *it != "player").unwrap_or(&self.names.player);
        let known = &self.notes.persons.1;
        if let (Some(word), false) = (word, known.contains_key(id)) {
            let help = typed::suggestion(id, known.keys());
            self.report.error(word.span, format!("there is no character `{id}`{help}"));
        }
        Some((id.clone(), *known.get(id)?))
    }

    pub fn named_line(&mut self, scope: Scope, field: Field) {
        let word = |key| field.get(key).and_then(Word::of);
        let text = field.main("text").and_then(Word::of).unwrap_or_default();
        let line =
            Utterance { speaker: word("who"), text, voice: word("voice"), is_unspoken: false };
        let node = self.add_speech(scope, &Id::of(field), &line);
        self.names.define(scope, field.key(), Sort::Line, node);
    }

    /// The resource for a line. The same words from the same speaker share one.
    pub fn speech(&mut self, scope: Scope, line: &Utterance) -> Node {
        let (speaker, _) = self.speaker(line.speaker.as_ref()).unwrap_or_default();
        let voice = line.voice.as_ref().map_or("", |it| &it.text);
        let key = format!("{speaker}: {}\n{voice}\n{}", line.text.text, line.is_unspoken);
        let made = (self.names.root(scope), key.clone());
        if let Some(&node) = self.notes.made.get(&made) {
            return node;
        }
        let name = Some((voice_name(&line.text.text), Span::default()));
        let node = self.add_speech(scope, &Id { name, ..Id::new(key) }, line);
        self.notes.made.insert(made, node);
        node
    }

    fn add_speech(&mut self, scope: Scope, id: &Id, line: &Utterance) -> Node {
        let (speaker, character) = self.speaker(line.speaker.as_ref()).unwrap_or_default();
        let (shown, span) = self.words.translate(Some(&speaker), &line.text.text, line.text.span);
        let payload = Payload::Speech(Speech { text: self.encode(&shown, span), character });
        let folder = self.folder(scope, "Lines", 0);
        let node = self.add(folder, id, Kind::SPEECH, 0, payload);

        // Nobody can see which kind of space a line holds. Recordings named by the exact kind
        // are found too.
        let is_odd_space = |c: char| c.is_whitespace() && !c.is_ascii();
        let [usual, exact] = [&line.text.text.replace(is_odd_space, " "), &line.text.text]
            .map(|text| format!("voices/{speaker}/{}", voice_name(text)));
        let recording = match &line.voice {
            Some(Word { text, span }) => {
                self.locate(text).or_else(|| self.report.check(*span, self.sources.require(text)))
            }
            None => [&self.words.folder, ""].into_iter().find_map(|folder| {
                [(&usual, "ogg"), (&usual, "wav"), (&exact, "ogg"), (&exact, "wav")]
                    .into_iter()
                    .find_map(|(name, it)| self.sources.find(&format!("{folder}{name}.{it}")))
            }),
        };
        if !line.is_unspoken {
            let file = recording.map_or_else(|| format!("{usual}.ogg"), Into::into);
            self.lines.insert(Line { file, speaker, text: line.text.text.clone() });
        }
        let is_heard = |path: &&str| {
            self.words.keeps_voices || path.to_lowercase().starts_with(&self.words.folder)
        };
        let (file, shapes) = match recording.filter(is_heard) {
            Some(path) => {
                // A file that cannot be decoded is reported here, even if it is only copied.
                let shapes =
                    self.report.check(line.text.span, lips(self.sources, self.assets, path));
                (
                    shapes
                        .as_ref()
                        .and_then(|_| self.recorded(path, Format::Adpcm, line.text.span)),
                    shapes.unwrap_or_default(),
                )
            }
            None => {
                let shapes = mime(&shown);
                (Some(self.tone(0.0, 100 * shapes.len() as u32, Format::Adpcm)), shapes)
            }
        };
        let sound =
            Sound { loose: recording.filter(is_heard).is_some(), ..sound::plain(Sound::VOICE) };
        self.add_sound(node, &Id::at(0, "Voice"), 0, sound, file);
        // The engine skips the first shape and keeps the last.
        let shapes =
            [0].iter().chain(&shapes).chain(&[0]).map(|&it| (MOUTHS[usize::from(it)].into(), 0));
        let lips = LipSync { shapes: shapes.collect(), unknown: Vec::new() };
        self.append(node, "Lips", Kind::LIP_SYNC, 0, Payload::LipSync(lips));
        node
    }

    /// Rewording a line changes the name of its recording, which would go unnoticed.
    pub fn report_unused_voices(&self) {
        let used: BTreeSet<_> = self.lines.iter().map(|it| it.file.as_str()).collect();
        let paths = self.sources.under("voices/").map(|(path, _)| path);
        for path in paths.filter(|it| !used.contains(it) && self.report.error_count() == 0) {
            let is_other = |it: &&str| path.to_lowercase().ends_with(*it);
            let help = if is_sound(path) {
                "`wayfarer build DIR --lines` lists the names that are looked for"
            } else if OTHER_SOUNDS.iter().any(is_other) {
                "a recording is a `.wav` or `.ogg` file"
            } else {
                continue;
            };
            self.report.warning(
                Span::default(),
                format!("no line uses {}; {help}", self.sources.shown(path)),
            );
        }
    }
}

/// The first words of a line and a hash of them all. Authors' files bear these names, so the rule
/// never changes.
fn voice_name(text: &str) -> String {
    let plain = text.replace(['\'', '’'], "").to_ascii_lowercase();
    let words = plain.split(|c: char| !c.is_ascii_alphanumeric()).filter(|it| !it.is_empty());
    let start: String =
        words.take(4).map(|word| format!("{}-", &word[..word.len().min(12)])).collect();
    format!("{start}{:06x}", hash::of_bytes(text.as_bytes()) >> 40)
}

fn is_sound(path: &str) -> bool {
    [".ogg", ".wav"].iter().any(|it| path.to_lowercase().ends_with(it))
}

/// Works out the mouth shapes of all recordings side by side, before the lines ask one by one.
pub fn study_voices(sources: &Sources, assets: &Assets, watcher: Watcher) {
    let paths = sources.under("voices/").chain(sources.under("lang/")).map(|(path, _)| path);
    let paths: Vec<_> = paths.filter(|it| it.contains("voices/") && is_sound(it)).collect();
    progress::each(watcher, "voices", &paths, |path| _ = lips(sources, assets, path));
}

fn lips(sources: &Sources, assets: &Assets, path: &str) -> Result<Vec<u8>> {
    assets.lips.get(path, || {
        let recording =
            Recording::read(&sources.read(path)?).map_err(|error| error.within(path))?;
        Ok(openness(&recording))
    })
}

/// How far the mouth is open in each 100 ms, by the loudness against the line's own loudest.
fn openness(recording: &Recording) -> Vec<u8> {
    let mean = |part: &[i16]| {
        part.iter().map(|it| u64::from(it.unsigned_abs())).sum::<u64>() / part.len() as u64
    };
    let window = (recording.rate * recording.channels / 10).max(1) as usize;
    let loudness: Vec<_> = recording.samples.chunks(window).map(mean).collect();
    let loudest = loudness.iter().copied().max().unwrap_or(0).max(200);
    loudness
        .iter()
        .map(|it| {
            [12, 40, 68].iter().filter(|&&percent| it * 100 > loudest * percent).count() as u8
        })
        .collect()
}

/// Mouth shapes for a line without a recording. With the second's pause that follows every line,
/// they last as long as it takes to read.
fn mime(text: &str) -> Vec<u8> {
    let letters: Vec<_> = text.chars().collect();
    let shape = |pair: &[char]| {
        if pair.iter().all(|c| c.is_alphabetic()) { 1 + (pair[0] as u32 % 3) as u8 } else { 0 }
    };
    let mut shapes: Vec<_> = letters.chunks(2).map(shape).collect();
    shapes.resize(shapes.len().clamp(3, 600), 0);
    shapes
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_mouth_follows_the_loudness() {
        let samples =
            [0, 20000, 10000, 4000, 100].iter().flat_map(|&it| [it, -it].repeat(400)).collect();
        assert_eq!(openness(&Recording { rate: 8000, channels: 1, samples }), [0, 3, 2, 1, 0]);
    }
}
