//! Text to a tree.

use super::command;
use super::cursor::Cursor;
use super::fields::{self, Field};
use super::value::{self, Value};
use crate::format::xrc::{Dialog, Irregular, Kind, Payload, Resource, Xrc};
use wayfarer_core::text::CodePage;
use wayfarer_core::{Error, Result, limits, typed};

/// Wide enough that indentation keeps its order, whatever an editor has put tabs for.
const TAB: usize = 8;

/// Reads the text of a file. An error names the line.
pub fn read(bytes: &[u8]) -> Result<Xrc> {
    let text = typed::decode(bytes)?;
    let lines = || (1..).zip(text.lines());
    let at = |number: usize| move |error: Error| error.within(format_args!("line {number}"));
    // The root's own name comes before this field.
    let mut code_page = CodePage::default();
    for (number, line) in lines() {
        let mut line = Cursor::new(line, code_page);
        if line.label().is_some_and(|name| name == "code_page") {
            code_page = u32::read(&mut line).and_then(CodePage::from_number).map_err(at(number))?;
        }
    }
    let mut reader = Reader::default();
    for (number, line) in lines() {
        let blank = line.chars().take_while(|it| it.is_whitespace());
        let indent = blank.map(|it| if it == '\t' { TAB } else { 1 }).sum();
        reader.line(indent, Cursor::new(line, code_page)).map_err(at(number))?;
    }
    reader.close_from(0);
    let (_, root) = reader.open.pop().ok_or_else(|| Error::invalid("it holds no resource"))?;
    // The stored form decides which fields count, and whether a payload is damaged.
    Xrc::read(&Xrc { root, trailing: reader.trailing }.write()?)
}

#[derive(Default)]
struct Reader {
    /// The resources that can still get fields and children, each with its indentation.
    open: Vec<(usize, Resource)>,
    count: usize,
    trailing: Vec<u8>,
}

impl Reader {
    fn line(&mut self, indent: usize, mut line: Cursor) -> Result<()> {
        if line.is_done() {
            return Ok(());
        }
        self.close_from(indent);
        if self.open.last().is_some_and(|(root, _)| indent <= *root) {
            return Err(Error::invalid("all but the first line must be indented"));
        }
        let owner = self.open.last_mut().map(|(_, node)| node);
        match (line.label(), owner) {
            (Some(name), Some(_)) if name == "trailing" => self.trailing = value::bytes(&mut line)?,
            (Some(name), Some(node)) => set(node, &name, &mut line)?,
            (Some(_), None) => return Err(Error::invalid("the first line must be a resource")),
            (None, Some(Resource { payload: Payload::Dialog(dialog), .. }))
                if is_part_of_dialog(line) =>
            {
                add_part(dialog, &mut line)?;
            }
            (None, _) => {
                self.count += 1;
                limits::TREE_NODES.check(self.count)?;
                limits::TREE_DEPTH.check(self.open.len())?;
                self.open.push((indent, resource(&mut line)?));
            }
        }
        if line.is_done() { Ok(()) } else { Err(line.expected("the end of the line")) }
    }

    /// Hands each resource that is indented so far, or further, to its parent.
    fn close_from(&mut self, indent: usize) {
        while self.open.len() > 1
            && let Some((_, child)) = self.open.pop_if(|(own, _)| *own >= indent)
            && let Some((_, parent)) = self.open.last_mut()
        {
            parent.children.push(child);
        }
    }
}

fn resource(line: &mut Cursor) -> Result<Resource> {
    let (kind, index) = (Kind::read(line)?, u16::read(line)?);
    let name = if line.peek() == Some('"') { line.text()? } else { Vec::new() };
    if kind == Kind::COMMAND {
        line.expect(":")?;
        let (code, command) = command::read(line)?;
        return Ok(Resource::new(kind, code, index, name, Payload::Command(command)));
    }
    let mut subtype = 0;
    if line.eat("(") {
        if !line.keyword("subtype") {
            return Err(line.expected("`subtype`"));
        }
        subtype = line.number("a whole number from 0 to 255")?;
        line.expect(")")?;
    }
    Ok(Resource::new(kind, subtype, index, name, Payload::empty(kind, subtype)))
}

fn is_part_of_dialog(mut line: Cursor) -> bool {
    line.keyword("topic") || line.keyword("reply")
}

/// Topics and replies count in the order of their lines, whatever their numbers.
fn add_part(dialog: &mut Dialog, line: &mut Cursor) -> Result<()> {
    if line.word().eq_ignore_ascii_case("topic") {
        dialog.topics.push(Default::default());
    } else {
        let topic =
            dialog.topics.last_mut().ok_or_else(|| Error::invalid("a reply needs a topic"))?;
        topic.replies.push(Default::default());
    }
    u32::read(line)?;
    line.expect(":")
}

fn set(node: &mut Resource, name: &str, line: &mut Cursor) -> Result<()> {
    let kind = node.kind;
    let fields = match (name, &mut node.payload) {
        ("code_page", _) => return u32::read(line).map(drop),
        ("padding", _) => return u16::read(line).map(|value| node.unknown = value),
        ("stored", _) => {
            node.irregular = Some(Irregular { bytes: value::bytes(line)?, damaged: false });
            return Ok(());
        }
        // After a `topic` or `reply` line, the fields are that part's.
        (_, Payload::Dialog(Dialog { topics, .. })) if !topics.is_empty() => {
            let last = topics.len() - 1;
            let topic = &mut topics[last];
            match topic.replies.len().checked_sub(1) {
                Some(last) if name == "lines" => {
                    return Value::read(line).map(|it| topic.replies[last].line_pairs.push(it));
                }
                Some(last) => fields::of_reply(&mut topic.replies[last]),
                None => fields::of_topic(topic),
            }
        }
        _ => fields::of_payload(&mut node.payload, node.subtype),
    };
    set_among(fields, kind, name, line)
}

fn set_among(mut fields: Vec<Field>, kind: Kind, name: &str, line: &mut Cursor) -> Result<()> {
    if let Some(field) = fields.iter_mut().find(|field| field.name == name) {
        return field.place.set(line);
    }
    let near = typed::suggestion(name, fields.iter().map(|field| field.name));
    Err(Error::invalid(format!("this {kind} has no field `{name}`{near}")))
}
