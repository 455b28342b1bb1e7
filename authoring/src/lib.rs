//! Compiles game sources to game folders, and converts game files to open formats.
//!
//! This crate serves the `wayfarer` command, which is its stable interface; the Rust items may
//! change in any release.

pub mod build;
pub mod extract;
pub mod quiz;
