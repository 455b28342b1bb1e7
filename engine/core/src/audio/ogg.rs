//! The pages of an Ogg file, as far as they show where each of its chained streams lies.

use std::ops::Range;

const CAPTURE: &[u8] = b"OggS\0";
const HEADER_BYTES: usize = 27;
const FIRST_PAGE: u8 = 2;
/// The position of a page that gives none.
const NO_POSITION: i64 = -1;

/// One of the streams that a file holds one after another.
pub struct Link {
    /// Its whole pages, without whatever follows them.
    pub bytes: Range<usize>,
    /// How many of its pages give a position after the start.
    pub timed_pages: usize,
    /// Whether its last page says where the sound ends.
    pub has_end: bool,
}

/// Whether a file is an Ogg file, perhaps after an ID3 tag.
pub fn is_ogg(bytes: &[u8]) -> bool {
    bytes[tag_length(bytes)..].starts_with(b"OggS")
}

fn tag_length(bytes: &[u8]) -> usize {
    const HAS_FOOTER: u8 = 0x10;
    let Some([b'I', b'D', b'3', _, _, flags, size @ ..]) = bytes.first_chunk::<10>() else {
        return 0;
    };
    let size = size.iter().fold(0, |sum, byte| sum << 7 | usize::from(byte & 0x7f));
    let frame = if flags & HAS_FOOTER == 0 { 10 } else { 20 };
    (size + frame).min(bytes.len())
}

pub fn links(bytes: &[u8]) -> Vec<Link> {
    let mut links: Vec<Link> = Vec::new();
    let mut at = tag_length(bytes);
    // Streams that play side by side have their first pages together.
    let mut was_first = false;
    while let Some(junk) = bytes[at..].windows(CAPTURE.len()).position(|it| it == CAPTURE) {
        let start = at + junk;
        let Some((flags, position, length)) = page(&bytes[start..]) else { break };
        at = start + length;
        let is_first = flags & FIRST_PAGE != 0;
        if is_first && !was_first {
            links.push(Link { bytes: start..at, timed_pages: 0, has_end: false });
        }
        was_first = is_first;
        if let Some(link) = links.last_mut() {
            link.bytes.end = at;
            link.timed_pages += usize::from(position > 0);
            link.has_end = position != NO_POSITION;
        }
    }
    links
}

/// The flags, position and length of the page at the start, if all of it is there.
fn page(bytes: &[u8]) -> Option<(u8, i64, usize)> {
    let (header, rest) = bytes.split_first_chunk::<HEADER_BYTES>()?;
    let segments = rest.get(..usize::from(header[26]))?;
    let body: usize = segments.iter().map(|&it| usize::from(it)).sum();
    let length = HEADER_BYTES + segments.len() + body;
    let position = i64::from_le_bytes(*header[6..].first_chunk()?);
    (length <= bytes.len()).then_some((header[5], position, length))
}
