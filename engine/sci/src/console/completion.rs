//! The words that may come next in a command.

use super::{listings, names};
use crate::game::Sci;
use crate::kernel::Kernel;
use crate::resource::Kind;
use crate::vm::Member;

pub fn completions(game: &Sci, words: &[String]) -> Vec<String> {
    let heap = &game.state.machine.heap;
    let kernel_calls = || Kernel::ALL.iter().map(|call| call.name().to_owned());
    let rooms = || listings::rooms(&game.data).into_iter();
    match &words.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["vo" | "send"] => {
            let loaded = heap.objects().map(|object| heap.name(object));
            loaded.chain(["ego", "room"]).map(String::from).collect()
        }
        ["send", object] => {
            let members = heap.members(names::object(heap, object).unwrap_or_default());
            members.map(|(selector, _)| game.data.selector_name(selector).into_owned()).collect()
        }
        ["var" | "watch"] => variables(game),
        ["unwatch"] => game.debugger.watched(),
        ["changeLocation"] => {
            rooms().flat_map(|(number, name)| [number.to_string(), name.into()]).collect()
        }
        ["decompileScript"] => {
            game.data.resources.list(Kind::Script).iter().map(u16::to_string).collect()
        }
        ["trace" | "showFloor"] => vec!["on".into(), "off".into()],
        ["trace", "on", ..] => kernel_calls().collect(),
        ["break"] => kernel_calls()
            .chain(rooms().map(|(_, name)| name.into()))
            .chain(methods(game))
            .collect(),
        _ => Vec::new(),
    }
}

/// The globals, and the properties of the ego and the room.
fn variables(game: &Sci) -> Vec<String> {
    let heap = &game.state.machine.heap;
    let mut all = vec!["room".to_owned()];
    all.extend((0..heap.locals(0).len()).map(|index| format!("global{index}")));
    for owner in ["ego", "room"] {
        let object = names::object(heap, owner).unwrap_or_default();
        let properties = heap.members(object).filter(|(_, it)| matches!(it, Member::Property(_)));
        all.extend(properties.map(|(it, _)| format!("{owner}.{}", game.data.selector_name(it))));
    }
    all
}

/// `OBJECT::METHOD` for each method in a loaded script.
fn methods(game: &Sci) -> Vec<String> {
    let loaded = game.state.machine.heap.loaded_scripts();
    let files = loaded.filter_map(|number| game.data.library.script(number).ok());
    let mut all = Vec::new();
    for object in files.flat_map(|file| &file.objects) {
        let name = |selector| format!("{}::{}", object.name, game.data.selector_name(selector));
        all.extend(object.methods.iter().map(|&(selector, _)| name(selector)));
    }
    all
}
