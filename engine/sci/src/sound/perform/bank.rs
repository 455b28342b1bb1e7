//! AdLib instruments: a game's bank, and a small one of our own for games that have none.

const INSTRUMENT_SIZE: usize = 28;
const SHORT_BANK: usize = 48 * INSTRUMENT_SIZE;
const FIRST_DRUM_KEY: u8 = 27;
const DRUMS: usize = 62;

/// The registers of an operator.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Operator {
    pub character: u8,
    /// The key scale level, over the attenuation.
    pub level: u8,
    pub attack_decay: u8,
    pub sustain_release: u8,
    pub waveform: u8,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Instrument {
    /// The modulator, then the carrier.
    pub operators: [Operator; 2],
    /// The feedback, over a bit that makes both operators heard.
    pub connection: u8,
}

/// Empty if the game has none that we can read.
#[derive(Default)]
pub struct Bank {
    instruments: Vec<Instrument>,
    /// The note at which each drum sounds.
    drum_notes: Vec<u8>,
}

impl Bank {
    pub fn parse(bytes: &[u8]) -> Option<Self> {
        let read = |bytes: &[u8]| Vec::from_iter(bytes.as_chunks().0.iter().map(Instrument::parse));
        let (instruments, drum_notes) = match bytes.len() {
            SHORT_BANK => ([read(bytes), read(&[0; SHORT_BANK])].concat(), &[][..]),
            2690 => {
                ([read(&bytes[..SHORT_BANK]), read(&bytes[SHORT_BANK + 2..])].concat(), &[][..])
            }
            5382 => {
                let (instruments, notes) = bytes.split_at(bytes.len() - DRUMS);
                (read(instruments), notes)
            }
            _ => return None,
        };
        Some(Self { instruments, drum_notes: drum_notes.into() })
    }

    /// The first games keep their bank inside `adl.drv`.
    pub fn from_driver(driver: &[u8]) -> Option<Self> {
        matches!(driver.len(), 5684 | 5720 | 5727)
            .then(|| Self::parse(&driver[1114..][..SHORT_BANK]))?
    }

    /// Such a bank has General MIDI's programs.
    pub fn has_drums(&self) -> bool {
        !self.drum_notes.is_empty()
    }

    pub fn instrument(&self, program: u8) -> Instrument {
        let own = self.instruments.get(usize::from(program)).or(self.instruments.first());
        own.copied().unwrap_or_else(|| Instrument::built_in(program))
    }

    /// The instrument of a rhythm key, and its note.
    pub fn drum(&self, key: u8) -> Option<(Instrument, u8)> {
        let index = usize::from(key.saturating_sub(FIRST_DRUM_KEY)).min(DRUMS - 1);
        let note = *self.drum_notes.get(index)?;
        Some((self.instruments[128 + index], note))
    }
}

impl Instrument {
    fn parse(bytes: &[u8; INSTRUMENT_SIZE]) -> Self {
        let operator = |fields: &[u8], waveform: u8| {
            let flag = |at: usize, bit: u8| u8::from(fields[at] != 0) << bit;
            Operator {
                character: flag(9, 7) | flag(10, 6) | flag(5, 5) | flag(11, 4) | fields[1] & 15,
                level: fields[0] << 6 | fields[8] & 63,
                attack_decay: fields[3] << 4 | fields[6] & 15,
                sustain_release: fields[4] << 4 | fields[7] & 15,
                waveform: waveform & 3,
            }
        };
        Self {
            operators: [operator(&bytes[..13], bytes[26]), operator(&bytes[13..], bytes[27])],
            connection: (bytes[2] & 7) << 1 | u8::from(bytes[12] == 0),
        }
    }

    /// One sound for each family of eight General MIDI programs.
    pub fn built_in(program: u8) -> Self {
        let (modulator, carrier, connection) = FAMILIES[usize::from(program / 8 % 16)];
        let operator = |[character, level, attack_decay, sustain_release, waveform]: [u8; 5]| {
            Operator { character, level, attack_decay, sustain_release, waveform }
        };
        Self { operators: [modulator, carrier].map(operator), connection }
    }

    pub fn is_additive(&self) -> bool {
        self.connection & 1 != 0
    }
}

const FAMILIES: [([u8; 5], [u8; 5], u8); 16] = [
    ([0x01, 0x52, 0xF2, 0x64, 0], [0x11, 0x04, 0xF2, 0x96, 0], 0x06), // piano
    ([0x07, 0x60, 0xF5, 0x85, 0], [0x11, 0x04, 0xF3, 0xA5, 0], 0x00), // bells
    ([0x22, 0x0C, 0xE0, 0x08, 0], [0x21, 0x08, 0xE0, 0x08, 0], 0x05), // organ
    ([0x03, 0x5A, 0xF3, 0x65, 0], [0x11, 0x04, 0xF2, 0xB6, 0], 0x08), // guitar
    ([0x01, 0x16, 0xF4, 0x57, 0], [0x01, 0x00, 0xF2, 0x78, 0], 0x08), // bass
    ([0x61, 0x1A, 0x71, 0x15, 0], [0x61, 0x08, 0x61, 0x16, 0], 0x0C), // solo strings
    ([0x61, 0x1D, 0x61, 0x14, 0], [0xA1, 0x08, 0x51, 0x15, 0], 0x0C), // ensemble
    ([0x21, 0x18, 0x72, 0x17, 0], [0x21, 0x06, 0x91, 0x18, 0], 0x0C), // brass
    ([0x22, 0x1E, 0x81, 0x17, 0], [0x21, 0x06, 0x81, 0x18, 0], 0x0A), // reed
    ([0x61, 0x2A, 0x86, 0x47, 0], [0x61, 0x04, 0x71, 0x17, 0], 0x0E), // pipe
    ([0x22, 0x1A, 0xF0, 0x08, 0], [0x21, 0x0A, 0xF0, 0x08, 0], 0x0C), // lead
    ([0x61, 0x22, 0x31, 0x13, 0], [0xA1, 0x08, 0x41, 0x14, 0], 0x08), // pad
    ([0x63, 0x24, 0x62, 0x33, 0], [0xA1, 0x08, 0x82, 0x24, 0], 0x04), // synthesised effects
    ([0x03, 0x14, 0xF4, 0x75, 1], [0x01, 0x06, 0xF3, 0xC6, 0], 0x02), // plucked
    ([0x01, 0x10, 0xF9, 0xF8, 0], [0x00, 0x00, 0xF6, 0xF6, 0], 0x0A), // drums
    ([0x2E, 0x00, 0xF0, 0x04, 0], [0x00, 0x10, 0x63, 0x85, 0], 0x0E), // noise
];
