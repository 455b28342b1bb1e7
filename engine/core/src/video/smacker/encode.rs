//! Writing SMK2 files that every known decoder reads alike.

use super::tree::Code;
use super::{FULL, HAS_PALETTE, KEY, SKIP, SOLID, TWO_COLOUR, run_length, sound, widen};
use crate::audio::Sound;
use crate::bytes::Writer;
use crate::gfx::{Colour, Picture};
use crate::video::bits::BitWriter;
use crate::video::{Quantiser, check_size};
use crate::{Error, Result};

/// The trees, in the file's order.
const MASKS: u8 = 0;
const COLOURS: u8 = 1;
const PAIRS: u8 = 2;
const RUNS: u8 = 3;

/// More frames of sound in a chunk could make its trees too deep for FFmpeg.
const MOST_CHUNK_FRAMES: u64 = 800_000;

/// What [`encode`] stores, without loss.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Clip {
    /// Both sides are multiples of 4.
    pub width: u32,
    pub height: u32,
    /// How long a frame lasts, in microseconds. The file holds whole tens.
    pub frame_us: u32,
    pub frames: Vec<Frame>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Frame {
    /// Up to 256 colours of 6 bits a channel.
    pub palette: Vec<[u8; 3]>,
    pub indices: Vec<u8>,
}

impl Clip {
    /// Reduces pictures to one palette. What is less than half opaque takes the colour [`KEY`], as
    /// does the margin that brings every frame to the same multiple of 4.
    pub fn from_pictures(pictures: &[Picture], frame_us: u32) -> Result<Self> {
        let side = |of: fn(&Picture) -> u32| pictures.iter().map(of).max().unwrap_or(0);
        let [width, height] =
            [Picture::width, Picture::height].map(|of| side(of).next_multiple_of(4));
        check_size(width, height, pictures.len())?;
        let key = KEY.map(|part| part >> 2);
        let solid = |pixel: &[u8; 4]| {
            let Colour { r, g, b, a } = Colour::from_premultiplied(*pixel);
            (a >= 128).then_some([r, g, b].map(|part| ((u32::from(part) * 63 + 127) / 255) as u8))
        };
        // One index is the key, and one stays unused so that the trees have words to spare.
        let mut quantiser =
            Quantiser::fit(pictures.iter().flat_map(Picture::pixels).filter_map(solid), 254);
        let visible = quantiser.colours.iter().map(|&c| if c == key { [1, 63, 63] } else { c });
        let palette = Vec::from_iter([key].into_iter().chain(visible));
        let frames = pictures.iter().map(|picture| {
            let padded = picture.cropped(0, 0, width, height);
            let colours = padded.pixels().iter().map(solid);
            let indices = colours.map(|colour| colour.map_or(0, |c| 1 + quantiser.index(c)));
            Frame { palette: palette.clone(), indices: indices.collect() }
        });
        Ok(Self { width, height, frame_us, frames: frames.collect() })
    }
}

impl Frame {
    /// The colour of an index, as a player shows it.
    pub fn colour(&self, index: u8) -> [u8; 3] {
        self.palette.get(usize::from(index)).copied().unwrap_or_default().map(widen)
    }
}

/// A whole file. Sound that outlasts the pictures rides on the last frames.
pub fn encode(clip: &Clip, sound: Option<&Sound>) -> Result<Vec<u8>> {
    check(clip)?;
    let before = |number: usize| number.checked_sub(1).map(|before| &clip.frames[before]);
    let words = |number| frame_words(&clip.frames[number], before(number), clip.width as usize);
    let words = Vec::from_iter((0..clip.frames.len()).map(words));
    let mut counts = [(); 4].map(|()| vec![0; 1 << 16]);
    for &(tree, word) in words.iter().flatten() {
        counts[usize::from(tree)][usize::from(word)] += 1;
    }
    let codes = counts.map(|counts| Code::new(&counts));
    let chunks = sound.map_or(Ok(Vec::new()), |sound| cut_sound(clip, sound))?;

    let (mut packets, mut contents) = (Vec::new(), Vec::new());
    for (number, (frame, words)) in clip.frames.iter().zip(&words).enumerate() {
        let (mut packet, mut content) = (Vec::new(), 0);
        if before(number).is_none_or(|before| before.palette != frame.palette) {
            packet.push(193);
            packet.extend(frame.palette.as_flattened());
            packet.resize(4 * 193, 0);
            content |= HAS_PALETTE;
        }
        if let (Some(sound), Some(samples)) = (sound, chunks.get(number)) {
            packet.extend(sound::encode_chunk(samples, sound.channels() as usize));
            content |= 2;
        }
        let mut bits = BitWriter::default();
        words.iter().for_each(|&(tree, word)| codes[usize::from(tree)].write(&mut bits, word));
        packet.extend(bits.finish());
        packets.push(packet);
        contents.push(content);
    }

    let mut trees = BitWriter::default();
    let table_sizes = codes.each_ref().map(|code| code.write_word_tree(&mut trees));
    let trees = trees.finish();
    let mut out = Writer::default();
    out.bytes(b"SMK2").u32(clip.width).u32(clip.height).u32(packets.len() as u32);
    out.i32(-((clip.frame_us / 10) as i32)).u32(0);
    let largest_chunk = chunks.iter().map(|samples| 2 * samples.len()).max().unwrap_or(0);
    out.u32(largest_chunk as u32).bytes(&[0; 6 * 4]).u32(trees.len() as u32);
    for size in table_sizes {
        out.u32(size.map_err(Error::limit)?);
    }
    out.u32(sound.map_or(0, |sound| sound::format_word(sound.rate(), sound.channels() as usize)));
    out.bytes(&[0; 7 * 4]);
    packets.iter().for_each(|packet| _ = out.u32(packet.len() as u32));
    out.bytes(&contents).bytes(&trees).bytes(&packets.concat());
    Ok(out.0)
}

