//! Tests of the resource manager.

mod audio;
mod dialects;
mod early;
mod files;
mod packing;
pub mod real;
mod repacked;

use super::{Edition, Resources};
use wayfarer_core::detection::testing::Contents;
use wayfarer_core::vfs::Vfs;

fn open_as(gameid: &str, files: &Contents) -> Resources {
    let edition = Edition { gameid: gameid.into(), language: "de".into(), ..Edition::default() };
    Resources::open_as(&Vfs::memory("game", files.clone()).unwrap(), edition).unwrap()
}

fn open(files: &Contents) -> Resources {
    open_as("", files)
}
