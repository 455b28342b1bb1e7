//! The key of a state: a digest of all in it that a script can test or that decides a move.
//!
//! It is the same whether a tree is resident or stored, and whatever the clocks show.

use super::flow;
use super::survey::{Effect, Survey, takes_time};
use super::watch::{Change, Spot};
use crate::format::xrc::{self, Payload};
use crate::state::{Changes, DialogState, ItemState, Stateful};
use crate::tree::{Dialog, Id, Item, Node, Script, Tree, Typed};
use crate::world::{Place, View};
use glam::Vec3;
use serde::Serialize;
use wayfarer_core::hash;

/// A game that leaves close-ups by another way than back piles them up without end.
const CLOSE_UPS: usize = 4;

pub fn digest(value: impl Serialize) -> u64 {
    hash::of_bytes(&postcard::to_stdvec(&value).expect("plain data always serialises"))
}

/// Sums the digests of what `seen` makes of each state, where that differs from the data.
fn sum<'d, R: Stateful + 'd, S: Serialize + PartialEq>(
    tree: &'d Tree,
    changes: &[(u64, R::State)],
    seen: impl Fn(Typed<'d, R>, &R::State) -> S,
) -> u64 {
    let one = |(key, state): &(u64, R::State)| {
        let resource: Typed<R> = tree.by_key(*key)?.typed()?;
        let now = seen(resource, state);
        (now != seen(resource, &R::table(&tree.initial)[resource.slot()]))
            .then(|| digest((resource.id(), now)))
    };
    changes.iter().filter_map(one).fold(0, u64::wrapping_add)
}

impl Survey {
    pub fn key(&self, view: View) -> u64 {
        let (state, story) = (view.state, &view.state.story);
        let resident = state.resident.iter().filter_map(|own| {
            let tree = self.atlas.tree(own.id)?;
            Some(self.tree_key(view, tree, &own.tables.changes(&tree.initial)))
        });
        let stored = story
            .stored
            .iter()
            .filter_map(|(id, changes)| Some(self.tree_key(view, self.atlas.tree(*id)?, changes)));
        let trees = resident.chain(stored).fold(0, u64::wrapping_add);
        let scripts: Vec<_> =
            view.awake_scripts().filter_map(|it| self.progress(view, it)).collect();
        let close_ups: Vec<_> =
            story.close_ups.iter().rev().take(CLOSE_UPS).map(|it| it.0).collect();
        // Where there is a player, she can scroll the view by walking.
        let scene = view
            .location_state()
            .map(|own| (own.layer, story.player.is_none().then_some(own.scroll)));
        let standing = (self.spots_under_player(view), island(view));
        digest((trees, scripts, story.location(), close_ups, scene, standing, &story.talk.dialog))
    }

    fn tree_key(&self, view: View, tree: &Tree, changes: &Changes) -> u64 {
        let watch = &self.watch;
        let story = &view.state.story;
        let is_returned_to = story.location() != Some(tree.id)
            && (watch.reentered.contains(&tree.id)
                || story.close_ups.iter().any(|it| it.0 == tree.id));
        let keeps_player = is_returned_to
            && (watch.spots.contains_key(&tree.id)
                || changes.floors.iter().any(|it| it.1.edges.is_some()));
        [
            sum::<xrc::Item, _>(tree, &changes.items, |item, state| {
                self.item_key(view, item, state, keeps_player)
            }),
            sum::<xrc::Knowledge, _>(tree, &changes.knowledge, |variable, state| {
                watch
                    .variables
                    .get(&variable.id())
                    .map(|most| (state.boolean, state.integer.min(*most)))
            }),
            sum::<xrc::Script, _>(tree, &changes.scripts, |script, state| {
                state.enabled && self.watches_flag(script)
            }),
            sum::<xrc::Anim, _>(tree, &changes.anims, |anim, state| {
                watch.frames.contains(&anim.id()).then_some(state.frame)
            }),
            sum::<xrc::Layer, _>(tree, &changes.layers, |_, state| state.enabled),
            sum::<xrc::Floor, _>(tree, &changes.floors, |_, state| state.edges.clone()),
            sum::<xrc::Dialog, _>(tree, &changes.dialogs, used_replies),
        ]
        .into_iter()
        .fold(0, u64::wrapping_add)
    }

    fn item_key(&self, view: View, item: Item, state: &ItemState, keeps_player: bool) -> u64 {
        let Self { atlas, watch, .. } = self;
        let identity = atlas.identity(item);
        let is_placed = watch.follows(atlas, identity, Change::Position);
        let is_here = view.state.story.location() == Some(item.tree.id);
        digest((
            state.enabled && watch.sees(item),
            watch.follows(atlas, identity, Change::Look).then_some((
                state.activity,
                state.hierarchy,
                state.action,
            )),
            (is_placed || (keeps_player && atlas.is_player(identity))).then_some(state.face),
            (is_placed && watch.positions.contains(&identity)).then_some(state.position),
            (is_placed && is_here).then_some(state.point),
        ))
    }

    /// How far a running script has come, if that can matter.
    fn progress<'d: 's, 's>(&self, view: View<'d, 's>, script: Script<'d>) -> Option<u64> {
        let command = view.position(script).filter(|_| view.is_active(script))?;
        if self.ahead(view, script) == Effect::None && !self.watch.tested.contains(&script.id()) {
            return None;
        }
        // A loop that polls stops anywhere, but the same commands are ahead wherever that is.
        let ahead = match takes_time(view, script) {
            true => vec![command.id()],
            false => flow::closure([command], flow::successors).into_keys().collect(),
        };
        Some(digest((script.id(), ahead, &view.get(script).callers)))
    }

    /// The tests of the player's position that scripts make in the current location.
    pub fn spots(&self, view: View) -> impl Iterator<Item = Spot> {
        view.state
            .story
            .ticked_trees()
            .filter_map(|id| self.watch.spots.get(&id))
            .flatten()
            .copied()
    }

    /// Which of those tests hold at a place.
    pub fn spots_at(&self, view: View, place: Place) -> Vec<bool> {
        let holds = |spot| match spot {
            Spot::Field(field) => {
                let field = view.find::<xrc::FloorField>(field)?;
                Some(*field.data.faces.get(usize::try_from(place.face).ok()?)? != 0)
            }
            Spot::Near(at, distance) => {
                Some(place.position.distance(position_of(view, at)?) < distance as f32)
            }
            Spot::On(at) => Some(place.position == position_of(view, at)?),
        };
        self.spots(view).map(|spot| holds(spot).unwrap_or(false)).collect()
    }

    pub fn spots_under_player(&self, view: View) -> Vec<bool> {
        let Some(ItemState { position, face, .. }) = view.player().map(|player| view.get(player))
        else {
            return Vec::new();
        };
        self.spots_at(view, Place { position: *position, face: *face })
    }
}

