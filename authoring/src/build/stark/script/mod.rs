//! Scripts. Their blocks become script resources first, so that any statement may name any script.

mod arguments;
mod code;
mod emit;
mod fallback;
mod syntax;
mod tokens;
mod verbs;

pub use arguments::facing_of;
pub use syntax::{Expression, Statement, condition, statements};

use super::compiler::Compiler;
use super::forest::{Id, Node};
use super::hotspot::{CLICKABLE, VERBS};
use super::names::{Scope, Sort, Symbol, Word};
use crate::build::Span;
use arguments::Arguments;
use code::Code;
use emit::Emitter;
use fallback::{Fallback, Fallbacks};
use syntax::{Block, Call};
use wayfarer_core::typed;
use wayfarer_stark::format::opcode::{Flow, Opcode};
use wayfarer_stark::format::xrc::{Argument, Command, Kind, Payload, Script, action, subtype};

/// A script resource that still lacks its commands.
pub struct Pending {
    pub script: Node,
    pub scope: Scope,
    pub body: Body,
    /// It disables itself.
    pub once: bool,
}

pub enum Body {
    Plain(Vec<Statement>),
    /// Runs each time the condition comes to hold.
    Trigger(Expression, Vec<Statement>),
    /// Sets a flag to whether a condition holds.
    Verdict(Expression, Node),
}

/// What follows the heading of a block.
struct Options {
    id: Option<Word>,
    name: Option<Word>,
    index: Option<u16>,
    once: bool,
    settings: Script,
    heading: Word,
}

impl Options {
    fn read(arguments: &mut Arguments, trigger: u32) -> Self {
        let word = |arguments: &mut Arguments, name| match arguments.named(name)? {
            Expression::Name(word) | Expression::Text(word) => Some(word.clone()),
            other => arguments.mistake(other, "expected a name"),
        };
        let mode = if arguments.flag("enabled", true) {
            Script::MODE_ENABLED
        } else {
            Script::MODE_DISABLED
        };
        let index = |arguments: &mut Arguments| {
            let given = arguments.named("index")?;
            u16::try_from(arguments.integer(given)?)
                .ok()
                .or_else(|| arguments.mistake(given, "an index is from 0 to 65535"))
        };
        Self {
            id: word(arguments, "id"),
            name: word(arguments, "name"),
            index: index(arguments),
            heading: arguments.words(),
            once: arguments.flag("once", false),
            settings: Script {
                first_chapter: arguments.option("from", 0),
                end_chapter: arguments.option("until", 999),
                ends_fast_forward: arguments.flag("ends_skip", false),
                mode: arguments.option("mode", mode as i32) as u32,
                trigger: arguments.option("trigger", trigger as i32) as u32,
            },
        }
    }

    /// Without an `id`, a script is known by its heading.
    fn id(&self, heading: &str) -> Id {
        let Word { text: key, span } =
            self.id.clone().unwrap_or(Word::new(heading, Default::default()));
        Id { key, name: self.name.clone().map(|it| (it.text, it.span)), index: self.index, span }
    }
}

