//! Writes small scripts from objects and raw code.

use crate::resource::script::CLASS_FLAG;
use wayfarer_core::bytes::Writer;

const NO_CLASS: u16 = 0xffff;

#[derive(Clone)]
struct Object {
    name: String,
    class: Option<u16>,
    parent: u16,
    /// After the name: selector and value.
    properties: Vec<(u16, u16)>,
    methods: Vec<(u16, Vec<u8>)>,
}

/// The first object is the first export.
#[derive(Clone, Default)]
pub struct Script {
    objects: Vec<Object>,
    /// Lists the operand of every method that starts with `lofsa`.
    pub relocates: bool,
}

impl Script {
    fn object(mut self, name: &str, class: Option<u16>, parent: u16) -> Self {
        let (properties, methods) = Default::default();
        self.objects.push(Object { name: name.into(), class, parent, properties, methods });
        self
    }

    pub fn instance(self, name: &str, class: u16) -> Self {
        self.object(name, None, class)
    }

    pub fn class(self, name: &str, number: u16) -> Self {
        self.object(name, Some(number), NO_CLASS)
    }

    /// Of the last object.
    pub fn property(mut self, selector: u16, value: u16) -> Self {
        self.objects.last_mut().unwrap().properties.push((selector, value));
        self
    }

    /// Of the last object. A `ret` is added.
    pub fn method(mut self, selector: u16, code: &[u8]) -> Self {
        self.objects.last_mut().unwrap().methods.push((selector, [code, &[0x48]].concat()));
        self
    }

    pub fn blocks(&self) -> Vec<u8> {
        self.blocks_after(&[])
    }

    pub fn old_blocks(&self) -> Vec<u8> {
        self.blocks_after(&[9, 0])
    }

    fn blocks_after(&self, header: &[u8]) -> Vec<u8> {
        /// Returns where the contents start.
        fn block(out: &mut Writer, kind: u16, contents: &[u8]) -> u16 {
            let size = 4 + contents.len().next_multiple_of(2);
            let start = out.0.len();
            out.u16(kind).u16(size as u16).bytes(contents).0.resize(start + size, 0);
            start as u16 + 4
        }
        let mut out = Writer(header.into());
        let (mut first, mut operands) = (None, Writer::default());
        for object in &self.objects {
            let name = block(&mut out, 5, format!("{}\0", object.name).as_bytes());
            let entries: Vec<_> =
                object.methods.iter().map(|it| block(&mut out, 2, &it.1)).collect();
            for (entry, (_, code)) in entries.iter().zip(&object.methods) {
                if self.relocates && code[0] == 0x72 {
                    operands.u16(entry + 1);
                }
            }
            let species = object.class.unwrap_or(object.parent);
            let header = [(0, species), (1, object.parent), (2, 0), (23, name)];
            let properties = [&header[..], &object.properties].concat();
            let mut words: Vec<_> = properties.iter().map(|it| it.1).collect();
            words.extend(properties.iter().map(|it| it.0).filter(|_| object.class.is_some()));
            let mut body = Writer::default();
            body.u16(0x1234).u16(0).u16(2 * words.len() as u16 + 2).u16(properties.len() as u16);
            words.push(entries.len() as u16);
            words.extend(object.methods.iter().map(|it| it.0).chain([0]).chain(entries));
            words.into_iter().for_each(|word| _ = body.u16(word));
            let start = block(&mut out, if object.class.is_some() { 6 } else { 1 }, &body.0);
            first.get_or_insert(start + 8);
        }
        block(&mut out, 7, &Writer::default().u16(1).u16(first.unwrap_or(0)).0);
        let count = operands.0.len() as u16 / 2;
        block(&mut out, 8, &Writer::default().u16(count).bytes(&operands.0).0);
        out.u16(0);
        out.0
    }

    /// The script and the heap of SCI1.1, with the first object alone.
    pub fn with_heap(&self) -> (Vec<u8>, Vec<u8>) {
        const HEADER: u16 = 10;
        let Object { name, class, parent, properties, methods } = &self.objects[0];
        let size = 9 + properties.len() as u16;
        let table = HEADER + 2 * size;
        let (mut script, mut code) = (Writer::default(), Writer::default());
        script.u16(0).u32(0).u16(1).u16(4);
        let selectors = (4096..4104).chain([20]).chain(properties.iter().map(|it| it.0));
        selectors.for_each(|selector| _ = script.u16(selector));
        script.u16(methods.len() as u16);
        for (selector, own) in methods {
            script.u16(*selector).u16(table + 2 + (4 * methods.len() + code.0.len()) as u16);
            code.bytes(own);
        }
        let mut heap = Writer::default();
        let relocations = (4 + 2 * size + name.len() as u16 + 1).next_multiple_of(2);
        heap.u16(relocations).u16(0).u16(0x1234).u16(size).u16(HEADER).u16(table).u16(0);
        heap.u16(class.unwrap_or(NO_CLASS)).u16(*parent).u16(class.map_or(0, |_| CLASS_FLAG));
        heap.u16(4 + 2 * size);
        properties.iter().for_each(|(_, value)| _ = heap.u16(*value));
        heap.bytes(name.as_bytes()).0.resize(relocations.into(), 0);
        heap.u16(1).u16(4 + 2 * 8);
        ([script.0, code.0].concat(), heap.0)
    }
}
