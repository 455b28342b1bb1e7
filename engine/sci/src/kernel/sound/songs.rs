//! The operations of DoSound on one script object.

use crate::kernel::{Call, Step};
use crate::resource::SoundFlavour;
use crate::sound::{ENDED, Entry, FOR_EVER, FULL_VOLUME, Fade, MUTE, Sound, Source, Status};
use crate::vm::{Selector, Value};
use wayfarer_core::audio::midi::{self, Message};

/// The values of SCI0's `state`.
mod state {
    pub const STOPPED: u16 = 0;
    pub const READY: u16 = 1;
    pub const PAUSED: u16 = 2;
    pub const PLAYING: u16 = 3;
}

/// The bit of `flags` that shows a priority which a script has fixed.
const FIXED_PRIORITY: u16 = 2;
/// The controller that stands for a bend in the short form of SendMidi.
const BEND_CONTROLLER: u16 = 255;
const MOST_MUTES: u8 = 15;

/// The entry of the object that is the first argument.
fn entry<'a>(call: &'a mut Call) -> Option<&'a mut Entry> {
    call.services.sound.playlist.get_mut(call.args.value(0))
}

fn is_sci0(call: &Call) -> bool {
    call.data.sounds.is_sci0()
}

fn limited(volume: i16) -> u8 {
    volume.clamp(0, FULL_VOLUME.into()) as u8
}

/// What an object's properties say of its sound.
struct Wishes {
    loops: u16,
    priority: i16,
    volume: Option<u8>,
}

impl Wishes {
    fn of(call: &Call, object: Value) -> Self {
        let priority = call.heap.signed(object, Selector::Priority);
        let has_volume = !is_sci0(call) && call.heap.has(object, Selector::Vol);
        Self {
            loops: call.heap.unsigned(object, Selector::Loop),
            priority: if is_sci0(call) { priority } else { priority & 0xFF },
            volume: has_volume.then(|| limited(call.heap.signed(object, Selector::Vol))),
        }
    }
}

pub fn init(call: &mut Call) -> Step {
    let object = call.args.value(0);
    if !call.heap.is_object(object) {
        return Step::Done;
    }
    if !is_sci0(call) {
        dispose_of(call, object);
    }
    let number = call.heap.unsigned(object, Selector::Number);
    let wishes = Wishes::of(call, object);
    let sound = &mut call.services.sound;
    let source = sound.source(&call.data.sounds, number);
    sound.playlist.remove(object);
    sound.playlist.insert(Entry {
        loops: wishes.loops,
        priority: wishes.priority,
        volume: wishes.volume.unwrap_or(FULL_VOLUME),
        ..Entry::new(object, number, source)
    });
    match source {
        Source::Empty => {}
        _ if is_sci0(call) => call.heap.set(object, Selector::State, state::READY),
        _ => call.heap.set(object, Selector::NodePtr, object),
    }
    Step::Done
}

pub fn play(call: &mut Call) -> Step {
    let object = call.args.value(0);
    let number = call.heap.unsigned(object, Selector::Number);
    if entry(call).is_none_or(|entry| entry.number != number) {
        dispose_of(call, object);
        let _ = init(call);
    }
    let wishes = Wishes::of(call, object);
    let own_priority = Sound::own_priority(&call.data.sounds, number);
    let is_bed = call.args.get(1).is_some_and(|bed| !bed.is_null());
    let Some(entry) = entry(call) else { return Step::Done };
    entry.loops = wishes.loops;
    entry.volume = wishes.volume.unwrap_or(FULL_VOLUME);
    entry.priority =
        own_priority.filter(|_| !entry.priority_is_fixed).map_or(wishes.priority, i16::from);
    entry.is_bed = is_bed;
    let is_sample = entry.is_sample();
    let sound = &mut call.services.sound;
    sound.speech.plays = sound.speech.plays.wrapping_add(is_sample.into());
    sound.playlist.play(object, call.data.sounds.flavour());

    call.heap.set(object, Selector::Handle, object);
    if is_sci0(call) {
        call.heap.set(object, Selector::State, state::PLAYING);
    } else {
        call.heap.set(object, Selector::NodePtr, object);
        for selector in [Selector::Min, Selector::Sec, Selector::Frame, Selector::Signal] {
            call.heap.set(object, selector, Value::NULL);
        }
    }
    Step::Done
}

pub fn stop(call: &mut Call) -> Step {
    stop_sound(call, call.args.value(0));
    Step::Done
}

pub fn stop_sound(call: &mut Call, object: Value) {
    let playlist = &mut call.services.sound.playlist;
    let Some(is_song) = playlist.get(object).map(|entry| entry.source == Source::Song) else {
        return;
    };
    playlist.stop(object, call.data.sounds.flavour());
    if !call.data.sounds.is_sci0() {
        call.heap.set(object, Selector::Handle, Value::NULL);
        call.heap.set(object, Selector::Signal, ENDED);
        return;
    }
    // Only a song tells its script of the stop, at the next poll.
    if !is_song && let Some(entry) = playlist.get_mut(object) {
        entry.signal = None;
    }
    call.heap.set(object, Selector::State, state::STOPPED);
    if let Some(playing) = playlist.first(Status::Playing) {
        call.heap.set(playing, Selector::State, state::PLAYING);
    }
}

pub fn dispose(call: &mut Call) -> Step {
    dispose_of(call, call.args.value(0));
    Step::Done
}

fn dispose_of(call: &mut Call, object: Value) {
    stop_sound(call, object);
    if call.services.sound.playlist.remove(object).is_some() {
        let link = if is_sci0(call) { Selector::Handle } else { Selector::NodePtr };
        call.heap.set(object, link, Value::NULL);
    }
}

