//! The rules of walking, applied as literally and slowly as can be. Only for small coordinates.

use wayfarer_core::pathfinding::PolygonKind::{Barred, Contained, NearPoint, Total};
use wayfarer_core::pathfinding::{Optimization, Point, Polygon, PolygonKind, StartPolicy};

pub type Xy = [i64; 2];

pub fn xy(point: Point) -> Xy {
    [point.x.into(), point.y.into()]
}

fn cross(a: Xy, b: Xy, c: Xy) -> i64 {
    (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])
}

fn dot(a: Xy, b: Xy, c: Xy) -> i64 {
    (b[0] - a[0]) * (c[0] - a[0]) + (b[1] - a[1]) * (c[1] - a[1])
}

fn on_segment(a: Xy, b: Xy, p: Xy) -> bool {
    cross(a, b, p) == 0 && a.min(b) <= p && p <= a.max(b)
}

fn scaled(p: Xy, by: i64) -> Xy {
    p.map(|value| value * by)
}

fn distance(a: Xy, b: Xy) -> f64 {
    (dot(a, b, b) as f64).sqrt()
}

/// The point `part / whole` of the way from `a` to `b`, times `whole`.
fn between(a: Xy, b: Xy, (part, whole): (i64, i64)) -> Xy {
    [0, 1].map(|axis| a[axis] * whole + (b[axis] - a[axis]) * part)
}

fn snaps(p: Xy, whole: i64) -> [Xy; 5] {
    let [x, y] = p.map(|value| value.div_euclid(whole));
    let rounded = p.map(|value| (2 * value + whole).div_euclid(2 * whole));
    [rounded, [x, y], [x + 1, y], [x + 1, y + 1], [x, y + 1]]
}

struct Shape {
    kind: PolygonKind,
    points: Vec<Xy>,
}

impl Shape {
    fn edges(&self) -> impl Iterator<Item = (Xy, Xy)> {
        self.points.iter().copied().zip(self.points.iter().copied().cycle().skip(1))
    }

    fn corners(&self) -> impl Iterator<Item = [Xy; 3]> {
        let count = self.points.len();
        (0..count).map(move |i| [i + count - 1, i, i + 1].map(|i| self.points[i % count]))
    }

    /// 1 inside, 0 on the outline, -1 outside, for the point `p / scale`.
    fn locate(&self, p: Xy, scale: i64) -> i64 {
        let mut place = -1;
        for (a, b) in self.edges().map(|(a, b)| (scaled(a, scale), scaled(b, scale))) {
            if on_segment(a, b, p) {
                return 0;
            }
            if (a[0] > p[0]) != (b[0] > p[0]) && (cross(a, b, p) > 0) == (b[0] > a[0]) {
                place = -place;
            }
        }
        place
    }

    fn forbids(&self, p: Xy, scale: i64) -> bool {
        self.locate(p, scale) == if self.kind == Contained { -1 } else { 1 }
    }
}

/// The polygons that are active for one query.
pub struct Rules {
    shapes: Vec<Shape>,
    size: Xy,
    /// The rescue option's leave to turn at, and pass through, vertices on the border.
    pub open_vertices: bool,
}

impl Rules {
    pub fn new(
        polygons: &[Polygon],
        size: Xy,
        [start, target]: [Xy; 2],
        optimization: Optimization,
        policy: StartPolicy,
    ) -> Self {
        let mut rules = Self { shapes: Vec::new(), size, open_vertices: false };
        for polygon in polygons {
            let points = polygon.points.iter().copied().map(xy).collect();
            let mut shape = Shape { kind: polygon.kind, points };
            let idle = |[a, b, c]: [Xy; 3]| {
                a == b || (b != c && on_segment(a, c, b) && !rules.on_border(b, b))
            };
            let first_idle = |shape: &Shape| shape.corners().position(idle);
            while let Some(index) = first_idle(&shape).filter(|_| shape.points.len() > 1) {
                shape.points.remove(index);
            }
            let ([x, y], holds) = (start, |p| shape.locate(p, 1) >= 0);
            let active = match (shape.kind, optimization == Optimization::Straight) {
                (Total, true) => false,
                (Total, false) | (NearPoint, true) => !holds(start) && !holds(target),
                (NearPoint, false) => true,
                (Barred, _) => policy == StartPolicy::Leave || shape.locate(start, 1) != 1,
                (Contained, _) => {
                    [start, [x - 1, y], [x + 1, y], [x, y - 1], [x, y + 1]].into_iter().any(holds)
                }
            };
            rules.shapes.extend(active.then_some(shape));
        }
        rules
    }

