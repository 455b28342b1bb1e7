//! IMA ADPCM in two packings: Funcom's blocks and Apple's `ima4` packets.

use super::sound::{Decoder, Sound, check_format};
use crate::{Error, Result};

/// The step sizes of the IMA standard.
const STEPS: [u16; 89] = [
    7, 8, 9, 10, 11, 12, 13, 14, 16, 17, 19, 21, 23, 25, 28, 31, 34, 37, 41, 45, 50, 55, 60, 66,
    73, 80, 88, 97, 107, 118, 130, 143, 157, 173, 190, 209, 230, 253, 279, 307, 337, 371, 408, 449,
    494, 544, 598, 658, 724, 796, 876, 963, 1060, 1166, 1282, 1411, 1552, 1707, 1878, 2066, 2272,
    2499, 2749, 3024, 3327, 3660, 4026, 4428, 4871, 5358, 5894, 6484, 7132, 7845, 8630, 9493,
    10442, 11487, 12635, 13899, 15289, 16818, 18500, 20350, 22385, 24623, 27086, 29794, 32767,
];
const BLOCK_HEADER_BYTES: usize = 4;
const PACKET_BYTES: usize = 34;
const PACKET_SAMPLES: usize = 64;

impl Sound {
    /// From Funcom's blocks, each of which starts with the state of every channel.
    pub fn adpcm(rate: u32, channels: u32, block_size: u32, data: Vec<u8>) -> Result<Self> {
        check_format(rate, channels)?;
        let (size, header) = (block_size as usize, BLOCK_HEADER_BYTES * channels as usize);
        if size <= header {
            return Err(Error::invalid(format!("a block of {size} bytes holds no samples")));
        }
        let bytes =
            data.len() / size * (size - header) + (data.len() % size).saturating_sub(header);
        let blocks = Blocks { data, size, header, next: 0 };
        Self::compressed(rate, channels, bytes as u64 * 2 / u64::from(channels), blocks)
    }

    /// From Apple's packets of 34 bytes, which alternate between channels.
    pub fn ima4(rate: u32, channels: u32, data: Vec<u8>) -> Result<Self> {
        check_format(rate, channels)?;
        let frames = data.len() / (PACKET_BYTES * channels as usize) * PACKET_SAMPLES;
        let states = vec![State::default(); channels as usize];
        Self::compressed(rate, channels, frames as u64, Packets { data, states, offset: 0 })
    }
}

/// Packs interleaved mono or stereo samples into Funcom's blocks. The last block may be short.
pub fn encode_blocks(samples: &[i16], channels: usize, block_size: usize) -> Vec<u8> {
    let first = |channel: usize| State::new(samples.get(channel).copied().unwrap_or(0), 0);
    let (mut left, mut right, mut data) = (first(0), first(1), Vec::new());
    for block in samples.chunks(2 * (block_size - BLOCK_HEADER_BYTES * channels)) {
        for state in &[left, right][..channels] {
            data.extend([state.predictor, state.index.into()].map(i16::to_le_bytes).as_flattened());
        }
        data.extend(block.chunks(2).map(|pair| {
            let (code, second) = (left.encode(pair[0]), pair[pair.len() - 1]);
            if channels == 1 {
                code | left.encode(second) << 4
            } else {
                code << 4 | right.encode(second)
            }
        }));
    }
    data
}

/// Packs mono samples into Apple's packets, padding the last with silence.
pub fn encode_packets(samples: &[i16]) -> Vec<u8> {
    let (mut state, mut data) = (State::default(), Vec::new());
    for packet in samples.chunks(PACKET_SAMPLES) {
        data.extend((state.predictor & !0x7f | i16::from(state.index)).to_be_bytes());
        let mut code = |at: usize| {
            let code = state.code_for(packet.get(at).copied().unwrap_or(0));
            state.decode_by_shifts(code);
            code
        };
        data.extend((0..PACKET_SAMPLES).step_by(2).map(|at| code(at) | code(at + 1) << 4));
    }
    data
}

#[derive(Clone, Copy, Default)]
struct State {
    predictor: i16,
    index: u8,
}

