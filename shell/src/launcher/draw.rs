//! How the launcher looks.

use super::dialog::Dialog;
use super::layout::{self, MARGIN, PADDING, Page, bold, regular, serif};
use super::menu::{Item, Menu};
use super::rows::{Rows, Shape};
use super::words::{self, fitted};
use std::sync::{Arc, LazyLock};
use wayfarer_core::gfx::{Canvas, Colour, Look, Picture, Rect};
use wayfarer_core::hash;
use wayfarer_core::text::{Align, Layout};

const NIGHT: Colour = Colour::hex(0x0a0e1a);
const PANEL: Colour = Colour::hex(0x161d31);
const GOLD: Colour = Colour::hex(0xf0be3c);
const ALARM: Colour = Colour::hex(0xff8f7f);
const INK: Colour = Colour::hex(0xf3f1ea);
const SOFT: Colour = Colour::hex(0xc9cedb);
const FAINT: Colour = Colour::hex(0x939cb3);
/// For the games that have no picture.
const BINDINGS: [u32; 6] = [0x35568c, 0x2b6b69, 0x7a4458, 0x59498c, 0x855d33, 0x456b42];
/// A start that takes longer than this many ticks is explained.
const PATIENCE: u32 = 45;

static ICON: LazyLock<Arc<Picture>> = LazyLock::new(|| Arc::new(crate::icon()));

fn glass(alpha: u8) -> Colour {
    Colour::WHITE.with_alpha(alpha)
}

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
        if let Some(dialog) = &self.dialog {
            canvas.fill(self.screen, NIGHT.with_alpha(185));
            self.draw_dialog(canvas, dialog);
        }
        self.draw_footer(canvas, page.footer);
    }

    fn points_at(&self, area: Rect) -> bool {
        let pointer = self.hands.pointer.filter(|_| !self.hands.uses_pad);
        pointer.is_some_and(|(x, y)| area.contains(x, y))
    }

    fn hovers(&self, area: Rect) -> bool {
        self.dialog.is_none() && self.starting.is_none() && self.points_at(area)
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
        draw_rows(canvas, &self.rows, shape, |canvas, row, area| {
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
        let (font, cross) = (regular(12.0), layout::cross(field));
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
            let path = words::path(&regular(11.5), &entry.game, width - taken);
            canvas.text(&path, x + taken, details.y + 41.0, FAINT);
        }
        let (text, colour) = match &entry.editions[0].refusal {
            Some(refusal) => (refusal, ALARM),
            None => (&entry.blurb, SOFT),
        };
        let blurb = fitted(&regular(12.5), text, width, 3, Align::Left);
        for (number, line) in blurb.lines().enumerate() {
            canvas.text(
                &regular(12.5).line(line),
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

    fn draw_dialog(&self, canvas: &mut Canvas, dialog: &Dialog) {
        let sheet = self.sheet(dialog);
        shadow(canvas, sheet.area);
        canvas.rounded(sheet.area, 9.0, PANEL);
        canvas.rounded_outline(sheet.area, 9.0, 1.0, glass(36));
        let Rect { x, y, .. } = sheet.area.inset(PADDING);
        canvas.text(&sheet.title, x, y, if dialog.is_error { ALARM } else { INK });
        canvas.text(&sheet.text, x, y + sheet.title.height() + 8.0, SOFT);
        draw_rows(canvas, &dialog.rows, sheet.choices, |canvas, row, area| {
            let (choice, is_selected) = (&dialog.choices[row], row == dialog.rows.selected);
            let card = Rect { y: area.y + 1.0, height: area.height - 2.0, ..area };
            canvas.rounded(card, 5.0, if is_selected { GOLD } else { glass(7) });
            let note = regular(11.0).line(choice.note);
            let room = area.width - 28.0 - note.width();
            let label = fitted(&regular(13.0), &choice.label, room, 1, Align::Left);
            let [strong, weak] = if is_selected { [NIGHT; 2] } else { [INK, FAINT] };
            beside(canvas, &label, x, area, strong);
            beside(canvas, &note, area.right() - 10.0 - note.width(), area, weak);
        });
    }

    fn draw_footer(&self, canvas: &mut Canvas, footer: Rect) {
        canvas.fill(footer, NIGHT.with_alpha(235));
        canvas.fill(Rect { height: 1.0, ..footer }, glass(16));
        for hint in self.hints() {
            let is_lit = hint.command.is_some() && self.points_at(hint.area);
            let cap =
                Rect::new(hint.area.x, footer.centre().1 - 7.5, hint.key.width() + 10.0, 16.0);
            canvas.rounded(cap, 4.0, glass(if is_lit { 50 } else { 24 }));
            centred(canvas, &hint.key, cap, SOFT);
            beside(canvas, &hint.label, cap.right() + 6.0, cap, if is_lit { INK } else { FAINT });
        }
    }
}

fn draw_rows(
    canvas: &mut Canvas,
    rows: &Rows,
    shape: Shape,
    draw: impl Fn(&mut Canvas, usize, Rect),
) {
    canvas.clipped(shape.area, |canvas| {
        rows.visible(shape).for_each(|(row, area)| draw(canvas, row, area))
    });
    if let Some(thumb) = rows.thumb(shape) {
        canvas.rounded(Rect { x: thumb.right() - 4.0, width: 4.0, ..thumb }, 2.0, glass(70));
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
    let summary = fitted(&regular(10.5), &words::row_summary(entry), width, 1, Align::Left);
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

fn shadow(canvas: &mut Canvas, area: Rect) {
    for reach in [2.0, 4.0, 6.0, 8.0, 10.0, 12.0] {
        canvas.rounded(
            area.inset(-reach).moved(0.0, 4.0),
            reach + 6.0,
            Colour::BLACK.with_alpha(13),
        );
    }
}

fn spinner(canvas: &mut Canvas, (x, y): (f32, f32), ticks: f32) {
    for dot in 0..8 {
        let turn = dot as f32 / 8.0;
        let (down, across) = (turn * std::f32::consts::TAU).sin_cos();
        let area = Rect::new(x + 7.0 * across, y + 7.0 * down, 0.0, 0.0).inset(-1.7);
        canvas.rounded(area, 1.7, GOLD.faded(0.15 + 0.85 * (turn - ticks / 28.0).rem_euclid(1.0)));
    }
}

fn centred(canvas: &mut Canvas, text: &Layout, area: Rect, colour: Colour) {
    beside(canvas, text, area.centre().0 - text.width() / 2.0, area, colour);
}

/// Draws text from `x` on, level with the middle of `area`.
fn beside(canvas: &mut Canvas, text: &Layout, x: f32, area: Rect, colour: Colour) {
    canvas.text(text, x, area.centre().1 - text.height() / 2.0, colour);
}
