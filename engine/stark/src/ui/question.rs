//! The box that asks for a yes or a no.

use super::menu::{HIGHLIGHT, describe_slot};
use crate::scene::{contains, rect};
use crate::state::Question;
use crate::texts::Phrase;
use crate::visual::FontSlot;
use crate::world::{View, World};
use glam::IVec2;
use wayfarer_core::game::{Request, SCREEN_HEIGHT, SCREEN_WIDTH};
use wayfarer_core::gfx::{Canvas, Colour, Rect};
use wayfarer_core::text::{Align, Layout};

const WRAP: f32 = 430.0;
const MARGIN: IVec2 = IVec2::new(10, 20);
const BUTTON_PADDING: IVec2 = IVec2::new(50, 10);
const LEAST_GAP: i32 = 25;
const PLAIN_BACKGROUND: Colour = Colour::hex(0x1a_1c39);
/// The colours of the built-in menus.
const PAPER: Colour = Colour::hex(0xf2_e7cc);
const BRASS: Colour = Colour::hex(0xb0_8c48);
const NIGHT: Colour = Colour::hex(0x1d_2a3c);

struct Sheet {
    frame: (IVec2, IVec2),
    message: Layout,
    /// Yes, then no.
    buttons: [(Layout, (IVec2, IVec2)); 2],
}

fn size_of(text: &Layout) -> IVec2 {
    IVec2::new(text.width() as i32, text.height() as i32)
}

fn draw_bevel(canvas: &mut Canvas, area: Rect) {
    for (inset, light, dark) in [(0.0, 0xbf_bfbf, 0x60_6060), (1.0, 0x9f_9f9f, 0x40_4040)] {
        let Rect { x, y, width, height } = area.inset(inset);
        canvas.fill(Rect::new(x, y, width, 1.0), Colour::hex(light));
        canvas.fill(Rect::new(x, y, 1.0, height), Colour::hex(light));
        canvas.fill(Rect::new(x, y + height - 1.0, width, 1.0), Colour::hex(dark));
        canvas.fill(Rect::new(x + width - 1.0, y, 1.0, height), Colour::hex(dark));
    }
}

impl View<'_, '_> {
    fn sheet(self) -> Option<Sheet> {
        let texts = &self.library.install.texts;
        let message = match self.state.ui.question? {
            Question::Overwrite(number) => {
                let slot = self.slots.iter().find(|slot| slot.number == number);
                texts.phrase(Phrase::Overwrite).replacen(
                    "%s",
                    &slot.map(describe_slot).unwrap_or_default().join(" "),
                    1,
                )
            }
            Question::Load(_) => texts.phrase(Phrase::EndAndLoad),
            Question::QuitToMenu | Question::QuitGame => texts.phrase(Phrase::QuitGame),
            Question::QuitProgram => texts.phrase(Phrase::QuitProgram),
        };
        let font = texts.fonts.get(FontSlot::Big);
        let message = font.layout(&message, WRAP, Align::Centre);
        let labels = [Phrase::Yes, Phrase::No].map(|phrase| font.line(&texts.phrase(phrase)));
        let button = size_of(&labels[0]).max(size_of(&labels[1])) + BUTTON_PADDING;
        let mut size = size_of(&message) + MARGIN * 2 + IVec2::new(0, button.y + MARGIN.y);
        if size.x < 2 * button.x {
            size.x = 2 * button.x + 3 * LEAST_GAP;
        }
        let corner = (IVec2::new(SCREEN_WIDTH, SCREEN_HEIGHT) - size) / 2;
        let (gap, top) = ((size.x - 2 * button.x) / 3, size.y - MARGIN.y - button.y);
        let [yes, no] = labels;
        let place = |x| (corner + IVec2::new(x, top), button);
        Some(Sheet {
            frame: (corner, size),
            message,
            buttons: [(yes, place(gap)), (no, place(2 * gap + button.x))],
        })
    }

    pub(super) fn pointed_answer(self) -> Option<bool> {
        let buttons = self.sheet()?.buttons;
        buttons
            .iter()
            .position(|(_, bounds)| contains(*bounds, self.state.ui.pointer))
            .map(|button| button == 0)
    }

    pub(super) fn draw_question(self, canvas: &mut Canvas) {
        match self.sheet() {
            Some(sheet) if self.is_modern() => self.draw_on_paper(canvas, sheet),
            Some(sheet) => self.draw_bevelled(canvas, sheet),
            None => {}
        }
    }

    fn draw_on_paper(self, canvas: &mut Canvas, Sheet { frame, message, buttons }: Sheet) {
        let screen = rect(IVec2::ZERO, IVec2::new(SCREEN_WIDTH, SCREEN_HEIGHT));
        let frame = rect(frame.0, frame.1);
        let paper = frame.inset(-(MARGIN.x as f32));
        canvas.fill(screen, NIGHT.with_alpha(140));
        canvas.fill(paper, PAPER);
        canvas.outline(paper, 2.0, BRASS);
        let left = (frame.centre().0 - WRAP / 2.0).round();
        canvas.text(&message, left, frame.y + MARGIN.y as f32, Colour::BLACK);
        for (label, (corner, size)) in buttons {
            let is_pointed = contains((corner, size), self.state.ui.pointer);
            let (button, text) = (rect(corner, size), corner + (size - size_of(&label)) / 2);
            canvas.fill(button.inset(1.0), if is_pointed { HIGHLIGHT } else { NIGHT });
            canvas.text(&label, text.x as f32, text.y as f32, PAPER);
        }
    }

    fn draw_bevelled(self, canvas: &mut Canvas, sheet: Sheet) {
        let Sheet { frame: (corner, size), message, buttons } = sheet;
        let (frame, install) = (rect(corner, size), &self.library.install);
        canvas.fill(frame, PLAIN_BACKGROUND);
        if let Some(tile) = install.texts.background(&install.vfs) {
            canvas.clipped(frame, |canvas| {
                for x in (0..size.x).step_by(tile.width() as usize) {
                    canvas.picture_at(tile, frame.x + x as f32, frame.y);
                }
            });
        }
        draw_bevel(canvas, frame);
        canvas.text(
            &message,
            (frame.centre().0 - WRAP / 2.0).round(),
            frame.y + MARGIN.y as f32,
            Colour::WHITE,
        );
        for (label, (corner, size)) in buttons {
            let text = corner + (size - size_of(&label)) / 2;
            canvas.fill(rect(corner, size), Colour::BLACK);
            draw_bevel(canvas, rect(corner, size));
            canvas.text(&label, text.x as f32, text.y as f32, Colour::WHITE);
        }
    }
}

impl World<'_> {
    pub(super) fn click_question(&mut self) {
        if let Some(yes) = self.view().pointed_answer() {
            self.answer_question(yes);
        }
    }

    pub(super) fn point_at_answer(&mut self, yes: bool) {
        if let Some(Sheet { buttons, .. }) = self.view().sheet() {
            let (corner, size) = buttons[usize::from(!yes)].1;
            self.state.ui.pointer = corner + size / 2;
        }
    }

    pub(super) fn answer_question(&mut self, yes: bool) {
        match self.state.ui.question.take().filter(|_| yes) {
            Some(Question::Overwrite(slot)) => self.save_to(slot),
            Some(Question::Load(slot)) => self.host.requests.push(Request::Load { slot }),
            Some(Question::QuitToMenu) => self.state.story.ending = true,
            Some(Question::QuitGame | Question::QuitProgram) => {
                self.host.requests.push(Request::Quit)
            }
            None => {}
        }
    }
}
