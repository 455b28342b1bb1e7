//! The codes of the keys that edit fields, menus and videos respond to.

use crate::kernel::input::scan;

pub const BACKSPACE: u16 = 8;
pub const ENTER: u16 = 13;
pub const ESCAPE: u16 = 27;
pub const HOME: u16 = scanned(scan::HOME);
pub const UP: u16 = scanned(scan::UP);
pub const LEFT: u16 = scanned(scan::LEFT);
pub const RIGHT: u16 = scanned(scan::RIGHT);
pub const END: u16 = scanned(scan::END);
pub const DOWN: u16 = scanned(scan::DOWN);
pub const DELETE: u16 = scanned(scan::DELETE);

const fn scanned(code: u8) -> u16 {
    (code as u16) << 8
}
