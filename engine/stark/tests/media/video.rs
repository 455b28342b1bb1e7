//! Smacker and Bink. Every checksum and sample here is FFmpeg's.

use super::{for_seeds, mutate};
use md5::{Digest, Md5};
use rand::RngExt;
use rand::rngs::Xoshiro256PlusPlus as Rng;
use wayfarer_core::audio::Sound;
use wayfarer_core::gfx::Picture;
use wayfarer_core::vfs::File;
use wayfarer_core::video::Video;
use wayfarer_core::video::smacker::{self, Clip, Frame};

/// Synthetic SMK4 with every kind of block and palette operation, and 16-bit stereo.
const SMACKER: &[u8] = include_bytes!("every_block.smk");
/// Synthetic BIKf of 29x13 with every kind of block, and mono Fourier sound.
const BINK: &[u8] = include_bytes!("every_block.bik");
/// Synthetic BIKi with alpha, and mono cosine sound.
const BINK_ALPHA: &[u8] = include_bytes!("alpha.bik");

fn file(bytes: &[u8]) -> File {
    File::from_bytes("clip", bytes.to_vec())
}

pub fn open(bytes: &[u8]) -> Video {
    Video::open(file(bytes)).unwrap()
}

fn md5(bytes: &[u8]) -> String {
    Md5::digest(bytes).iter().map(|byte| format!("{byte:02x}")).collect()
}

pub fn samples(video: &Video) -> Vec<i16> {
    video.sound().unwrap().unwrap().samples().unwrap()
}

fn rgb(picture: &Picture) -> Vec<u8> {
    picture.pixels().iter().flat_map(|&[r, g, b, _]| [r, g, b]).collect()
}

#[test]
fn smacker_has_every_kind_of_block() {
    let video = Video::open_keyed(file(SMACKER)).unwrap();
    assert_eq!(
        (video.width(), video.height(), video.frames(), video.duration_ms()),
        (12, 4, 2, 134)
    );
    assert_eq!([66, 67, 133, 134].map(|ms| video.frame_at(ms)), [0, 1, 1, 2]);
    let digits =
        |n| String::from_iter(video.planes(n).unwrap()[..48].iter().map(|i| char::from(b'0' + i)));
    assert_eq!(digits(1), "111100110123111100110123111122333210111122333210");
    assert_eq!(digits(0), "111121110123111112111230111111222301111111113012");
    assert_eq!(
        video.frame(0).unwrap().row(0)[8..],
        [[0; 4], [255, 0, 0, 255], [0, 130, 0, 255], [4, 8, 65, 255]]
    );
    assert_eq!(
        video.frame(9).unwrap().row(0)[9..],
        [[0, 130, 0, 255], [4, 8, 65, 255], [40, 81, 121, 255]]
    );
    assert_eq!(open(SMACKER).frame(0).unwrap().pixel(8, 0), [0, 255, 255, 255]);
    assert_eq!(samples(&video), [4660, -2, 4661, -2, -32768, 300]);
    assert_eq!(video.verify(), Ok(()));
}

#[test]
fn smacker_flags_add_a_ring_frame_and_double_the_rows() {
    let mut bytes = SMACKER.to_vec();
    (bytes[12], bytes[20]) = (1, 1 | 4);
    let (video, plain) = (open(&bytes), open(SMACKER).frame(1).unwrap());
    assert_eq!((video.frames(), video.height()), (2, 8));
    assert_eq!(*video.frame(1).unwrap(), plain.resized(12, 8));
}

#[test]
fn a_truncated_video_plays_its_whole_frames() {
    for whole in [SMACKER, BINK] {
        let video = open(&whole[..whole.len() - 1]);
        assert_eq!((video.frames(), video.frame(1)), (1, open(whole).frame(0)));
        assert_eq!(
            video.verify().unwrap_err().to_string(),
            "clip: truncated: it has 1 of 2 frames"
        );
    }
}

