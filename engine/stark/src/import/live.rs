//! The records of a ScummVM save that say what was going on. As there, sounds and lines start
//! again, and so do walks, from where the walker stood.

use super::{each_record, id, vector};
use crate::format::opcode::Opcode;
use crate::format::save::{SavedTree, flag};
use crate::format::xrc::{self, Kind, subtype};
use crate::state::*;
use crate::tree::{Anim, Command, Item, Node, Script, Sound, Tree};
use crate::world::{World, bearing};
use glam::IVec2;
use wayfarer_core::Result;
use wayfarer_core::bytes::Reader;

pub(super) fn read<'d>(world: &mut World<'d>, tree: &'d Tree, saved: &SavedTree) -> Result<()> {
    let library = world.library;
    // Scripts come last, so that setting up an item ends no wait and drops no held pose.
    for scripts in [false, true] {
        each_record(&library.install, tree, saved, |node, reader| match (node.typed(), scripts) {
            (Some(script), true) => read_script(world, script, reader),
            (None, false) => read_record(world, node, saved.version, reader),
            _ => Ok(()),
        })?;
    }
    Ok(())
}

fn read_record<'d>(
    world: &mut World<'d>,
    node: Node<'d>,
    version: u32,
    reader: &mut Reader,
) -> Result<()> {
    if let Some(item) = node.typed() {
        return read_item(world, item, version, reader);
    } else if let Some(sound) = node.typed() {
        return read_sound(world, sound, reader);
    }
    match node.kind {
        Kind::LOCATION if node.parent().is_none() => read_location(world, node.tree, reader)?,
        Kind::SCROLL if flag(reader, "active")? => {
            world.tree_state(node.tree).location.scrolling_to = Some(node.id());
            world.wake(node);
        }
        Kind::SPEECH if flag(reader, "playing")? => {
            world.state.story.talk.queued = Some((node.id(), flag(reader, "talk anim")?));
            world.update_talk();
        }
        _ => {}
    }
    Ok(())
}

fn read_location<'d>(world: &mut World<'d>, tree: &'d Tree, reader: &mut Reader) -> Result<()> {
    let own = &mut world.tree_state(tree).location;
    own.scroll = IVec2::new(reader.i32("scroll")?, reader.i32("scroll")?)
        .clamp(IVec2::ZERO, crate::world::scroll_range(tree));
    own.layer = id(reader, "layer")?;
    let (period, amplitude, time) =
        (reader.i32("float")?, reader.f32("float")?, reader.f32("float")?);
    own.float = (period > 0).then(|| Wave::new(period, amplitude, 0.0, time));
    let (period, amplitude, offset) =
        (reader.i32("sway")?, reader.f32("sway")?, reader.f32("sway")?);
    let (time, angle) = (reader.f32("sway")?, reader.f32("sway")?);
    own.sway = (period > 0).then(|| Wave::new(period, amplitude * angle, offset, time));
    Ok(())
}

fn read_sound<'d>(world: &mut World<'d>, sound: Sound<'d>, reader: &mut Reader) -> Result<()> {
    if flag(reader, "playing")? && sound.subtype != subtype::SOUND_BACKGROUND {
        reader.u32("elapsed time")?;
        let (volume, pan, left_ms) =
            (reader.f32("volume")?, reader.f32("pan")?, reader.i32("fade")?);
        let fade = SoundFade {
            volume: reader.f32("fade")?,
            pan: reader.f32("fade")?,
            left_ms: left_ms as u32,
        };
        *world.edit(sound) = SoundState { volume, pan, fade: (left_ms > 0).then_some(fade) };
        world.play(sound);
    }
    Ok(())
}

