//! Dialogs. Each is a container, whose name is the title in the conversation log, of menus that
//! can lead to one another.

use super::compiler::Compiler;
use super::forest::{Id, Node};
use super::names::{Scope, Sort, Word};
use super::script::{self, Body, Expression, Pending};
use super::speech::Utterance;
use crate::build::document::{Field, is_id};
use wayfarer_core::typed;
use wayfarer_stark::format::xrc::{
    Dialog, Kind, Knowledge, Payload, Reference, Reply, Script, Topic, subtype,
};

/// One list of topics, declared but not yet compiled.
pub struct Menu<'a> {
    scope: Scope,
    container: Node,
    node: Node,
    /// The table of the whole dialog, and of this menu.
    dialog: Field<'a>,
    table: Field<'a>,
}

impl<'a> Compiler<'a> {
    pub fn declare_dialog(&mut self, scope: Scope, dialog: Field<'a>) {
        let (id, folder) = (Id::of(dialog), self.folder(scope, "Dialogs", 0));
        let container = self.add(folder, &id, Kind::CONTAINER, 0, Payload::None);
        let title =
            dialog.get("title").and_then(Word::of).map_or(id.title(), |it| (it.text, it.span));
        self.entitle(container, &title);
        let others = dialog.tables("menus").into_iter().map(|it| (Id::of(it), it));
        for (menu, table) in [(Id::at(0, "main"), dialog)].into_iter().chain(others) {
            let node = self.add(container, &menu, Kind::DIALOG, 0, Payload::None);
            self.names.define(scope, &format!("{}.{}", id.key, menu.key), Sort::Dialog, node);
            if self.forest[node].index == 0 {
                self.forest[node].name = self.encode(id.name(), None);
                self.names.define(scope, &id.key, Sort::Dialog, node);
            }
            self.notes.menus.push(Menu { scope, container, node, dialog, table });
        }
    }

    pub fn compile_dialogs(&mut self) {
        for menu in std::mem::take(&mut self.notes.menus) {
            let partner = menu.dialog.get("with").and_then(Word::of);
            let (_, character) = self.speaker(partner.as_ref()).unwrap_or_default();
            let tables = menu.table.require("topics").map(Field::list).unwrap_or_default();
            let topics: Vec<_> = tables
                .into_iter()
                .filter_map(Field::table)
                .map(|it| self.topic(&menu, it))
                .collect();
            let own = i32::from(self.forest[menu.node].index);
            if topics.iter().flat_map(|it| &it.replies).all(|it| it.next_dialog == own) {
                let help = "give a topic `end = true` or `next`";
                self.report.warning(
                    menu.table.key_span(),
                    format!("nothing leads out of these topics; {help}"),
                );
            }
            *self.forest.payload(menu.node) =
                Payload::Dialog(Dialog { has_ask_about: 0, character, topics });
        }
    }

    fn topic(&mut self, menu: &Menu, table: Field) -> Topic {
        let replies = table.get("replies").map_or_else(|| vec![table], Field::list);
        let replies =
            replies.into_iter().filter_map(Field::table).map(|it| self.reply(menu, table, it));
        Topic { replies: replies.collect(), drop_when_used_up: table.flag_or("once", false) }
    }

    /// A key that a reply lacks is taken from its topic.
    fn reply(&mut self, menu: &Menu, topic: Field, own: Field) -> Reply {
        let get = |key| [topic.get(key), own.get(key)].into_iter().flatten().last();
        let flag = |key| get(key).and_then(Field::flag) == Some(true);
        let integer = |key| get(key).and_then(|it| it.integer(0..=i32::MAX));
        let mut reply = Reply {
            first_chapter: integer("from").unwrap_or(0),
            end_chapter: integer("until").unwrap_or(999),
            speak_caption: !flag("silent"),
            next_dialog: self.forest[menu.node].index.into(),
            ..Reply::default()
        };
        let ask = get("ask").and_then(Word::of);
        let name = ask.as_ref().map_or(String::new(), |it| it.text.chars().take(40).collect());
        let caption = ask.map(|text| Utterance {
            text,
            is_unspoken: !reply.speak_caption,
            ..Utterance::default()
        });
        let mut lines = vec![caption.map(|it| self.speech(menu.scope, &it))];
        reply.speak_caption &= lines[0].is_some();
        for line in get("lines").map(Field::list).unwrap_or_default() {
            lines.push(self.dialog_line(menu.scope, line));
        }
        let address = |line: Option<&Option<Node>>| {
            line.copied().flatten().map_or(Reference::default(), |it| self.forest.address(it))
        };
        reply.line_pairs =
            lines.chunks(2).map(|pair| [address(pair.first()), address(pair.get(1))]).collect();

        if let Some(next) = get("next").and_then(Word::of) {
            let word = Word::new(format!("{}.{}", menu.dialog.key(), next.text), next.span);
            let next = self.require(menu.scope, &word, &[Sort::Dialog]);
            reply.next_dialog = next.map_or(-1, |it| self.forest[it.node].index.into());
        }
        if flag("end") {
            reply.next_dialog = -1;
        }
        if let Some(then) = get("then") {
            let body = Body::Plain(script::statements(then, self.report));
            reply.next_script = self.dialog_script(menu, &format!("After: {name}"), body);
        }
        match (get("if"), flag("fallback")) {
            (Some(field), true) => _ = field.error::<()>("a fallback cannot have a condition too"),
            (None, true) => reply.condition = Reply::IF_NOTHING_ELSE,
            (Some(field), _) => {
                _ = script::condition(field, self.report)
                    .map(|it| self.offer_if(menu, &name, it, &mut reply))
            }
            (None, _) => {}
        }
        reply.condition = integer("condition").map_or(reply.condition, |it| it as u32);
        reply
    }

