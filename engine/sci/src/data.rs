//! All that never changes in a game, shared by every copy of it.

use crate::gfx::Assets;
use crate::kernel::Numbering;
use crate::parser::Vocabularies;
use crate::resource::{Resources, Version};
use crate::sound;
use crate::texts::Translator;
use crate::vm::{Entry, Heap, Library, ScriptFrame};
use std::borrow::Cow;
use std::sync::Arc;
use wayfarer_core::text::CodePage;

/// A game's resources, and what is worked out from them.
pub struct Data {
    pub resources: Arc<Resources>,
    pub version: Version,
    pub gameid: String,
    /// That of its fonts, and so of typed text and the names of saves.
    pub code_page: CodePage,
    pub library: Library,
    pub numbering: Numbering,
    pub graphics: Assets,
    pub sounds: Arc<sound::Library>,
    pub vocabularies: Option<Vocabularies>,
    pub translator: Option<Translator>,
}

impl Data {
    pub fn new(resources: Arc<Resources>) -> Self {
        let code_page = match resources.edition().language.as_str() {
            "ru" => CodePage::dos(866),
            language @ ("pl" | "he") => CodePage::for_language(language),
            _ => CodePage::dos(437),
        };
        Self {
            version: resources.version(),
            gameid: resources.edition().gameid.clone(),
            code_page,
            library: Library::new(resources.clone()),
            vocabularies: Vocabularies::load(&resources),
            numbering: Numbering::new(&resources),
            graphics: Assets::new(&resources),
            sounds: Arc::new(sound::Library::new(resources.clone())),
            translator: None,
            resources,
        }
    }

    pub fn selector_name(&self, number: u16) -> Cow<'_, str> {
        let name = self.resources.selectors().name(number);
        name.map_or_else(|| format!("selector {number}").into(), Cow::from)
    }

    /// The method or procedure that a frame runs.
    pub fn routine_name(&self, heap: &Heap, frame: &ScriptFrame) -> String {
        match frame.entry {
            Entry::Procedure => "a procedure".to_owned(),
            Entry::Export(index) => format!("export {index}"),
            Entry::Method(selector) => {
                format!("{}::{}", heap.name(frame.receiver), self.selector_name(selector))
            }
        }
    }

    /// Where a frame stands. The address is that of its next instruction.
    pub fn place(&self, heap: &Heap, frame: &ScriptFrame) -> String {
        let routine = self.routine_name(heap, frame);
        format!("script {}, {routine}, before {:04x}", frame.script_number, frame.pc)
    }
}
