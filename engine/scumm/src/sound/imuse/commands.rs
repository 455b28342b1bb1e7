//! The commands that scripts give to iMUSE.

use super::player::{Faded, Hooks};
use super::{Cause, GROUPS, Imuse, PLAYERS, Sequencer, events};
use crate::resource::Title;
use crate::sound::format::tune::{Hooked, Place, TICKS_PER_BEAT};
use crate::sound::imuse::Instrument;

/// A command's number, and its values. Those that a script leaves out are 0.
pub type Command = [i32; 12];

const START: i32 = 0x08;
const QUEUE_COMMAND: i32 = 0x10F;
const FAILED: i32 = -1;
/// What a query about a channel without a part gives.
const NO_PART: i32 = 129;
/// In one tick, or for one command of a script.
const MOST_COMMANDS: u32 = 256;

pub fn command(values: &[i32]) -> Command {
    std::array::from_fn(|at| values.get(at).map_or(0, |&value| (value as i16).into()))
}

/// The sound that a command starts.
pub fn starts(command: &Command) -> Option<i32> {
    (command[0] == START).then_some(command[1])
}

/// Whether a command puts the start of a sound into the queue of triggers.
pub fn queues_start(command: &Command, sound: i32) -> bool {
    command[..3] == [QUEUE_COMMAND, START, sound]
}

fn done(could: bool) -> Option<i32> {
    could.then_some(0)
}

pub fn run(sequencer: &mut Sequencer, command: &Command) -> i32 {
    sequencer.commands_run += 1;
    if sequencer.commands_run > MOST_COMMANDS {
        return FAILED;
    }
    // Only a damaged save holds wider values than scripts can give.
    let command = command.map(|value| value.clamp(i16::MIN.into(), u16::MAX.into()));
    general(sequencer, &command).unwrap_or(FAILED)
}

fn general(sequencer: &mut Sequencer, all: &Command) -> Option<i32> {
    let &[number, a, b, c, ..] = all;
    let (edition, imuse) = (sequencer.edition, &mut *sequencer.imuse);
    let is_sam_and_max = edition.is(Title::SamAndMax);
    match number {
        0x02 | 0x03 | 0x118 => {}
        0x06 => {
            imuse.master_volume = (2 * volume(a)?).max(1);
            refresh_volumes(sequencer, |_| true);
        }
        0x07 => return Some((imuse.master_volume / 2).into()),
        START => return done(sequencer.start(a)),
        0x09 => return done(sequencer.stop_sound(a)),
        0x0A | 0x0B => sequencer.stop_all(),
        0x0D => return Some(imuse.status(edition, a)),
        0x10 => return join_group(sequencer, a, b),
        0x11 if is_sam_and_max && all[4] != 0 => return set_trigger(sequencer, all),
        0x11 | 0x13 if is_sam_and_max || number == 0x13 => {
            return done(!imuse.triggers.take_all((a, c)).is_empty());
        }
        0x12 if is_sam_and_max => return Some(imuse.triggers.count((a, c)) as i32),
        0x11 => {
            imuse.groups.get_mut(a as usize)?.volume = volume(b)?;
            refresh_volumes(sequencer, |group| group == Some(a as usize));
        }
        0x12 => imuse.groups.get_mut(a as usize)?.limit = b,
        0x14 => {
            let place = imuse.delayed.iter_mut().find(|place| place.is_none());
            if let Some(place) = place.filter(|_| a > 0) {
                *place = Some((a as u32 * 10_000, part_of(all, 2, 6)));
            }
        }
        0x10E => return done(imuse.queue.add_trigger((a, b))),
        QUEUE_COMMAND if a == -1 => return done(imuse.queue.close()),
        QUEUE_COMMAND => return done(imuse.queue.add_command(part_of(all, 1, 7))),
        0x110 => imuse.queue = Default::default(),
        0x117 => {
            let (sound, marker) = imuse.queue.first().unwrap_or((-1, 255));
            return [imuse.queue.count, sound, marker].get(a as usize).copied();
        }
        _ => {
            let slot = imuse.slot_of(a)?;
            let is_own = is_sam_and_max && matches!(number, 0x100 | 0x101 | 0x103 | 0x105);
            return if is_own {
                sam_and_max(sequencer, slot, all)
            } else {
                on_sound(sequencer, slot, all)
            };
        }
    }
    Some(0)
}

/// The command that some of another's values make up.
fn part_of(all: &Command, start: usize, count: usize) -> Command {
    std::array::from_fn(|at| if at < count { all[start + at] } else { 0 })
}

fn volume(value: i32) -> Option<u8> {
    u8::try_from(value).ok().filter(|&volume| volume <= 127)
}

fn refresh_volumes(sequencer: &mut Sequencer, is_affected: impl Fn(Option<usize>) -> bool) {
    for slot in 0..PLAYERS {
        if sequencer.player(slot).is_some_and(|player| is_affected(player.group)) {
            sequencer.change_player(slot, Cause::Volume, |player| player.has_set_volume = true);
        }
    }
}

fn join_group(sequencer: &mut Sequencer, sound: i32, group: i32) -> Option<i32> {
    let group = usize::try_from(group).ok().filter(|&group| group < GROUPS)?;
    let imuse = &*sequencer.imuse;
    let is_member = |slot: &usize| imuse.player(*slot).is_some_and(|it| it.group == Some(group));
    let slot = imuse.slot_of(sound).filter(|slot| !is_member(slot))?;
    let members = (0..PLAYERS).rev().filter(is_member);
    let is_full = members.clone().count() as i32 >= imuse.groups[group].limit;
    let weakest = members.min_by_key(|&slot| imuse.player(slot).map(|player| player.priority));
    if let Some(weakest) = weakest.filter(|_| is_full) {
        sequencer.stop(weakest);
    }
    sequencer.change_player(slot, Cause::Volume, |player| {
        player.group = Some(group);
        player.has_set_volume = true;
    });
    Some(0)
}

