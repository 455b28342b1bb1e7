//! Packs resources in each of Sierra's ways. No freely available game uses them.

use crate::resource::unpack::dcl::{Code, DISTANCES, LENGTHS, LITERALS};
use crate::resource::{Message, word};
use std::collections::BTreeMap;
use wayfarer_core::bytes::Writer;

#[derive(Default)]
struct Bits(Vec<bool>);

impl Bits {
    fn high_first(&mut self, value: usize, width: usize) {
        self.0.extend((0..width).rev().map(|bit| (value >> bit) & 1 != 0));
    }

    fn low_first(&mut self, value: usize, width: usize) {
        self.0.extend((0..width).map(|bit| (value >> bit) & 1 != 0));
    }

    fn bytes_from_low_bit(&self) -> Vec<u8> {
        let byte = |bits: &[bool]| bits.iter().rev().fold(0, |high, &bit| 2 * high + u8::from(bit));
        self.0.chunks(8).map(byte).collect()
    }

    fn bytes_from_high_bit(&self) -> Vec<u8> {
        self.bytes_from_low_bit().into_iter().map(u8::reverse_bits).collect()
    }
}

/// What an LZW stream does once its table is full. It does not start with a reset, which
/// ScummVM 2.7.0 would take for a byte in LZW1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Resets {
    WhenFull,
    Never,
}

/// The codes, each with its width. The first `narrow` after a reset have nine bits.
fn lzw_codes(plain: &[u8], narrow: usize, resets: Resets) -> Vec<(usize, usize)> {
    const RESET: usize = 256;
    const END: usize = 257;
    const ENTRIES: usize = 4096 - 258;
    let width = |sent: usize| {
        9 + [narrow, narrow + 512, narrow + 1536].iter().filter(|&&most| sent >= most).count()
    };
    let mut codes = Vec::new();
    let mut table = BTreeMap::new();
    let mut sent = 0;
    let mut bytes = plain.iter().copied().peekable();
    while let Some(first) = bytes.next() {
        let mut code = usize::from(first);
        while let Some(&longer) = bytes.peek().and_then(|&next| table.get(&(code, next))) {
            code = longer;
            bytes.next();
        }
        codes.push((code, width(sent)));
        if let Some(&next) = bytes.peek().filter(|_| sent < ENTRIES) {
            table.insert((code, next), 258 + sent);
        }
        sent += 1;
        if sent == ENTRIES && resets == Resets::WhenFull {
            codes.push((RESET, 12));
            table.clear();
            sent = 0;
        }
    }
    codes.push((END, width(sent)));
    codes
}

pub fn lzw(plain: &[u8], resets: Resets) -> Vec<u8> {
    let mut bits = Bits::default();
    lzw_codes(plain, 255, resets).into_iter().for_each(|(code, width)| bits.low_first(code, width));
    bits.bytes_from_low_bit()
}

pub fn lzw1(plain: &[u8], resets: Resets) -> Vec<u8> {
    let mut bits = Bits::default();
    lzw_codes(plain, 254, resets)
        .into_iter()
        .for_each(|(code, width)| bits.high_first(code, width));
    bits.bytes_from_high_bit()
}

/// A comb with a pair of common bytes on each tooth. The commonest is the end value too.
pub fn huffman(plain: &[u8]) -> Vec<u8> {
    const TEETH: usize = 3;
    let mut counts = [0; 256];
    plain.iter().for_each(|&byte| counts[usize::from(byte)] += 1);
    let mut common: Vec<_> = (0..=u8::MAX).collect();
    common.sort_by_key(|&byte| std::cmp::Reverse(counts[usize::from(byte)]));
    common.truncate(2 * TEETH);
    let mut out = vec![4 * TEETH as u8, common[0]];
    for (tooth, pair) in common.chunks(2).enumerate() {
        let onwards = if tooth + 1 < TEETH { 4 } else { 0 };
        out.extend([0, 0x10 | onwards, 0, 0x12, pair[0], 0, pair[1], 0]);
    }
    let mut bits = Bits::default();
    let literal = |bits: &mut Bits, byte: u8| {
        bits.high_first(usize::MAX, TEETH);
        bits.high_first(byte.into(), 8);
    };
    for byte in plain {
        match common.iter().position(|own| own == byte) {
            Some(rank) => {
                bits.high_first(usize::MAX, rank / 2);
                bits.high_first(rank % 2, 2);
            }
            None => literal(&mut bits, *byte),
        }
    }
    literal(&mut bits, common[0]);
    [out, bits.bytes_from_high_bit()].concat()
}

