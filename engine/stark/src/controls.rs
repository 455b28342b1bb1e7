//! The keys of the game, for the shell's list.

use super::Stark;
use wayfarer_core::game::{Assist, Button, Control, Hints, Key, PadButton};

const CONTROLS: [Control; 20] = [
    Control::mouse("act", "Walk or act", Button::Left).or(PadButton::A),
    Control::mouse("put_away", "Put the item away", Button::Right).or(PadButton::B),
    Control::key("skip", "Skip a line or video", Key::Escape).or(PadButton::Back),
    Control::key("inventory", "Inventory", Key::Char('i')).or(PadButton::Y),
    Control::key("previous_item", "Previous item", Key::Char('a')).or(PadButton::LeftTrigger),
    Control::key("next_item", "Next item", Key::Char('s')).or(PadButton::RightTrigger),
    Control::key("hotspots", "Show what can be clicked", Key::Char('h')).or(PadButton::Left),
    Control::key("exits", "Show the exits", Key::Char('x')).or(PadButton::RightStick),
    Control::key("page_up", "Page up", Key::PageUp).or(PadButton::LeftShoulder),
    Control::key("page_down", "Page down", Key::PageDown).or(PadButton::RightShoulder),
    Control::key("pause", "Pause", Key::Char('p')).or(PadButton::LeftStick),
    Control::key("diary", "Diary", Key::F(1)).or(PadButton::X),
    Control::key("log", "Conversation log", Key::F(4)),
    Control::key("pages", "Diary pages", Key::F(5)),
    Control::key("videos", "Videos", Key::F(6)),
    Control::key("subtitles", "Subtitles on or off", Key::F(9)),
    Control::key("larger", "Larger subtitles", Key::Char('+')),
    Control::key("smaller", "Smaller subtitles", Key::Char('-')),
    Control::key("unstick", "Free a player who is stuck", Key::Char('u')),
    Control::key("title", "Quit to the title", Key::F(10)),
];

impl Assist for Stark {
    fn controls(&self) -> Vec<Control> {
        CONTROLS.into()
    }

    fn hints(&self) -> Hints {
        Hints::Moves
    }
}
