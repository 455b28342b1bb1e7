//! One message for one cause, however many files it affects.

use std::collections::BTreeMap;

/// So few messages are all worth reading.
const FEW: usize = 3;

/// The messages in their order, with each crowd of the same cause cut to its first and a count.
/// A message is `PLACE: CAUSE`; causes that differ only in their numbers are the same.
pub fn grouped(messages: &[String]) -> Vec<String> {
    let mut counts = BTreeMap::<_, usize>::new();
    messages.iter().for_each(|message| *counts.entry(cause(message)).or_default() += 1);
    let mut lines = Vec::new();
    for message in messages {
        match counts.get_mut(&cause(message)) {
            Some(0) | None => {}
            Some(..=FEW) => lines.push(message.clone()),
            Some(count) => {
                lines.push(format!("{message} (and the same for {} more)", *count - 1));
                *count = 0;
            }
        }
    }
    lines
}

fn cause(message: &str) -> Vec<&str> {
    let cause = message.split_once(": ").map_or(message, |(_, cause)| cause);
    let is_number = |word: &str| {
        let digits = word.trim_end_matches(',').trim_start_matches("0x");
        digits.contains(|c: char| c.is_ascii_digit())
            && digits.chars().all(|c| c.is_ascii_hexdigit())
    };
    cause.split(' ').filter(|word| !is_number(word)).collect()
}

#[test]
fn a_crowd_becomes_one_line_and_hides_no_other_cause() {
    let missing = |chunk, file| format!("a.vpk:{file}.txt: a_00{chunk}.vpk: no such file");
    let mut messages: Vec<_> = (0..500).map(|file| missing(0, file)).collect();
    messages.extend((0..2).map(|file| missing(1, file)));
    messages.extend((1..10).map(|at| format!("b.pak:{at}: truncated at byte {at:#x}")));
    assert_eq!(
        grouped(&messages),
        [
            "a.vpk:0.txt: a_000.vpk: no such file (and the same for 499 more)",
            "a.vpk:0.txt: a_001.vpk: no such file",
            "a.vpk:1.txt: a_001.vpk: no such file",
            "b.pak:1: truncated at byte 0x1 (and the same for 8 more)",
        ]
    );
}
