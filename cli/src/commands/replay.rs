//! `wayfarer replay`.

use anyhow::{Result, bail};
use std::collections::BTreeSet;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc;
use std::time::Instant;
use wayfarer_core::Error;
use wayfarer_core::game::{Game, Settings, TICK_MS};
use wayfarer_core::replay::{self, Coverage, Mode, Moves, Outcome, Shrunk, Test};
use wayfarer_core::steps::Header;
use wayfarer_core::vfs::inside_archive;
use wayfarer_shell::building::Unbuilt;
use wayfarer_shell::out;
use wayfarer_shell::output::{self, Output};
use wayfarer_shell::start;

/// Run replay tests and recordings without a window
///
/// A test is a folder with test.toml, play.steps and perhaps expected/. The exit status is 1 if a
/// test fails or none is found.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  wayfarer replay tests
  wayfarer replay bug.steps
  wayfarer replay tests/harbour --bless
  wayfarer replay played.steps --to-test tests/harbour
  wayfarer replay bug.steps --shrink
  wayfarer replay tests --shard 2/4 --junit report.xml")]
pub struct Args {
    /// Test folders, recordings, or folders to search for both
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Rewrite expected files and checkpoints to what the game now gives
    #[arg(long)]
    bless: bool,
    /// Run this many tests at once [default: one for each processor]
    #[arg(long, short, value_name = "N")]
    jobs: Option<NonZeroUsize>,
    /// Run only part I, from 1, of N equal parts
    #[arg(long, value_name = "I/N", value_parser = shard, default_value = "1/1", hide_default_value = true)]
    shard: (usize, usize),
    /// Also write the results as JUnit XML
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,
    /// List the locations and scripts that no test reached
    #[arg(long)]
    coverage: bool,
    /// Turn a recording into a lasting test in this new folder
    #[arg(long, value_name = "DIR", conflicts_with_all = ["bless", "junit", "coverage", "shard"])]
    to_test: Option<PathBuf>,
    /// Cut a failing recording to a short one that fails the same way, as NAME.short.steps
    #[arg(long, conflicts_with_all = ["bless", "junit", "coverage", "shard", "to_test"])]
    shrink: bool,
}

pub fn run(args: Args) -> Result<ExitCode> {
    match (&args.paths[..], &args.to_test, args.shrink) {
        (_, None, false) => return run_tests(&args),
        ([recording], Some(folder), _) => to_test(recording, folder)?,
        ([recording], None, true) => shrink(recording)?,
        _ => bail!("--to-test and --shrink take one recording"),
    }
    Ok(ExitCode::SUCCESS)
}

fn to_test(recording: &Path, folder: &Path) -> Result<()> {
    let how = match replay::to_test(recording, folder, &create)? {
        Moves::ByName => "by name",
        Moves::ByInput => "by the recorded keys and clicks",
    };
    out::report(&format!("Wrote the test {}, which plays {how}\n", folder.display()))?;
    Ok(())
}

fn shrink(recording: &Path) -> Result<()> {
    let path = recording.with_extension("short.steps");
    output::check(&path, Output::SHRUNK)?;
    let Shrunk { steps, ticks } = replay::shrink(recording, &create)?;
    output::write(&path, &steps)?;
    let [before, after] = ticks.map(|ticks| ticks as f64 * f64::from(TICK_MS) / 1000.0);
    out::report(&format!(
        "Wrote {}: {after:.1} s of play in place of {before:.1} s\n",
        path.display()
    ))?;
    Ok(())
}

