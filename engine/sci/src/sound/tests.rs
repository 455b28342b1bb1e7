//! The sequencer and the formats, on songs made here. What scripts see through the kernel is
//! compared with ScummVM in `tests/cases`.

use super::entry::Setting;
use super::format::digital::Recording;
use super::format::song::Device;
use super::*;
use crate::resource::build::pack;
use crate::resource::{Kind, Layout, Resources, SoundFlavour};
use crate::vm::Value;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use wayfarer_core::audio::Mixer;
use wayfarer_core::vfs::{File, Vfs};

/// A song of late SCI0 whose channel 1 has two voices on every device.
pub fn sci0_song(stream: &[u8]) -> Vec<u8> {
    [&[0, 0, 0, 2, 0x35][..], &[0; 28], stream].concat()
}

/// A song of SCI1 with one track. Each channel has its two bytes of header.
pub fn sci1_song(device: Device, channels: &[&[u8]]) -> Vec<u8> {
    let mut song = vec![device.0];
    let mut offset = 3 + 6 * channels.len() as u16;
    for channel in channels {
        song.extend([0, offset, channel.len() as u16].map(u16::to_le_bytes).concat());
        offset += channel.len() as u16;
    }
    [song, vec![0xFF, 0xFF], channels.concat()].concat()
}

/// A game whose sounds are numbered from 1, with no scripts.
pub struct Rig {
    pub sound: Sound,
    library: Arc<Library>,
    pub settings: Settings,
    pub mixer: Mixer,
}

impl Rig {
    pub fn new(flavour: SoundFlavour, songs: &[Vec<u8>], files: &[(&str, Vec<u8>)]) -> Self {
        let songs = (1..).zip(songs).map(|(number, it)| pack::stored((Kind::Sound, number), it));
        let mut all = pack::game(pack::usual_form(Layout::Directory5), songs.collect());
        all.extend(files.iter().map(|(name, bytes)| ((*name).into(), bytes.clone())));
        let resources = Resources::open(&Vfs::memory("game", all).unwrap()).unwrap();
        let library = Arc::new(Library::with_flavour(Arc::new(resources), flavour));
        Self {
            sound: Sound::default(),
            library,
            settings: Settings::default(),
            mixer: Mixer::default(),
        }
    }

    pub fn play(&mut self, number: u16, priority: i16, loops: u16) -> &mut Entry {
        let source = self.sound.source(&self.library, number);
        self.sound.playlist.insert(Entry {
            priority,
            loops,
            ..Entry::new(number.into(), number, source)
        });
        self.sound.playlist.play(number.into(), self.library.flavour());
        self.entry(number)
    }

    pub fn entry(&mut self, number: u16) -> &mut Entry {
        self.sound.playlist.get_mut(Value::from(number)).unwrap()
    }

    fn tick(&mut self) {
        let setting =
            Setting { library: &self.library, device: Device::ADLIB, obeys_opening_cues: false };
        self.sound.steps = self.sound.steps.saturating_add(1);
        self.sound.playlist.tick(setting, false);
    }

    /// Each signal of a sound, with the tick that raised it.
    fn signals(&mut self, number: u16, ticks: u32) -> Vec<(u32, i16)> {
        let poll = |tick| {
            self.tick();
            Some((tick, self.entry(number).signal.take()?))
        };
        (1..=ticks).filter_map(poll).collect()
    }

    /// The left side of some ticks of the host's, each of two sixtieths.
    pub fn hear(&mut self, host_ticks: u32) -> Vec<i16> {
        let mut samples = Vec::new();
        for _ in 0..host_ticks {
            self.sound.begin_host_tick(&self.settings);
            self.tick();
            self.tick();
            self.mixer.mix(&self.sound.audio(&self.library, &self.settings), &mut samples);
        }
        samples.into_iter().step_by(2).collect()
    }
}

#[test]
fn a_song_ends_a_tick_after_its_length_and_loops_from_its_mark() {
    let song = sci0_song(&[10, 0xCF, 127, 5, 9, 0xF8, 1, 0x91, 60, 0, 0xFC]);
    let mut rig = Rig::new(SoundFlavour::Sci0Late, &[song], &[]);
    rig.play(1, 0, 2);
    assert_eq!(rig.signals(1, 600), [(16, 9), (262, 9), (503, ENDED)]);
}

