//! Seeded random clicks, keys and sentences in other people's games.

use crate::{assert_all_implemented, start};
use rand::rngs::Xoshiro256PlusPlus as Rng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use std::path::Path;
use wayfarer_core::steps::Session;
use wayfarer_core::vfs::Vfs;

/// A game is started afresh after this long, since random input soon gets it stuck in a corner.
const TICKS_OF_A_LIFE: u64 = 20_000;

const KEYS: &str = "Return Return Return Return Escape Escape Tab space Backspace Up Down Left Right \
    Home End Page_Up Page_Down Insert Delete KP_5 F1 F2 F3 F4 F5 F6 F7 F9 ctrl+i ctrl+s ctrl+v \
    ctrl+c alt+x plus minus y n 1";

macro_rules! games {
    ($($name:ident)*) => {
        $(#[test]
        #[cfg_attr(not(test_games), ignore = "needs the free games")]
        fn $name() {
            play(&stringify!($name).replace('_', "-"));
        })*
    };
}

games! {
    betrayed_alliance betrayed_alliance_2 blackjack companion2_template companion3_sci0
    companion3_sci11 sci0_template sci01_template sci01_vga_template sci1_ega_template
    sci1_vga_template sci11_template_redux squiggy
}

/// `WAYFARER_RANDOM_TICKS` asks for a longer run.
#[expect(clippy::disallowed_methods, reason = "the developer says where and for how long")]
fn play(name: &str) {
    let folder = Path::new(&std::env::var("WAYFARER_TEST_GAMES").unwrap()).join(name);
    let mut left =
        std::env::var("WAYFARER_RANDOM_TICKS").map_or(1500, |count| count.parse().unwrap());
    let mut seed = 0;
    while left > 0 {
        seed += 1;
        println!("seed {seed}");
        let (mut session, rng) = (start(Vfs::folder(&folder), seed), &mut Rng::seed_from_u64(seed));
        let is_over = |session: &Session| session.has_ended() || session.game().status().halted;
        while session.ticks() < TICKS_OF_A_LIFE.min(left) && !is_over(&session) {
            let steps = choose_steps(&mut session, rng);
            if let Err(error) = session.run(&steps) {
                assert!(
                    is_over(&session) || steps.starts_with("changeLocation"),
                    "{steps}: {error}"
                );
            }
        }
        assert_all_implemented(session.game());
        session.game().faults().iter().for_each(|fault| println!("{fault}"));
        assert!(session.ticks() > 0, "the game ends before its first tick");
        left = left.saturating_sub(session.ticks());
    }
}

fn choose_steps(session: &mut Session, rng: &mut Rng) -> String {
    let [x, y] = [320, 200].map(|side| rng.random_range(0..side));
    match rng.random_range(0..100) {
        0..30 => format!("click {x} {y}"),
        30..36 => format!("rightclick {x} {y}"),
        // The menu bar or the icon bar, by a drag and by a click.
        36..39 => format!("move {x} 4\npress left\nframes 3\nmove {x} {}\nrelease left", y / 3),
        39..42 => format!("move {x} 2\nframes 6\nclick {x} 12"),
        42..72 => {
            format!("key {}", KEYS.split_whitespace().collect::<Vec<_>>().choose(rng).unwrap())
        }
        72..84 => session.game().likely_steps(rng.random()).unwrap_or_else(|| "frames 1".into()),
        // Most rooms lie behind puzzles.
        84 if rng.random_ratio(1, 2) => {
            let listing = session.run("listLocations").unwrap();
            let rooms: Vec<_> =
                listing.lines().filter_map(|line| line.split([' ', ':']).next()).collect();
            rooms.choose(rng).map_or("frames 1".into(), |room| format!("changeLocation {room}"))
        }
        _ => format!("frames {}", rng.random_range(1..40)),
    }
}
