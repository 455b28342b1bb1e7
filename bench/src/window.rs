//! The whole process in a window, beside ScummVM: start-up, memory, and CPU time at play and rest.

use crate::desktop::{Desktop, Process};
use crate::measure::{median, process_mib, wayfarer};
use crate::scummvm::{self, COURTYARD, Drawing, PROBE};
use crate::table::{Table, figure};
use crate::{in_checkout, render};
use anyhow::Result;
use std::path::Path;
use std::process::Command;
use std::thread::sleep;
use std::time::{Duration, Instant};

const LAUNCHES: usize = 5;
/// On the player's coat, which every frame draws anew.
pub const ON_THE_PLAYER: (u32, u32) = (140, 215);
/// On the wall, the notice, the door, the floor, and the player.
const LANDMARKS: [(u32, u32); 5] = [(230, 100), (300, 100), (450, 120), (320, 340), (140, 200)];

/// Wayfarer, or ScummVM with one of its renderers.
type Player = Option<Drawing>;

const PLAYERS: [Player; 4] =
    [None, Some(Drawing::DirtyRectangles), Some(Drawing::Everything), Some(Drawing::OpenGl)];

/// A name, and whether the row is a cost of the program's own.
const ROWS: [(&str, bool); 7] = [
    ("Launch to the first game frame, ms", true),
    ("Peak resident memory, MiB", true),
    ("Playing: frames a second", false),
    ("Playing: CPU ms a second", true),
    ("Playing: the X server's CPU ms a second", false),
    ("Paused: CPU ms a second", true),
    ("Minimised: CPU ms a second", true),
];

pub fn run() -> Result<Table> {
    let desktop = Desktop::open(render::SMALL)?;
    scummvm::install(&desktop)?;
    let columns = PLAYERS.map(|player| measure(&desktop, player));
    let columns = columns.into_iter().collect::<Result<Vec<_>>>()?;
    let mut table = Table::new(
        "The courtyard at 640x480 | Wayfarer | ScummVM, dirty rectangles | ScummVM, full frames \
         | ScummVM, OpenGL | Of ScummVM's least",
    );
    for (row, (name, is_cost)) in ROWS.into_iter().enumerate() {
        let values: Vec<_> = columns.iter().map(|column| column[row]).collect();
        let ratio = values[1..].iter().copied().fold(f64::INFINITY, f64::min) / values[0];
        let share = if is_cost { format!("1/{ratio:.1}") } else { String::new() };
        let cells: Vec<_> = values.into_iter().map(figure).collect();
        table.row(format_args!("{name} | {} | {share}", cells.join(" | ")));
    }
    Ok(table)
}

/// One value for each of [`ROWS`].
fn measure(desktop: &Desktop, player: Player) -> Result<[f64; 7]> {
    let launches = (0..LAUNCHES).map(|_| Ok(launch(desktop, player)?.1));
    let launch_ms = median(&launches.collect::<Result<Vec<_>>>()?);
    let (program, _) = launch(desktop, player)?;
    let watch = |seconds| {
        sleep(Duration::from_millis(500));
        desktop.watch(&program, ON_THE_PLAYER, seconds)
    };
    let playing = watch(6.0)?;
    let peak = process_mib(program.id(), "VmHWM")?;
    desktop.xdotool("key p")?;
    let paused = watch(2.0)?;
    desktop.xdotool("key p getactivewindow windowminimize")?;
    let minimised = watch(2.0)?.own;
    Ok([
        launch_ms,
        peak,
        playing.frames_a_second,
        playing.own,
        playing.x_server,
        paused.own,
        minimised,
    ])
}

/// Starts a player from the save, and gives the milliseconds until the courtyard was on the screen.
pub fn launch(desktop: &Desktop, player: Player) -> Result<(Process, f64)> {
    let mut expected = wayfarer_core::gfx::Canvas::new();
    render::courtyard()?.draw(&mut expected, 1.0);
    let expected = expected.render(render::SMALL.0, render::SMALL.1);
    // ScummVM's software frames have 16-bit colour, and its figures are posed by the wall clock.
    let is_shown = || {
        LANDMARKS.into_iter().try_fold(true, |all, (x, y)| {
            let (seen, wanted) = (desktop.pixel((x, y))?, expected.pixel(x as i32, y as i32));
            anyhow::Ok(all && (0..3).all(|channel| seen[channel].abs_diff(wanted[channel]) < 48))
        })
    };
    desktop.wipe()?;
    let start = Instant::now();
    let program = match player {
        Some(drawing) => scummvm::start(desktop, drawing)?,
        None => {
            let mut command = play(&in_checkout(PROBE), render::SMALL)?;
            desktop.start(command.arg("--load").arg(in_checkout(COURTYARD)), &[])?
        }
    };
    desktop.wait_for("the courtyard", is_shown)?;
    Ok((program, start.elapsed().as_secs_f64() * 1000.0))
}

/// `wayfarer play` with the default settings, in a window of this size.
pub fn play(game: &Path, (width, _): (u32, u32)) -> Result<Command> {
    let mut command = wayfarer()?;
    command.arg("play").arg(game).args(["--set", &format!("window_width={width}")]);
    Ok(command)
}
