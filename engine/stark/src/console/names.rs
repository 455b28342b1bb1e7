//! How a person names a resource: by its id in a listing, by its name, or by its address.

use super::sources::{self, TypedLine};
use crate::format::xrc::{self, Kind, Reference, Step};
use crate::tree::{Command, Node, Record, Script, Tree, TreeId, Typed, split};
use crate::world::View;
use wayfarer_core::{Error, Result, typed};

pub(super) fn name_of<'d: 's, 's>(view: View<'d, 's>, node: Node<'d>) -> String {
    one_line(view, node.typed().map_or(&node.entry.name, |table| view.table_name(table)))
}

/// A name as a step can hold it: with a space for each line break.
pub(super) fn one_line(view: View, name: &[u8]) -> String {
    view.library.install.decode(name).replace("\r\n", " ").replace(['\n', '\r', '\0'], " ")
}

/// The names of a resource and its ancestors, as in `Courtyard/Main/Keeper`.
pub fn path_of(view: View, node: Node) -> String {
    let lineage = std::iter::successors(Some(node), |node| node.parent());
    let mut names: Vec<_> = lineage.map(|node| view.library.install.decode(&node.name)).collect();
    names.reverse();
    names.join("/")
}

/// An address in the form that is easy to type: `Level:69/Location:0/Script:2`.
pub fn typed_address(node: Node) -> String {
    node.address()
        .0
        .iter()
        .map(|Step { kind, index }| format!("{kind}:{index}"))
        .collect::<Vec<_>>()
        .join("/")
}

/// What names a resource in other builds of its game too, wherever the player is.
pub(super) fn lasting(view: View, node: Node) -> String {
    match sources::name_of(view, node.id()) {
        Some(name) if name.scope.is_empty() => format!("game.{name}"),
        // Blocks may share a heading.
        Some(name) if !name.id.starts_with("on ") => name.to_string(),
        _ => typed_address(node),
    }
}

/// A command with its script, as in `Courtyard/Intro #4: soundPlay(SoundItemBell, 1)`, or its line
/// in the sources, as in `places/yard.script:7: play bell`.
pub fn describe_command<'d: 's, 's>(view: View<'d, 's>, command: Command<'d>) -> String {
    if let Some(line) = view.library.install.sources().and_then(|map| map.origin(command.node)) {
        return line;
    }
    let script = command.parent().map(|script| path_of(view, script)).unwrap_or_default();
    format!("{script} #{}: {}", command.index, super::decompiler::Printer::live(view).call(command))
}

/// Reads either form of an address.
fn parse_address(text: &str) -> Option<Reference> {
    let is_address = text.contains(':') || text.contains(" idx ");
    let words: Vec<_> = text
        .split([' ', '/', ':', '(', ')', ','])
        .filter(|word| !matches!(*word, "" | "idx"))
        .collect();
    let (steps, []) = words.as_chunks::<2>() else { return None };
    let step = |[kind, index]: &[&str; 2]| {
        Some(Step {
            kind: Kind::from_name(kind).or(kind.parse().ok().map(Kind))?,
            index: index.parse().ok()?,
        })
    };
    steps
        .iter()
        .map(step)
        .collect::<Option<_>>()
        .filter(|_| is_address && !steps.is_empty())
        .map(Reference)
}

/// The trees that ScummVM's listings cover.
pub(super) fn listed<'d: 's, 's>(view: View<'d, 's>, global: bool) -> Vec<&'d Tree> {
    if global { [view.global(), None] } else { [view.level(), view.location()] }
        .into_iter()
        .flatten()
        .collect()
}

/// Every resource of a type in the current trees; [`Kind::INVALID`] stands for any type.
pub(super) fn all<'d: 's, 's>(
    view: View<'d, 's>,
    kind: Kind,
) -> impl Iterator<Item = Node<'d>> + use<'d> {
    let menu = view.menu_tree().and_then(|id| view.resident(id)).filter(|_| kind == Kind::INVALID);
    let trees = [view.level(), view.location(), view.global(), menu].into_iter().flatten();
    trees.flat_map(Tree::nodes).filter(move |node| node.kind == kind || kind == Kind::INVALID)
}

/// Each location that the game lists, with its name.
pub(super) fn locations(view: View) -> Vec<(TreeId, String)> {
    let install = &view.library.install;
    let listed = install.listed_trees().unwrap_or_default().into_iter();
    listed
        .filter(|(id, _)| id.level() != *id)
        .map(|(id, name)| (id, install.decode(&name)))
        .collect()
}

