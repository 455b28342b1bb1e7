//! The outline of a game, by which the engine continues the saves of its other builds.

use super::forest::{Forest, Node};
use crate::build::Built;
use wayfarer_core::hash;
use wayfarer_stark::floor::Floor;
use wayfarer_stark::format::opcode::{Flow, Op, Opcode};
use wayfarer_stark::format::xrc::{self, Argument, Kind, Payload, Reference, Script};
use wayfarer_stark::tree::TreeId;
use wayfarer_stark::update::{Act, Entry, Outline, Role};

/// No state names these, nor anything beneath them.
const LEFT_OUT: [Kind; 8] = [
    Kind::COMMAND,
    Kind::SPEECH,
    Kind::FLOOR_FACE,
    Kind::DIRECTION,
    Kind::IMAGE,
    Kind::ANIM_SCRIPT_ITEM,
    Kind::ANIM_SOUND_TRIGGER,
    Kind::CAMERA,
];
/// So many of a zone's edges tell whether it is closed.
const ZONE_EDGES: usize = 16;

pub fn outline(forest: &Forest, built: &Built) -> Outline {
    let world = forest.trees.iter().filter(|tree| !tree.path.starts_with("static/"));
    let archives = world.filter_map(|tree| built.files.get(&tree.path));
    let digest = archives.fold(0, |sum, bytes| hash::mix(sum, hash::of_bytes(bytes)));
    let mut outliner = Outliner { forest, entries: Vec::new(), floor: None };
    forest.trees.iter().take(1).for_each(|tree| outliner.add(0, tree.root));
    Outline { digest, entries: outliner.entries }
}

struct Outliner<'f> {
    forest: &'f Forest,
    entries: Vec<Entry>,
    /// The last that was passed, to which the zones after it belong.
    floor: Option<Node>,
}

