//! The program as a user runs it. The tests are one program, because each program costs a link.

mod build;
mod desk;
mod detect;
mod explore;
mod extract;
mod folder;
mod free_games;
mod headless;
mod keeping;
mod limits;
mod mods;
mod path;
mod quiz_extract;
mod recordings;
mod resume;
mod translations;
mod vfs;
