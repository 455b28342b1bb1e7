//! A save without an outline tells of an update only by no longer fitting the game.

use crate::format::opcode::Opcode;
use crate::format::xrc::{self, Argument, Kind};
use crate::library::Library;
use crate::outline::Build;
use crate::state::{Position, Snapshot, Wait};
use crate::tree::{Command, Id, TreeId};

/// Puts each waiting script on the command that it waits for. If the save did not fit as it was,
/// gives the build that it is taken to be of.
pub fn old_build(library: &Library, new: &Build, snapshot: &mut Snapshot) -> Option<Build> {
    let story = &snapshot.state.story;
    let trees = snapshot.resident.iter().map(|it| it.0).chain(story.stored.keys().copied());
    let missing: Vec<_> = trees.filter(|tree| !new.has_tree(*tree)).collect();
    let mut fits = missing.is_empty();
    for (_, changes, _) in &mut snapshot.resident {
        for (_, script) in &mut changes.scripts {
            let Position::At(command) = script.position else { continue };
            let found = waiting_command(library, new, command, script.wait);
            fits &= found.is_some_and(|(_, is_same)| is_same);
            script.position = found.map_or(script.position, |(position, _)| position);
        }
    }
    if fits {
        return None;
    }
    let mut old = new.clone();
    for tree in missing {
        let is_moved = |own: &TreeId| match (*own, tree) {
            (TreeId::Location(_, own), TreeId::Location(_, index)) => own == index && index != 0,
            _ => false,
        };
        let moved = new.ids.iter().map(|id| id.tree).find(is_moved);
        moved.into_iter().for_each(|moved| old.rename_tree(moved, tree));
    }
    Some(old)
}

/// The command that best fits a wait, the nearest if several do, and whether it is the saved one.
fn waiting_command(
    library: &Library,
    build: &Build,
    saved: Id,
    wait: Option<Wait>,
) -> Option<(Position, bool)> {
    let (script, stood) = build.locate(saved)?;
    let Some(wait) = wait else { return Some((Position::At(saved), true)) };
    let script = library.load(saved.tree).ok()?.by_key(build.ids[script].key)?;
    let rank = |it: &Command| Some((misfit(*it, wait)?, usize::from(it.index).abs_diff(stood)));
    let best = script.children::<xrc::Command>().filter_map(|it| Some((rank(&it)?, it.id()))).min();
    Some(best.map_or((Position::Nowhere, false), |(rank, id)| (Position::At(id), rank == (0, 0))))
}

/// 0 if a command gives this wait, 1 if it gives one of its kind.
fn misfit(command: Command, wait: Wait) -> Option<u8> {
    use Opcode::*;
    let opcode = command.opcode()?;
    let has = |name: &str| opcode.operands().iter().any(|it| it.name == name);
    let (kind, id) = match wait {
        Wait::Speech(id) => (Kind::SPEECH, id),
        Wait::Dialog(id) => (Kind::DIALOG, id),
        Wait::Sound(id) => (Kind::SOUND, id),
        Wait::Scroll(id) => (Kind::SCROLL, id),
        Wait::Video(id) => (Kind::FMV, id),
        Wait::Timer(_) | Wait::TimerOrClick(_) => {
            return (has("ms") || opcode == GameLoop).then_some(0);
        }
        Wait::Anim(_) => {
            return [PlayAnimation, PlayAnimScriptItem, ItemSetActivity]
                .contains(&opcode)
                .then_some(0);
        }
        Wait::Movement(..) => {
            return (has("place") || has("path") || has("direction")).then_some(0);
        }
    };
    command.data.arguments.iter().find_map(|argument| match argument {
        Argument::Reference(it) if it.kind() == Some(kind) => Some((Id::of(it) != Some(id)).into()),
        _ => None,
    })
}
