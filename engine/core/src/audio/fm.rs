//! The OPL3 chip of AdLib and Sound Blaster cards.

use super::RATE;
use oplon::Opl2;

/// The two-operator voices in each of the chip's two banks.
pub const FM_VOICES: usize = 9;
const FREQUENCY: u8 = 0xA0;
const KEY_AND_BLOCK: u8 = 0xB0;
const KEY_DOWN: u8 = 0x20;

/// What is added to an operator's register for a voice's modulator. Its carrier is 3 further on.
pub fn operator_offset(voice: usize) -> u16 {
    (voice / 3 * 8 + voice % 3) as u16
}

pub(super) struct Chip {
    emulator: Box<Opl2>,
    /// The two pitch registers of each voice.
    pitches: [[u8; 2]; 2 * FM_VOICES],
    /// False from when every voice has died away until a key goes down.
    is_active: bool,
}

impl Default for Chip {
    fn default() -> Self {
        Self { emulator: Box::new(Opl2::new(RATE)), pitches: Default::default(), is_active: false }
    }
}

impl Chip {
    pub fn write(&mut self, register: u16, value: u8) {
        let [low, bank] = register.to_le_bytes();
        let (group, voice) = (low & 0xF0, usize::from(low & 0x0F));
        if !matches!(group, FREQUENCY | KEY_AND_BLOCK) || voice >= FM_VOICES {
            match bank {
                0 => self.emulator.write_reg(low, value),
                _ => self.emulator.write_reg_high(low, value),
            }
            return;
        }
        // The emulator would restart the note at each write of a key that is down, as in a bend.
        // A real chip acts only when the key changes.
        let voice = voice + if bank == 0 { 0 } else { FM_VOICES };
        let pitch = &mut self.pitches[voice];
        let was_down = pitch[1] & KEY_DOWN != 0;
        pitch[usize::from(group == KEY_AND_BLOCK)] = value;
        self.emulator.set_frequency(voice, u16::from_le_bytes(*pitch) & 0x3FF, pitch[1] >> 2 & 7);
        match (was_down, pitch[1] & KEY_DOWN != 0) {
            (false, true) => {
                self.emulator.key_on(voice);
                self.is_active = true;
            }
            (true, false) => self.emulator.key_off(voice),
            _ => {}
        }
    }

    pub fn add(&mut self, frames: &mut [[i32; 2]]) {
        if !self.is_active {
            return;
        }
        for frame in frames {
            let (left, right) = self.emulator.render_frame();
            frame[0] += left;
            frame[1] += right;
        }
        self.is_active = self.emulator.any_active();
    }
}
