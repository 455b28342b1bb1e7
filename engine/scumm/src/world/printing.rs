//! The four channels on which scripts print.

use super::talk;
use crate::context::Context;
use crate::dialog::Dialog;
use crate::gfx::{Layer, Style};
use crate::resource::message::{self, Token};
use crate::resource::{Point, Title, Version};
use crate::vm::messages::{self, escape};
use crate::vm::variables::var;
use serde::{Deserialize, Serialize};

/// The speaker who is no actor.
pub const NARRATOR: i32 = 255;
/// Sam & Max's effects on this channel are not played.
const SILENT_EFFECTS: i32 = 2;

#[derive(Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Channel {
    /// Timed, and taken away by the engine.
    #[default]
    Speech,
    /// Drawn at once and left there.
    Still,
    /// Not shown, but it can ask for a sound effect.
    Debug,
    /// Over the game, which waits for a key.
    System,
}

impl Channel {
    pub fn numbered(number: i32) -> Self {
        match number {
            1 => Self::Still,
            2 => Self::Debug,
            3 => Self::System,
            _ => Self::Speech,
        }
    }

    /// Before version 6, the speakers just below the narrator stand for the other channels.
    pub fn of_speaker(speaker: i32) -> Self {
        Self::numbered(NARRATOR.wrapping_sub(speaker))
    }
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Settings {
    pub position: Point,
    pub right: i16,
    pub colour: u8,
    pub charset: i32,
    pub is_centred: bool,
    pub is_overhead: bool,
    /// The speaker does not move, and still text does not join the background.
    pub mumbles: bool,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            position: Point::new(2, 5),
            right: 319,
            colour: 15,
            charset: 0,
            is_centred: false,
            is_overhead: false,
            mumbles: false,
        }
    }
}

impl Settings {
    pub fn style(self) -> Style {
        let Self { position, colour, charset, is_centred: centred, .. } = self;
        Style { position, right: self.right.into(), colour, charset, centred }
    }
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Printing {
    settings: [Settings; 4],
    defaults: [Settings; 4],
    /// The one that sub-opcodes act on.
    pub channel: Channel,
    pub speaker: i32,
}

impl Printing {
    pub fn of(&mut self, channel: Channel) -> &mut Settings {
        &mut self.settings[channel as usize]
    }

    pub fn current(&mut self) -> &mut Settings {
        self.of(self.channel)
    }

    pub fn take_defaults(&mut self) {
        *self.current() = self.defaults[self.channel as usize];
    }

    pub fn keep_defaults(&mut self) {
        self.defaults[self.channel as usize] = *self.current();
    }

    pub fn default_charset(&self, channel: Channel) -> i32 {
        self.defaults[channel as usize].charset
    }

    pub fn use_charset(&mut self, charset: i32) {
        for channel in [Channel::Speech, Channel::Still] {
            self.defaults[channel as usize].charset = charset;
        }
    }
}

/// Prints on the current channel.
pub fn show(cx: &mut Context, text: &[u8]) {
    let text = messages::expand(cx, text);
    match cx.world.printing.channel {
        Channel::Speech => talk::say(cx, text),
        Channel::Still => draw_still(cx, &text),
        Channel::Debug => play_effect(cx, &text),
        Channel::System => {
            let slot = cx.running.map(|running| running.slot);
            *cx.dialog = Some(Dialog::message(cx.data.code_page(), &text, slot));
            cx.end_slice();
        }
    }
}

fn draw_still(cx: &mut Context, text: &[u8]) {
    let scene = cx.scene();
    let settings = cx.world.printing.of(Channel::Still);
    let joins_background = cx.data.edition.version == Version::V6 && !settings.mumbles;
    let layer = if joins_background { Layer::Back } else { Layer::Front };
    let graphics = &mut cx.world.graphics;
    let printed = graphics.text.print(&mut graphics.screen, scene, settings.style(), text, layer);
    settings.position = Point::new(printed.end_x, settings.position.y);
}

fn play_effect(cx: &mut Context, text: &[u8]) {
    let first = message::tokens(text).next();
    let channel = if cx.is(Title::SamAndMax) { cx.get(var::LIGHTS) } else { 0 };
    if matches!(first, Some((_, Token::Escape { code: escape::SAMPLE, .. })))
        && channel != SILENT_EFFECTS
        && let Some(sample) = messages::sample(text)
    {
        cx.sound.request_effect(sample, channel);
    }
}
