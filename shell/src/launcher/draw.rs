//! How the launcher looks.

use super::layout::{self, Page};
use super::menu::{Item, Menu};
use super::words;
use crate::ui::footer;
use crate::ui::text::{self, fitted};
use crate::ui::theme::*;
use std::sync::{Arc, LazyLock};
use wayfarer_core::gfx::{Canvas, Colour, Look, Picture, Rect};
use wayfarer_core::hash;
use wayfarer_core::text::Align;

/// For the games that have no picture.
const BINDINGS: [u32; 6] = [0x35568c, 0x2b6b69, 0x7a4458, 0x59498c, 0x855d33, 0x456b42];
/// A start that takes longer than this many ticks is explained.
const PATIENCE: u32 = 45;

static ICON: LazyLock<Arc<Picture>> = LazyLock::new(|| Arc::new(crate::icon()));

impl Menu {
    pub fn draw(&self, canvas: &mut Canvas, between: f32) {
        let (page, time) = (self.page(), self.ticks as f32 + between);
        let selected = self.selected();
        canvas.fill(self.screen, NIGHT);
        match selected.map(|item| (item, &item.looks)) {
            Some((_, Some(looks))) => {
                canvas.picture_with(&looks.haze, self.screen, Look::opacity(0.5))
            }
            Some((item, None)) if item.was_looked_at() => {
                canvas.fill(self.screen, binding(item).faded(0.4))
            }
            _ => {}
        }
        canvas.gradient(self.screen, NIGHT.with_alpha(30), NIGHT.with_alpha(215));
        self.draw_side(canvas, &page, time);
        match selected {
            Some(item) => self.draw_game(canvas, &page, item, time),
            None => centred(
                canvas,
                &serif(18.0).line("No game matches"),
                page.cover.moved(0.0, 70.0),
                FAINT,
            ),
        }
        match (&self.pages, &self.dialog) {
            (Some(pages), _) => pages.draw(canvas, self.screen, &self.hands),
            (_, Some(dialog)) => dialog.draw(canvas, self.screen, &self.hands),
            _ => footer::draw(canvas, page.footer, &self.hints(), &self.hands),
        }
    }

    fn hovers(&self, area: Rect) -> bool {
        let is_covered = self.dialog.is_some() || self.pages.is_some();
        !is_covered && self.starting.is_none() && self.hands.point_at(area)
    }

    fn draw_side(&self, canvas: &mut Canvas, page: &Page, time: f32) {
        let Page { side, search, add, .. } = *page;
        canvas.fill(side, NIGHT.with_alpha(190));
        canvas.fill(Rect { x: side.right(), width: 1.0, ..side }, glass(16));
        let icon = Rect::new(MARGIN - 1.0, 13.0, 32.0, 32.0);
        canvas.picture(&ICON, icon);
        beside(canvas, &serif(24.0).line("Wayfarer"), icon.right() + 8.0, icon, INK);
        self.draw_search(canvas, search);

        let shape = self.list_shape();
        self.rows.draw(canvas, shape, |canvas, row, area| {
            let Some(item) = self.item(row) else { return };
            let card = Rect { y: area.y + 1.0, height: area.height - 2.0, ..area };
            if row == self.rows.selected {
                canvas.rounded(card, 6.0, glass(26));
                canvas.rounded_outline(card, 6.0, 1.0, GOLD.with_alpha(200));
            } else if self.hovers(area.intersection(shape.area)) {
                canvas.rounded(card, 6.0, glass(12));
            }
            draw_row(canvas, item, card);
        });

        canvas.rounded(add, 6.0, glass(if self.hovers(add) { 22 } else { 6 }));
        canvas.rounded_outline(add, 6.0, 1.0, glass(34));
        let (x, y) = (add.x + 20.0, add.centre().1);
        let (title, help) = if self.is_searching {
            spinner(canvas, (x, y), time);
            ("Looking for games…", "You can play meanwhile")
        } else {
            canvas.line((x - 6.0, y), (x + 6.0, y), 1.8, GOLD);
            canvas.line((x, y - 6.0), (x, y + 6.0), 1.8, GOLD);
            ("Add games…", "or drop a folder on this window")
        };
        canvas.text(&regular(13.0).line(title), add.x + 38.0, y - 13.0, INK);
        canvas.text(&regular(11.0).line(help), add.x + 38.0, y + 2.0, FAINT);
    }

