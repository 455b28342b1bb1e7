//! Stark's debug commands: ScummVM's 23 with their output to the letter, and Wayfarer's own.
//!
//! Where ScummVM prints a usage or a complaint, so do these, as ordinary output: the same steps
//! must give the same text in both. What only Wayfarer accepts fails with an error.

mod breakpoints;
mod changes;
mod debugger;
pub mod decompiler;
pub mod dump;
mod facts;
mod inspect;
mod listings;
mod names;
mod overlay;
mod play;
mod sources;
mod tamper;

pub use debugger::Debugger;
pub use names::{describe_command, path_of, typed_address};

use super::Stark;
use super::format::xrc::Kind;
use wayfarer_core::game::{After, CommandHelp, Output};
use wayfarer_core::{Error, Result, typed};

type Run = fn(&mut Stark, &[&str], &mut Output) -> Result<After>;

/// What must be in memory for a command to mean anything.
#[derive(Clone, Copy)]
enum Needs {
    Nothing,
    Location,
    Game,
    Global,
    Inventory,
}

struct Command {
    help: CommandHelp,
    needs: Needs,
    /// The type of resource that its first argument names, for completion.
    names: Option<Kind>,
    run: Run,
}

macro_rules! commands {
    ($($name:literal $arguments:literal $needs:ident $($kind:ident)?, $run:path, $summary:literal;)*) => {
        const COMMANDS: &[Command] = &[$(Command {
            help: CommandHelp { name: $name, arguments: $arguments, summary: $summary },
            needs: Needs::$needs,
            names: match [$(Some(Kind::$kind),)? None] { [first, ..] => first },
            run: $run,
        }),*];
    };
}

commands! {
    "location" "" Location, listings::location, "Show the current level and location";
    "chapter" "" Global, listings::chapter, "Show the chapter variable";
    "listLocations" "" Nothing, listings::list_locations, "List every level and location";
    "listScripts" "[global]" Location, listings::list_scripts, "List the scripts of this level and location";
    "listAnimations" "[global]" Game, listings::list_animations, "List their animations";
    "listInventoryItems" "" Inventory, listings::list_inventory_items, "List all inventory items";
    "dumpKnowledge" "[global]" Location, listings::dump_knowledge, "Dump the variables of this level and location";
    "dumpRoot" "" Nothing, listings::dump_root, "Dump the list of levels";
    "dumpStatic" "" Nothing, listings::dump_static, "Dump the interface's level";
    "dumpGlobal" "" Global, listings::dump_global, "Dump the global level";
    "dumpLevel" "" Location, listings::dump_level, "Dump the current level";
    "dumpLocation" "" Nothing, listings::dump_location, "Dump the current location or menu";
    "decompileScript" "SCRIPT" Location SCRIPT, listings::decompile_script, "Print a script as source";
    "testDecompiler" "" Nothing, listings::test_decompiler, "Decompile every script of the game";
    "dumpArchive" "PATH" Nothing, listings::dump_archive, "Write an archive's members to dump/";
    "extractAllTextures" "" Nothing, listings::extract_all_textures, "Write every texture to dump/ as PNG";
    "changeLocation" "LL NN | NAME" Nothing LOCATION, tamper::change_location, "Go to a location";
    "changeChapter" "N" Global, tamper::change_chapter, "Set the chapter variable";
    "changeKnowledge" "VARIABLE b|i VALUE" Location KNOWLEDGE, tamper::change_knowledge, "Set a variable's flag or number";
    "enableScript" "SCRIPT [0|1]" Location SCRIPT, tamper::enable_script, "Allow or forbid a script";
    "forceScript" "SCRIPT" Location SCRIPT, tamper::force_script, "Start a script, whatever its conditions";
    "forceAnimation" "ANIM" Game ANIM, tamper::force_animation, "Play an animation";
    "enableInventoryItem" "ITEM" Inventory ITEM, tamper::enable_inventory_item, "Give the player an item";

    "newGame" "" Nothing, play::new_game, "Start a new game";
    "position" "" Nothing, play::position, "Show the player's x y z, floor face and heading";
    "hotspots" "" Nothing, play::hotspots, "List what can be acted on, with its actions";
    "look" "HOTSPOT" Nothing PAT_TABLE, play::look, "Look at a hotspot or a carried item";
    "talk" "HOTSPOT" Nothing PAT_TABLE, play::talk, "Talk to a hotspot";
    "use" "[ITEM on] HOTSPOT" Nothing PAT_TABLE, play::use_, "Use a hotspot, or a carried item on it";
    "go" "HOTSPOT" Nothing PAT_TABLE, play::go, "Take an exit";
    "walk" "BOOKMARK | X Y" Nothing BOOKMARK, play::walk, "Walk to a bookmark or a point of the floor";
    "choices" "" Nothing, play::choices, "List the things to say";
    "choose" "N | TEXT" Nothing, play::choose, "Say one of them";
    "reseed" "N" Nothing, play::reseed, "Start the game's random numbers afresh from a seed";

    "find" "TEXT [all]" Nothing, inspect::find, "Search names, speech and files in memory, or in all of the game";
    "show" "NAME | ADDRESS" Nothing INVALID, inspect::show, "Dump one resource";
    "ids" "[TEXT]" Nothing, sources::list_ids, "List the sources' ids in reach, or all that hold the text";
    "dumpState" "" Location, changes::dump_state, "List what play has changed, apart from variables";
    "waiting" "" Nothing, inspect::waiting, "Say what each running script is waiting for";
    "diary" "" Nothing, inspect::diary, "List the diary's pages, videos and conversations";
    "which" "FILE" Nothing, inspect::which, "Say which layer supplies a file, and what it shadows";
    "showFloor" "[on|off]" Nothing, inspect::show_floor, "Draw the floor, its polygons, routes and the pointer's position over the scene";
    "break" "[WHERE]" Nothing SCRIPT, debugger::add_breakpoint, "Stop before FILE:LINE, SCRIPT [COMMAND], OPCODE or LOCATION; alone, list the breakpoints";
    "unbreak" "[N]" Nothing, debugger::remove_breakpoint, "Remove one breakpoint, or all";
    "step" "[all]" Nothing, debugger::step, "Run one command or line of the stopped script, or of any";
    "continue" "" Nothing, debugger::resume, "Go on after a breakpoint";
    "bt" "" Nothing, inspect::backtrace, "List the calls that led to the stop, innermost first";
    "trace" "on|off|SCRIPT" Nothing SCRIPT, debugger::trace, "Print each command or line as it runs";
    "watch" "VARIABLE" Nothing KNOWLEDGE, debugger::watch, "Say which command changes a variable";
    "unwatch" "[VARIABLE]" Nothing KNOWLEDGE, debugger::unwatch, "Stop watching one variable, or all";
}

