//! A resource tree as indented text: a line for each resource, and beneath it its fields.

use glam::{IVec2, Vec2, Vec3};
use wayfarer_core::text::CodePage;
use wayfarer_stark::format::opcode::{Flow, Opcode};
use wayfarer_stark::format::xrc::{
    Argument, Command, Dialog, Kind, Knowledge, Payload, Reference, Resource, Step, Text, subtype,
};

/// `place` is the file's name in messages, whose folders tell a location's level.
pub fn describe(root: &Resource, place: &str, code_page: CodePage) -> String {
    let own = Step { kind: root.kind, index: root.index };
    let level = place
        .rsplit(['/', '\\'])
        .nth(2)
        .and_then(|folder| u16::from_str_radix(folder.rsplit(':').next()?, 16).ok());
    let address = match root.kind {
        Kind::ROOT => Some(Vec::new()),
        Kind::LOCATION => level.map(|index| vec![Step { kind: Kind::LEVEL, index }, own]),
        _ => Some(vec![own]),
    };
    let mut text = String::new();
    Context { root, address, code_page }.write(root, 0, &mut text);
    text
}

struct Context<'a> {
    root: &'a Resource,
    /// The steps from the game's root to this tree's, if they are known.
    address: Option<Vec<Step>>,
    code_page: CodePage,
}

/// Lines of `name: value` for some fields of a record.
macro_rules! fields {
    ($context:expr, $record:ident: $($field:ident)*) => {
        vec![$(format!("{}: {}", stringify!($field), $record.$field.show($context))),*]
    };
}

impl Context<'_> {
    fn write(&self, node: &Resource, depth: usize, text: &mut String) {
        let indent = "  ".repeat(depth);
        *text += &format!("{indent}{} {}", node.kind, node.index);
        if !node.name.is_empty() {
            *text += &format!(" {}", node.name.show(self));
        }
        match &node.payload {
            Payload::Command(command) => *text += &self.command(node.subtype, command),
            _ if node.subtype != 0 => *text += &format!(" (subtype {})", node.subtype),
            _ => {}
        }
        if node.irregular.as_ref().is_some_and(|stored| stored.damaged) {
            *text += " (damaged)";
        }
        *text += "\n";
        for line in self.fields(node) {
            *text += &format!("{indent}  {line}\n");
        }
        node.children.iter().for_each(|child| self.write(child, depth + 1, text));
    }

    fn command(&self, code: u8, command: &Command) -> String {
        let values = Vec::from_iter(command.arguments.iter().map(|argument| argument.show(self)));
        let Some(opcode) = Opcode::from_code(code) else {
            return format!(": opcode {code}({})", values.join(", "));
        };
        let (links, operands) = values.split_at(opcode.flow().link_count().min(values.len()));
        let named =
            operands.iter().enumerate().map(|(at, value)| match opcode.operands().get(at) {
                Some(operand) => format!("{}: {value}", operand.name),
                None => value.clone(),
            });
        let onward = match (opcode.flow(), links) {
            (Flow::Branch, [no, yes]) => format!(" -> {yes} if true, else {no}"),
            (_, [next]) => format!(" -> {next}"),
            _ => String::new(),
        };
        format!(": {}({}){onward}", opcode.name(), Vec::from_iter(named).join(", "))
    }

    fn fields(&self, node: &Resource) -> Vec<String> {
        let one = |name: &str, value: &dyn Show| vec![format!("{name}: {}", value.show(self))];
        match &node.payload {
            Payload::None | Payload::Command(_) => Vec::new(),
            Payload::Unknown(bytes) => vec![format!("bytes: {bytes:02x?}")],
            Payload::Layer(it) if node.subtype == subtype::LAYER_2D => {
                fields!(self, it: parallax draw_order enabled)
            }
            Payload::Layer(it) => {
                fields!(self, it: parallax shadows near_clip far_clip shadow_length)
            }
            Payload::Camera(it) => fields!(self, it: eye look fov frame),
            Payload::Floor(it) => fields!(self, it: face_count vertices),
            Payload::FloorFace(it) => fields!(self, it: corners depth),
            Payload::FloorField(it) => vec![format!("faces: {:?}", it.faces)],
            Payload::Bookmark(it) => fields!(self, it: position),
            Payload::Path(it) if node.subtype == subtype::PATH_2D => {
                fields!(self, it: screen_points)
            }
            Payload::Path(it) => fields!(self, it: world_points depth),
            Payload::Light(it) => {
                fields!(self, it: colour position direction narrow_cone wide_cone falloff_start falloff_end)
            }
            Payload::Scroll(it) => fields!(self, it: coordinate bookmark_index),
            Payload::Item(it) => {
                fields!(self, it: enabled character clickable face position reference)
            }
            Payload::AnimHierarchy(it) => fields!(self, it: anims base),
            Payload::Anim(it) => match node.subtype {
                subtype::ANIM_PROP => fields!(self, it: activity mesh_files file speed),
                subtype::ANIM_VIDEO => {
                    fields!(self, it: activity frame_count file loops fps placements)
                }
                subtype::ANIM_SKELETAL => {
                    fields!(self, it: activity file loops speed casts_shadow fidget_weight)
                }
                _ => fields!(self, it: activity frame_count),
            },
            Payload::Direction(words) => one("unknown", words),
            Payload::Image(it) if node.subtype == subtype::IMAGE_TEXT => [
                fields!(self, it: text size font polygons),
                vec![format!("colour: {:?}", &it.colour[..3])],
            ]
            .concat(),
            Payload::Image(it) => fields!(self, it: file anchor polygons),
            Payload::AnimScriptItem(it) => fields!(self, it: op duration_ms operand),
            Payload::AnimSoundTrigger(it) => fields!(self, it: time_ms stock_id),
            Payload::File(file) => one("file", file),
            Payload::Knowledge(Knowledge::Boolean(value)) => one("value", value),
            Payload::Knowledge(Knowledge::Integer(value)) => one("value", value),
            Payload::Knowledge(Knowledge::Reference(value)) => one("value", value),
            Payload::Script(it) => {
                fields!(self, it: mode trigger first_chapter end_chapter ends_fast_forward)
            }
            Payload::PatTable(it) => fields!(self, it: entries default_action),
            Payload::Sound(it) => {
                fields!(self, it: file loose label bus volume pan loops loops_forever loop_ms stock_id)
            }
            Payload::Speech(it) => fields!(self, it: text character),
            Payload::LipSync(it) => {
                one("shapes", &Text::from_iter(it.shapes.iter().map(|shape| shape.0 as u8)))
            }
            Payload::Fmv(it) => fields!(self, it: file add_to_diary disc),
            Payload::Dialog(dialog) => self.dialog(dialog),
        }
    }

    fn dialog(&self, dialog: &Dialog) -> Vec<String> {
        let mut lines = fields!(self, dialog: character has_ask_about);
        for (number, topic) in dialog.topics.iter().enumerate() {
            lines.push(format!("topic {number}:"));
            lines.push(format!("  drop_when_used_up: {}", topic.drop_when_used_up));
            for (number, reply) in topic.replies.iter().enumerate() {
                lines.push(format!("  reply {number}:"));
                let fields = fields!(self, reply: condition subject condition_script negate
                    first_chapter end_chapter speak_caption next_dialog next_script);
                let pairs =
                    reply.line_pairs.iter().map(|pair| format!("lines: {}", pair.show(self)));
                lines.extend(fields.into_iter().chain(pairs).map(|line| format!("    {line}")));
            }
        }
        lines
    }

    /// What a reference names, if that is in this tree.
    fn resolve(&self, reference: &Reference) -> Option<&Resource> {
        let steps = reference.0.strip_prefix(self.address.as_deref()?)?;
        steps.iter().try_fold(self.root, |node, step| {
            node.children.iter().find(|child| (child.kind, child.index) == (step.kind, step.index))
        })
    }
}

