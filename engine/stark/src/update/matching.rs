//! Finds what each resource of an old build has become.

use super::likeness::{Partners, has_deed, pair_blocks, signature};
use crate::format::xrc::Kind;
use crate::outline::{Build, Entry};
use crate::state::Choice;
use crate::tree::{Id, TreeId};
use std::collections::BTreeMap;

pub struct Matching<'b> {
    pub old: &'b Build,
    pub new: &'b Build,
    partners: Partners,
    /// By new entry.
    is_taken: Vec<bool>,
}

/// What old and new entries must share to be paired; `None` leaves an entry out.
type Key<'k> = &'k dyn Fn(&Build, usize) -> Option<u64>;

impl<'b> Matching<'b> {
    pub fn new(old: &'b Build, new: &'b Build) -> Self {
        let partners = vec![None; old.entries.len()];
        let mut matching = Self { old, new, partners, is_taken: vec![false; new.entries.len()] };
        matching.join(0, 0);
        // Places come first, so that what is in a moved place is not sought elsewhere.
        matching.find_moved(&|build, at| {
            let entry = &build.entries[at];
            (entry.kind == Kind::LOCATION).then_some(entry.name.into())
        });
        for old in 0..old.entries.len() {
            if let Some(new) = matching.partners[old] {
                matching.join_by_index(old, new, true);
            }
        }
        matching.find_moved(&|build, at| {
            let entry = &build.entries[at];
            entry.is_named.then_some(entry.name.into())
        });
        matching.find_moved(&|build, at| {
            let (kind, content) = (build.entries[at].kind, build.content(at));
            let is_telling = kind == Entry::TOPIC || (kind == Kind::SCRIPT && !content.is_empty());
            is_telling.then(|| signature(&content))
        });
        matching
    }

    /// The old and the new entries among these that have no partner, by kind and key.
    fn group(
        &self,
        old: impl IntoIterator<Item = usize>,
        new: impl IntoIterator<Item = usize>,
        key: Key,
    ) -> Vec<[Vec<usize>; 2]> {
        let mut groups = BTreeMap::<_, [Vec<usize>; 2]>::new();
        let mut add = |side: usize, build: &Build, at: usize| {
            if let Some(key) = key(build, at) {
                groups.entry((build.entries[at].kind, key)).or_default()[side].push(at);
            }
        };
        old.into_iter()
            .filter(|&at| self.partners[at].is_none())
            .for_each(|at| add(0, self.old, at));
        new.into_iter().filter(|&at| !self.is_taken[at]).for_each(|at| add(1, self.new, at));
        groups.into_values().collect()
    }

    fn group_children(&self, old: usize, new: usize, key: Key) -> Vec<[Vec<usize>; 2]> {
        let [old, new] = [&self.old.children[old], &self.new.children[new]];
        self.group(old.iter().copied(), new.iter().copied(), key)
    }

    /// Pairs two entries, and all beneath them that has stayed there.
    fn join(&mut self, old: usize, new: usize) {
        if self.partners[old].is_some() || self.is_taken[new] {
            return;
        }
        self.partners[old] = Some(new);
        self.is_taken[new] = true;
        let name: Key = &|build, at| Some(build.entries[at].name.into());
        for [from, to] in self.group_children(old, new, name) {
            match (&from[..], &to[..]) {
                (&[from], &[to]) if !self.old.shares_name(from) => self.join(from, to),
                _ => self.join_alike(&from, &to),
            }
        }
        self.join_by_index(old, new, false);
        // A block may have been given an id.
        let script: Key = &|build, at| (build.entries[at].kind == Kind::SCRIPT).then_some(0);
        for [mut from, mut to] in self.group_children(old, new, script) {
            from.retain(|&at| !self.old.entries[at].is_named);
            to.retain(|&at| self.new.entries[at].is_named);
            self.join_alike(&from, &to);
        }
    }

    fn join_alike(&mut self, old: &[usize], new: &[usize]) {
        let contents = |build: &Build, entries: &[usize]| {
            entries.iter().map(|&at| build.content(at)).collect::<Vec<_>>()
        };
        let partners = pair_blocks(&contents(self.old, old), &contents(self.new, new));
        for (&from, partner) in old.iter().zip(partners) {
            partner.into_iter().for_each(|at| self.join(from, new[at]));
        }
    }

    /// Pairs the children that have kept their number under another name.
    fn join_by_index(&mut self, old: usize, new: usize, is_named: bool) {
        let index: Key = &|build, at| {
            let entry = &build.entries[at];
            (is_named || !entry.is_named).then_some(entry.index.into())
        };
        for [from, to] in self.group_children(old, new, index) {
            if let (&[from], &[to]) = (&from[..], &to[..])
                && (self.old.entries[from].is_pinned || self.new.entries[to].is_pinned)
            {
                self.join(from, to);
            }
        }
    }

    /// Pairs what is missing in one spot with what has turned up in one other.
    fn find_moved(&mut self, key: Key) {
        for [from, to] in self.group(0..self.old.entries.len(), 0..self.new.entries.len(), key) {
            if let (&[from], &[to]) = (&from[..], &to[..])
                && self.may_have_moved(from, to)
            {
                self.join(from, to);
            }
        }
    }

    /// A new place takes over nothing of a removed one, nor a new hotspot a removed one's remark.
    fn may_have_moved(&self, old: usize, new: usize) -> bool {
        let (from, to) = (self.old.ids[old].tree, self.new.ids[new].tree);
        let entry = &self.old.entries[old];
        let has_stayed = self.partners[self.old.parent(old)] == Some(self.new.parent(new));
        let is_remark =
            entry.kind == Kind::SCRIPT && !entry.is_named && !has_deed(&self.old.content(old));
        let is_old_place = self.new.find(Id::root(to)).is_some_and(|at| self.is_taken[at]);
        let is_level = |tree: TreeId| tree.level() == tree;
        let is_between_known = (is_level(from) || self.tree(from).is_some()) && is_old_place;
        let is_in_reach = is_level(from) || is_level(to) || is_between_known;
        entry.kind == Kind::LOCATION || has_stayed || (is_in_reach && !is_remark)
    }

    pub fn entry(&self, old: usize) -> Option<usize> {
        self.partners[old]
    }

    pub fn is_new(&self, resource: Id) -> bool {
        self.new.find(resource).is_some_and(|at| !self.is_taken[at])
    }

    pub fn id(&self, old: impl Into<Option<Id>>) -> Option<Id> {
        Some(self.new.ids[self.entry(self.old.find(old.into()?)?)?])
    }

    pub fn tree(&self, old: TreeId) -> Option<TreeId> {
        Some(self.id(Id::root(old))?.tree)
    }

    /// The menu that now has a reply, and its position there.
    pub fn choice(&self, dialog: Id, choice: Choice) -> Option<(Id, Choice)> {
        let topic = *self.old.children[self.old.find(dialog)?].get(choice.topic)?;
        let reply = self.entry(*self.old.children[topic].get(choice.reply)?)?;
        let topic = self.new.parent(reply);
        let position = |entry: usize| self.new.entries[entry].index.into();
        let choice = Choice { topic: position(topic), reply: position(reply) };
        Some((self.new.ids[self.new.parent(topic)], choice))
    }
}
