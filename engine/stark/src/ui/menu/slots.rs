//! The save and load screens.

use super::controls::{Action, Controls, Face, HIGHLIGHT};
use crate::scene::rect;
use crate::state::{Pending, Question, ScreenKind};
use crate::visual::FontSlot;
use crate::world::{View, World};
use glam::IVec2;
use wayfarer_core::game::{Request, Slot};
use wayfarer_core::gfx::{Canvas, Colour, Rect};

pub(super) const THUMBNAIL: IVec2 = IVec2::new(160, 92);
const FIRST_SLOT: IVec2 = IVec2::new(41, 61);
const PITCH: IVec2 = IVec2::new(199, 130);
const SLOTS_PER_PAGE: usize = 9;
const INK: Colour = Colour::hex(0x5c_483d);

/// A slot's name and its time.
pub(in crate::ui) fn describe_slot(slot: &Slot) -> [String; 2] {
    let [year, month, day, hour, minute, second] = slot.saved_at;
    let time = format!("{hour:02}:{minute:02}:{second:02} {month:02}/{day:02}/{:02}", year % 100);
    [slot.name.clone(), if year == 0 { String::new() } else { time }]
}

impl View<'_, '_> {
    /// There is always an empty page beyond the highest slot in use.
    fn last_slot_page(self) -> usize {
        let highest = self.slots.iter().map(|slot| slot.number as usize).max().unwrap_or(0);
        (highest / SLOTS_PER_PAGE + 1).clamp(10, 110)
    }

    pub(super) fn remembered_slot_page(self) -> usize {
        (self.settings.save_page as usize).min(self.last_slot_page())
    }

    pub(super) fn draw_slot(
        self,
        canvas: &mut Canvas,
        corner: IVec2,
        slot: Option<&Slot>,
        is_pointed: bool,
    ) {
        let area = rect(corner, THUMBNAIL);
        if let Some(slot) = slot {
            slot.thumbnail.iter().for_each(|thumbnail| canvas.picture(thumbnail, area));
            let font = self.library.install.texts.fonts.get(FontSlot::Custom(3));
            canvas.clipped(
                Rect::new(area.x, area.y, PITCH.x as f32 - 4.0, PITCH.y as f32),
                |canvas| {
                    for (line, below) in describe_slot(slot).iter().zip([94.0, 106.0]) {
                        canvas.text(&font.line(line), area.x, area.y + below, INK);
                    }
                },
            );
        }
        if is_pointed {
            canvas.outline(area, 2.0, HIGHLIGHT);
        }
    }
}

impl Controls<'_, '_> {
    pub(super) fn slots(&mut self) {
        let (is_saving, page) = (self.screen.kind == ScreenKind::Save, self.screen.page);
        self.frame(["loadsavebg", "back to index", "Cancel"]);
        self.picture(if is_saving { "SaveText" } else { "LoadText" });
        let before_pager = self.controls.len();
        self.pager(["Back", "Next"], page, self.view.last_slot_page() + 1, Action::Page);
        for control in &mut self.controls[before_pager..] {
            control.shown().into_iter().for_each(|shown| control.face = Face::Black(shown));
        }
        for cell in 0..SLOTS_PER_PAGE {
            let number = (page.min(110) * SLOTS_PER_PAGE + cell) as u32;
            let slot = self.view.slots.iter().find(|slot| slot.number == number).cloned();
            if is_saving || slot.is_some() {
                let corner = FIRST_SLOT + PITCH * IVec2::new(cell as i32 % 3, cell as i32 / 3);
                self.add(Face::Slot(corner, slot), Some(Action::Slot(number)));
            }
        }
    }
}

impl World<'_> {
    pub(super) fn choose_slot(&mut self, slot: u32) {
        let is_occupied = self.host.slots.iter().any(|own| own.number == slot);
        match self.view().screen_kind() == Some(ScreenKind::Save) {
            true if is_occupied => self.state.ui.question = Some(Question::Overwrite(slot)),
            true => self.save_to(slot),
            false if self.state.story.location().is_some() => {
                self.state.ui.question = Some(Question::Load(slot))
            }
            false => self.host.requests.push(Request::Load { slot }),
        }
    }

    pub(in crate::ui) fn save_to(&mut self, slot: u32) {
        self.host.saves.push(slot);
        if let Some(screen) = self.state.ui.screens.last_mut() {
            screen.pending = Some((Pending::Back, 0));
        }
    }
}
