//! Which key and which button of a gamepad does what: the shell's own actions, and the game's.

mod labels;

pub use labels::{typed_button, typed_chord};

use crate::config::Config;
use anyhow::{Result, ensure};
use labels::{button_label, chord_label};
use wayfarer_core::game::{Chord, Control, Game, Gamepad, Hints, Input, Key, PadButton, Press};
use wayfarer_core::typed;
use wayfarer_engine::factory::ENGINES;

/// What the shell does for a key, in any game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Menu,
    Rewind,
    Fast,
    QuickSave,
    QuickLoad,
    Hint,
    Hotspots,
    Keyboard,
    Screenshot,
    Console,
}

const fn plain(key: Key) -> Option<Chord> {
    Some(Chord { key, control: false, alt: false, shift: false })
}

const fn control(key: Key) -> Option<Chord> {
    Some(Chord { key, control: true, alt: false, shift: false })
}

/// Each with its name in settings files, its label, and its usual key and button.
type Row = (Action, &'static str, &'static str, Option<Chord>, Option<PadButton>);

const ACTIONS: [Row; 10] = [
    (Action::Menu, "menu", "Menu", control(Key::F(5)), Some(PadButton::Start)),
    (
        Action::Rewind,
        "rewind",
        "Rewind (hold)",
        control(Key::Char('z')),
        Some(PadButton::LeftTrigger),
    ),
    (
        Action::Fast,
        "fast",
        "Run fast (hold)",
        control(Key::Char('f')),
        Some(PadButton::RightTrigger),
    ),
    (Action::QuickSave, "quick_save", "Quick save", control(Key::Char('s')), None),
    (Action::QuickLoad, "quick_load", "Quick load", control(Key::Char('l')), None),
    (Action::Hint, "hint", "Hint", control(Key::Char('h')), Some(PadButton::RightStick)),
    (
        Action::Hotspots,
        "hotspots",
        "Show what can be clicked",
        plain(Key::Char('h')),
        Some(PadButton::Y),
    ),
    (Action::Keyboard, "keyboard", "Keyboard on the screen", None, Some(PadButton::X)),
    (Action::Screenshot, "screenshot", "Screenshot", plain(Key::F(8)), None),
    (Action::Console, "console", "Debug console", plain(Key::Char('`')), None),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    Shell(Action),
    Game(Control),
}

#[derive(Clone, Debug)]
pub struct Binding {
    /// Its name in the tables `[keys]` and `[buttons]`.
    pub id: String,
    pub label: &'static str,
    pub target: Target,
    pub key: Option<Chord>,
    pub button: Option<PadButton>,
    /// No game can claim the key: the player chose it, or it is the menu's.
    is_chosen: bool,
}

/// All that applies to one game.
#[derive(Clone, Debug)]
pub struct Bindings(pub Vec<Binding>);

impl Bindings {
    pub fn new(game: &dyn Game, config: &Config) -> Self {
        let (assist, controls) = (game.assist(), game.assist().controls());
        let applies = |action| match action {
            Action::Hint => assist.hints() != Hints::None,
            Action::Hotspots => assist.marks().is_some(),
            Action::Keyboard => assist.hints() == Hints::Sentences,
            _ => true,
        };
        let mut all = Vec::new();
        for (action, id, label, key, button) in ACTIONS.into_iter().filter(|row| applies(row.0)) {
            // A game that reads the gamepad itself may use more buttons than it lists.
            let is_unused =
                assist.gamepad() != Gamepad::Own && controls.iter().all(|it| it.button != button);
            let is_free = action == Action::Menu || is_unused;
            let (id, target, button) =
                (id.into(), Target::Shell(action), button.filter(|_| is_free));
            all.push(Binding { id, label, target, key, button, is_chosen: false });
        }
        for control in controls {
            all.push(Binding {
                id: format!("{}_{}", game.identity().engine, control.id),
                label: control.label,
                target: Target::Game(control),
                key: if let Press::Key(key) = control.press { plain(key) } else { None },
                button: control.button,
                is_chosen: false,
            });
        }
        // What the player has chosen is taken from whatever had it by default.
        let chosen_keys: Vec<_> = all.iter().filter_map(|it| config.keys.get(&it.id)).collect();
        let chosen_buttons: Vec<_> =
            all.iter().filter_map(|it| config.buttons.get(&it.id)).collect();
        for binding in &mut all {
            let usual_key = binding.key.filter(|_| !chosen_keys.contains(&&binding.key));
            let usual_button =
                binding.button.filter(|_| !chosen_buttons.contains(&&binding.button));
            binding.is_chosen = config.keys.contains_key(&binding.id)
                || binding.target == Target::Shell(Action::Menu);
            binding.key = config.keys.get(&binding.id).copied().unwrap_or(usual_key);
            binding.button = config.buttons.get(&binding.id).copied().unwrap_or(usual_button);
        }
        Self(all)
    }

