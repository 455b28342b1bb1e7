//! ScummVM's commands that print or extract and change nothing.

use super::decompiler::{Printer, decompile};
use super::dump::Dumper;
use super::{names, say, usage};
use crate::Stark;
use crate::format::asset::TextureSet;
use crate::format::xrc::{self, Kind, Payload};
use crate::state::Wait;
use crate::tree::{Node, Record, Script, Tree, TreeId, Typed};
use crate::world::View;
use wayfarer_core::Result;
use wayfarer_core::game::{After, Output};
use wayfarer_core::gfx::Alpha;

pub(super) fn location(game: &mut Stark, arguments: &[&str], output: &mut Output) -> Result<After> {
    match game.state.story.location() {
        Some(TreeId::Location(level, own)) if arguments.is_empty() => {
            say(output, [format!("location: {level:02x} {own:02x}")])
        }
        _ => usage(output, "Display the current location", "location"),
    }
}

pub(super) fn chapter(game: &mut Stark, arguments: &[&str], output: &mut Output) -> Result<After> {
    if !arguments.is_empty() {
        return usage(output, "Display the current chapter", "chapter");
    }
    say(output, [format!("chapter: {}", game.view().chapter())])
}

/// Prints the line of each level and location, and lets `visit` add to it.
fn each_archive(
    game: &Stark,
    output: &mut Output,
    mut visit: impl FnMut(TreeId, &mut Output) -> Result<()>,
) -> Result<After> {
    let install = &game.library.install;
    for (id, name) in install.listed_trees()? {
        output.line(format_args!(
            "{} - {}",
            install.decode(&install.archive_path(id)?),
            install.decode(&name)
        ));
        visit(id, output)?;
    }
    Ok(After::Nothing)
}

pub(super) fn list_locations(game: &mut Stark, _: &[&str], output: &mut Output) -> Result<After> {
    each_archive(game, output, |_, _| Ok(()))
}

/// The resources of a listing, each with its id.
fn listing<'d: 's, 's, R: Record + 'd>(
    view: View<'d, 's>,
    arguments: &[&str],
) -> Vec<(String, Typed<'d, R>)> {
    let global = arguments == ["global"];
    let resources = names::listed(view, global).into_iter().flat_map(Tree::all);
    resources
        .enumerate()
        .map(|(id, resource)| (format!("{}{id}", if global { "g" } else { "" }), resource))
        .collect()
}

/// The resource that a script waits for, if that is not a timer.
pub(super) fn awaited<'d: 's, 's>(view: View<'d, 's>, script: Script<'d>) -> Option<Node<'d>> {
    use Wait::*;
    match view.get(script).wait? {
        Dialog(id)
        | Speech(id)
        | Sound(id)
        | Scroll(id)
        | Video(id)
        | Anim(id)
        | Movement(id, _) => view.resident(id.tree)?.by_key(id.key),
        Timer(_) | TimerOrClick(_) => None,
    }
}

pub(super) fn list_scripts(
    game: &mut Stark,
    arguments: &[&str],
    output: &mut Output,
) -> Result<After> {
    let view = game.view();
    for (id, script) in listing::<xrc::Script>(view, arguments) {
        output.line(format_args!(
            "{id}: {} - enabled: {}",
            names::name_of(view, script.node),
            u8::from(view.is_enabled(script))
        ));
        if let Some(node) = awaited(view, script) {
            output.line(format_args!(
                ", waiting for: {} ({})",
                names::name_of(view, node),
                node.kind
            ));
        } else if let Some(Wait::Timer(_) | Wait::TimerOrClick(_)) = view.get(script).wait {
            output.line(", paused");
        }
        output.line("");
    }
    Ok(After::Nothing)
}

pub(super) fn list_animations(
    game: &mut Stark,
    arguments: &[&str],
    output: &mut Output,
) -> Result<After> {
    let view = game.view();
    say(
        output,
        listing::<xrc::Anim>(view, arguments).into_iter().map(|(id, anim)| {
            let owner = anim
                .ancestor::<xrc::Item>()
                .map(|item| names::name_of(view, item.node))
                .unwrap_or_default();
            format!(
                "{id}: {owner} - {} - in use: {}",
                names::name_of(view, anim.node),
                u8::from(view.get(anim).users > 0)
            )
        }),
    )
}

pub(super) fn list_inventory_items(
    game: &mut Stark,
    _: &[&str],
    output: &mut Output,
) -> Result<After> {
    let view = game.view();
    say(
        output,
        view.inventory_items().enumerate().map(|(id, item)| {
            format!(
                "Item {id}: {}{}",
                names::name_of(view, item.node),
                if view.get(item).enabled { " (enabled)" } else { "" }
            )
        }),
    )
}

pub(super) fn dump_knowledge(
    game: &mut Stark,
    arguments: &[&str],
    output: &mut Output,
) -> Result<After> {
    let view = game.view();
    output.text.extend(
        listing::<xrc::Knowledge>(view, arguments)
            .iter()
            .map(|(_, it)| Dumper::live(view).dump(it.node)),
    );
    Ok(After::Nothing)
}