fn check(&Clip { width, height, frame_us, ref frames }: &Clip) -> Result<()> {
    check_size(width, height, frames.len())?;
    if frames.is_empty() || frame_us < 10 || width % 4 != 0 || height % 4 != 0 {
        return Err(Error::invalid(format!(
            "Smacker needs frames that take time and sides that are multiples of 4, \
             not {} frames of {width}x{height} and {frame_us} microseconds",
            frames.len()
        )));
    }
    let fits = |Frame { palette, indices }: &Frame| {
        let six_bits = palette.as_flattened().iter().all(|&part| part < 64);
        six_bits && palette.len() <= 256 && indices.len() == (width * height) as usize
    };
    match frames.iter().position(|frame| !fits(frame)) {
        Some(bad) => Err(Error::invalid(format!("frame {bad} has the wrong size or palette"))),
        None => Ok(()),
    }
}

/// One chunk for each frame until the sound ends. Players expect it to run a second ahead.
fn cut_sound(clip: &Clip, sound: &Sound) -> Result<Vec<Vec<i16>>> {
    let (samples, channels) = (sound.samples()?, sound.channels() as usize);
    let (rate, count) = (u64::from(sound.rate()), clip.frames.len() as u64);
    let step = (rate * u64::from(clip.frame_us)).div_ceil(1_000_000);
    let step = step.max(sound.frames().saturating_sub(rate).div_ceil(count));
    if (rate + step).min(sound.frames()) > MOST_CHUNK_FRAMES {
        return Err(Error::limit("the sound is too long for so few frames"));
    }
    let (first, rest) = samples.split_at(samples.len().min((rate + step) as usize * channels));
    let chunks = [first].into_iter().chain(rest.chunks(step as usize * channels));
    Ok(chunks.filter(|chunk| !chunk.is_empty()).map(<[i16]>::to_vec).collect())
}

type Block = [u8; 16];

/// The words of a frame, each with its tree.
fn frame_words(frame: &Frame, before: Option<&Frame>, width: usize) -> Vec<(u8, u16)> {
    let block = |frame: &Frame, number: usize| -> Block {
        let corner = number / (width / 4) * 4 * width + number % (width / 4) * 4;
        std::array::from_fn(|at| frame.indices[corner + at / 4 * width + at % 4])
    };
    let blocks = Vec::from_iter((0..frame.indices.len() / 16).map(|number| {
        let new = block(frame, number);
        let same = before.is_some_and(|before| block(before, number) == new);
        (if same { SKIP } else { run_kind(&new) }, new)
    }));
    let mut words = Vec::new();
    for mut alike in blocks.chunk_by(|a, b| a.0 == b.0) {
        while let Some(code) = (0..64).rfind(|&code| run_length(code) <= alike.len()) {
            let (run, rest) = alike.split_at(run_length(code));
            words.push((RUNS, run[0].0 | code << 2));
            run.iter().for_each(|(kind, block)| block_words(*kind, block, &mut words));
            alike = rest;
        }
    }
    words
}

fn second_colour(block: &Block) -> Option<u8> {
    block.iter().copied().find(|&index| index != block[0])
}

/// The run's word, without its length.
fn run_kind(block: &Block) -> u16 {
    match second_colour(block) {
        None => SOLID | u16::from(block[0]) << 8,
        Some(second) if block.iter().all(|index| [block[0], second].contains(index)) => TWO_COLOUR,
        Some(_) => FULL,
    }
}

fn block_words(kind: u16, block: &Block, words: &mut Vec<(u8, u16)>) {
    if kind == TWO_COLOUR {
        let colours = [block[0], second_colour(block).unwrap_or(0)];
        let mask = block.iter().rfold(0, |mask, &index| mask << 1 | u16::from(index != block[0]));
        words.extend([(COLOURS, u16::from_le_bytes(colours)), (MASKS, mask)]);
    } else if kind == FULL {
        for &[a, b, c, d] in block.as_chunks().0 {
            words.extend([[c, d], [a, b]].map(|pair| (PAIRS, u16::from_le_bytes(pair))));
        }
    }
}
