//! Boxes, walking and animation, in rooms of our own.

use super::geometry::{self, Gate};
use super::*;
use crate::resource::boxes::WalkBox;
use crate::resource::build::{GameSource, rectangular_box};
use proptest::prelude::*;

/// Room 1 of a sample game, with actor 1 in it.
struct World {
    data: Resources,
    boxes: Boxes,
    classes: [u32; 13],
}

impl World {
    fn new(version: Version, boxes: &[WalkBox]) -> Self {
        let mut game = GameSource::sample(version);
        let room = game.rooms.get_mut(&1).unwrap();
        room.boxes = boxes.into();
        room.scale_slots[0] = [200, 100, 100, 50];
        let data = game.open();
        let mut boxes = Boxes::new(data.edition);
        boxes.enter(data.room(1).unwrap());
        Self { data, boxes, classes: [0; 13] }
    }

    fn open(version: Version) -> Self {
        Self::new(version, &[rectangular_box(0, 0, 319, 127)])
    }

    fn stage(&self) -> Stage<'_> {
        Stage { data: &self.data, room: 1, boxes: &self.boxes, classes: &self.classes }
    }

    fn actor(&self, x: i32, y: i32) -> Actor {
        let mut actor = Actor::new(1);
        actor.set_costume(self.stage(), 1);
        actor.place(self.stage(), Point::new(x, y), 1);
        actor
    }

    /// What `note` says after each frame, until the actor rests.
    fn frames<T>(&self, actor: &mut Actor, note: impl Fn(&Actor) -> T) -> Vec<T> {
        let frame = |_| {
            (actor.motion != 0).then(|| {
                actor.walk(self.stage());
                note(actor)
            })
        };
        (0..2000).map_while(frame).collect()
    }

    fn path(&self, actor: &mut Actor, x: i32, y: i32) -> Vec<(i32, i32)> {
        actor.walk_to(self.stage(), Point::new(x, y), None);
        self.frames(actor, |actor| (actor.position.x, actor.position.y))
    }
}

#[test]
fn a_step_at_full_scale_is_just_under_the_speed_and_rounds_down() {
    let world = World::open(Version::V6);
    let columns =
        |to| Vec::from_iter(world.path(&mut world.actor(100, 50), to, 50).iter().map(|it| it.0));
    // 8 × 255 / 256 = 7.97 a frame. The last step also arrives.
    assert_eq!(columns(130), [107, 115, 123, 130]);
    assert_eq!(columns(70), [92, 84, 76, 70]);
}

#[test]
fn a_steep_leg_goes_at_the_speed_in_y_and_faces_that_way() {
    let world = World::open(Version::V5);
    let mut actor = world.actor(100, 50);
    assert_eq!(world.path(&mut actor, 106, 56), [(101, 51), (103, 53), (105, 55), (106, 56)]);
    assert_eq!((actor.facing, actor.animation), (180, 3));
}

#[test]
fn a_route_turns_at_the_corner_of_its_gate() {
    for version in [Version::V4, Version::V6] {
        let world = World::new(
            version,
            &[rectangular_box(0, 0, 100, 100), rectangular_box(100, 90, 200, 100)],
        );
        let mut actor = world.actor(90, 80);
        let path = world.path(&mut actor, 200, 90);
        assert!(
            path.contains(&(107, 90)) && path.iter().all(|&(x, y)| x <= 100 || y >= 90),
            "{path:?}"
        );
        assert_eq!(actor.walk_box, if version == Version::V4 { 1 } else { 2 });
    }
}

#[test]
fn a_closed_box_stops_snapping_at_once_and_routes_when_they_are_recomputed() {
    let row = [0, 100, 200].map(|left| rectangular_box(left, 50, left + 100, 60));
    let mut world = World::new(Version::V6, &row);
    world.boxes.set_flags(2, 0x80);
    assert_eq!(world.actor(140, 55).position, Point::new(100, 55));
    assert_eq!(world.path(&mut world.actor(50, 55), 250, 55).last(), Some(&(250, 55)));
    world.boxes.recompute();
    assert_eq!(world.path(&mut world.actor(50, 55), 250, 55), [(50, 55); 2]);

    world.boxes.set_flags(2, 0xa0);
    assert_eq!(world.actor(140, 55).position, Point::new(140, 55));
    world.classes[1] = world.data.edition.class(Class::Player);
    assert_eq!(world.actor(140, 55).position, Point::new(100, 55));
}

