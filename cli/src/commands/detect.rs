//! `wayfarer detect`.

use serde_json::json;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use wayfarer_authoring::build::Sources;
use wayfarer_core::typed;
use wayfarer_engine::factory::{Candidate, ENGINES, Hints, Scan};
use wayfarer_shell::{locate, out};

/// Say which games a folder holds
///
/// It says of each game that it cannot play why not. Finding no game is not a failure.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  wayfarer detect ~/games/tlj
  wayfarer detect --recursive ~/games
  wayfarer detect --recursive --json --language de ~/games")]
pub struct Args {
    /// A folder, a gameinfo.txt, a PAK, VPK, ZIP or ISO file, or any file of a game
    #[arg(default_value = ".")]
    path: PathBuf,
    /// Search all folders ZIP files and disc images below it too
    #[arg(long, short)]
    recursive: bool,
    /// Print a JSON array, one object for each candidate
    #[arg(long)]
    json: bool,
    /// Only the game with this id, such as monkey or scumm:monkey
    #[arg(long, value_name = "ID", help_heading = "Filters")]
    game: Option<String>,
    /// Only games that may be in this language: a code or a name, such as de or german
    #[arg(long, short = 'q', value_name = "CODE", help_heading = "Filters")]
    language: Option<String>,
    /// Only games that may be for this platform
    #[arg(long, value_name = "NAME", help_heading = "Filters")]
    platform: Option<String>,
    /// Only this variant
    #[arg(long, value_name = "NAME", help_heading = "Filters")]
    variant: Option<String>,
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let mut hints = Hints::default();
    (hints.game, hints.language) = (args.game, args.language);
    (hints.platform, hints.variant) = (args.platform, args.variant);

    let root = locate::files(&args.path)?;
    let bar = args.recursive.then(spinner);
    let visit = |folder: &Path| {
        bar.iter().for_each(|bar| bar.inc(1));
        !locate::is_cache(folder)
    };
    let translations = hints.language.is_some();
    let seen = Scan { recursive: args.recursive, translations, visit: &visit }.run(&root);
    bar.iter().for_each(|bar| bar.finish_and_clear());

    let (mut games, mut notes) = (Vec::new(), Vec::new());
    for (path, findings) in seen? {
        notes.extend(findings.notes.iter().map(|note| placed(&path, note)));
        games.extend(findings.candidates);
    }
    let (hints, found) = (hints.normalised(&games)?, games.len());
    games.retain(|game| hints.objection(game).is_none());
    if let Some(id) = hints.game.as_deref().filter(|_| games.is_empty()) {
        require_known(id)?;
    }

    if args.json {
        let array: Vec<_> = games.iter().map(to_json).collect();
        out::bytes((serde_json::to_string_pretty(&array)? + "\n").as_bytes())?;
    } else if !games.is_empty() {
        out::text(&table(&games))?;
        notes.extend(remarks(&games));
    }
    if games.is_empty() {
        // A dot for the working folder would run into the full stop.
        let is_here = args.path == Path::new(".");
        let path = if is_here { "this folder".into() } else { args.path.to_string_lossy() };
        notes.push(match found {
            0 if Sources::is_source_folder(&args.path) => {
                format!("{path} holds a game's sources, which `wayfarer play` builds and plays.")
            }
            0 if args.recursive || !args.path.is_dir() => format!("No game was found in {path}."),
            0 => {
                format!("No game is in {path} itself. --recursive searches the folders inside it.")
            }
            _ => format!("The filters leave none of the {found} found in {path}."),
        });
    }
    if !notes.is_empty() {
        out::note(notes.join("\n"));
    }
    Ok(ExitCode::SUCCESS)
}

fn spinner() -> indicatif::ProgressBar {
    let style = indicatif::ProgressStyle::with_template("{spinner} Searched {human_pos} folders");
    let bar = indicatif::ProgressBar::no_length();
    style.into_iter().for_each(|style| bar.set_style(style));
    bar
}

/// A note with its folder before it, unless it begins with that already.
fn placed(path: &Path, note: &str) -> String {
    let path = path.display().to_string();
    if note.starts_with(&format!("{path}:")) || Path::new(note).starts_with(&path) {
        return note.into();
    }
    format!("{path}: {note}")
}

fn require_known(hint: &str) -> anyhow::Result<()> {
    let (engine, id) = hint.split_once(':').map_or((None, hint), |(engine, id)| (Some(engine), id));
    let engines = || ENGINES.iter().filter(|it| engine.is_none_or(|name| it.name() == name));
    let mut ids: Vec<_> = engines().flat_map(|it| it.games()).map(|(id, _)| id).collect();
    ids.extend(wayfarer_games::GAMES.iter().map(|game| game.id));
    let is_known =
        ids.contains(&id) || engines().any(|it| id.is_empty() || it.renamed(id).is_some());
    anyhow::ensure!(
        is_known,
        "no game has the id `{hint}`{}\n`wayfarer list-games` lists the ids.",
        typed::suggestion(id, ids)
    );
    Ok(())
}

fn to_json(game: &Candidate) -> serde_json::Value {
    let files =
        game.files.iter().map(|it| json!({"name": it.name, "size": it.size, "md5": it.md5}));
    json!({
        "path": game.path.to_string_lossy(),
        "engine": game.engine,
        "gameid": game.gameid,
        "variant": game.variant,
        "platform": game.platform,
        "language": game.language,
        "extra": game.extra,
        "exact": game.exact,
        "playable": game.is_playable(),
        "description": game.description(),
        "files": files.collect::<Vec<_>>(),
        "notes": game.notes,
    })
}

/// ScummVM's columns, so that scripts written for it can read them.
fn table(games: &[Candidate]) -> String {
    let row = |id: &str, description: &str, path: &str| {
        format!("{id:<30} {description:<58} {}\n", path.replace('\n', "\\n"))
    };
    let mut text = row("GameID", "Description", "Full Path");
    text += &row(&"-".repeat(30), &"-".repeat(58), &"-".repeat(57));
    for game in games {
        let description = game.description() + if game.exact { "" } else { " [guess]" };
        text += &row(&game.qualified_id(), &description, &game.path.to_string_lossy());
    }
    text
}

/// What the table leaves unsaid: notes, the checksums of unknown versions, and what cannot be played.
fn remarks(games: &[Candidate]) -> Vec<String> {
    let (mut lines, mut unknown, mut refusals) = (Vec::new(), Vec::new(), Vec::new());
    for game in games {
        lines.extend(game.notes.iter().map(|note| placed(&game.path, note)));
        refusals.extend(game.refusal.clone());
        for file in game.files.iter().filter(|_| !game.exact) {
            let (md5, path) = (file.md5.as_deref().unwrap_or("-"), game.path.join(&file.name));
            unknown.push(format!("  {md5:32} {:>10}  {}", file.size, path.display()));
        }
    }
    lines.dedup();
    unknown.dedup();
    if !unknown.is_empty() {
        lines.push(
            "\nA guess is a version that no table lists. To have it added, report its title,"
                .into(),
        );
        lines.push("language and origin with these checksums and sizes:".into());
        lines.append(&mut unknown);
    }
    refusals.sort();
    refusals.dedup();
    lines.extend((!refusals.is_empty()).then(String::new).into_iter().chain(refusals));
    lines
}
