//! The debug commands and variables of an SCI game.

mod changes;
mod completion;
pub mod coverage;
mod debugger;
pub mod floor;
mod listings;
mod names;
mod sentences;
mod trace;

pub use completion::completions;
pub use debugger::{Debugger, Halt};
pub use listings::rooms;
pub use names::variable;
use trace::Trace;

use crate::game::Sci;
use crate::vm::{Heap, Selector, global};
use wayfarer_core::game::{After, CommandHelp, Output};
use wayfarer_core::{Error, Result};

enum Handler {
    Looks(fn(&Sci, &[String], &mut Output) -> Result<()>),
    Changes(fn(&mut Sci, &[String], &mut Output) -> Result<After>),
}

macro_rules! commands {
    ($($name:literal $arguments:literal $kind:ident($handler:path) $summary:literal;)*) => {
        const COMMANDS: &[(CommandHelp, Handler)] = &[$((
            CommandHelp { name: $name, arguments: $arguments, summary: $summary },
            Handler::$kind($handler),
        )),*];
    };
}

commands! {
    "location" "" Looks(listings::location) "Print the number of the room";
    "listLocations" "" Looks(listings::list_locations) "List the rooms";
    "changeLocation" "ROOM" Changes(changes::change_location) "Go to a room, by its number or name";
    "dumpLocation" "" Looks(listings::dump_location) "Dump the room, its variables and its cast";
    "dumpGlobal" "" Looks(listings::dump_global) "Dump the globals that are not 0";
    "globals" "[COUNT]" Looks(listings::globals) "Print the first globals, or all";
    "setGlobal" "INDEX VALUE" Changes(changes::set_global) "Change a global";
    "listInventoryItems" "" Looks(listings::list_inventory_items) "List the items and their owners";
    "listScripts" "" Looks(listings::list_scripts) "List the loaded scripts and their objects";
    "decompileScript" "SCRIPT [METHOD]" Looks(listings::decompile_script) "Disassemble a script, or some of its methods";
    "vo" "OBJECT" Looks(listings::view_object) "Print an object's classes, properties and methods";
    "send" "OBJECT SELECTOR [VALUE...]" Changes(changes::send) "Read or write a property, or call a method";
    "maps" "NAME" Looks(listings::maps) "Write the visual, priority and control maps as PNG files";
    "find" "TEXT [all]" Looks(listings::find) "Search the loaded scripts' instructions, or all scripts'";
    "showFloor" "[on|off]" Changes(floor::show) "Draw the control map, polygons, the cast and the pointer's position";
    "bt" "" Looks(listings::backtrace) "List the calls under way, innermost first";
    "waiting" "" Looks(listings::waiting) "Say what the game is waiting for";
    "trace" "on|off [CALL...]" Changes(changes::trace) "Print each kernel call, or those named, as it ends";
    "parse" "SENTENCE..." Looks(sentences::parse) "Print the readings of a sentence's words, and its tree";
    "said" "SENTENCE... & SPEC..." Looks(sentences::said) "Say whether a sentence matches a said spec";
    "break" "[WHERE] [ADDRESS]" Changes(debugger::add_breakpoint) "Stop before OBJECT::METHOD, a kernel call, a room or an address of a script; alone, list the breakpoints";
    "unbreak" "[N]" Changes(debugger::remove_breakpoint) "Remove one breakpoint, or all";
    "step" "" Changes(debugger::step) "Run one instruction";
    "continue" "" Changes(debugger::resume) "Go on after a breakpoint";
    "watch" "VARIABLE" Changes(debugger::watch) "Say which instruction changes a variable";
    "unwatch" "[VARIABLE]" Changes(debugger::unwatch) "Stop watching one variable, or all";
    "version" "" Looks(listings::version) "Print the dialect of SCI that the game's data shows";
}

pub fn commands() -> Vec<CommandHelp> {
    COMMANDS.iter().map(|(help, _)| *help).collect()
}

pub fn command(game: &mut Sci, words: &[String], output: &mut Output) -> Result<After> {
    let (name, arguments) = words.split_first().ok_or_else(|| Error::invalid("no command"))?;
    let (help, handler) = (COMMANDS.iter().find(|(help, _)| help.name == name))
        .ok_or_else(|| Error::not_found(format!("there is no command `{name}`")))?;
    // The handlers count on this.
    let listed = || help.arguments.split_whitespace();
    let least = listed().filter(|word| !word.starts_with('[')).count();
    let most = if help.arguments.contains("...") { usize::MAX } else { listed().count() };
    if !(least..=most).contains(&arguments.len()) {
        return Err(Error::invalid(format!("usage: {name} {}", help.arguments).trim_end()));
    }
    match handler {
        Handler::Looks(look) => look(game, arguments, output).map(|()| After::Nothing),
        Handler::Changes(change) => change(game, arguments, output),
    }
}

/// The room, each global that holds a number other than 0, and where the cast stands.
pub fn facts(heap: &Heap) -> Vec<(String, String)> {
    let globals = heap.locals(0).iter().enumerate();
    let numbers = globals.filter(|(_, value)| !value.is_null() && !value.is_pointer());
    let numbers = numbers.map(|(index, value)| (format!("global{index}"), value.to_string()));
    let positions = listings::members(heap, global::CAST, "cast").into_iter().map(|actor| {
        let [x, y] = [Selector::X, Selector::Y].map(|selector| heap.get(actor, selector));
        (format!("position {}", heap.name(actor)), format!("{x} {y}"))
    });
    let room = ("location".to_owned(), heap.room_number().to_string());
    [room].into_iter().chain(numbers).chain(positions).collect()
}
