//! Statements, conditions and arithmetic as commands.

use super::super::compiler::Compiler;
use super::super::forest::Node;
use super::super::names::{Scope, Sort, Word};
use super::arguments::Arguments;
use super::code::{Code, Label};
use super::syntax::{Expression, Statement};
use wayfarer_stark::format::opcode::Opcode;
use wayfarer_stark::format::xrc::Argument::Integer;
use wayfarer_stark::format::xrc::{Argument, Kind, Knowledge, Payload, subtype};

pub struct Emitter<'c, 'a> {
    pub compiler: &'c mut Compiler<'a>,
    pub scope: Scope,
    pub script: Node,
    pub code: Code,
    /// How many cutscenes the present statement is in.
    pub cutscenes: usize,
    /// Where `return` leads, if not to the end.
    pub ending: Option<Label>,
    loops: Vec<Loop>,
}

#[derive(Clone, Copy)]
pub struct Loop {
    pub start: Label,
    pub end: Label,
    pub cutscenes: usize,
}

/// A sum: variables that are added, variables that are subtracted, and a number.
#[derive(Default)]
struct Linear {
    added: Vec<Node>,
    subtracted: Vec<Node>,
    number: i32,
}

impl<'c, 'a> Emitter<'c, 'a> {
    pub fn new(compiler: &'c mut Compiler<'a>, scope: Scope, script: Node) -> Self {
        Self {
            compiler,
            scope,
            script,
            code: Code::new(),
            cutscenes: 0,
            ending: None,
            loops: Vec::new(),
        }
    }

    pub fn reference(&self, node: Node) -> Argument {
        Argument::Reference(self.compiler.forest.address(node))
    }

    /// Adds a command whose operands are some references and then some numbers.
    pub fn emit(&mut self, opcode: Opcode, nodes: &[Node], numbers: &[i32]) {
        self.command(opcode, self.gather(nodes, numbers));
    }

    pub fn command(&mut self, opcode: Opcode, operands: Vec<Argument>) {
        if matches!(opcode, Opcode::PlayAnimation | Opcode::ItemAnimFollowPath)
            && let Some(Argument::Reference(address)) = operands.first()
            && let Some(anim) = self.compiler.forest.at(address)
        {
            self.compiler.make_playable(anim);
        }
        self.code.command(opcode, operands);
    }

    pub fn gather(&self, nodes: &[Node], numbers: &[i32]) -> Vec<Argument> {
        nodes
            .iter()
            .map(|&it| self.reference(it))
            .chain(numbers.iter().map(|&it| Integer(it)))
            .collect()
    }

    pub fn set_control(&mut self, is_on: bool) {
        self.emit(Opcode::SetInteractiveMode, &[], &[is_on.into()]);
    }

    pub fn end(&mut self) {
        match self.ending {
            Some(label) => self.code.jump(label),
            None => self.emit(Opcode::End, &[], &[]),
        }
    }

    pub fn innermost_loop(&self) -> Option<Loop> {
        self.loops.last().copied()
    }

    pub fn statements(&mut self, statements: &[Statement]) {
        statements.iter().for_each(|it| self.statement(it));
    }

    fn statement(&mut self, statement: &Statement) {
        match statement {
            Statement::Call(call) => {
                self.code.span = call.name.span;
                self.call(call);
            }
            Statement::Assign(name, value) => {
                self.code.span = name.span;
                self.assign(name, value);
            }
            Statement::If(branches, otherwise) => {
                let end = self.code.label();
                for (condition, statements) in branches {
                    let next = self.code.label();
                    self.code.span = condition.span();
                    self.unless(condition, next);
                    self.statements(statements);
                    self.code.jump(end);
                    self.code.mark(next);
                }
                self.statements(otherwise);
                self.code.mark(end);
            }
            Statement::While(condition, statements) => {
                let (start, end) = (self.code.label(), self.code.label());
                self.code.mark(start);
                if let Some(condition) = condition {
                    self.code.span = condition.span();
                    self.unless(condition, end);
                }
                self.loops.push(Loop { start, end, cutscenes: self.cutscenes });
                self.statements(statements);
                self.loops.pop();
                self.code.jump(start);
                self.code.mark(end);
            }
            Statement::Cutscene(statements, [opening, closing]) => {
                self.code.span = *opening;
                self.set_control(false);
                self.cutscenes += 1;
                self.statements(statements);
                self.cutscenes -= 1;
                self.code.span = *closing;
                self.set_control(self.cutscenes == 0);
            }
        }
    }