fn read_item<'d>(
    world: &mut World<'d>,
    item: Item<'d>,
    version: u32,
    reader: &mut Reader,
) -> Result<()> {
    let moving = if version >= 8 && flag(reader, "moving")? {
        Some((read_movement(reader)?, id(reader, "waiter")?))
    } else {
        None
    };
    let shown = match version >= 11 && !item.is_template() {
        true => {
            Some((reader.i32("activity")?, id(reader, "hierarchy")?, id(reader, "action anim")?))
        }
        false => None,
    };
    let mut child =
        |kind| -> Result<_> { Ok(item.child_at(kind, reader.i32("outfit")?).map(Node::id)) };
    if item.is_template() || item.is_model() {
        world.edit(item).outfit = Outfit {
            mesh: child(Kind::BONES_MESH)?,
            body: child(Kind::TEXTURE_SET)?,
            face: child(Kind::TEXTURE_SET)?,
        };
    }
    if item.is_template() {
        let stock = child(Kind::ANIM_HIERARCHY)?;
        world.edit(item).stock = stock.or(ItemState::initial(item).stock);
    } else if item.is_model() {
        // Its templates have been read by now, and may have another hierarchy or outfit.
        world.enter_item(item);
    }
    if let Some((activity, hierarchy, action)) =
        shown.filter(|_| world.get(item).enabled || !item.is_inventory())
    {
        world
            .find(hierarchy)
            .into_iter()
            .for_each(|hierarchy| world.set_hierarchy(item, hierarchy));
        world.set_activity(item, activity);
        if let Some(action) = world.find::<xrc::Anim>(action) {
            // A flipbook goes on from its saved step, or a door that is open would open again.
            let step = action.script().map(|script| (script, world.get(script).clone()));
            world.play_action(item, action);
            step.into_iter().for_each(|(script, state)| *world.edit(script) = state);
        }
    }
    if let Some((movement, waiter)) = moving {
        match movement {
            Movement::Walk(walk) => world.walk(item, walk.goal, walk.running),
            other => world.set_movement(item, Some(other)),
        }
        world.edit(item).waiter = waiter;
    }
    Ok(())
}

fn read_movement(reader: &mut Reader) -> Result<Movement> {
    Ok(match reader.u32("kind of movement")? {
        1 => Movement::Walk(Walk {
            goal: vector(reader, "goal")?,
            running: flag(reader, "running")?,
            ..Walk::default()
        }),
        kind @ (2 | 3) => {
            let path = id(reader, "path")?
                .ok_or_else(|| wayfarer_core::Error::invalid("it follows no path"))?;
            let rider = id(reader, "anim or light")?;
            let (anim, light) = if kind == 2 { (rider, None) } else { (None, rider) };
            let (progress, speed, was_enabled) =
                (reader.f32("progress")?, reader.f32("speed")?, flag(reader, "enabled")?);
            Movement::Path(PathRide { path, anim, light, progress, speed, was_enabled })
        }
        4 => Movement::Turn {
            heading: bearing(vector(reader, "direction")?.truncate()).unwrap_or(0.0),
            degrees_per_ms: reader.f32("rate")?,
        },
        kind => {
            return Err(wayfarer_core::Error::invalid(format!("unknown kind of movement {kind}")));
        }
    })
}

fn read_script<'d>(world: &mut World<'d>, script: Script<'d>, reader: &mut Reader) -> Result<()> {
    if !flag(reader, "running")? {
        return Ok(());
    }
    let position = id(reader, "command")?;
    let callers = reader.list("callers", 4, |reader| id(reader, "caller"))?;
    let (pause_ms, awaited, outcome) =
        (reader.i32("pause")?, id(reader, "awaited resource")?, reader.i32("outcome")?);
    let opcode = world.find(position).and_then(Command::opcode);
    let awaited = awaited.and_then(|id| world.view().resident(id.tree)?.by_key(id.key));
    let wait = match awaited.map(|node| (node.kind, node.id())) {
        Some((Kind::ITEM, item)) => {
            Some(Wait::Movement(item, (outcome != 2).then_some(outcome == 0)))
        }
        Some((Kind::ANIM, anim)) => Some(Wait::Anim(anim)),
        Some((Kind::SOUND, sound)) => Some(Wait::Sound(sound)),
        Some((Kind::SPEECH, speech)) => Some(Wait::Speech(speech)),
        Some((Kind::DIALOG, dialog)) => Some(Wait::Dialog(dialog)),
        Some((Kind::SCROLL, scroll)) => Some(Wait::Scroll(scroll)),
        Some((_, video)) => Some(Wait::Video(video)),
        None if pause_ms < 0 => None,
        None if opcode == Some(Opcode::ScriptPauseSkippable) => Some(Wait::TimerOrClick(pause_ms)),
        None => Some(Wait::Timer(pause_ms)),
    };
    if let Some(anim) =
        awaited.and_then(Node::typed).filter(|_: &Anim| opcode == Some(Opcode::PlayAnimation))
    {
        world.edit(anim).held = true;
    }
    // The save holds no open dialog to return to, so only calls are kept.
    let is_dialog = |caller: &_| world.find::<xrc::Dialog>(*caller).is_some();
    let callers = callers
        .into_iter()
        .flatten()
        .filter(|caller| !is_dialog(caller))
        .map(Caller::Command)
        .collect();
    let state = world.edit(script);
    (state.position, state.callers, state.wait) =
        (position.map_or(Position::Entry, Position::At), callers, wait);
    Ok(())
}
