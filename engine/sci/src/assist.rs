//! What the shell is told of a game: its keys, what is being typed, and what its parser knows.

use crate::control::user_flag;
use crate::game::Sci;
use crate::kernel;
use crate::parser::{Vocabulary, groups_of, specs_in};
use crate::resource::Kind;
use crate::vm::{Frame, Selector, Value};
use std::collections::{BTreeMap, BTreeSet};
use wayfarer_core::game::{
    Assist, Button, Control, Game, Gamepad, Hints, Input, Key, PadButton, Typing,
};

/// The type of a dialog's item that takes text.
const EDIT: u16 = 3;
/// The scripts from here on are the class library's, and script 0 answers in every room.
const FIRST_LIBRARY_SCRIPT: u16 = 900;
/// The sentences that one hint tries, and the ticks that each may take.
const MOST_TRIALS: usize = 150;
const TRIAL_TICKS: usize = 90;

const SHARED: [Control; 9] = [
    Control::key("back", "Menu bar, or cancel", Key::Escape).or(PadButton::B),
    Control::mouse("right_click", "Right click", Button::Right).or(PadButton::RightShoulder),
    Control::key("inventory", "Inventory", Key::Tab).or(PadButton::LeftShoulder),
    Control::key("up", "Up", Key::Up).or(PadButton::Up),
    Control::key("down", "Down", Key::Down).or(PadButton::Down),
    Control::key("left", "Left", Key::Left).or(PadButton::Left),
    Control::key("right", "Right", Key::Right).or(PadButton::Right),
    Control::key("save", "The game's own Save", Key::F(5)),
    Control::key("restore", "The game's own Restore", Key::F(7)),
];
const ENTER: Control = Control::key("enter", "Confirm", Key::Enter);
const CLICK: Control = Control::mouse("click", "Click", Button::Left);

impl Assist for Sci {
    fn controls(&self) -> Vec<Control> {
        let first = match self.vocabulary() {
            Some(_) => [ENTER.or(PadButton::A), CLICK.or(PadButton::Y)],
            None => [CLICK.or(PadButton::A), ENTER.or(PadButton::Y)],
        };
        [&first[..], &SHARED].concat()
    }

    fn ignores(&self, setting: &str) -> bool {
        match setting {
            "disable_dithering" => self.data.resources.features().is_vga(),
            _ => setting == "subtitles",
        }
    }

    fn gamepad(&self) -> Gamepad {
        if self.vocabulary().is_some() { Gamepad::WalksByKeys } else { Gamepad::Points }
    }

    fn typing(&self) -> Typing {
        let heap = &self.state.machine.heap;
        let frames = self.state.machine.frames().iter().filter_map(Frame::script);
        let receivers: Vec<_> = frames.map(|frame| frame.receiver).collect();
        let the_item = self.data.resources.selectors().number("theItem");
        // The innermost dialog's item that has the focus.
        let item = receivers.iter().rev().find_map(|&dialog| heap.property(dialog, the_item?));
        let Some(item) = item else {
            let is_ready = self.vocabulary().is_some()
                && !self.state.parts.screen.menus.is_open()
                && ["canInput", "input"]
                    .iter()
                    .any(|it| user_flag(&self.data, heap, it) == Some(true));
            return if is_ready { Typing::Ready } else { Typing::No };
        };
        if heap.unsigned(item, Selector::Type) != EDIT {
            return Typing::No;
        }
        let text = self.data.code_page.decode(&heap.string(heap.get(item, Selector::Text)));
        // The parser's line is the one field that no menu, room or script has asked for.
        let mut callers = receivers.iter().rev().map(|&it| (it, heap.name(it)));
        let asker = callers.find(|&(it, _)| heap.is_object(it) && !self.is_dialog_part(it));
        let is_user = |object| heap.ancestry(object).any(|class| heap.name(class) == "User");
        match asker.is_some_and(|(object, _)| is_user(object)) && self.vocabulary().is_some() {
            true => Typing::Sentence(text),
            false => Typing::Field(text),
        }
    }

