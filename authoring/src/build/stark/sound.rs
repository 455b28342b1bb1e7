//! Sound resources and their files.

use super::assets::{Asset, BUILT_IN, stem};
use super::compiler::Compiler;
use super::forest::{Id, Node, number_of};
use crate::build::document::Field;
use crate::build::recording::open_ogg;
use crate::build::{Recording, Span};
use wayfarer_core::Result;
use wayfarer_core::audio::is_ogg;
use wayfarer_stark::format::asset::Iss;
use wayfarer_stark::format::xrc::{Kind, Payload, Sound, subtype};

/// What a sound is for, which gives its defaults.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Effect,
    Music,
    Ambience,
    /// Animations find it by its id.
    Stock,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Adpcm,
    Pcm,
    Vorbis,
}

/// A sound's file, and whether that is Ogg Vorbis.
pub struct SoundFile(Asset, bool);

pub fn stock_id(key: &str) -> u32 {
    number_of(key).into()
}

/// A sound that plays once at full volume.
pub fn plain(bus: u32) -> Sound {
    Sound { enabled: 1, bus, volume: 1.0, ..Sound::default() }
}

impl Compiler<'_> {
    pub fn sound(&mut self, parent: Node, id: &Id, field: Field, role: Role) -> Node {
        let standing = matches!(role, Role::Music | Role::Ambience);
        let buses = [("effect", Sound::EFFECT), ("music", Sound::MUSIC), ("voice", Sound::VOICE)];
        let bus = field.get("kind").and_then(|it| it.choice(&buses));
        let mut sound =
            plain(bus.unwrap_or(if role == Role::Music { Sound::MUSIC } else { Sound::EFFECT }));
        sound.volume = field.number_or("volume", 0.0..=1.0, 1.0);
        sound.pan = field.number_or("pan", -1.0..=1.0, 0.0);
        sound.loose = field.flag_or("loose", true);
        match field.get("loop").filter(|it| !it.is_flag()) {
            Some(limit) => {
                (sound.loops, sound.loop_ms) =
                    (true, limit.integer(1..=i32::MAX).unwrap_or(0) as u32)
            }
            None => [sound.loops, sound.loops_forever] = [field.flag_or("loop", standing); 2],
        }
        let subtype = if role == Role::Stock {
            sound.stock_id = stock_id(&id.key);
            subtype::SOUND_STOCK
        } else if field.flag_or("background", standing) {
            subtype::SOUND_BACKGROUND
        } else {
            0
        };
        let file = self.sound_file(field);
        self.add_sound(parent, id, subtype, sound, file)
    }

    pub fn add_sound(
        &mut self,
        parent: Node,
        id: &Id,
        subtype: u8,
        mut sound: Sound,
        file: Option<SoundFile>,
    ) -> Node {
        sound.file = match file {
            // The engine looks for a loose `.ovs` file when the `.iss` file of that name is absent.
            Some(SoundFile(asset, true)) => {
                let name = format!("{}.iss", asset.stem);
                self.beside(parent, asset, "ovs");
                name.into()
            }
            Some(SoundFile(asset, false)) if sound.loose => self.beside(parent, asset, "iss"),
            Some(SoundFile(asset, false)) => self.member(parent, asset, "iss"),
            None => Vec::new(),
        };
        self.add(parent, id, Kind::SOUND, subtype, Payload::Sound(Box::new(sound)))
    }

    fn sound_file(&self, field: Field) -> Option<SoundFile> {
        const LONGEST_MS: i32 = 600_000;
        let formats = [("adpcm", Format::Adpcm), ("pcm", Format::Pcm), ("vorbis", Format::Vorbis)];
        let mut format =
            field.get("format").and_then(|it| it.choice(&formats)).unwrap_or(Format::Adpcm);
        if format == Format::Vorbis && !cfg!(feature = "vorbis") {
            field.warning("this Wayfarer was built without the feature `vorbis`; using \"adpcm\"");
            format = Format::Adpcm;
        }
        if let Some(ms) = field.get("silence") {
            return Some(self.tone(0.0, ms.integer(1..=LONGEST_MS)? as u32, format));
        }
        if let Some(pitch) = field.get("tone") {
            let ms = field.integer_or("ms", 1..=LONGEST_MS, 200);
            return Some(self.tone(pitch.number(20.0..=10000.0)?, ms as u32, format));
        }
        let file = field.main("file")?;
        self.recorded(self.file(file)?, format, file.span())
    }

    /// A pitch of 0 is silence.
    pub fn tone(&self, pitch: f32, ms: u32, format: Format) -> SoundFile {
        let is_silent = pitch == 0.0;
        let rate = if is_silent && format != Format::Vorbis { 4410 } else { 22050 };
        let make = move || Ok(vec![encode(Recording::tone(rate, pitch, ms), format)?]);
        let (key, label) = (
            format!("{BUILT_IN}tone {pitch} {ms} {format:?}"),
            if is_silent { "silence" } else { "tone" },
        );
        SoundFile(self.assets.job(&key, label, Span::default(), make), format == Format::Vorbis)
    }

    pub fn recorded(&self, path: &str, format: Format, span: Span) -> Option<SoundFile> {
        let is_copied = is_ogg(&self.report.check(span, self.sources.read(path))?);
        let (sources, own) = (self.sources.clone(), path.to_owned());
        let make = move || {
            let bytes = sources.read(&own)?;
            let file = match is_copied {
                true => open_ogg(&bytes).map(|_| bytes.to_vec()),
                false => Recording::read(&bytes).and_then(|it| encode(it, format)),
            };
            Ok(vec![file.map_err(|error| error.within(&own))?])
        };
        let asset = self.assets.job(&format!("sound {path} {format:?}"), stem(path), span, make);
        Some(SoundFile(asset, is_copied || format == Format::Vorbis))
    }
}

fn encode(recording: Recording, format: Format) -> Result<Vec<u8>> {
    // ISS has only the rates that divide 44100; take the lowest that loses nothing.
    let rate = [4410, 11025, 22050].into_iter().find(|&it| it >= recording.rate).unwrap_or(44100);
    let Recording { rate, channels, samples } = recording.resampled(rate);
    match format {
        Format::Adpcm => Iss::adpcm("sound", rate, channels, &samples)?.write(),
        Format::Pcm => Iss::pcm("sound", rate, channels, &samples)?.write(),
        Format::Vorbis => Recording { rate, channels, samples }.to_vorbis(),
    }
}
