//! Shortest routes beside the `polyanya` crate, on the same polygons and queries.
//!
//! Only queries between free points that both answer with the same length are timed.

use crate::measure::cpu_ms;
use crate::table::{Table, count, figure};
use anyhow::{Context, Result, ensure};
use polyanya::{Mesh, Triangulation};
use serde_json::Value;
use std::hint::black_box;
use wayfarer_core::pathfinding::{
    Optimization, Outcome, Path, Point, Polygon, PolygonKind, Scene, StartPolicy,
};

/// The fastest of this many runs counts; the two sides take turns.
const RUNS: usize = 15;

/// How many of a room's queries are each timed as its first.
const FIRST_QUERIES: usize = 20;

struct Room {
    /// One contained polygon, then barred ones.
    polygons: Vec<Polygon>,
    queries: Vec<[Point; 2]>,
}

impl Room {
    fn scene(&self) -> Scene {
        Scene::new(&self.polygons).expect("the room is within the limits")
    }

    fn mesh(&self) -> Mesh {
        let ring = |polygon: &Polygon| polygon.points.iter().map(|&p| float(p).into()).collect();
        let mut rings: Vec<Vec<_>> = self.polygons.iter().map(ring).collect();
        let mut triangulation = Triangulation::from_outer_edges(&rings.remove(0));
        triangulation.add_obstacles(rings);
        triangulation.as_navmesh()
    }

    /// As polyanya's manual advises for fast queries.
    fn tuned_mesh(&self) -> Mesh {
        let mut mesh = self.mesh();
        while mesh.merge_polygons() {}
        mesh.bake();
        mesh
    }

    /// Keeps the queries that are the same task for both, and counts those that differ in length.
    fn keep_common_queries(&mut self) -> usize {
        let (scene, mesh, mut differing) = (self.scene(), self.tuned_mesh(), 0);
        let is_free = |point| {
            self.polygons.iter().all(|p| p.contains(point) == (p.kind == PolygonKind::Contained))
        };
        self.queries.retain(|&query| {
            let path = ours(&scene, query);
            if !query.into_iter().all(is_free) || path.outcome != Outcome::Arrived {
                return false;
            }
            let close = |length: f32| (f64::from(length) - path.length()).abs() < 0.05;
            let same = theirs(&mesh, query).is_some_and(close);
            differing += usize::from(!same);
            same
        });
        differing
    }
}

fn float(point: Point) -> [f32; 2] {
    [point.x as f32, point.y as f32]
}

fn ours(scene: &Scene, [start, target]: [Point; 2]) -> Path {
    let path = scene.find_path(start, target, Optimization::Shortest, StartPolicy::Leave);
    path.expect("the query is within the limits")
}

fn theirs(mesh: &Mesh, query: [Point; 2]) -> Option<f32> {
    let [from, to] = query.map(|point| polyanya::Coords::on_mesh(float(point).into()));
    mesh.path(from, to).map(|path| path.length)
}

/// The clean rooms of a scenes file. One with no contained polygon gets one around its display.
fn real_rooms(file: &std::path::Path) -> Result<Vec<Room>> {
    let point = |value: &Value| serde_json::from_value::<[i32; 2]>(value.clone()).map(Point::from);
    let list = |value: &Value| value.as_array().cloned().unwrap_or_default();
    let mut rooms = Vec::new();
    for line in std::fs::read_to_string(file).context(file.display().to_string())?.lines() {
        let scene: Value = serde_json::from_str(line)?;
        if scene["clean"] == false {
            continue;
        }
        let Point { x, y } = point(&[scene["width"].clone(), scene["height"].clone()].into())?;
        let mut polygons = vec![frame(x, y)];
        for polygon in list(&scene["polygons"]) {
            let points =
                list(&polygon["points"]).iter().map(point).collect::<Result<Vec<_>, _>>()?;
            if polygon["type"] == "contained" {
                polygons[0].points = points;
            } else {
                polygons.push(Polygon::new(PolygonKind::Barred, points));
            }
        }
        let mut queries = Vec::new();
        for query in list(&scene["queries"]).iter().filter(|query| query["optimization"] != 0) {
            queries.push([point(&query["start"])?, point(&query["end"])?]);
        }
        rooms.push(Room { polygons, queries });
    }
    Ok(rooms)
}

fn frame(width: i32, height: i32) -> Polygon {
    let (right, bottom) = (width + 50, height + 50);
    Polygon::new(PolygonKind::Contained, [[-50, -50], [right, -50], [right, bottom], [-50, bottom]])
}

