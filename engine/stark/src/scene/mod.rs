//! What the world looks and sounds like, and what lies under the pointer. Nothing here changes state.

mod draw;
mod figures;
mod hit;
mod marks;
mod stock;
mod video;
mod voices;

pub use super::world::SCENE_SIZE;
pub use hit::{contains, point_near_middle};

use super::assets::{Clip, Written};
use super::format::xrc::{self, subtype};
use super::tree::{Anim, Image, Item, Layer, Tree};
use super::world::View;
use glam::IVec2;
use wayfarer_core::gfx::Rect;

/// The scene lies between the top menu and the dialog panel.
pub const SCENE_ORIGIN: IVec2 = IVec2::new(0, 36);
pub const SCENE: Rect = rect(SCENE_ORIGIN, SCENE_SIZE);

pub const fn rect(corner: IVec2, size: IVec2) -> Rect {
    Rect::whole(corner.x, corner.y, size.x, size.y)
}

/// A layer's own scroll, given its location's. In single precision, some products would be
/// truncated to another pixel than in ScummVM.
fn parallax(layer: Layer, scroll: IVec2) -> IVec2 {
    (scroll.as_dvec2() * (1.0 + f64::from(layer.data.parallax))).as_ivec2()
}

/// What an item shows now.
#[derive(Clone, Copy)]
pub enum Visual<'d> {
    Still(Image<'d>),
    Text(Image<'d>, &'d Written),
    Effect(Image<'d>),
    /// With the number of its present frame.
    Video(Anim<'d>, &'d Clip, u32),
    Figure(Anim<'d>),
    Prop(Anim<'d>),
}

/// An item of the draw list.
#[derive(Clone, Copy)]
pub struct Shown<'d> {
    pub item: Item<'d>,
    pub layer: Layer<'d>,
    pub visual: Visual<'d>,
}

impl<'d: 's, 's> View<'d, 's> {
    pub fn visual(self, anim: Anim<'d>) -> Option<Visual<'d>> {
        Some(match anim.subtype {
            subtype::ANIM_SKELETAL => Visual::Figure(anim),
            subtype::ANIM_PROP => Visual::Prop(anim),
            subtype::ANIM_VIDEO => {
                let clip = self.library.clip(anim)?;
                Visual::Video(anim, clip, clip.frame_at(self.get(anim).time_ms))
            }
            _ => {
                let image = anim.frame(self.get(anim).frame)?;
                match self.library.written(image) {
                    Some(written) => Visual::Text(image, written),
                    None if image.is_effect() => Visual::Effect(image),
                    None => Visual::Still(image),
                }
            }
        })
    }

    /// What a location or menu shows, back to front.
    pub fn draw_list(self, tree: &'d Tree) -> Vec<Shown<'d>> {
        let layers = tree.root().children::<xrc::Layer>().filter(|layer| self.get(*layer).enabled);
        layers.flat_map(|layer| self.layer_list(layer)).collect()
    }

    pub fn layer_list(self, layer: Layer<'d>) -> Vec<Shown<'d>> {
        let show = |item: Item<'d>| {
            let anim = self.shown_anim(item).filter(|_| self.get(item).enabled)?;
            Some(Shown { item, layer, visual: self.visual(anim)? })
        };
        if layer.subtype == subtype::LAYER_2D {
            return layer
                .data
                .draw_order
                .iter()
                .filter_map(|&index| show(layer.child(index)?))
                .collect();
        }
        let depths = layer
            .children()
            .next()
            .and_then(|floor| self.library.ground(floor))
            .map_or(&[][..], |it| &it.depths);
        let key = |item: Item<'d>| {
            let state = self.get(item);
            let of_face = depths.get(state.face.max(0) as usize).or(depths.first()).copied();
            match item.subtype {
                subtype::ITEM_BACKGROUND => f32::NEG_INFINITY,
                // Adding 0 makes -0 equal to 0.
                _ if item.is_actor() => state.sort_key.or(of_face).unwrap_or(0.0) + 0.0,
                _ => 0.0,
            }
        };
        let mut shown: Vec<_> = layer.children().filter_map(show).collect();
        shown.sort_by(|a, b| {
            key(a.item).total_cmp(&key(b.item)).then(a.item.index.cmp(&b.item.index))
        });
        shown
    }

    pub fn layer_scroll(self, layer: Layer<'d>) -> IVec2 {
        parallax(layer, self.scroll(layer.node.tree))
    }

    /// The top-left corner of a 2D visual in its layer, and its size.
    pub fn bounds(self, shown: Shown<'d>) -> Option<(IVec2, IVec2)> {
        let point = self.get(shown.item).point;
        match shown.visual {
            Visual::Still(image) => {
                Some((point.saturating_sub(image.data.anchor), self.library.still(image)?.size))
            }
            Visual::Text(_, written) => Some((point, written.size)),
            Visual::Effect(image) => Some((point, image.data.size)),
            Visual::Video(anim, clip, frame) => {
                let placements = &anim.data.placements;
                let placement = placements.get(frame as usize).or(placements.last());
                Some((placement.map_or(IVec2::ZERO, |(corner, _)| *corner), clip.size()))
            }
            Visual::Figure(_) | Visual::Prop(_) => None,
        }
    }
}
