//! DisOrDat and the Jack Attack.

use super::Screen;
use super::widgets::*;
use crate::question::Question;
use crate::state::{Phase, Tick};
use crate::{cues, layout, rules};
use wayfarer_core::gfx::{Colour, Rect};
use wayfarer_core::text::Align;

impl Screen<'_> {
    pub(super) fn sort(&mut self, question: &Question) {
        if !self.play(&cues::sort(self.state, question)) {
            self.header(&self.signed_money(self.state.sort.total));
            match self.state.phase {
                Phase::Sorting => self.sorting(question),
                _ => self.sorted(question),
            }
        }
        self.desks();
        if self.state.phase == Phase::Sorting {
            self.countdown(self.state.until, 30.0);
        }
    }

    fn sorting(&mut self, question: &Question) {
        let sort = &self.state.sort;
        let age = sort.last.map_or(self.time(), |(.., at)| self.age(at));
        self.pane(band(54.0, 144.0), SEAT_COLOURS[0]);
        self.write(&question.text, 19.0, band(60.0, 30.0).inset(3.0), PALE);
        self.headline(self.item(question), 56.0, band(88.0, 76.0).inset(4.0), WHITE, age);
        for (index, mark) in sort.marks.iter().enumerate() {
            let centre = (230.0 + 30.0 * index as f32, 178.0);
            if sort.queue.first() == Some(&(index as u8)) {
                self.disc(centre, 12.0, GOLD);
            }
            self.lamp(centre, *mark);
        }
        let labels = question.choices.iter().map(|label| &**label).take(2).chain(["Both", "Skip"]);
        for (index, label) in labels.enumerate().filter(|&(i, _)| i != 2 || question.offers_both())
        {
            let colour =
                [Colour::hex(0x7a45e0), Colour::hex(0xd9731a), BLUE, Colour::hex(0x4a5578)][index];
            let pressed = sort.last.filter(|&(key, ..)| usize::from(key) == index + 1);
            let flash = match pressed.and_then(|(_, item, _)| *sort.marks.get(usize::from(item))?) {
                Some(is_right) => {
                    if is_right {
                        GREEN
                    } else {
                        RED
                    }
                }
                None => colour,
            };
            let colour = flash.mix(colour, ease(age - 0.3, 0.3));
            self.button(self.number_key(index + 1), label, layout::label(index), colour, WHITE);
        }
    }

    pub(super) fn item<'q>(&self, question: &'q Question) -> &'q str {
        let index = match self.state.phase {
            Phase::Attack | Phase::Hit => Some(&self.state.attack.root),
            _ => self.state.sort.queue.first(),
        };
        index.and_then(|&index| question.items.get(usize::from(index))).map_or("", |item| item)
    }

    fn lamp(&mut self, centre: (f32, f32), mark: Option<bool>) {
        let (colour, sign) = match mark {
            Some(true) => (GREEN, "✓"),
            Some(false) => (RED, "✗"),
            None => (Colour::hex(0x3d3a63), ""),
        };
        self.disc(centre, 9.5, colour);
        self.write(sign, 15.0, around(centre, 20.0, 20.0), WHITE);
    }

    /// The seven items with their answers.
    fn sorted(&mut self, question: &Question) {
        self.pane(band(54.0, 248.0), SEAT_COLOURS[0]);
        let rows = question.items.iter().zip(&question.key).zip(self.state.sort.marks);
        for (row, ((item, &key), mark)) in rows.enumerate() {
            let arrived = ease(self.time() - 0.1 * row as f32, 0.3);
            let area =
                Rect::new(130.0 + 30.0 * (1.0 - arrived), 63.0 + 33.0 * row as f32, 240.0, 32.0);
            let label = question
                .choices
                .get(usize::from(key).wrapping_sub(1))
                .map_or("Both", |label| label);
            self.lamp((104.0, area.centre().1), mark.filter(|_| arrived > 0.0));
            self.write_aligned(item, 22.0, area, WHITE.faded(arrived), Align::Left);
            self.write_aligned(
                label,
                22.0,
                Rect { width: 220.0, ..area.moved(250.0, 0.0) },
                GOLD.faded(arrived),
                Align::Left,
            );
        }
    }

    pub(super) fn attack(&mut self, question: &Question) {
        let (state, attack) = (self.state, &self.state.attack);
        let (position, length) = (rules::position(state), state.until.saturating_sub(state.since));
        let passing_since = state.since + (length * position as Tick).div_ceil(10);
        if self.play(&cues::attack(state, passing_since)) {
            return;
        }
        self.header(&self.money(self.value()));
        for (index, &solved) in attack.solved.iter().enumerate() {
            self.lamp((230.0 + 30.0 * index as f32, 62.0), solved.then_some(true));
        }
        let middle = Rect::new(130.0, 170.0, 380.0, 76.0);
        if state.phase == Phase::Hit {
            let (time, colour) = (self.time(), SEAT_COLOURS[state.seat.index()]);
            self.disc(
                middle.centre(),
                60.0 + 340.0 * ease(time, 0.7),
                colour.faded(0.5 * (1.0 - ease(time, 0.9))),
            );
            let partner = question.matches.get(usize::from(attack.root)).map_or("", |word| word);
            self.slab(Rect::new(130.0, 130.0, 380.0, 156.0), GREEN);
            self.headline(
                self.item(question),
                54.0,
                middle.moved(0.0, -34.0).inset(6.0),
                WHITE,
                9.0,
            );
            self.headline(partner, 54.0, middle.moved(0.0, 34.0).inset(6.0), GOLD, time + 0.1);
        } else {
            self.canvas.rounded(
                middle.inset(-4.0 - 6.0 * wave(self.time(), 0.55)),
                22.0,
                RED.faded(0.3),
            );
            self.pane(middle, RED);
            self.headline(self.item(question), 54.0, middle.inset(6.0), WHITE, self.time());
            if let Some((word, _)) = rules::candidate(state, question) {
                let age = self.age(passing_since);
                let side = if (position / 2) % 2 == 0 { 1.0 } else { -1.0 };
                let x = side * (260.0 * (1.0 - ease(age, 0.2)) + 40.0 - 60.0 * age);
                let area = middle.moved(x, if position % 2 == 0 { 90.0 } else { -86.0 });
                self.headline(word, 50.0, area, GOLD, 9.0);
            }
        }
        self.desks();
    }
}