/// Where a bookmark, an item or the start of a path lies.
pub fn position_of(view: View, id: Id) -> Option<Vec3> {
    let node: Node = view.resident(id.tree)?.by_key(id.key)?;
    let point = match &node.payload {
        Payload::Bookmark(bookmark) => bookmark.position,
        Payload::Path(path) => path.world_points.first()?.1.truncate(),
        _ => return Some(view.get(view.instance(node.typed()?)?).position),
    };
    Some(view.on_floor(point)?.position)
}

/// The first face of the part of the floor that the player can walk on.
fn island(view: View) -> Option<usize> {
    let (ground, edges) = view.ground()?;
    let face = usize::try_from(view.get(view.player()?).face)
        .ok()
        .filter(|face| *face < ground.floor.face_count())?;
    ground.floor.joined_faces(edges, face).iter().position(|joined| *joined)
}

/// A topic whose last reply repeats is the same before and after that has been used.
fn used_replies(dialog: Dialog, state: &DialogState) -> Vec<u32> {
    let used = state.used.iter().copied().chain(std::iter::repeat(0));
    let capped = |(topic, used): (&xrc::Topic, u32)| {
        used.min((topic.replies.len() as u32).saturating_sub((!topic.drop_when_used_up).into()))
    };
    dialog.data.topics.iter().zip(used).map(capped).collect()
}
