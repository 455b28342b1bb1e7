//! `wayfarer list-saves`.

use crate::game::GameArgs;
use std::process::ExitCode;
use wayfarer_core::saves::{self, Folder};
use wayfarer_shell::out;

/// List a game's saves, ScummVM's in the same folder included
#[derive(clap::Args)]
#[command(after_help = "Examples:
  wayfarer list-saves lighthouse
  wayfarer list-saves ~/games/tlj --savepath ~/.local/share/scummvm/saves")]
pub struct Args {
    #[command(flatten)]
    game: GameArgs,
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let (game, config) = args.game.open()?;
    let (folder, identity) = (config.save_folder()?, game.identity());
    let entries = Folder::new(&folder, &identity.save_name).list(Some(&*game))?;
    if entries.is_empty() {
        out::note(format_args!("{} has no saves in {}", identity.title, folder.display()));
    } else {
        out::line(saves::table(&entries).trim_end())?;
    }
    Ok(ExitCode::SUCCESS)
}
