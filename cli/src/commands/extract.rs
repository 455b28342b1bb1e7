//! `wayfarer extract`.

use std::path::{Path, PathBuf};
use std::process::ExitCode;
use wayfarer_authoring::extract::{Event, Options, extract};
use wayfarer_authoring::quiz;
use wayfarer_core::game::Settings;
use wayfarer_core::steps::Header;
use wayfarer_core::text::CodePage;
use wayfarer_core::vfs::File;
use wayfarer_core::{Error, causes, saves, translation, typed};
use wayfarer_engine::factory;
use wayfarer_jack::format::palette::{self, Palette};
use wayfarer_shell::out;

/// Convert a file, an archive or a whole game to PNG, WAV, glTF and text
#[derive(clap::Args, Default)]
#[command(after_help = "Examples:
  wayfarer extract ~/games/tlj -o tlj-files --keep-videos
  wayfarer extract 45/00/00.xarc -o courtyard
  wayfarer extract pak01_dir.vpk -o pak01 --raw
  wayfarer extract intro.bik -o frames
  wayfarer extract ~/games/kq5 --texts -o ~/games/kq5/lang/german")]
pub struct Args {
    /// A file, an archive, a folder, or the id of a bundled game
    path: PathBuf,
    /// The folder to write to; files of the same names in it are replaced
    #[arg(short, long = "out", value_name = "DIR")]
    out: PathBuf,
    /// Unpack archives and convert nothing
    #[arg(long)]
    raw: bool,
    /// Write only texts.po, a gettext file of all that the game says; one that is there keeps its translations
    #[arg(long, conflicts_with_all = ["raw", "keep_videos", "palette"])]
    texts: bool,
    /// Copy videos as they are, instead of writing a PNG for each frame
    #[arg(long)]
    keep_videos: bool,
    /// The code page of the game's text: 1250, 1251, 1252 or 1255 [default: a built game's own, else 1252]
    #[arg(long, value_name = "NUMBER", value_parser = code_page)]
    code_page: Option<CodePage>,
    /// The colours of a quiz's pictures: a BMP, or 768 bytes of RGB [default: the game's own]
    #[arg(long, value_name = "FILE")]
    palette: Option<PathBuf>,
}

fn code_page(text: &str) -> anyhow::Result<CodePage> {
    Ok(CodePage::from_number(text.parse()?)?)
}

fn read_palette(path: &Path) -> wayfarer_core::Result<Palette> {
    palette::read(&File::open(path)?.read_all()?).map_err(|error| error.within(path.display()))
}

/// Refuses a folder that holds another game, or a game's sources, whose files could be replaced.
fn check_output(source: &Path, out: &Path) -> anyhow::Result<()> {
    let ids = |path: &Path| {
        let games = factory::detect(path).unwrap_or_default();
        games.iter().map(|game| game.qualified_id()).collect::<Vec<_>>()
    };
    let there = if out.is_dir() { ids(out) } else { Vec::new() };
    let real = |path: &Path| path.canonicalize().ok();
    let holds_source =
        source.is_file() && real(source).is_some_and(|it| it.parent() == real(out).as_deref());
    if !there.is_empty() && (holds_source || there != ids(source)) {
        anyhow::bail!("{}: this folder holds a game; extract into another", out.display());
    }
    if wayfarer_shell::locate::is_sources(out) {
        anyhow::bail!(
            "{}: this folder holds a game's sources; extract into another",
            out.display()
        );
    }
    Ok(())
}

fn write_texts(args: &Args) -> anyhow::Result<ExitCode> {
    let mut settings = Settings::default();
    settings.code_page = args.code_page.map_or(settings.code_page, CodePage::number);
    let game = wayfarer_shell::start::create(&args.path, &Header::default(), settings)?;
    let (texts, path) = (game.texts()?, args.out.join(translation::FILE));
    let earlier = path.exists().then(|| typed::read(&path)).transpose()?;
    let file = texts.to_po(&game.identity().title, earlier.as_deref());
    let file = file.map_err(|error| error.within(path.display()))?;
    std::fs::create_dir_all(&args.out).map_err(|cause| Error::io(&args.out, &cause))?;
    saves::write(&path, file.as_bytes())?;
    out::report(&format!("Wrote {} texts to {}\n", texts.texts().len(), path.display()))?;
    Ok(ExitCode::SUCCESS)
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    if args.texts {
        return write_texts(&args);
    }
    let code_page = args.code_page;
    let palette = args.palette.as_deref().map(read_palette).transpose()?;
    let quiz = quiz::extract::Options { palette, ..Default::default() };
    let options = Options { raw: args.raw, keep_videos: args.keep_videos, code_page, quiz };
    let path = wayfarer_shell::locate::files(&args.path)?;
    check_output(&path, &args.out)?;
    let (bar, mut faults) = (out::progress("Extracting", 1), Vec::new());
    let written = extract(&path, &args.out, options, &mut |event| match event {
        Event::Progress { done, total, name } => {
            bar.set_length(total as u64);
            bar.set_position(done as u64);
            bar.set_message(name.to_owned());
        }
        Event::Fault(error) => faults.push(error.to_string()),
    });
    bar.finish_and_clear();
    causes::grouped(&faults).iter().for_each(|fault| out::note(format_args!("error: {fault}")));
    let faults = faults.len();
    let counted =
        |count: usize, noun| format!("{count} {noun}{}", if count == 1 { "" } else { "s" });
    let trouble =
        if faults == 0 { String::new() } else { format!(", with {}", counted(faults, "error")) };
    out::report(&format!(
        "Wrote {} to {}{trouble}\n",
        counted(written?, "file"),
        args.out.display()
    ))?;
    Ok(if faults == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
