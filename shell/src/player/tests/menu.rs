//! The menu, rewinding and the keys, through inputs and the display list.

use super::*;
use wayfarer_core::game::PadButton;

pub fn texts(player: &Player) -> Vec<String> {
    let mut canvas = Canvas::new();
    player.draw(&mut canvas, 1.0);
    canvas.texts().map(String::from).collect()
}

#[track_caller]
pub fn shows(player: &Player, text: &str) {
    assert!(texts(player).iter().any(|it| it.contains(text)), "{text}: {:?}", texts(player));
}

fn open_menu(player: &mut Player) {
    tap(player, &[Key::Control, Key::F(5)]);
}

/// Chooses rows by their first letters; `>` is the right arrow and `^` is Esc.
fn choose(player: &mut Player, letters: &str) {
    for letter in letters.chars() {
        match letter {
            '\n' => tap(player, &[Key::Enter]),
            '>' => tap(player, &[Key::Right]),
            '^' => tap(player, &[Key::Escape]),
            letter => send(player, [Input::Text(letter)]),
        }
    }
}

pub fn push(player: &mut Player, buttons: &[PadButton]) {
    for button in buttons {
        send(player, [Input::PadDown(0, *button), Input::PadUp(0, *button)]);
    }
}

fn settings_file(folder: &Path) -> String {
    std::fs::read_to_string(folder.join("config.toml")).unwrap()
}

#[test]
fn the_menu_stops_the_game_and_its_hint_shows_until_it_was_opened() {
    sitting(0, |player, folder| {
        let mut around = Surroundings::default();
        player.tick(&mut around);
        assert!(around.notices.texts().any(|text| text.starts_with("Ctrl+F5 opens the menu")));
        let ticks = player.session.ticks();
        open_menu(player);
        run(player, 5);
        shows(player, "Paused");
        assert!(player.wishes().still && player.session.ticks() == ticks);
        assert!(settings_file(folder).contains("menu_hint = false"));
        push(player, &[PadButton::Start]);
        run(player, 1);
        assert_eq!(player.session.ticks(), ticks + 1);
        open_menu(player);
        choose(player, "b\n");
        assert!(player.wishes().done && player.leaving == Some(Leaving::ToLauncher));
    });
}

#[test]
fn a_save_is_named_renamed_loaded_and_deleted_only_after_asking() {
    let (_, names) = sitting(0, |player, _| {
        let ticks = player.session.game().status().play_ticks;
        open_menu(player);
        choose(player, "s\n\nBy the gate\n");
        run(player, 10);
        open_menu(player);
        choose(player, "l\n>\nFirst\n");
        shows(player, "First");
        tap(player, &[Key::Left]);
        choose(player, "\n");
        assert_eq!(player.session.game().status().play_ticks, ticks);
        open_menu(player);
        choose(player, "s\n\nSecond\n");
        open_menu(player);
        choose(player, "l\nf>>\n");
        shows(player, "Delete this save for good?");
        choose(player, "\n");
        shows(player, "First");
        choose(player, "\nd\n");
    });
    assert_eq!(names, ["Second"]);
}

#[test]
fn a_gamepad_names_a_save_on_the_screens_keyboard() {
    use PadButton::*;
    let (_, names) = sitting(0, |player, _| {
        push(player, &[Start, Down, A, A]);
        shows(player, "Space");
        push(player, &[A, Up, A, Right, A, X, Start]);
    });
    assert_eq!(names, ["gt"]);
}

#[test]
fn an_option_holds_for_all_games_or_for_one_and_acts_at_once() {
    let (tape, _) = sitting(0, |player, folder| {
        open_menu(player);
        choose(player, "o\n");
        let shown = texts(player).concat();
        assert!(shown.contains("Shadows") && !shown.contains("Pixels") && !shown.contains("AdLib"));
        choose(player, "m>o>m>");
        assert_eq!(player.session.game().settings().music_volume, 224);
        let text = settings_file(folder);
        assert!(text.starts_with("# mine\n"), "{text}");
        assert!(
            text.ends_with("music_volume = 208\n\n[games.tlj]\nmusic_volume = 224\n"),
            "{text}"
        );
        choose(player, "u\n");
        assert_eq!(player.session.game().settings().music_volume, 208);
    });
    assert!(tape.contains("set music_volume 224\n"), "{tape}");
}

#[test]
fn keys_and_buttons_can_be_changed() {
    let (tape, names) = sitting(0, |player, folder| {
        open_menu(player);
        choose(player, "k\ni\n");
        tap(player, &[Key::Tab]);
        choose(player, "qq>\n");
        push(player, &[PadButton::Y]);
        let text = settings_file(folder);
        assert!(
            text.ends_with("[keys]\nstark_inventory = \"Tab\"\n\n[buttons]\nquick_save = \"y\"\n"),
            "{text}"
        );
        choose(player, "^^");
        tap(player, &[Key::Tab]);
        push(player, &[PadButton::Y]);
    });
    assert!(tape.contains("keydown i\ntext i\nkeyup i\n") && !tape.contains("pad"), "{tape}");
    assert_eq!(names, ["Quick save"]);
}

#[test]
fn holding_a_key_rewinds_to_what_is_shown_or_runs_fast_and_both_replay() {
    let (tape, _) = sitting(0, |player, _| {
        let start = player.session.ticks();
        send(player, [Key::Control, Key::Char('f')].map(Input::KeyDown));
        run(player, 20);
        shows(player, "Fast");
        send(player, [Input::KeyUp(Key::Char('f')), Input::KeyDown(Key::Char('z'))]);
        assert_eq!(player.session.ticks(), start + 120);
        run(player, 13);
        shows(player, "0:01 ago");
        send(player, [Input::KeyUp(Key::Char('z')), Input::KeyUp(Key::Control)]);
        assert_eq!(player.session.ticks(), start + 120 - 39);
        run(player, 70);
    });
    let probe = Path::new(env!("CARGO_MANIFEST_DIR")).join("../tests/probe/game");
    let mut replay =
        Session::new(factory::create(&probe, &Hints::default(), 1, Default::default()).unwrap());
    assert!(
        tape.contains("\nrewind ")
            && tape.rsplit("\nrewind ").next().unwrap().contains("checkpoint")
    );
    replay.run(&format!("click 300 168\nuntilvar 'Intro done' 1\nsettle\n{tape}")).unwrap();
}

#[test]
fn a_paused_game_says_so() {
    sitting(0, |player, _| {
        tap(player, &[Key::Char('p')]);
        run(player, 2);
        shows(player, "Paused");
    });
}

#[test]
fn the_hint_is_the_next_move_of_a_search() {
    use wayfarer_authoring::build::{Sources, compile};
    let manifest = "version = 1\nid = 'g'\n[places.a.hotspots.bell]\nrect = [0, 100, 100, 200]";
    let sources =
        Sources::from_manifest(manifest).with("places/a.script", "on use bell { end_game }");
    let game = tempfile::tempdir().unwrap();
    compile(&sources).unwrap().0.write_folder(game.path()).unwrap();
    sit_at(game.path(), "newGame\nsettle", 0, |player, _| {
        tap(player, &[Key::Control, Key::Char('h')]);
        while texts(player).concat().contains("Thinking") {
            std::thread::sleep(std::time::Duration::from_millis(10));
            run(player, 1);
        }
        shows(player, "Try this next:\nuse");
        choose(player, "\n");
        assert!(player.menu.is_none());
    });
}
