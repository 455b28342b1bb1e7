//! Cases worked out on paper, on a display of 320 by 190.

use wayfarer_core::ErrorKind;
use wayfarer_core::pathfinding::Outcome::{Arrived, StoppedShort, Unreachable};
use wayfarer_core::pathfinding::PolygonKind::{Barred, Contained, NearPoint, Total};
use wayfarer_core::pathfinding::StartPolicy::{Ignore, Leave};
use wayfarer_core::pathfinding::{
    Optimization, Outcome, Point, Polygon, PolygonKind, Scene, StartPolicy,
};

type Points<'a> = &'a [[i32; 2]];

const BOX: Points = &[[100, 60], [200, 60], [200, 120], [100, 120]];
const WEDGE: Points = &[[100, 60], [200, 97], [100, 120]];
const POST: Points = &[[100, 100], [140, 100], [140, 189], [100, 189]];
const FENCE: Points = &[[100, 0], [140, 0], [140, 189], [100, 189]];

struct Case {
    polygons: Vec<Polygon>,
    policy: StartPolicy,
}

fn one(points: Points, kind: PolygonKind) -> Case {
    Case { polygons: Vec::new(), policy: Leave }.and(points, kind)
}

impl Case {
    fn and(mut self, points: Points, kind: PolygonKind) -> Self {
        self.polygons.push(Polygon::new(kind, points.iter().copied()));
        self
    }

    fn ignoring(self) -> Self {
        Self { policy: Ignore, ..self }
    }

    #[track_caller]
    fn check(&self, level: u32, [start, target]: [[i32; 2]; 2], rest: Points, outcome: Outcome) {
        let scene = Scene::with_display(&self.polygons, 320, 190).unwrap();
        let optimization = Optimization::from_level(level);
        let path = scene.find_path(start.into(), target.into(), optimization, self.policy).unwrap();
        let points: Vec<_> = path.points.iter().map(|point| [point.x, point.y]).collect();
        assert_eq!((points, path.outcome), ([&[start], rest].concat(), outcome));
    }

    /// `rest` is the path after the start.
    #[track_caller]
    fn walk(&self, start: [i32; 2], target: [i32; 2], rest: Points, outcome: Outcome) {
        self.check(1, [start, target], rest, outcome);
        self.check(2, [start, target], rest, outcome);
    }

    #[track_caller]
    fn key(&self, start: [i32; 2], target: [i32; 2], stop: [i32; 2]) {
        self.check(
            0,
            [start, target],
            &[stop],
            if stop == target { Arrived } else { StoppedShort },
        );
    }
}

#[test]
fn every_obstacle_is_walked_around() {
    for kind in [Total, NearPoint, Barred] {
        one(BOX, kind).walk([50, 80], [250, 80], &[[100, 60], [200, 60], [250, 80]], Arrived);
    }
}

#[test]
fn a_target_in_an_obstacle() {
    let around = [[100, 60], [200, 60], [200, 85], [190, 85]];
    one(BOX, Barred).walk([50, 80], [190, 85], &around[..3], StoppedShort);
    one(BOX, NearPoint).walk([50, 80], [190, 85], &around, Arrived);
    one(BOX, Total).walk([50, 80], [190, 85], &[[190, 85]], Arrived);
}

#[test]
fn a_start_in_an_obstacle() {
    let around = [[100, 85], [100, 60], [200, 60], [250, 80]];
    one(BOX, Barred).walk([110, 85], [250, 80], &around, Arrived);
    one(BOX, NearPoint).walk([110, 85], [250, 80], &around, Arrived);
    one(BOX, Total).walk([110, 85], [250, 80], &[[250, 80]], Arrived);
    one(BOX, Barred).ignoring().walk([110, 85], [250, 80], &[[250, 80]], Arrived);
    one(BOX, Barred).ignoring().walk([100, 85], [250, 80], &around[1..], Arrived);
    one(BOX, NearPoint).walk([110, 85], [120, 85], &[[100, 85], [120, 85]], Arrived);
}

#[test]
fn a_contained_polygon_binds_from_a_pixel_outside() {
    one(BOX, Contained).walk([150, 90], [250, 80], &[[200, 80]], StoppedShort);
    one(BOX, Contained).walk([99, 90], [250, 80], &[[100, 90], [200, 80]], StoppedShort);
    one(BOX, Contained).walk([98, 90], [250, 80], &[[250, 80]], Arrived);
}

#[test]
fn a_near_point_snaps_to_a_free_pixel() {
    one(WEDGE, Barred).walk([160, 20], [140, 80], &[[142, 75]], StoppedShort);
    one(WEDGE, Barred).walk([160, 20], [141, 80], &[[142, 75]], StoppedShort);
}

