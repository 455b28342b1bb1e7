//! The texts that the install's animations ask for by field number. Their sizes and colours are the
//! estimates of the web remake by Mwyann (ydkjs); the game's own fonts are not used.

use super::Screen;
use crate::rules;
use crate::state::Seat;
use wayfarer_core::text::Align;

pub struct Look {
    /// The largest height of a line.
    pub size: f32,
    /// How wide the letters are, for the condensed faces.
    pub width: f32,
    /// As three hexadecimal digits each.
    pub colours: &'static [u32],
    pub align: Align,
}

const REGULAR: f32 = 0.9;
const CONDENSED: f32 = 0.78;
const EXTRA: f32 = 0.62;

const fn look(width: f32, size: f32, colours: &'static [u32]) -> Look {
    Look { size, width, colours, align: Align::Centre }
}

impl Look {
    const fn left(self) -> Self {
        Self { align: Align::Left, ..self }
    }

    const fn right(self) -> Self {
        Self { align: Align::Right, ..self }
    }
}

impl Screen<'_> {
    pub(super) fn field(&self, field: u16) -> Option<(String, Look)> {
        self.player_field(field).or_else(|| self.question_field(field))
    }

    fn player_field(&self, field: u16) -> Option<(String, Look)> {
        let state = self.state;
        let name = |seat: Seat| state.player(seat).name.clone();
        let is_score = field % 10 >= 5;
        let name_or_score =
            |seat: Seat| if is_score { self.money(state.player(seat).score) } else { name(seat) };
        let seat = || state.seats().get(usize::from(field / 10 % 10).checked_sub(1)?).copied();
        Some(match field {
            11 => (state.typed.clone(), look(REGULAR, 23.0, &[0xff0])),
            100 => (name(state.progress.chooser), look(REGULAR, 38.0, &[0xfff])),
            102 | 103 => (name(state.progress.chooser), look(REGULAR, 38.0, &[0x000])),
            110..=135 => (name_or_score(seat()?), look(REGULAR, 23.0, &[0xfff, 0x0f0, 0xf00])),
            310..=335 => (name_or_score(seat()?), look(REGULAR, 23.0, &[0xfff, 0x999, 0x333])),
            210..=236 => {
                let buzzer = *['q', 'b', 'p'].get(usize::from(field / 10 % 10) - 1)?;
                let seat = *state.seats().iter().find(|&&seat| state.buzzer(seat) == buzzer)?;
                match field % 10 {
                    5 => (self.money(self.value()), look(REGULAR, 23.0, &[0x0f0])),
                    6 => (self.money(-self.value()), look(REGULAR, 23.0, &[0xf00])),
                    _ => (name(seat), look(REGULAR, 39.0, &[0xfff])),
                }
            }
            1010 | 1020 | 1030 => (
                self.offer_title(usize::from(field - 1010) / 10),
                look(REGULAR, 29.0, &[0xfc0]).left(),
            ),
            1487 | 1491 => (name(state.seat), look(REGULAR, 23.0, &[0xfff])),
            1492 | 1497 => {
                let size = if field == 1497 { 39.0 } else { 23.0 };
                (self.money(state.player(state.seat).score), look(REGULAR, size, &[0xfff]))
            }
            1610..=1635 => {
                let mut ranked = state.seats().to_vec();
                ranked.sort_by_key(|&seat| std::cmp::Reverse(state.player(seat).score));
                // Medium names are for those behind the winner, or for all three of a tie.
                let leaders = state.leaders().len() % 3;
                let (first, size) = match field / 10 {
                    161 => (0, 61.0),
                    162 => (leaders, 38.0),
                    _ => (2, 29.0),
                };
                (
                    name_or_score(*ranked.get(first + usize::from(field % 5))?),
                    look(REGULAR, size, &[0xfff]),
                )
            }
            _ => return None,
        })
    }

    fn question_field(&self, field: u16) -> Option<(String, Look)> {
        let (state, question) = (self.state, self.question?);
        let nth = |texts: &[String], index: u16| texts.get(usize::from(index)).cloned();
        let (title, value) = (self.category_title().to_owned(), self.money(self.value()));
        let (text, answer, total) =
            (question.text.clone(), question.answer.clone(), self.money(state.sort.total));
        Some(match field {
            1100 => (title, look(EXTRA, 83.0, &[0xfff, 0x666, 0xaaa])),
            1200 | 1400 => (title, look(REGULAR, 20.0, &[0x33f]).left()),
            1205 => (value, look(REGULAR, 20.0, &[0x33f]).right()),
            1210 => (text, look(EXTRA, 42.0, &[0xfff])),
            1211..=1214 => (
                nth(&question.choices, field - 1211)?,
                look(CONDENSED, 22.0, &[0xfc0, 0xf00]).left(),
            ),
            1215 => (answer, look(REGULAR, 61.0, &[0xfc0])),
            1305 => (value, look(EXTRA, 83.0, &[0x33f]).left()),
            1310 => (text, look(EXTRA, 64.0, &[0xfff])),
            1311..=1313 => {
                (nth(&question.clues, field - 1311)?, look(CONDENSED, 20.0, &[0x66f]).right())
            }
            1315 => (answer, look(REGULAR, 23.0, &[0x000])),
            1410 => (text, look(REGULAR, 29.0, &[0xff0])),
            1420 => (self.item(question).into(), look(EXTRA, 64.0, &[0xfff])),
            1430 | 1440 => (
                nth(&question.choices, (field - 1430) / 10)?,
                look(CONDENSED, 22.0, &[0xff0, 0xf00]),
            ),
            1435 | 1445 => {
                (nth(&question.choices, (field - 1435) / 10)?, look(CONDENSED, 32.0, &[0xf00]))
            }
            1470 | 1475 => (total, look(EXTRA, 83.0, &[0xfff])),
            1480 => (total, look(EXTRA, 114.0, &[0x0f0])),
            1485 => (total, look(EXTRA, 114.0, &[0xf00])),
            1499 => (title, look(EXTRA, 64.0, &[0xf00])),
            1500 => (self.item(question).into(), look(REGULAR, 61.0, &[0x999])),
            1510..=1513 => {
                let trail: [&[u32]; 4] = [&[0xf00], &[0xb00], &[0x700], &[0x400]];
                (
                    rules::candidate(state, question)?.0.into(),
                    look(EXTRA, 64.0, trail[usize::from(field - 1510)]),
                )
            }
            1520 => {
                (nth(&question.matches, state.attack.root.into())?, look(EXTRA, 64.0, &[0xf00]))
            }
            _ => return None,
        })
    }
}
