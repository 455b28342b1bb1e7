//! The one table of instructions, for the interpreter, the disassembler and the assembler.
//!
//! An instruction's first byte is twice its opcode, plus 1 if its operands take one byte each.

/// What follows an instruction's first byte.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operand {
    /// One byte or two, by the first byte's low bit.
    Unsigned,
    /// One byte or two, with a sign.
    Signed,
    /// Always one byte: the size of a call's arguments.
    Byte,
    /// Always two bytes.
    Word,
}

impl Operand {
    pub const fn size(self, first_byte: u8) -> u8 {
        match self {
            Self::Byte => 1,
            Self::Word => 2,
            Self::Unsigned | Self::Signed => 2 - (first_byte & 1),
        }
    }
}

macro_rules! opcodes {
    ($($bytes:pat => $opcode:ident $name:literal ($($operand:ident),*);)*) => {
        /// What an instruction does.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Opcode { $($opcode),* }

        impl Opcode {
            pub const fn of(first_byte: u8) -> Self {
                match first_byte & !1 { $($bytes => Self::$opcode),* }
            }

            const fn name(self) -> &'static str {
                match self { $(Self::$opcode => $name),* }
            }

            pub const fn operands(self) -> &'static [Operand] {
                match self { $(Self::$opcode => &[$(Operand::$operand),*]),* }
            }
        }
    };
}

opcodes! {
    0x00 => Bnot "bnot" ();
    0x02 => Add "add" ();
    0x04 => Sub "sub" ();
    0x06 => Mul "mul" ();
    0x08 => Div "div" ();
    0x0A => Mod "mod" ();
    0x0C => Shr "shr" ();
    0x0E => Shl "shl" ();
    0x10 => Xor "xor" ();
    0x12 => And "and" ();
    0x14 => Or "or" ();
    0x16 => Neg "neg" ();
    0x18 => Not "not" ();
    0x1A => Eq "eq?" ();
    0x1C => Ne "ne?" ();
    0x1E => Gt "gt?" ();
    0x20 => Ge "ge?" ();
    0x22 => Lt "lt?" ();
    0x24 => Le "le?" ();
    0x26 => Ugt "ugt?" ();
    0x28 => Uge "uge?" ();
    0x2A => Ult "ult?" ();
    0x2C => Ule "ule?" ();
    0x2E => Bt "bt" (Signed);
    0x30 => Bnt "bnt" (Signed);
    0x32 => Jmp "jmp" (Signed);
    0x34 => Ldi "ldi" (Signed);
    0x36 => Push "push" ();
    0x38 => Pushi "pushi" (Signed);
    0x3A => Toss "toss" ();
    0x3C => Dup "dup" ();
    0x3E => Link "link" (Unsigned);
    0x40 => Call "call" (Signed, Byte);
    0x42 => Callk "callk" (Unsigned, Byte);
    0x44 => Callb "callb" (Unsigned, Byte);
    0x46 => Calle "calle" (Unsigned, Unsigned, Byte);
    0x48 => Ret "ret" ();
    0x4A => Send "send" (Byte);
    0x50 => Class "class" (Unsigned);
    0x54 => SendSelf "self" (Byte);
    0x56 => SendSuper "super" (Unsigned, Byte);
    0x58 => Rest "rest" (Unsigned);
    0x5A => Lea "lea" (Unsigned, Unsigned);
    0x5C => SelfId "selfID" ();
    0x60 => Pprev "pprev" ();
    0x62 => PToA "pToa" (Unsigned);
    0x64 => AToP "aTop" (Unsigned);
    0x66 => PToS "pTos" (Unsigned);
    0x68 => SToP "sTop" (Unsigned);
    0x6A => IpToA "ipToa" (Unsigned);
    0x6C => DpToA "dpToa" (Unsigned);
    0x6E => IpToS "ipTos" (Unsigned);
    0x70 => DpToS "dpTos" (Unsigned);
    0x72 => Lofsa "lofsa" (Signed);
    0x74 => Lofss "lofss" (Signed);
    0x76 => Push0 "push0" ();
    0x78 => Push1 "push1" ();
    0x7A => Push2 "push2" ();
    0x7C => PushSelf "pushSelf" ();
    0x7E => Line "line" (Word);
    0x80..=0x9F => Load "l" (Unsigned);
    0xA0..=0xBF => Store "s" (Unsigned);
    0xC0..=0xDF => Increment "+" (Unsigned);
    0xE0..=0xFF => Decrement "-" (Unsigned);
    _ => Undefined "undefined" ();
}

/// In Sierra's games this form of `pushSelf` is followed by a file name and does nothing.
pub const FILE_NAME: u8 = 0x7D;
/// In an instruction on a variable: it works with the stack, not the accumulator.
pub const WITH_STACK: u8 = 0x08;
/// In an instruction on a variable, and in `lea`: the accumulator is added to the index.
pub const INDEXED: u8 = 0x10;

