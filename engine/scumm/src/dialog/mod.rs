//! What the original interpreters showed over a game: messages, pause, the question before a
//! restart, and the list of saves. The game stands still meanwhile.

mod saves;

use crate::context::{Context, Ending};
use crate::controls::Event;
use crate::resource::message::{self, Token};
use saves::Saves;
use serde::{Deserialize, Serialize};
use wayfarer_core::game::{Input, Slot};
use wayfarer_core::gfx::{Canvas, Colour, Rect};
use wayfarer_core::text::{Align, CodePage, Face, Font};

const PANEL: Colour = Colour::rgba(16, 16, 48, 240);
const TEXT_HEIGHT: f32 = 20.0;
const MARGIN: f32 = 14.0;

#[derive(Clone, Serialize, Deserialize)]
pub enum Dialog {
    /// The script in the slot is told which key closed it.
    Message {
        text: String,
        slot: Option<usize>,
    },
    Pause,
    Restart,
    Saves(Saves),
}

impl Dialog {
    pub fn message(code_page: CodePage, text: &[u8], slot: Option<usize>) -> Self {
        Self::Message { text: readable_in(code_page, text), slot }
    }

    pub fn saves() -> Self {
        Self::Saves(Saves::default())
    }

    /// The name that is being typed for a save.
    pub fn typed(&self) -> Option<&str> {
        match self {
            Self::Saves(saves) => saves.name.as_deref(),
            _ => None,
        }
    }

    pub fn stops_sound(&self) -> bool {
        !matches!(self, Self::Message { .. })
    }

    pub fn draw(&self, canvas: &mut Canvas, slots: &[Slot]) {
        let text = match self {
            Self::Message { text, .. } => text,
            Self::Pause => "Paused. Press a key to go on.",
            Self::Restart => "Start the game again? (Y/N)",
            Self::Saves(saves) => return saves.draw(canvas, slots),
        };
        let width = Rect::SCREEN.width - 2.0 * MARGIN;
        let layout = font().layout(text, width, Align::Centre);
        let top = (Rect::SCREEN.height - layout.height()) / 2.0;
        canvas.fill(Rect::new(MARGIN, top, width, layout.height()).inset(-MARGIN), PANEL);
        canvas.text(&layout, MARGIN, top, Colour::WHITE);
    }
}

fn font() -> Font {
    Font::bundled(Face::Regular, TEXT_HEIGHT)
}

/// A game's text without escapes, padding and control characters.
pub fn readable(text: &[u8]) -> String {
    readable_in(crate::texts::CODE_PAGE, text)
}

/// The same for a text that may have been translated.
pub fn readable_in(code_page: CodePage, text: &[u8]) -> String {
    let bytes = message::shown(text).filter_map(|(_, token)| match token {
        Token::Char(b'@' | 0..0x20) => None,
        Token::Char(byte) => Some(byte),
        Token::Escape { code: 1 | 3 | 8, .. } => Some(b' '),
        Token::Escape { .. } => None,
    });
    code_page.decode(&bytes.collect::<Vec<_>>())
}

/// Hands an input, and the event that it makes, to the open dialog.
pub fn take(cx: &mut Context, input: Input, event: Option<Event>) {
    let key = event.map(|event| match event {
        Event::Key(key) => key,
        Event::Click { .. } => crate::controls::code::ENTER,
    });
    let closes = match (cx.dialog.as_mut(), key) {
        (Some(Dialog::Saves(saves)), _) => saves.take(input, cx.controls.mouse, cx.host),
        (None, _) | (_, None) => false,
        (Some(Dialog::Message { slot, .. }), key) => {
            if let Some(slot) = slot.and_then(|slot| cx.world.slots.get_mut(slot)) {
                slot.key = key;
            }
            true
        }
        (Some(Dialog::Restart), _) if matches!(input, Input::Text('y' | 'Y')) => {
            cx.end_tick(Ending::Restart);
            true
        }
        (Some(Dialog::Pause | Dialog::Restart), _) => true,
    };
    if closes {
        *cx.dialog = None;
    }
}
