//! The states of one tree's resources: dense while it is resident, sparse when it is stored.

use super::parts::*;
use crate::format::xrc;
use crate::tree::{AnimScriptRecord, Node, Record, Tree, TreeId};
use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// A type of resource that has state.
pub trait Stateful: Record + Sized {
    type State: Part<Self>;

    fn table(tables: &Tables) -> &[Self::State];
    fn table_mut(tables: &mut Tables) -> &mut [Self::State];
}

macro_rules! tables {
    ($($table:ident: $record:ty => $state:ident,)*) => {
        /// One state for each resource that has any, by type and then in tree order.
        #[derive(Clone, Default)]
        pub struct Tables {
            $(pub $table: Vec<$state>,)*
            keys: Arc<Keys>,
        }

        /// The key of the resource behind each state.
        #[derive(Clone, Default)]
        struct Keys { $($table: Vec<u64>,)* }

        /// The states that differ from a tree's data, each with its resource's key.
        #[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
        pub struct Changes { $(pub $table: Vec<(u64, $state)>,)* }

        $(impl Stateful for $record {
            type State = $state;

            #[inline]
            fn table(tables: &Tables) -> &[$state] {
                &tables.$table
            }

            #[inline]
            fn table_mut(tables: &mut Tables) -> &mut [$state] {
                &mut tables.$table
            }
        })*

        impl Tables {
            /// Appends a resource's initial state, and returns its slot if it has one.
            pub fn add(&mut self, node: Node) -> Option<u32> {
                $(if let Some(resource) = node.typed::<$record>() {
                    self.$table.push($state::initial(resource));
                    Arc::make_mut(&mut self.keys).$table.push(node.id().key);
                    return Some(self.$table.len() as u32 - 1);
                })*
                None
            }

            pub fn changes(&self, initial: &Self) -> Changes {
                Changes { $($table: differing(&self.keys.$table, &self.$table, &initial.$table, |now, _| now.clone()),)* }
            }

            /// The changes that outlast unloading.
            pub fn lasting_changes(&self, initial: &Self) -> Changes {
                Changes { $($table: differing(&self.keys.$table, &self.$table, &initial.$table, Part::<$record>::lasting),)* }
            }

            /// Changes to resources that a rebuilt game no longer has are dropped.
            pub fn apply(&mut self, tree: &Tree, changes: &Changes) {
                $(for (key, state) in &changes.$table {
                    if let Some(resource) = tree.by_key(*key).and_then(Node::typed::<$record>) {
                        self.$table[resource.slot()] = state.clone();
                    }
                })*
            }
        }
    };
}

tables! {
    items: xrc::Item => ItemState,
    scripts: xrc::Script => ScriptState,
    knowledge: xrc::Knowledge => KnowledgeState,
    anims: xrc::Anim => AnimState,
    anim_scripts: AnimScriptRecord => AnimScriptState,
    layers: xrc::Layer => LayerState,
    floors: xrc::Floor => FloorState,
    lights: xrc::Light => LightState,
    hotspots: xrc::PatTable => HotspotState,
    dialogs: xrc::Dialog => DialogState,
    sounds: xrc::Sound => SoundState,
}

fn differing<S: PartialEq>(
    keys: &[u64],
    now: &[S],
    initial: &[S],
    kept: impl Fn(&S, &S) -> S,
) -> Vec<(u64, S)> {
    let changed = keys.iter().zip(now).zip(initial).filter(|((_, now), initial)| now != initial);
    changed
        .map(|((key, now), initial)| (*key, kept(now, initial), initial))
        .filter(|(_, kept, initial)| kept != *initial)
        .map(|(key, kept, _)| (key, kept))
        .collect()
}

/// The state of a tree that is in memory.
#[derive(Clone)]
pub struct TreeState {
    pub id: TreeId,
    pub tables: Tables,
    pub location: LocationState,
    /// One bit for each turn of the tree: whether that resource may have work in the next tick.
    /// A tick thus costs what is going on, not what exists. Waking too many is harmless.
    awake: Vec<u64>,
}

impl TreeState {
    pub fn new(tree: &Tree, changes: &Changes) -> Self {
        let mut tables = tree.initial.clone();
        tables.apply(tree, changes);
        let awake = vec![u64::MAX; tree.turn_count().div_ceil(64)];
        Self { id: tree.id, tables, location: LocationState::default(), awake }
    }

    #[inline]
    pub fn wake(&mut self, turn: usize) {
        self.awake[turn / 64] |= 1 << (turn % 64);
    }

    /// The turns of the resources that may have work.
    pub fn awake(&self) -> impl Iterator<Item = usize> {
        self.awake.iter().enumerate().flat_map(|(number, &word)| {
            let rests = std::iter::successors(Some(word), |rest| Some(rest & rest.wrapping_sub(1)));
            rests
                .take_while(|rest| *rest != 0)
                .map(move |rest| number * 64 + rest.trailing_zeros() as usize)
        })
    }

    /// Finds the first resource awake at or after a turn, and lets it sleep until woken again.
    #[inline]
    pub fn take_awake(&mut self, from: usize) -> Option<usize> {
        let mut passed = from % 64;
        for (number, word) in self.awake.iter_mut().enumerate().skip(from / 64) {
            let ahead = *word >> passed << passed;
            if ahead != 0 {
                *word &= !(1 << ahead.trailing_zeros());
                return Some(number * 64 + ahead.trailing_zeros() as usize);
            }
            passed = 0;
        }
        None
    }
}
