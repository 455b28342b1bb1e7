//! The performer: it follows the playlist for a listener, and plays its songs on the synthesisers.

mod adlib;
mod arrangement;
mod bank;
mod cursor;
mod general_midi;
mod mt32;
mod sharing;
mod speaker;
mod stage;
mod table;
mod timbres;

pub use arrangement::Instruments;

use super::entry::{Entry, Source};
use super::{Library, Sound};
use arrangement::{Arrangement, Style};
use cursor::Cursor;
use stage::Stage;
use std::sync::Arc;
use wayfarer_core::audio::{self, MusicDriver, RATE, Score, Synths, midi::Message};

const FRAMES_IN_A_TICK: usize = RATE as usize / 60;

/// How many notes a device sounds at once.
pub fn voices(driver: MusicDriver) -> u8 {
    match driver {
        MusicDriver::Adlib => 9,
        MusicDriver::Midi => 32,
        MusicDriver::Speaker => 1,
    }
}

/// Turns the messages of a device's channels into sound.
trait Driver: Send {
    /// Before each song of SCI0.
    fn restart(&mut self, _synths: &mut Synths) {}
    /// A channel has a new owner, whose messages are to be understood in this way.
    fn assign(&mut self, channel: u8, style: Style);
    fn send(&mut self, message: Message, synths: &mut Synths);
    /// From 0 to 15.
    fn set_master_volume(&mut self, volume: u8, synths: &mut Synths);
    fn tick(&mut self) {}
}

/// The songs as they stand after one of the host's ticks.
pub struct Page {
    library: Arc<Library>,
    driver: MusicDriver,
    songs: Vec<Entry>,
    master_volume: u8,
    is_menu_open: bool,
    steps: u8,
}

impl Page {
    pub fn new(sound: &Sound, library: &Arc<Library>, driver: MusicDriver) -> Self {
        let songs = sound.playlist.entries().iter().filter(|entry| entry.source == Source::Song);
        Self {
            library: library.clone(),
            driver,
            songs: songs.filter(|entry| entry.progress.serial != 0).cloned().collect(),
            master_volume: if sound.is_on { sound.master_volume } else { 0 },
            is_menu_open: sound.is_menu_open,
            steps: sound.steps,
        }
    }

    fn goes_on(&self, entry: &Entry) -> bool {
        entry.is_playing() && !entry.progress.is_over && !self.is_menu_open
    }
}

impl Score for Page {
    fn perform(&self, performer: &mut audio::Performer, synths: &mut Synths) {
        let performer = performer.get_or_start(Performer::default);
        performer.follow(self, synths);
        for steps_left in (1..=self.steps).rev() {
            performer.step(self, steps_left.into(), synths);
            synths.advance(FRAMES_IN_A_TICK);
        }
    }
}

#[derive(Default)]
struct Performer {
    /// One for each song of the page, in its order.
    cursors: Vec<Cursor>,
    /// One for each device that has been needed.
    stages: Vec<Stage>,
}

impl Performer {
    fn follow(&mut self, page: &Page, synths: &mut Synths) {
        let mut old = std::mem::take(&mut self.cursors);
        for entry in &page.songs {
            let known = old.iter().position(|cursor| cursor.can_follow(entry, page.steps));
            let cursor = known.map(|index| old.swap_remove(index)).or_else(|| {
                let song = page.library.song(entry.number)?;
                let has_font = &mut || synths.has_font();
                let arrangement = Arrangement::choose(&page.library, &song, page.driver, has_font);
                Some(Cursor::new(song, arrangement, page.library.flavour(), entry, page.steps))
            });
            self.cursors.extend(cursor);
        }
        for cursor in &self.cursors {
            let device = cursor.arrangement.device;
            if self.stages.iter().all(|stage| stage.device != device) {
                self.stages.push(Stage::new(device, &page.library, synths));
            }
        }
    }

    /// Plays a sixtieth. A song that has begun in this tick of the host's moves in its last
    /// sixtieths, and one that has stopped in its first.
    fn step(&mut self, page: &Page, steps_left: u32, synths: &mut Synths) {
        let mut moving = Vec::new();
        for (index, cursor) in self.cursors.iter_mut().enumerate() {
            let Some(entry) = page.songs.iter().find(|entry| cursor.is_of(entry)) else { continue };
            let (behind, goes_on) = (cursor.behind(entry), page.goes_on(entry));
            let moves = behind > 0 && (!goes_on || behind >= steps_left);
            cursor.is_heard = moves || goes_on && (cursor.is_heard || behind == 0);
            cursor.take_settings(entry);
            if moves {
                moving.push((index, entry));
            }
        }
        for stage in &mut self.stages {
            stage.begin_tick(&self.cursors, page.master_volume, synths);
        }
        let mut messages = Vec::new();
        for (index, entry) in moving {
            self.cursors[index].step(entry, &mut messages);
            let device = self.cursors[index].arrangement.device;
            for stage in self.stages.iter_mut().filter(|stage| stage.device == device) {
                for message in messages.drain(..) {
                    stage.play(&mut self.cursors, index, message, synths);
                }
            }
        }
    }
}

#[cfg(test)]
mod tests;
