//! Handles on the resources of a tree.

use super::{Entry, Id, NONE, Tree, TreeId, id};
use crate::format::opcode::Opcode;
use crate::format::xrc::{self, Kind, Payload, Reference, Step, subtype};
use std::ops::Deref;

/// A resource of any type.
#[derive(Clone, Copy)]
pub struct Node<'d> {
    pub tree: &'d Tree,
    pub entry: &'d Entry,
    pub(super) at: u32,
}

impl Deref for Node<'_> {
    type Target = Entry;

    fn deref(&self) -> &Entry {
        self.entry
    }
}

impl PartialEq for Node<'_> {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.entry, other.entry)
    }
}

impl<'d> Node<'d> {
    #[inline]
    pub fn id(self) -> Id {
        Id { tree: self.tree.id, key: self.key }
    }

    #[inline]
    pub fn typed<R: Record>(self) -> Option<Typed<'d, R>> {
        R::of(self.entry).map(|data| Typed { node: self, data })
    }

    #[inline]
    pub fn parent(self) -> Option<Self> {
        self.linked(self.entry.parent)
    }

    /// The nearest ancestor of a type.
    #[inline]
    pub fn ancestor<R: Record>(self) -> Option<Typed<'d, R>> {
        std::iter::successors(self.parent(), |node| node.parent()).find_map(Node::typed)
    }

    pub fn nodes(self) -> impl Iterator<Item = Node<'d>> + Clone {
        let within = move |at: u32| (at < self.end).then(|| self.tree.node(at));
        std::iter::successors(within(self.at + 1), move |child| within(child.end))
    }

    pub fn children_of(self, kind: Kind) -> impl Iterator<Item = Node<'d>> + Clone {
        self.nodes().filter(move |child| child.kind == kind)
    }

    /// The children of one type in file order; `nth` gives one by its ordinal.
    pub fn children<R: Record + 'd>(self) -> impl Iterator<Item = Typed<'d, R>> + Clone {
        self.nodes().filter_map(Node::typed)
    }

    /// The first child of a type and subtype.
    pub fn child_of(self, kind: Kind, subtype: u8) -> Option<Self> {
        self.children_of(kind).find(|child| child.subtype == subtype)
    }

    /// The first child of a type with a stored index.
    pub fn child_at(self, kind: Kind, index: impl TryInto<u16>) -> Option<Self> {
        let step = Step { kind, index: index.try_into().ok()? };
        self.tree.by_key(id::child_key(self.key, step, 0))
    }

    pub fn child<R: Record>(self, index: impl TryInto<u16>) -> Option<Typed<'d, R>> {
        self.child_at(R::KIND, index)?.typed()
    }

    /// All beneath it, parents first.
    pub fn descendants(self) -> impl Iterator<Item = Node<'d>> {
        (self.at + 1..self.end).map(move |at| self.tree.node(at))
    }

    /// Its position among its siblings of the same type.
    pub fn ordinal(self) -> usize {
        let position = |parent: Self| parent.children_of(self.kind).position(|it| it == self);
        self.parent().and_then(position).unwrap_or(0)
    }

    /// The path by which data would name it.
    pub fn address(self) -> Reference {
        let mut steps: Vec<_> = std::iter::successors(Some(self), |node| node.parent())
            .filter(|node| node.kind != Kind::ROOT)
            .map(|node| Step { kind: node.kind, index: node.index })
            .collect();
        if let TreeId::Location(index, _) = self.tree.id {
            steps.push(Step { kind: Kind::LEVEL, index });
        }
        steps.reverse();
        Reference(steps)
    }

    /// Its place among the resources of its tree that are ticked.
    #[inline]
    pub fn turn(self) -> Option<usize> {
        (self.entry.turn != NONE).then_some(self.entry.turn as usize)
    }

    #[inline]
    fn linked(self, at: u32) -> Option<Self> {
        (at != NONE).then(|| self.tree.node(at))
    }
}

/// A resource whose type is known, with its payload.
pub struct Typed<'d, R> {
    pub node: Node<'d>,
    pub data: &'d R,
}

impl<R> Clone for Typed<'_, R> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<R> Copy for Typed<'_, R> {}

impl<R> PartialEq for Typed<'_, R> {
    fn eq(&self, other: &Self) -> bool {
        self.node == other.node
    }
}

impl<'d, R> Deref for Typed<'d, R> {
    type Target = Node<'d>;

    fn deref(&self) -> &Node<'d> {
        &self.node
    }
}

impl<R> Typed<'_, R> {
    /// Its place in the table of states for its type.
    #[inline]
    pub fn slot(self) -> usize {
        self.node.entry.slot as usize
    }
}

