//! Backgrounds, objects, boxes, blast objects, effects and cursors.

use super::*;
use crate::resource::build::Picture;

#[test]
fn an_object_covers_the_background_until_its_strips_are_repainted() {
    for version in [Version::V4, Version::V5, Version::V6] {
        let mut set = Set::new(version);
        let with_door = set.pixels();
        assert_eq!([set.at(39, TOP + 48), set.at(40, TOP + 48)], [chequer(39, 48), 9]);
        set.frame_with(0, 0);
        assert!(set.changed(&with_door).is_empty());
        set.graphics.screen.invalidate(40, 16);
        set.frame_with(0, 0);
        assert_eq!(set.changed(&with_door), Rect::new(40, TOP + 48, 56, TOP + 80));
    }
}

#[test]
fn scrolling_strip_by_strip_gives_what_a_jump_gives() {
    let wide = |room: &mut RoomSource| {
        room.background = Picture::from_fn(640, 128, |x, y| (x / 3 + y) as u8);
        room.objects[0].rect = Rect::new(328, 8, 344, 40);
    };
    let [mut stepped, mut jumped] = [(); 2].map(|()| Set::with(Version::V6, wide));
    [8, 8, 8, 8, 8, -8].into_iter().for_each(|moved| stepped.frame_with(moved, 1));
    jumped.frame_with(32, 1);
    assert!(stepped.changed(&jumped.pixels()).is_empty());
    assert_eq!([jumped.at(1, TOP), jumped.at(296, TOP + 8)], [11, 9]);
}

#[test]
fn a_transparent_object_shows_the_room_and_the_colour_map_changes_pictures() {
    let set = Set::with(Version::V5, |room| {
        let door = Picture::from_fn(16, 32, |x, _| if x == 0 { 5 } else { 6 });
        room.objects[0].pictures = vec![Picture { codes: vec![149], ..door }];
    });
    assert_eq!([set.at(40, TOP + 48), set.at(41, TOP + 48)], [chequer(40, 48), 6]);
    let mut set = Set::new(Version::V4);
    set.graphics.screen.map_colour(1, 14);
    set.frame();
    assert_eq!([set.at(0, TOP), set.at(16, TOP)], [14, 2]);
}

#[test]
fn a_box_has_both_corners_and_stays_in_the_band_of_the_first() {
    let mut set = Set::new(Version::V5);
    let before = set.pixels();
    set.graphics.screen.fill_box(Point::new(30, 20), Point::new(10, 5), 200);
    set.frame();
    assert_eq!(set.changed(&before), Rect::new(10, TOP, 31, 21));
    assert_eq!(set.graphics.screen.room_pixel(Point::new(10, 0)), Some(200));
    set.graphics.screen.fill_box(Point::new(0, TOP), Point::new(99, 99), -1);
    set.frame();
    assert!(set.changed(&before).is_empty());
}

#[test]
fn the_picture_of_a_verb_snaps_to_a_strip_and_in_version_4_to_a_row_of_8() {
    for (version, top) in [(Version::V4, 152), (Version::V5, 155)] {
        let mut set = Set::new(version);
        let before = set.pixels();
        let (graphics, scene) = set.parts();
        let door = scene.room.unwrap().object(20).unwrap();
        let rect = picture::draw_verb(&mut graphics.screen, scene, door, Point::new(21, 155));
        set.frame();
        assert_eq!(rect, Rect::new(21, 155, 37, 187));
        assert_eq!(set.changed(&before), Rect::new(16, top, 32, top + 32));
    }
}

#[test]
fn a_blast_object_is_there_for_one_frame_and_in_no_buffer() {
    let mut set = Set::with(Version::V6, |room| {
        let picture = Picture::from_fn(16, 32, |x, _| if x == 0 { 255 } else { 99 });
        room.objects[0].pictures = vec![Picture { is_blast: true, ..picture }];
    });
    let before = set.pixels();
    let at = Point::new(100, -2);
    let blast =
        Blast { room: 1, object: 20, at, size: Point::default(), scale: [255; 2], picture: 3 };
    set.graphics.blasts.queue(blast);
    set.frame();
    assert_eq!(set.changed(&before), Rect::new(101, TOP, 116, TOP + 30));
    assert_eq!(set.graphics.screen.pixel(Point::new(101, TOP)), Some(chequer(101, 0)));
    set.graphics.blasts.queue(Blast { scale: [255, 127], ..blast });
    set.frame();
    assert_eq!(set.changed(&before).bottom, TOP + 14);
    set.frame();
    assert!(set.changed(&before).is_empty());
}

#[test]
fn a_scaled_blast_object_is_measured_to_the_next_multiple_of_8() {
    // Half scale keeps the even indices, which are 250 + (i XOR 3). Lines 13 and 15 count too.
    assert_eq!(blast::kept_lines(12, 127), (vec![1, 3, 5, 7, 9, 11], 8));
}

