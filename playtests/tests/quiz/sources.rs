//! What the compiler accepts, and what it says about the rest.

use super::*;
use wayfarer_jack::Library;

/// The examples in the manual, as one quiz.
fn documented() -> String {
    let manual = include_str!("../../../docs/jack.md");
    let blocks = manual.split("```toml\n").skip(1).filter_map(|block| block.split("```").next());
    blocks.filter(|block| block.contains("[[question]]")).collect()
}

fn quiz(questions: impl Into<Vec<u8>>) -> Sources {
    Sources::from_manifest("version = 1\nid = 'quiz'\nengine = 'jack'")
        .with("questions/all.toml", questions)
}

#[test]
fn the_manuals_questions_build_however_the_file_is_saved() {
    let plain = compile(&quiz(documented())).unwrap();
    assert_eq!(plain.files.keys().filter(|path| path.starts_with("QFold1/")).count(), 6);
    let saved = format!("\u{feff}{}", documented().replace('\n', "\r\n"));
    assert!(
        compile(&quiz(Vec::from_iter(saved.encode_utf16().flat_map(u16::to_le_bytes)))).unwrap()
            == plain
    );
}

#[test]
fn questions_of_source_version_1_build() {
    let built = compile(&quiz(include_str!("version-1.toml"))).unwrap();
    assert_eq!(built.files.keys().filter(|path| path.starts_with("QFold1/")).count(), 6);
}

#[test]
fn each_mistake_is_named_where_it_stands() {
    for (from, to, message) in [
        ("id = \"OCT\"", "id = \"../x\"", "an id is three letters or digits"),
        ("id = \"OCT\"", "id = \"nul\"", "Windows reserves"),
        ("id = \"OCT\"", "id = \"hel\"", "another question has the id `HEL`"),
        ("answer = \"Three\"", "answer = \"Thre\"", "did you mean `Three`?"),
        ("\"One\", ", "", "`choices` must list 4, not 3"),
        ("\"One\"", "\"Two\"", "`Two` is given twice"),
        ("\"One\"", "\"Один\"", "not in the Mac Roman character set"),
        ("level = 1", "level = 4", "from 1 to 3"),
        ("closing =", "closng =", "did you mean `closing`?"),
        ("Hopeless", &"x".repeat(64), "at most 63 characters"),
        ("\"newton\"", "\"einstein\"", "would be judged wrong"),
        ("\"Piglet\"", "\"Joey\"", "`Joey` is given twice"),
    ] {
        assert!(documented().contains(from), "{from}");
        let messages = compile(&quiz(documented().replacen(from, to, 1))).err().unwrap_or_default();
        assert!(messages.contains(message) && messages.contains("all.toml:"), "{to}: {messages}");
    }
    assert!(compile(&quiz("")).err().unwrap().contains("the quiz has no questions"));
    let noise = quiz(documented()).with("sound/OCT/text.wav", "not a sound");
    assert!(compile(&noise).err().unwrap().contains("text.wav"));
}

#[test]
fn quiz_night_has_enough_of_every_kind_and_no_wrong_choice_passes_for_right() {
    let vfs = files(quiznight());
    let library = Library::open(&vfs, wayfarer_jack::detect(&vfs).unwrap(), 0);
    let headers = &library.floors[0].headers;
    let count = |kind| headers.values().filter(|header| header.kind_name() == kind).count();
    assert!(headers.len() >= 40);
    assert!(
        ["choice", "blank", "whatshisname", "gibberish", "disordat", "attack"]
            .into_iter()
            .all(|kind| count(kind) >= 3)
    );
    for question in
        headers.keys().map(|&name| library.question(0, name).unwrap()).filter(|it| it.has_choices())
    {
        let passing = question
            .choices
            .iter()
            .filter(|it| wayfarer_jack::matcher::matches_text(&question.answer, it));
        assert_eq!(Vec::from_iter(passing), [&question.answer]);
    }
}
