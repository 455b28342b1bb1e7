//! One device, and which channel of which song has each of its channels.

use super::adlib::Adlib;
use super::cursor::Cursor;
use super::general_midi::GeneralMidi;
use super::sharing::{self, Capacity, Claim, Map};
use super::speaker::Speaker;
use super::{Driver, voices};
use crate::resource::SoundFlavour;
use crate::sound::Library;
use crate::sound::format::stream::control::VOICES;
use std::sync::Arc;
use wayfarer_core::audio::midi::{self, Message, control::*};
use wayfarer_core::audio::{MusicDriver, Synths};

pub struct Stage {
    pub device: MusicDriver,
    driver: Box<dyn Driver>,
    flavour: SoundFlavour,
    capacity: Capacity,
    /// What the map was made from.
    claims: Vec<Claim>,
    map: Map,
    /// The volume that each of the device's channels was last sent.
    volumes: [u8; 16],
    master_volume: Option<u8>,
}

impl Stage {
    pub fn new(device: MusicDriver, library: &Arc<Library>, synths: &mut Synths) -> Self {
        let (driver, channels): (Box<dyn Driver>, _) = match device {
            MusicDriver::Adlib => {
                let last = if library.instruments().bank.has_drums() { 8 } else { 15 };
                (Box::new(Adlib::new(library.clone(), synths)), 0..=last)
            }
            MusicDriver::Midi => (Box::new(GeneralMidi::new(library.clone(), synths)), 1..=8),
            MusicDriver::Speaker => (Box::new(Speaker::default()), 0..=15),
        };
        let flavour = library.flavour();
        let beds_yield = flavour == SoundFlavour::Sci1Early;
        Self {
            device,
            driver,
            flavour,
            capacity: Capacity { channels, voices: voices(device), beds_yield },
            claims: Vec::new(),
            map: Map::default(),
            volumes: [0; 16],
            master_volume: None,
        }
    }

    fn is_sci0(&self) -> bool {
        self.flavour <= SoundFlavour::Sci0Late
    }

    pub fn begin_tick(&mut self, cursors: &[Cursor], master_volume: u8, synths: &mut Synths) {
        self.driver.tick();
        self.share(cursors, synths);
        let first = self.claims.first().and_then(|claim| find(cursors, claim));
        let master_volume = match first {
            Some(song) if self.is_sci0() => scaled(master_volume, song.volume),
            // Notes that are dying away keep their level.
            None if self.is_sci0() => return,
            _ => master_volume,
        };
        if self.master_volume.replace(master_volume) != Some(master_volume) {
            self.driver.set_master_volume(master_volume, synths);
        }
        let direct = self.claims.iter().filter(|claim| claim.channel.is_direct);
        let direct = direct.map(|&claim| (claim.channel.number, claim));
        let mapped = (0..).zip(self.map).filter_map(|(number, claim)| Some((number, claim?)));
        let is_free = |(number, _): &(u8, Claim)| self.map[usize::from(*number)].is_none();
        for (number, claim) in Vec::from_iter(mapped.chain(direct.filter(is_free))) {
            let Some(song) = find(cursors, &claim) else { continue };
            let volume = song.settings(claim.channel.number).map_or(0, |it| it.volume);
            if self.volume(song, volume) != self.volumes[usize::from(number)] {
                self.send(song, Message::control(number, VOLUME, volume), synths);
            }
        }
    }

    /// Plays a message of the song `cursors[index]`.
    pub fn play(
        &mut self,
        cursors: &mut [Cursor],
        index: usize,
        message: Message,
        synths: &mut Synths,
    ) {
        let is_for_device = cursors[index].apply(message);
        let changes_share = !is_for_device || is_control(message, VOICES);
        if changes_share && message.kind() == midi::CONTROL && !self.is_sci0() {
            self.share(cursors, synths);
        }
        let song = &cursors[index];
        let is_own = |claim: &Claim| claim.is(song.serial, message.channel());
        let mapped = self.map.iter().position(|claim| claim.as_ref().is_some_and(is_own));
        let direct = || {
            self.claims.iter().find(|claim| is_own(claim) && claim.channel.is_direct)?;
            let number = usize::from(message.channel());
            (self.map[number].is_none() || message.is_note()).then_some(number)
        };
        if is_for_device && let Some(number) = mapped.or_else(direct) {
            self.send(song, message.on(number as u8), synths);
        }
    }