trait Show {
    fn show(&self, context: &Context) -> String;
}

macro_rules! show_plainly {
    ($($type:ty)*) => {$(
        impl Show for $type {
            fn show(&self, _: &Context) -> String {
                self.to_string()
            }
        }
    )*};
}

show_plainly!(bool i16 i32 u32 f32 IVec2 Vec2 Vec3);

/// Quoted, with line breaks and control characters escaped.
impl Show for Text {
    fn show(&self, context: &Context) -> String {
        format!("{:?}", context.code_page.decode(self))
    }
}

impl Show for Reference {
    fn show(&self, context: &Context) -> String {
        if self.is_none() {
            return "none".into();
        }
        let path =
            Vec::from_iter(self.0.iter().map(|step| format!("{} {}", step.kind, step.index)))
                .join("/");
        match context.resolve(self).filter(|node| !node.name.is_empty()) {
            Some(node) => format!("{} at {path}", node.name.show(context)),
            None => path,
        }
    }
}

impl Show for Argument {
    fn show(&self, context: &Context) -> String {
        match self {
            Self::Zero => "0".into(),
            Self::Integer(value) | Self::OtherInteger(value) => value.to_string(),
            Self::Reference(reference) => reference.show(context),
            Self::Text(text) => text.show(context),
        }
    }
}

impl<T: Show> Show for [T] {
    fn show(&self, context: &Context) -> String {
        format!("[{}]", Vec::from_iter(self.iter().map(|entry| entry.show(context))).join(", "))
    }
}

impl<T: Show> Show for Vec<T> {
    fn show(&self, context: &Context) -> String {
        self[..].show(context)
    }
}

impl<T: Show, const N: usize> Show for [T; N] {
    fn show(&self, context: &Context) -> String {
        self[..].show(context)
    }
}

impl<A: Show, B: Show> Show for (A, B) {
    fn show(&self, context: &Context) -> String {
        format!("({}, {})", self.0.show(context), self.1.show(context))
    }
}