#[test]
fn boxes_that_meet_in_a_corner_or_along_a_slant_are_not_neighbours() {
    let square = rectangular_box(0, 0, 10, 10);
    assert!(Gate::between(&square, &rectangular_box(10, 10, 20, 20)).is_none());
    assert!(Gate::between(&square, &rectangular_box(10, 10, 20, 10)).is_some());
    let slanted = |corners: [(i32, i32); 4]| WalkBox {
        corners: corners.map(|(x, y)| Point::new(x, y)),
        ..square
    };
    let left = slanted([(0, 0), (10, 0), (20, 10), (0, 10)]);
    assert!(Gate::between(&left, &slanted([(10, 0), (30, 0), (30, 10), (20, 10)])).is_none());
}

#[test]
fn of_equal_routes_the_one_through_the_lower_box_is_taken() {
    let square =
        [(0, 0), (10, 0), (0, 10), (10, 10)].map(|(x, y)| rectangular_box(x, y, x + 10, y + 10));
    let mut world = World::new(Version::V4, &square);
    world.boxes.recompute();
    assert_eq!(
        [(0, 3), (3, 0), (1, 2), (2, 1)].map(|(a, b)| world.boxes.next(a, b)),
        [1, 1, 0, 0].map(Some)
    );
}

#[test]
fn a_line_holds_the_points_beside_it_from_version_5_on() {
    let corners = [(0, 0), (0, 0), (40, 20), (40, 20)].map(|(x, y)| Point::new(x, y));
    let line = [WalkBox { corners, ..WalkBox::default() }];
    let holds =
        |version, number, y| World::new(version, &line).boxes.contains(number, Point::new(20, y));
    assert_eq!([10, 11, 14].map(|y| holds(Version::V4, 0, y)), [true, false, false]);
    assert_eq!([10, 11, 14].map(|y| holds(Version::V5, 1, y)), [true, true, false]);
}

#[test]
fn a_snap_that_fails_gives_the_last_good_point_in_version_4() {
    for (version, expected) in [(Version::V4, Point::new(5, 6)), (Version::V6, Point::new(900, 0))]
    {
        let world = World::open(version);
        assert_eq!(world.actor(5, 6).snap(world.stage(), Point::new(900, 0)), expected);
    }
}

#[test]
fn an_about_turn_takes_two_frames() {
    let world = World::open(Version::V6);
    for [from, by, to] in [[90, 180, 270], [270, 180, 90], [180, 90, 0], [0, 270, 180]] {
        let mut actor = world.actor(9, 9);
        actor.face(world.stage(), from);
        actor.turn(to);
        assert_eq!(world.frames(&mut actor, |actor| actor.facing), [by, to, to]);
    }
}

#[test]
fn a_box_binds_or_mirrors_the_facing() {
    for (flags, expected) in [(0, 90), (0x08, 270), (2, 0), (6, 180), (0x09, 270)] {
        let world = World::new(Version::V5, &[WalkBox { flags, ..rectangular_box(0, 0, 99, 99) }]);
        let mut actor = world.actor(9, 9);
        world.path(&mut actor, 60, 9);
        assert_eq!(actor.facing, expected, "{flags:#x}");
    }
}

#[test]
fn a_scale_slot_extrapolates_within_limits() {
    let world =
        World::new(Version::V6, &[WalkBox { scale: 0x8000, ..rectangular_box(0, 0, 99, 199) }]);
    assert_eq!([0, 20, 75, 110, 199].map(|y| world.actor(9, y).scale_y), [1, 40, 150, 220, 255]);
}

