//! Scripts, and the objects and boxes of a room, as text.

use super::{Content, Output};
use crate::resource::{Object, Resources, Room, Version};
use crate::vm::disassemble::{disassemble, quoted};
use wayfarer_core::Error;

/// A text file in the making, and the scripts in it that could not be read to their ends.
struct Listing {
    version: Version,
    text: String,
    flaws: Vec<String>,
}

impl Listing {
    fn new(data: &Resources) -> Self {
        Self { version: data.edition.version, text: String::new(), flaws: Vec::new() }
    }

    fn line(&mut self, line: String) {
        self.text += &line;
        self.text.push('\n');
    }

    fn code(&mut self, what: &str, code: &[u8], start: usize) {
        let (text, flaw) = disassemble(self.version, code, start);
        self.text += &text;
        if let Some(flaw) = flaw {
            self.line(format!("# {flaw}"));
            self.flaws.push(format!("{what} {flaw}"));
        }
    }

    fn script(&mut self, what: &str, code: &[u8]) {
        self.line(format!("\n# {what}"));
        self.code(what, code, 0);
    }

    fn object(&mut self, object: &Object) {
        let Object { number, x, y, width, height, parent, parent_state, direction, .. } = *object;
        let walk = object.walk_offset(0);
        self.line(format!("\n# object {number} {}", quoted(&object.name)));
        self.line(format!(
            "# {width}x{height} at {x}, {y}; used from {}, {} in direction {direction}",
            x + walk.x,
            y + walk.y
        ));
        if parent != 0 {
            self.line(format!("# shown while entry {parent} is in state {parent_state}"));
        }
        for (verb, offset) in &object.verbs {
            self.line(format!("# verb {verb}: @{offset:04x}"));
        }
        if let Some(start) = object.verbs.iter().map(|&(_, offset)| offset).min() {
            self.code(&format!("object {number}"), &object.code, start.into());
        }
    }

    fn finish(self, path: String, out: &mut Output) {
        self.flaws.iter().for_each(|flaw| out.fault(Error::invalid(flaw)));
        out.put(path, Ok(Content::Bytes(self.text.into())));
    }
}

pub fn script(data: &Resources, number: i32, out: &mut Output) {
    let Some(code) = data.script(number) else { return };
    let mut listing = Listing::new(data);
    listing.code("its code", code, 0);
    listing.finish(format!("script/{number:03}.txt"), out);
}

pub fn room(data: &Resources, room: &Room, out: &mut Output) {
    let mut listing = Listing::new(data);
    let name = quoted(data.index.room_name(room.number).unwrap_or_default());
    listing.line(format!("# room {} {name}, {}x{}", room.number, room.width, room.height));
    for (number, walk_box) in room.box_sets.iter().flat_map(|set| set.boxes.iter().enumerate()) {
        let corners = walk_box.corners.map(|corner| format!("({}, {})", corner.x, corner.y));
        let (plane, flags, scale) = (walk_box.plane, walk_box.flags, walk_box.scale);
        listing.line(format!(
            "# box {number}: {}; z-plane {plane}, flags {flags:#04x}, scale {scale:#06x}",
            corners.join(" ")
        ));
    }
    for (what, code) in [("entry script", &room.entry), ("exit script", &room.exit)] {
        code.iter().for_each(|code| listing.script(what, code));
    }
    for (number, code) in &room.locals {
        listing.script(&format!("local script {number}"), code);
    }
    room.objects.iter().for_each(|object| listing.object(object));
    listing.finish(format!("room/{:03}.txt", room.number), out);
}
