//! The list of saves: choose one to load or replace, or name a new one.

use super::{MARGIN, PANEL, font};
use crate::host::{Host, Wish};
use crate::resource::Point;
use serde::{Deserialize, Serialize};
use wayfarer_core::game::{Button, Input, Key, Resolution, Slot};
use wayfarer_core::gfx::{Canvas, Colour, Rect};
use wayfarer_core::saves;

const AREA: Rect = Rect::new(60.0, 60.0, 520.0, 360.0);
const ROW_HEIGHT: f32 = 28.0;
const ROWS: usize = 10;
const LONGEST_NAME: usize = 30;
const CHOSEN: Colour = Colour::hex(0x34_4c_a0);
const FAINT: Colour = Colour::hex(0xa0_a8_c8);

#[derive(Clone, Copy)]
enum Action {
    Save,
    Load,
    Close,
}

const BUTTONS: [(Action, &str); 3] =
    [(Action::Save, "Save (S)"), (Action::Load, "Load (L)"), (Action::Close, "Play (Esc)")];

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Saves {
    /// Row 0 is a new save, and the host's slots follow.
    row: u16,
    /// What has been typed so far, once the player has chosen to save.
    pub name: Option<String>,
}

fn row_area(shown: usize) -> Rect {
    let inner = AREA.inset(MARGIN);
    Rect::new(inner.x, inner.y + shown as f32 * ROW_HEIGHT, inner.width, ROW_HEIGHT)
}

fn button_area(index: usize) -> Rect {
    let inner = AREA.inset(MARGIN);
    let width = inner.width / BUTTONS.len() as f32;
    let top = inner.bottom() - ROW_HEIGHT - 8.0;
    Rect::new(inner.x + index as f32 * width, top, width, ROW_HEIGHT + 8.0).inset(4.0)
}

impl Saves {
    fn row(&self) -> usize {
        self.row.into()
    }

    /// The list turns a page at a time.
    fn first_row(&self) -> usize {
        self.row() / ROWS * ROWS
    }

    fn slot<'a>(&self, slots: &'a [Slot]) -> Option<&'a Slot> {
        slots.get(self.row().checked_sub(1)?)
    }

    fn choose(&mut self, row: usize, slots: &[Slot]) {
        self.row = row.min(slots.len()) as u16;
        self.name = None;
    }

    /// True if the dialog closes.
    pub fn take(&mut self, input: Input, mouse: Point, host: &mut Host) -> bool {
        let key = match input {
            Input::KeyDown(key) | Input::Repeat(key) => Some(key),
            _ => None,
        };
        let row = self.row();
        match (input, key, &mut self.name) {
            (Input::Press(Button::Left), ..) => return self.click(mouse, host),
            (Input::Text(character), _, Some(name)) if name.chars().count() < LONGEST_NAME => {
                name.extend(Some(character).filter(|it| !it.is_control()));
            }
            (_, Some(Key::Backspace), Some(name)) => _ = name.pop(),
            (_, Some(Key::Escape), Some(_)) => self.name = None,
            (_, Some(Key::Enter), Some(_)) | (Input::Text('s' | 'S'), _, None) => {
                return self.act(Action::Save, host);
            }
            (Input::KeyDown(Key::Enter), _, None) if row == 0 => {
                return self.act(Action::Save, host);
            }
            (Input::KeyDown(Key::Enter) | Input::Text('l' | 'L'), _, None) => {
                return self.act(Action::Load, host);
            }
            (Input::KeyDown(Key::Escape | Key::F(5)), _, None) => return true,
            (_, Some(Key::Up), _) | (Input::Wheel(1..), ..) => {
                self.choose(row.saturating_sub(1), &host.slots);
            }
            (_, Some(Key::Down), _) | (Input::Wheel(..=-1), ..) => {
                self.choose(row + 1, &host.slots)
            }
            (_, Some(Key::PageUp), _) => self.choose(row.saturating_sub(ROWS), &host.slots),
            (_, Some(Key::PageDown), _) => self.choose(row + ROWS, &host.slots),
            _ => {}
        }
        false
    }

    fn click(&mut self, mouse: Point, host: &mut Host) -> bool {
        let (x, y) = Resolution::CLASSIC.to_host(mouse.x, mouse.y);
        let is_hit = |area: Rect| area.contains(x as f32, y as f32);
        if let Some(shown) = (0..ROWS).find(|&shown| is_hit(row_area(shown))) {
            self.choose(self.first_row() + shown, &host.slots);
        }
        let button = (0..BUTTONS.len()).find(|&index| is_hit(button_area(index)));
        button.is_some_and(|index| self.act(BUTTONS[index].0, host))
    }

    fn act(&mut self, action: Action, host: &mut Host) -> bool {
        let chosen = self.slot(&host.slots);
        let wish = match (action, self.name.take()) {
            (Action::Close, _) => return true,
            (Action::Load, _) => chosen.map(|slot| Wish::Load { slot: slot.number }),
            (Action::Save, None) => {
                self.name = Some(chosen.map(|slot| slot.name.clone()).unwrap_or_default());
                None
            }
            (Action::Save, Some(name)) => {
                let is_free = |number: &u32| host.slots.iter().all(|slot| slot.number != *number);
                let slot =
                    chosen.map(|slot| slot.number).or_else(|| (1..saves::SLOTS).find(is_free));
                slot.map(|slot| Wish::Save {
                    slot,
                    name: if name.is_empty() { format!("Save {slot}") } else { name },
                })
            }
        };
        let closes = wish.is_some();
        host.wishes.extend(wish);
        closes
    }

    pub fn draw(&self, canvas: &mut Canvas, slots: &[Slot]) {
        let font = font();
        let write = |canvas: &mut Canvas, text: &str, area: Rect, across: f32, colour: Colour| {
            let line = font.line(text);
            let x = area.x + 6.0 + (area.width - 12.0 - line.width()) * across;
            let y = area.y + (area.height - line.height()) / 2.0;
            canvas.clipped(area, |canvas| canvas.text(&line, x, y, colour));
        };
        canvas.rounded(AREA, 8.0, PANEL);
        let rows = [None].into_iter().chain(slots.iter().map(Some)).enumerate();
        for (row, slot) in rows.skip(self.first_row()).take(ROWS) {
            let area = row_area(row % ROWS);
            let mut name = slot.map_or("New save", |slot| &slot.name).to_string();
            if row == self.row() {
                canvas.fill(area, CHOSEN);
                name = self.name.as_ref().map_or(name, |typed| format!("{typed}_"));
            }
            write(canvas, &name, Rect { width: area.width * 0.6, ..area }, 0.0, Colour::WHITE);
            if let Some(slot) = slot.filter(|slot| slot.saved_at[0] != 0) {
                write(canvas, &saves::date_text(slot.saved_at), area, 1.0, FAINT);
            }
        }
        for (index, (_, label)) in BUTTONS.into_iter().enumerate() {
            let label = if index == 0 && self.name.is_some() { "Save (Enter)" } else { label };
            canvas.rounded(button_area(index), 4.0, CHOSEN);
            write(canvas, label, button_area(index), 0.5, Colour::WHITE);
        }
    }
}
