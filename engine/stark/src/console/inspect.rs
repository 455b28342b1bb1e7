//! Wayfarer's own commands for looking around inside a game.

use super::dump::Dumper;
use super::names::{self, describe_command, path_of, typed_address};
use super::{listings, say};
use crate::Stark;
use crate::format::xrc::{Kind, Payload};
use crate::state::{Caller, Wait};
use crate::tree::{Node, Script, Tree};
use crate::world::View;
use wayfarer_core::game::{After, Output};
use wayfarer_core::{Error, Result};

/// The speech, text or file name that a resource holds.
fn content(node: Node<'_>) -> &[u8] {
    match &node.entry.payload {
        Payload::Speech(speech) => &speech.text,
        Payload::Image(image) if image.text.is_empty() => &image.file,
        Payload::Image(image) => &image.text,
        Payload::Sound(sound) => &sound.file,
        Payload::Anim(anim) => &anim.file,
        Payload::Fmv(video) => &video.file,
        Payload::File(file) => file,
        _ => &[],
    }
}

pub(super) fn find(game: &mut Stark, arguments: &[&str], output: &mut Output) -> Result<After> {
    let (text, everywhere) = match arguments {
        [] => return Err(Error::invalid("give the text to search for")),
        [text @ .., "all"] if !text.is_empty() => (text.join(" ").to_lowercase(), true),
        text => (text.join(" ").to_lowercase(), false),
    };
    let (view, install) = (game.view(), &game.library.install);
    let mut search = |tree: &Tree| {
        for node in tree.nodes() {
            let content = install.decode(content(node));
            // An item's parts mostly bear its name, and a level lists its locations too.
            let is_repeat = node
                .parent()
                .map_or(node.kind == Kind::LOCATION && everywhere, |it| it.name == node.name);
            if content.to_lowercase().contains(&text) {
                output.line(format_args!(
                    "{}  {}: {content}",
                    typed_address(node),
                    path_of(view, node)
                ));
            } else if !is_repeat && install.decode(&node.name).to_lowercase().contains(&text) {
                output.line(format_args!("{}  {}", typed_address(node), path_of(view, node)));
            }
        }
    };
    if everywhere || view.location().is_none() {
        install
            .listed_trees()?
            .into_iter()
            .try_for_each(|(id, _)| install.tree(id).map(|tree| search(&tree)))?;
    } else {
        view.ticked_trees().for_each(search);
    }
    say(output, output.text.is_empty().then(|| format!("Nothing matches `{text}`")))
}

pub(super) fn show(game: &mut Stark, arguments: &[&str], output: &mut Output) -> Result<After> {
    let view = game.view();
    let node = names::find(view, Kind::INVALID, &arguments.join(" "))?;
    output.line(format_args!("{}  {}", typed_address(node), path_of(view, node)));
    if let Some(origin) = view.library.install.sources().and_then(|map| map.origin(node)) {
        output.line(format_args!("from {origin}"));
    }
    output.text += &Dumper::live(view).dump(node);
    Ok(After::Nothing)
}

pub(super) fn waiting(game: &mut Stark, _: &[&str], output: &mut Output) -> Result<After> {
    let view = game.view();
    if let Some(command) = game.debugger.stopped_at().and_then(|(_, command)| view.find(command)) {
        output.line(format_args!("Stopped before {}", describe_command(view, command)));
    }
    for script in view.awake_scripts().filter(|script| view.is_active(*script)) {
        let what = match (view.get(script).wait, listings::awaited(view, script)) {
            (Some(Wait::Movement(..)), Some(item)) => {
                format!("the movement of {}", path_of(view, item))
            }
            (_, Some(node)) => format!("the {} {}", node.kind, path_of(view, node)),
            (Some(Wait::Timer(ms)), _) => format!("{ms} ms"),
            (Some(Wait::TimerOrClick(ms)), _) => format!("{ms} ms or a click"),
            _ => "its next turn".into(),
        };
        output.line(format_args!("{} waits for {what}", path_of(view, script.node)));
        view.position(script)
            .into_iter()
            .for_each(|at| output.line(format_args!("  at {}", describe_command(view, at))));
        for from in callers(view, script).take(8) {
            output.line(format_args!("  called from {from}"));
        }
    }
    say(output, output.text.is_empty().then_some("No script is running"))
}

pub(super) fn backtrace(game: &mut Stark, _: &[&str], output: &mut Output) -> Result<After> {
    let view = game.view();
    let (script, command) = (game.debugger.stopped_at())
        .and_then(|(script, command)| view.find(script).zip(view.find(command)))
        .ok_or_else(|| Error::invalid("the game is not stopped; `waiting` lists its scripts"))?;
    output.line(describe_command(view, command));
    say(output, callers(view, script))
}

/// Innermost first.
fn callers<'d: 's, 's>(
    view: View<'d, 's>,
    script: Script<'d>,
) -> impl Iterator<Item = String> + use<'d, 's> {
    view.get(script).callers.iter().rev().filter_map(move |caller| match caller {
        Caller::Command(call) => view.find(*call).map(|call| describe_command(view, call)),
        Caller::Dialog => Some("a dialog".into()),
    })
}

pub(super) fn diary(game: &mut Stark, _: &[&str], output: &mut Output) -> Result<After> {
    let (diary, install) = (&game.state.story.diary, &game.library.install);
    let pages = diary.pages.iter().map(|page| format!("page: {}", install.decode(page)));
    let videos = diary.videos.iter().map(|video| format!("film: {}", install.decode(&video.title)));
    let talks = diary.conversations.iter().map(|talk| {
        format!(
            "conversation: {} (chapter {}, {} lines)",
            install.decode(&talk.title),
            talk.chapter,
            talk.lines.len()
        )
    });
    say(output, pages.chain(videos).chain(talks))
}

pub(super) fn which(game: &mut Stark, arguments: &[&str], output: &mut Output) -> Result<After> {
    if arguments.is_empty() {
        return Err(Error::invalid("give a file's path in the game, such as 45/00/00.xarc"));
    }
    let vfs =
        game.view().location().map_or(&game.library.install.vfs, |location| &location.files.vfs);
    say(output, vfs.explain(arguments.join(" ")).lines())
}

pub(super) fn show_floor(game: &mut Stark, arguments: &[&str], _: &mut Output) -> Result<After> {
    game.debugger.shows_floor = match arguments {
        [] => !game.debugger.shows_floor,
        ["on" | "1"] => true,
        ["off" | "0"] => false,
        _ => return Err(Error::invalid("give `on`, `off` or nothing")),
    };
    Ok(After::Nothing)
}
