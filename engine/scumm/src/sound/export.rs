//! Sounds and speech as MIDI and WAV files.

use super::format::Resource;
use super::format::speech::SpeechFile;
use super::format::tune::{Change, Event, Kind, TICKS_PER_BEAT, Variant};
use crate::resource::{self, Resources};
use wayfarer_core::Result;
use wayfarer_core::audio::midi::{self, FileWriter, Message};

/// A sound's files, each with the end of its name: `wav` for a sample, `txt` for a CD cue, and
/// one such as `adlib.mid` for each variant, with `adlib.1.mid` and so on for its further tracks.
pub fn sound(data: &Resources, number: i32) -> Result<Vec<(String, Vec<u8>)>> {
    let tunes = match Resource::parse(&data.stored(resource::Kind::Sound, number)?, data.edition)? {
        Resource::Sample(sound) => return Ok(vec![("wav".into(), sound.to_wav()?)]),
        Resource::Cue(cue) => {
            let length = cue.length.map_or("to its end".into(), |frames| format!("for {frames}"));
            let text = format!("CD track {}, from frame {} {length}\n", cue.track, cue.start);
            return Ok(vec![("txt".into(), text.into())]);
        }
        Resource::Tunes(tunes) => tunes,
    };
    let mut files = Vec::new();
    for tune in tunes {
        let device = match tune.variant {
            Variant::Adlib => "adlib",
            Variant::Mt32 => "mt32",
            Variant::General | Variant::Universal => "gm",
        };
        for (index, track) in tune.tracks.iter().enumerate() {
            let index = if index == 0 { String::new() } else { format!("{index}.") };
            files.push((format!("{device}.{index}mid"), midi_file(track)));
        }
    }
    Ok(files)
}

/// The offset and the WAV file of every sample in the speech file.
pub fn speech(data: &Resources) -> Result<impl Iterator<Item = (u32, Result<Vec<u8>>)>> {
    Ok(SpeechFile::open(data)?.into_iter().flat_map(|file| {
        let samples = file.samples().into_iter();
        samples.map(move |it| (it.offset, file.read(it).and_then(|(sound, _)| sound.to_wav())))
    }))
}

fn midi_file(track: &[Event]) -> Vec<u8> {
    let mut file = FileWriter::new(TICKS_PER_BEAT as u16);
    for &Event { tick, ref kind } in track {
        let program = |channel, program| Message::new(midi::PROGRAM, channel, program, 0);
        match *kind {
            Kind::Message(message) => file.message(tick, message),
            Kind::Tempo(tempo) => file.tempo(tick, tempo),
            Kind::Marker(marker) => file.marker(tick, &format!("marker {marker}")),
            Kind::Jump { hook, to } => {
                file.marker(tick, &format!("hook {hook}: to track {}, tick {}", to.track, to.tick));
            }
            Kind::Part(channel, Change::SetUp(part)) => {
                file.message(tick, program(channel, part.program))
            }
            Kind::Part(channel, Change::Program(own)) => file.message(tick, program(channel, own)),
            _ => {}
        }
    }
    file.finish(track.last().map_or(0, |end| end.tick))
}
