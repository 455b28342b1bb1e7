//! Field types that several asset formats share.

use encoding_rs::WINDOWS_1252;
use glam::{Quat, Vec3};
use wayfarer_core::bytes::{Reader, Writer};
use wayfarer_core::{Error, Result};

/// The word that follows the version in models and animations.
pub const MAGIC: u32 = 0xdead_babe;

/// A name up to its first NUL. Windows-1252 gives each byte a character, so nothing is lost.
pub fn name(bytes: &[u8]) -> String {
    let before_nul = bytes.split(|&byte| byte == 0).next().unwrap_or_default();
    WINDOWS_1252.decode_without_bom_handling(before_nul).0.into_owned()
}

pub fn name_bytes(name: &str) -> Vec<u8> {
    WINDOWS_1252.encode(name).0.into_owned()
}

/// Fails unless `number` names one of `count` things.
pub fn check_number(what: &str, number: u32, count: usize) -> Result<()> {
    if number as usize >= count {
        return Err(Error::invalid(format!("{what} {number} is used, but there are only {count}")));
    }
    Ok(())
}

pub trait ReadFields {
    fn expect(&mut self, field: &str, expected: u32) -> Result<()>;
    fn floats<const N: usize>(&mut self, field: &str) -> Result<[f32; N]>;
    fn numbers<const N: usize>(&mut self, field: &str) -> Result<[u32; N]>;
    fn name16(&mut self, field: &str) -> Result<String>;
    fn name32(&mut self, field: &str) -> Result<String>;

    fn vec3(&mut self, field: &str) -> Result<Vec3> {
        self.floats(field).map(Vec3::from_array)
    }

    fn quat(&mut self, field: &str) -> Result<Quat> {
        self.floats(field).map(Quat::from_array)
    }
}

impl ReadFields for Reader<'_> {
    fn expect(&mut self, field: &str, expected: u32) -> Result<()> {
        let (offset, found) = (self.offset(), self.u32(field)?);
        if found != expected {
            return Err(Error::invalid(format!(
                "{field} at byte {offset:#x} is {found:#x}, but must be {expected:#x}"
            )));
        }
        Ok(())
    }

    fn floats<const N: usize>(&mut self, field: &str) -> Result<[f32; N]> {
        Ok(self.numbers(field)?.map(f32::from_bits))
    }

    fn numbers<const N: usize>(&mut self, field: &str) -> Result<[u32; N]> {
        let (words, _) = self.bytes(field, 4 * N)?.as_chunks();
        Ok(std::array::from_fn(|i| u32::from_le_bytes(words[i])))
    }

    fn name16(&mut self, field: &str) -> Result<String> {
        self.str16(field).map(name)
    }

    fn name32(&mut self, field: &str) -> Result<String> {
        self.str32(field).map(name)
    }
}

pub trait WriteFields {
    fn numbers(&mut self, values: &[u32]) -> &mut Self;
    /// Writes a final NUL too, as the game's texture sets do.
    fn name16(&mut self, name: &str) -> Result<&mut Self>;
    fn name32(&mut self, name: &str) -> &mut Self;
    fn floats(&mut self, values: &[f32]) -> &mut Self;

    fn vec3(&mut self, value: Vec3) -> &mut Self {
        self.floats(&value.to_array())
    }

    fn quat(&mut self, value: Quat) -> &mut Self {
        self.floats(&value.to_array())
    }
}

impl WriteFields for Writer {
    fn numbers(&mut self, values: &[u32]) -> &mut Self {
        values.iter().fold(self, |writer, &value| writer.u32(value))
    }

    fn floats(&mut self, values: &[f32]) -> &mut Self {
        values.iter().fold(self, |writer, &value| writer.f32(value))
    }

    fn name16(&mut self, name: &str) -> Result<&mut Self> {
        self.str16(&[name_bytes(name), vec![0]].concat())
    }

    fn name32(&mut self, name: &str) -> &mut Self {
        self.str32(&name_bytes(name))
    }
}