fn set_trigger(sequencer: &mut Sequencer, all: &Command) -> Option<i32> {
    let (sound, marker, command) = (all[1], all[3], part_of(all, 4, 8));
    sequencer.imuse.triggers.set((sound, marker), command);
    let has_status = |sound| sequencer.imuse.status(sequencer.edition, sound) != 0;
    if let Some(later) = starts(&command).filter(|&later| has_status(later) && has_status(sound)) {
        sequencer.stop_sound(later);
    }
    Some(0)
}

fn on_sound(sequencer: &mut Sequencer, slot: usize, all: &Command) -> Option<i32> {
    let &[number, _, b, c, d, e, ..] = all;
    let edition = sequencer.edition;
    let player = sequencer.player(slot)?;
    let channel = u8::try_from(b).ok().filter(|&channel| channel < 16);
    match number {
        0x0C if c == 6 => sequencer.set_faded(slot, Faded::Volume, volume(d)?.into()),
        0x0E => match c {
            1 => sequencer.fade(slot, Faded::Volume, d as i16, e as u16),
            3 => sequencer.fade(slot, Faded::Detune, d as i16, e as u16),
            4 => sequencer.fade(slot, Faded::Speed, d as i16, e as u16),
            127 => player.fades.clear(),
            _ => {}
        },
        0x0F => return done(player.hooks.set(Hooks::JUMP, c as u8, 0)),
        0x100 | 0x113 => return query(sequencer.imuse, slot, b, c as usize),
        0x101 => sequencer.change_player(slot, Cause::Other, |player| player.priority = b as u8),
        0x102 => sequencer.set_faded(slot, Faded::Volume, volume(b)?.into()),
        0x103 => sequencer.change_player(slot, Cause::Other, |player| player.pan = b as i8),
        0x104 => return done(matches!(b, 0 | 1) && events::transpose(sequencer, slot, b == 1, c)),
        0x105 => sequencer.set_faded(slot, Faded::Detune, b),
        0x106 => player.set_speed(b as u8, edition),
        0x107 => return done(sequencer.jump(slot, Place::new(b as u32, c as u32, d as u32))),
        0x108 => {
            return done(sequencer.scan(slot, Place::new(b as u32, (c as u32).max(1), d as u32)));
        }
        0x109 => return done(player.set_loop(std::array::from_fn(|at| all[2 + at] as u16))),
        0x10A => player.repeat[0] = 0,
        0x10B => _ = events::apply(sequencer, slot, channel?, Hooked::Switch(c != 0)),
        0x10C | 0x114 => return done(player.hooks.set(b as usize, c as u8, d as usize)),
        0x10D => sequencer.fade(slot, Faded::Volume, b as i16, c as u16),
        0x116 => _ = events::apply(sequencer, slot, channel?, Hooked::Volume(c as u8)),
        _ => return None,
    }
    Some(0)
}

/// The four commands that mean something else in Sam & Max.
fn sam_and_max(sequencer: &mut Sequencer, slot: usize, all: &Command) -> Option<i32> {
    let &[number, _, b, c, d, ..] = all;
    let edition = sequencer.edition;
    let player = sequencer.player(slot)?;
    match (number, c) {
        (0x100, 1) => return Some(((player.beat() - 1) / 4 + 1) as i32),
        (0x100, 2) => return Some(player.beat() as i32),
        (0x101, _) => {
            let [track, measure, beat, tick, sixteenth] =
                std::array::from_fn(|at| all[3 + at] as u32);
            sequencer.jump(slot, Place::in_measure(track, measure, beat, sixteenth, tick));
        }
        (0x103, speed) => player.set_speed(speed as u8, edition),
        (0x105, _) => {
            let sensitivity = volume(d)?;
            let index = sequencer.part(slot, b.try_into().ok()?)?;
            sequencer.change_part(index, Cause::Volume, |part| part.sensitivity = sensitivity);
        }
        _ => return None,
    }
    Some(0)
}

fn query(imuse: &Imuse, slot: usize, question: i32, channel: usize) -> Option<i32> {
    let player = imuse.player(slot)?;
    let part = || imuse.parts.get(usize::from((*player.parts.get(channel)?)?))?.as_ref();
    Some(match (question, part()) {
        (0, _) => player.priority.into(),
        (1, _) => player.volume.into(),
        (2, _) => (player.pan as u8).into(),
        (3, _) => (player.transposition as u8).into(),
        (4, _) => (player.detune as u8).into(),
        (5, _) => player.speed.into(),
        (6, _) => player.track as i32,
        (7, _) => player.beat() as i32,
        (8, _) => (player.position() % TICKS_PER_BEAT) as i32,
        (9..=13, _) => player.repeat[question as usize - 9].into(),
        (14..=17, None) => NO_PART,
        (14, Some(part)) => part.is_on.into(),
        (15, Some(part)) => part.volume.into(),
        (16, Some(part)) => match part.instrument {
            Instrument::Program(program) => program.into(),
            _ => 0,
        },
        (17, Some(part)) => part.transposition.into(),
        (18..=23, _) => player.hooks.get(question as usize - 18, channel)?.into(),
        _ => return None,
    })
}
