//! A routine's body as instructions.

use super::Selectors;
use super::instruction::Operand::{self, Code, Data, Number};
use super::instruction::Writer;
use super::program::{Object, Program, Routine, Script};
use super::syntax::Form;
use super::tables;

/// The operators of a Said spec from byte 0xF0 up, with braces for its parentheses.
const SAID_OPERATORS: [&str; 10] = [",", "&", "/", "{", "}", "[", "]", "#", "<", ">"];

/// Where a routine stands, which says what its names mean.
#[derive(Clone, Copy)]
pub struct Scope<'a> {
    pub program: &'a Program,
    pub script: &'a Script,
    pub object: Option<&'a Object>,
    pub routine: &'a Routine,
}

impl Scope<'_> {
    pub fn label(self) -> String {
        let owner = self.object.map_or(String::new(), |object| format!("{}::", object.name));
        owner + &self.routine.name
    }

    /// A variable's letter in mnemonics, and its index.
    fn variable(self, name: &str) -> Option<(char, i32)> {
        let among = |names: &[String]| names.iter().position(|n| n == name).map(|i| i as i32);
        let parameter = among(&self.routine.parameters).map(|index| index + 1);
        let global = self.program.scripts[&0].variables.get(name).copied();
        let local = self.script.variables.get(name).copied().filter(|_| global.is_none());
        let parameter = parameter.or((name == "argc").then_some(0));
        let kinds = [
            ('t', among(&self.routine.temporaries)),
            ('p', parameter),
            ('l', local),
            ('g', global),
        ];
        kinds.into_iter().find_map(|(kind, index)| Some((kind, index?)))
    }
}

pub struct Compiler<'a, 'b> {
    pub scope: Scope<'a>,
    pub writer: &'a mut Writer<'b>,
    pub selectors: &'a mut Selectors,
}

impl Compiler<'_, '_> {
    pub fn routine(&mut self) {
        let routine = self.scope.routine;
        self.writer.out.label(&self.scope.label());
        if !routine.temporaries.is_empty() {
            self.emit("link", [Number(routine.temporaries.len() as i32)]);
        }
        self.sequence(&routine.body);
        self.emit("ret", []);
    }

    fn emit<const N: usize>(&mut self, mnemonic: &str, operands: [Operand; N]) {
        self.writer.instruction(mnemonic, &operands);
    }

    fn sequence(&mut self, forms: &[Form]) {
        forms.iter().for_each(|form| self.evaluate(form));
    }

    /// A label that no other place has.
    fn fresh_label(&self, role: &str) -> String {
        format!("{role} {}", self.writer.out.here())
    }

    /// The offset of one of `self`'s properties.
    fn property(&self, name: &str) -> Option<i32> {
        let index = self.scope.object?.selectors(self.writer.dialect).position(|n| n == name)?;
        Some(2 * index as i32)
    }

    fn constant(&mut self, form: &Form) -> Option<i32> {
        match form {
            Form::Number(number) => Some(i32::from(*number as i16)),
            Form::Word(word) => word.strip_prefix('#').map(|name| self.selectors.number(name)),
            _ => None,
        }
    }

    /// The label of a string, a Said spec or an instance of this script.
    fn data_label(&mut self, form: &Form) -> Option<String> {
        let is_instance = |o: &Object, name: &str| o.class.is_none() && o.name == name;
        match (form, form.call()) {
            (Form::Text(text), _) => Some(self.writer.string(text)),
            (Form::Word(name), _) => {
                self.scope.script.objects.iter().any(|o| is_instance(o, name)).then(|| name.clone())
            }
            (_, Some(("spec", tokens))) => {
                let encode = |token: &Form| match SAID_OPERATORS
                    .iter()
                    .position(|o| *o == token.word())
                {
                    Some(operator) => vec![0xF0 + operator as u8],
                    None => (self.scope.program.group(token.word()) as u16).to_be_bytes().to_vec(),
                };
                let bytes = tokens.iter().flat_map(encode).chain([0xFF]).collect();
                Some(self.writer.said_spec(bytes))
            }
            _ => None,
        }
    }

    fn push(&mut self, form: &Form) {
        if let Some(number) = self.constant(form) {
            self.emit("pushi", [Number(number)]);
        } else {
            self.evaluate(form);
            self.emit("push", []);
        }
    }

    /// Leaves a form's value in the accumulator.
    fn evaluate(&mut self, form: &Form) {
        if let Some(number) = self.constant(form) {
            return self.emit("ldi", [Number(number)]);
        }
        if let Some(label) = self.data_label(form) {
            return self.emit("lofsa", [Data(label)]);
        }
        match form {
            Form::Word(name) => self.load(name),
            Form::List(list)
                if list.get(1).is_some_and(|second| second.label().is_some())
                    && form.call().is_none_or(|(head, _)| head != "asm") =>
            {
                self.send(&list[0], &list[1..]);
            }
            _ => {
                let (head, rest) = form.call().unwrap_or_else(|| panic!("{form:?} has no value"));
                self.operation(head, rest);
            }
        }
    }

    fn load(&mut self, name: &str) {
        if name == "self" {
            self.emit("selfID", []);
        } else if let Some((kind, index)) =
            name.strip_prefix('@').and_then(|n| self.scope.variable(n))
        {
            let kind = "gltp".find(kind).unwrap() as i32;
            self.emit("lea", [Number(kind << 1), Number(index)]);
        } else if let Some(class) = self.scope.program.class(name).and_then(|class| class.class) {
            self.emit("class", [Number(class)]);
        } else {
            self.access(name, "la", "pToa");
        }
    }

