//! The polygons that bind one query, and what they do to its ends.

use super::geometry::{Bounds, Place, Share};
use super::ring::Ring;
use super::{Optimization, Point, PolygonKind, StartPolicy, near};

pub(super) struct Active<'a> {
    rings: &'a [Ring],
    /// The rings that do not bind, in ascending order. Most queries have none.
    pub disregarded: Vec<usize>,
}

/// An end of a walk, with the active rings that do not allow it, in list order.
pub(super) struct End<'a> {
    point: Point,
    pub displacers: Vec<&'a Ring>,
}

impl<'a> Active<'a> {
    /// Picks the rings for a query, and gives its start and target with them.
    pub fn choose(
        rings: &'a [Ring],
        points: [Point; 2],
        optimization: Optimization,
        policy: StartPolicy,
    ) -> (Self, [End<'a>; 2]) {
        let straight = optimization == Optimization::Straight;
        let mut ends = points.map(|point| End { point, displacers: Vec::new() });
        let mut disregarded = Vec::new();
        for (number, ring) in rings.iter().enumerate() {
            let places = [ring.locate(points[0]), ring.locate(points[1])];
            let ends_outside = places == [Place::Outside; 2];
            let binds = match ring.kind {
                PolygonKind::Total => !straight && ends_outside,
                PolygonKind::NearPoint => !straight || ends_outside,
                PolygonKind::Barred => policy == StartPolicy::Leave || places[0] != Place::Inside,
                PolygonKind::Contained => {
                    let Point { x, y } = points[0];
                    let beside = [[x - 1, y], [x + 1, y], [x, y - 1], [x, y + 1]];
                    places[0] != Place::Outside
                        || beside.into_iter().any(|p| ring.locate(p.into()) != Place::Outside)
                }
            };
            if !binds {
                disregarded.push(number);
            } else if !(ends_outside && ring.is_obstacle()) {
                for (end, place) in ends.iter_mut().zip(places) {
                    if ring.displaces(end.point, place) {
                        end.displacers.push(ring);
                    }
                }
            }
        }
        (Self { rings, disregarded }, ends)
    }

    /// The rings that bind, with their numbers in the scene.
    pub fn numbered(&self) -> impl Iterator<Item = (usize, &'a Ring)> + Clone {
        let binds = |(number, _): &(usize, _)| self.disregarded.binary_search(number).is_err();
        self.rings.iter().enumerate().filter(binds)
    }

    pub fn rings(&self) -> impl Iterator<Item = &'a Ring> + Clone {
        self.numbered().map(|(_, ring)| ring)
    }

    fn is_free(&self, point: Point) -> bool {
        self.rings().all(|ring| ring.locate(point) != ring.forbidden_place())
    }

    /// The free pixel that stands for an end, if there is any.
    pub fn settle(&self, end: &End) -> Option<Point> {
        let Some(first) = end.displacers.first() else { return Some(end.point) };
        end.displacers
            .iter()
            .flat_map(|ring| near::near_point(ring, end.point).snaps())
            .find(|&pixel| self.is_free(pixel))
            .or_else(|| {
                let rings: Vec<&Ring> = self.rings().collect();
                near::nearest_free_pixel(&rings, first.border, end.point)
            })
    }

    /// The pixel where a straight walk from a free point ends.
    pub fn advance(&self, from: Point, to: Point) -> Point {
        let Some(share) = self.obstructions(from, to).min_by(Share::compare) else { return to };
        // Rounding must not carry her through a thin wall.
        let reachable = |&pixel: &Point| self.obstructions(from, pixel).next().is_none();
        share.along(from, to).snaps().find(reachable).unwrap_or(from)
    }

    fn obstructions(&self, from: Point, to: Point) -> impl Iterator<Item = Share> {
        let near = self.rings().filter(move |ring| ring.bounds.meets(Bounds::between(from, to)));
        near.flat_map(move |ring| {
            (0..ring.points.len()).filter_map(move |index| ring.obstruction(index, from, to))
        })
    }
}
