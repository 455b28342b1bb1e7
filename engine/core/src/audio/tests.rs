//! The synthesisers and the mixer, with a score of one note.

use super::midi::{self, FileWriter, Message};
use super::*;
use crate::vfs::{File, Vfs};

type Start = fn(&mut Synths);

/// Does something when a performer starts.
struct OneNote(Start);

impl Score for OneNote {
    fn perform(&self, performer: &mut Performer, synths: &mut Synths) {
        performer.get_or_start(|| self.0(synths));
    }
}

/// The left side of the ticks at these moments.
fn hear(mixer: &mut Mixer, start: Start, moments: impl IntoIterator<Item = u64>) -> Vec<i16> {
    let mut samples = Vec::new();
    for moment in moments {
        let score = Box::new(OneNote(start));
        let music = Some(Music { moment, driver: MusicDriver::Midi, gain: 1.0, score });
        mixer.mix(&Audio { voices: Vec::new(), music }, &mut samples);
    }
    samples.into_iter().step_by(2).collect()
}

fn hertz(samples: &[i16]) -> usize {
    let rises = samples.windows(2).filter(|pair| pair[0] <= 0 && pair[1] > 0).count();
    rises * RATE as usize / samples.len()
}

fn peak(samples: &[i16]) -> u16 {
    samples.iter().map(|sample| sample.unsigned_abs()).max().unwrap()
}

/// A sine that is held: 580 in block 4 is 580 * 49716 / 2^16 = 440 Hz.
fn sine(synths: &mut Synths) {
    for (register, value) in [(0x23, 0x21), (0x63, 0xF0), (0x83, 0x0F), (0xA0, 0x44), (0xB0, 0x32)]
    {
        synths.write_fm(register, value);
    }
}

#[test]
fn the_chip_and_the_speaker_are_in_tune() {
    let square: Start = |synths| synths.set_square(440.0, 8192);
    for (start, level) in [(sine as Start, 4084), (square, 8192)] {
        let heard = hear(&mut Mixer::default(), start, 0..30);
        assert!(hertz(&heard).abs_diff(440) <= 2, "{}", hertz(&heard));
        assert!(peak(&heard).abs_diff(level) < 40, "{}", peak(&heard));
    }
}

#[test]
fn writing_a_key_that_is_down_does_not_restart_its_note() {
    let wait: Start = |synths| {
        sine(synths);
        synths.advance(333);
    };
    let rewrite: Start = |synths| {
        sine(synths);
        synths.advance(333);
        synths.write_fm(0xB0, 0x32);
    };
    let [plain, rewritten] = [wait, rewrite].map(|it| hear(&mut Mixer::default(), it, 0..2));
    assert!(plain == rewritten);
}

#[test]
fn a_jump_in_time_starts_a_new_performer_and_a_pause_is_silent() {
    let mut mixer = Mixer::default();
    hear(&mut mixer, sine, 0..3);
    assert!(peak(&hear(&mut mixer, |_| {}, [3])) > 4000, "the note goes on");
    let after_jump = hear(&mut mixer, |_| {}, [9]);
    assert!(peak(&after_jump[..100]) > 1000, "it fades");
    assert_eq!(peak(&after_jump[220..]), 0);
    hear(&mut mixer, sine, [20]);
    assert_eq!(peak(&hear(&mut mixer, sine, [20, 20])[220..]), 0);
    assert!(peak(&hear(&mut mixer, sine, [21])) > 4000);
}

fn chunk(tag: &str, body: &[u8]) -> Vec<u8> {
    [tag.as_bytes(), &(body.len() as u32).to_le_bytes(), body].concat()
}

fn words(words: &[u16]) -> Vec<u8> {
    words.iter().flat_map(|word| word.to_le_bytes()).collect()
}

/// A SoundFont whose one preset loops a wave of 441 Hz at key 69.
fn font() -> Vec<u8> {
    let list = |tag: &str, parts: &[Vec<u8>]| chunk("LIST", &[tag.into(), parts.concat()].concat());
    let named = |fields: &[u16]| [vec![0; 20], words(fields)].concat();
    let wave: Vec<u16> = (0..446).map(|at| if at % 100 < 50 { 0x3000 } else { 0xD000 }).collect();
    let presets = [named(&[0, 0, 0, 0, 0, 0, 0, 0, 0]), named(&[0, 0, 1, 0, 0, 0, 0, 0, 0])];
    let sample = named(&[0, 0, 400, 0, 100, 0, 300, 0, 44100, 0, 69, 0, 1]);
    let parameters = [
        chunk("phdr", &presets.concat()),
        chunk("pbag", &words(&[0, 0, 1, 0])),
        chunk("pmod", &[0; 10]),
        chunk("pgen", &words(&[41, 0, 0, 0])),
        chunk("inst", &[named(&[0]), named(&[1])].concat()),
        chunk("ibag", &words(&[0, 0, 2, 0])),
        chunk("imod", &[0; 10]),
        chunk("igen", &words(&[54, 1, 53, 0, 0, 0])),
        chunk("shdr", &[sample, vec![0; 46]].concat()),
    ];
    let lists = [
        list("INFO", &[chunk("ifil", &words(&[2, 1]))]),
        list("sdta", &[chunk("smpl", &words(&wave))]),
        list("pdta", &parameters),
    ];
    chunk("RIFF", &[b"sfbk".into(), lists.concat()].concat())
}

