//! Global and bit variables, how code names them, and those that the engine knows.

use serde::{Deserialize, Serialize};

/// The globals that the engine reads or writes.
pub mod var {
    pub const RESULT: u16 = 0;
    pub const EGO: u16 = 1;
    pub const CAMERA_X: u16 = 2;
    pub const MESSAGE: u16 = 3;
    pub const ROOM: u16 = 4;
    pub const SKIPPED: u16 = 5;
    /// In Sam & Max, the channel of sampled effects.
    pub const LIGHTS: u16 = 9;
    pub const TIMERS: [u16; 4] = [11, 12, 13, 47];
    pub const MUSIC_TIMER: u16 = 14;
    pub const FIRST_CANDIDATE: u16 = 15;
    pub const LAST_CANDIDATE: u16 = 16;
    pub const CAMERA_MIN: u16 = 17;
    pub const CAMERA_MAX: u16 = 18;
    pub const NEXT_FRAME_LENGTH: u16 = 19;
    pub const ROOM_MOUSE_X: u16 = 20;
    pub const ROOM_MOUSE_Y: u16 = 21;
    pub const DATA_ROOM: u16 = 22;
    pub const LAST_SOUND: u16 = 23;
    pub const SKIP_KEY: u16 = 24;
    pub const TALKER: u16 = 25;
    pub const FAST_CAMERA: u16 = 26;
    pub const SCROLL_SCRIPT: u16 = 27;
    pub const BEFORE_ENTRY_SCRIPT: u16 = 28;
    pub const AFTER_ENTRY_SCRIPT: u16 = 29;
    pub const BEFORE_EXIT_SCRIPT: u16 = 30;
    pub const AFTER_EXIT_SCRIPT: u16 = 31;
    pub const INPUT_SCRIPT: u16 = 32;
    pub const SENTENCE_SCRIPT: u16 = 33;
    pub const INVENTORY_SCRIPT: u16 = 34;
    pub const CUTSCENE_START_SCRIPT: u16 = 35;
    pub const CUTSCENE_END_SCRIPT: u16 = 36;
    pub const CHARACTER_DELAY: u16 = 37;
    pub const ENTRY_OBJECT: u16 = 38;
    pub const DEBUG_MODE: u16 = 39;
    pub const FREE_MEMORY: u16 = 40;
    pub const ROOM_WIDTH: u16 = 41;
    pub const RESTART_KEY: u16 = 42;
    pub const PAUSE_KEY: u16 = 43;
    pub const MOUSE_X: u16 = 44;
    pub const MOUSE_Y: u16 = 45;
    pub const FRAME_LENGTH: u16 = 46;
    pub const SOUND_CARD: u16 = 48;
    pub const VIDEO_MODE: u16 = 49;
    pub const MENU_KEY: u16 = 50;
    pub const HARD_DISK: u16 = 51;
    pub const CURSOR_COUNTER: u16 = 52;
    pub const INPUT_COUNTER: u16 = 53;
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
