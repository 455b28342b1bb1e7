//! Seeded random scenes. Small displays make touching, collinear and border cases common.

use super::brute::{Rules, xy};
use rand::rngs::Xoshiro256PlusPlus as Rng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use wayfarer_core::pathfinding::PolygonKind::{Barred, Contained, NearPoint, Total};
use wayfarer_core::pathfinding::{
    MAX_COORDINATE, Optimization, Outcome, Path, Point, Polygon, Scene, StartPolicy,
};

#[derive(Clone, Debug)]
pub struct Room {
    pub polygons: Vec<Polygon>,
    pub size: [u32; 2],
}

#[derive(Clone, Copy, Debug)]
pub struct Query {
    pub ends: [Point; 2],
    pub optimization: Optimization,
    pub policy: StartPolicy,
}

impl Query {
    pub fn ask(self, scene: &Scene) -> Path {
        scene.find_path(self.ends[0], self.ends[1], self.optimization, self.policy).unwrap()
    }
}

impl Room {
    pub fn scene(&self) -> Scene {
        Scene::with_display(&self.polygons, self.size[0], self.size[1]).unwrap()
    }

    pub fn rules(&self, query: Query) -> Rules {
        let (size, ends) = (self.size.map(i64::from), query.ends.map(xy));
        Rules::new(&self.polygons, size, ends, query.optimization, query.policy)
    }

    /// One in eight has enough edges to be sorted into cells.
    pub fn random(rng: &mut Rng) -> Self {
        let large = rng.random_ratio(1, 8);
        let (side, count) = if large { (48, 14) } else { (20, rng.random_range(1..5)) };
        let mut polygons: Vec<Polygon> = (0..count)
            .map(|_| {
                let kind = *[Barred, Barred, Barred, NearPoint, Total].choose(rng).unwrap();
                let centre = [0; 2].map(|_| rng.random_range(0..side));
                Polygon::new(kind, random_ring(rng, centre, 7, side))
            })
            .collect();
        for _ in 0..*[0, 0, 1, 1, 1, 2].choose(rng).unwrap() {
            let ring = random_ring(rng, [side / 2; 2], side * 2 / 3, side);
            polygons.insert(rng.random_range(0..=polygons.len()), Polygon::new(Contained, ring));
        }
        Self { polygons, size: [side as u32; 2] }
    }

    pub fn random_query(&self, rng: &mut Rng) -> Query {
        let ends = [0; 2].map(|_| {
            let vertex = self.polygons.choose(rng).and_then(|polygon| polygon.points.choose(rng));
            let anywhere = self.size.map(|side| rng.random_range(-2..side as i32 + 2)).into();
            vertex.copied().filter(|_| rng.random_ratio(1, 5)).unwrap_or(anywhere)
        });
        let policy = *[StartPolicy::Leave, StartPolicy::Ignore].choose(rng).unwrap();
        Query { ends, optimization: Optimization::from_level(rng.random_range(0..3)), policy }
    }
}

/// A box, a star, or any few points at all; at times pressed against the border.
fn random_ring(rng: &mut Rng, centre: [i32; 2], reach: i32, side: i32) -> Vec<[i32; 2]> {
    let offsets: Vec<[i32; 2]> = match rng.random_range(0..4) {
        0 => {
            let [x, y] = [0; 2].map(|_| rng.random_range(reach / 4..=reach));
            vec![[-x, -y], [x, -y], [x, y], [-x, y]]
        }
        1 => (0..rng.random_range(0..7))
            .map(|_| [0; 2].map(|_| rng.random_range(-2..=2) * (reach / 2)))
            .collect(),
        _ => [[3, 0], [2, 2], [0, 3], [-2, 2], [-3, 0], [-2, -2], [0, -3], [2, -2]]
            .into_iter()
            .filter_map(|way| {
                let length = rng.random_range(reach / 3..=reach);
                rng.random_ratio(3, 4).then(|| way.map(|part| part * length / 3))
            })
            .collect(),
    };
    let range = if rng.random() { 0..=side - 1 } else { -side..=2 * side };
    let place = |axis: usize, by: i32| (centre[axis] + by).clamp(*range.start(), *range.end());
    offsets.into_iter().map(|[x, y]| [place(0, x), place(1, y)]).collect()
}

