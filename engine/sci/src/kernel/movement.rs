//! Walking in a straight line, and jumping. Puzzles depend on the exact pixels.

use super::{Call, Resume, Step};
use crate::resource::Version;
use crate::vm::{Heap, Selector, Value};
use serde::{Deserialize, Serialize};

/// In an actor's `signal`: its last step was refused.
const BLOCKED: u16 = 0x0400;

pub fn position(heap: &Heap, object: Value) -> [i32; 2] {
    pair(heap, object, [Selector::X, Selector::Y])
}

pub fn place(heap: &mut Heap, object: Value, [x, y]: [i32; 2]) {
    heap.set(object, Selector::X, x);
    heap.set(object, Selector::Y, y);
}

/// An actor's longest steps in x and y, times the call's optional second argument.
pub fn steps(call: &Call, actor: Value) -> [i32; 2] {
    let factor = i32::from(call.args.signed_or(1, 1));
    let steps = pair(call.heap, actor, [Selector::XStep, Selector::YStep]);
    steps.map(|step| i32::from((step * factor) as i16))
}

fn pair(heap: &Heap, object: Value, selectors: [Selector; 2]) -> [i32; 2] {
    selectors.map(|selector| heap.signed(object, selector).into())
}

/// Bresenham's line, drawn a stride at a time along its major axis.
#[derive(Debug, PartialEq)]
struct Line {
    stride: [i64; 2],
    is_along_x: bool,
    /// The extra pixel on the minor axis.
    increment: i64,
    /// What the error gains without that pixel and with it, and where it starts.
    errors: [i64; 3],
}

impl Line {
    fn new(distance: [i64; 2], steps: [i64; 2]) -> Self {
        let is_along_x = distance[0].abs() >= distance[1].abs();
        let (major, minor) = if is_along_x { (0, 1) } else { (1, 0) };
        let (long, short) = (distance[major].abs(), distance[minor].abs());
        let rise = |run: i64| (run * short).checked_div(long).unwrap_or(0);
        let mut run = steps[major];
        while is_along_x && run > steps[1].max(0) && rise(run) >= steps[1] {
            run -= 1;
        }
        let sign = |axis: usize| if distance[axis] < 0 { -1 } else { 1 };
        let mut stride = [0; 2];
        stride[major] = run * sign(major);
        stride[minor] = rise(run) * sign(minor);
        let twice = 2 * (run * short).checked_rem(long).unwrap_or(0);
        let errors = [twice, twice - 2 * long, twice - long];
        Self { stride, is_along_x, increment: sign(minor), errors }
    }
}

pub fn init_bresen(call: &mut Call) -> Step {
    let mover = call.args.value(0);
    let client = call.heap.get(mover, Selector::Client);
    let (from, to) = (position(call.heap, client), position(call.heap, mover));
    let distance = [0, 1].map(|axis| i64::from((to[axis] - from[axis]) as i16));
    let line = Line::new(distance, steps(call, client).map(i64::from));
    let properties = [
        (Selector::Dx, line.stride[0]),
        (Selector::Dy, line.stride[1]),
        (Selector::BXAxis, line.is_along_x.into()),
        (Selector::BIncr, line.increment),
        (Selector::BI1, line.errors[0]),
        (Selector::BI2, line.errors[1]),
        (Selector::BDi, line.errors[2]),
    ];
    for (selector, value) in properties {
        call.heap.set(mover, selector, value);
    }
    Step::Done
}

/// DoBresen has sent a message.
#[derive(Clone, Serialize, Deserialize)]
pub enum Moving {
    /// It has moved the client, and asks whether it may stand there.
    Asking {
        client: Value,
        before: Vec<Value>,
        error: i32,
        has_arrived: bool,
    },
    Done,
}