/// The payload of one type of resource.
pub trait Record {
    const KIND: Kind;

    fn of(entry: &Entry) -> Option<&Self>;
}

macro_rules! records {
    ($($name:ident $kind:ident,)*) => {$(
        pub type $name<'d> = Typed<'d, xrc::$name>;

        impl Record for xrc::$name {
            const KIND: Kind = Kind::$kind;

            #[inline]
            fn of(entry: &Entry) -> Option<&Self> {
                match &entry.payload {
                    Payload::$name(record) => Some(record),
                    _ => None,
                }
            }
        }
    )*};
}

records! {
    Anim ANIM, AnimHierarchy ANIM_HIERARCHY, AnimScriptItem ANIM_SCRIPT_ITEM,
    AnimSoundTrigger ANIM_SOUND_TRIGGER, Bookmark BOOKMARK, Camera CAMERA, Command COMMAND,
    Dialog DIALOG, Floor FLOOR, FloorFace FLOOR_FACE, FloorField FLOOR_FIELD, Fmv FMV, Image IMAGE,
    Item ITEM, Knowledge KNOWLEDGE, Layer LAYER, Light LIGHT, LipSync LIP_SYNC, PatTable PAT_TABLE,
    Path PATH, Script SCRIPT, Scroll SCROLL, Sound SOUND, Speech SPEECH,
}

/// Types that have no payload record of their own.
macro_rules! markers {
    ($($name:ident $marker:ident $kind:ident,)*) => {$(
        pub struct $marker;
        pub type $name<'d> = Typed<'d, $marker>;

        impl Record for $marker {
            const KIND: Kind = Kind::$kind;

            fn of(entry: &Entry) -> Option<&Self> {
                (entry.kind == Self::KIND).then_some(&$marker)
            }
        }
    )*};
}

markers! {
    AnimScript AnimScriptRecord ANIM_SCRIPT,
    Label LabelRecord STRING,
    Mesh MeshRecord BONES_MESH,
    TextureSet TextureSetRecord TEXTURE_SET,
}

impl<'d> Script<'d> {
    /// The command at which it starts.
    #[inline]
    pub fn entry_point(self) -> Option<Command<'d>> {
        self.linked(self.links[0])?.typed()
    }

    /// Whether its enabled flag counts. Subroutines and dialog scripts are always enabled.
    pub fn can_be_disabled(self) -> bool {
        self.subtype != subtype::SCRIPT_SUBROUTINE && !self.is_for_dialogs()
    }

    pub fn is_for_dialogs(self) -> bool {
        self.subtype == subtype::SCRIPT_EVENT && self.data.mode == xrc::Script::MODE_DIALOG
    }
}

impl<'d> Command<'d> {
    #[inline]
    pub fn opcode(self) -> Option<Opcode> {
        Opcode::from_code(self.subtype)
    }

    /// The command that follows; after a branch, the one for this answer. Otherwise pass `false`.
    #[inline]
    pub fn successor(self, answer: bool) -> Option<Self> {
        self.linked(self.links[usize::from(answer)])?.typed()
    }
}

impl Item<'_> {
    pub fn is_template(self) -> bool {
        matches!(self.subtype, subtype::ITEM_GLOBAL_TEMPLATE | subtype::ITEM_LEVEL_TEMPLATE)
    }

    pub fn is_model(self) -> bool {
        self.subtype == subtype::ITEM_MODEL
    }

    pub fn is_inventory(self) -> bool {
        self.subtype == subtype::ITEM_INVENTORY
    }

    /// Whether it has a place on the floor: a prop or a model.
    pub fn is_actor(self) -> bool {
        matches!(
            self.subtype,
            subtype::ITEM_STATIC_PROP | subtype::ITEM_ANIMATED_PROP | subtype::ITEM_MODEL
        )
    }
}

impl<'d> Anim<'d> {
    /// The picture that an image anim shows as this frame.
    pub fn frame(self, frame: u32) -> Option<Image<'d>> {
        self.children_of(Kind::DIRECTION).next()?.child(frame)
    }

    /// The sound in this position of those that its script can play.
    pub fn sound(self, ordinal: u32) -> Option<Sound<'d>> {
        self.child_of(Kind::CONTAINER, subtype::CONTAINER_SOUNDS)?.children().nth(ordinal as usize)
    }

    pub fn script(self) -> Option<AnimScript<'d>> {
        self.children().next()
    }

    /// Whether it has a clock of its own; the others are stepped by their script.
    pub fn is_timed(self) -> bool {
        matches!(self.subtype, subtype::ANIM_SKELETAL | subtype::ANIM_VIDEO)
    }
}
