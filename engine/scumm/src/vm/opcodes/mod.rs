//! The instruction sets, as tables that the interpreter, the disassembler, the tests' assembler
//! and the console's `opcodes` command all read.
//!
//! A row gives an opcode's bytes, its operands and its [`Op`]. Both sets share the operations:
//! they differ only in where operands come from and where a result goes.

/// Declares a [`Table`]. A row is `CODES (VERSION) Group::Operation as "name" [OPERANDS]
/// => One(TABLE);`. Version, name and tail may be left out; the name is then the operation's.
macro_rules! table {
    ($vis:vis $table:ident = $form:expr; $(
        $($code:literal)|+ $(($only:ident))? $group:ident::$op:ident $(as $name:literal)?
        [$($operand:ident $(($value:expr))?)*] $(=> $tail:ident($sub:ident))?;
    )*) => {
        $vis static $table: Table = Table::new($form, &[$(Row {
            codes: &[$($code),+],
            only: table!(@or None $(, Some(Version::$only))?),
            name: table!(@or stringify!($op) $(, $name)?),
            op: Op::$group($group::$op),
            operands: &[$(Operand::$operand $(($value))?),*],
            tail: table!(@or Tail::None $(, Tail::$tail(&$sub))?),
        }),*]);
    };
    (@or $usual:expr) => { $usual };
    (@or $usual:expr, $given:expr) => { $given };
}

pub mod decode;
pub mod operations;
mod register;
mod stack;
#[cfg(test)]
mod tests;

use crate::resource::Version;
use operations::Op;

/// The main table of a version.
pub fn of(version: Version) -> &'static Table {
    match version {
        Version::V4 | Version::V5 => &register::MAIN,
        Version::V6 => &stack::MAIN,
    }
}

/// One part of an instruction. Those that give a number hand it to the operation in their order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operand {
    /// A `u8`, or a variable if the next bit of the flag byte is set. The bits are `80`, `40` and
    /// `20`, and the first flag byte is the opcode.
    Byte,
    /// An `i16`, or a variable in the same way.
    Word,
    /// A new flag byte.
    Flags,
    /// Uses up a flag bit.
    Skip,
    U8,
    I16,
    U24,
    /// A number that the opcode itself stands for.
    Fixed(i32),
    /// A variable that is read.
    Variable,
    /// A global named by one byte.
    Variable8,
    /// The variable that takes the result.
    Result,
    Result8,
    /// A variable that is read and then takes the result.
    Update,
    Update8,
    /// A variable that the operation itself reads or writes, such as one that holds an array.
    Holder,
    Holder8,
    /// An `i16` distance from its own end, taken if the result is 0.
    Jump,
    /// Pairs of a flag byte and a [`Operand::Word`], until a flag byte of `FF`.
    List,
    /// A `u8` count and as many `u8`.
    Bytes,
    /// A `u8` count and as many `i16`.
    Words,
    /// Text with escapes, ended by 0.
    Message,
    /// Plain bytes, ended by 0.
    Name,
    /// No further operand follows if the last one had this value.
    EndIf(i32),
    /// This sub-opcode ends its instruction, with no closing byte.
    Last,
    /// A whole instruction follows.
    Instruction,
    /// A number from the stack. These are listed in the order in which they were pushed.
    Pop,
    /// The same, unused.
    Discard,
    /// Numbers from the stack, under their count.
    PopList,
    /// The result goes on the stack.
    Push,
}

/// The sub-opcodes that follow a row's own operands. They run after the row's operation, unless
/// that is [`operations::Compute::Group`]: then they take its operands before their own.
#[derive(Clone, Copy)]
pub enum Tail {
    None,
    One(&'static Table),
    /// Until [`Form::end`].
    Many(&'static Table),
}

pub struct Row {
    /// With the flag bits of its operands clear.
    pub codes: &'static [u8],
    /// The one version that has it, if not all that use its table do.
    pub only: Option<Version>,
    name: &'static str,
    pub op: Op,
    pub operands: &'static [Operand],
    pub tail: Tail,
}

impl Row {
    /// No two rows that a version has in one table share a name.
    pub fn name(&self) -> String {
        self.name[..1].to_lowercase() + &self.name[1..]
    }

    pub const fn is_in(&self, version: Version) -> bool {
        match self.only {
            Some(only) => only as u8 == version as u8,
            None => true,
        }
    }

    /// The bits of the opcode that say which operands are variables.
    pub const fn flag_bits(&self) -> u8 {
        let mut bits = 0u8;
        let mut at = 0;
        while at < self.operands.len() {
            match self.operands[at] {
                Operand::Byte | Operand::Word | Operand::Skip => bits = bits >> 1 | 0x80,
                Operand::Flags => break,
                _ => {}
            }
            at += 1;
        }
        bits
    }
}

/// How a table's opcodes are read.
#[derive(Clone, Copy)]
pub struct Form {
    pub name: &'static str,
    /// The bits of an opcode that choose its row.
    pub mask: u8,
    /// The byte that ends a run of these sub-opcodes.
    pub end: u8,
    /// An opcode with no row has no operands and does nothing.
    pub lenient: bool,
    /// Runs after the sub-opcodes, on the operands of the row that led to them, unless one of them
    /// was [`Operand::Last`].
    pub closing: Option<Op>,
}

impl Form {
    const fn new(name: &'static str, mask: u8) -> Self {
        Self { name, mask, end: 0xFF, lenient: false, closing: None }
    }

    const fn lenient(self) -> Self {
        Self { lenient: true, ..self }
    }

    const fn closing(self, op: Op) -> Self {
        Self { closing: Some(op), ..self }
    }
}

pub struct Table {
    pub form: Form,
    pub rows: &'static [Row],
    /// The row of each opcode: for version 4, and for the later ones.
    index: [[u8; 256]; 2],
}

impl Table {
    const fn new(form: Form, rows: &'static [Row]) -> Self {
        Self { form, rows, index: [index(rows, Version::V4), index(rows, Version::V5)] }
    }

    #[inline]
    pub fn row(&self, version: Version, opcode: u8) -> Option<&'static Row> {
        let index = &self.index[usize::from(version != Version::V4)];
        self.rows.get(usize::from(index[usize::from(opcode & self.form.mask)]))
    }
}

/// Fails the build if two rows claim one opcode.
const fn index(rows: &[Row], version: Version) -> [u8; 256] {
    const NONE: u8 = u8::MAX;
    let mut index = [NONE; 256];
    let mut at = 0;
    while at < rows.len() {
        let row = &rows[at];
        let mut alias = 0;
        while alias < row.codes.len() && row.is_in(version) {
            let mut flags = 0;
            while flags < 0x100 {
                if flags as u8 & !row.flag_bits() == 0 {
                    let opcode = row.codes[alias] as usize | flags;
                    assert!(index[opcode] == NONE, "two rows have one opcode");
                    index[opcode] = at as u8;
                }
                flags += 0x20;
            }
            alias += 1;
        }
        at += 1;
    }
    index
}
