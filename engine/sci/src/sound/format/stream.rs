//! Event streams: MIDI messages, each after a delay in sixtieths of a second.

use wayfarer_core::audio::midi::{self, Message};

/// The channel whose messages are for scripts and not for the ear.
pub const CONTROL_CHANNEL: u8 = 15;
pub const END: u8 = 0xFC;
const LONG_DELAY: u8 = 0xF8;
const SYSEX: u8 = 0xF0;
const SYSEX_END: u8 = 0xF7;

/// Sierra's own controllers.
pub mod control {
    pub const VOICES: u8 = 0x4B;
    /// In SCI0 it makes AdLib obey velocity instead.
    pub const MUTE: u8 = 0x4E;
    pub const HOLD: u8 = 0x52;
    pub const COUNTED_CUE: u8 = 0x60;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Event {
    pub tick: u32,
    pub message: Message,
}

/// Appends a stream's events, and returns the tick at which it ends. Bad data ends it.
pub fn read(bytes: &[u8], events: &mut Vec<Event>) -> u32 {
    let mut bytes = bytes.iter().copied().peekable();
    let mut tick = 0u32;
    let mut status = None;
    let mut next = || {
        while bytes.next_if_eq(&LONG_DELAY).is_some() {
            tick = tick.saturating_add(240);
        }
        tick = tick.saturating_add(bytes.next().filter(|&delay| delay != END)?.into());
        match bytes.next_if(|byte| byte & 0x80 != 0) {
            Some(SYSEX) => return bytes.find(|&byte| byte == SYSEX_END).map(drop),
            Some(SYSEX..) => return None,
            new => status = new.or(status),
        }
        let status = status?;
        let first = bytes.next()?;
        let second = if midi::data_bytes(status) == 2 { bytes.next()? } else { 0 };
        events.push(Event { tick, message: Message::new(status, status, first, second) });
        Some(())
    };
    while next().is_some() {}
    tick
}
