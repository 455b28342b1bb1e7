//! Objects: those that scripts define, and clones of them.

use super::members::{Member, Members};
use super::scripts::Script;
use super::{BlockId, Heap, Kind, Value};
use crate::vm::script::{CLASS_FLAG, Definition};
use crate::vm::selector::Selector;
use serde::{Deserialize, Serialize};

/// In `-info-`: the object is a clone.
const CLONE_FLAG: u16 = 1;
/// In `-info-`: a script wants this clone to outlive its disposal.
const KEEP_FLAG: u16 = 2;
/// No object has more ancestors, whatever its classes say.
pub(super) const MAX_ANCESTORS: usize = 64;

/// The definition in a script that gives an object its class and methods.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Origin {
    pub script: BlockId,
    pub index: u16,
}

/// Where an object's properties lie.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Object {
    pub(in crate::vm) block: BlockId,
    pub(in crate::vm) count: u16,
    pub(in crate::vm) start: u32,
}

impl Object {
    /// The cell of its block that holds a property.
    #[inline(always)]
    pub(in crate::vm) fn cell(self, property: u16) -> Option<usize> {
        (property < self.count).then_some(self.start as usize + usize::from(property))
    }
}

impl Heap {
    #[inline]
    fn origin(&self, object: Value) -> Option<(&Script, Origin)> {
        match self.kind(object) {
            Kind::Script(script) => {
                let index = script.file.object_at(object.offset())?;
                Some((script, Origin { script: object.block(), index }))
            }
            Kind::Clone { origin, .. } => Some((self.script(origin.script)?, *origin)),
            _ => None,
        }
    }

    #[inline]
    fn resolve(&self, object: Value) -> Option<(Object, &Members)> {
        let (script, origin) = self.origin(object)?;
        let shape = script.shapes.get(usize::from(origin.index))?.as_ref()?;
        let start = if origin.script == object.block() { shape.start } else { 0 };
        Some((Object { block: object.block(), count: shape.count, start }, &shape.members))
    }

    /// Finds an object's properties, even if it has been disposed of.
    #[inline]
    pub fn object(&self, object: Value) -> Option<Object> {
        Some(self.resolve(object)?.0)
    }

    /// Finds an object's properties, and what a selector means to it.
    #[inline]
    pub fn look_up(&self, object: Value, selector: u16) -> Option<(Object, Option<Member>)> {
        let (object, members) = self.resolve(object)?;
        Some((object, members.get(selector)))
    }

    /// All of an object's properties and methods, in no order.
    pub fn members(&self, object: Value) -> impl Iterator<Item = (u16, Member)> {
        self.resolve(object).into_iter().flat_map(|(_, members)| members.iter())
    }

    /// Whether this is an object, and neither a freed clone nor part of a disposed script.
    pub fn is_object(&self, object: Value) -> bool {
        let gone = match self.kind(object) {
            Kind::Script(script) => script.disposed,
            Kind::Clone { freed, .. } => *freed,
            _ => true,
        };
        !gone && self.resolve(object).is_some()
    }

    /// This game's number for a selector, if it has the name.
    #[inline]
    pub fn selector(&self, selector: Selector) -> Option<u16> {
        self.selectors.get(selector)
    }

    /// Whether the object has a property or method of this name.
    pub fn responds_to(&self, object: Value, selector: Selector) -> bool {
        let member = self.selector(selector).and_then(|number| self.look_up(object, number)?.1);
        member.is_some()
    }

    #[inline]
    fn property_cell(&self, object: Value, selector: u16) -> Option<usize> {
        let (object, Some(Member::Property(index))) = self.look_up(object, selector)? else {
            return None;
        };
        object.cell(index)
    }

    /// A property by this game's number for it.
    #[inline]
    pub fn property(&self, object: Value, selector: u16) -> Option<Value> {
        self.cell(object.block(), self.property_cell(object, selector)?)
    }

    #[inline]
    pub fn set_property(&mut self, object: Value, selector: u16, value: Value) {
        let index = self.property_cell(object, selector);
        if let Some(cell) = index.and_then(|index| self.cell_mut(object.block(), index)) {
            *cell = value;
        }
    }