impl Compiler<'_> {
    pub fn compile_scripts(&mut self) {
        let mut fallbacks = Fallbacks::default();
        for (scope, field) in std::mem::take(&mut self.notes.scripts) {
            for Block { heading, body } in syntax::blocks(field, self.report) {
                let mut arguments = Arguments::new(&heading, self.report);
                let before = self.notes.pending.len() + fallbacks.any_item.len();
                if self.block(scope, &heading, &mut arguments, &body, &mut fallbacks).is_some() {
                    arguments.finish();
                } else if self.notes.pending.len() + fallbacks.any_item.len() == before {
                    // Its statements are still checked.
                    let script = self.add(
                        self.names.root(scope),
                        &Id::new("invalid"),
                        Kind::SCRIPT,
                        0,
                        Payload::None,
                    );
                    self.notes.pending.push(Pending {
                        script,
                        scope,
                        body: Body::Plain(body),
                        once: false,
                    });
                }
            }
        }
        self.add_fallbacks(fallbacks);
        self.compile_dialogs();
        for pending in std::mem::take(&mut self.notes.pending) {
            self.emit(&pending);
        }
    }

    fn block(
        &mut self,
        scope: Scope,
        heading: &Call,
        arguments: &mut Arguments,
        body: &[Statement],
        fallbacks: &mut Fallbacks,
    ) -> Option<()> {
        let event =
            arguments.word(if heading.name.text == "script" { "script" } else { "event" })?;
        let (key, kind, trigger, body) = match (heading.name.text.as_str(), event.text.as_str()) {
            ("script", id) => (
                id.to_owned(),
                subtype::SCRIPT_SUBROUTINE,
                Script::ON_TICK,
                Body::Plain(body.into()),
            ),
            (_, name @ ("enter" | "leave" | "tick")) => {
                if scope == Scope::default() && name != "tick" {
                    let help = "move this to the script of a place or level";
                    self.report.warning(
                        event.span,
                        format!("the game as a whole is never entered or left; {help}"),
                    );
                }
                let trigger = [("enter", Script::ON_ENTER), ("leave", Script::ON_EXIT)]
                    .into_iter()
                    .find(|it| it.0 == name);
                (
                    format!("on {name}"),
                    subtype::SCRIPT_EVENT,
                    trigger.map_or(Script::ON_TICK, |it| it.1),
                    Body::Plain(body.into()),
                )
            }
            (_, "step") => {
                let zone = arguments.word("zone")?;
                let inside = Expression::Call(Call::new(
                    "inside",
                    zone.span,
                    [Expression::Name(zone.clone())],
                ));
                (
                    format!("on step {}", zone.text),
                    subtype::SCRIPT_EVENT,
                    Script::ON_TICK,
                    Body::Trigger(inside, body.into()),
                )
            }
            (_, verb) => {
                let Some(&(_, action)) = VERBS.iter().find(|it| it.0 == verb) else {
                    let events = ["enter", "leave", "tick", "step", "use", "look", "talk", "exit"];
                    let help = typed::nearest(verb, events)
                        .map_or(format!("there are {}", events.join(", ")), |it| {
                            format!("did you mean `{it}`?")
                        });
                    return self
                        .report
                        .check(event.span, Err(format!("there is no event `{verb}`; {help}")));
                };
                return self.action_block(scope, (event, action), arguments, body, fallbacks);
            }
        };
        let mut options = Options::read(arguments, trigger);
        if kind == subtype::SCRIPT_SUBROUTINE {
            options.id = Some(event.clone());
        }
        let owner = match arguments.named("owner") {
            Some(_) => Some(
                self.require(
                    scope,
                    arguments.word("owner")?,
                    &[Sort::Thing, Sort::Actor, Sort::Item, Sort::Character],
                )?
                .node,
            ),
            None => None,
        };
        let parent = owner.unwrap_or(self.names.root(scope));
        let script = self.add(
            parent,
            &options.id(&key),
            Kind::SCRIPT,
            kind,
            Payload::Script(options.settings.clone()),
        );
        self.declare(scope, script, body, &options);
        Some(())
    }

    fn declare(&mut self, scope: Scope, script: Node, body: Body, options: &Options) {
        if let Some(Word { text, span }) = &options.id {
            if self.names.own(scope, text, &[Sort::Script]).is_some() {
                self.report.error(*span, format!("there is already a script `{text}`"));
            }
            self.names.define(scope, text, Sort::Script, script);
        }
        self.notes.written.entry(script).or_default().heading = options.heading.clone();
        self.notes.pending.push(Pending { script, scope, body, once: options.once });
    }

    fn action_block(
        &mut self,
        scope: Scope,
        (verb, mut action): (&Word, i32),
        arguments: &mut Arguments,
        body: &[Statement],
        fallbacks: &mut Fallbacks,
    ) -> Option<()> {
        let first = arguments.word("target")?;
        let with = matches!(arguments.peek(), Some(Expression::Name(word)) if word.text == "with" && action == action::USE);
        let word = if with {
            arguments.word("with").and_then(|_| arguments.word("target"))?
        } else {
            first
        };
        let item = if with && first.text != "any" {
            Some(self.require(scope, first, &[Sort::Item])?.node)
        } else {
            None
        };
        if with && word.text == "any" && self.names.find(scope, "any", CLICKABLE).is_none() {
            let options = Options::read(arguments, 0);
            fallbacks.any_target.push(self.catch_all(scope, (first, item), &options, body));
            return Some(());
        }
        let Symbol { sort, node, scope: home } = self.require(scope, word, CLICKABLE)?;
        if !self.names.chain(home).any(|it| it == scope) {
            let help = "its actions work everywhere, so they belong in the script of the scope that holds it";
            return self
                .report
                .check(word.span, Err(format!("`{}` is not in this place; {help}", word.text)));
        }
        let (table, index) = (self.table_of(node), |it: Node| i32::from(self.forest[it].index));
        let key = if with { format!("use {}", first.text) } else { verb.text.clone() };
        let mut fallback = |table, actions, key| Fallback {
            table,
            actions,
            scope: home,
            key,
            options: Options::read(arguments, 0),
            body: body.into(),
        };
        match item {
            Some(item) if sort == Sort::Item && item != node => {
                let mut other =
                    fallback(self.table_of(item), vec![index(node)], format!("use {}", word.text));
                (other.options.id, other.options.index) = (None, None);
                fallbacks.reversed.push(other);
            }
            None if with => {
                let others = self.names.all(Scope::default(), Sort::Item).filter(|&it| it != node);
                fallbacks.any_item.push(fallback(table, others.map(index).collect(), key));
                return Some(());
            }
            None if sort == Sort::Item && action == action::USE => {
                let help = "that takes it in hand; give it `on look`, or `on use ITEM with X`";
                self.report.warning(
                    verb.span,
                    format!("players cannot `use` an inventory item by itself; {help}"),
                );
            }
            _ => {}
        }
        action = item.map_or(action, index);
        if self.actions(table).entries.iter().any(|it| it.0 == action) {
            return self.report.check(
                verb.span.to(word.span),
                Err(format!("`{}` already has this action", word.text)),
            );
        }
        let options = Options::read(arguments, 0);
        let (script, body) =
            self.action(table, action, &options.id(&key), options.settings.clone(), body.into());
        self.declare(home, script, body, &options);
        Some(())
    }

    fn emit(&mut self, &Pending { script, scope, ref body, once }: &Pending) {
        let mut emitter = Emitter::new(self, scope, script);
        let run = |emitter: &mut Emitter, statements: &[Statement]| {
            // A player who is called away on the walk there has not used up her one time.
            let is_walk =
                |it: &&Statement| matches!(it, Statement::Call(call) if call.name.text == "walk");
            let (approach, rest) =
                statements.split_at(statements.iter().take_while(is_walk).count());
            emitter.statements(approach);
            if once {
                emitter.code.span = Span::default();
                emitter.emit(Opcode::ScriptEnable, &[script], &[0]);
            }
            emitter.statements(rest);
        };
        match body {
            Body::Plain(statements) => run(&mut emitter, statements),
            Body::Verdict(condition, flag) => {
                emitter.code.span = condition.span();
                emitter.assign_flag(*flag, condition);
            }
            Body::Trigger(condition, statements) => {
                let [linger, end] = [(); 2].map(|()| emitter.code.label());
                emitter.unless(condition, end);
                emitter.ending = Some(linger);
                run(&mut emitter, statements);
                emitter.code.span = Span::default();
                emitter.code.mark(linger);
                if !once {
                    emitter.unless(condition, end);
                    emitter.emit(Opcode::GameLoop, &[], &[0]);
                    emitter.code.jump(linger);
                }
                emitter.code.mark(end);
            }
        }
        let code = emitter.code;
        let commands = self.store(script, code);
        let written = self.notes.written.entry(script).or_default();
        (written.scope, written.commands) = (scope, commands);
    }

    /// A script that runs some commands the first time a place is entered, before its own scripts.
    pub fn set_up(&mut self, scope: Scope, name: &str, commands: Vec<(Opcode, Vec<Argument>)>) {
        let settings = Script {
            mode: Script::MODE_ENABLED,
            trigger: Script::ON_ENTER,
            end_chapter: i32::MAX,
            ..Script::default()
        };
        let script = self.add(
            self.names.root(scope),
            &Id::new(name),
            Kind::SCRIPT,
            subtype::SCRIPT_EVENT,
            Payload::Script(settings),
        );
        let mut code = Code::new();
        commands.into_iter().for_each(|(opcode, operands)| code.command(opcode, operands));
        code.command(
            Opcode::ScriptEnable,
            vec![Argument::Reference(self.forest.address(script)), Argument::Integer(0)],
        );
        self.store(script, code);
    }

    /// Gives where each command was written.
    fn store(&mut self, script: Node, code: Code) -> Vec<Span> {
        let mut spans = Vec::new();
        for (at, (opcode, arguments, span)) in code.finish().into_iter().enumerate().take(1 << 16) {
            spans.push(span);
            self.add(
                script,
                &Id::at(at, opcode.name()),
                Kind::COMMAND,
                opcode.code(),
                Payload::Command(Command { arguments }),
            );
        }
        spans
    }
}

/// The manual's table of opcodes, in Markdown.
pub fn opcode_table() -> String {
    let row = |opcode: &Opcode| {
        let operands: Vec<_> = opcode.operands().iter().map(|it| it.name).collect();
        let usage = match opcode.flow() {
            Flow::Branch => format!("{}({})", opcode.name(), operands.join(", ")),
            _ => [opcode.name()].iter().chain(&operands).copied().collect::<Vec<_>>().join(" "),
        };
        format!("| {} | `{usage}` | {} |\n", opcode.code(), opcode.summary())
    };
    Opcode::ALL
        .iter()
        .map(row)
        .fold("| Code | Usage | Meaning |\n|---|---|---|\n".into(), |table: String, row| {
            table + &row
        })
}
