//! `wayfarer completions`, and the manual pages that a release holds.

use anyhow::{Context, Result};
use std::path::PathBuf;
use std::process::ExitCode;
use wayfarer_shell::out;

/// Print a script that completes Wayfarer's commands in a shell
#[derive(clap::Args)]
#[command(after_help = "Examples, once the folder exists:
  wayfarer completions bash > ~/.local/share/bash-completion/completions/wayfarer
  wayfarer completions fish > ~/.config/fish/completions/wayfarer.fish")]
pub struct Completions {
    shell: clap_complete::Shell,
}

/// Write the manual pages
#[derive(clap::Args)]
pub struct Pages {
    /// The folder to write them into
    folder: PathBuf,
}

pub fn completions(args: Completions, mut command: clap::Command) -> Result<ExitCode> {
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut command, "wayfarer", &mut script);
    out::bytes(&script)?;
    Ok(ExitCode::SUCCESS)
}

pub fn pages(args: Pages, command: clap::Command) -> Result<ExitCode> {
    std::fs::create_dir_all(&args.folder)
        .and_then(|()| clap_mangen::generate_to(command, &args.folder))
        .with_context(|| args.folder.display().to_string())?;
    Ok(ExitCode::SUCCESS)
}
