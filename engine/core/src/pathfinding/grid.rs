//! Edges sorted into square cells, so that a leg is tested only against those near it.

use super::Point;
use super::active::Active;
use super::geometry::{Bounds, Vector, edges, orient};
use super::ring::Ring;

/// Up to this many edges, testing them all is quicker than finding the cells.
const FEW_EDGES: usize = 64;

/// Widens a segment's span in a strip by far more than the rounding error of computing it.
const SLACK: f64 = 1e-6;

#[derive(Debug)]
pub(super) struct Grid {
    /// `None` when there is just one list.
    cells: Option<Cells>,
    /// Where each cell's edges begin, and where the last cell's end.
    starts: Vec<u32>,
    edges: Vec<Edge>,
}

#[derive(Clone, Copy, Debug, Default)]
struct Edge {
    a: Point,
    b: Point,
    ring: u16,
    index: u16,
}

#[derive(Debug)]
struct Cells {
    origin: Point,
    per_pixel: f64,
    /// Columns and rows.
    counts: [i32; 2],
}

impl Grid {
    pub fn new(active: &Active) -> Self {
        let mut all = Vec::with_capacity(active.rings().map(|ring| ring.points.len()).sum());
        for (number, ring) in active.numbered() {
            let edge = |(index, (a, b))| Edge { a, b, ring: number as u16, index: index as u16 };
            all.extend(edges(&ring.points).enumerate().map(edge));
        }
        let bounds = Bounds::around(active.rings().flat_map(|r| [r.bounds.low, r.bounds.high]));
        let Some(bounds) = bounds.filter(|_| all.len() > FEW_EDGES) else {
            return Self { cells: None, starts: Vec::new(), edges: all };
        };
        let cells = Cells::new(bounds, all.len());
        let mut starts = vec![0; (cells.counts[0] * cells.counts[1]) as usize + 1];
        let mut entries = Vec::with_capacity(2 * all.len());
        for (number, edge) in all.iter().enumerate() {
            cells.any_along(edge.a, edge.b, |cell| {
                entries.push((cell as u32, number as u32));
                starts[cell] += 1;
                false
            });
        }
        for cell in 1..starts.len() {
            starts[cell] += starts[cell - 1];
        }
        let mut edges = vec![Edge::default(); entries.len()];
        for (cell, number) in entries {
            starts[cell as usize] -= 1;
            edges[starts[cell as usize] as usize] = all[number as usize];
        }
        Self { cells: Some(cells), starts, edges }
    }

    /// `from` must be free, and `rings` are all of the scene's.
    pub fn view<'a>(&'a self, rings: &'a [Ring], from: Point) -> View<'a> {
        View { grid: self, rings, from, blockers: [None; 2] }
    }
}

/// Tests legs from one point.
pub(super) struct View<'a> {
    grid: &'a Grid,
    rings: &'a [Ring],
    from: Point,
    /// The edges that stopped the latest legs. A search asks about legs that point much the same
    /// way, so these usually stop the next one too.
    blockers: [Option<&'a Edge>; 2],
}

impl View<'_> {
    /// Whether the leg to a point is legal.
    pub fn sees(&mut self, to: Point) -> bool {
        let (Grid { cells, starts, edges }, rings, from) = (self.grid, self.rings, self.from);
        let stops = |edge: &&Edge| edge.stops(rings, from, to);
        if self.blockers.iter().flatten().any(stops) {
            return false;
        }
        let mut blocker = None;
        let mut any_stops = |range: std::ops::Range<usize>| {
            blocker = first_to_stop(&edges[range], rings, from, to);
            blocker.is_some()
        };
        let stopped = match cells {
            None => any_stops(0..edges.len()),
            Some(cells) => cells.any_along(from, to, |cell| {
                any_stops(starts[cell] as usize..starts[cell + 1] as usize)
            }),
        };
        if stopped {
            self.blockers = [blocker, self.blockers[0]];
        }
        !stopped
    }
}

/// One bit for each of up to 64 edges. A branch for each would often be mispredicted.
#[inline]
fn bits(edges: &[Edge], test: impl Fn(&Edge) -> bool) -> u64 {
    edges.iter().rev().fold(0, |bits, edge| bits << 1 | u64::from(test(edge)))
}

