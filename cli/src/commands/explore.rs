//! `wayfarer explore`.

use crate::game::{GameArgs, LoadArgs};
use anyhow::{Result, bail};
use indicatif::ProgressBar;
use std::fs;
use std::io::Read;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::{Duration, Instant};
use wayfarer_core::explore::{self, MARK, Method, Options, Report, Supervisor};
use wayfarer_core::game::{Quest, TICK_MS};
use wayfarer_core::steps::{Header, Session};
use wayfarer_core::{Error, saves};
use wayfarer_shell::out;
use wayfarer_shell::output::{self, Output};
use wayfarer_shell::start;

const DEFAULT_FOLDER: &str = "wayfarer-findings";

/// Search a game for its ending, its dead ends and its hangs
///
/// Every finding comes with a steps file that repeats it. The exit status is 1 if there is a
/// finding. When a limit cuts the search short, what it has not covered is reported as unknown.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  wayfarer explore lighthouse
  wayfarer explore my-game --out findings --dot puzzles.dot
  wayfarer explore my-game --load stuck.wsav
  wayfarer explore ~/games/tlj --random --goal 'chapter >= 10'
  wayfarer explore quiznight --raw-input")]
pub struct Args {
    /// Win by this instead of the ending: NAME, 'NAME >= 3' or place=NAME; all that are given must hold
    #[arg(long, value_name = "CONDITION", conflicts_with = "raw_input")]
    goal: Vec<String>,
    /// Play seeded games that favour untried moves, for a game too large to exhaust [default: 100]
    #[arg(long, value_name = "GAMES", num_args = 0..=1, default_missing_value = "100")]
    random: Option<u32>,
    /// Send random mouse, key and gamepad input instead of moves [default: 1000000]
    #[arg(long, value_name = "TICKS", num_args = 0..=1, default_missing_value = "1000000")]
    #[arg(conflicts_with_all = ["random", "dot"], value_parser = clap::value_parser!(u64).range(1..1 << 32))]
    raw_input: Option<u64>,
    /// Print the report as JSON
    #[arg(long)]
    json: bool,
    /// Write the steps files here [default: wayfarer-findings, if there is a finding]
    #[arg(long, short, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Write the puzzle graph, for Graphviz
    #[arg(long, value_name = "FILE")]
    dot: Option<PathBuf>,
    /// Stop after this long
    #[arg(long, value_name = "SECONDS", default_value = "600", value_parser = seconds, help_heading = "Limits")]
    time: Duration,
    /// Stop when the states take this much memory
    #[arg(long, value_name = "MB", default_value = "2000", help_heading = "Limits")]
    memory: usize,
    /// Stop after this many states
    #[arg(long, value_name = "N", help_heading = "Limits")]
    states: Option<usize>,
    /// Take this much game time without control for a hang
    #[arg(long, value_name = "SECONDS", default_value = "600", help_heading = "Limits")]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=86_400))]
    patience: u32,
    /// Use this many threads [default: one for each processor]
    #[arg(long, short, value_name = "N", help_heading = "Limits")]
    jobs: Option<NonZeroUsize>,
    #[command(flatten)]
    load: LoadArgs,
    #[command(flatten)]
    game: GameArgs,
}

struct Terminal {
    bar: ProgressBar,
    started: Instant,
    limit: Duration,
}

impl Supervisor for Terminal {
    fn is_out_of_time(&self) -> bool {
        self.started.elapsed() >= self.limit
    }

    fn progress(&self, done: u64, total: u64) {
        self.bar.set_length(total);
        self.bar.set_position(done);
    }
}

pub fn run(args: Args) -> Result<ExitCode> {
    args.dot.iter().try_for_each(|path| output::check(path, Output::GRAPH))?;
    let (game, config) = args.game.open()?;
    let mut session = Session::new(game);
    if args.load.save_slot.is_some() {
        session.set_save_folder(start::save_folder(&config, false)?);
    }
    if let Some(save) = args.load.saved_game() {
        save.load(&mut session)?;
    }

    let bar = out::progress("Exploring", 0);
    bar.set_message(if args.raw_input.is_some() { "ticks" } else { "states" });
    let terminal = Terminal { bar, started: Instant::now(), limit: args.time };
    let mut report = explore::explore(session.game(), &args.options(), &terminal)?;
    terminal.bar.finish_and_clear();

    // A search may have taken minutes, so its report is printed even if a file cannot be written.
    let written = write_files(&args, &mut report);
    match args.json {
        true => out::report(&crate::json::text(&serde_json::to_value(&report)?))?,
        false => out::report(&format!("{}\n\n{report}", session.game().identity().title))?,
    }
    written?;
    Ok(if report.findings().next().is_none() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

impl Args {
    fn options(&self) -> Options {
        let name = &self.game.name;
        // A steps file is replayed from anywhere.
        let game = name.canonicalize().unwrap_or_else(|_| name.clone()).display().to_string();
        let header = Header { game: Some(game), seed: Some(start::SEED), ..Header::default() };
        let method = self.raw_input.map(Method::RawInput).or(self.random.map(Method::Random));
        let usual = Options::default();
        Options {
            quest: Quest { goals: self.goal.clone(), patience: self.patience * 1000 / TICK_MS },
            method: method.unwrap_or_default(),
            header: self.game.over(&header),
            threads: self.jobs.map_or(usual.threads, usize::from),
            most_states: self.states.unwrap_or(usual.most_states),
            most_bytes: self.memory.saturating_mul(1_000_000),
            draws: self.dot.is_some(),
        }
    }
}

fn write_files(args: &Args, report: &mut Report) -> Result<()> {
    if let Some((path, dot)) = args.dot.as_ref().zip(report.dot.as_ref()) {
        output::write(path, dot)?;
    }
    let folder = args.out.as_deref().unwrap_or(Path::new(DEFAULT_FOLDER));
    if args.out.is_none() && report.findings().next().is_none() && !folder.is_dir() {
        return Ok(());
    }
    // The findings of an earlier run would pass for this one's.
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let path = entry.path();
        if Report::is_file_name(&entry.file_name().to_string_lossy()) && is_ours(&path) {
            fs::remove_file(&path).map_err(|cause| Error::io(&path, &cause))?;
        }
    }
    for (name, route) in report.routes_mut() {
        let path = folder.join(name);
        if path.exists() {
            bail!("{}: explore did not write this file, and will not replace it", path.display());
        }
        saves::write(&path, route.steps.as_bytes())?;
        route.file = Some(path.display().to_string());
    }
    Ok(())
}

fn is_ours(path: &Path) -> bool {
    let mut head = [0; MARK.len()];
    path.is_file()
        && fs::File::open(path).and_then(|mut file| file.read_exact(&mut head)).is_ok()
        && head == MARK.as_bytes()
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().and_then(|it| Duration::try_from_secs_f64(it).ok());
    seconds.ok_or("give a number of seconds")
}
