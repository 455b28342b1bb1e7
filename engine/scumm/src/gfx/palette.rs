//! The working palette, the table of shadows, and the changes that run by themselves.

use super::Scene;
use super::buffer::Buffer;
use crate::resource::strip::IDENTITY;
use crate::resource::{ColourCycle, Rgb, Version};
use serde::{Deserialize, Serialize};
use std::ops::RangeInclusive;

/// The colours at boot, and all that a game of 16 colours has.
pub const EGA: [Rgb; 16] = [
    [0x00, 0x00, 0x00],
    [0x00, 0x00, 0xaa],
    [0x00, 0xaa, 0x00],
    [0x00, 0xaa, 0xaa],
    [0xaa, 0x00, 0x00],
    [0xaa, 0x00, 0xaa],
    [0xaa, 0x55, 0x00],
    [0xaa, 0xaa, 0xaa],
    [0x55, 0x55, 0x55],
    [0x55, 0x55, 0xff],
    [0x55, 0xff, 0x55],
    [0x55, 0xff, 0xff],
    [0xff, 0x55, 0x55],
    [0xff, 0x55, 0xff],
    [0xff, 0xff, 0x55],
    [0xff, 0xff, 0xff],
];

/// The most that a VGA card's 6 bits show.
const BRIGHTEST: u8 = 252;
/// Divided by a cycle's rate, this gives its delay in sixtieths of a second.
const CYCLE_CLOCK: i64 = 16384;
/// Version 4's rate for a cycle that is switched off.
const V4_IDLE_RATE: u16 = 0x0aaa;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
struct Cycle {
    first: u8,
    last: u8,
    is_backwards: bool,
    /// 0 stops it.
    delay: u16,
    /// The time since it turned; in version 4, the steps that it has taken.
    counter: u16,
}

impl Cycle {
    fn new(stored: &ColourCycle, version: Version) -> Self {
        let ColourCycle { first, last, is_backwards, rate, .. } = *stored;
        let is_idle = version == Version::V4 && (rate == V4_IDLE_RATE || first == 0);
        let delay = match rate {
            _ if is_idle || rate == 0 => 0,
            _ if version == Version::V4 => 1,
            _ => (CYCLE_CLOCK / i64::from(rate)) as u16,
        };
        Self { first, last, is_backwards, delay, counter: 0 }
    }

    fn turn<T>(&self, entries: &mut [T]) {
        match entries.get_mut(self.first.into()..=self.last.into()) {
            Some(range) if self.is_backwards => range.rotate_left(1),
            Some(range) => range.rotate_right(1),
            None => {}
        }
    }

