//! A script as its resources hold it: code, data, exports, variables and objects.

use super::Version;
use std::ops::Range;
use std::sync::Arc;
use wayfarer_core::limits::SCI_SCRIPT_BYTES;
use wayfarer_core::{Error, Result};

/// In `-info-`: the object is a class.
pub const CLASS_FLAG: u16 = 0x8000;
const OBJECT_MAGIC: u16 = 0x1234;
const NO_CLASS: u16 = 0xFFFF;
/// Addresses have 16 bits.
const MAX_SIZE: usize = SCI_SCRIPT_BYTES.most as usize;
/// Far more methods than a script has room to give code to.
const MAX_METHODS: usize = 0x4000;
const MAX_NAME: usize = 80;

pub(crate) mod block {
    pub const INSTANCE: u16 = 1;
    pub const SYNONYMS: u16 = 3;
    pub const SAID: u16 = 4;
    pub const CLASS: u16 = 6;
    pub const EXPORTS: u16 = 7;
    pub const RELOCATIONS: u16 = 8;
    pub const LOCALS: u16 = 10;
    /// No block has this type or a higher one.
    pub const TYPES: u16 = 17;
}

/// One script, unchanged by play.
#[derive(Default)]
pub struct ScriptFile {
    pub code: Arc<[u8]>,
    /// What pointers point into: the same bytes as the code, or in SCI1.1 the heap resource.
    pub data: Arc<[u8]>,
    /// The addresses of procedures and objects; 0 is an empty slot.
    pub exports: Vec<u16>,
    pub locals: Vec<Word>,
    pub objects: Vec<Definition>,
    /// Word groups that the parser replaces, and what with.
    pub synonyms: Vec<(u16, u16)>,
    /// Where in the data the Said specs lie.
    pub said: Vec<Range<usize>>,
    pub layout: Layout,
    /// Where in the data the words lie that hold an address, in order.
    pub relocations: Vec<u16>,
    /// For each address, 1 more than the index of the object there, or 0.
    object_index: Vec<u16>,
}

/// The first value of a variable or property.
#[derive(Clone, Copy, Default)]
pub struct Word {
    pub bits: u16,
    /// It is a pointer into the script's data.
    pub is_address: bool,
}

/// A class or an instance.
pub struct Definition {
    pub address: u16,
    pub name: String,
    /// Its own number, if it is a class.
    pub class_number: Option<u16>,
    /// The number of its class, or of a class's superclass.
    pub parent: Option<u16>,
    /// At least those that [`Layout`] names, but for the name.
    pub properties: Vec<Word>,
    /// A class's selector for each property.
    pub selectors: Vec<u16>,
    /// Selectors and the addresses of their code.
    pub methods: Vec<(u16, u16)>,
}

impl Definition {
    /// The address of one of its own methods.
    pub fn method(&self, selector: u16) -> Option<u16> {
        self.methods.iter().find(|(own, _)| *own == selector).map(|&(_, address)| address)
    }
}

/// The indices of the properties that every object has.
#[derive(Clone, Copy, Default)]
pub struct Layout {
    /// Holds a value that is the same in a class and in its instances.
    pub species: usize,
    pub parent: usize,
    pub info: usize,
    pub name: usize,
    /// Holds the number of the script.
    pub script: Option<usize>,
}

impl Layout {
    const BLOCKS: Self = Self { species: 0, parent: 1, info: 2, name: 3, script: None };
    const HEAP: Self = Self { species: 2, parent: 6, info: 7, name: 8, script: Some(4) };
}

