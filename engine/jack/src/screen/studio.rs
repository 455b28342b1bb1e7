//! What surrounds every scene: the set, the desks, the clock and captions.

use super::Screen;
use super::widgets::*;
use crate::format::header::kind;
use crate::state::{Phase, Seat, Tick};
use crate::{cues, layout};
use wayfarer_core::game::TICK_MS;
use wayfarer_core::gfx::{Colour, Rect};
use wayfarer_core::text::{Align, Face, Font};

impl Screen<'_> {
    pub(super) fn backdrop(&mut self) {
        // The original's scenes are made for a black stage.
        if self.has_studio_art() && !self.state.phase.is_sign_in() {
            if let Some(sequence) = cues::backdrop(self.state, self.question) {
                self.play(&[(sequence, self.state.since)]);
            }
            return;
        }
        let (top, bottom, glow) = match self.question.map(|question| question.header.kind) {
            Some(kind::GIBBERISH) => (0x04281f, 0x0c6b52, 0x7dffb0),
            Some(kind::DIS_OR_DAT) => (0x06203f, 0x0a5f8f, 0x6fe3ff),
            Some(kind::JACK_ATTACK) => (0x050108, 0x4d0716, 0xff4d4d),
            _ if self.state.progress.round_two => (0x23062f, 0x7d1661, 0xff8ad8),
            _ => (0x0d0833, 0x3a1d8f, 0x8f8aff),
        };
        let glow = Colour::hex(glow);
        self.canvas.gradient(Rect::SCREEN, Colour::hex(top), Colour::hex(bottom));
        for radius in [330.0, 260.0, 190.0] {
            self.disc((320.0, 200.0), radius, glow.faded(0.045));
        }
        let clock = self.clock();
        for index in 0..14 {
            let seed = index as f32;
            let rise = (clock * (0.012 + 0.004 * (seed % 4.0)) + seed * 0.37).fract();
            let x = (seed * 149.0) % 640.0 + 24.0 * wave(clock + seed, 9.0);
            self.disc((x, 430.0 - 470.0 * rise), 5.0 + (seed * 7.0) % 15.0, glow.faded(0.1));
        }
        self.canvas.gradient(Rect::new(0.0, 426.0, 640.0, 54.0), INK, Colour::BLACK);
        self.canvas.fill(Rect::new(0.0, 425.0, 640.0, 2.0), glow.faded(0.5));
    }

    /// The question's number, category and value.
    pub(super) fn header(&mut self, value: &str) {
        let progress = &self.state.progress;
        let badge = Rect::new(24.0, 12.0, 76.0, 32.0);
        self.canvas.rounded(badge, 16.0, GLASS);
        self.write(&format!("{} / {}", progress.number, progress.length), 17.0, badge, PALE);
        let title = self.category_title().to_owned();
        self.write(&title, 20.0, Rect::new(108.0, 10.0, 390.0, 36.0), WHITE);
        let pill = Rect::new(506.0, 12.0, 110.0, 32.0);
        self.canvas.rounded_gradient(pill, 16.0, GOLD, Colour::hex(0xf0a020));
        self.write(value, 22.0, pill.inset(3.0), INK);
    }

    pub(super) fn desks(&mut self) {
        for &seat in self.state.seats() {
            let has_figure = match self.state.phase {
                Phase::Category | Phase::Picked | Phase::Attack | Phase::Hit => false,
                Phase::Sorting | Phase::Sorted => seat == self.state.seat,
                phase => !phase.is_card(),
            };
            if !(has_figure && self.play(&[cues::player(self.state, seat)])) {
                self.desk(seat);
            }
        }
    }

    fn desk(&mut self, seat: Seat) {
        use Phase::*;
        let (player, colour) = (self.state.player(seat), SEAT_COLOURS[seat.index()]);
        let is_up = self.state.seat == seat
            && matches!(
                self.state.phase,
                Category | Answering | Targeting | Typing | Right | Sorting | Hit
            );
        let (change, age) = player.change.map_or((0, 9.0), |(amount, at)| (amount, self.age(at)));
        let shake =
            if change < 0 { 12.0 * (wave(age, 0.1) - 0.5) * (1.0 - ease(age, 0.7)) } else { 0.0 };
        let area = layout::desk(seat, self.state.seats().len()).moved(shake, 0.0);
        if is_up {
            self.canvas.rounded(
                area.inset(-5.0),
                16.0,
                WHITE.faded(0.45 + 0.5 * wave(self.clock(), 0.7)),
            );
        }
        self.slab(area, if player.out { colour.mix(INK, 0.75) } else { colour });
        let ink = if player.out { PALE.faded(0.6) } else { WHITE };
        self.write(
            &player.name,
            19.0,
            Rect::new(area.x + 8.0, area.y + 4.0, area.width - 16.0, 24.0),
            ink,
        );

        let key = self.buzzer_key(seat);
        self.keycap(&key, Rect::new(area.x + 8.0, area.y + 32.0, 32.0, 32.0));
        let right = area.right() - if player.has_screw { 30.0 } else { 8.0 };
        let window = Rect::from_edges(area.x + 46.0, area.y + 32.0, right, area.y + 64.0);
        self.canvas.rounded(window, 6.0, INK);
        let rolling = (change as f32 * (1.0 - ease(age, 0.9)) / 50.0) as i32;
        let shown = player.score.saturating_sub(rolling.saturating_mul(50));
        let digits = if shown < 0 { RED.mix(WHITE, 0.35) } else { GOLD };
        self.write(&self.money(shown), 23.0, window.inset(2.0), digits);
        if player.has_screw {
            self.screw((area.right() - 15.0, area.y + 48.0));
        }
        if age < 1.8 && change != 0 {
            let tag =
                around((area.right() - 44.0, area.y + 6.0 - 14.0 * ease(age, 0.5)), 96.0, 24.0);
            let opacity = ((1.8 - age) * 3.0).min(1.0);
            self.canvas.rounded(tag, 12.0, (if change > 0 { GREEN } else { RED }).faded(opacity));
            self.write(&self.signed_money(change), 17.0, tag, WHITE.faded(opacity));
        }
    }

    pub(super) fn screw(&mut self, (x, y): (f32, f32)) {
        let steel = Colour::hex(0xe6e9f2);
        self.canvas.line((x, y - 8.0), (x, y + 8.0), 6.0, steel);
        self.canvas.line((x, y + 8.0), (x, y + 14.0), 2.5, steel);
        for thread in [-4.0, 1.0, 6.0] {
            self.canvas.line(
                (x - 5.0, y + thread + 2.0),
                (x + 5.0, y + thread - 1.0),
                1.6,
                Colour::hex(0x8d93ad),
            );
        }
        self.canvas.rounded(Rect::new(x - 9.0, y - 15.0, 18.0, 7.0), 3.0, steel);
        self.canvas.line((x, y - 15.0), (x, y - 12.0), 2.0, INK);
    }

    /// A ring of lamps that go out one by one until `ends`, around the seconds left.
    pub(super) fn countdown(&mut self, ends: Tick, seconds: f32) {
        if self.play(&[cues::timer(self.state, ends)]) {
            return;
        }
        let left = (ends.saturating_sub(self.state.now + 1) * Tick::from(TICK_MS)) as f32 / 1000.0;
        let (centre, colour) =
            ((594.0, 364.0), if left <= 3.0 { RED.mix(WHITE, 0.2) } else { GOLD });
        self.disc(centre, 28.0, INK);
        for lamp in 0..20 {
            let (sin, cos) = libm::sincosf(lamp as f32 * std::f32::consts::TAU / 20.0);
            let lit =
                if (lamp as f32) < left / seconds * 20.0 { colour } else { WHITE.faded(0.15) };
            self.disc((centre.0 + 22.5 * sin, centre.1 - 22.5 * cos), 2.8, lit);
        }
        self.write(&format!("{}", left.ceil()), 24.0, around(centre, 40.0, 30.0), colour);
    }

    /// The words of the host's line, in a game that has them.
    pub(super) fn caption(&mut self) {
        let Some(line) = self.state.speech() else { return };
        let is_shown = self.settings.subtitles || self.library.sound(&line.key).is_none();
        let Some(text) = self.library.caption(&line.key).filter(|_| is_shown) else { return };
        let size = 18.0 * self.settings.subtitle_size.clamp(50, 200) as f32 / 100.0;
        let room = Rect::new(80.0, 0.0, 480.0, 2.0 * size + 1.0);
        let layout = fit(&text, Font::bundled(Face::Regular, size), room, Align::Centre);
        let middle = match self.state.phase {
            Phase::HighScores => 366.0,
            Phase::Results => 404.0,
            _ => 332.0,
        };
        let area = around((320.0, middle), layout.width() + 24.0, layout.height() + 8.0);
        self.canvas.rounded(
            area,
            10.0,
            Colour::hex(0xfffdf4).faded(ease(self.age(line.start), 0.15)),
        );
        self.canvas.text(&layout, room.x, area.y + 4.0, INK);
    }
}
