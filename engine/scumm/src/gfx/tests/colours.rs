//! Palettes. Entry i of the sample room's is (i, 37 i, 101 i), modulo 256.

use super::*;
use crate::resource::ColourCycle;

fn reds(palette: &Palette) -> Vec<u8> {
    palette.colours()[20..24].iter().map(|colour| colour[0]).collect()
}

fn cycling(is_backwards: bool) -> impl FnOnce(&mut RoomSource) {
    move |room| {
        room.cycles = vec![ColourCycle { number: 1, rate: 2048, is_backwards, first: 20, last: 23 }]
    }
}

#[test]
fn a_cycle_turns_one_place_when_its_delay_is_up() {
    for (is_backwards, turned) in [(false, [23, 20, 21, 22]), (true, [21, 22, 23, 20])] {
        let palette = &mut Set::with(Version::V6, cycling(is_backwards)).graphics.palette;
        palette.set_shadow(1, 20);
        palette.step(7);
        assert_eq!(reds(palette), [20, 21, 22, 23]);
        palette.step(100);
        assert_eq!(reds(palette), turned);
        assert_eq!(palette.colours()[usize::from(palette.shadow()[1])][0], 20);
        palette.leave_room();
        palette.step(100);
        assert_eq!(reds(palette), turned);
    }
}

#[test]
fn version_4_cycles_in_every_frame_through_the_table_of_shadows() {
    let mut game = GameSource { has_16_colours: false, ..GameSource::sample(Version::V4) };
    cycling(false)(game.rooms.get_mut(&1).unwrap());
    let palette = &mut Set::of(&game, Title::Monkey).graphics.palette;
    palette.step(1);
    assert_eq!(reds(palette), [20, 21, 22, 23]);
    assert_eq!([20, 21, 22, 23].map(|index| palette.shown()[3 * index]), [21, 20, 23, 22]);
}

#[test]
fn loading_spares_white_entries_from_16_up() {
    let set = Set::with(Version::V5, |room| room.palettes[0][15..17].fill([252, 253, 255]));
    assert_eq!(set.graphics.palette.colours()[15..17], [[252, 253, 255], [0; 3]]);
}

#[test]
fn intensity_starts_from_the_rooms_colours_each_time() {
    let mut set = Set::new(Version::V6);
    let (graphics, scene) = set.parts();
    graphics.palette.intensity(scene, [0; 3], 20, 22);
    graphics.palette.intensity(scene, [128, 510, 255], 21, 22);
    assert_eq!(
        graphics.palette.colours()[20..24],
        [[0; 3], [10, 18, 73], [11, 92, 174], [23, 83, 19]]
    );
    graphics.palette.intensity(scene, [9999; 3], 20, 20);
    assert_eq!(graphics.palette.colours()[20], [252; 3]);
}

#[test]
fn a_transition_arrives_in_its_frames_and_leaves_out_the_last_entry() {
    let palette = &mut Set::new(Version::V6).graphics.palette;
    palette.transition(&[[100; 3]; 256], 20, 22, 4);
    let steps = [(); 5].map(|()| {
        palette.step(6);
        reds(palette)[0]
    });
    assert_eq!((steps, reds(palette)), ([40, 60, 80, 100, 100], vec![100, 100, 22, 23]));
}

#[test]
fn the_nearest_colour_and_the_shadow_take_the_lowest_of_equals() {
    let mut set =
        Set::with(Version::V6, |room| room.palettes[0] = (0..=255).map(|grey| [grey; 3]).collect());
    let (graphics, scene) = set.parts();
    assert_eq!([[0; 3], [43; 3]].map(|colour| graphics.palette.nearest(colour)), [1, 40]);
    graphics.palette.build_shadow(scene, [128; 3], (16, 200), (0, 101));
    assert_eq!([0, 100, 101].map(|index| graphics.palette.shadow()[index]), [16, 48, 101]);
}

#[test]
fn colours_reach_the_display_only_outside_room_0() {
    let mut set = Set::new(Version::V6);
    let before = set.graphics.screenshot().pixel(0, 0);
    set.graphics.palette.set(0, [9, 8, 7]);
    set.graphics.show(Scene::new(&set.data, 0, 0));
    assert_eq!(set.graphics.screenshot().pixel(0, 0), before);
    set.frame();
    assert_eq!(set.graphics.screenshot().pixel(0, 0), [9, 8, 7, 255]);
}

#[test]
fn in_black_and_white_a_copy_greys_its_source() {
    let palette = &mut Set::new(Version::V6).graphics.palette;
    palette.greyed = true;
    palette.copy(1, 2);
    palette.set(3, [30, 0, 0]);
    assert_eq!(palette.colours()[1..4], [[46; 3], [1, 37, 101], [10; 3]]);
}
