//! A script read as data, as far as is needed to tell which interpreter it was made for.

use super::message::until_nul;
use super::store::Store;
use super::{Kind, Version, word};

const INSTANCE: u16 = 1;
const CLASS: u16 = 6;
const EXPORTS: u16 = 7;
const RELOCATIONS: u16 = 8;
/// No block has this type or a higher one.
const BLOCK_TYPES: u16 = 17;
/// Every object starts with it.
const MAGIC: u16 = 0x1234;
/// In `-info-`.
const IS_CLASS: u16 = 0x8000;

pub struct Outline<'a> {
    pub code: &'a [u8],
    pub objects: Vec<Object<'a>>,
    /// The address of the first export.
    first_export: Option<u16>,
    /// Before SCI1.1, where the words lie that hold an address.
    pub relocations: Vec<u16>,
}

pub struct Object<'a> {
    address: usize,
    pub name: &'a [u8],
    /// Its own number, if it is a class.
    pub class: Option<u16>,
    /// The number of the class that it comes from.
    pub parent: u16,
    pub values: Vec<u16>,
    /// Of a class's properties.
    pub selectors: Vec<u16>,
    /// Selector and address.
    pub methods: Vec<(u16, u16)>,
}

impl Object<'_> {
    pub fn is_named(&self, name: &str) -> bool {
        self.name == name.as_bytes()
    }

    pub fn method(&self, selector: u16) -> Option<u16> {
        self.methods.iter().find(|(own, _)| *own == selector).map(|&(_, address)| address)
    }
}

/// Far above the properties or methods of any object. It keeps the outline of junk small.
const MOST_MEMBERS: usize = 512;

fn words(bytes: &[u8], at: usize, count: usize) -> Vec<u16> {
    (0..count).map_while(|index| word(bytes, at + 2 * index)).collect()
}

fn members(bytes: &[u8], at: usize) -> Option<usize> {
    word(bytes, at).map(usize::from).filter(|&count| count <= MOST_MEMBERS)
}

fn string(bytes: &[u8], at: u16) -> &[u8] {
    bytes.get(usize::from(at)..).filter(|_| at != 0).map(until_nul).unwrap_or_default()
}

/// The type and start of each block, and last of what ends the chain.
fn blocks(script: &[u8], start: usize) -> impl Iterator<Item = (u16, usize)> {
    let at = move |at: usize| Some((word(script, at)?, at));
    std::iter::successors(at(start), move |&(kind, start)| {
        at(start + usize::from(word(script, start + 2).filter(|&size| kind != 0 && size >= 4)?))
    })
}

/// Whether the number of locals stands before the chain of blocks, as in the earliest games.
pub fn has_old_header(script: &[u8]) -> bool {
    let end = blocks(script, 2).find(|(kind, _)| !(1..BLOCK_TYPES).contains(kind));
    end.is_some_and(|(kind, at)| kind == 0 && at + 2 == script.len())
}

impl<'a> Outline<'a> {
    pub fn read(store: &'a Store, number: u16, version: Version) -> Option<Self> {
        let script = store.bytes(Kind::Script, number)?;
        Some(match version {
            Version::Sci11 => Self::with_heap(script, store.bytes(Kind::Heap, number)?),
            _ => Self::of_blocks(script, version == Version::Sci0Early),
        })
    }

    pub fn of_blocks(code: &'a [u8], has_old_header: bool) -> Self {
        let mut outline =
            Self { code, objects: Vec::new(), first_export: None, relocations: Vec::new() };
        for (kind, at) in blocks(code, if has_old_header { 2 } else { 0 }) {
            match kind {
                INSTANCE | CLASS => outline.objects.extend(in_block(code, at + 12, kind == CLASS)),
                EXPORTS => outline.first_export = word(code, at + 6),
                RELOCATIONS if outline.relocations.is_empty() => {
                    let first = at + if word(code, at + 6) == Some(0) { 8 } else { 6 };
                    outline.relocations =
                        words(code, first, word(code, at + 4).unwrap_or(0).into());
                }
                _ => {}
            }
        }
        outline
    }

    pub fn with_heap(code: &'a [u8], heap: &'a [u8]) -> Self {
        let first = 4 + 2 * usize::from(word(heap, 2).unwrap_or(0));
        let after = |it: &Object| in_heap(code, heap, it.address + 2 * it.values.len());
        let objects = std::iter::successors(in_heap(code, heap, first), after).collect();
        Self { code, objects, first_export: word(code, 8), relocations: Vec::new() }
    }

    /// In script 0, the game object.
    pub fn first_export(&self) -> Option<&Object<'a>> {
        self.objects.iter().find(|it| Some(it.address) == self.first_export.map(usize::from))
    }
}

fn in_block(script: &[u8], address: usize, is_class: bool) -> Option<Object<'_>> {
    let count = members(script, address - 2)?;
    let values = words(script, address, count);
    let table = address + usize::from(word(script, address - 4)?);
    let methods = members(script, table - 2).unwrap_or(0);
    let addresses = words(script, table + 2 * methods + 2, methods);
    Some(Object {
        address,
        name: values.get(3).map(|&at| string(script, at)).unwrap_or_default(),
        class: is_class.then_some(*values.first()?),
        parent: *values.get(1)?,
        selectors: words(script, address + 2 * count, if is_class { count } else { 0 }),
        methods: words(script, table, methods).into_iter().zip(addresses).collect(),
        values,
    })
}

fn in_heap<'a>(script: &[u8], heap: &'a [u8], address: usize) -> Option<Object<'a>> {
    let values = words(heap, address, members(heap, address + 2)?);
    let &[MAGIC, _, properties, methods, _, class, parent, info] = values.first_chunk()? else {
        return None;
    };
    let is_class = info & IS_CLASS != 0;
    let table = usize::from(methods);
    let pairs = words(script, table + 2, 2 * members(script, table).unwrap_or(0));
    Some(Object {
        address,
        name: values.get(8).map(|&at| string(heap, at)).unwrap_or_default(),
        class: is_class.then_some(class),
        parent,
        selectors: words(script, properties.into(), if is_class { values.len() } else { 0 }),
        methods: pairs.chunks_exact(2).map(|pair| (pair[0], pair[1])).collect(),
        values,
    })
}
