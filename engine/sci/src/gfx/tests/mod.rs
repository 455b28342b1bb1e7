//! Tests of graphics with no scripts, and the little resources that they draw.
//!
//! Expected values are worked out by hand from the rules of Sierra's interpreter, except in `real`.

mod colours;
mod damage;
mod effects;
mod menus;
mod pictures;
mod real;
mod views;
mod windows;

use super::assets::Source;
use super::maps::{Plane, spans};
use super::{Assets, Rect, Rules, Screen};
use crate::resource::{Kind, Version, ViewFormat};
use std::sync::Arc;
use wayfarer_core::bytes::Writer;
use wayfarer_core::{Error, Result};

type Resource = (Kind, u16, Vec<u8>);

impl Source for Vec<Resource> {
    fn resource(&self, kind: Kind, number: u16) -> Result<Arc<[u8]>> {
        let found = self.iter().find(|it| (it.0, it.1) == (kind, number));
        found.map(|it| it.2[..].into()).ok_or_else(|| Error::not_found("no such resource"))
    }

    fn file(&self, _: &str) -> Result<Arc<[u8]>> {
        Err(Error::not_found("no such file"))
    }
}

fn ega() -> Rules {
    Rules::usual(Version::Sci0Late, ViewFormat::Ega)
}

fn vga() -> Rules {
    Rules::usual(Version::Sci1Late, ViewFormat::Vga)
}

fn sci11() -> Rules {
    Rules::usual(Version::Sci11, ViewFormat::Vga11)
}

/// A new game. Its font 0 has glyphs 4 wide and lines 8 high, and its font 1 has 6 and 12.
fn game(rules: Rules, mut resources: Vec<Resource>) -> (Screen, Assets) {
    resources.extend([(Kind::Font, 0, font(4, 8)), (Kind::Font, 1, font(6, 12))]);
    let assets = Assets::with_source(rules, Arc::new(resources));
    (Screen::new(&assets), assets)
}

/// Every glyph is two solid rows, with a gap after them.
fn font(width: u8, line_height: u16) -> Vec<u8> {
    let mut data = Writer::default();
    data.u16(0).u16(128).u16(line_height);
    (0..128).for_each(|_| _ = data.u16(6 + 2 * 128));
    let row = !(0xFF >> (width - 1));
    data.bytes(&[width, 2, row, row]);
    data.0
}

/// A view in the older layouts, with one cel in loop 0 and its mirror image in loop 1. `cel` is
/// what follows the cel's size: displacement, key and pixels.
fn view(flags: u8, size: [u16; 2], cel: &[u8], colours: &[u8]) -> Vec<u8> {
    let colours_at = if colours.is_empty() { 0 } else { 22 + cel.len() as u16 };
    let mut data = Writer::default();
    data.u8(2).u8(flags).u16(0b10).u16(0).u16(colours_at).u16(12).u16(12);
    data.u16(1).u16(0).u16(18).u16(size[0]).u16(size[1]).bytes(cel).bytes(colours);
    data.0
}

/// A palette in the newer form.
fn palette(first: u8, colours: &[[u8; 3]]) -> Vec<u8> {
    let mut data = vec![0; 37];
    data[0] = 14;
    data[25] = first;
    data[29] = colours.len() as u8;
    data[32] = 1;
    data.extend(colours.as_flattened());
    data
}

/// A rectangle of a plane, with a hexadecimal digit for the low bits of each pixel and a space
/// between rows.
fn digits(plane: &Plane, rect: Rect) -> String {
    let row = |span| plane.get(span).into_iter().flatten().map(|it| format!("{:x}", it & 15));
    let rows: Vec<String> =
        spans(rect).map(|span: std::ops::Range<usize>| row(span).collect()).collect();
    rows.join(" ")
}

/// The least rectangle that holds every pixel of a value.
fn extent(plane: &Plane, value: u8) -> Option<Rect> {
    let pixels = (0..).zip(plane.iter()).filter(|(_, pixel)| **pixel == value);
    pixels
        .map(|(at, _)| Rect::new(at % 320, at / 320, at % 320 + 1, at / 320 + 1))
        .reduce(Rect::union)
}