/// Where a variable lives.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scope {
    Global,
    Local,
    Temporary,
    Parameter,
}

impl Scope {
    /// The scope that an instruction on a variable names, or the first operand of `lea`.
    #[inline]
    pub const fn of(byte: u8) -> Self {
        match byte >> 1 & 3 {
            0 => Self::Global,
            1 => Self::Local,
            2 => Self::Temporary,
            _ => Self::Parameter,
        }
    }
}

/// The name of the instruction that starts with this byte.
pub fn mnemonic(first_byte: u8) -> String {
    let name = Opcode::of(first_byte).name();
    if first_byte < 0x80 {
        return name.to_owned();
    }
    let with = if first_byte & WITH_STACK != 0 { 's' } else { 'a' };
    let scope = ['g', 'l', 't', 'p'][Scope::of(first_byte) as usize];
    let indexed = if first_byte & INDEXED != 0 { "i" } else { "" };
    format!("{name}{with}{scope}{indexed}")
}

/// What a first byte says about its instruction, so that decoding needs no branch.
#[derive(Clone, Copy)]
struct Form {
    opcode: Opcode,
    size: u8,
    /// The bits of the word after the first byte that are the first operand.
    mask: u16,
    /// The first operand's sign bit, if it is one byte with a sign.
    sign: u16,
}

static FORMS: [Form; 256] = {
    let mut forms = [Form { opcode: Opcode::Undefined, size: 1, mask: 0, sign: 0 }; 256];
    let mut byte = 0;
    while byte < forms.len() {
        let form = &mut forms[byte];
        form.opcode = Opcode::of(byte as u8);
        let operands = form.opcode.operands();
        let mut i = 0;
        while i < operands.len() {
            form.size += operands[i].size(byte as u8);
            i += 1;
        }
        if let Some(first) = operands.first() {
            let short = first.size(byte as u8) == 1;
            form.mask = if short { 0xFF } else { 0xFFFF };
            form.sign = if short && matches!(first, Operand::Signed) { 0x80 } else { 0 };
        }
        byte += 1;
    }
    forms
};

/// One decoded instruction.
#[derive(Clone, Copy, Debug)]
pub struct Instruction {
    pub opcode: Opcode,
    /// The first operand, with its sign extended if it has one.
    pub operand: u16,
    pub size: u8,
    bytes: u64,
}

impl Instruction {
    /// Reads the instruction at an address, if it lies wholly within the code.
    #[inline(always)]
    pub fn decode(code: &[u8], at: u16) -> Option<Self> {
        let rest = code.get(usize::from(at)..)?;
        match rest.first_chunk() {
            Some(&bytes) => Some(Self::from_bytes(bytes)),
            None => Self::decode_last(rest),
        }
    }

    #[cold]
    fn decode_last(rest: &[u8]) -> Option<Self> {
        let mut bytes = [0; 8];
        bytes[..rest.len()].copy_from_slice(rest);
        Some(Self::from_bytes(bytes)).filter(|last| usize::from(last.size) <= rest.len())
    }

    #[inline(always)]
    fn from_bytes(bytes: [u8; 8]) -> Self {
        let bytes = u64::from_le_bytes(bytes);
        let Form { opcode, size, mask, sign } = FORMS[usize::from(bytes as u8)];
        let operand = ((bytes >> 8) as u16 & mask ^ sign).wrapping_sub(sign);
        Self { opcode, operand, size, bytes }
    }

    /// The same instruction, for a caller that knows its first byte and lets the compiler know.
    #[inline(always)]
    pub fn starting_with<const FIRST: u8>(self) -> Self {
        Self::from_bytes((self.bytes & !0xFF | u64::from(FIRST)).to_le_bytes())
    }

    #[inline(always)]
    pub fn first_byte(self) -> u8 {
        self.bytes as u8
    }

    /// The second operand of `calle` and `lea`.
    #[inline]
    pub fn second_operand(self) -> u16 {
        if self.bytes & 1 == 1 {
            (self.bytes >> 16) as u16 & 0xFF
        } else {
            (self.bytes >> 24) as u16
        }
    }

    /// The last operand of a call or send: the size of its arguments in bytes.
    #[inline(always)]
    pub fn argument_bytes(self) -> u8 {
        (self.bytes >> (8 * (self.size - 1))) as u8
    }

    /// The operand of `lofsa` and `lofss` where it is an address and not a distance.
    #[inline]
    pub fn unsigned_operand(self) -> u16 {
        if self.bytes & 1 == 1 { self.operand & 0xFF } else { self.operand }
    }
}
