//! Without a window: ticks, changes of location, snapshots, and memory over a long tour.

use crate::console::Console;
use crate::large::{self, Plan};
use crate::measure::{cpu_ms, median, output, quantile, wayfarer};
use crate::render::{self, Painter};
use crate::table::{Table, count, figure};
use anyhow::{Context, Result, ensure};
use std::path::Path;
use wayfarer_core::game::{Game, TICK_MS};
use wayfarer_core::steps::Session;

const TICK: f64 = TICK_MS as f64;

pub fn run() -> Result<Table> {
    let mut table = Table::new("Work | CPU time | Result");
    let mut courtyard = Session::new(render::courtyard()?);
    let standing = ms_a_tick(&mut courtyard, "frames 1000000")?;
    table.row(speed("A tick of the courtyard", standing));

    let (plan, larger) = (Plan::new(1.0), Plan::new(10.0));
    let folder = plan.install()?;
    let (toured, [crowd, tour]) = play(plan, folder.path())?;
    table.row(speed("A tick of the large game, four actors", crowd));
    table.row(speed("A tick of its whole tour, with all loading", tour));
    let (_, costs) = play(larger, larger.install()?.path())?;
    for (name, cost, base) in [("four actors", costs[0], crowd), ("tour", costs[1], tour)] {
        let (time, ratio) = (figure(cost * 1000.0), cost / base);
        table.row(format_args!(
            "A tick at ten times the size, {name} | {time} µs | {ratio:.1} times the cost"
        ));
    }

    let hd = Plan::HD.install()?;
    for (name, plan, folder, size) in [
        ("Changing location", plan, &folder, None),
        ("The same, to its first frame", plan, &folder, Some(render::SMALL)),
        ("The same with HD art at 1920x1440", Plan::HD, &hd, Some(render::LARGE)),
    ] {
        let times = changes(plan, folder.path(), size)?;
        let worst = quantile(&times, 1.0);
        let (usual, worst) = (figure(median(&times)), figure(worst));
        table.row(format_args!("{name} | {usual} ms | {worst} ms at worst"));
    }

    let (game, mut copy) = (toured.game(), toured.game().fork());
    let (snapshot, version) = (game.snapshot_for_rewind(), game.identity().state_version);
    let time = |work: &mut dyn FnMut()| cpu_ms(|| (0..200).for_each(|_| work())).1 / 200.0;
    copy.restore(version, &snapshot)?;
    for (name, ms, result) in [
        (
            "A snapshot for `rewind` after the tour",
            time(&mut || drop(game.snapshot_for_rewind())),
            snapshot.len(),
        ),
        ("Restoring it", time(&mut || drop(copy.restore(version, &snapshot))), 0),
        ("A copy of the running game", time(&mut || drop(game.fork())), 0),
    ] {
        let size = if result > 0 { format!("{} bytes", count(result)) } else { String::new() };
        let time = figure(ms * 1000.0);
        table.row(format_args!("{name} | {time} µs | {size}"));
    }
    Ok(table)
}

fn speed(name: &str, ms: f64) -> String {
    format!("{name} | {} µs | {} times real time", figure(ms * 1000.0), figure(TICK / ms))
}

fn ms_a_tick(session: &mut Session, steps: &str) -> Result<f64> {
    let before = session.ticks();
    let (played, ms) = cpu_ms(|| session.run(steps));
    played?;
    ensure!(session.game().faults().is_empty(), "{:?}", session.game().faults());
    Ok(ms / (session.ticks() - before) as f64)
}

/// The game after a tour; the cost of a tick in its first place, and over that tour.
fn play(plan: Plan, folder: &Path) -> Result<(Session, [f64; 2])> {
    let mut session = Session::new(render::open(folder)?);
    session.run(large::START)?;
    let costs = [ms_a_tick(&mut session, "frames 100000")?, ms_a_tick(&mut session, &plan.lap())?];
    Ok((session, costs))
}

/// The milliseconds of each change to a place that was never loaded, with a frame of some size.
fn changes(plan: Plan, folder: &Path, size: Option<(u32, u32)>) -> Result<Vec<f64>> {
    let mut session = Session::new(render::open(folder)?);
    session.run(large::START)?;
    let mut painter = size.map(Painter::new);
    let mut draw = |game: &dyn Game| {
        let Some(painter) = &mut painter else { return };
        painter.draw(game, 1.0);
        wayfarer_core::audio::mix(&game.audio().voices, 0, &mut Vec::new());
    };
    draw(session.game());
    let change = |place| {
        let (changed, ms) =
            cpu_ms(|| session.run(&large::jump(place)).map(|_| draw(session.game())));
        Ok(changed.map(|()| ms)?)
    };
    (1..plan.places).map(change).collect()
}

/// The `wayfarer` command checks the large game, and then plays it three times through.
pub fn memory() -> Result<Table> {
    let plan = Plan::new(1.0);
    let folder = plan.install()?;
    let report = output(wayfarer()?.arg("check").arg(folder.path()))?;
    let resources = report.lines().find_map(|line| line.strip_suffix("resources"));
    let resources = resources.context("`check` counted no resources")?.trim().parse()?;

    let mut console = Console::start(folder.path())?;
    console.run(large::START)?;
    let mut sizes = Vec::new();
    for visit in 0..3 * plan.places {
        console.run(&format!("pixels\n{}", large::visit(visit % plan.places)))?;
        sizes.push(console.resident_mib()?);
    }

    let peaks: Vec<_> = sizes.chunks(plan.places / 2).map(|half| quantile(half, 1.0)).collect();
    let mut table = Table::new(
        "Locations | Resources | `check` | Most resident MiB in each half of three tours \
         | Growth a visit, KiB",
    );
    table.row(format_args!(
        "{} | {} | no faults | {} | {}",
        plan.places,
        count(resources),
        peaks.iter().map(|&peak| figure(peak)).collect::<Vec<_>>().join(", "),
        figure((peaks[5] - peaks[1]) * 1024.0 / (2 * plan.places) as f64),
    ));
    Ok(table)
}
