//! Sound decoding, the synthesisers and the mixer.

pub mod adpcm;
mod file;
mod fm;
mod font;
pub mod midi;
mod mixer;
mod music;
mod ogg;
mod sound;
mod synths;
mod voices;
mod vorbis;
pub mod wav;

pub use file::Encoding;
pub use fm::{FM_VOICES, operator_offset};
pub use mixer::{Audio, Mixer};
pub use music::{Music, MusicDriver, Performer, Score, gain};
pub use ogg::is_ogg;
pub use sound::{Decoder, Sound};
pub use synths::Synths;
pub use voices::{RATE, Voice, frames_in_tick, mix};

#[cfg(test)]
mod tests;
