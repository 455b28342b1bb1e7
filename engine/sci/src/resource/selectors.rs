//! The names of selectors, from the game's own list or, where it has none, from what is usual.

use super::store::Store;
use super::{Kind, Version, survey, word};
use std::collections::BTreeMap;

const SELECTOR_NAMES: u16 = 997;

/// The first selectors of SCI1.1. Before it they follow the three of [`HEADER`].
const ALWAYS: &str = "y x view loop cel underBits nsTop nsLeft nsBottom nsRight \
    lsTop lsLeft lsBottom lsRight signal illegalBits brTop brLeft brBottom brRight \
    name key time text elements color back mode style state \
    font type window cursor max mark who message edit play \
    number handle client dx dy b-moveCnt b-i1 b-i2 b-di b-xAxis \
    b-incr xStep yStep moveSpeed canBeHere heading mover doit isBlocked looper \
    priority modifiers replay setPri at next done width wordFail syntaxFail \
    semanticFail pragmaFail said claimed value save restore title button icon \
    draw delete z";
const HEADER: &str = "species superClass -info-";
const FROM_SCI1: &str = "parseLang printLang subtitleLang size points palette dataInc handle \
    min sec frame vol pri perform moveDone";
const FROM_SCI11: &str = "topString flags quitGame restart hide scaleSignal scaleX scaleY maxScale vanishingX vanishingY";
/// The first properties of every object of SCI1.1, from [`FIRST_OF_HEAP_HEADER`] on.
const HEAP_HEADER: &str =
    "-objID- -size- -propDict- -methDict- -classScript- -script- -super- -info-";
const FIRST_OF_HEAP_HEADER: u16 = 4096;

/// Numbers that hold from one version to another.
const EXCEPTIONS: [(Version, Version, &str, u16); 9] = [
    (Version::Sci0Early, Version::Sci0Late, "moveDone", 170),
    (Version::Sci0Early, Version::Sci0Late, "points", 316),
    (Version::Sci0Early, Version::Sci0Late, "flags", 368),
    (Version::Sci1Ega, Version::Sci1Late, "nodePtr", 44),
    (Version::Sci1Early, Version::Sci1Late, "topString", 101),
    (Version::Sci1Early, Version::Sci1Late, "flags", 102),
    (Version::Sci1Late, Version::Sci1Late, "cantBeHere", 57),
    (Version::Sci11, Version::Sci11, "nodePtr", 41),
    (Version::Sci11, Version::Sci11, "cantBeHere", 54),
];

/// Script, class, a property, and the properties that follow it.
const PROPERTIES: [(u16, &str, &str, [&str; 2]); 3] = [
    (998, "Act", "illegalBits", ["xLast", "yLast"]),
    (998, "Actor", "illegalBits", ["xLast", "yLast"]),
    (929, "Sync", "name", ["syncTime", "syncCue"]),
];

/// Script, class, a place among its methods, and that method.
const METHODS: [(u16, &str, usize, &str); 6] = [
    (999, "Script", 0, "init"),
    (999, "Script", 2, "dispose"),
    (999, "Script", 3, "changeState"),
    (981, "SysWindow", 1, "open"),
    (928, "Narrator", 4, "say"),
    (928, "Narrator", 5, "startText"),
];

/// Selectors are numbered as scripts use them: in early SCI0, by twice their place in the list.
#[derive(Clone, Default)]
pub struct Selectors {
    names: BTreeMap<u16, Box<str>>,
    numbers: BTreeMap<Box<str>, u16>,
    is_doubled: bool,
}

impl Selectors {
    /// If a name occurs twice, the lower number.
    pub fn number(&self, name: &str) -> Option<u16> {
        self.numbers.get(name).copied()
    }

    pub fn name(&self, number: u16) -> Option<&str> {
        self.names.get(&(number & !u16::from(self.is_doubled))).map(|name| &**name)
    }

    /// In the order of their numbers.
    pub fn iter(&self) -> impl Iterator<Item = (u16, &str)> {
        self.names.iter().map(|(&number, name)| (number, &**name))
    }

    fn new(mut names: BTreeMap<u16, Box<str>>, version: Version) -> Self {
        if version == Version::Sci11 {
            names.extend((FIRST_OF_HEAP_HEADER..).zip(HEAP_HEADER.split(' ').map(Box::from)));
        }
        let numbers = names.iter().rev().map(|(&number, name)| (name.clone(), number)).collect();
        Self { names, numbers, is_doubled: version == Version::Sci0Early }
    }

    /// `None` if the game has no list.
    pub(super) fn listed(store: &Store, version: Version) -> Option<Self> {
        let list = store.bytes(Kind::Vocab, SELECTOR_NAMES)?;
        let entry = |index: u16| {
            let name = String::from_utf8_lossy(listed_name(list, index)?);
            Some((index.checked_mul(spacing(version))?, name.into()))
        };
        Some(Self::new((0..=word(list, 0)?).filter_map(entry).collect(), version))
    }

    /// The selectors that the interpreter itself needs.
    pub(super) fn usual(store: &Store, version: Version) -> Self {
        let lists = [
            (version < Version::Sci11, HEADER),
            (true, ALWAYS),
            (version >= Version::Sci1Ega, FROM_SCI1),
            (version == Version::Sci11, FROM_SCI11),
        ];
        let listed = lists.into_iter().filter(|(holds, _)| *holds).flat_map(|it| it.1.split(' '));
        let mut names: BTreeMap<u16, Box<str>> =
            (0..).step_by(spacing(version).into()).zip(listed.map(Box::from)).collect();
        for (first, last, name, number) in EXCEPTIONS {
            if (first..=last).contains(&version) {
                names.insert(number, name.into());
            }
        }
        let class = |script: u16, name: &str| {
            survey::read(store, script, version)?.objects.into_iter().find(|it| it.name == name)
        };
        for (script, name, before, following) in PROPERTIES {
            let selectors = class(script, name).map(|it| it.selectors).unwrap_or_default();
            let is_before = |it: &u16| names.get(it).is_some_and(|name| **name == *before);
            let at = selectors.iter().position(is_before).map_or(selectors.len(), |at| at + 1);
            names.extend(selectors[at..].iter().copied().zip(following.map(Box::from)));
        }
        for (script, name, at, method) in METHODS {
            // In some libraries `doit` comes before `init`.
            let methods = class(script, name).map(|it| it.methods).unwrap_or_default();
            let selector =
                methods.iter().skip(at).map(|it| it.0).find(|it| !names.contains_key(it));
            names.extend(selector.map(|selector| (selector, method.into())));
        }
        Self::new(names, version)
    }
}

fn spacing(version: Version) -> u16 {
    if version == Version::Sci0Early { 2 } else { 1 }
}

/// An entry of a list of names: a count, offsets, and at each a length and the name.
pub fn listed_name(list: &[u8], index: u16) -> Option<&[u8]> {
    /// Far above any name. It keeps a list whose entries all share one long name small.
    const MOST_BYTES: usize = 255;
    let at = usize::from(word(list, 2 + 2 * usize::from(index))?);
    list.get(at + 2..)?.get(..word(list, at)?.into()).filter(|name| name.len() <= MOST_BYTES)
}