#[test]
fn cues_of_one_tick_queue_in_sci0_and_replace_each_other_in_sci1() {
    let stream = [0, 0xCF, 1, 3, 2, 0, 0xBF, 0x60, 4, 0, 0xCF, 3, 9, 0xFC];
    let mut rig = Rig::new(SoundFlavour::Sci0Late, &[sci0_song(&stream)], &[]);
    rig.play(1, 0, 1);
    assert_eq!(rig.signals(1, 20), [(1, 1), (4, 2), (5, 131), (6, 3), (13, ENDED)]);
    let song = sci1_song(Device::MT32, &[&[&[15, 0], &stream[..]].concat()]);
    let mut rig = Rig::new(SoundFlavour::Sci1Late, &[song], &[]);
    rig.play(1, 0, 1);
    assert_eq!(rig.signals(1, 20), [(4, 3), (13, ENDED)]);
    assert_eq!(rig.entry(1).count, 1);
}

#[test]
fn a_held_song_goes_round_until_it_is_released() {
    let control = [15, 0, 2, 0xCF, 127, 1, 7, 2, 0xBF, 0x52, 1, 5, 0xFC];
    let mut rig = Rig::new(SoundFlavour::Sci1Late, &[sci1_song(Device::ADLIB, &[&control])], &[]);
    rig.play(1, 0, 1).hold = 1;
    assert_eq!(rig.signals(1, 10), [(4, 7), (7, 7), (10, 7)]);
    rig.entry(1).hold = 0;
    assert_eq!(rig.signals(1, 10), [(7, ENDED)]);
}

#[test]
fn a_fade_from_127_to_64_by_8_in_every_10_takes_71_ticks() {
    let mut rig = Rig::new(SoundFlavour::Sci0Late, &[sci0_song(&[200, 0xFC])], &[]);
    rig.play(1, 0, 1).fade = Some(Fade::new(64, 10, 8, false));
    rig.signals(1, 70);
    assert_eq!((rig.entry(1).volume, rig.entry(1).fade.unwrap().is_done), (71, false));
    rig.signals(1, 1);
    assert_eq!((rig.entry(1).volume, rig.entry(1).fade.unwrap().is_done), (64, true));
}

#[test]
fn sci0_plays_one_song_at_a_time() {
    let mut rig = Rig::new(SoundFlavour::Sci0Late, &vec![sci0_song(&[200, 0xFC]); 3], &[]);
    let playing = |rig: &Rig| rig.sound.playlist.first(Status::Playing).map(Value::unsigned);
    for (number, priority, expected) in [(1, 5, 1), (2, 5, 1), (3, 6, 3)] {
        rig.play(number, priority, 1);
        assert_eq!(playing(&rig), Some(expected));
    }
    for (stopped, expected) in [(3u16, Some(2)), (2, Some(1)), (1, None)] {
        rig.sound.playlist.stop(stopped.into(), SoundFlavour::Sci0Late);
        assert_eq!(playing(&rig), expected);
    }
}

#[test]
fn a_sample_stands_in_for_its_song_and_the_next_cuts_it() {
    let channel = [&[0xFE, 0, 0x70, 0x17, 250, 0, 0, 0, 0, 0][..], &[0xC0; 250]].concat();
    let song = sci1_song(Device::MT32, &[&channel]);
    let mut rig = Rig::new(SoundFlavour::Sci1Late, &[song.clone(), song], &[]);
    assert_eq!(rig.play(1, 0, FOR_EVER).source, Source::Sample { is_recording: false, ticks: 3 });
    // A quarter of the range, at three quarters of full volume.
    assert_eq!(rig.hear(9).last(), Some(&0x3000));
    rig.play(2, 0, 1);
    assert!(rig.entry(1).progress.is_over);
    assert_eq!(rig.hear(3).last(), Some(&0));
}

#[test]
fn dpcm_adds_its_steps_within_the_range() {
    let decoded = |flags: u8, codes: &[u8]| {
        let bytes = [b"\x8d\x07SOL\0\x11\x2b", &[flags][..], codes].concat();
        Recording::open(File::from_bytes("", bytes)).unwrap().sound.samples().unwrap()
    };
    let narrow = [21, 42, 63, 84, 105, 126, 127, 106, 106, 105].map(|it| it << 8);
    assert_eq!(decoded(1, &[0x77, 0x77, 0x77, 0x78, 0xFE]), narrow);
    let codes = [1, 33, 0x80 | 34, 97, 113, 121, 125, 126, 127];
    assert_eq!(decoded(5, &codes), [8, 520, 0, 1024, 3072, 7168, 15360, 27648, 32767]);
}

