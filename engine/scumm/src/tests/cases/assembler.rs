//! Turns instructions into byte code, by the interpreter's own tables.

use super::syntax::{self, Argument, Instruction};
use crate::resource::Version;
use crate::vm::opcodes::{self, Operand, Row, Table, Tail};
use std::collections::BTreeMap;
use std::ops::Range;
use wayfarer_core::hash;

/// The globals that carry operands in versions 4 and 5. They are used in turn, so that a script
/// that waits on one seldom shares it with another.
const TEMPORARIES: Range<u16> = 600..800;
/// The first bit of a flag byte.
const IS_VARIABLE: u8 = 0x80;

/// The name of a table, and one of the codes of a row in it.
pub type Code = (&'static str, u8);

#[derive(Default)]
pub struct Script {
    pub bytes: Vec<u8>,
    /// The opcode and sub-opcodes of the instruction at each offset.
    pub codes: BTreeMap<usize, Vec<Code>>,
}

/// One instruction, before its place is known.
#[derive(Default)]
struct Piece {
    bytes: Vec<u8>,
    codes: Vec<Code>,
    jump: Option<(usize, String)>,
}

pub struct Assembler {
    version: Version,
    /// Passes most numbers in variables, to try the other forms of each opcode.
    prefers_variables: bool,
    numbers: u64,
    temporaries: std::iter::Cycle<Range<u16>>,
    script: Script,
    labels: Vec<(usize, String)>,
    jumps: Vec<(usize, String)>,
}

impl Assembler {
    pub fn new(version: Version, prefers_variables: bool) -> Self {
        Self {
            version,
            prefers_variables,
            numbers: 0,
            temporaries: TEMPORARIES.cycle(),
            script: Script::default(),
            labels: Vec::new(),
            jumps: Vec::new(),
        }
    }

    /// Each statement is an instruction, or a label and a colon. `@name` leads to the next label of
    /// that name, or else back to the last; `@-name` always leads back.
    pub fn assemble(&mut self, statements: &[String]) -> Script {
        for statement in statements {
            match statement.strip_suffix(':') {
                Some(label) => self.labels.push((self.script.bytes.len(), label.into())),
                None => self.emit(&syntax::instruction(statement)),
            }
        }
        let labels = std::mem::take(&mut self.labels);
        for (at, name) in self.jumps.drain(..) {
            let ahead = labels.iter().find(|label| label.0 > at && label.1 == name);
            let plain = name.trim_start_matches('-');
            let behind = labels.iter().rfind(|label| label.0 <= at && label.1 == plain);
            let (target, _) = ahead.or(behind).unwrap_or_else(|| panic!("no label `{name}`"));
            let distance = i16::try_from(*target as isize - at as isize - 2).unwrap();
            self.script.bytes[at..at + 2].copy_from_slice(&distance.to_le_bytes());
        }
        std::mem::take(&mut self.script)
    }

    fn emit(&mut self, instruction: &Instruction) {
        let main = opcodes::of(self.version);
        // Where an opcode takes one sub-opcode, it is repeated for each.
        if matches!(self.row(main, instruction).tail, Tail::One(_)) && instruction.subs.len() > 1 {
            for sub in &instruction.subs {
                self.emit(&Instruction { subs: vec![sub.clone()], ..instruction.clone() });
            }
            return;
        }
        let mut piece = Piece::default();
        self.encode(main, instruction, &mut piece);
        let start = self.script.bytes.len();
        self.script.bytes.extend(piece.bytes);
        self.script.codes.insert(start, piece.codes);
        self.jumps.extend(piece.jump.map(|(at, label)| (start + at, label)));
    }

    fn emit_plain(&mut self, name: &str, arguments: Vec<Argument>) {
        self.emit(&Instruction { name: name.into(), arguments, ..Instruction::default() });
    }

    fn row(&self, table: &Table, Instruction { name, .. }: &Instruction) -> &'static Row {
        let found = table.rows.iter().find(|row| row.is_in(self.version) && row.name() == *name);
        found.unwrap_or_else(|| panic!("{:?} has no `{name}` in {}", self.version, table.form.name))
    }

    /// What has to come before the instruction is emitted at once.
    /// True if it is the last of its sub-opcodes.
    fn encode(&mut self, table: &Table, instruction: &Instruction, piece: &mut Piece) -> bool {
        let row = self.row(table, instruction);
        let code = instruction.code.unwrap_or(row.codes[0]);
        assert!(row.codes.contains(&code), "{instruction:?} has no such code");
        piece.codes.push((table.form.name, code));
        piece.bytes.push(code);
        self.operands(row, instruction, piece);
        match (row.tail, &instruction.subs[..]) {
            (Tail::None, []) => {}
            (Tail::One(table), [sub]) => _ = self.encode(table, sub, piece),
            (Tail::Many(table), subs) => {
                if !subs.iter().any(|sub| self.encode(table, sub, piece)) {
                    piece.bytes.push(table.form.end);
                }
            }
            _ => panic!("{instruction:?} has the wrong number of sub-opcodes"),
        }
        row.operands.contains(&Operand::Last)
    }

    fn operands(&mut self, row: &Row, instruction: &Instruction, piece: &mut Piece) {
        use Operand::{Discard, EndIf, Fixed, Flags, Last, Pop, PopList, Push, Skip};
        let is_popped = |it: &Operand| matches!(it, Pop | Discard | PopList);
        let is_silent = |it: &Operand| matches!(it, Flags | Skip | Fixed(_) | Last | Push);
        // Operands on the stack are all pushed here, or all by earlier instructions.
        let in_code = row.operands.iter().filter(|it| !is_popped(it) && !is_silent(it)).count();
        let pushes = instruction.arguments.len() > in_code;
        let mut arguments = instruction.arguments.iter();
        let mut flags_at = piece.bytes.len() - 1;
        let mut flag = IS_VARIABLE;
        for &operand in row.operands {
            match operand {
                Flags => {
                    flags_at = piece.bytes.len();
                    flag = IS_VARIABLE;
                    piece.bytes.push(1);
                }
                Skip => flag >>= 1,
                EndIf(_) if arguments.len() == 0 => break,
                EndIf(_) => {}
                _ if is_silent(&operand) || is_popped(&operand) && !pushes => {}
                _ => {
                    let argument = arguments.next();
                    let argument = argument.unwrap_or_else(|| panic!("{instruction:?} needs more"));
                    if is_popped(&operand) {
                        self.push(argument);
                    } else if matches!(operand, Operand::Byte | Operand::Word) {
                        if self.parameter(operand, argument, piece) {
                            piece.bytes[flags_at] |= flag;
                        }
                        flag >>= 1;
                    } else {
                        self.plain_operand(operand, argument, piece);
                    }
                }
            }
        }
        assert!(arguments.len() == 0, "{instruction:?} has too many operands");
    }

    fn plain_operand(&mut self, operand: Operand, argument: &Argument, piece: &mut Piece) {
        use Operand::{Holder, Holder8, Result, Result8, Update, Update8, Variable, Variable8};
        match (operand, argument) {
            (Operand::U8 | Operand::I16 | Operand::U24, Argument::Number(number)) => {
                let length = [Operand::U8, Operand::I16].iter().position(|it| *it == operand);
                piece.bytes.extend(&number.to_le_bytes()[..=length.unwrap_or(2)]);
            }
            (Variable | Result | Update | Holder, Argument::Variable(words)) => {
                piece.bytes.extend(words.iter().flat_map(|word| word.to_le_bytes()));
            }
            (Variable, _) => {
                let variable = self.in_temporary(argument);
                self.plain_operand(operand, &variable, piece);
            }
            (Variable8 | Result8 | Update8 | Holder8, Argument::Variable(words)) => {
                piece.bytes.push(words[0].try_into().expect("the variable is below 256"));
            }
            (Operand::Jump, Argument::Label(label)) => {
                piece.jump = Some((piece.bytes.len(), label.clone()));
                piece.bytes.extend([0, 0]);
            }
            (Operand::List, Argument::List(items)) => {
                for item in items {
                    let flags_at = piece.bytes.len();
                    piece.bytes.push(1);
                    if self.parameter(Operand::Word, item, piece) {
                        piece.bytes[flags_at] |= IS_VARIABLE;
                    }
                }
                piece.bytes.push(0xFF);
            }
            (Operand::Bytes | Operand::Words, Argument::List(items)) => {
                piece.bytes.push(items.len() as u8);
                let size = if operand == Operand::Bytes { Operand::U8 } else { Operand::I16 };
                items.iter().for_each(|item| self.plain_operand(size, item, piece));
            }
            (Operand::Message | Operand::Name, Argument::Text(text)) => {
                piece.bytes.extend(text.iter().chain(&[0]));
            }
            (Operand::Instruction, Argument::Nested(inner)) => {
                self.encode(opcodes::of(self.version), inner, piece);
            }
            _ => panic!("{argument:?} cannot be a {operand:?}"),
        }
    }

    /// True if it is passed in a variable.
    fn parameter(&mut self, size: Operand, argument: &Argument, piece: &mut Piece) -> bool {
        self.numbers += 1;
        let is_literal = !self.prefers_variables || hash::mix(1, self.numbers).is_multiple_of(3);
        match *argument {
            Argument::Number(_) if !is_literal => {}
            Argument::Number(number) | Argument::Literal(number) => {
                let size = if size == Operand::Byte { Operand::U8 } else { Operand::I16 };
                self.plain_operand(size, &Argument::Number(number), piece);
                return false;
            }
            _ => {}
        }
        self.plain_operand(Operand::Variable, argument, piece);
        true
    }

    /// Puts a number, or the result of an instruction, into a variable.
    fn in_temporary(&mut self, argument: &Argument) -> Argument {
        let variable = Argument::Variable(self.temporaries.next().into_iter().collect());
        match *argument {
            Argument::Number(number) => {
                self.emit_plain("move", vec![variable.clone(), Argument::Literal(number)]);
            }
            Argument::Nested(ref inner) => {
                let mut inner = inner.clone();
                let has_result_later = inner.name == "string";
                let owner = if has_result_later { &mut inner.subs[0] } else { &mut inner };
                owner.arguments.insert(0, variable.clone());
                self.emit(&inner);
            }
            _ => panic!("{argument:?} has no value"),
        }
        variable
    }

    fn push(&mut self, argument: &Argument) {
        match argument {
            &(Argument::Number(number) | Argument::Literal(number)) => {
                let name = if (0..256).contains(&number) { "pushByte" } else { "pushWord" };
                self.emit_plain(name, vec![Argument::Number(number)]);
            }
            Argument::Variable(_) => self.emit_plain("read", vec![argument.clone()]),
            Argument::Nested(inner) => self.emit(inner),
            Argument::List(items) => {
                items.iter().for_each(|item| self.push(item));
                self.push(&Argument::Number(items.len() as i32));
            }
            Argument::Label(_) | Argument::Text(_) => panic!("{argument:?} cannot be pushed"),
        }
    }
}
