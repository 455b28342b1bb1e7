//! Variants of which no real file was found, made here and decoded by both FFmpeg and Wayfarer.
//! They run with the other tests on outside data, and need `ffmpeg`.

use super::for_seeds;
use super::video::{open, random_clip, samples};
use rand::RngExt;
use rand::rngs::Xoshiro256PlusPlus as Rng;
use wayfarer_core::bytes::Writer;
use wayfarer_core::video::smacker;
use wayfarer_stark::format::asset::Iss;

fn ffmpeg(file: &[u8], options: &str) -> Vec<u8> {
    let input = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&input, file).unwrap();
    let mut command = std::process::Command::new("ffmpeg");
    command.args(["-v", "error", "-nostdin", "-i"]).arg(input.path());
    let output = command.args(options.split(' ')).arg("-").output().expect("ffmpeg is installed");
    // FFmpeg reports the end of every ISS file as an error.
    if !file.starts_with(b"IMA") {
        assert_eq!(String::from_utf8_lossy(&output.stderr), "");
    }
    output.stdout
}

fn assert_same_sound(file: &[u8], ours: &[i16], tolerance: u16) {
    let theirs = ffmpeg(file, "-map 0:a:0 -f s16le");
    assert_eq!(ours.len(), theirs.len() / 2);
    let pairs = ours.iter().zip(theirs.as_chunks().0);
    let worst = pairs.map(|(ours, &theirs)| ours.abs_diff(i16::from_le_bytes(theirs))).max();
    assert!(worst.unwrap() <= tolerance, "off by {worst:?}");
}

fn assert_same_video(file: &[u8], tolerance: u16) {
    let video = open(file);
    let ours = Vec::from_iter((0..video.frames()).map(|number| video.planes(number).unwrap()));
    assert!(ours.concat() == ffmpeg(file, "-map 0:v:0 -fps_mode passthrough -f rawvideo"));
    if video.has_sound() {
        assert_same_sound(file, &samples(&video), tolerance);
    }
    assert_eq!(video.fault(), None);
}

fn word(bytes: &[u8], at: usize) -> u32 {
    u32::from_le_bytes(*bytes[at..].first_chunk().unwrap())
}

#[derive(Default)]
struct Bits(Vec<bool>);

impl Bits {
    fn put(&mut self, value: u32, count: u32) -> &mut Self {
        self.0.extend((0..count).map(|bit| value >> bit & 1 != 0));
        self
    }

    fn into_words(mut self) -> Vec<u8> {
        self.0.resize(self.0.len().next_multiple_of(32), false);
        self.0
            .chunks(8)
            .map(|bits| bits.iter().rfold(0, |byte, &bit| byte << 1 | u8::from(bit)))
            .collect()
    }
}

/// A Bink file of these video streams, with noise on each track of (rate, flags).
fn bink(
    revision: u8,
    [width, height, flags]: [u32; 3],
    tracks: &[(u16, u16)],
    streams: &[Vec<u8>],
    rng: &mut Rng,
) -> Vec<u8> {
    let packets = Vec::from_iter(streams.iter().map(|stream| {
        let mut packet = Writer::default();
        tracks.iter().for_each(|&(rate, flags)| _ = packet.str32(&noise_chunk(rate, flags, rng)));
        [&packet.0[..], stream].concat()
    }));
    let mut offsets = vec![44 + 12 * tracks.len() as u32 + 4 * (packets.len() as u32 + 1)];
    packets
        .iter()
        .for_each(|packet| offsets.push(offsets[offsets.len() - 1] + packet.len() as u32));
    let (count, size) = (packets.len() as u32, offsets[packets.len()]);
    let mut file = Writer::default();
    file.bytes(b"BIK").u8(revision).u32(size - 8).u32(count).u32(size - offsets[0]).u32(count);
    file.u32(width)
        .u32(height)
        .u32(15)
        .u32(1)
        .u32(flags)
        .list(tracks, |file, _| _ = file.u32(1 << 16));
    tracks.iter().for_each(|&(rate, flags)| _ = file.u16(rate).u16(flags));
    offsets[0] |= 1;
    (0..tracks.len() as u32).chain(offsets).for_each(|word| _ = file.u32(word));
    [file.0, packets.concat()].concat()
}

fn noise_chunk(rate: u16, flags: u16, rng: &mut Rng) -> Vec<u8> {
    let (dct, channels) = (flags & 0x1000 != 0, 1 + u32::from(flags >> 13 & 1));
    let frames = 512 << (u32::from(rate >= 22050) + u32::from(rate >= 44100));
    let (spectra, woven) = if dct { (channels, 1) } else { (1, channels) };
    let edges = [
        100, 200, 300, 400, 510, 630, 770, 920, 1080, 1270, 1480, 1720, 2000, 2320, 2700, 3150,
        3700, 4400, 5300, 6400, 7700, 9500, 12000, 15500,
    ];
    let bands =
        1 + edges.iter().filter(|&&hertz| hertz < (u32::from(rate) * woven).div_ceil(2)).count();
    let blocks = rng.random_range(1..3);
    let mut chunk = (blocks * frames * channels / 16 * 15 * 2).to_le_bytes().to_vec();
    for _ in 0..blocks {
        let mut bits = Bits::default();
        bits.put(0, 2 * u32::from(dct));
        for _ in 0..spectra {
            (0..2).for_each(|_| _ = bits.put(rng.random_range(0..15), 5).put(rng.random(), 24));
            (0..bands).for_each(|_| _ = bits.put(rng.random_range(0..35), 8));
            for span in Vec::from_iter(2..frames * woven).chunks(8) {
                let size = rng.random_range(0..5);
                bits.put(0, 1).put(size, 4);
                for _ in span {
                    let magnitude = rng.random_range(0..1 << size);
                    bits.put(magnitude, size).put(rng.random(), (magnitude != 0).into());
                }
            }
        }
        chunk.extend(bits.into_words());
    }
    chunk
}