#[inline]
fn first_to_stop<'a>(
    edges: &'a [Edge],
    rings: &[Ring],
    from: Point,
    to: Point,
) -> Option<&'a Edge> {
    for batch in edges.chunks(64) {
        let mut met = bits(batch, |edge| edge.may_meet(from, to));
        while met != 0 {
            let edge = &batch[met.trailing_zeros() as usize];
            if edge.stops(rings, from, to) {
                return Some(edge);
            }
            met &= met - 1;
        }
    }
    None
}

impl Edge {
    /// A first sieve: true if the line through a leg crosses the edge or meets its first vertex.
    #[inline(always)]
    fn may_meet(&self, from: Point, to: Point) -> bool {
        let (a, b) = (orient(from, to, self.a), orient(from, to, self.b));
        (a == 0) | ((a ^ b) < 0)
    }

    /// Settles plain misses and crossings, and leaves a leg that only touches to the ring.
    #[inline(always)]
    fn stops(&self, rings: &[Ring], from: Point, to: Point) -> bool {
        let (a, b) = (orient(from, to, self.a), orient(from, to, self.b));
        let (start, end) = (orient(self.a, self.b, from), orient(self.a, self.b, to));
        if (a != 0) & (start != 0) {
            return (b != 0) & (end != 0) & ((a ^ b) & (start ^ end) < 0);
        }
        // Most legs end at a corner, which cannot stop them.
        (self.a != to || b == 0)
            && rings[usize::from(self.ring)].obstruction(self.index.into(), from, to).is_some()
    }
}

impl Cells {
    fn new(bounds: Bounds, edge_count: usize) -> Self {
        let size = Vector::between(bounds.low, bounds.high);
        let (width, height) = (size.x as f64 + 1.0, size.y as f64 + 1.0);
        let wanted = edge_count as f64 / 2.0;
        let side = (width * height / wanted).sqrt().max(width.max(height) / wanted);
        let counts = [width, height].map(|length| (length / side) as i32 + 1);
        Self { origin: bounds.low, per_pixel: 1.0 / side, counts }
    }

    /// Offers every cell that a segment touches, roughly from its start, until one is accepted.
    #[inline]
    fn any_along(&self, from: Point, to: Point, mut accept: impl FnMut(usize) -> bool) -> bool {
        let scaled = |point| {
            let offset = Vector::between(self.origin, point);
            [offset.x as f64 * self.per_pixel, offset.y as f64 * self.per_pixel]
        };
        let (mut from, mut to) = (scaled(from), scaled(to));
        let (mut counts, mut strides) = (self.counts, [1, self.counts[0]]);
        // Strips go across the longer axis, so that each has one or two of the cells.
        if (to[1] - from[1]).abs() > (to[0] - from[0]).abs() {
            (from, to) = ([from[1], from[0]], [to[1], to[0]]);
            (counts, strides) = ([counts[1], counts[0]], [strides[1], strides[0]]);
        }
        let slope = if to[0] == from[0] { 0.0 } else { (to[1] - from[1]) / (to[0] - from[0]) };
        let (low, high) = (from[0].min(to[0]), from[0].max(to[0]));
        let span = |low: f64, high: f64, count: i32| {
            (((low - SLACK) as i32).max(0), ((high + SLACK) as i32).min(count - 1))
        };
        let (first, last) = span(low, high, counts[0]);
        for step in first..last + 1 {
            let strip = if from[0] <= to[0] { step } else { first + last - step };
            let across = |along: f64| from[1] + (along - from[0]) * slope;
            let (near, far) = (f64::from(strip), f64::from(strip + 1));
            let a = across(if near > low { near } else { low });
            let b = across(if far < high { far } else { high });
            let (top, bottom) = if a < b { span(a, b, counts[1]) } else { span(b, a, counts[1]) };
            for cell in top..bottom + 1 {
                if accept((strip * strides[0] + cell * strides[1]) as usize) {
                    return true;
                }
            }
        }
        false
    }
}
