//! Palettes, which occur as resources and inside views, pictures and videos.

use super::tables::EGA_COLOURS;
use crate::gfx::shared_bytes::SharedBytes;
use serde::{Deserialize, Serialize};

/// Flags, red, green and blue. An entry is used if its flags are not 0.
pub type Entry = [u8; 4];

const OLD_HEADER: usize = 260;
const NEW_HEADER: usize = 37;

/// 256 entries.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Palette(SharedBytes<1024>);

impl Palette {
    /// The size of the older form.
    pub(super) const OLD_SIZE: usize = OLD_HEADER + 1024;

    /// Reads either form. Data that is too short is an empty palette, as some games expect.
    pub fn parse(data: &[u8]) -> Self {
        if Self::is_old_form(data) { Self::old(data) } else { Self::new_form(data, 0) }
    }

    fn is_old_form(data: &[u8]) -> bool {
        data.starts_with(&[0, 1])
            || (data.starts_with(&[0, 0]) && data.get(29..31) == Some(&[0, 0]))
    }

    pub(super) fn old(data: &[u8]) -> Self {
        data.get(OLD_HEADER..Self::OLD_SIZE).map(Self::from_bytes).unwrap_or_default()
    }

    /// `flags` are added to those of every listed entry.
    pub(super) fn new_form(data: &[u8], flags: u8) -> Self {
        let mut palette = Self::default();
        let Some((header, listed)) = data.split_at_checked(NEW_HEADER) else { return palette };
        let count = usize::from(u16::from_le_bytes([header[29], header[30]]));
        let size = match header[32] {
            0 => 4,
            1 => 3,
            _ => return palette,
        };
        let listed = listed.get(..count * size).unwrap_or_default().chunks_exact(size);
        for (entry, bytes) in palette.entries_mut()[header[25].into()..].iter_mut().zip(listed) {
            entry[0] = 1;
            entry[4 - size..].copy_from_slice(bytes);
            entry[0] |= flags;
        }
        palette
    }

    /// From entries laid end to end. Those that are missing are unused.
    pub fn from_bytes(bytes: &[u8]) -> Self {
        Self(SharedBytes::from_fn(|at| bytes.get(at).copied().unwrap_or(0)))
    }

    /// The 16 colours of EGA, and their blends.
    pub fn ega() -> Self {
        Self(SharedBytes::from_fn(|at| (EGA_COLOURS[at / 4] | 1 << 24).to_be_bytes()[at % 4]))
    }

    /// Black in the first entry and white in the last, as a VGA game starts.
    pub fn black_and_white() -> Self {
        let mut palette = Self::default();
        palette.entries_mut()[0] = [1, 0, 0, 0];
        palette.entries_mut()[255] = [1, 255, 255, 255];
        palette
    }

    pub fn entries(&self) -> &[Entry] {
        self.0.as_chunks().0
    }

    pub fn entries_mut(&mut self) -> &mut [Entry] {
        self.0.edit().as_chunks_mut().0
    }

    /// The used entries, each with its index.
    pub fn used(&self) -> impl Iterator<Item = (u8, Entry)> {
        (0..=255).zip(self.entries().iter().copied()).filter(|(_, entry)| entry[0] != 0)
    }

    pub fn rgb(&self, index: u8) -> [u8; 3] {
        let [_, rgb @ ..] = self.entries()[usize::from(index)];
        rgb
    }

    /// Takes the used entries of `other` from `first` on. The last entry, white, always stays.
    pub fn overlay(&mut self, other: &Self, first: u8) {
        let entries = self.entries_mut();
        for (index, entry) in other.used().filter(|(index, _)| (first..255).contains(index)) {
            entries[usize::from(index)] = entry;
        }
    }
}
