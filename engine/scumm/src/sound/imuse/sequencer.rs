//! Time, and what moves a player: starting, stopping, stepping, jumping and fading.

use super::part::Part;
use super::player::{Fade, Faded, Player, USUAL_PRIORITY, usual_speed};
use super::{Cause, Cue, Imuse, PARTS, PLAYERS, STEP_US, commands, events};
use crate::resource::{Edition, Resources, Title};
use crate::sound::format::tune::{Event, Kind, Place, Variant};
use crate::sound::library;
use wayfarer_core::audio::midi::{self, Message, control};
use wayfarer_core::game::TICK_MS;

const FADE_STEP_US: u32 = 16_667;
const SCANNED_VELOCITY: u8 = 80;
/// More than any music makes in a tick. What a tune adds beyond it is not heard.
const LONGEST_REPORT: usize = 1 << 14;

/// iMUSE's state together with the tunes that it plays. Players are named by their slot.
pub struct Sequencer<'a> {
    pub(super) imuse: &'a mut Imuse,
    pub(super) data: &'a Resources,
    pub(super) edition: Edition,
    /// A bit for each player that has jumped, stopped or started since its step began.
    moved: u8,
    /// How many commands have run. They can set each other off without end.
    pub(super) commands_run: u32,
}

impl<'a> Sequencer<'a> {
    pub(super) fn new(imuse: &'a mut Imuse, data: &'a Resources) -> Self {
        Self { imuse, data, edition: data.edition, moved: 0, commands_run: 0 }
    }

    pub fn tick(&mut self) {
        self.imuse.report.clear();
        let time = (self.imuse.unspent_us % STEP_US) + TICK_MS * 1000;
        self.imuse.unspent_us = time % STEP_US;
        for _ in 0..time / STEP_US {
            self.run_delayed();
            for slot in 0..PLAYERS {
                if self.imuse.players[slot].is_some() {
                    self.advance_fades(slot);
                    self.follow_loop(slot);
                    self.play_due(slot);
                }
            }
            self.imuse.report.push(Cue::Step);
        }
    }

    /// Returns whether the sound plays.
    pub fn start(&mut self, sound: i32) -> bool {
        let variants: &[_] = match self.imuse.prefers_midi {
            true => &[Variant::General, Variant::Universal, Variant::Mt32, Variant::Adlib],
            // Version 4 has Roland music only for those who ask for it by number.
            false if self.is_roland_only(sound) => &[Variant::Mt32],
            false => &[Variant::Adlib, Variant::Universal],
        };
        let Some(tune) = library::tune(self.data, sound, variants) else { return false };
        if !self.clear_the_way(sound) {
            return false;
        }
        let priority = tune.header.map_or(USUAL_PRIORITY, |header| header.priority);
        let priority_of = |slot: &usize| self.imuse.player(*slot).map(|player| player.priority);
        let weakest = (0..PLAYERS).min_by_key(priority_of);
        let usable = weakest.filter(|slot| priority_of(slot) < Some(priority));
        let Some(slot) = self.imuse.slot_of(sound).or(usable) else { return false };
        // A trigger that the stop fires may take the slot again.
        while self.imuse.players[slot].is_some() {
            self.stop(slot);
        }
        self.imuse.players[slot] = Some(Player::new(sound, tune, self.edition));
        true
    }

    fn is_roland_only(&self, sound: i32) -> bool {
        library::tune(self.data, sound, &[Variant::Mt32]).is_some_and(|tune| tune.counts_beats)
    }

    /// Returns whether the sound may start. Two games have music that would otherwise overlap.
    fn clear_the_way(&mut self, sound: i32) -> bool {
        let has_status = |sound| self.imuse.status(self.edition, sound) != 0;
        let is_awaited = self.imuse.triggers.iter().any(|trigger| {
            commands::starts(&trigger.command) == Some(sound) && has_status(trigger.moment.0)
        });
        match (self.edition.title, sound) {
            _ if is_awaited => return false,
            (Title::Monkey2, 107) if has_status(100) => return false,
            (Title::Monkey2, 100) => _ = [107, 113].map(|other| self.stop_sound(other)),
            (Title::Monkey2, 115 | 118) => _ = self.stop_sound(113),
            (Title::SamAndMax, 82) if has_status(81) => _ = self.imuse.triggers.take_all((81, 1)),
            _ => {}
        }
        true
    }

    /// Returns whether it was playing.
    pub fn stop_sound(&mut self, sound: i32) -> bool {
        self.imuse.slot_of(sound).map(|slot| self.stop(slot)).is_some()
    }

    pub fn stop_all(&mut self) {
        self.imuse.queue = Default::default();
        (0..PLAYERS).for_each(|slot| self.stop(slot));
    }

    pub(super) fn stop(&mut self, slot: usize) {
        (0..16).for_each(|channel| self.free_part(slot, channel));
        self.moved |= 1 << slot;
        let Some(player) = self.imuse.players[slot].take() else { return };
        for command in self.imuse.triggers.take_all((player.sound, -1)) {
            commands::run(self, &command);
        }
    }

