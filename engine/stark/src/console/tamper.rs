//! ScummVM's commands that change the game behind the story's back.

use super::names::{self, BadId};
use super::{say, sources, usage};
use crate::Stark;
use crate::format::xrc::{self, Kind};
use crate::state::Entry;
use crate::tree::{Id, Node, Record, TreeId, Typed};
use crate::world::{Occasion, View, World};
use wayfarer_core::game::{After, Output};
use wayfarer_core::{Error, Result, typed};

const FACING_CAMERA: i32 = 180;

/// The resource that the first argument names. A bad id is printed, and like none gives `None`.
fn target<R: Record + 'static>(
    game: &Stark,
    arguments: &[&str],
    output: &mut Output,
) -> Result<Option<Id>> {
    let selected =
        arguments.first().map(|text| names::select::<R>(game.view(), text)).transpose()?;
    Ok(selected
        .and_then(|resource| resource.map_err(|bad| output.line(bad)).ok())
        .map(|resource| resource.id()))
}

fn change<R: Record + 'static>(
    game: &mut Stark,
    id: Id,
    change: impl for<'d> FnOnce(&mut World<'d>, Typed<'d, R>),
) -> Result<After> {
    game.change(|world| {
        world.load(id.tree);
        world.find(id).map(|resource| change(world, resource))
    });
    Ok(After::Nothing)
}

fn number(text: &str) -> Result<i32> {
    text.parse().map_err(|_| Error::invalid(format!("`{text}` is not a whole number")))
}

pub(super) fn location_named(view: View, name: &str) -> Result<TreeId> {
    let locations = names::locations(view);
    let found: Vec<_> =
        locations.iter().filter(|(_, own)| own.to_lowercase() == name.to_lowercase()).collect();
    match found[..] {
        [(id, _)] => Ok(*id),
        _ if let Some(id) = sources::place(view, name) => Ok(id),
        [] => {
            let ids = sources::ids_of(view, Kind::LOCATION, true);
            let hint = typed::suggestion(name, ids.iter().chain(locations.iter().map(|it| &it.1)));
            Err(Error::not_found(format!("no location is called `{name}`{hint}")))
        }
        _ => Err(Error::invalid(format!(
            "several locations are called `{name}`; listLocations gives their numbers"
        ))),
    }
}

pub(super) fn change_location(
    game: &mut Stark,
    arguments: &[&str],
    output: &mut Output,
) -> Result<After> {
    let is_number = |text: &str| text.len() <= 2 && u8::from_str_radix(text, 16).is_ok();
    let (view, mut entry) = (game.view(), None);
    let id = match *arguments {
        [level, own, ..] => {
            let exists = |id: &TreeId| {
                let layers = game.library.install.layers(*id);
                layers.is_ok_and(|vfs| vfs.exists(format!("{level}/{own}/{own}.xarc")))
            };
            match TreeId::from_hex(level.as_bytes(), own.as_bytes()).filter(exists) {
                Some(id) => id,
                None => {
                    return say(
                        output,
                        [format!(
                            "Invalid location {level} {own}. Use listLocations to get correct indices"
                        )],
                    );
                }
            }
        }
        [name] if let Some(marker) = sources::marker(view, name) => {
            entry = Some(Entry { bookmark: marker.address(), direction: FACING_CAMERA });
            marker.tree.id
        }
        [name] if !is_number(name) || sources::place(view, name).is_some() => {
            location_named(view, name)?
        }
        _ => {
            arguments.iter().for_each(|_| output.line("Too few args"));
            return usage(
                output,
                "Change the current location. Use listLocations to get indices",
                "changeLocation [level] [location]",
            );
        }
    };
    [id.level(), id].into_iter().try_for_each(|id| game.library.load(id).map(drop))?;
    game.change(|world| {
        world.close_screens();
        (world.state.ui.video, world.state.ui.paused) = (None, false);
        if world.request(id) && entry.is_some() {
            world.state.story.entry = entry;
        }
    });
    Ok(After::Ticks(1))
}

pub(super) fn change_chapter(
    game: &mut Stark,
    arguments: &[&str],
    output: &mut Output,
) -> Result<After> {
    let [chapter] = arguments else {
        return usage(output, "Change the current chapter", "changeChapter [value]");
    };
    match chapter.parse().ok().filter(|chapter| *chapter >= 0) {
        Some(chapter) => game.change(|world| world.set_chapter(chapter)),
        None => output.line("Invalid chapter"),
    }
    Ok(After::Nothing)
}