#[test]
fn bink_has_every_kind_of_block_and_both_sound_codecs() {
    let cases = [
        (
            BINK,
            ["4ce4b34805e9baadb13b8163a87aeaff", "fc9ea1f254473cfe0536cab09f24a057"],
            [2663, 1158, 825, -668, 1907, 695],
        ),
        (
            BINK_ALPHA,
            ["67679ba7b314f0234cd8d49ab9896ea5", "f14cde66579dae49afbf24e8ad94182b"],
            [4452, 4450, 2173, 2163, 1298, 1191],
        ),
    ];
    for (bytes, sums, expected) in cases {
        let video = open(bytes);
        for number in [1, 0, 1] {
            assert_eq!(md5(&video.planes(number).unwrap()), sums[number as usize]);
        }
        // A read from the middle must fade in from the chunk before, as playing through does.
        let mut late = Vec::new();
        open(bytes).sound().unwrap().unwrap().read(485..960, &mut late);
        let samples = samples(&video);
        assert_eq!(samples[485..], late);
        for (at, expected) in [0, 1, 200, 201, 488, 489].into_iter().zip(expected) {
            assert!(samples[at].abs_diff(expected) <= 1, "sample {at} is {}", samples[at]);
        }
        assert_eq!(video.verify(), Ok(()));
    }
}

#[test]
fn bink_colours_are_limited_range_bt601() {
    for video in [open(BINK), open(BINK_ALPHA)] {
        let (width, height) = (video.width() as usize, video.height() as usize);
        let (planes, picture) = (video.planes(1).unwrap(), video.frame(1).unwrap());
        let (luma, rest) = planes.split_at(width * height);
        let (chroma, alpha) = rest.split_at(2 * width.div_ceil(2) * height.div_ceil(2));
        for (at, pixel) in picture.pixels().iter().enumerate() {
            let small = at / width / 2 * width.div_ceil(2) + at % width / 2;
            let [u, v] = [small, small + chroma.len() / 2].map(|at| f64::from(chroma[at]) - 128.0);
            let l = 1.164383 * (f64::from(luma[at]) - 16.0);
            let exact =
                [l + 1.596027 * v, l - 0.391762 * u - 0.812968 * v, l + 2.017232 * u, 255.0];
            let most = f64::from(alpha.get(at).copied().unwrap_or(255));
            for (&got, exact) in pixel.iter().zip(exact) {
                assert!((f64::from(got) - exact.clamp(0.0, most)).abs() < 0.6, "{got}, {exact}");
            }
        }
    }
}

#[test]
fn a_damaged_bink_frame_shows_the_one_before() {
    let mut bytes = BINK.to_vec();
    bytes[0x11c..].fill(0xff);
    let video = open(&bytes);
    assert_eq!(video.frame(1), open(BINK).frame(0));
    assert!(video.fault().unwrap().to_string().starts_with("clip: frame 1 at byte 0xf0: "));
    let refusal = Video::open(file(b"BIKb....")).unwrap_err().to_string();
    assert_eq!(refusal, "clip: BIKb video is not played; SMK2, SMK4 and BIKf to BIKi are");
}

#[test]
fn damaged_videos_are_survived() {
    for original in [SMACKER, BINK, BINK_ALPHA] {
        mutate(original, 1500, |bytes| {
            let Ok(video) = Video::open(file(bytes)) else { return false };
            // Huge pictures and sounds are legal, and only slow the test.
            let long = video.sound().ok().flatten().is_some_and(|sound| sound.frames() > 1 << 16);
            if long || video.width() * video.height() > 1 << 14 {
                return false;
            }
            let first = video.frame(0);
            let sound = video.verify().is_ok();
            _ = video.frame(1);
            assert_eq!(video.frame(0), first);
            sound
        });
    }
}

pub fn random_clip(rng: &mut Rng) -> (Clip, Sound) {
    let (width, height) = (4 * rng.random_range(1..40), 4 * rng.random_range(1..12));
    let mut frame = Frame { palette: Vec::new(), indices: vec![0; (width * height) as usize] };
    let frames = Vec::from_iter((0..rng.random_range(1..6)).map(|_| {
        if rng.random() {
            frame.palette = (0..256).map(|_| [(); 3].map(|()| rng.random_range(0..64))).collect();
        }
        for _ in 0..rng.random_range(0..3) {
            let (from, colours) =
                (rng.random_range(0..frame.indices.len()), [1, 2, 255][rng.random_range(0..3)]);
            frame.indices[from..].fill_with(|| 255 - rng.random_range(0..colours));
        }
        frame.clone()
    }));
    let channels = rng.random_range(1..=2);
    let noise = (0..channels * rng.random_range(1..3000))
        .map(|_| rng.random::<i16>() >> rng.random_range(0..16));
    let noise = noise.collect();
    (Clip { width, height, frame_us: 66_660, frames }, Sound::pcm(1000, channels, noise).unwrap())
}