/// Checks a path against the brute-force solver, and names the case for the tally.
fn check(room: &Room, query: Query, path: &Path) -> Result<&'static str, String> {
    let (rules, [start, target]) = (room.rules(query), query.ends.map(xy));
    let points: Vec<_> = path.points.iter().copied().map(xy).collect();
    let expect = |expected: &[_], outcome, case| {
        let same = points == expected && path.outcome == outcome;
        if same { Ok(case) } else { Err(format!("expected {expected:?}, {outcome:?}")) }
    };
    let outcome = |end| if end == target { Outcome::Arrived } else { Outcome::StoppedShort };
    let (Some(from), displacers) = rules.settle(start) else {
        return expect(&[start, start], Outcome::Unreachable, "no free pixel");
    };
    if query.optimization == Optimization::Straight {
        let stop = if displacers.is_empty() { rules.stop(start, target) } else { from };
        return expect(&[start, stop], outcome(stop), "straight");
    }
    let (to, displacers) = rules.settle(target);
    let best = to.and_then(|to| rules.shortest(from, to));
    let optional = |(_, route): &(f64, Vec<_>)| rules.is_slack(route);
    let binding = best.filter(|best| !(optional(best) && path.outcome == Outcome::Unreachable));
    let (Some(best), Some(to)) = (binding, to) else {
        return expect(&[start, from], Outcome::Unreachable, "unreachable");
    };
    let end = if displacers.iter().all(|&kind| kind == NearPoint) { target } else { to };
    let mut route = points.clone();
    route.dedup();
    let route = &route[usize::from(from != start)..route.len() - usize::from(end != to)];
    let legal = route.first() == Some(&from) && route.last() == Some(&to) && rules.allows(route);
    let gap =
        |a: [i64; 2], b: [i64; 2]| (((a[0] - b[0]).pow(2) + (a[1] - b[1]).pow(2)) as f64).sqrt();
    let excess = path.length() - gap(start, from) - gap(to, end) - best.0;
    let ends = points[0] == start && points.last() == Some(&end) && path.outcome == outcome(end);
    if legal && ends && (excess.abs() < 1e-6 || optional(&best)) {
        return Ok(if route.len() > 2 { "turning" } else { "direct" });
    }
    Err(format!("expected {best:?}, then {end:?}"))
}

/// `WAYFARER_PATH_SEEDS`, set when building, asks for a longer run.
pub fn seeds() -> std::ops::Range<u64> {
    0..option_env!("WAYFARER_PATH_SEEDS").map_or(500, |count| count.parse().unwrap())
}

#[test]
fn answers_are_those_of_a_brute_force_solver() {
    let mut cases = Vec::new();
    for seed in seeds() {
        let rng = &mut Rng::seed_from_u64(seed);
        let room = Room::random(rng);
        let scene = room.scene();
        for _ in 0..10 {
            let query = room.random_query(rng);
            let path = query.ask(&scene);
            match check(&room, query, &path) {
                Ok(case) => cases.push(case),
                Err(why) => panic!("seed {seed}: {why}\n{path:?}\n{query:?}\n{room:?}"),
            }
        }
    }
    for case in ["straight", "unreachable", "direct", "turning"] {
        assert!(cases.iter().filter(|seen| **seen == case).count() > 50, "too few are {case}");
    }
}

#[test]
fn winding_first_vertex_and_repeats_change_nothing() {
    for seed in seeds() {
        let rng = &mut Rng::seed_from_u64(seed);
        let room = Room::random(rng);
        let mut other = room.clone();
        for points in other.polygons.iter_mut().map(|p| &mut p.points).filter(|p| !p.is_empty()) {
            let [first, repeated] = [0; 2].map(|_| rng.random_range(0..points.len()));
            points.insert(repeated, points[repeated]);
            points.rotate_left(first);
            if rng.random() {
                points.reverse();
            }
        }
        let scenes = [room.scene(), other.scene()];
        for _ in 0..10 {
            let query = room.random_query(rng);
            let [a, b] = scenes.each_ref().map(|scene| query.ask(scene));
            assert_eq!((a.points.last(), a.outcome), (b.points.last(), b.outcome), "seed {seed}");
            assert!((a.length() - b.length()).abs() < 1e-6, "seed {seed}: {a:?} {b:?}");
        }
    }
}

#[test]
fn earlier_queries_change_nothing() {
    for seed in 0..60 {
        let rng = &mut Rng::seed_from_u64(seed);
        let room = Room::random(rng);
        let used = room.scene();
        for _ in 0..40 {
            let query = room.random_query(rng);
            assert_eq!(query.ask(&used), query.ask(&room.scene()), "seed {seed}");
        }
    }
}

#[test]
fn the_largest_coordinates_do_not_overflow() {
    let values = [-MAX_COORDINATE, 1 - MAX_COORDINATE, 0, 7, MAX_COORDINATE - 1, MAX_COORDINATE];
    for seed in 0..150 {
        let rng = &mut Rng::seed_from_u64(seed);
        let mut point = || Point::from([0; 2].map(|_| *values.choose(rng).unwrap()));
        let polygons =
            [Barred, NearPoint, Contained].map(|kind| Polygon::new(kind, [0; 4].map(|_| point())));
        let scene = Scene::new(&polygons[..=seed as usize % 3]).unwrap();
        for level in [0, 1, 0, 1] {
            let (ends, optimization) = ([point(), point()], Optimization::from_level(level));
            let path = Query { ends, optimization, policy: StartPolicy::Leave }.ask(&scene);
            let end = path.points[path.points.len() - 1];
            assert!(end.x.abs().max(end.y.abs()) <= MAX_COORDINATE, "seed {seed}");
            assert_eq!(path.points[0], ends[0]);
        }
    }
}