    /// Goes on if a condition holds, and otherwise to a label.
    pub fn unless(&mut self, condition: &Expression, if_false: Label) {
        let if_true = self.code.label();
        self.condition(condition, if_true, if_false);
        self.code.mark(if_true);
    }

    fn condition(&mut self, condition: &Expression, if_true: Label, if_false: Label) -> Option<()> {
        match condition {
            Expression::Name(word) if word.text == "true" => self.code.jump(if_true),
            Expression::Name(word) if word.text == "false" => self.code.jump(if_false),
            Expression::Name(word) => {
                let flag = self.symbol(word, &[Sort::Flag, Sort::Page])?.node;
                self.code.branch(
                    Opcode::IsKnowledgeBooleanSet,
                    self.gather(&[flag], &[]),
                    if_true,
                    if_false,
                );
            }
            Expression::Not(inner) => self.condition(inner, if_false, if_true)?,
            Expression::All(parts) => {
                parts.iter().for_each(|it| self.unless(it, if_false));
                self.code.jump(if_true);
            }
            Expression::Any(parts) => {
                for part in parts {
                    let next = self.code.label();
                    self.condition(part, if_true, next);
                    self.code.mark(next);
                }
                self.code.jump(if_false);
            }
            Expression::Call(call) => {
                let (opcode, operands) = self.question(call)?;
                self.code.branch(opcode, operands, if_true, if_false);
            }
            Expression::Compare(left, mark, right) => {
                self.compare(left, mark, right, if_true, if_false)?
            }
            _ => self
                .compiler
                .report
                .error(condition.span(), "this is not a condition; compare it with something"),
        }
        Some(())
    }

    fn compare(
        &mut self,
        left: &Expression,
        mark: &str,
        right: &Expression,
        if_true: Label,
        if_false: Label,
    ) -> Option<()> {
        let (opcode, is_negated) = match mark {
            "==" | "!=" => (Opcode::IsKnowledgeIntegerEqual, mark == "!="),
            ">" | "<=" => (Opcode::IsKnowledgeIntegerAbove, mark == "<="),
            _ => (Opcode::IsKnowledgeIntegerLower, mark == ">="),
        };
        let (mut if_true, mut if_false) =
            if is_negated { (if_false, if_true) } else { (if_true, if_false) };
        if let (Opcode::IsKnowledgeIntegerEqual, Expression::Name(word)) = (opcode, right)
            && let Ok(wanted) = word.text.parse::<bool>()
        {
            if !wanted {
                std::mem::swap(&mut if_true, &mut if_false);
            }
            return self.condition(left, if_true, if_false);
        }
        let mut difference = Linear::default();
        [self.collect(left, false, &mut difference), self.collect(right, true, &mut difference)]
            .into_iter()
            .collect::<Option<()>>()?;
        let bound = std::mem::take(&mut difference.number).wrapping_neg();
        if let (&[variable], []) = (&difference.added[..], &difference.subtracted[..]) {
            self.code.branch(opcode, self.gather(&[variable], &[bound]), if_true, if_false);
            return Some(());
        }
        let (scratch, holds, fails) = (self.scratch(0), self.code.label(), self.code.label());
        self.store(scratch, difference);
        self.code.branch(opcode, self.gather(&[scratch], &[bound]), holds, fails);
        for (outcome, label) in [(holds, if_true), (fails, if_false)] {
            self.code.mark(outcome);
            self.emit(Opcode::KnowledgeSetInteger, &[scratch], &[0]);
            self.code.jump(label);
        }
        Some(())
    }

    /// One of this script's own variables. It is 0 between statements, so that it never tells two
    /// otherwise equal states apart.
    fn scratch(&mut self, number: u32) -> Node {
        let zero = Payload::Knowledge(Knowledge::Integer(0));
        self.compiler.shared(
            self.script,
            &format!("Scratch {number}"),
            Kind::KNOWLEDGE,
            subtype::KNOWLEDGE_INTEGER,
            zero,
        )
    }