    pub(super) fn player(&mut self, slot: usize) -> Option<&mut Player> {
        self.imuse.players[slot].as_mut()
    }

    pub(super) fn tell(&mut self, cue: Cue) {
        if self.imuse.report.len() < LONGEST_REPORT {
            self.imuse.report.push(cue);
        }
    }

    /// Changes a player, and tells the performer what that does to its parts.
    pub(super) fn change_player(
        &mut self,
        slot: usize,
        cause: Cause,
        change: impl FnOnce(&mut Player),
    ) {
        let Some(player) = self.player(slot) else { return };
        change(player);
        for index in player.parts.into_iter().flatten() {
            self.change_part(index.into(), cause, |_| {});
        }
    }

    pub(super) fn change_part(
        &mut self,
        index: usize,
        cause: Cause,
        change: impl FnOnce(&mut Part),
    ) {
        let Some(Some(part)) = self.imuse.parts.get_mut(index) else { return };
        change(part);
        if let Some(voicing) = self.imuse.voicing(self.edition, index) {
            self.tell(Cue::Part(index, voicing, cause));
        }
    }

    /// The index of a channel's part, which is created if one can be had.
    pub(super) fn part(&mut self, slot: usize, channel: u8) -> Option<usize> {
        let player = self.imuse.player(slot)?;
        if let Some(index) = *player.parts.get(usize::from(channel))? {
            return Some(index.into());
        }
        let (part, priority) = (Part::new(slot, player, channel), player.priority);
        self.imuse.parts.resize(PARTS, None);
        let weakest = || {
            let priorities = self.imuse.voicings(self.edition).map(|(at, it)| (at, it.priority));
            let lower = priorities.filter(|&(_, own)| own <= priority);
            lower.max_by_key(|&(_, own)| std::cmp::Reverse(own)).map(|(index, _)| index)
        };
        let index = self.imuse.parts.iter().position(Option::is_none).or_else(weakest)?;
        self.free(index);
        self.imuse.parts[index] = Some(part);
        self.player(slot)?.parts[usize::from(channel)] = Some(index as u8);
        self.change_part(index, Cause::Other, |_| {});
        Some(index)
    }

    pub(super) fn free_part(&mut self, slot: usize, channel: u8) {
        if let Some(index) = self.player(slot).and_then(|it| it.parts[usize::from(channel)]) {
            self.free(index.into());
        }
    }

    fn free(&mut self, index: usize) {
        let Some(part) = self.imuse.parts.get_mut(index).and_then(Option::take) else { return };
        if let Some(Some(owner)) = self.imuse.players.get_mut(part.player) {
            owner.parts = owner.parts.map(|own| own.filter(|&own| usize::from(own) != index));
        }
        self.tell(Cue::Freed(index));
    }

    fn run_delayed(&mut self) {
        for place in 0..self.imuse.delayed.len() {
            let due = self.imuse.delayed[place].take_if(|(left, _)| {
                *left = left.saturating_sub(STEP_US);
                *left == 0
            });
            if let Some((_, command)) = due {
                commands::run(self, &command);
            }
        }
    }

