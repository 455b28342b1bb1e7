//! The pieces from which our own screens are made: colours, motion, text, panels and key caps.

use super::Screen;
use wayfarer_core::gfx::{Colour, Rect};
use wayfarer_core::text::{Align, Face, Font, Layout};

pub const WHITE: Colour = Colour::WHITE;
pub const INK: Colour = Colour::hex(0x120a2e);
pub const GOLD: Colour = Colour::hex(0xffcf3f);
pub const GREEN: Colour = Colour::hex(0x1fb866);
pub const RED: Colour = Colour::hex(0xe8384f);
pub const BLUE: Colour = Colour::hex(0x3b4be0);
pub const PALE: Colour = Colour::hex(0xcfd0f5);
pub const GLASS: Colour = Colour::rgba(8, 4, 30, 190);
pub const SEAT_COLOURS: [Colour; 3] =
    [Colour::hex(0x19b5e8), Colour::hex(0xf0509f), Colour::hex(0xf59a23)];

/// From 0 to 1 over `length` seconds, slowing towards the end.
pub fn ease(seconds: f32, length: f32) -> f32 {
    let left = 1.0 - (seconds / length).clamp(0.0, 1.0);
    1.0 - left * left * left
}

/// The same, overshooting a little before it settles.
pub fn pop(seconds: f32, length: f32) -> f32 {
    let x = (seconds / length).clamp(0.0, 1.0) - 1.0;
    1.0 + 2.7 * x * x * x + 1.7 * x * x
}

/// Between 0 and 1, once every `period` seconds.
pub fn wave(seconds: f32, period: f32) -> f32 {
    0.5 + 0.5 * libm::sinf(seconds / period * std::f32::consts::TAU)
}

pub fn around((x, y): (f32, f32), width: f32, height: f32) -> Rect {
    Rect::new(x - width / 2.0, y - height / 2.0, width, height)
}

/// A band across the screen, inside its margins.
pub const fn band(top: f32, height: f32) -> Rect {
    Rect::new(24.0, top, 592.0, height)
}

pub fn bold(size: f32) -> Font {
    Font::bundled(Face::Bold, size).stretched(0.92)
}

/// Lays text out in the largest size, up to the font's, at which it fits without breaking a word.
pub fn fit(text: &str, mut font: Font, area: Rect, align: Align) -> Layout {
    let text = &text[..text.floor_char_boundary(1000)];
    let longest = text.split_whitespace().max_by_key(|word| word.len()).unwrap_or("");
    loop {
        let layout = font.layout(text, area.width, align);
        let fits = layout.height() <= area.height && font.width(longest) <= area.width;
        if fits || font.height() <= 11.0 {
            return layout;
        }
        font = font.sized((font.height() * 0.92).floor());
    }
}

