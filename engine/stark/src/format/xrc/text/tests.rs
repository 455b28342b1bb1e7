use super::*;
use crate::format::xrc::{Argument, Payload, Xrc};
use proptest::prelude::*;
use wayfarer_core::bytes::Writer;
use wayfarer_core::text::CodePage;

const TYPED: &str = r#"Location 0 "Café"
  # A comment.
  Script 1 "Look" (subtype 5)
    mode: 0
    Command 0: isItemEnabled("Key" at Level 0/Item 4) -> 2 if true, else 1
  Speech 3
    text: "Say \"hi\" # twice"   # Another.
"#;

#[test]
fn a_typed_tree_reads_however_it_was_saved() {
    let tree = read(TYPED.as_bytes()).unwrap();
    assert_eq!(tree.root.name, b"Caf\xe9");
    let [script, speech] = &tree.root.children[..] else { panic!("{tree:?}") };
    let Payload::Command(command) = &script.children[0].payload else { panic!("{script:?}") };
    assert_eq!(command.arguments[..2], [Argument::Integer(1), Argument::Integer(2)]);
    assert!(matches!(&speech.payload, Payload::Speech(it) if it.text == b"Say \"hi\" # twice"));

    let tabs = TYPED.replace("\n    ", "\n\t").replace("mode", "Mode").replace("Script", "SCRIPT");
    for saved in [format!("\u{feff}{}", TYPED.replace('\n', " \r\n\r\n")), tabs] {
        assert_eq!(read(saved.as_bytes()).unwrap(), tree);
    }
}

#[test]
fn a_mistake_is_named_by_its_line() {
    for (old, new, message) in [
        ("mode", "made", "line 4: this Script has no field `made`; did you mean `mode`?"),
        ("mode: 0", "mode: -1", "line 4: expected a whole number from 0 to 4294967295 at `-1`"),
        ("Café", "Ćma", "line 1: 'Ć' (U+0106) is not in code page 1252"),
        (" if true, else 1", "", "line 5: expected `if true, else` and another index at its end"),
        ("  Speech", "Speech", "line 6: all but the first line must be indented"),
        (
            "Speech 3",
            "Speach 3",
            "line 6: `Speach` is not a type of resource; did you mean `Speech`?",
        ),
        ("twice\"", "twice", "line 7: a text lacks its closing quote"),
    ] {
        let error = read(TYPED.replace(old, new).as_bytes()).unwrap_err();
        assert_eq!(error.to_string(), message);
    }
}

#[test]
fn endless_nesting_is_refused() {
    let text: String = (0..1000).map(|depth| " ".repeat(depth) + "Container 0\n").collect();
    assert_eq!(read(text.as_bytes()).unwrap_err().kind(), wayfarer_core::ErrorKind::Limit);
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 5000,
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_resource_reads_back_to_the_same_bytes(
        kind in prop_oneof![4 => 0u8..41, 1 => Just(22), 1 => Just(27)],
        subtype in prop_oneof![4 => 0u8..11, 1 => any::<u8>()],
        name in prop::collection::vec(any::<u8>(), 0..12),
        words in prop::collection::vec(prop_oneof![6 => 0u32..4, 1 => any::<u32>(), 1 => Just(!0)], 0..32),
        padding in 0u16..2,
        trailing in prop::collection::vec(any::<u8>(), 0..2),
        code_page in prop::sample::select(&CodePage::ALL[..]),
    ) {
        let payload: Vec<u8> = words.iter().flat_map(|word| word.to_le_bytes()).collect();
        let mut writer = Writer::default();
        writer.u8(kind).u8(subtype).u16(7).str16(&name).unwrap().str32(&payload).u16(0).u16(padding);
        let file = [writer.0, trailing].concat();
        let text = write(&Xrc::read(&file).unwrap(), None, code_page);
        prop_assert_eq!(read(text.as_bytes()).and_then(|it| it.write()), Ok(file), "{}", text);
    }
}