impl Outliner<'_> {
    fn push(&mut self, entry: Entry) -> u32 {
        self.entries.push(entry);
        self.entries.len() as u32 - 1
    }

    fn add(&mut self, parent: u32, node: Node) {
        let (forest, resource) = (self.forest, &self.forest[node]);
        let origin = forest.origin(node);
        let mut entry = Entry {
            parent,
            kind: resource.kind,
            index: resource.index,
            name: origin.name,
            is_named: origin.is_named,
            is_pinned: origin.is_pinned,
            ..Entry::default()
        };
        match &resource.payload {
            Payload::Script(script) => {
                entry.acts = self.commands(node);
                // Its name quotes its topic, which may be reworded.
                if script.mode == Script::MODE_DIALOG && !origin.is_named {
                    entry.name = 0;
                }
            }
            Payload::Floor(_) => self.floor = Some(node),
            Payload::FloorField(zone) => entry.edges = self.edges(zone).unwrap_or_default(),
            _ => {}
        }
        let own = self.push(entry);
        if let Payload::Dialog(dialog) = &resource.payload {
            self.add_topics(own, node, dialog);
        }
        for &child in forest.all_children(forest.planted(node)) {
            if !LEFT_OUT.contains(&forest[child].kind) {
                self.add(own, child);
            }
        }
    }

    fn add_topics(&mut self, parent: u32, menu: Node, dialog: &xrc::Dialog) {
        for (index, topic) in (0..=u16::MAX).zip(&dialog.topics) {
            let parent = self.push(Entry { parent, kind: Entry::TOPIC, index, ..Entry::default() });
            for (index, reply) in (0..=u16::MAX).zip(&topic.replies) {
                let lines = reply.lines().iter().filter_map(|line| self.forest.at(line));
                let mut acts: Vec<_> = lines.map(|line| self.line(line)).collect();
                let then = self.forest.at(&reply.next_script);
                acts.extend(then.into_iter().flat_map(|script| self.commands(script)));
                if reply.next_dialog != i32::from(self.forest[menu].index) {
                    let subject = hash::mix(0, reply.next_dialog as u64) as u16;
                    acts.push(Act { role: Role::Deed, subject, detail: 0, words: 0, next: None });
                }
                self.push(Entry { parent, kind: Entry::REPLY, index, acts, ..Entry::default() });
            }
        }
    }

    fn edges(&self, zone: &xrc::FloorField) -> Option<Vec<u32>> {
        let Payload::Floor(record) = &self.forest[self.floor?].payload else { return None };
        let corners = |face: Node| match &self.forest[face].payload {
            Payload::FloorFace(face) => Some(face.corners),
            _ => None,
        };
        let faces: Vec<_> =
            self.forest.children(self.floor?, Kind::FLOOR_FACE).filter_map(corners).collect();
        let floor = Floor::new(&record.vertices, &faces).ok()?;
        let mut edges = floor.all_open();
        let members = zone.faces.iter().enumerate().filter(|(_, member)| **member != 0);
        members.for_each(|(face, _)| floor.set_face(&mut edges, face, false));
        let closed: Vec<u32> =
            (0..).zip(edges.flags()).filter(|(_, is_open)| !**is_open).map(|it| it.0).collect();
        let sample = closed.iter().copied().step_by(closed.len().div_ceil(ZONE_EDGES).max(1));
        Some([floor.edge_count() as u32].into_iter().chain(sample).collect())
    }

    fn line(&self, speech: Node) -> Act {
        let text = match &self.forest[speech].payload {
            Payload::Speech(speech) => speech.text.to_ascii_lowercase(),
            _ => Vec::new(),
        };
        let words = text.split(|it| it.is_ascii() && !it.is_ascii_alphanumeric());
        let bits = words.filter(|it| !it.is_empty()).map(|it| 1_u64 << (hash::of_bytes(it) % 64));
        let (words, detail) = (bits.fold(0, |all, bit| all | bit), self.forest.origin(speech).name);
        Act { role: Role::Line, subject: 0, detail: detail as u16, words, next: None }
    }

    fn commands(&self, script: Node) -> Vec<Act> {
        let act = |node: Node| {
            let Payload::Command(command) = &self.forest[node].payload else { return None };
            let opcode = Opcode::from_code(self.forest[node].subtype)?;
            let next = (opcode.flow() != Flow::Stop).then(|| command.integer(0) as u16);
            Some(Act { next, ..self.act(script, opcode, command) })
        };
        self.forest.children(script, Kind::COMMAND).filter_map(act).collect()
    }

    fn act(&self, script: Node, opcode: Opcode, command: &xrc::Command) -> Act {
        use Op::*;
        let (mut subject, mut detail) = (hash::mix(0, opcode.code().into()), 0);
        let role = match opcode.decode(command) {
            ShowPlay { speech, .. } | SpeakWithoutTalking { speech, .. }
                if let Some(speech) = self.forest.at(speech) =>
            {
                return self.line(speech);
            }
            ScriptEnable { script: own, .. } if self.forest.at(own) == Some(script) => {
                let subject = subject as u16;
                return Act { role: Role::Frame, subject, detail: 0, words: 0, next: None };
            }
            LocationGoTo { level, location, .. } | Goto2DLocation { level, location } => {
                subject = hash::mix(subject, self.place(level, location).unwrap_or(0));
                Role::Deed
            }
            SetInteractiveMode { on } => {
                subject = hash::mix(subject, on.into());
                Role::Frame
            }
            Begin {} | End {} | DoNothing {} | GameLoop { .. } | ScriptPause { .. } => Role::Frame,
            FadeScene { .. } | WalkTo { .. } | ItemLookDirection { .. } => Role::Frame,
            _ if opcode.flow() == Flow::Branch => Role::Test,
            _ => Role::Deed,
        };
        for argument in command.arguments.iter().skip(opcode.flow().link_count()) {
            match argument {
                Argument::Reference(target) => subject = hash::mix(subject, self.identity(target)),
                Argument::Integer(number) => detail = hash::mix(detail, *number as u64),
                _ => {}
            }
        }
        Act { role, subject: subject as u16, detail: detail as u16, words: 0, next: None }
    }

    /// Its own number, which stays when it is moved, or renamed with `index`.
    fn identity(&self, target: &Reference) -> u64 {
        target.0.last().map_or(0, |step| u64::from(step.kind.0) << 16 | u64::from(step.index))
    }

    fn place(&self, level: &[u8], location: &[u8]) -> Option<u64> {
        let TreeId::Location(level, index) = TreeId::from_hex(level, location)? else {
            return None;
        };
        let address = Reference::default().child(Kind::LEVEL, level).child(Kind::LOCATION, index);
        Some(self.forest.origin(self.forest.at(&address)?).name.into())
    }
}
