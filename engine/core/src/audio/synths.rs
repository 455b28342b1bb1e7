//! The synthesisers that music is performed on. None costs anything while it is silent.

use super::fm::Chip;
use super::font::FontSynth;
use super::{RATE, midi::Message};

/// How long the sound takes to die when the synthesisers are reset: 5 ms.
const RAMP: usize = 220;

/// An FM chip, a PC speaker and a SoundFont synthesiser, with the frames that they have made.
#[derive(Default)]
pub struct Synths {
    chip: Chip,
    square: Square,
    pub(super) font: FontSynth,
    pub(super) frames: Vec<[i32; 2]>,
}

impl Synths {
    /// Writes a register of the OPL3. Those from 0x100 are of its second bank.
    pub fn write_fm(&mut self, register: u16, value: u8) {
        self.chip.write(register, value);
    }

    /// Sounds the PC speaker. An amplitude of 0 is silence.
    pub fn set_square(&mut self, hertz: f64, amplitude: i16) {
        let step = hertz / f64::from(RATE) * Square::CYCLE as f64;
        self.square.step = (step as u32).max(1);
        self.square.amplitude = amplitude;
    }

    /// Whether [`Self::send_midi`] is heard. The first call opens the font.
    pub fn has_font(&mut self) -> bool {
        self.font.is_usable()
    }

    /// Sends a message to the General MIDI synthesiser.
    pub fn send_midi(&mut self, message: Message) {
        self.font.send(message);
    }

    /// Lets time pass.
    pub fn advance(&mut self, frames: usize) {
        let start = self.frames.len();
        self.frames.resize(start + frames, [0; 2]);
        let frames = &mut self.frames[start..];
        self.chip.add(frames);
        self.square.add(frames);
        self.font.add(frames);
    }

    /// Fades out what sounds, and leaves every synthesiser as it was when new.
    pub fn reset(&mut self) {
        self.advance(RAMP.saturating_sub(self.frames.len()));
        self.frames.truncate(RAMP);
        for (frame, left) in self.frames.iter_mut().zip((0..RAMP as i32).rev()) {
            *frame = frame.map(|sample| sample * left / RAMP as i32);
        }
        self.chip = Chip::default();
        self.square = Square::default();
        self.font.reset();
    }
}

#[derive(Default)]
struct Square {
    phase: u32,
    step: u32,
    amplitude: i16,
}

impl Square {
    const CYCLE: i64 = 1 << 32;

    /// Each frame is the wave's mean over that frame, which takes off most of the aliasing.
    fn add(&mut self, frames: &mut [[i32; 2]]) {
        if self.amplitude == 0 {
            return;
        }
        // The integral of a square wave is a triangle.
        let integral = |phase: u32| i64::from(phase).min(Self::CYCLE - i64::from(phase));
        for frame in frames {
            let next = self.phase.wrapping_add(self.step);
            let area = integral(next) - integral(self.phase);
            let sample = (area * i64::from(self.amplitude) / i64::from(self.step)) as i32;
            *frame = frame.map(|side| side + sample);
            self.phase = next;
        }
    }
}
