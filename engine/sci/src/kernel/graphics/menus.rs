//! The menu bar and the status line.

use super::{Waiting, keys, parts};
use crate::gfx::Point;
use crate::gfx::menu::{self, Input, ItemId, Outcome, STRIP};
use crate::kernel::input::kind::{KEY as KEY_PRESS, PRESS, RELEASE};
use crate::kernel::parser;
use crate::kernel::{Call, Step, shown};
use crate::vm::Selector;

const SAID: u16 = 109;
const LABEL: u16 = 110;
const KEY: u16 = 111;
const ENABLED: u16 = 112;
const TAG: u16 = 113;

/// The type of the event for a line that has been parsed.
const PARSED: u16 = 0x80;
/// Left in Cascade Quest from debugging, where it would flicker.
const STRAY_STATUS: &[u8] = b"Replaying sound";

pub fn draw_status(call: &mut Call) -> Step {
    let args = call.args;
    let source = call.heap.string(args.value(0));
    if !args.value(0).is_null() && source != STRAY_STATUS {
        let text = shown(call, &source, None);
        let (screen, assets) = parts(call);
        let back = args.signed_or(2, assets.rules.white().into());
        menu::draw_status(screen, assets, &text, args.signed_or(1, 0) as u8, back as u8);
    }
    Step::Done
}

pub fn draw_menu_bar(call: &mut Call) -> Step {
    if call.args.value(0).is_null() {
        menu::draw_status(call.screen, &call.data.graphics, b"", 0, 0);
    } else {
        translate(call);
        menu::draw_bar(call.screen, &call.data.graphics);
    }
    Step::Done
}

/// Games in two languages change between them as they run.
fn translate(call: &mut Call) {
    let mut menus = std::mem::take(&mut call.screen.menus);
    menus.translate(|text| shown(call, text, None));
    call.screen.menus = menus;
}

pub fn add_menu(call: &mut Call) -> Step {
    let [title, items] = [0, 1].map(|index| call.heap.string(call.args.value(index)));
    call.screen.menus.add(&title, &items, call.args.value(1));
    Step::Done
}

pub fn set_menu(call: &mut Call) -> Step {
    let Some(item) = call.screen.menus.item_mut(call.args.unsigned(0).into()) else {
        return Step::Done;
    };
    for pair in call.args.skip(1).all().chunks(2) {
        let value = pair.get(1).copied().unwrap_or_default();
        match pair[0].unsigned() {
            SAID => item.said = value,
            LABEL => {
                item.label = call.heap.string(value)[..].into();
                item.label_pointer = value;
            }
            KEY => {
                let key = value.unsigned();
                item.key =
                    u8::try_from(key).map_or(key, |letter| letter.to_ascii_lowercase().into());
                item.modifier = 0;
            }
            ENABLED => item.enabled = !value.is_null(),
            TAG => item.tag = value.unsigned(),
            _ => {}
        }
    }
    Step::Done
}

pub fn get_menu(call: &mut Call) -> Step {
    let Some(item) = call.screen.menus.item(call.args.unsigned(0).into()) else {
        return Step::answer(0);
    };
    match call.args.unsigned(1) {
        SAID => Step::answer(item.said),
        LABEL => Step::answer(item.label_pointer),
        KEY => Step::answer(item.key),
        ENABLED => Step::answer(item.enabled),
        TAG => Step::answer(item.tag),
        attribute => call.unknown(attribute),
    }
}

pub fn menu_select(call: &mut Call) -> Step {
    let event = call.args.value(0);
    let get = |selector| call.heap.unsigned(event, selector);
    let menus = &call.screen.menus;
    let chosen = match (get(Selector::Type), get(Selector::Message)) {
        _ if menus.is_empty() => None,
        (KEY_PRESS, keys::ESCAPE) => return open(call, false),
        (PRESS, _) if i32::from(call.heap.signed(event, Selector::Y)) < STRIP.bottom => {
            return open(call, true);
        }
        (KEY_PRESS, key) => menus.shortcut(key, get(Selector::Modifiers) as u8),
        (PARSED, _) => menus.find(|item| parser::was_said(call, item.said)),
        _ => None,
    };
    if chosen.is_none() { Step::answer(0) } else { claim(call, chosen) }
}

fn claim(call: &mut Call, chosen: Option<ItemId>) -> Step {
    call.heap.set(call.args.value(0), Selector::Claimed, true);
    Step::answer(chosen.unwrap_or_default())
}

fn open(call: &mut Call, by_mouse: bool) -> Step {
    translate(call);
    menu::open(call.screen, &call.data.graphics, by_mouse);
    keep_open(call)
}

/// Follows what the player has done since the last tick.
pub(super) fn keep_open(call: &mut Call) -> Step {
    let (screen, assets) = (&mut *call.screen, &call.data.graphics);
    while let Some(event) = call.input.take(u16::MAX) {
        let place = Point::new(event.x.into(), event.y.into());
        let input = match (event.kind, event.message) {
            (PRESS, _) => Input::Press(place),
            (RELEASE, _) => Input::Release(place),
            (KEY_PRESS, keys::LEFT) => Input::Left,
            (KEY_PRESS, keys::RIGHT) => Input::Right,
            (KEY_PRESS, keys::UP) => Input::Up,
            (KEY_PRESS, keys::DOWN) => Input::Down,
            (KEY_PRESS, keys::ENTER) => Input::Enter,
            (KEY_PRESS, keys::ESCAPE) => Input::Escape,
            _ => continue,
        };
        let chosen = match menu::handle(screen, assets, input) {
            Outcome::Stays => continue,
            Outcome::Left => None,
            Outcome::Chosen(id) => Some(id),
        };
        menu::close(screen, assets);
        return claim(call, chosen);
    }
    let (x, y) = call.input.pointer();
    menu::handle(screen, assets, Input::Pointer(Point::new(x.into(), y.into())));
    call.input.idle();
    Step::wait(Waiting::Menu)
}
