//! Payloads that lay out a place: layers, camera, floor, paths, lights and items.

use super::super::field::{Field, Stream, record};
use super::super::{Reference, subtype};
use glam::{IVec2, Vec2, Vec3};

#[derive(Clone, Debug, PartialEq)]
pub struct Layer {
    /// The layer scrolls by (1 + this) times the location's scroll.
    pub parallax: f32,
    /// 2D: indices of the child items, back to front.
    pub draw_order: Vec<u32>,
    /// Stored for 2D layers only.
    pub enabled: bool,
    /// 3D, like the rest.
    pub shadows: bool,
    pub near_clip: f32,
    pub far_clip: f32,
    /// In thousandths.
    pub shadow_length: u32,
}

impl Default for Layer {
    fn default() -> Self {
        Self {
            parallax: 1.0,
            draw_order: Vec::new(),
            enabled: true,
            shadows: true,
            near_clip: 100.0,
            far_clip: 64000.0,
            shadow_length: 75,
        }
    }
}

impl Layer {
    pub(super) fn pass(&mut self, subtype: u8, stream: &mut Stream) {
        stream.field(&mut self.parallax);
        if subtype == subtype::LAYER_2D {
            stream.field(&mut self.draw_order).field(&mut self.enabled);
        } else {
            stream.field(&mut self.shadows).field(&mut self.near_clip).field(&mut self.far_clip);
            stream.optional(&mut self.shadow_length);
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Camera {
    pub eye: Vec3,
    /// A direction, not a target.
    pub look: Vec3,
    pub unknown1: f32,
    /// In degrees, across the whole width of `frame`.
    pub fov: f32,
    /// The backdrop: left, top, right, bottom.
    pub frame: [i32; 4],
    pub unknown2: Vec3,
}

impl Default for Camera {
    fn default() -> Self {
        let zero = Vec3::ZERO;
        Self { eye: zero, look: zero, unknown1: 0.0, fov: 45.0, frame: [0; 4], unknown2: zero }
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Floor {
    /// Unused: the faces are the FloorFace children, numbered by order.
    pub face_count: u32,
    pub vertices: Vec<Vec3>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct FloorFace {
    /// All 0 in a placeholder, which has no area.
    pub corners: [i16; 3],
    /// The sort key of items on this face: greater is nearer.
    pub depth: f32,
    pub unknown1: [i16; 3],
    pub unknown2: f32,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct FloorField {
    /// One byte per face; not 0 is inside.
    pub faces: Vec<u8>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Bookmark {
    pub position: Vec2,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Path {
    pub unknown1: u32,
    /// 2D: the speed at each point, and the point in pixels.
    pub screen_points: Vec<(f32, IVec2)>,
    /// 2D.
    pub unknown2: u32,
    /// 3D: the speed at each point, and the point.
    pub world_points: Vec<(f32, Vec3)>,
    /// 3D: the sort key of an item that is over no face.
    pub depth: f32,
}

impl Path {
    pub(super) fn pass(&mut self, subtype: u8, stream: &mut Stream) {
        stream.field(&mut self.unknown1);
        if subtype == subtype::PATH_2D {
            stream.field(&mut self.screen_points).field(&mut self.unknown2);
        } else {
            stream.field(&mut self.world_points).field(&mut self.depth);
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Light {
    pub colour: Vec3,
    pub position: Vec3,
    pub direction: Vec3,
    /// The full angle in degrees that is fully lit. ScummVM calls it the outer cone.
    pub narrow_cone: f32,
    /// The full angle at which the light reaches 0. ScummVM calls it the inner cone.
    pub wide_cone: f32,
    pub falloff_start: f32,
    pub falloff_end: f32,
}

impl Default for Light {
    fn default() -> Self {
        Self {
            colour: Vec3::ZERO,
            position: Vec3::ZERO,
            direction: Vec3::ZERO,
            narrow_cone: 0.0,
            wide_cone: 0.0,
            falloff_start: 100.0,
            falloff_end: 500.0,
        }
    }
}

impl Field for Light {
    fn pass(&mut self, stream: &mut Stream) {
        stream.field(&mut self.colour).field(&mut self.position).field(&mut self.direction);
        stream.field(&mut self.narrow_cone).field(&mut self.wide_cone);
        let mut falloff = (self.falloff_start, self.falloff_end);
        stream.optional(&mut falloff);
        (self.falloff_start, self.falloff_end) = falloff;
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Scroll {
    /// Along x if the location scrolls sideways, else along y.
    pub coordinate: u32,
    pub unknown1: u32,
    pub unknown2: u32,
    pub bookmark_index: u32,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Item {
    pub enabled: bool,
    /// Negative for none.
    pub character: i32,
    /// Not stored for templates.
    pub clickable: bool,
    /// Props: the floor face by which it is sorted.
    pub face: i32,
    /// Props and backgrounds: where it is drawn.
    pub position: IVec2,
    /// Level templates and models: the template. Backgrounds store an unused one.
    pub reference: Reference,
}

impl Default for Item {
    fn default() -> Self {
        Self {
            enabled: true,
            character: 0,
            clickable: true,
            face: -1,
            position: IVec2::ZERO,
            reference: Reference::default(),
        }
    }
}

impl Item {
    pub(super) fn pass(&mut self, subtype: u8, stream: &mut Stream) {
        stream.field(&mut self.enabled).field(&mut self.character);
        if !matches!(subtype, subtype::ITEM_GLOBAL_TEMPLATE | subtype::ITEM_LEVEL_TEMPLATE) {
            stream.field(&mut self.clickable);
        }
        match subtype {
            subtype::ITEM_STATIC_PROP | subtype::ITEM_ANIMATED_PROP => {
                stream.field(&mut self.face).field(&mut self.position)
            }
            subtype::ITEM_BACKGROUND_ELEMENT | subtype::ITEM_BACKGROUND => {
                stream.field(&mut self.position).field(&mut self.reference)
            }
            subtype::ITEM_LEVEL_TEMPLATE | subtype::ITEM_MODEL => stream.field(&mut self.reference),
            _ => stream,
        };
    }
}

record! {
    Camera { eye, look, unknown1, fov, frame, unknown2 }
    Floor { face_count, vertices }
    FloorFace { corners, depth, unknown1, unknown2 }
    FloorField { faces }
    Bookmark { position }
    Scroll { coordinate, unknown1, unknown2, bookmark_index }
}
