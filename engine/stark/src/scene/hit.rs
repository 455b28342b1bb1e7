//! What lies under a point of the scene.

use super::{Shown, Visual};
use crate::tree::Image;
use crate::world::{Hotspot, View};
use glam::{I64Vec2, IVec2};
use std::borrow::Cow;
use wayfarer_core::gfx::Picture;

/// A picture narrower or lower than this is hit anywhere in its rectangle.
const TINY: i32 = 32;

/// Whether a point lies in the rectangle with this top-left corner and size.
pub fn contains((corner, size): (IVec2, IVec2), point: IVec2) -> bool {
    let inner = point.saturating_sub(corner);
    inner.cmpge(IVec2::ZERO).all() && inner.cmplt(size).all()
}

/// A point between two corners that is accepted. Tries the middle, then ever finer grids, nearest
/// first.
pub fn point_near_middle(
    least: IVec2,
    most: IVec2,
    accepts: impl Fn(IVec2) -> bool,
) -> Option<IVec2> {
    if least.cmpgt(most).any() {
        return None;
    }
    let (middle, span) = ((least + most) / 2, most - least);
    [2, 6, 24].into_iter().find_map(|parts| {
        let mut grid: Vec<_> = (1..parts)
            .flat_map(|y| (1..parts).map(move |x| least + span * IVec2::new(x, y) / parts))
            .collect();
        grid.dedup();
        grid.sort_by_key(|point| point.distance_squared(middle));
        grid.into_iter().find(|point| accepts(*point))
    })
}

/// The game's own test: an odd number of edges meet the segment to (-100, -100).
fn polygon_contains(polygon: &[IVec2], point: IVec2) -> bool {
    let cross = |a: I64Vec2, b: I64Vec2| {
        i128::from(a.x) * i128::from(b.y) - i128::from(a.y) * i128::from(b.x)
    };
    let (point, ray) = (point.as_i64vec2(), I64Vec2::splat(-100) - point.as_i64vec2());
    let meets = |(from, to): &(&IVec2, &IVec2)| {
        let (offset, edge) = (from.as_i64vec2() - point, to.as_i64vec2() - from.as_i64vec2());
        let whole = cross(ray, edge);
        let is_within = |part: i128| (0..=whole.abs()).contains(&(part * whole.signum()));
        whole != 0 && is_within(cross(offset, edge)) && is_within(cross(offset, ray))
    };
    polygon.iter().zip(polygon.iter().cycle().skip(1)).filter(meets).count() % 2 == 1
}

/// Whether a picture, drawn at `size`, is fully opaque at a point.
fn is_solid(picture: &Picture, size: IVec2, point: IVec2) -> bool {
    let own = I64Vec2::new(picture.width().into(), picture.height().into());
    let scaled = (point.as_i64vec2() * own / size.as_i64vec2()).as_ivec2();
    picture.pixel(scaled.x, scaled.y)[3] == u8::MAX
}

impl<'d: 's, 's> View<'d, 's> {
    /// The hotspot at a point of the scene, if something can be done to it. The first item that is
    /// hit ends the search, even if nothing can. `cursor` is the held item's rectangle.
    pub fn hotspot_at(self, point: IVec2, cursor: Option<(IVec2, IVec2)>) -> Option<Hotspot<'d>> {
        self.hotspot_among(&self.draw_list(self.location()?), point, cursor)
    }

    pub(super) fn hotspot_among(
        self,
        list: &[Shown<'d>],
        point: IVec2,
        cursor: Option<(IVec2, IVec2)>,
    ) -> Option<Hotspot<'d>> {
        self.topmost(list, point, cursor).filter(|it| !self.runnable_actions(*it).is_empty())
    }

    /// The hotspot that is hit, whether or not anything can be done to it.
    pub fn topmost(
        self,
        list: &[Shown<'d>],
        point: IVec2,
        cursor: Option<(IVec2, IVec2)>,
    ) -> Option<Hotspot<'d>> {
        let mut list = list.iter().copied().rev().filter(|shown| shown.item.data.clickable);
        let (shown, inner) =
            list.find_map(|shown| Some((shown, self.hit(shown, point, cursor)?)))?;
        let ordinal = match shown.visual {
            Visual::Still(image) | Visual::Text(image, _) => {
                self.polygons(image).iter().rposition(|polygon| polygon_contains(polygon, inner))?
            }
            _ => 0,
        };
        Some(Hotspot { item: shown.item, ordinal })
    }

    /// Where a visual is hit, counted from its top-left corner.
    pub fn hit(
        self,
        shown: Shown<'d>,
        point: IVec2,
        cursor: Option<(IVec2, IVec2)>,
    ) -> Option<IVec2> {
        if let Visual::Figure(_) | Visual::Prop(_) = shown.visual {
            return self.hits_model(shown, point).then_some(IVec2::ZERO);
        }
        let (corner, size) = self.bounds(shown)?;
        let corner = corner.saturating_sub(self.layer_scroll(shown.layer));
        let inner = contains((corner, size), point).then(|| point - corner);
        match shown.visual {
            Visual::Still(image) if size.max_element() < TINY && inner.is_none() => {
                let (held, held_size) = cursor?;
                let overlaps = held.cmplt(corner.saturating_add(size)).all()
                    && corner.cmplt(held.saturating_add(held_size)).all();
                overlaps.then(|| IVec2::ONE.saturating_sub(image.data.anchor))
            }
            Visual::Still(image) if size.min_element() >= TINY => inner.filter(|&inner| {
                self.library.picture(image).is_some_and(|picture| is_solid(picture, size, inner))
            }),
            Visual::Still(_) | Visual::Text(..) => inner,
            Visual::Video(_, clip, frame) => inner.filter(|&inner| {
                clip.picture(frame).is_ok_and(|picture| is_solid(&picture, size, inner))
            }),
            _ => None,
        }
    }

    pub fn polygons(self, image: Image<'d>) -> Cow<'d, [Vec<IVec2>]> {
        let mut polygons = Cow::Borrowed(&image.data.polygons[..]);
        // In the library's archive, a link is stored where only the English text ends.
        if image.name == b"The Church"
            && let ([_, link], Some(written)) =
                (&image.data.polygons[..], self.library.written(image))
            && let [first, _, _, last] = link[..]
            && last.y > first.y
        {
            let bottom = written.size.y;
            let top = bottom.saturating_sub(last.y.saturating_sub(first.y));
            polygons.to_mut()[1]
                .iter_mut()
                .zip([top, top, bottom, bottom])
                .for_each(|(corner, y)| corner.y = y);
        }
        polygons
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn polygons_may_be_concave_and_reach_above_the_picture() {
        let notched =
            [(-5, -5), (40, -5), (40, 30), (30, 30), (30, 10), (10, 10), (10, 30), (-5, 30)]
                .map(IVec2::from);
        let inside = |x, y| polygon_contains(&notched, IVec2::new(x, y));
        assert!(inside(0, 21) && inside(35, 21) && inside(20, 3));
        assert!(!inside(20, 23) && !inside(50, 3) && !polygon_contains(&[], IVec2::ZERO));
    }
}
