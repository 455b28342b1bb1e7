//! The state of objects: owners, states and classes, the room's table, the inventory, new names.

use crate::resource::{self, Point, Rect, Resources};
use crate::vm::slots::Kind;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::sync::Arc;

pub const NOBODY: u8 = 0;
/// The owner of an object that lies in its room.
pub const ROOM: u8 = 15;
/// Only this part of a state counts for drawing and for children.
const VISIBLE_STATE: u8 = 0x0F;
const MOST_ENTRIES: usize = 1024;

/// An object, with the room that holds its code and pictures.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Home {
    pub room: u8,
    pub number: u16,
}

impl Home {
    pub fn object(self, data: &Resources) -> Option<&resource::Object> {
        data.room(self.room.into())?.object(self.number.into())
    }
}

/// An object in the current room.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Entry {
    pub home: Home,
    pub at: Point,
    pub size: Point,
    pub is_floating: bool,
    /// An entry, counted from 1, and the state that it must have for this one to be there.
    parent: u8,
    parent_state: u8,
    /// Its state as of the last frame.
    latched: u8,
}

impl Entry {
    fn new(room: u8, object: &resource::Object) -> Self {
        Self {
            home: Home { room, number: object.number },
            at: Point::new(object.x, object.y),
            size: Point::new(object.width, object.height),
            is_floating: false,
            parent: object.parent,
            parent_state: object.parent_state,
            latched: 0,
        }
    }

    pub fn number(&self) -> i32 {
        self.home.number.into()
    }

