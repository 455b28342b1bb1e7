//! A room's polygons, and the steps from a query to its path.

use super::active::Active;
use super::geometry::{Border, RANGE};
use super::graph::Graph;
use super::rescue;
use super::ring::{self, Ring, Seal};
use super::{
    MAX_COORDINATE, Optimization, Outcome, Path, Point, Polygon, PolygonKind, StartPolicy,
};
use crate::{Error, Result, limits};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

/// SCI's coordinates are signed 16-bit numbers.
const MAX_DISPLAY_SIDE: u32 = i16::MAX as u32;

/// How many graphs are kept for queries that disregard some polygon.
const KEPT_GRAPHS: usize = 8;

/// What a rescue tries, in order. The last is only for a walk with an end off the display.
const LOOSER_SEALS: [Seal; 2] = [Seal::Edges, Seal::Nothing];

/// Polygons made ready for queries.
///
/// A scene remembers which corners see each other, so keep it for as long as its polygons stand.
#[derive(Debug)]
pub struct Scene {
    rings: Vec<Ring>,
    border: Border,
    /// The same polygons under each of [`LOOSER_SEALS`].
    looser: [OnceLock<Box<Scene>>; LOOSER_SEALS.len()],
    whole_graph: OnceLock<Graph>,
    /// By the rings that they leave out, oldest first.
    partial_graphs: Mutex<Vec<(Vec<usize>, Arc<Graph>)>>,
}

impl Scene {
    /// A scene with no display, and so no border.
    ///
    /// # Errors
    ///
    /// A coordinate is past [`MAX_COORDINATE`], or there are more than 8,192 vertices.
    pub fn new(polygons: &[Polygon]) -> Result<Self> {
        Self::with_border(polygons, Border { last: None })
    }

    /// A scene on a display. An obstacle that touches the display's outermost pixels is joined to
    /// the border, so that nobody slips behind it.
    ///
    /// # Errors
    ///
    /// Those of [`Scene::new`], or a side is not from 1 to 32,767.
    pub fn with_display(polygons: &[Polygon], width: u32, height: u32) -> Result<Self> {
        if ![width, height].iter().all(|side| (1..=MAX_DISPLAY_SIDE).contains(side)) {
            return Err(Error::invalid(format_args!(
                "the display is {width} by {height}, but a side must be from 1 to {MAX_DISPLAY_SIDE}"
            )));
        }
        let last = Point::new(width as i32 - 1, height as i32 - 1);
        Self::with_border(polygons, Border { last: Some(last) })
    }

    fn with_border(polygons: &[Polygon], border: Border) -> Result<Self> {
        let count: usize = polygons.iter().map(|polygon| polygon.points.len()).sum();
        limits::POLYGON_VERTICES.check(count)?;
        polygons
            .iter()
            .flat_map(|polygon| &polygon.points)
            .try_for_each(|&p| check("vertex", p))?;
        let rings = polygons.iter().filter_map(|polygon| Ring::new(polygon, border)).collect();
        Ok(Self::of_rings(rings, border))
    }

    fn of_rings(rings: Vec<Ring>, border: Border) -> Self {
        Self {
            rings,
            border,
            looser: Default::default(),
            whole_graph: OnceLock::new(),
            partial_graphs: Mutex::default(),
        }
    }

    /// The walk from `start` towards `target`.
    ///
    /// # Errors
    ///
    /// A coordinate is past [`MAX_COORDINATE`]. Having no route is an [`Outcome`], not an error.
    pub fn find_path(
        &self,
        start: Point,
        target: Point,
        optimization: Optimization,
        policy: StartPolicy,
    ) -> Result<Path> {
        check("start", start)?;
        check("target", target)?;
        Ok(self.walk(start, target, optimization, policy))
    }