#[test]
fn an_animation_loops_or_stays_and_counts_as_it_passes() {
    let world = World::open(Version::V5);
    let played = |animation, delay| {
        let mut actor = world.actor(9, 9);
        actor.set_animation_delay(delay);
        actor.animate(world.stage(), animation);
        [(); 4].map(|()| {
            actor.advance(world.stage());
            (
                actor.limbs.cels(world.data.costume(1).unwrap()).next().unwrap().1,
                actor.limbs.counter,
            )
        })
    };
    assert_eq!(played(2, 0), [(2, 0), (1, 0), (2, 0), (1, 0)]);
    assert_eq!(played(57, 2), [(1, 0), (2, 0), (2, 0), (1, 0)]);
    assert_eq!(played(6, 1), [(2, 1); 4]);
}

#[test]
fn a_walk_script_stands_in_for_the_walk_animation() {
    let world = World::open(Version::V6);
    let mut actor = world.actor(9, 9);
    actor.walk_script = 7;
    actor.walk_to(world.stage(), Point::new(99, 9), None);
    actor.walk(world.stage());
    actor.stop();
    assert_eq!(actor.take_cues(), [Cue::WalkScript { script: 7, facing: 90 }, Cue::StopScript(7)]);
    assert_eq!((actor.animation, actor.facing), (1, 180));
}

#[test]
fn actors_in_one_row_come_out_as_the_exchanges_leave_them() {
    let world = World::open(Version::V6);
    let mut actors = Actors::new(world.data.edition);
    for (number, y) in [(1, 50), (2, 50), (3, 40), (4, 90)] {
        actors.get_mut(number).unwrap().place(world.stage(), Point::new(9, y), 1);
    }
    assert_eq!(actors.drawing_order(world.stage()), [3, 2, 1, 4]);
    actors.get_mut(4).unwrap().layer = 1;
    assert_eq!(actors.drawing_order(world.stage())[0], 4);
}

fn wild_point() -> impl Strategy<Value = Point> {
    let coordinate = || prop_oneof![-50..400, any::<i32>()];
    (coordinate(), coordinate()).prop_map(|(x, y)| Point::new(x, y))
}

proptest! {
    #![proptest_config(crate::seeded(64))]

    #[test]
    fn a_walk_along_a_row_of_boxes_stays_near_them_and_arrives(
        rows in prop::collection::vec((0..50, 51..120), 1..8),
        from in (0..250, 0..128),
        to in (0..250, 0..128),
    ) {
        let boxes = (0..).zip(rows).map(|(at, (top, bottom))| rectangular_box(40 * at, top, 40 * at + 40, bottom));
        let boxes: Vec<_> = boxes.collect();
        let world = World::new(Version::V6, &boxes);
        let mut actor = world.actor(from.0, from.1);
        let goal = actor.snap(world.stage(), Point::new(to.0, to.1));
        for (x, y) in world.path(&mut actor, goal.x, goal.y) {
            prop_assert!(boxes.iter().any(|it| geometry::is_near(it, Point::new(x, y), 2)), "{x}, {y}");
        }
        prop_assert_eq!((actor.position, actor.motion), (goal, 0));
    }

    #[test]
    fn wild_boxes_and_speeds_neither_panic_nor_hang(
        version in prop::sample::select(&[Version::V4, Version::V6][..]),
        boxes in prop::collection::vec((prop::array::uniform4(wild_point()), any::<u8>(), any::<u16>()), 0..5),
        points in prop::array::uniform2(wild_point()),
        values: [i32; 4],
    ) {
        let boxes = boxes.into_iter().map(|(corners, flags, scale)| WalkBox { corners, plane: flags, flags, scale });
        let mut world = World::new(version, &Vec::from_iter(boxes));
        world.boxes.set_scale_slot(1, values);
        world.boxes.set_extra(1, values[2]);
        let mut actor = world.actor(points[0].x, points[0].y);
        actor.walk_to(world.stage(), points[1], Some(values[2]));
        actor.set_speed(world.stage(), values[0], values[1]);
        world.frames(&mut actor, |_| ());
        actor.animate(world.stage(), values[3]);
        prop_assert_eq!(actor.position, actor.position.wrapped());
    }
}
