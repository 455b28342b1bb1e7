//! Merging palettes, cycling, PalVary and remapping.

use super::*;
use crate::gfx::Point;
use crate::gfx::format::Palette;
use crate::gfx::maps::Ink;
use crate::gfx::sprite::{self, Sprite};

const RED: [u8; 3] = [200, 0, 0];
const GREEN: [u8; 3] = [0, 200, 0];
const DARK_RED: [u8; 3] = [100, 0, 0];

fn with_colours(rules: Rules, view_colours: &[[u8; 3]]) -> (Screen, Assets) {
    let view = view(0xC0, [4, 1], &[0, 0, 0, 0, 1, 2, 3, 254], &palette(1, view_colours));
    game(
        rules,
        vec![(Kind::Palette, 999, palette(1, &[RED, GREEN, DARK_RED])), (Kind::View, 0, view)],
    )
}

fn draw(screen: &mut Screen, assets: &Assets) -> Vec<u8> {
    sprite::draw(screen, assets, &Sprite::new(0, 0, 0).at(Point::default(), assets));
    screen.maps.visual[3200..3204].to_vec()
}

#[test]
fn a_merged_colour_keeps_its_place_or_takes_a_free_or_near_one() {
    let (mut screen, assets) = with_colours(vga(), &[RED, [255; 3], [190, 9, 9]]);
    let mut full = screen.clone();
    assert_eq!(draw(&mut screen, &assets)[..3], [1, 255, 4]);
    assert_eq!(screen.colours.on_screen().rgb(4), [190, 9, 9]);
    full.colours.change_flags(1..255, |_| 1);
    assert_eq!(draw(&mut full, &assets)[..3], [1, 255, 1]);
}

#[test]
fn the_nearest_colour_wraps_where_palettes_are_not_merged() {
    let nearest = |rules| with_colours(rules, &[]).0.colours.nearest([250, 0, 0]);
    assert_eq!((nearest(vga()), nearest(sci11())), (1, 0));
}

#[test]
fn cycling_moves_one_place_when_it_is_due() {
    let colours = &mut with_colours(vga(), &[]).0.colours;
    assert_eq!([0, 4, 50, 51].map(|now| colours.cycle(1..4, 5, now)), [false, false, true, false]);
    assert_eq!([1, 2, 3].map(|index| colours.system().rgb(index)), [GREEN, DARK_RED, RED]);
    assert!(colours.cycle(1..4, -5, 55));
    colours.set_intensity(1..2, 50);
    colours.send();
    assert_eq!([1, 2].map(|index| colours.on_screen().rgb(index)), [DARK_RED, GREEN]);
}

#[test]
fn pal_vary_goes_to_its_target_and_back() {
    let (mut screen, _) = with_colours(sci11(), &[]);
    let target = Palette::parse(&palette(1, &[[72, 64, 0]]));
    screen.colours.vary.start(screen.colours.system().clone(), target, 2, 64, 1);
    let after = |screen: &mut Screen, ticks| {
        (0..ticks).for_each(|now| screen.tick(now));
        screen.colours.take_vary_steps(screen.moment());
        (screen.colours.vary.progress(), screen.colours.on_screen().rgb(1))
    };
    assert_eq!(after(&mut screen, 62), (32, [136, 32, 0]));
    screen.colours.vary.pause(true);
    assert_eq!(after(&mut screen, 20).0, 32);
    screen.colours.vary.pause(false);
    assert_eq!(after(&mut screen, 500), (64, [72, 64, 0]));
    screen.colours.vary.reverse(Some(0), 0, None);
    assert!(screen.colours.vary.is_imminent());
    assert_eq!(after(&mut screen, 1), (0, RED));
    assert!(!screen.colours.vary.is_active());
}

#[test]
fn a_remapped_index_changes_what_is_beneath() {
    let (mut screen, assets) = with_colours(vga(), &[RED]);
    screen.fill(Rect::new(0, 0, 4, 1), Ink::colour(1));
    screen.colours.remap_by_percent(254, 50);
    assert_eq!(draw(&mut screen, &assets), [1, 2, 3, 3]);
    screen.colours.remap_by_range(254, 2..=3, 10);
    assert_eq!(draw(&mut screen, &assets), [1, 2, 3, 13]);
}

#[test]
fn a_fade_in_a_bare_loop_takes_two_ticks_a_step() {
    let pace = &mut with_colours(vga(), &[]).0.colours.pace;
    let steps = [(5, 0), (5, 0), (6, 0), (7, 0), (7, 1)];
    assert_eq!(
        steps.map(|(now, waits)| pace.may_fade(now, waits)),
        [true, false, false, true, true]
    );
}
