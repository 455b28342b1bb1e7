//! What a game knows of its host and asks of it. None of it is saved.

use crate::console::coverage::Reached;
use crate::console::debugger::Debugger;
use std::sync::Arc;
use wayfarer_core::game::{Faults, Settings, Slot};

/// A request for the host, to which the game adds what only it can.
#[derive(Clone)]
pub enum Wish {
    Save { slot: u32, name: String },
    Load { slot: u32 },
    WriteFile { name: String, bytes: Vec<u8> },
    StoreSettings,
    Problem(String),
    Quit,
}

#[derive(Clone, Default)]
pub struct Host {
    pub settings: Settings,
    pub slots: Arc<[Slot]>,
    pub faults: Faults,
    pub wishes: Vec<Wish>,
    pub debugger: Debugger,
    pub shows_floor: bool,
    pub reached: Option<Reached>,
}

impl Host {
    pub fn choose_subtitles(&mut self, shown: bool) {
        if std::mem::replace(&mut self.settings.subtitles, shown) != shown {
            self.wishes.push(Wish::StoreSettings);
        }
    }
}