/// The one resource with this address, name, id or end of a path of names, or the script that has
/// this line.
pub(super) fn find<'d: 's, 's>(view: View<'d, 's>, kind: Kind, text: &str) -> Result<Node<'d>> {
    let what = if kind == Kind::INVALID { "resource".into() } else { kind.to_string() };
    if let Some(address) = parse_address(text) {
        let node = split(TreeId::Root, &address)
            .and_then(|(id, steps)| view.library.load(id).ok()?.follow(steps));
        let node = node.filter(|node| node.kind == kind || kind == Kind::INVALID);
        return node.ok_or_else(|| Error::not_found(format!("there is no {what} at {address}")));
    }
    let line = TypedLine::parse(text).filter(|_| [Kind::SCRIPT, Kind::INVALID].contains(&kind));
    if let Some(line) = line
        && let Some(script) = line.resolve(view, "")?.1.into_iter().find_map(owner_of)
    {
        return Ok(script.node);
    }
    named(view, &Vec::from_iter(all(view, kind)), text)?.ok_or_else(|| {
        let known = all(view, kind).map(|node| name_of(view, node));
        let hint =
            typed::suggestion(text, sources::ids_of(view, kind, true).into_iter().chain(known));
        Error::not_found(format!("no {what} called `{text}` is in memory{hint}"))
    })
}

/// The one of these resources with this name, id in the sources or end of a path of names.
fn named<'d: 's, 's>(
    view: View<'d, 's>,
    among: &[Node<'d>],
    text: &str,
) -> Result<Option<Node<'d>>> {
    let (lower, suffix) = (text.to_lowercase(), format!("/{}", text.to_lowercase()));
    let matching = |test: &dyn Fn(Node<'d>) -> bool| {
        among.iter().copied().filter(|node| test(*node)).collect::<Vec<_>>()
    };
    let mut found = matching(&|node| name_of(view, node) == text);
    if found.is_empty() {
        found = matching(&|node| name_of(view, node).to_lowercase() == lower);
    }
    if found.is_empty() {
        found = matching(&|node| view.library.install.calls(node.id(), text));
    }
    if found.is_empty() && text.contains('/') {
        found =
            matching(&|node| format!("/{}", path_of(view, node).to_lowercase()).ends_with(&suffix));
    }
    // An item's parts often repeat its name, and it is the item that is meant.
    let outermost: Vec<_> = found
        .iter()
        .filter(|node| !found.iter().any(|other| other.descendants().any(|it| it == **node)))
        .collect();
    match outermost[..] {
        [node] => Ok(Some(*node)),
        [] => Ok(None),
        _ => {
            let each = outermost.iter().take(12).map(|&&node| {
                let id = sources::name_of(view, node.id()).map(|name| format!("  {name}"));
                format!(
                    "\n  {}  {}{}",
                    typed_address(node),
                    path_of(view, node),
                    id.unwrap_or_default()
                )
            });
            Err(Error::invalid(format!(
                "`{text}` is ambiguous; give a longer path or an address:{}",
                each.collect::<String>()
            )))
        }
    }
}

/// An id that is past the end of its listing, and the listing's length.
pub(super) struct BadId(pub i64, pub usize);

impl std::fmt::Display for BadId {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "Invalid index {}, only {} indices available", self.0 as i32, self.1)
    }
}

/// A resource by its id (`3`, or `g3` in the global level), or else as [`find`] takes it.
pub(super) fn select<'d: 's, 's, R: Record + 'd>(
    view: View<'d, 's>,
    text: &str,
) -> Result<Result<Typed<'d, R>, BadId>> {
    let number = text.strip_prefix('g').unwrap_or(text);
    if let Ok(id) = number.parse::<i64>() {
        let listing: Vec<_> =
            listed(view, number != text).into_iter().flat_map(Tree::all).collect();
        return Ok(usize::try_from(id)
            .ok()
            .and_then(|id| listing.get(id).copied())
            .ok_or(BadId(id, listing.len())));
    }
    let resource = find(view, R::KIND, text)?.typed();
    resource.map(Ok).ok_or_else(|| Error::unsupported(format!("`{text}` is of an unknown subtype")))
}

/// As [`select`], for Wayfarer's own commands, where a bad id is an error like any other.
pub(super) fn require<'d: 's, 's, R: Record + 'd>(
    view: View<'d, 's>,
    text: &str,
) -> Result<Typed<'d, R>> {
    select(view, text)?.map_err(Error::not_found)
}

/// As [`require`], but a name that is not in memory is looked for in the whole game, since a
/// breakpoint must be set before its location is entered.
pub(super) fn anywhere<'d: 's, 's, R: Record + 'd>(
    view: View<'d, 's>,
    text: &str,
) -> Result<Typed<'d, R>> {
    require(view, text).or_else(|error| {
        let listed = view.library.install.listed_trees()?.into_iter();
        let nodes = listed.filter_map(|(id, _)| view.library.load(id).ok()).flat_map(Tree::nodes);
        let nodes = Vec::from_iter(nodes.filter(|node| node.kind == R::KIND));
        named(view, &nodes, text)?.and_then(Node::typed).ok_or(error)
    })
}

/// The script that a command belongs to, whichever script is running it.
pub(super) fn owner_of(command: Command<'_>) -> Option<Script<'_>> {
    command.ancestor::<xrc::Script>()
}
