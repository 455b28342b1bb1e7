//! The whole process in a window, beside ScummVM: start-up, memory, and CPU time with AdLib music.

use super::{Classic, GAMES};
use crate::desktop::{Desktop, Process};
use crate::measure::{median, process_mib};
use crate::table::{Table, figure};
use crate::{render, scummvm, window};
use anyhow::{Context, Result, bail};
use std::thread::sleep;
use std::time::{Duration, Instant};
use wayfarer_core::game::TICK_MS;

const LAUNCHES: usize = 5;
const SECONDS_WATCHED: f64 = 15.0;
const ROWS: [&str; 3] = ["Launch, ms", "CPU ms a second", "Peak resident MiB"];

#[derive(Clone, Copy)]
enum Player {
    Wayfarer,
    ScummVm,
}

/// The first of its own pixels that a game shows.
struct FirstPicture {
    /// Places of the window at which it is not black.
    lit: Vec<(u32, u32)>,
    /// The game time that its scripts let pass before it.
    delay_ms: f64,
}

pub fn run() -> Result<Table> {
    let desktop = Desktop::open(render::SMALL)?;
    scummvm::install_classic(&desktop)?;
    let mut table = Table::new("Game | Measure | Wayfarer | ScummVM | Share");
    for game in &GAMES {
        let ours = measure(&desktop, game, Player::Wayfarer)?;
        let theirs = measure(&desktop, game, Player::ScummVm)?;
        for ((name, ours), theirs) in ROWS.iter().zip(ours).zip(theirs) {
            let (cells, ratio) = ([ours, theirs].map(figure).join(" | "), theirs / ours);
            table.row(format_args!("{} | {name} | {cells} | 1/{ratio:.1}", game.name));
        }
    }
    Ok(table)
}

/// One value for each of [`ROWS`].
fn measure(desktop: &Desktop, game: &Classic, player: Player) -> Result<[f64; 3]> {
    let first = first_picture(game)?;
    let launches = (0..LAUNCHES).map(|_| Ok(launch(desktop, game, player, &first)?.1));
    let launch_ms = median(&launches.collect::<Result<Vec<_>>>()?);

    let (program, _) = launch(desktop, game, player, &first)?;
    for &(seconds, words) in game.opening {
        sleep(Duration::from_secs_f64(seconds));
        desktop.xdotool(words)?;
    }
    sleep(Duration::from_secs(3));
    let cost = desktop.watch(&program, (0, 0), SECONDS_WATCHED)?;
    Ok([launch_ms, cost.own, process_mib(program.id(), "VmHWM")?])
}

fn first_picture(game: &Classic) -> Result<FirstPicture> {
    let mut session = game.start()?;
    for tick in 0..1000 {
        session.tick();
        let screen = session.game().screen().context("the game has no screen of its own")?;
        let grid = (0..20).flat_map(|row| (0..32).map(move |column| (column * 10, row * 10)));
        let is_lit = |&(x, y): &(i32, i32)| screen.pixel(x + 5, y + 5)[..3] != [0; 3];
        let in_window = |(x, y): (i32, i32)| (2 * x as u32 + 10, (12 * y as u32 + 66) / 5);
        let lit = Vec::from_iter(grid.filter(is_lit).map(in_window));
        if !lit.is_empty() {
            return Ok(FirstPicture { lit, delay_ms: f64::from(tick * TICK_MS) });
        }
    }
    bail!("{} stays black", game.name)
}

/// Gives the milliseconds until the first picture, less those that the game itself asks for.
fn launch(
    desktop: &Desktop,
    game: &Classic,
    player: Player,
    first: &FirstPicture,
) -> Result<(Process, f64)> {
    let path = game.path()?;
    let target = scummvm::target(desktop, &path)?;
    desktop.wipe()?;
    let start = Instant::now();
    let program = match player {
        Player::Wayfarer => {
            let mut command = window::play(&path, render::SMALL)?;
            // With the seed of `first_picture`, since a title may appear by a random transition.
            desktop.start(command.args(["--set", "menu_hint=false", "--seed", "1"]), &[])?
        }
        Player::ScummVm => scummvm::start_classic(desktop, &target)?,
    };
    let is_shown = || {
        let mut lit = 0;
        for &place in &first.lit {
            lit += usize::from(desktop.pixel(place)?[..3] != [0; 3]);
        }
        Ok(2 * lit > first.lit.len() && !scummvm::shows_logo(desktop)?)
    };
    desktop.wait_for("the first picture", is_shown)?;
    Ok((program, start.elapsed().as_secs_f64() * 1000.0 - first.delay_ms))
}
