//! The parts that the launcher and the menu in a game are made of.

pub mod dialog;
pub mod footer;
pub mod hands;
pub mod keyboard;
pub mod rows;
mod sheet;
pub mod text;
pub mod theme;
