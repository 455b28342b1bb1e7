//! Parse, Said and SetSynonyms.

use super::{Call, Resume, Step};
use crate::data::Data;
use crate::exceptions::Remedy;
use crate::parser::{LONGEST_WORD, Parser, Refusal, Spec, Vocabulary};
use crate::vm::{Heap, Selector, Value};
use serde::{Deserialize, Serialize};

/// The parser, and the objects that it holds for scripts.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Parsing {
    pub parser: Parser,
    /// The event that Said claims, from a Parse until the next GetEvent.
    event: Value,
    /// Where the game is shown an unknown word, once a sentence has failed.
    word: Value,
    /// The script and the address of the last spec that claimed a sentence. Only hints read it.
    #[serde(skip)]
    pub claimed_by: Option<(u16, u16)>,
}

impl Parsing {
    /// Once a handler has shown a message, no other answers the same sentence.
    pub fn forget_event(&mut self) {
        self.event = Value::NULL;
    }

    pub fn roots(&self, roots: &mut Vec<Value>) {
        roots.extend([self.event, self.word]);
    }

    /// What is left of it when one of the game's own saves is restored.
    #[must_use]
    pub fn restored(mut self) -> Self {
        self.parser.forget_sentence();
        self.forget_event();
        self
    }
}

/// Parse, while the game complains of a sentence.
#[derive(Clone, Serialize, Deserialize)]
pub enum Complaining {
    UnknownWord,
    Syntax,
}

impl Resume for Complaining {
    fn resume(self, call: &mut Call) -> Step {
        match self {
            Self::UnknownWord => Step::answer(true),
            Self::Syntax => Step::answer(call.acc),
        }
    }
}

/// The language in which the player types, if the game has a choice of them.
fn parse_language(heap: &Heap) -> Option<u16> {
    let game = heap.game_object();
    heap.has(game, Selector::ParseLang).then(|| heap.unsigned(game, Selector::ParseLang))
}

/// The vocabulary in use, if the game has a parser.
pub fn vocabulary<'a>(data: &'a Data, heap: &Heap) -> Option<&'a Vocabulary> {
    Some(data.vocabularies.as_ref()?.for_language(parse_language(heap).unwrap_or_default()))
}

pub fn parse(call: &mut Call) -> Step {
    let Some(vocabulary) = vocabulary(call.data, call.heap) else { return Step::answer(false) };
    let (text, event) = (call.args.value(0), call.args.value(1));
    let parsing = &mut call.services.parsing;
    parsing.event = event;
    let outcome = parsing.parser.parse(vocabulary, &call.heap.string(text));
    call.heap.set(event, Selector::Claimed, outcome.is_err());
    let unknown = match outcome {
        Ok(()) => return Step::answer(true),
        Err(Refusal::NoWords) => return Step::answer(false),
        Err(Refusal::UnknownWord(word)) => Some(word),
        Err(Refusal::Syntax) => None,
    };
    if parsing.word.is_null() {
        parsing.word = call.heap.allocate(LONGEST_WORD + 1);
    }
    let (game, arguments) = (call.heap.game_object(), [parsing.word, text]);
    match unknown {
        Some(word) => {
            call.heap.set_string(parsing.word, &word);
            Step::send(game, Selector::WordFail, &arguments, Complaining::UnknownWord)
        }
        None => Step::send(game, Selector::SyntaxFail, &arguments, Complaining::Syntax),
    }
}

pub fn said(call: &mut Call) -> Step {
    let event = call.services.parsing.event;
    if !call.heap.has(event, Selector::Claimed)
        || !call.heap.get(event, Selector::Claimed).is_null()
    {
        return Step::answer(false);
    }
    let Some(spec) = matching_spec(call, call.args.value(0)) else { return Step::answer(false) };
    if spec.claims {
        call.heap.set(event, Selector::Claimed, true);
        let pointer = call.args.value(0);
        call.services.parsing.claimed_by = call.heap.script_of(pointer).zip(Some(pointer.offset()));
    }
    Step::answer(true)
}

/// Whether the latest sentence matches a menu item's spec, whatever has become of its event.
pub fn was_said(call: &Call, spec: Value) -> bool {
    matching_spec(call, spec).is_some()
}

fn matching_spec(call: &Call, pointer: Value) -> Option<Spec> {
    if !call.heap.has_bytes(pointer) {
        return None;
    }
    let stale = call.data.library.exceptions.all().find_map(|remedy| match remedy {
        Remedy::InsertedWord { word, groups, recompiled } => {
            let group = vocabulary(call.data, call.heap)?.group_of(word.as_bytes()).ok()?;
            let script = call.heap.script_of(pointer)?;
            (group == *groups.start() && !recompiled.contains(&script)).then_some(groups)
        }
        _ => None,
    });
    let renumber = |group| group + u16::from(stale.is_some_and(|stale| stale.contains(&group)));
    let spec = Spec::read_renumbered(call.heap.bytes_from(pointer), renumber)?;
    call.services.parsing.parser.matches(&spec).then_some(spec)
}

pub fn set_synonyms(call: &mut Call) -> Step {
    let heap = &*call.heap;
    let regions = heap.values(heap.get(call.args.value(0), Selector::Elements));
    let numbers = regions.into_iter().map(|region| heap.unsigned(region, Selector::Number));
    let loaded = numbers.filter(|&number| heap.loaded_scripts().any(|loaded| loaded == number));
    let scripts = loaded.filter_map(|number| call.data.library.script(number).ok());
    let synonyms = scripts.flat_map(|script| script.synonyms.iter().copied());
    call.services.parsing.parser.set_synonyms(synonyms.collect());
    Step::Done
}

/// Converts what has been typed into an edit control, in a game that takes a foreign script.
pub fn convert_typing(data: &Data, heap: &Heap, text: &mut Vec<u8>, caret: &mut usize) {
    if let Some(vocabularies) = &data.vocabularies
        && parse_language(heap).is_some_and(|language| language != 1)
    {
        vocabularies.alternatives.apply(text, caret);
    }
}
