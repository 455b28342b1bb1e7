//! The unpackers.

use crate::resource::build::encode::{self, Resets};
use crate::resource::unpack::Method;
use proptest::prelude::*;
use wayfarer_core::hash::mix;

/// Bytes from binary digits, spaces aside.
fn high_first(digits: &str) -> Vec<u8> {
    let digits: Vec<_> = digits.bytes().filter(|&it| it != b' ').collect();
    let byte =
        |bits: &[u8]| bits.iter().enumerate().map(|(at, bit)| (bit - b'0') << (7 - at)).sum();
    digits.chunks(8).map(byte).collect()
}

/// FFmpeg packed these as the pixels of a GIF and a TIFF, whose LZW is that of SCI0 and of SCI1.
const LZW: [(Method, &[u8]); 2] = [
    (Method::Lzw, include_bytes!("low-first.lzw")),
    (Method::Lzw1, include_bytes!("high-first.lzw")),
];

#[test]
fn lzw_widens_its_codes_as_another_encoder_does() {
    let mut plain: Vec<_> = (0..1500u32).map(|it| ((it * it / 7 + it / 90) % 61) as u8).collect();
    plain.resize(1600, 0);
    for (method, packed) in LZW {
        assert!(method.unpack(packed.into(), 1600).unwrap() == plain, "{method:?}");
        assert!(method.unpack(packed.into(), 1590).unwrap() == plain[..1590]);
        assert!(method.unpack(packed.into(), 1601).is_err());
    }
}

#[test]
fn huffman_follows_links_and_takes_literals() {
    // 0 is `a`, 10 is `b`, and 11 comes before a byte.
    let tree = vec![4, b'$', 0, 0x12, b'a', 0, 0, 0x10, b'b', 0];
    let packed = [tree, high_first("0 10 11 01100011 0 11 00100100")].concat();
    assert_eq!(Method::Huffman.unpack(packed.clone(), 4).unwrap(), b"abca");
    assert!(Method::Huffman.unpack(packed, 5).is_err());
}

#[test]
fn implode_reads_the_example_of_its_description() {
    let packed = vec![0x00, 0x04, 0x82, 0x24, 0x25, 0x8f, 0x80, 0x7f];
    assert_eq!(Method::Dcl.unpack(packed.clone(), 13).unwrap(), b"AIAIAIAIAIAIA");
    assert_eq!(Method::Dcl.unpack(packed[..6].into(), 5).unwrap(), b"AIAIA");
    assert!(Method::Dcl.unpack(packed, 14).is_err());
}

#[test]
fn lzs_has_two_kinds_of_distance_and_long_lengths() {
    let packed = high_first("0 01100001 0 01100010 11 0000010 01 10 00000000001 1111 1111 0001");
    assert_eq!(Method::Lzs.unpack(packed, 29).unwrap(), [&b"ababa"[..], &[b'a'; 24]].concat());
}

#[test]
fn a_view_is_put_together_from_its_parts() {
    // Two loops, the second a mirror, and one cel of 5 by 1: two pixels, a run of two, a gap.
    let cel = [5, 0, 1, 0, 0, 0, 9];
    let stream = [&[18, 0, 2, 1, 2, 0, 7, 0, 0, 0, 1, 0, 1][..], &cel, &[6, 0]];
    let stream = [&stream.concat()[..], &[2, 0x82, 0xc1], &[11, 12, 13]].concat();
    let head = [2, 0x80, 2, 0, 7, 0, 0, 0, 12, 0, 12, 0, 1, 0, 0, 0, 18, 0];
    let view = [&head[..], &cel, &[0, 2, 11, 12, 0x82, 13, 0xc1]].concat();
    let packed = encode::lzw1(&stream, Resets::WhenFull);
    assert_eq!(Method::View.unpack(packed.clone(), view.len()).unwrap(), view);
    assert_eq!(encode::view(&view), Some((packed, view)));
}

#[test]
fn junk_never_panics() {
    use Method::*;
    let mut unpacked = 0;
    for seed in 0..300 {
        let mut junk: Vec<_> = (0..60).map(|at| mix(seed, at << 32) as u8).collect();
        junk[..2].copy_from_slice(&[seed as u8 % 3, 4]);
        let methods = [Lzw, Lzw1, Huffman, View, Picture, Dcl, Lzs];
        unpacked += methods.iter().flat_map(|method| method.unpack(junk.clone(), 6)).count();
    }
    assert!((1..2100).contains(&unpacked));
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 24,
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        ..ProptestConfig::default()
    })]

    /// The longer ones fill the table of LZW.
    #[test]
    fn what_is_packed_unpacks(seed: u64, size in 0..30_000usize, letters in 1..40u64) {
        let plain: Vec<_> = (0..size).map(|at| (mix(seed, at as u64) % letters) as u8).collect();
        let mut packed = vec![(Method::Huffman, encode::huffman(&plain)), (Method::Dcl, encode::dcl(&plain))];
        for resets in [Resets::WhenFull, Resets::Never] {
            packed.push((Method::Lzw, encode::lzw(&plain, resets)));
            packed.push((Method::Lzw1, encode::lzw1(&plain, resets)));
        }
        for (method, bytes) in packed {
            prop_assert!(method.unpack(bytes, size).is_ok_and(|it| it == plain), "{method:?}");
        }
    }
}
