//! Instructions as bytes, and the literals that they point to.

use super::output::Output;
use super::tables::{self, Width, fits_one_byte};
use super::{Dialect, Uses};

#[derive(Clone, Debug)]
pub enum Operand {
    Number(i32),
    /// A label in the code, reached by its distance.
    Code(String),
    /// A label in the data, reached as the dialect's `lofs` does.
    Data(String),
}

/// Writes one script.
pub struct Writer<'a> {
    pub out: &'a mut Output,
    pub dialect: Dialect,
    pub uses: &'a mut Uses,
    /// The places of words that hold an address in the data.
    pub relocations: Vec<i32>,
    pub strings: Vec<Vec<u8>>,
    pub said_specs: Vec<Vec<u8>>,
}

impl Writer<'_> {
    /// A mnemonic that ends in `.b` takes the short form. Otherwise the dialect decides, so that
    /// the same case shows both forms.
    pub fn instruction(&mut self, mnemonic: &str, operands: &[Operand]) {
        let name = mnemonic.trim_end_matches(".b");
        let (byte, widths) = tables::opcode(name).unwrap_or_else(|| panic!("no opcode is {name}"));
        assert_eq!(operands.len(), widths.len(), "{mnemonic} has the wrong operands: {operands:?}");
        let is_small = |(operand, width): (&Operand, &Width)| match operand {
            Operand::Number(number) => fits_one_byte(*number, *width),
            _ => false,
        };
        let prefers_short = matches!(self.dialect, Dialect::Sci1Early | Dialect::Sci11);
        let short =
            name != mnemonic || (prefers_short && operands.iter().zip(widths).all(is_small));
        let byte = byte | u8::from(short);
        self.uses.opcodes.insert(byte);
        self.out.byte(byte.into());
        let next =
            self.out.here() + widths.iter().map(|width| i32::from(width.size(byte))).sum::<i32>();
        for (operand, width) in operands.iter().zip(widths) {
            let value = match operand {
                Operand::Number(number) => *number,
                Operand::Data(label) if !self.dialect.has_relative_lofs() => {
                    self.relocations.extend((!short).then_some(self.out.here()));
                    self.out.address(label)
                }
                Operand::Code(label) | Operand::Data(label) => self.out.address(label) - next,
            };
            if width.size(byte) == 2 {
                self.out.word(value);
            } else {
                let fits = fits_one_byte(value, *width) || !self.out.is_final();
                assert!(fits, "{operand:?} is too far for {mnemonic}");
                self.out.byte(value);
            }
        }
    }

    /// The label of a new string. Each literal has its own, since scripts write into them.
    pub fn string(&mut self, text: &[u8]) -> String {
        self.strings.push([text, &[0]].concat());
        format!("string {}", self.strings.len() - 1)
    }

    pub fn said_spec(&mut self, bytes: Vec<u8>) -> String {
        self.said_specs.push(bytes);
        format!("said {}", self.said_specs.len() - 1)
    }

    pub fn write_strings(&mut self) {
        write_pool(self.out, "string", &self.strings);
    }

    pub fn write_said_specs(&mut self) {
        write_pool(self.out, "said", &self.said_specs);
    }

    /// A word that the loader turns into a pointer.
    pub fn relocated(&mut self, label: &str) {
        self.relocations.push(self.out.here());
        self.out.pointer(label);
    }

    pub fn write_relocations(&mut self) {
        self.out.word(self.relocations.len() as i32);
        self.out.words(self.relocations.drain(..));
    }
}

fn write_pool(out: &mut Output, kind: &str, literals: &[Vec<u8>]) {
    for (index, literal) in literals.iter().enumerate() {
        out.label(&format!("{kind} {index}"));
        out.bytes.extend(literal);
    }
}
