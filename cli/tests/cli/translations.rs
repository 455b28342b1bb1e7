//! `extract --texts`, and playing with the translated file.

use crate::desk::{Desk, free_game, in_tests};
use wayfarer_core::vfs::Archive;

const PO: &str = "game/lang/czech/texts.po";
const CZECH: [&str; 2] = ["--language", "cs"];

/// Extracts the game's texts into its Czech layer, and translates some.
fn translate(desk: &Desk, entries: &[(&str, &str)]) {
    desk.run(&["extract", "game", "--texts", "-o", "game/lang/czech"], 0);
    let mut file = desk.read(PO);
    for (text, translated) in entries {
        let start = format!("msgid \"{text}\"\nmsgstr \"");
        assert!(file.contains(&start), "the game does not say `{text}`");
        file = file.replace(&start, &format!("{start}{translated}"));
    }
    desk.write(PO, file);
}

/// The last line that some steps print, in the game's own language and in Czech.
fn both(desk: &Desk, steps: &str) -> [String; 2] {
    [&[][..], &CZECH].map(|options| {
        let printed = desk.play(steps, options);
        printed.lines().find(|line| !line.starts_with("warning")).unwrap().to_owned()
    })
}

#[test]
fn a_stark_game_shows_the_translation_and_keeps_its_state() {
    let desk = Desk::with_copy_of(&in_tests("probe/game"));
    let pointing = "newGame\nuntilvar 'Intro done' 1\nsettle\nmove 528 292\nwait 1";
    translate(&desk, &[]);
    let [own, untranslated] = both(&desk, &format!("{pointing}\npixels"));
    assert_eq!(own, untranslated);

    translate(&desk, &[("Brass key", "Mosazný klíč")]);
    let [own, czech] = both(&desk, &format!("{pointing}\npixels"));
    assert_ne!(own, czech);
    let [own, czech] = both(&desk, &format!("{pointing}\nhash"));
    assert_eq!(own, czech);

    translate(&desk, &[("Bag", "物")]);
    let report = desk.run(&["check", "game", "--language", "czech"], 1);
    assert!(report.contains("texts.po: 2 of the game's "), "{report}");
    assert!(report.contains("letters missing from every font of the game: 物"), "{report}");
}

#[test]
fn a_damaged_file_is_refused_by_its_line_and_never_replaced() {
    let desk = Desk::with_copy_of(&in_tests("saves-v1/sci/game"));
    let damaged = "msgid \"Door\"\nmsgstr \"Dveře\n";
    desk.write(PO, damaged);
    let extract = ["extract", "game", "--texts", "-o", "game/lang/czech"];
    for command in [&extract[..], &["check", "game", "--language", "cs"]] {
        assert!(desk.run(command, 1).contains("texts.po: line 2: "));
    }
    assert_eq!(desk.read(PO), damaged);
}

#[test]
fn a_built_translation_repeats_no_picture_or_sound() {
    let desk = Desk::with_build_of(&in_tests("../games/lighthouse"));
    let members = |path: String| {
        let archive = Archive::open_path(&desk.path(&path)).unwrap();
        Vec::from_iter(archive.members().map(|it| (it.name().to_vec(), it.read().unwrap())))
    };
    let mut names = desk.names("game/lang/german");
    names.retain(|name| name.ends_with(".xarc"));
    assert!(names.contains(&"45/00/00.xarc".into()), "{names:?}");
    for name in names {
        let own = members(format!("game/{name}"));
        let translated = members(format!("game/lang/german/{name}"));
        let mut repeats = translated.iter().filter(|it| own.contains(it));
        assert!(repeats.all(|(member, _)| member.ends_with(b".xrc")), "{name}");
    }
    desk.run(&["check", "game", "--language", "de"], 0);
}

#[test]
#[cfg_attr(not(test_games), ignore = "needs the free games")]
fn an_sci_game_shows_the_translation_and_names_the_letters_that_its_fonts_lack() {
    let desk = Desk::with_copy_of(&free_game("sci0-template"));
    translate(&desk, &[("File", "Soubor"), ("Action", "Činnost")]);
    let [own, czech] = both(&desk, "wait 5\nkey Return\nwait 5\nkey Escape\nwait 1\npixels");
    assert_ne!(own, czech);
    let printed = desk.play("frames 1", &CZECH);
    assert!(
        printed.contains("missing from every font of the game (code page 1250): Č"),
        "{printed}"
    );
}

#[test]
#[cfg_attr(not(test_games), ignore = "needs the free games")]
fn a_scumm_game_translates_the_parts_of_a_sentence() {
    let desk = Desk::with_copy_of(&free_game("passport-demo"));
    translate(&desk, &[("Walk to", "Jdi na"), ("Troll", "Skret")]);
    let steps = "timeout 900\nuntilvar room 3\nuntilvar room 1\nwait 3\nclick 45 95\n\
                 untilvar room 55\nwait 1\nsettle\nclick 5 130\nwait 1\nsettle\n\
                 point troll\nwait 1\nexpect 'Jdi na Skret' verbs";
    desk.play(steps, &CZECH);
}
