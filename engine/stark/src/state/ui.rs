//! The state of the interface.

use crate::format::xrc::Text;
use crate::tree::{Id, Menu};
use glam::IVec2;
use serde::{Deserialize, Serialize};
use wayfarer_core::game::Key;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Ui {
    pub pointer: IVec2,
    /// Since the pointer moved or what is under it changed; it stops once a tooltip is due.
    pub still_ms: u32,
    /// The keys that are down.
    pub keys: Vec<Key>,
    /// The open menus, the one in view last. With none, the game is in view.
    pub screens: Vec<Screen>,
    pub video: Option<Video>,
    pub question: Option<Question>,
    pub paused: bool,
    pub marks_exits: bool,
    pub marks_hotspots: bool,
    pub inventory: Inventory,
    pub action_menu: Option<ActionMenu>,
    pub options: Options,
    /// For how long the held item has been over something that it can be used on.
    pub pulse_ms: Option<u32>,
    /// The item that was just gained, and how long ago.
    pub new_item: Option<(u16, u32)>,
    /// How long ago a diary page was added.
    pub new_page_ms: Option<u32>,
    pub steering: Steering,
}

impl Ui {
    /// A point that may lie off the screen, but not so far that sums of it overflow.
    pub fn near_screen(point: IVec2) -> IVec2 {
        point.clamp(IVec2::splat(-10_000), IVec2::splat(10_000))
    }

    /// For a state that comes from a file, and so may hold any number.
    pub fn tame(&mut self) {
        self.pointer = Self::near_screen(self.pointer);
        self.steering.stick = Self::near_screen(self.steering.stick);
        self.action_menu.iter_mut().for_each(|menu| menu.origin = Self::near_screen(menu.origin));
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Video {
    pub file: Text,
    /// `None` until the tick in which it starts.
    pub time_ms: Option<u32>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Inventory {
    pub open: bool,
    /// The position of the first item in view.
    pub first: usize,
    /// For how long the pointer has been away; `None` until it has been over the window.
    pub away_ms: Option<u32>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ActionMenu {
    pub item: Id,
    pub hotspot: usize,
    /// Its top-left corner on the screen.
    pub origin: IVec2,
    /// The action whose button is under the pointer.
    pub hovered: Option<i32>,
    /// No button has been under the pointer yet, so the cursor is still that of the hotspot.
    pub untouched: bool,
    pub away_ms: u32,
}

/// The list of things to say.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Options {
    /// The list has been laid out since the choices last changed.
    pub shown: bool,
    pub first: usize,
    pub focused: usize,
}

/// Walking by keys or a stick.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Steering {
    pub stick: IVec2,
    /// The screen direction in which the player was last sent.
    pub direction: IVec2,
    /// Since the controls left their rest.
    pub held_ms: u32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Screen {
    pub kind: ScreenKind,
    pub page: usize,
    /// In the conversation log: the conversation being read, and its page.
    pub reading: Option<(usize, usize)>,
    /// The position among the screen's buttons of the one under the pointer.
    pub hovered: Option<usize>,
    /// In the settings: the bus whose slider is being dragged.
    pub dragged: Option<u32>,
    /// What was chosen and waits for a sound or a moment to pass, and for how long it has waited.
    pub pending: Option<(Pending, u32)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum ScreenKind {
    Main,
    Index,
    Save,
    Load,
    Log,
    Pages,
    Videos,
    Settings,
}

impl ScreenKind {
    pub fn menu(self) -> Menu {
        match self {
            Self::Main => Menu::Main,
            Self::Index => Menu::Index,
            Self::Save | Self::Load => Menu::Slots,
            Self::Log => Menu::Log,
            Self::Pages => Menu::Pages,
            Self::Videos => Menu::Videos,
            Self::Settings => Menu::Settings,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Pending {
    NewGame,
    Credits,
    Back,
}

/// What the confirmation box asks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Question {
    Overwrite(u32),
    Load(u32),
    QuitToMenu,
    /// From the main menu's button.
    QuitGame,
    /// From a shortcut.
    QuitProgram,
}
