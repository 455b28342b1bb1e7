use super::*;
use proptest::prelude::*;

fn translation(entries: &[(&str, &str)]) -> Translation {
    let entry = |(text, translated): &(&str, &str)| {
        format!("msgid \"{text}\"\nmsgstr \"{translated}\"\n\n")
    };
    Translation::read("de.po", entries.iter().map(entry).collect::<String>().as_bytes()).unwrap()
}

fn catalogue(texts: &[&str]) -> Catalogue {
    let mut catalogue = Catalogue::default();
    texts.iter().for_each(|text| catalogue.add("text/001", text));
    catalogue
}

#[test]
fn only_finished_entries_count_however_the_file_was_saved() {
    let file = "\u{feff}msgid \"\"\r\nmsgstr \"X-Code-Page: 866\\n\"\r\n\r\n\
        msgid \"Door\"  \r\n  msgstr \"\"\r\n\"T\"\r\n\"u\u{308}r\"\r\n\r\n\
        #, fuzzy\r\nmsgid \"Key\"\r\nmsgstr \"Taste\"\r\n\r\n\
        msgid \"Lamp\"\r\nmsgstr \"\"\r\n\r\n#~ msgid \"Oil\"\r\n#~ msgstr \"Öl\"";
    let read = Translation::read("de.po", file.as_bytes()).unwrap();
    let texts = [" Door\n", "Key", "Lamp", "Oil", " "].map(|text| read.translate(text));
    assert_eq!(texts, [Some(" Tür\n".into()), None, None, None, None]);
    assert_eq!(read.code_page(CodePage::Dos437), CodePage::Dos866);
}

#[test]
fn a_mistake_is_named_by_its_line() {
    for line in ["msgstr \"Tür", "msgstr Tür", "msgstr \"a\"b\"", "msgstr[0] \"a\"", "mgsstr \"a\""]
    {
        let file = format!("msgid \"Door\"\n{line}\n");
        let error = Translation::read("de.po", file.as_bytes()).unwrap_err().to_string();
        assert!(error.starts_with("de.po: line 2: "), "{line}: {error}");
    }
}

#[test]
fn the_code_page_is_the_first_that_spells_the_translation() {
    let page = |text| translation(&[("Door", text)]).code_page(CodePage::Dos437).number();
    let pages = ["Tür", "Portão", "Дверь", "Dveře", "Двері", "דלת"].map(page);
    assert_eq!(pages, [437, 850, 866, 1250, 1251, 1255]);
}

#[test]
fn a_filled_in_text_is_recognised() {
    let read = translation(&[
        ("Score: %d of %-6d", "%d von %d Punkten"),
        ("You give %s %d%% of it. %s", "%2$d%% bekommt %1$s. %3$s"),
        ("the troll", "der Troll"),
    ]);
    let formats = Formats::of(&read);
    let translate = |text| formats.translate(&read, text);
    assert_eq!(translate(" Score: -3 of 150   ").unwrap(), " -3 von 150 Punkten   ");
    assert_eq!(translate("You give the troll 5% of it.").unwrap(), "5% bekommt der Troll. ");
    assert_eq!(translate("Score: none of 150"), None);
}

#[test]
fn a_letter_is_reported_with_the_fonts_that_lack_it() {
    let read = translation(&[("Big door", "Große Tür"), ("Café", "Café")]);
    let font = |name: &str, own: &'static str| (name.to_owned(), move |it| own.contains(it));
    let gaps = read.gaps(Some(CodePage::Dos437), &[font("font 0", "ü"), font("font 4", "")]);
    let start = "de.po: letters missing from";
    assert_eq!(gaps.certain.unwrap(), format!("{start} every font of the game (code page 437): ß"));
    assert_eq!(gaps.possible, [format!("{start} font 4 (code page 437): ü")]);
}

#[test]
fn extracting_again_loses_no_translation_or_comment() {
    let first = catalogue(&["Door", "%d: %s", "x", " Door ", "Key"]).to_po("Tiny", None).unwrap();
    assert_eq!(first.matches("\nmsgid ").count(), 2, "{first}");
    let edited = first
        .replace("msgid \"Door\"\nmsgstr \"\"", "# Or Pforte?\nmsgid \"Door\"\nmsgstr \"Tür\"")
        .replace("\"Key\"\nmsgstr \"\"", "\"Key\"\nmsgstr \"Schlüssel\"");
    let second = catalogue(&["Lamp", "Door"]).to_po("Tiny", Some(&edited)).unwrap();
    assert!(second.contains("# Or Pforte?") && second.contains("#~ msgstr \"Schlüssel\""));
    let third = catalogue(&["Key", "Door"]).to_po("Tiny", Some(&second)).unwrap();
    let read = Translation::read("de.po", third.as_bytes()).unwrap();
    assert_eq!((read.get("Door"), read.get("Key")), (Some("Tür"), Some("Schlüssel")));
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_text_of_a_game_comes_back_as_a_key(bytes in prop::collection::vec(1..=255_u8, 0..120)) {
        let text = CodePage::Dos437.decode(&[b"ab", &bytes[..]].concat());
        let file = catalogue(&[&text]).to_po("Tiny", None).unwrap();
        prop_assert!(!file.contains(|c| c < ' ' && c != '\n'), "{file:?}");
        let (before, _) = file.rsplit_once("msgstr \"\"").unwrap();
        let read = Translation::read("de.po", format!("{before}msgstr \"new\"").as_bytes()).unwrap();
        prop_assert_eq!(read.get(text.trim()), Some("new"));
    }
}
