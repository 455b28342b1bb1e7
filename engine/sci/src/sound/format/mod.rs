//! The formats of sound resources and recordings.

pub mod digital;
pub mod song;
pub mod stream;
