//! Loading scripts into the heap, tying their objects to classes, and disposing of them.

use super::members::{Member, Members};
use super::{Block, BlockId, GLOBALS, Heap, Kind, MAIN_SCRIPT, STACK, STACK_CELLS, Value};
use crate::vm::library::Library;
use crate::vm::script::{Definition, ScriptFile, Word};
use serde::{Deserialize, Serialize};
use std::sync::Arc;
use wayfarer_core::{Error, Result};

/// Scripts run past their last variable, and expect to find again what they left there.
const SPARE_LOCALS: usize = 256;

/// A script that is loaded, or disposed of but still pointed to.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Script {
    pub number: u16,
    pub locals: BlockId,
    pub disposed: bool,
    /// Each object's class: 0 if it has none, and nothing if that cannot be found.
    pub parents: Arc<[Option<Value>]>,
    /// The strings and other data, once a script has written to them.
    pub changed_data: Option<Arc<Vec<Value>>>,
    #[serde(skip)]
    pub file: Arc<ScriptFile>,
    /// What follows from the parents, for each object that has its class.
    #[serde(skip)]
    pub shapes: Arc<[Option<Shape>]>,
}

/// Where an object's properties lie in its script's block, and what its selectors mean.
pub(super) struct Shape {
    pub start: u32,
    pub count: u16,
    pub members: Members,
}

impl Heap {
    #[inline]
    pub(super) fn script(&self, block: BlockId) -> Option<&Script> {
        let Kind::Script(script) = &self.blocks.get(usize::from(block))?.kind else { return None };
        Some(script)
    }

    fn script_mut(&mut self, block: BlockId) -> Option<&mut Script> {
        let Kind::Script(script) = self.kind_mut(Value::pointer(block, 0))? else { return None };
        Some(script)
    }

    /// The number of the script in a block, and the block of its variables.
    #[inline]
    pub(in crate::vm) fn script_at(&self, block: BlockId) -> Option<(u16, BlockId)> {
        self.script(block).map(|script| (script.number, script.locals))
    }

    /// The number of the script whose data or object this points to.
    pub fn script_of(&self, pointer: Value) -> Option<u16> {
        Some(self.script(pointer.block())?.number)
    }

    fn loaded(&self, number: u16) -> Option<BlockId> {
        let block = *self.scripts.get(&number)?;
        (!self.script(block)?.disposed).then_some(block)
    }

    /// The numbers of the scripts that are loaded, in order.
    pub fn loaded_scripts(&self) -> impl Iterator<Item = u16> {
        self.scripts.keys().copied().filter(|&number| self.loaded(number).is_some())
    }

    /// A loaded script's own variables.
    pub fn locals(&self, number: u16) -> &[Value] {
        let locals = self.loaded(number).and_then(|block| {
            let script = self.script(block)?;
            self.blocks.get(usize::from(script.locals))?.cells.get(..script.file.locals.len())
        });
        locals.unwrap_or_default()
    }

    /// The first object of this name in a loaded script.
    pub fn named_in(&self, number: u16, name: &str) -> Option<Value> {
        let block = self.loaded(number)?;
        let object = self.script(block)?.file.objects.iter().find(|object| object.name == name)?;
        Some(Value::pointer(block, object.address))
    }

    /// Script 0's first export, to which `play` is sent.
    pub fn game_object(&self) -> Value {
        let address = self.script(MAIN_SCRIPT).and_then(|script| script.file.export(0));
        address.map_or(Value::NULL, |address| Value::pointer(MAIN_SCRIPT, address))
    }

    /// Loads a script, unless it is loaded, with those of its classes. Returns a pointer to the
    /// start of its data.
    pub fn load_script(&mut self, library: &Library, number: u16) -> Result<Value> {
        if let Some(block) = self.loaded(number) {
            return Ok(Value::pointer(block, 0));
        }
        let mut fresh = vec![self.place(library, number)?];
        let mut next = 0;
        while let Some(&block) = fresh.get(next) {
            self.find_parents(library, block, &mut fresh);
            next += 1;
        }
        for &block in &fresh {
            self.shape_objects(block);
            self.make_objects(block);
            if let Some((number, _)) = self.script_at(block) {
                library.exceptions.fix_objects(self, number);
            }
        }
        Ok(Value::pointer(fresh[0], 0))
    }