pub(super) fn commands() -> Vec<CommandHelp> {
    COMMANDS.iter().map(|command| command.help).collect()
}

/// Prints lines and has nothing follow.
fn say<T: std::fmt::Display>(
    output: &mut Output,
    lines: impl IntoIterator<Item = T>,
) -> Result<After> {
    lines.into_iter().for_each(|line| output.line(line));
    Ok(After::Nothing)
}

/// ScummVM's way of explaining a command.
fn usage(output: &mut Output, description: &str, syntax: &str) -> Result<After> {
    say(output, [description, "Usage :", syntax])
}

impl Stark {
    pub(super) fn run_command(&mut self, words: &[String], output: &mut Output) -> Result<After> {
        let words: Vec<_> = words.iter().map(String::as_str).collect();
        let (name, arguments) = words.split_first().unwrap_or((&"", &[]));
        let Some(command) =
            COMMANDS.iter().find(|command| command.help.name.eq_ignore_ascii_case(name))
        else {
            let hint = typed::suggestion(name, COMMANDS.iter().map(|command| command.help.name));
            return Err(Error::not_found(format!("unknown command `{name}`{hint}")));
        };
        let view = self.view();
        let complaint = match command.needs {
            Needs::Location if view.location().is_none() => "Game levels have not been loaded",
            Needs::Game if view.location().is_none() => "This command is only available in game.",
            Needs::Global if view.global().is_none() => "The global level has not been loaded",
            Needs::Inventory if view.inventory_items().next().is_none() => {
                "The inventory has not been loaded"
            }
            _ => return (command.run)(self, arguments, output),
        };
        say(output, [complaint])
    }

    pub(super) fn complete(&self, words: &[String]) -> Vec<String> {
        let name = words.first().map_or("", String::as_str);
        let kind =
            match COMMANDS.iter().find(|command| command.help.name.eq_ignore_ascii_case(name)) {
                Some(command) => command.names,
                None => name.ends_with("var").then_some(Kind::KNOWLEDGE),
            };
        let mut names = match kind {
            Some(Kind::PAT_TABLE) => play::target_names(self.view()),
            Some(Kind::LOCATION) => {
                names::locations(self.view()).into_iter().map(|(_, name)| name).collect()
            }
            Some(kind) => names::all(self.view(), kind)
                .map(|node| names::name_of(self.view(), node))
                .collect(),
            None => Vec::new(),
        };
        let reaches_far = ["break", "trace", "watch", "unwatch", "changeLocation"].contains(&name);
        if let Some(kind) = kind.filter(|kind| *kind != Kind::PAT_TABLE) {
            names.extend(sources::ids_of(self.view(), kind, reaches_far));
        }
        if name == "break" {
            names.extend(sources::files(self.view()));
            names.extend(sources::ids_of(self.view(), Kind::LOCATION, true));
        }
        names.retain(|name| !name.is_empty());
        names.sort();
        names.dedup();
        names
    }
}

#[test]
fn the_manual_has_every_command() {
    let manual =
        std::fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/console.md"));
    let manual = manual.unwrap().replace("\\|", "|");
    for CommandHelp { name, arguments, summary } in commands() {
        let line = format!("| `{}` | {summary} |", format!("{name} {arguments}").trim_end());
        assert!(manual.contains(&line), "{line}");
    }
}
