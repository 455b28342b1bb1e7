//! Links a script of late SCI0 again as one of early SCI0: the number of locals comes first, they
//! all start as 0, selectors are doubled, and kernel calls take no `rest`.

use crate::resource::opcode::{Instruction, Opcode, WITH_STACK};
use crate::resource::script::{ScriptFile, block, blocks};
use crate::resource::{Selectors, Version, word};
use std::collections::{BTreeMap, BTreeSet};
use wayfarer_core::bytes::Writer;

const CODE: u16 = 2;
const RESPONDS_TO: u16 = 7;
const DRAW_PIC: u16 = 8;
/// With the number of a kernel call, it stands for the address of that call's wrapper.
const WRAPPER: u16 = 0xff00;
/// The export that each script gains for its initialiser.
const INITIALISER: u16 = 99;
/// The methods whose first argument is a selector.
const FORWARDERS: [&str; 4] = ["eachElementDo", "firstTrue", "allTrue", "respondsTo"];

fn constant(instruction: Instruction) -> Option<u16> {
    match instruction.opcode {
        Opcode::Pushi => Some(instruction.operand),
        Opcode::Push0 => Some(0),
        Opcode::Push1 => Some(1),
        Opcode::Push2 => Some(2),
        _ => None,
    }
}

/// The addresses of the instructions that push a selector, found by following the stack.
fn selector_pushes(code: &[(u16, Instruction)], selectors: &Selectors) -> BTreeSet<u16> {
    use Opcode::*;
    let mut found = BTreeSet::new();
    let mut stack: Vec<(u16, Option<u16>)> = Vec::new();
    for &(at, instruction) in code {
        let first = instruction.first_byte();
        let arguments = || usize::from(instruction.argument_bytes() / 2);
        let (pops, pushes) = match instruction.opcode {
            Send | SendSelf | SendSuper => (arguments(), false),
            Call | Callk | Callb | Calle => (arguments() + 1, false),
            Push | Pushi | Push0 | Push1 | Push2 | PushSelf | Dup | Pprev => (0, true),
            PToS | IpToS | DpToS | Lofss => (0, true),
            Load | Increment | Decrement => (0, first & WITH_STACK != 0),
            Store => (usize::from(first & 0x18 != 0), false),
            Toss | SToP => (1, false),
            Bnot | Neg | Not => (0, false),
            _ => (usize::from(first < 0x2e), false),
        };
        let mut popped = &stack.split_off(stack.len().saturating_sub(pops))[..];
        if instruction.opcode == Callk && instruction.operand == RESPONDS_TO {
            found.extend(popped.get(2).map(|selector| selector.0));
        }
        while let (Send | SendSelf | SendSuper, [selector, (_, Some(count)), rest @ ..]) =
            (instruction.opcode, popped)
        {
            found.insert(selector.0);
            let name = selector.1.and_then(|number| selectors.name(number));
            if *count > 0 && name.is_some_and(|name| FORWARDERS.contains(&name)) {
                found.insert(rest[0].0);
            }
            popped = &rest[usize::from(*count)..];
        }
        stack.extend(pushes.then_some((at, constant(instruction))));
    }
    found
}

#[derive(Default)]
struct Linker {
    out: Writer,
    /// From old addresses to new ones.
    moved: BTreeMap<u16, u16>,
    /// Words that hold an old address, each with where it counts from.
    pending: Vec<(u16, u16)>,
    /// The kernel calls that need a wrapper.
    wrapped: BTreeSet<u8>,
}

impl Linker {
    fn here(&self) -> u16 {
        self.out.0.len().try_into().unwrap()
    }

    fn put(&mut self, at: u16, value: u16) {
        self.out.0[usize::from(at)..][..2].copy_from_slice(&value.to_le_bytes());
    }

    fn block(&mut self, kind: u16, contents: impl FnOnce(&mut Self)) {
        let start = self.here();
        self.out.u16(kind).u16(0);
        contents(self);
        self.out.0.resize(self.out.0.len().next_multiple_of(2), 0);
        self.put(start + 2, self.here() - start);
    }

    /// The wide form of an instruction whose operand is a distance.
    fn reach(&mut self, first_byte: u8, target: u16, after: &[u8]) {
        let operand = self.here() + 1;
        self.out.u8(first_byte & !1).u16(target).bytes(after);
        self.pending.push((operand, self.here()));
    }

    /// A procedure that gives the locals their first values, once. One more local says so.
    fn initialiser(&mut self, file: &ScriptFile) {
        let done = file.locals.len() as u16;
        // lal done; bnt +1; ret; +al done
        self.out.u8(0x82).u16(done).bytes(&[0x31, 1, 0x48, 0xc2]).u16(done);
        // push0; callb, since the globals may be needed before any code of script 0 runs
        self.out.bytes(&[0x76, 0x44]).u16(INITIALISER).u8(0);
        for (index, local) in (0..).zip(&file.locals).filter(|(_, local)| local.bits != 0) {
            if local.is_address {
                self.reach(0x72, local.bits, &[]);
            } else {
                self.out.u8(0x34).u16(local.bits);
            }
            self.out.u8(0xa2).u16(index);
        }
        self.out.u8(0x48);
    }

