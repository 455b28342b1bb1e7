//! Opening and closing windows, and drawing beneath them.

use super::assets::Assets;
use super::bits::Bits;
use super::maps::{Ink, Mask, WIDTH};
use super::ports::{Port, PortId, Window};
use super::rect::{Point, Rect};
use super::rules::Rules;
use super::screen::Screen;
use super::sprite;
use super::text::{self, Align, TextBox};
use crate::resource::Version;

const TRANSPARENT: u16 = 0x01;
const NO_FRAME: u16 = 0x02;
const TITLE_BAR: u16 = 0x04;
const AT_BACK: u16 = 0x08;
const DRAWN_BY_SCRIPT: u16 = 0x80;

const TITLE_HEIGHT: i32 = 10;
const DARK_GREY: u8 = 8;

/// A script's wish for a window. Its rectangles are in the manager's coordinates.
#[derive(Clone, Debug, Default)]
pub struct Request {
    pub content: Rect,
    /// What to save and later restore, if not just what the window covers.
    pub saved: Option<Rect>,
    pub title: Vec<u8>,
    pub style: u16,
    /// Whether it also hides actors that are drawn while it is open.
    pub has_priority: bool,
    pub colour: u8,
    pub back: u8,
}

impl Request {
    fn has(&self, flag: u16) -> bool {
        self.style & flag != 0
    }

    fn is_bordered(&self, rules: &Rules) -> bool {
        let late = rules.version >= Version::Sci1Late;
        let bare = if late { DRAWN_BY_SCRIPT } else { DRAWN_BY_SCRIPT | TRANSPARENT };
        self.style != bare && !self.has(NO_FRAME)
    }

    fn is_painted(&self, rules: &Rules) -> bool {
        if rules.version >= Version::Sci1Late {
            !self.has(DRAWN_BY_SCRIPT)
        } else {
            self.style != DRAWN_BY_SCRIPT | TRANSPARENT
        }
    }
}

/// How far a rectangle is from being flush with one edge of its bounds.
type Distance = fn(Rect, Rect) -> Point;

/// Where a window ends up.
struct Layout {
    content: Rect,
    outline: Rect,
    saved: Rect,
}

impl Layout {
    fn new(request: &Request, rules: &Rules, bounds: Rect) -> Self {
        let bordered = request.is_bordered(rules);
        let mut content = Rect { left: request.content.left & !1, ..request.content };
        if content.width() > WIDTH {
            content.left = 0;
            content.right = WIDTH - 1 - i32::from(bordered);
        }
        let mut outline = content.grown(bordered.into());
        if bordered && request.has(TITLE_BAR) {
            outline.top -= TITLE_HEIGHT;
            outline.bottom += 1;
        }
        let mut saved = request.saved;
        // Each edge in turn, and which way is inwards from it.
        let edges: [(Distance, i32); 4] = [
            (|rect, bounds| Point::new(0, bounds.top - rect.top), 1),
            (|rect, bounds| Point::new(0, bounds.bottom - rect.bottom), -1),
            (|rect, bounds| Point::new(bounds.right - rect.right, 0), -1),
            (|rect, bounds| Point::new(bounds.left - rect.left, 0), 1),
        ];
        for (distance, inwards) in edges {
            let push = distance(outline, bounds);
            if (push.x + push.y).signum() == inwards {
                outline = outline.moved(push);
                content = content.moved(push);
                saved = saved.map(|saved| saved.moved(distance(saved, bounds)));
            }
        }
        Self { content, outline, saved: saved.unwrap_or(outline) }
    }
}

/// Opens a window and makes it current, unless too many are open.
pub fn open(screen: &mut Screen, assets: &Assets, request: &Request) -> Option<PortId> {
    let rules = &assets.rules;
    let id = screen.ports.free_id()?;
    screen.ports.switch(PortId::MANAGER);
    screen.ports.manager.colour = 0;
    let manager = screen.ports.manager;
    let Layout { content, outline, saved } = Layout::new(request, rules, manager.rect);

    let mut beneath: Vec<Bits> = Vec::new();
    if !request.has(TRANSPARENT) {
        beneath.extend(screen.save(saved, Mask::VISUAL));
        if request.has_priority {
            beneath.extend(screen.save(saved, Mask::PRIORITY));
            if !request.has(DRAWN_BY_SCRIPT) {
                screen.fill(saved, Ink { priority: Some(15), ..Ink::default() });
            }
        }
    }
    if request.is_painted(rules) {
        let framed = !request.has(NO_FRAME);
        let body = if framed { draw_frame(screen, assets, request, outline) } else { outline };
        if !request.has(TRANSPARENT) {
            screen.fill(body, Ink::colour(request.back));
        }
        screen.show(outline);
    }

    let origin = Point::new(content.left & !1, content.top + manager.origin.y);
    let rect = content.moved(-content.corner());
    let port = Port { colour: request.colour, ..Port::new(origin, rect, request.back) };
    let at_back = request.has(AT_BACK) && rules.has_back_windows();
    screen.ports.open(Window { id, port, covered: saved, beneath, afterlife: None }, at_back);
    Some(id)
}

/// Draws the shadow, the frame and the title, and returns what is inside them.
fn draw_frame(screen: &mut Screen, assets: &Assets, request: &Request, outline: Rect) -> Rect {
    let frame = Rect { right: outline.right - 1, bottom: outline.bottom - 1, ..outline };
    screen.frame(frame.moved(Point::new(1, 1)));
    screen.frame(frame);
    let mut body = frame.grown(-1);
    if request.has(TITLE_BAR) {
        let mut title = body;
        if assets.rules.version <= Version::Sci0Late {
            let bar = Rect { bottom: frame.top + TITLE_HEIGHT, ..frame };
            screen.frame(bar);
            title = bar.grown(-1);
            screen.fill(title, Ink::colour(DARK_GREY));
        } else {
            screen.fill(title, Ink::colour(0));
        }
        screen.ports.manager.colour = assets.rules.white();
        let text_box = TextBox { rect: title, align: Align::Centre, font: Some(0), shown: true };
        text::draw_box(screen, assets, &request.title, text_box);
        screen.ports.manager.colour = 0;
        body.top = frame.top + TITLE_HEIGHT;
    }
    body
}

/// Closes a window, and returns whether it was open.
pub fn close(screen: &mut Screen, assets: &Assets, id: PortId, with_actors: bool) -> bool {
    let Some((covered, beneath)) = screen.ports.close(id) else { return false };
    beneath.iter().for_each(|bits| bits.restore(&mut screen.maps));
    let in_front = screen.ports.switch(PortId::MANAGER);
    if with_actors {
        sprite::redraw(screen, assets, covered);
    } else {
        screen.show(covered);
    }
    screen.ports.switch(in_front);
    true
}

/// Takes the windows out of the maps, so that what is beneath them can change.
pub fn lift(screen: &mut Screen) {
    screen.ports.visit_bits(true, |bits| bits.exchange(&mut screen.maps));
}

/// Puts them back.
pub fn lower(screen: &mut Screen, assets: &Assets) {
    screen.ports.visit_bits(false, |bits| bits.exchange(&mut screen.maps));
    if assets.rules.version <= Version::Sci01 {
        let earlier = screen.ports.switch(PortId::MANAGER);
        sprite::redraw(screen, assets, screen.ports.manager.rect);
        screen.ports.switch(earlier);
    }
}
