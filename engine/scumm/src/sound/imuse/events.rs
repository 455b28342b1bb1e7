//! What the events of a track do.

use super::part::{Instrument, Part};
use super::player::{Hooks, transposed};
use super::{Cause, Cue, Sequencer, commands};
use crate::resource::Title;
use crate::sound::format::tune::{Change, Hooked, Kind, SetUp, Variant};
use crate::sound::tables::Patch;
use wayfarer_core::audio::midi::{self, Message, control::*};

const SHARED_PATCHES: usize = 32;
/// iMUSE's own controllers.
const BEND_RANGE: u8 = 16;
const DETUNE: u8 = 17;
const PRIORITY: u8 = 18;

pub fn play(sequencer: &mut Sequencer, slot: usize, event: &Kind) {
    let Some(player) = sequencer.player(slot) else { return };
    match *event {
        Kind::Message(message) => send(sequencer, slot, message),
        Kind::Tempo(tempo) => player.set_tempo(tempo),
        Kind::End => sequencer.stop(slot),
        Kind::HalfBeat => {
            player.counted_half_beats = player.counted_half_beats.map(|it| it.wrapping_add(1));
        }
        Kind::Marker(marker) => {
            let moment = (player.sound, marker.into());
            pass_marker(sequencer, moment);
        }
        Kind::Loop(repeat) => _ = player.set_loop(repeat),
        Kind::EndLoop => player.repeat[0] = 0,
        Kind::Jump { hook, to } => {
            if player.hooks.take(Hooks::JUMP, 0, hook) {
                sequencer.jump(slot, to);
            }
        }
        Kind::Transpose { hook, is_relative, by } => {
            if player.hooks.take(Hooks::TRANSPOSITION, 0, hook) {
                transpose(sequencer, slot, is_relative, by.into());
            }
        }
        Kind::Shared(number, ref patch) => {
            let patches = &mut sequencer.imuse.shared_patches;
            patches.resize(SHARED_PATCHES, Patch::default());
            if let Some(shared) = patches.get_mut(usize::from(number)) {
                *shared = **patch;
            }
        }
        Kind::Free(channel) => sequencer.free_part(slot, channel),
        Kind::FreeAll => (0..16).for_each(|channel| sequencer.free_part(slot, channel)),
        Kind::Part(channel, ref change) => change_part(sequencer, slot, channel, change),
    }
}

/// Returns whether the player could be transposed so far.
pub fn transpose(sequencer: &mut Sequencer, slot: usize, is_relative: bool, by: i32) -> bool {
    let new = sequencer.player(slot).and_then(|it| transposed(it.transposition, is_relative, by));
    let set = |new| sequencer.change_player(slot, Cause::Other, |it| it.transposition = new);
    new.map(set).is_some()
}

fn pass_marker(sequencer: &mut Sequencer, moment: (i32, i32)) {
    if let Some(command) = sequencer.imuse.triggers.take(moment) {
        commands::run(sequencer, &command);
    }
    if sequencer.imuse.queue.fire(moment) {
        while let Some(command) = sequencer.imuse.queue.take_command() {
            commands::run(sequencer, &command);
        }
    }
}

/// In AdLib variants a program is a copy of a shared instrument.
fn instrument(sequencer: &Sequencer, slot: usize, program: u8) -> Option<Instrument> {
    if sequencer.imuse.player(slot)?.variant != Variant::Adlib {
        return Some(Instrument::Program(program));
    }
    let patch = sequencer.imuse.shared_patches.get(usize::from(program)).copied();
    (usize::from(program) < SHARED_PATCHES).then(|| Instrument::Fm(patch.unwrap_or_default()))
}