impl ScriptFile {
    /// Reads a script up to SCI1, which is a chain of blocks. What makes no sense is left out.
    pub fn from_blocks(bytes: Arc<[u8]>, version: Version, wide_exports: bool) -> Result<Self> {
        SCI_SCRIPT_BYTES.check(bytes.len())?;
        let old_header = version == Version::Sci0Early;
        let blocks = blocks(&bytes, if old_header { 2 } else { 0 });
        if blocks.is_empty() {
            return Err(Error::invalid("it does not start with a block"));
        }
        let of_kind = |kind| blocks.iter().filter(move |it| it.0 == kind).map(|it| it.1.clone());
        let relocations = of_kind(block::RELOCATIONS).next().map(|block| {
            let starts_with_zero = word(&bytes, block.start + 2) == 0;
            let first = block.start + if starts_with_zero { 4 } else { 2 };
            words(&bytes, first, word(&bytes, block.start).into()).collect()
        });
        let data = Relocated::new(&bytes, relocations.unwrap_or_default());
        let mut file = Self { layout: Layout::BLOCKS, ..Self::default() };
        if old_header {
            file.locals = vec![Word::default(); usize::from(word(&bytes, 0)).min(MAX_SIZE / 2)];
        } else if let Some(block) = of_kind(block::LOCALS).next() {
            file.locals = data.words(block.start, block.len() / 2);
        }
        if let Some(block) = of_kind(block::EXPORTS).next_back() {
            let (count, width) =
                (usize::from(word(&bytes, block.start)), 1 + wide_exports as usize);
            file.exports = words(&bytes, block.start + 2, count * width).step_by(width).collect();
        }
        if let Some(block) = of_kind(block::SYNONYMS).next() {
            file.synonyms = pairs(&bytes, block.start, block.len() / 4);
        }
        file.said = of_kind(block::SAID).collect();
        for (kind, block) in &blocks {
            if matches!(*kind, block::INSTANCE | block::CLASS) {
                let object = object_in_block(&data, block, *kind == block::CLASS, old_header);
                file.objects.extend(object);
            }
        }
        file.relocations = data.relocations;
        Ok(file.finished(bytes.clone(), bytes))
    }

    /// Reads a script of SCI1.1, whose variables and objects are in its heap resource.
    pub fn from_script_and_heap(code: Arc<[u8]>, heap: Arc<[u8]>) -> Result<Self> {
        SCI_SCRIPT_BYTES.check(code.len())?;
        SCI_SCRIPT_BYTES.check(heap.len())?;
        if code.len() < 8 || heap.len() < 4 {
            return Err(Error::invalid("it or its heap is too short for a header"));
        }
        let table = usize::from(word(&heap, 0));
        let data =
            Relocated::new(&heap, words(&heap, table + 2, word(&heap, table).into()).collect());
        let mut file = Self { layout: Layout::HEAP, ..Self::default() };
        file.exports = words(&code, 8, word(&code, 6).into()).collect();
        file.locals = data.words(4, word(&heap, 2).into());
        let mut at = 4 + 2 * file.locals.len();
        let mut methods_left = MAX_METHODS;
        while word(&heap, at) == OBJECT_MAGIC {
            let properties = data.words(at, word(&heap, at + 2).into());
            let [_, _, selectors, methods, _, number, parent, info, ..] = properties[..] else {
                break;
            };
            let is_class = info.bits & CLASS_FLAG != 0;
            let named = if is_class { properties.len() } else { 0 };
            let methods = usize::from(methods.bits);
            let methods =
                pairs(&code, methods + 2, usize::from(word(&code, methods)).min(methods_left));
            methods_left -= methods.len();
            let address = at as u16;
            at += 2 * properties.len();
            file.objects.push(Definition {
                address,
                name: data.name(properties.get(Layout::HEAP.name)),
                class_number: is_class.then_some(number.bits),
                parent: Some(parent.bits).filter(|&class| class != NO_CLASS),
                selectors: words(&code, selectors.bits.into(), named).collect(),
                methods,
                properties,
            });
        }
        file.relocations = data.relocations;
        Ok(file.finished(code, heap))
    }

    fn finished(mut self, code: Arc<[u8]>, data: Arc<[u8]>) -> Self {
        let end = self.objects.last().map_or(0, |last| usize::from(last.address) + 1);
        self.object_index = vec![0; end];
        for (place, object) in (1..).zip(&self.objects) {
            self.object_index[usize::from(object.address)] = place;
        }
        Self { code, data, ..self }
    }

    /// The address of an export that is not empty.
    pub fn export(&self, index: u16) -> Option<u16> {
        self.exports.get(usize::from(index)).copied().filter(|&address| address != 0)
    }

    /// In script 0, the game object.
    pub fn first_export(&self) -> Option<&Definition> {
        self.objects.get(usize::from(self.object_at(self.export(0)?)?))
    }