    fn collect(&self, value: &Expression, is_subtracted: bool, sum: &mut Linear) -> Option<()> {
        match value {
            Expression::Number(number, _) => {
                sum.number = sum.number.wrapping_add(if is_subtracted {
                    number.wrapping_neg()
                } else {
                    *number
                })
            }
            Expression::Name(word) => {
                let variable = self.symbol(word, &[Sort::Number])?.node;
                if is_subtracted { &mut sum.subtracted } else { &mut sum.added }.push(variable);
            }
            Expression::Sum(terms) => {
                crate::build::document::all(
                    terms
                        .iter()
                        .map(|(minus, term)| self.collect(term, is_subtracted != *minus, sum)),
                )?;
            }
            _ => {
                return self
                    .compiler
                    .report
                    .check(value.span(), Err("expected a number or a number variable"));
            }
        }
        Some(())
    }

    /// The engine can copy and subtract variables, but add only a number.
    fn store(&mut self, target: Node, Linear { mut added, subtracted, number }: Linear) {
        let first = added
            .iter()
            .position(|&it| it == target)
            .or(Some(0).filter(|_| !added.is_empty()))
            .map(|at| added.remove(at));
        let rest = (!added.is_empty() || subtracted.contains(&target)).then(|| self.scratch(1));
        if let Some(rest) = rest {
            // This gathers the rest, negated, before the target changes.
            added.iter().for_each(|&it| self.emit(Opcode::KnowledgeSubValue, &[rest, it], &[]));
            for _ in subtracted.iter().filter(|&&it| it == target) {
                let negated = self.scratch(2);
                self.emit(Opcode::KnowledgeSubValue, &[negated, target], &[]);
                self.emit(Opcode::KnowledgeSubValue, &[rest, negated], &[]);
                self.emit(Opcode::KnowledgeSetInteger, &[negated], &[0]);
            }
        }
        match first {
            None => self.emit(Opcode::KnowledgeSetInteger, &[target], &[number]),
            Some(first) if first != target => {
                self.emit(Opcode::KnowledgeAssignInteger, &[first, target], &[])
            }
            Some(_) => {}
        }
        if first.is_some() && number != 0 {
            self.emit(Opcode::KnowledgeAddInteger, &[target], &[number]);
        }
        for amount in subtracted.into_iter().filter(|&it| it != target).chain(rest) {
            self.emit(Opcode::KnowledgeSubValue, &[target, amount], &[]);
        }
        rest.inspect(|&rest| self.emit(Opcode::KnowledgeSetInteger, &[rest], &[0]));
    }

    fn assign(&mut self, name: &Word, value: &Expression) -> Option<()> {
        let target = self.symbol(name, &[Sort::Flag, Sort::Number])?;
        match value {
            _ if target.sort == Sort::Flag => self.assign_flag(target.node, value),
            Expression::Call(call) if call.name.text == "random" => {
                let mut arguments = Arguments::new(call, self.compiler.report);
                let [min, max] = ["min", "max"]
                    .map(|name| arguments.required(name).and_then(|it| arguments.integer(it)));
                if min? > max? {
                    return arguments.mistake(value, "the lower number comes first");
                }
                arguments.finish();
                self.emit(Opcode::KnowledgeSetIntRandom, &[target.node], &[min?, max?]);
            }
            _ => {
                let mut sum = Linear::default();
                self.collect(value, false, &mut sum)?;
                self.store(target.node, sum);
            }
        }
        Some(())
    }

    pub fn assign_flag(&mut self, target: Node, value: &Expression) {
        let (plain, is_negated) =
            if let Expression::Not(inner) = value { (&**inner, true) } else { (value, false) };
        if let Expression::Name(word) = plain {
            if let Ok(constant) = word.text.parse::<bool>() {
                return self.emit(
                    Opcode::KnowledgeSetBoolean,
                    &[target],
                    &[(constant != is_negated).into()],
                );
            }
            let opcode = if is_negated {
                Opcode::KnowledgeAssignNegatedBool
            } else {
                Opcode::KnowledgeAssignBool
            };
            self.symbol(word, &[Sort::Flag, Sort::Page])
                .inspect(|source| self.emit(opcode, &[source.node, target], &[]));
            return;
        }
        let (if_false, end) = (self.code.label(), self.code.label());
        self.unless(value, if_false);
        self.emit(Opcode::KnowledgeSetBoolean, &[target], &[1]);
        self.code.jump(end);
        self.code.mark(if_false);
        self.emit(Opcode::KnowledgeSetBoolean, &[target], &[0]);
        self.code.mark(end);
    }
}
