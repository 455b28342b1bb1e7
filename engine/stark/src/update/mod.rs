//! Continues a save in another build of its game.
//!
//! A game built from sources has an [`Outline`], and its saves keep a copy. Where the two differ,
//! each old resource is matched with what it has become, by id or else by content. What lasts is
//! carried over, the place is set up afresh, and scripts go on from the matching command.

mod guess;
mod lasting;
mod likeness;
mod matching;
mod running;

pub use crate::outline::{Act, Build, Entry, Outline, Role};

use crate::format::xrc::{self, activity};
use crate::library::Library;
use crate::state::{self, LocationState, Position, Snapshot, State, Story};
use crate::tree::{Id, Script, Tree, TreeId};
use crate::world::{Host, Occasion, World, suits};
use matching::Matching;
use std::sync::Arc;
use wayfarer_core::{Error, Result};

/// What follows the snapshot in a save: the outline, and the state's `done_ahead`.
type Appendix<'a> = (&'a [u8], Vec<(Id, Id)>);

/// Adds to a snapshot what a later build needs to make sense of it. An empty outline stands for
/// that of the build which restores it.
pub fn append(snapshot: Vec<u8>, outline: &[u8], state: &State) -> Vec<u8> {
    let appendix: Appendix = (outline, state.done_ahead.clone());
    postcard::to_extend(&appendix, snapshot).expect("plain data always serialises")
}

/// The state that a save comes to in this build; `None` if it needs no change.
pub fn carry_over(
    library: &Library,
    host: &mut Host,
    snapshot: &mut Snapshot,
    appendix: &[u8],
) -> Result<Option<State>> {
    let Some(new) = &library.install.build else { return Ok(None) };
    let old = if appendix.is_empty() {
        guess::old_build(library, new, snapshot)
    } else {
        let (outline, done_ahead): Appendix = postcard::from_bytes(appendix)
            .map_err(|cause| Error::invalid(format!("its state is damaged: {cause}")))?;
        snapshot.state.to_mut().done_ahead = done_ahead;
        let is_other = !outline.is_empty() && outline != new.bytes;
        is_other.then(|| Build::read(outline.into())).transpose()?
    };
    let Some(old) = old else { return Ok(None) };
    halt_player(snapshot);
    let matching = Matching::new(&old, new);
    let mut state = outlasting(&matching, library, snapshot);
    let mut world = World::new(library, &mut state, host);
    world.load(TreeId::Static);
    set_scene(&mut world, &matching, snapshot)?;
    world.load_open_menu();
    Ok(Some(state))
}

/// Other walkers are put at their goal. The player would pass a zone that has a script.
fn halt_player(snapshot: &mut Snapshot) {
    let player = snapshot.state.story.player;
    for (tree, changes, _) in &mut snapshot.resident {
        for (key, item) in &mut changes.items {
            item.movement.take_if(|_| player == Some(Id { tree: *tree, key: *key }));
        }
    }
}

/// A state with no tree in memory and nothing going on.
fn outlasting(matching: &Matching, library: &Library, snapshot: &Snapshot) -> State {
    let old = &*snapshot.state;
    let resident = snapshot.resident.iter().map(|(id, changes, _)| (*id, changes));
    let stored = old.story.stored.iter().map(|(id, changes)| (*id, &**changes));
    let start = TreeId::Location(library.install.edition.first_level(), 0);
    let way_back =
        |&(tree, is_open): &(TreeId, bool)| (matching.tree(tree).unwrap_or(start), is_open);
    let story = Story {
        ticks: old.story.ticks,
        close_ups: old.story.close_ups.iter().map(way_back).collect(),
        ending: old.story.ending,
        acquired: old.story.acquired.clone(),
        diary: old.story.diary.clone(),
        stored: Arc::new(lasting::carry(matching, library, stored.chain(resident))),
        ..Story::default()
    };
    let mut ui = old.ui.clone();
    ui.tame();
    ui.action_menu = None;
    ui.options = state::Options::default();
    ui.video.take_if(|video| !library.has_video(&video.file));
    State { random: old.random.clone(), story, ui, ..State::new(0) }
}

