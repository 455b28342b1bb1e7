//! The debug console's commands.

mod change;
pub mod coverage;
pub mod debugger;
pub mod floor;
mod look;
pub mod play;
mod scripts;
pub mod variables;

use crate::game::Scumm;
use crate::resource::{Kind, Point, Rect};
use crate::world::World;
use wayfarer_core::game::{After, CommandHelp, Output};
use wayfarer_core::{Error, Result};

/// What a command does with its arguments. `None` means that they do not fit its usage.
type Outcome<T = ()> = Option<Result<T>>;

type Changer = fn(&mut Scumm, &[&str]) -> Outcome<After>;

enum Action {
    /// It takes no arguments and cannot fail.
    List(fn(&Scumm, &mut Output)),
    Look(fn(&Scumm, &[&str], &mut Output) -> Outcome),
    /// It changes the game.
    Change(Changer),
    Debug(fn(&mut Scumm, &[&str], &mut Output) -> Outcome<After>),
}

use Action::{Change, Debug, List, Look};

#[rustfmt::skip]
const COMMANDS: &[(&str, &str, &str, Action)] = &[
    ("location", "", "Show the current room", List(look::location)),
    ("listLocations", "", "List the rooms", List(look::rooms)),
    ("dumpLocation", "", "Dump the room's camera, actors, objects and boxes", List(look::room)),
    ("dumpGlobal", "", "Dump the variables that are not 0", List(variables::dump)),
    ("globals", "[COUNT]", "List the global variables", Look(variables::globals)),
    ("bits", "", "List the bit variables that are set", List(variables::bits)),
    ("array", "N", "Show a string or an array", Look(look::array)),
    ("actors", "", "List the actors that are in a room", List(look::actors)),
    ("objects", "", "List the objects in this room", List(look::objects)),
    ("hotspots", "", "List what can be clicked in the room, and where", List(look::hotspots)),
    ("look", "THING", "Look at something", Look(play::look)),
    ("talk", "THING", "Talk to someone", Look(play::talk)),
    ("use", "THING [on THING]", "Use something, alone or on something else", Look(play::use_)),
    ("go", "THING", "Click something with no verb, which walks there", Look(play::go)),
    ("point", "THING", "Move the pointer onto something, or onto a verb", Look(play::point)),
    ("do", "VERB THING [to THING]", "The same with any verb: do 'pick up' mug", Look(play::any_verb)),
    ("choices", "", "List the texts that can be clicked, such as lines to say", List(play::choices)),
    ("choose", "N | TEXT", "Click one of them", Look(play::choose)),
    ("showFloor", "[on|off]", "Draw boxes, routes, hotspots and the pointer's position", Debug(floor::show)),
    ("verbs", "", "List the verbs on the screen, with their boxes", List(look::verbs)),
    ("listInventoryItems", "", "List the objects that have been taken", List(look::inventory)),
    ("inventory", "", "The same", List(look::inventory)),
    ("listScripts", "[global]", "List this room's scripts, or the global ones", Look(scripts::list)),
    ("decompileScript", "SCRIPT", "Print a script's instructions", Look(scripts::decompile)),
    ("find", "TEXT [all]", "Search the scripts in reach, or all of them", Look(scripts::find)),
    ("waiting", "", "Say what each running script is waiting for", List(scripts::waiting)),
    ("opcodes", "", "List the instructions of this version", List(scripts::opcodes)),
    ("changeLocation", "N | NAME", "Go to a room, with the ego", Change(change::location)),
    ("setVar", "VARIABLE VALUE", "Set a variable", Change(change::variable)),
    ("enableInventoryItem", "OBJECT [ROOM]", "Give the ego an object", Change(change::take)),
    ("forceScript", "N [ARGUMENT]...", "Start a script", Change(change::start_script)),
    ("break", "[SCRIPT [OFFSET] | NAME]", "Stop before a script, an instruction or the room of that name; alone, list the breakpoints", Debug(debugger::add_breakpoint)),
    ("unbreak", "[N]", "Remove one breakpoint, or all", Debug(debugger::remove_breakpoint)),
    ("step", "[all]", "Run one instruction of the stopped script, or of any", Debug(debugger::step)),
    ("continue", "", "Go on after a breakpoint", Debug(debugger::go_on)),
    ("bt", "", "List the calls that led to the stop, innermost first", Look(debugger::backtrace)),
    ("trace", "on|off|SCRIPT", "Print each instruction as it runs", Debug(debugger::trace)),
    ("watch", "VARIABLE", "Say which instruction changes a variable", Debug(debugger::watch)),
    ("unwatch", "[VARIABLE]", "Stop watching one variable, or all", Debug(debugger::unwatch)),
];

