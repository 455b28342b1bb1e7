//! What the scripts of a game can test. Only that tells one state from another.

use super::atlas::Atlas;
use super::flow::Flow;
use crate::format::opcode::{self, Op};
use crate::format::xrc::{self, Kind, Reference, Reply};
use crate::tree::{Command, Id, Item, Node, Script, Tree, TreeId};
use std::collections::{BTreeMap, BTreeSet};

#[derive(Default)]
pub struct Watch {
    /// The variables that a script may read as an earlier move left them. Where one only ever
    /// rises, all values from the given one up are alike.
    pub variables: BTreeMap<Id, i32>,
    /// Those and the ones that a script sets just before it reads them.
    pub read: BTreeSet<Id>,
    /// The items and scripts whose flag or activity is tested, or that another script switches.
    pub tested: BTreeSet<Id>,
    /// By identity: the items whose activity is tested, and those whose position is.
    pub activities: BTreeSet<Id>,
    pub positions: BTreeSet<Id>,
    /// By identity: the items that can be clicked in some location.
    pub clickable: BTreeSet<Id>,
    /// By identity: the items that a repeating script moves or animates.
    pub restless: BTreeSet<Id>,
    /// The anims of clickable items whose frame a script sets.
    pub frames: BTreeSet<Id>,
    /// The tests of where the player stands, by the tree that they apply in.
    pub spots: BTreeMap<TreeId, BTreeSet<Spot>>,
    /// The locations in which the player may appear where she stood before.
    pub reentered: BTreeSet<TreeId>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Spot {
    Field(Id),
    Near(Id, i32),
    On(Id),
}

pub fn op_of(command: Command<'_>) -> Op<'_> {
    command.opcode().map_or(Op::DoNothing {}, |opcode| opcode.decode(command.data))
}

/// The variable that a command changes, and whether its old value is lost.
pub fn written(op: Op<'_>) -> Option<(&Reference, bool)> {
    use Op::*;
    match op {
        KnowledgeSetBoolean { variable, mode } => Some((variable, mode == 0 || mode == 1)),
        KnowledgeSetInteger { variable, .. }
        | KnowledgeSetIntRandom { variable, .. }
        | KnowledgeAssignBool { target: variable, .. }
        | KnowledgeAssignNegatedBool { target: variable, .. }
        | KnowledgeAssignInteger { target: variable, .. } => Some((variable, true)),
        KnowledgeAddInteger { variable, .. }
        | KnowledgeSubValue { target: variable, .. }
        | DiaryEnableEntry { page: variable } => Some((variable, false)),
        _ => None,
    }
}

/// The variable that a command reads, and the least value from which all are alike to it.
fn read(op: Op<'_>) -> Option<(&Reference, i32)> {
    use Op::*;
    match op {
        IsKnowledgeBooleanSet { variable }
        | KnowledgeAssignBool { source: variable, .. }
        | KnowledgeAssignNegatedBool { source: variable, .. } => Some((variable, 0)),
        IsKnowledgeIntegerInRange { variable, max: value, .. }
        | IsKnowledgeIntegerAbove { variable, value }
        | IsKnowledgeIntegerEqual { variable, value }
        | IsKnowledgeIntegerLower { variable, value } => Some((variable, value.saturating_add(1))),
        KnowledgeAssignInteger { source: variable, .. }
        | KnowledgeSubValue { amount: variable, .. }
        | AnimSetFrame { frame: variable, .. }
        | ScriptPause { ms: variable }
        | ScriptPauseRandom { ms: variable }
        | ScriptPauseSkippable { ms: variable } => Some((variable, i32::MAX)),
        _ => None,
    }
}

/// Whether nothing else can run between this command and the next.
fn is_instant(command: Command) -> bool {
    let is_question = command.opcode().is_some_and(|it| it.flow() == opcode::Flow::Branch);
    match op_of(command) {
        Op::WalkTo { .. } => false,
        Op::DoNothing {} | Op::End {} => true,
        op => is_question || written(op).is_some(),
    }
}

impl Atlas {
    pub fn id_at(&self, from: Command, reference: &Reference) -> Option<Id> {
        self.follow(from.node, reference).map(Node::id)
    }

    /// The identity of the item that a reference names, or that owns what it names.
    pub fn identity_at(&self, from: Command, reference: &Reference) -> Option<Id> {
        let node = self.follow(from.node, reference)?;
        Some(self.identity(node.typed().or_else(|| node.ancestor())?))
    }

    /// The identity of the item that a command moves, or else whose look it changes.
    pub fn subject(&self, command: Command) -> Option<(Id, Change)> {
        use Op::*;
        let (subject, change) = match op_of(command) {
            Item3DPlaceOn { item, .. }
            | Item3DWalkTo { item, .. }
            | Item3DRunTo { item, .. }
            | Item3DSetWalkTarget { item, .. }
            | Item3DFollowPath { item, .. }
            | Item2DFollowPath { item, .. }
            | ItemAnimFollowPath { anim: item, .. } => (item, Change::Position),
            ItemSetActivity { item, .. }
            | UseAnimHierarchy { hierarchy: item }
            | PlayAnimation { anim: item, .. }
            | PlayAnimScriptItem { step: item, .. } => (item, Change::Look),
            _ => return None,
        };
        Some((self.identity_at(command, subject)?, change))
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Change {
    Position,
    Look,
}

impl Watch {
    /// `goals` are variables that the search itself tests, each with a value as in `variables`.
    pub fn survey(atlas: &Atlas, flows: &[Flow], goals: impl Iterator<Item = (Id, i32)>) -> Self {
        let mut watch = Self::default();
        let chapter = atlas.tree(TreeId::GLOBAL).and_then(Tree::chapter);
        for (variable, ceiling) in goals.chain(chapter.map(|it| (it.id(), i32::MAX))) {
            watch.note_variable(variable, ceiling);
        }
        let clickable = atlas.all().filter(|item: &Item| item.data.clickable);
        watch.clickable = clickable.map(|item| atlas.identity(item)).collect();
        let mut ceilings = Vec::new();
        for flow in flows {
            let repeats = flow.repeats();
            for &command in &flow.commands {
                ceilings.extend(watch.note_reading(atlas, flow, command));
                ceilings.extend(
                    falls(op_of(command))
                        .and_then(|it| atlas.id_at(command, it))
                        .map(|id| (id, i32::MAX)),
                );
                watch.note_test(atlas, flow.script, command);
                watch.restless.extend(atlas.subject(command).filter(|_| repeats).map(|it| it.0));
            }
        }
        for dialog in atlas.all::<xrc::Dialog>() {
            let replies = dialog.data.topics.iter().flat_map(|topic| &topic.replies);
            replies.for_each(|reply| _ = watch.note_condition(atlas, dialog.node, reply));
        }
        for (variable, ceiling) in ceilings {
            watch.variables.entry(variable).and_modify(|own| *own = ceiling.max(*own));
        }
        watch
    }

    /// Whether it can matter to play that an item is shown or not.
    pub fn sees(&self, item: Item) -> bool {
        item.data.clickable
            || item.is_model()
            || item.is_inventory()
            || self.tested.contains(&item.id())
            || item.descendants().any(|node| node.kind == Kind::SCRIPT)
    }

    /// Whether it can matter to play where the item with this identity is, or which anim it shows.
    pub fn follows(&self, atlas: &Atlas, identity: Id, change: Change) -> bool {
        let is_figure =
            atlas.find(identity).is_some_and(|it: Item| it.is_model() || it.is_template());
        let is_clickable = self.clickable.contains(&identity);
        !self.restless.contains(&identity)
            && !atlas.is_player(identity)
            && match change {
                Change::Position => is_figure || is_clickable || self.positions.contains(&identity),
                Change::Look => !is_figure && (is_clickable || self.activities.contains(&identity)),
            }
    }

    fn note_variable(&mut self, variable: Id, ceiling: i32) {
        let own = self.variables.entry(variable).or_insert(ceiling);
        *own = ceiling.max(*own);
        self.read.insert(variable);
    }

    fn note_reading<'d>(
        &mut self,
        atlas: &Atlas,
        flow: &Flow<'d>,
        command: Command<'d>,
    ) -> Option<(Id, i32)> {
        let (reference, ceiling) = read(op_of(command))?;
        let variable = atlas.id_at(command, reference)?;
        self.read.insert(variable);
        if !is_set_before(atlas, flow, flow.before(command), variable) {
            self.note_variable(variable, ceiling);
        }
        Some((variable, ceiling))
    }

    fn note_condition(&mut self, atlas: &Atlas, dialog: Node, reply: &Reply) -> Option<()> {
        let subject = atlas.follow(dialog, &reply.subject)?.id();
        let script = atlas.follow(dialog, &reply.condition_script).and_then(Node::typed);
        let flow =
            script.filter(|_| reply.condition == Reply::IF_KNOWLEDGE_AFTER_SCRIPT).map(Flow::new);
        match reply.condition {
            Reply::ALWAYS | Reply::IF_NOTHING_ELSE => {}
            Reply::IF_ITEM_ENABLED => _ = self.tested.insert(subject),
            _ if flow.is_some_and(|it| is_set_before(atlas, &it, it.ends(), subject)) => {
                self.read.insert(subject);
            }
            _ => self.note_variable(subject, 0),
        }
        Some(())
    }

    fn note_test(&mut self, atlas: &Atlas, owner: Script, command: Command) -> Option<()> {
        use Op::*;
        let id = |reference| atlas.id_at(command, reference);
        let identity = |reference| atlas.identity_at(command, reference);
        match op_of(command) {
            IsItemEnabled { item: it }
            | IsScriptEnabled { script: it }
            | IsScriptActive { script: it } => {
                self.tested.insert(id(it)?);
            }
            ScriptEnable { script, .. } | ScriptAbort { script, .. } => {
                self.tested.extend(id(script).filter(|script| *script != owner.id()));
            }
            IsItemActivity { item, .. } => self.activities.extend(identity(item)),
            AnimSetFrame { anim, .. } if self.clickable.contains(&identity(anim)?) => {
                self.frames.insert(id(anim)?);
            }
            IsOnFloorField { item, field } => {
                self.note_spot(atlas, command, [item, field], Spot::Field)?
            }
            IsItemOnPlace { item, place } => {
                self.note_spot(atlas, command, [item, place], Spot::On)?
            }
            IsItemNearPlace { item, place, distance } => {
                self.note_spot(atlas, command, [item, place], |at| Spot::Near(at, distance))?;
            }
            LocationGoTo { level, location, entry, .. }
            | LocationGoToNewCd { level, location, entry, .. } => {
                self.reentered
                    .extend(TreeId::from_hex(level, location).filter(|_| entry.is_none()));
            }
            _ => {}
        }
        Some(())
    }

    fn note_spot(
        &mut self,
        atlas: &Atlas,
        command: Command,
        pair: [&Reference; 2],
        spot: impl Fn(Id) -> Spot,
    ) -> Option<()> {
        let [one, other] = pair.map(|it| atlas.follow(command.node, it));
        for (node, other) in [(one?, other?), (other?, one?)] {
            let Some(identity) = node.typed().map(|item| atlas.identity(item)) else { continue };
            if atlas.is_player(identity) {
                let is_local = matches!(other.tree.id, TreeId::Location(..));
                let tree = if is_local { other.tree.id } else { command.tree.id };
                self.spots.entry(tree).or_default().insert(spot(other.id()));
            } else {
                self.positions.insert(identity);
            }
        }
        Some(())
    }
}

/// The variable that a command may lower by an amount.
fn falls(op: Op<'_>) -> Option<&Reference> {
    match op {
        Op::KnowledgeAddInteger { variable, value: ..0 }
        | Op::KnowledgeSubValue { target: variable, .. } => Some(variable),
        _ => None,
    }
}

fn is_set_before<'d>(atlas: &Atlas, flow: &Flow<'d>, last: Vec<Command<'d>>, variable: Id) -> bool {
    let sets = |command| {
        written(op_of(command))
            .is_some_and(|(it, is_whole)| is_whole && atlas.id_at(command, it) == Some(variable))
    };
    !last.is_empty() && flow.is_fed(last, sets, is_instant)
}
