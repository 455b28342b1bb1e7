//! Animate: one cycle of the cast, which is told to act, drawn, shown and erased again.

use super::cast::{
    self, ALWAYS, DISPOSE, FORCE, FROZEN, GHOST, GONE, HIDDEN, Member, START, STILL, STOP,
};
use super::{Edges, parts, restore_bits, to_handle};
use crate::gfx::maps::Mask;
use crate::gfx::ports::PortId;
use crate::gfx::sprite::{self, Tint};
use crate::gfx::{transition, window};
use crate::kernel::{Call, Resume, Step};
use crate::resource::Version;
use crate::vm::{Selector, Value};
use serde::{Deserialize, Serialize};

/// The global in which scripts put a second cast that stops the first.
const FAST_CAST: u16 = 84;

/// Where a call stands while scripts run or ticks pass.
#[derive(Clone, Serialize, Deserialize)]
pub enum Animating {
    /// `doit` has been sent to this node's object.
    Acting { node: Value, visited: u16, dirty: bool },
    /// A new picture is appearing. A call with no list has no frame.
    Appearing(Option<Frame>),
    /// `delete` has been sent to the member after those that are left.
    Erasing(Frame),
}

/// The cast between drawing and erasing.
#[derive(Clone, Serialize, Deserialize)]
pub struct Frame {
    cast: Vec<Member>,
    earlier_port: PortId,
}

impl Resume for Animating {
    fn resume(self, call: &mut Call) -> Step {
        match self {
            Self::Acting { node, visited, dirty } => {
                act(call, call.heap.next(node), visited, dirty)
            }
            Self::Appearing(frame) => appear(call, frame),
            Self::Erasing(frame) => erase(call, frame),
        }
    }

    fn roots(&self, roots: &mut Vec<Value>) {
        match self {
            Self::Acting { node, .. } => roots.push(*node),
            Self::Appearing(None) => {}
            Self::Appearing(Some(frame)) | Self::Erasing(frame) => {
                roots.extend(frame.cast.iter().map(|member| member.object));
            }
        }
    }
}

pub fn animate(call: &mut Call) -> Step {
    let list = call.args.get(0).unwrap_or_default();
    let cycles = call.args.signed_or(1, 0) != 0;
    let screen = &mut *call.screen;
    let dirty = screen.new_picture != 0;
    if (dirty && screen.colours.vary.is_imminent()) || !call.clock.begin_animate(cycles) {
        return Step::Again;
    }
    screen.colours.take_vary_steps(screen.moment());
    if list.is_null() {
        screen.last_cast.clear();
        return appear(call, None);
    }
    if !call.heap.is_list(list) {
        call.fault("the cast is not a list");
        return Step::answer(0);
    }
    let first = if cycles { call.heap.first(list) } else { Value::NULL };
    act(call, first, 0, dirty)
}

/// Sends `doit` to the next member that wants it, from `node` on.
fn act(call: &mut Call, mut node: Value, mut visited: u16, dirty: bool) -> Step {
    while !node.is_null() && visited < u16::MAX {
        if call.data.resources.features().fast_cast && !call.heap.global(FAST_CAST).is_null() {
            return Step::Done;
        }
        visited += 1;
        let object = call.heap.node_value(node);
        if call.heap.unsigned(object, Selector::Signal) & FROZEN == 0 {
            return Step::send(
                object,
                Selector::Doit,
                &[],
                Animating::Acting { node, visited, dirty },
            );
        }
        node = call.heap.next(node);
    }
    let frame = draw(call, dirty);
    appear(call, Some(frame))
}

fn draw(call: &mut Call, mut dirty: bool) -> Frame {
    let earlier_port = call.screen.ports.switch(PortId::PICTURE);
    call.screen.last_cast.clear();
    let mut cast = cast::read(call, call.args.value(0));
    for member in &mut cast {
        member.prepare(call);
        if member.is(STILL) {
            dirty |= member.is(FORCE | START | ALWAYS) || member.is(HIDDEN) != member.is(GONE);
            member.signal &= !STOP;
        } else {
            dirty |= member.is(STOP | ALWAYS);
            member.signal &= !FORCE;
        }
    }
    if dirty {
        let beneath_windows = call.data.graphics.rules.version >= Version::Sci1Ega;
        if beneath_windows {
            window::lift(call.screen);
        }
        rebuild_background(call, &mut cast);
        if beneath_windows {
            window::lower(call.screen, &call.data.graphics);
        }
    }
    let tints = call.data.resources.features().fan_extensions;
    let (screen, assets) = parts(call);
    for member in cast.iter_mut().filter(|member| !member.is(STILL | HIDDEN | ALWAYS)) {
        member.beneath = screen.save(member.sprite.rect, Mask::ALL);
        let tint = if tints { member.tint() } else { Tint::None };
        sprite::draw_tinted(screen, assets, &member.sprite, tint);
        member.changed = true;
        member.signal &= !GONE;
        screen.last_cast.push(member.sprite);
    }
    Frame { cast, earlier_port }
}

