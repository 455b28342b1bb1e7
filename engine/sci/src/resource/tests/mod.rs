//! Tests of the resource manager, and the writers that they need.

pub mod encode;
pub mod pack;
mod packing;
mod real;
pub mod scripts;
