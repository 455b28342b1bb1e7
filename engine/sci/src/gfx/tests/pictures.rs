//! Pictures' commands and bitmaps.

use super::*;
use crate::gfx::backdrop::{self, Backdrop};
use crate::gfx::bands::Bands;
use crate::gfx::format::picture::{Options, Still, render};
use crate::gfx::{Point, rect};

/// The first pixels of the picture window.
fn corner(width: i32, height: i32) -> Rect {
    Rect::sized(Point::new(0, 10), width, height)
}

fn drawn(rules: &Rules, commands: &[u8]) -> Still {
    let still = render(&[commands, &[0xFF]].concat(), rules, None);
    assert_eq!(still.damage, None);
    still
}

#[test]
fn a_line_and_its_reverse_differ() {
    let rows = |from, to| rect::line(from, to).map(|point| point.y).collect::<Vec<_>>();
    assert_eq!(rows(Point::new(0, 0), Point::new(4, 1)), [0, 0, 1, 1, 1]);
    assert_eq!(rows(Point::new(4, 1), Point::new(0, 0)), [1, 1, 0, 0, 0]);
}

#[test]
fn the_three_forms_of_line_agree() {
    let long = [0xF6, 0, 4, 2, 0, 1, 0];
    for line in [&long[..], &[0xF5, 0, 4, 2, 0x82, 0xFD], &[0xF7, 0, 4, 2, 0xBA]] {
        assert_eq!(digits(&drawn(&ega(), line).maps.visual, corner(5, 3)), "f0fff ff00f ffff0");
    }
}

#[test]
fn a_pair_is_dithered_and_its_white_half_can_be_filled() {
    let still = drawn(&ega(), &[0xF0, 25, 0xF8, 0, 0, 0]);
    assert_eq!(digits(&still.maps.visual, corner(4, 2)), "9f9f f9f9");
    let still = drawn(&ega(), &[0xF0, 25, 0xF8, 0, 0, 0, 0xF0, 2, 0xF8, 0, 1, 0]);
    assert_eq!(digits(&still.maps.visual, corner(4, 2)), "929f f9f9");
}

#[test]
fn a_fill_stops_at_lines_and_spares_a_priority_that_its_seed_has() {
    let wall = [0xF6, 0, 2, 0, 0, 0, 2];
    let fill = [0xF0, 4, 0xF2, 5, 0xFB, 6, 0xF8, 0, 0, 0];
    let maps = drawn(&ega(), &[&wall[..], &fill].concat()).maps;
    assert_eq!(digits(&maps.visual, corner(4, 2)), "440f 40ff");
    assert_eq!(digits(&maps.priority, corner(3, 2)), "550 500");
    let dot = [0xF1, 0xF2, 5, 0xF6, 0, 0, 0, 0, 0, 0];
    let maps = drawn(&ega(), &[&wall[..], &dot, &fill].concat()).maps;
    assert_eq!(digits(&maps.priority, corner(3, 2)), "500 000");
    assert_eq!(digits(&maps.control, corner(3, 2)), "660 600");
}

#[test]
fn pens_are_round_square_or_textured() {
    let stamp = |pen: &[u8]| digits(&drawn(&ega(), pen).maps.visual, corner(5, 3));
    assert_eq!(stamp(&[0xF9, 0x01, 0xFA, 0, 1, 1]), "f0fff 000ff f0fff");
    assert_eq!(stamp(&[0xF9, 0x11, 0xFA, 0, 0, 0]), "0000f 0000f 0000f");
    assert_eq!(stamp(&[0xF9, 0x31, 0xFA, 0, 0, 1, 1]), "ff0ff fffff 0ff0f");
}

#[test]
fn a_pen_at_the_right_edge_runs_into_the_next_row() {
    let still = drawn(&ega(), &[0xF0, 17, 0xF9, 0x10, 0xFA, 0x10, 63, 0]);
    assert_eq!(digits(&still.maps.visual, Rect::new(318, 10, 320, 11)), "f0");
    assert_eq!(digits(&still.maps.visual, corner(2, 2)), "ff 1f");
}