    /// As [`Scene::find_path`], but lenient where the rules would strand a walker in a real room.
    ///
    /// - A walk that starts or ends off the display, or has no other route, may turn at a vertex on
    ///   or beyond the border. One with an end off the display may, failing that, also follow an
    ///   obstacle's edge along the border.
    /// - A walker who starts on no contained polygon, but within three pixels of one, first steps
    ///   onto it.
    ///
    /// # Errors
    ///
    /// Those of [`Scene::find_path`].
    pub fn find_path_with_rescue(
        &self,
        start: Point,
        target: Point,
        optimization: Optimization,
        policy: StartPolicy,
    ) -> Result<Path> {
        check("start", start)?;
        check("target", target)?;
        let footing = rescue::step_onto_floor(&self.rings, start);
        if optimization == Optimization::Straight {
            return Ok(match footing {
                Some(footing) => Path::new(vec![start, footing], Some(target)),
                None => self.walk(start, target, optimization, policy),
            });
        }
        let mut path = self.rescued_route(footing.unwrap_or(start), target, policy);
        path.points.insert(0, start);
        Ok(Path::new(path.points, (path.outcome != Outcome::Unreachable).then_some(target)))
    }

    fn rescued_route(&self, start: Point, target: Point, policy: StartPolicy) -> Path {
        let walk = |scene: &Self| scene.walk(start, target, Optimization::Shortest, policy);
        let is_route = |path: &Path| path.outcome != Outcome::Unreachable;
        let off_display = self.border.excludes(start) || self.border.excludes(target);
        let strict = walk(self);
        if is_route(&strict) && !off_display {
            return strict;
        }
        let loosened = |level: usize| {
            let rings = self.rings.iter().filter_map(|r| rescue::loosen(r, LOOSER_SEALS[level]));
            walk(
                self.looser[level]
                    .get_or_init(|| Self::of_rings(rings.collect(), self.border).into()),
            )
        };
        let turning = loosened(0);
        if is_route(&turning) {
            return turning;
        }
        if is_route(&strict) || !off_display {
            return strict;
        }
        Some(loosened(1)).filter(is_route).unwrap_or(strict)
    }

    fn walk(
        &self,
        start: Point,
        target: Point,
        optimization: Optimization,
        policy: StartPolicy,
    ) -> Path {
        let (active, [from, to]) =
            Active::choose(&self.rings, [start, target], optimization, policy);
        let mut points = Vec::with_capacity(8);
        points.push(start);
        let free_start = active.settle(&from);
        points.extend(free_start);
        let found = free_start.is_some_and(|free_start| {
            if optimization == Optimization::Straight {
                points.extend(from.displacers.is_empty().then(|| active.advance(start, target)));
                return true;
            }
            let Some(goal) = active.settle(&to) else { return false };
            if !self.search(&active, free_start, goal, &mut points) {
                return false;
            }
            points.push(goal);
            if to.displacers.iter().all(|ring| ring.kind == PolygonKind::NearPoint) {
                points.push(target);
            }
            true
        });
        Path::new(points, found.then_some(target))
    }

    /// Whether any outline touches or crosses itself or another.
    #[doc(hidden)]
    pub fn outlines_meet(&self) -> bool {
        ring::outlines_meet(&self.rings.iter().map(|ring| &ring.points[..]).collect::<Vec<_>>())
    }

    fn search(&self, active: &Active, start: Point, goal: Point, turns: &mut Vec<Point>) -> bool {
        if active.disregarded.is_empty() {
            let graph = self.whole_graph.get_or_init(|| Graph::new(active));
            return graph.search(&self.rings, start, goal, turns);
        }
        self.partial_graph(active).search(&self.rings, start, goal, turns)
    }

    fn partial_graph(&self, active: &Active) -> Arc<Graph> {
        let mut kept = self.partial_graphs.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, graph)) = kept.iter().find(|(without, _)| *without == active.disregarded) {
            return Arc::clone(graph);
        }
        if kept.len() == KEPT_GRAPHS {
            kept.remove(0);
        }
        let graph = Arc::new(Graph::new(active));
        kept.push((active.disregarded.clone(), Arc::clone(&graph)));
        graph
    }
}

fn check(what: &str, point: Point) -> Result<()> {
    if RANGE.contains(point) {
        return Ok(());
    }
    let Point { x, y } = point;
    Err(Error::limit(format_args!(
        "{what} ({x}, {y}) has a coordinate that is not from -{MAX_COORDINATE} to {MAX_COORDINATE}"
    )))
}