pub(super) fn change_knowledge(
    game: &mut Stark,
    arguments: &[&str],
    output: &mut Output,
) -> Result<After> {
    match *arguments {
        [] => {}
        [_] | [_, _] => output.line("Too few args"),
        [_, slot, value, ..] if slot.starts_with(['b', 'i']) => {
            if let Some(id) = target::<xrc::Knowledge>(game, arguments, output)? {
                let value = number(value)?;
                return change::<xrc::Knowledge>(game, id, |world, variable| {
                    match world.edit(variable) {
                        variable if slot.starts_with('b') => variable.boolean = value != 0,
                        variable => variable.integer = value,
                    }
                });
            }
        }
        [_, slot, ..] => output.line(format_args!(
            "Invalid type: {}, only b and i are available",
            slot.chars().next().unwrap_or(' ')
        )),
    }
    usage(
        output,
        "Change the value of some knowledge. Use dumpKnowledge to get an id",
        "changeKnowledge [id] [type] [value]",
    )?;
    say(output, ["available types: b(inary), i(nteger)"])
}

pub(super) fn enable_script(
    game: &mut Stark,
    arguments: &[&str],
    output: &mut Output,
) -> Result<After> {
    let Some(id) = target::<xrc::Script>(game, arguments, output)? else {
        return usage(
            output,
            "Enable or disable a script. Use listScripts to get an id",
            "enableScript [id] (value)",
        );
    };
    let enabled = arguments.get(1).map_or(Ok(1), |value| number(value))? != 0;
    change(game, id, |world, script| world.set_script_enabled(script, enabled))
}

pub(super) fn force_script(
    game: &mut Stark,
    arguments: &[&str],
    output: &mut Output,
) -> Result<After> {
    let Some(id) = target::<xrc::Script>(game, arguments, output)? else {
        return usage(
            output,
            "Force the execution of a script. Use listScripts to get an id",
            "forceScript [id]",
        );
    };
    change(game, id, |world, script| {
        world.set_script_enabled(script, true);
        world.skip_command(script);
        world.offer(script, Occasion::Action);
    })
}

pub(super) fn force_animation(
    game: &mut Stark,
    arguments: &[&str],
    output: &mut Output,
) -> Result<After> {
    let Some(text) = arguments.first() else {
        return usage(
            output,
            "Force the execution of an animation. Use listAnimations to get an id",
            "forceAnimation [id]",
        );
    };
    let id = match names::select::<xrc::Anim>(game.view(), text)? {
        Ok(anim) => anim.id(),
        Err(BadId(id, _)) => return say(output, [format!("Invalid animation {id}")]),
    };
    change::<xrc::Anim>(game, id, |world, anim| {
        if let Some(item) = anim.ancestor().and_then(|owner| world.view().instance(owner)) {
            if !world.get(item).enabled {
                world.set_enabled(item, true);
            }
            world.play_action(item, anim);
        }
    })?;
    Ok(After::Ticks(0))
}

pub(super) fn enable_inventory_item(
    game: &mut Stark,
    arguments: &[&str],
    output: &mut Output,
) -> Result<After> {
    let [text] = arguments else {
        return usage(
            output,
            "Enable a specific inventory item. Use listInventoryItems to get an id",
            "enableInventoryItem [id]",
        );
    };
    let view = game.view();
    let items: Vec<_> = view.inventory_items().map(|item| item.node).collect();
    let has_name = |item: &Node| names::name_of(view, *item).to_lowercase() == text.to_lowercase();
    let has_id = |item: &Node| view.library.install.calls(item.id(), text);
    let named = || items.iter().copied().find(has_name).or(items.iter().copied().find(has_id));
    let item = match text.parse::<i64>() {
        Ok(id) => match usize::try_from(id).ok().and_then(|id| items.get(id)) {
            Some(item) => *item,
            None => return say(output, [BadId(id, items.len())]),
        },
        Err(_) => named().map_or_else(|| names::find(view, Kind::ITEM, text), Ok)?,
    };
    if !items.contains(&item) {
        return Err(Error::invalid(format!("`{text}` is not an inventory item")));
    }
    let id = item.id();
    change(game, id, |world, item| world.set_enabled(item, true))
}
