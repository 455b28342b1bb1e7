//! What is heard, how channels are shared, and what a General MIDI synthesiser is sent.

use super::general_midi;
use super::sharing::{Capacity, Claim, Map, share};
use crate::resource::SoundFlavour;
use crate::sound::format::song::{Channel, Device};
use crate::sound::tests::{Rig, sci0_song, sci1_song};
use wayfarer_core::audio::midi::{self, Message, control};
use wayfarer_core::audio::{Mixer, MusicDriver, RATE};

/// The period, up to 150 frames, at which a sound is most like itself.
fn hertz(samples: &[i16]) -> u32 {
    let unlikeness = |&lag: &usize| -> u64 {
        samples.iter().zip(&samples[lag..]).take(2000).map(|(a, b)| u64::from(a.abs_diff(*b))).sum()
    };
    RATE / (60..150).min_by_key(unlikeness).unwrap() as u32
}

fn is_silent(samples: &[i16]) -> bool {
    samples.iter().all(|sample| sample.abs() < 8)
}

/// An organ's A from tick 20 to tick 140.
const LONG_NOTE: [u8; 13] = [0, 0xC1, 80, 20, 0x91, 69, 127, 120, 0x81, 69, 0, 99, 0xFC];

#[test]
fn a_note_is_heard_in_its_time_and_again_after_a_load() {
    for driver in [MusicDriver::Adlib, MusicDriver::Speaker, MusicDriver::Midi] {
        let mut rig = Rig::new(SoundFlavour::Sci0Late, &[sci0_song(&LONG_NOTE)], &[]);
        rig.settings.music_driver = driver;
        rig.play(1, 0, 1);
        assert!(is_silent(&rig.hear(10)));
        assert!(hertz(&rig.hear(10)[5000..]).abs_diff(440) < 8, "{driver:?}");
        rig.mixer = Mixer::default();
        let after_load = rig.hear(10);
        assert!(!is_silent(&after_load[5000..]) && hertz(&after_load[5000..]).abs_diff(440) < 8);
        rig.hear(60);
        assert!(is_silent(&rig.hear(5)));
    }
}

#[test]
fn a_pause_or_a_scripts_mute_silences_a_song_of_sci1() {
    let song = sci1_song(Device::ADLIB, &[&[&[1, 1], &LONG_NOTE[..]].concat()]);
    let silencers: [fn(&mut Rig); 2] =
        [|rig| rig.entry(1).pause(), |rig| rig.entry(1).mutes[1] = 1];
    for silence in silencers {
        let mut rig = Rig::new(SoundFlavour::Sci1Late, std::slice::from_ref(&song), &[]);
        rig.play(1, 0, 1);
        rig.hear(15);
        assert!(!is_silent(&rig.hear(1)));
        silence(&mut rig);
        rig.hear(20);
        assert!(is_silent(&rig.hear(1)));
    }
}

fn claim(song: u32, number: u8, voices: u8, rank: u8) -> Claim {
    let channel = Channel { number, voices, rank, is_fixed: number == 9, ..Channel::default() };
    Claim { song, channel, is_bed: false }
}

/// Each device channel that is held, with its song and the song's channel.
fn shared(claims: &[Claim], old: &Map) -> (Map, Vec<(usize, u32, u8)>) {
    let map = share(claims, &Capacity { channels: 1..=3, voices: 9, beds_yield: false }, old);
    let holder = |at: usize| map[at].map(|it| (at, it.song, it.channel.number));
    (map, (0..16).filter_map(holder).collect())
}

#[test]
fn essential_channels_evict_and_a_song_that_cannot_fit_is_left_out_whole() {
    let first = [claim(1, 1, 3, 2), claim(1, 2, 3, 1), claim(1, 9, 2, 0)];
    let (old, alone) = shared(&first, &Map::default());
    assert_eq!(alone, [(2, 1, 2), (3, 1, 1), (9, 1, 9)]);
    let with = |more: &[Claim]| shared(&[&first, more].concat(), &old).1;
    assert_eq!(with(&[claim(2, 5, 2, 1)]), alone);
    assert_eq!(with(&[claim(2, 5, 2, 0)]), [(2, 2, 5), (3, 1, 1), (9, 1, 9)]);
    assert_eq!(with(&[claim(2, 5, 2, 0), claim(2, 9, 0, 0)]), alone);
}

#[test]
fn an_mt32_bank_is_translated_to_general_midi() {
    let mut bank = vec![0; 492 + 246];
    // Programs 0 to 2: its own timbre an octave down, preset 88, and a snare.
    bank[107..131].copy_from_slice(
        &[[2, 0, 12, 0, 5, 0, 0, 0], [1, 24, 24, 0, 12, 0, 0, 0], [3, 1, 24, 0, 0, 0, 0, 0]]
            .concat(),
    );
    bank[491] = 1;
    bank[492..502].copy_from_slice(b"Flute   MS");
    let table = super::mt32::table(Some(&bank), || None);
    assert_eq!([0, 1, 2].map(|program| table.program(program)), [Some(73), Some(56), None]);
    let note = |channel, key, velocity| Message::new(midi::NOTE_ON, channel, key, velocity);
    assert_eq!(table.note(2, note(1, 70, 90)), Some(note(9, 38, 90)));
    assert_eq!(table.note(0, note(9, 52, 90)), None);

    let (mut channel, mut sent) = (general_midi::Channel::default(), Vec::new());
    let program = |program| Message::new(midi::PROGRAM, 1, program, 0);
    for message in
        [note(1, 60, 9), program(0), note(1, 60, 9), Message::control(1, control::PAN, 7)]
    {
        channel.translate(message, &table, 5, &mut |message| sent.push(message));
    }
    let rest = [
        Message::control(1, control::VOLUME, 42),
        note(1, 48, 36),
        Message::control(1, control::PAN, 120),
    ];
    assert_eq!(sent, [&[program(73)], &Message::bend_range(1, 5)[..], &rest].concat());
}
