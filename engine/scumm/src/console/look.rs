//! Commands that describe rooms and what is in them.

use super::Outcome;
use crate::assist;
use crate::dialog::{readable, readable_in};
use crate::game::Scumm;
use crate::resource::{Kind, Rect};
use crate::vm::disassemble::quoted;
use crate::vm::messages;
use crate::world::targets;
use crate::world::verbs::Mode;
use wayfarer_core::Error;
use wayfarer_core::game::{Mark, Output};

fn area(Rect { left, top, right, bottom }: Rect) -> String {
    format!("{left},{top} to {right},{bottom}")
}

pub fn location(game: &Scumm, output: &mut Output) {
    output.line(format_args!("location: {}", game.world().room.number));
}

fn room_name(game: &Scumm, number: u8) -> Option<String> {
    game.data.index.room_name(number).map(readable).filter(|name| !name.is_empty())
}

pub fn room_names(game: &Scumm) -> Vec<String> {
    game.data.numbers(Kind::Room).into_iter().filter_map(|it| room_name(game, it as u8)).collect()
}

pub fn rooms(game: &Scumm, output: &mut Output) {
    for number in game.data.numbers(Kind::Room) {
        let name = room_name(game, number as u8).unwrap_or_default();
        output.line(format!("{number} {name}").trim_end());
    }
}

pub fn room(game: &Scumm, output: &mut Output) {
    let world = game.world();
    location(game, output);
    if let Some(name) = room_name(game, world.room.data) {
        output.line(format_args!("name: {name}"));
    }
    if let Some(room) = game.data.room(world.room.data.into()) {
        output.line(format_args!("size: {} by {}", room.width, room.height));
    }
    output.line(format_args!("camera: {}", world.camera.x()));
    output.line("actors:");
    list_actors(game, output, |room| room == world.room.number);
    output.line("objects:");
    objects(game, output);
    output.line("boxes:");
    for number in 0..world.boxes.len() as i32 {
        let Some(found) = world.boxes.get(number) else { continue };
        let corners = found.corners.map(|corner| format!("{},{}", corner.x, corner.y)).join(" ");
        output.line(format_args!(
            "{number}: {corners} plane {} flags {:02x} scale {:04x}",
            found.plane, found.flags, found.scale
        ));
    }
}

pub fn actors(game: &Scumm, output: &mut Output) {
    list_actors(game, output, |room| room != 0);
}

fn list_actors(game: &Scumm, output: &mut Output, is_wanted: impl Fn(u8) -> bool) {
    for actor in game.world().actors.iter().filter(|actor| is_wanted(actor.room)) {
        let line = format!(
            "{}: room {} at {},{} facing {} box {} motion {} costume {} animation {} scale {} {}",
            actor.number,
            actor.room,
            actor.position.x,
            actor.position.y,
            actor.facing,
            actor.walk_box,
            actor.motion,
            actor.costume,
            actor.animation,
            actor.scale_x,
            readable(&actor.name),
        );
        output.line(line.trim_end());
    }
}

pub fn objects(game: &Scumm, output: &mut Output) {
    let world = game.world();
    let objects = &world.objects;
    for entry in objects.entries() {
        let number = entry.number();
        let stand = targets::stand(&game.data, world, number);
        let line = format!(
            "{number}: {} state {} owner {} classes {:08x}{} {}",
            area(entry.area()),
            objects.state(number),
            objects.owner(number),
            objects.classes().get(number as usize).unwrap_or(&0),
            stand.map(|it| format!(" from {},{}", it.at.x, it.at.y)).unwrap_or_default(),
            readable(objects.name(&game.data, number)),
        );
        output.line(line.trim_end());
    }
}

pub fn hotspots(game: &Scumm, output: &mut Output) {
    for Mark { name, at: (x, y) } in assist::marks(&game.data, game.world()) {
        output.line(format_args!("{name} at {x},{y}"));
    }
}

pub fn verbs(game: &Scumm, output: &mut Output) {
    // A text can name variables, and reading a bad one is a fault, which the game is spared.
    let mut copy = game.clone();
    for verb in game.world().verbs.iter().filter(|verb| verb.is_shown()) {
        let text = messages::expand(&mut copy.context(), &verb.text);
        let text = readable_in(game.data.code_page(), &text);
        let remark = if verb.mode == Mode::Dim { "(dim) " } else { "" };
        let text = if verb.picture.is_some() { "(picture)".into() } else { text };
        output.line(format_args!("{}: {} {remark}{text}", verb.number, area(verb.area())));
    }
}

pub fn inventory(game: &Scumm, output: &mut Output) {
    let objects = &game.world().objects;
    for number in objects.inventory.iter().map(|home| i32::from(home.number)) {
        let name = readable(objects.name(&game.data, number));
        output.line(format_args!("{number}: owner {} {name}", objects.owner(number)));
    }
}

pub fn array(game: &Scumm, arguments: &[&str], output: &mut Output) -> Outcome {
    let [number] = arguments else { return None };
    let Some(array) = game.world().arrays.get(number.parse().ok()?) else {
        return Some(Err(Error::not_found(format!("there is no string or array {number}"))));
    };
    output.line(format_args!("{:?}", array.cells()));
    output.line(quoted(&array.text()));
    Some(Ok(()))
}