pub fn update(call: &mut Call) -> Step {
    let object = call.args.value(0);
    let wishes = Wishes::of(call, object);
    if let Some(entry) = entry(call).filter(|entry| !entry.is_sample()) {
        entry.loops = wishes.loops;
        entry.volume = wishes.volume.unwrap_or(entry.volume);
    }
    call.services.sound.playlist.set_priority(object, wishes.priority);
    Step::Done
}

pub fn pause_sci0(call: &mut Call) -> Step {
    let playlist = &mut call.services.sound.playlist;
    let pauses = !call.args.value(0).is_null();
    match (playlist.first(Status::Playing), playlist.first(Status::Paused)) {
        (Some(playing), _) if pauses => {
            playlist.get_mut(playing).into_iter().for_each(Entry::pause);
            call.heap.set(playing, Selector::State, state::PAUSED);
        }
        (None, Some(paused)) if !pauses => {
            playlist.resume(paused);
            call.heap.set(paused, Selector::State, state::PLAYING);
            return Step::answer(true);
        }
        _ => {}
    }
    Step::answer(false)
}

pub fn pause(call: &mut Call) -> Step {
    let playlist = &mut call.services.sound.playlist;
    let object = call.args.value(0);
    let pauses = call.args.get(1).is_some_and(|flag| !flag.is_null());
    match (object.is_pointer(), pauses) {
        (true, true) => playlist.get_mut(object).into_iter().for_each(Entry::pause),
        (true, false) => playlist.resume(object),
        (false, true) => playlist.pause_all(),
        (false, false) => playlist.resume_all(),
    }
    Step::Done
}

pub fn fade_sci0(call: &mut Call) -> Step {
    match entry(call) {
        Some(entry) if entry.is_playing() => entry.fade = Some(Fade::new(0, 10, 5, true)),
        Some(_) => call.heap.set(call.args.value(0), Selector::Signal, ENDED),
        None => {}
    }
    Step::Done
}

pub fn fade(call: &mut Call) -> Step {
    let args = call.args;
    let target = args.unsigned(1).min(FULL_VOLUME.into()) as u8;
    let stops = args.get(4).is_some_and(|flag| !flag.is_null());
    // King's Quest V leaves arguments out.
    if let Some(entry) =
        entry(call).filter(|it| args.count() >= 4 && (stops || it.volume != target))
    {
        entry.fade = Some(Fade::new(target, args.unsigned(2), args.unsigned(3), stops));
    }
    Step::Done
}

pub fn hold(call: &mut Call) -> Step {
    let hold = call.args.signed(1);
    if let Some(entry) = entry(call) {
        entry.hold = hold;
    }
    Step::Done
}

pub fn set_volume(call: &mut Call) -> Step {
    let volume = limited(call.args.signed(1));
    if let Some(entry) = entry(call).filter(|entry| entry.volume != volume) {
        entry.volume = volume;
        call.heap.set(call.args.value(0), Selector::Vol, volume);
    }
    Step::Done
}

pub fn set_priority(call: &mut Call) -> Step {
    let (object, priority) = (call.args.value(0), call.args.signed(1));
    let is_fixed = priority != -1;
    let Some(entry) = entry(call) else { return Step::Done };
    entry.priority_is_fixed = is_fixed;
    call.services.sound.playlist.set_priority(object, if is_fixed { priority & 0xFF } else { 0 });
    let others = call.heap.unsigned(object, Selector::Flags) & !FIXED_PRIORITY;
    call.heap.set(object, Selector::Flags, others | if is_fixed { FIXED_PRIORITY } else { 0 });
    Step::Done
}

pub fn set_loop(call: &mut Call) -> Step {
    let loops = if call.args.unsigned(1) == FOR_EVER { FOR_EVER } else { 1 };
    if let Some(entry) = entry(call) {
        entry.loops = loops;
    }
    if call.heap.is_object(call.args.value(0)) {
        call.heap.set(call.args.value(0), Selector::Loop, loops);
    }
    Step::Done
}

pub fn send_midi(call: &mut Call) -> Step {
    let args = call.args;
    let byte = |index| args.unsigned(index) as u8;
    let channel = (byte(1) & 0x0F).saturating_sub(1);
    let message = if args.count() >= 5 {
        Message::new(byte(2), channel, byte(3), byte(4))
    } else if args.unsigned(2) == BEND_CONTROLLER {
        let bend = i32::from(midi::NO_BEND) + i32::from(args.signed(3));
        Message::bend(channel, bend.clamp(0, 16383) as u16)
    } else {
        Message::control(channel, byte(2), byte(3))
    };
    let (sound, library) = (&mut call.services.sound, &call.data.sounds);
    let song = sound.playlist.get(args.value(0)).filter(|entry| entry.source == Source::Song);
    if !song.is_some_and(|entry| sound.uses_channel(library, entry.number, channel)) {
        return Step::Done;
    }
    let counts_mutes = library.flavour() == SoundFlavour::Sci1Late;
    let Some(entry) = entry(call) else { return Step::Done };
    if counts_mutes && (message.kind(), message.first) == (midi::CONTROL, MUTE) {
        let mutes = &mut entry.mutes[usize::from(channel)];
        let wants_silence = args.unsigned(if args.count() >= 5 { 4 } else { 3 }) != 0;
        *mutes = if wants_silence {
            MOST_MUTES.min(mutes.saturating_add(1))
        } else {
            mutes.saturating_sub(1)
        };
    } else {
        entry.send(message);
    }
    Step::Done
}
