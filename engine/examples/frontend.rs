//! A frontend's loop, with files in place of a window and a sound device. It plays a game for ten
//! seconds, and writes what was heard and the last frame.
//!
//! ```sh
//! cargo run -p wayfarer-engine --example frontend -- tests/probe/game sound.wav frame.png
//! ```

use std::fs::File;
use std::path::PathBuf;
use wayfarer_engine::factory::{self, Hints};
use wayfarer_engine::game::{Input, TICK_MS};
use wayfarer_engine::output::{Mixer, SAMPLE_RATE, Screen};
use wayfarer_engine::steps::Session;

const WIDTH: u32 = 1280;
const HEIGHT: u32 = 720;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let arguments: Vec<PathBuf> = std::env::args_os().skip(1).map(PathBuf::from).collect();
    let [game, wav, png] = &arguments[..] else {
        return Err("usage: frontend GAME SOUND.wav FRAME.png".into());
    };
    let mut session =
        Session::new(factory::create(game, &Hints::default(), 1, Default::default())?);
    let mut screen = Screen::new(WIDTH, HEIGHT)?;
    let mut mixer = Mixer::new(Vec::new());
    let format = hound::WavSpec {
        channels: 2,
        sample_rate: SAMPLE_RATE,
        bits_per_sample: 16,
        sample_format: hound::SampleFormat::Int,
    };
    let mut speaker = hound::WavWriter::new(File::create_new(wav)?, format)?;

    let (x, y) = screen.to_game(WIDTH as i32 / 2, HEIGHT as i32 / 2);
    session.input(Input::Move(x, y));
    for _ in 0..10_000 / TICK_MS {
        session.tick();
        for &sample in mixer.mix(session.game()) {
            speaker.write_sample(sample)?;
        }
        for problem in session.take_problems().into_iter().chain(mixer.take_problems()) {
            eprintln!("{problem}");
        }
        if session.has_ended() {
            break;
        }
    }
    speaker.finalize()?;

    let mut encoder = png::Encoder::new(File::create_new(png)?, WIDTH, HEIGHT);
    encoder.set_color(png::ColorType::Rgba);
    encoder.write_header()?.write_image_data(screen.draw(session.game(), 1.0))?;
    Ok(())
}
