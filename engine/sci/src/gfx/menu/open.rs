//! A menu that is pulled down, until the player chooses or leaves.

use super::{BAR, FIRST_TITLE, Item, ItemId, Menus, STRIP, draw_bar};
use crate::gfx::assets::Assets;
use crate::gfx::bits::Bits;
use crate::gfx::format::Font;
use crate::gfx::maps::{Ink, Mask, WIDTH};
use crate::gfx::ports::PortId;
use crate::gfx::rect::{Point, Rect};
use crate::gfx::screen::Screen;
use crate::gfx::{sprite, text};
use serde::{Deserialize, Serialize};

/// What the player does.
#[derive(Clone, Copy, Debug)]
pub enum Input {
    Left,
    Right,
    Up,
    Down,
    Enter,
    Escape,
    Press(Point),
    Release(Point),
    Pointer(Point),
}

/// What comes of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    Stays,
    Left,
    Chosen(ItemId),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct OpenMenu {
    by_mouse: bool,
    /// The menu that is down and the item that is highlighted. Either may be 0.
    place: ItemId,
    /// The box of the items.
    rect: Rect,
    beneath_box: Option<Bits>,
    beneath_bar: Option<Bits>,
    earlier_port: PortId,
}

pub fn open(screen: &mut Screen, assets: &Assets, by_mouse: bool) {
    let earlier_port = screen.ports.switch(PortId::MENU);
    let beneath_bar = screen.save(STRIP, Mask::VISUAL);
    screen.ports.menu.back = assets.rules.white();
    draw_bar(screen, assets);
    screen.show(STRIP);
    let (place, rect) = Default::default();
    let mut open = OpenMenu { by_mouse, place, rect, beneath_box: None, beneath_bar, earlier_port };
    if !by_mouse {
        open.go_to(screen, assets, screen.menus.place.unwrap_or(ItemId { menu: 1, item: 1 }));
    }
    screen.menus.open = Some(open);
}

pub fn handle(screen: &mut Screen, assets: &Assets, input: Input) -> Outcome {
    let Some(mut open) = screen.menus.open.take() else { return Outcome::Left };
    let outcome = if open.by_mouse {
        open.follow_mouse(screen, assets, input)
    } else {
        open.follow_keys(screen, assets, input)
    };
    screen.menus.open = Some(open);
    outcome
}

pub fn close(screen: &mut Screen, assets: &Assets) {
    let Some(mut open) = screen.menus.open.take() else { return };
    open.remove_box(screen, assets);
    if let Some(bits) = &open.beneath_bar {
        bits.restore(&mut screen.maps);
    }
    screen.show(STRIP);
    screen.ports.switch(open.earlier_port);
}

fn font<'a>(screen: &Screen, assets: &'a Assets) -> &'a Font {
    assets.font(screen.ports.menu.font)
}

/// Each menu's part of the bar.
fn titles(menus: &Menus, font: &Font) -> impl Iterator<Item = (u8, Rect)> {
    (1..=u8::MAX).zip(menus.menus.iter()).scan(FIRST_TITLE, |right, (number, menu)| {
        let left = *right;
        *right += text::width_of(font, &menu.title.shown);
        Some((number, Rect { left, right: *right, ..BAR }))
    })
}

/// The number after or before `number` among `count`, round and round.
fn neighbour(number: u8, count: usize, forwards: bool) -> u8 {
    let count = count.max(1);
    ((usize::from(number) + if forwards { 0 } else { 2 * count - 2 }) % count + 1) as u8
}

/// The next item that is no separator, if there is one.
fn next_item(menus: &Menus, mut place: ItemId, forwards: bool) -> ItemId {
    let count = menus.items_of(place.menu).len();
    for _ in 0..count {
        place.item = neighbour(place.item, count, forwards);
        if menus.item(place).is_some_and(|item| !item.is_separator) {
            break;
        }
    }
    place
}

fn can_choose(menus: &Menus, place: ItemId) -> bool {
    menus.item(place).is_some_and(|item| item.enabled && !item.is_separator)
}

impl OpenMenu {
    fn follow_mouse(&mut self, screen: &mut Screen, assets: &Assets, input: Input) -> Outcome {
        if let Input::Pointer(point) | Input::Press(point) | Input::Release(point) = input {
            self.go_to(screen, assets, self.under(screen, assets, point));
        }
        match input {
            Input::Release(_) if can_choose(&screen.menus, self.place) => {
                Outcome::Chosen(self.place)
            }
            Input::Release(_) => Outcome::Left,
            _ => Outcome::Stays,
        }
    }

