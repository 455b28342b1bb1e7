//! A script as a chain of blocks, or as SCI1.1's pair of script and heap.

use super::code::{Compiler, Scope};
use super::instruction::Writer;
use super::program::{Object, Program, Script};
use super::syntax::Form;
use super::{Dialect, Selectors};

const OBJECT_MAGIC: i32 = 0x1234;
const CLASS_INFO: i32 = 0x8000;

#[derive(Clone, Copy)]
enum Block {
    Instance = 1,
    Code = 2,
    Synonyms = 3,
    SaidSpecs = 4,
    Strings = 5,
    Class = 6,
    Exports = 7,
    Relocations = 8,
    Locals = 10,
}

pub struct Layout<'a> {
    pub program: &'a Program,
    pub script: &'a Script,
    pub writer: Writer<'a>,
    pub selectors: &'a mut Selectors,
}

impl Layout<'_> {
    pub fn blocks(mut self) -> Vec<u8> {
        let (program, script) = (self.program, self.script);
        let has_old_header = self.writer.dialect == Dialect::Sci0Early;
        if has_old_header {
            assert!(script.values.iter().all(|v| *v == Form::Number(0)), "old locals start as 0");
            self.writer.out.word(script.values.len() as i32);
        }
        self.block(Block::Exports, |this| {
            this.writer.out.word(script.exports.len() as i32);
            for name in &script.exports {
                this.writer.out.pointer(name);
                this.writer.out.words((!this.writer.dialect.has_relative_lofs()).then_some(0));
            }
        });
        self.block(Block::Code, Self::code);
        for object in &script.objects {
            let kind = if object.class.is_some() { Block::Class } else { Block::Instance };
            self.block(kind, |this| this.block_object(object));
        }
        self.block(Block::Synonyms, |this| {
            this.writer.out.words(script.synonyms.iter().map(|word| program.group(word.word())));
        });
        if !has_old_header {
            self.block(Block::Locals, |this| {
                script.values.iter().for_each(|value| this.value(value))
            });
        }
        self.block(Block::SaidSpecs, |this| this.writer.write_said_specs());
        self.block(Block::Strings, |this| this.writer.write_strings());
        if !self.writer.relocations.is_empty() {
            self.block(Block::Relocations, |this| this.writer.write_relocations());
        }
        self.writer.out.word(0);
        self.writer.out.take()
    }

    /// Leaves out a block with nothing in it.
    fn block(&mut self, kind: Block, write: impl FnOnce(&mut Self)) {
        let start = self.writer.out.bytes.len();
        self.writer.out.words([kind as i32, 0]);
        write(self);
        self.writer.out.align();
        let bytes = &mut self.writer.out.bytes;
        match bytes.len() - start {
            4 => bytes.truncate(start),
            size => bytes[start + 2..start + 4].copy_from_slice(&(size as u16).to_le_bytes()),
        }
    }

    fn block_object(&mut self, object: &Object) {
        let count = object.selectors(self.writer.dialect).count() as i32;
        let parent = self.program.parent_number(object);
        let tables = if object.class.is_some() { 2 } else { 1 };
        self.writer.out.words([OBJECT_MAGIC, 0, 2 * count * tables + 2, count]);
        self.writer.out.label(&object.name);
        self.writer.out.words([object.class.unwrap_or(parent), parent]);
        self.properties(object);
        self.property_selectors(object);
        let out = &mut *self.writer.out;
        out.word(object.methods.len() as i32);
        out.words(object.methods.iter().map(|method| self.selectors.number(&method.name)));
        out.word(0);
        object.methods.iter().for_each(|m| out.pointer(&format!("{}::{}", object.name, m.name)));
    }

    pub fn script_and_heap(mut self) -> [Vec<u8>; 2] {
        let script = self.script;
        self.writer.out.pointer("script relocations");
        self.writer.out.words([0, 0, script.exports.len() as i32]);
        for name in &script.exports {
            if script.objects.iter().any(|object| object.name == *name) {
                self.writer.relocated(name);
            } else {
                self.writer.out.pointer(name);
            }
        }
        script.objects.iter().for_each(|object| self.dictionaries(object));
        self.code();
        let code = self.finish("script relocations");

        self.writer.out.pointer("heap relocations");
        self.writer.out.word(script.values.len() as i32);
        script.values.iter().for_each(|value| self.value(value));
        for object in &script.objects {
            let out = &mut *self.writer.out;
            out.label(&object.name);
            out.words([OBJECT_MAGIC, object.selectors(Dialect::Sci11).count() as i32]);
            out.pointer(&format!("{} properties", object.name));
            out.pointer(&format!("{} methods", object.name));
            out.words([0, object.class.unwrap_or(-1), self.program.parent_number(object)]);
            self.properties(object);
        }
        self.writer.out.word(0);
        self.writer.write_strings();
        [code, self.finish("heap relocations")]
    }

    fn dictionaries(&mut self, object: &Object) {
        self.writer.out.label(&format!("{} properties", object.name));
        self.property_selectors(object);
        let out = &mut *self.writer.out;
        out.label(&format!("{} methods", object.name));
        out.word(object.methods.len() as i32);
        for method in &object.methods {
            out.word(self.selectors.number(&method.name));
            out.pointer(&format!("{}::{}", object.name, method.name));
        }
    }

    fn finish(&mut self, label: &str) -> Vec<u8> {
        self.writer.out.align();
        self.writer.out.label(label);
        self.writer.write_relocations();
        self.writer.out.take()
    }

    /// From `-info-` on, which the two formats share.
    fn properties(&mut self, object: &Object) {
        self.writer.out.word(if object.class.is_some() { CLASS_INFO } else { 0 });
        self.value(&Form::Text(object.name.clone().into_bytes()));
        object.properties.iter().for_each(|(_, value)| self.value(value));
    }

    fn property_selectors(&mut self, object: &Object) {
        let names = object.selectors(self.writer.dialect).filter(|_| object.class.is_some());
        self.writer.out.words(names.map(|name| self.selectors.number(name)));
    }

    fn value(&mut self, value: &Form) {
        if let Form::Text(text) = value {
            let label = self.writer.string(text);
            self.writer.relocated(&label);
        } else {
            self.writer.out.word(value.number());
        }
    }

    fn code(&mut self) {
        let (program, script) = (self.program, self.script);
        let methods =
            script.objects.iter().flat_map(|o| o.methods.iter().map(move |m| (Some(o), m)));
        for (object, routine) in script.procedures.iter().map(|p| (None, p)).chain(methods) {
            let scope = Scope { program, script, object, routine };
            Compiler { scope, writer: &mut self.writer, selectors: self.selectors }.routine();
        }
    }
}
