//! Very large sources build, or are refused in the author's terms.

use super::*;

fn chatter(lines: usize) -> Sources {
    let block = |block: usize| {
        let says = (0..1000).map(|line| format!("say \"{block} {line}\"\n"));
        format!("script s{block} {{\n{}}}\n", says.collect::<String>())
    };
    tiny("", &(0..lines / 1000).map(block).collect::<String>())
}

#[test]
fn a_place_with_too_many_lines_is_named_once() {
    let report = mistakes(&chatter(66_000));
    assert!(report.contains("`room` has too many different lines"), "{report}");
    assert_eq!(report.matches("error:").count(), 1, "{report}");
}

#[test]
fn a_quiz_is_refused_from_the_first_question_that_does_not_fit() {
    let quiz = |count: usize| {
        let question = |number: usize| {
            let letter =
                |at: usize| char::from(b'D' + (number / 18_usize.pow(at as u32) % 18) as u8);
            let id = format!("{}{}{}", letter(0), letter(1), letter(2));
            let id = id.replace("NUL", "000").replace("PRN", "001");
            let rest = "text = 'Q?'\nchoices = ['A', 'B', 'C', 'D']\nanswer = 'A'";
            format!("[[question]]\nid = '{id}'\ntitle = 'T {id}'\n{rest}\n")
        };
        let questions: String = (0..count).map(question).collect();
        Sources::from_manifest(&format!("version = 1\nengine = 'jack'\nid = 'q'\n{questions}"))
    };
    build(&quiz(5458));
    let report = mistakes(&quiz(5459));
    assert!(report.contains("5459 questions, and at most 5458 fit"), "{report}");
}