fn run_tests(args: &Args) -> Result<ExitCode> {
    args.junit.iter().try_for_each(|path| output::check(path, Output::JUNIT))?;
    let started = Instant::now();
    let mut found =
        args.paths.iter().map(|path| replay::find(path)).collect::<Result<Vec<_>, _>>()?.concat();
    found.sort();
    // Two runs of one test would write to the same folders at once.
    let mut seen = BTreeSet::new();
    found.retain(|test| seen.insert(test.path.canonicalize().unwrap_or(test.path.clone())));
    if found.is_empty() {
        let paths: Vec<_> = args.paths.iter().map(|path| path.display().to_string()).collect();
        bail!(
            "no test found in {}: a test is a folder with test.toml, or a recording",
            paths.join(", ")
        );
    }
    let tests: Vec<_> = found.iter().skip(args.shard.0 - 1).step_by(args.shard.1).collect();
    out::report(&format!(
        "\nrunning {} test{}\n",
        tests.len(),
        if tests.len() == 1 { "" } else { "s" }
    ))?;
    let jobs =
        args.jobs.or_else(|| std::thread::available_parallelism().ok()).map_or(1, usize::from);
    let mode = if args.bless { Mode::Bless } else { Mode::Check };
    let coverage = args.coverage.then(Coverage::default);
    let results = run_all(&tests, jobs, mode, coverage.as_ref())?;

    let failures: Vec<_> = results
        .iter()
        .filter_map(|(test, outcome, _)| Some((&test.name, outcome.failure()?)))
        .collect();
    let mut text = coverage.map(|coverage| format!("\n{coverage}")).unwrap_or_default();
    if !failures.is_empty() {
        text += "\nfailures:\n";
        text.extend(failures.iter().map(|(name, why)| format!("\n---- {name} ----\n{why}\n")));
        text += "\nfailures:\n";
        text.extend(failures.iter().map(|(name, _)| format!("    {name}\n")));
    }
    let (verdict, passed) =
        (if failures.is_empty() { "ok" } else { "FAILED" }, tests.len() - failures.len());
    out::report(&format!(
        "{text}\ntest result: {verdict}. {passed} passed; {} failed; {} in other shards; finished in {:.2}s\n\n",
        failures.len(),
        found.len() - tests.len(),
        started.elapsed().as_secs_f64()
    ))?;
    if let Some(path) = &args.junit {
        output::write(path, &replay::junit(&results))?;
    }
    Ok(if failures.is_empty() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

/// Each test with its outcome and seconds, in order. Lines are printed as tests end.
fn run_all<'a>(
    tests: &[&'a Test],
    jobs: usize,
    mode: Mode,
    coverage: Option<&Coverage>,
) -> Result<Vec<(&'a Test, Outcome, f64)>> {
    let next = AtomicUsize::new(0);
    let (sender, receiver) = mpsc::channel();
    // Plain threads, because a game that waits on the shared pool must not pick up another test.
    std::thread::scope(|scope| {
        for sender in std::iter::repeat_n(sender, jobs.min(tests.len())) {
            let next = &next;
            scope.spawn(move || {
                while let Some(&test) = tests.get(next.fetch_add(1, Ordering::Relaxed)) {
                    let started = Instant::now();
                    let outcome = test.run_covering(&create, mode, coverage);
                    if sender.send((test, outcome, started.elapsed().as_secs_f64())).is_err() {
                        break;
                    }
                }
            });
        }
        let mut results = Vec::new();
        for (test, outcome, seconds) in receiver {
            let word = match &outcome {
                Outcome::Passed => "ok",
                Outcome::Blessed { .. } => "ok, blessed",
                Outcome::Failed(_) => "FAILED",
            };
            out::report(&format!("test {} ... {word}\n", test.name))?;
            if let Outcome::Blessed { removed } = &outcome {
                for name in removed {
                    out::report(&format!("  removed expected/{name}, which no step writes\n"))?;
                }
            }
            results.push((test, outcome, seconds));
        }
        results.sort_by_key(|(test, ..)| *test);
        Ok(results)
    })
}

/// A test's game is a path from the test's folder, a bundled id, or a path from the working folder.
fn create(header: &Header, folder: &Path) -> Result<Box<dyn Game>, Error> {
    let name = Path::new(header.game.as_deref().unwrap_or_default());
    let beside =
        Some(folder.join(name)).filter(|path| path.exists() || inside_archive(path).is_some());
    start::create(beside.as_deref().unwrap_or(name), header, Settings::default()).map_err(|error| {
        match error.downcast_ref() {
            Some(Unbuilt { text, .. }) => {
                Error::invalid(format_args!("its game does not build:\n{}", text.trim_end()))
            }
            None => Error::invalid(format_args!("its game does not start: {error:#}")),
        }
    })
}

fn shard(text: &str) -> Result<(usize, usize), &'static str> {
    let parts = text.split_once('/').and_then(|(i, n)| Some((i.parse().ok()?, n.parse().ok()?)));
    parts.filter(|(i, n)| (1..=*n).contains(i)).ok_or("write it as I/N, with I from 1 to N")
}
