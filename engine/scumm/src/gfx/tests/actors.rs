//! Costumes on the screen. The sample's cels are 12 by 30, from 5 left of the feet.

use super::*;
use crate::resource::build::Picture;

/// Where an actor shows, with y in the room.
fn bounds(version: Version, x: i32, change: impl FnOnce(&mut Actor, Stage)) -> [i16; 4] {
    let mut set = Set::with(version, |room| room.background.pixels.fill(15));
    let before = set.pixels();
    set.pose(x, 120, change);
    let [left, top, right, bottom] = set.changed(&before).into();
    [left, top - TOP as i16, right, bottom - TOP as i16]
}

#[test]
fn facing_west_mirrors_a_cel_around_the_feet() {
    assert_eq!(bounds(Version::V6, 100, |_, _| {}), [95, 91, 107, 121]);
    assert_eq!(bounds(Version::V6, 100, |actor, stage| actor.face(stage, 270)), [94, 91, 106, 121]);
    assert_eq!(bounds(Version::V6, 100, |actor, _| actor.set_elevation(100)), [95, 0, 107, 21]);
}

#[test]
fn half_scale_keeps_every_other_line() {
    // The table keeps 3 of the 5 columns left of the feet and 7 in all; 15 of the 29 rows above
    // them and 16 in all.
    assert_eq!(
        bounds(Version::V6, 100, |actor, _| actor.set_scale(Some(128), Some(128))),
        [97, 105, 104, 121]
    );
}

#[test]
fn a_mirrored_cel_that_the_edge_cuts_moves_a_pixel_inwards_and_is_redrawn() {
    let west = |actor: &mut Actor, stage: Stage| actor.face(stage, 270);
    assert_eq!([315, 316, 317].map(|x| bounds(Version::V5, x, west)[0]), [309, 309, 310]);
    assert_eq!(bounds(Version::V5, 2, |_, _| {})[2], 9);
    let mut set = Set::new(Version::V5);
    let is_flagged = [100, 2].map(|x| {
        set.pose(x, 120, |_, _| {});
        set.actors.get(1).unwrap().redraw
    });
    assert_eq!(is_flagged, [false, true]);
}

#[test]
fn a_z_plane_hides_only_the_actors_that_use_it() {
    assert_eq!(bounds(Version::V6, 198, |_, _| {})[2], 205);
    assert_eq!(bounds(Version::V6, 198, |actor, _| actor.forced_plane = 1)[2], 200);
    assert_eq!(bounds(Version::V4, 198, |actor, _| actor.forced_plane = 9)[2], 200);
}

#[test]
fn an_object_of_sam_and_max_can_hide_every_actor() {
    let mut game = GameSource::sample(Version::V6);
    let door = Picture::from_fn(16, 32, |_, _| 99).with_plane(|_, _| true);
    game.rooms.get_mut(&1).unwrap().objects[0].pictures = vec![door];
    for (title, is_hidden) in [(Title::SamAndMax, true), (Title::Tentacle, false)] {
        let mut set = Set::of(&game, title);
        set.pose(48, 79, |_, _| {});
        assert_eq!(set.at(48, TOP + 70) == 99, is_hidden);
    }
}

#[test]
fn an_actor_leaves_no_trace_and_is_hit_by_strip_and_row() {
    let mut set = Set::new(Version::V6);
    let before = set.pixels();
    set.pose(100, 120, |_, _| {});
    let stage = Stage { data: &set.data, room: 1, boxes: &set.boxes, classes: &[] };
    let hit = |(x, y)| set.graphics.actor_at(stage, &set.actors, Point::new(x, y));
    assert_eq!([(87, 100), (88, 91), (111, 121), (112, 100), (99, 90)].map(hit), [0, 1, 1, 0, 0]);
    set.pose(250, 60, |_, _| {});
    assert_eq!(set.changed(&before).left, 245);
    set.pose(250, 60, |actor, stage| actor.hide(stage));
    assert!(set.changed(&before).is_empty());
}

#[test]
fn index_13_is_a_shadow_from_version_5_on() {
    for (version, expected) in [(Version::V4, 13), (Version::V5, 77)] {
        let mut set = Set::with(version, |room| room.background.pixels.fill(15));
        set.graphics.palette.set_shadow(15, 77);
        set.pose(100, 120, |actor, _| (0..16).for_each(|colour| actor.set_colour(colour, 13)));
        assert_eq!(set.at(100, TOP + 110), expected);
    }
}

#[test]
fn in_the_dark_the_flashlight_shows_a_rounded_square_and_actors_are_grey() {
    let mut set = Set::new(Version::V5);
    set.lights = 4;
    set.graphics.screen.request_full_redraw();
    set.pose(205, 61, |_, _| {});
    assert_eq!(set.changed(&[0; screen::PIXELS]), Rect::new(172, TOP + 32, 228, TOP + 88));
    assert_eq!([179, 180].map(|x| set.at(x, TOP + 32)), [0, chequer(180, 32)]);
    assert_eq!(set.at(203, TOP + 32), 8);
    set.pose(0, 0, |_, _| {});
    assert_eq!(set.changed(&[0; screen::PIXELS]), Rect::new(0, TOP, 56, TOP + 56));
}
