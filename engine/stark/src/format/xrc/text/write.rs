//! A tree to text.

use super::command;
use super::fields::{self, Field};
use super::value::{Context, Value};
use crate::format::xrc::{Dialog, Kind, Payload, Reply, Resource, Step, Topic, Xrc};
use wayfarer_core::text::CodePage;

/// `level` is the index of a location's level, by which references into it get their names.
pub fn write(tree: &Xrc, level: Option<u16>, code_page: CodePage) -> String {
    let root = &tree.root;
    let own = Step { kind: root.kind, index: root.index };
    let address = match root.kind {
        Kind::ROOT => Some(Vec::new()),
        Kind::LOCATION => level.map(|index| vec![Step { kind: Kind::LEVEL, index }, own]),
        _ => Some(vec![own]),
    };
    let mut writer = Writer { context: Context { root, address, code_page }, text: String::new() };
    writer.heading(0, root);
    if code_page != CodePage::default() {
        writer.line(1, format!("code_page: {}", code_page.number()));
    }
    if !tree.trailing.is_empty() {
        writer.line(1, format!("trailing: {:?}", tree.trailing));
    }
    writer.body(1, root);
    writer.text
}

struct Writer<'a> {
    context: Context<'a>,
    text: String,
}

impl Writer<'_> {
    fn line(&mut self, depth: usize, line: String) {
        self.text += &format!("{}{line}\n", "  ".repeat(depth));
    }

    fn heading(&mut self, depth: usize, node: &Resource) {
        let mut line = format!("{} {}", node.kind.show(&self.context), node.index);
        if !node.name.is_empty() {
            line += &format!(" {}", node.name.show(&self.context));
        }
        match &node.payload {
            Payload::Command(it) => {
                line += &format!(": {}", command::show(node.subtype, it, &self.context));
            }
            _ if node.subtype != 0 => line += &format!(" (subtype {})", node.subtype),
            _ => {}
        }
        if node.irregular.as_ref().is_some_and(|stored| stored.damaged) {
            line += " # damaged";
        }
        self.line(depth, line);
    }

    fn body(&mut self, depth: usize, node: &Resource) {
        let (mut payload, mut empty) =
            (node.payload.clone(), Payload::empty(node.kind, node.subtype));
        let defaults = fields::of_payload(&mut empty, node.subtype);
        self.fields(depth, fields::of_payload(&mut payload, node.subtype), defaults);
        if let Some(stored) = &node.irregular {
            self.line(depth, format!("stored: {:?}", stored.bytes));
        }
        if node.unknown != 0 {
            self.line(depth, format!("padding: {}", node.unknown));
        }
        if let Payload::Dialog(dialog) = &mut payload {
            self.topics(depth, dialog);
        }
        for child in &node.children {
            self.heading(depth, child);
            self.body(depth + 1, child);
        }
    }

    fn topics(&mut self, depth: usize, dialog: &mut Dialog) {
        for (number, topic) in dialog.topics.iter_mut().enumerate() {
            self.line(depth, format!("topic {number}:"));
            self.fields(
                depth + 1,
                fields::of_topic(topic),
                fields::of_topic(&mut Topic::default()),
            );
            for (number, reply) in topic.replies.iter_mut().enumerate() {
                self.line(depth + 1, format!("reply {number}:"));
                let mut empty = Reply::default();
                self.fields(depth + 2, fields::of_reply(reply), fields::of_reply(&mut empty));
                for pair in &reply.line_pairs {
                    self.line(depth + 2, format!("lines: {}", pair.show(&self.context)));
                }
            }
        }
    }

    fn fields(&mut self, depth: usize, fields: Vec<Field>, defaults: Vec<Field>) {
        for (field, default) in fields.iter().zip(&defaults) {
            let value = field.place.get(&self.context);
            if !field.is_rare || value != default.place.get(&self.context) {
                self.line(depth, format!("{}: {value}", field.name));
            }
        }
    }
}