    /// A procedure that passes all its arguments to a kernel call.
    fn wrapper(&mut self, call: u8) {
        self.moved.insert(WRAPPER + u16::from(call), self.here());
        for count in 0..16 {
            let argument = |index| match (u16::from(call), index) {
                // lap 3; not; push. The flag that clears the picture meant the opposite.
                (DRAW_PIC, 3) => vec![0x87, 3, 0x18, 0x36],
                _ => vec![0x8f, index],
            };
            let arguments: Vec<_> = (1..=count).flat_map(argument).collect();
            // lsp 0; ldi count; eq?; bnt to the next; pushi count; the arguments; callk; ret
            self.out.bytes(&[0x8f, 0, 0x35, count, 0x1a, 0x31, arguments.len() as u8 + 6]);
            self.out.bytes(&[0x39, count]).bytes(&arguments).bytes(&[0x43, call, 2 * count, 0x48]);
        }
        self.out.u8(0x48);
    }

    fn code(&mut self, file: &ScriptFile, range: std::ops::Range<usize>, selectors: &Selectors) {
        let bytes = &file.code[..range.end];
        let decoded = |at| Some((at, Instruction::decode(bytes, at)?));
        let next = |&(at, it): &(u16, Instruction)| decoded(at + u16::from(it.size));
        let code: Vec<_> = std::iter::successors(decoded(range.start as u16), next).collect();
        let doubled = selector_pushes(&code, selectors);
        let methods = file.objects.iter().flat_map(|it| &it.methods).map(|method| method.1);
        let entries: BTreeSet<_> = methods.chain(file.exports.iter().copied()).collect();
        let mut has_rest = false;
        for (at, instruction) in code {
            self.moved.insert(at, self.here());
            if entries.contains(&at) {
                // push0; call the initialiser, which stands for address 0
                self.out.u8(0x76);
                self.reach(0x40, 0, &[0]);
            }
            let next = at + u16::from(instruction.size);
            let (first, target) =
                (instruction.first_byte(), next.wrapping_add(instruction.operand));
            match (instruction.opcode, constant(instruction)) {
                (Opcode::Callk, _) if has_rest || instruction.operand == DRAW_PIC => {
                    self.wrapped.insert(instruction.operand as u8);
                    self.reach(
                        0x40,
                        WRAPPER + instruction.operand,
                        &[instruction.argument_bytes()],
                    );
                }
                (Opcode::Call, _) => self.reach(first, target, &[instruction.argument_bytes()]),
                (Opcode::Bt | Opcode::Bnt | Opcode::Jmp | Opcode::Lofsa | Opcode::Lofss, _) => {
                    self.reach(first, target, &[]);
                }
                (_, Some(selector)) if doubled.contains(&at) => {
                    _ = self.out.u8(0x38).u16(2 * selector)
                }
                _ => _ = self.out.bytes(&bytes[at.into()..next.into()]),
            }
            has_rest = instruction.opcode == Opcode::Rest;
        }
    }
}

pub fn relink(script: &[u8], selectors: &Selectors) -> Vec<u8> {
    let file = ScriptFile::from_blocks(script.into(), Version::Sci0Late, false).unwrap();
    let mut linker = Linker::default();
    linker.out.u16(file.locals.len() as u16 + 1);
    let mut exports = 0;
    for (kind, range) in blocks(script, 0) {
        match kind {
            block::LOCALS | block::RELOCATIONS => {}
            CODE => linker.block(kind, |it| it.code(&file, range, selectors)),
            block::EXPORTS => linker.block(kind, |it| {
                exports = it.here() + 2;
                it.out.u16(INITIALISER + 1).bytes(&script[range][2..]);
                it.out.0.resize((exports + 2 * INITIALISER + 2).into(), 0);
            }),
            _ => linker.block(kind, |it| {
                it.moved.extend(range.clone().map(|old| old as u16).zip(it.here()..));
                it.out.bytes(&script[range]);
            }),
        }
    }
    linker.block(CODE, |it| {
        it.moved.insert(0, it.here());
        it.initialiser(&file);
        it.wrapped.clone().into_iter().for_each(|call| it.wrapper(call));
    });

    if exports != 0 {
        linker.put(exports + 2 * INITIALISER, linker.moved[&0]);
    }
    let used = (0..).zip(&file.exports).filter(|(_, address)| **address != 0);
    linker.pending.extend(used.map(|(index, _)| (exports + 2 * index, 0)));
    for object in &file.objects {
        let address = linker.moved[&object.address];
        let names = address + 2 * object.properties.len() as u16;
        for (index, selector) in (0..).zip(&object.selectors) {
            linker.put(names + 2 * index, 2 * selector);
        }
        let table = address + word(script, usize::from(object.address) - 4).unwrap();
        for (index, (selector, _)) in (0..).zip(&object.methods) {
            linker.put(table + 2 * index, 2 * selector);
            linker.pending.push((table + 2 * (object.methods.len() as u16 + 1 + index), 0));
        }
    }
    let kept = file.relocations.iter().filter(|&&at| at != 0).filter_map(|at| linker.moved.get(at));
    let relocations: Vec<_> = kept.copied().collect();
    linker.pending.extend(relocations.iter().map(|&at| (at, 0)));
    linker.block(block::RELOCATIONS, |it| {
        it.out.u16(relocations.len() as u16);
        relocations.iter().for_each(|&at| _ = it.out.u16(at));
    });
    linker.out.u16(0);
    for (at, base) in std::mem::take(&mut linker.pending) {
        let old = word(&linker.out.0, at.into()).unwrap();
        // An object without a name has the address 0.
        if old != 0 || base != 0 {
            linker.put(at, linker.moved[&old].wrapping_sub(base));
        }
    }
    linker.out.0
}
