//! Follows every reference of a resource, and holds every command against the opcode table.

use super::Findings;
use crate::format::opcode::{Flow, Type};
use crate::format::xrc::{self, Argument, Kind, Payload, Reference, Reply};
use crate::library::Library;
use crate::tree::{Anim, Command, Node, TreeId, split};
use wayfarer_core::game::FaultKind;

const PLACES: &[Kind] = &[Kind::BOOKMARK, Kind::ITEM, Kind::PATH];

struct Checker<'a> {
    library: &'a Library,
    node: Node<'a>,
    findings: &'a mut Findings,
}

pub(super) fn check<'a>(library: &'a Library, node: Node<'a>, findings: &'a mut Findings) {
    let mut checker = Checker { library, node, findings };
    match &node.entry.payload {
        Payload::Item(item)
            if node
                .typed()
                .is_some_and(|it: crate::tree::Item| it.is_template() || it.is_model()) =>
        {
            checker.optional("its template", &item.reference, &[Kind::ITEM]);
        }
        Payload::AnimHierarchy(hierarchy) => {
            hierarchy
                .anims
                .iter()
                .for_each(|anim| checker.optional("an anim", anim, &[Kind::ANIM]));
            checker.optional("its base", &hierarchy.base, &[Kind::ANIM_HIERARCHY]);
        }
        Payload::PatTable(table) => {
            for &(action, index) in table.entries.iter().filter(|(_, index)| *index != -1) {
                if node.child_at(Kind::SCRIPT, index).is_none() {
                    library.fault(
                        node,
                        format_args!("action {action} names script {index}, which does not exist"),
                    );
                }
            }
        }
        Payload::Dialog(dialog) => dialog
            .topics
            .iter()
            .flat_map(|topic| &topic.replies)
            .for_each(|reply| checker.reply(reply)),
        Payload::Speech(_) if node.children::<xrc::Sound>().next().is_none() => {
            library.fault(node, "it has no sound")
        }
        Payload::AnimScriptItem(step) => _ = checker.step(step),
        Payload::Command(_) => {
            node.typed().into_iter().for_each(|command| checker.command(command))
        }
        _ => {}
    }
}

impl Checker<'_> {
    fn optional(&mut self, role: &str, reference: &Reference, kinds: &[Kind]) {
        let Some((id, steps)) = split(self.node.tree.id, reference) else { return };
        self.findings.count("references");
        let exists = match self.library.loaded(id) {
            Some(tree) => tree.follow(steps).is_some(),
            None => match self.library.install.tree(id) {
                Ok(tree) => tree.follow(steps).is_some(),
                Err(_) => {
                    let cause = format_args!("{reference} is in an archive that cannot be read");
                    return self.library.fault(self.node, cause);
                }
            },
        };
        if !exists {
            self.library.fault(self.node, format_args!("{reference} does not exist"));
        } else if !reference.kind().is_some_and(|kind| kinds.contains(&kind)) {
            self.library.fault(
                self.node,
                format_args!("{role} is {reference}, which is not a {}", kinds[0]),
            );
        }
    }

    fn required(&mut self, role: &str, reference: &Reference, kinds: &[Kind]) {
        if reference.is_none() {
            self.library.fault(self.node, format_args!("{role} is an empty reference"));
        }
        self.optional(role, reference, kinds);
    }

    fn reply(&mut self, reply: &Reply) {
        match reply.condition {
            Reply::IF_ITEM_ENABLED => {
                self.required("a condition's subject", &reply.subject, &[Kind::ITEM])
            }
            Reply::IF_KNOWLEDGE..=Reply::IF_KNOWLEDGE_AFTER_SCRIPT => {
                self.required("a condition's subject", &reply.subject, &[Kind::KNOWLEDGE])
            }
            _ => {}
        }
        if reply.condition == Reply::IF_KNOWLEDGE_AFTER_SCRIPT {
            self.required("a condition's script", &reply.condition_script, &[Kind::SCRIPT]);
        }
        self.optional("a follow-up script", &reply.next_script, &[Kind::SCRIPT]);
        reply.lines().iter().for_each(|line| self.optional("a line", line, &[Kind::SPEECH]));
        let next =
            self.node.parent().and_then(|parent| parent.child_at(Kind::DIALOG, reply.next_dialog));
        if reply.next_dialog >= 0 && next.is_none() {
            self.library.fault(
                self.node,
                format_args!("it leads to dialog {}, which does not exist", reply.next_dialog),
            );
        }
    }

    fn step(&mut self, step: &xrc::AnimScriptItem) -> Option<()> {
        use xrc::AnimScriptItem as Step;
        let (script, anim): (_, Anim) = (self.node.parent()?, self.node.ancestor()?);
        let Step { op, operand, .. } = *step;
        let cause = match op {
            Step::PLAY_SOUND if anim.sound(operand).is_none() => {
                format!("its anim has no sound {operand}")
            }
            Step::JUMP if operand as usize >= script.children::<Step>().count() => {
                format!("it jumps to step {operand}, which does not exist")
            }
            ..=Step::PLAY_STOCK_SOUND => return None,
            _ => format!("unknown animation opcode {op}"),
        };
        self.library.fault(self.node, cause);
        Some(())
    }

    fn command(&mut self, command: Command) {
        self.findings.count("commands");
        let Some(opcode) = command.opcode() else {
            return self.library.fault_of_kind(
                FaultKind::NotImplemented,
                self.node,
                format_args!("unknown opcode {}", command.subtype),
            );
        };
        let (arguments, flow) = (&command.data.arguments, opcode.flow());
        let answers = [(flow != Flow::Stop, false), (flow == Flow::Branch, true)];
        if answers
            .into_iter()
            .any(|(is_link, answer)| is_link && command.successor(answer).is_none())
        {
            let place = format!("{}: {}", self.node.tree.files.archive_name(), command.address());
            self.findings
                .notes
                .push(format!("{place}: it leads to no command, which ends the script"));
        }
        for (position, operand) in (flow.link_count()..).zip(opcode.operands()) {
            let role = format!("`{}` of {}", operand.name, opcode.name());
            match (operand.kind, arguments.get(position)) {
                (
                    Type::Integer | Type::Flag | Type::Switch,
                    Some(Argument::Zero | Argument::Integer(_) | Argument::OtherInteger(_)),
                ) => {}
                (Type::Hex, Some(Argument::Text(_) | Argument::Zero)) => {}
                (Type::Entry, Some(Argument::Zero)) => {}
                (Type::Resource(kind), Some(Argument::Reference(reference))) => {
                    self.required(&role, reference, &[kind])
                }
                (Type::Place, Some(Argument::Reference(reference))) => {
                    self.required(&role, reference, PLACES)
                }
                (Type::Entry, Some(Argument::Reference(reference))) => {
                    self.optional(&role, reference, &[Kind::BOOKMARK])
                }
                (_, None) if operand.name == "unused" => {}
                (_, None) => self.library.fault(self.node, format_args!("{role} is missing")),
                (_, Some(_)) => {
                    self.library.fault(self.node, format_args!("{role} has the wrong type"))
                }
            }
        }
        if opcode.operands().first().is_some_and(|operand| operand.kind == Type::Hex) {
            let install = &self.library.install;
            let exists = |id: TreeId| {
                install
                    .layers(id)
                    .is_ok_and(|vfs| install.archive_path(id).is_ok_and(|path| vfs.exists(path)))
            };
            if !TreeId::from_hex(command.data.text(0), command.data.text(1)).is_some_and(exists) {
                self.library.fault(self.node, "it leads to a location that does not exist");
            }
        }
    }
}
