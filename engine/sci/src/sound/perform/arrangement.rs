//! Which track of a song is played, and on what. Fan games are often made for one device only, so
//! a song that has nothing for the player's choice is played on the next best.

use super::bank::Bank;
use super::mt32;
use super::table::Table;
use crate::resource::Kind;
use crate::sound::Library;
use crate::sound::format::song::{Channel, Device, Song};
use crate::sound::format::stream::control::VOICES;
use wayfarer_core::audio::MusicDriver;
use wayfarer_core::audio::midi::{self, RHYTHM, control};

const MT32_PATCH: u16 = 1;
const ADLIB_PATCH: u16 = 3;
const GENERAL_MIDI_PATCH: u16 = 4;
/// The files of Sierra's later General MIDI kits, which stand for that patch.
const KITS: [&str; 8] =
    ["eco1gm", "hoy3gm", "ll1_gm", "ll5_gm", "robngm", "sq1_gm", "sq4_gm", "talegm"];

/// What a track's programs and keys mean.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dialect {
    Mt32,
    /// Sierra's General MIDI.
    General,
    /// General MIDI from a fan's sequencer.
    Unchanged,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Style {
    /// The track was made for the device.
    #[default]
    Native,
    /// No channel owns voices: any may use any.
    Unowned,
    Midi(Dialect),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Arrangement {
    pub device: MusicDriver,
    pub track: usize,
    pub style: Style,
}

/// A game's instruments for every device.
pub struct Instruments {
    pub bank: Bank,
    /// The track that General MIDI plays.
    pub midi_track: Device,
    mt32: Table,
    general: Table,
    unchanged: Table,
}

impl Instruments {
    pub fn load(library: &Library) -> Self {
        let resources = &library.resources;
        let patch = |number| resources.bytes(Kind::Patch, number);
        let file = |name: &str| resources.file(name)?.read_all().ok();
        let kit = || KITS.iter().find_map(|stem| file(&format!("{stem}.pat")));
        let from_kit = |kit: Vec<u8>| Table::parse(kit.get(2 + usize::from(*kit.get(1)?)..)?);
        let table = patch(GENERAL_MIDI_PATCH).and_then(Table::parse).or_else(|| from_kit(kit()?));
        let mt32_bank = patch(MT32_PATCH).filter(|bytes| Table::parse(bytes).is_none());
        let has_general_tracks = || {
            let first = resources.list(Kind::Sound).first().map(|&it| library.song(it));
            first.is_some_and(|song| song.is_some_and(|it| it.find(Device::GENERAL_MIDI).is_some()))
        };
        let derived = || mt32::table(mt32_bank, || file("mt32.drv"));
        let (midi_track, mt32, general) = match table {
            Some(table) if mt32_bank.is_none() && has_general_tracks() => {
                (Device::GENERAL_MIDI, derived(), table)
            }
            Some(table) => (Device::MT32, table, Table::unchanged(12)),
            None => (Device::MT32, derived(), Table::unchanged(12)),
        };
        let bank = patch(ADLIB_PATCH).and_then(Bank::parse);
        let bank = bank.or_else(|| Bank::from_driver(&file("adl.drv")?)).unwrap_or_default();
        Self { bank, midi_track, mt32, general, unchanged: Table::unchanged(2) }
    }

    pub fn table(&self, dialect: Dialect) -> &Table {
        match dialect {
            Dialect::Mt32 => &self.mt32,
            Dialect::General => &self.general,
            Dialect::Unchanged => &self.unchanged,
        }
    }
}

impl Arrangement {
    /// `has_font` is asked only if the answer matters, since it opens the font.
    pub fn choose(
        library: &Library,
        song: &Song,
        driver: MusicDriver,
        has_font: &mut dyn FnMut() -> bool,
    ) -> Self {
        let instruments = library.instruments();
        let on = |device, wanted, style| {
            let arrangement = Self { device, track: song.find(wanted)?, style };
            song.notes(arrangement.track).next().map(|_| arrangement)
        };
        let midi_tracks = [instruments.midi_track, Device::MT32, Device::GENERAL_MIDI];
        let midi = |device| {
            midi_tracks.into_iter().filter_map(move |wanted| {
                on(device, wanted, Style::Midi(dialect(library, song, wanted)?))
            })
        };
        let mut font = || {
            let audible = midi(MusicDriver::Midi).find(|it| it.is_audible(song, instruments));
            audible.filter(|_| has_font())
        };
        let adlib = on(MusicDriver::Adlib, Device::ADLIB, Style::Native);
        let native = adlib.filter(|it| has_voices(song, it.track));
        let unowned = adlib.map(|it| Self { style: Style::Unowned, ..it });
        let chip = || unowned.or_else(|| midi(MusicDriver::Adlib).next());
        let square = || {
            on(MusicDriver::Speaker, Device::SPEAKER, Style::Native)
                .or_else(|| on(MusicDriver::Speaker, Device::PCJR, Style::Native))
        };
        let chosen = match driver {
            MusicDriver::Adlib => native.or_else(font).or_else(chip).or_else(square),
            MusicDriver::Midi => font().or(native).or_else(chip).or_else(square),
            MusicDriver::Speaker => {
                square().or_else(|| Some(Self { device: driver, style: Style::Unowned, ..chip()? }))
            }
        };
        let track = song.nearest(library.device(driver));
        chosen.unwrap_or(Self { device: MusicDriver::Speaker, track, style: Style::Unowned })
    }

    /// Whether its channels' voices were counted for this device.
    pub fn counts_voices(&self) -> bool {
        self.style == Style::Native || self.device == MusicDriver::Midi
    }

    pub fn channels(&self, song: &Song) -> impl Iterator<Item = Channel> {
        let track = &song.tracks[self.track];
        let is_single = self.device == MusicDriver::Speaker && self.style == Style::Native;
        let channels = track.channels.iter().filter(|channel| track.plays(channel.number));
        let channels = channels.map(move |&channel| match is_single {
            true => Channel { voices: channel.voices.min(1), ..channel },
            false => channel,
        });
        channels.take(if is_single { 1 } else { usize::MAX })
    }

    /// An MT-32 song of nothing but its own timbres has no General MIDI sound.
    fn is_audible(&self, song: &Song, instruments: &Instruments) -> bool {
        let Style::Midi(dialect) = self.style else { return true };
        let table = instruments.table(dialect);
        let mut programs = [0; 16];
        song.events(self.track).list.iter().map(|event| event.message).any(|message| {
            let program = &mut programs[usize::from(message.channel())];
            if message.kind() == midi::PROGRAM {
                *program = message.first;
            }
            message.kind() == midi::NOTE_ON
                && song.tracks[self.track].plays(message.channel())
                && table.note(*program, message).is_some()
        })
    }
}

fn has_voices(song: &Song, track: usize) -> bool {
    let own = &song.tracks[track];
    let asks =
        |it: midi::Message| (it.kind(), it.first) == (midi::CONTROL, VOICES) && it.second > 0;
    own.channels.iter().any(|channel| channel.voices > 0)
        || song
            .events(track)
            .list
            .iter()
            .any(|it| asks(it.message) && own.plays(it.message.channel()))
}

/// Fan games carry the MT-32 bank of one of Sierra's, whatever their music was written for.
fn dialect(library: &Library, song: &Song, device: Device) -> Option<Dialect> {
    let track = song.find(device)?;
    let general_controls =
        [control::BANK, control::REVERB, control::CHORUS, control::PARAMETER_HIGH];
    let is_general =
        |it: midi::Message| it.kind() == midi::CONTROL && general_controls.contains(&it.first);
    let seems_general = || {
        song.events(track).list.iter().any(|event| is_general(event.message))
            || song.notes(track).any(|note| !(1..=RHYTHM).contains(&note.channel()))
    };
    Some(match device {
        Device::GENERAL_MIDI => Dialect::General,
        _ if library.is_sci0() && seems_general() => Dialect::Unchanged,
        _ => Dialect::Mt32,
    })
}
