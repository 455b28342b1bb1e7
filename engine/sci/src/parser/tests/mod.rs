//! Tests of the parser, and a small vocabulary of our own in the games' formats.

mod recorded;
mod sentences;
mod words;

use super::words::Dialect;
use super::{Parser, Vocabularies, Vocabulary};
use std::sync::Arc;

/// The rules that most games share: a symbol, and its phrases as head, direct, indirect,
/// modifier or filler. `C` is a word of a class. Rules after `+` came with SCI01.
const RULES: &str = "13F: H13C
    13C: H13B; H13B D13D M133; H13B D13D M13A; H13B D13D M137; H13B D13D; H13B D13D M133 I13D
    13C: H13B I13D D13D; H13B D13D I13E; H13B I13E; D13D; D13D I13E; M13B M13D M133 H13C; M13D H13C
    13D: X131 H139; X131 M13A H139; M13A H139; H13A; H139
    13E: M138 H13D; M136 H13D; M138 H136 M13D; M138 H136 M132; H13B; M13B H13E; M138 H13D M133 M13D
    139: H130 X135 H13D; M130 H139; H130
    13B: M136 H13B; M136 M130 H13B; + M136 M13D M133 H13B; H136; M136 M133 H12F
    13B: M136 M133 M133 H12F; H12F; H12F M133; H12F M133 M133; + H12F M137 M133; H12F M13A
    13B: H12F M137; M137 M137 H13B; M137 H13B; H137; M137 M130 H13B; H12F X135 H12F
    13B: H12F H12F X135 H12F
    13A: H132; M132 H13A
    137: C400\n12F: C800; C200\n136: C200\n130: C100\n134: C080
    132: C040\n131: C020\n133: C010\n138: C008\n135: C004";

const WORDS: &[(&[u8], u16, u16)] = &[
    (b"any", 0xFF4, 0xFFF),
    (b"at", 0x010, 0x001),
    (b"berry", 0x100, 0x002),
    (b"big", 0x040, 0x003),
    (b"box", 0x100, 0x004),
    (b"give", 0x800, 0x005),
    (b"in", 0x010, 0x006),
    (b"it", 0x080, 0x007),
    (b"key", 0x100, 0x008),
    (b"look", 0x800, 0x009),
    (b"man", 0x100, 0x00A),
    (b"pick", 0x800, 0x00B),
    (b"put", 0x800, 0x00C),
    (b"small", 0x040, 0x00D),
    (b"the", 0x020, 0x00E),
    (b"tree", 0x100, 0x0FF),
    (b"up", 0x400, 0x010),
];

const SCI0: Dialect = Dialect {
    several_readings: false,
    numbers: true,
    translation: super::translation::Translation::None,
};
const SCI01: Dialect = Dialect { several_readings: true, ..SCI0 };

fn hex(digits: &str) -> u16 {
    u16::from_str_radix(digits, 16).unwrap()
}

fn grammar_resource(rules: &str, dialect: Dialect) -> Vec<u8> {
    let mut resource = Vec::new();
    for (symbol, bodies) in rules.lines().map(|line| line.trim().split_once(':').unwrap()) {
        for body in bodies.split(';').filter(|it| dialect.several_readings || !it.contains('+')) {
            let mut record = vec![hex(symbol)];
            for pair in body.split_whitespace().filter(|&pair| pair != "+") {
                let tag = 0x141 + "HDIMXC......G......?".find(&pair[..1]).unwrap() as u16;
                record.extend([tag, hex(&pair[1..])]);
            }
            record.resize(10, 0);
            resource.extend(record.into_iter().flat_map(u16::to_le_bytes));
        }
    }
    resource
}

/// A list in the old form if its index has fewer than 510 bytes.
fn word_list(index: Vec<u8>, words: &[(&[u8], u16, u16)]) -> Vec<u8> {
    let is_old = index.len() < 510;
    let mut list = index;
    let mut previous: &[u8] = b"";
    for &(word, class, group) in words {
        let shared = word.iter().zip(previous).take_while(|(a, b)| a == b).count();
        let shared = shared.min(word.len() - 1);
        list.push(shared as u8);
        list.extend(word[shared..].iter().map(|&byte| if is_old { byte & 0x7F } else { byte }));
        if is_old {
            *list.last_mut().unwrap() |= 0x80;
        } else {
            list.push(0);
        }
        list.extend(&(u32::from(class) << 12 | u32::from(group)).to_be_bytes()[1..]);
        previous = word;
    }
    list
}

fn load(dialect: Dialect, resources: &[(u16, Vec<u8>)]) -> Option<Vocabularies> {
    let get = |wanted| resources.iter().find(|(number, _)| *number == wanted);
    Vocabularies::read(dialect, &|number| get(number).map(|(_, data)| Arc::from(&data[..])))
}

/// The resources of a game that has `WORDS` and the usual rules.
fn usual_resources() -> Vec<(u16, Vec<u8>)> {
    let suffixes =
        b"*ies\0\x01\x00*y\0\x01\x00*s\0\x01\x00*\0\x01\x00*s\0\x08\x00*\0\x08\x00\0\xff";
    vec![
        (0, word_list(vec![1; 52], WORDS)),
        (900, grammar_resource(RULES, SCI0)),
        (901, suffixes.to_vec()),
    ]
}

fn usual() -> Vocabulary {
    load(SCI0, &usual_resources()).unwrap().for_language(1).clone()
}

fn says(parser: &Parser, vocabulary: &Vocabulary, sentence: &str, spec: &str) -> bool {
    match &parser.try_spec(vocabulary, sentence.as_bytes(), spec.as_bytes()).unwrap()[..] {
        "match" => true,
        "no match" => false,
        refusal => panic!("{sentence}: {refusal}"),
    }
}
