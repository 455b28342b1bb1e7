//! Shortest routes: A* over the legs that touch a corner at each end without entering it.
//!
//! A route passes a corner with the obstacle on its left or on its right, and each of those is a
//! node. A node's legs are found when a search first leaves it, and kept for later searches.

use super::Point;
use super::active::Active;
use super::geometry::{Place, Vector, distance, orient};
use super::grid::Grid;
use super::ring::Ring;
use std::borrow::Cow;
use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};

/// The number of legs can grow with the square of the number of corners; 16 MB of them are kept.
const KEPT_LINKS: usize = 1 << 23;

/// Up to this many nodes, the queue is a plain list.
const FEW_NODES: usize = 96;

/// The graph for one set of active rings.
#[derive(Debug)]
pub(super) struct Graph {
    grid: Grid,
    corners: Vec<Corner>,
    /// The nodes that a leg leads to from each node. A node is twice the corner's number, plus one with the obstacle on the right.
    links: Vec<OnceLock<Box<[u16]>>>,
    link_count: AtomicUsize,
}

#[derive(Clone, Copy, Debug)]
struct Corner {
    point: Point,
    /// Its two edges, as offsets from it. Zero on an outline that meets itself, where any turn
    /// may be needed.
    arms: [Point; 2],
}

impl Corner {
    /// Whether a line through the corner has the obstacle to its left, and to its right.
    #[inline]
    fn sides(&self, heading: Vector) -> [bool; 2] {
        let side = |arm| heading.cross(Vector::between(Point::new(0, 0), arm));
        let (a, b) = (side(self.arms[0]), side(self.arms[1]));
        [(a | b) >= 0, (-a | -b) >= 0]
    }
}

/// What a search knows of a node.
#[derive(Clone, Copy)]
struct Visit {
    cost: f64,
    /// `None` for the start.
    previous: Option<u16>,
    done: bool,
}

/// A place in the queue: the estimated length of a route, with its lowest bits given to the node
/// and to whether the leg to it, straight from the start, has yet to be tested.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Ticket(Reverse<u64>);

// A rescue at most triples a ring's vertices.
const _: () = assert!(2 * 3 * crate::limits::POLYGON_VERTICES.most <= Ticket::UNTESTED);

impl Ticket {
    const UNTESTED: u64 = 1 << 16;

    fn new(estimate: f64, node: usize, flag: u64) -> Self {
        Self(Reverse(estimate.to_bits() & !(2 * Self::UNTESTED - 1) | flag | node as u64))
    }

    fn node(self) -> usize {
        (self.0.0 % Self::UNTESTED) as usize
    }

    fn is_untested(self) -> bool {
        self.0.0 & Self::UNTESTED != 0
    }
}

/// Tickets, lowest estimate first.
enum Queue {
    /// Scanning a short list has no branches to mispredict, which makes it the quicker.
    List(Vec<Ticket>),
    Heap(BinaryHeap<Ticket>),
}

impl Queue {
    fn new(tickets: Vec<Ticket>, node_count: usize) -> Self {
        if node_count <= FEW_NODES { Self::List(tickets) } else { Self::Heap(tickets.into()) }
    }

    #[inline]
    fn push(&mut self, ticket: Ticket) {
        match self {
            Self::List(list) => list.push(ticket),
            Self::Heap(heap) => heap.push(ticket),
        }
    }

    #[inline]
    fn pop(&mut self) -> Option<Ticket> {
        match self {
            Self::List(list) => {
                let mut best = list.pop()?;
                for ticket in list {
                    (best, *ticket) = (best.max(*ticket), best.min(*ticket));
                }
                Some(best)
            }
            Self::Heap(heap) => heap.pop(),
        }
    }
}

impl Graph {
    pub fn new(active: &Active) -> Self {
        let mut corners = Vec::with_capacity(active.rings().map(|ring| ring.points.len()).sum());
        let irregular: Vec<&Ring> = active.rings().filter(|ring| !ring.simple).collect();
        for ring in active.rings() {
            for [before, point, after] in (0..ring.points.len()).map(|index| ring.around(index)) {
                if ring.bans_vertex(point) {
                    continue;
                }
                if !ring.simple || irregular.iter().any(|r| r.locate(point) == Place::Outline) {
                    corners.push(Corner { point, arms: Default::default() });
                } else if orient(before, point, after) > 0 {
                    let arms =
                        [before, after].map(|end| Point::new(end.x - point.x, end.y - point.y));
                    corners.push(Corner { point, arms });
                }
            }
        }
        let links = (0..2 * corners.len()).map(|_| OnceLock::new()).collect();
        Self { grid: Grid::new(active), corners, links, link_count: AtomicUsize::new(0) }
    }