    fn on_border(&self, a: Xy, b: Xy) -> bool {
        (0..2).any(|axis| a[axis] == b[axis] && [0, self.size[axis] - 1].contains(&a[axis]))
    }

    fn is_free(&self, p: Xy) -> bool {
        !self.shapes.iter().any(|shape| shape.forbids(p, 1))
    }

    /// Whether the leg from `a` to `b / scale` is legal.
    fn is_legal(&self, a: Xy, b: Xy, scale: i64) -> bool {
        let a = scaled(a, scale);
        self.shapes.iter().all(|shape| {
            let apart = |a, b, c, d| cross(a, b, c).signum() * cross(a, b, d).signum() < 0;
            let mut stops = vec![a, b];
            for (c, d) in shape.edges() {
                let sealed = !self.open_vertices && self.on_border(c, c);
                let sealed_edge = self.on_border(c, d);
                let (c, d) = (scaled(c, scale), scaled(d, scale));
                let passed = on_segment(a, b, c) && c != a && c != b;
                let along = a != b && on_segment(c, d, a) && on_segment(c, d, b);
                let banned = shape.kind != Contained && (passed && sealed || along && sealed_edge);
                if banned || apart(a, b, c, d) && apart(c, d, a, b) {
                    return false;
                }
                stops.extend(passed.then_some(c));
            }
            stops.sort_unstable();
            !stops.windows(2).any(|p| shape.forbids(between(p[0], p[1], (1, 2)), 2 * scale))
        })
    }

    pub fn allows(&self, route: &[Xy]) -> bool {
        let is_turn = |p: &Xy| self.turns().any(|turn| turn == *p);
        route.iter().skip(1).rev().skip(1).all(is_turn)
            && route.windows(2).all(|leg| self.is_legal(leg[0], leg[1], 1))
    }

    fn turns(&self) -> impl Iterator<Item = Xy> {
        let vertices = self.shapes.iter().flat_map(|shape| shape.points.iter().copied());
        vertices.filter(|&p| self.open_vertices || !self.on_border(p, p))
    }

    fn inner_edges(&self, shape: &Shape) -> Vec<(Xy, Xy)> {
        shape.edges().filter(|&(a, b)| !self.on_border(a, b)).collect()
    }

    /// The pixel that stands for an end, and the kinds of the polygons that displaced it.
    pub fn settle(&self, p: Xy) -> (Option<Xy>, Vec<PolygonKind>) {
        let displaces = |shape: &&Shape| {
            let on_inner = self.inner_edges(shape).iter().any(|&(a, b)| on_segment(a, b, p));
            shape.forbids(p, 1) || (shape.kind != Contained && shape.locate(p, 1) == 0 && !on_inner)
        };
        let displacers: Vec<&Shape> = self.shapes.iter().filter(displaces).collect();
        if displacers.is_empty() {
            return (Some(p), Vec::new());
        }
        let mut candidates = displacers.iter().flat_map(|shape| self.near_points(shape, p));
        let pixel = candidates.find(|&q| self.is_free(q)).or_else(|| {
            let all =
                (1..self.size[1] - 1).flat_map(|y| (1..self.size[0] - 1).map(move |x| [x, y]));
            all.filter(|&q| self.is_free(q)).min_by_key(|&q| dot(p, q, q))
        });
        (pixel, displacers.iter().map(|shape| shape.kind).collect())
    }

