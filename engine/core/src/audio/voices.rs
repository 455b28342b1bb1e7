//! Mixes recorded sounds. It keeps no state and works in integers: the samples of a tick follow
//! from that tick's voices and number alone.

use super::Sound;
use std::ops::Range;
use std::sync::Arc;

/// Stereo frames a second in the mixer's output.
pub const RATE: u32 = 44100;
/// Time is counted in tenths of an output frame, of which a millisecond has a whole number.
const TENTHS_PER_MS: i64 = 441;
const TENTHS_PER_TICK: i64 = 33 * TENTHS_PER_MS;
const GAIN_BITS: u32 = 14;
const WEIGHT_BITS: u32 = 14;
const PHASE_BITS: u32 = 9;

/// A sound that is heard during one tick.
#[derive(Clone, Debug)]
pub struct Voice {
    pub sound: Arc<Sound>,
    /// How long it had played when the tick began. For a loop, let it run past the sound's length:
    /// the mixer wraps it to the sample.
    pub position_ms: u32,
    pub looping: bool,
    /// From 0 to 1.
    pub gain: f32,
    /// From -1 (left) to 1 (right). It lowers the far channel only.
    pub pan: f32,
}

impl Voice {
    /// Played once, at full gain, in the centre.
    pub fn new(sound: Arc<Sound>, position_ms: u32) -> Self {
        Self { sound, position_ms, looping: false, gain: 1.0, pan: 0.0 }
    }
}

/// How many frames [`mix`] gives for a tick: 1455 or 1456, and 14553 for any ten in a row.
pub fn frames_in_tick(tick: u64) -> usize {
    let start = tick_start(tick);
    (frame_at(start + TENTHS_PER_TICK) - frame_at(start)) as usize
}

/// Appends one tick of interleaved stereo. `tick` may start anywhere, but must rise by one for
/// each tick that the voices advance.
pub fn mix(voices: &[Voice], tick: u64, out: &mut Vec<i16>) {
    mix_over(vec![[0; 2]; frames_in_tick(tick)], voices, tick, out);
}

/// As [`mix`], on top of the tick's frames of other sound.
pub(super) fn mix_over(mut sums: Vec<[i32; 2]>, voices: &[Voice], tick: u64, out: &mut Vec<i16>) {
    let start = tick_start(tick);
    let mut source = Vec::new();
    for voice in voices {
        // Every tick of a voice agrees on the output frame at which it began.
        let began = frame_at(start - TENTHS_PER_MS * i64::from(voice.position_ms));
        add(voice, (frame_at(start) - began) as u64, &mut source, &mut sums);
    }
    out.extend(sums.as_flattened().iter().map(|&sum| sum.clamp(-32768, 32767) as i16));
}

/// Ten ticks are a whole number of frames, so only the tick's last digit matters.
fn tick_start(tick: u64) -> i64 {
    (tick % 10) as i64 * TENTHS_PER_TICK
}

fn frame_at(tenths: i64) -> i64 {
    (tenths + 9).div_euclid(10)
}

/// Adds a voice that has played for `played` output frames.
fn add(voice: &Voice, played: u64, source: &mut Vec<i16>, sums: &mut [[i32; 2]]) {
    let sound = &voice.sound;
    let gains = [1.0 - voice.pan, 1.0 + voice.pan].map(|side| {
        (voice.gain.clamp(0.0, 1.0) * side.clamp(0.0, 1.0) * (1 << GAIN_BITS) as f32) as i32
    });
    // A position in the sound is counted in 44100ths of one of its frames.
    let (step, whole) = (u64::from(sound.rate()), u64::from(RATE));
    let (first, fraction) = (played * step / whole, played * step % whole);
    if gains == [0, 0] || sound.frames() == 0 || (!voice.looping && first > sound.frames()) {
        return;
    }
    // Each output frame weighs one frame before its position and two after.
    let count = (fraction + sums.len() as u64 * step) / whole + 3;
    source.clear();
    match first.checked_sub(1) {
        Some(before) => read(voice, before..first + count, source),
        None => {
            source.resize(sound.channels() as usize, 0);
            read(voice, 0..count, source);
        }
    }
    match sound.channels() {
        1 => resample::<1>(source.as_chunks().0, fraction as u32, sound.rate(), gains, sums),
        _ => resample::<2>(source.as_chunks().0, fraction as u32, sound.rate(), gains, sums),
    }
}

fn read(voice: &Voice, mut frames: Range<u64>, out: &mut Vec<i16>) {
    let length = if voice.looping { voice.sound.frames() } else { u64::MAX };
    while !frames.is_empty() {
        let start = frames.start % length;
        let count = (frames.end - frames.start).min(length - start);
        voice.sound.read(start..start + count, out);
        frames.start += count;
    }
}

fn resample<const CHANNELS: usize>(
    source: &[[i16; CHANNELS]],
    fraction: u32,
    step: u32,
    gains: [i32; 2],
    sums: &mut [[i32; 2]],
) {
    let mut position = fraction;
    for sum in sums {
        let around = &source[(position / RATE) as usize..][..4];
        let weights = &WEIGHTS[(((position % RATE) << PHASE_BITS) / RATE) as usize];
        for side in 0..2 {
            let term = |at: usize| i32::from(around[at][side % CHANNELS]) * i32::from(weights[at]);
            let sample = (term(0) + term(1) + term(2) + term(3)) >> WEIGHT_BITS;
            sum[side] = sum[side].saturating_add((sample * gains[side]) >> GAIN_BITS);
        }
        position += step;
    }
}

/// Catmull-Rom weights for each position between two frames. Each set sums to exactly one.
static WEIGHTS: [[i16; 4]; 1 << PHASE_BITS] = {
    let mut table = [[0; 4]; 1 << PHASE_BITS];
    let (one, shift) = (1i64 << PHASE_BITS, 3 * PHASE_BITS + 1 - WEIGHT_BITS);
    let mut t = 0;
    while t < one {
        let (cube, square, linear) = (t * t * t, t * t * one, t * one * one);
        let before = (2 * square - cube - linear) >> shift;
        let next = (4 * square - 3 * cube + linear) >> shift;
        let after = (cube - square) >> shift;
        let own = (1 << WEIGHT_BITS) - before - next - after;
        table[t as usize] = [before as i16, own as i16, next as i16, after as i16];
        t += 1;
    }
    table
};
