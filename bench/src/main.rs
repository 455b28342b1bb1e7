//! Benchmarks, each beside its peer in the same run. `scripts/bench` builds and starts them, and
//! `docs/performance.md` explains them.

mod bundled;
mod classic;
mod console;
mod desktop;
mod detect;
mod headless;
mod hour;
mod large;
mod measure;
#[cfg(feature = "peers")]
mod pathfinding;
mod render;
mod scummvm;
mod table;
#[cfg(feature = "peers")]
mod vfs;
mod video;
mod window;

use anyhow::{Context, Result, bail};
use std::path::{Path, PathBuf};
use table::Table;

const USAGE: &str = "\
usage: scripts/bench [--write] [NAME...]    run these benchmarks, or all but `hour`
       scripts/bench generate DIR [SCALE]   write the large game, and tour.steps that plays it

--write puts the tables into docs/performance.md.";

type Benchmark = fn() -> Result<Table>;

const BENCHMARKS: &[(&str, Benchmark)] = &[
    ("machine", measure::machine),
    ("render", render::run),
    ("window", window::run),
    ("headless", headless::run),
    ("memory", headless::memory),
    ("classic-window", classic::window::run),
    ("classic-headless", classic::headless::run),
    ("classic-memory", classic::headless::memory),
    ("bundled", bundled::run),
    ("video", video::run),
    #[cfg(feature = "peers")]
    ("pathfinding", pathfinding::run),
    #[cfg(feature = "peers")]
    ("vfs", vfs::run),
    ("detect", detect::run),
    ("hour", hour::run),
];

fn main() -> Result<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    match arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["generate", folder] => generate(folder, "1"),
        ["generate", folder, scale] => generate(folder, scale),
        ["--help" | "-h"] => {
            println!("{}", usage());
            Ok(())
        }
        ["--write", ref names @ ..] => run(names, Some(&in_checkout("docs/performance.md"))),
        ref names => run(names, None),
    }
}

fn usage() -> String {
    let names: Vec<_> = BENCHMARKS.iter().map(|(name, _)| *name).collect();
    format!("{USAGE}\nThe names are: {}", names.join(", "))
}

/// One benchmark's failure does not cost the others their run.
fn run(names: &[&str], page: Option<&Path>) -> Result<()> {
    let is_unknown = |name: &&&str| BENCHMARKS.iter().all(|(own, _)| own != *name);
    if let Some(name) = names.iter().find(is_unknown) {
        bail!("there is no benchmark `{name}`\n{}", usage());
    }
    let is_wanted = |name| names.contains(&name) || (names.is_empty() && name != "hour");
    let mut failed = Vec::new();
    for &(name, benchmark) in BENCHMARKS.iter().filter(|(name, _)| is_wanted(name)) {
        println!("## {name}\n");
        let shown = benchmark().and_then(|table| {
            println!("{table}");
            page.map_or(Ok(()), |page| table.write_into(page, name))
        });
        if let Err(error) = shown {
            eprintln!("error: {error:#}\n");
            failed.push(name);
        }
    }
    anyhow::ensure!(failed.is_empty(), "these did not finish: {}", failed.join(", "));
    Ok(())
}

fn generate(folder: &str, scale: &str) -> Result<()> {
    let scale = scale.parse().ok().filter(|scale| (0.01..=100.0).contains(scale));
    let plan = large::Plan::new(scale.context("SCALE is a number from 0.01 to 100")?);
    let mut game = plan.build()?;
    game.add("tour.steps", format!("{}{}", large::START, plan.lap()));
    Ok(game.write_folder(Path::new(folder))?)
}

fn in_checkout(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(path)
}

/// A file or folder of the data that may not be in the checkout.
fn test_data(path: &str) -> Option<PathBuf> {
    Some(Path::new(&std::env::var_os("WAYFARER_TEST_DATA")?).join(path)).filter(|it| it.exists())
}
