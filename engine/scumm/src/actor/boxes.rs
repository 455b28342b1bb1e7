//! The current room's boxes, as scripts have left them, and the scale slots.

use super::{FULL_SCALE, geometry, route};
use crate::resource::boxes::{BoxSet, NO_ROUTE, ScaleSlot, WalkBox};
use crate::resource::{Edition, Point, Room, Version};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

pub const FACING_RULE: u8 = 0x07;
pub const MIRROR_EAST_WEST: u8 = 0x08;
pub const MIRROR_NORTH_SOUTH: u8 = 0x10;
/// A closed box with this flag is closed only to the player's actors.
pub const PLAYERS_ONLY: u8 = 0x20;
pub const CLOSED: u8 = 0x80;
/// In a box's scale: the other bits number a slot.
pub const SCALE_SLOT: u16 = 0x8000;
/// A box at this squared distance is too far to snap to.
const TOO_FAR: i64 = 65_535;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Boxes {
    version: Version,
    set: BoxSet,
    extras: BTreeMap<u8, u16>,
    /// By number from 0. They outlast the room.
    slots: BTreeMap<u8, ScaleSlot>,
}

impl Boxes {
    pub fn new(edition: Edition) -> Self {
        let (extras, slots) = Default::default();
        Self { version: edition.version, set: BoxSet::default(), extras, slots }
    }

    pub fn clear(&mut self) {
        self.set = BoxSet::default();
        self.extras.clear();
    }

    pub fn enter(&mut self, room: &Room) {
        self.clear();
        self.set = room.box_sets.first().cloned().unwrap_or_default();
        let slots = (0..).zip(room.scale_slots.iter().copied());
        self.slots.extend(slots.filter(|(_, slot)| *slot != [0; 4]));
    }

    /// Takes another of the room's sets of boxes. Scripts call the first one 2.
    pub fn load_set(&mut self, room: &Room, number: i32) {
        if let Some(set) = room.box_sets.get(number.wrapping_sub(2) as usize) {
            self.set = set.clone();
        }
    }

    pub fn len(&self) -> usize {
        self.set.boxes.len()
    }

    /// Scripts of version 4 name a box one past the last, and mean the last.
    fn index(&self, number: i32) -> usize {
        match number as usize {
            past if past == self.len() && self.version == Version::V4 => past.wrapping_sub(1),
            index => index,
        }
    }

    pub fn get(&self, number: i32) -> Option<&WalkBox> {
        self.set.boxes.get(self.index(number))
    }

    fn get_mut(&mut self, number: i32) -> Option<&mut WalkBox> {
        let index = self.index(number);
        self.set.boxes.get_mut(index)
    }

    /// The box of an actor, unless that is "no box".
    fn real(&self, number: u8) -> Option<&WalkBox> {
        self.get(number.into()).filter(|_| number != self.version.no_box())
    }

    pub fn flags(&self, number: i32) -> u8 {
        self.get(number).map_or(0, |it| it.flags)
    }

    pub fn set_flags(&mut self, number: i32, flags: i32) {
        if let Some(walk_box) = self.get_mut(number) {
            walk_box.flags = flags as u8;
        }
    }

    /// The word with which version 6 binds the facing of actors in a box.
    pub fn extra(&self, number: i32) -> u16 {
        u8::try_from(number).ok().and_then(|it| self.extras.get(&it)).copied().unwrap_or(0)
    }

    pub fn set_extra(&mut self, number: i32, word: i32) {
        if let Ok(number) = u8::try_from(number) {
            self.extras.insert(number, word as u16);
        }
    }

    pub fn set_scale(&mut self, number: i32, word: i32) {
        if let Some(walk_box) = self.get_mut(number) {
            walk_box.scale = word as u16;
        }
    }

    /// Slots count from 1.
    pub fn set_scale_slot(&mut self, slot: i32, values: [i32; 4]) {
        if let Ok(index) = u8::try_from(slot.wrapping_sub(1)) {
            self.slots.insert(index, values.map(|value| value as u16));
        }
    }

    pub fn recompute(&mut self) {
        self.set.routes = route::shortest(&self.set.boxes[..self.len().min(NO_ROUTE.into())]);
    }

    /// The box after `from` on the way to `to`.
    pub fn next(&self, from: i32, to: i32) -> Option<u8> {
        let (from, to, count) = (from as usize, to as usize, self.len());
        let route = (from < count && to < count).then(|| self.set.routes.get(from * count + to))?;
        route.copied().filter(|&next| next != NO_ROUTE)
    }

    pub fn contains(&self, number: i32, point: Point) -> bool {
        let point = point.wrapped();
        u8::try_from(number).ok().and_then(|number| self.real(number)).is_some_and(|it| {
            geometry::is_inside(it, point)
                || (self.version > Version::V4 && geometry::is_beside_line(it, point))
        })
    }

    /// The nearest point that is in an open box, and that box.
    pub(super) fn snap(&self, target: Point, is_player: bool) -> Option<(Point, u8)> {
        let is_open = |flags: u8| flags & CLOSED == 0 || (flags & PLAYERS_ONLY != 0 && !is_player);
        let open = (0..self.len().min(NO_ROUTE.into()) as u8)
            .rev()
            .filter_map(|number| Some((number, self.real(number).filter(|it| is_open(it.flags))?)));
        for reach in [Some(30), Some(80), None] {
            let (mut best, mut least) = (None, TOO_FAR);
            for (number, walk_box) in open.clone() {
                if reach.is_some_and(|reach| !geometry::is_near(walk_box, target, reach)) {
                    continue;
                }
                let (point, distance) = geometry::nearest(walk_box, target);
                if distance == 0 || self.contains(number.into(), target) {
                    return Some((target, number));
                }
                if distance < least {
                    least = distance;
                    best = Some((point, number));
                }
            }
            if reach.is_none_or(|reach| least <= i64::from(reach * reach)) {
                return best;
            }
        }
        None
    }

    pub(super) fn has_facing_rule(&self, number: u8) -> bool {
        self.real(number).is_some_and(|it| it.flags & FACING_RULE != 0)
    }

    pub(super) fn plane(&self, number: u8) -> u8 {
        self.get(number.into()).map_or(0, |it| it.plane)
    }

    pub(super) fn scale_word(&self, number: u8) -> u16 {
        self.real(number).map_or(FULL_SCALE.into(), |it| it.scale)
    }

    /// The scale that a box's word gives in a row.
    pub(super) fn scale_at(&self, word: u16, y: i32) -> u8 {
        if word & SCALE_SLOT == 0 {
            return word.try_into().unwrap_or(FULL_SCALE);
        }
        let slot = u8::try_from(word & !SCALE_SLOT).ok().and_then(|index| self.slots.get(&index));
        let Some([s1, y1, s2, y2]) = slot.map(|slot| slot.map(i64::from)) else {
            return FULL_SCALE;
        };
        let change = ((s2 - s1) * (i64::from(y.max(0)) - y1)).checked_div(y2 - y1);
        (s1 + change.unwrap_or(0)).clamp(1, FULL_SCALE.into()) as u8
    }
}
