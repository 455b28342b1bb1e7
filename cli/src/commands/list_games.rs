//! `wayfarer list-games`.

use std::process::ExitCode;
use wayfarer_authoring::build::{self, Sources};
use wayfarer_core::typed;
use wayfarer_engine::factory::ENGINES;
use wayfarer_shell::building::finished;
use wayfarer_shell::out;

/// List the ids and titles of all games that Wayfarer can name
///
/// The bundled games and those of the engines stark and jack can be played. Those of scumm and sci
/// are only identified; ScummVM plays them.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  wayfarer list-games
  wayfarer list-games --engine scumm")]
pub struct Args {
    /// Only the games of this engine
    #[arg(long, value_name = "ID")]
    engine: Option<String>,
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let mut games = Vec::new();
    for engine in ENGINES {
        let named = |(id, title): (&str, &str)| (engine.name(), id.to_owned(), title.to_owned());
        games.extend(engine.games().into_iter().map(named));
    }
    for game in wayfarer_games::GAMES {
        let header = finished(build::header(&Sources::embedded(game.files)))?;
        let engine = if header.engine == build::Engine::Jack { "jack" } else { "stark" };
        games.push((engine, header.id, format!("{} (bundled)", header.title)));
    }
    games.sort();
    if let Some(wanted) = &args.engine {
        games.retain(|(engine, ..)| engine.eq_ignore_ascii_case(wanted));
        let names: Vec<_> = ENGINES.iter().map(|engine| engine.name()).collect();
        let (near, names) = (typed::suggestion(wanted, &names), names.join(", "));
        anyhow::ensure!(!games.is_empty(), "`{wanted}` is not one of the engines {names}{near}");
    }
    let mut text = format!("{:<30} Full Title\n{:-<30} {:-<59}\n", "Game ID", "", "");
    for (engine, id, title) in games {
        text += &format!("{:<30} {title}\n", format!("{engine}:{id}"));
    }
    out::text(&text)?;
    Ok(ExitCode::SUCCESS)
}