    /// Whether the object has this property.
    pub fn has(&self, object: Value, selector: Selector) -> bool {
        self.selector(selector).is_some_and(|number| self.property(object, number).is_some())
    }

    /// A property; 0 if the object lacks it.
    pub fn get(&self, object: Value, selector: Selector) -> Value {
        self.selector(selector).and_then(|number| self.property(object, number)).unwrap_or_default()
    }

    pub fn signed(&self, object: Value, selector: Selector) -> i16 {
        self.get(object, selector).signed()
    }

    pub fn unsigned(&self, object: Value, selector: Selector) -> u16 {
        self.get(object, selector).unsigned()
    }

    /// Writes a property, if the object has it.
    pub fn set(&mut self, object: Value, selector: Selector, value: impl Into<Value>) {
        if let Some(number) = self.selector(selector) {
            self.set_property(object, number, value.into());
        }
    }

    /// All of an object's properties, in order.
    pub fn properties(&self, object: Value) -> &[Value] {
        let cells = self.object(object).and_then(|Object { block, count, start }| {
            self.blocks[usize::from(block)].cells.get(start as usize..)?.get(..count.into())
        });
        cells.unwrap_or_default()
    }

    /// Puts back what [`Heap::properties`] gave.
    pub fn set_properties(&mut self, object: Value, values: &[Value]) {
        let Some(Object { block, count, start }) = self.object(object) else { return };
        let cells = self.blocks[usize::from(block)].cells.iter_mut().skip(start as usize);
        for (cell, &value) in cells.take(count.into()).zip(values) {
            *cell = value;
        }
    }

    /// What the script file says of an object, or of the object that it was cloned from.
    pub fn definition(&self, object: Value) -> Option<&Definition> {
        let (script, origin) = self.origin(object)?;
        script.file.objects.get(usize::from(origin.index))
    }

    /// The object's name in its file, whatever scripts have done to the property since.
    pub fn name(&self, object: Value) -> &str {
        self.definition(object).map_or("", |definition| &definition.name)
    }

    /// The object and then each of its classes, nearest first.
    pub fn ancestry(&self, object: Value) -> impl Iterator<Item = Value> {
        let parent = |&object: &Value| {
            let (script, origin) = self.origin(object)?;
            *script.parents.get(usize::from(origin.index))?
        };
        std::iter::successors(Some(object), parent)
            .take_while(|object| !object.is_null())
            .take(MAX_ANCESTORS)
    }

    /// Copies an object; 0 if it is none.
    pub fn clone_object(&mut self, original: Value) -> Value {
        let mut cells = self.properties(original).to_vec();
        let Some((script, origin)) = self.origin(original) else { return Value::NULL };
        let layout = script.file.layout;
        let Some(info) = cells.get(layout.info).map(|info| info.unsigned()) else {
            return Value::NULL;
        };
        cells[layout.info] = (info & !CLASS_FLAG | CLONE_FLAG).into();
        if info & CLASS_FLAG != 0 {
            cells[layout.parent] = original;
        }
        self.insert(Kind::Clone { origin, freed: false }, cells)
    }

    /// Marks a clone as freed. It goes on working for those who still hold it.
    pub fn dispose_clone(&mut self, clone: Value) {
        let Some((script, _)) = self.origin(clone) else { return };
        let info = self.cell(clone.block(), script.file.layout.info).unwrap_or_default();
        if let Some(Kind::Clone { freed, .. }) = self.kind_mut(clone) {
            *freed |= info.unsigned() & (CLONE_FLAG | KEEP_FLAG) == CLONE_FLAG;
        }
    }

    /// Every object that [`Heap::is_object`] accepts: those of scripts, then clones.
    pub fn objects(&self) -> impl Iterator<Item = Value> {
        let defined = self.scripts.values().flat_map(|&block| {
            let definitions = self.script(block).into_iter().flat_map(|s| &s.file.objects);
            definitions.map(move |definition| Value::pointer(block, definition.address))
        });
        let blocks = (0..=BlockId::MAX).take(self.blocks.len()).map(|id| Value::pointer(id, 0));
        let clones = blocks.filter(|&block| matches!(self.kind(block), Kind::Clone { .. }));
        defined.chain(clones).filter(|&object| self.is_object(object))
    }
}
