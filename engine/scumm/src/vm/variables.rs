//! Global and bit variables, how code names them, and those that the engine knows.

use serde::{Deserialize, Serialize};

/// The globals that the engine reads or writes.
pub mod var {
    macro_rules! named {
        ($($(#[$remark:meta])* $name:ident = $number:literal;)*) => {
            $($(#[$remark])* pub const $name: u16 = $number;)*
            /// Of those that every version has.
            pub const NAMES: &[(u16, &str)] = &[$(($number, stringify!($name))),*];
        };
    }

    named! {
        RESULT = 0;
        EGO = 1;
        CAMERA_X = 2;
        MESSAGE = 3;
        ROOM = 4;
        SKIPPED = 5;
        /// In Sam & Max, the channel of sampled effects.
        LIGHTS = 9;
        MUSIC_TIMER = 14;
        FIRST_CANDIDATE = 15;
        LAST_CANDIDATE = 16;
        CAMERA_MIN = 17;
        CAMERA_MAX = 18;
        NEXT_FRAME_LENGTH = 19;
        ROOM_MOUSE_X = 20;
        ROOM_MOUSE_Y = 21;
        DATA_ROOM = 22;
        LAST_SOUND = 23;
        SKIP_KEY = 24;
        TALKER = 25;
        FAST_CAMERA = 26;
        SCROLL_SCRIPT = 27;
        BEFORE_ENTRY_SCRIPT = 28;
        AFTER_ENTRY_SCRIPT = 29;
        BEFORE_EXIT_SCRIPT = 30;
        AFTER_EXIT_SCRIPT = 31;
        INPUT_SCRIPT = 32;
        SENTENCE_SCRIPT = 33;
        INVENTORY_SCRIPT = 34;
        CUTSCENE_START_SCRIPT = 35;
        CUTSCENE_END_SCRIPT = 36;
        CHARACTER_DELAY = 37;
        ENTRY_OBJECT = 38;
        DEBUG_MODE = 39;
        FREE_MEMORY = 40;
        RESTART_KEY = 42;
        PAUSE_KEY = 43;
        MOUSE_X = 44;
        MOUSE_Y = 45;
        FRAME_LENGTH = 46;
        SOUND_CARD = 48;
        VIDEO_MODE = 49;
        MENU_KEY = 50;
        HARD_DISK = 51;
        CURSOR_COUNTER = 52;
        INPUT_COUNTER = 53;
    }

    pub const TIMERS: [u16; 4] = [11, 12, 13, 47];
    pub const ROOM_WIDTH: u16 = 41;
    /// Versions 4 and 5.
    pub const TEXT_HEIGHT: u16 = 54;
    /// Version 6.
    pub const ROOM_HEIGHT: u16 = 54;
    pub const SOUND_RESULT: u16 = 56;
    pub const SKIP_LINE_KEY: u16 = 57;
    pub const EFFECT_DELAY: u16 = 59;
    /// Before version 6, 1 if there are none. In it, 1 if there are.
    pub const SUBTITLES: u16 = 60;
    pub const BEFORE_SAVE_SCRIPT: u16 = 61;
    pub const AFTER_SAVE_SCRIPT: u16 = 62;
    pub const INPUT_DEVICE: u16 = 67;
    pub const LOADED: u16 = 70;
    pub const SAVE_OUTCOME: u16 = 71;
    pub const NEW_ROOM: u16 = 72;
    pub const LEFT_BUTTON: u16 = 74;
    pub const RIGHT_BUTTON: u16 = 75;
    pub const EXPANDED_MEMORY: u16 = 76;
    /// Sam & Max.
    pub const GREY: u16 = 77;
    pub const RANDOM: u16 = 118;
    /// Years since 1900, month from 0, day, hour, minute.
    pub const DATE: [u16; 5] = [119, 129, 128, 125, 126];
}

/// Room for every variable in [`var`], however few a game declares.
const FEWEST_GLOBALS: usize = 130;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Address {
    Global(u16),
    Bit(u16),
    Local(u16),
}

impl Address {
    #[inline]
    pub fn of(word: u16) -> Self {
        match word {
            0x8000.. => Self::Bit(word & 0x7FFF),
            0x4000.. => Self::Local(word & 0x0FFF),
            _ => Self::Global(word),
        }
    }
}

impl std::fmt::Display for Address {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Global(number) => write!(f, "var{number}"),
            Self::Bit(number) => write!(f, "bit{number}"),
            Self::Local(number) => write!(f, "local{number}"),
        }
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Variables {
    globals: Vec<i32>,
    bits: Vec<u64>,
}

impl Variables {
    pub fn new(globals: usize, bits: usize) -> Self {
        Self { globals: vec![0; globals.max(FEWEST_GLOBALS)], bits: vec![0; bits.div_ceil(64)] }
    }

    pub fn globals(&self) -> &[i32] {
        &self.globals
    }

    /// One of [`var`].
    #[inline]
    pub fn get(&self, number: u16) -> i32 {
        self.global(number).unwrap_or(0)
    }

    /// One of [`var`].
    #[inline]
    pub fn set(&mut self, number: u16, value: i32) {
        self.set_global(number, value);
    }

    #[inline]
    pub fn global(&self, number: u16) -> Option<i32> {
        self.globals.get(usize::from(number)).copied()
    }

    /// `None` if there is no such variable.
    #[inline]
    pub fn set_global(&mut self, number: u16, value: i32) -> Option<()> {
        self.globals.get_mut(usize::from(number)).map(|global| *global = value)
    }

    #[inline]
    pub fn bit(&self, number: u16) -> Option<i32> {
        self.bits.get(usize::from(number / 64)).map(|word| (word >> (number % 64) & 1) as i32)
    }

    /// `None` if there is no such variable.
    pub fn set_bit(&mut self, number: u16, value: i32) -> Option<()> {
        let word = self.bits.get_mut(usize::from(number / 64))?;
        *word = *word & !(1 << (number % 64)) | u64::from(value != 0) << (number % 64);
        Some(())
    }

    pub fn set_bits(&self) -> impl Iterator<Item = u16> {
        let all = (0..0x8000).map_while(|number| Some((number, self.bit(number)?)));
        all.filter(|&(_, value)| value != 0).map(|(number, _)| number)
    }
}