fn dump_tree(
    game: &Stark,
    id: Option<TreeId>,
    otherwise: &str,
    output: &mut Output,
) -> Result<After> {
    match id.and_then(|id| game.view().resident(id)) {
        Some(tree) => output.text += &Dumper::live(game.view()).dump(tree.root()),
        None => output.line(otherwise),
    }
    Ok(After::Nothing)
}

const NO_LOCATION: &str = "Locations have not been loaded";

pub(super) fn dump_root(game: &mut Stark, _: &[&str], output: &mut Output) -> Result<After> {
    dump_tree(game, Some(TreeId::Root), "The global root has not been loaded", output)
}

pub(super) fn dump_static(game: &mut Stark, _: &[&str], output: &mut Output) -> Result<After> {
    dump_tree(game, Some(TreeId::Static), NO_LOCATION, output)
}

pub(super) fn dump_global(game: &mut Stark, _: &[&str], output: &mut Output) -> Result<After> {
    dump_tree(game, Some(TreeId::GLOBAL), NO_LOCATION, output)
}

pub(super) fn dump_level(game: &mut Stark, _: &[&str], output: &mut Output) -> Result<After> {
    dump_tree(game, game.state.story.location().map(TreeId::level), NO_LOCATION, output)
}

pub(super) fn dump_location(game: &mut Stark, _: &[&str], output: &mut Output) -> Result<After> {
    dump_tree(game, game.view().menu_tree().or(game.state.story.location()), NO_LOCATION, output)
}

pub(super) fn decompile_script(
    game: &mut Stark,
    arguments: &[&str],
    output: &mut Output,
) -> Result<After> {
    let view = game.view();
    let selected =
        arguments.first().map(|script| names::select::<xrc::Script>(view, script)).transpose()?;
    let Some(script) = selected.and_then(|script| script.map_err(|bad| output.line(bad)).ok())
    else {
        return usage(
            output,
            "Decompile a script. Use listScripts to get an id",
            "decompileScript [id]",
        );
    };
    let (decompiled, mut printer) = (decompile(script), Printer::live(view));
    if let Some(reason) = &decompiled.failure {
        output.line(format_args!("Decompilation failure: {reason}"));
    }
    let id = listing::<xrc::Script>(view, &[]).into_iter().find(|(_, listed)| *listed == script);
    let id = id.map_or_else(|| names::typed_address(script.node), |(id, _)| id);
    output.line(format_args!("Script {id} - {}:", names::name_of(view, script.node)));
    // ScummVM prints the structure that it has just found to be wrong.
    output.text += &if decompiled.failure.is_some() {
        printer.flat_listing(script)
    } else {
        printer.listing(&decompiled)
    };
    Ok(After::Nothing)
}

pub(super) fn test_decompiler(game: &mut Stark, _: &[&str], output: &mut Output) -> Result<After> {
    let (install, mut sound, mut total) = (&game.library.install, 0, 0);
    each_archive(game, output, |id, output| {
        for script in install.tree(id)?.all::<xrc::Script>() {
            let failure = decompile(script).failure;
            (sound, total) = (sound + usize::from(failure.is_none()), total + 1);
            output.line(format_args!(
                "{} - {}: {}",
                script.index,
                install.decode(&script.name),
                failure.as_deref().unwrap_or("OK")
            ));
        }
        Ok(())
    })?;
    say(output, [format!("Successfully decompiled {sound} scripts out of {total}")])
}

pub(super) fn dump_archive(
    game: &mut Stark,
    arguments: &[&str],
    output: &mut Output,
) -> Result<After> {
    let [path] = arguments else {
        output.line("Extract all the files from a game archive");
        let folder =
            "The destination folder, named 'dump', is in the location Wayfarer was launched from";
        return usage(output, folder, "dumpArchive [path to archive]");
    };
    let install = &game.library.install;
    let Some(archive) = install.vfs.open_archive(path)? else {
        return say(output, [format!("Can't open archive with name '{path}'")]);
    };
    for member in archive.members() {
        let name = install.decode(member.name());
        output.line(format_args!("Extracted '{name}'"));
        output.files.push((vec!["dump".into(), name], member.read()?));
    }
    Ok(After::Nothing)
}

pub(super) fn extract_all_textures(
    game: &mut Stark,
    _: &[&str],
    output: &mut Output,
) -> Result<After> {
    let install = &game.library.install;
    each_archive(game, output, |id, output| {
        let tree = install.tree(id)?;
        for set in tree.nodes().filter(|node| node.kind == Kind::TEXTURE_SET) {
            let Payload::File(file) = &set.payload else { continue };
            for (name, levels) in tree.files.parse(file, TextureSet::read)?.pictures() {
                let stem = name.strip_suffix(".bmp").unwrap_or(name);
                let path = vec!["dump".into(), install.decode(file), format!("{stem}.png")];
                if let Some(picture) =
                    levels.first().filter(|_| output.files.iter().all(|(known, _)| *known != path))
                {
                    output.files.push((path, picture.to_png(Alpha::Straight)?));
                }
            }
        }
        Ok(())
    })
}