    fn draw_search(&self, canvas: &mut Canvas, field: Rect) {
        canvas.rounded(field, 12.0, glass(14));
        let (x, y) = (field.x + 14.0, field.centre().1 - 1.0);
        canvas.rounded_outline(Rect::new(x - 4.5, y - 4.5, 9.0, 9.0), 4.5, 1.3, FAINT);
        canvas.line((x + 3.2, y + 3.2), (x + 6.0, y + 6.0), 1.4, FAINT);
        let (font, cross) = (text::font_for(&regular(12.0), &self.search), layout::cross(field));
        if self.search.is_empty() {
            return beside(canvas, &font.line("Type to search"), field.x + 27.0, field, FAINT);
        }
        let room = Rect::from_edges(field.x + 27.0, field.y, cross.x, field.bottom());
        let width = font.width(&self.search);
        let x = room.x.min(room.right() - 2.0 - width);
        canvas.clipped(room, |canvas| beside(canvas, &font.line(&self.search), x, field, INK));
        canvas.fill(Rect::new(x + width + 1.0, field.y + 5.0, 1.0, 14.0), GOLD);
        centred(
            canvas,
            &regular(15.0).line("×"),
            cross,
            if self.hovers(cross) { INK } else { FAINT },
        );
    }

    fn draw_game(&self, canvas: &mut Canvas, page: &Page, item: &Item, time: f32) {
        let (cover, details, entry) = (page.cover, page.details, &item.entry);
        shadow(canvas, cover);
        match &item.looks {
            Some(looks) => canvas.picture(&looks.large, cover),
            None => draw_binding(canvas, item, cover, &entry.title),
        }
        canvas.outline(cover, 1.0, glass(40));

        let Rect { x, width, .. } = details;
        let size = if serif(24.0).width(&entry.title) > width { 18.0 } else { 24.0 };
        let title = fitted(&serif(size), &entry.title, width, 1, Align::Left);
        canvas.text(&title, x, details.y + 37.0 - size, INK);
        let summary = fitted(&regular(11.5), &words::summary(entry), width * 0.6, 1, Align::Left);
        canvas.text(&summary, x, details.y + 41.0, GOLD);
        if !entry.is_bundled() {
            let taken = if summary.width() > 0.0 { summary.width() + 10.0 } else { 0.0 };
            let path = text::path(&regular(11.5), &entry.game, width - taken);
            canvas.text(&path, x + taken, details.y + 41.0, FAINT);
        }
        let (about, colour) = match &entry.editions[0].refusal {
            Some(refusal) => (refusal, ALARM),
            None => (&entry.blurb, SOFT),
        };
        let blurb = fitted(&regular(12.5), about, width, 3, Align::Left);
        for (number, line) in blurb.lines().enumerate() {
            canvas.text(
                &text::font_for(&regular(12.5), line).line(line),
                x,
                details.y + 61.0 + 15.5 * number as f32,
                colour,
            );
        }

        let foot = Rect { y: details.bottom() - 12.0, height: 12.0, ..details };
        let mut footnote = item.progress.as_ref().map(|progress| words::progress(&progress.slot));
        if let Some(since) = self.starting {
            let row = Rect { y: foot.y - 40.0, height: 32.0, ..details };
            spinner(canvas, (x + 10.0, row.centre().1), time);
            beside(canvas, &bold(13.0).line("Starting…"), x + 28.0, row, INK);
            footnote = (entry.sources.is_some() && self.ticks > since + PATIENCE)
                .then(|| "The game is being built. Next time it starts at once.".into());
        }
        let footnote = fitted(&regular(11.0), &footnote.unwrap_or_default(), width, 1, Align::Left);
        canvas.text(&footnote, x, foot.y, FAINT);
        for (number, button) in self.buttons().iter().enumerate() {
            let light = if self.hovers(button.area) { 0.18 } else { 0.0 };
            if number == self.focus && (entry.is_playable() || number > 0) {
                let [top, bottom] = [0.22, 0.0].map(|part| GOLD.mix(Colour::WHITE, part + light));
                canvas.rounded_gradient(button.area, 6.0, top, bottom);
                centred(canvas, &button.label, button.area, NIGHT);
            } else {
                let edge = if number == self.focus { GOLD } else { glass(44) };
                canvas.rounded(button.area, 6.0, Colour::WHITE.faded(0.08 + light / 2.0));
                canvas.rounded_outline(button.area, 6.0, 1.0, edge);
                centred(canvas, &button.label, button.area, INK);
            }
        }
    }
}

