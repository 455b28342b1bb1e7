//! The arguments of a call, taken by name or in order, and what they stand for.

use super::super::hotspot::CLICKABLE;
use super::super::names::{Scope, Sort, Symbol, Word};
use super::super::speech::Utterance;
use super::emit::Emitter;
use super::syntax::{Call, Expression};
use crate::build::{Report, Span};
use wayfarer_core::typed;
use wayfarer_stark::format::opcode::{Opcode, Operand, Type};
use wayfarer_stark::format::xrc::{Argument, Kind, Knowledge, Payload, Reference, subtype};

/// What can be walked to or faced.
pub const TARGETS: &[Sort] = &[Sort::Marker, Sort::Actor, Sort::Path, Sort::Thing, Sort::Character];

pub fn facing_of(word: &str) -> Option<i32> {
    ["away", "right", "camera", "left"].iter().position(|it| *it == word).map(|it| 90 * it as i32)
}

pub struct Arguments<'c> {
    call: &'c Call,
    report: &'c Report,
    next: usize,
    asked: Vec<&'static str>,
}

impl<'c> Arguments<'c> {
    pub fn new(call: &'c Call, report: &'c Report) -> Self {
        Self { call, report, next: 0, asked: Vec::new() }
    }

    /// How many arguments without a name are still to be taken.
    pub fn left(&self) -> usize {
        self.call.positional.len() - self.next
    }

    /// The call as its author wrote it.
    pub fn words(&self) -> Word {
        self.call.words()
    }

    /// Where the name of the call stands.
    pub fn span(&self) -> Span {
        self.call.name.span
    }

