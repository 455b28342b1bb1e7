//! A room's polygons, and the steps from a query to its path.

use super::active::Active;
use super::geometry::{Border, RANGE};
use super::graph::Graph;
use super::ring::{self, Ring};
use super::{
    MAX_COORDINATE, Optimization, Outcome, Path, Point, Polygon, PolygonKind, StartPolicy,
};
use crate::{Error, Result, limits};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

/// SCI's coordinates are signed 16-bit numbers.
const MAX_DISPLAY_SIDE: u32 = i16::MAX as u32;

/// How many graphs are kept for queries that disregard some polygon.
const KEPT_GRAPHS: usize = 8;

/// Polygons made ready for queries.
///
/// A scene remembers which corners see each other, so keep it for as long as its polygons stand.
#[derive(Debug)]
pub struct Scene {
    rings: Vec<Ring>,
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
        Ok(Self { rings, whole_graph: OnceLock::new(), partial_graphs: Mutex::default() })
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
        points.dedup();
        if points.len() == 1 {
            points.push(start);
        }
        let outcome = match (found, points.last() == Some(&target)) {
            (false, _) => Outcome::Unreachable,
            (true, false) => Outcome::StoppedShort,
            (true, true) => Outcome::Arrived,
        };
        Ok(Path { points, outcome })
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
