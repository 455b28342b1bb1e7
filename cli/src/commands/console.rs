//! `wayfarer console`.

use crate::game::{GameArgs, LoadArgs};
use crate::terminal;
use anyhow::{Context, Result};
use std::io::{BufRead, IsTerminal, Read};
use std::path::PathBuf;
use std::process::ExitCode;
use wayfarer_core::steps::{Runner, Script, Session};
use wayfarer_core::{limits, typed};
use wayfarer_shell::out;
use wayfarer_shell::start;

/// Look inside a game, or play it by steps, without a window
///
/// With neither -c nor --script, steps come from standard input. The step `help` lists them all.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  wayfarer console lighthouse
  wayfarer console ~/games/tlj -c 'changeLocation 45 00' -c dumpLocation
  wayfarer console lighthouse --script play.steps --out results")]
pub struct Args {
    /// Run this step, after any script; may be given many times
    #[arg(short = 'c', long = "command", value_name = "STEP")]
    steps: Vec<String>,
    /// Run the steps in this file
    #[arg(long, value_name = "FILE")]
    script: Option<PathBuf>,
    /// Write console.txt, dumps, screenshots and named saves here
    #[arg(long, short, value_name = "DIR")]
    out: Option<PathBuf>,
    #[command(flatten)]
    load: LoadArgs,
    #[command(flatten)]
    game: GameArgs,
}

pub fn run(args: Args) -> Result<ExitCode> {
    let config = args.game.config.load_headless()?;
    let script = args.script.as_deref().map(Script::read).transpose()?;
    let from_stdin = script.is_none() && args.steps.is_empty();
    let header = script.as_ref().map(|script| script.header.clone()).unwrap_or_default();
    let header = args.game.over(&header);

    let mut session = Session::new(start::create(&args.game.name, &header, config.game.clone())?);
    session.set_save_folder(start::save_folder(&config, args.game.config.savepath.is_some())?);
    session.set_files(start::files(args.out.as_deref(), args.script.as_deref())?);
    if let Some(save) = args.load.saved_game() {
        save.load(&mut session)?;
    }
    if let Some(script) = script {
        play(&mut session, &mut Runner::new(script))?;
    }
    if !args.steps.is_empty() {
        play(&mut session, &mut Runner::new(Script::named("-c", &args.steps.join("\n"))))?;
    }
    if from_stdin && std::io::stdin().is_terminal() {
        terminal::converse(&mut session)?;
    } else if from_stdin {
        let mut runner = Runner::new(Script::named("stdin", ""));
        while !runner.has_quit()
            && let Some(text) = read_piped()?
        {
            runner.append(&text);
            play(&mut session, &mut runner)?;
        }
    }
    Ok(ExitCode::SUCCESS)
}

/// Runs steps to their end, and shows what they print as it comes.
pub fn play(session: &mut Session, runner: &mut Runner) -> Result<()> {
    let mut shown = Ok(());
    let played = runner.finish(session, &mut |session| {
        for event in session.take_events() {
            if shown.is_ok() {
                shown = out::event(&event);
            }
        }
    });
    played?;
    shown.context("standard output")
}

/// The next line of a pipe. Answering line by line lets another program hold a conversation.
fn read_piped() -> Result<Option<String>> {
    let mut input = std::io::stdin().lock().take(limits::TYPED_FILE_BYTES.most + 1);
    let mut bytes = Vec::new();
    input.read_until(b'\n', &mut bytes)?;
    // UTF-16 cannot be split at a byte.
    if typed::declared_encoding(&bytes).is_some_and(|(encoding, _)| encoding.name() != "UTF-8") {
        input.read_to_end(&mut bytes)?;
    }
    Ok(Some(typed::decode(&bytes).context("stdin")?).filter(|_| !bytes.is_empty()))
}
