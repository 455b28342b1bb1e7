//! The menu bar, and the status line that takes its place.

mod item;
mod open;

pub use item::Item;
pub use open::{Input, Outcome, close, handle, open};

use super::assets::Assets;
use super::maps::{Ink, SCREEN};
use super::ports::PortId;
use super::rect::{Point, Rect};
use super::screen::Screen;
use super::text;
use crate::vm::Value;
use item::{CTRL, Label};
use open::OpenMenu;
use serde::{Deserialize, Serialize};
use std::sync::Arc;

const BAR: Rect = Rect { bottom: 9, ..SCREEN };
/// The bar, and the rule below it.
pub const STRIP: Rect = Rect { bottom: 10, ..SCREEN };
const FIRST_TITLE: i32 = 8;
/// An item's id has a byte for its menu and one for its line.
const MOST: usize = 255;

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Menu {
    title: Label,
    items: Vec<Item>,
}

/// A menu and one of its items, each counted from 1.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct ItemId {
    pub menu: u8,
    pub item: u8,
}

impl From<u16> for ItemId {
    fn from(id: u16) -> Self {
        let [menu, item] = id.to_be_bytes();
        Self { menu, item }
    }
}

impl From<ItemId> for Value {
    fn from(id: ItemId) -> Self {
        u16::from_be_bytes([id.menu, id.item]).into()
    }
}

/// A game's menus.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Menus {
    menus: Arc<Vec<Menu>>,
    /// Where the keyboard last left them.
    place: Option<ItemId>,
    open: Option<OpenMenu>,
}

impl Menus {
    /// `pointer` is where the script has the text of the items.
    pub fn add(&mut self, title: &[u8], items: &[u8], pointer: Value) {
        let mut items = item::parse(items, pointer);
        items.truncate(MOST);
        if self.menus.len() < MOST {
            Arc::make_mut(&mut self.menus).push(Menu { title: title.into(), items });
        }
    }

    pub fn is_empty(&self) -> bool {
        self.menus.is_empty()
    }

    pub fn is_open(&self) -> bool {
        self.open.is_some()
    }

    pub(super) fn closed(&self) -> Self {
        Self { open: None, ..self.clone() }
    }

    fn items_of(&self, menu: u8) -> &[Item] {
        self.menus.get(usize::from(menu).wrapping_sub(1)).map_or(&[], |menu| &menu.items)
    }

    pub fn item(&self, id: ItemId) -> Option<&Item> {
        self.items_of(id.menu).get(usize::from(id.item).checked_sub(1)?)
    }

    pub fn item_mut(&mut self, id: ItemId) -> Option<&mut Item> {
        let menu = Arc::make_mut(&mut self.menus).get_mut(usize::from(id.menu).checked_sub(1)?)?;
        menu.items.get_mut(usize::from(id.item).checked_sub(1)?)
    }

    /// The first enabled item that `wanted` accepts.
    pub fn find(&self, mut wanted: impl FnMut(&Item) -> bool) -> Option<ItemId> {
        (1..=u8::MAX).zip(self.menus.iter()).find_map(|(menu, Menu { items, .. })| {
            let found = (1..=u8::MAX).zip(items).find(|(_, item)| item.enabled && wanted(item));
            found.map(|(item, _)| ItemId { menu, item })
        })
    }

    /// The item that a key is the shortcut of.
    pub fn shortcut(&self, key: u16, modifiers: u8) -> Option<ItemId> {
        const TAB: u16 = 9;
        let (key, modifiers) = match key {
            0 => return None,
            1..=26 if modifiers & 0x0F == CTRL => (key - 1 + u16::from(b'a'), modifiers),
            TAB => (b'i'.into(), CTRL),
            _ => (key, modifiers),
        };
        self.find(|item| item.key == key && item.modifier == modifiers)
    }

    /// Chooses what is shown of each text, which may be in two languages.
    pub fn translate(&mut self, mut in_language: impl FnMut(&[u8]) -> Vec<u8>) {
        for Menu { title, items } in Arc::make_mut(&mut self.menus) {
            for label in items.iter_mut().map(|item| &mut item.label).chain([title]) {
                label.shown = in_language(&label.source);
            }
        }
    }

    /// The pointers that scripts gave, which must stay valid.
    pub fn pointers(&self) -> impl Iterator<Item = Value> {
        self.menus.iter().flat_map(|menu| &menu.items).flat_map(|it| [it.label_pointer, it.said])
    }
}

/// The labels in the text of a menu's items.
pub fn labels(items: &[u8]) -> Vec<Vec<u8>> {
    item::parse(items, Value::default()).into_iter().map(|item| item.label.source).collect()
}

/// Draws and shows the status line.
pub fn draw_status(screen: &mut Screen, assets: &Assets, status: &[u8], colour: u8, back: u8) {
    let earlier = screen.ports.switch(PortId::MENU);
    screen.fill(BAR, Ink::colour(back));
    screen.ports.menu.colour = colour;
    screen.ports.menu.pen = Point::new(0, 1);
    text::draw_glyphs(screen, assets, status);
    screen.fill(Rect { top: BAR.bottom, ..STRIP }, Ink::colour(0));
    screen.show(STRIP);
    screen.ports.switch(earlier);
}

/// Draws and shows the titles. The rule below them is drawn but not shown.
pub fn draw_bar(screen: &mut Screen, assets: &Assets) {
    let earlier = screen.ports.switch(PortId::MENU);
    screen.fill(STRIP, Ink::colour(0));
    screen.fill(BAR, Ink::colour(assets.rules.white()));
    screen.ports.menu.colour = 0;
    screen.ports.menu.pen = Point::new(FIRST_TITLE, 1);
    for menu in Arc::clone(&screen.menus.menus).iter() {
        text::draw_glyphs(screen, assets, &menu.title.shown);
    }
    screen.show(BAR);
    screen.ports.switch(earlier);
}
