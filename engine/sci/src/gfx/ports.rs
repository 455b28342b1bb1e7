//! Ports: the coordinate systems, clip rectangles and pens that scripts draw through.

use super::bits::Bits;
use super::maps::{HEIGHT, SCREEN};
use super::rect::{Point, Rect};
use super::rules::Rules;
use serde::{Deserialize, Serialize};

/// How many more choices of a port a disposed window's port outlives it by. Hoyle 4 and Space
/// Quest IV choose disposed windows.
const AFTERLIFE: u8 = 15;
/// The most windows at one time.
const MOST_WINDOWS: usize = 256;

/// The number by which scripts know a port.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PortId(pub i16);

impl PortId {
    pub const MENU: Self = Self(-1);
    /// Draws the windows' frames.
    pub const MANAGER: Self = Self(1);
    pub const PICTURE: Self = Self(2);
    const FIRST_WINDOW: i16 = 3;
}

/// A place to draw.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Port {
    /// Where its (0, 0) is on the screen.
    pub origin: Point,
    /// What drawing is cut to, in its own coordinates.
    pub rect: Rect,
    /// Where the next glyph goes.
    pub pen: Point,
    pub colour: u8,
    pub back: u8,
    pub font: u16,
    pub greyed: bool,
}

impl Port {
    pub fn new(origin: Point, rect: Rect, back: u8) -> Self {
        Self { origin, rect, pen: Point::default(), colour: 0, back, font: 0, greyed: false }
    }

    /// The part of the screen that one of its rectangles reaches.
    pub fn on_screen(&self, rect: Rect) -> Rect {
        rect.clipped(self.rect).moved(self.origin).clipped(SCREEN)
    }
}

/// A window that a script opened.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Window {
    pub id: PortId,
    pub port: Port,
    /// What is brought up to date when it closes, in the manager's coordinates.
    pub covered: Rect,
    pub beneath: Vec<Bits>,
    /// Once it is disposed, for how many more choices its port can be used.
    pub afterlife: Option<u8>,
}

/// All ports, and the order of the windows.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Ports {
    pub manager: Port,
    pub picture: Port,
    pub menu: Port,
    windows: Vec<Window>,
    /// From back to front. The picture window is always among them.
    order: Vec<PortId>,
    current: PortId,
}

impl Ports {
    pub fn new(rules: &Rules) -> Self {
        let below = |top: i32| {
            Port::new(Point::new(0, top), Rect { bottom: HEIGHT - top, ..SCREEN }, rules.white())
        };
        Self {
            manager: below(if rules.old_graphics { 0 } else { rules.picture_top }),
            picture: below(rules.picture_top),
            menu: below(0),
            windows: Vec::new(),
            order: vec![PortId::PICTURE],
            current: PortId::PICTURE,
        }
    }

    pub fn current_id(&self) -> PortId {
        self.current
    }

    pub fn current(&self) -> &Port {
        match self.current {
            PortId::PICTURE => &self.picture,
            PortId::MANAGER => &self.manager,
            PortId::MENU => &self.menu,
            id => self.windows.iter().find(|w| w.id == id).map_or(&self.picture, |w| &w.port),
        }
    }

    pub fn current_mut(&mut self) -> &mut Port {
        match self.current {
            PortId::PICTURE => &mut self.picture,
            PortId::MANAGER => &mut self.manager,
            PortId::MENU => &mut self.menu,
            id => match self.windows.iter_mut().find(|window| window.id == id) {
                Some(window) => &mut window.port,
                None => &mut self.picture,
            },
        }
    }

    /// Makes a port current, and returns the one that was.
    pub fn switch(&mut self, id: PortId) -> PortId {
        std::mem::replace(&mut self.current, id)
    }

    /// A script's choice of port. Returns whether there is such a port.
    pub fn choose(&mut self, id: PortId) -> bool {
        for left in self.windows.iter_mut().filter_map(|window| window.afterlife.as_mut()) {
            *left = left.saturating_sub(1);
        }
        self.windows.retain(|window| window.afterlife != Some(0));
        let id = if id.0 == 0 { PortId::MANAGER } else { id };
        let exists = (PortId::MENU.0..PortId::FIRST_WINDOW).contains(&id.0)
            || self.windows.iter().any(|window| window.id == id);
        if exists {
            self.current = id;
        }
        exists
    }

    pub fn in_front(&self) -> PortId {
        self.order.last().copied().unwrap_or(PortId::PICTURE)
    }

    /// The lowest id that no open window has, unless too many are open.
    pub(super) fn free_id(&self) -> Option<PortId> {
        let taken = |id: &PortId| self.windows.iter().any(|w| w.id == *id && w.afterlife.is_none());
        (PortId::FIRST_WINDOW..).map(PortId).take(MOST_WINDOWS).find(|id| !taken(id))
    }

    pub(super) fn open(&mut self, window: Window, at_back: bool) {
        self.windows.retain(|other| other.id != window.id);
        self.order.insert(if at_back { 0 } else { self.order.len() }, window.id);
        self.current = window.id;
        self.windows.push(window);
    }

    /// Takes an open window out of the order, and returns what it covered.
    pub(super) fn close(&mut self, id: PortId) -> Option<(Rect, Vec<Bits>)> {
        let window = self.windows.iter_mut().find(|w| w.id == id && w.afterlife.is_none())?;
        window.afterlife = Some(AFTERLIFE);
        let covered = (window.covered, std::mem::take(&mut window.beneath));
        self.order.retain(|other| *other != id);
        self.current = self.in_front();
        Some(covered)
    }

    /// Visits the bits beneath each window that is over the picture.
    pub(super) fn visit_bits(&mut self, front_first: bool, mut visit: impl FnMut(&mut Bits)) {
        let over = self.order.rsplit(|id| *id == PortId::PICTURE).next().unwrap_or_default();
        for step in 0..over.len() {
            let id = over[if front_first { over.len() - 1 - step } else { step }];
            let window = self.windows.iter_mut().filter(|window| window.id == id);
            window.flat_map(|window| &mut window.beneath).for_each(&mut visit);
        }
    }

    pub(super) fn forget_bits(&mut self) {
        self.windows.iter_mut().for_each(|window| window.beneath.clear());
    }

    /// Takes what a script's saved game keeps. Its windows are only ports, for scripts to dispose.
    pub(super) fn restore(&mut self, saved: &Self) {
        self.picture.origin = saved.picture.origin;
        self.picture.rect = saved.picture.rect;
        self.windows = saved.windows.clone();
        self.forget_bits();
        self.order = vec![PortId::PICTURE];
        self.current = PortId::PICTURE;
    }
}