fn set_scene(world: &mut World, matching: &Matching, snapshot: &Snapshot) -> Result<()> {
    let old = &*snapshot.state;
    let Some(stood) = old.story.location().or(old.story.destination) else { return Ok(()) };
    for tree in [TreeId::Root, TreeId::GLOBAL] {
        world.library.load(tree)?;
        world.load(tree);
    }
    let is_owned =
        |index: &u16| world.view().inventory_item(*index).is_some_and(|it| world.get(it).enabled);
    world.state.story.held = old.story.held.filter(is_owned);

    let destination = old.story.destination.and_then(|tree| matching.tree(tree));
    let Some(here) = old.story.location().and_then(|tree| matching.tree(tree)) else {
        // The player goes on to where they were bound, or back to where they came from.
        let back = world.state.story.close_ups.pop().map(|it| it.0);
        let before = old.story.visits.iter().filter(|it| **it != stood);
        let before = before.filter_map(|tree| matching.tree(*tree)).next_back();
        let start = TreeId::Location(world.library.install.edition.first_level(), 0);
        let is_scene =
            |tree: &TreeId| world.library.load(*tree).is_ok_and(|it| it.floor().is_some());
        let refuge = destination.or(back).or(before.filter(is_scene)).unwrap_or(start);
        world.library.load(refuge)?;
        world.request(refuge);
        world.switch_location();
        world.rescue_player();
        return Ok(());
    };
    let location = world.library.load(here)?;
    world.load(here);
    world.state.story.visits.push(here);
    let own = snapshot.resident.iter().find(|it| it.0 == stood).map(|it| it.2.clone());
    stay(world, matching, location, own.unwrap_or_default());

    for playing in old.sounds.iter().filter(|it| it.end_ms.is_none()) {
        world.find(matching.id(playing.sound)).into_iter().for_each(|sound| world.play(sound));
    }
    for (tree, changes, _) in &snapshot.resident {
        let is_idle =
            |it: &state::ScriptState| it.position == Position::Entry && it.callers.is_empty();
        for (key, script) in changes.scripts.iter().filter(|(_, script)| !is_idle(script)) {
            running::resume_script(world, matching, old, (Id { tree: *tree, key: *key }, script));
        }
    }
    running::resume_talk(world, matching, old);
    if let Some(destination) = destination {
        world.request(destination);
        world.state.story.entry = old.story.entry.as_ref().and_then(|entry| {
            let marker = matching.id(Id::of(&entry.bookmark))?;
            let bookmark = world.find::<xrc::Bookmark>(marker)?.address();
            Some(state::Entry { bookmark, direction: entry.direction })
        });
    }
    let had_control = old.story.interactive && world.state.story.interactive;
    world.state.story.interactive = had_control || !running::will_give_control(world.view());
    Ok(())
}

/// Sets up the place that the player is in, without running its `on enter` blocks again.
fn stay<'d>(world: &mut World<'d>, matching: &Matching, location: &'d Tree, old: LocationState) {
    use activity::{FIDGET, IDLE, RUN, TALK, WALK};
    let poses: Vec<_> = location.models().map(|it| (it, world.get(it).activity)).collect();
    world.enter(location);
    for (model, pose) in poses {
        if ![-1, IDLE, WALK, TALK, RUN, FIDGET].contains(&pose) {
            world.set_activity(model, pose);
        }
    }
    // Only the scripts that put new actors on their spots never run out of chapters.
    let places_actor = |script: &Script| {
        suits(*script, Occasion::Enter)
            && script.data.end_chapter == i32::MAX
            && script.name.starts_with(b"Place ")
            && matching.is_new(script.id())
    };
    location.all().filter(places_actor).for_each(|script| _ = world.offer(script, Occasion::Enter));
    world.rescue_player();
    let LocationState { sway, float, layer, .. } = old;
    let layer = matching.id(layer);
    world.tree_state(location).location =
        LocationState { sway, float, layer, ..Default::default() };
    world.snap_scroll(location);
}
