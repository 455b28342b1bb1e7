//! Look-ups by name in the interpreter's own tables of opcodes and kernel calls.

use super::Dialect;
use std::collections::BTreeMap;
use std::sync::LazyLock;
pub use wayfarer_sci::tables::Operand as Width;
use wayfarer_sci::tables::{Kernel, Opcode, mnemonic};

/// The first byte of an instruction's long form, and its operands.
pub fn opcode(name: &str) -> Option<(u8, &'static [Width])> {
    static BYTES: LazyLock<BTreeMap<String, u8>> =
        LazyLock::new(|| (0..=u8::MAX).step_by(2).map(|byte| (mnemonic(byte), byte)).collect());
    BYTES.get(name).map(|&byte| (byte, Opcode::of(byte).operands()))
}

pub fn fits_one_byte(value: i32, width: Width) -> bool {
    match width {
        Width::Signed => i8::try_from(value).is_ok(),
        Width::Unsigned | Width::Byte => u8::try_from(value).is_ok(),
        Width::Word => true,
    }
}

pub fn kernel_number(name: &str, dialect: Dialect) -> Option<i32> {
    /// SCI0 has these at [`FIRST_MOVED`], and all later calls after them.
    const SCI0_FILES: [&str; 4] = ["FOpen", "FPuts", "FGets", "FClose"];
    const FIRST_MOVED: usize = 0x29;
    const EXTENSION: i32 = 0x89;
    if let Some(index) = SCI0_FILES.iter().position(|call| *call == name) {
        return Some((FIRST_MOVED + index) as i32);
    }
    let usual = match name {
        "KawaHacks" => return Some(EXTENSION),
        "CantBeHere" => "CanBeHere",
        "DoAvoider" => "Platform",
        "Message" => "GetMessage",
        "MoveCursor" | "PalVary" => "Intersections",
        "Portrait" => "SetSynonyms",
        "RemapColors" => "StrSplit",
        _ => name,
    };
    let number =
        (0..256).find(|&n| Kernel::usually_at(n).is_some_and(|call| call.name() == usual))?;
    let is_moved = dialect <= Dialect::Sci0 && number >= FIRST_MOVED;
    Some((number + if is_moved { SCI0_FILES.len() } else { 0 }) as i32)
}
