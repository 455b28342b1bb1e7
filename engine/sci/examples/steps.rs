//! Plays `GAME STEPS OUT` with this engine alone, which builds far sooner than `wayfarer`.

fn main() -> std::process::ExitCode {
    wayfarer_core::testing::play_steps(&wayfarer_sci::Recogniser)
}