pub fn help() -> Vec<CommandHelp> {
    let rows = COMMANDS.iter();
    rows.map(|&(name, arguments, summary, _)| CommandHelp { name, arguments, summary }).collect()
}

pub fn run(game: &mut Scumm, words: &[String], output: &mut Output) -> Result<After> {
    let words: Vec<_> = words.iter().map(String::as_str).collect();
    let (name, arguments) = words.split_first().ok_or_else(|| Error::invalid("no command"))?;
    let (_, usage, _, action) = (COMMANDS.iter().find(|row| row.0 == *name))
        .ok_or_else(|| Error::not_found(format!("unknown command `{name}`")))?;
    let outcome = match action {
        List(list) => arguments.is_empty().then(|| {
            list(game, output);
            Ok(After::Nothing)
        }),
        Look(look) => look(game, arguments, output).map(|done| done.map(|()| After::Nothing)),
        Change(_) if game.host.debugger.is_in_tick() => {
            return Err(Error::invalid(
                "the game is held in the middle of a tick; `continue` first",
            ));
        }
        Change(change) => debugger::run_change(game, *change, arguments),
        Debug(debug) => debug(game, arguments, output),
    };
    outcome.unwrap_or_else(|| Err(Error::invalid(format!("usage: {name} {usage}").trim_end())))
}

pub fn completions(game: &Scumm, words: &[String]) -> Vec<String> {
    let scripts = || scripts::in_reach(game).into_iter().map(scripts::word);
    match words.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["var" | "setVar" | "watch"] => variables::names(game.world()),
        ["unwatch"] => game.host.debugger.watched(),
        ["do" | "choose"] => play::texts(game.world()).into_iter().map(|it| it.name).collect(),
        ["look" | "talk" | "use" | "go" | "point" | "do", ..] => {
            play::things(game).into_iter().map(|it| it.name).collect()
        }
        ["changeLocation"] => {
            let numbers = game.data.numbers(Kind::Room).into_iter().map(|it| it.to_string());
            numbers.chain(look::room_names(game)).collect()
        }
        ["break"] => scripts().chain(look::room_names(game)).collect(),
        ["decompileScript" | "trace"] => scripts().collect(),
        ["showFloor"] => vec!["on".into(), "off".into()],
        _ => Vec::new(),
    }
}

/// For random input: a click on a verb, and then on one or two things that can be clicked.
pub fn likely_steps(world: &World, random: u64) -> Option<String> {
    let screen = &world.graphics.screen;
    let middle =
        |area: Rect| Point::new((area.left + area.right) / 2, (area.top + area.bottom) / 2);
    let on_screen = |at: Point| Point::new(at.x - screen.scroll(), at.y + screen.room_top());
    let is_visible = |at: &Point| Rect::new(0, 0, 320, 200).contains(*at);
    let verbs = world.verbs.iter().filter(|verb| verb.is_shown()).map(|verb| middle(verb.area()));
    let verbs: Vec<_> = verbs.filter(is_visible).collect();
    let objects = world.objects.entries().map(|entry| middle(entry.area()));
    let actors = world.actors.iter().filter(|actor| actor.shown);
    let bodies = actors.map(|actor| Point::new(actor.position.x, actor.position.y - 12));
    let things: Vec<_> = objects.chain(bodies).map(on_screen).filter(is_visible).collect();
    let click = |points: &[Point], turn: u64| {
        let choice = wayfarer_core::hash::mix(random, turn).checked_rem(points.len() as u64)?;
        Some(format!("click {} {}\n", points[choice as usize].x, points[choice as usize].y))
    };
    let item = click(&verbs, 1).filter(|_| random.is_multiple_of(3));
    let steps: String = [click(&verbs, 0), item, click(&things, 2)].into_iter().flatten().collect();
    (!steps.is_empty()).then(|| steps + "wait 2\n")
}