fn draw_row(canvas: &mut Canvas, item: &Item, card: Rect) {
    let entry = &item.entry;
    let picture = Rect::new(card.x + 7.0, card.centre().1 - 19.5, 52.0, 39.0);
    match &item.looks {
        Some(looks) => canvas.picture(&looks.small, picture),
        None => {
            let name = entry.title.strip_prefix("The ").unwrap_or(&entry.title);
            draw_binding(canvas, item, picture, &name.chars().take(1).collect::<String>());
        }
    }
    canvas.outline(picture, 0.7, glass(36));
    let x = picture.right() + 9.0;
    let width = card.right() - 5.0 - x;
    let title = fitted(&regular(13.0), &entry.title, width, 2, Align::Left);
    let summary =
        fitted(&regular(10.5), &words::row_summary(entry, item.copies), width, 1, Align::Left);
    let y = card.centre().1 - (title.height() + summary.height() + 3.0) / 2.0;
    canvas.text(&title, x, y, if entry.is_playable() { INK } else { SOFT.mix(FAINT, 0.5) });
    canvas.text(&summary, x, y + title.height() + 3.0, FAINT);
}

fn binding(item: &Item) -> Colour {
    let number = hash::of_bytes(item.entry.title.as_bytes()) % BINDINGS.len() as u64;
    Colour::hex(BINDINGS[number as usize])
}

/// In place of a picture, something like the cloth cover of a book.
fn draw_binding(canvas: &mut Canvas, item: &Item, area: Rect, text: &str) {
    if item.entry.is_playable() && !item.was_looked_at() {
        return canvas.fill(area, PANEL);
    }
    canvas.gradient(area, binding(item), binding(item).mix(NIGHT, 0.6));
    let is_large = area.width > 100.0;
    let plate = area.inset(area.height * 0.07);
    if is_large {
        canvas.outline(plate, 1.2, GOLD.with_alpha(130));
        canvas.outline(plate.inset(4.0), 0.6, GOLD.with_alpha(90));
    }
    let font = serif(area.height * if is_large { 0.115 } else { 0.6 });
    let text = fitted(&font, text, plate.width * 0.84, 5, Align::Centre);
    canvas.text(
        &text,
        plate.x + plate.width * 0.08,
        area.centre().1 - text.height() / 2.0,
        INK.faded(0.92),
    );
}

fn spinner(canvas: &mut Canvas, (x, y): (f32, f32), ticks: f32) {
    for dot in 0..8 {
        let turn = dot as f32 / 8.0;
        let (down, across) = (turn * std::f32::consts::TAU).sin_cos();
        let area = Rect::new(x + 7.0 * across, y + 7.0 * down, 0.0, 0.0).inset(-1.7);
        canvas.rounded(area, 1.7, GOLD.faded(0.15 + 0.85 * (turn - ticks / 28.0).rem_euclid(1.0)));
    }
}
