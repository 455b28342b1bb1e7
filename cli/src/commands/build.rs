//! `wayfarer build`.

use anyhow::{Result, bail};
use indicatif::DecimalBytes;
use signal_hook::consts::{SIGINT, SIGTERM};
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use wayfarer_authoring::build::{self, MANIFEST, Sources};
use wayfarer_core::vfs::{Format, Language};
use wayfarer_shell::building::{compile, finished};
use wayfarer_shell::out;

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
            wayfarer_core::saves::write(&path, texts.content.as_bytes())?;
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
        let is_pak = args.pak || (named == Some(Format::Pak) && !path.is_dir());
        uninterrupted(|| if is_pak { built.write_pak(&path) } else { built.write_folder(&path) })??;
        let size = DecimalBytes(built.files.values().map(|file| file.len() as u64).sum());
        out::line(format_args!("Built {}: {} files, {size}", path.display(), built.files.len()))?;
    }
    Ok(ExitCode::SUCCESS)
}

/// Lets Ctrl+C wait for some short work, which then leaves nothing half done.
fn uninterrupted<T>(work: impl FnOnce() -> T) -> Result<T> {
    let received = Arc::new(AtomicUsize::new(0));
    for signal in [SIGINT, SIGTERM] {
        signal_hook::flag::register_usize(signal, received.clone(), signal as usize)?;
    }
    let result = work();
    match received.load(Ordering::Relaxed) {
        0 => {}
        signal => signal_hook::low_level::emulate_default_handler(signal as i32)?,
    }
    Ok(result)
}
