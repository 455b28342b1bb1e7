//! The scripts that a game starts with, and what their methods do.

use super::opcode::{Instruction, Opcode};
use super::script::{Definition, ScriptFile};
use super::store::Store;
use super::{Kind, Selectors, Version};
use std::collections::BTreeMap;

/// A class of Sierra's library, and the script that usually holds it.
pub type Class = (&'static str, u16);

pub const MOTION: Class = ("Motion", 992);
pub const ROOM: Class = ("Rm", 994);
pub const SOUND: Class = ("Sound", 989);

/// The instructions that tell something of the interpreter.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Clue {
    Kernel {
        call: u16,
        arguments: u8,
    },
    Push(u16),
    /// `operand` is where the operand lies, and `next` the address after it.
    Lofs {
        value: u16,
        operand: u16,
        next: u16,
    },
}

/// The width of exports is not yet known, so only the first can be relied on.
pub fn read(store: &Store, number: u16, version: Version) -> Option<ScriptFile> {
    let get = |kind| store.get(kind, number).ok().cloned();
    match version {
        Version::Sci11 => ScriptFile::from_script_and_heap(get(Kind::Script)?, get(Kind::Heap)?),
        _ => ScriptFile::from_blocks(get(Kind::Script)?, version, false),
    }
    .ok()
}

/// From a method's entry to its first `ret`.
pub fn clues(code: &[u8], entry: u16) -> Vec<Clue> {
    let mut clues = Vec::new();
    let mut at = entry;
    while let Some(instruction) = Instruction::decode(code, at) {
        let Some(next) = at.checked_add(instruction.size.into()) else { break };
        let value = instruction.unsigned_operand();
        match instruction.opcode {
            Opcode::Ret => break,
            Opcode::Pushi => clues.push(Clue::Push(value)),
            Opcode::Callk => {
                clues.push(Clue::Kernel {
                    call: value,
                    arguments: instruction.argument_bytes() / 2,
                });
            }
            Opcode::Lofsa | Opcode::Lofss => {
                clues.push(Clue::Lofs { value, operand: at + 1, next })
            }
            _ => {}
        }
        at = next;
    }
    clues
}

impl Clue {
    pub fn calls(self, number: u16) -> bool {
        matches!(self, Self::Kernel { call, .. } if call == number)
    }
}

/// The clues in all methods of some objects of a script.
pub fn all_clues<'a>(code: &'a [u8], objects: &'a [Definition]) -> impl Iterator<Item = Clue> {
    /// Far above the methods of any script. Each may run to the end of a script of junk.
    const MOST_METHODS: usize = 1024;
    let methods = objects.iter().flat_map(|it| &it.methods).take(MOST_METHODS);
    methods.flat_map(|&(_, entry)| clues(code, entry))
}

pub struct Survey<'a> {
    pub selectors: &'a Selectors,
    classes: &'a [u16],
    /// Script 0, and those that loading it draws in. A class that the game never touches says
    /// nothing about it.
    loaded: BTreeMap<u16, ScriptFile>,
    /// The usual homes of the library's classes.
    library: BTreeMap<u16, ScriptFile>,
}

impl<'a> Survey<'a> {
    pub fn new(
        store: &Store,
        version: Version,
        classes: &'a [u16],
        selectors: &'a Selectors,
    ) -> Self {
        let numbered = |number| Some((number, read(store, number, version)?));
        let mut loaded = BTreeMap::new();
        let mut wanted = vec![0];
        while let Some(number) = wanted.pop() {
            if !loaded.contains_key(&number)
                && let Some((_, script)) = numbered(number)
            {
                let parents = script.objects.iter().filter_map(|object| object.parent);
                wanted.extend(parents.filter_map(|class| classes.get(usize::from(class))));
                loaded.insert(number, script);
            }
        }
        let library = [MOTION, ROOM, SOUND].into_iter().filter_map(|it| numbered(it.1)).collect();
        Self { selectors, classes, loaded, library }
    }

    pub fn object(&self, name: &str) -> Option<(&ScriptFile, &Definition)> {
        let mut scripts = self.loaded.values();
        scripts.find_map(|it| Some((it, it.objects.iter().find(|own| own.name == name)?)))
    }

    /// The class that an object comes from.
    pub fn parent(&self, object: &Definition) -> Option<(&ScriptFile, &Definition)> {
        let script = self.loaded.get(self.classes.get(usize::from(object.parent?))?)?;
        Some((script, script.objects.iter().find(|it| it.class_number == object.parent)?))
    }

    pub fn game_class(&self) -> Option<(&ScriptFile, &Definition)> {
        self.parent(self.loaded.get(&0)?.first_export()?)
    }

    pub fn property(&self, object: &Definition, name: &str) -> Option<u16> {
        let class = if object.class_number.is_some() { object } else { self.parent(object)?.1 };
        let selector = self.selectors.number(name)?;
        object
            .properties
            .get(class.selectors.iter().position(|&it| it == selector)?)
            .map(|it| it.bits)
    }

    /// Translators have renamed classes, so failing its name, one is known by a method.
    pub fn class(&self, (name, home): Class, method: &str) -> Option<(&ScriptFile, &Definition)> {
        self.object(name).or_else(|| {
            let script = self.library.get(&home)?;
            let selector = self.selectors.number(method);
            let has_method = |it: &&Definition| selector.and_then(|own| it.method(own)).is_some();
            let mut classes = script.objects.iter().filter(|it| it.class_number.is_some());
            let named = classes.clone().find(|it| it.name == name);
            Some((script, named.or_else(|| classes.find(has_method))?))
        })
    }

    pub fn method(&self, class: Class, method: &str) -> Option<Vec<Clue>> {
        let (script, class) = self.class(class, method)?;
        Some(clues(&script.code, class.method(self.selectors.number(method)?)?))
    }
}