    fn events(&self, slot: usize, track: usize) -> Option<&'a [Event]> {
        Some(self.imuse.player(slot)?.tune(self.data)?.tracks.get(track)?)
    }

    fn follow_loop(&mut self, slot: usize) {
        let Some(player) = self.player(slot).filter(|player| player.repeat[0] > 0) else { return };
        let [_, to_beat, to_tick, from_beat, from_tick] = player.repeat.map(u32::from);
        if player.position() >= Place::new(0, from_beat, from_tick).tick {
            player.repeat[0] -= 1;
            let to = Place::new(player.track as u32, to_beat, to_tick);
            self.jump(slot, to);
        }
    }

    fn play_due(&mut self, slot: usize) {
        let usual_speed = u32::from(usual_speed(self.edition));
        let Some(player) = self.player(slot) else { return };
        player.time_us =
            player.time_us.saturating_add(STEP_US * u32::from(player.speed) / usual_speed);
        let track = player.track;
        let events = self.events(slot, track).unwrap_or_default();
        self.moved = 0;
        while let Some(player) = self.player(slot) {
            let Some(event) = events.get(player.next) else { return self.stop(slot) };
            let wait = event.tick.saturating_sub(player.last_tick).saturating_mul(player.tick_us);
            let Some(left) = player.time_us.checked_sub(wait) else { return };
            player.time_us = left;
            player.last_tick = event.tick;
            events::play(self, slot, &event.kind);
            if self.moved & 1 << slot != 0 {
                return;
            }
            self.player(slot)
                .into_iter()
                .for_each(|player| player.next = player.next.saturating_add(1));
        }
    }

    /// The events of a place's track before it, unless the track ends sooner.
    fn events_before(&self, slot: usize, place: Place) -> Option<&'a [Event]> {
        let events = self.events(slot, place.track)?;
        let count = events.partition_point(|event| event.tick < place.tick);
        (count < events.len()).then(|| &events[..count])
    }

    fn move_to(&mut self, slot: usize, place: Place, next: usize) {
        self.moved |= 1 << slot;
        if let Some(player) = self.player(slot) {
            player.track = place.track;
            player.next = next;
            player.last_tick = place.tick;
            player.time_us = 0;
        }
    }

    /// Returns whether there is such a place.
    pub(super) fn jump(&mut self, slot: usize, to: Place) -> bool {
        let (data, usual_speed) = (self.data, u32::from(usual_speed(self.edition)));
        let Some(before) = self.events_before(slot, to) else { return false };
        let Some(player) = self.player(slot) else { return false };
        let (spot, old_tick_us) = (player.spot(data), player.tick_us);
        if let Some(&Event { kind: Kind::Tempo(tempo), .. }) =
            before.iter().rfind(|event| matches!(event.kind, Kind::Tempo(_)))
        {
            player.set_tempo(tempo);
        }
        let tick_us = if to.track == player.track { player.tick_us } else { old_tick_us };
        let tick_us = tick_us.saturating_mul(usual_speed) / u32::from(player.speed.max(1));
        let parts = player.parts;
        self.move_to(slot, to, before.len());
        spot.into_iter().for_each(|spot| self.tell(Cue::Left { spot, tick_us }));
        for index in parts.into_iter().flatten() {
            self.change_part(index.into(), Cause::Other, |part| part.is_pedal_down = false);
        }
        true
    }

    /// A jump that catches up with all that it passes. Returns whether there is such a place.
    pub(super) fn scan(&mut self, slot: usize, to: Place) -> bool {
        let Some(before) = self.events_before(slot, to) else { return false };
        let Some(&mut Player { sound, track, parts, .. }) = self.player(slot) else { return false };
        for channel in (0..16).filter(|&channel| parts[usize::from(channel)].is_some()) {
            for controller in [control::PEDAL, control::ALL_NOTES_OFF] {
                events::play(self, slot, &Kind::Message(Message::control(channel, controller, 0)));
            }
        }
        let left = self.events(slot, track).filter(|_| track != to.track).unwrap_or_default();
        for event in left.iter().chain(before) {
            match event.kind {
                Kind::Message(message) if message.is_note() => {}
                Kind::Jump { .. } | Kind::End => {}
                _ => events::play(self, slot, &event.kind),
            }
            if self.imuse.slot_of(sound) != Some(slot) {
                return true;
            }
        }
        self.move_to(slot, to, before.len());
        (0..16).for_each(|channel| _ = self.part(slot, channel));
        let data = self.data;
        let Some(player) = self.player(slot) else { return true };
        if track != to.track {
            player.repeat[0] = 0;
        }
        for (index, note) in player.spot(data).into_iter().flat_map(|spot| spot.notes_down()) {
            let note = Message::new(midi::NOTE_ON, note.channel(), note.first, SCANNED_VELOCITY);
            self.tell(Cue::Note(index, note));
        }
        true
    }

    pub(super) fn fade(&mut self, slot: usize, what: Faded, target: i16, steps: u16) {
        let Some(player) = self.player(slot).filter(|_| steps > 0) else {
            return self.set_faded(slot, what, target.into());
        };
        player.fades.retain(|fade| fade.what != what);
        player.fades.push(Fade { what, start: player.faded(what), target, steps, done: 0 });
    }

    fn advance_fades(&mut self, slot: usize) {
        let clock = &mut self.imuse.fade_clocks[slot];
        *clock = *clock % FADE_STEP_US + STEP_US;
        if *clock < FADE_STEP_US {
            return;
        }
        let Some(player) = self.player(slot) else { return };
        let mut changes = Vec::new();
        player.fades.retain_mut(|fade| {
            let old = fade.value();
            fade.done = fade.done.saturating_add(1);
            changes.extend((fade.value() != old).then(|| (fade.what, fade.value())));
            fade.done < fade.steps
        });
        for (what, value) in changes {
            if (what, value) == (Faded::Volume, 0) {
                return self.stop(slot);
            }
            self.set_faded(slot, what, value);
        }
    }

    pub(super) fn set_faded(&mut self, slot: usize, what: Faded, value: i32) {
        let edition = self.edition;
        match what {
            Faded::Detune => self.change_player(slot, Cause::Other, |it| it.detune = value as i8),
            _ if !(0..=127).contains(&value) => {}
            Faded::Speed => {
                self.player(slot).into_iter().for_each(|it| it.set_speed(value as u8, edition))
            }
            Faded::Volume => self.change_player(slot, Cause::Volume, |player| {
                player.volume = value as u8;
                player.has_set_volume = true;
            }),
        }
    }
}