fn hear_fonts(fonts: &[&[u8]]) -> (Vec<i16>, Vec<String>) {
    let folder = tempfile::tempdir().unwrap();
    let paths = fonts.iter().enumerate().map(|(index, bytes)| {
        let path = folder.path().join(format!("{index}.sf2"));
        std::fs::write(&path, bytes).unwrap();
        path
    });
    let mut mixer = Mixer::with_fonts(paths.collect());
    let strike: Start = |synths| {
        synths.send_midi(Message::control(0, midi::control::REVERB, 0));
        synths.send_midi(Message::new(midi::NOTE_ON, 0, 69, 127));
    };
    (hear(&mut mixer, strike, 0..4), mixer.take_problems())
}

#[test]
fn a_bad_font_gives_way_to_the_next_or_is_missed_once() {
    let (heard, problems) = hear_fonts(&[&font()[..500], &font()]);
    assert!(hertz(&heard).abs_diff(441) < 12, "{}", hertz(&heard));
    assert!(matches!(&problems[..], [one] if one.contains("0.sf2: not a usable")), "{problems:?}");
    let (heard, problems) = hear_fonts(&[]);
    assert_eq!(peak(&heard), 0);
    assert!(matches!(&problems[..], [one] if one.starts_with("No SoundFont")), "{problems:?}");
}

#[test]
fn damage_to_a_font_is_heard_or_reported() {
    let whole = font();
    let mut refused = 0;
    for at in (0..60).chain(whole.len() - 330..whole.len()).step_by(3) {
        let mut damaged = whole.clone();
        damaged[at] ^= 0xC1;
        let (heard, problems) = hear_fonts(&[&damaged]);
        assert_eq!(heard.len(), 5822);
        refused += usize::from(!problems.is_empty());
    }
    assert!((20..120).contains(&refused), "{refused}");
}

#[test]
fn a_track_is_found_by_any_usual_name_and_read_from_anywhere() {
    let samples: Vec<i16> = (0..400_000).map(|at| (at * 7) as i16).collect();
    let wav = Sound::pcm(22050, 2, samples.clone()).unwrap().to_wav().unwrap();
    let folder = Vfs::memory("disc", [("Track_03.WAV", wav), ("track4.mp3", vec![1; 99])]).unwrap();
    let track = Sound::disc_track(&folder, 3).unwrap().unwrap();
    let mut piece = Vec::new();
    track.read(150_000..150_100, &mut piece);
    assert_eq!((track.rate(), track.frames()), (22050, 200_000));
    assert_eq!(piece, samples[300_000..300_200]);
    assert!(Sound::disc_track(&folder, 1).unwrap().is_none());
    assert!(Sound::disc_track(&folder, 4).unwrap_err().to_string().contains("track4.mp3"));
}

#[test]
fn plain_samples_are_widened() {
    for (encoding, expected) in [
        (Encoding::Unsigned8, &[-0x7F00, 0x0200][..]),
        (Encoding::Signed8, &[0x0100, -0x7E00]),
        (Encoding::Unsigned16, &[0x0201]),
        (Encoding::Signed16, &[-0x7DFF]),
        (Encoding::Signed16BigEndian, &[0x0182]),
    ] {
        let sound = Sound::plain(File::from_bytes("", vec![0x01, 0x82]), 8000, 1, encoding);
        assert_eq!(sound.unwrap().samples().unwrap(), expected);
    }
}

#[test]
fn a_midi_file_has_variable_length_delays() {
    let mut file = FileWriter::new(30);
    file.message(0, Message::new(midi::PROGRAM, 2, 5, 0));
    file.message(0x4000, Message::bend(2, midi::NO_BEND));
    let track = b"\0\xC2\x05\x81\x80\0\xE2\0\x40\x7F\xFF\x2F\0";
    assert_eq!(
        file.finish(0x407F),
        [b"MThd\0\0\0\x06\0\0\0\x01\0\x1EMTrk\0\0\0\x0D", &track[..]].concat()
    );
}
