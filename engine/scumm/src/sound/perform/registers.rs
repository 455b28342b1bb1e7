//! The FM chip as the driver sees it: what each register holds, and the fields within them.

use wayfarer_core::audio::{Synths, operator_offset};

pub const SECOND_BANK: u16 = 0x100;
pub const CHARACTER: u16 = 0x20;
pub const LEVEL: u16 = 0x40;
pub const ATTACK_DECAY: u16 = 0x60;
pub const SUSTAIN_RELEASE: u16 = 0x80;
pub const FREQUENCY: u16 = 0xA0;
pub const KEY_AND_BLOCK: u16 = 0xB0;
pub const CONNECTION: u16 = 0xC0;
pub const WAVEFORM: u16 = 0xE0;
pub const KEY_DOWN: u8 = 0x20;

pub const MODULATOR: usize = 0;
pub const CARRIER: usize = 1;

/// The register of one of a voice's two operators.
pub fn of_operator(register: u16, voice: usize, operator: usize) -> u16 {
    register + operator_offset(voice) + 3 * operator as u16
}

/// Some bits of a register.
#[derive(Clone, Copy)]
pub struct Field {
    pub register: u16,
    pub mask: u8,
    /// The chip counts it the other way round.
    pub is_inverted: bool,
}

pub struct Registers([u8; 512]);

impl Default for Registers {
    fn default() -> Self {
        Self([0; 512])
    }
}

impl Registers {
    pub fn get(&self, register: u16) -> u8 {
        self.0[usize::from(register)]
    }

    pub fn set(&mut self, register: u16, value: u8, synths: &mut Synths) {
        if std::mem::replace(&mut self.0[usize::from(register)], value) != value {
            synths.write_fm(register, value);
        }
    }

    pub fn field(&self, field: Field) -> u8 {
        let bits =
            if field.is_inverted { !self.get(field.register) } else { self.get(field.register) };
        (bits & field.mask) >> field.mask.trailing_zeros()
    }

    pub fn set_field(&mut self, field: Field, value: u8, synths: &mut Synths) {
        let bits = if field.is_inverted { !value } else { value } << field.mask.trailing_zeros();
        self.set(
            field.register,
            self.get(field.register) & !field.mask | bits & field.mask,
            synths,
        );
    }
}
