//! Replacements made in a line while it is typed. Japanese releases turn Latin letters into kana so.

use wayfarer_core::bytes::Reader;

const MOST_REPLACEMENTS: usize = 11;

#[derive(Clone, Debug, Default)]
pub struct Alternatives(Vec<Pair>);

#[derive(Clone, Debug)]
struct Pair {
    from: Vec<u8>,
    to: Vec<u8>,
    /// A longer `from` starts with this one, so the player may not have finished.
    open: bool,
}

impl Alternatives {
    pub(super) fn read(resource: &[u8]) -> Self {
        let mut reader = Reader::new(resource);
        let mut pairs: Vec<Pair> = Vec::new();
        while let (Ok(from @ [_, ..]), Ok(to)) = (reader.until_nul("from"), reader.until_nul("to"))
        {
            if let Some(previous) = pairs.last_mut() {
                previous.open = from.starts_with(&previous.from);
            }
            pairs.push(Pair { from: from.to_vec(), to: to.to_vec(), open: false });
        }
        Self(pairs)
    }

    /// Makes the replacements, moving the caret with the text.
    pub fn apply(&self, text: &mut Vec<u8>, caret: &mut usize) {
        for _ in 0..MOST_REPLACEMENTS {
            let Some((start, pair)) = self.leftmost(text, *caret) else { return };
            let end = start + pair.from.len();
            text.splice(start..end, pair.to.iter().copied());
            if *caret > start {
                *caret = start + pair.to.len() + caret.saturating_sub(end);
            }
        }
    }

    fn leftmost(&self, text: &[u8], caret: usize) -> Option<(usize, &Pair)> {
        (0..text.len()).find_map(|start| {
            let fits = |pair: &&Pair| {
                let being_typed = pair.open && caret > start && caret <= start + pair.from.len();
                !being_typed && text[start..].starts_with(&pair.from)
            };
            Some((start, self.0.iter().rfind(fits)?))
        })
    }
}
