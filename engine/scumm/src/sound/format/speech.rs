//! The file of speech and effects: LucasArts' own, or one that ScummVM's tools have compressed.

use super::voc;
use crate::resource::{Resources, Title};
use serde::{Deserialize, Serialize};
use wayfarer_core::audio::{Encoding, Sound};
use wayfarer_core::vfs::File;
use wayfarer_core::{Error, Result};

const BLOCK_HEADER: u32 = 8;
const MOST_MARK_BYTES: u32 = 4096;
/// One line of Fate of Atlantis is not what its header says.
const ODD_LINE: u64 = 0x76C_CBD4;

/// A sample as scripts name it.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Sample {
    pub offset: u32,
    /// Of the block of lip marks, with its header.
    pub marks_length: u32,
}

pub struct SpeechFile {
    file: File,
    /// For each compressed sample: its original offset, its new one, and the bytes of its marks
    /// and of its audio.
    table: Option<Vec<[u32; 4]>>,
    has_odd_line: bool,
}

impl SpeechFile {
    pub fn open(data: &Resources) -> Result<Option<Self>> {
        for stem in [&data.stem, "monster"] {
            for ending in ["sou", "sof", "sog", "so3"] {
                let Some(file) = data.vfs.open(format!("{stem}.{ending}"))? else { continue };
                let table = (ending != "sou").then(|| table(&file)).transpose()?;
                let has_odd_line = data.edition.is(Title::Atlantis);
                return Ok(Some(Self { file, table, has_odd_line }));
            }
        }
        Ok(None)
    }

    /// A sample's sound and its lip marks.
    pub fn read(&self, sample: Sample) -> Result<(Sound, Vec<u16>)> {
        let place = format_args!("{}, sample {}", self.file.name(), sample.offset);
        self.find(sample).map_err(|error| error.within(place))
    }

    /// Every sample, up to the first that is damaged.
    pub fn samples(&self) -> Vec<Sample> {
        if let Some(table) = &self.table {
            return table.iter().map(|&[offset, ..]| Sample { offset, marks_length: 0 }).collect();
        }
        let mut next = u64::from(BLOCK_HEADER);
        let walk = std::iter::from_fn(|| {
            let header = self.file.read_range(next, BLOCK_HEADER.into()).ok()?;
            let marks_length = u32::from_be_bytes(*header.strip_prefix(b"VCTL")?.first_chunk()?);
            let sample = Sample { offset: next.try_into().ok()?, marks_length };
            next = voc::read(&self.file, next + u64::from(marks_length)).ok()?.1;
            Some(sample)
        });
        walk.collect()
    }

    fn find(&self, sample: Sample) -> Result<(Sound, Vec<u16>)> {
        let Some(table) = &self.table else {
            let start = u64::from(sample.offset) + u64::from(BLOCK_HEADER);
            let mark_bytes = sample.marks_length.saturating_sub(BLOCK_HEADER);
            let at = start + u64::from(mark_bytes);
            let sound = match at {
                ODD_LINE if self.has_odd_line => {
                    let samples = self.file.slice(at + 32, 86_016)?;
                    Sound::plain(samples, 44_100, 1, Encoding::Signed16BigEndian)?
                }
                _ => voc::read(&self.file, at)?.0,
            };
            return Ok((sound, self.marks(start, mark_bytes)?));
        };
        let index = table.binary_search_by_key(&sample.offset, |entry| entry[0]);
        let [_, offset, mark_bytes, size] =
            table[index.or(Err(Error::not_found("it is absent")))?];
        let start = 4 + 16 * table.len() as u64 + u64::from(offset);
        let sound = Sound::open(self.file.slice(start + u64::from(mark_bytes), size.into())?)?;
        Ok((sound, self.marks(start, mark_bytes)?))
    }

    fn marks(&self, start: u64, bytes: u32) -> Result<Vec<u16>> {
        let bytes = self.file.read_range(start, bytes.min(MOST_MARK_BYTES).into())?;
        Ok(bytes.as_chunks().0.iter().map(|&mark| u16::from_be_bytes(mark)).collect())
    }
}

fn table(file: &File) -> Result<Vec<[u32; 4]>> {
    let mut length = [0; 4];
    file.read_at(0, &mut length)?;
    let bytes = file.slice(4, u32::from_be_bytes(length).into())?.read_all()?;
    let entries = bytes.as_chunks::<4>().0.as_chunks::<4>().0;
    Ok(entries.iter().map(|entry| entry.map(u32::from_be_bytes)).collect())
}
