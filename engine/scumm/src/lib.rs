//! LucasArts' SCUMM engine.

pub mod actor;
mod detection;
pub mod gfx;
pub mod resource;

pub use detection::Recogniser;

/// Property tests that try the same cases in every run.
#[cfg(test)]
fn seeded(cases: u32) -> proptest::test_runner::Config {
    use proptest::test_runner::{Config, RngSeed};
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}
