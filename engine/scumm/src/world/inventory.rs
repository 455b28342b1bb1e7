//! Taking, giving and renaming objects. The inventory script shows the result, with verbs.

use super::table::{Home, NOBODY, ROOM};
use super::{objects, rooms};
use crate::context::Context;
use crate::resource::{Class, Version};
use crate::vm::scheduler;
use crate::vm::slots::Name;
use crate::vm::variables::var;

pub fn run_script(cx: &mut Context, argument: i32) {
    scheduler::run_hook(cx, var::INVENTORY_SCRIPT, &[argument]);
}

/// Gives the ego an object of a room; 0 means the current one.
pub fn take(cx: &mut Context, number: i32, room: i32) {
    if !objects::exists(cx, number) {
        return;
    }
    let version = cx.version();
    let ego = cx.get(var::EGO) as u8;
    let inventory = &cx.world.objects.inventory;
    let is_listed = inventory.iter().any(|home| i32::from(home.number) == number);
    match version {
        Version::V4 if is_listed && cx.world.objects.owner(number) != ROOM => return,
        Version::V6 if is_listed => {
            cx.world.objects.set_owner(number, ego);
            return run_script(cx, number);
        }
        _ => {}
    }
    let home = match version {
        Version::V4 => cx.world.objects.entry(number).map(|entry| entry.home),
        _ => rooms::object_in(cx, room, number).map(|(room, it)| Home { room, number: it.number }),
    };
    let Some(home) = home else { return };
    let objects = &mut cx.world.objects;
    if !is_listed {
        objects.inventory.push(home);
    }
    objects.set_owner(number, ego);
    objects.set_classes(number, cx.data.edition.class(Class::Untouchable), true);
    objects.set_state(number, 1);
    objects.queue.clear();
    objects::invalidate(cx, number);
    run_script(cx, if version == Version::V6 { number } else { 1 });
}

/// An owner other than nobody does not put the object in the inventory.
pub fn set_owner(cx: &mut Context, number: i32, owner: i32) {
    if !objects::exists(cx, number) {
        return;
    }
    let owner = owner as u8;
    if owner == NOBODY {
        scheduler::stop(cx, Name::Object(number));
        let objects = &mut cx.world.objects;
        if objects.owner(number) == ROOM {
            objects.remove_floating(number, number);
        } else {
            objects.inventory.retain(|home| i32::from(home.number) != number);
        }
    }
    cx.world.objects.set_owner(number, owner);
    run_script(cx, if cx.version() == Version::V6 { number } else { 0 });
}

pub fn rename(cx: &mut Context, number: i32, name: &[u8]) {
    if let Some(actor) = cx.world.actors.get_mut(number) {
        actor.name = name.into();
    } else if objects::exists(cx, number) {
        cx.world.objects.rename(number, name);
        run_script(cx, 0);
    }
}