    fn dialog_line(&mut self, scope: Scope, field: Field) -> Option<Node> {
        if field.is_table() {
            return Some(
                self.require(scope, &Word::of(field.require("line")?)?, &[Sort::Line])?.node,
            );
        }
        let mut line = Utterance { text: Word::of(field)?, ..Utterance::default() };
        if let Some((label, text)) = field.text()?.split_once(':')
            && let Some(speaker) = self.labelled_speaker(label, field)
        {
            line.speaker = Some(Word::new(&speaker, field.span()));
            line.text.text = text.trim().into();
        }
        Some(self.speech(scope, &line))
    }

    /// The id of whoever the words before a line's colon name, if they are not part of the line.
    fn labelled_speaker(&self, label: &str, field: Field) -> Option<String> {
        const MOST_WORDS: usize = 3;
        let (names, persons) = &self.notes.persons;
        let ids = || persons.keys().map(String::as_str).chain(["player"]);
        let alike = |word: &str| ids().find(|id| id.to_lowercase() == word.to_lowercase());
        let joined = label.split_whitespace().collect::<Vec<_>>().join("_");
        if let Some(id) = ids().find(|id| *id == joined).or_else(|| alike(&joined)) {
            return Some(id.into());
        }
        // A sentence may start "Note: ...", but not with a small letter.
        if is_id(label) && !label.starts_with(char::is_uppercase) {
            return Some(label.into());
        }
        let shown = self.encode(label.trim(), None);
        let is_name = |node: Node| self.forest[node].name.eq_ignore_ascii_case(&shown);
        let named = self.forest.children(*names, Kind::KNOWLEDGE).find(|it| is_name(*it));
        let number = named.map(|it| i32::from(self.forest[it].index));
        let words: Vec<_> = label.split(|c: char| !c.is_alphanumeric() && c != '_').collect();
        let words: Vec<_> = words.into_iter().filter(|it| !it.is_empty()).collect();
        let meant = (persons.iter().find(|(_, it)| Some(**it) == number))
            .map(|(id, _)| id.as_str())
            .or_else(|| typed::nearest(&joined, ids()))
            .or_else(|| {
                words.iter().find_map(|it| alike(it)).filter(|_| words.len() <= MOST_WORDS)
            })?;
        field.warning(format!(
            "`{label}` is no character's id, so the player says it; write `{meant}:` for that \
             speaker, or put `player:` before the line"
        ));
        None
    }

    /// A reply can test one flag or item by itself. Anything more needs a script that sets a flag.
    fn offer_if(&mut self, menu: &Menu, name: &str, mut condition: Expression, reply: &mut Reply) {
        while let Expression::Not(inner) = condition {
            (condition, reply.negate) = (*inner, !reply.negate);
        }
        let find =
            |word: &Word, sorts| self.names.find(menu.scope, &word.text, sorts).map(|it| it.node);
        let simple = match &condition {
            Expression::Name(word) => find(word, &[Sort::Flag]).map(|it| (Reply::IF_KNOWLEDGE, it)),
            Expression::Call(call) => {
                match (call.name.text.as_str(), &call.positional[..], call.named.len()) {
                    ("has", [Expression::Name(word)], 0) => find(word, &[Sort::Item]),
                    ("shown", [Expression::Name(word)], 0) => {
                        find(word, &[Sort::Thing, Sort::Actor])
                    }
                    _ => None,
                }
                .map(|it| (Reply::IF_ITEM_ENABLED, it))
            }
            _ => None,
        };
        let (kind, subject) = simple.unwrap_or_else(|| {
            let unset = Payload::Knowledge(Knowledge::Boolean(false));
            let flag = self.shared(
                menu.container,
                "Topic is offered",
                Kind::KNOWLEDGE,
                subtype::KNOWLEDGE_BOOLEAN,
                unset,
            );
            reply.condition_script =
                self.dialog_script(menu, &format!("Offer: {name}"), Body::Verdict(condition, flag));
            (Reply::IF_KNOWLEDGE_AFTER_SCRIPT, flag)
        });
        (reply.condition, reply.subject) = (kind, self.forest.address(subject));
    }

    fn dialog_script(&mut self, menu: &Menu, name: &str, body: Body) -> Reference {
        let payload = Payload::Script(Script { mode: Script::MODE_DIALOG, ..Script::default() });
        let script =
            self.add(menu.container, &Id::new(name), Kind::SCRIPT, subtype::SCRIPT_EVENT, payload);
        self.notes.pending.push(Pending { script, scope: menu.scope, body, once: false });
        self.forest.address(script)
    }
}
