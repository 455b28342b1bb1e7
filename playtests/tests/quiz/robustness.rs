//! Random input, saves old and damaged, and damaged archives.

use super::*;
use wayfarer_core::game::{Button, Input, Key, PadButton};
use wayfarer_core::gfx::Canvas;
use wayfarer_core::hash;

struct Random(u64);

impl Random {
    fn below(&mut self, count: usize) -> usize {
        self.0 += 1;
        (hash::mix(7, self.0) % count as u64) as usize
    }

    fn input(&mut self) -> Input {
        use PadButton::*;
        let letter = b"qbps1234123 x"[self.below(13)].into();
        match self.below(200) {
            0 => Input::KeyDown(Key::Escape),
            1..20 => Input::KeyDown([Key::Enter, Key::Backspace, Key::Up][self.below(3)]),
            20..30 => Input::Text(['é', '[', '\0', '日', letter][self.below(5)]),
            30..40 => Input::Move(self.below(700) as i32 - 30, self.below(540) as i32 - 30),
            40..50 => Input::Press(Button::Left),
            50..80 => Input::PadDown(
                self.below(4) as u8,
                [A, B, X, Y, Up, Down, Right, LeftShoulder][self.below(8)],
            ),
            _ => Input::KeyDown(Key::Char(letter)),
        }
    }
}

fn look_and_listen(game: &dyn Game) {
    game.draw(&mut Canvas::new(), 0.5);
    std::hint::black_box(game.audio());
}

#[test]
fn a_game_that_is_saved_restored_and_drawn_plays_like_one_that_is_not() {
    let mut phases = std::collections::BTreeSet::new();
    for seed in 0..4 {
        let mut random = Random(seed << 32);
        let (mut plain, mut handled) = (create(quiznight(), seed), create(quiznight(), seed));
        let blank = create(quiznight(), 99);
        for _ in 0..25_000 {
            if random.below(8) == 0 {
                let input = random.input();
                plain.input(input);
                handled.input(input);
            }
            if random.below(50) == 0 {
                let snapshot = handled.snapshot();
                handled = blank.fork();
                handled.restore(1, &snapshot).unwrap();
                look_and_listen(&*handled);
                assert_eq!(handled.hash(), plain.hash());
                phases.insert(format!("{:?}", plain.variable("phase")));
            }
            plain.tick();
            handled.tick();
        }
        assert_eq!(plain.faults(), []);
    }
    assert!(phases.len() >= 22, "the input reached only {phases:?}");
}

#[test]
fn a_damaged_save_is_refused_or_plays_on() {
    let (mut random, mut refused) = (Random(0), 0);
    for (question, phase) in
        [("OCT", "open"), ("GST", "open"), ("DPL", "sorting"), ("JBA", "attack")]
    {
        let session =
            play(&format!("newGame 3; changeQuestion {question}; untilvar phase {phase}"));
        for _ in 0..300 {
            let (mut game, mut snapshot) = (session.game().fork(), session.game().snapshot());
            let at = random.below(snapshot.len());
            snapshot[at] = [random.below(256), random.below(32)][random.below(2)] as u8;
            if game.restore(1, &snapshot).is_err() {
                assert_eq!(game.hash(), session.game().hash());
                refused += 1;
                continue;
            }
            for _ in 0..20 {
                game.input(random.input());
                game.tick();
            }
            look_and_listen(&*game);
        }
    }
    assert!((100..1100).contains(&refused), "{refused} were refused");
}

/// The fixture was recorded by Wayfarer: player 2 has screwed player 3 on OCT, which player 1 missed.
#[test]
fn a_save_of_version_1_plays_on() {
    let mut game = create(quiznight(), 5);
    assert!(game.restore(2, include_bytes!("state-1.bin")).is_err());
    game.restore(1, include_bytes!("state-1.bin")).unwrap();
    run(
        &mut Session::new(game),
        "expectvar score1 -1000; expectvar screw2 0; key 3
        expectvar score2 -1000; expectvar score3 1000; untilvar phase category; expectvar number 2",
    );
}

#[test]
fn missing_and_damaged_questions_are_passed_over_and_reported() {
    let mut built = quiznight().clone();
    built.files.retain(|path, _| !path.starts_with("QFold2/J"));
    let damaged = built.files.iter_mut().filter(|(path, _)| path.starts_with("QFold1/")).step_by(2);
    damaged.for_each(|(_, bytes)| bytes.truncate(150));
    let mut session = Session::new(create(&built, 1));
    run(&mut session, "newGame; timeout 900; untilvar phase results; expectvar number 7");
    assert!(
        session
            .game()
            .faults()
            .iter()
            .any(|fault| fault.text == "question JBA: no folder holds JBA.srf")
    );
    let faults = session.game().check(&|_, _| {}).faults.join("\n");
    assert!(faults.contains("QFold1/AUR.srf") && faults.contains("JFO.srf"), "{faults}");
}
