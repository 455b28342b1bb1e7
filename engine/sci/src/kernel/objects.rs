//! The calls that make objects and ask about them.

use super::{Call, Step};

pub fn clone(call: &mut Call) -> Step {
    let clone = call.heap.clone_object(call.args.value(0));
    if clone.is_null() {
        call.fault("that is no object");
    }
    Step::Answer(clone)
}

pub fn dispose_clone(call: &mut Call) -> Step {
    call.heap.dispose_clone(call.args.value(0));
    Step::Done
}

pub fn is_object(call: &mut Call) -> Step {
    Step::answer(call.heap.is_object(call.args.value(0)))
}

pub fn responds_to(call: &mut Call) -> Step {
    let object = call.args.value(0);
    let selector = call.args.unsigned(1) & call.data.library.selector_mask;
    let member = call.heap.look_up(object, selector).and_then(|(_, member)| member);
    Step::answer(member.is_some() && call.heap.is_object(object))
}
