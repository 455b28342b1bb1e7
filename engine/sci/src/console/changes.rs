//! The commands that change the game, or how it is watched.

use super::{Trace, names};
use crate::data::Data;
use crate::game::Sci;
use crate::vm::opcode::{Instruction, Opcode, Scope};
use crate::vm::{Heap, Selector, Value, disassemble, global};
use wayfarer_core::game::{After, Output};
use wayfarer_core::{Error, Result};

/// Enough of the host's ticks for a slow game to end its cycle and change the room.
const ROOM_CHANGE_TICKS: u32 = 15;

/// Asks as a script does. The game's main loop then makes the change, so a dialog delays it.
pub fn change_location(game: &mut Sci, words: &[String], _: &mut Output) -> Result<After> {
    let (room, _) = names::room(&game.data, &words[0])?;
    let heap = &mut game.state.machine.heap;
    heap.set_global(next_room_global(&game.data, heap).unwrap_or(global::NEXT_ROOM_NUMBER), room);
    Ok(After::Ticks(ROOM_CHANGE_TICKS))
}

/// The global that the game object's `doit` passes to `newRoom`. Fan games have their own.
fn next_room_global(data: &Data, heap: &Heap) -> Option<u16> {
    let (doit, new_room) = (heap.selector(Selector::Doit)?, names::selector(data, "newRoom").ok()?);
    let is_global =
        |it: Instruction| it.opcode == Opcode::Load && Scope::of(it.first_byte()) == Scope::Global;
    let classes: Vec<_> = heap.ancestry(heap.game_object()).collect();
    classes.into_iter().rev().find_map(|class| {
        let &(_, address) = heap.definition(class)?.methods.iter().find(|it| it.0 == doit)?;
        let file = data.library.script(heap.script_of(class)?).ok()?;
        disassemble::routine(&data.library, &file.code, address).array_windows().find_map(
            |&[(_, selector), _count, (_, argument)]| {
                let sends = selector.opcode == Opcode::Pushi && selector.operand == new_room;
                (sends && is_global(argument)).then_some(argument.operand)
            },
        )
    })
}

pub fn set_global(game: &mut Sci, words: &[String], _: &mut Output) -> Result<After> {
    let heap = &mut game.state.machine.heap;
    let index = names::existing_global(heap, words[0].trim_start_matches("global"))?;
    heap.set_global(index, names::value(heap, &words[1])?);
    Ok(After::Nothing)
}

pub fn send(game: &mut Sci, words: &[String], output: &mut Output) -> Result<After> {
    let heap = &game.state.machine.heap;
    let (object, selector) =
        (names::object(heap, &words[0])?, names::selector(&game.data, &words[1])?);
    if heap.look_up(object, selector).and_then(|(_, member)| member).is_none() {
        return Err(Error::not_found(format!("{} has no `{}`", words[0], words[1])));
    }
    let arguments = words[2..].iter().map(|word| names::value(heap, word));
    let arguments: Vec<Value> = arguments.collect::<Result<_>>()?;
    game.state.machine.interrupt(object, selector, &arguments);
    match game.run_message() {
        Some(answer) => output.line(names::describe(&game.state.machine.heap, answer)),
        None => output.line("no answer yet: the method goes on as the game runs"),
    }
    Ok(After::Nothing)
}

pub fn trace(game: &mut Sci, words: &[String], _: &mut Output) -> Result<After> {
    game.debugger.trace = match words[0].as_str() {
        "on" => Some(Trace::new(&words[1..])?),
        "off" => None,
        other => return Err(Error::invalid(format!("`{other}` is neither `on` nor `off`"))),
    };
    Ok(After::Nothing)
}
