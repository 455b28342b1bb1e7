//! Draws the state. Each part of a scene is the install's animation if it has one, and ours if not.

mod ask;
mod cards;
mod fields;
mod keys;
mod menus;
mod rounds;
mod stage;
mod studio;
mod widgets;

use super::cues;
use super::library::Library;
use super::question::Question;
use super::state::{Phase, State, Tick};
use wayfarer_core::game::{Settings, Slot, TICK_MS};
use wayfarer_core::gfx::Canvas;

pub struct Screen<'a> {
    pub canvas: &'a mut Canvas,
    pub state: &'a State,
    pub library: &'a Library,
    pub question: Option<&'a Question>,
    pub title: &'a str,
    pub settings: &'a Settings,
    pub slots: &'a [Slot],
    /// From 0, the tick before, to 1, this tick.
    pub between: f32,
}

impl Screen<'_> {
    pub fn draw(&mut self) {
        use Phase::*;
        if self.state.paused {
            return self.pause_menu();
        }
        if self.state.phase != Gone {
            self.backdrop();
        }
        match (self.state.phase, self.question) {
            (Players | Name | Length | HighScores, _) => self.menu_scene(),
            (Results, _) => {
                if !self.play(&cues::results(self.state)) {
                    self.card();
                }
            }
            (Opening | Round | Call | Number | Bumper | Title | Rules, _) => {
                if !self.play_in_turn(&cues::card(self.state, self.question)) {
                    self.card();
                }
            }
            (Category | Picked, _) => self.categories(),
            (Gone, _) | (_, None) => {}
            (Sorting | Sorted, Some(question)) => self.sort(question),
            (Attack | Hit, Some(question)) => self.attack(question),
            (_, Some(question)) => self.ask(question),
        }
        self.caption();
        self.prompt();
    }

    /// The seconds since a moment.
    fn age(&self, moment: Tick) -> f32 {
        let between = if self.state.paused { 1.0 } else { self.between };
        let ticks = self.state.now.saturating_sub(moment) as f32 + between - 1.0;
        ticks.max(0.0) * TICK_MS as f32 / 1000.0
    }

    /// The seconds since the phase began.
    fn time(&self) -> f32 {
        self.age(self.state.since)
    }

    /// The seconds of a clock that never restarts with a phase, for ambient motion.
    fn clock(&self) -> f32 {
        self.age(self.state.now & !0xf_ffff)
    }

    fn money(&self, amount: i32) -> String {
        self.library.edition.money(amount)
    }

    fn signed_money(&self, amount: i32) -> String {
        format!("{}{}", if amount > 0 { "+" } else { "" }, self.money(amount))
    }

    fn value(&self) -> i32 {
        self.question.map_or(0, |question| super::rules::value(self.state, question))
    }

    fn category_title(&self) -> &str {
        let number = self.state.progress.question.map_or(0, |offer| offer.title);
        self.question.map_or("", |question| question.title_number(number))
    }
}
