//! The scripts that a game starts with, and what their methods do.

use super::outline::{Object, Outline};
use super::store::Store;
use super::{Selectors, Version, word};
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
        arguments: u16,
    },
    Push(u16),
    /// `operand` is where the operand lies, and `next` the address after it.
    Lofs {
        value: u16,
        operand: u16,
        next: u16,
    },
}

/// From a method's entry to its first `ret`.
pub fn clues(code: &[u8], entry: u16) -> Vec<Clue> {
    let mut clues = Vec::new();
    let mut at = usize::from(entry);
    while let Some(&first) = code.get(at) {
        let width = 2 - usize::from(first & 1);
        let value =
            if width == 1 { code.get(at + 1).map(|&it| it.into()) } else { word(code, at + 1) };
        let value = value.unwrap_or(0);
        let length = 1 + match first & !1 {
            0x48 => break,
            0x2e..=0x34 | 0x38 | 0x3e | 0x50 | 0x58 | 0x62..=0x74 | 0x80.. => width,
            0x40..=0x44 | 0x56 => width + 1,
            0x46 => 2 * width + 1,
            0x4a | 0x54 => 1,
            0x5a => 2 * width,
            0x7e => 2,
            _ => 0,
        };
        let bytes = code.get(at + length - 1).map_or(0, |&it| u16::from(it));
        clues.extend(match first & !1 {
            0x38 => Some(Clue::Push(value)),
            0x42 => Some(Clue::Kernel { call: value, arguments: bytes / 2 }),
            0x72 | 0x74 => {
                Some(Clue::Lofs { value, operand: (at + 1) as u16, next: (at + length) as u16 })
            }
            _ => None,
        });
        at += length;
    }
    clues
}

impl Clue {
    pub fn calls(self, number: u16) -> bool {
        matches!(self, Self::Kernel { call, .. } if call == number)
    }
}

/// The clues in all methods of some objects of a script.
pub fn all_clues<'a>(code: &'a [u8], objects: &'a [Object]) -> impl Iterator<Item = Clue> {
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
    loaded: BTreeMap<u16, Outline<'a>>,
    /// The usual homes of the library's classes.
    library: BTreeMap<u16, Outline<'a>>,
}

impl<'a> Survey<'a> {
    pub fn new(
        store: &'a Store,
        version: Version,
        classes: &'a [u16],
        selectors: &'a Selectors,
    ) -> Self {
        let read = |number| Some((number, Outline::read(store, number, version)?));
        let mut loaded = BTreeMap::new();
        let mut wanted = vec![0];
        while let Some(number) = wanted.pop() {
            if !loaded.contains_key(&number)
                && let Some((_, script)) = read(number)
            {
                let parents = script.objects.iter().map(|object| usize::from(object.parent));
                wanted.extend(parents.filter_map(|class| classes.get(class)));
                loaded.insert(number, script);
            }
        }
        let library = [MOTION, ROOM, SOUND].into_iter().filter_map(|it| read(it.1)).collect();
        Self { selectors, classes, loaded, library }
    }

    pub fn object(&self, name: &str) -> Option<(&Outline<'a>, &Object<'a>)> {
        let mut scripts = self.loaded.values();
        scripts.find_map(|it| Some((it, it.objects.iter().find(|own| own.is_named(name))?)))
    }

    /// The class that an object comes from.
    pub fn parent(&self, object: &Object) -> Option<(&Outline<'a>, &Object<'a>)> {
        let script = self.loaded.get(self.classes.get(usize::from(object.parent))?)?;
        Some((script, script.objects.iter().find(|it| it.class == Some(object.parent))?))
    }

    pub fn game_class(&self) -> Option<(&Outline<'a>, &Object<'a>)> {
        self.parent(self.loaded.get(&0)?.first_export()?)
    }

    pub fn property(&self, object: &Object, name: &str) -> Option<u16> {
        let class = if object.class.is_some() { object } else { self.parent(object)?.1 };
        let selector = self.selectors.number(name)?;
        object.values.get(class.selectors.iter().position(|&it| it == selector)?).copied()
    }

    /// Translators have renamed classes, so failing its name, one is known by a method.
    pub fn class(&self, (name, home): Class, method: &str) -> Option<(&Outline<'a>, &Object<'a>)> {
        self.object(name).or_else(|| {
            let script = self.library.get(&home)?;
            let selector = self.selectors.number(method);
            let has_method = |it: &&Object| selector.and_then(|own| it.method(own)).is_some();
            let mut classes = script.objects.iter().filter(|it| it.class.is_some());
            let named = classes.clone().find(|it| it.is_named(name));
            Some((script, named.or_else(|| classes.find(has_method))?))
        })
    }

    pub fn method(&self, class: Class, method: &str) -> Option<Vec<Clue>> {
        let (script, class) = self.class(class, method)?;
        Some(clues(script.code, class.method(self.selectors.number(method)?)?))
    }
}