    /// Acts on a name by one mnemonic if it is a variable, and by another if it is a property.
    fn access(&mut self, name: &str, on_variable: &str, on_property: &str) {
        match (self.scope.variable(name), self.property(name)) {
            (Some((kind, index)), _) => self.emit(&format!("{on_variable}{kind}"), [Number(index)]),
            (_, Some(offset)) => self.emit(on_property, [Number(offset)]),
            _ => panic!("{name} means nothing in {}", self.scope.label()),
        }
    }

    fn element(&mut self, action: &str, array: &Form, index: &Form) {
        let (kind, first) = self.scope.variable(array.word()).expect("an array is a variable");
        self.evaluate(index);
        self.emit(&format!("{action}{kind}i"), [Number(first)]);
    }

    fn operation(&mut self, head: &str, rest: &[Form]) {
        match (head, rest) {
            ("asm", lines) => lines.iter().for_each(|line| self.line(line)),
            ("do", body) => self.sequence(body),
            ("if", [test, then, otherwise @ ..]) => {
                self.evaluate(test);
                let (second, end) = (self.fresh_label("else"), self.fresh_label("end"));
                self.emit("bnt", [Code(second.clone())]);
                self.evaluate(then);
                self.emit("jmp", [Code(end.clone())]);
                self.writer.out.label(&second);
                self.sequence(otherwise);
                self.writer.out.label(&end);
            }
            ("while", [test, body @ ..]) => {
                let (start, end) = (self.fresh_label("while"), self.fresh_label("done"));
                self.writer.out.label(&start);
                self.evaluate(test);
                self.emit("bnt", [Code(end.clone())]);
                self.sequence(body);
                self.emit("jmp", [Code(start)]);
                self.writer.out.label(&end);
            }
            ("=", [target, value]) => match target.call() {
                Some(("at", [array, index])) => {
                    self.push(value);
                    self.element("sa", array, index);
                }
                _ => {
                    self.evaluate(value);
                    self.access(target.word(), "sa", "aTop");
                }
            },
            ("++", [target]) => self.access(target.word(), "+a", "ipToa"),
            ("at", [array, index]) => self.element("la", array, index),
            (_, [stacked @ .., last]) if tables::opcode(head).is_some() => {
                stacked.iter().for_each(|form| self.push(form));
                self.evaluate(last);
                self.emit(head, []);
            }
            _ => self.call(head, rest),
        }
    }

    /// Pushes the count and the arguments, and gives the arguments' size in bytes.
    fn arguments(&mut self, arguments: &[Form]) -> i32 {
        let fixed = arguments.strip_suffix(&[Form::Word("&rest".into())]).unwrap_or(arguments);
        self.emit("pushi", [Number(fixed.len() as i32)]);
        fixed.iter().for_each(|form| self.push(form));
        if fixed.len() < arguments.len() {
            self.emit("rest", [Number(self.scope.routine.parameters.len() as i32 + 1)]);
        }
        2 * fixed.len() as i32
    }

    fn call(&mut self, name: &str, arguments: &[Form]) {
        let size = Number(self.arguments(arguments));
        if self.scope.script.procedures.iter().any(|procedure| procedure.name == name) {
            return self.emit("call", [Code(name.into()), size]);
        }
        let export = self.scope.program.scripts.iter().find_map(|(&number, script)| {
            Some((number, script.exports.iter().position(|export| export == name)? as i32))
        });
        match export {
            Some((0, index)) => self.emit("callb", [Number(index), size]),
            Some((script, index)) => self.emit("calle", [Number(script), Number(index), size]),
            None => {
                let dialect = self.writer.dialect;
                let number = tables::kernel_number(name, dialect).unwrap_or_else(|| {
                    panic!("{dialect:?} has no procedure or kernel call {name}")
                });
                let first = arguments.first().and_then(|form| self.constant(form));
                self.writer.uses.kernel_calls.insert((name.to_owned(), dialect, first));
                self.emit("callk", [Number(number), size]);
            }
        }
    }

    fn send(&mut self, receiver: &Form, messages: &[Form]) {
        let mut size = 0;
        for message in messages.chunk_by(|_, next| next.label().is_none()) {
            let selector = self.selectors.number(message[0].label().unwrap());
            self.emit("pushi", [Number(selector)]);
            size += 4 + self.arguments(&message[1..]);
        }
        match (receiver, self.scope.object) {
            (Form::Word(word), _) if word == "self" => self.emit("self", [Number(size)]),
            (Form::Word(word), Some(object)) if word == "super" => {
                let class = self.scope.program.parent_number(object);
                self.emit("super", [Number(class), Number(size)]);
            }
            _ => {
                self.evaluate(receiver);
                self.emit("send", [Number(size)]);
            }
        }
    }

    /// A label or one instruction, inside `asm`.
    fn line(&mut self, line: &Form) {
        if let Some(name) = line.label() {
            return self.writer.out.label(&format!("{} {name}", self.scope.label()));
        }
        let (mnemonic, operands) =
            line.call().unwrap_or_else(|| panic!("{line:?} is no instruction"));
        let operands: Vec<Operand> = operands.iter().map(|form| self.operand(form)).collect();
        self.writer.instruction(mnemonic, &operands);
    }

    fn operand(&mut self, form: &Form) -> Operand {
        if let Some(operand) =
            self.constant(form).map(Number).or_else(|| self.data_label(form).map(Data))
        {
            return operand;
        }
        let name = form.word();
        let number = self.scope.variable(name).map(|(_, index)| index).or(self.property(name));
        match number.or(self.scope.program.class(name).and_then(|class| class.class)) {
            Some(number) => Number(number),
            None if self.scope.script.exports.iter().any(|export| export == name) => {
                Code(name.into())
            }
            None => Code(format!("{} {name}", self.scope.label())),
        }
    }
}