impl Screen<'_> {
    /// Writes in the middle of an area.
    pub(super) fn write(&mut self, text: &str, size: f32, area: Rect, colour: Colour) {
        self.write_aligned(text, size, area, colour, Align::Centre);
    }

    pub(super) fn write_aligned(
        &mut self,
        text: &str,
        size: f32,
        area: Rect,
        colour: Colour,
        align: Align,
    ) {
        let layout = fit(text, bold(size), area, align);
        self.canvas.text(&layout, area.x, area.y + (area.height - layout.height()) / 2.0, colour);
    }

    /// Large letters with a drop shadow, which spring up to their size from `age` 0.
    pub(super) fn headline(&mut self, text: &str, size: f32, area: Rect, colour: Colour, age: f32) {
        if age < 0.0 {
            return;
        }
        let scale = pop(age + 0.03, 0.4);
        // Keeping the lines of the full size stops words from jumping while the letters grow.
        let full = fit(text, bold(size), area, Align::Centre);
        let lines: Vec<&str> = full.lines().collect();
        let size = (full.height() / lines.len().max(1) as f32 * scale).round();
        let layout = bold(size).layout(&lines.join("\n"), f32::INFINITY, Align::Centre);
        let place = around(area.centre(), layout.width(), layout.height());
        let drop = (size / 18.0).max(1.0);
        self.canvas.text(&layout, place.x + drop, place.y + drop, Colour::BLACK.faded(0.55));
        self.canvas.text(&layout, place.x, place.y, colour);
    }

    /// A dark pane with a thin rim.
    pub(super) fn pane(&mut self, area: Rect, rim: Colour) {
        self.canvas.rounded(area, 14.0, GLASS);
        self.canvas.rounded_outline(area, 14.0, 2.0, rim);
    }

    /// A glossy slab of colour.
    pub(super) fn slab(&mut self, area: Rect, colour: Colour) {
        let radius = (area.height / 2.0).min(12.0);
        self.canvas.rounded(area.moved(0.0, 3.0), radius, Colour::BLACK.faded(0.4));
        self.canvas.rounded_gradient(area, radius, colour.mix(WHITE, 0.12), colour.mix(INK, 0.4));
        self.canvas.rounded_outline(area, radius, 1.5, colour.mix(WHITE, 0.45));
    }

    pub(super) fn disc(&mut self, centre: (f32, f32), radius: f32, colour: Colour) {
        self.canvas.rounded(around(centre, 2.0 * radius, 2.0 * radius), radius, colour);
    }

    pub(super) fn keycap(&mut self, label: &str, area: Rect) {
        self.canvas.rounded(area, 5.0, Colour::hex(0x8f8ab5));
        let top = Rect { height: area.height - 3.0, ..area };
        self.canvas.rounded_gradient(top, 5.0, WHITE, Colour::hex(0xdedcf2));
        self.write(label, (top.height * 0.8).floor(), top, INK);
    }

    /// The key or gamepad button that stands for a number from 1 to 4.
    pub(super) fn number_key(&self, number: usize) -> &'static str {
        (if self.state.uses_pad { ["A", "B", "X", "Y"] } else { ["1", "2", "3", "4"] })[number - 1]
    }

    /// A slab with a key cap and a text.
    pub(super) fn button(
        &mut self,
        key: &str,
        text: &str,
        area: Rect,
        colour: Colour,
        ink: Colour,
    ) {
        self.slab(area, colour);
        let side = (area.height - 12.0).min(32.0);
        self.keycap(key, around((area.x + 8.0 + side / 2.0, area.centre().1), side, side));
        let room = Rect::from_edges(
            area.x + side + 18.0,
            area.y + 2.0,
            area.right() - 8.0,
            area.bottom() - 2.0,
        );
        self.write_aligned(text, (area.height * 0.52).min(27.0).floor(), room, ink, Align::Left);
    }

    /// One centred line in which `[X]` is drawn as a key cap.
    pub(super) fn keyed_line(&mut self, text: &str, size: f32, centre: (f32, f32), colour: Colour) {
        let (font, cap_font) = (bold(size), bold(size * 0.9));
        let parts = || text.split(['[', ']']).zip([false, true].into_iter().cycle());
        let width = |(part, is_key): (&str, bool)| match is_key {
            true => (cap_font.width(part) + 12.0).max(size + 6.0) + 4.0,
            // Spaces at the end of a line have no width of their own.
            false => font.width(&format!("{part}.")) - font.width("."),
        };
        let mut x = centre.0 - parts().map(width).sum::<f32>() / 2.0;
        for (part, is_key) in parts() {
            let area = Rect::new(x, centre.1 - size / 2.0, width((part, is_key)), size);
            if is_key {
                self.keycap(part, Rect::new(x + 2.0, area.y - 3.0, area.width - 4.0, size + 7.0));
            } else {
                self.canvas.text(&font.line(part), x, area.y, colour);
            }
            x = area.right();
        }
    }

    /// A frame of chasing bulbs.
    pub(super) fn marquee(&mut self, area: Rect) {
        self.canvas.rounded(area.inset(-12.0).moved(0.0, 5.0), 22.0, Colour::BLACK.faded(0.35));
        self.canvas.rounded_gradient(
            area.inset(-12.0),
            22.0,
            Colour::hex(0xc92a55),
            Colour::hex(0x7a1240),
        );
        self.canvas.rounded_gradient(area.inset(10.0), 10.0, Colour::hex(0x25145e), INK);
        let [across, down] =
            [area.width, area.height].map(|side| (side / 26.0).round().max(1.0) as usize);
        let corners = [
            (area.x, area.y),
            (area.right(), area.y),
            (area.right(), area.bottom()),
            (area.x, area.bottom()),
        ];
        let mut step = (self.clock() * 7.0) as usize * 2;
        for (side, count) in [across, down, across, down].into_iter().enumerate() {
            let (from, to) = (corners[side], corners[(side + 1) % 4]);
            for part in (0..count).map(|bulb| bulb as f32 / count as f32) {
                let at = (from.0 + (to.0 - from.0) * part, from.1 + (to.1 - from.1) * part);
                step += 1;
                if step.is_multiple_of(3) {
                    self.disc(at, 9.0, GOLD.faded(0.35));
                    self.disc(at, 5.0, Colour::hex(0xfff6cf));
                } else {
                    self.disc(at, 4.5, Colour::hex(0xd9912e));
                }
            }
        }
    }

    /// The box in which a name or an answer is typed.
    pub(super) fn typing_box(&mut self, text: &str, area: Rect, rim: Colour, has_caret: bool) {
        self.canvas.rounded(area, 10.0, Colour::hex(0xfffdf4));
        self.canvas.rounded_outline(area.inset(-3.0), 13.0, 4.0, rim);
        let layout = fit(text, bold(28.0), area.inset(4.0), Align::Centre);
        self.canvas.text(&layout, area.x + 4.0, area.centre().1 - layout.height() / 2.0, INK);
        if has_caret && self.clock().fract() < 0.6 {
            let trailing = if text.ends_with(' ') { 8.0 } else { 0.0 };
            let x = area.centre().0 + layout.width() / 2.0 + 3.0 + trailing;
            self.canvas.fill(around((x, area.centre().1), 3.0, 26.0), rim);
        }
    }
}