#[test]
fn a_line_of_the_disc_is_found_in_its_map() {
    let map = [[1, 0x20, 9, 0, 0, 0, 9, 0, 0, 0], [7, 0x20, 150, 0, 0, 0, 0x2C, 1, 0, 0]].concat();
    let line = Excerpt::from_map(&map, 7).unwrap();
    assert_eq!((line.playback, line.duration), (Playback(2000), 240));
    assert!(Excerpt::from_map(&map, 2).is_none());
}

#[test]
fn sciaudio_plays_and_fades_a_file_of_its_folder() {
    let wav = audio::Sound::pcm(8000, 1, vec![8000; 800]).unwrap().to_wav().unwrap();
    let files = [("sciAudio/music/a.wav", wav)];
    let mut rig = Rig::new(SoundFlavour::Sci0Late, &[sci0_song(&[0xFC])], &files);
    let play =
        b"(sciAudio\n command play\n fileName \"music\\A.wav\"\n volume 50\n loopCount -1\n)";
    rig.sound.conductor.overhear(play);
    assert_eq!(rig.hear(20).last(), Some(&3000));
    let stop = b"(sciAudio\n command stop\n fileName \"music\\a.wav\"\n fadeOutMillisecs 66\n)";
    rig.sound.conductor.overhear(stop);
    assert_eq!([rig.hear(1).last(), rig.hear(1).last()], [Some(&1500), Some(&0)]);
}

#[test]
fn a_song_is_exported_with_its_cues_as_markers() {
    let song = sci1_song(Device::MT32, &[&[1, 1, 0, 0x91, 60, 100], &[15, 0, 3, 0xCF, 5]]);
    let rig = Rig::new(SoundFlavour::Sci1Late, &[song], &[]);
    let files = export::song(&rig.library.resources, 1).unwrap();
    let names = Vec::from_iter(files.iter().map(|(name, _)| &name[..]));
    assert_eq!(names, ["mt32.mid"]);
    assert!(files[0].1.ends_with(b"\0\x91\x3C\x64\x03\xFF\x06\x05cue 5\0\xFF\x2F\0"));
}

fn stream() -> impl Strategy<Value = Vec<u8>> {
    let data =
        || prop_oneof![0..128u8, prop::sample::select(&[0, 7, 10, 64, 0x4B, 0x4E, 0x52, 127])];
    let event =
        (0..2u8, 0x80..0xF0u8, data(), data()).prop_map(|(delay, status, first, second)| {
            [delay, status, first, second][..2 + audio::midi::data_bytes(status)].to_vec()
        });
    prop::collection::vec(event, 0..60).prop_map(|events| events.concat())
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 40, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default()
    })]

    #[test]
    fn any_song_sounds_the_same_twice_on_any_device(
        header: [u8; 32], streams in [stream(), stream()], flavour in 0..4usize, is_speaker: bool,
    ) {
        use SoundFlavour::*;
        let flavour = [Sci0Early, Sci0Late, Sci1Early, Sci1Late][flavour];
        let songs = streams.map(|stream| match flavour {
            Sci0Early => [&[0], &header[..16], &stream].concat(),
            Sci0Late => [&[0], &header[..], &stream].concat(),
            _ => {
                let channels = Vec::from_iter(header.chunks(2).take(5).map(|it| [it, &stream].concat()));
                sci1_song(Device::ADLIB, &Vec::from_iter(channels.iter().map(Vec::as_slice)))
            }
        });
        let [first, second] = [(); 2].map(|()| {
            let mut rig = Rig::new(flavour, &songs, &[]);
            rig.settings.music_driver = if is_speaker { MusicDriver::Speaker } else { MusicDriver::Adlib };
            rig.play(1, 0, FOR_EVER);
            let alone = rig.hear(8);
            rig.play(2, 1, 2).hold = 7;
            let together = rig.hear(8);
            rig.mixer = Mixer::default();
            [alone, together, rig.hear(8)]
        });
        prop_assert!(first == second);
    }
}
