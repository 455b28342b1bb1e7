//! Changing room, the camera, and the boxes that actors walk in.

use super::Operands;
use crate::actor::SCALE_SLOT;
use crate::context::Context;
use crate::resource::{Point, Version};
use crate::vm::opcodes::operations::Room;
use crate::vm::variables::var;
use crate::world::camera::{self, HALF_SCREEN};
use crate::world::rooms;

/// A value with either of these bits is a box's extra word, not its flags.
const EXTRA_WORD: i32 = 0xC000;
/// What working out the routes counts as, in instructions.
const ROUTES_COST: u32 = 5000;

pub fn run(cx: &mut Context, op: Room, operands: &Operands) {
    let Operands { values: [a, b, c, d, e, _], ref list, text, .. } = *operands;
    match op {
        Room::ChangeRoom if cx.version() == Version::V4 && a == i32::from(cx.world.room.number) => {
            cx.world.graphics.screen.request_full_redraw();
        }
        Room::ChangeRoom => rooms::change(cx, a, None),
        Room::EnterWithEgo => rooms::enter_with_ego(cx, a, b, Point::new(c, d)),
        Room::PseudoRooms => {
            for number in list.iter().copied().chain(text.iter().map(|&byte| byte.into())) {
                cx.world.room.add_pseudo_room(number, a);
            }
        }
        Room::CameraLimits => {
            let greatest = cx.room().map_or(0, |room| room.width) - HALF_SCREEN;
            cx.set(var::CAMERA_MIN, a.max(HALF_SCREEN).min(greatest));
            cx.set(var::CAMERA_MAX, b.max(HALF_SCREEN).min(greatest));
        }
        Room::PanCamera => cx.world.camera.pan_to(a),
        Room::PutCamera => camera::put(cx, a),
        Room::FollowActor => camera::start_following(cx, a),
        Room::BoxFlags => cx.world.boxes.set_flags(a, b),
        Room::BoxesFlags if a & EXTRA_WORD != 0 => {
            list.iter().for_each(|&number| cx.world.boxes.set_extra(number, a));
        }
        Room::BoxesFlags => list.iter().for_each(|&number| cx.world.boxes.set_flags(number, a)),
        Room::BoxScale => cx.world.boxes.set_scale(a, b),
        Room::BoxScaleSlot => {
            cx.world.boxes.set_scale(a, b.wrapping_sub(1) | i32::from(SCALE_SLOT))
        }
        // The slot below the one named, as in the original.
        Room::ScaleSlot => cx.world.boxes.set_scale_slot(e.wrapping_sub(1), [a, b, c, d]),
        Room::ComputeRoutes => {
            cx.spend(ROUTES_COST);
            cx.world.boxes.recompute();
        }
        Room::BoxSet => {
            if let Some(room) = cx.room() {
                cx.world.boxes.load_set(room, a);
            }
        }
    }
}
