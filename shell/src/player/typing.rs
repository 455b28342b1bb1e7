//! Help with typing into a game: completion, earlier sentences, respelling, and a keyboard for a
//! gamepad. All of it reaches the game as plain keys, so a recording needs nothing else.

use crate::ui::footer;
use crate::ui::hands::Hands;
use crate::ui::keyboard::{Keyboard, Stroke};
use crate::ui::text::fitted;
use crate::ui::theme::{GOLD, INK, NIGHT, beside, regular};
use std::collections::VecDeque;
use wayfarer_core::game::{Game, Input, Key, Typing};
use wayfarer_core::gfx::{Canvas, Rect};
use wayfarer_core::steps::Session;
use wayfarer_core::text::Align;

const MOST_WORDS: usize = 5;
const MOST_SENTENCES: usize = 100;
const KEYS_A_TICK: usize = 2;
/// For how long a game may lag behind the keys that it was sent.
const LAG_TICKS: u32 = 20;
/// For how long a respelling is offered: twenty seconds.
const OFFER_TICKS: u32 = 600;

#[derive(Default)]
pub struct TypingHelp {
    /// The line as it will be once the game has read all keys; `None` while it wants no text.
    line: Option<String>,
    is_sentence: bool,
    /// Whether the player wants more than the keyboard.
    is_on: bool,
    keys: VecDeque<Key>,
    lag: u32,
    /// What the words are completions of.
    completed: Option<String>,
    words: Vec<String>,
    sentences: Vec<String>,
    /// How many sentences back the player has gone.
    browsed: usize,
    /// A respelling, and for how many ticks more it is offered.
    offer: Option<(String, u32)>,
    /// Enter was pressed on the sentence that is open.
    is_entered: bool,
    keyboard: Option<Keyboard>,
    /// The player has closed the keyboard on this line.
    is_dismissed: bool,
    hands: Hands,
}

impl TypingHelp {
    /// Whether an input was meant for this, and not for the game.
    pub fn takes(&mut self, input: Input, game: &dyn Game) -> bool {
        let gesture = self.hands.take(input);
        if let Some(keyboard) = &mut self.keyboard {
            match input {
                Input::PadDown(..) | Input::Stick(_, 1 | -1, _) | Input::Stick(_, _, 1 | -1) => {
                    gesture
                        .and_then(|it| keyboard.act(it))
                        .into_iter()
                        .for_each(|it| self.strike(it));
                    return true;
                }
                Input::Stick(..) => return true,
                Input::KeyDown(_) | Input::Press(_) => self.keyboard = None,
                _ => {}
            }
        }
        let is_open = self.is_on && self.is_sentence && self.line.is_some();
        // What the player types must not overtake a completion that is still being sent.
        let is_sending = !self.keys.is_empty();
        match input {
            Input::KeyDown(Key::Enter) => {
                self.is_entered = is_open;
                self.keys.extend(is_sending.then_some(Key::Enter));
                return is_sending;
            }
            Input::KeyDown(Key::Char(_)) if is_sending => {}
            Input::KeyDown(Key::Backspace) if is_sending => self.strike(Stroke::Erase),
            Input::Text(letter) if is_sending => self.strike(Stroke::Letter(letter)),
            Input::KeyDown(Key::Up) if is_open => self.browse(self.browsed + 1),
            Input::KeyDown(Key::Down) if is_open => self.browse(self.browsed.saturating_sub(1)),
            Input::KeyDown(Key::Tab) if is_open && !self.words.is_empty() => {
                self.strike(Stroke::Word(self.words[0].clone()));
            }
            Input::KeyDown(Key::Tab)
                if self.offer.is_some() && game.assist().typing() != Typing::No =>
            {
                self.offer.take().into_iter().for_each(|(sentence, _)| self.say(&sentence, game));
            }
            Input::Press(_) if is_open => {
                let hints = self.hints().into_iter();
                let mut pointed = hints.filter(|it| self.hands.point_at(it.area));
                let Some(word) = pointed.find_map(|it| it.command) else { return false };
                self.strike(Stroke::Word(word));
            }
            _ => return false,
        }
        true
    }

