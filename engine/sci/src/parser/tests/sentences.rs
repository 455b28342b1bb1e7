//! Trees, said specs, synonyms and pronouns.

use super::super::{Refusal, Spec};
use super::*;

fn with_rules(rules: &str) -> Vocabularies {
    let mut resources = usual_resources();
    resources[1].1 = grammar_resource(rules, SCI0);
    load(SCI0, &resources).unwrap()
}

#[test]
fn a_sentence_becomes_a_tree() {
    assert_eq!(
        Parser::default().explain(&usual(), b"look at the big tree"),
        "readings: 800:009 010:001 020:00e 040:003 100:0ff\n\
         tree: (141 13f (141 13b (141 12f 9) (144 133 1)) \
         (142 13d (145 131 e) (144 13a (141 132 3)) (141 139 (141 130 ff))))"
    );
    let mut parser = Parser::default();
    assert_eq!(parser.parse(&usual(), b" ."), Err(Refusal::NoWords));
    assert_eq!(parser.parse(&usual(), b"in box"), Err(Refusal::Syntax));
    assert_eq!(parser.parse(&usual(), b"look Xy z"), Err(Refusal::UnknownWord(b"xy".into())));
}

#[test]
fn specs_match_what_they_mention() {
    let vocabulary = usual();
    for (sentence, matching, others) in [
        ("look", "look look> look[/tree] look[/!*] look/ look[<!*] *", "/* !* give look<at"),
        ("look box", "look /box /* give,look (give,look)/box", "look[/tree] look[/!*] //box"),
        ("look at the big tree", "look<at/tree /tree<big /<big", "<big /tree<at /the [<!*]"),
        ("look the big small tree", "/tree[<small] /tree<(small<big)", "/tree[<man]"),
        ("put key in box", "put<in/key/box //box put[/key][/box]", "/box/key put/key[/!*]"),
        ("pick key up", "pick<up/key (pick<up),give", "pick[<at]"),
        ("give the man the key", "give/key/man", "give/man"),
        ("give man key", "give/key<man", "give/key/man"),
        ("tree", "/tree [look]/tree", "tree look/tree"),
        ("any", "look give", "!*"),
    ] {
        for (specs, expected) in [(matching, true), (others, false)] {
            for spec in specs.split(' ') {
                let found = says(&Parser::default(), &vocabulary, sentence, spec);
                assert_eq!(found, expected, "{sentence} against {spec}");
            }
        }
    }
}

#[test]
fn malformed_specs_are_refused() {
    let vocabulary = usual();
    let read = |text: &str| Spec::read(vocabulary.spec_from_text(text.as_bytes()).unwrap());
    let too_long = "look,".repeat(64) + "look";
    let never_closed = "[<".repeat(63);
    let short = "> look& #look look, look[<at][<up] look[/box[/key]] [//box] [/box/ look///box";
    for text in short.split(' ').chain(["", &too_long, &never_closed]) {
        assert!(read(text).is_none(), "{text}");
    }
    assert!(read(&too_long[5..]).unwrap().claims);
    assert!(!read("look>").unwrap().claims);
    assert!(Spec::read([0, 9]).is_none() && Spec::read([0, 9, 0xFA, 0xFF]).is_none());
}

#[test]
fn a_spec_reads_back_as_it_was_written() {
    let vocabulary = usual();
    let text = "(pick<up),look[<!*]/tree/*>";
    let bytes = vocabulary.spec_from_text(text.as_bytes()).unwrap();
    assert_eq!(vocabulary.spec_to_text(bytes).unwrap(), text);
}

#[test]
fn synonyms_apply_in_order_and_not_to_specs() {
    let (berry, tree, key, man) = (0x002, 0x0FF, 0x008, 0x00A);
    let mut parser = Parser::default();
    parser.set_synonyms(vec![(key, man), (berry, tree), (tree, key)]);
    assert!(says(&parser, &usual(), "look berry", "/key"));
    assert!(!says(&parser, &usual(), "look berry", "/berry,tree,man"));
}

#[test]
fn a_pronoun_stands_for_the_latest_direct_object() {
    let vocabulary = usual();
    let mut parser = Parser::default();
    assert_eq!(parser.parse(&vocabulary, b"look at it"), Err(Refusal::Syntax));
    parser.parse(&vocabulary, b"put the big key in box").unwrap();
    parser.parse(&vocabulary, b"look up").unwrap();
    parser.forget_sentence();
    assert!(says(&parser, &vocabulary, "look at it", "look/key"));
}

#[test]
fn the_shorter_chain_wins_over_the_earlier_rule() {
    let loaded = with_rules("13F: H13C\n13C: H13B; D130\n13B: H130\n130: C100");
    let explained = Parser::default().explain(loaded.for_language(1), b"key");
    assert!(explained.ends_with("(141 13f (142 130 8))"), "{explained}");
}

#[test]
fn odd_rules_are_dropped_and_left_recursion_ends() {
    let loaded = with_rules("13F: H13C\n13C: H13C H130; C100 H130; ?000; D130\n130: G008");
    assert_eq!(loaded.problems, ["vocab 900: rule 2 is neither a word nor phrases"]);
    let parse = |text: &[u8]| Parser::default().parse(loaded.for_language(1), text);
    assert_eq!(parse(b"key"), Ok(()));
    assert_eq!(parse(b"box"), Err(Refusal::Syntax));
    assert_eq!(parse(b"key key"), Err(Refusal::Syntax));
}

#[test]
fn a_hopeless_sentence_is_given_up() {
    for words in [30, 250, 20_000] {
        let text = "any ".repeat(words) + "it";
        assert_eq!(Parser::default().parse(&usual(), text.as_bytes()), Err(Refusal::Syntax));
    }
}