    /// A class by its number, loading its script if need be.
    #[inline]
    pub fn class(&mut self, library: &Library, number: u16) -> Option<Value> {
        self.entered_class(number).or_else(|| {
            self.load_script(library, library.script_of_class(number)?).ok()?;
            self.entered_class(number)
        })
    }

    fn entered_class(&self, number: u16) -> Option<Value> {
        self.classes.get(usize::from(number)).copied().filter(|class| !class.is_null())
    }

    /// Withdraws a script's classes, and has its next load start it afresh.
    pub fn dispose_script(&mut self, number: u16) {
        let Some(block) = self.loaded(number).filter(|_| number != 0) else { return };
        if let Some(script) = self.script_mut(block) {
            script.disposed = true;
        }
        for class in self.classes.iter_mut().filter(|class| class.block() == block) {
            *class = Value::NULL;
        }
    }

    /// Gives a script its blocks, which are its old ones if it was disposed of, and its variables,
    /// and enters its classes.
    fn place(&mut self, library: &Library, number: u16) -> Result<BlockId> {
        let file = library.script(number)?;
        let old = self.scripts.get(&number).and_then(|&at| Some((at, self.script(at)?.locals)));
        let (block, locals) = old.unwrap_or_else(|| {
            let block = self.insert(Kind::Free, Vec::new()).block();
            (block, self.insert(Kind::Free, Vec::new()).block())
        });
        if locals == 0 {
            return Err(Error::limit(format!("script {number}: the heap is full")));
        }
        let limit = (file.locals.len() + SPARE_LOCALS).min(STACK_CELLS) as u16;
        let cells = file.locals.iter().map(|word| word.value(block)).collect();
        self.blocks[usize::from(locals)] =
            Block { kind: Kind::Locals { script: block, limit }, cells };
        let (parents, shapes) = match self.script(block) {
            Some(old) => (old.parents.clone(), old.shapes.clone()),
            None => Default::default(),
        };
        let script = Script {
            number,
            locals,
            disposed: false,
            parents,
            changed_data: None,
            file: file.clone(),
            shapes,
        };
        self.blocks[usize::from(block)].kind = Kind::Script(script);
        self.scripts.insert(number, block);
        for definition in &file.objects {
            let Some(class) = definition.class_number.map(usize::from) else { continue };
            if self.classes.len() <= class {
                self.classes.resize(class + 1, Value::NULL);
            }
            self.classes[class] = Value::pointer(block, definition.address);
        }
        Ok(block)
    }

    /// Finds each object's class, and adds the scripts that this places to `fresh`.
    fn find_parents(&mut self, library: &Library, block: BlockId, fresh: &mut Vec<BlockId>) {
        let Some(file) = self.script(block).map(|script| script.file.clone()) else { return };
        let mut find = |class: u16| {
            self.entered_class(class).or_else(|| {
                let number = library.script_of_class(class)?;
                if self.loaded(number).is_none() {
                    fresh.push(self.place(library, number).ok()?);
                }
                self.entered_class(class)
            })
        };
        let parents =
            file.objects.iter().map(|object| object.parent.map_or(Some(Value::NULL), &mut find));
        let parents = parents.collect();
        if let Some(script) = self.script_mut(block).filter(|script| script.parents != parents) {
            script.parents = parents;
            script.shapes = Arc::default();
        }
    }

    /// The class whose selectors name an object's properties: itself, or an instance's class.
    fn naming_class(&self, object: Value) -> Option<(Value, &Definition)> {
        self.ancestry(object)
            .filter_map(|object| Some((object, self.definition(object)?)))
            .find(|(_, definition)| definition.class_number.is_some())
    }