/// Takes the still members out of the maps, and puts in those that are still now.
fn rebuild_background(call: &mut Call, cast: &mut [Member]) {
    for member in cast.iter_mut().rev() {
        if member.is(STILL) {
            if !member.is(GONE) {
                let handle = call.heap.get(member.object, Selector::UnderBits);
                // What it covered belongs to the picture before.
                if call.screen.new_picture == 1 {
                    call.heap.take_handle(handle);
                } else {
                    restore_bits(call, handle);
                    member.changed = true;
                }
                call.heap.set(member.object, Selector::UnderBits, Value::NULL);
            }
            member.signal &= if member.is(START) { !(FORCE | START | STILL) } else { !FORCE };
        } else if member.is(STOP) {
            member.signal = member.signal & !STOP | STILL;
        }
    }
    for member in cast.iter_mut().filter(|member| member.is(ALWAYS)) {
        member.stamp(call);
        member.signal &= !(STOP | START | STILL | FORCE);
    }
    for member in cast.iter_mut().filter(|member| member.is(STILL)) {
        if member.is(HIDDEN) {
            member.signal |= GONE;
            continue;
        }
        member.signal &= !GONE;
        let mask = if member.is(GHOST) { Mask::VISUAL_AND_PRIORITY } else { Mask::ALL };
        let handle = to_handle(call.heap, call.screen.save(member.sprite.rect, mask));
        call.heap.set(member.object, Selector::UnderBits, handle);
    }
    for member in cast.iter_mut().filter(|member| member.is(STILL) && !member.is(HIDDEN)) {
        member.stamp(call);
    }
}

/// Runs the transition if there is a new picture, and then shows the cast.
fn appear(call: &mut Call, frame: Option<Frame>) -> Step {
    let (screen, assets) = parts(call);
    if screen.new_picture != 0 {
        let done = transition::advance(screen, &assets.rules);
        let deaf = screen.drops_input();
        call.input.set_deaf(deaf);
        if !done {
            return Step::wait(Animating::Appearing(frame));
        }
    }
    let Some(mut frame) = frame else { return Step::Done };
    for member in &mut frame.cast {
        if member.changed || !member.is(STILL | GONE) {
            show(call, member);
        }
        call.heap.set(member.object, Selector::Signal, member.signal);
    }
    erase(call, frame)
}

fn show(call: &mut Call, member: &mut Member) {
    let (last, now) = (Edges::LAST.get(call.heap, member.object), member.sprite.rect);
    let screen = &mut *call.screen;
    if last.clipped(now).is_empty() {
        screen.show(last);
        screen.show(now);
    } else {
        screen.show(last.union(now));
    }
    Edges::LAST.set(call.heap, member.object, now);
    if member.is(HIDDEN) {
        member.signal |= GONE;
    }
}

/// Takes the moving members out of the maps from the front, and disposes of those that ask for it.
fn erase(call: &mut Call, mut frame: Frame) -> Step {
    while let Some(Member { object, beneath, .. }) = frame.cast.pop() {
        // An earlier `delete` may have changed it.
        let signal = call.heap.unsigned(object, Selector::Signal);
        if signal & (STILL | GONE) == 0 {
            match beneath {
                Some(bits) => bits.restore(&mut call.screen.maps),
                None => drop(restore_bits(call, call.heap.get(object, Selector::UnderBits))),
            }
            call.heap.set(object, Selector::UnderBits, Value::NULL);
        } else if beneath.is_some() {
            let handle = to_handle(call.heap, beneath);
            call.heap.set(object, Selector::UnderBits, handle);
        }
        if signal & DISPOSE != 0 {
            return Step::send(object, Selector::Delete, &[], Animating::Erasing(frame));
        }
    }
    call.screen.ports.switch(frame.earlier_port);
    Step::Done
}
