//! Plays the install's own animations.

use super::Screen;
use super::widgets::{around, fit};
use crate::art::Art;
use crate::cues::{Cue, Sequence};
use crate::format::animation::FRAME_MS;
use crate::library::Key;
use crate::state::Tick;
use std::sync::Arc;
use wayfarer_core::game::TICK_MS;
use wayfarer_core::gfx::{Canvas, Colour, Rect};
use wayfarer_core::text::{Face, Font};

/// The animation of the four-choice question, and the Jack Attack's root within its own.
const QUESTION_ART: i32 = 12000;
const ROOT: (i32, u16) = (15000, 241);

mod style {
    pub const ITALIC: u16 = 1;
    pub const FULL_SIZE: u16 = 2;
    pub const SCALED: u16 = 4;
    pub const CLIPPED: u16 = 5;
    pub const FIRST_COLOUR: u16 = 6;
    pub const LAST_COLOUR: u16 = 8;
}

impl Screen<'_> {
    pub(super) fn has_studio_art(&self) -> bool {
        self.find(Sequence { id: QUESTION_ART, first: 23, loops: false }).is_some()
    }

    fn find(&self, sequence: Sequence) -> Option<Arc<Art>> {
        let art = self.library.art(&self.library.key_of(sequence))?.ok()?;
        art.animation.frame(sequence.first).is_some().then_some(art)
    }

    /// Draws these sequences over one another, if the install has the first of them.
    pub(super) fn play(&mut self, cues: &[Cue]) -> bool {
        if cues.first().and_then(|&(sequence, _)| self.find(sequence)).is_none() {
            return false;
        }
        for &(sequence, since) in cues {
            let Some(art) = self.find(sequence) else { continue };
            let mut ms = (self.age(since) * 1000.0) as u32;
            if (sequence.id, sequence.first) == ROOT {
                let showing = self.state.until.saturating_sub(since).max(1);
                ms = (art.ms(sequence.first) as f32 * self.state.elapsed() as f32 / showing as f32)
                    as u32;
            }
            self.frame(&art, sequence, ms);
        }
        true
    }

    /// Draws whichever of these sequences has its turn, if the install has any.
    pub(super) fn play_in_turn(&mut self, sequences: &[Sequence]) -> bool {
        let found: Vec<_> = sequences.iter().filter_map(|&it| Some((self.find(it)?, it))).collect();
        let mut ms = (self.time() * 1000.0) as u32;
        // A card that outlasts its sequences is shared out evenly among them.
        let card = self.state.until.saturating_sub(self.state.since) * Tick::from(TICK_MS);
        for (index, (art, sequence)) in found.iter().enumerate() {
            let length = art.ms(sequence.first).max((card / found.len() as Tick) as u32);
            if ms < length || index + 1 == found.len() {
                self.frame(art, *sequence, ms);
                return true;
            }
            ms -= length;
        }
        false
    }

    /// Draws a question's own animation, made small enough for an area.
    pub(super) fn play_within(&mut self, key: &Key, since: Tick, area: Rect) -> bool {
        let Some(Ok(art)) = self.library.art(key) else { return false };
        let Some(first) = art.animation.sequences().first().map(|run| *run.start()) else {
            return false;
        };
        let sequence = Sequence { id: key.id, first, loops: false };
        let number = frame_number(&art, sequence, (self.age(since) * 1000.0) as u32);
        let Some(frame) = art.animation.frame(number) else { return false };
        let [left, top, right, bottom] = frame.bounds.map(f32::from);
        let scale = (area.width / (right - left).max(1.0))
            .min(area.height / (bottom - top).max(1.0))
            .min(1.0);
        let whole = around(area.centre(), (right - left) * scale, (bottom - top) * scale);
        for (item, [x, y, ..]) in frame.placed().filter(|(item, _)| item.text().is_none()) {
            if let Ok(picture) = art.picture(item.cast, item.mirrors()) {
                let [width, height] =
                    [picture.width(), picture.height()].map(|side| side as f32 * scale);
                let (x, y) =
                    (whole.x + (x as f32 - left) * scale, whole.y + (y as f32 - top) * scale);
                self.canvas.clipped(area, |canvas| {
                    canvas.picture(&picture, Rect::new(x, y, width, height))
                });
            }
        }
        true
    }

    fn frame(&mut self, art: &Art, sequence: Sequence, ms: u32) {
        let number = frame_number(art, sequence, ms);
        for (item, [x, y, width, height]) in
            art.animation.frame(number).into_iter().flat_map(|f| f.placed())
        {
            match item.text() {
                Some(text) => self.text_item(
                    art,
                    sequence.first..=number,
                    text,
                    Rect::whole(x, y, width, height),
                ),
                None => {
                    if let Ok(picture) = art.picture(item.cast, item.mirrors()) {
                        self.canvas.picture_at(&picture, x as f32, y as f32);
                    }
                }
            }
        }
    }

    fn text_item(
        &mut self,
        art: &Art,
        played: std::ops::RangeInclusive<u16>,
        (field, style): (u16, u16),
        area: Rect,
    ) {
        if !matches!(style, 0 | style::ITALIC | style::SCALED | style::CLIPPED) {
            return;
        }
        let Some((text, look)) = self.field(field) else { return };
        // Other items of the same field, in this frame or an earlier one, set its size and colour.
        let latest = |from: u16, styles: std::ops::RangeInclusive<u16>| {
            let frames =
                (from..=*played.end()).rev().filter_map(|number| art.animation.frame(number));
            frames.flat_map(|frame| frame.placed()).find_map(|(item, place)| {
                item.text()
                    .filter(|(own, style)| *own == field && styles.contains(style))
                    .zip(Some(place))
            })
        };
        let colour = latest(*played.start(), style::FIRST_COLOUR..=style::LAST_COLOUR)
            .map_or(0, |((_, style), _)| usize::from(style - style::FIRST_COLOUR));
        let colour = look.colours[colour.min(look.colours.len() - 1)];
        let colour = Colour::hex(
            (colour & 0xf00) * 0x1100 + (colour & 0xf0) * 0x110 + (colour & 0xf) * 0x11,
        );
        let full = (style >= style::SCALED).then(|| latest(1, style::FULL_SIZE..=style::FULL_SIZE));
        let full = full.flatten().map_or(area, |(_, [x, y, w, h])| Rect::whole(x, y, w, h));

        // No italic face is bundled, so the serif one marks the difference.
        let face = if style == style::ITALIC { Face::Serif } else { Face::Bold };
        let font = Font::bundled(face, look.size).stretched(look.width);
        let mut layout = fit(&text, font.clone(), full, look.align);
        let mut place = full;
        if style == style::SCALED {
            let lines: Vec<&str> = layout.lines().collect();
            let (across, down) =
                (area.width / full.width.max(1.0), area.height / full.height.max(1.0));
            let size = (layout.height() / lines.len().max(1) as f32 * down).round();
            let font = font.sized(size).stretched(look.width * across / down.max(0.01));
            layout = font.layout(&lines.join("\n"), area.width.max(1.0) * 1.02, look.align);
            place = area;
        }
        let top = place.y + (place.height - layout.height()) / 2.0;
        let draw = |canvas: &mut Canvas| canvas.text(&layout, place.x, top, colour);
        self.canvas.clipped(if style == style::CLIPPED { area } else { Rect::SCREEN }, draw);
    }
}

/// The frame to show after `ms`. The last one stays up, unless the sequence loops.
fn frame_number(art: &Art, sequence: Sequence, ms: u32) -> u16 {
    let count = (art.ms(sequence.first) / FRAME_MS).max(1);
    let index = if sequence.loops { ms / FRAME_MS % count } else { (ms / FRAME_MS).min(count - 1) };
    let mut earlier = (sequence.first..=sequence.first + index as u16).rev();
    // A damaged frame leaves the one before it up.
    earlier.find(|&number| art.animation.frame(number).is_some()).unwrap_or(sequence.first)
}
