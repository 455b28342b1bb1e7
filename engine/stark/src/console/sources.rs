//! The author's own words in the console: ids, and lines such as `places/quay.script:12`.

use super::{names, say};
use crate::Stark;
use crate::format::xrc::{self, Kind};
use crate::source_map::{Line, Name, SourceMap};
use crate::tree::{Command, Id, Node, Tree, TreeId};
use crate::world::View;
use wayfarer_core::game::{After, Output};
use wayfarer_core::{Error, Result, typed};

fn map<'d>(view: View<'d, '_>) -> Result<&'d SourceMap> {
    match &view.library.install.source_map {
        Some(read) => read.as_ref().map_err(Clone::clone),
        None => Err(Error::not_found(format!(
            "this game has no source map ({}), which `wayfarer build` writes",
            SourceMap::FILE
        ))),
    }
}

pub(super) fn name_of<'d>(view: View<'d, '_>, resource: Id) -> Option<&'d Name> {
    view.library.install.sources()?.names.get(&resource)
}

/// The place that has this id.
pub(super) fn place(view: View, id: &str) -> Option<TreeId> {
    let mut locations = names::locations(view).into_iter().map(|(tree, _)| tree);
    locations.find(|&tree| view.library.install.calls(Id::root(tree), id))
}

/// The marker that `PLACE.MARKER` stands for.
pub(super) fn marker<'d>(view: View<'d, '_>, text: &str) -> Option<Node<'d>> {
    let (own, _) = text.split_once('.')?;
    let mut nodes = view.library.load(place(view, own)?).ok()?.nodes();
    nodes.find(|it| it.kind == Kind::BOOKMARK && view.library.install.calls(it.id(), text))
}

/// A `FILE:LINE` as it was typed.
#[derive(Clone, Copy)]
pub(super) struct TypedLine<'t> {
    file: &'t str,
    number: u32,
}

impl<'t> TypedLine<'t> {
    /// An address such as `Level:69/Script:2` has no dot.
    pub fn parse(text: &'t str) -> Option<Self> {
        let (file, number) = text.rsplit_once(':').filter(|(file, _)| file.contains('.'))?;
        Some(Self { file, number: number.parse().ok()? })
    }

    /// The line, and its first command in each script that has it. That is the nearest line which
    /// reads `text`, or else the first from this one on that has commands.
    pub fn resolve<'d>(self, view: View<'d, '_>, text: &str) -> Result<(Line, Vec<Command<'d>>)> {
        let map = map(view)?;
        let file = self.file_in(map)?;
        let scripts = map.scripts.iter();
        let starts = scripts.flat_map(|(id, lines)| lines.starts().map(move |start| (id, start)));
        let starts: Vec<_> = starts.filter(|(_, (_, line))| line.file == file).collect();
        let lines = || starts.iter().map(|(_, (_, line))| *line);
        let line = (lines().filter(|line| !text.is_empty() && map.text(*line) == text))
            .min_by_key(|line| line.number.abs_diff(self.number))
            .or_else(|| lines().filter(|line| line.number >= self.number).min())
            .ok_or_else(|| {
                let Self { file, number } = self;
                Error::not_found(format!("{file} has no statement on line {number} or after it"))
            })?;
        let mut commands = Vec::new();
        for (id, (index, _)) in starts.iter().filter(|(_, (_, own))| *own == line) {
            let script = view.library.load(id.tree)?.by_key(id.key).and_then(Node::typed);
            let script = script.filter(|script| map.lines_of(*script).is_some());
            commands.extend(script.and_then(|script| script.child::<xrc::Command>(*index)));
        }
        if commands.is_empty() {
            let place = map.place(line);
            return Err(Error::not_found(format!("a mod has replaced the script of {place}")));
        }
        Ok((line, commands))
    }

    /// The end of a path will do, and so will a longer path, as an editor copies it.
    fn file_in(self, map: &SourceMap) -> Result<u32> {
        let folded = |path: &str| format!("/{}", path.replace('\\', "/").to_lowercase());
        let wanted = folded(self.file);
        let paths = || (0..).zip(map.files.iter().map(|file| &file.path));
        let whole = paths().filter(|(_, path)| wanted.ends_with(&folded(path)));
        if let Some((file, _)) = whole.max_by_key(|(_, path)| path.len()) {
            return Ok(file);
        }
        let ending: Vec<_> = paths().filter(|(_, path)| folded(path).ends_with(&wanted)).collect();
        match ending[..] {
            [(file, _)] => Ok(file),
            [] => {
                let own_names = paths().filter_map(|(_, path)| path.rsplit('/').next());
                let known = paths().map(|(_, path)| path.as_str()).chain(own_names);
                let hint = typed::suggestion(self.file, known);
                Err(Error::not_found(format!("the sources have no file `{}`{hint}", self.file)))
            }
            _ => {
                let each: String = ending.iter().map(|(_, path)| format!("\n  {path}")).collect();
                Err(Error::invalid(format!("`{}` is ambiguous; give one of:{each}", self.file)))
            }
        }
    }
}

/// Each file with a statement, as the start of a `FILE:LINE`.
pub(super) fn files(view: View) -> Vec<String> {
    let files = view.library.install.sources().into_iter().flat_map(|map| &map.files);
    files.filter(|file| !file.texts.is_empty()).map(|file| format!("{}:", file.path)).collect()
}

/// The ids of the resources of a type: as they stand where they are in reach, and with `everywhere`
/// also with their scope.
pub(super) fn ids_of(view: View, kind: Kind, everywhere: bool) -> Vec<String> {
    let near = names::all(view, kind).filter_map(|node| name_of(view, node.id()));
    let mut ids: Vec<_> = near.map(|name| name.id.clone()).collect();
    if everywhere {
        each_named(view, true, |node, name| {
            ids.extend((node.kind == kind).then(|| name.to_string()))
        });
    }
    ids
}

fn each_named(view: View, everywhere: bool, mut visit: impl FnMut(Node, &Name)) {
    let install = &view.library.install;
    let Some(map) = install.sources() else { return };
    let mut search = |tree: &Tree| {
        for node in tree.nodes() {
            map.names.get(&node.id()).inspect(|name| visit(node, name));
        }
    };
    if everywhere {
        let listed = install.listed_trees().unwrap_or_default().into_iter();
        listed.filter_map(|(id, _)| install.tree(id).ok()).for_each(|tree| search(&tree));
    } else {
        view.ticked_trees().for_each(search);
    }
}

pub(super) fn list_ids(game: &mut Stark, arguments: &[&str], output: &mut Output) -> Result<After> {
    let (view, wanted) = (game.view(), arguments.join(" ").to_lowercase());
    let map = map(view)?;
    let mut lines = Vec::new();
    each_named(view, !wanted.is_empty() || view.location().is_none(), |node, name| {
        let (name, declared) = (name.to_string(), name.declared.map(|line| map.place(line)));
        if name.to_lowercase().contains(&wanted) {
            let (kind, declared) = (node.kind.to_string(), declared.unwrap_or_default());
            lines.push(format!("{name:<34} {kind:<14} {declared}").trim_end().to_owned());
        }
    });
    lines.sort();
    if lines.is_empty() {
        lines.push(format!("No id holds `{wanted}`"));
    }
    say(output, lines)
}
