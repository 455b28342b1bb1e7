//! No arguments, however wrong, make a call of graphics panic, hang or spoil the state.

use crate::assembler::{self, Dialect};
use crate::source::LIBRARY;
use crate::{assert_all_implemented, start};
use wayfarer_core::vfs::Vfs;

const SOURCE: &str = include_str!("wild.sc");

/// `WAYFARER_WILD_SEEDS` asks for more than one run.
#[test]
#[expect(clippy::disallowed_methods, reason = "the developer says for how long")]
fn graphics_calls_survive_wild_arguments() {
    let seeds = std::env::var("WAYFARER_WILD_SEEDS").map_or(1, |count| count.parse().unwrap());
    for dialect in Dialect::of(SOURCE) {
        let files = assembler::assemble(&[LIBRARY[0], LIBRARY[1], SOURCE], dialect).files;
        for seed in 1..=seeds {
            println!("{} with seed {seed}", dialect.name());
            let mut session = start(Vfs::memory("wild", files.clone()).unwrap(), seed);
            while session.run("expectvar global100 1").is_err() {
                assert!(session.ticks() < 10_000 && !session.has_ended(), "it does not finish");
                // These leave any menu that has opened.
                session.run("frames 40\nkey Up\nkey Right\nclick 20 15\nkey Escape").unwrap();
                session.pixels();
            }
            assert_all_implemented(session.game());
            let game = session.game();
            let mut copy = game.fork();
            copy.restore(game.identity().state_version, &game.snapshot()).unwrap();
            assert_eq!(copy.snapshot(), game.snapshot());
        }
    }
}