    pub fn open_keyboard(&mut self, game: &dyn Game) {
        if game.assist().typing() != Typing::No {
            self.keyboard = Some(Keyboard::default());
            self.is_dismissed = false;
        }
    }

    /// Types a whole sentence, and leaves it to the player to enter it.
    pub fn say(&mut self, sentence: &str, game: &dyn Game) {
        if game.assist().typing() != Typing::No {
            self.is_sentence = true;
            self.replace(sentence);
        }
    }

    pub fn after_jump(&mut self) {
        *self = Self { sentences: std::mem::take(&mut self.sentences), ..Self::default() };
    }

    /// To be called before each tick of a game that the player controls.
    pub fn tick(&mut self, session: &mut Session, uses_pad: bool, is_on: bool) {
        self.is_on = is_on;
        if let Some((keyboard, gesture)) = self.keyboard.as_mut().zip(self.hands.tick()) {
            keyboard.act(gesture).into_iter().for_each(|stroke| self.strike(stroke));
        }
        for key in self.keys.drain(..KEYS_A_TICK.min(self.keys.len())) {
            let letter = if let Key::Char(letter) = key { Some(letter) } else { None };
            let key = letter.map_or(key, |it| Key::Char(it.to_ascii_lowercase()));
            let inputs =
                [Some(Input::KeyDown(key)), letter.map(Input::Text), Some(Input::KeyUp(key))];
            inputs.into_iter().flatten().for_each(|input| session.input(input));
            self.lag = LAG_TICKS;
        }
        self.follow(session.game(), uses_pad);
        self.suggest(session.game());
    }

    /// Keeps up with the line that the game has.
    fn follow(&mut self, game: &dyn Game, uses_pad: bool) {
        let typing = game.assist().typing();
        let (line, is_sentence) = match &typing {
            Typing::Sentence(text) => (Some(text.clone()), true),
            Typing::Field(text) => (Some(text.clone()), false),
            Typing::Ready => (None, true),
            Typing::No => (None, false),
        };
        let has_closed = line.is_none() && self.is_entered;
        self.lag = if line == self.line || has_closed { 0 } else { self.lag.saturating_sub(1) };
        if self.lag > 0 || !self.keys.is_empty() {
            return;
        }
        let old = std::mem::replace(&mut self.line, line);
        if self.line.is_none() && (old.is_some() || typing == Typing::No) {
            if let Some(sentence) = old.filter(|_| std::mem::take(&mut self.is_entered)) {
                self.remember(sentence.trim(), game);
            }
            self.keyboard = None;
            self.is_dismissed = false;
            self.browsed = 0;
        } else if self.line.is_some() && uses_pad && !self.is_dismissed {
            self.keyboard.get_or_insert_default();
        }
        self.is_sentence = is_sentence;
    }

    fn remember(&mut self, sentence: &str, game: &dyn Game) {
        if sentence.is_empty() {
            return;
        }
        self.sentences.retain(|old| old != sentence);
        self.sentences.push(sentence.into());
        self.sentences.drain(..self.sentences.len().saturating_sub(MOST_SENTENCES));
        self.offer = game.assist().respell(sentence).map(|meant| (meant, OFFER_TICKS));
    }

    fn suggest(&mut self, game: &dyn Game) {
        self.offer =
            self.offer.take().and_then(|(meant, ticks)| Some((meant, ticks.checked_sub(1)?)));
        let sentence = self.line.clone().filter(|_| self.is_on && self.is_sentence);
        if self.completed != sentence {
            let is_in_word = |text: &&String| text.ends_with(|c: char| !c.is_whitespace());
            let words = sentence.as_ref().filter(is_in_word).map(|it| game.assist().complete(it));
            self.words = words.into_iter().flatten().take(MOST_WORDS).collect();
            self.completed = sentence;
        }
        if let Some(keyboard) = &mut self.keyboard {
            // Before the first letter, whole sentences are on offer.
            let earlier =
                self.offer.iter().map(|(meant, _)| meant).chain(self.sentences.iter().rev());
            let is_empty = self.line.as_ref().is_none_or(String::is_empty);
            let words =
                if is_empty { earlier.take(3).cloned().collect() } else { self.words.clone() };
            keyboard.words = (self.is_on && self.is_sentence).then_some(words);
        }
    }