/// Rooms of irregular obstacles, one to a square of a grid, with queries between random points.
fn generated_rooms(vertices: usize, room_count: usize) -> Vec<Room> {
    const SQUARE: i32 = 100;
    const CORNERS: usize = 7;
    let mut state = vertices as u64;
    let mut below = |bound: i32| {
        state = state.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        (state >> 33) as i32 % bound
    };
    let count = ((vertices - 4) / CORNERS) as i32;
    let columns = (count - 1).isqrt() + 1;
    let size = [columns, (count - 1) / columns + 1].map(|squares| squares * SQUARE);
    let mut room = || {
        let mut polygons = vec![frame(size[0], size[1])];
        for number in 0..count {
            let centre = [number % columns, number / columns].map(|i| i * SQUARE + 45 + below(11));
            let ring = (0..CORNERS).map(|corner| {
                let turn = (corner as f64 + f64::from(below(70)) / 100.0) / CORNERS as f64;
                let (sin, cos) = (turn * std::f64::consts::TAU).sin_cos();
                let radius = f64::from(20 + below(25));
                [centre[0] + (radius * cos) as i32, centre[1] + (radius * sin) as i32]
            });
            polygons.push(Polygon::new(PolygonKind::Barred, ring));
        }
        let queries = (0..400).map(|_| [0; 2].map(|_| size.map(&mut below).into())).collect();
        Room { polygons, queries }
    };
    (0..room_count).map(|_| room()).collect()
}

/// Microseconds for each job per query, on the first `most` queries of each room.
fn race<const N: usize>(
    rooms: &[Room],
    most: usize,
    jobs: [&dyn Fn(usize, [Point; 2]) -> bool; N],
) -> [f64; N] {
    let mut best = [f64::INFINITY; N];
    for _ in 0..RUNS {
        for (job, best) in jobs.iter().zip(&mut best) {
            let queries = rooms.iter().enumerate().flat_map(|(number, room)| {
                room.queries.iter().take(most).map(move |&query| (number, query))
            });
            let answer = |(number, query)| black_box(job(number, black_box(query)));
            let (count, ms) = cpu_ms(|| queries.map(answer).fold(0, |count, _| count + 1));
            *best = best.min(ms * 1000.0 / f64::from(count));
        }
    }
    best
}

fn report(name: &str, mut rooms: Vec<Room>) -> Result<String> {
    let differing: usize = rooms.iter_mut().map(Room::keep_common_queries).sum();
    let queries: usize = rooms.iter().map(|room| room.queries.len()).sum();
    ensure!(queries > 0, "{name}: no query is the same task for both");
    let found = |scene: &Scene, query| black_box(ours(scene, query)).outcome == Outcome::Arrived;
    let scenes: Vec<Scene> = rooms.iter().map(Room::scene).collect();
    let plain: Vec<Mesh> = rooms.iter().map(Room::mesh).collect();
    let tuned: Vec<Mesh> = rooms.iter().map(Room::tuned_mesh).collect();
    let warm = race(
        &rooms,
        usize::MAX,
        [
            &|room, query| found(&scenes[room], query),
            &|room, query| theirs(&plain[room], query).is_some(),
            &|room, query| theirs(&tuned[room], query).is_some(),
        ],
    );
    let cold = race(
        &rooms,
        FIRST_QUERIES,
        [
            &|room, query| found(&rooms[room].scene(), query),
            &|room, query| theirs(&rooms[room].mesh(), query).is_some(),
            &|room, query| theirs(&rooms[room].tuned_mesh(), query).is_some(),
        ],
    );
    // Each column has whichever of its two meshes serves polyanya better.
    let cells = |[ours, plain, tuned]: [f64; 3]| {
        let (theirs, ratio) = (plain.min(tuned), plain.min(tuned) / ours);
        format!("{} | {} | {ratio:.1}", figure(ours), figure(theirs))
    };
    let (queries, warm, cold) = (count(queries), cells(warm), cells(cold));
    Ok(format!("{name} | {queries} | {differing} | {warm} | {cold}"))
}

pub fn run() -> Result<Table> {
    let mut table = Table::new(
        "Scenes | Queries | Left out | Warm query, µs | polyanya | Times faster \
         | Set-up and first query, µs | polyanya | Times faster",
    );
    if let Some(file) = crate::test_data("pathfinding/sierra-rooms.jsonl") {
        let rooms = real_rooms(&file)?;
        table.row(report(&format!("{} real rooms", rooms.len()), rooms)?);
    }
    table.row(report("200 vertices", generated_rooms(200, 8))?);
    table.row(report("2,000 vertices", generated_rooms(2000, 2))?);
    Ok(table)
}
