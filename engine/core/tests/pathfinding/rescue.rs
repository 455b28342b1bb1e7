//! The rescue option: rooms worked out on paper, and random ones beside the strict answers.

use super::brute::xy;
use super::properties::{Room, seeds};
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus as Rng;
use wayfarer_core::pathfinding::Optimization::{Shortest, Straight};
use wayfarer_core::pathfinding::Outcome::{Arrived, StoppedShort, Unreachable};
use wayfarer_core::pathfinding::PolygonKind::{Barred, Contained};
use wayfarer_core::pathfinding::{
    Optimization, Outcome, Point, Polygon, PolygonKind, Scene, StartPolicy,
};

type Points<'a> = &'a [[i32; 2]];

const FENCE: Points = &[[100, 0], [140, 0], [140, 189], [100, 189]];
const FLOOR: Points =
    &[[20, 100], [60, 100], [60, 150], [140, 150], [140, 100], [260, 100], [260, 189], [20, 189]];

/// The rescued walk from the first of `points` towards `target` is `points`.
#[track_caller]
fn check(
    polygons: &[(PolygonKind, Points)],
    (target, optimization): ([i32; 2], Optimization),
    points: Points,
    outcome: Outcome,
) {
    let polygons = polygons.iter().map(|&(kind, ring)| Polygon::new(kind, ring.iter().copied()));
    let scene = Scene::with_display(&polygons.collect::<Vec<_>>(), 320, 190).unwrap();
    let (start, target) = (points[0].into(), target.into());
    let path =
        scene.find_path_with_rescue(start, target, optimization, StartPolicy::Leave).unwrap();
    let found: Vec<_> = path.points.iter().map(|point| [point.x, point.y]).collect();
    assert_eq!((&found[..], path.outcome), (points, outcome));
}

#[track_caller]
fn arrives(polygons: &[(PolygonKind, Points)], points: Points) {
    check(polygons, (points[points.len() - 1], Shortest), points, Arrived);
}

#[test]
fn an_entrance_and_an_exit_turn_at_the_border_and_do_not_lap_the_furniture() {
    let wall: Points = &[[319, 189], [140, 189], [160, 175], [210, 168], [210, 150], [319, 150]];
    let corner: Points = &[[0, 0], [90, 0], [90, 105], [112, 135], [0, 135]];
    let room = [(Barred, wall), (Barred, corner)];
    arrives(&room, &[[155, 235], [140, 189], [155, 160]]);
    arrives(&room, &[[155, 160], [140, 189], [155, 235]]);
}

#[test]
fn on_the_display_a_border_vertex_is_the_last_resort() {
    let open: Points = &[[100, 20], [140, 20], [120, 189]];
    arrives(&[(Barred, open)], &[[110, 180], [100, 20], [140, 20], [130, 180]]);
    let shut: Points = &[[100, 0], [140, 0], [120, 189]];
    arrives(&[(Barred, shut)], &[[110, 180], [120, 189], [130, 180]]);
}

#[test]
fn only_a_walk_from_or_to_the_wings_slips_behind_an_obstacle() {
    check(&[(Barred, FENCE)], ([160, 180], Shortest), &[[80, 180], [80, 180]], Unreachable);
    arrives(&[(Barred, FENCE)], &[[-20, 180], [100, 189], [140, 189], [160, 180]]);
}

#[test]
fn stairs_that_bend_off_any_side_of_the_display_can_be_climbed() {
    let room = [[0, 189], [0, 0], [319, 0], [319, 189], [200, 189], [200, 180], [290, 180]];
    let stairs = [[345, 110], [270, 40], [240, 40], [326, 110], [280, 170], [40, 170], [40, 189]];
    let walk = [[100, 178], [280, 170], [326, 110], [262, 45]];
    let sides: [fn([i32; 2]) -> [i32; 2]; 4] =
        [|p| p, |[x, y]| [319 - x, y], |[x, y]| [y, x], |[x, y]| [y, 319 - x]];
    for (side, [width, height]) in
        sides.into_iter().zip([[320, 190], [320, 190], [190, 320], [190, 320]])
    {
        let polygon = Polygon::new(Barred, room.into_iter().chain(stairs).map(side));
        let scene = Scene::with_display(&[polygon], width, height).unwrap();
        let walk = walk.map(side).map(Point::from);
        let strict = scene.find_path(walk[0], walk[3], Shortest, StartPolicy::Leave).unwrap();
        assert_eq!(strict.outcome, Unreachable);
        let path = scene.find_path_with_rescue(walk[0], walk[3], Shortest, StartPolicy::Leave);
        assert_eq!(path.unwrap().points, walk);
    }
}

#[test]
fn a_start_up_to_three_pixels_off_the_floor_steps_onto_it() {
    let floor = [(Contained, FLOOR)];
    for y in 97..100 {
        arrives(&floor, &[[200, y], [200, 100], [140, 150], [60, 150], [40, 110]]);
        check(&floor, ([200, -9000], Straight), &[[200, y], [200, 100]], StoppedShort);
    }
    arrives(&floor, &[[200, 96], [40, 110]]);
    arrives(&floor, &[[200, 191], [200, 189], [200, 120]]);
}

#[test]
fn a_floor_beside_the_one_underfoot_does_not_bind() {
    let shelf: Points = &[[140, 60], [260, 60], [260, 97], [140, 97]];
    arrives(&[(Contained, shelf), (Contained, FLOOR)], &[[200, 100], [200, 160]]);
    arrives(&[(Contained, shelf), (Contained, FLOOR)], &[[200, 99], [200, 100], [200, 160]]);
}

#[test]
fn a_rescue_changes_only_what_it_may_and_keeps_out_of_obstacles() {
    let mut rescued = 0;
    for seed in seeds() {
        let rng = &mut Rng::seed_from_u64(seed);
        let room = Room::random(rng);
        let scene = room.scene();
        let shown = |p: &Point| [p.x, p.y].iter().all(|c| (0..room.size[0] as i32).contains(c));
        let all_shown = room.polygons.iter().flat_map(|polygon| &polygon.points).all(shown);
        let floors = || room.polygons.iter().filter(|polygon| polygon.kind == Contained);
        for _ in 0..20 {
            let query = room.random_query(rng);
            let [start, target] = query.ends;
            let strict = query.ask(&scene);
            let path = scene.find_path_with_rescue(start, target, query.optimization, query.policy);
            let path = path.unwrap();
            assert!(path.points.len() >= 2 && path.points[0] == start, "seed {seed}");
            if floors().count() > 0 && !floors().any(|floor| floor.contains(start)) {
                continue;
            }
            let on_display = query.ends.iter().all(shown);
            if strict.outcome != Unreachable {
                assert_ne!(path.outcome, Unreachable, "seed {seed}");
                assert!(!on_display || path == strict, "seed {seed}: {path:?} for {strict:?}");
            } else if path.outcome != Unreachable && on_display && all_shown {
                let mut rules = room.rules(query);
                rules.open_vertices = true;
                let [from, to] = query.ends.map(|end| rules.settle(xy(end)).0);
                let points: Vec<_> = path.points.iter().copied().map(xy).collect();
                let first = points.iter().position(|&point| Some(point) == from).unwrap();
                let last = points.iter().rposition(|&point| Some(point) == to).unwrap();
                assert!(rules.allows(&points[first..=last]), "seed {seed}: {path:?}");
                rescued += 1;
            }
        }
    }
    assert!(rescued >= 5, "only {rescued} walks needed a rescue");
}
