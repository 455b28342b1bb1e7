//! Transitions, videos, shaking and the cursor.

use super::*;
use crate::gfx::cursor::{CelId, Magnifier, Shape};
use crate::gfx::maps::{Ink, SCREEN};
use crate::gfx::transition::{self, Style};
use crate::gfx::{Point, presented, video};

const AREA: Rect = Rect::new(0, 10, 320, 200);

/// Colour 1 is on the screen, and colour 2 waits in the maps.
fn before_transition(rules: Rules, number: u16, blackout: bool) -> (Screen, Assets) {
    let (mut screen, assets) = game(rules, vec![]);
    screen.fill(SCREEN, Ink::colour(1));
    screen.show(SCREEN);
    screen.fill(SCREEN, Ink::colour(2));
    screen.style = Style { number, blackout };
    screen.new_picture = 1;
    (screen, assets)
}

fn ticks_taken(screen: &mut Screen, assets: &Assets) -> usize {
    (0..500).take_while(|_| !transition::advance(screen, &assets.rules)).count()
}

#[test]
fn each_transition_takes_its_time_and_shows_the_whole_picture() {
    let lengths = [29, 23, 20, 20, 46, 46, 23, 24, 38, 35, 44, 48, 48, 57, 57, 0];
    for (number, ticks) in (0..).zip(lengths) {
        let (mut screen, assets) = before_transition(vga(), number, false);
        let colours = screen.colours.on_screen().clone();
        assert_eq!(ticks_taken(&mut screen, &assets), ticks, "transition {number}");
        assert_eq!(screen.monitor.pixels, screen.maps.visual, "transition {number}");
        assert_eq!((screen.new_picture, screen.colours.on_screen()), (0, &colours));
    }
}

#[test]
fn an_old_number_is_translated_each_time() {
    let (mut screen, assets) = before_transition(ega(), 30, false);
    assert_eq!([(); 3].map(|_| ticks_taken(&mut screen, &assets)), [44, 23, 0]);
    let (mut screen, assets) = before_transition(ega(), 13, false);
    assert_eq!(ticks_taken(&mut screen, &assets), 92, "with a blackout");
}

#[test]
fn transitions_start_from_their_own_sides() {
    let after_three_ticks = [
        (0, Rect { left: 143, right: 177, ..AREA }),
        (1, Rect { top: 92, bottom: 118, ..AREA }),
        (2, Rect { left: 269, ..AREA }),
        (5, Rect { bottom: 23, ..AREA }),
        (7, Rect::new(81, 93, 239, 118)),
        (11, Rect { right: 21, ..AREA }),
        (13, Rect { top: 189, ..AREA }),
    ];
    for (number, shown) in after_three_ticks {
        let (mut screen, assets) = before_transition(vga(), number, false);
        (0..4).for_each(|_| assert!(!transition::advance(&mut screen, &assets.rules)));
        assert_eq!(extent(&screen.monitor.pixels, 2), Some(shown), "transition {number}");
    }
}

/// Two frames of three by two pixels at (1, 0), the first raw and the second coded.
pub fn video_file() -> Vec<u8> {
    let mut file = Writer::default();
    let colours = palette(1, &[[9, 8, 7]]);
    file.u16(2).u32(colours.len() as u32).bytes(&colours);
    for (codes, pixels) in
        [(&[][..], &[1, 2, 3, 4, 5, 6][..]), (&[0xC1, 0x80, 0x18, 1], &[7, 8, 9])]
    {
        let start = file.0.len() as u32 + 28;
        file.u16(3).u16(2).u16(1).u16(0).bytes(&[0, codes.len() as u8, 0, 0]);
        file.u32((codes.len() + pixels.len()) as u32).u32(codes.len() as u32).u32(0).u32(start);
        file.bytes(codes).bytes(pixels);
    }
    file.0
}

#[test]
fn a_video_s_last_frame_is_not_held_but_outlasts_it() {
    let (mut screen, _) = game(sci11(), vec![]);
    let file = video_file();
    video::start(&mut screen, &file, 2).unwrap();
    let mut frames = Vec::new();
    while video::advance(&mut screen, &file).unwrap() {
        frames.push(digits(&screen.monitor.pixels, Rect::new(0, 0, 4, 2)));
    }
    assert_eq!(frames, ["0123 0456", "0123 0456", "0178 0956"]);
    video::end(&mut screen);
    screen.monitor.show(&screen.maps, SCREEN);
    assert_eq!(digits(&screen.monitor.pixels, Rect::new(0, 0, 4, 2)), frames[2]);
    assert_eq!(screen.colours.system().rgb(1), [9, 8, 7]);
}

/// The blue part of each pixel that is presented in a row.
fn blues(screen: &Screen, assets: &Assets, pointer: Point, first: usize) -> Vec<u8> {
    presented(screen, assets, Some(pointer)).pixels()[first..first + 3]
        .iter()
        .map(|it| it[2])
        .collect()
}

#[test]
fn a_shaken_screen_moves_every_three_ticks() {
    let (mut screen, assets) = before_transition(ega(), 0, false);
    screen.monitor.start_shaking(2, 2);
    let mut edges = Vec::new();
    while screen.monitor.is_shaking() {
        edges.push(blues(&screen, &assets, Point::default(), 3209)[0]);
        screen.tick(0);
    }
    assert_eq!(edges, [[0; 3], [0xAA; 3], [0; 3], [0xAA; 3]].concat());
}

#[test]
fn the_cursor_is_drawn_at_its_hot_spot_and_can_magnify() {
    let (mut screen, assets) = game(ega(), vec![(Kind::View, 0, views::ega_view(&[]))]);
    let id = CelId { view: 0, loop_number: 0, cel: 0 };
    screen.cursor.shape = Some(Shape::Cel { id, hot_spot: Some(Point::new(1, 0)) });
    assert_eq!(blues(&screen, &assets, Point::new(2, 0), 0), [0, 0xAA, 0]);
    screen.cursor.hidden = true;
    assert_eq!(blues(&screen, &assets, Point::new(2, 0), 0), [0; 3]);
    // The cel's own hot spot is (3, -2), so its second pixel shows the third of the lower row.
    let corner = Point::new(1, 1);
    screen.cursor.magnifier = Some(Magnifier { zoom: 1, corner, lens: id, picture: 0, glass: 2 });
    screen.cursor.hidden = false;
    assert_eq!(blues(&screen, &assets, Point::new(5, 0), 2 * 320 + 2), [0xAA, 0xAA, 0]);
}
