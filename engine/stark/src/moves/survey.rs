//! What each command of a game means for the search: whether it changes the state, and whether
//! it lets chance or timing do so.

use super::atlas::Atlas;
use super::flow::{self, Flow};
use super::watch::{Change, Watch, op_of, written};
use crate::format::opcode::{self, Op};
use crate::format::xrc;
use crate::state::{Caller, Wait};
use crate::tree::{Command, Id, PatTable, Script};
use crate::world::View;
use std::collections::{BTreeMap, BTreeSet};

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Effect {
    /// It is only seen or heard.
    #[default]
    None,
    /// It takes control from the player or gives it back.
    Control,
    /// It changes what makes a state.
    Story,
}

/// Something that the search does not go through in full.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Hazard {
    Chance,
    Timing,
}

#[derive(Clone, Copy, Default)]
pub struct Note {
    pub effect: Effect,
    /// The greatest effect of the commands that may follow.
    pub ahead: Effect,
    /// The story may go another way at this command, by a hazard.
    pub hazard: Option<Hazard>,
    /// Its script's position among the contents.
    pub script: Option<u32>,
}

pub struct Survey {
    pub atlas: Atlas,
    pub watch: Watch,
    notes: BTreeMap<Id, Note>,
    /// The greatest effect of each script that has any.
    scripts: BTreeMap<Id, Effect>,
    /// The scripts that have a command with a hazard.
    hazardous: BTreeSet<Id>,
}

impl Survey {
    pub fn new(atlas: Atlas, goals: impl Iterator<Item = (Id, i32)>) -> Self {
        let flows: Vec<_> = atlas.all().map(Flow::new).collect();
        let watch = Watch::survey(&atlas, &flows, goals);
        let mut rater = Rater { atlas: &atlas, watch: &watch, scripts: BTreeMap::new() };
        // A call has the effect of what it calls, so this goes round until nothing rises.
        while flows.iter().filter(|flow| rater.raise(flow)).count() > 0 {}
        let notes: BTreeMap<_, _> = flows.iter().flat_map(|flow| rater.notes(flow)).collect();
        let is_hazardous =
            |flow: &&Flow| flow.commands.iter().any(|it| notes[&it.id()].hazard.is_some());
        let hazardous = flows.iter().filter(is_hazardous).map(|flow| flow.script.id()).collect();
        let scripts = rater.scripts;
        Self { atlas, watch, notes, scripts, hazardous }
    }

    #[inline]
    pub fn note(&self, command: Id) -> Note {
        self.notes.get(&command).copied().unwrap_or_default()
    }

    pub fn effect(&self, script: Script) -> Effect {
        self.scripts.get(&script.id()).copied().unwrap_or_default()
    }

    pub fn is_hazardous(&self, script: Script) -> bool {
        self.hazardous.contains(&script.id())
    }

    /// Whether a script's enabled flag is part of a state.
    pub fn watches_flag(&self, script: Script) -> bool {
        self.effect(script) == Effect::Story || self.watch.switches(script)
    }

    /// The greatest effect that a running script can still have before it ends.
    pub fn ahead<'d: 's, 's>(&self, view: View<'d, 's>, script: Script<'d>) -> Effect {
        let state = view.get(script);
        let own = view.position(script).filter(|_| view.is_active(script)).map(|command| {
            let note = self.note(command.id());
            if state.wait.is_some() { note.ahead } else { note.ahead.max(note.effect) }
        });
        let of_caller = |caller: &Caller| match caller {
            Caller::Command(call) => self.note(*call).ahead,
            Caller::Dialog => Effect::Story,
        };
        own.map_or(Effect::None, |own| state.callers.iter().map(of_caller).fold(own, Effect::max))
    }
}

impl Watch {
    /// Whether it matters that a script is enabled, even if it has no effect itself.
    fn switches(&self, script: Script) -> bool {
        // While a default action can run, the hotspot's others cannot.
        let has_default = |table: PatTable| table.data.default_action != -1;
        self.tested.contains(&script.id()) || script.ancestor().is_some_and(has_default)
    }
}

/// Whether a script waits for time to pass, and not just for its next look at some condition.
pub fn takes_time<'d: 's, 's>(view: View<'d, 's>, script: Script<'d>) -> bool {
    match view.get(script).wait {
        None | Some(Wait::Dialog(_)) => false,
        Some(_) => !matches!(view.position(script).map(op_of), Some(Op::GameLoop { count: ..=1 })),
    }
}

struct Rater<'a> {
    atlas: &'a Atlas,
    watch: &'a Watch,
    scripts: BTreeMap<Id, Effect>,
}

