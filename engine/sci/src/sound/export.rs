//! Sounds and recordings as MIDI and WAV files.

use super::format::digital::Recording;
use super::format::song::{Device, Song};
use super::library::read_song;
use super::timeline::Mark;
use crate::resource::Resources;
use wayfarer_core::Result;
use wayfarer_core::audio::midi::FileWriter;
use wayfarer_core::vfs::File;

/// At MIDI's usual tempo of two beats a second, a tick is then a sixtieth.
const TICKS_PER_BEAT: u16 = 30;

/// A sound's files, each with the end of its name: `wav` for its sample, and one such as
/// `adlib.mid` for each track that has notes.
pub fn song(resources: &Resources, number: u16) -> Result<Vec<(String, Vec<u8>)>> {
    let song = read_song(resources, number, resources.features().sound)?;
    let mut files = Vec::new();
    for (index, track) in song.tracks.iter().enumerate() {
        let named = Device::NAMED.iter().find(|(device, _)| *device == track.device);
        let name = named.map_or(format!("device{}", track.device.0), |(_, name)| (*name).into());
        if song.find(track.device) == Some(index) && song.notes(index).next().is_some() {
            files.push((format!("{name}.mid"), midi_file(&song, index)));
        }
    }
    if let Some(sample) = song.sample(Device::ADLIB) {
        files.push(("wav".into(), sample.to_wav()?));
    }
    Ok(files)
}

/// A recording as a WAV file.
pub fn recording(file: File) -> Result<Vec<u8>> {
    Recording::open(file)?.sound.to_wav()
}

fn midi_file(song: &Song, track: usize) -> Vec<u8> {
    let events = song.events(track);
    let mut file = FileWriter::new(TICKS_PER_BEAT);
    for event in &events.list {
        match Mark::of(event.message) {
            Some(Mark::Cue(cue) | Mark::OpeningCue(cue)) => {
                file.marker(event.tick, &format!("cue {cue}"));
            }
            Some(Mark::Loop) => file.marker(event.tick, "loop"),
            Some(Mark::Count(step)) => file.marker(event.tick, &format!("count {step}")),
            Some(Mark::Hold(hold)) => file.marker(event.tick, &format!("hold {hold}")),
            None if song.tracks[track].plays(event.message.channel()) => {
                file.message(event.tick, event.message);
            }
            None => {}
        }
    }
    file.finish(events.length)
}
