//! A game's scripts, each read when it is first wanted, and the dialect of their code.

use super::opcode::{FILE_NAME, Instruction};
use super::script::{Definition, ScriptFile};
use super::selector::SelectorNumbers;
use crate::exceptions::Exceptions;
use crate::resource::{Kind, Lofs, Resources, Version};
use std::sync::{Arc, OnceLock};
use wayfarer_core::{Error, Result};

/// The longest file name that a compiler leaves in code.
const MAX_FILE_NAME: usize = 128;

pub struct Library {
    pub version: Version,
    pub exceptions: Exceptions,
    pub(super) selectors: Arc<SelectorNumbers>,
    /// The bits of a selector that count.
    pub selector_mask: u16,
    resources: Arc<Resources>,
    lofs: Lofs,
    /// By number.
    scripts: Vec<OnceLock<Result<Arc<ScriptFile>>>>,
}

impl Library {
    pub fn new(resources: Arc<Resources>) -> Self {
        let version = resources.version();
        let count = resources.list(Kind::Script).last().map_or(0, |&last| usize::from(last) + 1);
        Self {
            version,
            exceptions: Exceptions::new(resources.clone()),
            selectors: Arc::new(SelectorNumbers::new(|name| resources.selectors().number(name))),
            selector_mask: if version == Version::Sci0Early { !1 } else { !0 },
            lofs: resources.features().lofs,
            scripts: vec![OnceLock::new(); count],
            resources,
        }
    }

    pub fn script(&self, number: u16) -> Result<&Arc<ScriptFile>> {
        let Some(slot) = self.scripts.get(usize::from(number)) else {
            return Err(Error::not_found(format!("there is no script {number}")));
        };
        slot.get_or_init(|| self.read(number).map(Arc::new)).as_ref().map_err(Error::clone)
    }

    fn read(&self, number: u16) -> Result<ScriptFile> {
        let code = self.resources.get(Kind::Script, number)?;
        let file = if self.version == Version::Sci11 {
            ScriptFile::from_script_and_heap(code, self.resources.get(Kind::Heap, number)?)
        } else {
            ScriptFile::from_blocks(code, self.version, self.lofs == Lofs::Absolute)
        };
        file.map_err(|error| error.within(format_args!("script {number}")))
    }

    /// The code of a script that has been read.
    #[inline]
    pub(super) fn code(&self, number: u16) -> &[u8] {
        match self.scripts.get(usize::from(number)).and_then(OnceLock::get) {
            Some(Ok(file)) => &file.code,
            _ => &[],
        }
    }

    pub fn script_of_class(&self, class: u16) -> Option<u16> {
        self.resources.class_scripts().get(usize::from(class)).copied()
    }

    /// A class of the class table, as its file defines it.
    pub fn class(&self, number: u16) -> Option<&Definition> {
        let file = self.script(self.script_of_class(number)?).ok()?;
        file.objects.iter().find(|object| object.class_number == Some(number))
    }

    /// The address that `lofsa` or `lofss` names, given that of the next instruction.
    #[inline(always)]
    pub fn data_address(&self, instruction: Instruction, next: u16) -> u16 {
        match self.lofs {
            Lofs::Relative => next.wrapping_add(instruction.operand),
            Lofs::Absolute | Lofs::Heap => instruction.unsigned_operand(),
        }
    }

    /// The size of the file name that follows an instruction, if it is of that kind. Some of the
    /// fans' compilers write the same byte for `pushSelf`.
    #[inline]
    pub fn file_name_after(&self, instruction: Instruction, code: &[u8], next: u16) -> Option<u16> {
        if instruction.first_byte() != FILE_NAME || self.resources.edition().is_fan_made() {
            return None;
        }
        let rest = code.get(usize::from(next)..)?;
        let length = rest.iter().take(MAX_FILE_NAME).position(|byte| !byte.is_ascii_graphic())?;
        (rest[length] == 0 && rest[..length].contains(&b'.')).then_some(length as u16 + 1)
    }
}
