//! Carries over what outlasts a visit to a place: variables, things, and what has been used up.

use super::matching::Matching;
use crate::floor::Edges;
use crate::format::xrc;
use crate::library::Library;
use crate::state::*;
use crate::tree::{Floor, Id, Item, Node, Tree, TreeId};
use std::collections::BTreeMap;
use std::sync::Arc;

/// The stored state of the new build's trees, from that of the old one's.
pub fn carry<'c>(
    matching: &Matching,
    library: &Library,
    old: impl Iterator<Item = (TreeId, &'c Changes)>,
) -> BTreeMap<TreeId, Arc<Changes>> {
    let mut trees = BTreeMap::<TreeId, Changes>::new();
    let mut zones = Vec::new();
    for (tree, changes) in old {
        macro_rules! carry {
            ($table:ident, $kept:expr) => {
                for (key, state) in &changes.$table {
                    if let Some(id) = matching.id(Id { tree, key: *key }) {
                        trees.entry(id.tree).or_default().$table.push((id.key, $kept(state)));
                    }
                }
            };
        }
        carry!(items, ItemState::clone);
        carry!(knowledge, KnowledgeState::clone);
        carry!(layers, LayerState::clone);
        carry!(lights, LightState::clone);
        carry!(floors, FloorState::clone);
        carry!(scripts, |it: &ScriptState| it.lasting(it));
        carry!(anims, |it: &AnimState| it.lasting(it));
        carry!(anim_scripts, |it: &AnimScriptState| it.lasting(it));
        carry!(hotspots, |it: &HotspotState| HotspotState { label: matching.id(it.label) });
        carry!(sounds, faded);
        for (key, state) in &changes.dialogs {
            carry_topics(matching, Id { tree, key: *key }, state, &mut trees);
        }
        for edges in changes.floors.iter().filter_map(|(_, floor)| floor.edges.as_ref()) {
            zones.extend(closed_zones(matching, tree, edges));
        }
    }
    for (id, changes) in &mut trees {
        // A library holds only a few trees at once.
        let library = Library::quiet(library.install.clone());
        if let Ok(tree) = library.load(*id) {
            fit(matching, &library, tree, &zones, changes);
        }
    }
    trees.into_iter().map(|(id, changes)| (id, Arc::new(changes))).collect()
}

fn faded(sound: &SoundState) -> SoundState {
    let (volume, pan) = sound.fade.map_or((sound.volume, sound.pan), |it| (it.volume, it.pan));
    SoundState { volume, pan, fade: None }
}

fn carry_topics(
    matching: &Matching,
    dialog: Id,
    state: &DialogState,
    trees: &mut BTreeMap<TreeId, Changes>,
) {
    let topics = matching.old.find(dialog).map_or(&[][..], |at| &matching.old.children[at]);
    for (topic, (&entry, &used)) in topics.iter().zip(&state.used).enumerate() {
        for reply in 0..matching.old.children[entry].len().min(used as usize) {
            let Some((menu, choice)) = matching.choice(dialog, Choice { topic, reply }) else {
                continue;
            };
            let dialogs = &mut trees.entry(menu.tree).or_default().dialogs;
            let used = match dialogs.iter().position(|(key, _)| *key == menu.key) {
                Some(at) => &mut dialogs[at].1.used,
                None => &mut dialogs.push_mut((menu.key, DialogState::default())).1.used,
            };
            used.resize(used.len().max(choice.topic + 1), 0);
            used[choice.topic] = used[choice.topic].max(choice.reply as u32 + 1);
        }
    }
}

/// A zone that was closed, by its new id.
struct Zone {
    id: Id,
    /// The edges of its floor are numbered as they were.
    is_unchanged: bool,
}

/// State has only the edges of a floor, so a zone counts as closed if most of its own are.
fn closed_zones(matching: &Matching, tree: TreeId, edges: &Edges) -> Vec<Zone> {
    let (old, flags) = (matching.old, edges.flags());
    let closed = |at: usize| {
        let (&count, own) = old.entries[at].edges.split_first()?;
        let shut = own.iter().filter(|&&edge| flags.get(edge as usize) == Some(&false)).count();
        let is_closed = count as usize == flags.len() && shut * 2 > own.len();
        let new = matching.entry(at).filter(|_| is_closed)?;
        let is_unchanged = matching.new.entries[new].edges == old.entries[at].edges;
        Some(Zone { id: matching.new.ids[new], is_unchanged })
    };
    (0..old.entries.len()).filter(|&at| old.ids[at].tree == tree).filter_map(closed).collect()
}

/// Brings the states of items and floors into line with the new data.
fn fit(matching: &Matching, library: &Library, tree: &Tree, zones: &[Zone], changes: &mut Changes) {
    let ground = tree.floor().and_then(|floor: Floor| library.ground(floor));
    let zones: Vec<_> = zones.iter().filter(|zone| zone.id.tree == tree.id).collect();
    let is_unchanged = !zones.is_empty() && zones.iter().all(|zone| zone.is_unchanged);
    for (_, state) in changes.floors.iter_mut().filter(|_| !is_unchanged) {
        let Some(ground) = ground else { continue };
        let mut edges = ground.all_open.clone();
        let fields = zones.iter().filter_map(|zone| tree.by_key(zone.id.key));
        for field in fields.filter_map(Node::typed::<xrc::FloorField>) {
            let faces = field.data.faces.iter().enumerate().filter(|(_, member)| **member != 0);
            faces.for_each(|(face, _)| ground.floor.set_face(&mut edges, face, false));
        }
        state.edges = (edges != ground.all_open).then_some(edges);
    }
    for (key, state) in &mut changes.items {
        let Some(item) = tree.by_key(*key).and_then(Node::typed::<xrc::Item>) else { continue };
        let was_placed = state.face >= 0;
        *state = item_state(matching, item, state);
        if let Some(ground) = ground.filter(|_| item.is_actor() && was_placed)
            && let Some(face) = ground.floor.face_at(&ground.all_open, state.position.truncate())
        {
            state.face = face as i32;
        }
    }
}

/// Where a picture lies, and at what depth, is for the new data to say.
fn item_state(matching: &Matching, item: Item, old: &ItemState) -> ItemState {
    let initial = ItemState::initial(item);
    let outfit = Outfit {
        mesh: matching.id(old.outfit.mesh),
        body: matching.id(old.outfit.body),
        face: matching.id(old.outfit.face),
    };
    // Nothing would send a walker on whom no script waits on its way again.
    let position = match old.movement.as_deref() {
        Some(Movement::Walk(walk)) if old.waiter.is_none() && !walk.steered => walk.goal,
        _ => old.position,
    };
    ItemState {
        enabled: old.enabled,
        activity: old.activity,
        shown_activity: old.activity,
        hierarchy: matching.id(old.hierarchy).or(initial.hierarchy),
        action: matching.id(old.action).filter(|_| !item.is_model()),
        stock: matching.id(old.stock).or(initial.stock),
        outfit: outfit.or(initial.outfit),
        position,
        heading: old.heading,
        ..initial
    }
}
