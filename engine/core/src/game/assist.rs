//! What a game tells the shell, so that it can help the player. Nothing here changes the game.

use super::{Button, Key, PadButton};

/// Answers from a game's data and state. `()` has none to give.
pub trait Assist {
    /// The game's own keys, for the list in which a player sees and changes them.
    fn controls(&self) -> Vec<Control> {
        Vec::new()
    }

    /// Whether a setting of its engine has no effect on this game.
    fn ignores(&self, _setting: &str) -> bool {
        false
    }

    fn gamepad(&self) -> Gamepad {
        Gamepad::Own
    }

    fn typing(&self) -> Typing {
        Typing::No
    }

    /// The words that could finish the last word of a sentence, best first.
    fn complete(&self, _sentence: &str) -> Vec<String> {
        Vec::new()
    }

    /// What a sentence with a word that the game does not know was probably meant to be.
    fn respell(&self, _sentence: &str) -> Option<String> {
        None
    }

    fn hints(&self) -> Hints {
        Hints::None
    }

    /// Sentences that this room has an answer of its own for. It may take seconds.
    fn understood(&self) -> Vec<String> {
        Vec::new()
    }

    /// What can be clicked now, unless the game marks that itself or has nothing of the kind.
    fn marks(&self) -> Option<Vec<Mark>> {
        None
    }
}

impl Assist for () {}

/// Something that a key or a button does in a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Control {
    /// Its name in settings files, after the engine's. It must never change.
    pub id: &'static str,
    pub label: &'static str,
    pub press: Press,
    pub button: Option<PadButton>,
}

impl Control {
    pub const fn key(id: &'static str, label: &'static str, key: Key) -> Self {
        Self { id, label, press: Press::Key(key), button: None }
    }

    pub const fn mouse(id: &'static str, label: &'static str, button: Button) -> Self {
        Self { id, label, press: Press::Mouse(button), button: None }
    }

    /// The same, with a button of the gamepad.
    #[must_use]
    pub const fn or(self, button: PadButton) -> Self {
        Self { button: Some(button), ..self }
    }
}

/// What the game itself takes for a [`Control`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Press {
    Key(Key),
    Mouse(Button),
}

/// How a game is played with a gamepad. Unless it reads one itself, each button stands for the key
/// or mouse button of its [`Control`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gamepad {
    Own,
    /// The left stick stands for the keypad's directions, and for its 5 when it is let go.
    WalksByKeys,
    /// Both sticks move the pointer.
    Points,
}

/// Whether a game wants text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Typing {
    No,
    /// A letter would start a sentence for its parser.
    Ready,
    /// Such a sentence is being typed.
    Sentence(String),
    /// Other text is, such as a name.
    Field(String),
}

/// The kind of hint that a player can ask for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hints {
    None,
    /// [`Assist::understood`].
    Sentences,
    /// The next move, from a search.
    Moves,
}

/// Something that can be clicked.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mark {
    pub name: String,
    /// A pixel of the game's own screen.
    pub at: (i32, i32),
}