    /// Where the colour of an index goes when the cycle turns.
    fn moved(&self, index: u8) -> u8 {
        match index {
            _ if !(self.first..=self.last).contains(&index) => index,
            _ if self.is_backwards && index == self.first => self.last,
            _ if self.is_backwards => index - 1,
            _ if index == self.last => self.first,
            _ => index + 1,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct Transition {
    first: u16,
    end: u16,
    frames_left: u32,
    /// For every index: the target, and the present colour in 256ths.
    entries: Vec<(Rgb, [u16; 3])>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Palette {
    /// Sam & Max's black and white mode: colours that scripts set turn grey.
    pub greyed: bool,
    version: Version,
    working: Buffer<768>,
    shadow: Buffer<256>,
    /// Which of the room's palettes is loaded.
    number: i32,
    cycles: [Cycle; 16],
    transition: Option<Transition>,
}

impl Palette {
    pub(super) fn new(version: Version) -> Self {
        let mut working = [0; 768];
        working[..48].copy_from_slice(EGA.as_flattened());
        Self {
            greyed: false,
            version,
            working: working.into(),
            shadow: IDENTITY.into(),
            number: 0,
            cycles: Default::default(),
            transition: None,
        }
    }

    pub fn colours(&self) -> &[Rgb] {
        self.working.as_chunks().0
    }

    fn colours_mut(&mut self) -> &mut [Rgb] {
        self.working.edit().as_chunks_mut().0
    }

    pub(super) fn shadow(&self) -> &[u8; 256] {
        &self.shadow
    }

    /// The colours for the display. Version 4 shows them through the table of shadows.
    pub(super) fn shown(&self) -> Buffer<768> {
        if self.version > Version::V4 || *self.shadow == IDENTITY {
            return self.working.clone();
        }
        std::array::from_fn(|at| self.colours()[usize::from(self.shadow[at / 3])][at % 3]).into()
    }

    fn of_room<'a>(&self, scene: Scene<'a>) -> &'a [Rgb] {
        let own = scene.room.map(|room| room.palette(self.number));
        own.filter(|colours| !colours.is_empty()).unwrap_or(&EGA)
    }

    pub(super) fn leave_room(&mut self) {
        self.shadow = IDENTITY.into();
        if self.version > Version::V4 {
            self.cycles.iter_mut().for_each(|cycle| cycle.delay = 0);
        }
    }

    pub(super) fn enter_room(&mut self, scene: Scene) {
        self.number = 0;
        self.load(scene, 0);
        let Some(stored) = scene.room.and_then(|room| room.cycles.as_ref()) else { return };
        self.cycles = Default::default();
        for stored in stored {
            if let Some(cycle) = self.cycles.get_mut(usize::from(stored.number).wrapping_sub(1)) {
                *cycle = Cycle::new(stored, self.version);
            }
        }
    }

    /// Loads one of the room's palettes, but for the white entries that it leaves to the scripts.
    pub fn load(&mut self, scene: Scene, number: i32) {
        let stored = scene.room.map_or(&[][..], |room| room.palette(number));
        if stored.is_empty() {
            return;
        }
        self.number = number;
        self.greyed = false;
        let reserves = self.version > Version::V4;
        for (index, (colour, stored)) in self.colours_mut().iter_mut().zip(stored).enumerate() {
            if !reserves || index < EGA.len() || stored.iter().any(|&part| part < BRIGHTEST) {
                *colour = *stored;
            }
        }
    }

    pub fn set(&mut self, index: i32, colour: [i32; 3]) {
        let colour = colour.map(|part| part as u8);
        let colour = if self.greyed { grey_of(colour) } else { colour };
        if let Some(entry) = self.colours_mut().get_mut(index as usize) {
            *entry = colour;
        }
    }

    pub fn swap(&mut self, a: i32, b: i32) {
        if let (Ok(a), Ok(b)) = (u8::try_from(a), u8::try_from(b)) {
            self.colours_mut().swap(a.into(), b.into());
        }
    }

    pub fn copy(&mut self, from: i32, to: i32) {
        let (Ok(source), Ok(to)) = (u8::try_from(from), u8::try_from(to)) else { return };
        let colour = self.colours()[usize::from(source)];
        self.colours_mut()[usize::from(to)] = colour;
        // In black and white, the original greys the wrong one.
        self.set(from, colour.map(i32::from));
    }

    /// Sets some entries to the room's, each component times its factor in 255ths.
    pub fn intensity(&mut self, scene: Scene, factors: [i32; 3], first: i32, last: i32) {
        let most = if self.version == Version::V4 { u8::MAX } else { BRIGHTEST };
        let stored = self.of_room(scene);
        for index in indices(first, last) {
            let Some(colour) = stored.get(index as usize) else { break };
            let scaled = |part: usize| i64::from(colour[part]) * i64::from(factors[part]) / 255;
            self.set(index, [0, 1, 2].map(|part| scaled(part).clamp(0, most.into()) as i32));
        }
    }

    pub fn nearest(&self, colour: [i32; 3]) -> i32 {
        const WEIGHTS: [i32; 3] = [3, 6, 2];
        let distance = |index: &i32| -> i32 {
            let own = self.colours()[*index as usize];
            let part = |at: usize| (colour[at].clamp(0, 255) & !3) - i32::from(own[at] & !3);
            (0..3).map(|at| WEIGHTS[at] * part(at).pow(2)).sum()
        };
        (1..255).min_by_key(distance).unwrap_or(0)
    }

    pub fn grey(&mut self) {
        self.colours_mut()[..255].iter_mut().for_each(|colour| *colour = grey_of(*colour));
    }

    pub fn set_shadow(&mut self, index: i32, colour: i32) {
        if let Some(entry) = self.shadow.edit().get_mut(index as usize) {
            *entry = colour as u8;
        }
    }

    /// Gives the entries `from` to just before `to` the nearest of the indices `first` to `last`
    /// to the room's colour, each component times its factor in 256ths.
    pub fn build_shadow(
        &mut self,
        scene: Scene,
        factors: [i32; 3],
        (first, last): (i32, i32),
        (from, to): (i32, i32),
    ) {
        if scene.edition().is(crate::resource::Title::SamAndMax) {
            self.shadow = IDENTITY.into();
        }
        let stored = self.of_room(scene);
        let coarse = |index: i32| {
            stored.get(index as usize).unwrap_or(&[0; 3]).map(|part| i64::from(part / 4))
        };
        for entry in indices(from, to.saturating_sub(1)) {
            let wanted = [0, 1, 2].map(|at| coarse(entry)[at] * i64::from(factors[at]) / 256);
            let distance = |index: &i32| -> i64 {
                coarse(*index).iter().zip(wanted).map(|(own, wanted)| (own - wanted).abs()).sum()
            };
            self.set_shadow(entry, indices(first, last).min_by_key(distance).unwrap_or(0));
        }
    }

    /// Cycles count from 1.
    pub fn set_cycle_speed(&mut self, number: i32, speed: i32) {
        if let Some(cycle) = self.cycles.get_mut(number.wrapping_sub(1) as usize)
            && self.version > Version::V4
        {
            cycle.delay = CYCLE_CLOCK.checked_div(76 * i64::from(speed.max(0))).unwrap_or(0) as u16;
        }
    }

    /// Moves the entries `first` to just before `last` towards those of `targets`.
    pub fn transition(&mut self, targets: &[Rgb], first: i32, last: i32, frames: i32) {
        let entry = |(index, colour): (usize, &Rgb)| {
            (*targets.get(index).unwrap_or(colour), colour.map(|part| u16::from(part) << 8))
        };
        self.transition = (frames > 0).then(|| Transition {
            first: first.clamp(0, 256) as u16,
            end: last.clamp(0, 256) as u16,
            frames_left: frames as u32,
            entries: self.colours().iter().enumerate().map(entry).collect(),
        });
    }

    /// One frame, of some sixtieths of a second, of cycling and of the transition.
    pub fn step(&mut self, jiffies: i32) {
        for number in 0..self.cycles.len() {
            let cycle = &mut self.cycles[number];
            if cycle.delay == 0 || cycle.first > cycle.last {
                continue;
            }
            if self.version == Version::V4 {
                let length = i32::from(cycle.last - cycle.first) + 1;
                let steps = (i32::from(cycle.counter) + 1) % length;
                cycle.counter = steps as u16;
                let entries = &mut self.shadow.edit()[cycle.first.into()..=cycle.last.into()];
                for (place, entry) in (0..).zip(entries) {
                    *entry = cycle.first + (steps - place).rem_euclid(length) as u8;
                }
                continue;
            }
            let time = u32::from(cycle.counter) + jiffies.max(0) as u32;
            cycle.counter = (time % u32::from(cycle.delay)) as u16;
            if time >= cycle.delay.into() {
                self.turn(self.cycles[number]);
            }
        }
        self.step_transition();
    }

    fn turn(&mut self, cycle: Cycle) {
        cycle.turn(self.colours_mut());
        let shadow = self.shadow.edit();
        cycle.turn(shadow);
        shadow.iter_mut().for_each(|index| *index = cycle.moved(*index));
        if let Some(transition) = &mut self.transition {
            cycle.turn(&mut transition.entries);
        }
    }

    fn step_transition(&mut self) {
        let Some(mut transition) = self.transition.take() else { return };
        let frames = i64::from(transition.frames_left.max(1));
        let entries = self.colours_mut().iter_mut().zip(&mut transition.entries);
        for (colour, (target, sums)) in
            entries.take(transition.end.into()).skip(transition.first.into())
        {
            for part in 0..3 {
                let sum = i64::from(sums[part]);
                sums[part] = (sum + (256 * i64::from(target[part]) - sum) / frames) as u16;
                colour[part] = (sums[part] >> 8) as u8;
            }
        }
        transition.frames_left = transition.frames_left.saturating_sub(1);
        self.transition = (transition.frames_left > 0).then_some(transition);
    }
}

fn indices(first: i32, last: i32) -> RangeInclusive<i32> {
    first.max(0)..=last.min(255)
}

fn grey_of(colour: Rgb) -> Rgb {
    [(colour.iter().map(|&part| u16::from(part)).sum::<u16>() / 3) as u8; 3]
}
