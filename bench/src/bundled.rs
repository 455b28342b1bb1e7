//! The first start of a bundled game, which compiles it, and a later one.

use crate::measure::{median, output, wayfarer};
use crate::table::{Table, figure};
use anyhow::Result;
use std::process::Stdio;
use std::time::Instant;

const RUNS: usize = 3;

pub fn run() -> Result<Table> {
    let mut table = Table::new("Game | First start, ms | Later starts, ms");
    for game in ["lighthouse", "quiznight"] {
        let (mut first, mut later) = (Vec::new(), Vec::new());
        for _ in 0..RUNS {
            let home = tempfile::tempdir()?;
            for times in [&mut first, &mut later] {
                let mut command = wayfarer()?;
                command.args(["console", game]).stdin(Stdio::null()).current_dir(home.path());
                let start = Instant::now();
                output(command.env_clear().env("HOME", home.path()))?;
                times.push(start.elapsed().as_secs_f64() * 1000.0);
            }
        }
        let [first, later] = [first, later].map(|times| figure(median(&times)));
        table.row(format_args!("`{game}` | {first} | {later}"));
    }
    Ok(table)
}
