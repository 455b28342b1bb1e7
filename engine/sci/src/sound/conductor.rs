//! sciAudio: some fan games write commands to a file, for an outside program that plays MP3 and
//! WAV files. Nothing comes back to the game.

use super::{Library, Playback};
use serde::{Deserialize, Serialize};
use wayfarer_core::audio::Voice;
use wayfarer_core::game::TICK_MS;

const FOLDER: &[u8] = b"sciaudio/";
const OPENING: &[u8] = b"(sciAudio";
const MOST_PIECES: usize = 8;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Conductor {
    pieces: Vec<Piece>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Piece {
    file: Vec<u8>,
    class: Vec<u8>,
    percent: u8,
    /// How often it plays again; for ever if negative.
    repeats: i32,
    playback: Playback,
    fade_in_ms: u32,
    /// The milliseconds left of a closing fade, and its whole length.
    fade_out: Option<(u32, u32)>,
}

impl Conductor {
    /// Carries out what a script writes to a file, if it is commands.
    pub fn overhear(&mut self, text: &[u8]) {
        if !text.starts_with(OPENING) {
            return;
        }
        let mut fields = Fields::default();
        for line in text.split(|&byte| byte == b'\n').map(<[u8]>::trim_ascii) {
            if line.starts_with(OPENING) || line == b")" {
                self.run(&std::mem::take(&mut fields));
            } else if let Some(gap) = line.iter().position(u8::is_ascii_whitespace) {
                fields.0.push((&line[..gap], line[gap..].trim_ascii()));
            }
        }
        self.run(&fields);
    }

    fn run(&mut self, fields: &Fields) {
        let command = fields.text("command");
        let (file, class) = (fields.text("fileName"), fields.text("soundClass"));
        let milliseconds = |key| fields.number(key).unwrap_or(0).max(0) as u32;
        if matches!(&command[..], b"stop" | b"playx") {
            let by_file = command == b"stop" && !file.is_empty();
            let fade = milliseconds("fadeOutMillisecs");
            for piece in &mut self.pieces {
                if if by_file { piece.file == file } else { piece.class == class } {
                    piece.fade_out.get_or_insert((fade, fade));
                }
            }
        }
        if matches!(&command[..], b"play" | b"playx") {
            if self.pieces.len() >= MOST_PIECES {
                let effect = self.pieces.iter().position(|piece| piece.repeats >= 0);
                self.pieces.remove(effect.unwrap_or(0));
            }
            self.pieces.push(Piece {
                file,
                class,
                percent: fields.number("volume").unwrap_or(100).clamp(0, 100) as u8,
                repeats: fields.number("loopCount").unwrap_or(0),
                playback: Playback::default(),
                fade_in_ms: milliseconds("fadeInMillisecs"),
                fade_out: None,
            });
        }
        self.drop_faded();
    }

    pub(super) fn begin_host_tick(&mut self) {
        for piece in &mut self.pieces {
            piece.playback.advance();
            if let Some((left, _)) = &mut piece.fade_out {
                *left = left.saturating_sub(TICK_MS);
            }
        }
        self.drop_faded();
    }

    fn drop_faded(&mut self) {
        self.pieces.retain(|piece| piece.fade_out.is_none_or(|(left, _)| left > 0));
    }

    /// The state does not know whether a file exists or how long it is: only a listener looks.
    pub(super) fn voices(&self, library: &Library, gain: f32) -> impl Iterator<Item = Voice> {
        self.pieces.iter().filter_map(move |piece| {
            let sound = library.loose_sound(&[FOLDER, &piece.file].concat())?;
            let played = piece.playback.0;
            let passes = u32::try_from(piece.repeats).ok().map(|repeats| repeats + 1);
            if passes.is_some_and(|passes| played >= sound.duration_ms().saturating_mul(passes)) {
                return None;
            }
            let share = |part: u32, whole: u32| (part as f32 / whole.max(1) as f32).min(1.0);
            let rising = share(played.saturating_add(1), piece.fade_in_ms);
            let falling = piece.fade_out.map_or(1.0, |(left, whole)| share(left, whole));
            let gain = gain * share(piece.percent.into(), 100) * rising * falling;
            Some(Voice { looping: piece.repeats != 0, gain, ..Voice::new(sound, played) })
        })
    }
}

#[derive(Default)]
struct Fields<'a>(Vec<(&'a [u8], &'a [u8])>);

impl Fields<'_> {
    /// In lower case, without quotes, and with the slashes of a path made forward.
    fn text(&self, key: &str) -> Vec<u8> {
        let found = self.0.iter().find(|(own, _)| own.eq_ignore_ascii_case(key.as_bytes()));
        let value = found.map_or(&[][..], |&(_, value)| value).iter().filter(|&&byte| byte != b'"');
        value.map(|&byte| if byte == b'\\' { b'/' } else { byte.to_ascii_lowercase() }).collect()
    }

    fn number(&self, key: &str) -> Option<i32> {
        String::from_utf8(self.text(key)).ok()?.parse().ok()
    }
}
