//! What scripts put away and fetch back: copies of the world, and small files.
//!
//! Some games store the world, play a scene that disturbs it, and go back. That has nothing to do
//! with the player's saves.

use crate::context::Context;
use crate::corrections;
use crate::host::Wish;
use crate::resource::{Title, Version};
use crate::sound::Sound;
use crate::vm::scheduler;
use crate::vm::variables::var;
use crate::world::{World, talk, verbs};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::sync::Arc;
use wayfarer_core::game::WrittenFiles;
use wayfarer_core::saves::file_stem;

const STORED: i32 = 201;
const NOT_STORED: i32 = 202;
const LOADED: i32 = 203;
const NOT_LOADED: i32 = 204;
const MOST_COPIES: usize = 8;
const MOST_FILES: usize = 16;

#[derive(Clone, Copy, Serialize, Deserialize)]
pub enum Errand {
    Store(i32),
    Load(i32),
}

#[derive(Serialize, Deserialize)]
struct Copy {
    world: World,
    sound: Option<Sound>,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Shelf {
    errand: Option<Errand>,
    pub includes_sound: bool,
    copies: BTreeMap<i32, Arc<Copy>>,
    pub files: Arc<WrittenFiles>,
}

impl Shelf {
    pub fn wants_load(&self) -> bool {
        matches!(self.errand, Some(Errand::Load(_)))
    }

    /// Only the files outlast a restart.
    pub fn restart(&mut self) {
        *self = Self { files: self.files.clone(), ..Self::default() };
    }

    pub fn file(&self, name: &[u8]) -> Option<&[u8]> {
        self.files.get(&file_name(name)).map(|bytes| &bytes[..])
    }
}

/// A script's name for a file cannot reach outside the game's own folder.
fn file_name(name: &[u8]) -> String {
    file_stem(&name.to_ascii_lowercase().escape_ascii().to_string()) + ".dat"
}

pub fn write_file(cx: &mut Context, name: &[u8], bytes: Vec<u8>) {
    let name = file_name(name);
    let old = cx.shelf.files.get(&name);
    if old.is_none() && cx.shelf.files.len() >= MOST_FILES {
        return cx.invalid(format_args!("the game writes too many files"));
    }
    if old.is_none_or(|old| old[..] != bytes[..]) {
        Arc::make_mut(&mut cx.shelf.files).insert(name.clone(), bytes[..].into());
        cx.host.wishes.push(Wish::WriteFile { name, bytes });
    }
}

/// Files a script's request, which a later one replaces.
pub fn ask(cx: &mut Context, what: i32, slot: i32) {
    let slot = if cx.version() == Version::V6 { slot } else { 0 };
    if cx.is(Title::Tentacle) {
        cx.shelf.includes_sound = slot != 0;
    }
    cx.shelf.errand = match what {
        1 => Some(Errand::Store(slot)),
        2 => Some(Errand::Load(slot)),
        _ => None,
    };
}

pub fn serve(cx: &mut Context) {
    let Some(errand) = cx.shelf.errand.take() else { return };
    run_hook(cx, var::BEFORE_SAVE_SCRIPT);
    let outcome = match errand {
        Errand::Store(slot) => store(cx, slot),
        Errand::Load(slot) => load(cx, slot),
    };
    if cx.version() > Version::V4 {
        cx.set(var::SAVE_OUTCOME, outcome);
    }
    run_hook(cx, var::AFTER_SAVE_SCRIPT);
}

fn run_hook(cx: &mut Context, variable: u16) {
    if cx.version() == Version::V6 && cx.world.room.number != 0 {
        scheduler::run_hook(cx, variable, &[]);
    }
}

fn store(cx: &mut Context, slot: i32) -> i32 {
    let copies = &mut cx.shelf.copies;
    if copies.len() >= MOST_COPIES && !copies.contains_key(&slot) {
        return NOT_STORED;
    }
    let sound = cx.shelf.includes_sound.then(|| cx.sound.clone());
    copies.insert(slot, Arc::new(Copy { world: cx.world.clone(), sound }));
    STORED
}

fn load(cx: &mut Context, slot: i32) -> i32 {
    let Some(copy) = cx.shelf.copies.get(&slot).cloned() else { return NOT_LOADED };
    let old = std::mem::replace(cx.world, copy.world.clone());
    if let Some(sound) = copy.sound.as_ref().filter(|_| cx.shelf.includes_sound) {
        cx.sound.go_back_to(sound);
    }
    if cx.version() > Version::V4 {
        cx.set(var::LOADED, 1);
    }
    cx.controls.drop_events();
    talk::end_message(cx);
    cx.world.graphics.screen.request_full_redraw();
    verbs::redraw_all(cx);
    corrections::after_scripted_load(cx, &old.variables);
    LOADED
}
