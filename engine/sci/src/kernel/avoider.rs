//! DoAvoider, by which the first games' actors feel their way round an obstacle.

use super::maths::bearing;
use super::movement::{place, position, steps};
use super::{Call, Resume, Step};
use crate::vm::{Selector, Value};
use serde::{Deserialize, Serialize};

/// The avoider's `heading` when it is trying no turn, and the call's answer when it takes none.
const NONE: i16 = -1;
const TURN: i16 = 45;
/// A step in each direction of the compass, clockwise from north.
const COMPASS: [[i32; 2]; 8] =
    [[0, -1], [1, -1], [1, 0], [1, 1], [0, 1], [-1, 1], [-1, 0], [-1, -1]];

/// The message whose answer DoAvoider waits for.
#[derive(Clone, Serialize, Deserialize)]
pub enum Avoiding {
    Move,
    IsBlocked,
    Face,
    Try { start: [i16; 2], direction: i16, tries_left: u8 },
}

fn client(call: &Call) -> Value {
    call.heap.get(call.args.value(0), Selector::Client)
}

fn mover(call: &Call) -> Option<Value> {
    Some(call.heap.get(client(call), Selector::Mover)).filter(|&it| call.heap.object(it).is_some())
}

pub fn do_avoider(call: &mut Call) -> Step {
    match mover(call) {
        Some(mover) => Step::send(mover, Selector::Doit, &[], Avoiding::Move),
        None => Step::answer(NONE),
    }
}

impl Resume for Avoiding {
    fn resume(self, call: &mut Call) -> Step {
        let (avoider, client) = (call.args.value(0), client(call));
        let turn = call.heap.signed(avoider, Selector::Heading);
        match self {
            Self::Move if mover(call).is_some() => {
                Step::send(client, Selector::IsBlocked, &[], Self::IsBlocked)
            }
            Self::IsBlocked if !call.acc.is_null() => {
                if turn == NONE {
                    let turn = if call.random.below(2) == 0 { TURN } else { -TURN };
                    call.heap.set(avoider, Selector::Heading, turn);
                }
                let direction = call.heap.signed(client, Selector::Heading) / TURN * TURN;
                let start = position(call.heap, client).map(|it| it as i16);
                try_step(call, start, direction.rem_euclid(360), COMPASS.len() as u8 - 1)
            }
            Self::IsBlocked if turn != NONE => {
                call.heap.set(avoider, Selector::Heading, NONE);
                face_target(call)
            }
            Self::Try { direction, .. } if !call.acc.is_null() => Step::answer(direction),
            Self::Try { start, tries_left: 0, .. } => {
                place(call.heap, client, start.map(i32::from));
                Step::answer(NONE)
            }
            Self::Try { start, direction, tries_left } => {
                try_step(call, start, direction.wrapping_add(turn).rem_euclid(360), tries_left - 1)
            }
            Self::Move | Self::IsBlocked | Self::Face => Step::answer(NONE),
        }
    }
}

fn try_step(call: &mut Call, start: [i16; 2], direction: i16, tries_left: u8) -> Step {
    let client = client(call);
    let (steps, signs) = (steps(call, client), COMPASS[(direction / TURN) as usize]);
    place(call.heap, client, [0, 1].map(|axis| i32::from(start[axis]) + signs[axis] * steps[axis]));
    Step::send(client, Selector::CanBeHere, &[], Avoiding::Try { start, direction, tries_left })
}

fn face_target(call: &mut Call) -> Step {
    let client = client(call);
    let from = position(call.heap, client);
    let to = position(call.heap, mover(call).unwrap_or_default());
    let angle = Value::from(bearing(call.data.version, to[0] - from[0], to[1] - from[1]));
    let looper = call.heap.get(client, Selector::Looper);
    if !looper.is_null() {
        return Step::send(looper, Selector::Doit, &[angle, client], Avoiding::Face);
    }
    super::graphics::geometry::face(call, client, angle.unsigned());
    Step::answer(NONE)
}
