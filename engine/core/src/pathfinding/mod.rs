//! Walking among polygons, by the rules of Sierra's SCI interpreter.
//!
//! A [`Scene`] is built once from a room's polygons and then answers any number of queries, from
//! any thread. All geometry is exact, and an answer never depends on earlier queries.
//!
//! ```
//! # use wayfarer_core as wayfarer_engine;
//! use wayfarer_engine::pathfinding::{
//!     Optimization, Outcome, Point, Polygon, PolygonKind, Scene, StartPolicy,
//! };
//!
//! let table = Polygon::new(PolygonKind::Barred, [[100, 60], [200, 60], [200, 120], [100, 120]]);
//! let scene = Scene::with_display(&[table], 320, 190)?;
//! let (start, target) = (Point::new(50, 80), Point::new(190, 85));
//! let path = scene.find_path(start, target, Optimization::Shortest, StartPolicy::Leave)?;
//! assert_eq!(path.points, [[50, 80], [100, 60], [200, 60], [200, 85]].map(Point::from));
//! assert_eq!(path.outcome, Outcome::StoppedShort);
//! # Ok::<(), wayfarer_engine::Error>(())
//! ```

mod active;
mod geometry;
mod graph;
mod grid;
mod near;
mod rescue;
mod ring;
mod scene;

pub use scene::Scene;

/// No coordinate may be further from zero than this, which keeps all arithmetic exact.
pub const MAX_COORDINATE: i32 = 1_000_000;

/// A pixel. It may lie off the display.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Point {
    /// Grows to the right.
    pub x: i32,
    /// Grows downwards.
    pub y: i32,
}

impl Point {
    /// The pixel in column `x` of row `y`.
    pub const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }
}

impl From<[i32; 2]> for Point {
    fn from([x, y]: [i32; 2]) -> Self {
        Self { x, y }
    }
}

/// What a polygon means to a walker. The numbers are SCI's.
///
/// The first three are obstacles, which she walks around. They differ in what happens when a walk
/// starts or ends in one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum PolygonKind {
    /// Disregarded by a walk that starts or ends in it. It typically fences a trigger.
    Total = 0,
    /// Left and entered by way of the nearest point of its outline.
    NearPoint = 1,
    /// Never entered: a walk into it stops at the point of its outline nearest to the target.
    Barred = 2,
    /// Never left. It does not bind a walker who starts more than a pixel outside it.
    Contained = 3,
}

/// A closed ring of either winding. It may touch or cross itself and other polygons.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Polygon {
    /// What it means to a walker.
    pub kind: PolygonKind,
    /// Its vertices; the last joins the first.
    pub points: Vec<Point>,
}

impl Polygon {
    /// A polygon from [`Point`]s or `[x, y]` pairs.
    pub fn new(kind: PolygonKind, points: impl IntoIterator<Item = impl Into<Point>>) -> Self {
        Self { kind, points: points.into_iter().map(Into::into).collect() }
    }

    /// Whether the point is on the outline, or inside by the even-odd rule. The polygon's kind
    /// plays no part, and any coordinates are allowed.
    pub fn contains(&self, point: Point) -> bool {
        geometry::locate(&self.points, point) != geometry::Place::Outside
    }
}

/// How a walk deals with what is in its way.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Optimization {
    /// Level 0, for the keyboard: straight towards the target until the first obstacle. Total
    /// polygons are disregarded, and near-point polygons act as total ones.
    Straight,
    /// Levels 1 and 2: the shortest route.
    #[default]
    Shortest,
}

impl Optimization {
    /// The meaning of SCI's optimization level.
    pub fn from_level(level: u32) -> Self {
        if level == 0 { Self::Straight } else { Self::Shortest }
    }
}

/// What happens to a walker who starts strictly inside a barred polygon.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum StartPolicy {
    /// She first steps out to the nearest point of its outline, as in newer interpreters.
    #[default]
    Leave,
    /// The polygon is disregarded, as in older interpreters.
    Ignore,
}

/// The answer to a query.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Path {
    /// Two or more points, the first being the start. No point directly repeats, except that a
    /// walk that goes nowhere is the start twice.
    pub points: Vec<Point>,
    /// How the walk ends.
    pub outcome: Outcome,
}

impl Path {
    /// The walk through `points`, which begin with the start. `target` is `None` with no route.
    fn new(mut points: Vec<Point>, target: Option<Point>) -> Self {
        points.dedup();
        if let [start] = points[..] {
            points.push(start);
        }
        let outcome = match target {
            None => Outcome::Unreachable,
            Some(target) if points.last() == Some(&target) => Outcome::Arrived,
            Some(_) => Outcome::StoppedShort,
        };
        Self { points, outcome }
    }

    /// The sum of the lengths of the legs, in pixels.
    pub fn length(&self) -> f64 {
        self.points.windows(2).map(|leg| geometry::distance(leg[0], leg[1])).sum()
    }
}

/// How a walk ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Outcome {
    /// On the target.
    Arrived,
    /// At the target's near point or, for [`Optimization::Straight`], at what is in the way.
    StoppedShort,
    /// There is no route. The walker stays, or only steps out of the polygon that she is in.
    Unreachable,
}

impl Outcome {
    /// As `wayfarer path` prints it.
    #[doc(hidden)]
    pub fn name(self) -> &'static str {
        match self {
            Self::Arrived => "arrived",
            Self::StoppedShort => "stopped-short",
            Self::Unreachable => "unreachable",
        }
    }
}