/// With coded literals, which no game at hand has, and a window of 2 KiB.
pub fn dcl(plain: &[u8]) -> Vec<u8> {
    const WINDOW_BITS: usize = 5;
    fn symbol(bits: &mut Bits, code: &Code, symbol: usize) {
        let mut rank = code.symbols.iter().position(|&it| it == symbol).unwrap();
        let mut first = 0;
        for (width, count) in (1..).zip(code.counts) {
            if rank < count {
                return bits.high_first(!(first + rank), width);
            }
            rank -= count;
            first = 2 * (first + count);
        }
    }
    fn length(bits: &mut Bits, length: usize) {
        let extra = if length < 10 { 0 } else { (length - 8).ilog2() as usize };
        bits.low_first(1, 1);
        symbol(bits, &LENGTHS, if extra == 0 { length - 2 } else { extra + 7 });
        bits.low_first(length.saturating_sub(8 + (1 << extra)), extra);
    }
    let (mut bits, mut seen, mut at) = (Bits::default(), BTreeMap::new(), 0);
    while at < plain.len() {
        let before = seen.insert(&plain[at..plain.len().min(at + 2)], at).unwrap_or(at);
        let same = plain[before..].iter().zip(&plain[at..]).take(518).take_while(|(a, b)| a == b);
        let (distance, count) = (at - before, same.count());
        let low = if count == 2 { 2 } else { WINDOW_BITS };
        if count >= 2 && (1..=64 << low).contains(&distance) {
            length(&mut bits, count);
            symbol(&mut bits, &DISTANCES, (distance - 1) >> low);
            bits.low_first(distance - 1, low);
            at += count;
        } else {
            bits.low_first(0, 1);
            symbol(&mut bits, &LITERALS, plain[at].into());
            at += 1;
        }
    }
    length(&mut bits, 519);
    [vec![1, WINDOW_BITS as u8], bits.bytes_from_low_bit()].concat()
}

/// A message resource of format 2, 3 or 4.
pub fn messages(format: u32, messages: &[Message]) -> Vec<u8> {
    let (header, record) = [(6, 4), (8, 10), (10, 11)][format as usize - 2];
    let (mut out, mut texts) = (Writer::default(), Writer::default());
    out.u32(1000 * format + 101).0.resize(header - 2, 0);
    out.u16(messages.len() as u16);
    for Message { tuple, talker, text, reference } in messages {
        let end = out.0.len() + record;
        out.u8(tuple.noun).u8(tuple.verb);
        if format > 2 {
            out.u8(tuple.condition).u8(tuple.sequence).u8(*talker);
        }
        out.u16((header + record * messages.len() + texts.0.len()) as u16);
        if let Some(other) = reference.filter(|_| format == 4) {
            out.u8(other.noun).u8(other.verb).u8(other.condition);
        }
        out.0.resize(end, 0);
        texts.bytes(text).u8(0);
    }
    [out.0, texts.0].concat()
}

/// A cel's runs, with the control bytes apart from the pixels.
#[derive(Default)]
struct Runs {
    controls: Vec<u8>,
    pixels: Vec<u8>,
}

impl Runs {
    /// Takes runs until they cover `area` pixels, and returns their length.
    fn take(&mut self, woven: &[u8], area: usize) -> Option<usize> {
        let (mut at, mut covered) = (0, 0);
        while covered < area {
            let control = *woven.get(at)?;
            let (pixels, run) = match control {
                ..0x80 => (control, control),
                0x80..0xc0 => (1, control & 0x3f),
                0xc0.. => (0, control & 0x3f),
            };
            self.controls.push(control);
            self.pixels.extend(woven.get(at + 1..at + 1 + usize::from(pixels))?);
            at += 1 + usize::from(pixels);
            covered += usize::from(run);
        }
        Some(at)
    }
}

