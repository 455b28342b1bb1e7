//! Categories, and questions for the buzzers.

use super::Screen;
use super::widgets::*;
use crate::format::Tag;
use crate::format::header::{flag, format};
use crate::question::Question;
use crate::state::Phase;
use crate::{cues, layout, rules};
use wayfarer_core::gfx::{Colour, Rect};
use wayfarer_core::text::Align;

const PANE: Rect = band(54.0, 140.0);
const ANSWER: Rect = Rect::new(70.0, 244.0, 500.0, 52.0);

impl Screen<'_> {
    pub(super) fn categories(&mut self) {
        if !self.play(&cues::category(self.state)) {
            self.own_categories();
            self.desks();
        }
        if self.state.phase == Phase::Category {
            self.countdown(self.state.until, 10.0);
        }
    }

    fn own_categories(&mut self) {
        let (state, progress) = (self.state, &self.state.progress);
        let is_picked = state.phase == Phase::Picked;
        let time = if is_picked { 9.0 } else { self.time() };
        let count = format!("QUESTION {} OF {}", progress.number, progress.length);
        self.write(&count, 17.0, band(18.0, 24.0), PALE);
        let heading = format!("{}, pick a category", state.player(progress.chooser).name);
        self.headline(&heading, 36.0, band(44.0, 52.0), GOLD, time);
        for index in 0..progress.offers.len().min(3) {
            let (slide, colour) = match (is_picked, usize::from(progress.picked) == index) {
                (true, true) => {
                    (0.0, GOLD.mix(Colour::hex(0xe0457b), 0.5 + 0.5 * wave(self.time(), 0.2)))
                }
                (true, false) => (-640.0 * ease(self.time(), 0.5), BLUE),
                _ => (640.0 * (1.0 - ease(time - 0.12 * index as f32, 0.45)), BLUE),
            };
            let area = layout::category(index).moved(slide, 0.0);
            self.button(self.number_key(index + 1), &self.offer_title(index), area, colour, WHITE);
        }
    }

    pub(super) fn offer_title(&self, index: usize) -> String {
        let offer = self.state.progress.offers.get(index);
        let title = offer.and_then(|offer| {
            let question = self.library.question(self.state.floor, offer.question).ok()?;
            Some(question.title_number(offer.title).to_owned())
        });
        title.unwrap_or_default()
    }

    pub(super) fn ask(&mut self, question: &Question) {
        let (state, ask) = (self.state, &self.state.ask);
        let is_blind =
            question.has_choices() && ask.choices_at.is_none() && state.phase == Phase::Typing;
        let is_hidden =
            is_blind || (question.header.flags & flag::HIDE != 0 && ask.choices_at.is_some());
        let has_art = match question.header.kind_name() {
            "gibberish" => self.play(&cues::gibberish(state)),
            // Where the frames for these lie is not known.
            "whatshisname" | "picture" | "guest" => false,
            _ => self.play(&cues::choices(state, question, is_hidden)),
        };
        if !has_art {
            self.header(&self.money(self.value()));
            match question.header.kind_name() {
                "gibberish" => self.gibberish(question),
                "whatshisname" => self.clues(question),
                _ => self.question_pane(question, is_hidden),
            }
            self.choices(question);
        }
        if ask.choices_at.is_none() && !(has_art && question.is_gibberish()) {
            self.typed_answer(question, has_art);
        }
        self.desks();
        match state.phase {
            Phase::Open if question.is_gibberish() => {}
            Phase::Open | Phase::Answering => self.countdown(state.until, 10.0),
            Phase::Targeting => self.countdown(state.until, 6.0),
            Phase::Typing => self.countdown(rules::typing_ends(state), 10.0),
            _ => {}
        }
    }

    fn question_pane(&mut self, question: &Question, is_hidden: bool) {
        let arrived = ease(self.age(self.state.ask.shown_at), 0.35);
        self.pane(
            around(PANE.centre(), PANE.width, PANE.height * arrived.max(0.2)),
            BLUE.mix(WHITE, 0.3),
        );
        if is_hidden {
            return self.write("?", 90.0, PANE, PALE.faded(0.4));
        }
        let mut room =
            Rect::new(PANE.x + 18.0, PANE.y + 8.0, PANE.width - 36.0, PANE.height - 16.0);
        let id = match question.header.format {
            _ if question.header.is_call() => 22500,
            format::GUEST => 24500,
            _ => 21500,
        };
        let frame = Rect { width: 240.0, ..room };
        if self.play_within(&question.key(Tag::OFF4, id), self.state.ask.shown_at, frame) {
            room = Rect::from_edges(frame.right() + 14.0, room.y, room.right(), room.bottom());
        }
        self.write(&question.text, 29.0, room, WHITE.faded(arrived));
    }

    fn choices(&mut self, question: &Question) {
        let (state, ask) = (self.state, &self.state.ask);
        let Some(shown_at) = ask.choices_at else { return };
        let is_over = matches!(state.phase, Phase::Right | Phase::Reveal);
        for (index, text) in question.choices.iter().enumerate().take(4) {
            let side = if index % 2 == 0 { -330.0 } else { 330.0 };
            let slide = side * (1.0 - ease(self.age(shown_at) - 0.08 * index as f32, 0.35));
            let mut area = layout::choice(index).moved(slide, 0.0);
            let (colour, ink) = match ask.removed_at[index].map(|at| self.age(at)) {
                Some(age) => {
                    area.x += 14.0 * (wave(age, 0.1) - 0.5) * (1.0 - ease(age, 0.6));
                    let gone = ease(age - 1.0, 0.5);
                    (RED.mix(INK, 0.75 * gone), WHITE.faded(1.0 - 0.65 * gone))
                }
                None if is_over && index + 1 == usize::from(question.header.answer) => {
                    self.canvas.rounded(
                        area.inset(-4.0),
                        15.0,
                        WHITE.faded(wave(self.time(), 0.5)),
                    );
                    (GREEN, WHITE)
                }
                None if is_over => (BLUE.mix(INK, 0.7), WHITE.faded(0.4)),
                None => (BLUE, WHITE),
            };
            // A mark as well as a colour, for players who cannot tell red from green.
            let key = match ask.removed_at[index] {
                Some(_) => "✗",
                None if colour == GREEN => "✓",
                None => self.number_key(index + 1),
            };
            self.button(key, text, area, colour, ink);
        }
    }

    fn clues(&mut self, question: &Question) {
        self.pane(band(54.0, 176.0), BLUE.mix(WHITE, 0.3));
        for (row, clue) in question.clues.iter().enumerate() {
            let top = 62.0 + 40.0 * row as f32;
            let arrived =
                self.state.ask.clues_at.get(row).map_or(0.0, |&at| ease(self.age(at), 0.4));
            self.disc((54.0, top + 20.0), 6.0, GOLD.faded(0.2 + 0.8 * arrived));
            if arrived > 0.0 {
                let room = Rect::new(72.0 + 30.0 * (1.0 - arrived), top, 530.0, 40.0);
                self.write_aligned(clue, 23.0, room, WHITE.faded(arrived), Align::Left);
            }
        }
    }

    fn gibberish(&mut self, question: &Question) {
        let ask = &self.state.ask;
        self.pane(band(54.0, 96.0), GREEN.mix(WHITE, 0.3));
        let sway = 6.0 * (wave(self.clock(), 1.9) - 0.5);
        self.headline(
            &question.text,
            33.0,
            Rect::new(40.0 + sway, 58.0, 560.0, 76.0),
            GOLD,
            self.age(ask.shown_at),
        );
        let left =
            1.0 - (ask.clock as f32 * wayfarer_core::game::TICK_MS as f32 / 30_000.0).min(1.0);
        self.canvas.rounded(Rect::new(44.0, 136.0, 552.0, 6.0), 3.0, WHITE.faded(0.15));
        self.canvas.rounded(
            Rect::new(44.0, 136.0, 552.0 * left, 6.0),
            3.0,
            RED.mix(GOLD, 2.0 * left),
        );
        for (row, (hint, &at)) in question.clues.iter().zip(&ask.clues_at).enumerate() {
            let arrived = ease(self.age(at), 0.4);
            let room = band(156.0 + 27.0 * row as f32 + 10.0 * (1.0 - arrived), 26.0);
            self.write(hint, 20.0, room, WHITE.faded(arrived));
        }
    }

    /// What is being typed, the verdict on it, or the answer that nobody found.
    fn typed_answer(&mut self, question: &Question, has_art: bool) {
        let (state, typed) = (self.state, &self.state.typed);
        match state.phase {
            Phase::Typing => self.typing_box(typed, ANSWER, SEAT_COLOURS[state.seat.index()], true),
            Phase::Wrong => {
                self.slab(ANSWER, RED);
                self.write(&format!("✗  {typed}"), 28.0, ANSWER.inset(4.0), WHITE);
            }
            Phase::Right | Phase::Reveal if !has_art => {
                self.slab(ANSWER, GREEN);
                let letters =
                    if state.phase == Phase::Right { 999 } else { (self.time() * 30.0) as usize };
                let answer: String = question.answer.chars().take(letters).collect();
                self.write(&format!("✓  {answer}"), 28.0, ANSWER.inset(4.0), WHITE);
            }
            _ => {}
        }
    }
}
