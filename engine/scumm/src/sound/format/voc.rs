//! Creative's VOC files, of unsigned 8-bit mono.

use wayfarer_core::audio::{Encoding, Sound};
use wayfarer_core::vfs::File;
use wayfarer_core::{Error, Result, limits};

const SIGNATURE: &[u8] = b"Creative Voice File";
const HEADER: u64 = 26;
const MOST_BLOCKS: usize = 4096;

/// The VOC file at an offset, and where it ends.
pub fn read(file: &File, offset: u64) -> Result<(Sound, u64)> {
    if !file.read_range(offset, HEADER)?.starts_with(SIGNATURE) {
        return Err(Error::invalid(format!("there is no VOC file at byte {offset}")));
    }
    blocks(file, offset + HEADER)
}

/// The blocks from an offset on, and where they end.
pub fn blocks(file: &File, mut offset: u64) -> Result<(Sound, u64)> {
    let (mut rate, mut next_rate) = (None, None);
    let mut pieces = Vec::new();
    for _ in 0..MOST_BLOCKS {
        let Ok(&[kind @ 1..=9, a, b, c]) = file.read_range(offset, 4).as_deref() else { break };
        let start = offset + 4;
        let block =
            file.slice(start, (file.len() - start).min(u32::from_le_bytes([a, b, c, 0]).into()))?;
        offset = start + block.len();
        let (own_rate, header) = match (kind, &block.head(12)?[..]) {
            (1, &[code, _, ..]) => (next_rate.take().unwrap_or(rate_of(code)), 2),
            (9, &[a, b, c, d, _, _, _, _, _, _, _, _]) => (u32::from_le_bytes([a, b, c, d]), 12),
            (8, &[low, high, ..]) => {
                next_rate =
                    Some(256_000_000 / (65_536 - u32::from(u16::from_le_bytes([low, high]))));
                continue;
            }
            _ => continue,
        };
        rate.get_or_insert(own_rate);
        pieces.push(block.slice(header, block.len() - header)?);
    }
    let samples = match &pieces[..] {
        [only] => only.clone(),
        _ => {
            limits::SOUND_SAMPLES.check(pieces.iter().map(File::len).sum::<u64>())?;
            let all = pieces.iter().map(File::read_all).collect::<Result<Vec<_>>>()?;
            File::from_bytes(file.name(), all.concat())
        }
    };
    let rate = rate.ok_or_else(|| Error::invalid("a VOC file has no samples"))?;
    Ok((Sound::plain(samples, rate, 1, Encoding::Unsigned8)?, offset + 1))
}

fn rate_of(code: u8) -> u32 {
    match code {
        0xA5 | 0xA6 => 11025,
        0xD2 | 0xD3 => 22050,
        _ => 1_000_000 / (256 - u32::from(code)),
    }
}
