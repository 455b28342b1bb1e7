//! Tests of the resource manager, and the writers that they need.

mod audio;
mod dialects;
pub mod encode;
mod files;
pub mod pack;
mod packing;
pub mod real;
mod repacked;
pub mod scripts;

use super::{Edition, Id, Layout, Resources};
use wayfarer_core::detection::testing::{Contents, contents};
use wayfarer_core::vfs::Vfs;

fn open_as(gameid: &str, files: &Contents) -> Resources {
    let edition = Edition { gameid: gameid.into(), language: "de".into(), ..Edition::default() };
    Resources::open_as(&Vfs::memory("game", files.clone()).unwrap(), edition).unwrap()
}

fn open(files: &Contents) -> Resources {
    open_as("", files)
}

/// A game of stored resources, with loose files beside it.
fn game(layout: Layout, resources: &[(Id, &[u8])], beside: &[(&str, &[u8])]) -> Contents {
    let resources = resources.iter().map(|&(id, bytes)| pack::stored(id, bytes)).collect();
    [pack::game(pack::usual_form(layout), resources), contents(beside)].concat()
}