#[test]
fn smacker_round_trips() {
    for_seeds(40, |rng| {
        let (clip, sound) = random_clip(rng);
        let video = open(&smacker::encode(&clip, Some(&sound)).unwrap());
        assert_eq!(
            (video.frames() as usize, video.frame_duration()),
            (clip.frames.len(), (6666, 100_000))
        );
        for (frame, number) in clip.frames.iter().zip(0..) {
            let expected =
                Vec::from_iter(frame.indices.iter().flat_map(|&index| frame.colour(index)));
            assert!(rgb(&video.frame(number).unwrap()) == expected);
        }
        assert!(samples(&video) == sound.samples().unwrap());
        assert_eq!(video.verify(), Ok(()));
    });
}

#[test]
fn pictures_keep_their_outline_and_nearly_their_colours() {
    let picture = Picture::from_fn(61, 62, |x, y| match (x, y) {
        (0, _) => [0; 4],
        (_, 0) => [0, 255, 255, 255],
        _ => [4 * x as u8, 4 * y as u8, 90, 255],
    });
    let clip = Clip::from_pictures(std::slice::from_ref(&picture), 100_000).unwrap();
    let video = Video::open_keyed(file(&smacker::encode(&clip, None).unwrap())).unwrap();
    assert!(!video.has_sound());
    let (shown, wanted) = (video.frame(0).unwrap(), picture.cropped(0, 0, 64, 64));
    assert_eq!(shown.bytes().len(), wanted.bytes().len());
    assert!(shown.bytes().iter().zip(wanted.bytes()).all(|(a, b)| a.abs_diff(*b) <= 14));
}

#[test]
#[cfg_attr(not(test_data), ignore = "needs WAYFARER_TEST_DATA")]
fn real_videos_decode_to_ffmpegs_checksums() {
    let folder =
        std::path::Path::new(option_env!("WAYFARER_TEST_DATA").unwrap_or("")).join("video");
    let expected: serde_json::Value =
        serde_json::from_slice(&std::fs::read(folder.join("expected.json")).unwrap()).unwrap();
    let files = expected["files"].as_object().unwrap();
    assert_eq!(files.len(), 10);
    for (name, facts) in files {
        let video = Video::open(File::open(&folder.join(name)).unwrap()).unwrap();
        let (seconds, frames) = video.frame_duration();
        let rate = [0, 1].map(|at| facts["frame_rate"][at].as_u64().unwrap());
        assert_eq!(u64::from(frames) * rate[1], u64::from(seconds) * rate[0], "{name}");
        let frame = |n| {
            if facts["pix_fmt"] == "rgb24" {
                rgb(&video.frame(n).unwrap())
            } else {
                video.planes(n).unwrap()
            }
        };
        let mut all = Md5::new();
        (0..video.frames()).for_each(|number| all.update(frame(number)));
        assert_eq!(
            all.finalize()[..],
            super::hex(facts["all_frames_md5"].as_str().unwrap()),
            "{name}"
        );
        assert_eq!(facts["frame_md5"]["1"], md5(&frame(1)), "{name}");

        let audio = &facts["audio"];
        assert_eq!(video.has_sound(), !audio.is_null(), "{name}");
        if let Some(sound) = video.sound().unwrap() {
            assert_eq!(
                (&audio["rate"], &audio["samples_per_channel"]),
                (&sound.rate().into(), &sound.frames().into())
            );
            let samples = sound.samples().unwrap();
            match audio["probes"].as_object() {
                None => assert_eq!(
                    audio["md5"],
                    md5(&Vec::from_iter(samples.iter().map(|s| (s >> 8) as u8 ^ 128)))
                ),
                Some(probes) => {
                    for (frame, values) in probes {
                        let got =
                            &samples[frame.parse::<usize>().unwrap() * sound.channels() as usize..];
                        for (&got, wanted) in got.iter().zip(values.as_array().unwrap()) {
                            assert!(
                                wanted.as_i64().unwrap().abs_diff(got.into()) <= 1,
                                "{name} at {frame}"
                            );
                        }
                    }
                }
            }
        }
        assert_eq!(video.fault(), None);
    }
}
