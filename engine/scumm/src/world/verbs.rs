//! Verbs: everything in the interface that can be clicked, from commands to lines of dialogue.

use super::table::Home;
use crate::context::Context;
use crate::gfx::{self, Layer, Style};
use crate::resource::{Point, Rect};
use crate::vm::messages;
use serde::{Deserialize, Serialize};
use std::sync::Arc;

const MOST_VERBS: usize = 256;
const RIGHT_EDGE: i32 = 319;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Mode {
    #[default]
    Off,
    On,
    Dim,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Verb {
    /// 0 in a free slot.
    pub number: i32,
    /// Not 0 while it is stored.
    pub tag: i32,
    pub mode: Mode,
    /// Unexpanded.
    pub text: Arc<[u8]>,
    /// It shows this instead of its text.
    pub picture: Option<Home>,
    /// The object whose picture it was last given together with a room, if no text came since.
    pub named_object: i32,
    pub position: Point,
    pub colour: u8,
    pub highlight_colour: u8,
    pub dim_colour: u8,
    pub background_colour: u8,
    pub charset: i32,
    pub key: i32,
    pub is_centred: bool,
    /// Its right and bottom edges, as it was last drawn.
    corner: Point,
    /// What erasing it has to restore.
    drawn: Option<Rect>,
}

impl Verb {
    /// Position, background colour and text stay as the slot had them.
    pub fn create(&mut self, number: i32, charset: i32) {
        *self = Self {
            number,
            charset,
            colour: 2,
            dim_colour: 8,
            text: self.text.clone(),
            position: self.position,
            background_colour: self.background_colour,
            corner: self.corner,
            drawn: self.drawn,
            ..Self::default()
        };
    }

    pub fn is_shown(&self) -> bool {
        self.number != 0 && self.tag == 0 && self.mode != Mode::Off
    }

    fn is_active(&self) -> bool {
        self.is_shown() && self.mode == Mode::On
    }

    /// Where it takes clicks.
    pub fn area(&self) -> Rect {
        let Point { x, y } = self.position;
        let left = if self.is_centred { 2 * x - self.corner.x } else { x };
        Rect::new(left, y, self.corner.x, self.corner.y)
    }
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Verbs {
    slots: Arc<Vec<Verb>>,
    /// The number that sub-opcodes change, and the slot that it had when it was chosen.
    chosen_number: i32,
    chosen_slot: Option<usize>,
    highlighted: Option<usize>,
}

impl Verbs {
    pub fn iter(&self) -> impl Iterator<Item = &Verb> {
        self.slots.iter().filter(|verb| verb.number != 0)
    }

    fn find(&self, number: i32, tag: i32) -> Option<usize> {
        self.slots.iter().position(|verb| number != 0 && verb.number == number && verb.tag == tag)
    }

    /// Unless it is stored.
    pub fn get(&self, number: i32) -> Option<&Verb> {
        self.slots.get(self.find(number, 0)?)
    }

    fn slot_mut(&mut self, slot: usize) -> Option<&mut Verb> {
        Arc::make_mut(&mut self.slots).get_mut(slot)
    }

    pub fn text_of(&self, number: i32) -> &[u8] {
        self.get(number).filter(|verb| verb.picture.is_none()).map_or(&[], |verb| &verb.text)
    }

    pub fn choose(&mut self, number: i32) {
        self.chosen_number = number;
        self.chosen_slot = self.find(number, 0);
    }

    pub fn chosen_mut(&mut self) -> Option<&mut Verb> {
        self.slot_mut(self.chosen_slot?)
    }

    pub fn create_chosen(&mut self, charset: i32) {
        let number = self.chosen_number;
        let free = || self.slots.iter().position(|verb| verb.number == 0);
        let slot = self.find(number, 0).or_else(free).unwrap_or(self.slots.len());
        if slot == self.slots.len() && slot < MOST_VERBS {
            Arc::make_mut(&mut self.slots).push(Verb::default());
        }
        self.chosen_slot = Some(slot);
        if let Some(verb) = self.chosen_mut() {
            verb.create(number, charset);
        }
    }

    /// The slot of the verb at a point of the screen.
    pub fn at(&self, point: Point) -> Option<usize> {
        self.slots.iter().rposition(|verb| verb.is_active() && verb.area().contains(point))
    }

    /// 0 if there is none.
    pub fn number_at(&self, point: Point) -> i32 {
        self.at(point).map_or(0, |slot| self.slots[slot].number)
    }

    pub fn with_key(&self, key: i32) -> Option<i32> {
        self.iter().find(|verb| verb.is_active() && verb.key == key).map(|verb| verb.number)
    }
}

fn erase(cx: &mut Context, slot: usize) {
    let scene = cx.scene();
    let Some(verb) = cx.world.verbs.slot_mut(slot) else { return };
    if let Some(area) = verb.drawn.take() {
        cx.world.graphics.screen.restore(scene, area, verb.background_colour);
    }
}

fn draw(cx: &mut Context, slot: usize, is_highlighted: bool) {
    let Some(verb) = cx.world.verbs.slots.get(slot).cloned() else { return };
    let scene = cx.scene();
    let area = match verb.picture {
        _ if !verb.is_shown() => return erase(cx, slot),
        Some(home) => {
            let Some(object) = home.object(cx.data) else { return };
            gfx::picture::draw_verb(&mut cx.world.graphics.screen, scene, object, verb.position)
        }
        None => {
            erase(cx, slot);
            let colour = match verb.mode {
                Mode::Dim => verb.dim_colour,
                _ if is_highlighted => verb.highlight_colour,
                _ => verb.colour,
            };
            let Verb { position, charset, is_centred: centred, .. } = verb;
            let style = Style { position, right: RIGHT_EDGE, colour, charset, centred };
            let text = messages::expand(cx, &verb.text);
            let graphics = &mut cx.world.graphics;
            graphics.text.print(&mut graphics.screen, scene, style, &text, Layer::Verb).extent
        }
    };
    if let Some(verb) = cx.world.verbs.slot_mut(slot) {
        verb.corner = Point::new(area.right, area.bottom);
        verb.drawn = Some(area);
    }
}

fn redraw(cx: &mut Context, slot: usize) {
    draw(cx, slot, false);
    highlight(cx, None);
}

pub fn redraw_chosen(cx: &mut Context) {
    if let Some(slot) = cx.world.verbs.chosen_slot {
        draw(cx, slot, false);
    }
    highlight(cx, None);
}

pub fn redraw_all(cx: &mut Context) {
    (0..cx.world.verbs.slots.len()).for_each(|slot| redraw(cx, slot));
}

/// Moves the highlight to a slot, or takes it away.
pub fn highlight(cx: &mut Context, slot: Option<usize>) {
    let verbs = &mut cx.world.verbs;
    if verbs.highlighted == slot {
        return;
    }
    let before = std::mem::replace(&mut verbs.highlighted, slot);
    let text_verb = |slot: Option<usize>| verbs.slots.get(slot?).filter(|it| it.picture.is_none());
    let before = before.filter(|_| text_verb(before).is_some());
    let now = slot.filter(|_| text_verb(slot).is_some_and(|verb| verb.highlight_colour != 0));
    if let Some(slot) = before {
        draw(cx, slot, false);
    }
    if let Some(slot) = now {
        draw(cx, slot, true);
    }
}

fn delete(cx: &mut Context, slot: usize) {
    let Some(verb) = cx.world.verbs.slot_mut(slot) else { return };
    verb.number = 0;
    verb.mode = Mode::Off;
    verb.text = Arc::default();
    verb.picture = None;
    if std::mem::take(&mut verb.tag) == 0 {
        redraw(cx, slot);
    }
}

pub fn delete_chosen(cx: &mut Context) {
    if let Some(slot) = cx.world.verbs.chosen_slot {
        delete(cx, slot);
    }
}

/// The slots of the verbs from `first` to `last` that have a tag, in the order of their numbers.
fn tagged(cx: &Context, first: i32, last: i32, tag: i32) -> Vec<(i32, usize)> {
    let verbs = &cx.world.verbs;
    let numbers = verbs.iter().map(|verb| verb.number).filter(|it| (first..=last).contains(it));
    let mut found: Vec<_> = numbers.filter_map(|it| Some((it, verbs.find(it, tag)?))).collect();
    found.sort_unstable();
    found.dedup();
    found
}

fn retag(cx: &mut Context, slot: usize, tag: i32) {
    if let Some(verb) = cx.world.verbs.slot_mut(slot) {
        verb.tag = tag;
    }
    redraw(cx, slot);
}

pub fn store(cx: &mut Context, first: i32, last: i32, tag: i32) {
    tagged(cx, first, last, 0).into_iter().for_each(|(_, slot)| retag(cx, slot, tag));
}

pub fn restore(cx: &mut Context, first: i32, last: i32, tag: i32) {
    for (number, slot) in tagged(cx, first, last, tag) {
        if let Some(replaced) = cx.world.verbs.find(number, 0) {
            delete(cx, replaced);
        }
        retag(cx, slot, 0);
    }
}

pub fn delete_stored(cx: &mut Context, first: i32, last: i32, tag: i32) {
    tagged(cx, first, last, tag).into_iter().for_each(|(_, slot)| delete(cx, slot));
}
