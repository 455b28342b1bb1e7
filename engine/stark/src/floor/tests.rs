//! Floors drawn by hand, and seeded random ones checked against plain edge connectivity.

use super::*;
use glam::{vec2, vec3};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

/// Squares of side 100, two faces each, wherever a row has a `#`. The height is a tenth of x.
fn tiles(rows: &[&str]) -> (Vec<Vec3>, Vec<[i16; 3]>) {
    let width = rows[0].len() + 1;
    let vertices = (0..width * (rows.len() + 1))
        .map(|i| vec3((i % width * 100) as f32, (i / width * 100) as f32, (i % width * 10) as f32));
    let mut faces = Vec::new();
    for (y, row) in rows.iter().enumerate() {
        for (x, _) in row.match_indices('#') {
            let (a, d) = ((y * width + x) as i16, ((y + 1) * width + x) as i16);
            faces.extend([[a, a + 1, d + 1], [a, d, d + 1]]);
        }
    }
    (vertices.collect(), faces)
}

fn tiled(rows: &[&str]) -> (Floor, Edges) {
    let (vertices, faces) = tiles(rows);
    let floor = Floor::new(&vertices, &faces).unwrap();
    let edges = floor.all_open();
    (floor, edges)
}

fn at(x: f32, y: f32) -> Vec3 {
    vec3(x, y, x / 10.0)
}

/// Moves as the walker does, in single precision, and checks the face under every step.
#[track_caller]
fn walk(floor: &Floor, edges: &Edges, from: Vec3, waypoints: &[Vec3]) {
    let mut here = from.truncate();
    for target in waypoints.iter().map(|waypoint| waypoint.truncate()) {
        while here != target {
            let way = target - here;
            here = if way.length() <= 3.3 { target } else { here + way.normalize() * 3.3 };
            assert!(floor.open_face_at(edges, here).is_some(), "{here} on {from} {waypoints:?}");
        }
    }
}

#[test]
fn edges_are_numbered_as_saves_list_them() {
    let (vertices, _) = tiles(&["#"]);
    let floor = Floor::new(&vertices, &[[0, 0, 0], [0, 1, 3], [0, 2, 3], [0, 9, -1]]).unwrap();
    assert_eq!((floor.face_count(), floor.edge_count()), (4, 5));
    let mut edges = Edges::default();
    floor.set_face(&mut edges, 2, false);
    // (3,0) (0,1) (1,3), then (0,2) (2,3).
    assert_eq!(edges.flags(), [false, true, true, false, false]);
    let open = [0, 1, 2, 3, 4].map(|face| floor.is_face_open(&edges, face));
    assert_eq!(open, [false, true, false, false, false]);
    assert_eq!((floor.centre(0), floor.corners(3)), (None, None));
}

#[test]
fn a_point_on_an_edge_belongs_to_the_first_open_face() {
    let (floor, mut edges) = tiled(&["#"]);
    assert_eq!(floor.face_at(&edges, vec2(50.0, 50.0)), Some(0));
    assert_eq!(floor.face_at(&edges, vec2(0.0, 50.0)), Some(1));
    assert_eq!(floor.face_at(&edges, vec2(-0.01, 50.0)), None);
    floor.set_face(&mut edges, 0, false);
    assert_eq!(floor.face_at(&edges, vec2(50.0, 50.0)), Some(1));
    assert_eq!(floor.face_at(&edges, vec2(60.0, 50.0)), Some(0));
    assert_eq!(floor.face_at(&edges, vec2(100.0, 50.0)), None);
    assert_eq!(floor.height_at(0, vec2(60.0, 50.0)), 6.0);
}

#[test]
fn a_segment_may_touch_a_wall_but_not_cross_it() {
    let (floor, edges) = tiled(&["##", "#."]);
    assert!(floor.is_clear(&edges, vec2(50.0, 150.0), vec2(150.0, 50.0)));
    assert!(!floor.is_clear(&edges, vec2(51.0, 150.0), vec2(150.0, 50.0)));
    assert!(!floor.is_clear(&edges, vec2(150.0, 150.0), vec2(160.0, 150.0)));
}

