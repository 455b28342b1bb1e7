//! The name of the game object, which script 0 exports first.

use wayfarer_core::bytes::Reader;

const EXPORTS: usize = 7;
/// No block has this type or a higher one.
const BLOCK_TYPES: usize = 17;

fn word(bytes: &[u8], at: usize) -> Option<usize> {
    Some(u16::from_le_bytes(*bytes.get(at..)?.first_chunk()?).into())
}

fn text(bytes: &[u8], at: usize) -> Option<String> {
    let name = Reader::new(bytes.get(at..)?).until_nul("name").ok()?;
    (!name.is_empty()).then(|| String::from_utf8_lossy(name).to_lowercase())
}

/// From SCI1.1 on, objects lie in a heap beside the script.
pub fn name_in_heap(script: &[u8], heap: &[u8]) -> Option<String> {
    text(heap, word(heap, word(script, 8)? + 16)?)
}

/// Before that, a script is a chain of blocks. Also says whether two bytes stand before the chain,
/// as in the earliest games.
pub fn name_in_blocks(script: &[u8]) -> Option<(String, bool)> {
    let old = chain(script, 2).filter(|(_, end)| *end == script.len());
    let has_old_header = old.is_some();
    let (exports, _) = old.or_else(|| chain(script, 0))?;
    let object = word(script, exports? + 6)?;
    Some((text(script, word(script, object + 6)?)?, has_old_header))
}

/// Where a sound chain has its exports, and where it ends.
fn chain(script: &[u8], mut at: usize) -> Option<(Option<usize>, usize)> {
    let mut exports = None;
    loop {
        match word(script, at)? {
            0 => return Some((exports, at + 2)),
            BLOCK_TYPES.. => return None,
            EXPORTS => exports = exports.or(Some(at)),
            _ => {}
        }
        at += word(script, at + 2).filter(|&length| length >= 4)?;
    }
}
