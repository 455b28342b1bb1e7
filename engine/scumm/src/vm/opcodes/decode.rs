//! Reads a row's operands from byte code, for the interpreter and the disassembler alike.

use super::{Operand, Row, Table};
use crate::resource::{Version, message};

/// In versions 4 and 5: an index follows the variable, or is itself a variable.
pub const INDEXED: u16 = 0x2000;
/// The most values in a list.
pub const LONGEST_LIST: usize = 256;

/// Why code cannot be read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flaw {
    CutShort,
    Undefined { table: &'static str, opcode: u8 },
    TooLarge,
}

impl std::fmt::Display for Flaw {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::CutShort => write!(f, "the script runs outside its code"),
            Self::Undefined { table, opcode } => {
                write!(f, "opcode {opcode:02X} is not in the {table} table")
            }
            Self::TooLarge => write!(f, "an instruction is too long or too deeply nested"),
        }
    }
}

/// A variable as the code names it.
#[derive(Clone, Copy)]
pub struct Reference {
    pub address: u16,
    pub index: Option<Index>,
}

#[derive(Clone, Copy)]
pub enum Index {
    Literal(u16),
    Variable(u16),
}

#[derive(Clone, Copy)]
pub enum Source {
    Literal(i32),
    Variable(Reference),
}

/// What an operand turns out to be.
pub enum Argument<'a> {
    Value(Source),
    Fixed(i32),
    Result(Reference),
    Update(Reference),
    Holder(Reference),
    /// Where it leads, which may be outside the code.
    Jump(usize),
    ListStart,
    Item(Source),
    ListEnd,
    Text(&'a [u8]),
    /// An operand that takes no bytes.
    Implied(Operand),
}

pub trait Sink<'a> {
    fn take(&mut self, argument: Argument<'a>);

    /// The last [`Argument::Value`], if it is known.
    fn last_value(&self) -> Option<i32>;
}

/// A place in byte code.
pub struct Reader<'a> {
    pub code: &'a [u8],
    pub at: usize,
    pub version: Version,
}

impl<'a> Reader<'a> {
    #[inline]
    pub fn byte(&mut self) -> Result<u8, Flaw> {
        let byte = *self.code.get(self.at).ok_or(Flaw::CutShort)?;
        self.at += 1;
        Ok(byte)
    }

    /// The row of an opcode, or `None` for one that the table lets pass.
    #[inline]
    pub fn row(&self, table: &Table, opcode: u8) -> Result<Option<&'static Row>, Flaw> {
        match table.row(self.version, opcode) {
            None if !table.form.lenient => Err(Flaw::Undefined { table: table.form.name, opcode }),
            row => Ok(row),
        }
    }

    /// Hands over the operands that follow `opcode`, in order.
    #[inline]
    pub fn operands(
        &mut self,
        row: &Row,
        opcode: u8,
        sink: &mut impl Sink<'a>,
    ) -> Result<(), Flaw> {
        // The next operand's flag is the top bit.
        let mut flags = opcode;
        let literal = |value: i32| Argument::Value(Source::Literal(value));
        for &operand in row.operands {
            let argument = match operand {
                Operand::Byte | Operand::Word => {
                    let source = self.parameter(operand, flags)?;
                    flags <<= 1;
                    Argument::Value(source)
                }
                Operand::Flags => {
                    flags = self.byte()?;
                    continue;
                }
                Operand::Skip => {
                    flags <<= 1;
                    continue;
                }
                Operand::EndIf(value) if sink.last_value() == Some(value) => break,
                Operand::EndIf(_) => continue,
                Operand::U8 => literal(self.byte()?.into()),
                Operand::I16 => literal(self.signed()?),
                Operand::U24 => literal(i32::from(self.word()?) | i32::from(self.byte()?) << 16),
                Operand::Fixed(value) => Argument::Fixed(value),
                Operand::Variable => Argument::Value(Source::Variable(self.variable()?)),
                Operand::Variable8 => Argument::Value(Source::Variable(self.global()?)),
                Operand::Result => Argument::Result(self.variable()?),
                Operand::Result8 => Argument::Result(self.global()?),
                Operand::Update => Argument::Update(self.variable()?),
                Operand::Update8 => Argument::Update(self.global()?),
                Operand::Holder => Argument::Holder(self.variable()?),
                Operand::Holder8 => Argument::Holder(self.global()?),
                Operand::Jump => {
                    let distance = self.signed()?;
                    Argument::Jump(self.at.wrapping_add_signed(distance as isize))
                }
                Operand::List | Operand::Bytes | Operand::Words => {
                    sink.take(Argument::ListStart);
                    self.list(operand, sink)?;
                    Argument::ListEnd
                }
                Operand::Message => Argument::Text(self.text(message::length)?),
                Operand::Name => {
                    Argument::Text(self.text(|rest| rest.iter().position(|&b| b == 0))?)
                }
                Operand::Last
                | Operand::Instruction
                | Operand::Pop
                | Operand::Discard
                | Operand::PopList
                | Operand::Push => Argument::Implied(operand),
            };
            sink.take(argument);
        }
        Ok(())
    }

    #[inline]
    fn word(&mut self) -> Result<u16, Flaw> {
        Ok(u16::from_le_bytes([self.byte()?, self.byte()?]))
    }

    #[inline]
    fn signed(&mut self) -> Result<i32, Flaw> {
        Ok((self.word()? as i16).into())
    }

    #[inline]
    fn global(&mut self) -> Result<Reference, Flaw> {
        Ok(Reference { address: self.byte()?.into(), index: None })
    }

    #[inline]
    fn variable(&mut self) -> Result<Reference, Flaw> {
        let address = self.word()?;
        if address & INDEXED == 0 || self.version == Version::V6 {
            return Ok(Reference { address, index: None });
        }
        let index = match self.word()? {
            word if word & INDEXED != 0 => Index::Variable(word & !INDEXED),
            word => Index::Literal(word & 0x0FFF),
        };
        Ok(Reference { address: address & !INDEXED, index: Some(index) })
    }

    #[inline]
    fn parameter(&mut self, size: Operand, flags: u8) -> Result<Source, Flaw> {
        Ok(match size {
            _ if flags & 0x80 != 0 => Source::Variable(self.variable()?),
            Operand::Byte | Operand::Bytes => Source::Literal(self.byte()?.into()),
            _ => Source::Literal(self.signed()?),
        })
    }

    fn list(&mut self, kind: Operand, sink: &mut impl Sink<'a>) -> Result<(), Flaw> {
        if kind != Operand::List {
            for _ in 0..self.byte()? {
                sink.take(Argument::Item(self.parameter(kind, 0)?));
            }
            return Ok(());
        }
        for _ in 0..=LONGEST_LIST {
            match self.byte()? {
                0xFF => return Ok(()),
                flags => sink.take(Argument::Item(self.parameter(Operand::Word, flags)?)),
            }
        }
        Err(Flaw::TooLarge)
    }

    fn text(&mut self, length: fn(&[u8]) -> Option<usize>) -> Result<&'a [u8], Flaw> {
        let rest = self.code.get(self.at..).unwrap_or_default();
        let length = length(rest).ok_or(Flaw::CutShort)?;
        self.at += length + 1;
        Ok(&rest[..length])
    }
}
