//! Without a window: a play-through, snapshots, copies and rewinds, and memory over an hour.

use super::{Classic, GAMES};
use crate::console::Console;
use crate::measure::{cpu_ms, quantile};
use crate::table::{Table, count, figure};
use anyhow::Result;
use wayfarer_core::game::TICK_MS;

const TICKS_A_MINUTE: f64 = 60_000.0 / TICK_MS as f64;

pub fn run() -> Result<Table> {
    let mut table = Table::new(
        "Game | Minutes played | Times real time | Snapshot, µs | Its bytes | Copy, µs \
         | Slowest rewind, ms",
    );
    for game in &GAMES {
        table.row(format_args!("{} | {}", game.name, play(game)?));
    }
    Ok(table)
}

fn play(game: &Classic) -> Result<String> {
    let steps = game.steps()?;
    let (session, ms) = cpu_ms(|| {
        let mut session = game.start()?;
        session.run(&steps)?;
        anyhow::Ok(session)
    });
    let mut session = session?;
    let ticks = session.ticks() as f64;

    // A rewind costs most just before a snapshot. These moments lie all over the history.
    let spacing = session.game().snapshot_every();
    let (mut snapshots, mut copies, mut rewinds, mut bytes) = (vec![], vec![], vec![], 0);
    while session.reach() > spacing {
        let (rewound, ms) = cpu_ms(|| session.rewind(session.ticks() % spacing + 1));
        rewound?;
        rewinds.push(ms);
        let state = session.game();
        snapshots.push(microseconds(|| drop(state.snapshot())));
        copies.push(microseconds(|| drop(state.fork())));
        bytes = bytes.max(state.snapshot().len());
    }
    let [snapshot, copy, rewind] =
        [snapshots, copies, rewinds].map(|it| figure(quantile(&it, 1.0)));
    let (minutes, speed) =
        (figure(ticks / TICKS_A_MINUTE), figure(ticks * f64::from(TICK_MS) / ms));
    Ok(format!("{minutes} | {speed} | {snapshot} | {} | {copy} | {rewind}", count(bytes)))
}

fn microseconds(work: impl Fn()) -> f64 {
    const TIMES: u32 = 50;
    cpu_ms(|| (0..TIMES).for_each(|_| work())).1 * 1000.0 / f64::from(TIMES)
}

/// The `wayfarer` command plays each game again and again, with a frame drawn after each step.
pub fn memory() -> Result<Table> {
    let mut table = Table::new("Game | Most resident MiB in each ten minutes");
    for game in &GAMES {
        let steps = game.steps()?;
        let steps = steps.lines().filter(|line| !line.is_empty() && !line.starts_with('#'));
        let mut console = Console::start(&game.path()?)?;
        console.run("save 1")?;
        let mut peaks = [0.0f64; 6];
        for step in steps.chain(["load 1"]).cycle() {
            let ticks = console.run(&format!("{step}\npixels"))?;
            let Some(peak) = peaks.get_mut((ticks as f64 / TICKS_A_MINUTE / 10.0) as usize) else {
                break;
            };
            *peak = peak.max(console.resident_mib()?);
        }
        table.row(format_args!("{} | {}", game.name, peaks.map(figure).join(", ")));
    }
    Ok(table)
}