#[test]
fn a_click_that_misses_goes_to_a_centre_but_never_that_of_face_0() {
    let (floor, mut edges) = tiled(&["##"]);
    let click = |edges: &Edges, x, y| floor.click_goal(edges, vec3(x, y, 500.0), Vec3::NEG_Z);
    assert_eq!(click(&edges, 70.0, 20.0), Some(at(70.0, 20.0)));
    assert_eq!(click(&edges, 60.0, -20.0), floor.centre(1));
    assert_eq!(floor.click_goal(&edges, vec3(170.0, 20.0, 500.0), Vec3::Z), floor.centre(2));
    floor.set_face(&mut edges, 2, false);
    assert_eq!(click(&edges, 170.0, 20.0), floor.centre(3));
}

#[test]
fn a_corner_touch_or_an_unwelded_seam_is_no_passage() {
    let (floor, edges) = tiled(&["#.", ".#"]);
    assert_eq!(floor.route(&edges, at(50.0, 50.0), at(150.0, 150.0)), None);
    assert!(floor.stride(&edges, at(50.0, 50.0), Vec2::ONE).x < 100.0);

    let (mut vertices, _) = tiles(&["#"]);
    vertices.push(vertices[0]);
    let floor = Floor::new(&vertices, &[[0, 1, 3], [4, 2, 3]]).unwrap();
    assert_eq!(floor.route(&floor.all_open(), at(70.0, 20.0), at(20.0, 70.0)), None);
}

#[test]
fn a_walk_starts_by_the_rules_of_the_original() {
    let (floor, mut edges) = tiled(&["##.#"]);
    // Off the floor she counts as being on face 0, however near the goal is.
    assert_eq!(floor.route(&edges, at(450.0, 50.0), at(370.0, 20.0)), None);
    let route = floor.route(&edges, at(250.0, 50.0), at(70.0, 20.0)).unwrap();
    assert_eq!((route[0].truncate(), route.len()), (vec2(199.75, 50.0), 2));
    floor.set_face(&mut edges, 0, false);
    assert_eq!(floor.route(&edges, at(250.0, 50.0), at(170.0, 20.0)), None);
    assert_eq!(floor.route(&edges, at(70.0, 20.0), at(170.0, 20.0)), None);
    // Opening a neighbour opens the shared edge, and so the face.
    floor.set_face(&mut edges, 3, true);
    assert_eq!(floor.route(&edges, at(70.0, 20.0), at(170.0, 20.0)), Some(vec![at(170.0, 20.0)]));
    assert_eq!(floor.route(&edges, at(70.0, 20.0), at(20.0, 70.0)), None);
}

#[test]
fn a_stride_ends_at_the_first_wall_and_does_not_slide() {
    let (floor, edges) = tiled(&["###", "#.#"]);
    let stop = floor.stride(&edges, at(50.0, 150.0), Vec2::X);
    assert!(stop.distance(at(99.75, 150.0)) < 0.02, "{stop}");
    assert_eq!(floor.stride(&edges, stop, Vec2::X), stop);
    assert_eq!(floor.stride(&edges, stop, Vec2::ONE), stop);
    assert!(floor.stride(&edges, stop, Vec2::NEG_Y).distance(at(99.75, 0.25)) < 0.02);
    assert!(floor.stride(&edges, at(10.0, 0.0), Vec2::X).distance(at(299.75, 0.0)) < 0.02);
}

#[test]
fn a_route_is_short_and_keeps_clear_of_corners() {
    let (floor, edges) = tiled(&["###", "#.#", "#.#"]);
    let route = floor.route(&edges, at(50.0, 250.0), at(250.0, 250.0)).unwrap();
    assert_eq!(route.len(), 3, "{route:?}");
    for (turn, corner) in route.iter().zip([vec2(100.0, 100.0), vec2(200.0, 100.0)]) {
        assert!((turn.truncate().distance(corner) - 10.0).abs() < 0.1, "{turn}");
        assert!(turn.y < 100.0 && (turn.z - turn.x / 10.0).abs() < 0.001, "{turn}");
    }
}

#[test]
fn a_closed_edge_between_open_faces_is_a_wall_even_at_its_bend() {
    let (floor, mut edges) = tiled(&["####", "####", "####", "####"]);
    let wall = [[at(200.0, 100.0), at(200.0, 200.0)], [at(200.0, 200.0), at(300.0, 300.0)]];
    for (open, edge) in edges.0.iter_mut().zip(&floor.edges) {
        *open = !wall.iter().any(|ends| ends.iter().all(|end| edge.ends.contains(end)));
    }
    let (from, to) = (at(150.0, 200.0), at(250.0, 200.0));
    let route = floor.route(&edges, from, to).unwrap();
    assert!(route.iter().any(|turn| (90.0..99.0).contains(&turn.y)), "{route:?}");
    assert!(floor.stride(&edges, from, Vec2::X).x < 200.0);
}