/// A room of 144 rows that has faded in, and begins to fade out.
fn fading(effect: i32) -> (Set, Vec<u8>) {
    let mut set = Set::with(Version::V6, |room| {
        room.background = Picture::from_fn(320, 144, |x, _| 1 + (x % 255) as u8)
    });
    set.graphics.screen.set_bands(0, 144);
    set.graphics.screen.request_full_redraw();
    set.frame();
    set.graphics.fade_in(0, 3);
    let before = set.pixels();
    set.graphics.fade_out(effect, 3);
    (set, before)
}

#[test]
fn effects_last_as_long_as_they_do_in_scummvm() {
    // In quarter jiffies, of which a tick has 7.92.
    let lengths = [
        (0, 0),
        (1, 39),
        (2, 75),
        (5, 27),
        (6, 48),
        (128, 18),
        (129, 0),
        (130, 117),
        (132, 51),
        (135, 144),
    ];
    for (effect, length) in lengths {
        let (mut set, _) = fading(129);
        set.graphics.fade_in(effect, 3);
        let mut ticks = 0;
        while set.graphics.effects.is_playing() {
            set.graphics.tick();
            ticks += 1;
        }
        assert_eq!(ticks, u32::div_ceil(length * 100, 792), "effect {effect}");
    }
}

#[test]
fn wipes_begin_in_their_own_corners_and_all_but_two_end_in_black() {
    for (effect, first) in [
        (2, [0, 0, 16, 8]),
        (3, [304, 136, 320, 144]),
        (5, [56, 56, 264, 72]),
        (6, [0, 0, 16, 128]),
    ] {
        let (set, before) = fading(effect);
        assert_eq!(set.changed(&before), first.into(), "effect {effect}");
    }
    for effect in [1, 2, 3, 4, 5, 6, 128, 129, 131, 134, 135] {
        let (mut set, _) = fading(effect);
        (0..20).for_each(|_| set.graphics.tick());
        assert_eq!(
            set.pixels().iter().all(|&pixel| pixel == 0),
            !matches!(effect, 5 | 6),
            "effect {effect}"
        );
    }
}

#[test]
fn a_slide_brings_the_new_picture_in_a_pixel_off() {
    let (mut set, room) = fading(129);
    set.graphics.screen.request_full_redraw();
    let (graphics, scene) = set.parts();
    graphics.redraw(scene, 0, std::iter::empty());
    graphics.fade_in(130, 3);
    assert_eq!(set.pixels()[..9], [&room[311..319], &[0]].concat());
}

#[test]
fn shaking_and_the_cursor_are_in_the_frame_and_not_in_the_screenshot() {
    let mut set = Set::new(Version::V4);
    let still = set.graphics.screenshot();
    let with_cursor = set.graphics.frame(Some(Point::new(100, 170)));
    assert_eq!(
        [with_cursor.pixel(100, 163), with_cursor.pixel(100, 170)],
        [[255; 4], [0, 0, 0, 255]]
    );
    set.graphics.set_shake(true);
    let first_rows = [(); 7].map(|()| {
        let frame = set.graphics.frame(None);
        set.graphics.tick();
        (0..=TOP).find(|&y| frame.pixel(0, y) == still.pixel(0, TOP)).unwrap()
    });
    // A step of 33.8 ms outlasts the first tick.
    assert_eq!(first_rows.map(|row| TOP - row), [1, 1, 2, 1, 0, 2, 3]);
    assert_eq!(set.graphics.screenshot().hash(), still.hash());
}

#[test]
fn a_cursor_of_version_6_comes_from_an_object_or_the_screen() {
    let opaque = |cursor: &Cursor| {
        let mut all = Vec::new();
        cursor.draw(Point::default(), |at, colour| all.push((at.x, at.y, colour)));
        all
    };
    let mut set = Set::new(Version::V6);
    let (graphics, scene) = set.parts();
    assert_eq!(opaque(&graphics.cursor)[..3], [(-1, -6, 0), (0, -6, 15), (1, -6, 0)]);
    assert_eq!(opaque(&graphics.cursor).len(), 3 * 15 + 10 * 3);
    graphics.cursor.load(scene, scene.room.unwrap().object(20).unwrap());
    graphics.cursor.make_transparent(9);
    assert_eq!((opaque(&graphics.cursor)[0], opaque(&graphics.cursor).len()), ((-7, -42, 10), 256));
    graphics.cursor.grab(&graphics.screen, Rect::new(15, TOP, 17, TOP + 1));
    assert_eq!(opaque(&graphics.cursor), [(-8, -42, 1), (-7, -42, 2)]);
}

#[test]
fn a_copy_keeps_its_pixels_and_a_saved_one_is_equal() {
    let (mut set, _) = fading(1);
    let copy = set.graphics.clone();
    let saved = postcard::to_stdvec(&copy).unwrap();
    set.graphics.screen.fill_box(Point::default(), Point::new(9, 9), 7);
    assert_ne!(copy, set.graphics);
    assert_eq!(postcard::from_bytes::<Graphics>(&saved).unwrap(), copy);
}
