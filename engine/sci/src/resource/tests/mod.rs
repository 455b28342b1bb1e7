//! Tests of the resource manager, and the writers that they need.

pub mod encode;
pub mod pack;
mod packing;
pub mod real;
pub mod scripts;