#[test]
fn an_obstacle_is_joined_to_the_border() {
    let post = one(POST, Barred);
    post.walk([80, 180], [160, 180], &[[100, 100], [140, 100], [160, 180]], Arrived);
    post.walk([80, 189], [160, 189], &[[100, 100], [140, 100], [160, 189]], Arrived);
    post.walk([80, 180], [115, 187], &[[100, 187]], StoppedShort);
    post.key([80, 189], [10080, 189], [100, 189]);
    one(FENCE, Barred).walk([80, 180], [160, 180], &[[80, 180]], Unreachable);
    one(POST, Contained).key([110, 189], [10110, 189], [140, 189]);
}

#[test]
fn without_a_display_there_is_no_border() {
    let scene = Scene::new(&one(FENCE, Barred).polygons).unwrap();
    let path = scene.find_path([80, 5].into(), [160, 5].into(), Optimization::Shortest, Leave);
    assert_eq!(path.unwrap().points, [[80, 5], [100, 0], [140, 0], [160, 5]].map(Point::from));
}

#[test]
fn a_key_goes_straight_to_the_first_obstacle() {
    one(BOX, Barred).key([50, 80], [10050, 80], [100, 80]);
    one(BOX, NearPoint).key([50, 80], [10050, 80], [100, 80]);
    one(BOX, Total).key([50, 80], [10050, 80], [10050, 80]);
    one(BOX, Barred).key([110, 85], [10110, 85], [100, 85]);
    one(BOX, NearPoint).key([110, 85], [10110, 85], [10110, 85]);
    one(BOX, Barred).ignoring().key([110, 85], [10110, 85], [10110, 85]);
    one(BOX, Barred).key([100, 85], [10100, 85], [100, 85]);
    one(BOX, Barred).key([50, 60], [10050, 60], [10050, 60]);
    one(BOX, Contained).key([150, 90], [10150, 10090], [180, 120]);
}

#[test]
fn a_wall_without_width_cannot_be_cut_across() {
    let wall = one(&[[100, 60], [100, 80], [100, 120]], Barred);
    wall.walk([50, 80], [150, 80], &[[100, 60], [150, 80]], Arrived);
    wall.key([50, 80], [10050, 80], [100, 80]);
    one(&[[100, 80]], Barred).and(&[], Contained).walk([50, 80], [150, 80], &[[150, 80]], Arrived);
}

#[test]
fn a_crowded_target_takes_the_nearest_free_pixel() {
    // Each near point lies in the other polygon.
    let pair = one(BOX, Barred).and(&[[190, 50], [260, 50], [260, 130], [190, 130]], Barred);
    pair.walk([150, 20], [195, 85], &[[190, 60]], StoppedShort);
    // One pair covers the display, and each hides the other's near point.
    let covered = one(&[[-9, -50], [400, -50], [400, 400], [-9, 400]], Barred)
        .and(&[[-50, -9], [400, -9], [400, 400], [-50, 400]], Barred);
    covered.walk([-70, 9], [9, 9], &[[-70, 9]], Unreachable);
}

#[test]
fn containment_includes_the_outline_for_every_kind() {
    for kind in [Barred, Contained] {
        let wedge = Polygon::new(kind, WEDGE.iter().copied());
        let points = [[100, 60], [100, 90], [142, 76], [142, 75], [99, 90], [i32::MAX, i32::MIN]];
        assert_eq!(
            points.map(|p| wedge.contains(p.into())),
            [true, true, true, false, false, false]
        );
    }
    let [low, high] = [i32::MIN, i32::MAX];
    assert!(
        Polygon::new(Total, [[low, low], [high, high], [low, high]]).contains(Point::new(5, 5))
    );
    assert!(!Polygon::new(Total, [[0; 2]; 0]).contains(Point::new(0, 0)));
}

#[test]
fn input_past_a_limit_is_refused() {
    let far = Scene::new(&[Polygon::new(Barred, [[0, i32::MIN]])]).unwrap_err();
    assert!(far.to_string().starts_with("vertex (0, -2147483648) has a coordinate"), "{far}");
    let many = Scene::new(&[Polygon::new(Barred, (0..40_000).map(|x| [x, 0]))]).unwrap_err();
    assert_eq!(many.kind(), ErrorKind::Limit);
    assert_eq!(Scene::with_display(&[], 0, 190).unwrap_err().kind(), ErrorKind::Invalid);
    let (scene, target) = (Scene::new(&[]).unwrap(), Point::new(1_000_001, 0));
    let refused = scene.find_path(Point::default(), target, Optimization::Straight, Leave);
    assert_eq!(refused.unwrap_err().kind(), ErrorKind::Limit);
}
