//! The unpackers.

use crate::unpack::{LZS, readings};

/// Bytes from binary digits, spaces aside.
pub fn high_first(digits: &str) -> Vec<u8> {
    let digits: Vec<_> = digits.bytes().filter(|&it| it != b' ').collect();
    let byte =
        |bits: &[u8]| bits.iter().enumerate().map(|(at, bit)| (bit - b'0') << (7 - at)).sum();
    digits.chunks(8).map(byte).collect()
}

/// FFmpeg packed these as the pixels of a GIF and a TIFF, whose LZW is that of SCI0 and of SCI1.
const LZW: [(u32, &[u8]); 2] =
    [(1, include_bytes!("low-first.lzw")), (2, include_bytes!("high-first.lzw"))];

#[test]
fn lzw_widens_its_codes_as_another_encoder_does() {
    let mut plain: Vec<_> = (0..1500u32).map(|it| ((it * it / 7 + it / 90) % 61) as u8).collect();
    plain.resize(1600, 0);
    for (method, packed) in LZW {
        assert!(readings(method, packed, 1600)[0] == plain, "{method}");
    }
}

#[test]
fn huffman_follows_links_and_takes_literals() {
    // 0 is `a`, 10 is `b`, and 11 comes before a byte.
    let tree = vec![4, b'$', 0, 0x12, b'a', 0, 0, 0x10, b'b', 0];
    let packed = [tree, high_first("0 10 11 01100011 0 11 00100100")].concat();
    assert!(readings(2, &packed, 4).contains(&b"abca".into()));
    assert!(!readings(2, &packed, 5).iter().any(|it| it.starts_with(b"abca")));
}

#[test]
fn implode_reads_the_example_of_its_description() {
    let packed = [0x00, 0x04, 0x82, 0x24, 0x25, 0x8f, 0x80, 0x7f];
    assert_eq!(readings(18, &packed, 13), [b"AIAIAIAIAIAIA"]);
}

#[test]
fn lzs_has_two_kinds_of_distance_and_long_lengths() {
    let packed = high_first("0 01100001 0 01100010 11 0000010 01 10 00000000001 1111 1111 0001");
    assert_eq!(readings(LZS, &packed, 29), [[&b"ababa"[..], &[b'a'; 24]].concat()]);
}

#[test]
fn junk_never_panics() {
    let mut unpacked = 0;
    for seed in 0..300 {
        let mut junk: Vec<_> =
            (0..60).map(|at| wayfarer_core::hash::mix(seed, at << 32) as u8).collect();
        junk[..2].copy_from_slice(&[seed as u8 % 3, 4]);
        unpacked += [1, 2, 18, LZS].iter().flat_map(|&method| readings(method, &junk, 6)).count();
    }
    assert!((1..1200).contains(&unpacked));
}
