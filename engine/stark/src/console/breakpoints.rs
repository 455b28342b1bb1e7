//! Where the game can be told to stop, and the words for that.

use super::names::{self, owner_of, path_of};
use super::sources::TypedLine;
use super::tamper::location_named;
use crate::format::opcode::Opcode;
use crate::format::xrc;
use crate::tree::{Command, Id, Script, TreeId};
use crate::world::{Occasion, View, suits};
use wayfarer_core::{Error, Result};

#[derive(Clone)]
pub(super) struct Breakpoint {
    /// Where it is, for a person.
    pub place: String,
    /// The arguments of `break` that find it again in another build.
    pub arguments: Vec<String>,
    pub target: Target,
}

#[derive(Clone, PartialEq)]
pub(super) enum Target {
    /// The first command that one of these scripts runs, however it is started or called.
    Scripts(Vec<Id>),
    Commands(Vec<Id>),
    Opcode(Opcode),
}

impl Breakpoint {
    /// Reads the arguments of `break`, of which there is at least one.
    pub fn named(view: View, arguments: &[&str]) -> Result<Self> {
        let whole = arguments.join(" ");
        let (target, place) = match *arguments {
            [first, ref text @ ..] if let Some(typed) = TypedLine::parse(first) => {
                return Self::at_line(view, typed, &text.join(" "));
            }
            [name] if let Some(opcode) = Opcode::from_name(name) => {
                (Target::Opcode(opcode), format!("every {name}"))
            }
            [ref script @ .., index] if !script.is_empty() && is_index(index) => {
                at_command(view, names::anywhere(view, &script.join(" "))?, index)?
            }
            _ => match names::anywhere::<xrc::Script>(view, &whole) {
                Ok(script) => at_script(view, script),
                Err(error) => on_entering(view, location_named(view, &whole).or(Err(error))?)?,
            },
        };
        Ok(Self { place, arguments: arguments.iter().map(|it| it.to_string()).collect(), target })
    }

    fn at_line(view: View, typed: TypedLine, text: &str) -> Result<Self> {
        let (line, commands) = typed.resolve(view, text)?;
        let map = view.library.install.sources().expect("it has just found the line");
        Ok(Self {
            place: map.quote(line),
            arguments: vec![map.place(line), map.text(line).into()],
            target: Target::Commands(commands.iter().map(|command| command.id()).collect()),
        })
    }

    pub fn is_at(&self, command: Command) -> bool {
        match &self.target {
            Target::Scripts(ids) => owner_of(command)
                .is_some_and(|owner| ids.contains(&owner.id()) && first(owner) == Some(command)),
            Target::Commands(ids) => ids.contains(&command.id()),
            Target::Opcode(opcode) => command.opcode() == Some(*opcode),
        }
    }
}

fn is_index(word: &str) -> bool {
    word.trim_start_matches('#').parse::<i64>().is_ok()
}

/// A parallel call or `forceScript` skips the entry point.
fn first(script: Script<'_>) -> Option<Command<'_>> {
    let entry = script.entry_point()?;
    Some(entry.successor(false).filter(|next| next.opcode() != Some(Opcode::End)).unwrap_or(entry))
}

fn at_script(view: View, script: Script) -> (Target, String) {
    let map = view.library.install.sources();
    let heading = map.and_then(|map| Some(map.quote(map.lines_of(script)?.heading?)));
    (Target::Scripts(vec![script.id()]), heading.unwrap_or_else(|| path_of(view, script.node)))
}

fn at_command<'d: 's, 's>(
    view: View<'d, 's>,
    script: Script<'d>,
    index: &str,
) -> Result<(Target, String)> {
    let number = index.trim_start_matches('#').parse::<u16>().ok();
    let command = number.and_then(|number| script.child::<xrc::Command>(number));
    let Some(command) = command.filter(|command| command.opcode() != Some(Opcode::End)) else {
        let listing = super::decompiler::Printer::live(view).flat_listing(script);
        let listing = listing.trim_end();
        return Err(Error::not_found(format!(
            "`{index}` is no command to stop at; the script is:\n{listing}"
        )));
    };
    // Its operands have no names while its location is not loaded.
    let place = format!("{} #{}", path_of(view, script.node), command.index);
    Ok((Target::Commands(vec![command.id()]), place))
}

fn on_entering(view: View, location: TreeId) -> Result<(Target, String)> {
    let tree = view.library.load(location)?;
    let name = path_of(view, tree.root());
    // The compiler adds scripts that put a place's actors on their spots.
    let map = view.library.install.sources();
    let is_authors = |script: &Script| map.is_none_or(|map| map.scripts.contains_key(&script.id()));
    let scripts = tree.all().filter(|script| suits(*script, Occasion::Enter)).filter(is_authors);
    let ids: Vec<_> = scripts.map(|script| script.id()).collect();
    if ids.is_empty() {
        return Err(Error::not_found(format!("`{name}` has no script that runs on entering it")));
    }
    Ok((Target::Scripts(ids), format!("on entering {name}")))
}
