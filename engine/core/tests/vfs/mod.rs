//! The layered file system: its search order, its formats, and what it does with damage.

mod damage;
mod expected;
mod formats;
mod game;
mod make;
mod search;
mod tools;
