//! Variants of WAV and Ogg Vorbis.

use super::assert_says;
use wayfarer_authoring::build::Recording;
use wayfarer_core::audio::Sound;

fn chunk(id: &[u8], body: &[u8]) -> Vec<u8> {
    [id, &(body.len() as u32).to_le_bytes(), body].concat()
}

/// The format of mono sound at 8000 Hz.
fn format(tag: u16, bytes: u16, bits: u16) -> Vec<u8> {
    [tag, 1, 8000, 0, 0, 0, bytes, bits].map(u16::to_le_bytes).concat()
}

fn extensible(bytes: u16, valid: u16) -> Vec<u8> {
    let extension = [22, valid, 4, 0, 1].map(u16::to_le_bytes).concat();
    [format(0xfffe, bytes, 8 * bytes), extension, vec![0; 14]].concat()
}

fn wav(format: &[u8], rest: &[u8]) -> Vec<u8> {
    chunk(b"RIFF", &[b"WAVE".as_slice(), &chunk(b"fmt ", format), rest].concat())
}

fn samples(file: &[u8]) -> Vec<i16> {
    Recording::read(file).unwrap().samples
}

#[test]
fn every_layout_of_plain_samples_gives_the_same_sound() {
    let sound = [9001_i16, -9001, 0];
    let each = |sample: fn(i16) -> Vec<u8>| sound.map(sample).concat();
    let top = each(|it| (i32::from(it) << 16).to_le_bytes().into());
    let three = each(|it| (i32::from(it) << 16).to_le_bytes()[1..].into());
    for (format, data) in [
        (extensible(4, 24), top.clone()),
        (extensible(4, 16), top.clone()),
        (extensible(3, 20), three.clone()),
        (format(1, 3, 20), three),
        (format(1, 4, 24), top.clone()),
        (format(1, 4, 24), each(|it| (i32::from(it) << 8 | 1).to_le_bytes().into())),
        ([format(1, 4, 32), vec![0; 2]].concat(), top),
        ([format(1, 2, 16), vec![2, 0, 0, 0]].concat(), each(|it| it.to_le_bytes().into())),
        (format(3, 8, 64), each(|it| (f64::from(it) / 32768.0).to_le_bytes().into())),
    ] {
        assert_eq!(samples(&wav(&format, &chunk(b"data", &data))), sound, "{format:?}");
    }
}

/// The values are those of G.711's tables, at 16 bits.
#[test]
fn telephone_sound_is_expanded() {
    let read = |tag, codes: [u8; 3]| samples(&wav(&format(tag, 1, 8), &chunk(b"data", &codes)));
    assert_eq!(read(7, [0x00, 0x80, 0xff]), [-32124, 32124, 0]);
    assert_eq!(read(6, [0x2a, 0xaa, 0xd5]), [-32256, 32256, 8]);
}

#[test]
fn a_wav_whose_size_was_never_filled_in_has_its_samples() {
    let data = |size: u32| [&b"data"[..], &size.to_le_bytes(), &[1, 0, 2, 0, 3]].concat();
    for size in [0, 4, 1000, u32::MAX] {
        assert_eq!(samples(&wav(&format(1, 2, 16), &data(size))), [1, 2], "{size}");
    }
    let sizes = chunk(b"ds64", &[0, 2, 1].map(u64::to_le_bytes).concat());
    let mut long = wav(&format(1, 2, 16), &[sizes, data(u32::MAX)].concat());
    long[..4].copy_from_slice(b"RF64");
    assert_eq!(samples(&long), [1]);
}

#[test]
fn a_wav_that_cannot_be_used_says_why() {
    let data = chunk(b"data", &[0; 8]);
    let empty = [chunk(b"data", &[]), chunk(b"LIST", b"INFO")].concat();
    for (file, expected) in [
        (wav(&format(0x11, 256, 4), &data), "IMA ADPCM"),
        (wav(&format(1, 4, 16), &data), "do not make frames of 4 bytes"),
        (wav(&format(1, 2, 16), &empty), "holds no samples"),
        (wav(&format(1, 2, 16), &[]), "no `data` chunk"),
    ] {
        assert_says(&Recording::read(&file).unwrap_err().to_string(), expected);
    }
}

/// Noise, which fills many pages.
fn ogg(rate: u32, channels: u32, frames: u32) -> Vec<u8> {
    let noise = (0..frames * channels).map(|it| wayfarer_core::hash::mix(it.into(), 1) as i16 / 8);
    Recording { rate, channels, samples: noise.collect() }.to_vorbis().unwrap()
}

/// Changes the position of each page of sound, given whether it is the last.
fn repositioned(mut file: Vec<u8>, change: fn(i64, bool) -> i64) -> Vec<u8> {
    let mut rest = &mut file[..];
    while !rest.is_empty() {
        let header = 27 + usize::from(rest[26]);
        let body: usize = rest[27..header].iter().map(|&it| usize::from(it)).sum();
        let (page, after) = rest.split_at_mut(header + body);
        let position = i64::from_le_bytes(page[6..14].try_into().unwrap());
        if position > 0 {
            page[6..14].copy_from_slice(&change(position, after.is_empty()).to_le_bytes());
        }
        page[22..26].fill(0);
        let bit = |sum: u32, _| (sum << 1) ^ ((sum >> 31) * 0x04c1_1db7);
        let sum = page.iter().fold(0, |sum, &byte| (0..8).fold(sum ^ u32::from(byte) << 24, bit));
        page[22..26].copy_from_slice(&sum.to_le_bytes());
        rest = after;
    }
    file
}

#[test]
fn an_ogg_file_is_the_same_sound_wherever_it_starts_and_whatever_surrounds_it() {
    let file = ogg(22050, 1, 60_000);
    let expected = samples(&file);
    assert_eq!(expected.len(), 60_000);
    assert!(samples(&repositioned(file.clone(), |it, _| it + 220_500)) == expected);
    assert!(samples(&[&file[..], &vec![0; 100_000]].concat()) == expected);
    assert!(samples(&[&b"ID3\x04\0\0\0\0\0\x05OggS\0"[..], &file].concat()) == expected);
    // Nothing then says how much of the last packet is padding.
    let endless = samples(&repositioned(file, |it, is_last| if is_last { -1 } else { it }));
    assert!(endless.starts_with(&expected) && endless.len() < 62_000, "{}", endless.len());
}

#[test]
fn chained_sounds_play_one_after_another() {
    let links = [ogg(22050, 2, 70_000), ogg(22050, 1, 500), ogg(22050, 2, 30_000)];
    let [first, mono, last] = links.each_ref().map(|it| samples(it));
    let expected = [first, mono.iter().flat_map(|&it| [it; 2]).collect(), last].concat();
    assert!(samples(&links.concat()) == expected);
    let sound = Sound::vorbis(links.concat()).unwrap();
    for start in [90_000, 69_900, 100_000] {
        let mut part = Vec::new();
        sound.read(start as u64..start as u64 + 500, &mut part);
        assert!(part == expected[2 * start..][..1000], "{start}");
    }
    let mixed = [ogg(22050, 1, 500), ogg(44100, 1, 500)].concat();
    assert_says(&Sound::vorbis(mixed).unwrap_err().to_string(), "22050 Hz and 44100 Hz");
}

#[test]
fn surround_sound_is_mixed_down() {
    let sound = Recording::read(&ogg(44100, 6, 5000)).unwrap();
    assert_eq!((sound.channels, sound.samples.len()), (1, 5000));
    assert!(sound.samples.iter().any(|it| it.abs() > 500));
}
