//! Drives any game with steps, the one command language of the console, recordings and tests.
//!
//! `docs/steps.md` lists the steps, and so does the step `help`.

mod answers;
mod checkpoint;
mod commands;
mod files;
mod history;
mod listener;
#[cfg(test)]
mod message_tests;
pub mod names;
mod parse;
mod recorder;
mod reload;
mod runner;
mod script;
mod session;
mod setting;
mod slots;
mod table;
#[cfg(test)]
pub(crate) mod tests;

pub use session::Session;
pub use {
    commands::completions,
    files::Files,
    parse::quote,
    recorder::Recorder,
    runner::{Progress, Runner},
    script::{Header, Script},
    session::Event,
    setting::{flag, plain, setting_values, settings_of, toml_table, with_setting},
    slots::SaveFolder,
};
pub(crate) use {
    commands::value_text,
    parse::words,
    recorder::{header_lines, restore_line},
    session::screen,
};