    fn volume(&self, song: &Cursor, volume: u8) -> u8 {
        if self.is_sci0() { volume } else { scaled(volume, song.volume) }
    }

    fn send(&mut self, song: &Cursor, mut message: Message, synths: &mut Synths) {
        if is_control(message, VOLUME) {
            message.second = self.volume(song, message.second);
            self.volumes[usize::from(message.channel())] = message.second;
        }
        self.driver.send(message, synths);
    }

    /// Makes the map afresh, if the songs' claims have changed.
    fn share(&mut self, cursors: &[Cursor], synths: &mut Synths) {
        let claims = self.claims_of(cursors);
        if claims == self.claims {
            return;
        }
        let map = match self.is_sci0() {
            true => sharing::by_number(&claims),
            false => sharing::share(&claims, &self.capacity, &self.map),
        };
        let owner = |claim: Option<Claim>| claim.map(|claim| (claim.song, claim.channel.number));
        let changed = (0..16).filter(|&at| owner(map[at]) != owner(self.map[at]));
        let changed = Vec::from_iter(changed);
        let is_new = |claim: &&Claim, others: &[Claim]| {
            claim.channel.is_direct
                && !others.iter().any(|it| it.is(claim.song, claim.channel.number))
        };
        let direct_ended = self.claims.iter().filter(|claim| is_new(claim, &claims));
        let direct_ended = direct_ended.map(|claim| usize::from(claim.channel.number));
        let lost = changed.iter().copied().filter(|&at| self.map[at].is_some());
        for number in lost.chain(direct_ended.filter(|&at| map[at].is_none())) {
            for controller in [PEDAL, ALL_NOTES_OFF, VOICES] {
                self.driver.send(Message::control(number as u8, controller, 0), synths);
            }
        }
        if self.is_sci0() && !claims.is_empty() {
            self.driver.restart(synths);
        }
        let direct_begun = claims.iter().filter(|claim| is_new(claim, &self.claims));
        let direct_begun = direct_begun.map(|&claim| (usize::from(claim.channel.number), claim));
        let gained = changed.iter().filter_map(|&at| Some((at, map[at]?)));
        let gained = gained.chain(direct_begun.filter(|&(at, _)| map[at].is_none()));
        for (number, claim) in Vec::from_iter(gained) {
            let Some(song) = find(cursors, &claim) else { continue };
            self.driver.assign(number as u8, song.arrangement.style);
            let Some(settings) = song.settings(claim.channel.number) else { continue };
            for message in settings.messages(self.flavour) {
                self.send(song, message.on(number as u8), synths);
            }
        }
        self.claims = claims;
        self.map = map;
    }

    fn claims_of(&self, cursors: &[Cursor]) -> Vec<Claim> {
        let mut claims = Vec::new();
        let songs = cursors.iter().filter(|it| it.is_heard && it.arrangement.device == self.device);
        for song in songs.take(if self.is_sci0() { 1 } else { usize::MAX }) {
            for settings in song.channels.iter().filter(|it| !it.is_muted && !it.is_muted_by_script)
            {
                let mut channel = settings.channel;
                // SCI0 shares nothing, and voices that were counted for another device mean nothing.
                if self.is_sci0() || !song.arrangement.counts_voices() {
                    channel.voices = 0;
                }
                claims.push(Claim { song: song.serial, channel, is_bed: song.is_bed });
            }
        }
        claims
    }
}

fn find<'a>(cursors: &'a [Cursor], claim: &Claim) -> Option<&'a Cursor> {
    cursors.iter().find(|cursor| cursor.serial == claim.song)
}

fn is_control(message: Message, controller: u8) -> bool {
    (message.kind(), message.first) == (midi::CONTROL, controller)
}

fn scaled(value: u8, volume: u8) -> u8 {
    (u16::from(value) * u16::from(volume) / 127) as u8
}
