//! iMUSE, samples and the disc, on sounds made here. Expected times are worked out by hand: at the
//! usual tempo a beat of 480 ticks lasts 500 ms, which is 15.2 of the host's ticks.

use super::*;
use crate::resource::build::GameSource;
use proptest::prelude::*;
use wayfarer_core::audio::Mixer;
use wayfarer_core::vfs::Vfs;

const BEAT: [u8; 2] = [0x83, 0x60];

fn chunk(tag: &str, body: &[u8]) -> Vec<u8> {
    [tag.as_bytes(), &(body.len() as u32).to_be_bytes(), body].concat()
}

fn tune(variant: &str, tracks: &[Vec<u8>]) -> Vec<u8> {
    let tracks = tracks.iter().flat_map(|it| chunk("MTrk", &[it, &b"\0\xFF\x2F\0"[..]].concat()));
    let file = [chunk("MThd", &[0, 2, 0, 1, 1, 0xE0]), tracks.collect()].concat();
    if variant == "MIDI" { chunk(variant, &file) } else { chunk("SOU ", &chunk(variant, &file)) }
}

/// An event of iMUSE's after no delay. `packed` is sent as nibbles.
fn sysex(plain: &[u8], packed: &[u8]) -> Vec<u8> {
    let nibbles = Vec::from_iter(packed.iter().flat_map(|byte| [byte >> 4, byte & 15]));
    let body = [&[0x7D], plain, &nibbles, &[0xF7]].concat();
    [vec![0, 0xF0, body.len() as u8], body].concat()
}

fn rest(beats: usize) -> Vec<u8> {
    [&BEAT[..], &[0xFF, 1, 0]].concat().repeat(beats)
}

struct Rig {
    data: Resources,
    sound: Sound,
    mixer: Mixer,
}

impl Rig {
    /// Its sounds are numbered from 1.
    fn new(version: Version, title: Title, sounds: &[Vec<u8>], more: &[(&str, Vec<u8>)]) -> Self {
        let sounds = (1..).zip(sounds.iter().cloned()).collect();
        let mut files = GameSource { sounds, ..GameSource::sample(version) }.files("game");
        files.extend(more.iter().map(|(name, bytes)| ((*name).into(), bytes.clone())));
        let vfs = Vfs::memory("test", files).unwrap();
        let data = Resources::named(vfs, Edition { version, title }, "game").unwrap();
        Self { data, sound: Sound::default(), mixer: Mixer::default() }
    }

    fn playing(title: Title, sounds: &[Vec<u8>]) -> Self {
        let mut rig = Self::new(Version::V6, title, sounds, &[]);
        rig.start(1);
        rig
    }

    fn start(&mut self, number: i32) {
        self.sound.start(number);
        self.sound.start_queued(&self.data);
    }

    fn run(&mut self, values: &[i32]) -> i32 {
        self.sound.run_command(&self.data, values)
    }

    fn pass(&mut self, ticks: usize) {
        (0..ticks).for_each(|_| self.sound.tick(&self.data, &Settings::default()));
    }

    fn ticks_until_end(&mut self, number: i32) -> Option<usize> {
        (1..300).find(|_| {
            self.pass(1);
            self.sound.is_running(&self.data, number) != 1
        })
    }

    /// The greatest sample of the last of some ticks.
    fn peak_after(&mut self, ticks: usize) -> u16 {
        let mut samples = Vec::new();
        for _ in 0..ticks {
            samples.clear();
            self.pass(1);
            self.mixer.mix(&self.sound.audio(&self.data, &Settings::default()), &mut samples);
        }
        samples.iter().map(|sample| sample.unsigned_abs()).max().unwrap()
    }
}

#[test]
fn speed_loops_jumps_and_fades_decide_when_a_tune_ends() {
    for (command, result, ticks) in [
        (&[2][..], 0, 61),
        (&[0x106, 1, 64], 0, 122),
        (&[0x109, 1, 1, 1, 0, 3, 0], 0, 91),
        (&[0x109, 1, 1, 1, 0, 2, 0], -1, 61),
        (&[0x107, 1, 0, 4, 0], 0, 16),
        (&[0x107, 1, 0, 6, 0], -1, 61),
        (&[0x108, 1, 0, 3, 0], 0, 31),
        (&[0x10D, 1, 0, 60], 0, 31),
        (&[0x10D, 1, 0, 0], 0, 61),
        (&[0x14, 50, 9, 1], 0, 16),
    ] {
        let mut rig = Rig::playing(Title::Fan, &[tune("ADL ", &[rest(4)])]);
        assert_eq!(
            (rig.run(command), rig.ticks_until_end(1)),
            (result, Some(ticks)),
            "{command:x?}"
        );
    }
}

