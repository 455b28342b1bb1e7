//! The host's lines, the music and the effects. Every one of them is optional.

use super::Rules;
use crate::format::Tag;
use crate::library::Key;
use crate::question::Question;
use crate::state::{Channel, Playing, Seat, Tick, ticks};

/// How many takes back the host remembers.
const MEMORY: usize = 24;
const MOST_EFFECTS: usize = 6;
const BREATH: Tick = ticks(200);

/// How long a player needs to read a text that nobody reads out.
pub fn reading_ms(text: &str) -> u32 {
    900 + 50 * text.chars().count().min(400) as u32
}

/// The slot `offset` places after `first`: the slots of a cue run over players, values or counts.
pub fn slot_after(first: &str, offset: usize) -> String {
    let (letter, number) = first.split_at(1);
    format!("{letter}{:02}", number.parse::<usize>().unwrap_or(0) + offset)
}

impl Rules<'_> {
    /// Queues one take of a cue after what the host is saying.
    pub(super) fn say(&mut self, slot: &str) -> bool {
        self.take_of(slot).is_some_and(|key| self.speak(key))
    }

    pub(super) fn say_take(&mut self, slot: &str, id: i32) -> bool {
        self.library.take(slot, id).is_some_and(|key| self.speak(key))
    }

    /// Says `alone` to a lone player, and otherwise the seat's slot of three.
    pub(super) fn say_to(&mut self, seat: Seat, alone: &str, first: &str) {
        let slot =
            if self.state.is_alone() { alone.into() } else { slot_after(first, seat.index()) };
        self.say(&slot);
    }

    /// Queues those of the question's own sounds that exist, and says whether any did.
    pub(super) fn say_own(&mut self, question: &Question, ids: &[i32]) -> bool {
        ids.iter().filter(|&&id| self.speak(question.key(Tag::SOUND, id))).count() > 0
    }

    /// Has the host read a text out, or else leaves time to read it. Returns that time.
    pub(super) fn read_out(&mut self, question: &Question, id: i32, text: &str) -> u32 {
        if self.say_own(question, &[id]) { 0 } else { reading_ms(text) }
    }

    pub(super) fn speak(&mut self, key: Key) -> bool {
        let captioned = || self.library.caption(&key).map(|text| ticks(reading_ms(&text)));
        let Some(length) = captioned().into_iter().chain(self.length(&key)).last() else {
            return false;
        };
        let start = self.state.quiet_at();
        self.start(key, Channel::Speech, start, Some(length + BREATH));
        true
    }

    pub(super) fn hush(&mut self) {
        self.stop(Channel::Speech);
    }

    pub(super) fn effect(&mut self, slot: &str) {
        if let Some(key) = self.take_of(slot) {
            self.effect_of(key);
        }
    }

    /// Starts an effect, and returns its length.
    pub(super) fn effect_of(&mut self, key: Key) -> Tick {
        let Some(length) = self.length(&key) else { return 0 };
        let playing = self.state.sounds.iter().filter(|sound| sound.channel == Channel::Effect);
        if playing.count() < MOST_EFFECTS {
            self.start(key, Channel::Effect, self.state.now, Some(length));
        }
        length
    }

    /// Replaces the music with these cues one after another; the last one loops.
    pub(super) fn music(&mut self, slots: &[&str]) {
        let keys: Vec<_> = slots.iter().map(|slot| self.take_of(slot)).collect();
        self.music_of(&keys);
    }

    /// The same with takes already chosen. If the last is missing, nothing loops.
    pub(super) fn music_of(&mut self, keys: &[Option<Key>]) {
        self.stop(Channel::Music);
        let mut start = self.state.now;
        for (index, key) in keys.iter().enumerate() {
            let Some((key, length)) = key.clone().and_then(|k| Some((k.clone(), self.length(&k)?)))
            else {
                continue;
            };
            self.start(key, Channel::Music, start, (index + 1 < keys.len()).then_some(length));
            start += length;
        }
    }

    pub(super) fn stop(&mut self, channel: Channel) {
        self.state.sounds.retain(|sound| sound.channel != channel);
    }

    /// One take at random, from those that were heard least lately.
    pub(super) fn take_of(&mut self, slot: &str) -> Option<Key> {
        let takes = self.library.takes(slot);
        if takes.len() < 2 {
            return takes.first().cloned();
        }
        let heard = |key: &&Key| self.state.career.recent.iter().rposition(|recent| recent == *key);
        let stalest = takes.iter().map(|key| heard(&key)).min()?;
        let fresh: Vec<&Key> = takes.iter().filter(|key| heard(key) == stalest).collect();
        let key = fresh[self.whim(fresh.len())].clone();
        let recent = &mut self.state.career.recent;
        recent.push(key.clone());
        recent.drain(..recent.len().saturating_sub(MEMORY));
        Some(key)
    }

    /// A number below `count` for a choice that only shows or sounds. It leaves the generator
    /// alone, so a seed draws the same questions whichever cues an install has.
    pub(super) fn whim(&self, count: usize) -> usize {
        let moment = wayfarer_core::hash::mix(self.state.now, self.state.sounds.len() as u64);
        (moment % count.max(1) as u64) as usize
    }

    pub(super) fn length(&mut self, key: &Key) -> Option<Tick> {
        let sound = self.survive(self.library.sound(key)?)?;
        Some(ticks(sound.duration_ms()))
    }

    fn start(&mut self, key: Key, channel: Channel, start: Tick, length: Option<Tick>) {
        let end = length.map(|length| start + length);
        self.state.sounds.push(Playing { key, channel, start, end });
    }
}
