//! Saved bits: rectangles of the maps that are put aside to be written back later.

use super::maps::{Maps, Mask, Plane, SCREEN, spans};
use super::rect::Rect;
use serde::{Deserialize, Serialize};

/// Four edges of 16 bits, and the mask.
const HEADER: usize = 9;

/// A rectangle of some of the maps, as plain bytes that a script's handle can hold: a header, the
/// rows of each masked map, and last those of the display plane if there was one.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Bits(pub Vec<u8>);

impl Bits {
    /// Saves a rectangle of the screen, unless it is empty.
    pub fn save(maps: &Maps, rect: Rect, mask: Mask) -> Option<Self> {
        let rect = rect.clipped(SCREEN);
        if rect.is_empty() {
            return None;
        }
        let planes = [
            mask.has(Mask::VISUAL).then_some(&maps.visual),
            mask.has(Mask::PRIORITY).then_some(&maps.priority),
            mask.has(Mask::CONTROL).then_some(&maps.control),
            maps.display.as_ref().filter(|_| mask.has(Mask::VISUAL)),
        ];
        let area = (rect.width() * rect.height()) as usize;
        let mut bytes = Vec::with_capacity(HEADER + area * planes.iter().flatten().count());
        bytes.extend(
            <[i32; 4]>::from(rect).into_iter().flat_map(|edge| (edge as u16).to_le_bytes()),
        );
        bytes.push(mask.0);
        for plane in planes.into_iter().flatten() {
            spans(rect).for_each(|span| bytes.extend_from_slice(&plane[span]));
        }
        Some(Self(bytes))
    }

    /// Where on the screen they came from.
    pub fn rect(&self) -> Rect {
        let edges = self.0.as_chunks().0.first_chunk::<4>().unwrap_or(&[[0; 2]; 4]);
        Rect::from(edges.map(|edge| i32::from(u16::from_le_bytes(edge))))
    }

    fn mask(&self) -> Mask {
        Mask(self.0.get(HEADER - 1).copied().unwrap_or(0))
    }

    pub fn restore(&self, maps: &mut Maps) {
        let (rect, mask) = (self.rect(), self.mask());
        let pixels = self.0.get(HEADER..).unwrap_or_default();
        let mut rest = pixels;
        let planes = [
            (Mask::VISUAL, &mut maps.visual),
            (Mask::PRIORITY, &mut maps.priority),
            (Mask::CONTROL, &mut maps.control),
        ];
        for (map, plane) in planes {
            if mask.has(map) {
                rest = write(rest, plane, rect);
            }
        }
        if let Some(display) = maps.display.as_mut().filter(|_| mask.has(Mask::VISUAL)) {
            // Bits from before there was a display plane have only the visual map's colours.
            write(if rest.is_empty() { pixels } else { rest }, display, rect);
        }
    }

    /// Restores these bits and keeps what they replace.
    pub fn exchange(&mut self, maps: &mut Maps) {
        if let Some(replaced) = Self::save(maps, self.rect(), self.mask()) {
            std::mem::replace(self, replaced).restore(maps);
        }
    }
}

/// Writes one map's pixels, and returns those that follow.
fn write<'a>(mut pixels: &'a [u8], plane: &mut Plane, rect: Rect) -> &'a [u8] {
    let plane = plane.edit();
    for span in spans(rect) {
        let Some(row) = pixels.split_off(..span.len()) else { break };
        plane[span].copy_from_slice(row);
    }
    pixels
}
