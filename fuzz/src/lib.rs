//! One target for each parser. A target reads its input and then uses what it read, since a value
//! that is accepted must be safe to use. `scripts/fuzz` and the mutation test both run these.

mod archives;
mod detection;
mod media;
mod quiz;
mod sci;
mod scumm;
mod stark;
mod typed;

use std::path::{Path, PathBuf};
use wayfarer_core::Result;

pub struct Target {
    pub name: &'static str,
    /// May refuse its input, but must neither panic nor hang.
    pub read: fn(&[u8]) -> Result<()>,
    /// Inputs that `read` accepts.
    pub seeds: fn() -> Vec<Vec<u8>>,
}

macro_rules! targets {
    ($($module:ident: $($name:ident)*;)*) => {
        pub const TARGETS: &[Target] = &[$($(Target {
            name: stringify!($name),
            read: $module::$name::read,
            seeds: $module::$name::seeds,
        },)*)*];
    };
}

targets! {
    archives: xarc pak vpk zip iso bsp gcf srf;
    detection: scumm sci forks;
    media: smacker bink xmg dds iss;
    sci: sci_volumes sci_picture sci_view sci_font sci_sound sci_words sci_speech;
    sci: sci_script sci_kernel sci_state;
    scumm: scumm_v4 scumm_v5 scumm_v6;
    stark: xrc xrc_text cir ani biff exe tlj wsav stark_state;
    quiz: off rlep snd quiz_tables quiz_state;
    typed: keyvalues gameinfo ini po steps scenes script manifest;
}

/// Defines the module of a target from its seeds and its reader.
macro_rules! target {
    ($name:ident, $seeds:expr, $read:expr) => {
        pub mod $name {
            use super::*;

            pub fn seeds() -> Vec<Vec<u8>> {
                Vec::from($seeds)
            }

            pub fn read(bytes: &[u8]) -> wayfarer_core::Result<()> {
                let read: fn(&[u8]) -> wayfarer_core::Result<()> = $read;
                read(bytes)
            }
        }
    };
}
use target;

fn in_checkout(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(path)
}

fn fixture(path: &str) -> Vec<u8> {
    std::fs::read(in_checkout(path)).unwrap_or_else(|error| panic!("{path}: {error}"))
}
