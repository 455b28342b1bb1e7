//! Sentences of a game's own words, for random input.

use super::Vocabulary;
use super::words::class;

impl Vocabulary {
    /// A verb and up to three more words, chosen by `random`. It is likely, not sure, to parse.
    pub fn babble(&self, mut random: u64) -> String {
        let mut below = |limit: usize| {
            random = wayfarer_core::hash::mix(random, 1);
            random.checked_rem(limit as u64).unwrap_or(0) as usize
        };
        let shape = [class::IMPERATIVE, class::NOUN, class::PREPOSITION, class::NOUN];
        let length = [1, 2, 2, 2, 4][below(5)];
        let words = shape[..length].iter().filter_map(|wanted| {
            let fitting = self.words.listed().filter(|(word, readings)| {
                let is_plain = !word.is_empty() && word.iter().all(u8::is_ascii_lowercase);
                is_plain && readings.iter().any(|reading| reading.class & wanted != 0)
            });
            let fitting: Vec<&[u8]> = fitting.map(|(word, _)| word).collect();
            fitting.get(below(fitting.len())).map(|word| String::from_utf8_lossy(word))
        });
        words.collect::<Vec<_>>().join(" ")
    }
}
