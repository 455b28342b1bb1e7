//! A dialog, laid out and drawn.

use super::dialog::{Choice, Dialog, Field};
use super::hands::Hands;
use super::rows::Shape;
use super::text::fitted;
use super::theme::*;
use wayfarer_core::gfx::{Canvas, Colour, Rect};
use wayfarer_core::text::{Align, Layout};

/// Between a dialog's edge and what it holds.
const PADDING: f32 = 20.0;
const ROW_HEIGHT: f32 = 28.0;
const TALL_ROW_HEIGHT: f32 = 62.0;
const FIELD_HEIGHT: f32 = 30.0;
const VALUE_WIDTH: f32 = 190.0;
const ARROW_WIDTH: f32 = 26.0;
const BUTTON_WIDTH: f32 = 74.0;

pub struct Sheet {
    pub area: Rect,
    pub choices: Shape,
    title: Layout,
    text: Layout,
    field: Rect,
    /// In place of the choices, for a gamepad.
    keyboard: Option<Rect>,
}

/// A part of a row that can be clicked.
#[derive(Clone, Copy)]
pub enum Part {
    Row,
    /// The arrow on the left, 0, or on the right.
    Step(usize),
    Button(usize),
}

impl Sheet {
    pub fn of<C>(dialog: &Dialog<C>, room: Rect, hands: &Hands) -> Self {
        let tallest = (room.height - 32.0).min(560.0);
        let inner = dialog.width - 2.0 * PADDING;
        let title = fitted(&serif(19.0), &dialog.title, inner, 2, Align::Left);
        let text = fitted(&regular(13.0), &dialog.text, inner, 19, Align::Left);
        let gap = if text.height() > 0.0 { 14.0 } else { 2.0 };
        let field_top = PADDING + title.height() + 8.0 + text.height() + gap;
        let head = field_top + dialog.field.as_ref().map_or(0.0, |_| FIELD_HEIGHT + 10.0);

        let has_details = dialog.choices.iter().any(|choice| !choice.detail.is_empty());
        let row_height = if has_details { TALL_ROW_HEIGHT } else { ROW_HEIGHT };
        let keyboard = dialog.field.as_ref().filter(|_| hands.uses_pad).map(|it| &it.keyboard);
        let count = if keyboard.is_some() { 0 } else { dialog.choices.len() };
        let fitting = ((tallest - head - MARGIN) / row_height).floor();
        let rows = if dialog.is_tall { fitting } else { fitting.min(count as f32) };
        let body = keyboard.map_or(rows * row_height, |keyboard| keyboard.height());

        let height = head + body + MARGIN;
        let (x, y) = ((room.width - dialog.width) / 2.0, (room.height - height) / 2.0);
        let area = Rect::new(x, y, dialog.width, height);
        let list = Rect { y: y + head, height: body, ..area.inset(PADDING - 10.0) };
        Self {
            area,
            choices: Shape { area: list, row_height, count },
            title,
            text,
            field: Rect { y: y + field_top, height: FIELD_HEIGHT, ..list },
            keyboard: keyboard.map(|_| list),
        }
    }

    /// The row at a point, and which part of it.
    pub fn at<C>(&self, dialog: &Dialog<C>, (x, y): (f32, f32)) -> Option<(usize, Part)> {
        let row = dialog.rows.at((x, y), self.choices)?;
        let (_, area) = dialog.rows.visible(self.choices).find(|(own, _)| *own == row)?;
        let mut parts = parts(&dialog.choices[row], area).into_iter();
        Some((row, parts.find(|(_, it)| it.contains(x, y)).map_or(Part::Row, |(part, _)| part)))
    }

    pub fn draw<C>(&self, canvas: &mut Canvas, dialog: &Dialog<C>, screen: Rect, hands: &Hands) {
        canvas.fill(screen, NIGHT.with_alpha(185));
        panel(canvas, self.area);
        let Rect { x, y, .. } = self.area.inset(PADDING);
        canvas.text(&self.title, x, y, if dialog.is_error { ALARM } else { INK });
        canvas.text(&self.text, x, y + self.title.height() + 8.0, SOFT);
        if let Some(field) = &dialog.field {
            draw_field(canvas, field, self.field);
            self.keyboard.iter().for_each(|area| field.keyboard.draw(canvas, *area, hands));
        }
        dialog.rows.draw(canvas, self.choices, |canvas, row, area| {
            let column = (row == dialog.rows.selected).then_some(dialog.column);
            draw_row(canvas, &dialog.choices[row], area, column);
        });
    }
}