pub fn do_bresen(call: &mut Call) -> Step {
    let (heap, mover) = (&mut *call.heap, call.args.value(0));
    let (version, features) = (call.data.version, call.data.resources.features());
    let client = heap.get(mover, Selector::Client);
    if version >= Version::Sci1Ega {
        heap.set(client, Selector::Signal, heap.unsigned(client, Selector::Signal) & !BLOCKED);
    }
    let count = heap.signed(mover, Selector::BMoveCnt);
    if features.kernel_counts_moves && count < heap.signed(client, Selector::MoveSpeed) {
        heap.set(mover, Selector::BMoveCnt, count + 1);
        return Step::Done;
    }
    let (mut at, target) = (position(heap, client), position(heap, mover));
    if version >= Version::Sci1Ega {
        heap.set(mover, Selector::XLast, at[0]);
        heap.set(mover, Selector::YLast, at[1]);
    }
    let before = heap.properties(client).to_vec();
    let stride = pair(heap, mover, [Selector::Dx, Selector::Dy]);
    let (major, minor) = if heap.get(mover, Selector::BXAxis).is_null() { (1, 0) } else { (0, 1) };
    let reach = stride[major].abs() + i32::from(version >= Version::Sci1Early);
    let mut error = i32::from(heap.signed(mover, Selector::BDi));
    if (target[major] - at[major]).abs() < reach {
        at = target;
    } else {
        at = [at[0] + stride[0], at[1] + stride[1]];
        let gain = if error >= 0 {
            at[minor] += i32::from(heap.signed(mover, Selector::BIncr));
            Selector::BI2
        } else {
            Selector::BI1
        };
        error += i32::from(heap.signed(mover, gain));
    }
    place(heap, client, at);
    let question = if features.cant_be_here { Selector::CantBeHere } else { Selector::CanBeHere };
    Step::send(
        client,
        question,
        &[],
        Moving::Asking { client, before, error, has_arrived: at == target },
    )
}

impl Resume for Moving {
    fn resume(self, call: &mut Call) -> Step {
        let Self::Asking { client, before, error, has_arrived } = self else { return Step::Done };
        let (heap, mover) = (&mut *call.heap, call.args.value(0));
        let features = call.data.resources.features();
        if call.acc.is_null() == features.cant_be_here {
            heap.set(mover, Selector::BDi, error);
        } else {
            heap.set_properties(client, &before);
            heap.set(client, Selector::Signal, heap.unsigned(client, Selector::Signal) | BLOCKED);
        }
        if features.kernel_counts_moves {
            heap.set(mover, Selector::BMoveCnt, 0);
        }
        if has_arrived && call.data.version >= Version::Sci1Ega {
            return Step::send(mover, Selector::MoveDone, &[], Self::Done);
        }
        Step::Done
    }

    fn roots(&self, roots: &mut Vec<Value>) {
        if let Self::Asking { client, before, .. } = self {
            roots.extend(before.iter().chain([client]));
        }
    }
}

pub fn set_jump(call: &mut Call) -> Step {
    let [dx, dy, gravity] = [1, 2, 3].map(|index| i64::from(call.args.signed(index)));
    let [x_step, y_step] = launch_velocity(dx, dy, gravity.max(0));
    call.heap.set(call.args.value(0), Selector::XStep, x_step);
    call.heap.set(call.args.value(0), Selector::YStep, y_step);
    Step::Done
}

fn launch_velocity(dx: i64, dy: i64, gravity: i64) -> [i64; 2] {
    let width = dx.abs();
    let slope = match width {
        0 => 1,
        _ if width + dy < 0 => 2 * dy.abs() / width,
        _ => ((3 * width / 2 - dy) / width).max(1),
    };
    let squared = (gravity * width * width).checked_div(2 * (slope * width + dy));
    let speed = squared.and_then(i64::checked_isqrt).unwrap_or(0);
    let rise = match speed {
        0 if dy < 0 => (2 * gravity * dy.abs()).isqrt() + 1,
        _ => slope * speed,
    };
    [speed * dx.signum(), -rise]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lines_start_as_in_scummvm() {
        let cases = [
            ([100, 30], [3, 0], [180, -20, 80]),
            ([100, 80], [2, 1], [120, -80, 20]),
            ([-10, 40], [0, 2], [40, -40, 0]),
        ];
        for (distance, stride, errors) in cases {
            let line = Line::new(distance, [3, 2]);
            assert_eq!((line.stride, line.errors), (stride, errors));
        }
    }

    #[test]
    fn jumps_start_as_in_scummvm() {
        assert_eq!(launch_velocity(60, 0, 3), [9, -9]);
        assert_eq!(launch_velocity(-20, -50, 3), [-3, -15]);
        assert_eq!(launch_velocity(0, -30, 3), [0, -14]);
    }
}
