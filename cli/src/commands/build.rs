//! `wayfarer build`.

use anyhow::{Result, bail};
use indicatif::DecimalBytes;
use std::path::PathBuf;
use std::process::ExitCode;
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
