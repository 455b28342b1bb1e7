//! Angles, the four directions, and the rules by which boxes bind them.

use super::boxes::{FACING_RULE, MIRROR_EAST_WEST, MIRROR_NORTH_SOUTH};
use super::{Actor, Stage};
use crate::resource::{Class, Point, Version};

pub const NORTH: i32 = 0;
pub const EAST: i32 = 90;
pub const SOUTH: i32 = 180;
pub const WEST: i32 = 270;

/// The angle of the direction in the low two bits.
pub fn angle_of(direction: u8) -> i32 {
    [WEST, EAST, SOUTH, NORTH][usize::from(direction & 3)]
}

/// 0 is west, 1 east, 2 south and 3 north.
pub fn direction_of(angle: i32) -> u8 {
    match angle.rem_euclid(360) {
        252..=289 => 0,
        71..=109 => 1,
        110..=251 => 2,
        _ => 3,
    }
}

/// The angle from an actor to a thing of some width.
pub fn towards(actor: Point, target: Point, width: i32, version: Version) -> i32 {
    if version == Version::V4 && (target.x - actor.x).abs() < width / 2 {
        return if target.y < actor.y { NORTH } else { SOUTH };
    }
    if target.x > actor.x { EAST } else { WEST }
}

/// The facing that an actor takes next on its way to `angle`. It has a `velocity` if it walks.
pub fn next(actor: &Actor, stage: Stage, mut angle: i32, velocity: Option<[i32; 2]>) -> i32 {
    if actor.ignores_turns && stage.version() == Version::V6 {
        return actor.facing;
    }
    if !actor.ignores_boxes || stage.version() == Version::V4 {
        angle = bound_by_extra(angle, stage.boxes.extra(actor.walk_box.into()));
        let flags = stage.boxes.flags(actor.walk_box.into());
        let is_mirrored = |flag, class| flags & flag != 0 || actor.has_class(stage, class);
        let mirror_x = is_mirrored(MIRROR_EAST_WEST, Class::MirrorEastWest);
        let mirror_y = is_mirrored(MIRROR_NORTH_SOUTH, Class::MirrorNorthSouth);
        if mirror_x {
            angle = 360 - angle;
        }
        if mirror_y {
            angle = 180 - angle;
        }
        let either = |is_first, first, second| if is_first { first } else { second };
        match (flags & FACING_RULE, velocity) {
            (1, Some([x, _])) => return either((x > 0) != mirror_x, EAST, WEST),
            (1, None) => return either(angle == EAST, EAST, WEST),
            (2, Some([_, y])) => return either((y > 0) != mirror_y, SOUTH, NORTH),
            (2, None) => return either(angle == NORTH, NORTH, SOUTH),
            (3, _) => return WEST,
            (4, _) => return EAST,
            (5, _) => return NORTH,
            (6, _) => return SOUTH,
            _ => {}
        }
    }
    // An about-turn takes two frames.
    match [actor.facing, angle].map(|it| angle_of(direction_of(it))) {
        [EAST, WEST] | [WEST, EAST] => SOUTH,
        [SOUTH, NORTH] => EAST,
        [NORTH, SOUTH] => WEST,
        [_, wanted] => wanted,
    }
}

/// A box's extra word is an angle, which holds always or stands for its opposite too.
fn bound_by_extra(angle: i32, word: u16) -> i32 {
    const ALWAYS: u16 = 0x8000;
    let bound = i32::from(word & 0x3fff);
    match word {
        0 => angle,
        _ if word & ALWAYS != 0 || (angle - bound).abs() < 90 => bound,
        _ => bound + 180,
    }
}
