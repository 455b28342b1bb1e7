//! The pictures inside an off4: spans of opaque pixels, packed with LZSS.

use super::Indexed;
use wayfarer_core::{Error, Result};

const WINDOW: usize = 0xfff;
const LONGEST_SHORT_COPY: usize = 17;
const LONGEST_COPY: usize = 255 + 18;

pub fn read(packed: &[u8], width: u16, height: u16) -> Result<Indexed> {
    let mut picture = Indexed::transparent(width, height)?;
    let area = picture.pixels.len();
    // A stream need not end where its picture does, so damage counts only if pixels are missing.
    let mut spans = Vec::new();
    let ended = unpack(packed, 3 * area + 512, &mut spans).is_some();
    let (mut rest, mut at) = (&spans[..], 0);
    while let [skip, count, tail @ ..] = rest
        && at < area
    {
        let (indices, tail) = tail.split_at(tail.len().min((*count).into()));
        at += usize::from(*skip);
        for (pixel, &index) in picture.pixels[at.min(area)..].iter_mut().zip(indices) {
            *pixel = Some(index);
        }
        (rest, at) = (tail, at + indices.len());
    }
    if at < area && !ended {
        return Err(Error::invalid(format!("the data breaks off at pixel {at} of {area}")));
    }
    Ok(picture)
}

pub fn write(picture: &Indexed) -> Vec<u8> {
    let mut spans = Vec::new();
    let mut rest = &picture.pixels[..];
    // The packer starts with three literal bytes, so even an empty picture needs that many.
    while !rest.is_empty() || spans.len() < 3 {
        let skip = rest.iter().take(255).take_while(|pixel| pixel.is_none()).count();
        let indices: Vec<u8> = rest[skip..].iter().take(255).map_while(|pixel| *pixel).collect();
        spans.extend([skip as u8, indices.len() as u8]);
        rest = &rest[skip + indices.len()..];
        spans.extend(indices);
    }
    pack(&spans)
}

/// Unpacks up to about `most` bytes; `None` if the stream is cut short or copies from nowhere.
fn unpack(packed: &[u8], most: usize, out: &mut Vec<u8>) -> Option<()> {
    let mut input = packed.iter().copied();
    out.extend(input.by_ref().take(3));
    while out.len() < most {
        let control = input.next()?;
        for bit in (0..8).rev() {
            if control >> bit & 1 == 0 {
                out.push(input.next()?);
                continue;
            }
            let token = usize::from(u16::from_le_bytes([input.next()?, input.next()?]));
            let length = match (token & WINDOW, token >> 12) {
                (0, _) => return Some(()),
                (_, 0) => usize::from(input.next()?) + 18,
                (_, short) => short + 2,
            };
            let from = out.len().checked_sub(token & WINDOW)?;
            (from..from + length).for_each(|at| out.push(out[at]));
        }
    }
    Some(())
}

/// Packs at least three bytes, copying from the last place where the next three were seen.
fn pack(bytes: &[u8]) -> Vec<u8> {
    let mut out = bytes[..3].to_vec();
    let mut last_seen = wayfarer_core::hash::Table::<&[u8], usize>::default();
    let mut at = 3;
    loop {
        let control = out.len();
        out.push(0);
        for bit in (0..8).rev() {
            if at == bytes.len() {
                out[control] |= 1 << bit;
                out.extend([0, 0]);
                return out;
            }
            let from = bytes.get(at..at + 3).and_then(|key| last_seen.insert(key, at));
            let Some(from) = from.filter(|from| at - from <= WINDOW) else {
                out.push(bytes[at]);
                at += 1;
                continue;
            };
            let pairs = bytes[from..].iter().zip(&bytes[at..]).take(LONGEST_COPY);
            let length = pairs.take_while(|(a, b)| a == b).count();
            out[control] |= 1 << bit;
            if length <= LONGEST_SHORT_COPY {
                out.extend((((length - 2) << 12 | (at - from)) as u16).to_le_bytes());
            } else {
                out.extend(((at - from) as u16).to_le_bytes());
                out.push((length - 18) as u8);
            }
            at += length;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn copies_overlap_and_have_two_forms() {
        let mut out = Vec::new();
        let packed = [1, 2, 3, 0b1110_0000, 0x02, 0x10, 0x01, 0x00, 0x01, 0, 0];
        assert_eq!(unpack(&packed, 99, &mut out), Some(()));
        assert_eq!(out, [&[1, 2, 3, 2, 3, 2][..], &[2; 19]].concat());
    }

    #[test]
    fn a_picture_that_overruns_or_lacks_an_end_is_clipped() {
        assert_eq!(read(&[1, 3, 7, 0, 8, 9], 2, 1).unwrap().pixels, [None, Some(7)]);
        assert!(read(&[1, 3, 7, 0, 8, 9], 9, 1).is_err());
    }
}
