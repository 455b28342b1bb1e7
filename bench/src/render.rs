//! The cost of a frame: the probe's courtyard beside ScummVM, and heavy scenes at 1920x1440.

use crate::desktop::Desktop;
use crate::in_checkout;
use crate::large::{self, Plan};
use crate::measure::{cpu_ms, quantile};
use crate::scummvm::{self, COURTYARD, Drawing, PROBE};
use crate::table::{Table, figure};
use crate::window;
use anyhow::Result;
use std::path::Path;
use std::time::{Duration, Instant};
use wayfarer_core::game::{Game, Settings};
use wayfarer_core::gfx::{Canvas, Frame, Renderer};
use wayfarer_core::steps::Session;
use wayfarer_engine::factory::{self, Hints};

pub const SMALL: (u32, u32) = (640, 480);
pub const LARGE: (u32, u32) = (1920, 1440);

/// What draws a game as a window does.
pub struct Painter {
    renderer: Renderer,
    canvas: Canvas,
    frame: Frame,
}

impl Painter {
    pub fn new((width, height): (u32, u32)) -> Self {
        Self { renderer: Renderer::new(), canvas: Canvas::new(), frame: Frame::new(width, height) }
    }

    pub fn draw(&mut self, game: &dyn Game, between: f32) {
        self.canvas.clear();
        game.draw(&mut self.canvas, between);
        self.renderer.draw(&self.canvas, &mut self.frame);
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Paint {
    Everything,
    Changes,
}

pub fn open(folder: &Path) -> Result<Box<dyn Game>> {
    Ok(factory::create(folder, &Hints::default(), 1, Settings::default())?)
}

pub fn courtyard() -> Result<Box<dyn Game>> {
    let mut game = open(&in_checkout(PROBE))?;
    game.import(&std::fs::read(in_checkout(COURTYARD))?)?;
    game.tick();
    Ok(game)
}

pub fn run() -> Result<Table> {
    let mut table = Table::new("Scene | Size | CPU ms a frame | Frames a second | Slowest 1 %, ms");
    let peer = scummvm_ms()?;
    table.row(format_args!("Courtyard, ScummVM's full frame | 640x480 | {} | |", figure(peer)));
    let mut add = |name, game: &dyn Game, size: (u32, u32), paint| {
        let (cpu, times) = measure(game, size, paint);
        let rate = 1000.0 * times.len() as f64 / times.iter().sum::<f64>();
        let cells = [cpu, rate, quantile(&times, 0.99)].map(figure).join(" | ");
        table.row(format_args!("{name} | {}x{} | {cells}", size.0, size.1));
    };
    let courtyard = courtyard()?;
    add("Courtyard, every pixel", &*courtyard, SMALL, Paint::Everything);
    add("Courtyard, what changed", &*courtyard, SMALL, Paint::Changes);

    let folder = Plan::HD.install()?;
    let scenes = [("Four actors, HD art", ""), ("The same, scrolling and fading", large::SWEEP)];
    for (name, steps) in scenes {
        let mut session = Session::new(open(folder.path())?);
        session.run(&format!("{}{steps}", large::START))?;
        add(name, session.game(), LARGE, Paint::Changes);
    }
    for (name, steps) in scenes {
        let (cpu, rate) = in_window(folder.path(), steps)?;
        let (cpu, rate) = (figure(cpu), figure(rate));
        table.row(format_args!("{name}, in a window | 1920x1440 | {cpu} | {rate} |"));
    }
    Ok(table)
}

/// The mean CPU time of a frame, and the elapsed time of each. There are two frames to a tick, and
/// the first ones count too, although they fill the caches.
fn measure(game: &dyn Game, size: (u32, u32), paint: Paint) -> (f64, Vec<f64>) {
    let (mut game, mut painter) = (game.fork(), Painter::new(size));
    let frames = if size == SMALL { 6000 } else { 600 };
    let draw = |number: u32| {
        let start = Instant::now();
        if number.is_multiple_of(2) {
            game.tick();
        }
        if paint == Paint::Everything {
            painter.frame.invalidate();
        }
        painter.draw(&*game, (number % 2) as f32 / 2.0);
        start.elapsed().as_secs_f64() * 1000.0
    };
    let (times, cpu) = cpu_ms(|| (0..frames).map(draw).collect());
    (cpu / f64::from(frames), times)
}

/// The CPU time of the whole process for each frame that reached the screen, and the frame rate.
fn in_window(game: &Path, steps: &str) -> Result<(f64, f64)> {
    let desktop = Desktop::open(LARGE)?;
    std::fs::write(desktop.path("scene.steps"), format!("{}{steps}wait 600", large::START))?;
    let program =
        desktop.start(window::play(game, LARGE)?.args(["--script", "scene.steps"]), &[])?;
    let on_the_player = (large::ON_THE_PLAYER.0 * 3, large::ON_THE_PLAYER.1 * 3);
    desktop.wait_for("the scene", || Ok(desktop.pixel(on_the_player)?[..3] != [0; 3]))?;
    std::thread::sleep(Duration::from_secs(2));
    let cost = desktop.watch(&program, on_the_player, 5.0)?;
    Ok((cost.own / cost.frames_a_second, cost.frames_a_second))
}

fn scummvm_ms() -> Result<f64> {
    let desktop = Desktop::open(SMALL)?;
    scummvm::install(&desktop)?;
    let (program, _) = window::launch(&desktop, Some(Drawing::Everything))?;
    let cost = desktop.watch(&program, window::ON_THE_PLAYER, 5.0)?;
    Ok(cost.own / cost.frames_a_second)
}