    fn near_points(&self, shape: &Shape, p: Xy) -> [Xy; 5] {
        let inner = self.inner_edges(shape);
        let edges = if inner.is_empty() { shape.edges().collect() } else { inner };
        let feet = edges.into_iter().map(|(a, b)| {
            let whole = dot(a, b, b).max(1);
            (between(a, b, (dot(a, b, p).clamp(0, whole), whole)), whole)
        });
        let key = |(foot, whole): (Xy, i64), other: i64| {
            let squared = i128::from(dot(scaled(p, whole), foot, foot)) * i128::from(other * other);
            (squared, foot[1] * other, foot[0] * other)
        };
        let (foot, whole) = feet.min_by(|&a, &b| key(a, b.1).cmp(&key(b, a.1))).unwrap();
        snaps(foot, whole)
    }

    /// The shortest chain of legal legs, slack turns included, with its length.
    pub fn shortest(&self, from: Xy, to: Xy) -> Option<(f64, Vec<Xy>)> {
        let mut open: Vec<(f64, Vec<Xy>, Xy)> = vec![(0.0, Vec::new(), from)];
        open.extend(self.turns().chain([to]).map(|p| (f64::INFINITY, Vec::new(), p)));
        loop {
            open.sort_by(|a, b| b.0.total_cmp(&a.0));
            let (length, mut route, here) = open.pop().filter(|next| next.0.is_finite())?;
            route.push(here);
            if here == to {
                return Some((length, route));
            }
            for other in &mut open {
                let length = length + distance(here, other.2);
                if length < other.0 - 1e-9 && self.is_legal(here, other.2, 1) {
                    (other.0, other.1) = (length, route.clone());
                }
            }
        }
    }

    /// Whether the route may owe a turn to the ban on border vertices, which makes it optional.
    pub fn is_slack(&self, route: &[Xy]) -> bool {
        let wraps = |turn: &[Xy]| {
            let side = cross(turn[0], turn[1], turn[2]).signum();
            let within = |arm| [0, 1].map(|leg| cross(turn[leg], turn[leg + 1], arm) * side);
            self.shapes.iter().any(|shape| {
                shape.corners().any(|[a, b, c]| {
                    let fits = [within(a), within(c)].concat().iter().all(|&side| side >= 0);
                    let between_arms = [0, 1].map(|axis| 9998 * b[axis] + a[axis] + c[axis]);
                    let juts = cross(a, b, c) == 0 || shape.forbids(between_arms, 10_000);
                    b == turn[1] && side != 0 && fits && juts
                })
            })
        };
        let vertices = self.shapes.iter().flat_map(|shape| &shape.points);
        vertices.count() != self.turns().count() && !route.windows(3).all(wraps)
    }

    /// Where a key press ends, from a start that is not displaced.
    pub fn stop(&self, from: Xy, to: Xy) -> Xy {
        let mut shares = vec![(0, 1), (1, 1)];
        for (a, b) in self.shapes.iter().flat_map(Shape::edges) {
            let (before, after) = (cross(a, b, from), cross(a, b, to));
            shares.push((before * (before - after).signum(), (before - after).abs()));
            shares.push((dot(from, to, a), dot(from, to, to)));
        }
        shares.retain(|&(part, whole)| whole > 0 && (0..=whole).contains(&part));
        shares.sort_by(|a, b| (b.0 * a.1).cmp(&(a.0 * b.1)));
        let legal = |&share: &(i64, i64)| self.is_legal(from, between(from, to, share), share.1);
        let share = shares.into_iter().find(legal).unwrap();
        let fits = |&pixel: &Xy| self.is_free(pixel) && self.is_legal(from, pixel, 1);
        snaps(between(from, to, share), share.1).into_iter().find(fits).unwrap_or(from)
    }
}
