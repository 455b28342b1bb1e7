//! The rooms, objects, costumes and sounds that a source describes by numbers.

use super::syntax::{self, Argument};
use crate::resource::boxes::WalkBox;
use crate::resource::build::{
    CelSource, GameSource, ObjectSource, Picture, RoomSource, charset, costume, rectangular_box,
};
use crate::resource::{ColourCycle, Point, Rect, Title, Version};

/// A game without rooms. Its second charset is proportional.
pub fn empty_game(version: Version, title: Title) -> GameSource {
    let glyph = |character: u8| {
        let width = 3 + usize::from(character % 5);
        let picture = Picture::from_fn(width, 8, |x, y| ((x + y * width) % 4) as u8);
        (character, picture, Point::new(0, (character % 3).into()))
    };
    let mut game = GameSource::sample(version);
    game.rooms.clear();
    game.has_16_colours = title == Title::Passport;
    // ScummVM tells Loom from the sampler by its third charset.
    for number in 2..=if title == Title::Loom { 4 } else { 2 } {
        game.charsets.insert(number, charset(11, &Vec::from_iter((b' '..=b'~').map(glyph))));
    }
    game
}

/// Missing numbers are 0.
fn numbers<const N: usize>(text: &str) -> [i32; N] {
    let words = syntax::split(text, ',');
    std::array::from_fn(|index| words.get(index).map_or(0, |word| syntax::number(word)))
}

/// `NUMBER, WIDTH, HEIGHT`. A pillar from x = 200 to 216 is in the z-plane.
pub fn room(version: Version, text: &str) -> (u8, RoomSource) {
    let [number, width, height] = numbers(text).map(|it| it as usize);
    let colour = |x, y| ((x / 24 + 3 * (y / 16) + number) % 15) as u8;
    let background = Picture::from_fn(width, height, colour);
    let mut room = RoomSource {
        background: background.with_plane(|x, _| (200..216).contains(&x)),
        objects: Vec::new(),
        boxes: Vec::new(),
        ..RoomSource::sample(version)
    };
    let shade = |index: u8| [59, 23, 83].map(|factor| index.wrapping_mul(factor));
    room.palettes.push((0..=255).map(shade).collect());
    (number as u8, room)
}

/// `LEFT, TOP, RIGHT, BOTTOM, PLANE, FLAGS, SCALE`
pub fn walk_box(text: &str) -> WalkBox {
    let [left, top, right, bottom, plane, flags, scale] = numbers(text);
    let plain = rectangular_box(left, top, right, bottom);
    WalkBox { plane: plane as u8, flags: flags as u8, scale: scale as u16, ..plain }
}

/// `SCALE, Y, SCALE, Y, SLOT`
pub fn set_scale_slot(room: &mut RoomSource, text: &str) {
    let [values @ .., slot] = numbers::<5>(text);
    room.scale_slots[slot as usize - 1] = values.map(|it| it as _);
}

/// `NUMBER, RATE, FIRST, LAST`
pub fn cycle(text: &str) -> ColourCycle {
    let [number, rate, first, last] = numbers(text);
    let [number, first, last] = [number, first, last].map(|it| it as u8);
    ColourCycle { number, rate: rate as u16, is_backwards: false, first, last }
}

/// `NAME NUMBER, X, Y, WIDTH, HEIGHT, STATE, WALK X, WALK Y, DIRECTION, PARENT, ITS STATE, BLAST`
pub fn object(text: &str) -> ObjectSource {
    let (name, text) = syntax::head(text);
    let [number, x, y, width, height, state, walk_x, walk_y, direction, parent, required, blast] =
        numbers(text);
    let picture = |state: usize| {
        let colour = |x, y| ((x / 2 + y / 3 * state + number as usize) % 16) as u8;
        let picture = Picture::from_fn(width as usize, height as usize, colour);
        Picture { is_blast: blast != 0, ..picture.with_plane(|_, _| false) }
    };
    ObjectSource {
        number: number as u16,
        rect: Rect::sized(Point::new(x, y), width, height),
        state: state as u8,
        parent: parent as u8,
        parent_state: required as u8,
        walk_point: Point::new(walk_x, walk_y),
        direction: direction as u8,
        name: name.into(),
        verbs: Vec::new(),
        pictures: vec![picture(1), picture(2)],
    }
}

/// A list of commands for each animation, over 16 cels. A last value of -1 makes one play once.
pub fn costume_of(version: Version, text: &str) -> Vec<u8> {
    let cel = |number: usize| CelSource {
        picture: Picture::from_fn(14 + number, 32, |x, y| ((x + y / 2 + number) % 13) as u8),
        offset: Point::new(-6, -31),
    };
    let animation = |list: Argument| {
        let Argument::List(items) = list else { panic!("{list:?} is no animation") };
        let commands = Vec::from_iter(items.iter().filter_map(|item| match *item {
            Argument::Number(number) => u8::try_from(number).ok(),
            _ => panic!("{item:?} is no command"),
        }));
        let is_once = commands.len() < items.len();
        (commands, is_once)
    };
    let animations = Vec::from_iter(syntax::arguments(text).into_iter().map(animation));
    costume(version, &Vec::from_iter((0..16).map(cel)), &animations)
}

/// Hexadecimal bytes; tags such as `'ADL_`; and `( ... )`, which puts a big-endian length first.
pub fn bytes(text: &str) -> Vec<u8> {
    let (mut bytes, mut open) = (Vec::new(), Vec::new());
    for word in text.split_whitespace() {
        match word {
            "(" => open.push(bytes.len()),
            ")" => {
                let start = open.pop().expect("a bracket is open");
                let length = (bytes.len() - start) as u32;
                bytes.splice(start..start, length.to_be_bytes());
            }
            _ if word.starts_with('\'') => bytes.extend(word[1..].replace('_', " ").bytes()),
            _ => bytes.push(syntax::hex(word)),
        }
    }
    bytes
}
