//! A bare `wayfarer`: the launcher.

use std::process::ExitCode;

#[derive(clap::Args, Default)]
pub struct Args {
    #[command(flatten)]
    config: crate::config::ConfigArgs,
}

#[cfg(feature = "sdl")]
pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    wayfarer_shell::launcher::run(args.config.overrides(), wayfarer_sdl::Window::open)?;
    Ok(ExitCode::SUCCESS)
}

#[cfg(not(feature = "sdl"))]
pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    args.config.load_headless()?;
    super::play::run(Default::default())
}