#[test]
fn a_hook_changes_the_track_once_and_queries_follow() {
    let to_second = sysex(&[48, 0], &[5, 0, 1, 0, 3, 0, 0]);
    let quieter = sysex(&[51, 2], &[0, 40]);
    let tracks = [[quieter, rest(1), to_second, rest(1)].concat(), rest(8)];
    let mut rig = Rig::playing(Title::Fan, &[tune("ADL ", &tracks)]);
    rig.run(&[0x10C, 1, 0, 9]);
    rig.run(&[0x10C, 1, 0, 5]);
    rig.pass(20);
    let answers =
        [[6, 0], [7, 0], [18, 0], [15, 2], [15, 3]].map(|[a, b]| rig.run(&[0x100, 1, a, b]));
    assert_eq!(answers, [1, 3, 9, 40, 129]);
    assert_eq!(rig.sound.music_timer(&rig.data), 3, "four half beats on a slow timer");
}

#[test]
fn a_marker_fires_the_commands_that_wait_for_it() {
    let usual: &[&[i32]] = &[&[0x10E, 1, 7], &[0x10F, 8, 2], &[0x10F, 9, 1], &[0x10F, -1]];
    let sam_and_max: &[&[i32]] = &[&[0x11, 1, 0, 7, 9, 1], &[0x11, 1, 0, 7, 8, 2]];
    for (title, marker, commands, waiting) in
        [(Title::Fan, &[64, 0, 7][..], usual, 2), (Title::SamAndMax, &[0, 7], sam_and_max, 0)]
    {
        let first = tune("MIDI", &[[rest(1), sysex(marker, &[]), rest(9)].concat()]);
        let mut rig = Rig::playing(title, &[first, tune("MIDI", &[rest(2)])]);
        assert!(commands.iter().all(|command| rig.run(command) == 0));
        assert_eq!(rig.run(&[0x0D, 2]), waiting);
        assert_eq!((rig.ticks_until_end(1), rig.run(&[0x0D, 2])), (Some(16), 1));
    }
}

#[test]
fn a_ninth_tune_needs_a_player_of_lower_priority() {
    let mut rig = Rig::playing(Title::Fan, &vec![tune("ADL ", &[rest(4)]); 9]);
    assert_eq!([2, 3, 4, 5, 6, 7, 8, 9].map(|it| rig.run(&[8, it])), [0, 0, 0, 0, 0, 0, 0, -1]);
    rig.run(&[0x101, 4, 127]);
    assert_eq!([rig.run(&[8, 9]), rig.run(&[0x0D, 4])], [0, 0]);
}

#[test]
fn a_note_is_heard_again_after_a_load_and_lingers_after_a_jump() {
    let strike = vec![0, 0xC0, 16, 0, 0x90, 69, 127];
    let organ = [strike, rest(1), vec![0, 0xB0, 1, 0], rest(1), vec![0, 0x80, 69, 0]].concat();
    let mut rig = Rig::playing(Title::Fan, &[tune("MIDI", &[organ, rest(9)])]);
    assert!(rig.peak_after(3) > 500);
    rig.sound = postcard::from_bytes(&postcard::to_stdvec(&rig.sound).unwrap()).unwrap();
    rig.mixer = Mixer::default();
    assert!(rig.peak_after(3) > 500);
    // A script's command is heard with the tick in which it was given.
    rig.pass(1);
    rig.run(&[0x107, 1, 1, 1, 0]);
    rig.mixer.mix(&rig.sound.audio(&rig.data, &Settings::default()), &mut Vec::new());
    assert!(rig.peak_after(14) > 500, "its end is a beat after the event that was next");
    assert!(rig.peak_after(20) < 10);
}

#[test]
fn an_effect_of_version_4_lasts_as_long_as_its_envelope() {
    let instrument = [1, 0x44, 0x12, 0, 0x21, 63, 0xF0, 0x0F, 0, 0x21, 0, 0xF0, 0x0F, 0, 0];
    // Stages of 1, 100, 1 and 1 ticks of 8,456 microseconds are 871 ms.
    let body = [&[0, 0][..], &instrument, &[2, 0x86, 0, 0xA0, 0, 0], &[0; 5], &[0xFF]].concat();
    let block = crate::resource::build::block(Version::V4, "AD", &body);
    let mut rig = Rig::new(Version::V4, Title::Passport, &[block], &[]);
    rig.start(1);
    assert!(rig.peak_after(5) > 2000);
    assert_eq!(rig.ticks_until_end(1), Some(22));
}