#[test]
fn a_ramp_that_passes_over_the_floor_is_walked_round_its_loop() {
    // A strip that winds one and a quarter times around the origin.
    let vertices: Vec<Vec3> = (0..22)
        .map(|i| {
            let (turn, radius) = ((i / 2) as f32, if i % 2 == 0 { 100.0 } else { 200.0 });
            let radius = radius + 7.0 * turn;
            (Vec2::from_angle(turn * std::f32::consts::FRAC_PI_4) * radius).extend(20.0 * turn)
        })
        .collect();
    let faces: Vec<[i16; 3]> = (0..20).map(|i| [i, i + 1, i + 2]).collect();
    let floor = Floor::new(&vertices, &faces).unwrap();
    let (edges, from, to) = (floor.all_open(), vec3(110.0, 5.0, 0.0), vec3(20.0, 250.0, 200.0));
    let route = floor.route(&edges, from, to).unwrap();
    assert!(route.iter().any(|turn| turn.y < -100.0), "{route:?}");
    walk(&floor, &edges, from, &route);
    // The outline of the upper turn is no wall to the lower.
    assert!(floor.stride(&edges, from, Vec2::X).x > 190.0);
}

#[test]
fn outlines_go_round_the_floor_and_its_holes() {
    let (floor, edges) = tiled(&["###.#", "#.#..", "###.."]);
    let sizes = |x| floor.outlines(&edges, vec2(x, 20.0)).iter().map(Vec::len).collect::<Vec<_>>();
    assert_eq!((sizes(50.0), sizes(600.0)), (vec![12, 4], vec![4]));
    let back = floor.nearest_open_point(&edges, at(110.0, 150.0)).unwrap();
    assert!(back.distance(at(99.75, 150.0)) < 0.001, "{back}");
}

/// A floor with holes, closed fields and reopened faces. `mess` is how far vertices stray: past
/// 25 faces fold over each other, and stray faces are added too.
fn random_floor(rng: &mut Xoshiro256PlusPlus, mess: f32) -> (Floor, Edges, Vec<[i16; 3]>) {
    let mut tile = || if rng.random_bool(0.85) { '#' } else { '.' };
    let rows: Vec<String> = (0..6).map(|_| (0..7).map(|_| tile()).collect()).collect();
    let (mut vertices, mut faces) = tiles(&rows.iter().map(String::as_str).collect::<Vec<_>>());
    let shift = vec3(rng.random_range(-4000..4000) as f32, -300.0, 0.0);
    for vertex in &mut vertices {
        let mut stray = || rng.random_range(-1.0..1.0) * mess;
        *vertex += shift + vec3(stray(), stray(), stray());
    }
    if mess > 25.0 {
        for _ in 0..6 {
            let [a, b, _] = faces[rng.random_range(0..faces.len())];
            faces.push([a, b, rng.random_range(0..vertices.len() as i16)]);
        }
    }
    let floor = Floor::new(&vertices, &faces).unwrap();
    let mut edges = floor.all_open();
    for _ in 0..rng.random_range(0..8) {
        let (first, open) = (rng.random_range(0..faces.len()), rng.random_bool(0.3));
        for face in first..first + rng.random_range(1..5) {
            floor.set_face(&mut edges, face, open);
        }
    }
    (floor, edges, faces)
}

/// A corner, the middle of an edge, or any point of some face.
fn random_point(rng: &mut Xoshiro256PlusPlus, floor: &Floor) -> Vec3 {
    let [a, b, c] = floor.corners(rng.random_range(0..floor.face_count())).unwrap_or_default();
    match rng.random_range(0..6) {
        0 => a,
        1 => a.midpoint(b),
        _ => a.lerp(b, rng.random()).lerp(c, rng.random()),
    }
}