/// The first video streams of a real file without sound.
fn real_streams(name: &str) -> Vec<Vec<u8>> {
    let folder = std::path::Path::new(option_env!("WAYFARER_TEST_DATA").unwrap_or(""));
    let file = std::fs::read(folder.join("video").join(name)).unwrap();
    let start = |frame: usize| word(&file, 44 + 4 * frame) as usize & !1;
    (0..24).map(|frame| file[start(frame)..start(frame + 1)].to_vec()).collect()
}

#[test]
#[cfg_attr(not(test_data), ignore = "needs WAYFARER_TEST_DATA")]
fn bink_revisions_odd_sizes_and_sound_formats() {
    let streams = real_streams("end_victory.bik");
    let cases: [(_, _, &[_]); 6] = [
        (b'f', [320, 200, 0], &[(22050, 0x2000)]),
        (b'f', [313, 197, 0], &[(8000, 0), (44100, 0x3000)]),
        (b'g', [317, 193, 0], &[(22051, 0x1000)]),
        (b'g', [320, 200, 0], &[(11025, 0x3000), (11025, 0)]),
        (b'h', [319, 199, 0], &[(48000, 0)]),
        (b'h', [320, 200, 0], &[(44100, 0x1000)]),
    ];
    for_seeds(1, |rng| {
        for (revision, size, tracks) in cases {
            assert_same_video(&bink(revision, size, tracks, &streams, rng), 1);
        }
    });
}

#[test]
#[cfg_attr(not(test_data), ignore = "needs WAYFARER_TEST_DATA")]
fn bink_alpha() {
    // A stream starts with the length of its luma plane, a copy of which serves as alpha.
    let doubled = |stream: Vec<u8>| [&stream[..word(&stream, 0) as usize], &stream].concat();
    let streams = Vec::from_iter(real_streams("tvrncove.bik").into_iter().map(doubled));
    for_seeds(1, |rng| assert_same_video(&bink(b'i', [253, 117, 1 << 20], &[], &streams, rng), 0));
}

#[test]
#[cfg_attr(not(test_data), ignore = "needs WAYFARER_TEST_DATA")]
fn bink_widths_at_which_count_fields_change() {
    // One row of blocks, all filled with one colour.
    let plane = |columns: u32, counted: u32, colour: u32| {
        let (mut bits, field) = (Bits::default(), |most: u32| (most + 511).ilog2() + 1);
        (0..23).for_each(|_| _ = bits.put(0, 4));
        bits.put(columns, field(counted)).put(1, 1).put(6, 4).put(0, field(counted / 2));
        bits.put(columns, field(64 * columns)).put(1, 1).put(colour, 8);
        for most in [8 * columns, counted, counted, counted, counted, 48 * columns] {
            bits.put(0, field(most));
        }
        bits.into_words()
    };
    for_seeds(1, |rng| {
        for (width, luma, chroma, counted) in
            [(1, 1, 1, 1), (17, 3, 2, 1), (18, 3, 2, 2), (4100, 513, 257, 257)]
        {
            let stream =
                [plane(luma, luma, 0x21), plane(chroma, counted, 0x9c), plane(chroma, counted, 7)];
            assert_same_video(&bink(b'f', [width, 7, 0], &[], &[stream.concat()], rng), 0);
        }
    });
}

#[test]
#[cfg_attr(not(test_data), ignore = "needs WAYFARER_TEST_DATA")]
fn written_smacker_and_iss() {
    for_seeds(4, |rng| {
        let (clip, sound) = random_clip(rng);
        assert_same_video(&smacker::encode(&clip, Some(&sound)).unwrap(), 0);
        // FFmpeg reads whole blocks only.
        let (channels, count) = if rng.random() { (1, 3 * 1016) } else { (2, 2 * 4080) };
        let noise = Vec::from_iter((0..count).map(|_| rng.random::<i16>() / 4));
        let iss = Iss::adpcm("noise", 22050, channels, &noise).unwrap();
        assert_same_sound(&iss.write().unwrap(), &iss.into_sound().unwrap().samples().unwrap(), 0);
    });
}

#[test]
#[cfg_attr(not(test_data), ignore = "needs WAYFARER_TEST_DATA")]
fn smacker_with_two_tracks_of_plain_samples() {
    let mut layouts = 0..;
    for_seeds(4, |rng| {
        let mut clip = random_clip(rng).0;
        clip.frames.truncate(1);
        let mut file = smacker::encode(&clip, None).unwrap();
        let format: u32 = 1 << 30 | layouts.next().unwrap() << 28 | 22050;
        let after_palette = 109 + word(&file, 52) as usize + 4 * 193;
        for track in [2, 5] {
            let chunk = 404u32.to_le_bytes().into_iter().chain((0..400).map(|_| rng.random()));
            file.splice(after_palette..after_palette, chunk);
            for (at, value) in [(72 + 4 * track, format), (104, word(&file, 104) + 404)] {
                file[at..at + 4].copy_from_slice(&value.to_le_bytes());
            }
            file[108] |= 2 << track;
        }
        assert_same_video(&file, 0);
    });
}
