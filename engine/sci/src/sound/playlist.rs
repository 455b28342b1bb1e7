//! The entries of all script objects, in order of priority, and the rules of who plays.

use super::entry::{Entry, FULL_VOLUME, Progress, Setting, Source, Status};
use crate::resource::SoundFlavour;
use crate::vm::Value;
use serde::{Deserialize, Serialize};

/// Scripts dispose of their sounds; one that never does must not slow every tick for ever.
const MOST_ENTRIES: usize = 256;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Playlist {
    entries: Vec<Entry>,
    last_serial: u32,
    /// How often scripts have paused everything.
    pauses: u16,
}

impl Playlist {
    pub fn entries(&self) -> &[Entry] {
        &self.entries
    }

    pub fn entries_mut(&mut self) -> &mut [Entry] {
        &mut self.entries
    }

    pub fn get(&self, owner: Value) -> Option<&Entry> {
        self.entries.iter().find(|entry| entry.owner == owner)
    }

    pub fn get_mut(&mut self, owner: Value) -> Option<&mut Entry> {
        self.entries.iter_mut().find(|entry| entry.owner == owner)
    }

    pub fn first(&self, status: Status) -> Option<Value> {
        self.entries.iter().find(|entry| entry.status == status).map(|entry| entry.owner)
    }

    pub fn has_sounding_sample(&self) -> bool {
        self.entries.iter().any(Entry::is_sounding_sample)
    }

    /// Puts an entry before all of its priority.
    pub fn insert(&mut self, entry: Entry) {
        if self.entries.len() >= MOST_ENTRIES {
            let stopped = self.entries.iter().rposition(|old| old.status == Status::Stopped);
            self.entries.remove(stopped.unwrap_or(self.entries.len() - 1));
        }
        let place = self.entries.partition_point(|old| old.priority > entry.priority);
        self.entries.insert(place, entry);
    }

    pub fn remove(&mut self, owner: Value) -> Option<Entry> {
        let index = self.entries.iter().position(|entry| entry.owner == owner)?;
        Some(self.entries.remove(index))
    }

    pub fn set_priority(&mut self, owner: Value, priority: i16) {
        if let Some(entry) = self.get_mut(owner).filter(|entry| entry.priority != priority) {
            entry.priority = priority;
            self.bring_forward(owner);
        }
    }

    /// Starts an entry, or lets a paused song go on.
    pub fn play(&mut self, owner: Value, flavour: SoundFlavour) {
        let Some(mut entry) = self.remove(owner) else { return };
        if entry.status != Status::Paused || entry.source != Source::Song {
            self.last_serial = self.last_serial.wrapping_add(1);
            entry.progress = Progress { serial: self.last_serial, ..Progress::default() };
            entry.mutes = [0; 16];
            entry.sent.clear();
        }
        entry.status = Status::Playing;
        entry.pauses = 0;
        entry.hold = -1;
        entry.signal = None;
        entry.queued.clear();
        entry.fade = None;
        match entry.source {
            Source::Sample { .. } => {
                entry.volume = FULL_VOLUME;
                self.cut_samples();
            }
            Source::Song if flavour <= SoundFlavour::Sci0Late => self.compete(&mut entry),
            _ => {}
        }
        if entry.is_bed && flavour == SoundFlavour::Sci1Early {
            let mut beds = self.entries.iter_mut().filter(|other| other.is_bed);
            if let Some(bed) = beds.find(|other| other.status != Status::Stopped) {
                bed.status = Status::Stopped;
            }
        }
        self.insert(entry);
    }

    /// SCI0 plays one song at a time.
    fn compete(&mut self, newcomer: &mut Entry) {
        match self.entries.iter_mut().find(|entry| entry.is_playing_song()) {
            Some(old) if newcomer.priority > old.priority => old.pause(),
            Some(_) => newcomer.status = Status::Paused,
            None => {}
        }
    }

    /// Ends the sound of every sample. Each then counts as having run out.
    pub fn cut_samples(&mut self) {
        for entry in self.entries.iter_mut().filter(|entry| entry.is_sample()) {
            entry.progress.is_over = true;
        }
    }

    pub fn stop(&mut self, owner: Value, flavour: SoundFlavour) {
        let Some(entry) = self.get_mut(owner) else { return };
        let was_playing = entry.is_playing();
        entry.stop();
        let is_turn_of_next = was_playing
            && flavour <= SoundFlavour::Sci0Late
            && !self.entries.iter().any(Entry::is_playing_song);
        if is_turn_of_next && let Some(waiting) = self.first(Status::Paused) {
            self.resume(waiting);
        }
    }

    pub fn resume(&mut self, owner: Value) {
        if self.get_mut(owner).is_some_and(Entry::resume) {
            self.bring_forward(owner);
        }
    }

    pub fn pause_all(&mut self) {
        self.pauses = self.pauses.saturating_add(1);
        self.entries.iter_mut().for_each(Entry::pause);
    }

    pub fn resume_all(&mut self) {
        if self.pauses == 0 {
            return;
        }
        self.pauses -= 1;
        for entry in &mut self.entries {
            entry.resume();
        }
    }

    /// After a restore the scripts resume everything once, however often it had been paused.
    pub fn limit_pauses(&mut self) {
        self.pauses = self.pauses.min(1);
        self.entries.iter_mut().for_each(|entry| entry.pauses = entry.pauses.min(1));
    }

    pub fn tick(&mut self, setting: Setting, is_menu_open: bool) {
        for entry in &mut self.entries {
            if entry.signal.is_none() {
                entry.signal = entry.queued.pop_front();
            }
            if entry.is_playing() && (!is_menu_open || entry.ignores_pauses()) {
                entry.advance(setting);
            }
        }
    }

    fn bring_forward(&mut self, owner: Value) {
        if let Some(entry) = self.remove(owner) {
            self.insert(entry);
        }
    }
}
