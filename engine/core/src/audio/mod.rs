//! Sound decoding and the mixer.

pub mod adpcm;
mod mixer;
mod sound;
mod vorbis;

pub use mixer::{Audio, Mixer, RATE, Voice, frames_in_tick, mix};
pub use sound::{Decoder, Sound};