    /// The entries of the settings that are meant for this game and will do nothing.
    pub fn mistakes(&self, game: &dyn Game, config: &Config) -> Vec<String> {
        let prefix = format!("{}_", game.identity().engine);
        let ids = || self.0.iter().map(|binding| &binding.id);
        let mut mistakes = Vec::new();
        for id in config.keys.keys().chain(config.buttons.keys()) {
            // Not every game of an engine has all of its actions, so only a near miss is a mistake.
            let hint = typed::suggestion(id, ids());
            if id.starts_with(&prefix) && !ids().any(|own| own == id) && !hint.is_empty() {
                mistakes.push(format!("The settings name the action `{id}`{hint}"));
            }
        }
        for (index, later) in self.0.iter().enumerate().filter(|(_, it)| it.is_chosen) {
            let shares = |it: &&Binding| it.is_chosen && it.key.is_some() && it.key == later.key;
            if let Some(first) = self.0[..index].iter().find(shares) {
                let (key, first, later) = (first.key_label(game), &first.id, &later.id);
                mistakes.push(format!("The settings give {key} to both `{first}` and `{later}`"));
            }
        }
        mistakes
    }

    /// What a key does, unless it is the game's to take as it is.
    pub fn of_key(&self, chord: Chord, game: Option<&dyn Game>) -> Option<Target> {
        // ScummVM's key for its console.
        if (chord.key, chord.control, chord.alt) == (Key::Char('d'), true, true) {
            return Some(Target::Shell(Action::Console));
        }
        let fits = |binding: &&Binding| match (binding.key, binding.target) {
            (Some(own), _) if binding.is_chosen => own == chord,
            (Some(own), Target::Shell(_)) => {
                always(own) == chord || (own == chord && !game.is_some_and(|it| it.claims(own)))
            }
            _ => false,
        };
        self.0.iter().find(fits).map(|binding| binding.target)
    }

    pub fn of_button(&self, button: PadButton) -> Option<Target> {
        self.0.iter().find(|binding| binding.button == Some(button)).map(|binding| binding.target)
    }

    pub fn of(&self, action: Action) -> Option<&Binding> {
        self.0.iter().find(|binding| binding.target == Target::Shell(action))
    }
}

/// The form of a usual key that no game can claim.
fn always(chord: Chord) -> Chord {
    Chord { control: true, alt: true, ..chord }
}

impl Binding {
    /// What to press in this game as it stands, such as `Ctrl+Alt+S`.
    pub fn key_label(&self, game: &dyn Game) -> String {
        let yields = !self.is_chosen && matches!(self.target, Target::Shell(_));
        match (self.key, self.target) {
            (Some(key), _) if yields && game.claims(key) => chord_label(always(key)),
            (Some(key), _) => chord_label(key),
            (None, Target::Game(Control { press: Press::Mouse(button), .. })) => {
                format!("{button:?} click")
            }
            (None, _) => "—".into(),
        }
    }

    pub fn button_label(&self) -> &'static str {
        self.button.map_or("—", button_label)
    }
}

/// Refuses a name in `[keys]` or `[buttons]` that is neither the shell's nor an engine's.
pub fn check_id(id: &str) -> Result<()> {
    let own = ACTIONS.map(|(_, id, ..)| id);
    let engine = id.split_once('_').map(|(engine, _)| engine);
    let is_known = own.contains(&id) || ENGINES.iter().any(|it| Some(it.name()) == engine);
    ensure!(is_known, "there is no such action{}", typed::suggestion(id, own));
    Ok(())
}

/// The keys that are down on the keyboard.
#[derive(Default)]
pub struct Modifiers(Vec<Key>);

impl Modifiers {
    pub fn note(&mut self, input: Input) {
        match input {
            Input::KeyDown(key) if !self.0.contains(&key) => self.0.push(key),
            Input::KeyUp(key) => self.0.retain(|down| *down != key),
            _ => {}
        }
    }

    pub fn chord(&self, key: Key) -> Chord {
        let is_down = |key| self.0.contains(&key);
        Chord {
            key,
            control: is_down(Key::Control),
            alt: is_down(Key::Alt),
            shift: is_down(Key::Shift),
        }
    }
}
