//! Looking back through the last minutes of play, for a moment to go on from.

use crate::ui::footer;
use crate::ui::hands::{Gesture, Hands};
use crate::ui::theme::{GOLD, INK, NIGHT, beside, bold, glass};
use wayfarer_core::Result;
use wayfarer_core::game::{Button, Game, Input, Key, PadButton, TICK_MS};
use wayfarer_core::gfx::{Canvas, Rect};
use wayfarer_core::steps::Session;

/// The ticks between two pictures, each of which is played anew from a snapshot.
const PICTURE_EVERY: u32 = 3;
/// How far a tap of an arrow key goes: a second.
const STEP: u64 = 30;

pub struct Rewinding {
    /// What ends it, if it lasts as long as a key is held. Else the arrow keys choose.
    until: Option<Input>,
    /// The direction that is held, where 1 is back in time, and for how many ticks it has been.
    moving: Option<(i64, u32)>,
    back: u64,
    reach: u64,
    /// The game as it was, and how many ticks ago.
    past: Option<(Box<dyn Game>, u64)>,
    hands: Hands,
    ticks: u32,
}

impl Rewinding {
    pub fn new(until: Option<Input>) -> Self {
        let moving = until.map(|_| (1, 0));
        Self {
            until,
            moving,
            back: 0,
            reach: u64::MAX,
            past: None,
            hands: Hands::default(),
            ticks: 0,
        }
    }

    /// How many ticks to go back, once the player has decided.
    pub fn input(&mut self, input: Input) -> Option<u64> {
        let shown = self.past.as_ref().map_or(0, |(_, back)| *back);
        if self.until == Some(input) {
            return Some(shown);
        }
        let is_release =
            matches!(input, Input::KeyUp(_) | Input::PadUp(..) | Input::Stick(_, 0, _));
        if is_release && self.until.is_none() {
            self.moving = None;
        }
        match self.hands.take(input)? {
            Gesture::Key(Key::Escape) => return Some(0),
            _ if self.until.is_some() => {}
            Gesture::Key(Key::Enter) | Gesture::Pad(PadButton::Start) => return Some(self.back),
            Gesture::Key(Key::Left) => self.start_moving(1),
            Gesture::Key(Key::Right) => self.start_moving(-1),
            Gesture::Wheel(notches) => self.move_by(i64::from(notches) * STEP as i64),
            _ => return (input == Input::Press(Button::Left)).then_some(self.back),
        }
        None
    }

    pub fn tick(&mut self, session: &Session) -> Result<()> {
        self.reach = session.reach();
        if let Some((direction, held)) = &mut self.moving {
            // From three times the game's pace up to forty, so that near and far are both in reach.
            let (by, is_tap) =
                (*direction * i64::from(3 + (*held * *held / 200).min(37)), *held < 8);
            *held = (*held + 1).min(1000);
            if self.until.is_some() || !is_tap {
                self.move_by(by);
            }
        }
        self.back = self.back.min(self.reach);
        let shown = self.past.as_ref().map_or(0, |(_, back)| *back);
        if self.back != shown && self.ticks.is_multiple_of(PICTURE_EVERY) {
            self.past = Some((session.past(self.back)?, self.back));
        }
        self.ticks = self.ticks.wrapping_add(1);
        Ok(())
    }

    pub fn draw(&self, canvas: &mut Canvas, present: &dyn Game, uses_pad: bool) {
        self.past.as_ref().map_or(present, |(past, _)| &**past).draw(canvas, 1.0);
        let (foot, hands) = (footer::area(Rect::SCREEN), Hands::new(uses_pad));
        let band = Rect { y: foot.y - 36.0, height: 36.0, ..foot };
        canvas.fill(band, NIGHT.with_alpha(225));
        let seconds = self.back * u64::from(TICK_MS) / 1000;
        let label = bold(14.0).line(&format!("◀◀  {}:{:02} ago", seconds / 60, seconds % 60));
        beside(canvas, &label, 14.0, band, INK);
        let track = Rect::from_edges(150.0, band.y + 15.0, band.right() - 16.0, band.y + 21.0);
        let part = 1.0 - self.back as f32 / self.reach.max(1) as f32;
        canvas.rounded(track, 3.0, glass(40));
        canvas.rounded(Rect { width: track.width * part, ..track }, 3.0, GOLD.with_alpha(150));
        let knob = Rect::new(track.x + track.width * part, track.centre().1, 0.0, 0.0).inset(-6.0);
        canvas.rounded(knob, 6.0, GOLD);
        let hints = match self.until {
            Some(_) => vec![("Let go", "Play on from here", None::<()>)],
            None => vec![
                (hands.name("←→ or wheel", "←→"), "Back and forth", None),
                (hands.name("Enter or click", "A"), "Play on from here", None),
            ],
        };
        let hints = [hints, vec![(hands.name("Esc", "B"), "Cancel", None)]].concat();
        footer::draw(canvas, foot, &footer::lay_out(foot, hints), &hands);
    }

    fn start_moving(&mut self, direction: i64) {
        self.moving = Some((direction, 0));
        self.move_by(direction * STEP as i64);
    }

    fn move_by(&mut self, ticks: i64) {
        self.back = self.back.saturating_add_signed(ticks).min(self.reach);
    }
}
