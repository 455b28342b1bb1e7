//! `wayfarer new`.

use std::path::PathBuf;
use std::process::ExitCode;
use wayfarer_authoring::build::{Sources, template};
use wayfarer_shell::out;

/// Start a game of your own, from two rooms that already play
#[derive(clap::Args, Default)]
#[command(after_help = "Examples:
  wayfarer new mygame
  wayfarer new mygame --stock    also copy the menus and cursors, to redraw them")]
pub struct Args {
    /// A new or empty folder; the game is named after it
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// Copy the built-in menus and cursors into the game, which may exist already
    #[arg(long)]
    stock: bool,
}

pub fn run(Args { folder, stock }: Args) -> anyhow::Result<ExitCode> {
    let shown = folder.display().to_string();
    let is_plain = shown.chars().all(|c| c.is_alphanumeric() || "-_./\\:".contains(c));
    let typed = if is_plain { shown.clone() } else { format!("{shown:?}") };
    if !(stock && Sources::is_source_folder(&folder)) {
        template::create(&folder)?;
        out::line(format_args!("Started a game in {shown}. Play it with: wayfarer play {typed}"))?;
    }
    if stock {
        let count = template::add_stock(&folder)?;
        out::line(format_args!("Copied {count} files to {}", folder.join("stock").display()))?;
    }
    Ok(ExitCode::SUCCESS)
}