    fn browse(&mut self, back: usize) {
        self.browsed = back.min(self.sentences.len());
        let sentence = self.sentences.get(self.sentences.len() - self.browsed).cloned();
        self.replace(&sentence.unwrap_or_default());
    }

    fn strike(&mut self, stroke: Stroke) {
        let mut line = self.line.clone().unwrap_or_default();
        match stroke {
            // A space would bring back the last sentence, which the line here would not show.
            Stroke::Letter(' ') | Stroke::Erase if self.line.is_none() => return,
            Stroke::Letter(letter) => line.push(letter),
            Stroke::Erase => _ = line.pop(),
            Stroke::Word(word) => {
                let start = line.rfind(' ').map_or(0, |space| space + 1);
                line.replace_range(start.., &format!("{word} "));
            }
            Stroke::Shift => return,
            Stroke::Done | Stroke::Close => {
                let is_done = stroke == Stroke::Done;
                if self.line.is_some() && (is_done || self.is_sentence) {
                    self.keys.push_back(if is_done { Key::Enter } else { Key::Escape });
                }
                self.is_entered = is_done && self.is_on && self.is_sentence;
                self.is_dismissed = self.line.is_some();
                self.keyboard = None;
                return;
            }
        }
        self.replace(&line);
    }

    /// Queues the keys that turn the line into this one.
    fn replace(&mut self, new: &str) {
        let old = self.line.replace(new.into()).unwrap_or_default();
        let same = old.chars().zip(new.chars()).take_while(|(a, b)| a == b).count();
        if self.is_sentence && !old.is_empty() && self.keys.is_empty() {
            // The caret may be anywhere.
            self.keys.push_back(Key::End);
        }
        self.keys.extend(old.chars().skip(same).map(|_| Key::Backspace));
        self.keys.extend(new.chars().skip(same).map(Key::Char));
    }

    fn hints(&self) -> Vec<footer::Hint<String>> {
        let mut all = Vec::new();
        for (at, word) in self.words.iter().enumerate() {
            all.push((if at == 0 { "Tab" } else { "·" }, word.as_str(), Some(word.clone())));
        }
        let offer = self.offer.as_ref().map(|(meant, _)| format!("Did you mean “{meant}”?"));
        all.extend(offer.as_deref().filter(|_| all.is_empty()).map(|text| ("Tab", text, None)));
        let has_earlier = self.is_sentence && self.line.is_some() && !self.sentences.is_empty();
        // The last hint goes to the right, and without a key it is not shown.
        all.push((if has_earlier { "↑" } else { "" }, "Earlier", None));
        footer::lay_out(footer::area(Rect::SCREEN), all)
    }

    pub fn draw(&self, canvas: &mut Canvas) {
        let foot = footer::area(Rect::SCREEN);
        if let Some(keyboard) = &self.keyboard {
            let keys = Rect::new(110.0, foot.y - 6.0 - keyboard.height(), 420.0, keyboard.height());
            let field = Rect { y: keys.y - 26.0, height: 24.0, ..keys };
            let card =
                Rect::from_edges(keys.x - 8.0, field.y - 4.0, keys.right() + 8.0, foot.y + 9.0);
            canvas.rounded(card, 9.0, NIGHT.with_alpha(235));
            let line = self.line.as_deref().unwrap_or_default();
            let text = fitted(&regular(14.0), line, field.width - 12.0, 1, Align::Left);
            beside(canvas, &text, field.x + 4.0, field, INK);
            let caret = field.x + 5.0 + regular(14.0).width(line).min(field.width - 12.0);
            canvas.fill(Rect::new(caret, field.y + 4.0, 1.0, 16.0), GOLD);
            keyboard.draw(canvas, keys, &self.hands);
            footer::draw(
                canvas,
                foot,
                &footer::lay_out::<()>(foot, Keyboard::hints()),
                &self.hands,
            );
        } else if self.is_on && !self.hints().is_empty() {
            footer::draw(canvas, foot, &self.hints(), &self.hands);
        }
    }
}
