//! The `wayfarer` command.

mod commands;
mod config;
mod game;
mod json;
mod spellings;
mod terminal;

use clap::{CommandFactory, Parser};
use commands::*;
use std::process::ExitCode;
use wayfarer_shell::out;

const EXAMPLES: &str = "Examples:
  wayfarer                           choose a game in the launcher
  wayfarer play ~/games/tlj          play the game in that folder
  wayfarer console lighthouse        look inside a game; try `help`
  wayfarer replay tests              run replay tests without a window

ScummVM's spellings work too, such as `wayfarer --detect --path=DIR`.
The exit status is 0 for success, 1 for failure and 2 for a wrong command line.
RUST_LOG=debug shows a log.";

/// Plays, inspects and tests classic story games.
#[derive(Parser)]
#[command(name = "wayfarer", version, after_help = EXAMPLES, args_conflicts_with_subcommands = true)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    launcher: commands::launcher::Args,
}

#[derive(clap::Subcommand)]
enum Command {
    Play(play::Args),
    Console(console::Args),
    Replay(replay::Args),
    Detect(detect::Args),
    ListGames(list_games::Args),
    ListSaves(list_saves::Args),
    Vfs(vfs::Args),
    Extract(extract::Args),
    Path(path::Args),
    New(new::Args),
    Build(build::Args),
    Check(check::Args),
    Explore(explore::Args),
    Completions(manual::Completions),
    #[command(hide = true)]
    ManualPages(manual::Pages),
}

fn main() -> ExitCode {
    env_logger::init();
    let cli = Cli::parse_from(spellings::translated(std::env::args_os().collect()));
    let result = match cli.command {
        None => commands::launcher::run(cli.launcher),
        Some(Command::Play(args)) => play::run(args),
        Some(Command::Console(args)) => console::run(args),
        Some(Command::Replay(args)) => replay::run(args),
        Some(Command::Detect(args)) => detect::run(args),
        Some(Command::ListGames(args)) => list_games::run(args),
        Some(Command::ListSaves(args)) => list_saves::run(args),
        Some(Command::Vfs(args)) => vfs::run(args),
        Some(Command::Extract(args)) => extract::run(args),
        Some(Command::Path(args)) => path::run(args),
        Some(Command::New(args)) => new::run(args),
        Some(Command::Build(args)) => build::run(args),
        Some(Command::Check(args)) => check::run(args),
        Some(Command::Explore(args)) => explore::run(args),
        Some(Command::Completions(args)) => manual::completions(args, Cli::command()),
        Some(Command::ManualPages(args)) => manual::pages(args, Cli::command()),
    };
    result.unwrap_or_else(|error| {
        if out::is_closed_pipe(&error) {
            return ExitCode::SUCCESS;
        }
        out::note(format_args!("error: {error:#}"));
        ExitCode::FAILURE
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn check_examples(command: &clap::Command) {
        let help = command.get_after_help().map(ToString::to_string).unwrap_or_default();
        let examples: Vec<_> = help.lines().filter(|line| line.starts_with("  wayfarer")).collect();
        assert!(!examples.is_empty(), "`{}` has no examples", command.get_name());
        for example in examples {
            // A remark follows a gap, and a redirection is the shell's.
            let line = example.trim().split("  ").next().unwrap().split(" > ").next().unwrap();
            if let Err(error) = Cli::try_parse_from(shlex::split(line).unwrap()) {
                panic!("{line}\n{error}");
            }
        }
        command.get_subcommands().filter(|it| !it.is_hide_set()).for_each(check_examples);
    }

    #[test]
    fn every_help_has_examples_that_parse() {
        check_examples(&Cli::command());
    }
}