    fn complete(&self, sentence: &str) -> Vec<String> {
        let Some(vocabulary) = self.vocabulary() else { return Vec::new() };
        let start = sentence.rsplit(' ').next().unwrap_or_default().to_lowercase();
        let start = self.data.code_page.encode_lossy(&start);
        let words = vocabulary.completions(&start, &self.live_groups());
        words.into_iter().map(|word| self.data.code_page.decode(word)).collect()
    }

    fn respell(&self, sentence: &str) -> Option<String> {
        let typed = self.data.code_page.encode_lossy(sentence);
        let meant = self.vocabulary()?.respelt(&typed, &self.live_groups())?;
        Some(self.data.code_page.decode(&meant))
    }

    fn hints(&self) -> Hints {
        if self.vocabulary().is_some() { Hints::Sentences } else { Hints::None }
    }

    fn understood(&self) -> Vec<String> {
        // One sentence stands for all that the same spec answers.
        let mut answers = BTreeMap::new();
        for sentence in self.candidates().into_iter().take(MOST_TRIALS) {
            if let Some(spec) = self.answer_to(&sentence).filter(|(script, _)| is_local(*script)) {
                answers.entry(spec).or_insert(sentence);
            }
        }
        BTreeSet::from_iter(answers.into_values()).into_iter().collect()
    }
}

fn is_local(script: u16) -> bool {
    (1..FIRST_LIBRARY_SCRIPT).contains(&script)
}

impl Sci {
    fn vocabulary(&self) -> Option<&Vocabulary> {
        kernel::vocabulary(&self.data, &self.state.machine.heap)
    }

    /// Whether an object is a dialog, one of its items, or an event on its way through them.
    fn is_dialog_part(&self, object: Value) -> bool {
        let heap = &self.state.machine.heap;
        let is_part =
            |class| matches!(heap.name(class), "Dialog" | "Item" | "DEdit" | "Event" | "Print");
        heap.ancestry(object).any(is_part)
    }

    fn said_blocks(&self, script: u16) -> Vec<&[u8]> {
        let Ok(file) = self.data.library.script(script) else { return Vec::new() };
        file.said.iter().filter_map(|block| file.data.get(block.clone())).collect()
    }

    /// The groups that any script of the game asks for.
    fn live_groups(&self) -> BTreeSet<u16> {
        let scripts = self.data.resources.list(Kind::Script).into_iter();
        let blocks = scripts.flat_map(|script| self.said_blocks(script));
        blocks.flat_map(specs_in).flat_map(groups_of).collect()
    }

    /// Sentences that match the specs of the room and of what it has loaded.
    fn candidates(&self) -> Vec<String> {
        let Some(vocabulary) = self.vocabulary() else { return Vec::new() };
        let heap = &self.state.machine.heap;
        let mut scripts: Vec<_> = heap.loaded_scripts().filter(|&it| is_local(it)).collect();
        scripts.sort_by_key(|&script| script != heap.room_number());
        let resources = scripts.iter().flat_map(|&it| [(Kind::Script, it), (Kind::Text, it)]);
        let texts = resources.filter_map(|(kind, number)| self.data.resources.bytes(kind, number));
        let names = vocabulary.usual_words(&texts.collect::<Vec<_>>().concat());
        let parser = &self.state.parts.services.parsing.parser;
        let blocks = scripts.iter().flat_map(|&script| self.said_blocks(script));
        let sentences = blocks.flat_map(|block| parser.sentences_for(vocabulary, block, &names));
        let mut seen = BTreeSet::new();
        let sentences = sentences.map(|sentence| self.data.code_page.decode(&sentence));
        sentences.filter(|sentence| seen.insert(sentence.clone())).collect()
    }

    /// Types a sentence into a copy of the game. Gives the script and the place of the spec that
    /// claims it.
    fn answer_to(&self, sentence: &str) -> Option<(u16, u16)> {
        let mut trial = self.copy();
        trial.state.parts.services.parsing.claimed_by = None;
        sentence.chars().for_each(|letter| trial.input(Input::Text(letter)));
        trial.input(Input::KeyDown(Key::Enter));
        (0..TRIAL_TICKS).find_map(|_| {
            trial.tick();
            trial.state.parts.services.parsing.claimed_by
        })
    }
}
