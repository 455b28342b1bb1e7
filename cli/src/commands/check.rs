//! `wayfarer check`.

use crate::game::GameArgs;
use std::collections::BTreeMap;
use std::env::consts::{ARCH, OS};
use std::path::{MAIN_SEPARATOR, Path};
use std::process::ExitCode;
use wayfarer_core::game::Report;
use wayfarer_core::steps::Header;
use wayfarer_engine::factory;
use wayfarer_shell::locate::locate;
use wayfarer_shell::out;
use wayfarer_shell::start;

/// Load and verify all of a game, and print a report fit for a bug report
///
/// The report holds counts, file names and addresses, but none of the game's content. The exit
/// status is 1 if there are faults. For a game that is only identified, it names the files that are missing.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  wayfarer check ~/games/tlj > report.txt
  wayfarer check my-game --language de")]
pub struct Args {
    #[command(flatten)]
    game: GameArgs,

    /// List every note and fault, and not only the first few of each kind
    #[arg(long)]
    all: bool,
}

/// A real install may call for the same line hundreds of times.
const LINES_OF_A_KIND: usize = 5;

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let hints = start::hints(&args.game.over(&Header::default()));
    let path = locate(&args.game.name)?;
    if let Some((game, report)) = factory::check_unplayable(&path, &hints)? {
        // Each missing file is a line that the user needs.
        return print(&game, &without_folder(report, &path), usize::MAX);
    }
    let (game, _) = args.game.open()?;
    let bar = out::progress("Checking", 0);
    let mut report = game.check(&|done, total| {
        bar.set_length(total as u64);
        bar.set_position(done as u64);
    });
    bar.finish_and_clear();
    let demand = game.demand();
    for unused in demand.unused_files(|_| true) {
        // The engine has its own line on a file that it tried to read.
        if !report.faults.iter().any(|fault| fault.contains(&unused.location)) {
            let lines = if unused.is_damaged { &mut report.faults } else { &mut report.notes };
            lines.push(unused.to_string());
        }
    }
    report.notes.extend(demand.unused_mods().iter().map(ToString::to_string));
    let identity = game.identity();
    let title = format!("{} ({}:{})", identity.title, identity.engine, identity.gameid);
    print(
        &title,
        &without_folder(report, &path),
        if args.all { usize::MAX } else { LINES_OF_A_KIND },
    )
}

/// Reports are posted in public, and the folder that holds a game often has its owner's name.
fn without_folder(mut report: Report, game: &Path) -> Report {
    if let Some(folder) = game.parent().filter(|it| it.is_absolute() && it.parent().is_some()) {
        let folder = format!("{}{MAIN_SEPARATOR}", folder.display());
        for line in report.notes.iter_mut().chain(&mut report.faults) {
            *line = line.replace(&folder, "");
        }
    }
    report
}

/// Keeps the first few of the lines that end in the same words, and counts the rest.
fn shortened(lines: &[String], most: usize) -> Vec<String> {
    let is_plain = |word: &&str| {
        *word != "idx" && word.chars().all(|c| c.is_alphabetic() || ",;'-".contains(c))
    };
    let (mut kept, mut counts) = (Vec::new(), BTreeMap::<String, usize>::new());
    for line in lines {
        let words = line.rsplit(": ").next().unwrap_or(line).split(' ').filter(is_plain);
        let count = counts.entry(Vec::from_iter(words).join(" ")).or_default();
        *count += 1;
        kept.extend((*count <= most).then(|| line.clone()));
    }
    for (cause, count) in counts.into_iter().filter(|(_, count)| *count > most) {
        kept.push(format!("{} more (--all lists them): {cause}", count - most));
    }
    kept
}

/// Prints the report on a game, and gives the exit status that it calls for.
fn print(game: &str, report: &Report, most: usize) -> anyhow::Result<ExitCode> {
    let mut text = format!("Wayfarer {} on {OS} {ARCH}\n{game}\n", env!("CARGO_PKG_VERSION"));
    let counts: Vec<_> =
        report.counts.iter().map(|(what, count)| format!("{count:>7}  {what}")).collect();
    let [notes, faults] = [&report.notes, &report.faults].map(|lines| shortened(lines, most));
    for (heading, lines) in [("Checked", counts), ("Notes", notes), ("Faults", faults)] {
        if !lines.is_empty() {
            text += &format!("\n{heading}\n");
            text.extend(lines.iter().map(|line| format!("  {line}\n")));
        }
    }
    text += &match report.faults.len() {
        0 => "\nNo faults.\n".into(),
        1 => "\n1 fault.\n".into(),
        count => format!("\n{count} faults.\n"),
    };
    out::report(&text)?;
    Ok(if report.faults.is_empty() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
