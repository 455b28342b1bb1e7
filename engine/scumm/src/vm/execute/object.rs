//! Objects, the inventory and distances.

use super::Operands;
use crate::actor::direction_of;
use crate::context::Context;
use crate::resource::{Class, Point, Version};
use crate::vm::opcodes::operations::Object;
use crate::world::targets::{self, plain_point, scaled_distance, scaled_point};
use crate::world::{inventory, objects};

pub fn run(cx: &mut Context, op: Object, operands: &Operands) -> i32 {
    let Operands { values: [a, b, c, d, ..], ref list, text, .. } = *operands;
    let table = &cx.world.objects;
    match op {
        Object::DrawObject => objects::draw(cx, a, Some([b, c]), d),
        Object::DrawObjectInState => objects::draw(cx, a, None, b),
        Object::StampObject => objects::stamp(cx, a, [b, c], d),
        Object::SetState => objects::set_state(cx, a, b),
        Object::SetOwner => inventory::set_owner(cx, a, b),
        Object::SetClasses if cx.version() == Version::V6 => {
            list.iter().rev().for_each(|&value| objects::set_class(cx, a, value));
        }
        Object::SetClasses => list.iter().for_each(|&value| objects::set_class(cx, a, value)),
        Object::Rename => inventory::rename(cx, a, text),
        Object::Take => inventory::take(cx, a, b),
        Object::Float => objects::float(cx, b, a),
        Object::FloatFrom => objects::float(cx, a, b),
        Object::State => return table.state(a).into(),
        Object::IsState => return (i32::from(table.state(a)) == b).into(),
        Object::IsNotState => return (i32::from(table.state(a)) != b).into(),
        Object::Owner => return table.owner(a).into(),
        Object::HasClasses => return objects::has_classes(cx, a, list).into(),
        Object::InventoryCount => return table.held_by(a).count() as i32,
        Object::InventoryItem => {
            return table.held_by(a).nth(b.wrapping_sub(1) as usize).unwrap_or(0);
        }
        Object::ObjectAt => {
            return table.at(Point::new(a, b), cx.data.edition.class(Class::Untouchable));
        }
        Object::VerbEntry => {
            let object = table.whereabouts(a).and_then(|(home, _)| home.object(cx.data));
            let entry = object.and_then(|it| Some(it.entry(b)?.wrapping_add(it.code_offset)));
            return entry.map_or(0, i32::from);
        }
        Object::TargetX => return targets::position(cx, a).x,
        Object::TargetY => return targets::position(cx, a).y,
        Object::TargetDirection => return direction_of(targets::angle(cx, a)).into(),
        Object::TargetAngle => return targets::angle(cx, a),
        Object::Distance => return targets::distance(cx, a, b),
        Object::DistanceToPoint => return scaled_distance(scaled_point(cx, a), plain_point(b, c)),
        Object::DistanceBetweenPoints => {
            return scaled_distance(plain_point(a, b), plain_point(c, d));
        }
    }
    0
}