    /// The index of the object at an address.
    #[inline]
    pub fn object_at(&self, address: u16) -> Option<u16> {
        self.object_index.get(usize::from(address))?.checked_sub(1)
    }
}

/// Whether the number of locals stands before the chain of blocks, as in the earliest games.
pub fn has_old_header(script: &[u8]) -> bool {
    let chain = blocks(script, 2);
    let ends_exactly = chain.last().is_some_and(|(_, last)| script[last.end..] == [0, 0]);
    ends_exactly && chain.iter().all(|&(kind, _)| kind < block::TYPES)
}

/// The type of each block, and where its contents lie.
pub(crate) fn blocks(bytes: &[u8], mut at: usize) -> Vec<(u16, Range<usize>)> {
    let mut blocks = Vec::new();
    loop {
        let (kind, size) = (word(bytes, at), usize::from(word(bytes, at + 2)));
        if kind == 0 || size < 4 || at + size > bytes.len() {
            return blocks;
        }
        blocks.push((kind, at + 4..at + size));
        at += size;
    }
}

fn object_in_block(
    data: &Relocated,
    block: &Range<usize>,
    is_class: bool,
    doubled_selectors: bool,
) -> Option<Definition> {
    let bytes = &data.bytes[..block.end];
    let address = block.start + 8;
    let count = words(bytes, address, word(bytes, address - 2).into()).count();
    let properties = data.words(address, count);
    let [species, parent, _, ..] = properties[..] else { return None };
    let selector = |selector: u16| if doubled_selectors { selector & !1 } else { selector };
    let named = if is_class { count } else { 0 };
    let methods = address + usize::from(word(bytes, address - 4));
    let method_count = usize::from(word(bytes, methods - 2));
    let addresses = words(bytes, methods + 2 * method_count + 2, method_count);
    Some(Definition {
        address: address as u16,
        name: data.name(properties.get(Layout::BLOCKS.name)),
        class_number: is_class.then_some(species.bits),
        parent: Some(parent.bits).filter(|&class| class != NO_CLASS),
        selectors: words(bytes, address + 2 * count, named).map(selector).collect(),
        methods: words(bytes, methods, method_count).map(selector).zip(addresses).collect(),
        properties,
    })
}

/// A script's data, and which of its words are addresses.
struct Relocated<'a> {
    bytes: &'a [u8],
    relocations: Vec<u16>,
}

impl<'a> Relocated<'a> {
    fn new(bytes: &'a [u8], mut relocations: Vec<u16>) -> Self {
        relocations.sort_unstable();
        Self { bytes, relocations }
    }

    fn words(&self, start: usize, count: usize) -> Vec<Word> {
        let is_address = |at: usize| self.relocations.binary_search(&(at as u16)).is_ok();
        let found = words(self.bytes, start, count).enumerate();
        found.map(|(i, bits)| Word { bits, is_address: is_address(start + 2 * i) }).collect()
    }

    /// The string that a `name` property points to, fit to print.
    fn name(&self, property: Option<&Word>) -> String {
        let start = property.filter(|word| word.bits != 0).map(|word| usize::from(word.bits));
        let bytes = start.and_then(|start| self.bytes.get(start..)).unwrap_or_default();
        let end = bytes.iter().take(MAX_NAME).take_while(|&&byte| byte != 0).count();
        bytes[..end].escape_ascii().to_string()
    }
}

/// Those of `count` words that lie within the bytes.
fn words(bytes: &[u8], start: usize, count: usize) -> impl Iterator<Item = u16> {
    let (pairs, _) = bytes.get(start..).unwrap_or_default().as_chunks();
    pairs.iter().take(count).map(|&pair| u16::from_le_bytes(pair))
}

fn word(bytes: &[u8], at: usize) -> u16 {
    super::word(bytes, at).unwrap_or(0)
}

fn pairs(bytes: &[u8], start: usize, count: usize) -> Vec<(u16, u16)> {
    let seconds = words(bytes, start + 2, 2 * count).step_by(2);
    words(bytes, start, 2 * count).step_by(2).zip(seconds).collect()
}
