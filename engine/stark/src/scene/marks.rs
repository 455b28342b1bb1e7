//! The markers that show a player the exits, or everything that can be clicked.

use super::{SCENE_SIZE, Shown, Visual, point_near_middle, rect};
use crate::format::xrc;
use crate::world::{Hotspot, Stock, View};
use glam::IVec2;
use wayfarer_core::gfx::{Canvas, Colour, Look};

/// How near to the scene's sides an exit's marker may come.
const MARGIN: i32 = 5;

impl<'d: 's, 's> View<'d, 's> {
    /// `lag` is how far the scene, drawn between two ticks, lies from its place in the last one.
    pub(super) fn draw_marks(self, canvas: &mut Canvas, lag: IVec2) {
        if self.state.ui.marks_exits {
            for point in self.exit_points().into_iter().map(|it| it.saturating_add(lag)) {
                let right = SCENE_SIZE.x - MARGIN - self.stock_size(Stock::ExitRight).x;
                let (marker, x) = match point.x {
                    ..MARGIN => (Stock::ExitLeft, MARGIN),
                    x if x > right => (Stock::ExitRight, right),
                    x => (Stock::Exit, x),
                };
                self.draw_stock(canvas, marker, IVec2::new(x, point.y), Look::PLAIN);
            }
        }
        if self.state.ui.marks_hotspots && self.state.story.interactive {
            for (_, point) in self.reachable_hotspots() {
                let dot = |radius: i32| rect(point + lag - radius, IVec2::splat(2 * radius));
                canvas.rounded(dot(6), 6.0, Colour::BLACK.with_alpha(150));
                canvas.rounded_outline(dot(5), 5.0, 1.2, Colour::WHITE);
                canvas.rounded(dot(2), 2.0, Colour::hex(0xff_c000));
            }
        }
    }

    /// The top of each exit's polygon, in any layer.
    fn exit_points(self) -> Vec<IVec2> {
        let layers = self
            .location()
            .into_iter()
            .flat_map(|location| location.root().children::<xrc::Layer>());
        let mut points = Vec::new();
        for (layer, item) in
            layers.flat_map(|layer| layer.children::<xrc::Item>().map(move |item| (layer, item)))
        {
            let anim = self.shown_anim(item).filter(|_| self.get(item).enabled);
            let Some(image) = anim.and_then(|anim| anim.frame(self.get(anim).frame)) else {
                continue;
            };
            let corner = self.get(item).point.saturating_sub(self.layer_scroll(layer));
            for (ordinal, polygon) in
                image.data.polygons.iter().enumerate().filter(|(_, it)| !it.is_empty())
            {
                if !item.is_model() && self.is_exit(Hotspot { item, ordinal }) {
                    let x = polygon.iter().map(|point| i64::from(point.x)).sum::<i64>()
                        / polygon.len() as i64;
                    let y = polygon.iter().map(|point| point.y).min().unwrap_or(0).max(0);
                    points.push(corner.saturating_add(IVec2::new(x as i32, y)));
                }
            }
        }
        points
    }

    /// Each hotspot that the pointer can reach now, with a point of the scene that does.
    pub fn reachable_hotspots(self) -> Vec<(Hotspot<'d>, IVec2)> {
        let list = self.location().map(|location| self.draw_list(location)).unwrap_or_default();
        let mut found = Vec::new();
        for &shown in list.iter().filter(|shown| shown.item.data.clickable) {
            for ordinal in 0..shown.item.children::<xrc::PatTable>().count() {
                let hotspot = Hotspot { item: shown.item, ordinal };
                if !self.runnable_actions(hotspot).is_empty() {
                    found
                        .extend(self.point_on(&list, shown, hotspot).map(|point| (hotspot, point)));
                }
            }
        }
        found
    }

    fn point_on(self, list: &[Shown<'d>], shown: Shown<'d>, hotspot: Hotspot<'d>) -> Option<IVec2> {
        let (least, most) = self.extent(shown, hotspot.ordinal)?;
        let accepts = |point| self.hotspot_among(list, point, None) == Some(hotspot);
        point_near_middle(least.max(IVec2::ZERO), most.min(SCENE_SIZE - 1), accepts)
    }

    /// The least and greatest corner of the part of the scene that a hotspot may cover.
    pub fn extent(self, shown: Shown<'d>, ordinal: usize) -> Option<(IVec2, IVec2)> {
        let Some((corner, size)) = self.bounds(shown) else {
            return self.model_extent(shown.item).filter(|_| ordinal == 0);
        };
        let (mut least, mut most) = (IVec2::ZERO, size);
        if let Visual::Still(image) | Visual::Text(image, _) = shown.visual {
            let polygons = self.polygons(image);
            let points = polygons.get(ordinal)?.iter().copied();
            (least, most) = (
                least.max(points.clone().reduce(IVec2::min)?),
                most.min(points.reduce(IVec2::max)?),
            );
        }
        let corner = corner.saturating_sub(self.layer_scroll(shown.layer));
        Some((corner.saturating_add(least), corner.saturating_add(most)))
    }
}