    fn shape_objects(&mut self, block: BlockId) {
        let Some(script) = self.script(block).filter(|script| script.shapes.is_empty()) else {
            return;
        };
        let mut start = 0;
        let mut members = Vec::new();
        let shapes =
            script.file.objects.iter().zip(&*script.parents).map(|(definition, parent)| {
                parent.as_ref()?;
                let object = Value::pointer(block, definition.address);
                let names =
                    self.naming_class(object).map_or(&[][..], |(_, class)| &class.selectors);
                members.clear();
                members.extend((0..).zip(names).map(|(i, &name)| (name, Member::Property(i))));
                for ancestor in self.ancestry(object) {
                    let methods = self.definition(ancestor).into_iter().flat_map(|it| &it.methods);
                    let script = ancestor.block();
                    members.extend(
                        methods.map(|&(name, address)| (name, Member::Method { script, address })),
                    );
                }
                let count = names.len().max(definition.properties.len()) as u16;
                let shape = Shape { start, count, members: Members::new(&members) };
                start += u32::from(count);
                Some(shape)
            });
        let shapes = shapes.collect();
        if let Some(script) = self.script_mut(block) {
            script.shapes = shapes;
        }
    }

    /// Gives the objects the properties of the file, with pointers for class numbers.
    fn make_objects(&mut self, block: BlockId) {
        let Some(script) = self.script(block) else { return };
        let layout = script.file.layout;
        let mut cells = Vec::new();
        for (definition, shape) in script.file.objects.iter().zip(&*script.shapes) {
            let Some(shape) = shape else { continue };
            let start = cells.len();
            cells.extend(definition.properties.iter().map(|word| word.value(block)));
            cells.resize(start + usize::from(shape.count), Value::NULL);
            let object = Value::pointer(block, definition.address);
            let own = &mut cells[start..];
            own[layout.parent] = self.ancestry(object).nth(1).unwrap_or_default();
            own[layout.species] = self.naming_class(object).map_or(Value::NULL, |class| class.0);
            if let Some(index) = layout.script {
                own[index] = script.number.into();
            }
        }
        self.new_bytes = self.new_bytes.saturating_add(4 * cells.len());
        self.blocks[usize::from(block)].cells = cells;
    }

    /// Gives a heap that was read from a save what follows from the game's files.
    pub(in crate::vm) fn relink(&mut self, library: &Library) -> Result<()> {
        let damaged = || Error::invalid("the saved heap is damaged");
        self.selectors = library.selectors.clone();
        let is_free = |&id: &BlockId| {
            let block = self.blocks.get(usize::from(id));
            id > GLOBALS && block.is_some_and(|block| matches!(block.kind, Kind::Free))
        };
        let sound = self.blocks.len() <= usize::from(BlockId::MAX) + 1
            && matches!(self.kind(Value::NULL), Kind::Free)
            && matches!(self.kind(Value::pointer(STACK, 0)), Kind::Stack)
            && self.stack().len() <= STACK_CELLS
            && self.script_at(MAIN_SCRIPT) == Some((0, GLOBALS))
            && self.free.iter().all(is_free)
            && self.scripts.iter().all(|(&number, &block)| {
                self.script_at(block).is_some_and(|(found, locals)| {
                    let locals = self.kind(Value::pointer(locals, 0));
                    found == number && matches!(locals, Kind::Locals { .. })
                })
            });
        if !sound {
            return Err(damaged());
        }
        let blocks: Vec<_> = self.scripts.values().copied().collect();
        for &block in &blocks {
            let script = self.script_mut(block).ok_or_else(damaged)?;
            script.file = library.script(script.number)?.clone();
        }
        for block in blocks {
            self.shape_objects(block);
        }
        Ok(())
    }
}

impl Word {
    fn value(self, script: BlockId) -> Value {
        Value::pointer(if self.is_address { script } else { 0 }, self.bits)
    }
}
