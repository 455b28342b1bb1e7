//! Stark's file formats. Each reader sits beside its writer.

pub mod asset;
pub mod exe;
pub mod ini;
pub mod opcode;
pub mod save;
pub mod xrc;
