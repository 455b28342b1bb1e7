//! How a song's programs, keys and velocities become those of a General MIDI synthesiser.

use wayfarer_core::audio::midi::{self, Message, RHYTHM};

pub const SILENT: u8 = 0xFF;
/// From here on, a program's entry is a rhythm key that all its notes play.
pub const AS_DRUM: u8 = 128;
const SETUP_AT: usize = 1155;
/// No MT-32 bank is longer.
const LONGEST_BANK: usize = 16_889;

#[derive(Clone, Copy)]
pub struct Program {
    pub program: u8,
    pub transposition: i8,
    /// Added to the channel's volume.
    pub volume: i8,
    pub curve: u8,
    /// Sent with the program.
    pub bend_range: Option<u8>,
}

pub struct Table {
    pub programs: [Program; 128],
    /// For each rhythm key the synthesiser's, and the percentage of its velocity.
    pub drums: [(u8, u8); 128],
    pub rhythm_volume: i8,
    pub curves: [[u8; 128]; 4],
    pub reverses_pan: bool,
    /// Sent at the start.
    pub setup: Vec<Message>,
}

impl Table {
    pub fn unchanged(bend_range: u8) -> Self {
        Self {
            programs: std::array::from_fn(|program| Program {
                program: program as u8,
                transposition: 0,
                volume: 0,
                curve: 0,
                bend_range: Some(bend_range),
            }),
            drums: std::array::from_fn(|key| (key as u8, 100)),
            rhythm_volume: 0,
            curves: [std::array::from_fn(|velocity| velocity as u8); 4],
            reverses_pan: false,
            setup: Vec::new(),
        }
    }

    /// Reads a patch resource, unless it is something other than a table.
    pub fn parse(bytes: &[u8]) -> Option<Self> {
        let (fixed, setup) = bytes.split_at_checked(SETUP_AT)?;
        let length = usize::from(u16::from_le_bytes(*fixed.last_chunk()?));
        if setup.len() != length && bytes.len() <= LONGEST_BANK {
            return None;
        }
        Some(Self {
            programs: std::array::from_fn(|at| Program {
                program: fixed[at],
                transposition: fixed[128 + at] as i8,
                volume: fixed[256 + at] as i8,
                curve: fixed[513 + at] & 3,
                bend_range: None,
            }),
            drums: std::array::from_fn(|key| (fixed[384 + key], 100)),
            rhythm_volume: fixed[512] as i8,
            curves: std::array::from_fn(|n| std::array::from_fn(|at| fixed[641 + 128 * n + at])),
            reverses_pan: false,
            setup: channel_messages(&setup[..length.min(setup.len())]),
        })
    }

    pub fn entry(&self, program: u8) -> &Program {
        &self.programs[usize::from(program & 0x7F)]
    }

    /// The synthesiser's program, unless this one is silent or a drum.
    pub fn program(&self, program: u8) -> Option<u8> {
        Some(self.entry(program).program).filter(|&program| program < AS_DRUM)
    }

    /// Translates a note-on or note-off of a channel that has this program.
    pub fn note(&self, program: u8, note: Message) -> Option<Message> {
        let entry = self.entry(program);
        let (channel, key, velocity) = match entry.program {
            _ if note.channel() == RHYTHM => {
                let (key, percent) = self.drums[usize::from(note.first)];
                let velocity = u16::from(note.second) * u16::from(percent) / 100;
                (RHYTHM, Some(key).filter(|&key| key < 128)?, velocity.min(127) as u8)
            }
            SILENT => return None,
            AS_DRUM.. => (RHYTHM, entry.program - AS_DRUM, note.second),
            _ => {
                let mut key = i16::from(note.first) + i16::from(entry.transposition);
                while !(0..128).contains(&key) {
                    key -= 12 * key.signum();
                }
                let curve = &self.curves[usize::from(entry.curve)];
                (note.channel(), key as u8, curve[usize::from(note.second)])
            }
        };
        Some(Message::new(note.kind(), channel, key, velocity))
    }
}

/// The messages of plain MIDI bytes. The synthesiser takes no system messages.
fn channel_messages(bytes: &[u8]) -> Vec<Message> {
    let mut messages = Vec::new();
    for run in bytes.chunk_by(|_, next| next & 0x80 == 0) {
        let &[status @ 0x80..0xF0, ref data @ ..] = run else { continue };
        let each = data.chunks_exact(midi::data_bytes(status));
        messages
            .extend(each.map(|it| Message::new(status, status, it[0], *it.get(1).unwrap_or(&0))));
    }
    messages
}
