//! The display list that a game fills.

use super::{Colour, Mesh, Picture, Rect, Shadow};
use crate::text::Layout;
use std::sync::Arc;

/// A list of things to draw on black, back to front, in the coordinates of the 640x480 screen.
/// Filling one touches no pixel.
#[derive(Clone, Debug)]
pub struct Canvas {
    pub(super) items: Vec<(Place, Item)>,
    place: Place,
    screen: Rect,
    hides_cursor: bool,
}

impl Default for Canvas {
    fn default() -> Self {
        Self {
            items: Vec::new(),
            place: Place::default(),
            screen: Rect::SCREEN,
            hides_cursor: false,
        }
    }
}

/// How a picture's pixels are changed as they are drawn.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Look {
    /// From -1 to 1; this much of a pixel's alpha is added to each of its colours.
    pub brightness: f32,
    /// From 0 to 1.
    pub opacity: f32,
    /// Without one, the renderer chooses.
    pub filter: Option<Filter>,
}

/// How a picture is scaled.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Filter {
    /// Repeats pixels, some more often than others.
    #[default]
    Nearest,
    /// Blends neighbours.
    Smooth,
    /// Keeps pixels sharp and equally large: only an output pixel that two of them share is a blend.
    Sharp,
}

impl Look {
    pub const PLAIN: Self = Self { brightness: 0.0, opacity: 1.0, filter: None };

    pub const fn brightness(brightness: f32) -> Self {
        Self { brightness, ..Self::PLAIN }
    }

    pub const fn opacity(opacity: f32) -> Self {
        Self { opacity, ..Self::PLAIN }
    }
}

/// Where an item's coordinates lie on the screen.
#[derive(Clone, Copy, Debug)]
pub(super) struct Place {
    pub clip: Rect,
    pub origin: (f32, f32),
    /// Rounded to output pixels by itself, so that things that scroll together stay in register.
    pub shift: (f32, f32),
}

impl Default for Place {
    fn default() -> Self {
        Self { clip: Rect::SCREEN, origin: (0.0, 0.0), shift: (0.0, 0.0) }
    }
}

#[derive(Clone, Debug)]
pub(super) enum Item {
    Picture {
        picture: Arc<Picture>,
        rect: Rect,
        look: Look,
    },
    /// A `border` of 0 fills the shape.
    Panel {
        rect: Rect,
        radius: f32,
        border: f32,
        top: Colour,
        bottom: Colour,
    },
    Line {
        from: (f32, f32),
        to: (f32, f32),
        width: f32,
        colour: Colour,
    },
    Text {
        layout: Layout,
        at: (f32, f32),
        colour: Colour,
    },
    Mesh(Mesh),
    Shadow(Shadow),
}

impl Canvas {
    pub fn new() -> Self {
        Self::default()
    }

    /// A canvas on which a game leaves out its cursor.
    pub fn without_cursor() -> Self {
        Self { hides_cursor: true, ..Self::default() }
    }

    pub fn hides_cursor(&self) -> bool {
        self.hides_cursor
    }

    /// Empties the list and keeps its memory for the next frame.
    pub fn clear(&mut self) {
        self.clear_to(Rect::SCREEN);
    }

    /// The same, for a screen that is not 640x480. A renderer should `stretch` it to its frame.
    pub fn clear_to(&mut self, screen: Rect) {
        self.items.clear();
        (self.place, self.screen) = (Place { clip: screen, ..Place::default() }, screen);
    }

    pub fn screen(&self) -> Rect {
        self.screen
    }

    pub fn is_empty(&self) -> bool {
        self.items.is_empty()
    }

    /// The texts in the list, in the order of drawing.
    pub fn texts(&self) -> impl Iterator<Item = &str> {
        self.items.iter().filter_map(|(_, item)| match item {
            Item::Text { layout, .. } => Some(layout.text()),
            _ => None,
        })
    }

    /// Clips what `draw` lists to `area`, and puts its origin at the area's top-left corner.
    pub fn within<T>(&mut self, area: Rect, draw: impl FnOnce(&mut Self) -> T) -> T {
        self.clipped(area, |canvas| {
            canvas.place.origin.0 += area.x;
            canvas.place.origin.1 += area.y;
            draw(canvas)
        })
    }