fn send(sequencer: &mut Sequencer, slot: usize, message: Message) {
    let (edition, channel, value) = (sequencer.edition, message.channel(), message.second);
    let index = match (message.kind(), message.first) {
        (midi::CONTROL, ALL_NOTES_OFF) => {
            let index = sequencer.player(slot).and_then(|it| it.parts[usize::from(channel)]);
            return index.into_iter().for_each(|it| sequencer.tell(Cue::AllNotesOff(it.into())));
        }
        (midi::NOTE_ON | midi::NOTE_OFF | midi::CONTROL | midi::PROGRAM | midi::BEND, _) => {
            sequencer.part(slot, channel)
        }
        _ => None,
    };
    let Some(index) = index else { return };
    if message.is_note() {
        return sequencer.tell(Cue::Note(index, message));
    }
    let program = instrument(sequencer, slot, message.first);
    let is_volume = (message.kind(), message.first) == (midi::CONTROL, VOLUME);
    let is_sam_and_max = edition.is(Title::SamAndMax);
    let centred = value as i8 - 64;
    let change = |part: &mut Part| match (message.kind(), message.first) {
        (midi::PROGRAM, _) => part.instrument = program.unwrap_or(part.instrument),
        (midi::BEND, _) => part.set_bend(message.wide() as i16 - midi::NO_BEND as i16, edition),
        (_, MODULATION) => part.modulation = value,
        (_, VOLUME) => part.set_volume(value),
        (_, PAN) => part.pan = centred,
        (_, PEDAL) => part.is_pedal_down = value != 0,
        (_, REVERB) => part.reverb = value,
        (_, CHORUS) => part.chorus = value,
        (_, BEND_RANGE) if value <= 12 => {
            part.bend_range = value;
            part.bend = 0;
        }
        (_, DETUNE) if !is_sam_and_max => part.detune = centred,
        (_, PRIORITY) => part.priority = if is_sam_and_max { value as i8 } else { centred },
        _ => {}
    };
    sequencer.change_part(index, if is_volume { Cause::Volume } else { Cause::Other }, change);
}

fn change_part(sequencer: &mut Sequencer, slot: usize, channel: u8, change: &Change) {
    if let Change::Hooked(hook, hooked) = *change {
        let class = match hooked {
            Hooked::Switch(_) => 2,
            Hooked::Volume(_) => 3,
            Hooked::Program(_) => 4,
            Hooked::Transpose { .. } => 5,
        };
        if sequencer.player(slot).is_some_and(|it| it.hooks.take(class, channel, hook)) {
            apply(sequencer, slot, channel, hooked);
        }
        return;
    }
    let Some(index) = sequencer.part(slot, channel) else { return };
    let instrument = match *change {
        Change::Nothing | Change::Hooked(..) => return,
        Change::SetUp(set_up) => return set_up_part(sequencer, slot, index, set_up),
        Change::Patch(ref patch) => {
            patch.as_deref().map_or(Instrument::None, |it| Instrument::Fm(*it))
        }
        Change::Timbre(program) => program.map_or(Instrument::None, Instrument::Timbre),
        Change::Program(program) => Instrument::Program(program),
    };
    sequencer.change_part(index, Cause::Other, |part| part.instrument = instrument);
}

/// Returns whether the channel has a part, or could get one.
pub fn apply(sequencer: &mut Sequencer, slot: usize, channel: u8, change: Hooked) -> bool {
    let Some(index) = sequencer.part(slot, channel) else { return false };
    let cause = if matches!(change, Hooked::Volume(_)) { Cause::Volume } else { Cause::Other };
    sequencer.change_part(index, cause, |part| match change {
        Hooked::Switch(is_on) => {
            part.is_on = is_on;
            part.is_pedal_down &= is_on;
        }
        Hooked::Volume(volume) => part.set_volume(volume),
        Hooked::Program(program) => part.instrument = Instrument::Program(program),
        Hooked::Transpose { is_relative, by } => part.transpose(is_relative, by),
    });
    true
}

fn set_up_part(sequencer: &mut Sequencer, slot: usize, index: usize, set_up: SetUp) {
    let instrument = instrument(sequencer, slot, set_up.program);
    let is_adlib = sequencer.player(slot).is_some_and(|player| player.variant == Variant::Adlib);
    let refuses_far = sequencer.edition.is(Title::Tentacle);
    sequencer.change_part(index, Cause::SetUp, |part| {
        part.is_set_up = true;
        part.is_on = set_up.is_on;
        part.is_drums = set_up.transposition < 0 && !is_adlib;
        part.reverb = if set_up.has_reverb { 127 } else { 0 };
        part.priority = set_up.priority;
        part.set_volume(set_up.volume);
        part.pan = set_up.pan;
        if !refuses_far || set_up.transposition.unsigned_abs() <= 24 {
            part.transposition = set_up.transposition;
        }
        part.detune = set_up.detune;
        if set_up.bend_range <= 12 {
            part.bend_range = set_up.bend_range;
            part.bend = 0;
        }
        if !part.is_drums {
            part.instrument = instrument.unwrap_or(part.instrument);
        }
    });
}
