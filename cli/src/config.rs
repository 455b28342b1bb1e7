//! The flags that change settings.

use anyhow::Result;
use std::path::PathBuf;
use wayfarer_shell::config::{Config, Overrides};

#[derive(clap::Args, Clone, Default)]
#[command(next_help_heading = "Settings")]
pub struct ConfigArgs {
    /// Read settings from this file instead of ./config.toml
    #[arg(long, value_name = "FILE")]
    pub config: Option<PathBuf>,
    /// Change one setting of config.toml for this run
    #[arg(long = "set", value_name = "KEY=VALUE", value_parser = assignment)]
    pub assignments: Vec<(String, String)>,
    /// Keep saves in this folder
    #[arg(long, value_name = "DIR")]
    pub savepath: Option<PathBuf>,
}

impl ConfigArgs {
    pub fn overrides(&self) -> Overrides {
        let Self { config, assignments, savepath } = self.clone();
        Overrides { file: config, assignments, savepath, user_file: None }
    }

    pub fn load_headless(&self) -> Result<Config> {
        self.overrides().load_headless()
    }
}

fn assignment(text: &str) -> Result<(String, String), &'static str> {
    let (key, value) = text.split_once('=').ok_or("write it as KEY=VALUE")?;
    Ok((key.into(), value.into()))
}
