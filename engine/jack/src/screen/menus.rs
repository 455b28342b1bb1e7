//! The title, signing in, high scores and the pause menu.

use super::Screen;
use super::widgets::*;
use crate::state::Phase;
use crate::{layout, rules};
use wayfarer_core::gfx::{Colour, Rect};
use wayfarer_core::text::Align;

impl Screen<'_> {
    pub(super) fn menu_scene(&mut self) {
        match self.state.phase {
            Phase::Players => self.logo(Rect::new(100.0, 40.0, 440.0, 140.0), 9.0),
            Phase::Name => self.sign_in(),
            Phase::Length => {
                self.headline("How long a show?", 44.0, band(80.0, 70.0), GOLD, self.time())
            }
            _ => self.high_scores(),
        }
        self.menu();
    }

    pub(super) fn logo(&mut self, area: Rect, age: f32) {
        self.marquee(area);
        // The edition, in brackets after the name, is no part of the sign.
        let name = self.title.split(" (").next().unwrap_or_default();
        self.headline(&name.to_uppercase(), 70.0, area.inset(20.0), GOLD, age);
    }

    fn menu(&mut self) {
        let rows = rules::menu(self.state, self.slots);
        for (row, (label, _)) in rows.iter().enumerate() {
            let area = layout::menu_row(self.state, row, rows.len());
            let (area, colour) = match row == usize::from(self.state.cursor) {
                true => (area.inset(-2.0), Colour::hex(0xe0457b)),
                false => (area, BLUE),
            };
            self.button(&(row + 1).to_string(), label, area, colour, WHITE);
        }
    }

    fn sign_in(&mut self) {
        let seat = self.state.seat;
        let colour = SEAT_COLOURS[seat.index()];
        let question = format!("Player {}, who are you?", seat.index() + 1);
        self.headline(&question, 40.0, band(70.0, 70.0), colour.mix(WHITE, 0.4), self.time());
        self.typing_box(&self.state.typed, Rect::new(150.0, 170.0, 340.0, 56.0), colour, true);
        self.write("Your buzzer is", 22.0, band(262.0, 30.0), PALE);
        let key = self.buzzer_key(seat);
        let bounce = 4.0 * wave(self.clock(), 1.1);
        self.disc((320.0, 350.0), 52.0 + bounce, colour.faded(0.5));
        self.keycap(&key, around((320.0, 350.0), 64.0, 64.0));
    }

    fn high_scores(&mut self) {
        self.headline("High scores", 42.0, band(16.0, 56.0), GOLD, self.time());
        for (place, (name, score)) in self.state.career.high_scores.iter().enumerate() {
            let slide = 640.0 * (1.0 - ease(self.time() - 0.08 * place as f32, 0.4));
            let row = Rect::new(120.0 + slide, 84.0 + 37.0 * place as f32, 400.0, 32.0);
            let colour = if place == 0 { GOLD } else { WHITE };
            self.canvas.rounded(row, 16.0, GLASS);
            let room = Rect::new(row.x + 16.0, row.y, row.width - 32.0, row.height);
            self.write_aligned(&format!("{}.  {name}", place + 1), 21.0, room, colour, Align::Left);
            self.write_aligned(&self.money(*score), 21.0, room, colour, Align::Right);
        }
    }

    pub(super) fn pause_menu(&mut self) {
        self.canvas.gradient(Rect::SCREEN, INK, Colour::hex(0x25145e));
        self.headline("Paused", 46.0, band(36.0, 64.0), GOLD, 9.0);
        self.menu();
        let help = Rect::new(320.0, 130.0, 280.0, 232.0);
        self.pane(help, BLUE);
        self.keyed_line(
            self.by_device("[Esc] to resume", "[Start] to resume"),
            16.0,
            (320.0, 456.0),
            WHITE,
        );
        let mut lines = Vec::new();
        for &seat in self.state.seats() {
            lines.push(format!("[{}] buzzes for {}", self.buzzer_key(seat), self.name(seat)));
        }
        lines.push(format!("{} answer", self.number_keys(4)));
        if !self.state.is_alone() {
            lines.push(format!("[{}] screws, after a buzz", self.screw_key()));
        }
        lines.push(format!("{} hurries the host", self.by_device("[Space]", "[→]")));
        let top = help.centre().1 - 17.0 * (lines.len() - 1) as f32;
        for (row, line) in lines.iter().enumerate() {
            self.keyed_line(line, 16.0, (help.centre().0, top + 34.0 * row as f32), WHITE);
        }
    }
}
