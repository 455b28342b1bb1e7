//! `wayfarer build`.

use crate::out;
use anyhow::{Result, bail};
use indicatif::DecimalBytes;
use std::io::{IsTerminal, Write};
use std::path::PathBuf;
use std::process::ExitCode;
use wayfarer_authoring::build::{self, Built, MANIFEST, Outcome, Report, Sources};
use wayfarer_core::vfs::{Format, Language};

/// Compile a game's sources to the engine's own file formats
#[derive(clap::Args, Default)]
#[command(after_help = "Examples:
  wayfarer build mygame                    look for mistakes
  wayfarer build mygame -o out
  wayfarer build mygame -o mygame.pak --pak
  wayfarer build mygame --texts german     start or update lang/german.toml")]
pub struct Args {
    /// A folder with a game.toml, or the id of a bundled game
    source: PathBuf,
    /// Where to write the game: a new or empty folder, or an earlier build
    #[arg(short, long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Write one PAK file in place of a folder, as a name that ends in .pak does too
    #[arg(long, requires = "out")]
    pak: bool,
    /// List the spoken lines: voice file, speaker and text, with tabs between
    #[arg(long, conflicts_with_all = ["out", "texts"])]
    lines: bool,
    /// Add the texts that are still to be translated to lang/LANGUAGE.toml
    #[arg(long, value_name = "LANGUAGE", conflicts_with = "out", value_parser = Language::parse)]
    texts: Option<Language>,
}

pub fn run(args: Args) -> Result<ExitCode> {
    let bundled = wayfarer_games::GAMES.iter().find(|game| args.source.as_os_str() == game.id);
    let is_manifest = args.source.ends_with(MANIFEST);
    let folder = if is_manifest { args.source.with_file_name(".") } else { args.source };
    let sources = match bundled {
        Some(game) if !folder.exists() && args.texts.is_none() => Sources::embedded(game.files),
        _ => Sources::from_folder(&folder)?,
    };
    if args.lines {
        for line in finished(build::lines(&sources))? {
            out::line(format_args!(
                "{}\t{}\t{}",
                line.file,
                line.speaker,
                line.text.replace(['\t', '\n'], " ")
            ))?;
        }
    } else if let Some(language) = args.texts {
        let texts = finished(build::texts(&sources, language))?;
        let path = folder.join(texts.path);
        if texts.added > 0 {
            build::write_whole(&path, texts.content.as_bytes())?;
        }
        out::line(format_args!("Added {} texts to {}", texts.added, path.display()))?;
    } else {
        let built = compile(&sources)?;
        let Some(path) = args.out else {
            out::line("No mistakes. Give -o DIR to write the game.")?;
            return Ok(ExitCode::SUCCESS);
        };
        let named = Format::by_name(path.as_os_str().as_encoded_bytes());
        if args.pak && named.is_some_and(|format| format != Format::Pak) {
            bail!("{}: --pak writes a PAK, so the name should end in .pak", path.display());
        }
        if args.pak || (named == Some(Format::Pak) && !path.is_dir()) {
            built.write_pak(&path)?
        } else {
            built.write_folder(&path)?
        }
        let size = DecimalBytes(built.files.values().map(|file| file.len() as u64).sum());
        out::line(format_args!("Built {}: {} files, {size}", path.display(), built.files.len()))?;
    }
    Ok(ExitCode::SUCCESS)
}

/// Builds a game under a progress bar, and then shows its errors and warnings.
pub fn compile(sources: &Sources) -> Result<Built> {
    let bar = out::progress("Building", 1);
    let outcome = build::compile_watched(sources, &|progress| {
        bar.set_length(progress.total as u64);
        bar.set_position(progress.done as u64);
        bar.set_message(progress.stage.to_owned());
    });
    bar.finish_and_clear();
    finished(outcome)
}

/// Shows a build's errors and warnings, and gives what it made.
pub fn finished<T>(outcome: Outcome<T>) -> Result<T> {
    let (Ok((_, report)) | Err(report)) = &outcome;
    let mut stderr = std::io::stderr();
    let colour =
        stderr.is_terminal() && std::env::var_os("NO_COLOR").is_none_or(|it| it.is_empty());
    // The report escapes the sources' text itself, and there is nowhere to report a failure to.
    let _ = stderr.write_all(report.render(colour).as_bytes());
    let unbuilt =
        |report: Report| Unbuilt { count: report.error_count(), text: report.render(false) };
    Ok(outcome.map_err(unbuilt)?.0)
}

/// The failure of a build whose mistakes have been shown.
#[derive(Debug)]
pub struct Unbuilt {
    count: usize,
    /// The mistakes again, for a report that is read apart from the terminal.
    pub text: String,
}

impl std::fmt::Display for Unbuilt {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self.count {
            1 => write!(f, "the game was not built, because of the mistake above"),
            count => write!(f, "the game was not built, because of the {count} mistakes above"),
        }
    }
}

impl std::error::Error for Unbuilt {}