/// Gives faces that open edges join the same label, from the file's own lists.
fn labels(faces: &[[i16; 3]], edges: &Edges) -> Vec<usize> {
    let mut first_users: Vec<([i16; 2], usize)> = Vec::new();
    let mut labels: Vec<usize> = (0..faces.len()).collect();
    for (face, &[a, b, c]) in faces.iter().enumerate().filter(|(_, face)| **face != [0; 3]) {
        for pair in [(c, a), (a, b), (b, c)].map(|(p, q)| [p.min(q), p.max(q)]) {
            match first_users.iter().position(|(known, _)| *known == pair) {
                None => first_users.push((pair, face)),
                Some(edge) if edges.flags()[edge] => {
                    let (old, new) = (labels[face], labels[first_users[edge].1]);
                    labels.iter_mut().filter(|label| **label == old).for_each(|label| *label = new);
                }
                Some(_) => {}
            }
        }
    }
    labels
}

#[test]
fn reachability_is_edge_connectivity_and_no_step_leaves_the_floor() {
    let mut counts = [0; 2];
    for seed in 0..option_env!("WAYFARER_PATH_SEEDS").map_or(240, |count| count.parse().unwrap()) {
        let rng = &mut Xoshiro256PlusPlus::seed_from_u64(seed);
        let mess = [0.0, 0.001, 24.0, 80.0][seed as usize % 4];
        let (floor, edges, faces) = random_floor(rng, mess);
        let labels = labels(&faces, &edges);
        // Where faces overlap, a closed one can lie over the open one that she walks on.
        let judge = if mess > 25.0 { floor.all_open() } else { edges.clone() };
        for _ in 0..12 {
            let (from, to) = (random_point(rng, &floor), random_point(rng, &floor));
            let start = floor.face_at(&edges, from.truncate());
            let goal = floor.open_face_at(&edges, to.truncate());
            let joined = goal.is_some_and(|goal| labels[goal] == labels[start.unwrap_or(0)]);
            let route = floor.route(&edges, from, to);
            assert_eq!(route.is_some(), joined, "seed {seed}: {from} to {to}");
            counts[usize::from(joined)] += 1;
            let Some(start) = start.filter(|&face| floor.is_face_open(&edges, face)) else {
                continue;
            };
            if let Some(route) = route {
                assert_eq!(route.last(), Some(&to));
                walk(&floor, &judge, from, &route);
                let spot = |point, face| route::Spot { point: flat(point), face };
                let by_polygons =
                    floor.shortest_turns(&edges, spot(from, start), spot(to, goal.unwrap()));
                assert!(by_polygons.is_some() || mess > 25.0, "seed {seed}: {from} to {to}");
            }
            let direction = vec2(rng.random_range(-1..=1) as f32, rng.random_range(-1..=1) as f32);
            let stop = floor.stride(&edges, from, direction);
            walk(&floor, &judge, from, &[stop]);
            if mess < 25.0 {
                let end = floor.face_at(&edges, stop.truncate()).unwrap();
                assert_eq!(labels[end], labels[start], "seed {seed}: {from} to {stop}");
            }
        }
    }
    assert!(counts.iter().all(|&count| count > 500), "{counts:?}");
}

#[test]
fn no_floor_or_question_panics() {
    let values = [0.0, 1.0, -1.0, 100.0, 1e-30, 3e38, -3e38, f32::NAN, f32::INFINITY, 50.0];
    for seed in 0..500 {
        let rng = &mut Xoshiro256PlusPlus::seed_from_u64(seed);
        let kinds = rng.random_range(3..=values.len());
        let faces: Vec<[i16; 3]> =
            (0..seed % 12).map(|_| [0; 3].map(|_| rng.random_range(-1..7))).collect();
        let edges = Edges::from_flags((0..seed % 20).map(|_| rng.random_bool(0.8)).collect());
        let mut point = || Vec3::from([0; 3].map(|_| values[rng.random_range(0..kinds)]));
        let floor = Floor::new(&[0; 6].map(|_| point()), &faces).unwrap();
        for _ in 0..6 {
            let (a, b) = (point(), point());
            let found = [floor.click_goal(&edges, a, b), floor.nearest_open_point(&edges, a)];
            assert!(found.iter().flatten().all(|point| point.is_finite()), "seed {seed}");
            let route = floor.route(&edges, a, b).unwrap_or_default();
            assert!(route.iter().all(|point| point.truncate().is_finite()), "seed {seed}");
            assert!(floor.stride(&edges, a, b.truncate()).is_finite() || !a.is_finite());
            floor.is_clear(&edges, a.truncate(), b.truncate());
            floor.outlines(&edges, a.truncate());
        }
    }
}