#[test]
fn an_embedded_cel_is_transparent_in_white_unless_it_is_an_overlay() {
    let cel = vec![0xFE, 7, 0, 1, 0, 11, 0, 3, 0, 1, 0, 0, 0, 5, 0, 0x15, 0x1F, 0x12, 0xFF];
    let red = vec![0xF0, 4, 0xF8, 0, 0, 0, 0xFF];
    let both = [&red[..6], &cel].concat();
    let pictures = vec![(Kind::Pic, 0, red), (Kind::Pic, 1, cel), (Kind::Pic, 2, both)];
    let (mut screen, assets) = game(ega(), pictures);
    let mut draw = |number, options| {
        backdrop::draw(&mut screen, &assets, Backdrop { number, options, style: None }).unwrap();
        digits(&screen.maps.visual, corner(5, 1))
    };
    assert_eq!(draw(2, Options { mirrored: true, ..Options::default() }), "42454");
    draw(0, Options::default());
    assert_eq!(draw(1, Options { overlay: true, ..Options::default() }), "44f24");
}

#[test]
fn a_bitmap_picture_brings_its_palette_and_bands() {
    let mut data = vec![0; 120];
    data[..5].copy_from_slice(&[0x26, 0, 0, 14, 1]);
    (0..14).for_each(|band| data[40 + 2 * band] = 10 * (band as u8 + 1));
    data[32] = 70;
    data[70..74].copy_from_slice(&[2, 0, 2, 0]);
    data[94] = 104;
    data[104..109].copy_from_slice(&[0x82, 7, 0xC1, 0x01, 8]);
    data[16] = 110;
    data[110..116].copy_from_slice(&[0xFB, 3, 0xF8, 0, 0, 0]);
    data[116] = 0xFF;
    data[28] = 120;
    data.extend(palette(7, &[[1, 2, 3]]));
    let (mut screen, assets) = game(sci11(), vec![(Kind::Pic, 0, data)]);
    let backdrop = Backdrop { number: 0, options: Options::default(), style: None };
    backdrop::draw(&mut screen, &assets, backdrop).unwrap();
    assert_eq!(digits(&screen.maps.visual, corner(3, 2)), "77f f8f");
    assert_eq!(extent(&screen.maps.control, 3), Some(corner(320, 190)));
    assert_eq!([9, 10, 139, 140].map(|y| screen.bands.priority_at(y)), [0, 1, 13, 14]);
    assert_eq!(screen.colours.system().rgb(7), [1, 2, 3]);
    assert_eq!(screen.colours.on_screen().rgb(7), [0, 0, 0], "it waits for the transition");
}

#[test]
fn bands_start_as_in_each_generation() {
    let rows = |rules: Rules| [1, 2, 5, 9, 13, 14].map(|band| Bands::new(&rules).first_row(band));
    assert_eq!(
        rows(Rules::usual(Version::Sci0Early, ViewFormat::Ega)),
        [42, 53, 85, 127, 169, 179]
    );
    assert_eq!(rows(ega()), [42, 53, 85, 127, 169, 180]);
    assert_eq!(rows(sci11()), [0, 14, 55, 109, 163, 177]);
    assert_eq!(Bands::new(&ega()).first_row(15), 190);
}

#[test]
fn undithering_changes_only_what_is_shown() {
    let (mut screen, assets) =
        game(ega(), vec![(Kind::Pic, 0, vec![0xF0, 33, 0xF8, 0, 0, 0, 0xFF])]);
    let backdrop = Backdrop { number: 0, options: Options::default(), style: None };
    screen.undithered = true;
    backdrop::draw(&mut screen, &assets, backdrop).unwrap();
    assert_eq!(digits(&screen.maps.visual, corner(2, 2)), "91 19");
    assert_eq!(extent(screen.maps.display(), 0x19), Some(corner(320, 190)));
    screen.undithered = false;
    backdrop::draw(&mut screen, &assets, backdrop).unwrap();
    assert_eq!(screen.maps.display(), &screen.maps.visual);
}