    pub fn area(&self) -> Rect {
        Rect::sized(self.at, self.size.x, self.size.y)
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Objects {
    owners: Vec<u8>,
    states: Vec<u8>,
    /// Actors have classes too, under their own numbers.
    classes: Arc<Vec<u32>>,
    names: BTreeMap<u16, Arc<[u8]>>,
    table: Vec<Option<Entry>>,
    /// The objects to draw later in this frame.
    pub queue: Vec<u16>,
    /// Of all owners, in the order of taking.
    pub inventory: Vec<Home>,
}

impl Objects {
    pub fn new(data: &Resources) -> Self {
        let starts = &data.index.objects;
        let mut classes: Vec<_> = starts.iter().map(|start| start.classes).collect();
        classes.resize(classes.len().max(data.edition.actor_count()), 0);
        Self {
            owners: starts.iter().map(|start| start.owner).collect(),
            states: starts.iter().map(|start| start.state).collect(),
            classes: Arc::new(classes),
            names: BTreeMap::new(),
            table: Vec::new(),
            queue: Vec::new(),
            inventory: Vec::new(),
        }
    }

    pub fn exists(&self, number: i32) -> bool {
        number > 0 && (number as usize) < self.owners.len()
    }

    pub fn owner(&self, number: i32) -> u8 {
        self.owners.get(number as usize).copied().unwrap_or(NOBODY)
    }

    pub fn set_owner(&mut self, number: i32, owner: u8) {
        if let Some(place) = self.owners.get_mut(number as usize) {
            *place = owner;
        }
    }

    pub fn state(&self, number: i32) -> u8 {
        self.states.get(number as usize).copied().unwrap_or(0)
    }

    pub fn set_state(&mut self, number: i32, state: u8) {
        if let Some(place) = self.states.get_mut(number as usize) {
            *place = state;
        }
    }

    pub fn classes(&self) -> &[u32] {
        &self.classes
    }

    pub fn has_class(&self, number: i32, mask: u32) -> bool {
        self.classes.get(number as usize).is_some_and(|classes| classes & mask != 0)
    }

    pub fn set_classes(&mut self, number: i32, mask: u32, has: bool) {
        if let Some(classes) = Arc::make_mut(&mut self.classes).get_mut(number as usize) {
            *classes = if has { *classes | mask } else { *classes & !mask };
        }
    }

    pub fn name<'a>(&'a self, data: &'a Resources, number: i32) -> &'a [u8] {
        let renamed = u16::try_from(number).ok().and_then(|number| self.names.get(&number));
        let own = || Some(&self.whereabouts(number)?.0.object(data)?.name[..]);
        renamed.map(|name| &name[..]).or_else(own).unwrap_or_default()
    }

    pub fn rename(&mut self, number: i32, name: &[u8]) {
        self.names.insert(number as u16, name.into());
    }

    /// Forgets the new names of the objects that no actor has.
    pub fn forget_names(&mut self, is_spared: impl Fn(u16) -> bool) {
        let owners = &self.owners;
        let is_held =
            |number: u16| !matches!(owners.get(usize::from(number)), Some(&(NOBODY | ROOM)));
        self.names.retain(|&number, _| is_held(number) || is_spared(number));
    }

    /// `None` if it is neither in this room nor in the inventory.
    pub fn whereabouts(&self, number: i32) -> Option<(Home, Kind)> {
        if self.owner(number) != ROOM {
            let home = self.inventory.iter().find(|home| i32::from(home.number) == number)?;
            return Some((*home, Kind::InventoryObject));
        }
        let entry = self.entry(number)?;
        Some((entry.home, if entry.is_floating { Kind::FloatingObject } else { Kind::RoomObject }))
    }

    pub fn held_by(&self, owner: i32) -> impl Iterator<Item = i32> {
        let numbers = self.inventory.iter().map(|home| i32::from(home.number));
        numbers.filter(move |&number| i32::from(self.owner(number)) == owner)
    }

    /// Empties the table, and fills it with a room's objects if there is a room.
    pub fn enter(&mut self, room: Option<&resource::Room>) {
        self.table.clear();
        self.queue.clear();
        if let Some(room) = room {
            let entries = room.objects.iter().map(|object| Some(Entry::new(room.number, object)));
            self.table.extend(entries);
        }
    }

    /// The table with its gaps.
    pub fn table(&self) -> &[Option<Entry>] {
        &self.table
    }

    pub fn entries(&self) -> impl DoubleEndedIterator<Item = &Entry> {
        self.table.iter().flatten()
    }

    pub fn entry(&self, number: i32) -> Option<&Entry> {
        self.entries().rfind(|entry| entry.number() == number)
    }

    pub fn entry_mut(&mut self, number: i32) -> Option<&mut Entry> {
        self.table.iter_mut().flatten().rfind(|entry| entry.number() == number)
    }

    pub fn float(&mut self, room: u8, object: &resource::Object) {
        let entry = Some(Entry { is_floating: true, ..Entry::new(room, object) });
        match self.table.iter().position(Option::is_none) {
            Some(free) => self.table[free] = entry,
            None if self.table.len() < MOST_ENTRIES => self.table.push(entry),
            None => {}
        }
    }

    pub fn remove_floating(&mut self, first: i32, last: i32) {
        for place in &mut self.table {
            place.take_if(|entry| entry.is_floating && (first..=last).contains(&entry.number()));
        }
    }

    /// Notes each entry's state, for its children and for drawing.
    pub fn latch(&mut self) {
        for entry in self.table.iter_mut().flatten() {
            entry.latched = self.states.get(usize::from(entry.home.number)).copied().unwrap_or(0);
            // Pictures are drawn in whole rows of 8, and an object that shows shrinks to that.
            if entry.latched != 0 {
                entry.size.y &= !7;
            }
        }
    }

    /// Whether each of its ancestors has the state that its child asks for.
    fn is_exposed(&self, entry: &Entry) -> bool {
        let mut child = entry;
        for _ in 0..=self.table.len() {
            let Some(index) = child.parent.checked_sub(1) else { return true };
            match self.table.get(usize::from(index)) {
                Some(Some(parent)) if parent.latched & VISIBLE_STATE == child.parent_state => {
                    child = parent;
                }
                _ => return false,
            }
        }
        false
    }

    /// The entries that a redraw paints, in the table's order, each with its state.
    pub fn shown(&self, any_state: bool) -> impl DoubleEndedIterator<Item = (&Entry, u8)> {
        let mask = if any_state { u8::MAX } else { VISIBLE_STATE };
        let shown = self.entries().filter(move |it| it.latched & mask != 0 && self.is_exposed(it));
        shown.map(|entry| (entry, entry.latched))
    }

    /// 0 if there is none.
    pub fn at(&self, point: Point, untouchable: u32) -> i32 {
        let mut hit = self.entries().filter(|entry| entry.area().contains(point));
        let found = hit.find(|it| !self.has_class(it.number(), untouchable) && self.is_exposed(it));
        found.map_or(0, Entry::number)
    }
}
