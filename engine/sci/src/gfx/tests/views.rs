//! Views' layouts, and drawing and scaling cels.

use super::*;
use crate::gfx::Point;
use crate::gfx::format::{Cursor, Scale, View};
use crate::gfx::maps::Ink;
use crate::gfx::sprite::{self, Sprite};

/// Three by two pixels with key 0: `120` over `033`.
pub fn ega_view(colour_maps: &[u8]) -> Vec<u8> {
    view(0, [3, 2], &[0xFE, 3, 0, 0x11, 0x12, 0x20, 0x53], colour_maps)
}

#[test]
fn a_mirrored_loop_is_flipped_and_runs_cross_rows() {
    let view = View::parse(&ega_view(&[]), &ega());
    assert_eq!(view.cel(0, 0).pixels, [1, 2, 0, 0, 3, 3]);
    assert_eq!(view.cel(9, -1).pixels, [0, 2, 1, 3, 3, 0]);
    let feet = Point::new(100, 50);
    assert_eq!(view.cel(0, 0).rect(feet, &ega()), Rect::new(97, 52, 100, 54));
    assert_eq!(view.cel(1, 0).rect(feet, &ega()), Rect::new(101, 52, 104, 54));
    let early = Rules::usual(Version::Sci0Early, ViewFormat::Ega);
    assert_eq!(view.cel(0, 0).rect(feet, &early).bottom, 53);
}

#[test]
fn vga_cels_are_runs_or_raw() {
    let coded = view(0x80, [3, 2], &[0, 0, 9, 0, 0x02, 1, 2, 0xC2, 0x85, 7], &[]);
    let raw = view(0xC0, [3, 2], &[0, 0, 9, 0, 1, 2, 9, 9, 7, 7], &[]);
    for data in [coded, raw] {
        assert_eq!(View::parse(&data, &vga()).cel(0, 0).pixels, [1, 2, 9, 9, 7, 7]);
    }
}

/// Loop 0 has one cel, loop 1 mirrors it, and loop 2 mirrors `last_mirrors`.
pub fn sci11_view(last_mirrors: u8) -> Vec<u8> {
    let mut data = vec![0; 16 + 3 * 16 + 32];
    data[..3].copy_from_slice(&[14, 0, 3]);
    data[12..14].copy_from_slice(&[16, 32]);
    data[16..19].copy_from_slice(&[255, 0, 1]);
    data[28] = 64;
    data[48] = last_mirrors;
    data[64..73].copy_from_slice(&[3, 0, 1, 0, 1, 0, 0xFE, 0xFF, 9]);
    data[88] = 96;
    data[92] = 98;
    data.extend([0x02, 0xC1, 4, 5]);
    data
}

#[test]
fn a_chain_of_mirrors_flips_once_and_a_ring_is_damage() {
    let view = View::parse(&sci11_view(1), &sci11());
    assert_eq!(view.cel(0, 0).pixels, [4, 5, 9]);
    assert_eq!(view.cel(2, 0).pixels, [9, 5, 4]);
    assert_eq!(view.cel(2, 0).displacement, Point::new(-1, 253));
    let ring = View::parse(&sci11_view(2), &sci11());
    assert_eq!((ring.loops.len(), ring.damage.is_some()), (2, true));
}

#[test]
fn a_cel_goes_behind_what_is_nearer_and_is_cut_to_the_port() {
    let (mut screen, assets) = game(ega(), vec![(Kind::View, 0, ega_view(&[]))]);
    screen.fill(Rect::new(2, 0, 3, 9), Ink { priority: Some(8), ..Ink::default() });
    let at = |x, y| Sprite::new(0, 0, 0).at(Point::new(x, y), &assets);
    sprite::draw(&mut screen, &assets, &Sprite { priority: 7, ..at(1, 0) });
    sprite::draw(&mut screen, &assets, &at(3, -1));
    assert_eq!(digits(&screen.maps.visual, Rect::new(0, 9, 6, 12)), "000000 010033 000300");
    assert_eq!(digits(&screen.maps.priority, Rect::new(0, 10, 6, 12)), "078000 008700");
}

#[test]
fn a_colour_map_comes_before_the_key() {
    let mut maps: Vec<u8> = (0..128).map(|index| index % 16).collect();
    maps[16..20].copy_from_slice(&[6, 0, 7, 3]);
    let rules = Rules::usual(Version::Sci1Ega, ViewFormat::Ega);
    let (mut screen, assets) = game(rules, vec![(Kind::View, 0, ega_view(&maps))]);
    screen.erase(Rect::new(0, 0, 3, 2));
    let sprite = Sprite { colour_map: 1, ..Sprite::new(0, 0, 0).at(Point::default(), &assets) };
    sprite::draw(&mut screen, &assets, &sprite);
    assert_eq!(digits(&screen.maps.visual, Rect::new(0, 10, 3, 12)), "f76 633");
}

#[test]
fn scaling_picks_the_nearest_pixels() {
    assert_eq!(sprite::samples(10, 90, 320, false), [0, 2, 3, 5, 6, 8, 9]);
    assert_eq!(sprite::samples(3, 256, 320, false), [0, 0, 1, 1, 2, 2]);
    assert_eq!(sprite::samples(10, 13, 320, true), [9]);
    assert_eq!(sprite::samples(10, 12, 320, false), [0; 0]);
    let view = View::parse(&ega_view(&[]), &ega());
    let rect = view.cel(0, 0).scaled_rect(Point::new(100, 50), Scale { x: 100, y: 256 });
    assert_eq!(rect, Rect::new(98, 53, 100, 57));
}

#[test]
fn a_redraw_shows_the_moving_actors_and_leaves_the_maps() {
    let (mut screen, assets) = game(ega(), vec![(Kind::View, 0, ega_view(&[]))]);
    screen
        .last_cast
        .push(Sprite { priority: 3, ..Sprite::new(0, 0, 0).at(Point::new(2, 0), &assets) });
    let before = screen.maps.clone();
    sprite::redraw(&mut screen, &assets, Rect::new(3, 0, 4, 2));
    assert_eq!(digits(&screen.monitor.pixels, Rect::new(1, 10, 6, 12)), "01200 00300");
    assert_eq!(screen.maps, before);
}

#[test]
fn a_cursor_resource_has_two_planes() {
    let mut data = [0; 68];
    data[..4].copy_from_slice(&[3, 0, 5, 1]);
    data[5] = 0b0011_0000;
    data[37] = 0b0101_0000;
    let early = Cursor::parse(&data, &ega()).unwrap();
    assert_eq!(early.pixels[..4], [Some(0), Some(15), None, Some(15)]);
    assert_eq!(early.hot_spot, Point::new(8, 8));
    let late = Cursor::parse(&data, &vga()).unwrap();
    assert_eq!(late.pixels[..4], [Some(0), Some(255), None, Some(7)]);
    assert_eq!(late.hot_spot, Point::new(3, 261));
}
