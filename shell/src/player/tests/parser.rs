//! A game with a text parser: help with typing, and play by gamepad alone.

use super::menu::{push, shows};
use super::*;
use wayfarer_core::game::PadButton::{self, A, B, Down, Left, Right, Start, Up, X, Y};
use wayfarer_core::game::{Typing, Value};

const TO_THE_WIZARD: &str = "untilpixel 290 175 0000aa\nwait 1\nkey Return\nuntilvar room 900\n\
    wait 8\nkey Escape\nuntilvar room 10\nuntil Dialog::doit bt\ntype Robin";

fn betrayed_alliance(steps: &str, play: impl FnOnce(&mut Player, &Path)) {
    let games = std::env::var("WAYFARER_TEST_GAMES").unwrap();
    sit_at(&Path::new(&games).join("betrayed-alliance"), steps, 0, play);
}

fn number(player: &Player, name: &str) -> i64 {
    match player.session.game().variable(name) {
        Ok(Value::Number(number)) => number,
        other => panic!("{name} is {other:?}"),
    }
}

fn typing(player: &Player) -> Typing {
    player.session.game().assist().typing()
}

#[track_caller]
fn until(player: &mut Player, is_met: impl Fn(&Player) -> bool) {
    let was_met = (0..3000).any(|_| {
        run(player, 1);
        is_met(player)
    });
    assert!(was_met, "still in room {}, with {:?}", number(player, "room"), typing(player));
}

/// Presses a button once a second.
#[track_caller]
fn press_until(player: &mut Player, button: PadButton, is_met: impl Fn(&Player) -> bool) {
    let was_met = (0..100).any(|_| {
        run(player, 30);
        let is_done = is_met(player);
        if !is_done {
            push(player, &[button]);
        }
        is_done
    });
    assert!(was_met, "still in room {}, with {:?}", number(player, "room"), typing(player));
}

/// Types on the keyboard on the screen, which has just opened on its G, and enters the line.
fn spell(player: &mut Player, line: &str) {
    let rows = ["zxcvbnm", "asdfghjkl", "qwertyuiop"];
    let mut at = (1, 4);
    for letter in line.chars() {
        let place = |(row, letters): (usize, &&str)| Some((row, letters.find(letter)?));
        let Some(to) = rows.iter().enumerate().find_map(place) else {
            push(player, &[Y]);
            continue;
        };
        push(player, &vec![if to.0 > at.0 { Up } else { Down }; to.0.abs_diff(at.0)]);
        push(player, &vec![if to.1 > at.1 { Right } else { Left }; to.1.abs_diff(at.1)]);
        push(player, &[A]);
        run(player, 5);
        at = to;
    }
    push(player, &[Start]);
    run(player, 20);
}

fn walk(player: &mut Player, axis: &str, goal: i64) {
    let way = (goal - number(player, axis)).signum();
    let (right, down) = if axis == "ego.x" { (way, 0) } else { (0, way) };
    send(player, [Input::Stick(0, right as _, down as _)]);
    until(player, |player| (goal - number(player, axis)) * way <= 0);
    send(player, [Input::Stick(0, 0, 0)]);
    run(player, 5);
}

fn has_control(player: &Player) -> bool {
    number(player, "room") == 18 && typing(player) == Typing::Ready
}

fn in_the_wizards_room(play: impl FnOnce(&mut Player)) {
    betrayed_alliance(&format!("{TO_THE_WIZARD}\nkey Return"), |player, _| {
        press_until(player, A, |player| number(player, "room") == 18);
        run(player, 60);
        press_until(player, A, has_control);
        play(player);
    });
}

#[test]
#[cfg_attr(not(test_games), ignore = "needs the free games")]
fn the_opening_is_played_with_a_gamepad_alone() {
    betrayed_alliance("", |player, _| {
        press_until(player, A, |player| number(player, "room") == 900);
        press_until(player, B, |player| number(player, "room") == 10);
        until(player, |player| matches!(typing(player), Typing::Field(_)));
        run(player, 1);
        shows(player, "Space");
        spell(player, "robin");
        press_until(player, A, |player| number(player, "room") == 18);
        run(player, 60);
        press_until(player, A, has_control);
        let score = number(player, "global187");
        for (x, sentence) in [(190, "take map"), (166, "talk man")] {
            walk(player, "ego.y", 136);
            walk(player, "ego.x", x);
            push(player, &[X]);
            spell(player, sentence);
            press_until(player, A, has_control);
        }
        assert!(number(player, "global187") > score);
    });
}

#[test]
#[cfg_attr(not(test_games), ignore = "needs the free games")]
fn words_are_completed_respelt_and_recalled() {
    in_the_wizards_room(|player| {
        let write = |player: &mut Player, text: &str| {
            send(player, text.chars().map(Input::Text));
            run(player, 20);
        };
        let key = |player: &mut Player, key: Key| {
            tap(player, &[key]);
            run(player, 30);
        };
        write(player, "look wiza");
        shows(player, "wizard");
        key(player, Key::Tab);
        assert_eq!(typing(player), Typing::Sentence("look wizard ".into()));
        write(player, "mirr");
        tap(player, &[Key::Tab]);
        write(player, "now");
        assert_eq!(typing(player), Typing::Sentence("look wizard mirror now".into()));
        key(player, Key::Escape);
        write(player, "look wizzard");
        key(player, Key::Enter);
        shows(player, "Did you mean “look wizard”?");
        key(player, Key::Enter);
        write(player, "x");
        key(player, Key::Up);
        assert_eq!(typing(player), Typing::Sentence("look wizzard".into()));
    });
}

#[test]
#[cfg_attr(not(test_games), ignore = "needs the free games")]
fn the_hint_lists_what_the_room_answers_and_changes_nothing() {
    in_the_wizards_room(|player| {
        let game = player.session.game();
        let (hash, sentences) = (game.hash(), game.assist().understood());
        assert!(sentences.iter().any(|it| it.ends_with(" map")), "{sentences:?}");
        assert_eq!(game.hash(), hash);
    });
}

#[test]
#[cfg_attr(not(test_games), ignore = "needs the free games")]
fn a_damaged_copy_says_so_when_it_starts() {
    let games = std::env::var("WAYFARER_TEST_GAMES").unwrap();
    let (whole, copy) = (Path::new(&games).join("betrayed-alliance"), tempfile::tempdir().unwrap());
    let volume = std::fs::read(whole.join("resource.001")).unwrap();
    std::fs::write(copy.path().join("resource.001"), &volume[..volume.len() - 100]).unwrap();
    std::fs::copy(whole.join("resource.map"), copy.path().join("resource.map")).unwrap();
    for (game, is_damaged) in [(&*whole, false), (copy.path(), true)] {
        sit_at(game, "", 0, |player, _| {
            let mut around = Surroundings::default();
            player.tick(&mut around);
            let warns = around.notices.texts().any(|text| text.contains("This copy is damaged"));
            assert_eq!(warns, is_damaged);
        });
    }
}

#[test]
#[cfg_attr(not(test_games), ignore = "needs the free games")]
fn no_game_takes_the_menus_key() {
    let games = std::env::var("WAYFARER_TEST_GAMES").unwrap();
    for game in ["betrayed-alliance", "openquest"] {
        sit_at(&Path::new(&games).join(game), "wait 2", 0, |player, _| {
            tap(player, &[Key::Control, Key::F(5)]);
            shows(player, "Keys and buttons");
        });
    }
}