    /// Appends the turns of the shortest route between two free points, and tells whether there
    /// is a route. `rings` are all of the scene's.
    pub fn search(
        &self,
        rings: &[Ring],
        start: Point,
        goal: Point,
        turns: &mut Vec<Point>,
    ) -> bool {
        let (mut from_start, mut from_goal) =
            (self.grid.view(rings, start), self.grid.view(rings, goal));
        if from_start.sees(goal) {
            return true;
        }
        // Most legs from the start lead too far astray to come up, so none is tested before then.
        let mut tickets = Vec::with_capacity(self.links.len());
        self.each_tangent(start, |node, point| {
            let estimate = distance(start, point) + distance(point, goal);
            tickets.push(Ticket::new(estimate, node, Ticket::UNTESTED));
        });
        let mut queue = Queue::new(tickets, self.links.len());
        let unseen = Visit { cost: f64::INFINITY, previous: None, done: false };
        let mut visits = vec![unseen; self.links.len()];
        while let Some(ticket) = queue.pop() {
            let node = ticket.node();
            let corner = &self.corners[node / 2];
            if visits[node].done {
                continue;
            }
            if ticket.is_untested() {
                if corner.point == start || !from_start.sees(corner.point) {
                    continue;
                }
                visits[node] = Visit { cost: distance(start, corner.point), ..unseen };
            }
            visits[node].done = true;
            // The estimate is exact for a node that sees the goal, and no other is lower.
            if corner.sides(Vector::between(corner.point, goal))[node % 2]
                && from_goal.sees(corner.point)
            {
                let first = turns.len();
                let previous = |&node: &usize| visits[node].previous.map(usize::from);
                let nodes = std::iter::successors(Some(node), previous);
                turns.extend(nodes.map(|node| self.corners[node / 2].point));
                turns[first..].reverse();
                return true;
            }
            let so_far = visits[node].cost;
            for next in self.links(rings, node).iter().map(|&next| usize::from(next)) {
                let point = self.corners[next / 2].point;
                let cost = so_far + distance(corner.point, point);
                let visit = &mut visits[next];
                if cost < visit.cost && !visit.done {
                    (visit.cost, visit.previous) = (cost, Some(node as u16));
                    let estimate = cost + distance(point, goal);
                    queue.push(Ticket::new(estimate, next, 0));
                }
            }
        }
        false
    }

    fn links(&self, rings: &[Ring], node: usize) -> Cow<'_, [u16]> {
        if let Some(links) = self.links[node].get() {
            return Cow::Borrowed(links);
        }
        let corner @ Corner { point: from, .. } = self.corners[node / 2];
        let (mut view, mut links) = (self.grid.view(rings, from), Vec::new());
        self.each_tangent(from, |next, point| {
            if corner.sides(Vector::between(from, point))[node % 2]
                && point != from
                && view.sees(point)
            {
                links.push(next as u16);
            }
        });
        if self.link_count.load(Ordering::Relaxed) > KEPT_LINKS {
            return links.into();
        }
        self.link_count.fetch_add(links.len(), Ordering::Relaxed);
        Cow::Borrowed(self.links[node].get_or_init(|| links.into()))
    }

    /// Offers each node that a line from a point would touch, those at the point itself too.
    #[inline]
    fn each_tangent(&self, from: Point, mut offer: impl FnMut(usize, Point)) {
        const BATCH: usize = 32;
        // Whether a corner is touched is as hard to predict as a coin, so bits stand in for branches.
        for (batch, corners) in self.corners.chunks(BATCH).enumerate() {
            let mut touched = 0u64;
            for corner in corners.iter().rev() {
                let [left, right] = corner.sides(Vector::between(from, corner.point));
                touched = touched << 2 | u64::from(right) << 1 | u64::from(left);
            }
            while touched != 0 {
                let node = 2 * BATCH * batch + touched.trailing_zeros() as usize;
                touched &= touched - 1;
                offer(node, self.corners[node / 2].point);
            }
        }
    }
}
