//! The syntax of menus, and moving through them.

use super::*;
use crate::gfx::Point;
use crate::gfx::menu::{self, Input, ItemId, Outcome};
use crate::vm::Value;

fn with_menus() -> (Screen, Assets) {
    let (mut screen, assets) = game(ega(), vec![]);
    screen.menus.add(b"One", b"Save`#5:--!:Quit`^q:Help`#0 :", Value::NULL);
    screen.menus.add(b"Two", b"Normal`=:Sound`#2=1:Bag`^I:Look Ctrl-L:Alt`@x", Value::NULL);
    (screen, assets)
}

#[test]
fn markers_give_shortcuts_and_tags() {
    let menus = with_menus().0.menus;
    let keys = [
        (0x3F00, 0, 0x101),
        (17, 4, 0x103),
        (0x4400, 0, 0x104),
        (b'='.into(), 0, 0x201),
        (9, 0, 0x203),
        (12, 4, 0x204),
        (b'x'.into(), 8, 0x205),
    ];
    for (key, modifiers, id) in keys {
        assert_eq!(menus.shortcut(key, modifiers), Some(id.into()), "{key:#x}");
    }
    assert_eq!(menus.shortcut(b'q'.into(), 0), None);
    assert_eq!(menus.item(0x202.into()).unwrap().tag, 2);
    assert!(menus.item(0x105.into()).is_none());
}

fn play(screen: &mut Screen, assets: &Assets, by_mouse: bool, inputs: &[Input]) -> Outcome {
    let before = screen.monitor.pixels.clone();
    menu::open(screen, assets, by_mouse);
    let outcomes: Vec<_> =
        inputs.iter().map(|&input| menu::handle(screen, assets, input)).collect();
    menu::close(screen, assets);
    assert_eq!(screen.monitor.pixels, before);
    outcomes.into_iter().find(|&outcome| outcome != Outcome::Stays).unwrap_or(Outcome::Stays)
}

#[test]
fn keys_wrap_pass_over_separators_and_are_remembered() {
    use Input::*;
    let (mut screen, assets) = with_menus();
    screen.menus.item_mut(0x104.into()).unwrap().enabled = false;
    let mut play = |inputs: &[Input]| play(&mut screen, &assets, false, inputs);
    assert_eq!(play(&[Down, Enter]), Outcome::Chosen(0x103.into()));
    assert_eq!(play(&[Down, Enter, Escape]), Outcome::Left);
    assert_eq!(play(&[Down, Enter]), Outcome::Chosen(0x101.into()));
    assert_eq!(play(&[Left, Up, Enter]), Outcome::Chosen(0x205.into()));
}

#[test]
fn the_mouse_chooses_where_it_is_released() {
    let (mut screen, assets) = with_menus();
    let mut drag = |from: i32, to: Point| {
        play(&mut screen, &assets, true, &[Input::Pointer(Point::new(from, 3)), Input::Release(to)])
    };
    assert_eq!(drag(20, Point::new(30, 19)), Outcome::Chosen(ItemId { menu: 2, item: 2 }));
    assert_eq!(drag(19, Point::new(30, 19)), Outcome::Left, "a separator");
    assert_eq!(drag(20, Point::new(300, 19)), Outcome::Left);
}

#[test]
fn a_box_fits_its_widest_label_and_hint() {
    let (mut screen, assets) = with_menus();
    menu::open(&mut screen, &assets, false);
    let mut below_bar = screen.monitor.pixels.clone();
    crate::gfx::maps::fill(&mut below_bar, menu::STRIP, 0);
    assert_eq!(extent(&below_bar, 15), Some(Rect::new(8, 10, 7 + 22 + 16 + 12 - 1, 42)));
}
