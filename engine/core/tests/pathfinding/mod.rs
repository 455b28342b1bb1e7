//! The public pathfinder against worked examples, a brute-force solver and Sierra's rooms.

mod brute;
mod examples;
mod properties;
mod rescue;
mod rooms;
