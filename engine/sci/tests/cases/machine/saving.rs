//! A game's own saves and files, as the host keeps them.

use super::{free_game, game, notes, posing_as, session};
use crate::assembler::Dialect;
use std::path::Path;
use wayfarer_core::steps::{SaveFolder, Session};

fn in_folder(mut session: Session, folder: &Path) -> Session {
    let path = folder.to_owned();
    session.set_save_folder(SaveFolder { path, in_menus: true, clock: Default::default });
    session
}

#[test]
fn the_host_can_load_a_games_own_save_in_a_later_run() {
    let folder = tempfile::tempdir().unwrap();
    let source = r#"(case keep (pause 60) (= a 7) (note (SaveGame "" 3 "at the gate")) (= a 8))"#;
    let mut first = in_folder(session(source), folder.path());
    assert_eq!(notes(&mut first), [1]);
    first.run("expect '103 .*at the gate' saves").unwrap();

    let mut later = in_folder(session(source), folder.path());
    later.run("load 103").unwrap();
    // The library's `replay` notes the flag of a restore.
    assert_eq!(notes(&mut later), [2]);
    later.run("expectvar global502 7").unwrap();
}

#[test]
fn an_early_dialog_never_overwrites_a_save_when_another_has_gone() {
    let source = r#"(case gaps
        (SaveGame "" 0 "a") (SaveGame "" 2 "c")
        (= a (GetSaveFiles "" @buffer @other))
        (note a (at other 0) (at other 1))
        (SaveGame "" a "new")
        (note (GetSaveFiles "" @buffer @other)))"#;
    assert_eq!(notes(&mut Session::new(game(source, Dialect::Sci0))), [2, 1, 0, 3]);
}

#[test]
fn a_save_that_the_host_cannot_make_or_load_fails_in_the_script() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("in the way");
    std::fs::write(&file, "").unwrap();
    let source =
        r#"(case fail (note (SaveGame "" 0 "a") (RestoreGame "" 0) (SaveGame "" 5000 "b")))"#;
    assert_eq!(notes(&mut in_folder(session(source), &file)), [0, 1, 0]);
}

#[test]
fn a_hero_passes_from_one_quest_for_glory_to_the_next_and_to_no_other_game() {
    let folder = tempfile::tempdir().unwrap();
    let run =
        |gameid, source| notes(&mut in_folder(posing_as(gameid, "en", source), folder.path()));
    let export = r#"(case export
        (= a (FileIO 0 "a:..\\GLORY1.SAV" 2)) (note (FileIO 6 a "thief")) (FileIO 1 a))"#;
    let import = r#"(case import
        (note (ne? (FileIO 8 "*.sav" @buffer 0) 0) (FileIO 2 (FileIO 0 @buffer 1) @other 99)))"#;
    assert_eq!(run("qfg1", export), [5]);
    assert_eq!(std::fs::read(folder.path().join("qfg-files/glory1.sav")).unwrap(), b"thief");
    assert_eq!(run("qfg2", import), [1, 5]);
    assert_eq!(run("kq5", import), [0, 0]);
}

/// Saves, walks away, restores, walks away again and restarts, with the keys of the game's menus.
#[test]
#[cfg_attr(not(test_games), ignore = "needs the free games")]
fn sierras_dialogs_save_restore_delete_and_restart() {
    let games = [
        ("sci0-template", false),
        ("sci01-template", false),
        ("sci1-vga-template", true),
        ("sci11-template-redux", true),
    ];
    for (name, has_icons) in games {
        let mut session = Session::new(free_game(name));
        let mut run = |steps: &str| {
            session
                .run(&steps.replace("; ", "\n"))
                .unwrap_or_else(|error| panic!("{name}: {error}"))
        };
        let (title, room) = if has_icons { ("wait 5", 110) } else { ("wait 5; type 10", 11) };
        run(&format!("{title}; key Return; wait 5; key Return; untilvar room {room}; wait 5"));
        let x = run("var ego.x");
        let walk = "click 220 120; untilvar ego.x 220; wait 2";
        run("key F5; wait 1; type here; key Return; wait 2; expect '100 .*here' saves");
        run(&format!("{walk}; key F7; wait 1; key Return; wait 4"));
        assert_eq!(run("var ego.x"), x, "{name}");
        if has_icons {
            run(
                "key F7; wait 1; key Tab; key Return; wait 1; key Tab; key Return; wait 1; key Escape",
            );
            assert!(!run("wait 1; saves").contains("here"), "{name}");
        }
        run(&format!("{walk}; key F9; wait 1; key Return; wait 5"));
        assert_ne!(run("var ego.x"), "220\n", "{name}");
    }
}

#[test]
fn there_is_nothing_to_save_until_the_player_steers_an_actor() {
    let mut session = session(
        "(script 996 (class User Obj (controls 0)))
         (instance hero Actor (x 50 y 50))
         (case opening
           (User controls: 0)
           (= (at library 0) hero)
           (Animate (listOf hero))
           (pause 60)
           (User controls: 1)
           (while 1 (GetEvent 4 event) (Wait 6)))",
    );
    let mut after = |steps| {
        session.run(steps).unwrap();
        let status = session.game().status();
        [status.started, status.settled]
    };
    assert_eq!(after("wait 0.9"), [false, false]);
    assert_eq!(after("wait 0.6"), [true, true]);
    assert_eq!(after("send User controls 0"), [true, false]);
}
