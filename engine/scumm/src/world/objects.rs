//! Changing how objects look, and painting them.

use super::table::{Entry, Objects};
use super::talk;
use crate::context::Context;
use crate::corrections;
use crate::gfx::Placed;
use crate::resource::{Class, Point, Resources, Title, Version};

const MOST_QUEUED: usize = 256;
/// In a list of classes, a value with this bit means that the object has the class.
const HAS: i32 = 0x80;

/// Shipped scripts name objects that do not exist, which is reported here.
pub fn exists(cx: &mut Context, number: i32) -> bool {
    let exists = cx.world.objects.exists(number);
    if !exists && number != 0 {
        cx.invalid(format_args!("there is no object {number}"));
    }
    exists
}

pub fn set_state(cx: &mut Context, number: i32, state: i32) {
    if exists(cx, number) {
        cx.world.objects.set_state(number, state as u8);
        invalidate(cx, number);
        if cx.world.graphics.screen.objects_changed() {
            cx.world.objects.queue.clear();
        }
    }
}

/// Has the strips of an object in this room painted again.
pub fn invalidate(cx: &mut Context, number: i32) {
    if let Some(entry) = cx.world.objects.entry(number) {
        cx.world.graphics.screen.invalidate(entry.at.x, entry.size.x);
    }
}

/// Gives an object of this room a state, and perhaps a new place, counted in strips.
fn arrange(cx: &mut Context, number: i32, place: Option<[i32; 2]>, state: i32) -> Option<Entry> {
    let version = cx.version();
    let stays = if version == Version::V6 { -1 } else { 255 };
    let objects = &mut cx.world.objects;
    let entry = objects.entry_mut(number)?;
    if let Some([x, y]) = place.filter(|&[x, _]| x != stays) {
        entry.at = Point::new(x.wrapping_mul(8), y.wrapping_mul(8));
    }
    let entry = *entry;
    if version < Version::V6 {
        let twins = objects.entries().filter(|other| other.area() == entry.area());
        for twin in twins.map(Entry::number).collect::<Vec<_>>() {
            objects.set_state(twin, 0);
        }
    }
    let state = if version == Version::V6 && state == 0 { 1 } else { state };
    objects.set_state(number, state as u8);
    Some(entry)
}

pub fn draw(cx: &mut Context, number: i32, place: Option<[i32; 2]>, state: i32) {
    if arrange(cx, number, place, state).is_some() && cx.world.objects.queue.len() < MOST_QUEUED {
        cx.world.objects.queue.push(number as u16);
    }
}

pub fn stamp(cx: &mut Context, number: i32, place: [i32; 2], state: i32) {
    if arrange(cx, number, Some(place), state).is_some() {
        paint(cx, number);
    }
}

fn paint(cx: &mut Context, number: i32) {
    let scene = cx.scene();
    let objects = &cx.world.objects;
    let entry = objects.entry(number);
    if let Some(placed) = entry.and_then(|it| placed(cx.data, objects, it, objects.state(number))) {
        cx.world.graphics.paint_object(scene, placed);
    }
}

fn placed<'a>(
    data: &'a Resources,
    objects: &Objects,
    entry: &Entry,
    state: u8,
) -> Option<Placed<'a>> {
    let hides_all = data.edition.is(Title::SamAndMax)
        && objects.has_class(entry.number(), data.edition.class(Class::IgnoreBoxes));
    Some(Placed {
        object: entry.home.object(data)?,
        x: entry.at.x,
        y: entry.at.y,
        state,
        hides_all,
    })
}

/// Paints what has come into view or changed, and then the queued objects.
pub fn redraw(cx: &mut Context) {
    let moved = cx.world.camera.moved();
    if moved != 0
        && cx.world.graphics.screen.speech_showing()
        && !corrections::scrolling_spares_speech(cx.data.edition)
    {
        talk::end_message(cx);
    }
    let (data, scene) = (cx.data, cx.scene());
    let is_sam_and_max = cx.is(Title::SamAndMax);
    let objects = &cx.world.objects;
    let shown = objects.shown(is_sam_and_max);
    let shown = shown.filter_map(|(entry, state)| placed(data, objects, entry, state));
    if is_sam_and_max {
        cx.world.graphics.redraw(scene, moved, shown);
    } else {
        cx.world.graphics.redraw(scene, moved, shown.rev());
    }
    for number in std::mem::take(&mut cx.world.objects.queue) {
        paint(cx, number.into());
    }
}

pub fn float(cx: &mut Context, number: i32, room: i32) {
    if cx.world.objects.entry(number).is_some() {
        return;
    }
    if let Some((room, object)) = super::rooms::object_in(cx, room, number) {
        cx.world.objects.float(room, object);
    }
}

fn class_mask(cx: &mut Context, value: i32) -> u32 {
    let class = value & !HAS & 0xFF;
    cx.data.edition.class_mask(class).unwrap_or_else(|| {
        cx.invalid(format_args!("there is no class {class}"));
        0
    })
}

pub fn has_classes(cx: &mut Context, number: i32, values: &[i32]) -> bool {
    exists(cx, number)
        && values.iter().all(|&value| {
            let mask = class_mask(cx, value);
            cx.world.objects.has_class(number, mask) == (value & HAS != 0)
        })
}

/// One value of a list of classes. 0 clears them all.
pub fn set_class(cx: &mut Context, number: i32, value: i32) {
    if !exists(cx, number) {
        return;
    }
    let mask = if value == 0 { u32::MAX } else { class_mask(cx, value) };
    let has = value & HAS != 0;
    cx.world.objects.set_classes(number, mask, has);
    let edition = cx.data.edition;
    if let Some(actor) = cx.world.actors.get_mut(number).filter(|_| edition.version == Version::V4)
    {
        if mask & edition.class(Class::AlwaysClip) != 0 {
            actor.forced_plane = has.into();
        }
        if mask & edition.class(Class::IgnoreBoxes) != 0 {
            actor.ignores_boxes = has;
        }
    }
}