#[test]
fn a_mouth_follows_its_marks_until_the_speech_is_over() {
    let voc =
        [&b"Creative Voice File\x1A\x1A\0\0\0\0\0\x01\x42\x1F\0\x83\0"[..], &[0xC0; 8000], &[0]];
    let file = [&b"SOU \0\0\0\0VCTL\0\0\0\x0C\0\x1E\0\x32"[..], &voc.concat()].concat();
    let mut rig = Rig::new(Version::V6, Title::Tentacle, &[], &[("MONSTER.SOU", file)]);
    assert!(!rig.sound.request_speech(&rig.data, Sample { offset: 9, marks_length: 12 }));
    assert!(rig.sound.request_speech(&rig.data, Sample { offset: 8, marks_length: 12 }));
    assert!(rig.sound.start_samples(&rig.data));
    let mouth = String::from_iter((0..32).map(|_| {
        rig.pass(1);
        let lips = rig.sound.lips(&rig.data).unwrap();
        if lips.is_over {
            '.'
        } else if lips.is_open {
            'O'
        } else {
            '-'
        }
    }));
    assert_eq!(mouth, "OOOOOOOOOO-----------OOOOOOOOO..");
    let exported = Vec::from_iter(export::speech(&rig.data).unwrap());
    assert!(matches!(&exported[..], [(8, Ok(wav))] if wav.len() == 44 + 16000));
}

#[test]
fn a_cue_plays_its_track_and_the_timer_outlasts_it() {
    let mut cue = vec![0; 24];
    cue[7] = 2;
    cue[16..].copy_from_slice(&[3, 2, 0, 1, 0, 0, 0, 0]);
    let track = audio::Sound::pcm(100, 1, [[0; 100], [4000; 100]].concat()).unwrap();
    let files = [("track03.wav", track.to_wav().unwrap())];
    let mut rig = Rig::new(Version::V5, Title::Monkey, &[cue], &files);
    rig.start(1);
    assert_eq!(rig.peak_after(5), 3000);
    assert_eq!(rig.ticks_until_end(1), Some(56), "its second second, twice");
    rig.pass(39);
    assert_eq!(rig.sound.music_timer(&rig.data), 198);
}

#[test]
fn loom_plays_a_stretch_of_its_packed_track() {
    let block = |sample: u8| [vec![0x44], vec![sample; 1176]].concat();
    let file = [vec![0; 800], block(0).repeat(75), block(100).repeat(90)].concat();
    let mut rig = Rig::new(Version::V4, Title::Loom, &[], &[("CDDA.SOU", file)]);
    rig.sound.play_cd(&rig.data, 3030, 10);
    assert_eq!((rig.peak_after(10), rig.sound.music_timer(&rig.data)), (1200, 20));
    assert_eq!(rig.peak_after(23), 0);
}

fn event() -> impl Strategy<Value = Vec<u8>> {
    let small = || prop_oneof![0..3u8, any::<u8>()];
    let code = prop::sample::select(&[0, 1, 2, 16, 17, 48, 49, 50, 51, 52, 53, 64, 80, 81, 96]);
    let packed = prop::collection::vec(small(), 30);
    prop_oneof![
        (0..40u8, prop::sample::select(&[0x80, 0x90, 0x90, 0x99, 0xB0, 0xE0]), 0..20u8, 0..128u8)
            .prop_map(|(delay, status, first, second)| vec![delay, status, first, second]),
        (code, packed).prop_map(|(code, packed)| match code {
            16 => sysex(&[code, 0, 0], &packed),
            _ => sysex(&[code, 0], &packed),
        }),
    ]
}

proptest! {
    #![proptest_config(crate::seeded(60))]

    #[test]
    fn a_save_changes_nothing_whatever_is_played_and_commanded(
        events in prop::collection::vec(event(), 0..80),
        commands in prop::collection::vec(
            (prop_oneof![0..0x15, 0x100..0x119], 1..3, any::<[i8; 6]>()), 30),
        title in prop::sample::select(&[Title::Tentacle, Title::Monkey2, Title::SamAndMax]),
    ) {
        let tunes = ["ADL ", "MIDI"].map(|variant| tune(variant, &[events.concat(), rest(2)]));
        let [mut heard, mut saved] = [(); 2].map(|()| Rig::playing(title, &tunes));
        for (number, sound, values) in commands {
            let values = values.map(|it| i32::from(if it % 3 == 0 { it } else { it & 3 }));
            let command = [&[number, sound][..], &values].concat();
            saved.sound = postcard::from_bytes(&postcard::to_stdvec(&saved.sound).unwrap()).unwrap();
            for command in [&[8, sound][..], &command].into_iter().skip((number % 4).min(1) as usize) {
                prop_assert_eq!(heard.run(command), saved.run(command));
            }
            heard.peak_after(1);
            saved.pass(1);
        }
        prop_assert_eq!(postcard::to_stdvec(&heard.sound), postcard::to_stdvec(&saved.sound));
    }
}
