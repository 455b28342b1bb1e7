//! Short messages that show over the picture and fade.

use std::collections::VecDeque;
use std::time::{Duration, Instant};
use wayfarer_core::gfx::{Canvas, Colour, Rect};
use wayfarer_core::text::{Align, Face, Font, Layout};
use wayfarer_core::typed::for_terminal;

const MOST_SHOWN: usize = 3;
const MOST_CHARACTERS: usize = 400;
const FADE_SECONDS: f32 = 0.35;

#[derive(Default)]
pub struct Notices(VecDeque<Notice>);

struct Notice {
    layout: Layout,
    edge: Colour,
    until: Instant,
}

impl Notices {
    /// Says that something was done.
    pub fn say(&mut self, text: &str) {
        self.add(text, crate::ui::theme::GOLD, 2);
    }

    /// Says how to do something, for long enough to be noticed.
    pub fn teach(&mut self, text: &str) {
        self.add(text, crate::ui::theme::GOLD, 7);
    }

    /// Says that something went wrong, for long enough to read it.
    pub fn warn(&mut self, text: &str) {
        self.add(text, Colour::hex(0xff6a5a), 4 + text.len().min(MOST_CHARACTERS) as u64 / 30);
    }

    fn add(&mut self, text: &str, edge: Colour, seconds: u64) {
        let text: String = for_terminal(text).chars().take(MOST_CHARACTERS).collect();
        let layout = Font::bundled(Face::Regular, 14.0).layout(&text, 440.0, Align::Left);
        self.0.retain(|old| old.layout.text() != text);
        self.0.push_back(Notice {
            layout,
            edge,
            until: Instant::now() + Duration::from_secs(seconds),
        });
        self.0.drain(..self.0.len().saturating_sub(MOST_SHOWN));
    }

    #[cfg(test)]
    pub fn texts(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(|notice| notice.layout.text())
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Draws them below the top edge on the right, clear of menu bars and subtitles.
    pub fn draw(&mut self, canvas: &mut Canvas, now: Instant) {
        self.0.retain(|notice| notice.until > now);
        let mut y = 44.0;
        for Notice { layout, edge, until } in &self.0 {
            let opacity = (*until - now).as_secs_f32() / FADE_SECONDS;
            let (width, height) = (layout.width() + 20.0, layout.height() + 12.0);
            let card = Rect::new(canvas.screen().width - 8.0 - width, y, width, height);
            canvas.rounded(card, 5.0, Colour::hex(0x0d111c).with_alpha(225).faded(opacity));
            canvas.rounded_outline(card, 5.0, 1.0, edge.faded(opacity));
            canvas.text(layout, card.x + 10.0, y + 6.0, Colour::WHITE.faded(opacity));
            y += height + 5.0;
        }
    }
}