fn area(cel: &[u8]) -> Option<usize> {
    Some(usize::from(word(cel, 0)?) * usize::from(word(cel, 2)?))
}

/// Method 3, for a view of SCI1 with 256 colours. Also gives the view as it will unpack, which
/// holds the same cels and colours but may place them otherwise.
pub fn view(plain: &[u8]) -> Option<(Vec<u8>, Vec<u8>)> {
    let loops = usize::from(*plain.first()?);
    let (mirrored, unknown, palette) = (word(plain, 2)?, word(plain, 4)?, word(plain, 6)?);
    let (mut counts, mut headers, mut lengths) = (Vec::new(), Vec::new(), Writer::default());
    let mut runs = Runs::default();
    let (mut offsets, mut body, mut offset) = (Writer::default(), Writer::default(), 0);
    let start = 8 + 2 * loops;
    for index in 0..loops {
        if index >= 16 || (mirrored >> index) & 1 == 0 {
            offset = start + body.0.len();
            let at = usize::from(word(plain, 8 + 2 * index)?);
            let count = word(plain, at)?;
            counts.push(u8::try_from(count).ok()?);
            body.u16(count).u16(0);
            let mut cels = Writer::default();
            for cel in 0..usize::from(count) {
                let cel = plain.get(usize::from(word(plain, at + 4 + 2 * cel)?)..)?;
                let length = runs.take(cel.get(8..)?, area(cel)?)?;
                headers.extend(&cel[..7]);
                lengths.u16(length as u16);
                body.u16((offset + 4 + 2 * usize::from(count) + cels.0.len()) as u16);
                cels.bytes(&cel[..7]).u8(0).bytes(&cel[8..8 + length]);
            }
            body.bytes(&cels.0);
        }
        offsets.u16(offset as u16);
    }
    let mut colours = &[][..];
    let mut new_palette = 0;
    if palette != 0 {
        colours = plain.get(usize::from(palette) + 260..)?.get(..1024)?;
        new_palette = (start + body.bytes(b"PAL").0.len()) as u16;
        body.bytes(&Vec::from_iter(0..=u8::MAX)).bytes(headers.last_chunk::<4>()?).bytes(colours);
    }
    let mut result = Writer::default();
    result.u8(loops as u8).u8(0x80).u16(mirrored).u16(unknown).u16(new_palette);
    result.bytes(&offsets.0).bytes(&body.0);

    let mut stream = Writer::default();
    stream.u16((10 + counts.len() + headers.len() + colours.len()) as u16);
    stream.u8(loops as u8).u8(counts.len() as u8).u16(mirrored).u16(unknown).u16(new_palette);
    stream.u16(headers.len() as u16 / 7).bytes(&counts).bytes(&headers).bytes(colours);
    stream.bytes(&lengths.0).bytes(&runs.controls).bytes(&runs.pixels);
    Some((lzw1(&stream.0, Resets::WhenFull), result.0))
}

/// Method 4, for a picture of SCI1 that starts with a palette and has a cel at `command`.
pub fn picture(plain: &[u8], command: usize) -> Option<Vec<u8>> {
    let cel = plain.get(command..)?.strip_prefix(&[0xfe, 1, 0, 0, 0])?.get(2..)?;
    let mut runs = Runs::default();
    let length = runs.take(cel.get(8..)?, area(cel)?)?;
    let mut stream = Writer::default();
    stream.u16(length as u16).u16(command as u16).u16(runs.pixels.len() as u16).bytes(&cel[..7]);
    stream.bytes(plain.get(262..command)?).bytes(&cel[8 + length..]);
    stream.bytes(&runs.pixels).bytes(&runs.controls);
    Some(lzw1(&stream.0, Resets::WhenFull))
}