    fn follow_keys(&mut self, screen: &mut Screen, assets: &Assets, input: Input) -> Outcome {
        let menus = &screen.menus;
        let beside = |forwards| {
            let menu = neighbour(self.place.menu, menus.menus.len(), forwards);
            next_item(menus, ItemId { menu, item: 0 }, true)
        };
        let (place, outcome) = match input {
            Input::Left => (beside(false), Outcome::Stays),
            Input::Right => (beside(true), Outcome::Stays),
            Input::Up => (next_item(menus, self.place, false), Outcome::Stays),
            Input::Down => (next_item(menus, self.place, true), Outcome::Stays),
            Input::Escape => (self.place, Outcome::Left),
            Input::Enter if menus.item(self.place).is_some_and(|item| item.enabled) => {
                (self.place, Outcome::Chosen(self.place))
            }
            Input::Press(point) => match self.under(screen, assets, point) {
                ItemId { menu: menu @ 1.., .. } if STRIP.contains(point) => {
                    (ItemId { menu, item: 1 }, Outcome::Stays)
                }
                place if can_choose(menus, place) => (place, Outcome::Chosen(place)),
                _ => return Outcome::Stays,
            },
            _ => return Outcome::Stays,
        };
        if outcome == Outcome::Stays {
            self.go_to(screen, assets, place);
        } else {
            screen.menus.place = Some(place);
        }
        outcome
    }

    /// The title or the item at a point.
    fn under(&self, screen: &Screen, assets: &Assets, point: Point) -> ItemId {
        let font = font(screen, assets);
        if point.y < STRIP.bottom {
            let mut titles = titles(&screen.menus, font);
            let title = titles.find(|(_, rect)| (rect.left..rect.right).contains(&point.x));
            return ItemId { menu: title.map_or(0, |(menu, _)| menu), item: 0 };
        }
        let line = (point.y - STRIP.bottom) / i32::from(font.line_height.max(1)) + 1;
        let place = ItemId { item: u8::try_from(line).unwrap_or(0), ..self.place };
        let in_box = (self.rect.left..self.rect.right).contains(&point.x);
        if in_box && screen.menus.item(place).is_some() {
            place
        } else {
            ItemId { item: 0, ..place }
        }
    }

    fn go_to(&mut self, screen: &mut Screen, assets: &Assets, place: ItemId) {
        if place.menu != self.place.menu {
            self.remove_box(screen, assets);
            let changed = [self.place.menu, place.menu];
            let titles: Vec<_> = titles(&screen.menus, font(screen, assets)).collect();
            for &(menu, title) in titles.iter().filter(|(menu, _)| changed.contains(menu)) {
                screen.invert(title);
                if menu == place.menu {
                    self.rect.left = title.left - 1;
                }
            }
            screen.show(BAR);
            self.place = ItemId { item: 0, ..place };
            self.draw_box(screen, assets);
        }
        if place.item != self.place.item {
            let height = i32::from(font(screen, assets).line_height);
            for item in [self.place.item, place.item].into_iter().filter(|&item| item != 0) {
                let top = STRIP.bottom + i32::from(item - 1) * height;
                let line = Rect { top, bottom: top + height, ..self.rect.grown(-1) };
                screen.invert(line);
                screen.show(line);
            }
            self.place = place;
        }
    }

    fn remove_box(&mut self, screen: &mut Screen, assets: &Assets) {
        if let Some(bits) = self.beneath_box.take() {
            bits.restore(&mut screen.maps);
            screen.show(Rect { bottom: self.rect.top + 1, ..self.rect });
            sprite::redraw(screen, assets, self.rect);
        }
    }

    fn draw_box(&mut self, screen: &mut Screen, assets: &Assets) {
        let font = font(screen, assets);
        let line_height = i32::from(font.line_height);
        let menus = screen.menus.closed();
        let items = menus.items_of(self.place.menu);
        let widest = |text: fn(&Item) -> &[u8]| {
            items.iter().map(|item| text::width_of(font, text(item))).max().unwrap_or(0)
        };
        let hints = widest(|item| &item.hint);
        let width = widest(|item| &item.label.shown) + if hints > 0 { 22 + hints } else { 17 };
        let corner = Point::new(self.rect.left.min(WIDTH - width), BAR.bottom);
        self.rect = Rect::sized(corner, width, 2 + line_height * items.len() as i32);

        self.beneath_box = screen.save(self.rect, Mask::VISUAL);
        screen.fill(self.rect, Ink::colour(0));
        screen.fill(self.rect.grown(-1), Ink::colour(assets.rules.white()));
        for (line, item) in (0..).zip(items) {
            let top = STRIP.bottom + line * line_height;
            if item.is_separator {
                for x in (self.rect.left + 2..self.rect.right - 2).step_by(2) {
                    screen.paint(Rect::sized(Point::new(x, top + line_height / 2 - 1), 1, 1));
                }
                continue;
            }
            screen.ports.menu.greyed = !item.enabled;
            let hint_left = self.rect.right - 6 - text::width_of(font, &item.hint);
            for (left, text) in [(self.rect.left + 9, &item.label.shown), (hint_left, &item.hint)] {
                screen.ports.menu.pen = Point::new(left, top);
                text::draw_glyphs(screen, assets, text);
            }
        }
        screen.ports.menu.greyed = false;
        screen.show(self.rect);
    }
}
