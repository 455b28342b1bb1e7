//! The calls for scripts, resources and the machine that the game runs on.

use super::messages::tuple;
use super::{Call, Step};
use crate::resource::{AudioId, Kind};
use wayfarer_core::game::FaultKind;

pub fn script_id(call: &mut Call) -> Step {
    let (script, index) = (call.args.value(0), call.args.signed_or(1, 0) as u16);
    if script.is_pointer() {
        return Step::Answer(script);
    }
    let library = &call.data.library;
    let export = call.heap.load_script(library, script.unsigned()).and_then(|start| {
        let address = library.script(script.unsigned())?.export(index);
        Ok(address.map(|address| start.moved(address.into())))
    });
    let export = export.inspect_err(|error| call.faults.report(FaultKind::from(error), error));
    Step::Answer(export.ok().flatten().unwrap_or_default())
}

/// A second argument is the answer, so that a script can unload itself and still give one.
pub fn dispose_script(call: &mut Call) -> Step {
    if !call.args.value(0).is_pointer() {
        call.heap.dispose_script(call.args.unsigned(0));
    }
    if call.args.count() == 2 { Step::Answer(call.args.value(1)) } else { Step::Done }
}

/// Resources are always at hand, so this only names one.
pub fn load(call: &mut Call) -> Step {
    let code = call.args.unsigned(0);
    if Kind::from_code(code) == Some(Kind::Memory) {
        return Step::Answer(call.heap.new_handle(Vec::new()));
    }
    Step::answer((code & 0x7F) << 11 | call.args.unsigned(1))
}

pub fn unload(call: &mut Call) -> Step {
    if Kind::from_code(call.args.unsigned(0)) == Some(Kind::Memory) {
        call.heap.take_handle(call.args.value(1));
    }
    Step::Done
}

pub fn res_check(call: &mut Call) -> Step {
    let (resources, number) = (&call.data.resources, call.args.unsigned(1));
    let speech = (call.args.count() >= 6)
        .then(|| AudioId::Speech { module: number, tuple: tuple(call.args.skip(2)) });
    Step::answer(match Kind::from_code(call.args.unsigned(0)) {
        Some(Kind::Audio36) => speech.is_some_and(|id| resources.audio(id, None).is_some()),
        Some(Kind::Sync36) => speech.is_some_and(|id| resources.sync(id).is_some()),
        Some(kind) => resources.has(kind, number),
        None => false,
    })
}

/// Says that this is DOS (0, 4) at low resolution (5).
pub fn platform(call: &mut Call) -> Step {
    Step::answer(matches!(call.args.signed_or(0, -1), 0 | 4 | 5))
}

pub fn dbug_str(call: &mut Call) -> Step {
    log::debug!("DbugStr: {}", call.heap.string(call.args.value(0)).escape_ascii());
    Step::Done
}
