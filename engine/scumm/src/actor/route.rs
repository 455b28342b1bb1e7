//! The shortest routes between the open boxes of a room.

use super::boxes::CLOSED;
use super::geometry::Gate;
use crate::resource::boxes::{NO_ROUTE, WalkBox};

/// A row for each box: the next box on the way to each other one.
pub fn shortest(boxes: &[WalkBox]) -> Vec<u8> {
    const FAR: u16 = u16::MAX / 2;
    let count = boxes.len();
    let mut routes = vec![NO_ROUTE; count * count];
    let mut lengths = vec![FAR; count * count];
    for (from, a) in boxes.iter().enumerate() {
        for (to, b) in boxes.iter().enumerate() {
            if from == to || ((a.flags | b.flags) & CLOSED == 0 && Gate::between(a, b).is_some()) {
                routes[from * count + to] = to as u8;
                lengths[from * count + to] = u16::from(from != to);
            }
        }
    }
    // Floyd and Warshall's order of loops decides between routes of equal length.
    for via in 0..count {
        for from in 0..count {
            let (first_part, hop) = (lengths[from * count + via], routes[from * count + via]);
            for to in (0..count).filter(|_| first_part != FAR) {
                let length = first_part + lengths[via * count + to];
                if length < lengths[from * count + to] {
                    lengths[from * count + to] = length;
                    routes[from * count + to] = hop;
                }
            }
        }
    }
    routes
}
