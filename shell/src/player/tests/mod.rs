//! The player on the probe game, with no window.

mod menu;
mod parser;
mod reloading;

use super::*;
use wayfarer_core::game::Button;
use wayfarer_core::steps::{Header, Recorder, SaveFolder};
use wayfarer_engine::factory::{self, Hints};

const CLOCK: fn() -> Date = || [2026, 1, 2, 3, 4, 5];

/// Plays in the courtyard, and gives the recording from there on and the names of the saves.
fn sitting(autosave_period: u32, play: impl FnOnce(&mut Player, &Path)) -> (String, Vec<String>) {
    let probe = Path::new(env!("CARGO_MANIFEST_DIR")).join("../tests/probe/game");
    sit_at(&probe, "click 300 168\nuntilvar 'Intro done' 1\nsettle", autosave_period, play)
}

/// The same for any game, after some steps. Its settings and saves are in a folder of their own.
fn sit_at(
    game: &Path,
    steps: &str,
    autosave_period: u32,
    play: impl FnOnce(&mut Player, &Path),
) -> (String, Vec<String>) {
    let folder = tempfile::tempdir().unwrap();
    let mut session =
        Session::new(factory::create(game, &Hints::default(), 1, Default::default()).unwrap());
    session.run(steps).unwrap();
    let tape = folder.path().join("tape.steps");
    let file = Box::new(std::fs::File::create(&tape).unwrap());
    session.record(Recorder::new(file, &Header::default(), session.game()));
    session.set_save_folder(SaveFolder {
        path: folder.path().into(),
        in_menus: true,
        clock: CLOCK,
    });
    let user_file = folder.path().join("config.toml");
    let text = format!(
        "# mine\nautosave_period = {autosave_period}\nsavepath = '.'\nscreenshotpath = '.'\n"
    );
    std::fs::write(&user_file, text).unwrap();
    let files = Overrides { user_file: Some(user_file), ..Overrides::default() };
    let (history, remember, observe) = (Vec::new(), &|_: &str| {}, &|_: &steps::Event| Ok(()));
    let host =
        Host { config: files.load().unwrap(), files, clock: CLOCK, history, remember, observe };
    let mut player = Player::new(&mut session, host);
    play(&mut player, folder.path());
    player.leave().unwrap();
    let names = session.entries().unwrap().into_iter().map(|entry| entry.slot.name).collect();
    drop(session);
    (std::fs::read_to_string(tape).unwrap().split_once("\nslots\n").unwrap().1.into(), names)
}

fn send(player: &mut Player, inputs: impl IntoIterator<Item = Input>) {
    inputs
        .into_iter()
        .for_each(|input| player.event(Event::Input(input), &mut Surroundings::default()));
}

fn tap(player: &mut Player, keys: &[Key]) {
    send(
        player,
        keys.iter().copied().map(Input::KeyDown).chain(keys.iter().copied().map(Input::KeyUp)),
    );
}

fn enter(player: &mut Player, line: &str) {
    send(player, line.chars().map(Input::Text));
    tap(player, &[Key::Enter]);
}

fn run(player: &mut Player, ticks: u32) {
    (0..ticks).for_each(|_| drop(player.tick(&mut Surroundings::default())));
}

#[test]
fn the_console_stops_time_and_lets_go_of_held_keys() {
    let (tape, _) = sitting(0, |player, _| {
        send(player, [Input::KeyDown(Key::Left)]);
        run(player, 2);
        tap(player, &[Key::Char('`')]);
        send(player, [Input::Text('`'), Input::KeyUp(Key::Left)]);
        enter(player, "frames 3");
        run(player, 20);
        assert!(player.wishes().still);
        enter(player, "location");
        tap(player, &[Key::Escape]);
        run(player, 1);
    });
    assert_eq!(tape, "keydown Left\nframes 5\ncommand location\nkeyup Left\nframes 1\n");
}

#[test]
fn a_dropped_save_loads_and_a_dropped_script_plays_undisturbed() {
    let (tape, names) = sitting(0, |player, folder| {
        tap(player, &[Key::Control, Key::Char('s')]);
        let entry = player.session.entries().unwrap().remove(0);
        std::fs::write(folder.join("a.STEPS"), "frames 2\nscroll 1").unwrap();
        std::fs::write(folder.join("junk"), "junk").unwrap();
        for path in [folder.join("junk"), entry.path, folder.join("a.STEPS")] {
            player.event(Event::Dropped(path), &mut Surroundings::default());
        }
        send(player, [Input::Press(Button::Right)]);
        run(player, 3);
    });
    assert_eq!((tape.matches("\nrestore ").count(), names), (1, vec!["Quick save".into()]));
    assert!(tape.contains("\nframes 2\nscroll 1\nkeyup Up\n") && !tape.contains("press"), "{tape}");
}

#[test]
fn only_a_player_who_has_played_gets_an_autosave() {
    assert!(sitting(1, |player, _| run(player, 40)).1.is_empty());
    assert!(sitting(0, |player, _| tap(player, &[Key::Char('x')])).1.is_empty());
    assert_eq!(sitting(300, |player, _| tap(player, &[Key::Char('x')])).1, ["Autosave"]);
    sitting(1, |player, _| {
        tap(player, &[Key::Char('x')]);
        run(player, 30);
        assert!(player.session.entries().unwrap().is_empty());
        run(player, 1);
        assert_eq!(player.session.entries().unwrap().len(), 1);
    });
}

#[test]
fn screenshots_within_one_second_are_all_kept() {
    sitting(0, |player, folder| {
        (0..2).for_each(|_| tap(player, &[Key::F(8)]));
        let stem = saves::dated_stem(&player.session.game().identity().gameid, CLOCK());
        assert!([".png", "-2.png"].iter().all(|end| folder.join(format!("{stem}{end}")).exists()));
    });
}

/// What a console prints on the autosave.
fn autosaved(player: &mut Player, steps: &str) -> String {
    let entries = player.session.entries().unwrap();
    let entry = entries.iter().find(|entry| entry.kind == Kind::Auto).expect("an autosave");
    let mut session = Session::new(player.session.game().fork());
    session.load_file(&entry.path).unwrap();
    session.run(steps).unwrap()
}

#[test]
fn leaving_by_the_games_own_menu_autosaves_the_game_without_that_menu() {
    sitting(300, |player, _| {
        let position = player.session.run("position").unwrap();
        for key in [Key::F(10), Key::Enter] {
            tap(player, &[key]);
            run(player, 30);
        }
        assert!(!player.session.game().status().started);
        // Enter would answer the question, if it were still open.
        assert_eq!(autosaved(player, "key Return\nwait 1\nposition"), position);
    });
}

#[test]
fn a_crash_leaves_an_autosave() {
    sitting(300, |player, _| {
        assert!(!crate::autosave::after_crash().unwrap());
        tap(player, &[Key::Char('x')]);
        assert!(crate::autosave::after_crash().unwrap());
        assert_eq!(autosaved(player, "location"), "location: 45 00\n");
    });
}

#[test]
fn a_look_at_a_new_game_leaves_the_autosave_of_a_longer_one() {
    sitting(300, |player, _| {
        let played = |player: &Player| player.session.entries().unwrap()[0].slot.play_ms;
        player.session.run("wait 70").unwrap();
        tap(player, &[Key::Char('x')]);
        player.leave().unwrap();
        let longer = played(player);
        player.session.run("rewind 65").unwrap();
        tap(player, &[Key::Char('x')]);
        player.leave().unwrap();
        assert_eq!(played(player), longer);
    });
}