    /// Clips what `draw` lists to `area`.
    pub fn clipped<T>(&mut self, area: Rect, draw: impl FnOnce(&mut Self) -> T) -> T {
        let Place { clip, origin, shift } = self.place;
        let clip = clip.intersection(area.moved(origin.0 + shift.0, origin.1 + shift.1));
        self.placed(Place { clip, origin, shift }, draw)
    }

    /// Moves all that `draw` lists as one piece: the way to scroll a layer.
    pub fn shifted<T>(&mut self, dx: f32, dy: f32, draw: impl FnOnce(&mut Self) -> T) -> T {
        let shift = (self.place.shift.0 + dx, self.place.shift.1 + dy);
        self.placed(Place { shift, ..self.place }, draw)
    }

    /// Draws a picture of any resolution so that it fills `rect`.
    pub fn picture(&mut self, picture: &Arc<Picture>, rect: Rect) {
        self.picture_with(picture, rect, Look::PLAIN);
    }

    /// Draws a picture at its own size, by its top-left corner.
    pub fn picture_at(&mut self, picture: &Arc<Picture>, x: f32, y: f32) {
        self.picture(picture, Rect::new(x, y, picture.width() as f32, picture.height() as f32));
    }

    /// Draws a picture of few pixels, each of which stays sharp at any size.
    pub fn pixel_art(&mut self, picture: &Arc<Picture>, rect: Rect) {
        self.picture_with(picture, rect, Look { filter: Some(Filter::Sharp), ..Look::PLAIN });
    }

    pub fn picture_with(&mut self, picture: &Arc<Picture>, rect: Rect, look: Look) {
        self.push(Item::Picture { picture: Arc::clone(picture), rect, look });
    }

    pub fn fill(&mut self, rect: Rect, colour: Colour) {
        self.rounded(rect, 0.0, colour);
    }

    /// Draws a border of `thickness` just inside `rect`.
    pub fn outline(&mut self, rect: Rect, thickness: f32, colour: Colour) {
        self.rounded_outline(rect, 0.0, thickness, colour);
    }

    /// Fills with colours that run from `top` to `bottom`.
    pub fn gradient(&mut self, rect: Rect, top: Colour, bottom: Colour) {
        self.rounded_gradient(rect, 0.0, top, bottom);
    }

    /// Fills a rectangle with round corners. A square with a large enough radius is a disc.
    pub fn rounded(&mut self, rect: Rect, radius: f32, colour: Colour) {
        self.rounded_gradient(rect, radius, colour, colour);
    }

    pub fn rounded_gradient(&mut self, rect: Rect, radius: f32, top: Colour, bottom: Colour) {
        if top.a > 0 || bottom.a > 0 {
            self.push(Item::Panel { rect, radius, border: 0.0, top, bottom });
        }
    }

    pub fn rounded_outline(&mut self, rect: Rect, radius: f32, thickness: f32, colour: Colour) {
        if thickness > 0.0 {
            self.push(Item::Panel { rect, radius, border: thickness, top: colour, bottom: colour });
        }
    }

    /// Draws a smooth line with round ends. The centre of pixel (0, 0) is (0.5, 0.5).
    pub fn line(&mut self, from: (f32, f32), to: (f32, f32), width: f32, colour: Colour) {
        self.push(Item::Line { from, to, width, colour });
    }

    /// Draws text with the top-left corner of its box at (x, y).
    pub fn text(&mut self, layout: &Layout, x: f32, y: f32, colour: Colour) {
        self.push(Item::Text { layout: layout.clone(), at: (x, y), colour });
    }

    pub fn mesh(&mut self, mesh: Mesh) {
        self.push(Item::Mesh(mesh));
    }

    pub fn shadow(&mut self, shadow: Shadow) {
        self.push(Item::Shadow(shadow));
    }

    fn push(&mut self, item: Item) {
        self.items.push((self.place, item));
    }

    fn placed<T>(&mut self, place: Place, draw: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.place, place);
        let result = draw(self);
        self.place = outer;
        result
    }
}
