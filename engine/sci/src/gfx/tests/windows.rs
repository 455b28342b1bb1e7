//! Windows, text and controls.

use super::*;
use crate::gfx::controls::{Control, Field};
use crate::gfx::maps::{Ink, SCREEN};
use crate::gfx::ports::PortId;
use crate::gfx::text::{self, Align, TextBox};
use crate::gfx::window::{self, Request};
use crate::gfx::{Point, display};

fn request(content: Rect) -> Request {
    Request { content, back: 3, ..Request::default() }
}

#[test]
fn a_window_has_a_frame_and_a_shadow_and_leaves_no_trace() {
    let (mut screen, assets) = game(ega(), vec![]);
    screen.erase(SCREEN);
    screen.show(SCREEN);
    let before = screen.monitor.pixels.clone();
    let id = window::open(&mut screen, &assets, &request(Rect::new(11, 5, 14, 8))).unwrap();
    assert_eq!(screen.ports.current().origin, Point::new(10, 15));
    let picture = "00000f 033300 033300 000000 f00000";
    assert_eq!(digits(&screen.monitor.pixels, Rect::new(9, 14, 15, 19)), picture);
    assert!(window::close(&mut screen, &assets, id, true));
    assert_eq!((&screen.monitor.pixels, screen.ports.current_id()), (&before, PortId::PICTURE));
    assert!(!window::close(&mut screen, &assets, id, true));
}

#[test]
fn a_window_is_pushed_onto_the_screen_with_its_title() {
    let (mut screen, assets) = game(ega(), vec![]);
    let titled = Request { style: 4, ..request(Rect::new(300, 0, 330, 20)) };
    window::open(&mut screen, &assets, &titled);
    assert_eq!(screen.ports.current().origin, Point::new(288, 21));
    assert_eq!(extent(&screen.monitor.pixels, 8), Some(Rect::new(289, 11, 318, 19)));
}

#[test]
fn a_disposed_port_lasts_for_fourteen_choices() {
    let (mut screen, assets) = game(ega(), vec![]);
    let id = window::open(&mut screen, &assets, &request(Rect::new(10, 10, 20, 20))).unwrap();
    window::close(&mut screen, &assets, id, true);
    assert_eq!((0..20).filter(|_| screen.ports.choose(id)).count(), 14);
}

#[test]
fn what_is_drawn_beneath_windows_appears_when_they_close() {
    let (mut screen, assets) = game(vga(), vec![]);
    let ids = [10, 14].map(|left| {
        window::open(&mut screen, &assets, &request(Rect::new(left, 10, left + 10, 20))).unwrap()
    });
    let body = extent(&screen.maps.visual, 3);
    window::lift(&mut screen);
    screen.maps.fill(SCREEN, Ink::colour(9));
    window::lower(&mut screen, &assets);
    assert_eq!(extent(&screen.maps.visual, 3), body);
    ids.into_iter().rev().for_each(|id| assert!(window::close(&mut screen, &assets, id, false)));
    assert!(screen.maps.visual.iter().all(|&colour| colour == 9));
}

fn size(rules: Rules, text: &str, width: i32) -> (i32, i32) {
    let (mut screen, assets) = game(rules, vec![]);
    screen.code_lists.fonts = vec![0, 1];
    let size = text::measure(&screen, &assets, text.as_bytes(), None, width);
    (size.width, size.height)
}

#[test]
fn lines_break_at_the_last_space_or_within_a_word() {
    assert_eq!(size(vga(), "ab cd\r\nef\n", -1), (28, 8));
    assert_eq!(size(vga(), "ab cd\r\nef\n", 0), (20, 16));
    assert_eq!(size(vga(), "ab   cd", 8), (8, 16));
    assert_eq!(size(vga(), "abcdef", 10), (10, 24));
    assert_eq!(size(ega(), "abcdef", 10), (10, 16), "early games cut after the character");
    assert_eq!(size(vga(), "abc", 3), (3, 0));
}

#[test]
fn codes_change_the_font_and_colour_only_in_sci11() {
    assert_eq!(size(sci11(), "a|f1|b\nc|f|\nd|f7|", 0), (10, 32));
    assert_eq!(size(vga(), "|f1|", 0), (16, 8));
    let (mut screen, assets) = game(sci11(), vec![]);
    screen.code_lists.colours = vec![5];
    screen.ports.picture.colour = 1;
    let text_box = TextBox::new(Rect::new(0, 0, 14, 8), Align::Right, None);
    let references = text::draw_box(&mut screen, &assets, b"a|c0||r|b|r||c|c", text_box);
    assert_eq!(digits(&screen.maps.visual, Rect::new(0, 10, 14, 11)), "00111055501110");
    assert_eq!(references, [Rect::new(6, 10, 10, 18)]);
}

#[test]
fn displayed_text_can_be_greyed_and_taken_away() {
    let (mut screen, assets) = game(ega(), vec![]);
    let place = Some(Point::new(1, 0));
    let options = display::Options { place, colour: Some(2), back: Some(7), ..Default::default() };
    let options = display::Options { greyed: true, saves: true, ..options };
    let beneath = display::draw(&mut screen, &assets, b"a", options).unwrap();
    assert_eq!(digits(&screen.monitor.pixels, Rect::new(0, 10, 6, 13)), "072770 027270 077770");
    assert_eq!((screen.ports.picture.pen, screen.ports.picture.colour), (Point::new(5, 0), 0));
    beneath.restore(&mut screen.maps);
    assert_eq!(screen.maps.visual, Plane::default());
}

#[test]
fn the_caret_blinks_every_half_second() {
    let (mut screen, assets) = game(ega(), vec![]);
    let control = Control { rect: Rect::new(2, 2, 40, 10), state: 8, font: None, shown: true };
    control.draw_field(&mut screen, &assets, &Field { text: b"a".to_vec(), cursor: 1 });
    let seen = [29, 30, 59, 60].map(|now| {
        screen.tick(now);
        Control::blink(&mut screen);
        digits(&screen.monitor.pixels, Rect::new(5, 18, 8, 19))
    });
    assert_eq!(seen, ["f0f", "fff", "fff", "f0f"]);
}
