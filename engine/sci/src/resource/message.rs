//! Text and message resources.

use super::{Tuple, word};

/// The strings of a text resource, in order.
pub fn texts(resource: &[u8]) -> impl Iterator<Item = &[u8]> {
    resource.split_inclusive(|&byte| byte == 0).map(until_nul)
}

/// The end of the bytes ends a string too.
pub fn until_nul(bytes: &[u8]) -> &[u8] {
    bytes.split(|&byte| byte == 0).next().unwrap_or_default()
}

/// One record of a message resource.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Message<'a> {
    pub tuple: Tuple,
    pub talker: u8,
    /// As stored, with its escapes and stage directions.
    pub text: &'a [u8],
    /// The messages that stand in for this one. Its sequence is 1.
    pub reference: Option<Tuple>,
}

/// A message resource. One of an unknown format holds no messages.
#[derive(Clone, Copy)]
pub struct Messages<'a> {
    resource: &'a [u8],
    /// 2, 3 or 4, if it is known.
    pub format: u32,
}

impl<'a> Messages<'a> {
    pub fn new(resource: &'a [u8]) -> Self {
        let version = resource.first_chunk().map_or(0, |bytes| u32::from_le_bytes(*bytes));
        Self { resource, format: version / 1000 }
    }

    /// The sizes of the header and of a record.
    fn sizes(self) -> Option<(usize, usize)> {
        match self.format {
            2 => Some((6, 4)),
            3 => Some((8, 10)),
            4 => Some((10, 11)),
            _ => None,
        }
    }

    /// How many records it claims to have. `None` if it has no known header.
    pub fn stated_count(self) -> Option<usize> {
        word(self.resource, self.sizes()?.0 - 2).map(usize::from)
    }

    fn records(self) -> impl Iterator<Item = &'a [u8]> {
        let (header, record) = self.sizes().unwrap_or((0, 1));
        let table = self.resource.get(header..).unwrap_or_default();
        table.chunks_exact(record).take(self.stated_count().unwrap_or(0))
    }

    fn tuple(self, record: &[u8]) -> Tuple {
        match self.format {
            2 => [record[0], record[1], 0, 1].into(),
            _ => [record[0], record[1], record[2], record[3]].into(),
        }
    }

    fn message(self, record: &[u8]) -> Message<'a> {
        let (talker, text_at) = if self.format == 2 { (0, 2) } else { (record[4], 5) };
        let text = word(record, text_at).and_then(|at| self.resource.get(usize::from(at)..));
        let reference = match record.get(7..10).filter(|_| self.format == 4) {
            None | Some([0, 0, 0]) => None,
            Some(named) => Some([named[0], named[1], named[2], 1].into()),
        };
        let text = until_nul(text.unwrap_or_default());
        Message { tuple: self.tuple(record), talker, text, reference }
    }

    /// In the order of the resource.
    pub fn iter(self) -> impl Iterator<Item = Message<'a>> {
        self.records().map(move |record| self.message(record))
    }

    /// The first match. Format 2 goes by noun and verb alone.
    pub fn find(self, mut tuple: Tuple) -> Option<Message<'a>> {
        if self.format == 2 {
            tuple = Tuple { condition: 0, sequence: 1, ..tuple };
        }
        self.records().find(|record| self.tuple(record) == tuple).map(|it| self.message(it))
    }
}