    pub fn peek(&self) -> Option<&'c Expression> {
        self.call.positional.get(self.next)
    }

    pub fn named(&mut self, name: &'static str) -> Option<&'c Expression> {
        if !self.asked.contains(&name) {
            self.asked.push(name);
        }
        self.call.named.iter().find(|(key, _)| key.text == name).map(|(_, value)| value)
    }

    pub fn optional(&mut self, name: &'static str) -> Option<&'c Expression> {
        self.named(name).or_else(|| self.peek().inspect(|_| self.next += 1))
    }

    pub fn required(&mut self, name: &'static str) -> Option<&'c Expression> {
        let found = self.optional(name);
        if found.is_none() {
            self.report.error(
                self.call.name.span,
                format!("`{}` needs the argument `{name}`", self.call.name.text),
            );
        }
        found
    }

    /// A required argument that is a name.
    pub fn word(&mut self, name: &'static str) -> Option<&'c Word> {
        match self.required(name)? {
            Expression::Name(word) => Some(word),
            other => self.mistake(other, &format!("`{name}` must be a name, without quotes")),
        }
    }

    pub fn text(&self, value: &'c Expression) -> Option<&'c Word> {
        match value {
            Expression::Text(word) => Some(word),
            other => self.mistake(other, "expected a text in quotes"),
        }
    }

    /// A number, or a word that stands for one.
    pub fn integer(&self, value: &Expression) -> Option<i32> {
        let word = match value {
            Expression::Number(number, _) => return Some(*number),
            Expression::Name(word) => word.text.as_str(),
            _ => "",
        };
        match word {
            "false" | "off" => Some(0),
            "true" | "on" => Some(1),
            "toggle" => Some(2),
            _ => facing_of(word)
                .or_else(|| self.mistake(value, "expected a number, `true`, `false` or a facing")),
        }
    }

    /// An option, which is given by name or not at all.
    pub fn option(&mut self, name: &'static str, default: i32) -> i32 {
        self.named(name).and_then(|it| self.integer(it)).unwrap_or(default)
    }

    pub fn flag(&mut self, name: &'static str, default: bool) -> bool {
        self.option(name, default.into()) != 0
    }

    pub fn mistake<T>(&self, value: &Expression, message: &str) -> Option<T> {
        self.report.error(value.span(), message);
        None
    }

    /// Reports the arguments that nobody took.
    pub fn finish(self) {
        let name = &self.call.name.text;
        if let Some(surplus) = self.peek() {
            let help = if self.asked.is_empty() {
                String::new()
            } else {
                format!("; it takes {}", self.asked.join(", "))
            };
            self.report
                .error(surplus.span(), format!("this is one argument too many for `{name}`{help}"));
        }
        for (at, (key, _)) in self.call.named.iter().enumerate() {
            if !self.asked.contains(&key.text.as_str()) {
                let help = typed::nearest(&key.text, &self.asked)
                    .map_or(format!("it takes {}", self.asked.join(", ")), |it| {
                        format!("did you mean `{it}`?")
                    });
                self.report
                    .error(key.span, format!("`{name}` has no argument `{}`; {help}", key.text));
            } else if self.call.named[..at].iter().any(|(earlier, _)| earlier.text == key.text) {
                self.report.error(key.span, format!("`{}` is given twice", key.text));
            }
        }
    }
}

/// The sorts of name that will do for a reference to a kind of resource.
fn sorts(kind: Kind) -> &'static [Sort] {
    match kind {
        Kind::ITEM => &[Sort::Actor, Sort::Thing, Sort::Item, Sort::Character, Sort::Other],
        Kind::KNOWLEDGE => &[Sort::Flag, Sort::Number, Sort::Page, Sort::Other],
        Kind::PAT_TABLE => CLICKABLE,
        Kind::SCRIPT => &[Sort::Script, Sort::Other],
        Kind::DIALOG => &[Sort::Dialog, Sort::Other],
        Kind::PATH => &[Sort::Path, Sort::Other],
        Kind::ANIM_HIERARCHY => &[Sort::Set, Sort::Other],
        Kind::ANIM => &[Sort::Animation, Sort::Other],
        Kind::ANIM_SCRIPT_ITEM => &[Sort::Step, Sort::Other],
        Kind::SPEECH => &[Sort::Line, Sort::Other],
        Kind::FLOOR_FIELD => &[Sort::Zone, Sort::Other],
        Kind::SCROLL => &[Sort::Scroll, Sort::Other],
        Kind::SOUND => &[Sort::Sound, Sort::Other],
        Kind::LAYER => &[Sort::Layer, Sort::Other],
        Kind::FMV => &[Sort::Film, Sort::Other],
        Kind::LIGHT => &[Sort::Light, Sort::Other],
        Kind::TEXTURE_SET => &[Sort::Textures, Sort::Other],
        Kind::BONES_MESH => &[Sort::Mesh, Sort::Other],
        _ => &[Sort::Other],
    }
}

impl Emitter<'_, '_> {
    pub fn symbol(&self, word: &Word, sorts: &[Sort]) -> Option<Symbol> {
        let (names, symbol) =
            (&self.compiler.names, self.compiler.require(self.scope, word, sorts)?);
        let holds = |outer: Scope, inner: Scope| names.chain(inner).any(|it| it == outer);
        if !holds(symbol.scope, self.scope) && !holds(self.scope, symbol.scope) {
            let help = "ScummVM stops here unless the player was there last; keep what places share in their level";
            self.compiler.report.warning(
                word.span,
                format!("`{}` belongs to another place or level; {help}", word.text),
            );
        }
        Some(symbol)
    }

    pub fn take(
        &self,
        arguments: &mut Arguments,
        name: &'static str,
        sorts: &[Sort],
    ) -> Option<Symbol> {
        self.symbol(arguments.word(name)?, sorts)
    }

    /// The level and location operands that stand for a place.
    pub fn address_of_place(&self, place: Symbol) -> Vec<Argument> {
        let steps = self.compiler.forest.address(place.node).0;
        steps.iter().map(|step| Argument::Text(format!("{:02x}", step.index).into())).collect()
    }

    /// The operands of an opcode, as its row in the table names them.
    pub fn operands(&mut self, opcode: Opcode, arguments: &mut Arguments) -> Option<Vec<Argument>> {
        let (mut operands, mut table, mut there) = (Vec::new(), opcode.operands(), None);
        let is_literal = matches!(arguments.peek(), Some(Expression::Text(_)))
            || arguments.call.named.iter().any(|it| it.0.text == "level");
        if let ([Operand { kind: Type::Hex, .. }, _, rest @ ..], false) = (table, is_literal) {
            let place = self.take(arguments, "location", &[Sort::Place])?;
            (operands, table, there) = (
                self.address_of_place(place),
                rest,
                Some(self.compiler.names.scope_with_root(place.node)),
            );
        }
        let mut is_whole = true;
        for operand in table {
            let usual = match (operand.name, operand.kind) {
                ("wait" | "inline", _) => Some(Argument::Integer(1)),
                ("unused" | "disable", _) => Some(Argument::Integer(0)),
                ("direction", _) if table.iter().any(|it| it.kind == Type::Entry) => {
                    Some(Argument::Integer(0))
                }
                (_, Type::Entry) => Some(Argument::Reference(Reference::default())),
                _ => None,
            };
            let given = if usual.is_some() {
                arguments.optional(operand.name)
            } else {
                arguments.required(operand.name)
            };
            let value = given
                .map_or(usual, |value| self.operand(operand, value, arguments, there, &operands));
            is_whole &= value.is_some();
            operands.push(value.unwrap_or_default());
        }
        is_whole.then_some(operands)
    }

    fn operand<'c>(
        &mut self,
        operand: &Operand,
        value: &'c Expression,
        arguments: &Arguments<'c>,
        there: Option<Scope>,
        earlier: &[Argument],
    ) -> Option<Argument> {
        let node = match (operand.kind, value) {
            (Type::Integer, Expression::Name(word)) if operand.name == "activity" => {
                return Some(Argument::Integer(
                    self.activity(self.symbol(word, &[Sort::Animation])?.node),
                ));
            }
            (Type::Integer | Type::Flag | Type::Switch, _) => {
                return arguments.integer(value).map(Argument::Integer);
            }
            (Type::Hex, _) => {
                return Some(Argument::Text(arguments.text(value)?.text.clone().into()));
            }
            (_, Expression::Name(word)) if word.text == "none" => {
                return Some(Argument::Reference(Reference::default()));
            }
            (Type::Entry, Expression::Name(word)) => {
                self.compiler.require(there.unwrap_or(self.scope), word, &[Sort::Marker])?.node
            }
            (Type::Place, Expression::Name(word)) => self.symbol(word, TARGETS)?.node,
            (Type::Resource(Kind::PAT_TABLE), Expression::Name(word)) => {
                self.compiler.table_of(self.symbol(word, CLICKABLE)?.node)
            }
            (Type::Resource(Kind::KNOWLEDGE), Expression::Name(word)) if operand.name == "page" => {
                self.symbol(word, &[Sort::Page, Sort::Flag])?.node
            }
            (Type::Resource(kind), Expression::Name(word)) => self.symbol(word, sorts(kind))?.node,
            (Type::Resource(Kind::KNOWLEDGE), &Expression::Number(number, _))
                if ["ms", "frame", "source", "amount"].contains(&operand.name) =>
            {
                let (folder, value) = (
                    self.compiler.folder(self.scope, "Constants", 0),
                    Payload::Knowledge(Knowledge::Integer(number)),
                );
                self.compiler.shared(
                    folder,
                    &format!("Constant {number}"),
                    Kind::KNOWLEDGE,
                    subtype::KNOWLEDGE_INTEGER,
                    value,
                )
            }
            (Type::Resource(Kind::SPEECH), Expression::Text(text)) => self
                .compiler
                .speech(self.scope, &Utterance { text: text.clone(), ..Utterance::default() }),
            (Type::Resource(Kind::STRING), Expression::Text(text)) => {
                let mut tables = self.compiler.notes.spots.keys().copied();
                let table = tables.find(|&it| earlier.first() == Some(&self.reference(it)))?;
                let label = self.compiler.shared(table, &text.text, Kind::STRING, 0, Payload::None);
                self.compiler.entitle(label, &(text.text.clone(), text.span));
                label
            }
            _ => {
                return arguments
                    .mistake(value, &format!("`{}` must be a name, without quotes", operand.name));
            }
        };
        Some(self.reference(node))
    }
}
