//! `wayfarer play`.

use crate::game::{GameArgs, LoadArgs};
use std::path::PathBuf;
use std::process::ExitCode;

/// Play a game in a window
///
/// Ctrl+F5: the menu, with saves, options and all keys. Hold Ctrl+Z to rewind.
/// Alt+Enter or F11: full screen. Backquote or Ctrl+Alt+D: the debug console.
/// A folder of sources is reloaded whenever one of its files changes, unless play is recorded.
#[derive(clap::Args, Default)]
#[command(after_help = "Examples:
  wayfarer play lighthouse
  wayfarer play ~/games/tlj --save-slot 3 --fullscreen
  wayfarer play lighthouse --record bug.steps
  wayfarer play lighthouse --script bug.steps")]
pub struct Args {
    /// Write all that happens to this steps file, for `wayfarer replay`
    #[arg(long, value_name = "FILE")]
    pub record: Option<PathBuf>,
    /// Play these steps in the window, then hand over
    #[arg(long, value_name = "FILE")]
    pub script: Option<PathBuf>,
    /// Write console.txt, dumps, screenshots and named saves of steps here
    #[arg(long, short, value_name = "DIR")]
    pub out: Option<PathBuf>,
    /// Start in full screen
    #[arg(long, short)]
    pub fullscreen: bool,
    #[command(flatten)]
    pub load: LoadArgs,
    #[command(flatten)]
    pub game: GameArgs,
}

#[cfg(feature = "sdl")]
pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let mut settings = args.game.config.overrides();
    settings.assignments.extend(args.fullscreen.then(|| ("fullscreen".into(), "true".into())));
    let script = args.script.as_deref().map(wayfarer_core::steps::Script::read).transpose()?;
    let header = script.as_ref().map(|script| script.header.clone()).unwrap_or_default();
    let launch = wayfarer_shell::start::Launch {
        header: args.game.over(&header),
        game: args.game.name,
        save: args.load.saved_game(),
        script: script.zip(args.script),
        out: args.out,
        record: args.record,
    };
    let play = wayfarer_shell::Play::prepare(launch, settings.clone())?;
    let mut window = wayfarer_sdl::Window::open(play.options())?;
    if play.run(&mut window)? == Some(wayfarer_shell::Leaving::ToLauncher) {
        wayfarer_shell::launcher::show(&mut window, settings)?;
    }
    Ok(ExitCode::SUCCESS)
}

#[cfg(not(feature = "sdl"))]
pub fn run(_: Args) -> anyhow::Result<ExitCode> {
    anyhow::bail!(
        "this Wayfarer was built without SDL, so it has no window. \
         `wayfarer console`, `wayfarer replay` and `wayfarer check` need none"
    )
}