/// The arrows and buttons of a row, from the left.
fn parts<C>(choice: &Choice<C>, row: Rect) -> Vec<(Part, Rect)> {
    if choice.steps.is_some() {
        let arrow = |x| Rect { x, width: ARROW_WIDTH, ..row };
        let (left, right) = (row.right() - VALUE_WIDTH, row.right() - ARROW_WIDTH);
        return vec![(Part::Step(0), arrow(left)), (Part::Step(1), arrow(right))];
    }
    let count = choice.buttons.len();
    let button = |at: usize| {
        let x = row.right() - 2.0 - (count - at) as f32 * (BUTTON_WIDTH + 4.0);
        (Part::Button(at), Rect::new(x, row.centre().1 - 10.5, BUTTON_WIDTH, 21.0))
    };
    (0..count).map(button).collect()
}

/// `column` is the part that is selected, if the row is.
fn draw_row<C>(canvas: &mut Canvas, choice: &Choice<C>, area: Rect, column: Option<usize>) {
    let card = Rect { y: area.y + 1.0, height: area.height - 2.0, ..area };
    let is_lit = column == Some(0);
    canvas.rounded(
        card,
        5.0,
        if is_lit { GOLD } else { glass(if column.is_some() { 22 } else { 7 }) },
    );
    let [strong, weak] = if is_lit { [NIGHT; 2] } else { [INK, FAINT] };
    let parts = parts(choice, area);
    let mut right = parts.first().map_or(area.right(), |(_, first)| first.x) - 10.0;
    for (part, rect) in parts {
        match part {
            Part::Step(side) => centred(canvas, &regular(11.0).line(["◀", "▶"][side]), rect, weak),
            Part::Button(at) => {
                let is_selected = column == Some(at + 1);
                let plain = if is_lit { NIGHT.with_alpha(36) } else { glass(16) };
                canvas.rounded(rect, 4.0, if is_selected { GOLD } else { plain });
                let label =
                    fitted(&regular(11.0), &choice.buttons[at].0, rect.width, 1, Align::Left);
                centred(canvas, &label, rect, if is_selected { NIGHT } else { strong });
            }
            Part::Row => {}
        }
    }
    if choice.steps.is_some() {
        let place = Rect { x: area.right() - VALUE_WIDTH, width: VALUE_WIDTH, ..area };
        let room = VALUE_WIDTH - 2.0 * ARROW_WIDTH;
        centred(canvas, &fitted(&regular(12.5), &choice.note, room, 1, Align::Left), place, strong);
    } else {
        let note = fitted(&regular(11.0), &choice.note, area.width / 2.0, 1, Align::Left);
        right -= note.width();
        beside(canvas, &note, right, area, weak);
    }
    let mut x = area.x + 10.0;
    if area.height > ROW_HEIGHT {
        draw_picture(canvas, choice, Rect::new(area.x + 5.0, area.y + 5.5, 68.0, 51.0));
        x += 73.0;
    }
    let label = fitted(&regular(13.0), &choice.label, right - 8.0 - x, 1, Align::Left);
    let detail = fitted(&regular(11.0), &choice.detail, right - 8.0 - x, 1, Align::Left);
    let lift = if choice.detail.is_empty() { 0.0 } else { 8.5 };
    beside(canvas, &label, x, area.moved(0.0, -lift), strong);
    beside(canvas, &detail, x, area.moved(0.0, lift), weak);
}

fn draw_picture<C>(canvas: &mut Canvas, choice: &Choice<C>, area: Rect) {
    canvas.fill(area, Colour::BLACK.with_alpha(if choice.picture.is_some() { 255 } else { 70 }));
    if let Some(picture) = &choice.picture {
        let height = area.width * picture.height() as f32 / picture.width().max(1) as f32;
        let height = height.min(area.height);
        canvas.picture(picture, Rect { y: area.centre().1 - height / 2.0, height, ..area });
    }
}

/// The end of a long text stays in sight.
pub fn draw_field(canvas: &mut Canvas, field: &Field, area: Rect) {
    canvas.rounded(area, 5.0, NIGHT);
    canvas.rounded_outline(area, 5.0, 1.0, GOLD.with_alpha(160));
    let room = Rect { x: area.x + 10.0, width: area.width - 20.0, ..area };
    let text = super::text::font_for(&regular(14.0), &field.text).line(&field.text);
    let x = room.x.min(room.right() - 2.0 - text.width());
    let line = Rect::new(x, area.centre().1 - 9.0, text.width(), 18.0);
    canvas.clipped(room, |canvas| {
        if field.is_proposal {
            canvas.fill(line, GOLD.with_alpha(70));
        }
        beside(canvas, &text, x, area, INK);
    });
    canvas.fill(Rect { x: line.right() + 1.0, width: 1.0, ..line }, GOLD);
}