impl State {
    fn new(predictor: i16, index: i16) -> Self {
        Self { predictor, index: index.clamp(0, 88) as u8 }
    }

    fn step(self) -> i32 {
        STEPS[usize::from(self.index)].into()
    }

    fn apply(&mut self, code: u8, delta: i32) -> i16 {
        let sample = i32::from(self.predictor) + if code & 8 == 0 { delta } else { -delta };
        let index = i16::from(self.index) + [-1, -1, -1, -1, 2, 4, 6, 8][usize::from(code & 7)];
        *self = Self::new(sample.clamp(-32768, 32767) as i16, index);
        self.predictor
    }

    fn decode(&mut self, code: u8) -> i16 {
        self.apply(code, ((2 * i32::from(code & 7) + 1) * self.step()) >> 3)
    }

    /// Apple's form, which rounds each term on its own.
    fn decode_by_shifts(&mut self, code: u8) -> i16 {
        let term = |bit: u8, shift: u8| if code & bit == 0 { 0 } else { self.step() >> shift };
        self.apply(code, (self.step() >> 3) + term(4, 0) + term(2, 1) + term(1, 2))
    }

    fn code_for(self, sample: i16) -> u8 {
        let error = i32::from(sample) - i32::from(self.predictor);
        (error.abs() * 4 / self.step()).min(7) as u8 | if error < 0 { 8 } else { 0 }
    }

    fn encode(&mut self, sample: i16) -> u8 {
        let code = self.code_for(sample);
        self.decode(code);
        code
    }
}

struct Blocks {
    data: Vec<u8>,
    size: usize,
    header: usize,
    next: usize,
}

impl Decoder for Blocks {
    fn decode(&mut self, samples: &mut Vec<i16>) -> Result<bool> {
        let block = self.data.chunks(self.size).nth(self.next).unwrap_or_default();
        let Some((header, codes)) = block.split_at_checked(self.header) else { return Ok(false) };
        self.next += 1;
        let word = |at: usize| i16::from_le_bytes([header[at], header[at + 1]]);
        let mut left = State::new(word(0), word(2));
        if self.header == BLOCK_HEADER_BYTES {
            samples.extend(
                codes.iter().flat_map(|byte| [left.decode(byte & 15), left.decode(byte >> 4)]),
            );
        } else {
            let mut right = State::new(word(4), word(6));
            samples.extend(
                codes.iter().flat_map(|byte| [left.decode(byte >> 4), right.decode(byte & 15)]),
            );
        }
        Ok(true)
    }

    fn seek(&mut self, _current: usize, wanted: usize) -> Result<usize> {
        let block_samples = 2 * (self.size - self.header);
        self.next = wanted / block_samples;
        Ok(self.next * block_samples)
    }
}

struct Packets {
    data: Vec<u8>,
    states: Vec<State>,
    offset: usize,
}

impl Decoder for Packets {
    fn decode(&mut self, samples: &mut Vec<i16>) -> Result<bool> {
        let (channels, start) = (self.states.len(), samples.len());
        let end = self.offset + PACKET_BYTES * channels;
        let Some(packets) = self.data.get(self.offset..end) else { return Ok(false) };
        self.offset = end;
        samples.resize(start + PACKET_SAMPLES * channels, 0);
        for (channel, packet) in packets.chunks(PACKET_BYTES).enumerate() {
            let word = i16::from_be_bytes([packet[0], packet[1]]);
            let (stored, state) =
                (State::new(word & !0x7f, word & 0x7f), &mut self.states[channel]);
            // The header lacks the predictor's low bits, so a running state that agrees is better.
            if stored.index != state.index || stored.predictor.abs_diff(state.predictor) > 0x7f {
                *state = stored;
            }
            let codes = packet[2..].iter().flat_map(|byte| [byte & 15, byte >> 4]);
            for (sample, code) in samples[start + channel..].iter_mut().step_by(channels).zip(codes)
            {
                *sample = state.decode_by_shifts(code);
            }
        }
        Ok(true)
    }

    fn seek(&mut self, current: usize, wanted: usize) -> Result<usize> {
        if wanted >= current {
            return Ok(current);
        }
        self.offset = 0;
        self.states.fill(State::default());
        Ok(0)
    }
}
