//! The poll: the only way in which scripts learn of cues, fades and ends.

use super::songs::stop_sound;
use crate::kernel::{Call, Step};
use crate::resource::{SoundFlavour, Version};
use crate::sound::{COUNT_BASE, ENDED, Source};
use crate::vm::{Selector, Value};

/// The signal of a finished fade, from late SCI1 on.
const FADED: i16 = 254;

pub fn update_cues(call: &mut Call) -> Step {
    poll(call, call.args.value(0));
    Step::Done
}

/// With SCI0's sound, every GetEvent polls.
pub fn poll_all(call: &mut Call) {
    if !call.data.sounds.is_sci0() {
        return;
    }
    // A poll that ends one song can move another up the list; that one waits for the next.
    let mut index = 0;
    while let Some(entry) = call.services.sound.playlist.entries().get(index) {
        if entry.is_playing() || entry.signal.is_some() {
            poll(call, entry.owner);
        }
        index += 1;
    }
}

fn poll(call: &mut Call, object: Value) {
    let flavour = call.data.sounds.flavour();
    let version = call.data.resources.version();
    let is_sci0 = call.data.sounds.is_sci0();
    let sound = &call.services.sound;
    let Some(entry) = sound.playlist.get(object) else { return };
    let is_finished = match (entry.source, entry.signal) {
        (Source::Song, Some(signal)) => {
            call.heap.set(object, Selector::Signal, signal);
            signal == ENDED
        }
        (Source::Song, None) => {
            if !is_sci0 && entry.count != call.heap.unsigned(object, Selector::DataInc) {
                call.heap.set(object, Selector::DataInc, entry.count);
                call.heap.set(object, Selector::Signal, entry.count.wrapping_add(COUNT_BASE));
            }
            false
        }
        (Source::Sample { .. }, _) => {
            // Larry 6 and Laura Bow 2 rely on the second rule when speech has cut a sample.
            let all_is_quiet =
                || !sound.playlist.has_sounding_sample() && sound.speech.position().is_none();
            entry.is_playing() && entry.progress.is_over
                || version == Version::Sci11 && all_is_quiet()
        }
        (Source::Empty, _) => true,
    };
    if is_finished {
        stop_sound(call, object);
        call.heap.set(object, Selector::Signal, ENDED);
    }

    let entry = call.services.sound.playlist.get_mut(object);
    if let Some(fade) = entry.and_then(|entry| entry.fade.take_if(|fade| fade.is_done)) {
        let signal = if version >= Version::Sci1Late { FADED } else { ENDED };
        call.heap.set(object, Selector::Signal, signal);
        if fade.stops {
            stop_sound(call, object);
        }
    }

    let Some(entry) = call.services.sound.playlist.get_mut(object) else { return };
    entry.signal = None;
    if is_sci0 {
        call.heap.set(object, Selector::Loop, entry.loops);
        return;
    }
    let position = entry.progress.position as u16;
    call.heap.set(object, Selector::Min, position / 3600);
    call.heap.set(object, Selector::Sec, position / 60 % 60);
    call.heap.set(object, Selector::Frame, position % 60 / 2);
    if flavour == SoundFlavour::Sci1Late {
        call.heap.set(object, Selector::Vol, entry.volume);
    }
}
