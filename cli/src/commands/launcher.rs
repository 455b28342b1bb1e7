//! A bare `wayfarer`: the launcher.

use std::process::ExitCode;

#[derive(clap::Args, Default)]
pub struct Args {}

#[cfg(feature = "sdl")]
pub fn run(_: Args) -> anyhow::Result<ExitCode> {
    wayfarer_shell::launcher::run(wayfarer_sdl::Window::open).map(|()| ExitCode::SUCCESS)
}

#[cfg(not(feature = "sdl"))]
pub fn run(_: Args) -> anyhow::Result<ExitCode> {
    super::play::run(Default::default())
}
