//! Judging typed answers: listed spellings, near misses and the Secret Gibberish Response.

use super::format::text::Words;

/// The least score of a right answer.
pub const RIGHT: u32 = 80;
/// The least score that draws a "so close" in a Gibberish Question.
pub const CLOSE: u32 = 60;
/// Spellings multiply, so near misses are looked for in this many combinations only.
const MOST_CANDIDATES: usize = 4096;

/// The phrases of the US and UK editions as their programs store them: each character plus ten.
const SECRET_RESPONSES: [&[u8]; 2] = [b"P_MU*cY_", b"P_MU*YPP"];

/// How well `typed` matches one spelling of each word, in order: from 0 to 100.
pub fn score(words: &Words, typed: &str) -> u32 {
    let letters = letters(typed);
    if letters.is_empty() {
        return 0;
    }
    let words: Vec<Vec<String>> =
        words.iter().map(|group| group.iter().map(|s| self::letters(s)).collect()).collect();
    if is_listed(&words, &letters) {
        return 100;
    }
    let typed = skeleton(&letters);
    let count = words.iter().fold(1usize, |count, group| count.saturating_mul(group.len()));
    let candidate = |mut index: usize| {
        let mut joined = String::new();
        for group in &words {
            joined += &group[index % group.len()];
            index /= group.len();
        }
        similarity(&skeleton(&joined), &typed)
    };
    (0..count.min(MOST_CANDIDATES)).map(candidate).max().unwrap_or(0)
}

/// Judges an answer that has no table of spellings, such as a choice typed after an early buzz.
pub fn matches_text(answer: &str, typed: &str) -> bool {
    let ascii = answer.chars().filter(char::is_ascii).collect();
    is_exactly(answer, typed) || score(&vec![vec![ascii]], typed) >= RIGHT
}

/// Compares letter for letter, apart from case, accents, spaces and punctuation.
pub fn is_exactly(answer: &str, typed: &str) -> bool {
    let typed = letters(typed);
    !typed.is_empty() && letters(answer) == typed
}

pub fn is_secret_response(typed: &str) -> bool {
    let shifted: Vec<u8> =
        typed.trim().bytes().map(|byte| byte.to_ascii_uppercase().wrapping_add(10)).collect();
    SECRET_RESPONSES.contains(&&shifted[..])
}

/// Whether the text is one spelling of each word end to end, however many spellings there are.
fn is_listed(words: &[Vec<String>], letters: &str) -> bool {
    let mut rests = vec![letters];
    for group in words {
        let after = |rest| group.iter().filter_map(move |word| str::strip_prefix(rest, &**word));
        rests = rests.into_iter().flat_map(after).collect();
        rests.sort_by_key(|rest| rest.len());
        rests.dedup();
    }
    rests.contains(&"")
}

/// The letters and digits in upper case, vowels without their accents.
fn letters(text: &str) -> String {
    let plain = |c| match c {
        'À'..='Æ' => 'A',
        'È'..='Ë' => 'E',
        'Ì'..='Ï' => 'I',
        'Ò'..='Ö' | 'Ø' | 'Œ' => 'O',
        'Ù'..='Ü' => 'U',
        'Ÿ' => 'Y',
        c => c,
    };
    let kept = |c: &char| c.is_alphanumeric() || matches!(c, '&' | '£');
    text.chars().flat_map(char::to_uppercase).map(plain).filter(kept).collect()
}

/// What is left of [`letters`] without vowels and repeats.
fn skeleton(letters: &str) -> Vec<char> {
    let mut symbols: Vec<char> = letters.chars().filter(|c| !"AEIOU".contains(*c)).collect();
    symbols.dedup();
    symbols
}

/// Walks both skeletons, letting the typed one slip by a symbol after each error. An answer that
/// is all vowels has no skeleton and so no near misses.
fn similarity(answer: &[char], typed: &[char]) -> u32 {
    let (m, n) = (answer.len() as i64, typed.len() as i64);
    let at = |index: i64| usize::try_from(index).ok().and_then(|index| typed.get(index));
    let (mut shift, mut errors) = (0, 0);
    for (symbol, i) in answer.iter().zip(0..) {
        if at(i + shift) == Some(symbol) {
            continue;
        }
        errors += 1;
        if at(i + shift + 1) == Some(symbol) {
            shift += 1;
        } else if i + shift >= 1 && n + shift >= m {
            shift -= 1;
        }
    }
    errors += (n - m - shift).abs();
    (100 * (m - errors).max(0) / m.max(1)) as u32
}

#[cfg(test)]
mod tests {
    use super::*;

    fn words(groups: &[&[&str]]) -> Words {
        groups.iter().map(|group| group.iter().map(|&word| word.into()).collect()).collect()
    }

    #[test]
    fn scores_are_the_original_engines() {
        let words = words(&[&["the"], &["purple", "violet"], &["lighthouse", "litehouse"]]);
        for (typed, expected) in [
            ("The Purple Lighthouse", 100),
            ("thevioletlitehouse!", 100),
            ("the purpel lighthowse", 90),
            ("the purble lighthouse", 81),
            ("the purple lightouse", 72),
            ("the purple light", 63),
            ("the purple house", 55),
            ("purple lighthouse", 22),
            ("lighthouse the purple", 0),
            ("", 0),
        ] {
            assert_eq!(score(&words, typed), expected, "{typed}");
        }
    }

    #[test]
    fn an_answer_of_vowels_is_compared_literally() {
        let io = words(&[&["Io"]]);
        assert_eq!([score(&io, " io "), score(&io, "a"), score(&io, "Titan")], [100, 0, 0]);
    }

    #[test]
    fn a_listed_spelling_is_found_among_any_number_of_combinations() {
        let group: &[&str] = &["b", "c", "d", "fg"];
        assert_eq!(score(&words(&[group; 30]), &"fg ".repeat(30)), 100);
    }

    #[test]
    fn special_answers_ignore_only_case_accents_and_punctuation() {
        assert!(is_exactly("Crème brûlée!", "creme brulee"));
        assert!(!is_exactly("bat", "boat") && !is_exactly("?", ""));
        assert!(matches_text("Mississippi", "misisipi"));
    }

    #[test]
    fn the_secret_response_is_matched_whole() {
        for stored in SECRET_RESPONSES {
            let phrase: String = stored.iter().map(|byte| char::from(byte - 10)).collect();
            assert!(is_secret_response(&phrase.to_lowercase()));
            assert!(!is_secret_response(&format!("{phrase} too")));
        }
    }
}