impl Rater<'_> {
    /// Rates a script again, and says whether it rose.
    fn raise(&mut self, flow: &Flow) -> bool {
        let effect = flow.commands.iter().map(|it| self.effect(*it)).max().unwrap_or_default();
        effect > self.scripts.insert(flow.script.id(), effect).unwrap_or_default()
    }

    fn effect(&self, command: Command) -> Effect {
        use Op::*;
        let Self { atlas, watch, scripts } = self;
        let id = |reference| atlas.id_at(command, reference);
        let rating =
            |script| id(script).and_then(|id| scripts.get(&id).copied()).unwrap_or_default();
        let changes_story = match op_of(command) {
            ScriptCall { script, .. } => return rating(script),
            SetInteractiveMode { .. } | ScriptPauseSkippable { .. } => return Effect::Control,
            ScriptEnable { script, .. } | ScriptAbort { script, .. } => {
                let target = id(script).and_then(|id| atlas.find(id));
                rating(script) == Effect::Story || target.is_some_and(|it| watch.switches(it))
            }
            ItemEnable { item, .. } => {
                id(item).and_then(|id| atlas.find(id)).is_some_and(|it| watch.sees(it))
            }
            AnimSetFrame { anim, .. } => id(anim).is_some_and(|anim| watch.frames.contains(&anim)),
            LocationScrollTo { .. } | LocationScrollSet { .. } => command.tree.floor().is_none(),
            DialogCall { .. }
            | LocationGoTo { .. }
            | LocationGoToNewCd { .. }
            | Goto2DLocation { .. }
            | Exit2DLocation {}
            | GameEnd {}
            | LayerEnable { .. }
            | LayerGoTo { .. }
            | EnableFloorField { .. } => true,
            op => {
                written(op)
                    .and_then(|(it, _)| id(it))
                    .is_some_and(|it| watch.variables.contains_key(&it))
                    || atlas
                        .subject(command)
                        .is_some_and(|(it, change)| watch.follows(atlas, it, change))
            }
        };
        if changes_story { Effect::Story } else { Effect::None }
    }

    fn notes(&self, flow: &Flow) -> Vec<(Id, Note)> {
        let levels = [Effect::Story, Effect::Control]
            .map(|level| (level, flow.leading_to(|it| self.effect(it) == level)));
        let ahead = |command: Command| {
            levels
                .iter()
                .find(|(_, all)| all.contains_key(&command.id()))
                .map_or(Effect::None, |it| it.0)
        };
        // A dialog acts on what its condition's script leaves in a variable.
        let counts =
            |command: Command| flow.script.is_for_dialogs() || ahead(command) == Effect::Story;
        let sets_variable = |command: Command| {
            let variable =
                written(op_of(command)).and_then(|(it, _)| self.atlas.id_at(command, it));
            variable.is_some_and(|it| self.watch.read.contains(&it))
        };
        let stops = |command: Command| {
            let is_question = command.opcode().is_some_and(|it| it.flow() == opcode::Flow::Branch);
            self.effect(command) > Effect::None
                || sets_variable(command)
                || (is_question && self.hazard(command).is_none() && counts(command))
        };
        let decides = |command: Command| {
            if written(op_of(command)).is_some() {
                return self.effect(command) == Effect::Story
                    || (sets_variable(command) && counts(command));
            }
            let [no, yes] =
                [false, true].map(|answer| flow::first_stops(command.successor(answer), stops));
            counts(command) && (no != yes || no.len() > 1)
        };
        let script = self.atlas.number(flow.script.id());
        let note = |&command: &Command| {
            let hazard = self.hazard(command).filter(|_| decides(command));
            (
                command.id(),
                Note { effect: self.effect(command), ahead: ahead(command), hazard, script },
            )
        };
        flow.commands.iter().map(note).collect()
    }

    /// What the result of a command depends on, apart from the state.
    fn hazard(&self, command: Command) -> Option<Hazard> {
        use Op::*;
        let Self { atlas, watch, .. } = self;
        let is_other_actor = |reference| {
            let item =
                atlas.follow(command.node, reference).and_then(|node| node.typed::<xrc::Item>());
            item.is_some_and(|item| !atlas.is_player(atlas.identity(item)))
        };
        let is_timed = match op_of(command) {
            IsRandom { .. } | KnowledgeSetIntRandom { .. } => return Some(Hazard::Chance),
            IsAnimAtTime { .. }
            | IsAnimPlaying { .. }
            | IsAnimScriptItemReached { .. }
            | IsScriptActive { .. }
            | IsInventoryOpen {} => true,
            IsItemActivity { item, .. } => {
                !watch.follows(atlas, atlas.identity_at(command, item)?, Change::Look)
            }
            IsOnFloorField { item, .. } => is_other_actor(item),
            IsItemOnPlace { item, place } | IsItemNearPlace { item, place, .. } => {
                is_other_actor(item) || is_other_actor(place)
            }
            _ => false,
        };
        is_timed.then_some(Hazard::Timing)
    }
}
