//! Our own cards: the opening, round and question numbers, titles, rules and results.

use super::Screen;
use super::widgets::*;
use crate::format::header::kind;
use crate::question::Question;
use crate::state::Phase;
use wayfarer_core::gfx::{Colour, Rect};

impl Screen<'_> {
    pub(super) fn card(&mut self) {
        let time = self.time();
        match (self.state.phase, self.question) {
            (Phase::Results, _) => return self.results(),
            (Phase::Opening, _) => self.opening(),
            (Phase::Round, _) if self.state.progress.round_two => {
                let screws = if self.state.is_alone() { "" } else { ", and the screws are back" };
                self.banner("ROUND TWO", &format!("The money is doubled{screws}"));
            }
            (Phase::Round, _) if self.state.progress.length > 7 => self.banner("ROUND ONE", ""),
            (Phase::Round, _) => self.banner("LET'S PLAY", ""),
            (Phase::Number, _) => self.number(),
            (Phase::Call, Some(question)) => self.banner("ON THE PHONE", &question.call.join(", ")),
            (Phase::Bumper, Some(question)) => self.banner(show_name(question), ""),
            (Phase::Rules, Some(question)) => self.rules(question),
            (_, Some(question)) => {
                let is_attack = question.header.kind == kind::JACK_ATTACK;
                let lead = if is_attack { "REMEMBER THE CLUE" } else { show_name(question) };
                self.write(lead, 20.0, band(50.0, 30.0), PALE.faded(ease(time, 0.3)));
                let title = self.category_title().to_owned();
                self.headline(&title, 50.0, band(84.0, 130.0), WHITE, time);
                let scale = pop(time - 0.5, 0.4);
                if scale > 0.2 {
                    let pill = around((320.0, 258.0), 230.0 * scale, 60.0 * scale);
                    self.canvas.rounded_gradient(pill, 30.0, GOLD, Colour::hex(0xf0a020));
                    let each = is_attack || question.header.kind == kind::DIS_OR_DAT;
                    let value = self.money(self.value()) + if each { " each" } else { "" };
                    self.write(
                        &value,
                        ((if each { 32.0 } else { 44.0 }) * scale).round(),
                        pill,
                        INK,
                    );
                }
            }
            (_, None) => {}
        }
        self.desks();
    }

    fn opening(&mut self) {
        self.logo(Rect::new(130.0, 34.0, 380.0, 104.0), self.time());
        let mut lines = vec!["A right answer wins the money. A wrong one loses it.".to_owned()];
        if self.state.is_alone() {
            lines.push(format!("To type an answer, buzz first with {}", self.buzzer_keys()));
        } else {
            lines.push(format!("Buzz first with {}, then answer.", self.buzzer_keys()));
            lines.push(format!(
                "Stumped? Buzz, and [{}] screws a rival into answering.",
                self.screw_key()
            ));
        }
        self.explain(&lines, Rect::new(50.0, 172.0, 540.0, 124.0));
    }

    /// Lines that appear one after another in a pane.
    fn explain(&mut self, lines: &[String], area: Rect) {
        self.pane(area, WHITE.faded(0.25));
        let top = area.centre().1 - 17.0 * (lines.len() - 1) as f32;
        for (row, line) in lines.iter().enumerate() {
            let arrived = ease(self.time() - 0.25 * row as f32, 0.4);
            if arrived > 0.0 {
                let centre = (320.0, top + 34.0 * row as f32 + 10.0 * (1.0 - arrived));
                self.keyed_line(line, 19.0, centre, WHITE.faded(arrived));
            }
        }
    }

    fn banner(&mut self, words: &str, note: &str) {
        let area = Rect::new(70.0, 80.0 - 260.0 * (1.0 - pop(self.time(), 0.5)), 500.0, 140.0);
        self.marquee(area);
        self.headline(words, 64.0, area.inset(20.0), GOLD, 9.0);
        self.write(note, 24.0, band(250.0, 50.0), WHITE.faded(ease(self.time() - 0.5, 0.4)));
    }

    fn number(&mut self) {
        let (time, centre) = (self.time(), (320.0, 200.0));
        let scale = pop(time, 0.45);
        for ray in 0..16 {
            let (sin, cos) = libm::sincosf(ray as f32 * std::f32::consts::TAU / 16.0 + time * 0.6);
            let at =
                |radius: f32| (centre.0 + radius * scale * sin, centre.1 + radius * scale * cos);
            let colour = if ray % 2 == 0 { GOLD } else { SEAT_COLOURS[1] };
            self.canvas.line(
                at(128.0),
                at(146.0 + 22.0 * wave(time + ray as f32 * 0.25, 0.5)),
                9.0,
                colour,
            );
        }
        self.disc(centre, 110.0 * scale, GOLD);
        self.disc(centre, 102.0 * scale, INK);
        self.write(
            "QUESTION",
            20.0,
            around((320.0, 140.0), 200.0, 30.0),
            PALE.faded(ease(time - 0.2, 0.2)),
        );
        let number = self.state.progress.number.to_string();
        self.headline(&number, 124.0, around((320.0, 214.0), 200.0, 140.0), WHITE, time - 0.1);
    }

    fn rules(&mut self, question: &Question) {
        let (buzzers, value) = (self.buzzer_keys(), self.money(self.value()));
        let key = |number| self.number_key(number);
        let (heading, lines) = match question.header.kind {
            kind::GIBBERISH => (
                show_name(question),
                vec![
                    "The nonsense rhymes with a phrase that you know.".into(),
                    format!("Buzz with {buzzers} and type the real one."),
                    format!("It starts at {value} and melts away in 30 seconds."),
                ],
            ),
            kind::DIS_OR_DAT => {
                let name = self.name(self.state.progress.chooser);
                let both = if question.offers_both() {
                    format!("[{}] for both, ", key(3))
                } else {
                    String::new()
                };
                let lines = vec![
                    format!("{name} sorts seven things in 30 seconds."),
                    format!("Press [{}] or [{}], {both}or [{}] to skip.", key(1), key(2), key(4)),
                    format!("Each is worth {value}, up or down."),
                ];
                (&*question.text, lines)
            }
            _ => (
                show_name(question),
                vec![
                    "One word stays while others fly past.".into(),
                    format!("Buzz with {buzzers} when the pair fits the clue."),
                    format!("Every buzz wins or loses {value}."),
                ],
            ),
        };
        self.headline(heading, 44.0, band(36.0, 100.0), GOLD, self.time());
        self.explain(&lines, Rect::new(40.0, 150.0, 560.0, 140.0));
    }

    fn results(&mut self) {
        let (state, time) = (self.state, self.time());
        self.confetti(time - 1.6);
        let leaders = state.leaders();
        let scores = || state.seats().iter().map(|&seat| state.player(seat).score as f32);
        let (least, most) = (scores().fold(0.0, f32::min), scores().fold(1.0, f32::max));
        for &seat in state.seats() {
            let player = state.player(seat);
            let desk = crate::layout::desk(seat, state.seats().len()).inset(12.0);
            let height =
                50.0 + 150.0 * (player.score as f32 - least) / (most - least) * ease(time, 1.6);
            let column = Rect::new(desk.x, 378.0 - height, desk.width, height);
            self.slab(column, SEAT_COLOURS[seat.index()]);
            let counted =
                player.score - (player.score as f32 * (1.0 - ease(time, 1.6)) * 0.99) as i32;
            self.write(
                &self.money(counted),
                30.0,
                Rect { height: 50.0, ..column }.inset(5.0),
                WHITE,
            );
            let colour = if leaders.contains(&seat) && time > 1.6 { GOLD } else { WHITE };
            self.write(
                &player.name,
                26.0,
                Rect::new(desk.x - 12.0, column.y - 40.0, desk.width + 24.0, 36.0),
                colour,
            );
        }
        let heading = match leaders[..] {
            _ if state.is_alone() => "Final score".into(),
            [winner] => format!("{} wins!", state.player(winner).name),
            _ => "It's a tie!".into(),
        };

        self.headline(&heading, 58.0, band(30.0, 84.0), GOLD, time - 1.6);
    }

    fn confetti(&mut self, time: f32) {
        for index in 0..60u64 {
            let random =
                |salt: u64| (wayfarer_core::hash::mix(index, salt << 8) % 1000) as f32 / 1000.0;
            let fallen = time * (70.0 + 90.0 * random(1)) - 300.0 * random(2);
            if fallen > 0.0 {
                let at =
                    (640.0 * random(3) + 20.0 * wave(time + random(4), 1.7), fallen % 430.0 - 6.0);
                let colour = [GOLD, GREEN, SEAT_COLOURS[0], SEAT_COLOURS[1]][index as usize % 4];
                self.canvas.fill(around(at, 7.0, 2.0 + 8.0 * wave(time + random(5), 0.5)), colour);
            }
        }
    }
}

fn show_name(question: &Question) -> &'static str {
    match question.header.kind_name() {
        "gibberish" => "GIBBERISH QUESTION",
        "disordat" => "DIS OR DAT",
        "attack" => "JACK ATTACK",
        "blank" => "FILL IN THE BLANK",
        "whatshisname" => "WHATSHISNAME",
        "picture" => "PICTURE QUESTION",
        "audio" => "LISTEN CLOSELY",
        _ => "THE CATEGORY IS",
    }
}
