//! The resources that are computed and not spelt out: name tables, the word list and fonts.

use super::output::Output;
use super::program::Word;
use std::collections::BTreeMap;

/// The layout of vocabs 997 and 999. Empty names share one entry.
pub fn name_table(names: &[String]) -> Vec<u8> {
    let (mut table, mut texts) = (Output::default(), Output::default());
    let first = 2 * (names.len() as i32 + 1);
    table.word(names.len() as i32 - 1);
    texts.word(1);
    texts.bytes.push(b'?');
    for name in names {
        if name.is_empty() {
            table.word(first);
        } else {
            table.word(first + texts.here());
            texts.word(name.len() as i32);
            texts.bytes.extend(name.bytes());
        }
    }
    [table.bytes, texts.bytes].concat()
}

/// Vocab 0, in the old form.
pub fn word_list(words: &BTreeMap<String, Word>) -> Vec<u8> {
    const INDEX_BYTES: usize = 52;
    let mut list = vec![0; INDEX_BYTES];
    list[0] = INDEX_BYTES as u8;
    for (word, reading) in words {
        list.push(0);
        list.extend(word.bytes());
        *list.last_mut().unwrap() |= 0x80;
        list.extend(&(reading.class << 12 | reading.group).to_be_bytes()[1..]);
    }
    list
}

/// A font whose glyphs are patterns and not letters: each differs from all others, and their
/// widths vary.
pub fn font(height: i32, narrowest: i32) -> Vec<u8> {
    const GLYPHS: i32 = 128;
    Output::resolve(|out| {
        out.words([0, GLYPHS, height]);
        (0..GLYPHS).for_each(|code| out.pointer(&code.to_string()));
        for code in 0..GLYPHS {
            let width = narrowest + code % 3;
            out.label(&code.to_string());
            out.bytes.extend([width as u8, height as u8]);
            for row in 0..height {
                let is_blank = code == i32::from(b' ') || row == height - 1;
                let pattern = 0x8000 | (code << 8 | code << 1 | code >> 6) << (row % 7);
                let ink = if is_blank { 0 } else { pattern & !(0xFFFF >> (width - 1)) };
                out.bytes.extend(&(ink as u16).to_be_bytes()[..(width as usize).div_ceil(8)]);
            }
        }
        out.take()
    })
}
