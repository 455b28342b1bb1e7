//! Sounds and the mixer.

use super::{for_seeds, hex, mutate};
use rand::RngExt;
use std::f64::consts::TAU;
use std::sync::Arc;
use wayfarer_core::audio::{self, RATE, Sound, Voice};
use wayfarer_core::game::TICK_MS;

/// 130,001 frames at 22050 Hz from libvorbis: bursts of a rising tone, and 330 Hz on the right.
const SWEEP: &[u8] = include_bytes!("sweep.ogg");

fn tone(hertz: f64, rate: u32, frame: usize) -> f64 {
    libm::sin(TAU * hertz * frame as f64 / f64::from(rate))
}

fn play(mut voice: Voice, first_tick: u64, ticks: u64) -> Vec<i16> {
    let mut out = Vec::new();
    for tick in first_tick..first_tick + ticks {
        audio::mix(std::slice::from_ref(&voice), tick, &mut out);
        voice.position_ms += TICK_MS;
    }
    out
}

fn voice(rate: u32, channels: u32, samples: &[i16]) -> Voice {
    Voice::new(Arc::new(Sound::pcm(rate, channels, samples.to_vec()).unwrap()), 0)
}

#[test]
fn ticks_add_up_without_drift() {
    let frames: usize = (7..1007).map(audio::frames_in_tick).sum();
    assert_eq!(frames, (TICK_MS * RATE) as usize);
}

#[test]
fn a_sound_at_the_output_rate_passes_unchanged_whenever_it_starts() {
    for_seeds(10, |rng| {
        let samples = Vec::from_iter((0..9000).map(|_| rng.random::<i16>()));
        let out = play(voice(RATE, 2, &samples), rng.random::<u32>().into(), 5);
        assert_eq!(out[..9000], samples);
        assert!(out[9000..].iter().all(|&sample| sample == 0));
    });
}

#[test]
fn a_resampled_loop_is_a_clean_tone_across_ticks_and_seams() {
    for (first_tick, rate) in [8000, 11025, 22050, 22500, 44000, 48000].into_iter().enumerate() {
        let period =
            (0..rate as usize / 25).map(|frame| (10000.0 * tone(400.0, rate, frame)) as i16);
        let voice = Voice { looping: true, ..voice(rate, 1, &Vec::from_iter(period)) };
        for (frame, pair) in play(voice, first_tick as u64, 12).chunks(2).enumerate().skip(6) {
            let error = f64::from(pair[0]) - 10000.0 * tone(400.0, RATE, frame);
            assert!(error.abs() < 16.0 && pair[0] == pair[1], "{rate} Hz, frame {frame}: {error}");
        }
    }
}

#[test]
fn pan_lowers_the_far_side_and_sums_clip() {
    let steady = voice(RATE, 1, &[20000; 2000]);
    assert_eq!(play(Voice { gain: 0.5, pan: 0.75, ..steady.clone() }, 0, 1)[..2], [2500, 10000]);
    assert_eq!(play(Voice { pan: -9.0, ..steady.clone() }, 0, 1)[..2], [20000, 0]);
    assert_eq!(play(Voice { gain: f32::NAN, ..steady.clone() }, 0, 1)[..2], [0, 0]);
    let mut out = Vec::new();
    let empty = Voice { looping: true, position_ms: u32::MAX, ..voice(1, 1, &[]) };
    audio::mix(&[steady.clone(), steady, empty], u64::MAX, &mut out);
    assert_eq!(out[..2], [i16::MAX; 2]);
}

#[test]
fn vorbis_has_its_exact_length_and_content() {
    let sound = Sound::vorbis(SWEEP).unwrap();
    assert_eq!((sound.rate(), sound.channels(), sound.frames()), (22050, 2, 130_001));
    assert_eq!(sound.duration_ms(), 5896);
    for (frame, pair) in sound.samples().unwrap().chunks(2).enumerate() {
        assert!(
            (f64::from(pair[1]) / 32768.0 - 0.3 * tone(330.0, 22050, frame)).abs() < 0.2,
            "{frame}"
        );
    }
    mutate(SWEEP, 40, |bytes| Sound::vorbis(bytes).and_then(|sound| sound.samples()).is_ok());
}

#[test]
fn reading_in_any_order_gives_the_same_samples() {
    for_seeds(2, |rng| {
        let noise = Vec::from_iter((0..150_001).map(|_| rng.random::<u8>()));
        let channels = rng.random_range(1..=2);
        let open = || {
            let blocks = Sound::adpcm(22050, channels, 500, noise.clone());
            [Sound::vorbis(SWEEP), blocks, Sound::ima4(22050, channels, noise.clone())]
                .map(Result::unwrap)
        };
        for (whole, sound) in open().into_iter().zip(open()) {
            let (mut whole, channels) = (whole.samples().unwrap(), sound.channels() as usize);
            whole.extend([0; 12000]);
            for _ in 0..25 {
                let start = rng.random_range(0..=sound.frames() as usize);
                let (end, mut part) = (start + rng.random_range(0..6000), Vec::new());
                sound.read(start as u64..end as u64, &mut part);
                assert!(part == whole[start * channels..end * channels], "{sound:?} at {start}");
            }
        }
    });
}

#[test]
fn ima4_keeps_the_low_bits_that_a_packet_header_lacks() {
    // Step 7: code 3 adds 0 + 3 + 1, and code 0 adds nothing.
    let data = hex(&format!("0100 33{0} 0100 00{0} 0200 00{0}", "00".repeat(31)));
    let samples = Sound::ima4(22050, 1, data).unwrap().samples().unwrap();
    assert_eq!([0, 1, 64, 128].map(|at| samples[at]), [260, 264, 264, 512]);
}

#[test]
fn ima4_round_trips_closely() {
    let samples = Vec::from_iter((0..1000).map(|frame| (9000.0 * tone(90.0, 22050, frame)) as i16));
    let packets = audio::adpcm::encode_packets(&samples);
    let back = Sound::ima4(22050, 1, packets).unwrap().samples().unwrap();
    assert_eq!(back.len(), 1024);
    assert!(samples.iter().zip(back).skip(16).all(|(a, b)| a.abs_diff(b) <= 64));
}
